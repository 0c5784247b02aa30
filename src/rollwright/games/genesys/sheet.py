"""The sheet, with its wounds and strain."""

from typing import Annotated

from rollwright.games._common import check_amount
from rollwright.games.genesys.checks import attack, check, initiative, recovery
from rollwright.games.genesys.skills import CHARACTERISTICS, LINKED_TO, OF_A_SETTING
from rollwright.rules import (
    Aftermath,
    Character,
    Field,
    Gauge,
    NamedRolls,
    Section,
    Sheet,
    Stats,
    Within,
)


def hurt(she: Character, amount: int) -> None:
    she.set(wounds=she["wounds"] + amount)


def heal(she: Character, amount: int) -> None:
    she.set(wounds=max(she["wounds"] - amount, 0))


def _after_attack(roll: Aftermath) -> None:
    check_amount(roll.result.damage)
    if damage := roll.result.damage:
        target = roll.opponent
        # Minions and rivals have no strain threshold, and take strain as wounds.
        if roll.arguments["stun"] and target.get("strain-threshold") is not None:
            target.set(strain=target["strain"] + damage)
        else:
            hurt(target, damage)


def _after_recovery(roll: Aftermath) -> None:
    check_amount(roll.result.outcome)
    roll.actor.set(strain=max(roll.actor["strain"] - roll.result.outcome, 0))


def _is_past(she: Stats, gauge: str, threshold: str) -> bool:
    return threshold in she and she.get(gauge, 0) > she[threshold]


def _condition(she: Stats) -> str | None:
    if _is_past(she, "wounds", "wound-threshold"):
        return "is incapacitated by wounds"
    return "is incapacitated by strain" if _is_past(she, "strain", "strain-threshold") else None


Rating = Annotated[int, Within(0, 10)]
Count = Annotated[int, Within(0)]

SHEET = Sheet(
    [
        Gauge("wounds", "current wounds", high="wound-threshold", otherwise=0),
        Gauge(
            "strain",
            "current strain",
            high="strain-threshold",
            otherwise=lambda she: 0 if "strain-threshold" in she else None,
        ),
        Section("Characteristics", [Field(key, Rating) for key in CHARACTERISTICS], rolls=check),
        Section(
            "Skills",
            [Field(key, Rating, otherwise=None if key in OF_A_SETTING else 0) for key in LINKED_TO],
            rolls=check,
        ),
        NamedRolls("attacks", attack, "weapons"),
        Section(
            "Defenses",
            [
                Field("soak", Count, "soak value", otherwise=lambda she: she["brawn"]),
                Field("melee-defense", Count, "melee defence"),
                Field("ranged-defense", Count, "ranged defence"),
                Field("adversary", Count),
                Field("wound-threshold", Count, "wounds threshold", "wt"),
                Field("strain-threshold", Count, "st"),
            ],
        ),
    ],
    consequences={attack: _after_attack, recovery: _after_recovery},
    hurt=hurt,
    heal=heal,
    condition=_condition,
    usual_conditions=("staggered", "immobilized", "disoriented", "prone", "critical injury"),
    # A hero who is down keeps her place, since she may be brought round.
    is_dead=lambda she: she.is_foe and _is_past(she, "wounds", "wound-threshold"),
    offers=lambda she: [recovery] if she.get("strain") else [],
    initiative=initiative,
)
