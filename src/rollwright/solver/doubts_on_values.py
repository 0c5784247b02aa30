"""Remarks on an author's results, where their odds are right and would still mislead."""

from collections.abc import Iterator
from fractions import Fraction
from operator import mul
from typing import Any

from rollwright.probability.distribution import Fork
from rollwright.rules.definition import Rule
from rollwright.rules.results import OUTCOME, outcome_of
from rollwright.rules.spreads import field_of

_HEAVY_TAIL = (
    "The values grow about as fast as their chances shrink. Any mean and sd are only of those "
    "that are known: the true ones may be far larger, or infinite."
)
_MIXED = (
    "The outcome is sometimes a number and sometimes true or false, and `false` is counted apart "
    "from 0. To join them, return `int(...)` or `bool(...)`."
)


def doubts_on(rule: Rule[..., Any], fields: str, fork: Fork) -> Iterator[str]:
    if rule.signature.hinted[OUTCOME] in (int, bool) and OUTCOME in fields.split(","):
        kinds = set(map(type, map(outcome_of, fork.values)))
        if {int, bool} <= kinds:
            yield _MIXED
    if unknown := fork.total - sum(fork.weights):
        for field in fields.split(","):
            values = [field_of(rule, result, field) for result in fork.values]
            if _has_heavy_tail(values, fork, unknown):
                yield _HEAVY_TAIL


def _has_heavy_tail(values: list[Any], fork: Fork, unknown: int) -> bool:
    """Whether what is unresolved would show in an sd, were it only as large as what is known."""
    if not all(isinstance(value, int | Fraction) for value in values):
        return False
    squares = [value * value for value in values]
    return bool(10_000 * unknown * max(squares) > sum(map(mul, squares, fork.weights)))
