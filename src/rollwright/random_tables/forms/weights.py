"""A column headed `Weight` or `Frequency`: one die of their sum, with the rows in order."""

import re

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.draft import TITLES, Draft, NotATable, cell_at, trimmed
from rollwright.random_tables.forms.faces import extent, faces, spans_of, written
from rollwright.random_tables.forms.headings import is_over_rolls
from rollwright.spreadsheets.cells import FileLine, readable
from rollwright.spreadsheets.titles import labels_a_sum
from rollwright.words import listed, quoted

_HEADING = re.compile(r"(?:weight(?:s|ing)?|freq(?:\.|uency)?)(?: ?\(?%\)?)?[*†:]?", re.IGNORECASE)
_WEIGHT = re.compile(r"([0-9]{1,9})(?:[.,]0)? ?%?[*†‡]?")
_OF_GOODS = re.compile(r"\b(?:cost|price)\b", re.IGNORECASE)


def weight_column(lines: list[FileLine]) -> tuple[int, int] | None:
    """The line and the place of such a heading, if it stands over numbers."""
    for start, line in enumerate(lines[:TITLES]):
        if faces(line.cells[0]):
            break
        places = [place for place, cell in enumerate(line.cells) if _HEADING.fullmatch(cell)]
        # Where there are both, `Weight` is how heavy a thing is.
        for place in sorted(places, key=lambda place: line.cells[place].lower())[:TITLES]:
            below = [cell_at(under.cells, place) for under in lines[start + 1 :]]
            numbers = sum(_WEIGHT.fullmatch(cell) is not None for cell in below)
            if len(line.cells) > 1 and numbers and 2 * numbers >= len(below):
                return start, place
    return None


def weighted(lines: list[FileLine], dialect: str) -> Draft | None:
    if (found := weight_column(lines)) is None:
        return None
    start, place = found
    header, heading = lines[start].cells, lines[start].cells[place]
    rows = [line for line in lines[start + 1 :] if line.cells != header]
    firsts = [line.cells[0] for line in rows]
    if _is_numbered(header[0], firsts, place) or any(
        is_over_rolls(line.cells[0]) and place for line in lines[:start]
    ):
        return None
    _check_header(header, heading)
    remarks = [f"The column {quoted(heading)} gives each row that many faces, in order."]
    body, never, total = [], list[str](), 0
    for line in rows:
        weight = _weight(line, place)
        results = trimmed([*line.cells[:place], *line.cells[place + 1 :]])
        if total and results and labels_a_sum(results[0]):
            if weight != total:
                raise InvalidRequest(
                    f"Row {line.number}, {quoted(results[0])}, looks like a sum, but the rows "
                    f"above it come to {total}. Remove it, or call it something else."
                )
            remarks.append(f"Row {line.number} is the sum of the weights, and is not rolled.")
            continue
        if weight:
            body.append(line._replace(cells=[written(total + 1, total + weight), *results]))
        else:
            never += filter(None, results)
        total += weight
    if not total:
        raise InvalidRequest(f"Every row has 0 under {quoted(heading)}, so none can be rolled.")
    if never:
        remarks.append(f"With a weight of 0, and left out: {listed(map(quoted, never), 'and')}.")
    header = [f"d{total}", *header[:place], *header[place + 1 :]]
    return Draft(lines[:start], header, body, dialect, tuple(remarks))


def passed_over(draft: Draft) -> Draft:
    """Rows that have their own numbers are rolled by those."""
    for heading in filter(_HEADING.fullmatch, draft.header[1:]):
        return draft.saying(f"The rows are numbered, so {quoted(heading)} doesn't change the odds.")
    return draft


def _is_numbered(heading: str, firsts: list[str], place: int) -> bool:
    spans = spans_of(firsts)
    covered = extent(spans)
    if place == 0:
        return covered is not None and any(low < high for low, high in spans)
    return is_over_rolls(heading) or (covered is not None and covered[0] in (0, 1, 11, 111))


def _check_header(header: list[str], heading: str) -> None:
    if header.count(heading) > 1:
        raise InvalidRequest(
            f"The header has {quoted(heading)} twice, which could be one table or two. "
            "Put each table's rows in one column."
        )
    if heading.lower().startswith("weight") and any(map(_OF_GOODS.search, header)):
        raise NotATable(
            f"Beside prices, {quoted(heading)} may be how heavy each thing is. "
            "If it is how often each is rolled, head it `Frequency`."
        )


def _weight(line: FileLine, place: int) -> int:
    cell = readable(cell_at(line.cells, place), f"Row {line.number}")
    if weight := _WEIGHT.fullmatch(cell):
        return int(weight[1])
    raise InvalidRequest(
        f"Row {line.number} has {quoted(cell) if cell else 'an empty cell'} for its weight, "
        "where a whole number belongs."
    )
