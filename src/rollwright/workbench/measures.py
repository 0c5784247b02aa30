"""What a sweep takes from each request: a chance, a mean or a median."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import accumulate, compress
from operator import mul
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.errors import InvalidRequest
from rollwright.notation.expression import Expression
from rollwright.probability.distribution import Fork
from rollwright.remedies import Do, Give
from rollwright.rules.results import OUTCOME, likeness
from rollwright.rules.spreads import field_of
from rollwright.solver.odds import Subject
from rollwright.solver.selections import Condition, Selection
from rollwright.words import kebab, quoted

_MEASURE_THE_MEAN = Give("Measure the mean", {"mean": "outcome"})


class Figure(NamedTuple):
    """A chance, a mean or a median, and what is unresolved, both over `total`."""

    weight: int | Fraction
    unknown: int
    total: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.weight, self.total)

    @property
    def unresolved(self) -> Fraction:
        return Fraction(self.unknown, self.total)


class Shares(NamedTuple):
    """Each value of a field by its key, and the weights by the same keys."""

    values: dict[Hashable, Any]
    weights: Counter[Hashable]
    total: int

    def figure(self, key: Hashable) -> Figure:
        return Figure(self.weights[key], self.total - self.weights.total(), self.total)


def _shares(odds: Fork) -> Shares:
    shares = Shares({}, Counter(), odds.total)
    for value, weight in zip(odds.values, odds.weights, strict=True):
        key = likeness(value)
        shares.values[key] = value
        shares.weights[key] += weight
    check_measures(len(shares.values))
    return shares


def check_measures(count: int) -> None:
    if count > limits.MEASURES:
        raise Senseless(
            f"That is over the limit of {limits.MEASURES} measures, with one for each value.",
            Give("Measure some values", {"measure": ["outcome=10.."]}),
        )


class Senseless(InvalidRequest):
    """The measure doesn't suit the request, so no cell can be answered."""


class Measure(NamedTuple):
    """The mean or median of a field, the chance that it is among `counted`, or of success.

    The `kind` called `each` is the chance of each of the field's values, until those are known.
    """

    field: str = OUTCOME
    kind: str = "chance"  # Or `mean`, `median` or `each`.
    counted: Selection | None = None
    given: Condition | None = None

    @property
    def is_chance(self) -> bool:
        return self.kind in ("chance", "each")

    def __str__(self) -> str:
        field = kebab(self.field)
        if not self.is_chance:
            return f"{self.kind} {field}"
        if self.counted is None:
            return "chance of success"
        if self.field == OUTCOME and str(self.counted) == "success":  # And no critical.
            return "chance of the outcome success alone"
        return f"chance of {'' if self.field == OUTCOME else field + ' '}{self.counted}"

    def take(self, subject: Subject, odds: Fork) -> "Figure | Shares":
        results, weights, total = odds
        unknown = total - sum(weights)
        if self.kind == "chance" and self.counted is None:
            return Figure(sum(compress(weights, _successes(subject, results))), unknown, total)
        if not isinstance(subject, Expression):
            results = [field_of(subject.rule, result, self.field) for result in results]
        if self.kind == "each":
            return _shares(Fork(results, weights, total))
        if self.kind == "median":
            rising = sorted(zip(map(self._number, results), weights, strict=True))
            below = zip(rising, accumulate(weight for _, weight in rising), strict=True)
            # Each weight is short by up to what is unresolved, so exactly half falls short too.
            median = next(value for (value, _), weight in below if 2 * (weight + unknown) >= total)
            return Figure(median * total, unknown, total)
        if self.counted is not None:
            return Figure(sum(compress(weights, self.counted.picks(results))), unknown, total)
        return Figure(sum(map(mul, map(self._number, results), weights)), unknown, total)

    def _number(self, value: Any) -> int | Fraction:
        is_finite = isinstance(value, float) and math.isfinite(value)
        if isinstance(value, bool) or not (isinstance(value, int | Fraction) or is_finite):
            of = {} if self.field == OUTCOME else {"of": kebab(self.field)}
            word = kebab(str(value))
            raise Senseless(
                f"The {kebab(self.field)} can be {quoted(word)}, which is no number.",
                "So it has no mean or median.",
                Give("Measure the chance of it", {**of, "outcome": word}),
            )
        return Fraction(value) if isinstance(value, float) else value


def _successes(subject: Subject, results: Iterable[Any]) -> Iterable[Any]:
    if isinstance(subject, Expression):
        if subject.is_test:
            return results
        raise Senseless(
            "These dice have no target, so success means nothing. Add one, such as `>= 10`.",
            _MEASURE_THE_MEAN,
            Give("Measure the chance of 10 or more", {"outcome": "10.."}),
        )
    verdicts = list(map(subject.rule.succeeds, results))
    if None in verdicts:
        raise Senseless(
            f"Success means nothing for {subject.rule.name}.",
            Give("Measure the chance of some outcomes", {"outcome": "NAME"}),
            _MEASURE_THE_MEAN,
            Do("List its outcomes and fields", "catalog", {"name": subject.rule.name}),
        )
    return verdicts
