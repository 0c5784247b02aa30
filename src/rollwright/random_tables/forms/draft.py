"""A table on its way to the plain form, and where its header ends and its rows begin."""

import re
from typing import NamedTuple, Self

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.faces import faces
from rollwright.random_tables.forms.headings import DICE_IN_WORDS, Named, dice_named
from rollwright.spreadsheets.cells import FileLine, is_date

TITLES = 20  # Lines that may stand above a header that is looked for.
NO_ROWS = (
    "There are no rows. Put a number or a range in the first column, and its text in the second: "
    "`1-3,Bruised`. Chances go under the heading `Weight`. A plain list has one column, and two "
    "entries or more."
)


class NotATable(InvalidRequest):
    """Cells that aren't for rolling, such as a price list."""


class Draft(NamedTuple):
    titles: list[FileLine]  # The other lines above the rows.
    header: list[str]
    body: list[FileLine]
    dialect: str
    remarks: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return max(len(self.header), *(len(line.cells) for line in self.body))

    @property
    def named(self) -> Named | None:
        """The dice, if a line above the rows starts with them."""
        return next(filter(None, (dice_named(text, self.dialect) for text in self.firsts)), None)

    @property
    def firsts(self) -> list[str]:
        return [*(line.cells[0] for line in self.titles), *self.header[:1]]

    def heading(self, place: int) -> str:
        return cell_at(self.header, place)

    def column(self, place: int) -> list[str]:
        return [cell_at(line.cells, place) for line in self.body]

    def saying(self, *remarks: str) -> Self:
        return self._replace(remarks=(*self.remarks, *remarks))


def draft_of(lines: list[FileLine], dialect: str, *remarks: str) -> Draft:
    """From lines whose rows start with their ranges."""
    start = next((p for p, line in enumerate(lines) if starts_the_rows(line)), None)
    if start is None:
        raise NotATable(NO_ROWS)
    above = lines[:start]
    last = above[-1] if above else None
    top = next((line for line in reversed(above) if len(line.cells) > 1 and line.cells[0]), last)
    header = top.cells if top else []
    body = [line for line in lines[start:] if line.cells != header]
    return Draft([line for line in above if line is not top], header, body, dialect, remarks)


def starts_the_rows(line: FileLine) -> bool:
    """A mistyped first row must not pass for the header."""
    first, *others = line.cells
    has_number = re.match(r"[-+<>= ]*\d", first) and not DICE_IN_WORDS.search(first)
    return bool(others) and bool(faces(first) or has_number or is_date(first))


def cell_at(cells: list[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]
