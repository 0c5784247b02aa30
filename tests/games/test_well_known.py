"""The well-known games: the roller against the odds, and the odds against plain counts."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from enumeration import assert_roller_matches_odds

import rollwright

REQUESTS = [
    "dnd5e.check dc=15 bonus=3 advantage",
    "dnd5e.check dc=15 advantage disadvantage",
    "dnd5e.attack ac=15 damage=1d4-2 bonus=5 crit=19 disadvantage",
    "pf2e.check dc=20 bonus=10",
    "coc7.check skill=45 bonus-dice=2",
    "coc7.check skill=65 bonus-dice=1 penalty-dice=2",
    "blades.action pool=0",
    "blades.action pool=1",
    "blades.action pool=4",
    "pbta.move modifier=-1",
    "ironsworn.action modifier=6",
    "fate.action skill=1 difficulty=2",
    "savage.trait die=4 modifier=-2",
    "savage.trait die=8 wild=false target=9",
    "shadowrun5.test pool=0",
    "shadowrun5.test pool=5 limit=2",
]
RULES = {
    rule["name"]: rule for game in rollwright.Roller().catalog()["games"] for rule in game["rules"]
}


@pytest.mark.parametrize("request_", REQUESTS)
def test_the_roller_matches_the_odds(request_):
    every = RULES[request_.split()[0]]["fields"]
    assert assert_roller_matches_odds(request_, of=every, longest=10) < 1e-4


def test_death_saves_are_simulated_as_they_are_solved():
    # 20^5 sequences are too many. 0.015 is over four standard deviations of 20,000 rolls.
    sample = rollwright.simulate("dnd5e.death-saves", 20_000, seed=1)
    for fate, chance in rollwright.odds("dnd5e.death-saves").items():
        assert sample.share(fate) == pytest.approx(chance, abs=0.015)


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(n, counts.total()) for outcome, n in counts.items()}


@pytest.mark.parametrize("need", range(-12, 33))
def test_pathfinders_degrees(need):
    names = ["critical-failure", "failure", "success", "critical-success"]

    def degree(face):
        plain = 3 if face >= need + 10 else 2 if face >= need else 0 if face <= need - 10 else 1
        return names[max(0, min(3, plain + (face == 20) - (face == 1)))]

    assert dict(rollwright.odds(f"pf2e.check dc={need}")) == shares(map(degree, range(1, 21)))


@pytest.mark.parametrize(("skill", "extra"), [*product([0, 1, 49, 50, 99, 120], [-1, 0, 1])])
def test_cthulhus_levels(skill, extra):
    def level(digits):
        *tens, units = digits
        result = (min if extra > 0 else max)(10 * ten + units or 100 for ten in tens)
        if result == 1:
            return "critical"
        if result >= (96 if skill < 50 else 100):
            return "fumble"
        bands = {"extreme": 5, "hard": 2, "regular": 1}
        return next((name for name, part in bands.items() if result * part <= skill), "failure")

    request = f"coc7.check skill={skill} bonus-dice={1 + extra} penalty-dice=1"
    right = shares(map(level, product(range(10), repeat=2 + abs(extra))))
    assert dict(rollwright.odds(request)) == right


def test_an_attacks_mean_damage():
    # Ten faces hit for 1d8+3, and one is a critical for 2d8+3.
    odds = rollwright.odds("dnd5e.attack ac=15 damage=1d8+3 bonus=5", of="damage")
    assert odds.mean == Fraction(10, 20) * Fraction(15, 2) + Fraction(1, 20) * 12


@pytest.mark.parametrize(
    ("damage", "faces", "total"),
    [
        ("(1d8+3)*2", [4, 5], 24),
        ("2d6-1d4+1", [1, 2, 3, 4, 5, 1], 9),
        ("7", [], 7),
        ("d4-9", [1, 1], 0),
    ],
)
def test_a_critical_throws_the_dice_again_without_the_flat_part(damage, faces, total):
    roll = rollwright.roll(f"dnd5e.attack ac=30 damage={damage}", faces=[20, *faces])
    assert roll.result.damage == total


def test_a_trait_roll_is_exact_for_all_its_explosions():
    odds = rollwright.odds("savage.trait die=8")
    # A d8 makes 8 on its ace. A d6 needs an ace and then a 2 or more.
    assert odds["raise"] == 1 - Fraction(7, 8) * (1 - Fraction(1, 6) * Fraction(5, 6))
    assert (odds.success, odds.unresolved) == (1 - Fraction(3, 8) * Fraction(3, 6), 0)


def test_thirty_dice_for_shadowrun():
    hits = rollwright.odds("shadowrun5.test pool=30")
    assert dict(hits) == {k: Fraction(comb(30, k) * 2 ** (30 - k), 3**30) for k in range(31)}
    no_hits = sum(comb(30, ones) * 3 ** (30 - ones) for ones in range(16, 31))
    glitches = rollwright.odds("shadowrun5.test pool=30", of="glitch")
    assert glitches["critical-glitch"] == Fraction(no_hits, 6**30)
