"""A list of numbered lines, and where it ends among prose, wrapped lines and other lists."""

import re
from itertools import pairwise

from rollwright import limits
from rollwright.spreadsheets.cells import (
    FileSection,
    TextLine,
)
from rollwright.spreadsheets.lists.columns import (
    DICE_HEADER,
    has_columns,
    numbered_section,
    under_header,
)
from rollwright.spreadsheets.lists.items import (
    BULLET,
    CLOSE_ROW,
    SPACED_ROW,
    ListItem,
    Shown,
    Stop,
    is_numbered,
    item_of,
    next_filled,
    steps,
)
from rollwright.spreadsheets.titles import split_title

_GLANCE = 12  # The lines that an item may be wrapped over, in looking for the next.


def numbered_at(
    lines: list[TextLine], start: int, stop: Stop, shown: Shown
) -> tuple[FileSection, int] | None:
    """Numbered lines, under any header such as `d6  Weather`."""
    header, first = None, start
    if not is_numbered(lines[start]):
        header, first = lines[start], under_header(lines, start)
        is_header = DICE_HEADER.match(header.text) and not header.text.endswith((".", ":"))
        is_header = is_header and (has_columns(header.text) or len(header.text.split()) < 6)
        if not is_header or first == len(lines) or not is_numbered(lines[first]):
            return None
    items, end = _items(lines, first, stop, CLOSE_ROW)
    if steps(items) < len(items) - 1:
        spaced = _items(lines, first, stop, SPACED_ROW)
        if steps(spaced[0]) >= steps(items):
            items, end = spaced
    above = [line.text for line in lines[max(start - 4, 0) : start] if line.text]
    has_dice = header is not None or any(split_title(text.strip("#*_ "))[1] for text in above)
    if not _are_faces(items, has_dice):
        return None
    return numbered_section(items, header, shown), end


def _are_faces(items: list[ListItem], has_dice: bool) -> bool:
    """Not the `2 wolves` and `2-8 rats` of a list whose lines only happen to start with numbers."""
    first = items[0]
    if first.has_mark:
        return True
    wrapped = sum(len(item.more) for item in items)
    if len(items) < 2:
        return has_dice and first.is_deliberate and not wrapped
    if steps(items) == len(items) - 1:
        return has_dice or first.is_deliberate or first.low in (0, 1, 11)
    rises = all(above.low <= below.low for above, below in pairwise(items))
    is_likely = rises or 2 * steps(items) >= len(items)
    return is_likely and wrapped < len(items) and (has_dice or first.low in (0, 1, 11))


def _items(
    lines: list[TextLine], start: int, stop: Stop, pattern: re.Pattern[str]
) -> tuple[list[ListItem], int]:
    items = [item] if (item := item_of(lines[start], pattern)) else []
    end = start + 1
    while (place := next_filled(lines, end)) < len(lines) and not stop(place):
        line, last, is_apart = lines[place], items[-1], place > end
        item = item_of(line, pattern)
        is_nested = line.indent >= last.line.indent + (last.start if item else 2)
        if item and not is_nested and not _is_wrapped(item, last, lines, place, pattern):
            if _restarts(item, items, is_apart, _next_item(lines, place, pattern)):
                return items, _without_titles(last, lines, end)
            items.append(item)
        elif is_nested or not (is_apart or BULLET.match(line.text) or _heads(lines, place)):
            if len(last.more) > _GLANCE and not (is_nested or last.is_deliberate):
                break
            last.more.append(line)
        else:
            return items, end if is_apart else _without_titles(last, lines, end)
        end = place + 1
        limits.check_rows(len(items))
    return items, end


def _heads(lines: list[TextLine], place: int) -> bool:
    """Whether it is the header of the next table."""
    if not DICE_HEADER.match(lines[place].text) or (under := under_header(lines, place)) == len(
        lines
    ):
        return False
    item = item_of(lines[under], CLOSE_ROW)
    dice = lines[place].text.partition("d")[0]
    return item is not None and item.low in (1, 11, int(dice) if dice.isdecimal() else 1)


def _next_item(lines: list[TextLine], place: int, pattern: re.Pattern[str]) -> ListItem | None:
    later = (item_of(line, pattern) for line in lines[place + 1 : place + _GLANCE])
    return next(filter(None, later), None)


def _is_wrapped(
    item: ListItem, last: ListItem, lines: list[TextLine], place: int, pattern: re.Pattern[str]
) -> bool:
    """A line of text may break just before a number."""
    if item.is_deliberate or not lines[place - 1].text:
        return False
    after = _next_item(lines, place, pattern)
    if after and after.follows(last):
        return True
    return last.has_mark and not item.follows(last)


def _restarts(
    item: ListItem, items: list[ListItem], is_apart: bool, after: ListItem | None
) -> bool:
    first, last = items[0], items[-1]
    if item.faces == first.faces == last.faces:  # Markdown lets every item be `1.`.
        return len(items) == 1 and after is not None and after.follows(item)
    if is_apart:
        return item.low <= last.low and not item.follows(last)
    return item.low == first.low and not (after and after.low > last.low + 1)


def _without_titles(last: ListItem, lines: list[TextLine], end: int) -> int:
    """In text from a PDF, the next table's title comes straight after this one's last row."""
    for place, line in enumerate(last.more):
        if line.indent <= last.line.indent and not line.text[0].islower():
            del last.more[place:]
            return end - 1 - (lines[end - 1].number - line.number)
    return end
