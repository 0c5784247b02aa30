"""What D&D and Pathfinder share: hit points, lists of skills, and a second throw for a price."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Annotated

from rollwright.games._common import check_amount, spend
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    Field,
    FromSheet,
    Gauge,
    IllegalRequest,
    Notation,
    Stats,
    Within,
)

KEEP, REROLL = "keep", "reroll"
DEAD = "dead"  # A condition, which the referee can end.

HP = Gauge("hp", "hps", "hit points")
TEMP_HP = Field(
    "temp-hp", Annotated[int, Within(0)], "temporary hp", "temp hit points", "temporary hit points"
)
AC = Field("ac", int, "armor class", "armour class")

_ENTRY = re.compile(r"(.*?)(?: saves?| saving throws?)?:? ?([-+] ?[0-9]{1,3})?")


def worked_out(key: str, work: Callable[[Stats], int], *aliases: str) -> Field:
    """A bonus that is in doubt is left off her sheet. A roll of it says why."""

    def otherwise(she: Stats) -> int | None:
        try:
            return work(she)
        except IllegalRequest:
            return None

    return Field(key, int, *aliases, otherwise=otherwise)


def entries(text: str) -> Iterator[tuple[str, int | None]]:
    """Each name in `Athletics, DEX save, Stealth (Dex) +6`, with its bonus if it has one."""
    text = text.lower().replace("−", "-").replace("–", "-")
    text = re.sub(r"\((str|dex|con|int|wis|cha)\)|(?<=\w)-(?=[a-z])", " ", text)
    for entry in re.split(r"[,;/&]|\band\b", text):
        if parts := _ENTRY.fullmatch(" ".join(entry.split()).rstrip(".")):
            yield parts[1], int(parts[2].replace(" ", "")) if parts[2] else None


def resembles(entry: str, *names: str) -> bool:
    """A slip of the pen must not pass for a lack of training."""
    is_within = any(re.search(rf"\b{name}\b", entry) for name in names)
    return is_within or bool(get_close_matches(entry, names, cutoff=0.8))


def rerolls(dice: Dice, question: str) -> bool:
    """Nothing is spent unless she says so."""
    return dice.choose([KEEP, REROLL], question) == REROLL


def pay_for_reroll(roll: Aftermath, field: str, called: str) -> None:
    if REROLL in roll.choices:
        for she in roll.actors:
            if she.get(field) is not None:  # Else her table keeps count elsewhere.
                spend(she, field, 1, called)


def is_foe(she: Stats | Character) -> bool:
    return bool(she.get("foe") or she.get("hidden"))


def maximum(she: Stats | Character) -> int | None:
    """Whoever has only one figure for her hit points is unhurt, unless it is 0."""
    most: int | None = she.get("max-hp") or she.get("hp") or None
    return most


def _lost(she: Stats) -> int | None:
    most, hp = maximum(she), she.get("hp")
    return None if most is None or hp is None else max(most - hp, 0)


Lost = Annotated[
    int | None, Within(0), FromSheet(value=_lost, opponent=True), "all that the patient has lost"
]


def restored(dice: Dice, amount: Notation, lost: int | None) -> int:
    rolled = max(dice.roll(amount, "Healing"), 0)
    if lost is not None and rolled > lost:
        dice.say("The patient has lost only {}.", lost)
        return lost
    return rolled


def past_temp_hp(she: Character, damage: int) -> int:
    """Temporary hit points go first. Gives the damage that is left."""
    buffer: int = she.get("temp-hp", 0)
    if buffer and damage:
        she.set(temp_hp=max(buffer - damage, 0))
    return max(damage - buffer, 0)


def regain(she: Character, amount: int) -> None:
    """Up to her maximum. Healing never takes away what she has above it."""
    check_amount(amount)
    if DEAD in she.conditions:
        raise IllegalRequest(
            f"{she.name} is dead, and regains no hit points. To raise her, first end her "
            f"condition `{DEAD}`."
        )
    hp = she["hp"]
    she.set(hp=max(hp, min(hp + amount, maximum(she) or amount)))
