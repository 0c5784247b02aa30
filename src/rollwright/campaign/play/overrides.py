"""A result as the referee rules it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from typing import Any

from rollwright.errors import IllegalRequest, InvalidRequest, RollwrightError
from rollwright.remedies import Do, did_you_mean
from rollwright.request.plans import Plan
from rollwright.roller import Roller
from rollwright.rules.definition import Call
from rollwright.rules.kinds import Flag, ListOf, Scope, Unfit, WholeNumber
from rollwright.rules.results import OUTCOME, fields_of, with_field
from rollwright.values import plain, shown
from rollwright.words import kebab, listed, printable, quoted, text_of

_SECONDS = 2.0

Possible = Callable[[str, Any], list[Any]]  # A field's values with an outcome, or with None any.


def ruled(
    plan: Plan, rolled: Any, standing: Any, values: Mapping[str, Any], possible: Possible
) -> Any:
    """With another outcome, the other fields follow where the rule leaves no doubt.

    A miss does no damage, but the damage of a hit that wasn't rolled is None until it is given.
    """
    read = {(name := plan.field(word)): _value(plan, rolled, name, v) for word, v in values.items()}
    if not read:
        raise InvalidRequest("Say what the result is to be: an outcome, or `field=value`.")
    outcome = read.get(OUTCOME, standing.outcome)
    if outcome == standing.outcome:
        return _with_fields(standing, read)
    for name in fields_of(rolled):
        if outcome != rolled.outcome and name not in read:
            read[name] = _following(name, rolled, outcome, possible)
    return _with_fields(rolled, read)


def _following(name: str, rolled: Any, outcome: Any, possible: Possible) -> Any:
    """A field's value with another outcome, or None if that is in doubt."""
    old = getattr(rolled, name)
    if not (choices := possible(name, outcome)):
        # The dice could never give it. A save that can't fail says nothing of a failure's damage.
        if type(outcome) is int or (type(old) is int and old == 0):
            return None
        choices = possible(name, None)
    if choices == [old]:
        return old
    if len(choices) == 1:
        # The odds are of the usual options, so what only her own choice brought about stays.
        is_chosen = possible(name, rolled.outcome) == choices
        return old if is_chosen else choices[0]
    return old if type(old) is not int and old in choices else None


def open_fields(
    plan: Plan, rolled: Any, standing: Any, outcome: Any, possible: Possible
) -> dict[str, Any]:
    """A JSON Schema of the fields that an outcome leaves open. To apply it needs the `required`."""
    possible = cache(possible)
    result = standing
    if outcome is not None:
        result = ruled(plan, rolled, standing, {OUTCOME: outcome}, possible)
    properties, required = {}, []
    for name, value in fields_of(result).items():
        if name == OUTCOME:
            continue
        values, old = possible(name, result.outcome) or possible(name, None), getattr(rolled, name)
        if values == [value]:
            continue
        properties[kebab(name)] = _schema(plan, name, old, [v for v in values if v is not None])
        if value is not None:
            properties[kebab(name)]["default"] = (
                ("yes" if value else "no") if type(value) is bool else plain(value)
            )
        elif old is not None or (values and None not in values):
            required.append(kebab(name))
    return {"type": "object", "properties": properties, "required": required}


def _schema(plan: Plan, name: str, old: Any, values: list[Any]) -> dict[str, Any]:
    """What `_value` takes for a field. Of named values, only those that go with the outcome."""
    named = plan.subject.rule.signature.fields[name] if isinstance(plan.subject, Call) else ()
    if named and all(value in named for value in values):
        return {"enum": [plain(value) for value in named if value in values or not values]}
    if isinstance(old, bool):
        return {"enum": ["yes", "no"]}
    if isinstance(old, tuple):
        return {"type": "array"}
    if named or isinstance(old, str):
        return {"type": "string"}
    is_amount = values and all(isinstance(value, int) and value >= 0 for value in values)
    return {"type": "integer", **({"minimum": 0} if is_amount else {})}


def possible(roller: Roller, request: str, dialect: str, field: str, outcome: Any) -> list[Any]:
    """A field's values with this outcome, or with None any. Empty if the dice can't give it."""
    given = None if outcome is None else [outcome]
    with suppress(RollwrightError):
        return list(roller.odds(request, of=field, given=given, dialect=dialect, budget=_SECONDS))
    return []


def restored(plan: Plan, rolled: Any, logged: Mapping[str, Any]) -> Any:
    """A result as the log has it, back in the rule's own form."""
    was = plain(rolled)
    changed = {name: value for name, value in logged.items() if value != was[name]}
    return _with_fields(
        rolled, {n: None if v is None else _value(plan, rolled, n, v) for n, v in changed.items()}
    )


def check_whole(rolled: Any, result: Any, entry: int | None = None) -> None:
    """`entry` is the roll, if it is for an override of that to give what is missing."""
    unknown = {
        kebab(name): "..."
        for name, value in fields_of(result).items()
        if value is None and getattr(rolled, name) is not None
    }
    if unknown:
        options = {"entry": entry, "outcome": shown(result.outcome), "fields": unknown}
        raise IllegalRequest(
            f"The dice didn't settle all of {quoted(shown(result.outcome))}. To apply it, give its "
            f"{listed(map(quoted, unknown), 'and')}.",
            None if entry is None else Do("Override it", "override", options),
        )


def _with_fields(result: Any, values: Mapping[str, Any]) -> Any:
    for name, value in values.items():
        result = with_field(result, name, value)
    return result


def _value(plan: Plan, result: Any, name: str, given: Any) -> Any:
    """A field's new value: one of its named values or people, or one like the old."""
    call, old = plan.subject, getattr(result, name)
    choices: list[Any] = []
    if isinstance(call, Call):
        signature = call.rule.signature
        people = (
            signature.names(call.arguments)
            if name == OUTCOME and signature.open_fields[name]
            else []
        )
        choices = [*signature.fields[name], *people]
    words = {kebab(shown(choice)).replace(" ", "-"): choice for choice in choices}
    word = kebab(text_of(given)).strip().replace(" ", "-")
    if word in words:
        return words[word]
    if isinstance(old, Enum) or (isinstance(old, str) and words):
        hint = did_you_mean(word, words) or f"It can be {listed(map(quoted, words))}."
        raise InvalidRequest(f"{quoted(given)} is no {kebab(name)} of {quoted(call.text)}.", hint)
    if isinstance(old, str):
        return printable(text_of(given))
    kind = (
        Flag()
        if isinstance(old[0] if isinstance(old, tuple) and old else old, bool)
        else WholeNumber()
    )
    if not isinstance(call, Call) and call.is_test:
        given = {"success": 1, "failure": 0}.get(word, given)
    try:
        return (ListOf(kind) if isinstance(old, tuple) else kind).read(given, Scope())
    except Unfit as unfit:
        raise InvalidRequest(f"`{kebab(name)}` {unfit}", unfit.near()) from None
