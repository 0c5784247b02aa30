"""An aim, from the words or the mapping that give it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum
from fractions import Fraction
from typing import Any

from rollwright.errors import InvalidRequest
from rollwright.rules.definition import Rule
from rollwright.rules.results import OUTCOME, word_for
from rollwright.solver.aims import HIGHEST, LOWEST, SUCCESS, WORTHS, Aim
from rollwright.solver.selections import Selection
from rollwright.values import shown
from rollwright.words import kebab, quoted
from rollwright.workbench.conditions import FLAGS, NUMBERS, Source, field_in, selecting
from rollwright.workbench.ranges import entries, number

_FORMS = "An aim is `success`, `highest`, `lowest:FIELD`, or worths such as `hit=1,fumble=-3`"


@contextmanager
def aiming(aim: Any, rules: Sequence[Source], people: Sequence[str]) -> Iterator[Aim | None]:
    """A misspelt outcome is refused as `selecting` does it."""
    if aim is None or (plain := _without_worths(aim, rules)):
        yield None if aim is None else plain
        return
    with ExitStack() as checked:
        worths, texts = list[tuple[Selection, Fraction]](), []
        for outcome, typed in _pairs(aim):
            chosen = checked.enter_context(selecting([outcome], rules, people))
            if chosen is None or (worth := number(typed)) is None:
                raise InvalidRequest(f"{_FORMS}. {quoted(typed)} is no number.")
            if str(chosen) in (str(other) for other, _ in worths):
                raise InvalidRequest(f"The aim has {quoted(chosen)} twice. Keep one.")
            worths.append((chosen, worth))
            texts.append(f"{chosen}={shown(worth)}")
        yield Aim(WORTHS, ",".join(texts), worths=worths)


def natural_aim(rule: Rule[..., Any]) -> str | None:
    """Success, if the rule has it. Whether more or less of a number is better, nothing tells."""
    has_flags = rule.signature.open_fields[OUTCOME] == [FLAGS]
    return SUCCESS if rule.successes is not None or has_flags else None


def suits_every_result(aim: Aim, rule: Rule[..., Any]) -> bool:
    """Whether the rule's type hints show it. If not, only solving the rule can."""
    if aim.kind == WORTHS:
        return bool(rule.signature.only_outcomes)
    if aim.kind == SUCCESS:
        return natural_aim(rule) is not None
    field = aim.field(rule)
    return not rule.signature.fields[field] and rule.signature.open_fields[field] == [NUMBERS]


def _without_worths(aim: Any, rules: Sequence[Source]) -> Aim | None:
    if type(aim) is not str:
        return None
    kind, _, word = (kebab(part.strip()) for part in aim.partition(":"))
    if kind in (HIGHEST, LOWEST):
        for rule in rules:
            field_in(rule, word or OUTCOME)
        is_outcome = word in ("", OUTCOME)
        return Aim(kind, kind if is_outcome else f"{kind}:{word}", word or OUTCOME)
    if kind != SUCCESS or word:
        return None
    for rule in filter(None, rules):
        named, kinds = rule.signature.fields[OUTCOME], rule.signature.open_fields[OUTCOME]
        if not natural_aim(rule) and (named or kinds == [NUMBERS]):
            if SUCCESS in map(word_for, named):  # It is only an outcome's name.
                return None
            raise Aim.no_success(rule)
    return Aim(SUCCESS, SUCCESS)


def _pairs(aim: Any) -> list[tuple[Any, Any]]:
    """An outcome alone is worth 1."""
    if isinstance(aim, Enum):
        return [(aim, 1)]
    if isinstance(aim, Mapping) and aim:
        return list(aim.items())
    if not isinstance(aim, str) or not aim.strip():
        raise InvalidRequest(f"{_FORMS}, not {quoted(aim)}.")
    typed = (entry.rpartition("=") for entry in entries(aim))
    return [(name.strip(), worth) if equals else (worth, 1) for name, equals, worth in typed]
