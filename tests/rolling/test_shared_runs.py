"""Simulation with shared runs, against every sequence of faces through the plain roller."""

import math
import os
import random
from collections import Counter
from fractions import Fraction

import pytest
from generated_rules import generated, rolled_chances, text_of

import rollwright
from rollwright import Deck, IllegalRequest, Notation, RollwrightError, SymbolDie, rule
from rollwright.rolling.enumeration import every_sequence
from rollwright.rolling.rolling_dice import RollingDice
from rollwright.rolling.shared_runs import groups, simulation
from rollwright.rolling.sources import seeded_bits

RULES = int(os.environ.get("ROLLWRIGHT_RULES", 200))


def enumerated(call):
    chances = Counter()
    for result, _, among in every_sequence(lambda s: RollingDice(s).follow(call), 14, 10**5):
        chances[repr(text_of(result))] += Fraction(1, among)
    return chances


def sampled(call, n, seed=1):
    counts = Counter()
    for result, rolls in simulation.Simulation(seeded_bits(seed), 1_000, int).sample(call, n):
        counts[repr(text_of(result))] += rolls
    return counts


def assert_fits(counts, chances, n, text=""):
    """No count is five standard deviations out. What wasn't enumerated may be anywhere."""
    assert counts.total() == n, text
    missing = 1 - chances.total()
    for value in {*counts, *chances}:
        least, most = n * chances[value], n * (chances[value] + missing)
        slack = 5 * math.sqrt(most) + 3 * bool(most)
        assert least - slack <= counts[value] <= most + slack, (text, value)


@pytest.mark.parametrize("first", range(0, RULES, 100))
def test_generated_rules(first):
    for seed in range(first, first + 100):
        made, text = generated(seed)
        try:
            chances = rolled_chances(seed)
        except RollwrightError:
            continue
        assert_fits(sampled(made.given(), 3_000, seed), chances, 3_000, text)


OMEN = SymbolDie("omen", ["sun", "sun+moon", "blank"])
CARDS = Deck("cards", ["1+red", "1+blue", "2+red", "3+blue", "3+blue"])


@rule
def _two_pools(dice):
    """Each pool is asked again after the rolls have been sorted by the other."""
    first, second = dice.pool("d3+d2"), dice.pool({OMEN: 2})
    lead = first.highest(), second.count("sun"), dice.roll("d2")
    return lead, first.lowest(), second.faces, first.total


@rule
def _uneven_pools(dice):
    pool, totals = dice.pool("2d2!lim1"), dice.pool({"d2+d2": 2, "d4": 0})
    return len(pool), pool.lowest(3), pool.highest(3), totals.count(3), dice.pool("0d6").faces


@rule
def _hands(dice):
    hand = dice.draw(CARDS, 3)
    return hand.count("red"), hand.count(3), dice.draw(hand.rest).faces, hand.faces


@rule
def _scans(dice):
    def step(seen, face, ours, theirs):
        return (*seen, face) if ours > theirs else seen

    pool = dice.pool("2d3")
    return pool.count(1), dice.scan(step, (), pool, "2d2"), pool.highest()


@rule
def _scan_with_a_list(dice):
    sets = []
    dice.scan(lambda _, face, count: sets.append(face) if count > 1 else None, None, "3d3")
    return tuple(sets)


@rule
def _scan_that_rarely_changes_a_list(dice):
    found = []
    dice.scan(lambda _, face, count: found.append(face) if count == 6 else None, None, "6d2")
    return tuple(found)


@rule
def _pushed(dice):
    pool = dice.pool("d3+d2")
    ones = pool.count(1)
    return ones, pool.reroll_any(usual=1).reroll_any().faces, dice.choose(["a", "b"], usual="b")


@rule
def _refuses(dice):
    if dice.roll("d3") == 1:
        raise IllegalRequest("No.")
    return dice.roll("d2")


@rule
def _catches(dice):
    first = dice.roll("d2")
    try:
        return first, _refuses(dice), dice.roll("6//(d3-1)")
    except RollwrightError:
        return first, dice.roll("d2")


@rule
def _adds_to(dice, faces):
    faces.append(dice.roll("d2"))
    return 0


@rule
def _hands_on_a_list(dice, seen=None):
    seen = [dice.roll("d2")] if seen is None else seen
    _adds_to(dice, seen)
    return dice.again(seen=seen) if len(seen) < 4 else tuple(seen)


@rule
def _goes_round_with_a_list(dice, seen=None):
    if seen is None:
        return dice.again(seen=[dice.roll("d2")])
    seen.append(dice.roll("d2"))
    return tuple(seen)


@rule
def _retry(dice):
    return 1 + _retry(dice) if dice.roll("d3") == 1 else 0


@rule
def _check(dice):
    return dice.check("d3+d2+1", ">=", 5)


@rule
def _naturals(dice):
    return _check(dice).naturals, dice.check("d2-d2", "<", 0)


@rule
def _tie_break(dice):
    return dice.roll("d2"), dice.roll("d2")


@rule
def _leads(dice):
    lead = dice.highest({"a": "d3", "b": "d2+1", "c": 2})
    return lead.leaders, lead.best, dice.highest(dict.fromkeys("xy", _tie_break.given())).winner


@rule
def _huge(dice):
    return dice.roll(Notation("d2*10000000000") + 10**30 + _retry.given()) - 10**30


@rule
def _rounds(dice, left=3, flag=0):
    """True and 1 are different rounds."""
    if not left:
        return flag
    return dice.again(left=max(left - dice.roll("d2"), 0), flag=[1, True][dice.roll("d2") - 1])


SPECIAL = [
    *(_two_pools, _uneven_pools, _hands, _scans, _scan_with_a_list, _pushed, _catches, _retry),
    *(_scan_that_rarely_changes_a_list, _hands_on_a_list, _goes_round_with_a_list, _naturals),
    *(_leads, _huge, _rounds),
]


@pytest.mark.parametrize("made", SPECIAL, ids=lambda made: made.name)
@pytest.mark.parametrize("is_cramped", [False, True])
def test_each_way_to_ask(made, is_cramped, monkeypatch):
    if is_cramped:
        monkeypatch.setattr(groups, "_MOST_DICE", 500)
        monkeypatch.setattr(simulation, "_BATCH", 2_000)
        monkeypatch.setattr(simulation, "_MOST_WAITING", 1)
    assert_fits(sampled(made.given(), 5_000), enumerated(made.given()), 5_000)


def test_a_rule_is_run_once_for_a_path_and_not_for_a_roll():
    runs = []

    @rule
    def _counted(dice):
        runs.append(None)
        return dice.roll("d6") + dice.pool("3d6").count(6)

    sample = rollwright.simulate(_counted.given(), 200_000, seed=1)
    assert sample.mean == pytest.approx(4, abs=0.02)
    assert len(runs) < 1_000
    assert sample.counts == rollwright.simulate(_counted.given(), 200_000, seed=1).counts


def test_rare_hidden_state_is_caught():
    generator = random.Random(3)

    @rule
    def _fickle(dice):
        return dice.roll("d2") + (generator.random() < 0.005)

    with pytest.raises(RollwrightError, match="something different with the same dice"):
        rollwright.simulate(_fickle.given(), 1_000_000, seed=1)


def test_a_rare_endless_loop_stops_at_the_limit_on_dice():
    @rule
    def _stuck(dice, is_stuck=False):
        face = dice.roll("d1000")
        return dice.again(is_stuck=True) if is_stuck or face == 1 else 0

    with pytest.raises(RollwrightError, match="limit of 50"):
        rollwright.Roller(max_dice=50).simulate(_stuck.given(), 100_000, seed=1)


def test_progress_ends_at_all_the_rolls_and_choices_are_remarked_on():
    told = []
    sample = rollwright.simulate(_pushed.given(), 3_000, seed=1, progress=told.append)
    assert told == sorted(told) and told[-1] == 3_000
    assert "usual options" in str(sample)
