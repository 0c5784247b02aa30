"""Shadowrun, fifth edition.

Published by Catalyst Game Labs. None of its text is here.

| When | Roll |
|---|---|
| Only her hits matter | `test` |
| She needs so many | `success-test` |
| Someone works against her | `opposed` |
| A Combat Turn begins | `initiative` |
| She strikes or shoots | `attack` |
| Something else hurts her | `resist` |
"""

from typing import Any

from rollwright.games._common import spend, worst_state
from rollwright.games.shadowrun5 import combat, fields
from rollwright.games.shadowrun5.pools import REROLL, opposed, success_test, test
from rollwright.games.shadowrun5.pools import Glitch as Glitch
from rollwright.games.shadowrun5.pools import Hits as Hits

# isort: split
# The rules are listed in the order that they are imported.
from rollwright.games.shadowrun5.combat import attack, initiative, resist
from rollwright.rules import Aftermath, NamedRolls, Section, Sheet, Stats

__all__ = ["SHEET", "attack", "initiative", "opposed", "resist", "success_test", "test"]


def spend_edge(roll: Aftermath) -> None:
    if REROLL in roll.choices:
        spend(roll.actor, "edge", 1, "Edge")


def after_attack(roll: Aftermath) -> None:
    spend_edge(roll)
    harm = {combat.Blow.PHYSICAL: combat.hurt, combat.Blow.STUN: combat.stun}
    for target in roll.opponents if roll.result.outcome in harm else ():
        harm[roll.result.outcome](target, roll.result.damage)


def after_resist(roll: Aftermath) -> None:
    spend_edge(roll)
    harm = {combat.Track.PHYSICAL: combat.hurt, combat.Track.STUN: combat.stun}
    if roll.result.outcome in harm:
        harm[roll.result.outcome](roll.actor, roll.result.damage)


def offers(she: Stats) -> list[Any]:
    return [] if condition(she) else [success_test, opposed, attack, resist]


def condition(she: Stats) -> str | None:
    return worst_state(she, combat.DEAD, combat.DYING, combat.UNCONSCIOUS)


SHEET = Sheet(
    added=[
        *fields.GAUGES,
        Section("Skills", fields.SKILLS, rolls=test),
        Section("Attribute tests", fields.POOLS, rolls=test),
        Section("Attributes", fields.ATTRIBUTES, rolls=test),
        Section("Other ratings", fields.DERIVED),
        NamedRolls("weapons", attack, "attacks"),
        *(success_test, opposed, initiative, attack, resist),
    ],
    consequences={
        test: spend_edge,
        success_test: spend_edge,
        opposed: spend_edge,
        attack: after_attack,
        resist: after_resist,
    },
    hurt=combat.hurt,
    heal=combat.heal,
    condition=condition,
    usual_conditions=["prone", "surprised", "full defense", combat.UNCONSCIOUS, combat.DYING],
    is_dead=lambda she: combat.DEAD in she.conditions,
    offers=offers,
    initiative=initiative,
    initiative_each_round=True,
)
