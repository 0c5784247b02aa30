"""Reads and compares what rules return: a bare outcome, or a record with an `outcome` field."""

import dataclasses
from collections.abc import Callable
from enum import Enum, IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rollwright.errors import InvalidRequest
from rollwright.remedies import did_you_mean
from rollwright.values import builtin
from rollwright.words import kebab, listed, quoted, text_of

OUTCOME = "outcome"
PLAIN = (str, int)  # Results that are their own outcome, named values and flags included.


def _field_names(kind: Any) -> tuple[str, ...]:
    """The fields of a named tuple or a dataclass."""
    return tuple(getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", ()))


field_names: Callable[[Any], tuple[str, ...]] = lru_cache(maxsize=512)(_field_names)


def is_record(result: Any) -> bool:
    return OUTCOME in field_names(type(result))


def fields_of(result: Any) -> dict[str, Any]:
    """Every field by name. A value that isn't a named tuple or dataclass is its own outcome."""
    names = field_names(type(result))
    return {name: getattr(result, name) for name in names} if names else {OUTCOME: result}


def outcome_of(result: Any) -> Any:
    return result if isinstance(result, PLAIN) or not is_record(result) else result.outcome


def as_hinted(value: Any, hint: Any) -> Any:
    """Python lets `hit and damage` be False for 0, and `degree + 1` be 2 for an enum's member."""
    if type(value) is hint:
        return value
    value = builtin(value)
    if hint in (int, bool) and type(value) in (int, bool):
        return hint(value)
    if type(value) is int and isinstance(hint, type) and issubclass(hint, IntEnum):
        return next((member for member in hint if member == value), value)
    return value


def word_for(value: Any) -> str:
    if isinstance(value, Enum):
        value = value.value if isinstance(value.value, str) else value.name
    return kebab(text_of(value))


def loosely(outcome: Any) -> str:
    """One word for the ways to write an outcome: `"Critical hit"` and `Outcome.CRITICAL_HIT`."""
    return "-".join(word_for(outcome).split())


def with_field(result: Any, name: str, value: Any) -> Any:
    if not field_names(type(result)):
        return value
    if isinstance(result, tuple):
        parts = list(result)
        parts[field_names(type(result)).index(name)] = value
        return tuple.__new__(type(result), parts)
    return dataclasses.replace(result, **{name: value})


def field_named(word: str, names: tuple[str, ...]) -> str:
    """The field that `of=word` asks for."""
    for name in names:
        if kebab(name) == kebab(text_of(word)):
            return name
    keys = [kebab(name) for name in names]
    hint = did_you_mean(text_of(word), keys) or f"It has {listed(map(quoted, keys), 'and')}."
    raise InvalidRequest(f"The result has no field {quoted(word)}.", hint)


def fields_named(words: Any, names: tuple[str, ...]) -> str:
    """The same for one or several, which stand with commas between them."""
    several = words if isinstance(words, list | tuple) else text_of(words).split(",")
    found = [field_named(text_of(word).strip(), names) for word in several]
    if not found or len(set(found)) < len(found):
        raise InvalidRequest(f"Name each field once, as in `outcome,damage`, not {quoted(words)}.")
    return ",".join(found)


def likeness(value: Any) -> Any:
    """A key that joins what is one outcome: 2, 4/2 and 2.0, or an enum's member and its text."""
    if type(value) is tuple:
        return tuple(map(likeness, value))
    is_itself = isinstance(value, str | int | float | Fraction) and type(value) is not bool
    return value if is_itself else identity(value)


def identity(value: Any) -> Any:
    """A key that tells apart what Python calls equal: `True` and 1, or two games' `success`."""
    kind = type(value)
    if kind is int or kind is str:
        return value
    if kind is bool:
        return kind, value
    if kind is tuple:
        for item in value:
            if type(item) is not int:
                break
        else:
            return value
    if isinstance(value, tuple):
        return kind, *[item if type(item) in PLAIN else identity(item) for item in value]
    if isinstance(value, PLAIN):
        return kind, value
    if kind is frozenset:
        return kind, frozenset(map(identity, value))
    if hasattr(kind, "__dataclass_fields__") and kind.__hash__ is not None:
        return kind, *[identity(getattr(value, name)) for name in kind.__dataclass_fields__]
    return kind, value
