"""Sanity rolls, and what comes of a great loss."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import check_amount
from rollwright.games.coc7.fields import LOSS, greatest
from rollwright.games.coc7.percentile import SUCCESSES, Level, level_of, percentile
from rollwright.rules import (
    Aftermath,
    Character,
    Deferred,
    Dice,
    FromSheet,
    Notation,
    Within,
    rule,
)

GAME = "coc7"

TEMPORARY, INDEFINITE = "temporary insanity", "indefinite insanity"
PERMANENT, BOUT = "permanent insanity", "bout of madness"


class Nerve(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


class Shock(NamedTuple):
    outcome: Nerve
    loss: Deferred


@rule(
    successes=[Nerve.SUCCESS],
    example="sanity=55 loss=1/1d6",
    rulings=[
        "The fifth that brings indefinite insanity is of the Sanity that she began the day with, "
        "and isn't rounded down: from 54 it takes a loss of 11."
    ],
)
def sanity(
    dice: Dice,
    sanity: Annotated[int, Within(0), FromSheet("sanity"), "her Sanity now"],
    loss: Annotated[str, LOSS, "what she loses on a success, and on a failure"] = "0/1d6",
) -> Shock:
    """A Sanity roll.

    At most her Sanity is a success, for the loss before the slash. A failure costs the loss after
    it, and a fumble the most that those dice can give. It can't be pushed, or changed with Luck.
    """
    dice.title("Sanity {}, with {} at stake", sanity, loss)
    lesser, greater = loss.split("/")
    level = level_of(dice, percentile(dice), sanity)
    dice.conclude("{outcome}: she loses {loss} Sanity")
    if level in SUCCESSES:
        return Shock(Nerve.SUCCESS, int(lesser) if lesser.isdigit() else Notation(lesser))
    if level is Level.FUMBLE:
        dice.say("She loses the most that she can.")
        return Shock(Nerve.FUMBLE, greatest(greater))
    return Shock(Nerve.FAILURE, int(greater) if greater.isdigit() else Notation(greater))


class Mind(StrEnum):
    SANE = "sane"
    INSANE = "insane"


class Insanity(NamedTuple):
    outcome: Mind
    hours: Deferred = 0


@rule(successes=[Mind.SANE], example="intelligence=70")
def insanity(
    dice: Dice, intelligence: Annotated[int, Within(0), FromSheet("int"), "her INT"]
) -> Insanity:
    """The INT roll after losing 5 or more Sanity at once.

    If it succeeds she understands what she has seen, and is insane for 1d10 hours.
    """
    dice.title("Does she understand it? INT {}", intelligence)
    if level_of(dice, percentile(dice), intelligence) not in SUCCESSES:
        dice.conclude("Her mind shuts it out, and she stays sane")
        return Insanity(Mind.SANE)
    dice.conclude("She does. Hours of temporary insanity: {hours}")
    return Insanity(Mind.INSANE, Notation("d10"))


class Madness(StrEnum):
    AMNESIA = "amnesia"
    DISABILITY = "psychosomatic-disability"
    VIOLENCE = "violence"
    PARANOIA = "paranoia"
    PERSON = "significant-person"
    FAINT = "faint"
    FLIGHT = "flight"
    HYSTERICS = "hysterics"
    PHOBIA = "phobia"
    MANIA = "mania"


class Bout(NamedTuple):
    outcome: Madness
    rounds: int


@rule
def bout(dice: Dice) -> Bout:
    """A bout of madness, played out in rounds.

    One d10 gives its form, and another its length.
    """
    dice.title("A bout of madness")
    form = list(Madness)[dice.roll("d10", "Form") - 1]
    dice.conclude("{outcome}. Rounds: {rounds}")
    return Bout(form, dice.roll("d10", "Rounds"))


def after_sanity(roll: Aftermath) -> None:
    check_amount(roll.result.loss)
    she = roll.actor
    had, earlier = she["sanity"], she.get("sanity-lost-today", 0)
    if not (loss := min(roll.result.loss, had)):
        return
    she.set(sanity=had - loss, sanity_lost_today=earlier + loss)
    if loss == had:
        _goes_mad(she, PERMANENT)
    elif 5 * (earlier + loss) >= had + earlier:  # A fifth of what she began the day with.
        _goes_mad(she, INDEFINITE)
        she.roll(bout)
    elif TEMPORARY in she.conditions or INDEFINITE in she.conditions:
        she.roll(bout)
    elif loss >= 5 and she.get("int") is not None:
        she.roll(insanity)


def _goes_mad(she: Character, how: str) -> None:
    for lesser in {TEMPORARY, INDEFINITE} - {how}:
        she.end_condition(lesser)
    she.set_condition(how)


def after_insanity(roll: Aftermath) -> None:
    if roll.result.outcome is Mind.INSANE:
        roll.actor.set_condition(TEMPORARY)
        roll.actor.roll(bout)


def after_bout(roll: Aftermath) -> None:
    roll.actor.set_condition(BOUT, roll.result.rounds)
