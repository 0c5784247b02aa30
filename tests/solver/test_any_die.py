"""Pools and scans of any die, steps that keep state, and a sub-rule's field in a sum."""

from collections import Counter
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Deck, Deferred, Dice, Notation, rule
from rollwright.errors import BrokenRule

POOLS = {
    "mixed": "d4+2d3+d{1,1,4}",
    "rerolled": "2d3ro1+d2rr1",
    "clamped": "3d3min2",
    "kept": "3d3kh2+d2",
    "limited": "2d2!lim2",
    "exploding": "2d3!",
    "compounding": "2d3!!",
    "penetrating": "d3!p+d2",
    "totals": "{2d2kh1:2, d3+1}",
    "sums": {Notation("d2+d3"): 2, "d2": 1, "d2" - Notation("d2"): 1},
    "none": "0d3!+d2",
}


@rule
def _scanned(dice: Dice, name: str) -> tuple:
    return dice.scan(lambda seen, *row: (*seen, row), (), POOLS[name], "d2")


@rule
def _asked(dice: Dice, name: str) -> tuple:
    pool = dice.pool(POOLS[name])
    return pool.count(2), len(pool), pool.lowest(), pool.total, pool.faces


@pytest.mark.parametrize("name", POOLS)
@pytest.mark.parametrize("asks", [_scanned, _asked])
def test_the_odds_are_those_of_every_roll(asks, name):
    assert_roller_matches_odds(asks.given(name), longest=7)


def test_a_pool_holds_the_dice_that_its_modifiers_leave():
    def faces(name, *given):
        return rollwright.roll(_asked.given(name), faces=given).outcome[-1]

    assert faces("exploding", 3, 1, 3, 2) == (3, 3, 2, 1)
    assert faces("compounding", 3, 1, 3, 2) == (8, 1)
    assert faces("kept", 1, 3, 2, 1) == (3, 2, 1)
    assert faces("sums", 2, 3, 1, 1, 2, 1, 2) == (5, 2, 2, -1)


def test_a_face_past_the_usual_ones_is_visited_if_it_shows():
    seen = rollwright.roll(_scanned.given("compounding"), faces=[3, 1, *[3] * 99, 1, 1]).outcome
    assert seen[0] == (301, 1, 0) and seen[-1] == (1, 1, 1)


SEEN = []


def _appends(dice):
    sets = []
    dice.scan(lambda _, face, n: sets.append(face) if n > 1 else None, None, "4d6")
    return len(sets)


def _rebinds(dice):
    sets = 0

    def step(_, face, n):
        nonlocal sets
        sets += n > 1

    dice.scan(step, None, "4d6")
    return sets


def _changes_back(dice):
    last = [0]

    def step(sets, face, n):
        sets, last[0] = sets + last[0], int(n > 1 and face > 1)
        return sets + (n > 1 and face == 1)

    return dice.scan(step, 0, "4d6")


def _counts_globally(dice):
    SEEN.clear()
    dice.scan(lambda _, face, n: SEEN.extend([face] * (n > 1)), None, "4d6")
    return len(SEEN)


def _draws(dice):
    numbers = count()
    return dice.scan(lambda sets, face, n: next(numbers) + 1 if n > 1 else sets, 0, "4d6")


def _tallies(dice):
    sizes = Counter()
    dice.scan(lambda _, face, n, add=sizes.update: add([n > 1]), None, "4d6")
    return sizes[True]


@pytest.mark.parametrize(
    "function", [_appends, _rebinds, _changes_back, _counts_globally, _draws, _tallies]
)
def test_a_step_may_keep_its_state_outside(function):
    sets = {0: Fraction(5, 18), 1: Fraction(47, 72), 2: Fraction(5, 72)}
    assert rollwright.odds(rule(function).given()) == sets


@rule
def _asks_in_the_step(dice: Dice, way: int, chooses: bool) -> int:
    bonus = dice.choose([0, 1]) if chooses else 0
    pool, lead = dice.pool("2d3"), dice.highest({"a": "d2", "b": "d2"})
    hand = dice.draw(Deck("pips", [1, 2, 2, 3]), 2)
    asks = [pool.highest, lambda: pool.count(1), lambda: lead.best, lambda: hand.total - 2][way % 4]
    thrown = hand if way > 3 else "d3"
    return bonus + dice.scan(lambda hits, face, n: hits + n * (face > asks()), 0, thrown)


@pytest.mark.parametrize("way", range(8))
def test_a_step_may_ask_about_dice_that_were_thrown_before(way):
    assert_roller_matches_odds(_asks_in_the_step.given(way, False))
    usual = rollwright.odds(_asks_in_the_step.given(way, False)).mean
    assert rollwright.odds(_asks_in_the_step.given(way, True), aim="highest").mean == usual + 1


@rule
def _run(dice: Dice, pool: Notation) -> int:
    return dice.scan(lambda run, face, n: run + 1 if n else 0, 0, pool)


def test_faces_with_gaps_are_named():
    gapped = _run.given(Notation("3d{1,2,5,6}"))
    for answer in (rollwright.odds(gapped), rollwright.roll(gapped, seed=1)):
        assert "1, 2, 5 and 6" in str(answer)
    assert "visits" not in str(rollwright.odds(_run.given(Notation("3d6"))))


class Blow(NamedTuple):
    outcome: bool
    damage: Deferred = 0


@rule
def _blow(dice: Dice, need: int = 2) -> Blow:
    return Blow(True, Notation("d3")) if dice.roll("d2") >= need else Blow(False)


@rule
def _blows(dice: Dice, field: str = "") -> int:
    blow = _blow.given().field(field) if field else _blow.given()
    return dice.roll(blow + blow + _blow.given(dice.roll("d2") + 1).field("damage") + 1)


def test_a_field_is_a_term_of_a_sum():
    assert rollwright.odds(_blows.given("damage")).mean == Fraction(7, 2)
    assert rollwright.odds(_blows.given("outcome")).mean == Fraction(5, 2)
    assert_roller_matches_odds(_blows.given("damage"))
    for ask in (rollwright.odds, rollwright.roll):
        assert '.field("damage")' in str(ask(_blows.given()))
        assert ".field" not in str(ask(_blows.given("outcome")))
        with pytest.raises(BrokenRule, match=r"line \d+: .*no field `harm`"):
            ask(_blows.given("harm"))
