"""The lines of cells that every kind of file is read into, and the guards on a CSV's cells."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

from rollwright import limits
from rollwright.errors import InvalidFile, InvalidRequest, PastLimit
from rollwright.words import UNPRINTABLE, counted, quoted

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\ufffe\uffff]")
_MONTH = r"(jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{_MONTH}.*|{_MONTH}[-/. ]+\d.*"
    r"|\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}.*|\d+/\d+|\d+月\d+日",
    re.IGNORECASE,
)
_RANGE_OR_DICE = re.compile(r"\d{1,3} ?[-–:] ?\d{1,3}|\d*d\d+.*", re.IGNORECASE)


class FileLine(NamedTuple):
    """A row that isn't empty. Its number is the one that a spreadsheet or an editor shows."""

    number: int
    cells: list[str]  # Without the empty ones at the end.
    width: int = 0  # How many it was typed with, in a file where one can be left out by mistake.


class TextLine(NamedTuple):
    """A line of a document, without the spaces around it or the marks of a quotation."""

    number: int
    indent: int
    text: str


# How a section is set out. A `GRID` is a document's table, and `LINES` are a list with no marks.
SHEET, GRID, NUMBERED, BULLETS, LINES = "sheet", "grid", "numbered", "bullets", "lines"
LONE_ROW = "It is a row by itself, apart from any table."


class FileSection(NamedTuple):
    """A worksheet, or one table or list of a document."""

    title: str  # Its caption, or else the last of its headings.
    lines: list[FileLine]
    form: str = SHEET
    headings: tuple[str, ...] = ()  # Those that it stands under, outermost first.
    lead: str = ""  # The paragraph that leads up to it.
    is_headed: bool = False  # Its first line is marked as a header.
    aside: str = ""  # Why it is no part of what the file has to say, as code is not.
    doubt: str = ""  # Why it could be two things.
    remark: str = ""  # What was assumed in reading it.

    @property
    def label(self) -> str:
        """How a message names it."""
        return self.title or (f"line {self.lines[0].number}" if self.lines else "")


# How well some rows fit what the caller expects: 0 for not at all.
Fit = Callable[[list[FileLine]], float]


class Doubtful(str):
    """A workbook's cell that may not be what was typed, such as a date that may have been `2-8`."""

    cause: str

    def because(self, cause: str) -> Self:
        self.cause = cause
        return self


class Unreadable(Doubtful):
    """A workbook's cell that has no sure value. It is a fault only in a column that is used."""


def readable(cell: str, where: str, allows_doubt: bool = False) -> str:
    if isinstance(cell, Unreadable if allows_doubt else Doubtful):
        raise InvalidRequest(f"{where} has {cell.cause}")
    return cell


def doubts_remark(lines: Iterable[FileLine]) -> str:
    """For an import's entry: the cells that were read in spite of a doubt."""
    doubts = [cell for line in lines for cell in line.cells if isinstance(cell, Doubtful)]
    if not doubts:
        return ""
    others = f" and {counted(len(doubts) - 1, 'other')}" if doubts[1:] else ""
    return f"Check this cell{others}: {doubts[0].cause}"


def is_range_or_dice(cell: str) -> bool:
    return _RANGE_OR_DICE.fullmatch(cell) is not None


@contextmanager
def located(where: str) -> Iterator[None]:
    try:
        yield
    except (InvalidRequest, PastLimit) as error:
        raise InvalidRequest(f"{where}: {error.problem}", *error.remedies) from None


@contextmanager
def blamed(file: str) -> Iterator[None]:
    try:
        yield
    except InvalidRequest as error:
        raise InvalidFile(f"{file}: {error.problem}", *error.remedies) from None


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def cell_text(text: str) -> str:
    """Text that every kind of file can hold, and give back the same."""
    if len(text := tidy(text)) > limits.CELL_CHARACTERS:
        raise limits.past(limits.CELL_CHARACTERS, "characters in a cell")
    if UNPRINTABLE.search(text):
        raise InvalidRequest(f"{quoted(text)} has a control character. Take it out.")
    return text


def lines_of(rows: Iterable[tuple[int, list[str]]], typed: bool) -> list[FileLine]:
    """From numbered rows of tidy cells. Rows and columns that are wholly empty are left out."""
    lines, count = [], 0
    for number, cells in rows:
        width = len(cells) * typed
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            limits.check_cell_length(max(cells, key=len), number)
            lines.append(FileLine(number, cells, width))
        count = max(count, len(cells))
        limits.check_rows(len(lines))
        limits.check_cells(count * len(lines))
    used = {place for line in lines for place, cell in enumerate(line.cells) if cell}
    if len(used) == count:
        return lines
    return [
        line._replace(cells=[cell for place, cell in enumerate(line.cells) if place in used])
        for line in lines
    ]


_DICE = re.compile(r"\d+d[\d%F({]")
# What begins with a letter and still isn't text to a spreadsheet: a truth value, a date or money,
# in the commoner languages.
_CONVERTED = re.compile(
    r"""(true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar)\s*$
    | (?=.*\d) (?![ap]m?\b) (?: [\d\W] | [ap]m?\b
        | (?:jan|jän|ene|gen|feb|f[eé]v|m[aä]r|mrz|mrt|a[pbv]r|ma[iyg]|mei|ju[ilnm]|giu|lug|aug|ago
            |ao[uû]|se[pt]|o[cktu]t|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)[^\W\d]{0,6}
          (?![^\W\d]) )++$
    | (r|kr|fr|rs|rp|zł|usd|eur|gbp|chf|[a-z]{1,2}\$)[\s.+-]*\d[\d\s.,]*$
    | sep=""",
    re.IGNORECASE | re.VERBOSE,
)
# Where the list separator is a semicolon, Excel ignores our quotes and starts cells at these.
_BREAK, _FORMULA = r"(?<=[;\t\r\n])", r"""(?=[ "]*[-=+@]|')"""
_INNER, _INNER_GUARD = re.compile(_BREAK + _FORMULA), re.compile(f"{_BREAK}'{_FORMULA}")


def guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet could run, or read as a date or number."""
    text = _INNER.sub("'", text)
    return f"'{text}" if _at_risk(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`. An apostrophe that it wouldn't have put there stays."""
    if text.startswith("'") and _at_risk(text[1:]):
        text = text[1:]
    return _INNER_GUARD.sub("", text)


def _at_risk(text: str) -> bool:
    if text[:1].isalpha():
        return _CONVERTED.match(text) is not None
    return bool(text) and not _DICE.match(text)
