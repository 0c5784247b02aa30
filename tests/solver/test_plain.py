"""Rules written the plain way are solved, and those that aren't are told where to look."""

from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

import icepool
import pytest
from icepool import d

import rollwright
from rollwright.probability.budget import Budget
from rollwright.solver import rounds, walker
from rollwright.solver.odds import RequestSolver

FILE = Path(__file__).with_name("plain.py")
PLAIN = rollwright.Roller(load=[FILE], budget=120)


def chances(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


def odds(request):
    return dict(PLAIN.odds(f"plain.{request}"))


def call(request):
    return PLAIN._reader.plan(f"plain.{request}", None, None).subject


@pytest.mark.parametrize("n", [6, 100])
def test_rolls_that_are_compared_and_added(n):
    assert odds(f"hits n={n}") == {k: Fraction(comb(n, k), 2**n) for k in range(n + 1)}


@pytest.mark.parametrize(
    ("request_", "mean"), [("three-saves", "16.2296875"), ("three-attacks", "52.509926015625")]
)
def test_a_turn_of_several_rolls(request_, mean):
    assert PLAIN.odds(f"plain.{request_}").mean == Fraction(mean)


def test_an_array_that_is_thrown_again():
    score = d(6).highest(4, 3).map(lambda n: icepool.Vector((n, int(n >= 15))))
    kept = (6 @ score).map(lambda both: both[0] if both[1] >= 2 else icepool.Reroll, star=False)
    assert odds("array") == chances(kept)


def test_checks_and_the_fields_of_sub_rules_are_left_open_too():
    blow = (d(20) + 4 >= 13).if_else(2 @ d(6) + 3, 0)
    assert odds("flurry") == chances(8 @ blow)
    aces = icepool.Die({1: 5, 0: 31})  # A 6, and then 2 or more.
    assert odds("passes") == chances(40 @ (d(2) - 1 + aces))


def test_a_running_total():
    def reached(n):
        return (n @ d(6)).probability(">=", 100)

    assert odds("until") == {n: reached(n) - reached(n - 1) for n in range(17, 101)}


@cache
def standing(hp, attacks):
    """The chance that d20+5 against 15, for d8+3, leaves her some of her HP."""
    if hp <= 0 or not attacks:
        return Fraction(hp > 0)
    hit = sum(standing(hp - damage, attacks - 1) for damage in range(4, 12)) / 8
    return Fraction(9, 20) * standing(hp, attacks - 1) + Fraction(11, 20) * hit


@pytest.mark.parametrize("name", ["duel", "duel-that-meets", "duel-by-turns"])
def test_a_count_of_rounds_is_no_part_of_the_state(name):
    found = PLAIN.odds(f"plain.{name}")
    assert round(found.mean, 4) == 6.5863 and 0 < found.unresolved < 1e-12
    for n in range(1, 25):
        assert found.chance(n) == standing(30, n - 1) ** 2 - standing(30, n) ** 2


@rollwright.rule
def _steps(dice, place=0, count=0, up=1, down=0, idle=0, top=9):
    """A walk that adds to `count` as it goes."""
    if place in (-top, top):
        return place > 0, count
    face = dice.roll("d4")
    if face == 1 and idle >= 0:
        return dice.again(count=count + idle)
    if face == 2 and down is not None:
        return dice.again(place=place - 1, count=count + down)
    return dice.again(place=place + 1, count=count + up)


@pytest.mark.parametrize(
    ("settings", "is_exact"),
    [
        ({"down": None}, True),  # Only the rounds that add nothing repeat.
        ({"down": -1}, True),  # What is added cancels on every way round.
        ({"down": None, "idle": 1}, False),
        ({"down": 1, "idle": -1, "top": 2}, False),
        ({"down": 0, "up": -2, "top": 2}, False),
    ],
    ids=str,
)
def test_a_tally_changes_no_answer(settings, is_exact, monkeypatch):
    def solved(few):
        monkeypatch.setattr(rounds, "_FEW_STATES", few)
        spread = RequestSolver(Budget(60)).odds(_steps.given(**settings))
        return dict(
            zip(spread.values, (Fraction(w, spread.total) for w in spread.weights), strict=True)
        )

    tallied, plain = solved(4), solved(10**9)
    assert (sum(tallied.values()) == 1) == (sum(plain.values()) == 1) == is_exact
    gaps = [abs(tallied.get(value, 0) - plain.get(value, 0)) for value in {*tallied, *plain}]
    assert max(gaps) <= (0 if is_exact else 1e-12)


class Chase(NamedTuple):
    outcome: bool
    rounds: int
    gap: int


@rollwright.rule
def chase(dice: rollwright.Dice, far: int = 5, gap: int = 2, rounds: int = 0) -> Chase:
    gap += dice.pool("3d6").count(5, 6) - dice.pool("3d6").count(5, 6)
    if 0 < gap < far:
        return dice.again(gap=gap, rounds=rounds + 1)
    return Chase(gap >= far, rounds + 1, gap)


@rollwright.rule
def tiring(dice: rollwright.Dice, rounds: int = 0) -> Chase:
    """Its outcome goes by its tally."""
    return dice.again(rounds=rounds + 1) if dice.roll("d2") == 1 else Chase(rounds > 1, rounds, 0)


@pytest.mark.parametrize("far", [3, 5])  # With few states, and with many.
def test_a_tally_that_is_not_asked_for_leaves_the_odds_exact(far):
    hits = 3 @ (d(6) >= 5)
    gaps = icepool.Die([2]).map(
        lambda gap, by: gap + by * (0 < gap < far), hits - hits, repeat="inf"
    )
    assert rollwright.odds(chase.given(far)) == chances(gaps >= far)
    assert rollwright.odds(chase.given(far), of="gap") == chances(gaps)


def test_a_tally_that_is_read_is_still_counted():
    hits = 3 @ (d(6) >= 5)
    at_once = (2 + hits - hits).map(lambda gap: not 0 < gap < 5).probability(True)
    assert rollwright.odds(chase.given(), of="rounds")[1] == pytest.approx(at_once, abs=1e-12)
    measures = ["success", "rounds=1"]  # The second must not be read from the first's odds.
    first, second = rollwright.sweep(
        chase.given(), {"far": [5]}, measure=measures
    ).measures.values()
    assert (first.values, second.values) == ([Fraction(10568, 25895)], [pytest.approx(at_once)])
    given = rollwright.odds(chase.given(), given={"rounds": 1})
    assert given.success == pytest.approx((hits - hits).probability(3) / at_once)
    assert rollwright.odds(tiring.given()).success == pytest.approx(1 / 4, abs=1e-12)


def test_a_count_that_never_ends_is_refused():
    @rollwright.rule
    def _stuck(dice, n=0, is_stuck=False):
        if not is_stuck and dice.roll("d2") == 1:
            return n
        return dice.again(n=n + 1, is_stuck=True)

    with pytest.raises(rollwright.IllegalRequest, match="for ever"):
        RequestSolver(Budget(60)).odds(_stuck.given())


def test_what_an_explosion_leaves_unresolved_is_the_same_either_way(monkeypatch):
    @rollwright.rule
    def _aces(dice):
        first = dice.roll("d20!")
        return first + dice.roll("d12!") if first > 3 else 0

    lazily = RequestSolver(Budget(60)).odds(_aces.given())
    monkeypatch.setattr(walker, "_PATIENCE", 10**9)
    plainly = RequestSolver(Budget(60)).odds(_aces.given())
    assert lazily.values == plainly.values and lazily.unresolved == plainly.unresolved > 0
    assert [w * plainly.total for w in lazily.weights] == [
        w * lazily.total for w in plainly.weights
    ]


def test_an_error_on_a_rare_path_is_the_rules_own():
    @rollwright.rule
    def _share(dice):
        total = sum(dice.roll("d20") for _ in range(6))
        return 12 // (120 - total)

    with pytest.raises(rollwright.RollwrightError, match=r"line \d+: ZeroDivisionError"):
        RequestSolver(Budget(60)).odds(_share.given())


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("ranked", 'rolls = [dice.roll("d100")', "`dice.pool`"),
        ("laid-out", "pool.faces", "`dice.scan`"),
        ("hoard", "@rule\ndef hoard", "`gold` has"),
    ],
)
def test_a_refusal_names_the_line_that_branches_most(name, code, advice):
    text = FILE.read_text(encoding="utf-8")
    line = text[: text.index(code)].count("\n") + 1
    with pytest.raises(rollwright.RollwrightError) as caught:
        RequestSolver(Budget(work=400_000)).odds(call(name))
    assert caught.value.code == "past-budget"
    assert f"plain.py, line {line}" in str(caught.value) and advice in str(caught.value)


def test_the_roller_hands_out_plain_numbers():
    assert type(PLAIN.roll("plain.three-attacks").outcome) is int


def test_mixed_pools_are_paired_off():
    pool = icepool.Pool({d(sides): 2 for sides in (12, 10, 8, 6, 4)})
    assert odds("mixed-pairs") == chances(pool.sort_pair(">", pool).size())


def test_one_array_is_at_least_another_at_every_rank():
    array = d(6).highest(4, 3).pool(6)
    found = odds("dominates")
    assert found == chances(array.sort_pair("<", array).size() == 0)
    assert round(float(found[True]), 4) == 0.2094
