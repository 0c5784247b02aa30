"""The odds of generated notation, held against the roller and against icepool."""

from fractions import Fraction
from functools import cache

import icepool
import pytest
from enumeration import TooMany, assert_roller_matches_odds
from expressions import expressions, terms
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rollwright


def held_against_the_roller(request, **sizes):
    assume(is_few_enough(request, **sizes))


@cache  # Different draws often spell the same request.
def is_few_enough(request, **sizes):
    try:
        assert_roller_matches_odds(request, **sizes)
    except TooMany:
        return False
    return True


@settings(max_examples=400)
@given(terms(endless=False))
def test_a_term_that_ends(request):
    held_against_the_roller(request, longest=60, most=3000)


@settings(max_examples=300)
@given(expressions(3, dice=2, sides=3, modifiers=2, endless=False))
def test_arithmetic_groups_and_comparisons(request):
    held_against_the_roller(request, longest=60, most=3000)


@settings(max_examples=150)
@given(expressions(2, dice=2, sides=3, modifiers=2))
def test_anything_with_explosions_and_rerolls_that_have_no_end(request):
    held_against_the_roller(request, longest=9, most=3000)


@pytest.mark.parametrize(
    "request_",
    [
        "3d4!kh2",
        "2d4!kl3",
        "2d4!dl1",
        "2d6!>=5kh3cs>=6",
        "2d6ro1!kh2",
        "3d4kh1!",
        "2d6!p",
        "2d6!cs>=5f1",
        "(1d2)d6!",
        "2d(d2+4)!!kl1",
        "{d8!+1, d6!+1}kh1 >= 4",
        "matches(2d6!)",
        "straight(2d6!>=5)",
        "2d6kh1!kh1",
        "d6!*2 - d8! >= 1.5",
        "d6!p == d8!",
        "3d{1,1000000,5}kh2",
    ],
)
def test_each_endless_shape(request_):
    assert assert_roller_matches_odds(request_, longest=9) < 2e-3


@pytest.mark.parametrize(
    "request_", ["3d6! vs 2d10!+4", "2d6!p > d4!!", "10d10!cs>=8 >= 3", "d6!/2 <= d8!", "5d10!kh3"]
)
def test_nothing_is_unresolved_where_there_is_a_closed_form(request_):
    assert rollwright.odds(request_).unresolved == 0


@pytest.mark.parametrize(
    "request_", ["d2!", "200d6!", "30d10!>=9", "(d4!)d6!", "4d6!dl1", "d6!*d6!", "d6! vs 1000000"]
)
def test_an_endless_tail_is_reported_and_tiny(request_):
    odds = rollwright.odds(request_)
    assert 0 < odds.unresolved <= 1e-12
    assert sum(odds.values()) + odds.unresolved == 1


@st.composite
def with_icepools_answer(draw):
    """A term at a size too large to count, and the same dice in icepool."""
    n, sides = draw(st.integers(1, 9)), draw(st.sampled_from([4, 6, 10]))
    text, die = f"{n}d{sides}", icepool.d(sides)
    changes = {
        "": die,
        "ro1": die.reroll([1], depth=1),
        "rr<=2": die.reroll([1, 2], depth="inf"),
        "min3": die.clip(3, None),
        "!!lim2": die.explode(depth=2),
        "!!>=4lim1": die.explode(range(4, sides + 1), depth=1),
    }
    change = draw(st.sampled_from(list(changes)))
    text, pool = text + change, changes[change].pool(n)
    k = draw(st.integers(1, n))
    keeps = {"": pool, f"kh{k}": pool.highest(k), f"kl{k}": pool.lowest(k)}
    if n > 2:
        keeps["dl1dh1"] = pool[1:-1]
    keep = draw(st.sampled_from(list(keeps)))
    text, pool = text + keep, keeps[keep]
    readings = {
        text: pool.sum,
        f"{text}cs>=4": lambda: pool.keep_outcomes(lambda face: face >= 4).size(),
    }
    if n < 7:
        readings[f"matches({text})"] = pool.largest_count
        readings[f"straight({text})"] = pool.largest_straight
    text = draw(st.sampled_from(list(readings)))
    return text, readings[text]()


JOINS = {
    "{}": lambda a, b: a,
    "{} + {}": lambda a, b: a + b,
    "{} - 2*{}": lambda a, b: a - 2 * b,
    "{} * {}": lambda a, b: a * b,
    "{} // ({} + 1)": lambda a, b: a // (b + 1),
    "max({}, {})": icepool.highest,
    "{} vs {}": lambda a, b: a >= b,
}


@settings(max_examples=120)
@given(with_icepools_answer(), with_icepools_answer(), st.sampled_from(list(JOINS)))
def test_the_odds_are_icepools(first, second, join):
    theirs = JOINS[join](first[1], second[1])
    right = {value: Fraction(n, theirs.denominator()) for value, n in theirs.items() if n}
    assert dict(rollwright.odds(join.format(first[0], second[0]))) == right


def test_a_huge_pool_has_the_moments_of_its_die():
    odds = rollwright.odds("10000d6")
    assert (len(odds), odds.mean, odds[10_000]) == (50_001, 35_000, Fraction(1, 6**10_000))
    assert odds.sd == pytest.approx((10_000 * 35 / 12) ** 0.5)


def test_big_sums_of_different_dice_keep_every_way():
    odds = rollwright.odds("150d6 - 150d8")
    assert odds.mean == -150 and odds.unresolved == 0
    assert odds[150 - 1200 + 1] == Fraction(300, 48**150)


def test_nested_rolled_sides_are_each_solved_once():
    assert rollwright.odds("d(" * 40 + "d2" + ")" * 40)[2] == Fraction(1, 2**41)
