"""Tests, contests and checks."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import SUCCESS, Outcome
from rollwright.games.vampire5.traits import (
    hunger_dice,
    in_words,
    named_pool,
    pool_of,
    spare_willpower,
)
from rollwright.rules import Dice, FromSheet, Stats, Within, rule

GAME = "vampire5"

HITS = range(6, 11)
MOST_HUNGER, MOST_REROLLED = 5, 3


class Result(StrEnum):
    CRITICAL = "critical"
    MESSY_CRITICAL = "messy-critical"
    SUCCESS = "success"
    FAILURE = "failure"
    BESTIAL_FAILURE = "bestial-failure"


WINS = (Result.CRITICAL, Result.MESSY_CRITICAL, Result.SUCCESS)

Size = Annotated[
    int, Within(0), FromSheet(value=named_pool, attributes=2), "all her dice, hunger dice included"
]
Hunger = Annotated[
    int,
    Within(0, MOST_HUNGER),
    FromSheet(value=hunger_dice, attributes=2),
    "how many of them are hunger dice",
]
Willpower = Annotated[
    int,
    Within(0),
    FromSheet(value=spare_willpower, attributes=2),
    "what she has to spend: a point throws up to three plain dice again",
]
Bonus = Annotated[int, "more dice or fewer, as for a specialty or a Blood Surge"]
Traits = Annotated[
    str | None, FromSheet(value=in_words, attributes=2), "what the pool is made of, to be shown"
]

_ONCE = "Willpower is spent at most once on a roll."
_MESSY = "A critical is messy if any hunger die shows a 10, even a 10 that is left without a pair."
_OPPONENT = (
    "Her opponent throws first, and only his successes count. He is offered no Willpower. She wins "
    "a tie, but needs one success at least."
)


class Tested(NamedTuple):
    outcome: Result
    successes: int


@rule(successes=WINS, example="pool=6 hunger=2 difficulty=3", rulings=[_ONCE, _MESSY])
def test(
    dice: Dice,
    pool: Size,
    hunger: Hunger = 0,
    difficulty: Annotated[int, Within(1), "the successes that she needs; 3 is moderate"] = 3,
    willpower: Willpower = 0,
    bonus: Bonus = 0,
    traits: Traits = None,
) -> Tested:
    """A test, of one d10 at least. The plain dice are thrown first, and then the hunger dice.

    Each 6 or more is a success, and each pair of 10s is two more. A win with such a pair is a
    critical, which is messy if a hunger die shows a 10. A failure is bestial if a hunger die shows
    a 1.
    """
    dice.title("Test: {} against difficulty {}", _described(pool, bonus, traits), difficulty)
    tested = _throw(dice, pool + bonus, hunger, difficulty, willpower)
    dice.conclude("{outcome}, with {successes} of the {} needed", difficulty)
    return tested


def _described(pool: int, bonus: int, traits: str | None) -> str:
    count = max(pool + bonus, 1)
    return ("1 die" if count == 1 else f"{count} dice") + (f" ({traits})" if traits else "")


class Counted(NamedTuple):
    hits: int = 0
    tens: int = 0
    has_one: bool = False


def _count(so_far: Counted, face: int, count: int) -> Counted:
    return Counted(
        so_far.hits + count * (face in HITS),
        so_far.tens + count * (face == 10),
        face == 1 and count > 0,
    )


def _throw(dice: Dice, size: int, hunger: int, needed: int, willpower: int) -> Tested:
    hunger = min(hunger, size := max(size, 1))
    plain = dice.pool(f"{size - hunger}d10", "Plain") if size > hunger else None
    hungry = dice.scan(_count, Counted(), f"{hunger}d10", label="Hunger") if hunger else Counted()
    hits, tens = hungry.hits, hungry.tens
    if plain is not None:
        if willpower:
            asked = "Spend a point of Willpower to throw up to three plain dice again?"
            plain = plain.reroll_any(asked, most=MOST_REROLLED)
        hits, tens = hits + plain.count(HITS), tens + plain.count(10)
    successes = _successes(hits, tens)
    if tens >= 2:
        dice.say("Each pair of 10s is two more successes.")
    if successes < needed:
        return Tested(Result.BESTIAL_FAILURE if hungry.has_one else Result.FAILURE, successes)
    if tens < 2:
        return Tested(Result.SUCCESS, successes)
    return Tested(Result.MESSY_CRITICAL if hungry.tens else Result.CRITICAL, successes)


def _successes(hits: int, tens: int) -> int:
    return hits + tens // 2 * 2


@rule
def _opposition(dice: Dice, size: int) -> int:
    pool = dice.pool(f"{max(size, 1)}d10", "Opponent")
    successes = _successes(pool.count(HITS), pool.count(10))
    dice.say("which makes {}", successes)
    return successes


class Contested(NamedTuple):
    outcome: Result
    margin: int


@rule(successes=WINS, example="pool=6 hunger=2 opponent=5", rulings=[_ONCE, _MESSY, _OPPONENT])
def contest(
    dice: Dice,
    pool: Size,
    opponent: Annotated[
        int, Within(0), FromSheet(value=named_pool, attributes=2, opponent=True), "his dice"
    ],
    hunger: Hunger = 0,
    willpower: Willpower = 0,
    bonus: Bonus = 0,
    traits: Traits = None,
) -> Contested:
    """A test whose difficulty is what an opponent rolls.

    The margin is her successes less his.
    """
    dice.title("Contest: {} against {}", _described(pool, bonus, traits), max(opponent, 1))
    his = _opposition(dice, opponent)
    hers = _throw(dice, pool + bonus, hunger, max(his, 1), willpower)
    dice.conclude("{outcome}, with {} against {}", hers.successes, his)
    return Contested(hers.outcome, hers.successes - his)


class Attacked(NamedTuple):
    outcome: Result
    damage: int


def is_aggravated(aggravated: bool, lethal: bool, mortal: bool) -> bool:
    return aggravated or (lethal and mortal)


def _dodge(she: Stats) -> int:
    return pool_of(she, ("dexterity", "athletics"))


@rule(
    successes=WINS,
    example="pool=6 hunger=2 defense=4 damage=2",
    rulings=[_ONCE, _MESSY, _OPPONENT],
)
def attack(
    dice: Dice,
    pool: Size,
    defense: Annotated[
        int, Within(0), FromSheet(value=_dodge, opponent=True), "his Dexterity + Athletics"
    ],
    hunger: Hunger = 0,
    willpower: Willpower = 0,
    bonus: Bonus = 0,
    damage: Annotated[int, Within(0), "her weapon's"] = 0,
    aggravated: Annotated[bool, "the damage is aggravated to anyone, as that of fire is"] = False,
    lethal: Annotated[bool, "it is a blade or a bullet, and so aggravated to a mortal"] = False,
    mortal: Annotated[bool, FromSheet("mortal", opponent=True), "he is mortal"] = False,
    traits: Traits = None,
) -> Attacked:
    """An attack on somebody who dodges.

    A contest. If she wins, the damage is her margin + the weapon's. Superficial damage is then
    halved, rounding up.
    """
    dice.title("Attack: {} against {}", _described(pool, bonus, traits), max(defense, 1))
    his = _opposition(dice, defense)
    hers = _throw(dice, pool + bonus, hunger, max(his, 1), willpower)
    if hers.outcome not in WINS:
        dice.conclude("{outcome}, with {} against {}", hers.successes, his)
        return Attacked(hers.outcome, 0)
    dealt = hers.successes - his + damage
    dice.say("She has {} against {}, and the weapon adds {}.", hers.successes, his, damage)
    if is_aggravated(aggravated, lethal, mortal):
        dice.conclude("{outcome}, for {damage} aggravated damage")
        return Attacked(hers.outcome, dealt)
    dice.conclude("{outcome}, for {damage} superficial damage, which is half of {}", dealt)
    return Attacked(hers.outcome, (dealt + 1) // 2)


class Roused(NamedTuple):
    outcome: Outcome
    hunger: int


@rule(successes=SUCCESS, example="hunger=2")
def rouse(
    dice: Dice,
    hunger: Annotated[int, Within(0, MOST_HUNGER), FromSheet("hunger"), "hers, before it"] = 1,
    twice: Annotated[bool, "her Blood Potency lets her throw a failure again"] = False,
) -> Roused:
    """A rouse check.

    Unless a d10 shows 6 or more, her hunger rises by 1. At 5 it can't rise, and she rouses the
    Blood only when she is forced to.
    """
    dice.title("Rouse check at hunger {}", hunger)
    if hunger == MOST_HUNGER:
        dice.say("At hunger 5, a forced check calls for a `frenzy` test at difficulty 4.")
    passed = dice.meets("d10", HITS[0], "Rouse") or (twice and dice.meets("d10", HITS[0], "Again"))
    after = hunger if passed else min(hunger + 1, MOST_HUNGER)
    dice.conclude("{outcome}: hunger {} {hunger}", "stays at" if after == hunger else "rises to")
    return Roused(Outcome.of(passed), after)


def _self_control(she: Stats) -> int:
    return int(she["willpower"] + she["humanity"] // 3)


class Restraint(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"


class Resisted(NamedTuple):
    outcome: Restraint
    successes: int


@rule(successes=[Restraint.CRITICAL, Restraint.SUCCESS], example="pool=6 difficulty=3")
def frenzy(
    dice: Dice,
    pool: Annotated[
        int,
        Within(0),
        FromSheet(value=_self_control),
        "her unspent Willpower + a third of her Humanity",
    ],
    difficulty: Annotated[int, Within(1), "that of the provocation"] = 3,
    bonus: Annotated[int, "more dice or fewer"] = 0,
) -> Resisted:
    """A test to resist frenzy, with no hunger dice and no Willpower to throw any again."""
    dice.title("Frenzy: {} against difficulty {}", _described(pool, bonus, None), difficulty)
    tested = _throw(dice, pool + bonus, 0, difficulty, 0)
    dice.conclude("She resists" if tested.outcome in WINS else "She frenzies")
    return Resisted(Restraint(tested.outcome.value), tested.successes)


@rule(successes=SUCCESS, example="humanity=7 stains=1")
def remorse(
    dice: Dice,
    humanity: Annotated[int, Within(0, 10), FromSheet("humanity"), "hers"],
    stains: Annotated[int, Within(1), FromSheet("stains"), "those on her Humanity"],
) -> Outcome:
    """A remorse test, at the end of a session.

    A d10 for each of the ten boxes that has neither Humanity nor a stain, and one at least. With no
    success she loses 1 Humanity. Either way the stains go.
    """
    dice.title("Remorse: Humanity {}, stains {}", humanity, stains)
    feels = dice.pool(f"{max(10 - humanity - stains, 1)}d10", "Remorse").count(HITS) > 0
    dice.conclude("She feels remorse" if feels else "She loses 1 Humanity")
    return Outcome.of(feels)
