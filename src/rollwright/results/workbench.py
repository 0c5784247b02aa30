"""Sweeps, searches and comparisons, as users hold them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rollwright.errors import InvalidRequest, RollwrightError
from rollwright.results.json import cell_record, comparison_json, search_json, sweep_json
from rollwright.results.odds import Odds, Viewed
from rollwright.values import as_float, flat, shown
from rollwright.views.comparisons import comparison_view
from rollwright.views.sweeps import search_view, sweep_view
from rollwright.views.view import Room, View
from rollwright.words import kebab, listed, quoted
from rollwright.workbench.answers import target_of
from rollwright.workbench.comparisons import Beats, Lineup
from rollwright.workbench.measures import Figure
from rollwright.workbench.ranges import number
from rollwright.workbench.sweeps import Findings, Grid, search


class Cell(NamedTuple):
    """`value` is None if the cell was refused, and then `error` says why."""

    at: dict[str, Any]
    value: Fraction | float | None
    unresolved: Fraction
    error: RollwrightError | None


def _value(grid: Grid, cell: Figure | RollwrightError) -> Fraction | float | None:
    """As in `Odds`, a mean is a float if anything is unresolved."""
    if not isinstance(cell, Figure):
        return None
    return as_float(cell.value) if cell.unknown and not grid.measure.is_chance else cell.value


def _cell(grid: Grid, place: int) -> Cell:
    at, cell = grid.setting(place), grid.cells[place]
    if isinstance(cell, Figure):
        return Cell(at, _value(grid, cell), cell.unresolved, None)
    return Cell(at, None, Fraction(0), cell)


def _place_of(name: str, value: Any, values: Sequence[Any]) -> int:
    """As it is spelt, or else in any case, or else as the same number."""
    texts, text = list(map(shown, values)), shown(value)
    if text in texts:
        return texts.index(text)
    for place, other in enumerate(texts):
        if kebab(other) == kebab(text) or number(other) == number(text) is not None:
            return place
    raise InvalidRequest(f"The sweep has no cell at {quoted(f'{name}={kebab(text)}')}.")


class Sweep(Viewed):
    """One figure for each setting of the varied names. `str()` draws the grid."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    @property
    def request(self) -> str:
        return self._grid.request

    @property
    def measure(self) -> str:
        return str(self._grid.measure)

    @property
    def measures(self) -> "dict[str, Sweep]":
        """A sweep for each measure, by its name. The other members are of the first."""
        return {str(grid.measure): Sweep(grid) for grid in self._grid.each}

    @property
    def vary(self) -> dict[str, tuple[Any, ...]]:
        return {name: tuple(values) for name, values in self._grid.axes.items()}

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In the order of `itertools.product`: the last name changes fastest."""
        return tuple(_cell(self._grid, place) for place in range(len(self)))

    @property
    def values(self) -> list[Fraction | float | None]:
        """The value of each cell, in the same order."""
        cells = self._grid.cells  # A fraction is slow to build, and many cells are alike.
        return list(map({cell: _value(self._grid, cell) for cell in set(cells)}.get, cells))

    def at(self, /, **setting: Any) -> Fraction | float | None:
        """The value of one cell. If that was refused, its error is raised."""
        axes, place = self._grid.axes, 0
        asked = {kebab(name): value for name, value in setting.items()}
        if asked.keys() != set(map(kebab, axes)):
            raise InvalidRequest(f"Give a value for {listed(map(quoted, axes), 'and')}, no more.")
        for name, values in axes.items():
            place = place * len(values) + _place_of(name, asked[kebab(name)], values)
        cell = _cell(self._grid, place)
        if cell.error:
            raise cell.error
        return cell.value

    def nearest(self, target: float | Fraction | str) -> "Search":
        """What `find` gives for this chance (0.6 or "60%") or mean, with nothing solved again."""
        chance, mean = (target, None) if self._grid.measure.is_chance else (None, target)
        return Search(search(self._grid.each[0], target_of(chance, mean)))

    def as_dict(self) -> dict[str, Any]:
        return sweep_json(self._grid)

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each cell, as `pandas.DataFrame` takes them."""
        first = self.as_dict()
        if "others" not in first:
            return list(map(cell_record, first["cells"]))
        every = [first, *first["others"]]
        return [cell_record(c, measure=one["measure"]) for one in every for c in one["cells"]]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self._grid.cells)

    def view(self, room: Room) -> View:
        return sweep_view(self._grid, room)

    def __repr__(self) -> str:
        return f"<Sweep of the {self.measure} for {self.request}: {len(self):,} cells>"


class Search(Viewed):
    """The settings that meet a target, or come nearest to it. `str()` lists them."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings

    @property
    def target(self) -> Fraction:
        return self._findings.target

    @property
    def sweep(self) -> Sweep:
        """Every cell that was tried."""
        return Sweep(self._findings.grid)

    @property
    def hits(self) -> tuple[Cell, ...]:
        """The cells that equal the target."""
        return self._cells(self._findings.hits)

    @property
    def below(self) -> tuple[Cell, ...]:
        """All that tie for nearest below the target."""
        return self._cells(self._findings.below)

    @property
    def above(self) -> tuple[Cell, ...]:
        """All that tie for nearest above the target."""
        return self._cells(self._findings.above)

    @property
    def crossings(self) -> tuple[tuple[Cell, ...], ...]:
        """Each pair of neighbours that the target lies between."""
        return tuple(self._cells(pair) for pair in self._findings.crossings)

    def as_dict(self) -> dict[str, Any]:
        return search_json(self._findings)

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each cell found, with why it was as `found`."""
        found = self.as_dict()
        groups = {"hit": found["hits"], "below": found["below"], "above": found["above"]}
        groups["crossing"] = [cell for pair in found["crossings"] for cell in pair]
        return [cell_record(c, found=why) for why, cells in groups.items() for c in cells]

    def view(self, room: Room) -> View:
        return search_view(self._findings, room)

    def __repr__(self) -> str:
        return f"<Search for {self.target} as the {self.sweep.measure} for {self.sweep.request}>"

    def _cells(self, places: Sequence[int]) -> tuple[Cell, ...]:
        return tuple(_cell(self._findings.grid, place) for place in places)


class Comparison(Viewed):
    """The odds of several requests. `str()` sets them side by side."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup

    @property
    def labels(self) -> tuple[str, ...]:
        """Short names that tell the requests apart."""
        return tuple(self._lineup.labels)

    def labelled(self, labels: Sequence[str]) -> "Comparison":
        """The same comparison, with other labels."""
        if isinstance(labels, str) or len(labels) != len(self.labels):
            raise InvalidRequest(f"Give {len(self.labels)} labels, one for each request.")
        return Comparison(self._lineup._replace(labels=list(map(str, labels))))

    @cached_property
    def odds(self) -> tuple[Odds, ...]:
        return tuple(map(Odds, self._lineup.spreads))

    @property
    def values(self) -> tuple[Any, ...]:
        """Every value of any of them."""
        return tuple(self._lineup.values)

    def beats(self, first: int = 0, second: int = 1) -> Beats:
        """The chances that one request, by its place, `wins`, `ties` and `loses` to another."""
        for pair in self._lineup.beats:
            if (first, second) == (pair.first, pair.second):
                return pair
            if (first, second) == (pair.second, pair.first):
                return Beats(first, second, pair.loses, pair.ties, pair.wins)
        if not self._lineup.beats:
            raise InvalidRequest("Only numbers can beat each other. Compare them with `of=`.")
        raise InvalidRequest(f"Give two different places, from 0 to {len(self.labels) - 1}.")

    def as_dict(self) -> dict[str, Any]:
        return comparison_json(self._lineup)

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each value of each request."""
        return [
            {"label": label, "request": s.request, "value": flat(value), "p": weight / s.total}
            for label, s in zip(self.labels, self._lineup.aligned, strict=True)
            for value, weight in zip(s.values, s.weights, strict=True)
        ]

    def view(self, room: Room) -> View:
        return comparison_view(self._lineup, room)

    def __repr__(self) -> str:
        return f"<Comparison of {listed(self.labels, 'and')}>"
