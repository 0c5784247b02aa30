"""Columns that spaces or tabs line up: under a header, or in the text of numbered items."""

import re
from contextlib import suppress

from rollwright import limits
from rollwright.spreadsheets.cells import (
    GRID,
    NUMBERED,
    FileSection,
    TextLine,
    lines_of,
    tidy,
)
from rollwright.spreadsheets.lists.items import (
    FACES,
    ListItem,
    Shown,
    comes_after,
    ends_of,
    is_numbered,
    joined,
    next_filled,
)
from rollwright.spreadsheets.titles import DICE

_LATER_FACES = re.compile(rf"(?<= )({FACES})[.:)]? ")
_GAP = re.compile(r"\s*\t\s*| {3,}|(?<![.!?:]) {2}")
DICE_HEADER = re.compile(
    rf"(?:{DICE}\S*|(?:roll|die|dice)\b(?: \(?{DICE}\)?)?)(?=\s|$)", re.IGNORECASE
)
_DASHES = re.compile(r"[-=─ \t]{3,}")


def has_columns(text: str) -> bool:
    return _GAP.search(text) is not None


def columns_at(lines: list[TextLine], start: int, shown: Shown) -> tuple[FileSection, int] | None:
    """A header and its rows, if each line down to an empty one has as many columns."""
    header = _GAP.split(lines[start].text)
    if len(header) < 2 or is_numbered(lines[start]) or DICE_HEADER.match(lines[start].text):
        return None
    rows, end = [(lines[start].number, header)], under_header(lines, start)
    while end < len(lines) and len(cells := _GAP.split(lines[end].text)) > 1:
        rows.append((lines[end].number, cells))
        end += 1
    if len(rows) < 3:
        return None
    limits.check_rows(len(rows))
    short = (TextLine(n, 0, "") for n, row in rows[:-1] if len(row) < len(header))
    doubt = next(map(_unclear, short), "")
    if end + 1 < len(lines) and lines[end].text[:1].islower():
        doubt = doubt or _unclear(lines[end])
    tidied = ((number, [tidy(shown(cell)) for cell in row]) for number, row in rows)
    return FileSection("", lines_of(tidied, typed=False), GRID, doubt=doubt), end


def under_header(lines: list[TextLine], header: int) -> int:
    place = next_filled(lines, header + 1)
    is_ruled = place < len(lines) and _DASHES.fullmatch(lines[place].text)
    return next_filled(lines, place + 1) if is_ruled else place


def numbered_section(items: list[ListItem], header: TextLine | None, shown: Shown) -> FileSection:
    if len(items) > 1 and len({item.faces for item in items}) == 1 and items[0].faces.isdecimal():
        items = [one._replace(faces=str(n)) for n, one in enumerate(items, items[0].low)]
    top = _headings(header.text) if header else []
    rows, doubt = _columns(items, len(top) > 2)
    if not (header and f"d{ends_of(items[-1].faces)[1]}" == top[0].lower().lstrip("1")):
        _split_beside(rows)
    width = max(map(len, rows))
    if header and len(top) == 2 < width:  # Single spaces part its headings.
        words = header.text.split()
        top = words if len(words) == width else top + [""] * (width - 2)
    numbered = [(item.line.number, row) for item, row in zip(items, rows, strict=True)]
    numbered = [(header.number, top), *numbered] if header else numbered
    cells = ((number, [tidy(shown(cell)) for cell in row]) for number, row in numbered)
    loose = [line for one in items for line in one.more if line.indent <= one.line.indent]
    unsure = [line.number for line in loose if not line.text[0].islower()]
    remark = f"Line {unsure[0]} is taken for the rest of the row above it." if unsure else ""
    is_grid = header or width > 2 or not all(item.faces.isdecimal() for item in items)
    form = GRID if is_grid else NUMBERED
    return FileSection("", lines_of(cells, typed=False), form, doubt=doubt, remark=remark)


def _headings(text: str) -> list[str]:
    if has_columns(text) or not (dice := DICE_HEADER.match(text)):
        return _GAP.split(text)
    return [dice[0], text[dice.end() :]]


def _pieces(line: TextLine, start: int = 0) -> list[tuple[int, str]]:
    """Each run of text between gaps, with the place in the line at which it starts."""
    gaps = list(_GAP.finditer(line.text, start))
    starts = [start, *(gap.end() for gap in gaps)]
    ends = [*(gap.start() for gap in gaps), len(line.text)]
    return [(line.indent + a, line.text[a:b]) for a, b in zip(starts, ends, strict=True)]


def _columns(items: list[ListItem], is_headed: bool) -> tuple[list[list[str]], str]:
    """The rows of cells, and any doubt about which column a cell is in."""
    split = [_pieces(item.line, item.start) for item in items]
    if not is_headed and 2 * sum(len(pieces) > 1 for pieces in split) <= len(split):
        texts = ([one.line.text[one.start :], *(line.text for line in one.more)] for one in items)
        return [[one.faces, joined(text)] for one, text in zip(items, texts, strict=True)], ""
    starts = [start for start, _ in max(split, key=len)]
    rows, doubt = [], ""
    for item, pieces in zip(items, split, strict=True):
        cells = [text for _, text in pieces]
        if len(cells) < len(starts):
            by_tabs = item.line.text[item.start :].split("\t")
            if len(by_tabs) == len(starts):
                cells = by_tabs
            elif all(start in starts for start, _ in pieces):
                cells = [dict(pieces).get(start, "") for start in starts]
            elif item is not items[-1]:
                doubt = doubt or _unclear(item.line)
        for start, text in (piece for line in item.more for piece in _pieces(line)):
            place = max((p for p, s in enumerate(starts) if s <= start + 1), default=-1)
            cells[min(place, len(cells) - 1)] += f" {text}"
        rows.append([item.faces, *cells])
    return rows, doubt


def _unclear(line: TextLine) -> str:
    return (
        f"Line {line.number} has fewer columns than the others, and it isn't clear which it lacks. "
        "Line them up, with two spaces or more between them."
    )


def _split_beside(rows: list[list[str]]) -> None:
    """`1 Ada 4 Dov`: a table that goes on beside itself, with only a space between its halves."""
    while len(rows) > 1:
        faces, cuts = next(row[-2] for row in reversed(rows) if len(row) == len(rows[0])), []
        with suppress(IndexError):  # The cell before the last may be text.
            for row in rows:
                later = _LATER_FACES.finditer(row[-1])
                if (
                    cut := next((one for one in later if comes_after(one[1], faces)), None)
                ) is None:
                    break
                faces = cut[1]
                cuts.append(cut)
        if len(cuts) < max(2, len(rows) - 2):
            return
        for row, cut in zip(rows, cuts, strict=False):
            row[-1:] = [row[-1][: cut.start()], cut[1], row[-1][cut.end() :]]
