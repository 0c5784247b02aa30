"""What the roller and the solver both require of a rule, and the error for each breach."""

from collections.abc import Hashable, Iterable
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rollwright import limits
from rollwright.errors import PastBudget, RollwrightError
from rollwright.rules.definition import Call, Rule
from rollwright.rules.results import OUTCOME, field_names, fields_of, is_record, loosely, outcome_of
from rollwright.rules.sums import Sum
from rollwright.words import listed, quoted

_NO_LABEL = (int, float, Fraction, Sum)


def returned(rule: Rule[..., Any], result: Any) -> Any:
    if result is None and rule.is_public:
        raise rule.mistake("returned nothing. Is a `return` missing?")
    try:
        hash(result)
    except TypeError:
        raise unhashable(rule, result) from None
    if rule.is_public and field_names(type(result)) and not is_record(result):
        raise rule.mistake(f"returned a {type(result).__name__}, which needs an `outcome` field.")
    if rule.signature.hinted[OUTCOME] is bool and hasattr(outcome_of(result), "passed"):
        raise rule.mistake("has a whole check as its outcome. Return the check's `.passed`.")
    listed_outcomes = rule.signature.only_outcomes
    if listed_outcomes and (outcome := outcome_of(result)) not in listed_outcomes:
        raise rule.mistake(f"returned {quoted(repr(outcome))}, which its type hint doesn't list.")
    if rule.successes and not listed_outcomes:
        for success in _near_successes(rule, outcome := outcome_of(result)):
            raise rule.mistake(
                f"returned {quoted(repr(outcome))}, but `successes` has {quoted(repr(success))}. "
                "Write them alike."
            )
    return result


@lru_cache(maxsize=1024, typed=True)
def _near_successes(rule: Rule[..., Any], outcome: Any) -> list[Any]:
    """Those that were surely meant to match this outcome: by their spelling, or by holding it."""
    if isinstance(outcome, Sum) or rule.succeeds(outcome):
        return []
    return [
        success
        for success in rule.successes or ()
        if loosely(success) == loosely(outcome)
        or (isinstance(success, range | list | set) and outcome in success)
    ]


def labels(*given: Any) -> None:
    """`dice.roll("d20", 5)` would throw the d20 alone, and call it 5."""
    for label in given:
        if type(label) is not str and isinstance(label, _NO_LABEL):
            raise TypeError(
                f"{quoted(label if type(label) not in (Sum, Call) else 'a sum')} stands "
                "where a label goes, and a label is text. To add it to the dice, write "
                '`Notation("d20") + 5`'
            )


def rising(targets: Iterable[int]) -> list[int]:
    """The targets of `dice.reaches`, in order."""
    found = sorted(targets)
    if str in map(type, found[:1]):
        raise TypeError("the targets of dice.reaches() are numbers, such as `[10, 15]`")
    return found


def unhashable(rule: Rule[..., Any], result: Any) -> RollwrightError:
    kind = "something" if isinstance(result, Hashable) else f"a {type(result).__name__}"
    return rule.mistake(
        f"returned {kind} that can change: {quoted(repr(result))}. A result must be hashable, "
        "so use tuples for lists, and a NamedTuple or a frozen dataclass for a record."
    )


def unhashable_round(rule: Rule[..., Any], arguments: dict[str, Any]) -> RollwrightError:
    return rule.mistake(
        f"goes round again with an argument that can change: {quoted(repr(arguments))}. "
        "Its odds need hashable arguments, so use tuples for lists and frozensets for sets."
    )


def caught(rule: Rule[..., Any], error: BaseException) -> BaseException:
    """The solver meets an error once for a whole throw, however few of its faces cause it."""
    if isinstance(error, PastBudget) or not isinstance(error, Exception):
        return error
    problem = getattr(error, "problem", error)
    return rule.mistake(
        f"catches an error from its dice or a sub-rule, {quoted(problem)}, so its odds would "
        "be wrong. Have the sub-rule return a value for that case."
    )


def too_deep(rule: Rule[..., Any]) -> RollwrightError:
    return rule.mistake(
        f"is more than {limits.NESTING} sub-rules deep. To go round again, "
        "`return dice.again(...)`, with the count so far as an argument."
    )


def too_many_throws(rule: Rule[..., Any], most: int) -> RollwrightError:
    return rule.mistake(
        f"throws more than {most:,} times on one path. For a loop that may never "
        "end, `return dice.again(...)`; for many dice, roll them as one sum."
    )


def number(call: Call, result: Any) -> int:
    """What a sub-rule adds to a sum."""
    name, fields = call.term or OUTCOME, fields_of(result) if call.term else {}
    if name != OUTCOME and name not in fields:
        known = listed(map(quoted, fields), "and")
        raise TypeError(f"{call.rule.name} has no field {quoted(name)}, only {known}")
    value = outcome_of(result) if name == OUTCOME else fields[name]
    if not isinstance(value, int):
        raise TypeError(
            f"{call.rule.name} is in a sum, but its {name} {quoted(value)} is no whole number. "
            "To add a field, write .given(...).field(NAME). To count successes, use dice.count()"
        )
    return int(value)


def doubts_on_term(call: Call, result: Any) -> list[str]:
    """Two blows that are added may be meant for their damage, and not for how many hit."""
    if call.term or type(outcome_of(result)) is not bool:
        return []
    numbers = [n for n, v in fields_of(result).items() if type(v) is int or isinstance(v, Sum)]
    return [
        f"In a sum, {call.rule.name} adds its outcome: 1 for true. For its {name}, write "
        f'.given(...).field("{name}"). With .field("outcome") this remark goes.'
        for name in numbers[:1]
    ]


def success(call: Call, result: Any) -> bool:
    succeeded = call.rule.succeeds(result)
    if succeeded is None:
        raise TypeError(f"to be counted, {call.rule.name} must return a bool or name `successes`")
    return succeeded


def rank(call: Call, result: Any) -> Any:
    """A result that can be compared. Words would be put in alphabetical order, unnoticed."""
    parts = result if isinstance(result, tuple) else (result,)
    if not all(isinstance(part, int | Fraction) for part in parts):
        raise TypeError(f"to be ranked, {call.rule.name} must return a number or a tuple of them")
    return result


def not_repeatable(rule: Rule[..., Any], result: Any = None) -> RollwrightError:
    """A replay came out differently. With a `result` that has no equality, it always will."""
    if kind := _without_equality(result):
        return rule.mistake(
            f"returned a {kind.__name__}, which is never equal to another, so results can't be "
            "counted. Make the class a NamedTuple, an enum or a `@dataclass(frozen=True)`."
        )
    return rule.mistake(
        "did something different with the same dice, so its odds would be wrong. Take all chance "
        "from `dice`, and keep no state outside the function's arguments."
    )


def _without_equality(value: Any) -> type | None:
    kind: Any = type(value)
    if kind.__eq__ is object.__eq__ and not (value is None or isinstance(value, Enum)):
        return type(value)
    fields = [getattr(value, name) for name in field_names(kind)]
    parts = value if isinstance(value, tuple | frozenset) else fields
    return next(filter(None, map(_without_equality, parts)), None)
