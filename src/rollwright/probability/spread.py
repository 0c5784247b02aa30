"""What odds and simulations both end as, and views are made from: ordered values with weights."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, compress
from math import sqrt
from operator import mul
from typing import Any, NamedTuple

from rollwright.notation.arithmetic import Exact
from rollwright.notation.expression import Expression
from rollwright.probability.distribution import Distribution

AS_USUAL = "The rule has choices, and here the usual options are taken. An aim gives best play."

_DIGITS = re.compile("[0-9]+")
_Z = 1.959963984540054  # Standard deviations that hold 95%.


class Decision(NamedTuple):
    """The `best` option of a choice, what the aim is then `worth`, and its `lead` over the next."""

    situation: str
    label: str
    best: Any
    text: str  # The option in words.
    worth: Fraction
    lead: Fraction


@dataclass(frozen=True)
class Spread:
    request: str
    of: str
    values: Sequence[Any]
    weights: Sequence[int]
    total: int
    success: Fraction | None = None
    given: tuple[Any, ...] | None = None  # The outcomes that the chances are conditional on.
    teams: tuple[tuple[str, str], ...] = ()  # Outcomes that stand for people, with their names.
    remarks: tuple[str, ...] = ()  # How the request was understood.
    has_choices: bool = False
    aim: str | None = None
    policy: tuple[Decision, ...] = ()

    @staticmethod
    def of_numbers(dice: Expression, odds: Distribution) -> "Spread":
        """The totals of notation. For a comparison, 1 is a success."""
        spread, values = object.__new__(_Totals), sorted(odds.weights)
        vars(spread).update(
            dice=dice,
            of="outcome",
            values=values,
            weights=list(map(odds.weights.__getitem__, values)),
            total=odds.total,
            success=Fraction(odds.weights.get(1, 0), odds.total) if dice.is_test else None,
        )
        return spread

    @cached_property
    def is_ordered(self) -> bool:
        """Whether the values are numbers, though one may be infinite."""
        kinds = set(map(type, self.values))
        are_numbers = (issubclass(one, int | float | Fraction) and one is not bool for one in kinds)
        return all(are_numbers) and not any(map(math.isnan, self._floats))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether they can be averaged too, and laid along an axis."""
        return self.is_ordered and all(map(math.isfinite, self._floats))

    @cached_property
    def is_verdict(self) -> bool:
        """Whether these are outcomes of 1 or true for a success, and else 0 or false."""
        are_flags = all(type(value) in (int, bool) and value in (0, 1) for value in self.values)
        passes = Fraction(sum(compress(self.weights, self.values)), self.total)
        return self.of == "outcome" and are_flags and self.success == passes

    @cached_property
    def known(self) -> int:
        return sum(self.weights)

    @property
    def unresolved(self) -> Fraction:
        return Fraction(self.total - self.known, self.total)

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self._exact, self.weights)), self.total)

    @cached_property
    def sd(self) -> float:
        squares = sum(map(mul, map(mul, self._exact, self._exact), self.weights))
        # What is unresolved is left out of the sum, not counted as a value of 0.
        spread = Fraction(squares, self.total) - self.mean**2 * (1 + self.unresolved)
        try:
            return math.sqrt(spread)
        except OverflowError:
            root = math.isqrt(int(spread))
            return float(root) if root.bit_length() < 1024 else math.inf

    def at_most(self, value: Exact | float) -> int:
        return sum(self.weights[: bisect_right(self.values, value)])

    def at_least(self, value: Exact | float) -> int:
        return sum(self.weights[bisect_left(self.values, value) :])

    def tails(self) -> list[int]:
        """The weight of at least each value."""
        return list(accumulate(self.weights[::-1]))[::-1]

    def quantile(self, share: Fraction) -> Any:
        """The least value with this share at or below it. None if that lies in the unresolved."""
        needed = -(-share.numerator * self.total // share.denominator)
        # Each weight is short by up to what is unresolved, so a step at just half would be missed.
        # A finer share may be meant to lie far out in a tail, and is taken as it is.
        if share.denominator <= 10**6 and needed <= self.known:
            needed -= self.total - self.known
        below = zip(self.values, accumulate(self.weights), strict=True)
        return next((value for value, weight in below if weight >= needed), None)

    @cached_property
    def _floats(self) -> list[float]:
        has_any = any(issubclass(kind, float) for kind in set(map(type, self.values)))
        return [value for value in self.values if isinstance(value, float)] if has_any else []

    @cached_property
    def _exact(self) -> Sequence[Exact]:
        return list(map(Fraction, self.values)) if self._floats else self.values


class _Totals(Spread):
    """Its words are found only when they are read: for small dice they cost as much as the odds."""

    dice: Expression

    @cached_property
    def request(self) -> str:
        return self.dice.text

    @cached_property
    def remarks(self) -> tuple[str, ...]:
        return self.dice.remarks


def in_order(values: Iterable[Any], listed: Sequence[Hashable]) -> list[int]:
    """The places of values as they should be shown: numbers rising, and words as listed."""
    values = list(values)
    kinds = set(map(type, values))
    is_of_numbers = kinds == {tuple} and set(map(type, chain.from_iterable(values))) == {int}
    if kinds == {int} or (is_of_numbers and not listed):
        return sorted(range(len(values)), key=values.__getitem__)
    places = {value: place for place, value in reversed(list(enumerate(listed)))}

    def rank(value: Any) -> tuple[Any, ...]:
        if type(value) is Fraction or isinstance(value, int | float):
            return 0, value, isinstance(value, bool)
        if value in places:
            return 1, places[value]
        if isinstance(value, tuple):
            return 2, tuple(map(rank, value))
        # `2 gems` before `10 gems`.
        return 3, _DIGITS.sub(lambda digits: digits[0].zfill(20), str(value)), str(value)

    ranks = list(map(rank, values))
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def interval(count: int, n: int) -> tuple[float, float]:
    """Wilson's 95% score interval, which stays honest for shares near 0 and 1."""
    middle = (count + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * sqrt(count * (n - count) / n + _Z**2 / 4) / (n + _Z**2)
    return (0.0 if count == 0 else middle - reach), (1.0 if count == n else middle + reach)
