"""Call of Cthulhu, seventh edition.

By Sandy Petersen, Mike Mason, Paul Fricker and others, for Chaosium. None of their text is here.

| When | Roll |
|---|---|
| She uses a skill, a characteristic or her Luck | `check` |
| Someone works against her | `opposed` |
| She strikes or shoots | `attack` |
| She meets a horror | `sanity`; after a great loss, `insanity` and `bout` |
| She is badly hurt | `major-wound`, `dying`, and each week `recovery` |
| She has had a night's rest | `new-day` |
"""

from collections.abc import Iterator
from typing import Any, Literal

from rollwright.games._common import spend, worst_state
from rollwright.games.coc7 import fields, madness, wounds
from rollwright.games.coc7.percentile import Difficulty, luck_spent
from rollwright.games.coc7.percentile import Level as Level

# isort: split
# The rules are listed in the order that they are imported.
from rollwright.games.coc7.skills import check, opposed

# isort: split
from rollwright.games.coc7.combat import attack
from rollwright.games.coc7.madness import bout, insanity, sanity
from rollwright.games.coc7.wounds import dying, major_wound, recovery
from rollwright.rules import Aftermath, Dice, NamedRolls, Section, Sheet, Stats, rule

__all__ = [
    "SHEET",
    "Difficulty",
    "attack",
    "bout",
    "check",
    "dying",
    "insanity",
    "major_wound",
    "new_day",
    "opposed",
    "recovery",
    "sanity",
]


@rule
def new_day(dice: Dice) -> Literal["rested"]:
    """A night's rest, with no dice.

    Applied, it starts the day's count of lost Sanity again, and ends a temporary insanity and any
    bout. She heals 1 hit point, unless she has a major wound.
    """
    dice.title("A new day")
    return "rested"


def after_new_day(roll: Aftermath) -> None:
    she = roll.actor
    she.set(sanity_lost_today=None)
    for passing in (madness.TEMPORARY, madness.BOUT):
        she.end_condition(passing)
    if wounds.MAJOR_WOUND not in she.conditions and she.get("hp") is not None:
        wounds.heal(she, 1)


def spend_luck(roll: Aftermath) -> None:
    if spent := luck_spent(roll.choices):
        spend(roll.actor, "luck", spent, "Luck")


def after_attack(roll: Aftermath) -> None:
    spend_luck(roll)
    for target in roll.opponents:
        wounds.hurt(target, roll.result.damage)
    if roll.result.damage_taken:
        wounds.hurt(roll.actor, roll.result.damage_taken)


def offers(she: Stats) -> Iterator[Any]:
    if wounds.DEAD in she.conditions:
        return
    if wounds.DYING in she.conditions:
        yield dying
        return
    yield from [sanity] if "sanity" in she else []
    yield from (attack, opposed)
    if wounds.MAJOR_WOUND in she.conditions:
        yield recovery
    if she.get("sanity-lost-today") or she.get("hp", 0) < she.get("max-hp", 0):
        yield new_day


def condition(she: Stats) -> str | None:
    return worst_state(she, wounds.DEAD, wounds.DYING, wounds.UNCONSCIOUS)


SHEET = Sheet(
    added=[
        fields.HP,
        fields.SANITY,
        Section("Characteristics", [*fields.CHARACTERISTICS, fields.LUCK], rolls=check),
        fields.MAGIC,
        Section("Skills", fields.SKILLS, rolls=check),
        Section("Combat skills", fields.COMBAT_SKILLS, rolls=check),
        Section("In a fight", fields.IN_A_FIGHT),
        NamedRolls("weapons", attack, "attacks"),
        fields.LOST_TODAY,
        *(opposed, attack, sanity, insanity, bout, major_wound, dying, recovery, new_day),
    ],
    consequences={
        check: spend_luck,
        opposed: spend_luck,
        attack: after_attack,
        sanity: madness.after_sanity,
        insanity: madness.after_insanity,
        bout: madness.after_bout,
        major_wound: wounds.after_major_wound,
        dying: wounds.after_dying,
        recovery: wounds.after_recovery,
        new_day: after_new_day,
    },
    hurt=wounds.hurt,
    heal=wounds.heal,
    condition=condition,
    usual_conditions=[
        "prone",
        wounds.MAJOR_WOUND,
        wounds.UNCONSCIOUS,
        wounds.DYING,
        wounds.DEAD,
        madness.BOUT,
        madness.TEMPORARY,
        madness.INDEFINITE,
    ],
    is_dead=lambda she: wounds.DEAD in she.conditions,
    offers=offers,
    initiative="dex",
)
