"""Hit points, major wounds and dying."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import SUCCESS, Outcome, check_amount
from rollwright.games.coc7.percentile import SUCCESSES, Level, level_of, percentile
from rollwright.rules import Aftermath, Character, Deferred, Dice, FromSheet, Notation, Within, rule

GAME = "coc7"

MAJOR_WOUND, UNCONSCIOUS, DYING, DEAD = "major wound", "unconscious", "dying", "dead"
Con = Annotated[int, Within(0), FromSheet("con"), "her CON"]


@rule(
    successes=SUCCESS,
    example="con=60",
    rulings=[
        "One blow kills outright if it does more than her maximum hit points, as in the Keeper "
        "Rulebook. The quick-start rules have it kill at the maximum too."
    ],
)
def major_wound(dice: Dice, con: Con) -> Outcome:
    """The CON roll to stay conscious, after one blow takes half her maximum hit points or more."""
    dice.title("A major wound: CON {}", con)
    is_awake = level_of(dice, percentile(dice), con) in SUCCESSES
    dice.conclude("She stays conscious" if is_awake else "She falls unconscious")
    return Outcome.of(is_awake)


@rule(successes=SUCCESS, example="con=60")
def dying(dice: Dice, con: Con) -> Outcome:
    """The CON roll to live another round, with a major wound and no hit points."""
    dice.title("Dying: CON {}", con)
    lives = level_of(dice, percentile(dice), con) in SUCCESSES
    dice.conclude("She holds on" if lives else "She dies")
    return Outcome.of(lives)


class Healing(StrEnum):
    EXTREME = "extreme"
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


class Recovery(NamedTuple):
    outcome: Healing
    hp: Deferred = 0


@rule(successes=[Healing.EXTREME, Healing.SUCCESS], example="con=60 bonus-dice=1")
def recovery(
    dice: Dice,
    con: Con,
    bonus_dice: Annotated[int, Within(0), "one for full rest, and one for medical care"] = 0,
    penalty_dice: Annotated[int, Within(0), "one for poor conditions"] = 0,
) -> Recovery:
    """The weekly CON roll to heal a major wound.

    A success heals 1d3. An extreme one heals 2d3 and ends the wound, as does getting back to half
    her hit points. A fumble is a lasting complication.
    """
    dice.title("A week's healing: CON {}", con)
    level = level_of(dice, percentile(dice, bonus_dice - penalty_dice), con)
    if level not in SUCCESSES:
        return Recovery(Healing(level.value))
    dice.conclude("{outcome}: she heals {hp}")
    if level in (Level.CRITICAL, Level.EXTREME):
        return Recovery(Healing.EXTREME, Notation("2d3"))
    return Recovery(Healing.SUCCESS, Notation("d3"))


def _maximum(she: Character) -> int:
    """A creature's sheet may have only hit points, or more than its CON and SIZ would give."""
    hp, most = she["hp"], she.get("max-hp", 0)
    if hp > most:
        she.set(max_hp=hp)
    return int(max(hp, most))


def hurt(she: Character, amount: int) -> None:
    check_amount(amount)
    if not amount or DEAD in she.conditions:
        return
    most, left = _maximum(she), max(she["hp"] - amount, 0)
    she.set(hp=left)
    if amount > most:
        _dies(she)
        return
    is_major = 2 * amount >= most
    if is_major:
        she.set_condition(MAJOR_WOUND)
        she.set_condition("prone")
    if not left:
        she.set_condition(UNCONSCIOUS)
        if MAJOR_WOUND in she.conditions:
            she.set_condition(DYING)
    elif is_major and UNCONSCIOUS not in she.conditions and she.get("con") is not None:
        she.roll(major_wound)


def _dies(she: Character) -> None:
    for lesser in (DYING, UNCONSCIOUS):
        she.end_condition(lesser)
    she.set_condition(DEAD)


def heal(she: Character, amount: int) -> None:
    check_amount(amount)
    if not amount or DEAD in she.conditions:
        return
    if she["hp"] < (most := _maximum(she)):
        she.set(hp=min(she["hp"] + amount, most))
    # Aid rouses her, but only stops someone who is dying from getting worse.
    she.end_condition(DYING if DYING in she.conditions else UNCONSCIOUS)
    if 2 * she["hp"] >= most:
        she.end_condition(MAJOR_WOUND)


def after_major_wound(roll: Aftermath) -> None:
    if roll.result.outcome is Outcome.FAILURE:
        roll.actor.set_condition(UNCONSCIOUS)


def after_dying(roll: Aftermath) -> None:
    if roll.result.outcome is Outcome.FAILURE and DYING in roll.actor.conditions:
        _dies(roll.actor)


def after_recovery(roll: Aftermath) -> None:
    heal(roll.actor, roll.result.hp)
    if roll.result.outcome is Healing.EXTREME:
        roll.actor.end_condition(MAJOR_WOUND)
