"""A sweep as lines along a number, as bars for named settings, or as heat maps."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rollwright.errors import InvalidRequest, RollwrightError
from rollwright.formats.charts import page
from rollwright.formats.charts.bars import MOST_BARS, Bar, draw_bars, draw_stacks
from rollwright.formats.charts.drawing import LINES, STACKED, Drawing
from rollwright.formats.charts.heat import draw_heat
from rollwright.values import as_float, shown
from rollwright.views.series import number_in, settings
from rollwright.views.sweeps import cell_text, planes
from rollwright.views.view import View
from rollwright.words import kebab
from rollwright.workbench import measures
from rollwright.workbench.sweeps import Grid

_MOST_FIGURES = 20
_MOST_CROSSES = 60
_MOST_LINES, _MOST_ASKED_LINES = 5, 14

Key = list[tuple[Artist, str]]


def sweep_chart(view: View, sweep: Grid, drawing: Drawing) -> Figure:
    figure, measure, vary = Figure(), str(sweep.measure), sweep.axes
    notes: list[str] = []
    key: Key = []
    name, *others = sorted(vary, key=lambda name: (not _is_scale(vary[name]), -len(vary[name])))
    values, curves = settings(vary[name]), math.prod(len(vary[other]) for other in others)
    can_be_lines = _is_scale(vary[name]) and curves <= _MOST_ASKED_LINES
    can_stack = sweep.is_whole and not others
    drawing.check("this sweep", *[LINES] * can_be_lines, *[STACKED] * can_stack)
    # Two names make a table of figures, unless a few long curves say it better.
    few_curves = len(others) == 1 and curves <= _MOST_LINES and len(values) > _MOST_FIGURES
    if STACKED in drawing.styles:
        parts = [list(map(_chance_in, one.cells)) for one in sweep.each]
        height, marks = draw_stacks(figure, list(map(shown, values)), parts, (name, "chance"))
        key = list(zip(marks, (str(one.measure.counted) for one in sweep.each), strict=True))
    elif can_be_lines and (not others or few_curves or drawing.styles or sweep.others):
        height, key = _draw_plots(figure, sweep, name)
        if view.findings and (target := as_float(view.findings.target)) is not None:
            key.append((figure.axes[0].axhline(target, color=page.GREY, ls="--", lw=1), "target"))
    elif sweep.others:
        height, key = _draw_measures(figure, sweep, name)
    elif others:
        height, notes, refused = draw_heat(figure, sweep)
        key = [(mark, "refused") for mark in refused]
    else:
        names = list(map(shown, values[:MOST_BARS]))
        height, _ = draw_bars(
            figure, names, [_bars(sweep)], (name, measure), sweep.measure.is_chance
        )
        if len(values) > MOST_BARS:
            notes = [f"The first {MOST_BARS} of {len(values):,} settings. A CSV has them all."]
    return page.finished(figure, height, view.title, [view.subtitle], [*notes, *view.notes], key)


def _chance_in(cell: measures.Figure | RollwrightError) -> Fraction:
    return cell.value if isinstance(cell, measures.Figure) else Fraction(0)


def _is_scale(varied: Sequence[Any]) -> bool:
    return len(varied) > 1 and not any(isinstance(v, str | bool | None) for v in settings(varied))


def _draw_measures(figure: Figure, sweep: Grid, name: str) -> tuple[float, Key]:
    """Bars side by side, which need one scale."""
    kinds = {one.measure.is_chance for one in sweep.each}
    if len(sweep.axes) > 1 or len(kinds) > 1 or len(sweep.cells) * len(sweep.each) > MOST_BARS:
        raise InvalidRequest(
            f"A chart of these measures needs a varied number, with up to {_MOST_ASKED_LINES} "
            "settings of any other names. Save each measure by itself, or all as a CSV."
        )
    series = [_bars(one) for one in sweep.each]
    names, labels = list(map(shown, sweep.axes[name])), (name, "chance" * (True in kinds))
    height, marks = draw_bars(figure, names, series, labels, True in kinds)
    return height, list(zip(marks, (str(one.measure) for one in sweep.each), strict=True))


def _bars(sweep: Grid) -> list[Bar]:
    cells = sweep.cells[:MOST_BARS]
    return [Bar(number_in(cell) or 0, cell_text(sweep, cell, 1) or "refused") for cell in cells]


def _draw_plots(figure: Figure, sweep: Grid, name: str) -> tuple[float, Key]:
    """Chances share a plot, and so do a field's mean and median, unless settings need the key."""
    plots: dict[object, list[Grid]] = {}
    for place, one in enumerate(sweep.each):
        scale = one.measure.is_chance or one.measure.field
        plots.setdefault(scale if len(sweep.axes) == 1 else place, []).append(one)
    key: dict[str, Artist] = {}
    every = figure.subplots(len(plots), squeeze=False, sharex=True).flat
    for axes, sweeps in zip(every, plots.values(), strict=True):
        first = len(key.keys() - {"refused"}) if len(sweep.axes) == 1 else 0
        key |= {text: mark for mark, text in _draw_lines(axes, sweeps, name, first)}
        axes.label_outer()
    return 1.1 + 2 * len(plots), [(mark, text) for text, mark in key.items()]


def _draw_lines(axes: Axes, sweeps: Sequence[Grid], name: str, first: int) -> Key:
    """`first` is the number of the first line's look."""
    sweep, measure = sweeps[0], sweeps[0].measure
    values = settings(sweep.axes[name])
    order = sorted(range(len(values)), key=values.__getitem__)
    places = [float(values[place]) for place in order]
    page.in_numbers(axes.xaxis, whole=all(place.is_integer() for place in places))
    key: Key = []
    refused: set[float] = set()
    curves = [
        (str(one.measure) if len(sweeps) > 1 else setting, rows)
        for one in sweeps
        for setting, rows in planes(one, name)
    ]
    for number, (setting, rows) in enumerate(curves, first):
        cells = [rows[place][0] for place in order]
        heights = [math.nan if height is None else height for height in map(number_in, cells)]
        refused.update(p for p, height in zip(places, heights, strict=True) if math.isnan(height))
        style = page.line_style(number, len(places))
        if style["markevery"] and not setting:
            style["marker"] = ""
        (line,) = axes.plot(places, heights, clip_on=False, **style)
        if setting:
            key.append((line, setting))
        elif places[-1] - places[0] < _MOST_FIGURES * min(b - a for a, b in pairwise(places)):
            _write_figures(axes, sweep, places, cells)
            if sum(len(shown(value)) + 1 for value in values) <= 80:
                axes.set_xticks(places, list(map(shown, sorted(values))))
    _scale(axes, sweep._replace(cells=[cell for one in sweeps for cell in one.cells]), places)
    shared = "chance" if measure.is_chance else kebab(measure.field)
    label = str(measure) if len(sweeps) == 1 else shared
    axes.set(xlabel=page.wrapped(name, 80), ylabel=page.wrapped(label, 38, 2))
    if refused:
        marked = sorted(refused)[:: len(refused) // _MOST_CROSSES + 1]
        floor = axes.get_xaxis_transform()
        (crosses,) = axes.plot(marked, [0.04] * len(marked), "x", color=page.INK, transform=floor)
        key.append((crosses, "refused"))
    return key


def _scale(axes: Axes, sweep: Grid, places: Sequence[float]) -> None:
    pad = (places[-1] - places[0]) * 0.04 or 1
    axes.set_xlim(places[0] - pad, places[-1] + pad)
    axes.margins(y=0.1)
    axes.grid(axis="y")
    known = [number for number in map(number_in, sweep.cells) if number is not None] or [0]
    if sweep.measure.is_chance:
        axes.set_ylim(0, 1.15 * max(known) if 0 < max(known) < 0.5 else 1.08)
        page.in_percent(axes.yaxis, 6)
    else:
        page.in_numbers(axes.yaxis, whole=False)
        if min(known) >= 0:
            axes.set_ylim(0, 1.12 * max(known) or 1)


def _write_figures(axes: Axes, sweep: Grid, places: Sequence[float], cells: Sequence[Any]) -> None:
    above: Any = {"xytext": (0, 6), "textcoords": "offset points", "ha": "center", "zorder": 1.9}
    halo = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    roomy = len(places) <= 12
    for place, cell in zip(places, cells, strict=True):
        if (height := number_in(cell)) is not None:
            text = cell_text(sweep, cell, places=int(roomy)).removesuffix("%" * (not roomy))
            axes.annotate(text, (place, height), size=7.5 if roomy else 7, bbox=halo, **above)
