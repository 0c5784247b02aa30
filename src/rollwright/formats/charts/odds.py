"""Charts of one request's odds, and of several side by side."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from rollwright.formats.charts import numbers
from rollwright.formats.charts.bars import MOST_BARS, Bar, draw_bars, draw_stacks
from rollwright.formats.charts.drawing import STACKED, Drawing
from rollwright.formats.charts.page import finished
from rollwright.probability.spread import Spread
from rollwright.values import shown
from rollwright.views.odds import chance_text, mean_text
from rollwright.views.view import View
from rollwright.words import kebab
from rollwright.workbench.comparisons import Lineup

_LONGEST_TITLE = 160


def odds_chart(view: View, source: Spread | Lineup, drawing: Drawing) -> Figure:
    figure, title, key = Figure(), view.title, []
    if isinstance(source, Spread):
        spreads, labels, subtitle, pairs = [source], [""], [view.subtitle, *view.summary], []
    else:
        spreads, labels, subtitle = list(source.aligned), list(source.labels), [view.subtitle]
        pairs = [] if all(map(_is_test, source.spreads)) else list(view.summary)
        key = list(map(_keyed, labels, source.spreads))
        if len(title) > _LONGEST_TITLE and drawing.title is None:  # The key names them.
            title = f"{len(spreads)} requests, side by side"
    if all(map(_is_test, spreads)):
        words = [("failure", "success")[value] for value in spreads[0].values]
        spreads = [replace(spread, values=words) for spread in spreads]
    notes: list[str] = []
    measure = "share" if view.is_sample else "chance"
    if STACKED in drawing.styles:
        key = list(map(shown, spreads[0].values))
        parts = [[Fraction(s.weights[at], s.total) for s in spreads] for at in range(len(key))]
        height, marks = draw_stacks(figure, labels, parts, ("", measure))
    else:
        height, notes, marks = _draw(figure, spreads, labels, drawing, measure)
    marked = list(zip(marks, key, strict=True)) if key else []
    return finished(figure, height, title, subtitle, [*pairs, *notes, *view.notes], marked)


def _is_test(spread: Spread) -> bool:
    """Notation with a comparison: 1 is a success, and 0 a failure."""
    return spread.is_numeric and spread.is_verdict


def _keyed(label: str, spread: Spread) -> str:
    if spread.is_numeric and not _is_test(spread):
        return f"{label} (mean {mean_text(spread)})"
    success = spread.success
    return label if success is None else f"{label} (success {chance_text(success, 1)})"


def _draw(
    figure: Figure, spreads: Sequence[Spread], labels: Sequence[str], drawing: Drawing, measure: str
) -> tuple[float, list[str], list[Artist]]:
    name = kebab(spreads[0].of)
    if numbers.can_draw(spreads[0]):
        return numbers.HEIGHT, *numbers.draw_numbers(
            figure, spreads, (name, measure), labels, drawing
        )
    drawing.check("named outcomes", STACKED)
    values = spreads[0].values
    likeliest = sorted(
        range(len(values)), key=lambda place: -max(s.weights[place] / s.total for s in spreads)
    )
    kept = sorted(likeliest[: max(2, MOST_BARS // len(spreads))])
    chances = [[Fraction(s.weights[place], s.total) for place in kept] for s in spreads]
    series = [[Bar(float(chance), chance_text(chance, 1)) for chance in row] for row in chances]
    height, marks = draw_bars(figure, [shown(values[p]) for p in kept], series, (name, measure))
    notes = []
    if others := len(values) - len(kept):
        rests = [1 - s.unresolved - sum(row) for s, row in zip(spreads, chances, strict=True)]
        notes = [f"Not drawn: {others:,} more, none likelier {numbers.in_all(rests)}."]
    return height, notes, marks
