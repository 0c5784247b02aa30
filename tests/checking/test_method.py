"""`check` goes through every sequence of faces where it can, and wastes no time where it can't."""

import pytest

import rollwright
from rollwright import rule
from rollwright.checking import agreement


@rule
def _duel(dice):
    """Most of its rolls are short, yet it has millions of sequences."""
    return dice.roll("d8") if dice.roll("d20") > 10 else dice.again()


@pytest.mark.parametrize(
    ("subject", "is_hopeless"),
    [
        ("d100+d200", False),  # 20,000 sequences: the most that are rolled.
        ("d6!", False),
        ("5d20", True),
        ("17d1", True),  # One sequence, but too long.
        (_duel.given(), True),
    ],
    ids=str,
)
def test_a_glance_tells_what_is_hopeless(subject, is_hopeless):
    plan = rollwright.Roller()._reader.plan(subject, None, None)
    assert agreement._is_hopeless(plan, None) == is_hopeless
