"""What damage and healing do to a character, down to 0 hit points and back."""

from rollwright.games._common import check_amount
from rollwright.games._d20 import DEAD, is_foe, maximum, past_temp_hp, regain
from rollwright.rules import Character, Stats

STABLE = "stable"
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)
_HELPLESS = ("paralyzed", "paralysed", "petrified", "stunned", "unconscious")


def is_dead(she: Stats | Character) -> bool:
    """A foe dies at 0 hit points, unless she was only knocked out."""
    if DEAD in she.conditions:
        return True
    is_down = she.get("hp") == 0 and STABLE not in she.conditions
    return is_down and (is_foe(she) or she.get("death-failures", 0) >= 3)


def is_dying(she: Stats | Character) -> bool:
    return she.get("hp") == 0 and STABLE not in she.conditions and not is_dead(she)


def fails_save(she: Stats, ability: str | None) -> bool:
    """Whoever can't move fails Strength and Dexterity saves without a roll."""
    is_helpless = she.get("hp") == 0 or any(name in she.conditions for name in _HELPLESS)
    return ability in ("str", "dex") and is_helpless


def condition(she: Stats) -> str | None:
    if is_dead(she):
        return "is dead"
    if she.get("hp") == 0:
        return "is unconscious and dying" if is_dying(she) else "is unconscious, but stable"
    return None


def hurt(she: Character, damage: int, critical: bool = False, knock_out: bool = False) -> None:
    check_amount(damage)
    if not damage or is_dead(she):
        return
    hp, most = she["hp"], maximum(she)
    if not (damage := past_temp_hp(she, damage)):
        return
    she.set(hp=max(hp - damage, 0))
    if damage < hp:
        return
    was_dying = hp == 0 and STABLE not in she.conditions
    she.end_condition(STABLE)
    if knock_out and hp > 0:
        stabilize(she)
    elif is_foe(she):
        return
    elif most and damage - hp >= most:
        die(she)
    else:
        if not was_dying:
            she.set(death_successes=0, death_failures=0)
        if hp == 0:
            mark(she, failures=2 if critical else 1)


def mark(she: Character, successes: int = 0, failures: int = 0) -> None:
    """Add to her count of death saves."""
    successes += she.get("death-successes", 0)
    failures += she.get("death-failures", 0)
    if failures >= 3:
        die(she)
    elif successes >= 3:
        stabilize(she)
    else:
        she.set(death_successes=successes, death_failures=failures)


def heal(she: Character, amount: int) -> None:
    was_down = she["hp"] == 0
    regain(she, amount)
    if was_down and she["hp"] > 0:
        _stop_dying(she)
        she.end_condition("unconscious")


def stabilize(she: Character) -> None:
    _stop_dying(she)
    she.set_condition(STABLE)


def die(she: Character) -> None:
    _stop_dying(she)
    she.set_condition(DEAD)


def _stop_dying(she: Character) -> None:
    she.set(death_successes=None, death_failures=None)
    she.end_condition(STABLE)
