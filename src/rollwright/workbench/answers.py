"""Sweep, find and compare: from what was typed to the work and its answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.errors import InvalidRequest, RollwrightError
from rollwright.probability.budget import Budget
from rollwright.probability.spread import in_order
from rollwright.remedies import Give
from rollwright.rules.definition import Call
from rollwright.rules.results import OUTCOME, fields_named
from rollwright.solver.odds import RequestSolver, Subject
from rollwright.solver.selections import Selection
from rollwright.values import shown
from rollwright.words import kebab, quoted, text_of
from rollwright.workbench.aims import aiming
from rollwright.workbench.comparisons import Lineup, line_up
from rollwright.workbench.conditions import (
    Source,
    conditioning,
    field_in,
    named_values,
    people_in,
    selecting,
    source_of,
)
from rollwright.workbench.measures import Measure, Shares, check_measures
from rollwright.workbench.ranges import number
from rollwright.workbench.sweeps import Allowance, Grid, Taken, measured
from rollwright.workbench.variations import Variations

_CELLS_ASKED_FOR_PEOPLE = 100


class Wanted(NamedTuple):
    """A measure as it was asked for. `kind` is `chance`, `mean`, `median` or `each`."""

    kind: str
    field: Any = OUTCOME
    values: Any = None


def wanted(of: str | None, outcome: Any, mean: str | None, measures: Any) -> list[Wanted]:
    """`of` with no `outcome` asks for the field's mean."""
    if measures is not None:
        if not (of is outcome is mean is None):
            raise InvalidRequest(
                "With `measure`, leave out `outcome`, `mean` and `of`: it takes them all."
            )
        texts = [measures] if isinstance(measures, str) else measures
        if not (isinstance(texts, list | tuple) and texts):
            raise InvalidRequest("`measure` is a list, such as `['success', 'mean=damage']`.")
        check_measures(len(texts))
        return list(dict.fromkeys(map(_typed_measure, map(text_of, texts))))
    if mean is not None and outcome is not None:
        raise InvalidRequest(
            "Measure one thing: the chance of an `outcome`, or a `mean`.",
            Give("Take several", {"measure": ["outcome=NAME", f"mean={text_of(mean)}"]}),
        )
    if mean is not None and of is not None and kebab(text_of(mean)) != kebab(text_of(of)):
        raise InvalidRequest("`mean` and `of` name different fields. Keep one.")
    word = of if mean is None else mean
    is_chance = outcome is not None or word is None
    return [Wanted("chance" if is_chance else "mean", OUTCOME if word is None else word, outcome)]


def _typed_measure(text: str) -> Wanted:
    name, equals, values = (part.strip() for part in text.partition("="))
    if name.lower() in ("mean", "median"):
        return Wanted(name.lower(), values or OUTCOME)
    if equals:
        return Wanted("chance", name, values)
    return Wanted("chance") if name.lower() == "success" else Wanted("each", name)


def swept(
    variations: Variations,
    asked: Sequence[Wanted],
    given: Any,
    aim: Any,
    allowance: Allowance,
    progress: Callable[[int], object],
) -> Grid:
    """If every cell is refused, so is this."""
    rule = variations.rule
    fields = [field_in(rule, one.field) for one in asked]
    has_names = not (given is aim is None) or any(one.values is not None for one in asked)
    some = islice(variations, _CELLS_ASKED_FOR_PEOPLE * has_names)
    people = [person for cell in some for person in people_in(cell)]
    with ExitStack() as checked:
        counted = [
            checked.enter_context(selecting(one.values, [rule], people, field))
            for one, field in zip(asked, fields, strict=True)
        ]
        condition = checked.enter_context(conditioning(given, [rule], people))
        aimed = checked.enter_context(aiming(aim, [rule], people))
        measures = [
            Measure(field, kind, values, condition)
            for (kind, _, _), field, values in zip(asked, fields, counted, strict=True)
        ]
        cells, doubts = measured(variations, measures, aimed, allowance, progress)
        if isinstance(first := cells[0], RollwrightError) and list not in map(type, cells):
            raise first
    remarks = tuple(dict.fromkeys([*variations.remarks, *doubts]))
    grid, *others = (
        Grid(variations.text, each, variations.axes, figures, remarks, aim=aimed and aimed.text)
        for place, measure in enumerate(measures)
        for each, figures in _columns(measure, rule, cells, place)
    )
    return grid._replace(others=tuple(others), is_whole=[one.kind for one in asked] == ["each"])


def _columns(
    measure: Measure, rule: Source, cells: list[Taken], place: int
) -> Iterator[tuple[Measure, list[Any]]]:
    """A measure's figures. One for each value becomes as many as any cell has."""
    taken: list[Any] = [cell[place] if isinstance(cell, list) else cell for cell in cells]
    if measure.kind != "each":
        yield measure, taken
        return
    found = {k: v for cell in taken if isinstance(cell, Shares) for k, v in cell.values.items()}
    check_measures(len(found))
    keys = list(found)
    for key in (keys[at] for at in in_order(found.values(), named_values(rule, measure.field))):
        one = measure._replace(counted=Selection([shown(found[key])], (), ()))
        yield one, [cell.figure(key) if isinstance(cell, Shares) else cell for cell in taken]


def target_of(chance: object, mean: object, of: str | None = None, outcome: Any = None) -> Fraction:
    if (chance is None) == (mean is None):
        raise InvalidRequest(
            "Give one target to find.",
            Give("Find a chance", {"chance": "60%"}),
            Give("Find a mean", {"mean": 7}),
        )
    if chance is None:
        if (target := number(mean)) is None:
            raise InvalidRequest(
                f"The mean to find is a number, not {quoted(mean)}.",
                Give("Find the mean of a field", {"mean": 7, "of": "damage"}),
            )
        return target
    if of is not None and outcome is None:
        raise InvalidRequest(
            f"Say which values of {quoted(of)} the chance is of.",
            Give("Count 10 or more", {"outcome": "10.."}),
        )
    in_percent = isinstance(chance, str) and chance.strip().endswith("%")
    target = number(str(chance).strip()[:-1] if in_percent else chance)
    if target is None or not 0 <= target <= (100 if in_percent else 1):
        raise InvalidRequest(
            f"A chance is from 0 to 1 or from 0% to 100%, such as `0.6`, `3/5` or `60%`, "
            f"not {quoted(chance)}."
        )
    return target / 100 if in_percent else target


def check_compared(count: int) -> None:
    if count > limits.COMPARED:
        raise limits.past(limits.COMPARED, "requests in a comparison. A sweep takes more")
    if count < 2:
        raise InvalidRequest(
            "Compare needs two or more requests, such as `2d6` and `1d12`.",
            Give("Make several of one", {"vary": {"NAME": "VALUES"}}),
        )


def compared(
    cells: Sequence["Subject | RollwrightError"],
    of: str,
    given: Any,
    aim: Any,
    allowance: Allowance,
) -> Lineup:
    subjects = []
    for cell in cells:
        if isinstance(cell, RollwrightError):
            raise cell
        subjects.append(cell)
    rules = list(map(source_of, subjects))
    fields = [
        fields_named(of, tuple(rule.signature.fields)) if rule else field_in(rule, of)
        for rule in rules
    ]
    people = [person for subject in subjects for person in people_in(subject)]
    spreads, deadline = [], monotonic() + allowance.whole
    with conditioning(given, rules, people) as condition, aiming(aim, rules, people) as aimed:
        solver = RequestSolver(Budget(memory=allowance.memory), aimed)
        for subject, field in zip(subjects, fields, strict=True):
            solver.begin(min(allowance.each, max(deadline - monotonic(), 0)))
            try:
                spreads.append(solver.odds(subject, field, condition))
            except RollwrightError as error:
                if type(error).__init__ is not Exception.__init__:
                    raise
                problem = f"{quoted(subject.text, 200)}: {error.problem}"
                raise type(error)(problem, *error.remedies) from error.__cause__
    listed = [v for pair in zip(rules, fields, strict=True) for v in named_values(*pair)]
    solver.begin(min(allowance.each, max(deadline - monotonic(), 0)))
    return line_up(_labels(subjects), spreads, [*people, *listed], solver.budget)


def _labels(subjects: Sequence[Subject]) -> list[str]:
    """Short names that tell the requests apart: for one rule, only the arguments that differ."""
    calls = [subject for subject in subjects if isinstance(subject, Call)]
    labels = []
    for subject in subjects:
        if not isinstance(subject, Call):
            labels.append(subject.text)
            continue
        kin = [call for call in calls if call.rule is subject.rule]
        words = [subject.rule.name] * (len(kin) < len(subjects))
        for name, parameter in subject.rule.signature.parameters.items():
            value = subject.arguments[name]
            if any(name in c.given for c in kin) and any(c.arguments[name] != value for c in kin):
                is_unset = value in (None, ())
                words.append(f"no {parameter.key}" if is_unset else parameter.write(value))
        labels.append(" ".join(words) or subject.rule.name)
    counts = Counter(labels)
    return [f"{x} ({place})" if counts[x] > 1 else x for place, x in enumerate(labels, 1)]
