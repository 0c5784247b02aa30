"""The solver's every method against every sequence of faces, on generated rules."""

import os
from ast import literal_eval
from collections import Counter
from fractions import Fraction

import pytest
from generated_rules import generated, rolled_chances, text_of

from rollwright import RollwrightError
from rollwright.probability.budget import Budget
from rollwright.solver import rounds, solver, walk, walker
from rollwright.solver.lazy import lazy_run, lazy_walk, tallies

RULES = int(os.environ.get("ROLLWRIGHT_RULES", 600))
BATCH = 100


def solved(call):
    solving = solver.RuleSolver(Budget(60))
    results, weights, total = solving.retried(lambda: solving.results(call))
    chances = Counter()
    for result, weight in zip(results, weights, strict=True):
        chances[repr(text_of(result))] += Fraction(weight, total)
    return chances


def outcomes(chances):
    """From the chances of results, by their texts."""
    found = Counter()
    for text, chance in chances:
        found[repr(text[:2] if text[0] in ("Pair", "Box") else text)] += chance
    return found


def solved_outcomes(call):
    solving = solver.RuleSolver(Budget(60))
    results, weights, total = solving.retried(lambda: solving.solve(call, frozenset(["outcome"])))
    return outcomes(zip(map(text_of, results), (Fraction(w, total) for w in weights), strict=True))


def answer(method, subject):
    try:
        return method(subject)
    except RollwrightError as error:
        return error.code


def hurried(monkeypatch):
    """Small rules are solved the plain way, so bring the other ways in at once."""
    monkeypatch.setattr(walk, "_BATCH", 1)
    monkeypatch.setattr(walker, "_PATIENCE", 1)
    monkeypatch.setattr(walker, "_FEW_PATHS", 0)
    monkeypatch.setattr(lazy_walk, "_WORTH", -(10**6))
    monkeypatch.setattr(rounds, "_FEW_STATES", 2)


@pytest.mark.parametrize("first", range(0, RULES, BATCH))
def test_odds_are_those_of_every_sequence_of_faces(first, monkeypatch):
    ways = Counter()

    def counted(kind, name):
        real = getattr(kind, name)

        def method(*arguments, **options):
            found = real(*arguments, **options)
            ways[name] += found is not None
            return found

        monkeypatch.setattr(kind, name, method)

    counted(lazy_walk.LazyWalker, "walk")
    counted(tallies.Tallied, "solve")
    counted(tallies.Tallied, "round_without")
    for seed in range(first, first + BATCH):
        rule, text = generated(seed)
        expected = answer(rolled_chances, seed)
        assert answer(solved, rule.given()) == expected, text
        with monkeypatch.context() as patch:
            hurried(patch)
            assert answer(solved, rule.given()) == expected, text
            if "again" in text and not isinstance(expected, str):
                right = outcomes(zip(map(literal_eval, expected), expected.values(), strict=True))
                assert solved_outcomes(rule.given()) == right, text
            if not seed % 3:  # As if the joint odds of a sum and its parts were always too many.
                patch.setattr(lazy_run, "_MOST_ROWS", 0)
                assert answer(solved, rule.given()) == expected, text
    assert ways["walk"] > BATCH / 2 and ways["solve"] > 0 and ways["round_without"] > 0


def test_a_roll_that_shows_only_in_the_last_round_is_held_against_real_numbers(monkeypatch):
    """This rule tells an unknown from a number, in a way that its code doesn't show."""
    hurried(monkeypatch)
    assert solved(generated(715)[0].given()) == rolled_chances(715)
