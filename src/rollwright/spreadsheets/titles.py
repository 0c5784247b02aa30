"""What looks like a title or the label of a sum, and the dice and the number in a title."""

import re

DICE = r"\d{0,3}dd?(?:\d{1,9}|%)"
_SUM = rf"{DICE}(?:[a-z!]\w{{0,5}})?(?: ?[-+] ?\w{{1,20}}){{0,4}}"
_DICE_PLACES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[(\[] ?(?:roll (?:an? )?)?({_SUM}) ?[)\]]",
        rf"^(?:roll (?:an? )?|dice: ?)?({DICE}(?:\+\w+)?)(?:$|[ :,.–—-]+)",
        rf"[ :,–—-](?:roll (?:an? )?)?({DICE}(?: ?\+ ?\w+)?)$",
    )
]
_NUMBER = re.compile(
    r"^(?:table ?(?:[a-z]?\d+(?:[-–.]\d+)*[a-z]? ?[-–—:. ]|[-–—:])|\d+(?:\.\d+)+\.? |\d+[.):] )",
    re.IGNORECASE,
)
_TO_ROLL = re.compile(rf"\b(?:roll|throw)s? (?:an? )?[*_`]*({_SUM})(?!\w)", re.IGNORECASE)
_OF_A_SUM = re.compile(
    r"\W*(?:(?:grand|party|sub)\W*)?(?:totals?|sum|averages?|avg)\W*", re.IGNORECASE
)
_LONGEST, _MOST_WORDS = 70, 9


def split_title(title: str) -> tuple[str, str]:
    """`Table 3: Road Ahead (d6)` is `Road Ahead` and `d6`."""
    words, dice = title.strip(" :"), ""
    words = _NUMBER.sub("", words).strip() or words
    for pattern in _DICE_PLACES:
        if found := pattern.search(words):
            words, dice = f"{words[: found.start()]} {words[found.end() :]}", found[1]
            break
    return " ".join(words.split()).strip(" :,–—-"), dice


def is_title(text: str) -> bool:
    """Short, and neither a sentence nor an instruction to roll."""
    if len(text) > _LONGEST or len(text.split()) > _MOST_WORDS or text.endswith((".", ",", ";")):
        return False
    is_order = dice_to_roll(text) and not re.search(r"[(\[] ?roll", text, re.IGNORECASE)
    return not (is_order or text.lower().startswith("roll "))


def labels_a_sum(cell: str) -> bool:
    return _OF_A_SUM.fullmatch(cell) is not None


def dice_to_roll(lead: str) -> str:
    """Those of the last `roll 2d6` in the words that lead up to a table."""
    return "".join(_TO_ROLL.findall(lead[-500:])[-1:])
