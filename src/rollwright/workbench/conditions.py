"""What is asked of a request: which field, which of its values, and on what condition."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

from rollwright.errors import IllegalRequest
from rollwright.request.plans import notation_field
from rollwright.rules.definition import Call, Rule
from rollwright.rules.results import OUTCOME, field_named, word_for
from rollwright.solver.selections import Condition, Selection
from rollwright.words import kebab, text_of
from rollwright.workbench.ranges import entries, selection

Source: TypeAlias = Rule[..., Any] | None  # None stands for notation.

NUMBERS, FLAGS = "a number", "true or false"


def source_of(subject: object) -> Source:
    return subject.rule if isinstance(subject, Call) else None


def people_in(subject: object) -> list[str]:
    return subject.rule.signature.names(subject.arguments) if isinstance(subject, Call) else []


def named_values(rule: Source, field: str) -> list[Any]:
    return (
        []
        if rule is None
        else [*(v for name in field.split(",") for v in rule.signature.fields[name]), *rule.rows]
    )


def field_in(rule: Source, word: str) -> str:
    return notation_field(word) if rule is None else field_named(word, tuple(rule.signature.fields))


@contextmanager
def conditioning(
    given: Any, rules: Sequence[Source], people: Sequence[str]
) -> Iterator[Condition | None]:
    """From the outcomes, a mapping from fields to their values, or `hit,kill,damage=5..`."""
    with ExitStack() as checked:
        parts = [
            (word, checked.enter_context(selecting(values, rules, people, word)))
            for word, values in _by_field(given, rules)
        ]
        chosen = [(word, values) for word, values in parts if values]
        yield Condition(chosen) if chosen else None


def _by_field(given: Any, rules: Sequence[Source]) -> list[tuple[str, Any]]:
    """A field that is named twice has two conditions, and both must hold."""
    if isinstance(given, Mapping):
        return [(kebab(text_of(word)), [v] if v is None else v) for word, v in given.items()]
    typed = entries(given) if type(given) is str and "=" in given else given
    # A table's row may have a `=` of its own.
    if not isinstance(typed, list | tuple) or any(rule and rule.rows for rule in rules):
        return [(OUTCOME, given)]
    found: list[tuple[str, list[Any]]] = []
    fields = {kebab(f) for r in rules for f in (r.signature.fields if r else [OUTCOME])}
    for entry in typed:
        word, equals, value = entry.partition("=") if type(entry) is str else ("", "", "")
        if equals and kebab(word.strip()) in fields:
            found.append((kebab(word.strip()), [value.strip()]))
        elif found:
            found[-1][1].append(entry)
        else:
            found.append((OUTCOME, [entry]))
    return found or [(OUTCOME, given)]


@contextmanager
def selecting(
    values: Any, rules: Sequence[Source], people: Sequence[str], field: str = OUTCOME
) -> Iterator[Selection | None]:
    """Refuses a misspelt value: at once if the type hints list them all, else after the work."""
    if values is None:
        yield None
        return
    chosen, has_numbers, has_any_text = selection(values), False, False
    chosen.learn(people)
    for rule in rules:
        field = field_in(rule, field)
        named = named_values(rule, field)
        kinds = [NUMBERS] if rule is None else rule.signature.open_fields[field]
        chosen.learn(value for value in named if type(value) is not int)
        chosen.learn([True, False] if FLAGS in kinds else [])
        if FLAGS in kinds and field == OUTCOME and rule and rule.successes is None and not named:
            chosen.take_verdicts()
        unlisted = not (named or kinds)
        has_numbers |= NUMBERS in kinds or unlisted or any(isinstance(v, int) for v in named)
        has_any_text |= bool({*kinds} - {NUMBERS, FLAGS}) or unlisted
    # A signature doesn't keep the `| None` of a field's hint, so only the work can show it.
    if not has_any_text and not (any(rules) and "none" in map(word_for, chosen.labels)):
        chosen.check(field, has_numbers)
    try:
        yield chosen
    except IllegalRequest:
        if chosen.was_used:  # A misspelling is the likelier cause of an impossible condition.
            chosen.check(field, has_numbers)
        raise
    chosen.check(field, has_numbers)
    if len(set(rules)) == 1:
        chosen.check_twins(field)
