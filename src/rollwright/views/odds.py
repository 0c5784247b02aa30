"""The views of exact odds and of a sample, and the words that the other views share with them."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rollwright import limits
from rollwright.errors import PastLimit
from rollwright.probability.spread import Spread, in_order, interval
from rollwright.remedies import Give
from rollwright.rules.game import TABLES
from rollwright.values import approximate, fractions_over, percent, shown
from rollwright.views.bands import READINGS, Band, banded, grouped_note, labels, weights_of
from rollwright.views.chances import fraction_text, rarity_text, retold
from rollwright.views.view import Column, Panel, Room, View
from rollwright.words import counted, listed, printable

# As measured: the bytes for each value, and how often a fraction's text is held at once.
_BYTES_A_LINE, _BYTES_AS_DATA, _COPIES = 1_100, 700, 5
_SHORT_FRACTION = 24
_MOST_ACROSS = 16
_NOISE = 1e-9  # What is unresolved may move a mean by up to about this.


def odds_view(spread: Spread, room: Room) -> View:
    if room.rows is None:
        check_listable(spread, room.fractions, _BYTES_A_LINE)
    bands = banded(spread, room)
    if spread.is_numeric:
        chances = [_chances(r, weights_of(spread, bands, r), spread.total) for r in READINGS]
    else:
        chances = [_chances("chance", weights_of(spread, bands), spread.total)]
    if room.retells:
        for place, reading in enumerate(READINGS[: len(chances)]):
            exact = (Fraction(w, spread.total) for w in weights_of(spread, bands, reading))
            chances[place] = retold(chances[place], exact, spread.unresolved)
    fractions, notes = _fractions(spread, bands) if room.fractions else ([], [])
    panels = [Panel("list", [labels(spread, bands), *chances, *fractions])]
    if room.readings and spread.is_numeric:
        panels = [
            Panel("list", [labels(spread, bands, reading), column], reading=reading)
            for reading, column in zip(READINGS, chances, strict=True)
        ]
    if spread.of.count(",") == 1 and not room.fractions:
        grid, left_out = _grid(spread, room)
        view = _view(spread, bands, room, [grid])._replace(left_out=left_out)
    else:
        view = _view(spread, bands, room, panels)
    if room.retells:
        view = view._replace(retold=_retold_figures(spread, view))
    return view._replace(notes=[*view.notes, *notes, *unresolved_note(spread.unresolved)])


def sample_view(spread: Spread, room: Room) -> View:
    bands, n = banded(spread, room), spread.total
    counts = weights_of(spread, bands)
    columns = [
        labels(spread, bands),
        Column("rolls", [f"{count:,}" for count in counts]),
        _chances("share", counts, n),
        Column("95% interval", [" to ".join(map(chance_text, interval(c, n))) for c in counts]),
    ]
    view = _view(spread, bands, room, [Panel("list", columns)])
    return view._replace(about=counted(n, "simulated roll"), is_sample=True)


def check_listable(spread: Spread, fractions: bool, each: int = _BYTES_AS_DATA) -> None:
    """Written out one by one, values take several times the memory that finding them did."""
    digits = math.log10(spread.total)
    if fractions and digits <= limits.TOTAL_DIGITS:
        each += round(2 * digits * _COPIES)
    if len(spread.values) * each > limits.BUDGET_BYTES:
        raise PastLimit(
            f"Listing all {len(spread.values):,} values would need more than the "
            f"{limits.BUDGET_BYTES / 1e9:g} GB allowed. Ask for only the grouped rows.",
            Give("Ask for fewer values", {"given": "10..20"}),
        )


def chance_text(chance: Fraction | float, places: int = 2) -> str:
    return percent(*chance.as_integer_ratio(), places)


def is_noise(number: Fraction | float, unresolved: Fraction) -> bool:
    """Whether only what is unresolved may keep a mean from 0, as it does for `5d6!-21`."""
    return bool(unresolved) and number != 0 and -_NOISE < number < _NOISE


def mean_text(spread: Spread) -> str:
    return "~0" if is_noise(spread.mean, spread.unresolved) else approximate(spread.mean)


def proviso_text(request: str, aim: str | None, given: Sequence[Any] | None) -> str:
    """The aim and the condition for which the figures hold."""
    met = " and ".join(listed(map(shown, part)) for part in given_by_field(request, given))
    return ", ".join(filter(None, [aim_text(aim), met and f"given {met}"]))


def given_by_field(request: str, given: Sequence[Any] | None) -> list[list[Any]]:
    """Each part has one field's values, and all parts hold. `field=` starts one."""
    parts: list[list[Any]] = []
    is_table = request.startswith(f"{TABLES}.")  # Its rows may have a `=` of their own.
    for label in given or ():
        if not parts or ("=" in str(label) and not is_table):
            parts.append([])
        parts[-1].append(label)
    return parts


def aim_text(aim: str | None) -> str:
    return f"best play for {printable(aim)}" if aim else ""


def unresolved_note(unresolved: Fraction) -> list[str]:
    if not unresolved:
        return []
    power = math.floor(math.log10(max(float(unresolved), 1e-300))) + 1
    return [f"Unresolved: under 1e{power}, from dice that can go on without end."]


def _view(spread: Spread, bands: Sequence[Band], room: Room, panels: Sequence[Panel]) -> View:
    figures, said = [], []
    # Given a hit, it goes without saying that the roll succeeds.
    if spread.success is not None and not (spread.given and spread.success in (0, 1)):
        name = _success_name(spread)
        figures.append((name, chance := chance_text(spread.success)))
        said.append(f"{name}: {chance}.")
    yes_or_no = spread.success is not None and list(spread.values) == [0, 1]
    if spread.is_numeric and len(spread.values) > 1 and not yes_or_no:
        mean, sd = mean_text(spread), approximate(spread.sd)
        median = shown(spread.quantile(Fraction(1, 2)))
        figures += [("Mean", mean), ("Standard deviation", sd), ("Median", median)]
        said.append(f"Mean {mean}, sd {sd}, median {median}.")
    return View(
        spread,
        printable(spread.request),
        panels,
        given=proviso_text(spread.request, spread.aim, spread.given),
        summary=[" ".join(said)] if said else [],
        figures=figures,
        left_out=grouped_note(spread, bands, room),
        notes=list(spread.remarks),
    )


def _retold_figures(spread: Spread, view: View) -> list[tuple[str, str, str]]:
    names, left, found = [name for name, _ in view.figures], spread.unresolved, []
    if spread.success is not None and _success_name(spread) in names:
        texts = fraction_text(spread.success, left), rarity_text(spread.success, left)
        found.append((_success_name(spread), *texts))
    if "Mean" in names:
        found.append(("Mean", fraction_text(spread.mean, left), ""))
    return found


def _success_name(spread: Spread) -> str:
    """Beside another field's values, a bare "Success" would seem to be about them."""
    return "Success" if spread.of == "outcome" else "Success of the roll"


def _grid(spread: Spread, room: Room) -> tuple[Panel, list[str]]:
    """Two fields, with the chances of each alone in the margins. The one with fewer goes across."""
    across, down = sorted((0, 1), key=lambda place: len({pair[place] for pair in spread.values}))
    narrow = room._replace(rows=room.rows and _MOST_ACROSS, names=room.names and _MOST_ACROSS)
    sides = [_margin(spread, down, room), _margin(spread, across, narrow)]
    (row_of, rows, row_notes), (column_of, headings, column_notes) = sides
    weights: dict[tuple[int, int], int] = Counter()
    for pair, weight in zip(spread.values, spread.weights, strict=True):
        for row in (row_of[shown(pair[down])], len(rows)):
            for column in (column_of[shown(pair[across])], len(headings)):
                weights[row, column] += weight
    tallest = max(
        w for (row, column), w in weights.items() if row < len(rows) and column < len(headings)
    )
    names = spread.of.split(",")
    columns = [Column(f"{names[down]} \\ {names[across]}", [*rows, "all"])]
    for column, heading in enumerate([*headings, "all"]):
        cells = [weights[row, column] for row in range(len(rows) + 1)]
        texts = [percent(weight, spread.total) if weight else "-" for weight in cells]
        shares = [weight / tallest if column < len(headings) else None for weight in cells[:-1]]
        columns.append(Column(heading, texts, [*shares, None]))
        if room.retells:
            exact = (Fraction(weight, spread.total) for weight in cells)
            columns[-1] = retold(columns[-1], exact, spread.unresolved)
    return Panel("grid", columns), [*row_notes, *column_notes]


def _margin(spread: Spread, place: int, room: Room) -> tuple[dict[str, int], list[str], list[str]]:
    """For one field of two: the row of each value, by its text, the rows' labels, and any note."""
    values = {shown(pair[place]): pair[place] for pair in spread.values}
    weights = Counter[str]()
    for pair, weight in zip(spread.values, spread.weights, strict=True):
        weights[shown(pair[place])] += weight
    found = list(values.values())
    texts = [shown(found[at]) for at in in_order(found, listed=found)]
    alone = Spread("", "", [values[t] for t in texts], [weights[t] for t in texts], spread.total)
    bands = banded(alone, room)
    rows = {texts[at]: row for row, band in enumerate(bands) for at in band.places}
    return rows, list(labels(alone, bands).texts), grouped_note(alone, bands, room)


def _chances(heading: str, weights: Sequence[int], total: int) -> Column:
    tallest = max(weights)
    return Column(heading, [percent(w, total) for w in weights], [w / tallest for w in weights])


def _fractions(spread: Spread, bands: Sequence[Band]) -> tuple[list[Column], list[str]]:
    """A column, if any fraction is short enough to write, and a note, if any is not."""
    exact = list(map(fractions_over(spread.total), weights_of(spread, bands)))
    texts = [text or "-" for text in exact]
    are_long = max(map(len, texts)) > _SHORT_FRACTION
    column = Column("fraction", texts, holds="text" if are_long else "figures")
    note = "Fractions of over 1,000 digits are left out. Python's `odds()` has them."
    return [column] if any(exact) else [], [] if all(exact) else [note]
