"""A list with bullets. Each may be followed by its faces."""

import re

from rollwright.spreadsheets.cells import (
    BULLETS,
    FileSection,
    TextLine,
    lines_of,
    tidy,
)
from rollwright.spreadsheets.lists.columns import (
    numbered_section,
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
    joined,
    next_filled,
    steps,
)
from rollwright.spreadsheets.titles import split_title

_TASK = re.compile(r"\[[ xX]\] ")
_LINK = re.compile(r"\[[^\]]*\]\([^)]*\)")


def bullets_at(
    lines: list[TextLine], start: int, stop: Stop, shown: Shown
) -> tuple[FileSection, int]:
    """What is nested in an item is a part of its text."""
    items: list[TextLine] = []
    texts: list[list[str]] = []
    end, margin = start, lines[start].indent
    while (place := next_filled(lines, end)) < len(lines) and (place == start or not stop(place)):
        line = lines[place]
        bullet, is_nested = BULLET.match(line.text), line.indent > margin + 1
        if line.indent < margin - 1 and (bullet or is_numbered(line)):
            break
        if bullet and not is_nested:
            items.append(line)
            texts.append([line.text[bullet.end() :]])
        elif is_nested or (place == end and not _starts_another(lines, place)):
            texts[-1].append(line.text)
        else:
            break
        end = place + 1
    rows = [item._replace(text=joined(text)) for item, text in zip(items, texts, strict=True)]
    if numbered := _numbers_after_bullets(rows):
        return numbered_section(numbered, None, shown), end
    cells = ((row.number, [tidy(shown(row.text))]) for row in rows)
    section = FileSection("", lines_of(cells, typed=False), BULLETS)
    if all(_TASK.match(row.text) for row in rows):
        return section._replace(aside="It is a list of tasks."), end
    if all(_LINK.fullmatch(text[0]) and "(#" in text[0] for text in texts):
        return section._replace(aside="It is a list of contents."), end
    return section, end


def _starts_another(lines: list[TextLine], place: int) -> bool:
    """A title, hard under the list before its own."""
    text, under = lines[place].text, "".join(line.text for line in lines[place + 1 : place + 2])
    is_title = text[0].isupper() and (text.endswith(":") or split_title(text)[1])
    return bool(is_title and under) or text.startswith(("1. ", "1) "))


def _numbers_after_bullets(rows: list[TextLine]) -> list[ListItem]:
    """`- 1-3: Rain`. But in `- 2 wolves` and `- 2-8 rats` the numbers are text."""
    ways = ([one for row in rows if (one := item_of(row, way))] for way in (CLOSE_ROW, SPACED_ROW))
    items = max(ways, key=steps)
    if not (len(items) == len(rows) > 1 and any(item.is_deliberate for item in items)):
        return []
    has_marks = all(one.has_mark for one in items)
    return items if has_marks or steps(items) == len(items) - 1 or items[0].low == 1 else []
