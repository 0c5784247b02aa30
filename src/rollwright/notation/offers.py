"""What to type for a roll that is said in words: `2d20kh1` for `1d20 adv`.

Words are never acted on. An offer is made only if it accounts for every one of them.
"""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from rollwright.notation.vocabulary import change_nothing
from rollwright.remedies import DidYouMean, Give, Remedy
from rollwright.words import quoted

_LONGEST, _MOST_CHANGES = 300, 4
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_N = rf"(?:[0-9]{{1,6}}|{'|'.join(_COUNTS)})"
_HIGH, _LOW = (
    "high(?:est|er)?|best|better|top|largest",
    "low(?:est|er)?|worst|worse|bottom|smallest",
)
_FACE = rf"(?:{_N}(?:['’]?s)?|sixes)"
_KEEP, _DROP = "keep(?:ing)?|take|taking", "drop(?:ping)?|discard|remove|ignore|minus"
_PHRASES = {
    "advantage": rf"adv(?:antage)?|(?:roll )?twice,? (?:and )?(?:{_KEEP}) (?:the )?(?:{_HIGH})",
    "disadvantage": (
        rf"dis(?:adv(?:antage)?)?|(?:roll )?twice,? (?:and )?(?:{_KEEP}) (?:the )?(?:{_LOW})"
    ),
    "keep": (
        rf"(?:(?:{_KEEP}|{_DROP}) |- ?)?(?:the )?(?:{_N} )?(?:{_HIGH}|{_LOW})"
        rf"(?: {_N}(?! times))?(?: (?:die|dice|rolls?))?|(?:keep|drop) {_N}"
    ),
    "reroll": rf"re-?roll(?:ing)? (?:all |any )?{_FACE}(?:(?:,| and| or|, and) {_FACE})*(?: once)?",
    "explode": rf"explod(?:e|es|ing)(?: dice)?(?: (?:on (?:a )?)?{_FACE}(?:\+(?! ?\w))?)?",
    "detached": r"(?<= )(?:(?:[kd][hl]|k(?=[0-9])|r[or]|cs)(?:[<>]?=?[0-9]+)?|!)+",
    "times": rf"twice|thrice|{_N} times|(?<= )-rr [0-9]{{1,6}}",
    "half": "halved|half",
    "double": "doubled",
    "target": r"(?:vs\.? |against )?(?:dc|ac|tn) ?[0-9]+|(?:against|versus|vs\.) [0-9]+",
}
_CHANGE = re.compile(
    r"(?:, ?)?(?P<bracket>\()?(?<![^\W\d])(?<![@.])(?:(?:and|then|with|at|w/) )?"
    r"(?<![0-9](?=[0-9]))(?:"
    + "|".join(f"(?P<{kind}>{phrase})" for kind, phrase in _PHRASES.items())
    + r")(?!\w)(?(bracket)\))"
)
_TERM = re.compile(r"(?<![\w@.)])([0-9]*)(d(?:[0-9]+|%|f))([a-z0-9!<>=]*)")
_REPEATS = re.compile(r"(?:([0-9]{1,6}) ?# ?|!rr ([0-9]{1,6}) )(?=[0-9]*d[0-9f%])")
_COMMAND = re.compile(r"^(?:[/!]r(?:oll)?|roll) ", re.IGNORECASE)
_LABEL = re.compile(r"\[[^\[\]]*\]|[@?]\{[^{}]*\}")
_ORDER = ("reroll", "explode", "detached", "advantage", "disadvantage", "keep")

# Gives the canonical text of an offer, or None if it can't be read.
Canonical = Callable[[str], str | None]


class _Change(NamedTuple):
    kind: str
    words: str
    place: int


def names_a_change(words: str) -> bool:
    return _CHANGE.search(f" {words[:_LONGEST].lower()}") is not None


def offers(text: str, place: int, canonical: Canonical) -> list[Remedy]:
    """For text that was refused at `place`."""
    if len(text) > _LONGEST:
        return []
    typed, dice, words = text.strip(), text[:place].strip(), text[place:].strip()
    is_apart = text[place - 1 : place] == " " and words[:1].isalpha()
    if is_apart and change_nothing(words) and canonical(dice):
        return [DidYouMean(typed, (f"{dice} # {words}",))]
    line, times = _COMMAND.sub("", " ".join(text.split())), 0
    if repeats := _REPEATS.match(line):
        line, times = line[repeats.end() :], int(repeats[1] or repeats[2])
    line, mark, comment = line.partition("#")
    line, changes = _changes(line)
    counts = [change.words for change in changes if change.kind == "times"]
    if not (changes or times) or len(changes) > _MOST_CHANGES or len(counts) + bool(times) > 1:
        return []
    read = (canonical(f"{one} {mark}{comment}".strip()) for one in _spellings(line, changes))
    choices = tuple(dict.fromkeys(filter(None, read)))
    if counts:
        times = {"twice": 2, "thrice": 3}.get(counts[0]) or _numbers(counts[0])[0]
    if not times:
        return [DidYouMean(typed, choices)] if choices and not counts else []
    # No text gives several results. But damage that is rolled twice is usually added up.
    sums = (
        canonical(f"({one})+({one})") for one in choices if counts == ["twice"] and " " not in one
    )
    added = tuple(filter(None, sums))
    return [
        *(Give(f"Roll {quoted(one)} {times} times", {"times": str(times)}) for one in choices),
        *([DidYouMean(typed, added)] if added else []),
    ]


def _plain(line: str) -> str:
    """In lower case and with its labels and macros blotted out, letter for letter."""
    lower = "".join(letter.lower() if letter.isascii() else letter for letter in line)
    return _LABEL.sub(lambda label: "_" * len(label[0]), lower)


def _changes(line: str) -> tuple[str, list[_Change]]:
    """The line with spaces in place of each phrase, and what those ask for."""
    changes = []
    for found in _CHANGE.finditer(_plain(line)):
        kind = str(found.lastgroup)
        changes.append(_Change(kind, found[kind], found.start()))
        line = line[: found.start()].ljust(found.end()) + line[found.end() :]
    return line, changes


def _spellings(line: str, changes: list[_Change]) -> Iterator[str]:
    on_dice = sorted((c for c in changes if c.kind in _ORDER), key=lambda c: _ORDER.index(c.kind))
    on_total = [change for change in changes if change.kind in ("half", "double", "target")]
    if any(line[: change.place].rstrip().endswith(tuple("+-*/")) for change in changes):
        return  # In `2d6 + highest + 1` the word stands for a number.
    scales = [change for change in on_total if change.kind != "target"]
    is_test = len(scales) < len(on_total) or re.search("vs|[<>=≥≤]", line)
    if scales and (is_test or line[scales[0].place :].strip()):
        return  # Neither `2d6 halved + 3` nor `2d6 vs 7 halved` is about the total.
    for spelt in _modified(line, on_dice) if on_dice else [line]:
        for kind, words, _ in on_total:
            if kind == "target":
                spelt = f"{spelt} vs {re.sub('[^0-9]', '', words)}"
            else:
                spelt = f"({spelt}){'//2' if kind == 'half' else '*2'}"
        yield spelt


def _modified(line: str, changes: list[_Change]) -> Iterator[str]:
    terms = list(_TERM.finditer(_plain(line)))
    meant = {_term_meant(line, terms, change) for change in changes}
    if len(meant) > 1 or (term := meant.pop()) is None:
        return
    count, die, own = term.groups()
    picks = [change for change in changes if change.kind.endswith(("advantage", "keep"))]
    if any(change.kind != "keep" for change in picks):
        is_one_die = count in ("", "1") or count + die == "2d20"
        if own or not is_one_die or len(picks) > 1 or any(c.kind == "explode" for c in changes):
            return
        count = "2"
    elif picks and count in ("", "1"):
        return
    early = sum(change.kind in ("reroll", "explode") for change in changes)  # While throwing.
    for spelt in product(*map(_modifiers, changes)):
        modifiers = "".join([*spelt[:early], own, *spelt[early:]])
        yield f"{line[: term.start()]}{count}{die}{modifiers}{line[term.end() :]}"


def _term_meant(line: str, terms: list[re.Match[str]], change: _Change) -> re.Match[str] | None:
    """The only dice that it could be about, or else those that it follows."""
    if change.kind.endswith("advantage"):
        terms = [term for term in terms if term[2] == "d20"] or terms
    if len(terms) == 1:
        return terms[0]
    before = [term for term in terms if term.end() <= change.place]
    return before[-1] if before and not line[before[-1].end() : change.place].strip() else None


def _modifiers(change: _Change) -> list[str]:
    """Each that the words may mean."""
    kind, words, _ = change
    numbers = _numbers(words)
    if kind == "reroll":
        names = ["ro"] if words.endswith("once") else ["ro", "rr"]
        return ["".join(f"{name}{face}" for face in numbers) for name in names]
    if kind == "explode":
        return [f"!{'>=' * words.endswith('+')}{numbers[0]}" if numbers else "!"]
    if kind == "keep":
        drops = re.match(f"{_DROP}|-", words) is not None
        is_high = re.search(rf"\b(?:{_HIGH})\b", words) or not (drops or re.search(_LOW, words))
        spelt = f"{'d' if drops else 'k'}{'h' if is_high else 'l'}{numbers[0] if numbers else 1}"
        return [spelt] if len(numbers) < 2 else []
    return [{"advantage": "kh1", "disadvantage": "kl1"}.get(kind, words)]


def _numbers(words: str) -> list[int]:
    found = re.findall(rf"\b{_N}", words)
    return [int(word) if word.isdigit() else _COUNTS.index(word) + 1 for word in found]
