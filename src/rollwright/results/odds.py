"""Exact odds and simulated samples, as users hold them, and what all such results share.

A roll loads this module and draws no odds, so views and formats are imported where they are used.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from rollwright.chatting import MESSAGE, chat_block
from rollwright.errors import InvalidRequest
from rollwright.probability.spread import Decision, Spread, interval
from rollwright.results.portable import Portable
from rollwright.values import as_float, flat, plain, shown
from rollwright.words import kebab, quoted

if TYPE_CHECKING:
    from rollwright.formats.files import Destination
    from rollwright.views.view import Room, View, Viewable

Share = TypeVar("Share")


class Viewed(Portable, ABC):
    whose = ""  # In a campaign, those who roll: "Rustjaw against Myra".

    @abstractmethod
    def as_dict(self) -> dict[str, Any]: ...

    @abstractmethod
    def view(self, room: "Room") -> "View":
        """What a front end draws."""

    def __str__(self) -> str:
        return _drawn(self, "`.records()`")

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        """A few rows, for a chat message."""
        return _posted(self, who, length)

    def _repr_html_(self) -> str:
        from rollwright.formats.notebook import view_html

        return view_html(self)

    def save(
        self,
        path: "Destination",
        *,
        format: str | None = None,
        chart: str | None = None,
        title: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
    ) -> None:
        """Write rows or a chart, by the file's extension: .csv, .md, .json, .svg or .png.

        To write to a buffer, give its `format`, such as "png".
        `chart` is `lines`, `stacked` or `at-most`, or the first and the last with a comma.
        """
        from rollwright.formats.charts.drawing import Drawing
        from rollwright.formats.export import save

        save(self, path, Drawing.asked(chart, title, x_label, y_label), format)


class _ByValue(Mapping[Any, Share]):
    def __init__(self, spread: Spread) -> None:
        self._spread = spread

    @property
    def request(self) -> str:
        return self._spread.request

    @property
    def of(self) -> str:
        """The field of the result that the values are of."""
        return self._spread.of

    @property
    def aim(self) -> str | None:
        """What the choices were made for. With None, they were the usual ones."""
        return self._spread.aim

    @property
    def sd(self) -> float | None:
        """The standard deviation. None unless the values are numbers."""
        return self._spread.sd if self._spread.is_numeric else None

    def __iter__(self) -> Iterator[Any]:
        return iter(self._spread.values)

    def __len__(self) -> int:
        return len(self._spread.values)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.of} for {self.request}: {len(self):,} values>"

    @cached_property
    def _weights(self) -> dict[Any, int]:
        spread = self._spread
        keys = spread.values if spread.is_numeric else map(_key, spread.values)
        return dict(zip(keys, spread.weights, strict=True))

    def _weight(self, value: Any) -> int:
        """True is 1 only if no value is True itself. A value is also found by its text or JSON."""
        if isinstance(value, list):  # As JSON gives a tuple.
            with suppress(KeyError):
                return self._weight(tuple(value))
        with suppress(TypeError):  # It can't be hashed.
            for key in (self._as_held(value),) if self._spread.is_numeric else (_key(value), value):
                if key in self._weights:
                    return self._weights[key]
        if isinstance(value, str | list | dict):
            for other, weight in zip(self._spread.values, self._spread.weights, strict=True):
                if _is_written(other, value):
                    return weight
        raise KeyError(value)

    def _as_held(self, n: Any) -> Any:
        """Among numbers, the float 0.1 stands for a tenth, and a tenth for that float."""
        if isinstance(n, float | Fraction):
            values = self._spread.values
            place = bisect_left(values, n)
            near = values[max(place - 1, 0) : place + 1]
            for value in () if n in near else near:
                if isinstance(value, float) != isinstance(n, float) and (
                    as_float(value) == as_float(n) is not None
                ):
                    return value
        return n

    def _weight_or_0(self, value: Any) -> int:
        try:
            return self._weight(value)
        except KeyError:
            return 0


class Odds(_ByValue[Fraction], Viewed):
    """A read-only mapping from each value to its exact chance. `str()` draws it.

    If anything is `unresolved`, each chance is a lower bound, short by at most that.
    """

    def __getitem__(self, value: Any) -> Fraction:
        return Fraction(self._weight(value), self._spread.total)

    def chance(self, value: Any) -> Fraction:
        """0 for a value that can't come up."""
        return Fraction(self._weight_or_0(value), self._spread.total)

    @property
    def success(self) -> Fraction | None:
        """The chance of any success, criticals included. None where that means nothing."""
        return self._spread.success

    @property
    def given(self) -> tuple[Any, ...] | None:
        """The outcomes that these odds are conditional on."""
        return self._spread.given

    @property
    def policy(self) -> "Policy":
        """With an aim, the best option in each situation that best play can meet."""
        return Policy(self._spread)

    @property
    def unresolved(self) -> Fraction:
        return self._spread.unresolved

    @property
    def mean(self) -> Fraction | float | None:
        """A float if anything is unresolved. None unless the values are numbers."""
        spread = self._spread
        if not spread.is_numeric:
            return None
        return spread.mean if spread.known == spread.total else as_float(spread.mean)

    def at_least(self, n: float | Fraction) -> Fraction:
        return Fraction(self._numbers(n).at_least(self._as_held(n)), self._spread.total)

    def at_most(self, n: float | Fraction) -> Fraction:
        return Fraction(self._numbers(n).at_most(self._as_held(n)), self._spread.total)

    def percentile(self, percent: float | Fraction) -> Any:
        """The least value that has this percentage, 0 to 100, at or below it."""
        spread = self._numbers(percent)
        if not 0 <= percent <= 100:
            raise InvalidRequest(f"A percentile is from 0 to 100, not {quoted(percent)}.")
        # Through its text, so that 0.1 is a tenth.
        exact = percent if isinstance(percent, Fraction) else Fraction(str(percent))
        value = spread.quantile(exact / 100)
        if value is None:
            raise InvalidRequest("These values have no end, so ask for a percentile below 100.")
        return value

    def as_dict(self) -> dict[str, Any]:
        from rollwright.results.json import odds_json

        return odds_json([self._spread])[0]

    def view(self, room: "Room") -> "View":
        from rollwright.views.odds import odds_view

        return odds_view(self._spread, room)

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each value, as `pandas.DataFrame` takes them."""
        rows = zip(self, self.as_dict()["odds"], strict=True)
        return [
            {"value": flat(v), "p": row["p"], "exact": row.get("probability")} for v, row in rows
        ]

    def _numbers(self, n: object) -> Spread:
        if not self._spread.is_ordered:
            raise InvalidRequest(f"The `{self.of}` of {quoted(self.request)} is not a number.")
        if isinstance(n, bool) or not isinstance(n, Real) or n != n:
            raise InvalidRequest(f"That takes a number, not {quoted(n)}.")
        return self._spread


class Policy(Sequence[Decision], Portable):
    """`str()` draws it."""

    def __init__(self, spread: Spread) -> None:
        self._spread = spread

    def __getitem__(self, place: Any) -> Any:
        return self._spread.policy[place]

    def __len__(self) -> int:
        return len(self._spread.policy)

    def as_dict(self) -> dict[str, Any]:
        """The odds, with the play that gives them."""
        from rollwright.results.json import decisions_json, odds_json

        return {**odds_json([self._spread])[0], "policy": decisions_json(self._spread)}

    def view(self, room: "Room") -> "View":
        from rollwright.views.policy import policy_view

        return policy_view(self._spread, room)

    def __str__(self) -> str:
        return _drawn(self)

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        return _posted(self, who, length)


class Sample(_ByValue[int], Viewed):
    """A read-only mapping from each value to how often it came up. `str()` draws it."""

    def __getitem__(self, value: Any) -> int:
        return self._weight(value)

    @property
    def n(self) -> int:
        return self._spread.total

    @property
    def counts(self) -> dict[Any, int]:
        return dict(self)

    def share(self, value: Any) -> float:
        return self._weight_or_0(value) / self.n

    def interval(self, value: Any) -> tuple[float, float]:
        """A 95% confidence interval for the value's true chance."""
        return interval(self._weight_or_0(value), self.n)

    @property
    def success(self) -> float | None:
        return None if self._spread.success is None else float(self._spread.success)

    @property
    def mean(self) -> float | None:
        return as_float(self._spread.mean) if self._spread.is_numeric else None

    def as_dict(self) -> dict[str, Any]:
        from rollwright.results.json import sample_json

        return sample_json(self._spread)

    def view(self, room: "Room") -> "View":
        from rollwright.views.odds import sample_view

        return sample_view(self._spread, room)

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each value. `low` and `high` are the ends of its 95% interval."""
        records = []
        for value, count in zip(self, self._spread.weights, strict=True):
            low, high = interval(count, self.n)
            share = {"share": count / self.n, "low": low, "high": high}
            records.append({"value": flat(value), "count": count, **share})
        return records


def _drawn(result: "Viewable", lister: str = "") -> str:
    from rollwright.formats.text import Screen, view_text
    from rollwright.views.view import Room

    return view_text(result.view(Room(lister=lister)), Screen())


def _posted(result: "Viewable", who: str | None, length: int) -> str:
    from rollwright.formats.text import Screen, view_text
    from rollwright.views.view import Room

    rows = min(16, max(length // 100, 6))
    view = result.view(Room(rows=rows, names=rows, cells=8 * rows, heading=12))
    return chat_block(view_text(view, Screen(columns=56)), who, length)


def _is_written(value: Any, written: str | list[Any] | dict[Any, Any]) -> bool:
    """Whether that is its text or its JSON. A whole number is only ever itself."""
    if not isinstance(written, str):
        return isinstance(held := plain(value), list | dict) and repr(held) == repr(written)
    if isinstance(value, int | Fraction) and value.denominator == 1 and type(value) is not bool:
        return isinstance(value, Enum) and kebab(value.name) == written
    return shown(value) == written


def _key(value: Any) -> Any:
    """Tells True from 1, even inside a tuple."""
    if isinstance(value, tuple):
        return tuple(map(_key, value))
    return (bool, value) if isinstance(value, bool) else value
