"""The plain form, which every other is rewritten as, and which a campaign stores."""

import re
from typing import NamedTuple

from rollwright import limits
from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.draft import Draft, NotATable
from rollwright.random_tables.forms.faces import faces, is_blank
from rollwright.random_tables.forms.headings import is_over_rolls
from rollwright.random_tables.forms.throws import throw_for
from rollwright.rules import Notation
from rollwright.rules.tables import Row
from rollwright.spreadsheets.cells import FileLine, is_date, readable
from rollwright.words import counted, listed, quoted

_LOOKED_UP = re.compile(
    r"(?:\w+ )?(?:level|lvl|xp)|cost|price|cr|challenge(?: rating)?|page", re.IGNORECASE
)
_MOST_NAMED = 12


class Layout(NamedTuple):
    dice: Notation
    modifier: str  # What the header adds to the dice.
    rows: list[Row[int]]  # Each has the place of its line in `cells`. Several may have one line.
    cells: list[list[str]]  # With one header and no titles. They read back as themselves.
    remarks: list[str]


def for_rolling(draft: Draft, among_others: bool) -> Draft:
    """Refuses a chart in which things are looked up, unless it is what was asked for."""
    if any(map(is_over_rolls, draft.firsts)) or draft.named:
        return draft
    heading, firsts = draft.heading(0), [cell for cell in draft.column(0) if not is_blank(cell)]
    ranged = sum(bool(faces(cell)) or is_date(cell) for cell in firsts)
    is_chart = len(draft.header) > 1 and _LOOKED_UP.fullmatch(heading)
    if (is_chart and among_others) or 2 * ranged < len(firsts):
        column = f"first column, {quoted(heading)}," if heading else "first column"
        raise NotATable(
            f"Its {column} doesn't hold rolls of the dice. To roll on it, give it a first column "
            "of numbers under their dice, such as `d20`."
        )
    remark = f"It names no dice, so the numbers under {quoted(heading)} are taken for rolls."
    return draft.saying(remark) if is_chart else draft


def plain(draft: Draft) -> Layout:
    header, body = draft.header, draft.body
    if len(body) > limits.SHEET_ROWS:
        raise limits.past(limits.SHEET_ROWS, "rows in a table")
    columns = len(header) if len(header) > 1 else max(min(len(line.cells) for line in body), 2)
    rows = [row for place, line in enumerate(body, 1) for row in _rows(line, place, columns)]
    rows += _zeros(draft, rows)
    throw = throw_for(draft, rows)
    columns = max(columns, *(len(line.cells) for line in body))
    cells = [_header(header, columns, throw.heading), *(line.cells for line in body)]
    return Layout(
        throw.dice,
        throw.modifier,
        throw.rows,
        [[*map(str, row), *[""] * (columns - len(row))] for row in cells],
        [*filter(None, [*draft.remarks, throw.remark, _left_out(draft, cells[0])])],
    )


def _rows(line: FileLine, place: int, columns: int) -> list[Row[int]]:
    number, cells = line.number, line.cells
    covered = faces(cells[0])
    if not covered and is_date(cells[0]):
        raise InvalidRequest(
            f"Row {number} has the date {quoted(cells[0])}, which a spreadsheet may have made "
            "of a range. Format the column as text, or write the range like `4 to 7`."
        )
    for cell in cells[:2]:
        readable(cell, f"Row {number}")
    if not covered:
        raise InvalidRequest(
            f"Row {number} starts with {quoted(cells[0]) if cells[0] else 'an empty cell'}, where "
            "a number or a range belongs: `3`, `4-7`, `-4 to -2`, `19+` or `2 or less`."
        )
    if len(cells) < 2 or not cells[1]:
        raise InvalidRequest(f"Row {number} has no text after {quoted(cells[0])}.")
    if line.width and len(cells) > columns:
        raise InvalidRequest(
            f"Row {number} has more cells than the table has columns. If "
            f"{quoted(cells[columns])} is part of the text, put the text in double quotes, or in "
            "Markdown write `|` as `\\|`."
        )
    where = f"row {number} ({quoted(cells[0])})"
    return [Row(low, high, place, where) for low, high in covered]


def _zeros(draft: Draft, rows: list[Row[int]]) -> list[Row[int]]:
    """`9,0` is two faces of a d10, unless a spreadsheet has given every number a decimal comma."""
    firsts = draft.column(0)
    if "9,0" not in firsts or "1,0" in firsts or max(row.high for row in rows) != 9:
        return []
    return [row._replace(low=0, high=0) for row in rows if row.low == 9]


def _header(header: list[str], columns: int, dice: str) -> list[str]:
    """The dice go in its first cell, from whichever line named them."""
    first, second, *others = [*header * (len(header) > 1), *[""] * columns][:columns]
    others = [cell or f"Column {number}" for number, cell in enumerate(others, 3)]
    return [dice or first or "Roll", second or "Result", *others]


def _left_out(draft: Draft, header: list[str]) -> str:
    above = [*(cell for line in draft.titles for cell in line.cells), *draft.header]
    kept = {"", *header}
    titles = [cell for cell in dict.fromkeys(above) if cell not in kept]
    named = list(map(quoted, titles[:_MOST_NAMED]))
    named += [counted(len(titles) - _MOST_NAMED, "other cell")] * (len(titles) > _MOST_NAMED)
    return f"Above the rows, and not rolled: {listed(named, 'and')}." if titles else ""
