"""Dice that a rule returns as text, where its type hints promise a number."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_type_hints

from rollwright.errors import InvalidRequest
from rollwright.rules.definition import Rule
from rollwright.rules.hints import alternatives
from rollwright.rules.results import OUTCOME, field_names, with_field
from rollwright.rules.sums import Sum, as_sum

_NUMBERS = ([int], [int, Sum], [Sum, int], [Sum])


def with_sums(rule: Rule[..., Any], result: Any) -> Any:
    """The result, with a sum for the `"2d6"` in each such field."""
    kind: Any = type(result)
    if kind is int or kind is bool:
        return result
    for name, is_deferred in _numbers(rule.function, kind):
        text = result if type(result) is str else getattr(result, name)
        if type(text) is str and (is_deferred or "d" in text):
            with suppress(*() if is_deferred and _has_digit(text) else [InvalidRequest]):
                result = with_field(result, name, as_sum(text))
    return result


def _has_digit(text: str) -> bool:
    """Such text was meant as dice, so a fault in it is an error. A word stays a word."""
    return any(map(str.isdigit, text))


@lru_cache(maxsize=1024)
def _numbers(function: Callable[..., Any], kind: Any) -> list[tuple[str, bool]]:
    """The fields that are hinted `int` or `Deferred`, and whether each is the latter."""
    try:
        if kind is str:
            hints = {OUTCOME: get_type_hints(function).get("return")}
        else:
            hints = get_type_hints(kind) if field_names(kind) else {}
    except (NameError, TypeError):
        return []
    options = {name: alternatives(hints.get(name))[0] for name in field_names(kind) or hints}
    return [(name, Sum in some) for name, some in options.items() if some in _NUMBERS]
