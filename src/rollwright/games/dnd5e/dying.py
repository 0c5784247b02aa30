"""Death saves, first aid and healing."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from rollwright.games._common import SUCCESS, Advantage, Disadvantage, Outcome, edge_of
from rollwright.games._d20 import Lost, restored
from rollwright.games.dnd5e import abilities, harm
from rollwright.games.dnd5e.throws import (
    ONE_DIE,
    Bonus,
    Inspiration,
    d20_against,
    spend_inspiration,
)
from rollwright.rules import (
    Aftermath,
    Character,
    Check,
    Dice,
    FromSheet,
    IllegalRequest,
    Notation,
    Stats,
    Within,
    rule,
)

GAME = "dnd5e"


def _dying(she: Stats | Character) -> bool:
    if not harm.is_dying(she):
        raise IllegalRequest(f"{she.name} is {'dead' if harm.is_dead(she) else 'not dying'}.")
    return True


def _so_far(key: str) -> FromSheet:
    return FromSheet(value=lambda she: _dying(she) and she.get(key))


def _is_twenty(throw: Check) -> bool:
    return throw.natural == 20


class Struggle(StrEnum):
    REVIVED = auto()
    STABLE = auto()
    SUCCESS = auto()
    FAILURE = auto()
    DEAD = auto()


class DeathSave(NamedTuple):
    outcome: Struggle
    successes: int = 0
    failures: int = 0


@rule(
    successes=[Struggle.REVIVED, Struggle.STABLE, Struggle.SUCCESS],
    example="successes=1 failures=1",
    rulings=[ONE_DIE],
)
def death_save(
    dice: Dice,
    successes: Annotated[int, Within(0, 2), _so_far("death-successes"), "hers so far"] = 0,
    failures: Annotated[int, Within(0, 2), _so_far("death-failures"), "hers so far"] = 0,
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    inspiration: Inspiration = False,
) -> DeathSave:
    """One death save, at the start of her turn.

    10 or more succeeds. A natural 1 is two failures, and a natural 20 gives her 1 hit point. Three
    successes make her stable, and three failures kill her. The result has her new count.
    """
    dice.title("Death save")
    edge = edge_of(dice, advantage, disadvantage)
    throw = d20_against(dice, 10, "Save", edge, inspiration, _is_twenty, bonus=bonus)
    if throw.natural == 20:
        dice.conclude("A natural 20: she wakes with 1 hit point")
        return DeathSave(Struggle.REVIVED)
    if throw.natural == 1:
        dice.say("A natural 1 is two failures.")
        outcome, failures = Struggle.FAILURE, failures + 2
    elif throw.passed:
        outcome, successes = Struggle.SUCCESS, successes + 1
    else:
        outcome, failures = Struggle.FAILURE, failures + 1
    if successes == 3:
        dice.conclude("A third success: she is stable")
        return DeathSave(Struggle.STABLE)
    if failures >= 3:
        dice.conclude("A third failure: she is dead")
        return DeathSave(Struggle.DEAD, successes, 3)
    dice.conclude("{}: {successes} passed and {failures} failed so far", outcome.capitalize())
    return DeathSave(outcome, successes, failures)


def after_death_save(roll: Aftermath) -> None:
    she, result, before = roll.actor, roll.result, roll.arguments
    _dying(she)
    spend_inspiration(roll)
    if result.outcome is Struggle.REVIVED:
        harm.heal(she, 1)
    elif result.outcome is Struggle.STABLE:
        harm.stabilize(she)
    elif result.outcome is Struggle.DEAD:
        harm.die(she)
    else:  # Only what this save added, for she may have been hurt since it was rolled.
        harm.mark(she, result.successes - before["successes"], result.failures - before["failures"])


class Fate(StrEnum):
    REVIVED = "revived"
    STABLE = "stable"
    DEAD = "dead"


@rule(successes=[Fate.REVIVED, Fate.STABLE])
def death_saves(dice: Dice) -> Fate:
    """She is at 0 hit points, and nobody helps.

    Throw d20s until three are 10 or more, or three are not. A 1 is two failures, and a 20 revives.
    """
    dice.title("Death saves")
    return _saves(dice)


@rule
def _saves(dice: Dice, successes: int = 0, failures: int = 0) -> Fate:
    throw = dice.check("d20", ">=", 10, "Save")
    if throw.natural == 20:
        dice.say("and a natural 20 revives her")
        return Fate.REVIVED
    if throw.natural == 1:
        dice.say("and a natural 1 is two failures")
    successes += throw.passed
    failures += (not throw.passed) + (throw.natural == 1)
    if successes >= 3 or failures >= 3:
        return Fate.STABLE if throw.passed else Fate.DEAD
    return dice.again(successes=successes, failures=failures)


@rule(successes=SUCCESS, example="bonus=3", rulings=[ONE_DIE])
def first_aid(
    dice: Dice,
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    medicine: Annotated[
        int, FromSheet(value=lambda she: abilities.modifier(she, "medicine")), "her skill"
    ] = 0,
    dying: Annotated[bool, FromSheet(value=_dying, opponent=True), "the patient is dying"] = True,
    inspiration: Inspiration = False,
) -> Outcome:
    """She tries to make someone who is dying stable.

    A Wisdom (Medicine) check against DC 10.
    """
    if not dying:
        raise IllegalRequest("Only the dying need first aid.")
    dice.title("First aid, against DC 10")
    edge = edge_of(dice, advantage, disadvantage)
    throw = d20_against(dice, 10, "Check", edge, inspiration, medicine=medicine, bonus=bonus)
    return Outcome.of(throw.passed)


def after_first_aid(roll: Aftermath) -> None:
    spend_inspiration(roll)
    if roll.result.outcome is Outcome.SUCCESS and _dying(roll.opponent):
        harm.stabilize(roll.opponent)


@rule(example="amount=1d8+3")
def healing(
    dice: Dice,
    amount: Annotated[Notation, "the hit points that it restores"],
    *,
    lost: Lost = None,
) -> int:
    """A spell or a potion that restores hit points.

    It is for whoever follows `vs`, or else for her who rolls. Any healing wakes the dying.
    """
    dice.title("Healing")
    return restored(dice, amount, lost)


def after_healing(roll: Aftermath) -> None:
    harm.heal(roll.opponent if roll.opponents else roll.actor, roll.result.outcome)
