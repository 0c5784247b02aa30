"""The forms in which people write a table, and how each is rewritten as the plain one.

The plain form has a range and then its results in each line, under a header that names the dice.
Every other form is a function, in a file of its own, that is listed below. It says in a remark
what it did, and refuses what could be two things.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from rollwright.errors import InvalidRequest
from rollwright.notation.expression import OURS
from rollwright.random_tables.forms import beside, continued, grids, lists, ranges, weights
from rollwright.random_tables.forms.draft import NO_ROWS, NotATable, draft_of, starts_the_rows
from rollwright.random_tables.forms.faces import faces
from rollwright.random_tables.forms.plain import Layout, for_rolling, plain
from rollwright.spreadsheets.cells import FileLine, is_date

__all__ = ["NO_ROWS", "Layout", "NotATable", "fit", "layout", "numbered", "plain_layout"]

# Forms whose lines don't start with a range. The first that knows the lines makes the draft.
_STARTS = (lists.spaced, lists.listed, ranges.in_a_later_column, weights.weighted, grids.sideways)
# Forms whose lines do. Each rewrites the draft in turn, or gives it back as it is.
_REWRITES = (
    continued.without_dashes,
    ranges.in_two_columns,
    ranges.for_each_level,
    grids.two_way,
    beside.unfolded,
    continued.joined,
    weights.passed_over,
)


def layout(lines: list[FileLine], dialect: str, among_others: bool) -> Layout:
    lines, footnotes = continued.without_footnotes(lines)
    draft = next(filter(None, (form(lines, dialect) for form in _STARTS)), None)
    draft = draft or draft_of(lines, dialect)
    draft = for_rolling(draft.saying(*footnotes), among_others)
    for form in _REWRITES:
        draft = form(draft)
    return plain(draft)


def plain_layout(lines: list[FileLine], dialect: str, doubt: InvalidRequest) -> Layout:
    """For cells that were stored as the plain form, before the `doubt` was known."""
    remark = f"It is rolled by its first column, as when it was added, but: {doubt.problem}"
    return plain(draft_of(lines, dialect, remark))


def fit(lines: list[FileLine]) -> float:
    """How like a table's the cells are, to choose among ways of cutting a file into them."""
    if ranges.dice_column(lines, OURS) or weights.weight_column(lines):
        return len(lines)
    firsts = (line.cells[0] for line in lines if len(line.cells) > 1)
    # Cut at the wrong separator, `1,2;Rain` would have the range `1` and the text `2;Rain`.
    ranged = sum(
        1 + ("," in first) if faces(first) else is_date(first) for first in firsts if first
    )
    return ranged or float(grids.ranges_across(lines) is not None)


def numbered(rows: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    """Cells that are in no file count from the row under the header, as an editor shows them."""
    rest = iter(rows)
    first = next(rest, [])
    is_header = not (first and starts_the_rows(FileLine(1, first)))
    return enumerate(chain([first], rest), 0 if is_header else 1)
