"""Savage Worlds, Adventure Edition.

By Shane Lacy Hensley, for Pinnacle Entertainment Group. None of their text is here.

| When | Roll |
|---|---|
| She uses an attribute or a skill | `trait` |
| A round begins | `action-cards` |
| She strikes or shoots | `attack`; `damage` if it needs no roll to hit |
| She has just been wounded | `soak` |
| Her turn starts, and she is Shaken | `unshake` |
| She is out of the fight | `incapacitation`, `bleeding-out` |
"""

from collections.abc import Iterator
from typing import Any

from rollwright.games._common import worst_state
from rollwright.games.savage import fields, wounds
from rollwright.games.savage.fields import BLEEDING_OUT, DEAD, INCAPACITATED, SHAKEN
from rollwright.games.savage.traits import Trait as Trait
from rollwright.games.savage.traits import trait

# isort: split
# The rules are listed in the order that they are imported.
from rollwright.games.savage.cards import action_cards
from rollwright.games.savage.combat import attack, damage
from rollwright.games.savage.wounds import bleeding_out, incapacitation, soak, unshake
from rollwright.rules import Aftermath, NamedRolls, Section, Sheet, Stats

__all__ = [
    "SHEET",
    "action_cards",
    "attack",
    "bleeding_out",
    "damage",
    "incapacitation",
    "soak",
    "trait",
    "unshake",
]


def after_damage(roll: Aftermath) -> None:
    wounds.pay(roll)
    for target in roll.opponents:
        if roll.result.outcome == SHAKEN:
            target.set_condition(SHAKEN)
        elif roll.result.outcome == "wounded":
            wounds.hurt(target, roll.result.wounds)


def offers(she: Stats) -> Iterator[Any]:
    if DEAD in she.conditions:
        return
    if she.get("fresh-wounds") and she.get("bennies"):
        yield soak
    if wounds.is_overwhelmed(she) and fields.is_wild(she):
        yield incapacitation
    if BLEEDING_OUT in she.conditions:
        yield bleeding_out
    if INCAPACITATED not in she.conditions:
        yield from [unshake, attack] if SHAKEN in she.conditions else [attack]


def condition(she: Stats) -> str | None:
    if she.get("fatigue") == 3 and DEAD not in she.conditions:
        return "is incapacitated by fatigue"
    return worst_state(she, DEAD, BLEEDING_OUT, INCAPACITATED, SHAKEN)


def is_dead(she: Stats) -> bool:
    """An Extra who is Incapacitated is out of the game."""
    return DEAD in she.conditions or (INCAPACITATED in she.conditions and not fields.is_wild(she))


SHEET = Sheet(
    added=[
        *fields.GAUGES,
        Section("Attributes", fields.ATTRIBUTES, rolls=trait),
        Section("Skills", fields.SKILLS, rolls=trait),
        Section("In a fight", fields.DERIVED),
        NamedRolls("weapons", attack, "attacks"),
        fields.FRESH_WOUNDS,
        *(action_cards, attack, damage, soak, unshake, incapacitation, bleeding_out),
    ],
    consequences={
        trait: wounds.pay,
        attack: after_damage,
        damage: after_damage,
        soak: wounds.after_soak,
        unshake: wounds.after_unshake,
        incapacitation: wounds.after_incapacitation,
        bleeding_out: wounds.after_bleeding_out,
    },
    hurt=wounds.hurt,
    heal=wounds.heal,
    condition=condition,
    usual_conditions=[
        SHAKEN,
        fields.DISTRACTED,
        fields.VULNERABLE,
        "stunned",
        "entangled",
        "bound",
        "prone",
        INCAPACITATED,
        BLEEDING_OUT,
        DEAD,
    ],
    is_dead=is_dead,
    offers=offers,
    initiative=action_cards,
    initiative_each_round=True,
)
