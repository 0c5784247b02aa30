"""What damage and healing do to a character: dying, wounded and doomed."""

import re

from rollwright.games._common import check_amount
from rollwright.games._d20 import DEAD, is_foe, maximum, past_temp_hp, regain
from rollwright.rules import Character, Stats

UNCONSCIOUS = "unconscious"
_OFF_GUARD = (
    *("off-guard", "off guard", "flat-footed"),
    *("confused", "grabbed", "paralyzed", "prone", "restrained"),
)


def _as_conditions(she: Stats | Character, key: str) -> dict[str, int]:
    found = (re.fullmatch(rf"{key} ?([0-9]{{0,3}})", name) for name in she.conditions)
    return {match[0]: int(match[1] or 1) for match in found if match}


def value(she: Stats | Character, key: str) -> int:
    """Her `dying`, `wounded` or `doomed`: a field, or a condition such as `wounded 1`."""
    return max([she.get(key, 0), *_as_conditions(she, key).values()])


def set_value(she: Character, key: str, amount: int) -> None:
    for name in _as_conditions(she, key):
        she.end_condition(name)
    she.set(**{key: amount or None})


def dies_at(she: Stats | Character) -> int:
    return (5 if she.get("diehard") else 4) - value(she, "doomed")


def is_dead(she: Stats | Character) -> bool:
    """A foe dies at 0 hit points, unless she was only knocked out."""
    if DEAD in she.conditions:
        return True
    if she.get("hp") != 0:
        return False
    if dying := value(she, "dying"):
        return dying >= dies_at(she)
    return is_foe(she) and UNCONSCIOUS not in she.conditions


def is_dying(she: Stats | Character) -> bool:
    return value(she, "dying") > 0 and not is_dead(she)


def is_unconscious(she: Stats) -> bool:
    return she.get("hp") == 0 or UNCONSCIOUS in she.conditions or is_dying(she)


def is_off_guard(she: Stats) -> bool:
    return any(name in she.conditions for name in _OFF_GUARD)


def condition(she: Stats) -> str | None:
    if is_dead(she):
        return "is dead"
    if is_dying(she):
        return "is unconscious and dying"
    return "is unconscious" if she.get("hp") == 0 else None


def hurt(she: Character, damage: int, critical: bool = False, nonlethal: bool = False) -> None:
    """`critical` is for a critical hit, or her own critical failure."""
    check_amount(damage)
    if not damage or is_dead(she):
        return
    hp, most = she["hp"], maximum(she)
    is_massive = most is not None and damage >= 2 * most
    if not (damage := past_temp_hp(she, damage)):
        return
    she.set(hp=max(hp - damage, 0))
    she.end_condition(UNCONSCIOUS)  # Damage wakes a sleeper, and 0 hit points speak for themselves.
    if damage < hp:
        return
    steps, dying = 2 if critical else 1, value(she, "dying")
    if is_massive and not nonlethal:
        die(she)
    elif dying:
        set_dying(she, dying + steps)
    elif nonlethal:
        she.set_condition(UNCONSCIOUS)
    elif not is_foe(she):
        set_dying(she, steps + value(she, "wounded"))


def set_dying(she: Character, dying: int) -> None:
    if dying <= 0:
        set_value(she, "wounded", value(she, "wounded") + 1)
        stabilize(she)
    elif dying >= dies_at(she):
        die(she)
    else:
        set_value(she, "dying", dying)


def stabilize(she: Character) -> None:
    set_value(she, "dying", 0)
    if is_foe(she):  # At 0 hit points she would else pass for dead.
        she.set_condition(UNCONSCIOUS)


def die(she: Character) -> None:
    set_value(she, "dying", 0)
    set_value(she, "doomed", 0)
    she.set_condition(DEAD)


def heal(she: Character, amount: int) -> None:
    was_dying = value(she, "dying") > 0
    regain(she, amount)
    if amount and was_dying:
        set_dying(she, 0)
    if amount:
        she.end_condition(UNCONSCIOUS)
