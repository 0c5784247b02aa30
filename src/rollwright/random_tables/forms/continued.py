"""Lines among the rows that have no number: text that runs on from above, and footnotes."""

import re

from rollwright import limits
from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.draft import Draft
from rollwright.random_tables.forms.faces import faces, is_blank
from rollwright.random_tables.forms.headings import dice_named
from rollwright.spreadsheets.cells import FileLine, readable
from rollwright.words import listed, quoted

_FOOTNOTE = re.compile(r"[*†‡§¹²³⁴-⁹]|\[\^|notes?:", re.IGNORECASE)


def without_footnotes(lines: list[FileLine]) -> tuple[list[FileLine], list[str]]:
    """With a remark for each. Left on, one would hide the form of the rows above it."""
    is_list = all(len(line.cells) == 1 for line in lines)
    end = len(lines)
    while end > 1 and _is_footnote(lines[end - 1], is_list):
        end -= 1
    notes = (quoted(line.cells[0]) for line in lines[end:])
    return lines[:end], [f"The footnote {note} is not rolled." for note in notes]


def without_dashes(draft: Draft) -> Draft:
    lines = [line for line in draft.body if not all(map(is_blank, line.cells))]
    return draft._replace(body=lines or draft.body)


def joined(draft: Draft) -> Draft:
    lines = draft.body
    last = max((line.number for line in lines if line.cells[0]), default=0)
    body: list[FileLine] = []
    numbers = []
    for line in lines:
        if line.cells[0] or not body:
            body.append(line)
            continue
        text = next(filter(None, line.cells))
        if faces(text) and dice_named(draft.heading(line.cells.index(text)), draft.dialect):
            raise InvalidRequest(
                f"Row {line.number} has a range only for a second throw. Give that throw a table "
                "of its own, and roll it from this one's row: `[[table.NAME]]`."
            )
        # Anywhere else, a row that had lost its number would leave a gap.
        is_at_the_end = line.number > last or line is lines[-1]
        if is_at_the_end and not draft.named and not text[0].islower():
            raise InvalidRequest(
                f"Row {line.number} has no number, so {quoted(text)} could be one more row or "
                "the rest of the one above. Number it, or put the dice in the header."
            )
        body[-1] = _run_on(body[-1], line)
        numbers.append(line.number)
    if numbers:
        which = f"row{'s' * (len(numbers) > 1)} {listed(numbers, 'and')}"
        draft = draft.saying(f"Text with no number, in {which}, is joined to the row above.")
    return draft._replace(body=body)


def _is_footnote(line: FileLine, is_list: bool) -> bool:
    """A list's entry may start with `*` or `Note:`."""
    first = line.cells[0]
    is_marked = first.startswith(("†", "‡")) if is_list else _FOOTNOTE.match(first)
    return len(line.cells) == 1 and bool(is_marked) and not faces(first)


def _run_on(above: FileLine, line: FileLine) -> FileLine:
    cells = above.cells + [""] * (len(line.cells) - len(above.cells))
    for place, cell in enumerate(line.cells):
        if cell:
            readable(cells[place], f"Row {above.number}")
            cells[place] = f"{cells[place]} {readable(cell, f'Row {line.number}')}".strip()
            limits.check_cell_length(cells[place], above.number)
    return above._replace(cells=cells)
