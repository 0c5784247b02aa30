"""What a cell of numbers covers, and how the numbers of several cells fit together."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rollwright.rules.tables import span

Span = tuple[float, float]

_MARKS = re.compile(r"\[\^\w{1,20}\]|[*_†‡§⁰¹²³⁴-⁹]|(?<=\d)[.):]$")
_BETWEEN_FACES = re.compile(r", ?(?:or |and )?| (?:or|and|&) ", re.IGNORECASE)
_UP_TO_TEN = re.compile(r"([1-9]) ?(?:[-–—]|to) ?0")
_DIGITS = re.compile(r"[1-6]{2,3}")
_LONGEST = 500


def faces(cell: str) -> tuple[Span, ...]:
    """What `4-7`, `1,2`, `5 or 6` or `6†` covers. Nothing, if the cell is not such numbers."""
    if cell.isdecimal() and cell.isascii() and cell[0] != "0" and len(cell) < 7:  # As most are.
        return ((int(cell), int(cell)),)
    return _faces(cell) if len(cell) <= _LONGEST else ()


@lru_cache(maxsize=4096)
def _faces(cell: str) -> tuple[Span, ...]:
    text = _MARKS.sub("", cell).strip()
    if whole := _span(text):
        return (whole,)
    if re.search(r"\d,\d00\b", text) and not re.search(r"\b9\d,100\b", text):  # Thousands.
        return ()
    parts = [_span(part) for part in _BETWEEN_FACES.split(text)]
    return tuple(filter(None, parts)) if all(parts) else ()


def _span(text: str) -> Span | None:
    to_ten = _UP_TO_TEN.fullmatch(text)
    return (int(to_ten[1]), 10) if to_ten else span(text)


def is_blank(cell: str) -> bool:
    """Books put a dash in an empty cell."""
    return not cell.strip("-–—− ")


def spans_of(cells: Iterable[str]) -> list[Span]:
    return [covered for cell in cells for covered in faces(cell)]


def extent(spans: Iterable[Span]) -> Span | None:
    """The first and last of numbers that run on with no gap or overlap, in any order."""
    ordered = sorted(spans)
    if ordered and all(follows(above[1], below[0]) for above, below in pairwise(ordered)):
        return ordered[0][0], ordered[-1][1]
    return None


def follows(last: float, first: float) -> bool:
    """As 5 follows 4, or on a d66, as 21 follows 16."""
    if first == last + 1:
        return True
    return is_digits(last) and is_digits(first) and _place(first) == _place(last) + 1


def is_digits(number: float) -> bool:
    """Whether two or three d6 could show it, one for each digit."""
    return not math.isinf(number) and _DIGITS.fullmatch(str(number)) is not None


def _place(number: float) -> int:
    return int("".join(str(int(digit) - 1) for digit in str(number)), 6)


def written(low: float, high: float) -> str:
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"
