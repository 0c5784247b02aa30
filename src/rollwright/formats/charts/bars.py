"""Level bars, one row a name, each with its figure at its end."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from rollwright.errors import InvalidRequest
from rollwright.formats.charts.page import INK, in_numbers, in_percent, look, wrapped
from rollwright.views.odds import chance_text

MOST_BARS = 100
_ONE_COLUMN = 36
_MOST_PARTS = 14


class Bar(NamedTuple):
    length: float
    text: str


def draw_bars(
    figure: Figure,
    names: Sequence[str],
    series: Sequence[Sequence[Bar]],
    labels: tuple[str, str],
    is_chance: bool = True,
) -> tuple[float, list[Artist]]:
    """`labels` are of the names and of the lengths. Gives the height, and the marks for a key."""
    columns = 1 if len(names) * len(series) <= _ONE_COLUMN or len(names) < 2 else 2
    rows = -(-len(names) // columns)
    names = [
        wrapped(name, 41 if columns == 1 else 28, 3 if rows <= 12 else 3 - columns)
        for name in names
    ]
    lines = max(name.count("\n") + 1 for name in names)
    pitch = max(0.17 * len(series) + (0.14 if rows <= 12 else 0.01), 0.14 * lines + 0.06)
    thickness = min(0.8 / len(series), 0.22 / pitch)
    lengths = [0, *(bar.length for bars in series for bar in bars)]
    low, high = min(lengths), max(lengths)
    pad = (high - low or 1) * (0.14 if columns == 1 else 0.55)
    styles = [_style(place) for place in range(len(series))]
    for column, axes in enumerate(figure.subplots(1, columns, squeeze=False)[0]):
        part = slice(column * rows, (column + 1) * rows)
        places = range(len(names[part]))
        for place, (bars, style) in enumerate(zip(series, styles, strict=True)):
            shift = (place - (len(series) - 1) / 2) * thickness
            sizes, texts = zip(*bars[part], strict=True)
            drawn = axes.barh([p + shift for p in places], sizes, thickness, **style)
            axes.bar_label(drawn, texts, padding=3, size=8)
        axes.set_yticks(places, names[part], size=8.5 if columns == 1 else 7.5)
        axes.set(ylim=(rows - 0.4, -0.6), xlim=(low and low - pad, high + pad))
        axes.set_xlabel(wrapped(labels[1], 50 // columns, 2))
        axes.set_ylabel("" if column else wrapped(labels[0], max(12, int(rows * pitch * 12)), 2))
        axes.tick_params(axis="y", length=0)
        if is_chance:
            in_percent(axes.xaxis, 6 // columns)
            axes.set_xticks([t for t in axes.get_xticks() if t <= min(1, high + pad)])
        else:
            in_numbers(axes.xaxis, whole=False, ticks=6 // columns)
    return max(rows * pitch, 0.7) + 0.65, [Patch(**style) for style in styles]


def draw_stacks(
    figure: Figure,
    names: Sequence[str],
    series: Sequence[Sequence[Fraction]],
    labels: tuple[str, str],
) -> tuple[float, list[Artist]]:
    """A bar for each name, made of its chance in each series. The rest is as in `draw_bars`."""
    if len(series) > _MOST_PARTS or len(names) > _ONE_COLUMN:
        raise InvalidRequest(
            f"A stacked chart has up to {_ONE_COLUMN} bars of {_MOST_PARTS} parts, and this would "
            f"have {len(names):,} of {len(series):,}."
        )
    axes, places, starts = figure.subplots(), range(len(names)), [0.0] * len(names)
    halo = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for place, chances in enumerate(series):
        lengths = list(map(float, chances))
        drawn = axes.barh(places, lengths, 0.72, left=starts, **_style(place))
        texts = [chance_text(chance, 0) if chance * 100 >= 6 else "" for chance in chances]
        axes.bar_label(drawn, texts, label_type="center", size=7.5, bbox=halo)
        starts = [start + length for start, length in zip(starts, lengths, strict=True)]
    axes.set_yticks(places, [wrapped(name, 30, 2) for name in names])
    axes.set(
        ylim=(len(names) - 0.5, -0.5), xlim=(0, 1), xlabel=labels[1], ylabel=wrapped(labels[0], 30)
    )
    axes.tick_params(axis="y", length=0)
    in_percent(axes.xaxis)
    return 0.34 * len(names) + 0.65, [Patch(**_style(place)) for place in range(len(series))]


def _style(place: int) -> dict[str, Any]:
    colour, _, _, hatch = look(place)
    fill = "white" if colour == "#000000" else colour
    return {"facecolor": fill, "hatch": hatch, "edgecolor": INK, "linewidth": 0.4}
