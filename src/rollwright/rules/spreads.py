"""Gathers many results of a rule into a `Spread`, by one field, for the solver and simulations."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any

from rollwright.probability.spread import Spread, in_order
from rollwright.rules.definition import Call, Rule
from rollwright.rules.reading.slips import remarks_on
from rollwright.rules.results import OUTCOME, as_hinted, is_record, likeness


def spread_of(call: Call, field: str, results: Iterable[tuple[Any, int]], total: int) -> Spread:
    rule = call.rule
    values: dict[Hashable, Any] = {}
    weights: dict[Hashable, int] = {}
    verdicts = {True: 0, False: 0, None: 0}
    is_bare = field == OUTCOME and rule.successes is None
    is_bare = is_bare and rule.signature.hinted[OUTCOME] in (int, bool, None)
    for result, weight in results:
        if is_bare and type(result) is int:
            values.setdefault(result, result)
            weights[result] = weights.get(result, 0) + weight
            verdicts[None] += weight
            continue
        value = field_of(rule, result, field)
        if type(values.setdefault(key := likeness(value), value)) is float:
            values[key] = value  # 2 is shown, and not 2.0, whichever came first.
        weights[key] = weights.get(key, 0) + weight
        verdicts[rule.succeeds(result)] += weight
    named = (value for name in field.split(",") for value in rule.signature.fields[name])
    listed = [*rule.signature.names(call.arguments), *named, *rule.rows]
    found, counted = list(values.values()), list(weights.values())
    order = in_order(found, listed)
    success = None if verdicts[None] else Fraction(verdicts[True], total)
    shown = field.replace("_", "-")
    found, counted = [found[i] for i in order], [counted[i] for i in order]
    teams = tuple(call.teams.items())
    return Spread(call.text, shown, found, counted, total, success, None, teams, remarks_on(call))


def field_of(rule: Rule[..., Any], result: Any, field: str) -> Any:
    if "," in field:
        return tuple([field_of(rule, result, name) for name in field.split(",")])
    if field != OUTCOME and not is_record(result):
        raise rule.mistake(f"returned a result with no `{field}`, which its type hint promises.")
    value = getattr(result, field) if is_record(result) else result
    hint = rule.signature.hinted[field]
    # An outcome that is true or false tells of success, and a number doesn't, whatever is hinted.
    return as_hinted(value, None if field == OUTCOME and hint in (int, bool) else hint)
