"""Every value behind a view, as series of plain numbers and text for a spreadsheet or a chart.

Chances are from 0 to 1. The headings and their order are public, as a CSV's columns.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, product
from typing import Any

from rollwright.errors import RollwrightError, message
from rollwright.probability.spread import Spread, interval
from rollwright.values import as_float, json_text, plain
from rollwright.views.odds import aim_text, check_listable, given_by_field
from rollwright.views.view import View
from rollwright.words import kebab
from rollwright.workbench.comparisons import Lineup
from rollwright.workbench.measures import Figure
from rollwright.workbench.sweeps import Findings, Grid

Series = list[tuple[str, Sequence[Any]]]  # Headings, each with its values.

_FRACTION = re.compile(r"-?\d+/[1-9]\d*")


def series(view: View) -> Series:
    if isinstance(view.source, Grid):
        return _of_sweep(view.source) + (_found(view.findings) if view.findings else [])
    if view.is_sample and isinstance(view.source, Spread):
        return _of_sample(view.source)
    return _of_odds(view.source) if isinstance(view.source, Spread) else _of_lineup(view.source)


def settings(values: Sequence[Any]) -> list[Any]:
    """The values of a varied name. Among numbers, "1/2" is one too."""
    if all(type(v) in (int, float) or _FRACTION.fullmatch(str(v)) for v in values):
        return [Fraction(value) if isinstance(value, str) else value for value in values]
    return list(map(_simple, values))


def number_in(cell: Figure | RollwrightError) -> float | None:
    return as_float(cell.value) if isinstance(cell, Figure) else None


def _of_odds(spread: Spread) -> Series:
    found = [*_fields(spread), ("chance", _chances(spread, spread.weights))]
    if spread.is_numeric:
        found.append(("at least", _chances(spread, spread.tails())))
        found.append(("at most", _chances(spread, accumulate(spread.weights))))
    if spread.unresolved:
        found.append(("unresolved", _unresolved(spread)))
    return found


def _of_sample(spread: Spread) -> Series:
    lows, highs = zip(*(interval(count, spread.total) for count in spread.weights), strict=True)
    counts: Series = [("rolls", spread.weights), ("share", _chances(spread, spread.weights))]
    return [*_fields(spread), *counts, ("low", lows), ("high", highs)]


def _found(findings: Findings) -> Series:
    groups = {"below": findings.below, "above": findings.above, "hit": findings.hits}
    sides = {place: "crossing" for pair in findings.crossings for place in pair}
    sides |= {place: side for side, places in groups.items() for place in places}
    return [("found", list(map(sides.get, range(len(findings.grid.cells)))))]


def _of_lineup(lineup: Lineup) -> Series:
    labelled = list(zip(lineup.labels, lineup.aligned, strict=True))
    found = [_values(lineup.aligned[0], lineup.spreads)]
    found += [(label, _chances(s, s.weights)) for label, s in labelled]
    if lineup.aligned[0].is_numeric:
        found += [(f"{label} at least", _chances(s, s.tails())) for label, s in labelled]
    found += [(f"{label} unresolved", _unresolved(s)) for label, s in labelled if s.unresolved]
    return found


def _of_sweep(grid: Grid) -> Series:
    varied = zip(*product(*map(settings, grid.axes.values())), strict=True)
    cells, given = grid.cells, grid.measure.given.labels if grid.measure.given else None
    measures: Series = [
        (_heading(str(one.measure), grid.request, grid.aim, given), [*map(number_in, one.cells)])
        for one in grid.each
    ]
    extras: Series = [
        ("unresolved", [c.unknown / c.total if isinstance(c, Figure) else None for c in cells]),
        ("refused", [None if isinstance(c, Figure) else message(c) for c in cells]),
    ]
    found: Series = [*zip(grid.axes, varied, strict=True), *measures]
    return found + [(name, values) for name, values in extras if any(values)]


def _fields(spread: Spread) -> Series:
    """A column for each, where the odds are of several together."""
    if "," not in spread.of:
        return [_values(spread, [spread])]
    columns = zip(spread.of.split(","), zip(*spread.values, strict=True), strict=True)
    each = (replace(spread, of=name, values=values) for name, values in columns)
    return [_values(one, [one]) for one in each]


def _values(spread: Spread, parts: Sequence[Spread]) -> tuple[str, Sequence[Any]]:
    """A fraction is a number only if it comes from a part that has nothing but numbers."""
    check_listable(spread, fractions=False)
    numbers = {value for part in parts if part.is_numeric for value in part.values}
    values = [
        value if isinstance(value, Fraction) and value in numbers else _simple(plain(value))
        for value in spread.values
    ]
    return _heading(kebab(spread.of), spread.request, spread.aim, spread.given), values


def _simple(value: Any) -> Any:
    return json_text(value) if isinstance(value, list | dict) else value


def _chances(spread: Spread, weights: Iterable[int]) -> list[float]:
    return [weight / spread.total for weight in weights]


def _unresolved(spread: Spread) -> list[float]:
    return [float(spread.unresolved)] * len(spread.values)


def _heading(name: str, request: str, aim: str | None, given: Sequence[Any] | None) -> str:
    """A CSV has no title, so its header tells of a condition and an aim."""
    met = " and ".join(" or ".join(map(str, part)) for part in given_by_field(request, given))
    return " ".join(filter(None, [name, met and f"given {met}", aim and f"({aim_text(aim)})"]))
