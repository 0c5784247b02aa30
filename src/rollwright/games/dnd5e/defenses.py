"""Types of damage, and what resistance, vulnerability and immunity do to them."""

import re
from enum import StrEnum, auto

from rollwright.games.dnd5e.harm import CONDITIONS
from rollwright.rules import IllegalRequest, Stats


class DamageType(StrEnum):
    ACID = auto()
    BLUDGEONING = auto()
    COLD = auto()
    FIRE = auto()
    FORCE = auto()
    LIGHTNING = auto()
    NECROTIC = auto()
    PIERCING = auto()
    POISON = auto()
    PSYCHIC = auto()
    RADIANT = auto()
    SLASHING = auto()
    THUNDER = auto()


class Defense(StrEnum):
    NONE = auto()
    RESISTANT = auto()
    VULNERABLE = auto()
    IMMUNE = auto()
    BOTH = "resistant-and-vulnerable"


_PHYSICAL = (DamageType.BLUDGEONING, DamageType.PIERCING, DamageType.SLASHING)
_NONMAGICAL = re.compile(
    r"(from )?non-?magical( attacks| weapons)?"
    r"( (that aren['’]t|not made with) (silvered|adamantine)( weapons)?)?"
)
_PLAIN_WORDS = {*DamageType, *CONDITIONS, "all", "and", "damage"}


def suffered(damage: int, defense: Defense) -> int:
    """Resistance comes first, and rounds down."""
    if defense in (Defense.RESISTANT, Defense.BOTH):
        damage //= 2
    if defense in (Defense.VULNERABLE, Defense.BOTH):
        damage *= 2
    return 0 if defense is Defense.IMMUNE else damage


def defense_of(she: Stats) -> Defense | None:
    """Hers against the request's type of damage."""
    is_stone = "petrified" in she.conditions
    if _lists(she, "immunities") or (is_stone and she.arguments["damage_type"] == "poison"):
        return Defense.IMMUNE
    resists = _lists(she, "resistances") or is_stone
    if _lists(she, "vulnerabilities"):
        return Defense.BOTH if resists else Defense.VULNERABLE
    return Defense.RESISTANT if resists else None


def _lists(she: Stats, key: str) -> bool:
    """As a stat block has it: `cold; bludgeoning and piercing from nonmagical attacks`."""
    kind = she.arguments["damage_type"]
    for clause in she.get(key, "").lower().split(";"):
        rest, only_nonmagical = _NONMAGICAL.subn("", clause)
        words = set(re.findall(r"\w+", rest))
        if words.isdisjoint((kind, "all")):
            continue
        if not words <= _PLAIN_WORDS:
            raise IllegalRequest(
                f"Whether `{clause.strip()}` in {she.name}'s {key} counts here is for the referee "
                "to say. Give her defense in the request, or list only types on her sheet."
            )
        # Beside weapons' types, `nonmagical` speaks only of those.
        is_limited = only_nonmagical and (kind in _PHYSICAL or words.isdisjoint(_PHYSICAL))
        if not (is_limited and she.arguments["magical"]):
            return True
    return False
