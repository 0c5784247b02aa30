"""The check, with its degrees of success and hero points."""

from typing import Annotated, NamedTuple

from rollwright.games._common import ANY_SUCCESS, Degree
from rollwright.games._d20 import pay_for_reroll, rerolls
from rollwright.games.pf2e import skills
from rollwright.rules import (
    Aftermath,
    Check,
    Dice,
    FromSheet,
    Stats,
    Sum,
    Within,
    named,
    rule,
)

GAME = "pf2e"

WORST_FIRST = list(reversed(Degree))
_SPEND = "Spend a hero point to throw again?"

DC = Annotated[int, "the Difficulty Class"]
Bonus = Annotated[int, "added to the d20, beside any modifier from her sheet"]
Modifier = Annotated[
    int, FromSheet(value=skills.named_modifier, attributes=1), "hers in the skill or save"
]
HeroPoints = Annotated[
    int,
    Within(0),
    FromSheet(value=lambda she: she.get("hero-points") or None),
    "she may spend one to throw again",
]


def degree_of(dice: Dice, throw: Check) -> Degree:
    degree = (throw.margin > -10) + (throw.margin >= 0) + (throw.margin >= 10)
    if degree in (0, 3):
        dice.say("10 or more from the DC is critical.")
    if throw.natural == 20 and degree < 3:
        dice.say("A natural 20 makes it one degree better.")
        degree += 1
    if throw.natural == 1 and degree > 0:
        dice.say("A natural 1 makes it one degree worse.")
        degree -= 1
    return WORST_FIRST[degree]


def _spends(dice: Dice, degree: Degree) -> bool:
    question = f"That is a {degree.replace('-', ' ')}. {_SPEND}"
    return degree is not Degree.CRITICAL_SUCCESS and rerolls(dice, question)


class Attempt(NamedTuple):
    degree: Degree
    points_left: int


def attempt(dice: Dice, added: Sum, dc: int, label: str, hero_points: int = 0) -> Attempt:
    """The degree that stands, after any hero point."""
    if not hero_points:
        return Attempt(degree_of(dice, dice.check("d20" + added, ">=", dc, label)), 0)
    if _spends(dice, degree := _throw(dice, added, dc, label)):
        return Attempt(_throw(dice, added, dc, "Hero point"), hero_points - 1)
    return Attempt(degree, hero_points)


@rule
def _throw(dice: Dice, added: Sum, dc: int, label: str) -> Degree:
    """As a rule of its own, it leaves best play four situations and not twenty."""
    return degree_of(dice, dice.check("d20" + added, ">=", dc, label))


def spend_hero_point(roll: Aftermath) -> None:
    pay_for_reroll(roll, "hero-points", "hero points")


@rule(successes=ANY_SUCCESS, example="dc=20 bonus=9")
def check(
    dice: Dice,
    dc: Annotated[DC, "the Difficulty Class; with none, roll `total`"],
    bonus: Bonus = 0,
    *,
    modifier: Modifier = 0,
    hero_points: HeroPoints = 0,
) -> Degree:
    """A check, with four degrees of success.

    d20 + modifier + bonus must reach the DC. 10 or more over it, or under it, is critical. Then a
    natural 20 makes the result one degree better, and a natural 1 one degree worse. Short of a
    critical success, she may spend a hero point to throw again, once, and must keep the new throw.
    """
    dice.title("Check against DC {}", dc)
    return attempt(dice, named(modifier=modifier, bonus=bonus), dc, "Check", hero_points).degree


class Total(NamedTuple):
    outcome: int
    degree: Degree | None = None


@rule(example="bonus=9")
def total(
    dice: Dice,
    bonus: Bonus = 0,
    *,
    dc: Annotated[int | None, "the Difficulty Class, if she knows it"] = None,
    modifier: Modifier = 0,
    hero_points: HeroPoints = 0,
) -> Total:
    """A check whose DC she needn't know.

    The outcome is d20 + modifier + bonus, for the referee to judge. Given a DC, it also has the
    degree of success.
    """
    added = named(modifier=modifier, bonus=bonus)
    if dc is not None:
        dice.title("Check against DC {}", dc)
        degree = degree_of(dice, throw := dice.check("d20" + added, ">=", dc, "Check"))
        if hero_points and _spends(dice, degree):
            degree = degree_of(dice, throw := dice.check("d20" + added, ">=", dc, "Hero point"))
        dice.conclude("{}, with {outcome}", degree.replace("-", " ").capitalize())
        return Total(throw.total, degree)
    dice.title("Check")
    rolled, flat = dice.roll("d20" + added, "Check"), modifier + bonus
    if hero_points and rolled < 20 + flat and rerolls(dice, _SPEND):
        rolled = dice.roll("d20" + added, "Hero point")
    if rolled == 20 + flat:
        dice.say("A natural 20 makes it one degree better.")
    if rolled == 1 + flat:
        dice.say("A natural 1 makes it one degree worse.")
    return Total(rolled)


def _initiative(she: Stats) -> int | None:
    """A character with no figures at all still takes turns."""
    if she.attributes or "perception" not in she:
        return skills.named_modifier(she)
    return skills.modifier(she, "perception")


@rule(example="bonus=7")
def initiative(
    dice: Dice,
    bonus: Bonus = 0,
    *,
    modifier: Annotated[
        int, FromSheet(value=_initiative, attributes=1), "her Perception, or the skill named"
    ] = 0,
) -> int:
    """Her place in a fight.

    A Perception check, or one of a skill such as Stealth. The highest goes first.
    """
    dice.title("Initiative")
    return dice.roll("d20" + named(modifier=modifier, bonus=bonus), "Initiative")
