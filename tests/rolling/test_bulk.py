"""Bulk simulation, against the exact odds and the one-roll interpreter."""

import math
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from expressions import expressions
from hypothesis import given, reject, settings

import rollwright
from rollwright import RollwrightError, limits
from rollwright.errors import PastBudget
from rollwright.notation.arithmetic import REMAINDER
from rollwright.notation.die import plain_die
from rollwright.notation.expression import Expression, parse
from rollwright.notation.modifiers import Counting, Explode, Keep, Penalty, Reroll, Selector
from rollwright.notation.tree import Chain, Constant, Function
from rollwright.rolling.bulk import simulate_notation
from rollwright.rolling.bulk.counting import suits_arrays
from rollwright.rolling.bulk.throwing import places
from rollwright.rolling.sources import Generated, seeded_bits
from rollwright.rolling.totals import totaller

# A fair sample is this surprising about once in 10^9 comparisons. For a common value it is 6.5
# standard deviations: in 200,000 rolls, 0.73 of a percentage point at most.
SURPRISE = 21


def surprise(count, n, chance):
    """Minus the logarithm of Chernoff's bound on a count that is so far from n × chance."""
    sides = ((count, chance), (n - count, 1 - chance))
    return sum(k * math.log(k / n / p) if p else math.inf for k, p in sides if k)


def assert_fits(counts, chances, n):
    """Each value's count, and that of all the values up to it, which shows a slight drift."""
    assert sum(counts.values()) == n
    assert set(counts) <= set(chances)
    assert all(type(value) is int or value.denominator > 1 for value in counts)
    seen = expected = 0
    for value in sorted(chances):
        count, chance = counts.get(value, 0), chances[value]
        seen, expected = seen + count, expected + chance
        assert surprise(count, n, chance) < SURPRISE, value
        assert surprise(seen, n, expected) < SURPRISE, value


def assert_agrees(request, n=200_000):
    assert_fits(rollwright.simulate(request, n, seed=1).counts, dict(rollwright.odds(request)), n)


def in_arrays(request):
    return suits_arrays(parse(request).root, limits.DICE)


DICE = "1d20+5 8d6 100d6 3d1000 d127 d128 2d3000 4dF d% 0d6 5d1 2d{1,1,2,5} 3d{-200,0,7}"
KEPT = """4d6kh3 4d6kl1 5d6dl2dh1 2d6kh5 2d6dl5 3d6kh0 20d20kh10 70d4kl30 3d200kh2 2d126kl1
    9d6kh3 9d6kl4 200d99kl2"""
CHANGED = "4d6ro1kh3 3d6rr<=2 3d6rr1rr2 4d6min2max5 2d6min300 4d6kh2ro<=4 4d6kl2min3rr3"
EXPLODED = """10d10! 2d6!! 2d6!p 2d4!>=3lim2 2d4!!lim1 2d4!plim2 d100!!>=50lim3 d126!!lim2kh1
    5d10!kh3 3d4!kl2 3d4!dl1 3d4!!kh2 3d4kh2! 2d4!lim2ro1 2d4!lim1!1lim1 2d4!plim2min1 2d4min4!lim1
    2d3!!lim1!!lim1 3dF!p 2d4!1 2d4!lim2kh2!!lim1 2d3!kh4 (d3-1)d3!pkh2"""
COUNTED = "10d10!cs>=8 6d10cs>=8f1 5d6kh3cs>=5 3d6!!cs>=7 200d6cs>=2 4d4!kl3cs<=2f4"
ROLLED = """(1d4)d6 (d4-1)d6kh2 (d3)d4!kl1 (1d20)d20 2d(d6) (d3)d(d3+1)kh2 (2*d3/2)d4 (d3!lim3)d2
    (40*(d9//9))d4 (d3)d(d2+1)!lim1"""
GROUPS = """{d8!+1,d6!+1}kh1>=4 {d4,d6,d8,3}dl1kl2 {d6/2,d4,1.5}kh2 {d6/2,d6/3}cs>=2f1
    {d6*100,-d6}kl1 {d6}"""
PATTERNS = """matches(10d10) straight(6d8) matches(6d60) straight(4d45) matches(3d4!lim2)
    straight(5d6kh3) matches((d4-1)d50) straight((d4-1)d42) straight(3d{0,1,2,90}!lim1)
    matches(0d6) matches(40d{1,2,90}) matches({d4,d6,d4/2}) straight({d4,d6,3})
    matches(3d{1,90}!lim2kl3)"""
ARITHMETIC = """3d6/2 d6/d4 d6/(d2*2-3) d6/-4 d4/d4+d4/d4 d6*1.5-0.25 (d20-10)//3 (d20-10)%3
    (d20-10)%-3 (d20-10)//(d2*4-6) (d20-10)%(d2*4-6) (d9/2)%(d3/3) (d9/2)//0.75 floor((d9-5)/2)
    ceil((d9-5)/d3) round((d9-5)/2) round((d9-5)/d4) abs(d9/2-3) min(d6,d8/2,3) max(d6/d2,d4,2)
    -d6[fire] d6/d3>=d4/2 d6==d6 2d6+0<7 d100*d100 d6*1000000000 d6*d6*99999999999999999//7
    d6+99999999999 d99*1000/d99 3 7/2 d6*0"""
VECTORISED = " ".join(
    [DICE, KEPT, CHANGED, EXPLODED, COUNTED, ROLLED, GROUPS, PATTERNS, ARITHMETIC]
).split()


@pytest.mark.parametrize("request_", VECTORISED)
def test_arrays_agree_with_the_odds(request_):
    assert in_arrays(request_)
    assert_agrees(request_)


@settings(max_examples=400)
@given(expressions())
def test_generated_expressions_agree_with_the_odds(request_):
    assert_fits_its_odds(request_)


@cache  # Different draws often spell the same request, and the seed is fixed.
def assert_fits_its_odds(request_):
    try:
        chances = dict(rollwright.odds(request_, budget=2))
    except PastBudget:  # An endless explosion after a keep can be: then there are no odds to fit.
        reject()
    assert_fits(rollwright.simulate(request_, 50_000, seed=1).counts, chances, 50_000)


@pytest.mark.parametrize(
    "request_",
    ["d6*999999999999999999*d6", "{d6/d2,d4}kh1", "straight({d4/2,d4/2,1})", "d(d2*3000)//1000"],
)
def test_what_arrays_cannot_do_is_rolled_one_at_a_time(request_):
    assert not in_arrays(request_)
    assert_agrees(request_, 5_000)


def test_the_tolerance_tells_close_rolls_apart():
    n, odds = 200_000, dict(rollwright.odds("4d6!"))
    with pytest.raises(AssertionError):
        assert_fits(rollwright.simulate("4d6!lim2", n, seed=1).counts, odds, n)


@pytest.mark.parametrize(("request_", "n"), [("20000d6", 400), ("d1000000000", 50_000)])
def test_the_mean_of_very_many_dice_or_sides(request_, n):
    count, sides = (int(part or 1) for part in request_.split("d"))
    error = math.sqrt(count * (sides**2 - 1) / 12 / n)
    mean = rollwright.simulate(request_, n, seed=1).mean
    assert abs(mean - count * (sides + 1) / 2) < 5 * error


def test_a_pattern_in_very_many_dice():
    # The chance that 3,000 dice miss a face of a d50 is under 10^-24.
    assert rollwright.simulate("straight(3000d50)", 400, seed=1).counts == {50: 400}
    assert rollwright.simulate("matches(3000d{1,90}min90)", 400, seed=1).counts == {3000: 400}


ONES, ODD, HIGH = Selector.of("==", 1), Selector.of("%", 1), Selector.of(">=", 3)


@pytest.mark.parametrize(
    ("changes", "vectorised"),
    [
        ({"modifiers": (Keep(ONES, drop=True), Keep(ODD | HIGH), Keep(Selector.of("l", 1)))}, True),
        ({"modifiers": (Explode(limit=1, rerolls=(Reroll(ONES, once=False),)),)}, True),
        ({"counting": Counting(ODD, HIGH, Penalty.MINUS_ONE)}, True),
        ({"counting": Counting(None, HIGH, Penalty.MINUS_FACE)}, True),
        ({"modifiers": (Explode(cap=1),)}, False),
        ({"modifiers": (Reroll(Selector.of("l", 1), once=True),)}, False),
        ({"modifiers": (Keep(Selector.of("l", 1) | Selector.of("h", 1)),)}, False),
    ],
)
def test_the_modifiers_of_dialects_agree_with_single_rolls(changes, vectorised):
    term, n, bits = replace(parse("3d4").root, **changes), 20_000, seeded_bits(1)
    assert suits_arrays(term, limits.DICE) == vectorised
    spread = simulate_notation(Expression(term, typed="3d4"), n, bits, limits.DICE, int)
    bulk, run = dict(zip(spread.values, spread.weights, strict=True)), totaller(term)
    single = Counter(run(Generated(bits, limits.DICE)) for _ in range(n))
    for value in {*bulk, *single}:  # Each roll of a value is as likely to be in either sample.
        assert surprise(single[value], single[value] + bulk.get(value, 0), 0.5) < SURPRISE


def test_the_arithmetic_of_dialects_goes_toward_zero():
    def counts(root):
        assert suits_arrays(root, limits.DICE)
        expression = Expression(root, typed="")
        spread = simulate_notation(expression, 20_000, seeded_bits(1), limits.DICE, int)
        return dict(zip(spread.values, spread.weights, strict=True))

    left, third = parse("d{-7,-7,8}").root, parse("d{-7,-7,8}/3").root
    expected = {-1: Fraction(2, 3), 2: Fraction(1, 3)}
    assert_fits(counts(Chain(left, ((REMAINDER, Constant(-3)),))), expected, 20_000)
    expected = {-2: Fraction(2, 3), 2: Fraction(1, 3)}
    assert_fits(counts(Function("trunc", (third,))), expected, 20_000)


def refusal(work):
    with pytest.raises(RollwrightError) as caught:
        work()
    return caught.value.code, str(caught.value)


@pytest.mark.parametrize(
    ("request_", "faces"),
    [
        ("6/(d6-1)", [1]),
        ("d6//(d6-3)", [1, 3]),
        ("d6%(d6/2-1)", [1, 2]),
        ("(d4-2)d6", [1]),
        ("(d2/2)d6", [1]),
        ("(d2*60000)d6", [2]),
        ("d(d4-1)", [1]),
        ("d(d2*1.5)", [1]),
        ("d(d4)!", [1]),
        ("(d2-1)d(d3)rr1", [1, 1]),
    ],
)
def test_a_roll_that_can_fail_fails_as_a_single_roll_does(request_, faces):
    assert in_arrays(request_)
    single = refusal(lambda: rollwright.roll(request_, faces=faces))
    assert refusal(lambda: rollwright.simulate(request_, 5_000, seed=1)) == single


@pytest.mark.parametrize(
    ("request_", "dice"),
    [
        ("3d6+2d4", 5),
        ("2d2!lim2", 6),
        ("2d2!!lim1+d6", 5),
        ("3d2ro1", 6),
        ("(d4)d6+d6", 6),
        ("(d2)d(d2+1)ro1+d6", 7),
        ("(40*(d9//9))d4+d4", 42),
        ("{d2!lim1,d2ro1}kh1", 4),
    ],
)
def test_the_limit_on_dice_counts_each_roll_exactly(request_, dice):
    assert rollwright.Roller(max_dice=dice).simulate(request_, 5_000, seed=1).n == 5_000
    with pytest.raises(RollwrightError, match=f"limit of {dice - 1} dice in one roll"):
        rollwright.Roller(max_dice=dice - 1).simulate(request_, 5_000, seed=1)


@pytest.mark.parametrize("request_", ["60000d2!", "d1000000000!>=2", "9d1000000000rr>=2"])
def test_long_chains_stop_at_the_limit_on_dice(request_):
    with pytest.raises(RollwrightError, match="100,000 dice in one roll"):
        rollwright.simulate(request_, 1_000_000, seed=1)


@pytest.mark.parametrize("request_", ["d50", "d50*1000000000", "d9/d9", "d9*9999999999*9999999999"])
def test_the_limit_on_different_values(request_, monkeypatch):
    values = len(rollwright.odds(request_))
    monkeypatch.setattr(limits, "SAMPLE_VALUES", values)
    assert len(rollwright.simulate(request_, 5_000, seed=1)) == values
    monkeypatch.setattr(limits, "SAMPLE_VALUES", values - 1)
    with pytest.raises(RollwrightError, match="different values"):
        rollwright.simulate(request_, 5_000, seed=1)


def test_a_rare_far_total_keeps_the_counts_before_it():
    assert_agrees("d6+(d1000//1000)*1000000000", 20_001)


@pytest.mark.parametrize(("request_", "n"), [("d6", 1_200_001), ("10000d6", 6_000), ("5000d6", 20)])
def test_progress_is_reported_by_dice_thrown(request_, n):
    done = []
    rollwright.simulate(request_, n, seed=1, progress=done.append)
    assert len(done) > 3
    assert done == sorted(set(done))
    assert done[-1] == n


def test_a_seed_repeats_and_shared_generators_are_left_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    one, same, other = (rollwright.simulate("4d6!", 5_000, seed=s).counts for s in (1, 1, 2))
    assert one == same != other
    assert rollwright.simulate("4d6!", 5_000).counts != rollwright.simulate("4d6!", 5_000).counts
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_a_few_rolls_do_not_import_numpy():
    script = "import rollwright, sys; rollwright.simulate('3d6', 99); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def assert_single_rolls_show(sides, patterns, faces):
    """When the generator gives these bits, to a die at a time and to all at once."""
    die, waiting = plain_die(sides), iter([*patterns, *patterns])

    def bits(width):
        assert width == (sides - 1).bit_length()
        return next(waiting)

    source = Generated(bits, 10**6)
    assert [source.one(die) for _ in faces] == faces
    assert source.throw(die, len(faces)) == faces


def test_each_face_of_a_single_roll_has_one_bit_pattern():
    for sides in [*range(1, 301), 1000, 1023, 1024, 1025, 10_000, 65_537]:
        patterns = range(1 << (sides - 1).bit_length())
        assert_single_rolls_show(sides, patterns[::-1], list(range(sides, 0, -1)))


def test_the_largest_die_of_a_single_roll_throws_out_patterns_past_its_faces():
    top = limits.SIDES
    patterns = [0, 1, top - 1, top, top + 1, 2**30 - 1, top // 2]
    assert_single_rolls_show(top, patterns, [1, 2, top, top // 2 + 1])


def places_from(sides, patterns):
    """The places that bulk rolls take from these words. A word drawn again gives place 0."""
    first = iter([patterns.copy().view(np.uint64)])
    return places(lambda count: next(first, np.zeros(count, np.uint64)), sides, patterns.size)


def test_each_face_in_bulk_has_an_equal_share_of_all_short_words():
    every_word = np.arange(1 << 16, dtype=np.uint16)
    for sides in range(1, 2049):
        first, *others = np.bincount(places_from(sides, every_word)).tolist()
        share, again = 65_535 // sides, 65_535 % sides + 1
        assert [first - again, *others] == [share] * sides


@pytest.mark.parametrize(
    ("sides", "bits"),
    [(2049, 32), (65_536, 32), (10**6, 32), (2**27, 32), (2**27 + 1, 64), (limits.SIDES, 64)],
)
def test_each_face_in_bulk_has_an_equal_share_of_long_words(sides, bits):
    share, tried = (2**bits - 1) // sides, [1, 2, sides // 2, sides - 1]
    edges = [place * share + step for place in tried for step in (-1, 0)]
    patterns = np.array([*edges, sides * share - 1, sides * share, 2**bits - 1, 0], f"uint{bits}")
    expected = [place + step for place in tried for step in (-1, 0)]
    assert places_from(sides, patterns).tolist() == [*expected, sides - 1, 0, 0, 0]


def test_a_word_past_the_last_share_is_drawn_again_until_it_fits():
    words = iter([[65_535, 0, 65_532, 10_922], [65_533, 65_531, 0, 0], [21_844, 0, 0, 0]])
    drawn = places(lambda count: np.array(next(words), np.uint16).view(np.uint64), 6, 4)
    assert drawn.tolist() == [2, 0, 5, 1]
