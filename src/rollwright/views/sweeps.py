"""The views of a sweep, as a list or as grids, and of what a search found in one."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from rollwright.errors import PastBudget, RollwrightError, message
from rollwright.values import approximate, in_hundredths, shown
from rollwright.views.chances import fraction_text, rarity_text
from rollwright.views.odds import chance_text, is_noise, proviso_text, unresolved_note
from rollwright.views.view import Column, Panel, Room, View
from rollwright.words import counted, kebab, printable
from rollwright.workbench.measures import Figure
from rollwright.workbench.sweeps import Findings, Grid

_MOST_REASONS = 9
_MOST_PLACES = 10
_TOO_HEAVY = "The exact odds would take more time or memory than there was."
_LIGHTER = "Vary fewer or smaller values, or ask for one setting alone, which can be estimated."


class Plane(NamedTuple):
    """A sweep's cells by row and column, at one setting of its other names."""

    setting: str
    rows: list[list[Figure | RollwrightError]]


def crossed(grid: Grid) -> list[str]:
    """The name that goes down, and any that goes across. The longest make the fewest grids."""
    longest = sorted(grid.axes, key=lambda name: len(grid.axes[name]))[-2:]
    return [name for name in grid.axes if name in longest]


def planes(grid: Grid, down: str, across: str = "") -> Iterator[Plane]:
    """With no name `across`, a plane has one column."""
    offsets, stride = {"": range(1)}, 1
    for name, values in reversed(grid.axes.items()):
        offsets[name] = range(0, stride * len(values), stride)
        stride *= len(values)
    others = [name for name in grid.axes if name not in (down, across)]
    for start in map(sum, product(*(offsets[name] for name in others))):
        at = grid.setting(start)
        rows = [[grid.cells[start + r + c] for c in offsets[across]] for r in offsets[down]]
        yield Plane(_setting_text({name: at[name] for name in others}), rows)


def _figure_text(grid: Grid, value: Fraction, places: int = 2) -> str:
    """A chance has so many `places`. Means line up with two, unless there is room for none."""
    if grid.measure.is_chance:
        return chance_text(value, places)
    is_plain = not value or 0.01 <= abs(value) < 1e15
    is_short = grid.measure.kind == "median" or not places
    return in_hundredths(value) if is_plain and not is_short else approximate(value)


def cell_text(grid: Grid, cell: Figure | RollwrightError, places: int = 2) -> str:
    if not isinstance(cell, Figure):
        return ""
    if grid.measure.kind == "mean" and cell.unknown and is_noise(cell.value, cell.unresolved):
        return "~0"
    return _figure_text(grid, cell.value, places)


def sweep_view(grid: Grid, room: Room) -> View:
    """Several measures are the columns of one list, or else each has its own grids."""
    if not grid.others:
        return _one_measure(grid, room)
    share = room._replace(cells=room.cells and max(room.cells // len(grid.each), 1))
    views = [_one_measure(one, share) for one in grid.each]
    if len(grid.axes) == 1:
        columns = [view.panels[0].columns[1]._replace(heading=view.about) for view in views]
        if grid.is_whole:
            headings = (str(one.measure.counted) for one in grid.each)
            columns = [
                one._replace(heading=text) for one, text in zip(columns, headings, strict=True)
            ]
        panels = [Panel("sides", [views[0].panels[0].columns[0], *columns])]
    else:
        panels = [
            panel._replace(title=", ".join(filter(None, [view.about, panel.title])))
            for view in views
            for panel in view.panels
        ]
    about = f"chance of each {kebab(grid.measure.field)}" if grid.is_whole else ""
    return views[0]._replace(source=grid, panels=panels, about=about)


def _one_measure(grid: Grid, room: Room) -> View:
    names, spare = crossed(grid), room.cells or len(grid.cells)
    down, *across = ([shown(value) for value in grid.axes[name]] for name in names)
    headings = across[0] if across else [_heading(grid)]
    marks, notes = _refusals(grid, room)
    figures = _figures(grid, room.places if across else 2, from_zero=not across)
    looks = {**figures, **{error: (mark, None) for error, mark in marks.items()}}
    panels, drawn = [], 0
    for setting, rows in planes(grid, *names):
        rows = rows[: max((spare - drawn) // len(headings), 1)]
        columns = [Column(printable(" \\ ".join(names)), down[: len(rows)])]
        for place, heading in enumerate(headings[:spare]):
            texts, shares = zip(*(looks[row[place]] for row in rows), strict=True)
            columns.append(Column(heading, texts, shares))
            if room.retells:
                exact, rare = zip(*(_retold(grid, row[place]) for row in rows), strict=True)
                columns[-1] = columns[-1]._replace(exact=exact, rare=rare)
        panels.append(Panel("grid" if across else "list", columns, setting))
        drawn += len(rows) * len(columns[1:])
        if spare - drawn < len(headings):
            break
    more = len(grid.cells) - drawn
    left_out = [room.left_out(f"{counted(more, 'more cell')} left out")] if more else []
    return _view(grid, panels, str(grid.measure), left_out, notes)


def _retold(grid: Grid, cell: Figure | RollwrightError) -> tuple[str, str]:
    if not isinstance(cell, Figure):
        return "", ""
    value, left = cell.value, cell.unresolved
    return fraction_text(value, left), rarity_text(value, left) if grid.measure.is_chance else ""


def search_view(findings: Findings, room: Room) -> View:
    grid, most, decimals = findings.grid, room.rows, _telling_places(findings)

    def described(place: int) -> list[str]:
        return [_setting_text(grid.setting(place)), cell_text(grid, grid.cells[place], decimals)]

    rows, left_out, notes = [], [], []
    groups = {"below": findings.below, "exactly": findings.hits, "above": findings.above}
    for side, places in groups.items():
        for place in places[:most]:
            at = map(shown, grid.setting(place).values())
            rows.append([side, *at, cell_text(grid, grid.cells[place], decimals)])
        if more := len(places) - len(places[:most]):
            left_out.append(room.left_out(f"{more:,} more tie for `{side}`"))
        if not places and not findings.hits and side != "exactly":
            notes.append(f"No setting is {side} the target. Try a wider range.")
    headings = ["", *map(printable, grid.axes), _heading(grid)]
    sides, *columns = map(Column, headings, zip(*rows, strict=True))
    panels = [Panel("list", [sides._replace(holds="text"), *columns])]
    pairs = findings.crossings
    # A lone crossing between the nearest two has been told already.
    if len(pairs) > 1 or (pairs and not {*pairs[0]} <= {*findings.below, *findings.above}):
        rows = [["", *described(one), "and", *described(other)] for one, other in pairs[:most]]
        columns = [Column("", texts, holds="text") for texts in zip(*rows, strict=True)]
        panels.append(Panel("list", columns, "It crosses the target between:"))
        if more := len(pairs) - len(rows):
            left_out.append(room.left_out(counted(more, "more crossing")))
    about = f"{grid.measure}, nearest to {_figure_text(grid, findings.target, decimals)}"
    view = _view(grid, panels, about, left_out, [*notes, *_refusals(grid, room)[1]])
    return view._replace(findings=findings)


def _telling_places(findings: Findings) -> int:
    """The decimals that it takes to write the target, and tell it from the nearest chances."""
    nearest = (findings.grid.cells[place] for place in (*findings.below[:1], *findings.above[:1]))
    others = [cell.value for cell in nearest if isinstance(cell, Figure)]
    for places in range(2, _MOST_PLACES) if findings.grid.measure.is_chance else ():
        target = chance_text(findings.target, places)
        if target[0].isdigit() and all(chance_text(other, places) != target for other in others):
            return places
    return _MOST_PLACES


def _view(
    grid: Grid, panels: Sequence[Panel], about: str, left_out: list[str], notes: list[str]
) -> View:
    given = grid.measure.given
    open_ended = [c.unresolved for c in grid.cells if isinstance(c, Figure) and c.unknown]
    return View(
        grid,
        printable(grid.request),
        panels,
        about=printable(about),
        given=proviso_text(grid.request, grid.aim, given.labels if given else None),
        left_out=left_out,
        notes=[*grid.remarks, *notes, *unresolved_note(max(open_ended, default=Fraction(0)))],
    )


def _heading(grid: Grid) -> str:
    return "chance" if grid.measure.is_chance else grid.measure.kind


def _setting_text(at: Mapping[str, Any]) -> str:
    return " ".join(f"{printable(name)}={shown(value)}" for name, value in at.items())


def _figures(grid: Grid, places: int, from_zero: bool) -> dict[object, tuple[str, float]]:
    """Each figure's text, and how far it is from the least to the greatest."""
    values = {cell: cell.value for cell in set(grid.cells) if isinstance(cell, Figure)}
    scale = [Fraction(0), Fraction(1)] if grid.measure.is_chance else values.values()
    low = Fraction(0) if from_zero else min(scale)  # A bar starts at 0, so a negative has none.
    span = max(*scale, low) - low or 1
    return {
        cell: (cell_text(grid, cell, places), float((max(value, low) - low) / span))
        for cell, value in values.items()
    }


def _refusals(grid: Grid, room: Room) -> tuple[dict[object, str], list[str]]:
    """A mark for each refused cell, and a note for each reason."""
    reasons: dict[str, list[int]] = {}
    # Each of these names the seconds that were left for it, but they are one reason.
    heavy = {cell.problem for cell in grid.cells if isinstance(cell, PastBudget)}
    too_heavy = f"{printable(heavy.pop()) if len(heavy) == 1 else _TOO_HEAVY} {_LIGHTER}"
    for place, cell in enumerate(grid.cells):
        if isinstance(cell, PastBudget):
            reasons.setdefault(too_heavy, []).append(place)
        elif not isinstance(cell, Figure):
            reasons.setdefault(printable(message(cell).partition("\n")[0]), []).append(place)
    most = len(reasons) if room.rows is None else min(room.rows, _MOST_REASONS)
    marks: dict[object, str] = {}
    for number, places in enumerate(reasons.values(), 1):
        mark = f"[{number if number <= most else '*'}]"
        marks |= {grid.cells[place]: mark for place in places}
    notes = []
    for reason, (first, *rest) in islice(reasons.items(), most):
        at = _setting_text(grid.setting(first))
        others = f" and {counted(len(rest), 'other')}" if rest else ""
        notes.append(f"{marks[grid.cells[first]]} Refused at {at}{others}: {reason}")
    if len(reasons) > most:
        notes.append(room.left_out("[*] Refused for other reasons"))
    return marks, notes
