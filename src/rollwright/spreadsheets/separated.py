"""CSV and TSV. The separator is the one that makes the lines fit best what the caller expects."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from rollwright import limits
from rollwright.errors import InvalidFile
from rollwright.spreadsheets.cells import FileLine, Fit, lines_of, tidy, unguarded

_SEPARATORS = "\t;,|"
_FACES = r"['\"]?[-+<>=≤≥]*\d[-–—\d+ ]*"
_FIRST_CELL = re.compile(rf"(?:{_FACES}|\d*d(?:\d+|%)\S*?) ?[,;|\t]", re.IGNORECASE)
# In a sentence a comma has a space after it, or is in a number of thousands.
_HAS_CELLS = re.compile(rf"\t|\||[,;](?! |$|(?<=\d,)\d{{3}}\b)|[,;] {_FACES}$")
_THOUSANDS = re.compile(r"\d+,\d{3}\b")
_ITEM = re.compile(r"[-*+•] |•|\d[-–\d]*[.):]\s")
_QUOTATION = re.compile(r'(?<=\t)"[^"\t\r\n]++" [^"\s][^\t\r\n]*+')
_GLANCE = 200


def is_separated(text: str, name: str) -> bool:
    """Whether it is rows of cells, and not a document whose sentences have commas."""
    lines = [line.strip(" ")[:1000] for line in text[:100_000].splitlines() if line.strip()]
    lines = [line for line in lines[:_GLANCE] if not line.startswith(("```", "†", "‡"))]
    if not lines or lines[0].lower().lstrip('"').startswith("sep="):
        return True
    if 2 * sum(bool(_ITEM.match(line)) for line in lines) > len(lines):
        return False
    if all(map(_FIRST_CELL.match, lines)):
        return True
    wide = [
        bool(_HAS_CELLS.search(line) or (_FIRST_CELL.match(line) and not _THOUSANDS.match(line)))
        for line in lines
    ]
    if name.lower().endswith((".csv", ".tsv")):
        return any(wide) or '"' in text or all("," in line or ";" in line for line in lines)
    if not any(wide):  # In a CSV of one column, just the lines that have a comma are in quotes.
        commas = [line for line in lines if "," in line]
        return bool(commas) and all(line[0] == line[-1] == '"' for line in commas)
    start = wide.index(True)  # Titles may stand above.
    if all(wide[start:]) and len(wide) - start > 1:
        return True
    if "\t" in lines[start]:  # As when a web page is pasted, with its prose.
        return False
    is_header = _FIRST_CELL.match(lines[start]) and "d" in lines[start][:4].lower()
    return bool(is_header and lines[start + 1 :]) or 2 * sum(wide) > len(wide)


def with_quotations_kept(text: str) -> str:
    """After a tab, `"Run!" she says` is as it was typed: CSV's own quotes end with their cell."""
    return _QUOTATION.sub(lambda cell: '"{}"'.format(cell[0].replace('"', '""')), text)


def separated_lines(text: str, name: str, fit: Fit) -> list[FileLine]:
    separators = _SEPARATORS
    if "```" in text:  # As when it is copied from a chat.
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if declared := re.match(r'"?sep=([^" \r\n])"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE):
        separators, text = declared[1], text[declared.end() :]
    separator = _likeliest(separators, text[:100_000], fit)
    # A spreadsheet may save a million empty rows after the last.
    last = len(text.rstrip(f"\r\n {separator}"))
    text = text[:last] + re.split(r"[\r\n]", text[last:], maxsplit=1)[0]
    limits.check_cells(text.count(separator))
    rows = list(_rows(text, separator, name))  # Counted before the slow work on each cell.
    limits.check_cells(sum(len(row) - row.count("") for row in rows))
    return lines_of(enumerate(map(_cells, rows), 1), typed=True)


def _likeliest(separators: str, text: str, fit: Fit) -> str:
    """If none fits, one that most lines have. Left in their text, it would pass for a list's."""
    fits = {separator: fit(_trial(text, separator)) for separator in separators}
    if any(fits.values()):
        return max(separators, key=fits.__getitem__)
    lines = [line for line in text.splitlines() if line.strip()][:_GLANCE]
    for separator in separators:
        between_cells = re.compile(rf"{re.escape(separator)}(?! |\d{{3}}\b)")
        if 2 * sum(bool(between_cells.search(line)) for line in lines) > len(lines):
            return separator
    return separators[0]


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _cells(row: list[str]) -> list[str]:
    return [tidy(unguarded(cell) if "'" in cell else cell) if cell else "" for cell in row]


def _trial(text: str, separator: str) -> list[FileLine]:
    rows = []
    with suppress(csv.Error):
        for row in islice(filter(any, _reader(io.StringIO(text, newline=""), separator)), 200):
            rows.append(_cells([cell[:1000] for cell in row[:1000]]))
    return lines_of(enumerate(rows, 1), typed=True)


def _rows(text: str, separator: str, name: str) -> Iterator[list[str]]:
    number, taken = 1, list[str]()

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            taken.append(line)
            yield line

    try:
        for row in _reader(lines(), separator):
            limits.check_rows(number)
            # `"Big" Al` is harmless on one line, but a stray quote can swallow the next rows.
            if len(taken) > 1:
                next(_reader(taken, separator, strict=True))
            taken.clear()
            yield row
            number += 1
    except csv.Error:
        if len(taken) == 1:
            limits.check_cell_length(taken[0], number)
        raise InvalidFile(
            f"{name}, row {number}: a double quote opens here and is never closed."
        ) from None
