"""Ranges that aren't simply the first column: in a later one, in two, or in one for each level."""

import math
from bisect import bisect_right
from itertools import pairwise

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.draft import TITLES, Draft, cell_at, draft_of, starts_the_rows
from rollwright.random_tables.forms.faces import extent, faces, is_blank, spans_of, written
from rollwright.random_tables.forms.headings import DICE_IN_WORDS, dice_named, is_over_rolls
from rollwright.rules.tables import span
from rollwright.spreadsheets.cells import FileLine
from rollwright.words import listed, quoted

_UPPER_ENDS = ("to", "max", "maximum", "high")


def dice_column(lines: list[FileLine], dialect: str) -> tuple[int, int] | None:
    """The line and the place of a heading that is dice, if the ranges aren't the first column."""
    for start, line in enumerate(lines[:TITLES]):
        if starts_the_rows(line) or dice_named(line.cells[0], dialect):
            break
        for place, heading in enumerate(line.cells[:TITLES]):
            below = (cell_at(under.cells, place) for under in lines[start + 1 :])
            is_dice = dice_named(heading, dialect) or _is_after_numbering(line.cells, place)
            if is_dice and start + 1 < len(lines) and all(map(faces, below)):
                return start, place
    return None


def _is_after_numbering(header: list[str], place: int) -> bool:
    """In `No.,Roll,Name` the first column only counts the rows."""
    is_roll = place == 1 and header[1].lower() in ("roll", "die roll", "dice roll")
    return is_roll and header[0].lower().rstrip(".") in ("#", "no", "nr", "id")


def in_a_later_column(lines: list[FileLine], dialect: str) -> Draft | None:
    """Under their dice, or after their text in a column for each level."""
    if (found := dice_column(lines, dialect)) is None:
        return _levels_after_the_text(lines, dialect)
    start, place = found
    header, *body = lines[start:]
    texts = {p for line in body for p, cell in enumerate(line.cells) if cell and not faces(cell)}
    if len(texts) != 1:
        raise InvalidRequest(
            f"It isn't clear which column {quoted(header.cells[place])} picks from. Put the dice "
            "in the first column, and the text in the second."
        )
    first = [place, *texts]

    def moved(line: FileLine) -> FileLine:
        rest = (cell for p, cell in enumerate(line.cells) if p not in first)
        return line._replace(cells=[*(cell_at(line.cells, p) for p in first), *rest])

    return draft_of(list(map(moved, lines[start:])), dialect)._replace(titles=lines[:start])


def _levels_after_the_text(lines: list[FileLine], dialect: str) -> Draft | None:
    if len(lines) < 3 or any(map(starts_the_rows, lines)):
        return None
    width = max(len(line.cells) for line in lines)
    turned = [
        line._replace(cells=[*(cell_at(line.cells, p) for p in range(1, width)), line.cells[0]])
        for line in lines
    ]
    draft = Draft([], turned[0].cells, turned[1:], dialect)
    has_ranges = width > 1 and any(low < high for low, high in spans_of(draft.column(0)))
    if width == 2 and is_over_rolls(draft.heading(0)) and all(map(faces, draft.column(0))):
        return draft
    return draft if has_ranges and _levels(draft) == width - 1 else None


def in_two_columns(draft: Draft) -> Draft:
    """Under `From` and `To`, or under one heading."""
    header = draft.header
    if len(header) < 3 or header[1].lower() not in (*_UPPER_ENDS, header[0].lower()):
        return draft
    joined = []
    for line in draft.body:
        ends, runs_on = " to ".join(line.cells[:2]), not any(line.cells[:2])
        if len(line.cells) < 3 or not (span(ends) or runs_on):
            return draft
        low, high, *others = line.cells
        joined.append(line._replace(cells=[low if low == high else ends, *others]))
    draft = draft._replace(header=[header[0], *header[2:]], body=joined)
    return draft.saying(f"Each range ends under {quoted(header[1])}.")


def for_each_level(draft: Draft) -> Draft:
    """`Level 1,Level 2,Monster` becomes a column of monsters for each level."""
    if (count := _levels(draft)) < 2:
        return draft
    names = [draft.heading(place) or f"Column {place + 1}" for place in range(count)]
    extents = {extent(spans_of(draft.column(place))) for place in range(count)}
    dice = {mention.lower() for name in names for mention in DICE_IN_WORDS.findall(name)}
    covered = extents.pop()
    if extents or len(dice) > 1 or not covered or math.isinf(covered[1]):
        raise InvalidRequest(
            f"The columns {listed(map(quoted, names), 'and')} all hold ranges, but not for the "
            "same throw. Mend any gap, or give each a table of its own."
        )
    if draft.width != count + 1:
        raise InvalidRequest(
            f"The columns {listed(map(quoted, names), 'and')} all hold ranges, so they need just "
            "one column of text. Give each a table of its own."
        )
    picks = [
        sorted((low, line) for line in draft.body for low, _ in faces(cell_at(line.cells, place)))
        for place in range(count)
    ]
    lows = sorted({low for pick in picks for low, _ in pick})
    body = []
    for low, after in pairwise([*lows, covered[1] + 1]):
        lines = [pick[bisect_right(pick, low, key=lambda pair: pair[0]) - 1][1] for pick in picks]
        texts = [cell_at(line.cells, count) for line in lines]
        body.append(FileLine(lines[0].number, [written(low, after - 1), *texts]))
    what = quoted(draft.heading(count) or "Result")
    draft = draft.saying(f"Each column had its own ranges, which pick from {what}.")
    for line in draft.body:
        if all(map(is_blank, line.cells[:count])):
            draft = draft.saying(f"No column rolls {quoted(line.cells[-1])}.")
    return draft._replace(header=[dice.pop() if dice else "Roll", *names], body=body)


def _levels(draft: Draft) -> int:
    """How many columns, from the first, share out numbers from 1, each in its own way."""
    if draft.width < 3:
        return 0
    columns: list[list[str]] = []
    for place in range(draft.width - 1):
        cells = draft.column(place)
        if not all(is_blank(cell) or faces(cell) for cell in cells):
            break
        spans = spans_of(cells)
        if not spans or spans[0][0] != 1 or any(a[1] >= b[0] for a, b in pairwise(spans)):
            break
        columns.append(cells)
    later = [cell for cells in columns[1:] for cell in cells]
    is_shared_out = any(map(is_blank, later)) or any(low < high for low, high in spans_of(later))
    ends_alike = len({spans_of(cells)[-1][1] for cells in columns}) == 1
    differ = any(cells != columns[0] for cells in columns)
    # After `d6` or `Roll`, other ranges are results, such as how many appear.
    is_result = is_over_rolls(draft.heading(0)) and not DICE_IN_WORDS.search(draft.heading(1))
    return len(columns) if differ and (is_shared_out or ends_alike) and not is_result else 0
