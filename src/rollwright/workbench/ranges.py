"""Lists and ranges as they are typed: `3..18`, `2..20:2`, `easy,hard`, `10..`."""

import math
import re
from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from rollwright import limits
from rollwright.errors import InvalidRequest
from rollwright.rules.kinds import QUOTES
from rollwright.rules.results import word_for
from rollwright.solver.selections import Selection, Span
from rollwright.values import plain
from rollwright.words import normalised, quoted, text_of

_WHOLE = rf"\s*([-+]?[0-9]{{1,{limits.NUMBER_DIGITS}}})\s*"
_RANGE = re.compile(rf"{_WHOLE}\.\.{_WHOLE}(?::{_WHOLE})?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,40}(?:\.[0-9]{1,40}|/0*[1-9][0-9]{0,40})?|\.[0-9]{1,40})")


def number(value: object) -> Fraction | None:
    """Through its text, so that 0.1 is a tenth. None for anything but a finite number."""
    if isinstance(value, str):
        text = normalised(value).strip()
        return Fraction(text) if _NUMBER.fullmatch(text) else None
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    if not value < 1e300 or value <= -1e300:
        return None
    return value if isinstance(value, Fraction) else Fraction(format(value))


def entries(text: str) -> list[str]:
    """Split at commas, except inside brackets or double quotes."""
    limits.check_length(text)
    found, depth, in_quotes = [""], 0, False
    for letter in text.translate(QUOTES):
        if letter == '"':
            in_quotes = not in_quotes
        elif letter == "," and depth <= 0 and not in_quotes:
            found.append("")
        else:
            depth += 0 if in_quotes else (letter in "({[") - (letter in ")}]")
            found[-1] += letter
    if in_quotes:
        raise InvalidRequest(f"A double quote is never closed in {quoted(text)}.")
    if not all(map(str.strip, found)):
        raise InvalidRequest(f"{quoted(text)} has an empty entry. Type values between commas.")
    return [entry.strip() for entry in found]


def runs(values: Any) -> list[Sequence[Any]]:
    """What a name is varied over. Ranges stay unbuilt, and nothing is read far past the limit."""
    if isinstance(values, str):
        return [_range(entry) if ".." in entry else [entry] for entry in entries(values)]
    if isinstance(values, range):
        return [values[: limits.CELLS + 1]]
    if isinstance(values, Iterable):
        return [list(islice(values, limits.CELLS + 1))]
    return [[values]]


def _range(text: str) -> range:
    found = _RANGE.fullmatch(normalised(text))
    if not found:
        raise InvalidRequest(
            f"{quoted(text)} is no range. Type two whole numbers, and a step if you want one: "
            "`3..18`, `-5..5` or `2..20:2`."
        )
    first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
    if step == 0 or (step < 0 and last > first):
        raise InvalidRequest(f"{quoted(text)} never gets to {last}. Type a step of 1 or more.")
    way = 1 if last >= first else -1
    return range(first, last + way, abs(step) * way)[: limits.CELLS + 1]


def selection(values: Any) -> Selection:
    """From text with commas, one value, or several. `2..5`, `10..` and `..4` are spans."""
    if isinstance(values, str) and not isinstance(values, Enum):
        values = entries(values)
    elif isinstance(values, range) and values and values.step == 1:
        values = [f"{values[0]}..{values[-1]}"]
    elif isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    values = list(islice(values, limits.SELECTED + 1))
    if len(values) > limits.SELECTED:
        raise limits.past(limits.SELECTED, "outcomes in a list. Type a range, such as `1..500`")
    if not values:
        raise InvalidRequest("The list of outcomes is empty. Name one or more.")
    labels, names, spans, spellings = [], [], list[Span](), {}
    for value in values:
        if (exact := number(value)) is not None:
            labels.append(plain(exact))
            spans.append((exact, exact))
            if isinstance(value, str) and value != str(labels[-1]):
                spellings[labels[-1]] = value
        elif isinstance(value, str) and (span := _span(value)):
            labels.append("".join(normalised(value).split()))
            spans.append(span)
        else:
            labels.append(plain(value) if isinstance(value, Enum | bool) else text_of(value))
            names.append(word_for(labels[-1]))
    return Selection(dict.fromkeys(labels), names, spans, spellings)


def _span(text: str) -> Span | None:
    low, dots, high = (part.strip() for part in text.partition(".."))
    if not dots or not (low or high):
        return None
    first, last = number(low) if low else -math.inf, number(high) if high else math.inf
    if first is None or last is None:
        return None
    return min(first, last), max(first, last)
