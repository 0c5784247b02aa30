"""Lines of one cell: a plain list, or rows whose numbers are set off only by a space."""

import re
from itertools import pairwise

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms.draft import NO_ROWS, TITLES, Draft, NotATable
from rollwright.random_tables.forms.faces import extent, faces, follows, spans_of
from rollwright.random_tables.forms.headings import DICE_IN_WORDS, dice_named
from rollwright.spreadsheets.cells import FileLine
from rollwright.words import counted, quoted

_RANGE = r"\d{1,4}(?:(?: ?[-–—] ?| to | or |, ?)\d{1,4}){0,20}(?:\+| or (?:less|more))?"
_NUMBERED = re.compile(rf"({_RANGE})([.):]?)(?: [-–—:])? (.+)")
_INNER_NUMBER = re.compile(rf" ({_RANGE})[.):]?(?= \S)")
_SEPARATOR = re.compile(r"[,;|](?! |\d{3}\b)")
_ONLY_A_HEADING = re.compile(r"(?:result|name|item|entry|option|outcome)s?|.*:", re.IGNORECASE)
_SIMPLE_DICE = re.compile(r"(\d{0,2})d(\d{1,6}|%)", re.IGNORECASE)


def spaced(lines: list[FileLine], dialect: str) -> Draft | None:
    """`1-3 Rain`. In a list such as `2 wolves`, `12 bats`, the numbers are part of the text."""
    if any(len(line.cells) > 1 for line in lines):
        return None
    found = [_NUMBERED.fullmatch(line.cells[0]) for line in lines]
    start = next((place for place, row in enumerate(found) if row), len(lines))
    rows = [row for row in found if row]
    if len(rows) < 2 or start > len(rows) or 2 * len(rows) <= len(lines) - start:
        return None
    spans = spans_of(row[1] for row in rows)
    is_rising = all(above[0] < below[0] for above, below in pairwise(spans))
    has_dice = any(dice_named(line.cells[0], dialect) for line in lines[:start])
    is_from_one = bool(spans) and spans[0][0] in (1, 11, 111)
    runs_on = extent(spans) is not None and (is_rising or "," in "".join(row[1] for row in rows))
    if not (all(row[2] for row in rows) or (is_rising and is_from_one) or (runs_on and has_dice)):
        return None
    last = max((high for _, high in spans), default=0)
    is_across = not extent(spans)
    cut = [_cut(row[1], row[3], last, is_across) if row else [] for row in found[start:]]
    seconds = spans_of(cells[2] for cells in cut if len(cells) > 2)
    goes_on = bool(seconds) and (is_across or follows(last, seconds[0][0]))
    if len(cut[0]) < 3 or not goes_on or (len(seconds) < 2 and len(rows) > 2):
        cut = [[row[1], row[3]] if row else [] for row in found[start:]]
    body = [
        FileLine(line.number, cells or ["", *line.cells])
        for line, cells in zip(lines[start:], cut, strict=True)
    ]
    remark = "The number that starts each line is its roll."
    return Draft(lines[:start], [], body, dialect, (remark,))


def _cut(first: str, text: str, last: float, is_across: bool) -> list[str]:
    """`1 Ada 4 Dov` is cut at each number that could go on from those of the first column."""
    cells, end = [first], 0
    for number in _INNER_NUMBER.finditer(text):
        before, covered = faces(cells[-1]), faces(number[1])
        if not before or not covered:
            continue
        high, low = before[-1][1], covered[0][0]
        if follows(high, low) if is_across else max(high, last) < low <= high + 2 * last:
            cells += [text[end : number.start()].strip(), number[1]]
            end = number.end()
    return [*cells, text[end:].strip()]


def listed(lines: list[FileLine], dialect: str) -> Draft | None:
    """The first line is an entry, unless it can only be a header."""
    if not lines or any(len(line.cells) > 1 for line in lines):
        return None
    first, *others = texts = [line.cells[0] for line in lines]
    counts = {len(_SEPARATOR.findall(text)) for text in texts}
    if not others or (len(counts) == 1 and 0 not in counts):
        raise NotATable(NO_ROWS)
    if (start := _header_under_titles(texts, dialect)) and (rest := listed(lines[start:], dialect)):
        return rest._replace(titles=lines[:start] + rest.titles)
    dice, numbers = _dice_over(first, others, dialect)
    if dice:
        titles, entries, remark = [], lines[1:], "It is a list, numbered in order."
    elif _ONLY_A_HEADING.fullmatch(first):
        titles, entries, remark = lines[:1], lines[1:], "It is a list, numbered in order."
    else:
        titles, entries = [], lines
        remark = (
            f"It is a list, numbered in order. Its first line, {quoted(first)}, is an entry: "
            "if that is a heading, end it with a colon."
        )
    if dice and not dice_named(first, dialect):
        titles = lines[:1]
    numbers = numbers or list(range(1, len(entries) + 1))
    body = [
        FileLine(line.number, [str(number), *line.cells])
        for number, line in zip(numbers, entries, strict=True)
    ]
    return Draft(titles, [dice or f"d{len(entries)}", "Result"], body, dialect, (remark,))


def _header_under_titles(texts: list[str], dialect: str) -> int:
    """The place of the one line that is only dice, if they have a total for each line below."""
    places = [place for place, text in enumerate(texts[:TITLES]) if dice_named(text, dialect)]
    if len(places) != 1 or places[0] >= (below := len(texts) - places[0] - 1):
        return 0
    return places[0] if _totals(texts[places[0]], below) else 0


def _dice_over(first: str, entries: list[str], dialect: str) -> tuple[str, list[int]]:
    """The dice of a header such as `d6` or `Names (d6)`, and their totals. `d4 rats` is none."""
    named = dice_named(first, dialect)
    mentions = [str(named.dice)] if named else DICE_IN_WORDS.findall(first)
    if len(mentions) != 1 or all(dice_named(entry, dialect) for entry in entries):
        return "", []
    is_sure = bool(named) or f"({mentions[0]})" in first
    totals = _totals(mentions[0], len(entries))
    if is_sure and not totals:
        raise InvalidRequest(
            f"The header {quoted(first)} doesn't have one total for each of the list's "
            f"{counted(len(entries), 'entry', 'entries')}. Change it, or number the entries."
        )
    if totals and not is_sure and any(map(DICE_IN_WORDS.search, entries)):
        raise InvalidRequest(
            f"{quoted(first)} could be the list's header or its first entry. Number the entries."
        )
    return (first if named else mentions[0].lower(), totals) if totals else ("", [])


def _totals(dice: str, wanted: int) -> list[int]:
    """Those of simple dice, if they have just so many."""
    if not (simple := _SIMPLE_DICE.fullmatch(dice.lower().replace("dd", "d"))):
        return []
    count, sides = int(simple[1] or 1), int(simple[2].replace("%", "100"))
    if (count, sides, wanted) in ((1, 66, 36), (1, 666, 216)):
        return [n for n in range(sides // 6, sides + 1) if set(str(n)) <= set("123456")]
    totals = range(count, count * sides + 1)
    return list(totals) if len(totals) == wanted else []
