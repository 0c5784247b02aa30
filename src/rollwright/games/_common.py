"""What several built-in games share: outcomes, advantage, and reading a sheet."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from rollwright.rules import Character, Dice, Field, IllegalRequest, Stats, Within


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"

    @classmethod
    def of(cls, succeeded: bool) -> "Outcome":
        return cls.SUCCESS if succeeded else cls.FAILURE


class Degree(StrEnum):
    CRITICAL_SUCCESS = "critical-success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical-failure"

    @classmethod
    def of(cls, succeeded: bool) -> "Degree":
        return cls.SUCCESS if succeeded else cls.FAILURE


SUCCESS = (Outcome.SUCCESS,)
ANY_SUCCESS = (Degree.CRITICAL_SUCCESS, Degree.SUCCESS)


class Hit(StrEnum):
    STRONG = "strong-hit"
    WEAK = "weak-hit"
    MISS = "miss"


ANY_HIT = (Hit.STRONG, Hit.WEAK)


class Contest(StrEnum):
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


class Blow(StrEnum):
    HIT = "hit"
    MISS = "miss"


def named_score(she: Stats) -> int | None:
    """Hers in the attribute that the request names, if it names one."""
    return she[she.attributes[0]] if she.attributes else None


def worst_state(she: Stats, *worst_first: str) -> str | None:
    """What a roll says of her, where her states are conditions."""
    return next((f"is {state}" for state in worst_first if state in she.conditions), None)


def never_negative(dice: Dice, damage: int) -> int:
    if damage < 0:
        dice.say("Damage is never below 0.")
    return max(damage, 0)


def check_amount(amount: int) -> None:
    """Only an override can make one negative, which would turn harm and healing round."""
    if amount < 0:
        raise IllegalRequest(f"To be applied, an amount must be 0 or more, not {amount}.")


def spend(she: Character, field: str, cost: int, called: str) -> None:
    """Another roll may have spent it since this one was made."""
    has = int(she.get(field, 0))
    if cost > has:
        raise IllegalRequest(
            f"That takes {cost} of {she.name}'s {called}, and her sheet has {has}. "
            "If it is out of date, change it first."
        )
    if cost > 0:
        she.set(**{field: has - cost})


class Edge(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


D20 = {Edge.NONE: "d20", Edge.ADVANTAGE: "2d20kh1", Edge.DISADVANTAGE: "2d20kl1"}

Advantage = Annotated[bool, "throw two d20s and keep the higher"]
Disadvantage = Annotated[bool, "throw two d20s and keep the lower"]


def edge_of(dice: Dice, advantage: bool, disadvantage: bool) -> Edge:
    if advantage and disadvantage:
        dice.say("Advantage and disadvantage cancel.")
    if advantage == disadvantage:
        return Edge.NONE
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE


_NAMES = ("hps", "hp", "hit points")
_CURRENT = [form.format(name) for name in _NAMES for form in ("current {}", "{} current")]

HEALTH = (
    Field("hps", int, *_NAMES, *_CURRENT, starts_as="max-hps"),
    Field(
        "max-hps",
        Annotated[int, Within(1)],
        *(form.format(name) for name in _NAMES for form in ("max {}", "maximum {}", "{} max")),
        starts_as="hps",
    ),
)


def out_of_hps(fields: Mapping[str, Any]) -> str | None:
    return "has no HPS left" if fields.get("hps", 1) <= 0 else None


def lose_hps(she: Character, amount: int) -> None:
    she.set(hps=she["hps"] - amount)


def regain_hps(she: Character, amount: int) -> None:
    """Up to her maximum. Healing never takes away what she has above it."""
    hps = she["hps"]
    she.set(hps=max(hps, min(hps + amount, she.get("max-hps", hps + amount))))
