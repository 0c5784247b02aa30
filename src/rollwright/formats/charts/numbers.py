"""The odds of numbers: the chance of each, above the chance of at least, or at most, each."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from rollwright.formats.charts.drawing import AT_MOST, LINES, Drawing
from rollwright.formats.charts.page import BLUE, in_numbers, in_percent, line_style, look, wrapped
from rollwright.probability.spread import Spread
from rollwright.values import shown
from rollwright.views.odds import chance_text

HEIGHT = 3.9
_TAIL = 10_000  # Of many values, those past one part in this many are left out.
_FEW = 24  # So many values each get a tick and a figure.
_MOST_BARS = 110
_MOST_POINTS = 2_000  # As many as a printed page can tell apart.
_SPIKE = 5  # A chance this many times the next would flatten all the others.

Floats = NDArray[np.float64]


class _Points(NamedTuple):
    places: Floats
    chances: Floats


def can_draw(spread: Spread) -> bool:
    return spread.is_numeric and max(abs(spread.values[0]), abs(spread.values[-1])) < 1e300


def draw_numbers(
    figure: Figure,
    spreads: Sequence[Spread],
    names: tuple[str, str],
    labels: Sequence[str],
    drawing: Drawing,
) -> tuple[list[str], list[Artist]]:
    """`names` are of the values, which the spreads share, and of the heights.

    Gives the notes, and the marks for a key.
    """
    (name, measure), drawn = names, _drawn(spreads)
    values = spreads[0].values[drawn]
    notes = _left_out(spreads, drawn)
    # A float can't tell 10^17 from 10^17 + 1, so count from a round number nearby.
    origin = 0
    if abs(values[0]) > 1e9 * (span := values[-1] - values[0] or 1):
        unit = 10 ** len(str(int(span)))
        origin = int(values[0] // unit * unit)
        name = f"{name} {'−' if origin > 0 else '+'} {abs(origin):,}"
    places = np.array([float(value - origin) for value in values])
    if apart := len(values) <= _FEW and _slots(places) > _MOST_BARS:
        places = np.arange(len(values), dtype=float)
        notes.append("The values are evenly spaced, not to scale.")
    series = [_series(spread, drawn, places) for spread in spreads]
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    ceiling, at_most = _ceiling(series), AT_MOST in drawing.styles
    if len(series) == 1 and LINES not in drawing.styles:
        _draw_one(upper, series[0], ceiling)
        marks = []
    else:
        marks = [_draw_line(upper, one, place, ceiling) for place, one in enumerate(series)]
    for place, spread in enumerate(spreads):
        running = list(accumulate(spread.weights)) if at_most else spread.tails()
        chances = np.array([weight / spread.total for weight in running[drawn]])
        _draw_running(lower, _Points(places, chances), place, len(spreads) == 1, at_most)
    if _name_spikes(upper, series, labels, ceiling, places):
        notes.append("A chance marked ▲ runs off the top of the scale.")
    figure.align_ylabels()
    reading = "at most" if at_most else "at least"
    for axes, label, top in ((upper, "exactly", ceiling), (lower, reading, 1.06)):
        axes.set(ylabel=f"{measure} of {label}", ylim=(0, top))
        axes.grid(axis="y")
        axes.tick_params(labelbottom=True)
        in_percent(axes.yaxis)
        axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(top, 1)])
    lower.set(xlabel=wrapped(name, 80), yticks=np.linspace(0, 1, 5))
    pad = max(_step(places) * 0.7, np.ptp(places) * 0.015) if len(places) > 1 else 3
    lower.set_xlim(places[0] - pad, places[-1] + pad)
    texts = [shown(value - origin).replace("-", "−") for value in values[: _FEW + 1]]
    crowded = _slots(places) * (max(map(len, texts)) + 1) > 84
    if apart or (_slots(places) <= _FEW and not crowded):
        lower.set_xticks(places, [wrapped(text, 20) for text in texts])
        for axes in (upper, lower):
            axes.tick_params(axis="x", labelrotation=90 * crowded)
    else:
        whole = all(isinstance(value, int) for value in values)
        in_numbers(lower.xaxis, whole, min(12, 60 // (len(f"{max(abs(places)):,.0f}") + 2)) or 1)
    return notes, marks


def in_all(chances: Sequence[Fraction]) -> str:
    """The chance that a chart leaves out, of one request or of the worst of several."""
    return f"({chance_text(max(chances))} in all{', at most' * (len(chances) > 1)})"


def _drawn(spreads: Sequence[Spread]) -> slice:
    count = len(spreads[0].values)

    def thin(weights: Sequence[int], total: int) -> int:
        return next(n for n, tail in enumerate(accumulate(weights)) if tail * _TAIL > total)

    start = min(thin(spread.weights, spread.total) for spread in spreads)
    stop = count - min(thin(spread.weights[::-1], spread.total) for spread in spreads)
    # Cutting a few values would gain no room.
    worth = max(count // 10, 6) if count > _FEW else count
    return slice(start if start > worth else 0, stop if count - stop > worth else count)


def _left_out(spreads: Sequence[Spread], drawn: slice) -> list[str]:
    values = spreads[0].values
    ends = [f"below {shown(values[drawn.start])}"] * (drawn.start > 0)
    ends += [f"above {shown(values[drawn.stop - 1])}"] * (drawn.stop < len(values))
    rest = in_all([Fraction(s.known - sum(s.weights[drawn]), s.total) for s in spreads])
    return [f"Not drawn: values {' and '.join(ends)} {rest}."] if ends else []


def _series(spread: Spread, drawn: slice, places: Floats) -> _Points:
    weights = spread.weights[drawn]
    own = np.array([weight > 0 for weight in weights])
    chances = np.array([weight / spread.total for weight in weights])
    if max(weights) < spread.total:  # As a float, it could round to 0 or 1 and be written so.
        chances = chances.clip(math.ulp(0), math.nextafter(1, 0))
    return _Points(places[own], chances[own])


def _step(places: Floats) -> float:
    return float(np.diff(places).min()) if len(places) > 1 else 1


def _slots(places: Floats) -> float:
    """How many bars would fit side by side, if the nearest two touched."""
    step = _step(places)
    return float(np.round(np.ptp(places) / step) + 1) if step else math.inf


def _ceiling(series: Sequence[_Points]) -> float:
    """The top of the scale. It is below a lone spike, such as no damage on a miss."""
    heights, spikes = [], 0
    for one in series:
        *rest, tallest = np.sort(one.chances)[-8:]
        is_spike = len(rest) == 7 and tallest > _SPIKE * rest[-1]
        heights.append(rest[-1] if is_spike else tallest)
        spikes += is_spike
    return float(max(heights)) * (1.2 + 0.1 * spikes) or 1


def _draw_one(axes: Axes, series: _Points, ceiling: float) -> None:
    places, chances = series
    slots = _slots(places)
    if slots <= _MOST_BARS:
        bars = axes.bar(places, chances, 0.8 * _step(places), color=BLUE)
        if slots <= _FEW:
            unit = "%" * (slots <= 13)
            texts = [chance_text(c, 1)[:-1] + unit if c < ceiling else "" for c in chances]
            axes.bar_label(bars, texts, padding=2, size=7.5 if slots <= 18 else 6.5)
    elif slots <= 1.05 * len(places):
        places, chances = _thinned(*_with_gaps(series))
        axes.fill_between(places, chances, step="mid", color=BLUE, linewidth=0)
    else:
        places, chances = _thinned(places, chances)
        axes.vlines(places, 0, chances, color=BLUE, linewidth=1)


def _draw_line(axes: Axes, series: _Points, place: int, ceiling: float) -> Artist:
    """Values that lie far apart aren't joined: there is no chance of what lies between."""
    joined = _is_dense(series.places)
    places, chances = _thinned(*(_with_gaps(series) if joined else series))
    style = line_style(place, len(places))
    if not joined:
        style |= {"linestyle": "none", "markevery": None, "markersize": 3}
    return axes.plot(places, np.where(chances > ceiling, np.nan, chances), **style)[0]


def _draw_running(axes: Axes, series: _Points, place: int, alone: bool, at_most: bool) -> None:
    """Level across a gap: if no 6 comes up, at least 6 is as likely as at least 7."""
    joined = _is_dense(series.places)
    places = _with_gaps(series)[0] if joined else series.places
    slack = _step(series.places) / 1_000
    nearest = np.searchsorted(series.places, places + (slack if at_most else -slack)) - at_most
    places, chances = _thinned(places, series.chances[nearest])
    style = line_style(place, len(places))
    style["drawstyle"] = "default" if joined else "steps-post" if at_most else "steps-pre"
    if alone and style["markevery"]:
        style["marker"] = ""
    axes.plot(places, chances, **style)


def _is_dense(places: Floats) -> bool:
    return _slots(places) <= 3 * len(places)


def _name_spikes(
    axes: Axes, series: Sequence[_Points], labels: Sequence[str], ceiling: float, places: Floats
) -> int:
    named = 0
    for place, one in enumerate(series):
        if (chance := float(one.chances.max())) > ceiling:
            at = one.places[one.chances.argmax()]
            side = 1 if at <= (places[0] + places[-1]) / 2 else -1
            axes.vlines(at, 0, ceiling, color=look(place).colour, linewidth=1.5)
            axes.annotate(
                f"▲ {chance_text(chance, 1)}  {wrapped(labels[place], 40)}".rstrip(),
                (at, ceiling),
                xytext=(side * 9, -6 - 11 * named),
                textcoords="offset points",
                ha="left" if side > 0 else "right",
                va="center",
                weight="bold",
            )
            named += 1
    return named


def _with_gaps(series: _Points) -> tuple[Floats, Floats]:
    """With a chance of 0 for each value that is skipped, as 6 is by an exploding d6."""
    places, step = series.places, _step(series.places)
    slots = np.rint((places - places[0]) / step).astype(int)
    if not np.allclose(slots * step, places - places[0], rtol=1e-6, atol=0):
        return places, series.chances
    chances = np.zeros(slots[-1] + 1)
    chances[slots] = series.chances
    return places[0] + step * np.arange(len(chances), dtype=float), chances


def _thinned(places: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """The tallest in each sliver of the page, which is all that could be seen."""
    if len(places) <= _MOST_POINTS:
        return places, heights
    edges = np.linspace(places[0], places[-1], _MOST_POINTS)
    starts = np.unique(np.searchsorted(places, edges))
    return places[starts], np.maximum.reduceat(heights, starts)
