"""The view of a comparison: a column for each request, and for its difference from the first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from typing import Any

from rollwright.probability.budget import Budget
from rollwright.probability.spread import Spread
from rollwright.values import approximate
from rollwright.views.bands import EXACTLY, READINGS, Band, banded, grouped_note, labels, weights_of
from rollwright.views.chances import retold
from rollwright.views.odds import chance_text, mean_text, proviso_text, unresolved_note
from rollwright.views.view import Column, Panel, Room, View
from rollwright.words import printable
from rollwright.workbench.comparisons import Lineup, line_up

_LONGEST_DIFFERENCE = 22


def comparison_view(lineup: Lineup, room: Room) -> View:
    lineup = _with_verdicts_alike(lineup)
    names, key = list(map(printable, lineup.labels)), []
    if max(map(len, names)) > room.heading:
        letters = [chr(ord("A") + place) for place in range(len(names))]
        names, key = letters, [f"{x}: {name}" for x, name in zip(letters, names, strict=True)]
    mixture = _mixture(lineup.aligned)
    bands = banded(mixture, room)
    if room.readings and mixture.is_numeric:
        panels = [_panel(lineup, names, bands, r, room)._replace(reading=r) for r in READINGS]
    else:
        panels = [_panel(lineup, names, bands, EXACTLY, room)]
    pairs, left_out = lineup.beats, grouped_note(mixture, bands, room)
    if room.rows is not None and len(pairs) > room.rows:
        pairs = [pair for pair in pairs if pair.first == 0]
        left_out.insert(0, room.left_out(f"{len(lineup.beats) - len(pairs)} more pairs"))
    summary = [
        f"{names[pair.first]} is higher than {names[pair.second]} {chance_text(pair.wins)} of the "
        f"time, equal {chance_text(pair.ties)} and lower {chance_text(pair.loses)}."
        for pair in pairs
    ]
    unresolved = [part.unresolved for part in lineup.spreads] + [b.unresolved for b in lineup.beats]
    remarks = (remark for spread in lineup.spreads for remark in spread.remarks)
    return View(
        lineup,
        printable(_title(lineup, names)),
        panels,
        given=proviso_text(mixture.request, mixture.aim, mixture.given),
        key=key,
        summary=summary,
        left_out=left_out,
        notes=[*dict.fromkeys(remarks), *unresolved_note(max(unresolved))],
    )


def _with_verdicts_alike(lineup: Lineup) -> Lineup:
    """One request's 1, another's true and a third's `success` are one row. So are failures."""
    kinds = set(map(type, lineup.values))
    has_verdict = any(one.is_verdict for one in lineup.spreads)
    if lineup.aligned[0].is_numeric or kinds == {bool} or not has_verdict:
        return lineup
    spreads = [
        replace(one, values=[("failure", "success")[value] for value in one.values])
        if one.is_verdict
        else one
        for one in lineup.spreads
    ]
    named = [value for value in lineup.values if isinstance(value, Enum | str)]
    return line_up(lineup.labels, spreads, [*named, "success", "failure"], Budget())


def _title(lineup: Lineup, names: list[str]) -> str:
    """For one rule, what the requests share. Else the requests themselves."""
    requests = [spread.request for spread in lineup.spreads]
    first, *others = (request.split(" ") for request in requests)
    if requests != lineup.labels and all(words[0] == first[0] for words in others):
        return " ".join(word for word in first if all(word in words for words in others))
    return " against ".join(requests if names == lineup.labels else names)


def _mixture(spreads: Sequence[Spread]) -> Spread:
    """Rows are grouped by the average of the odds, so that none loses its own hump in a tail."""
    shares = ([(weight << 60) // s.total for weight in s.weights] for s in spreads)
    mixed = list(map(sum, zip(*shares, strict=True)))
    return replace(spreads[0], weights=mixed, total=sum(mixed))


def _panel(
    lineup: Lineup, names: list[str], bands: Sequence[Band], reading: str, room: Room
) -> Panel:
    spreads, first = lineup.spreads, lineup.aligned[0]
    chances = [
        [Fraction(w, s.total) for w in weights_of(s, bands, reading)] for s in lineup.aligned
    ]
    rows, more = [_row(row) for row in zip(*chances, strict=True)], {}
    successes = [spread.success for spread in spreads]
    if None not in successes and (first.of != "outcome" or len(first.values) > 2):
        more["any success"] = _row(successes)
    if first.is_numeric:
        means, sds = [spread.mean for spread in spreads], [spread.sd for spread in spreads]
        is_exact = not any(spread.unresolved for spread in spreads)
        more["mean"] = [*map(mean_text, spreads), *_gaps(means, approximate, is_exact)]
        more["sd"] = [*map(approximate, sds), *_gaps(sds, approximate, is_exact)]
    changes = ["difference"] if len(names) == 2 else [f"{name} - {names[0]}" for name in names[1:]]
    if max(map(len, changes)) > _LONGEST_DIFFERENCE:
        changes = [f"{name} - first" for name in names[1:]]
    texts = zip(*rows, *more.values(), strict=True)
    columns = list(map(Column, [*names, *changes], texts))
    tallest = max(map(max, chances))
    for place, own in enumerate(chances):
        shares = [float(chance / tallest) for chance in own]
        columns[place] = columns[place]._replace(shares=[*shares, *[None] * len(more)])
        if room.retells:
            success = [spreads[place].success or Fraction(0)] * ("any success" in more)
            columns[place] = retold(columns[place], [*own, *success], spreads[place].unresolved)
    heads = labels(first, bands, reading)
    return Panel("sides", [heads._replace(texts=[*heads.texts, *more]), *columns])


def _row(chances: Sequence[Any]) -> list[str]:
    return [*map(chance_text, chances), *_gaps(chances, chance_text)]


def _gaps(figures: Sequence[Any], write: Callable[[Any], str], is_exact: bool = True) -> list[str]:
    """From the first. Unless exact they are rounded, or what is unresolved would show as one."""
    gaps = [figure - figures[0] for figure in figures[1:]]
    gaps = gaps if is_exact else [round(gap, 9) for gap in gaps]
    signed = [f"{'+' if gap > 0 else '-'}{write(abs(gap))}" if gap else "0" for gap in gaps]
    return ["~0" if "<" in gap else gap for gap in signed]
