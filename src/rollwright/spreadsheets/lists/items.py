"""A line that starts an item: its bullet, or the faces that it covers."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from rollwright.spreadsheets.cells import (
    TextLine,
)

Shown = Callable[[str], str]  # Text as a reader sees it.
Stop = Callable[[int], bool]  # Whether a heading, a table or the like starts at a place.
BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪●‣·]\s*)(?=\S)")
_N = r"[-+−]?\d{1,6}"
_END = r"(?:\+| or (?:more|less|higher|lower|above|below|fewer))?"
FACES = rf"(?:[<>]=?|[≤≥])?{_N}(?:[-–—]\d{{1,6}}| to {_N}|(?:,\d\d?(?!\d))+)?{_END}"
_SPACED = rf"{_N}(?:(?: ?[-–—] ?|, ?| or )\d{{1,6}}){{1,9}}"
_ROW = (
    r"(?:\*\*|__|[(\[#])?(?P<faces>{})[†‡¹²³]?(?:\*\*|__)?"
    r"(?P<mark>[.:)\]]+(?!\d)(?:\*\*|__)?\s*|\s+[-–—:=|]\s+|[–—](?=[^\W\d])|\s+|$)"
)
# `1 - 3 wolves` may be a range or the first row, so both are tried.
CLOSE_ROW, SPACED_ROW = (re.compile(_ROW.format(f)) for f in (FACES, f"{_SPACED}|{FACES}"))


class ListItem(NamedTuple):
    line: TextLine
    faces: str
    start: int  # Where its text does.
    is_deliberate: bool  # It has a mark or a range, and isn't just a number before some words.
    more: list[TextLine]  # The lines that it is wrapped onto.

    @property
    def low(self) -> int:
        return ends_of(self.faces)[0]

    @property
    def has_mark(self) -> bool:
        """Whether there is more before its text than its faces, as in `1.` or `(2)`."""
        return self.line.text[: self.start].strip() != self.faces

    def follows(self, other: "ListItem") -> bool:
        return comes_after(self.faces, other.faces)


def ends_of(faces: str) -> tuple[int, int]:
    numbers = [100 if n == "00" else int(n) for n in re.findall(r"(?:^-)?\d+", faces)]
    return numbers[0], numbers[-1]


def comes_after(faces: str, before: str) -> bool:
    """On a d66, 21 follows 16, and on a d10, 0 follows 9."""
    low, high = ends_of(faces)[0], ends_of(before)[1]
    return (
        low == high + 1
        or (high > 10 and high % 10 == 6 and low == high + 5)
        or low == high - 9 == 0
    )


def item_of(line: TextLine, pattern: re.Pattern[str]) -> ListItem | None:
    if (found := pattern.match(line.text)) is None:
        return None
    is_deliberate = found["mark"] not in (" ", "") or not found["faces"].isdecimal()
    return ListItem(line, found["faces"], found.end(), is_deliberate, [])


def is_numbered(line: TextLine) -> bool:
    return CLOSE_ROW.match(line.text) is not None


def steps(items: list[ListItem]) -> int:
    """How many go on from the one above."""
    return sum(below.follows(above) for above, below in pairwise(items))


def next_filled(lines: list[TextLine], place: int) -> int:
    while place < len(lines) and not lines[place].text:
        place += 1
    return place


def joined(texts: list[str]) -> str:
    parts = texts[:1]
    for text in texts[1:]:
        if bullet := BULLET.match(text):
            parts[-1] += "" if parts[-1].endswith((":", ".", ",", ";")) else ";"
        parts.append(text[bullet.end() :] if bullet else text)
    return " ".join(parts)
