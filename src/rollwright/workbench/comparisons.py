"""The odds of several requests, side by side."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from rollwright.probability.budget import Budget, product_cost
from rollwright.probability.spread import Spread, in_order
from rollwright.rules.results import likeness, word_for
from rollwright.workbench.ranges import number


class Beats(NamedTuple):
    """How one request fares against another, rolled independently. Each is by its place."""

    first: int
    second: int
    wins: Fraction
    ties: Fraction
    loses: Fraction

    @property
    def unresolved(self) -> Fraction:
        return 1 - self.wins - self.ties - self.loses


class Lineup(NamedTuple):
    """`aligned` has each spread over the `values` of them all, with 0 where it lacks one."""

    labels: list[str]
    spreads: list[Spread]
    values: list[Any]
    aligned: list[Spread]
    beats: list[Beats]


def line_up(
    labels: list[str], spreads: list[Spread], listed: Sequence[Any], budget: Budget
) -> Lineup:
    """`listed` is the order for named values. Two games' `success` are one value here."""
    found: dict[Hashable, Any] = {}
    tallies: list[dict[Hashable, int]] = [{} for _ in spreads]
    for spread, tally in zip(spreads, tallies, strict=True):
        budget.spend(len(spread.values) * len(spreads))
        for value, weight in zip(spread.values, spread.weights, strict=True):
            found.setdefault(key := _key(value), value)
            tally[key] = tally.get(key, 0) + weight
    keys = list(found)
    keys = [keys[place] for place in in_order(found.values(), listed)]
    weights = [[tally.get(key, 0) for key in keys] for tally in tallies]
    beats = []
    if all(spread.is_numeric for spread in spreads):
        for first, second in combinations(range(len(spreads)), 2):
            totals = spreads[first].total, spreads[second].total
            budget.spend(len(keys) * 2 * product_cost(*(total.bit_length() for total in totals)))
            ways = _ways(weights[first], weights[second])
            beats.append(Beats(first, second, *(Fraction(w, totals[0] * totals[1]) for w in ways)))
    values = [found[key] for key in keys]
    aligned = [replace(s, values=values, weights=w) for s, w in zip(spreads, weights, strict=True)]
    return Lineup(labels, spreads, values, aligned, beats)


def _key(value: Any) -> Hashable:
    if isinstance(value, float) and not value.is_integer():
        return False, number(value) or value  # One request's 0.1 is another's tenth.
    if type(value) is tuple:
        return False, likeness(value)
    if isinstance(value, int | Fraction | float | tuple | frozenset):
        return isinstance(value, bool), value
    return value if type(value) is str and value != value.lower() else word_for(value)


def _ways(ours: list[int], theirs: list[int]) -> tuple[int, int, int]:
    """Of winning, tying and losing, from weights of the same rising values."""
    lower = accumulate(theirs, initial=0)
    wins = sum(weight * below for weight, below in zip(ours, lower, strict=False))
    ties = sum(weight * same for weight, same in zip(ours, theirs, strict=True))
    return wins, ties, sum(ours) * sum(theirs) - wins - ties
