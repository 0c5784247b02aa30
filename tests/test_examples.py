"""The example games, against published figures and counts made without the engine."""

import shlex
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import rollwright

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = [EXAMPLES / f"{name}.py" for name in ("duel", "risk", "yahtzee")]
ROLLER = rollwright.Roller(load=GAMES)


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_request_in_its_docstring_rolls_and_replays(path):
    command = next(
        line for line in path.read_text("utf-8").splitlines() if line.startswith("rollwright")
    )
    request = " ".join(shlex.split(command.partition(" --")[0])[2:])
    roll = ROLLER.roll(request, seed=1)
    assert ROLLER.roll(roll.request, faces=roll.faces).explain() == roll.explain()


def test_five_of_a_kind():
    assert ROLLER.odds("yahtzee.five-of-a-kind", aim="success").success == Fraction(347897, 7558272)
    assert ROLLER.odds("yahtzee.five-of-a-kind rolls=1").success == Fraction(6, 6**5)


def test_a_risk_battle():
    @cache
    def clash(a, d):
        falls = product(range(6), repeat=a + d)
        pairs = (zip(sorted(f[:a])[::-1], sorted(f[a:])[::-1], strict=False) for f in falls)
        return Counter(sum(x > y for x, y in pair) for pair in pairs)

    @cache
    def wins(attackers, defenders):
        a, d = min(attackers, 3), min(defenders, 2)
        if not a or not d:
            return int(not d)
        return sum(
            Fraction(ways, 6 ** (a + d)) * wins(attackers - min(a, d) + won, defenders - won)
            for won, ways in clash(a, d).items()
        )

    assert clash(3, 2) == {2: 2890, 1: 2611, 0: 2275}
    assert ROLLER.odds("risk.battle attackers=12 defenders=10").success == wins(12, 10)


def test_a_duel():
    d8 = range(1, 9)
    hit = Counter({a + 3: Fraction(10, 20 * 8) for a in d8})
    for a, b in product(d8, d8):
        hit[a + b + 3] += Fraction(1, 20 * 64)
    miss = Fraction(9, 20)

    @cache
    def wins(striker, other):
        """Either she hits first, or she misses and the other hits first."""
        there = sum(p * (1 if h >= other else 1 - wins(other - h, striker)) for h, p in hit.items())
        back = sum(p * wins(striker - h, other) for h, p in hit.items() if h < striker)
        return (there + miss * back) / (1 - miss**2)

    assert ROLLER.odds("duel.fight first=14 second=20").success == wins(14, 20)
