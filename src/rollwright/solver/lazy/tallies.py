"""An argument of `again` that is only added to and returned is a tally, and no part of the state.

The rule is run with an unknown that has no values in its place, so any other use of it is noticed.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from rollwright.errors import PastBudget
from rollwright.probability.budget import Budget
from rollwright.probability.distribution import NOTHING, Fork
from rollwright.probability.kernels.tallies import Moves, Tally, row_of, tallied_ends
from rollwright.rules.definition import Rule
from rollwright.rules.results import fields_of, is_record
from rollwright.solver.lazy.telling import caution_for
from rollwright.solver.lazy.templates import replaced, template
from rollwright.solver.lazy.unknown import Unknown, unknown
from rollwright.solver.lazy.variables import (
    Caution,
    Function,
    Noticed,
    Run,
    Source,
    Variable,
    value_of,
)
from rollwright.solver.solver_dice import SolverDice
from rollwright.solver.walk import NextRound, Round, key_of, state_key

Walk = Callable[[Callable[..., Any], dict[str, Any]], Round]
Shape = tuple[bool, tuple[tuple[int, Function, int], ...]]


class Later(NamedTuple):
    """A number in a result that goes by the tallies: `offset` plus the shape of this number."""

    offset: Any
    shape: int


class NoTally(Exception):
    """These arguments are a part of the state after all."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names


class ShowsTally(Exception):
    """A field that is asked for goes by a tally."""


def candidates(rule: Rule[..., Any], states: Sequence[Mapping[str, Any]]) -> list[str]:
    """The arguments that are whole numbers, and have changed."""
    if caution_for(rule.function) is Caution.NOTHING:
        return []
    values = {name: [state[name] for state in states] for name in states[0]}
    return [
        name
        for name, some in values.items()
        if set(map(type, some)) == {int} and len(set(some)) > 1
    ]


class Tallied:
    """A rule's rounds, each walked once whatever these arguments are. It raises `NoTally`."""

    def __init__(
        self, rule: Rule[..., Any], names: Sequence[str], walk: Walk, budget: Budget
    ) -> None:
        self._rule, self._names, self._walk, self._budget = rule, names, walk, budget
        self._run = Run()
        caution = caution_for(rule.function)
        self._variables = [Variable(self._run, NOTHING, (Source(caution),)) for _ in names]
        self._places = {variable: place for place, variable in enumerate(self._variables)}
        self._caution, self._zeros = caution, dict.fromkeys(names, 0)
        self._shapes: dict[Shape, int] = {}
        self._rounds: dict[Hashable, Round] = {}

    def round(self, arguments: dict[str, Any]) -> Round:
        """As a walk with these very arguments gives it."""
        return self._filled(self._round(arguments | self._zeros), arguments, adds=True)

    def round_without(self, arguments: dict[str, Any], fields: Collection[str]) -> Round:
        """The same with nothing added, if only these fields are read. It raises `ShowsTally`."""
        found = self._round(arguments | self._zeros)
        for end in found.ends.values():
            if type(end) is not NextRound and _shows_tally(end, fields):
                raise ShowsTally
        return self._filled(found, arguments, adds=False)

    def solve(self, arguments: dict[str, Any], tail: float) -> Fork | None:
        """None where only a chain over the tallies too gives exact odds."""
        states, results = [arguments | self._zeros], [None]
        numbers: dict[Hashable, int] = {state_key(states[0]): 0}
        moves: dict[Hashable, tuple[int, Tally]] = {}

        def move(end: Any) -> tuple[int, Tally]:
            if type(end) is not NextRound:
                results.append(end)
                return 1 - len(results), (0,) * len(self._names)
            number = numbers.setdefault(state_key(state := end | self._zeros), len(states))
            states.extend([state] * (number == len(states)))
            return number, tuple([end[name] for name in self._names])

        def row(state: int) -> Moves | None:
            if state >= len(states):
                return None
            ends, weights, total = self._round(states[state])
            found = [moves.get(key) or moves.setdefault(key, move(ends[key])) for key in weights]
            return row_of(state, zip(found, weights.values(), strict=True), total)

        start = tuple(arguments[name] for name in self._names)
        if (odds := tallied_ends(row, start, self._budget, tail)) is None:
            return None
        found: dict[Hashable, Any] = {}
        weights: dict[Hashable, int] = {}
        self._budget.spend(5 * len(odds.weights))
        for (end, tally), weight in odds.weights.items():
            result = self._result(results[-end], tally)
            found.setdefault(key := key_of(result), result)
            weights[key] = weights.get(key, 0) + weight
        return Fork(list(found.values()), list(weights.values()), odds.total)

    def close(self) -> None:
        self._run.is_over = True

    def _filled(self, found: Round, arguments: dict[str, Any], adds: bool) -> Round:
        so_far = {name: arguments[name] for name in self._names}
        tally = tuple(so_far.values())
        self._budget.spend(3 * len(found.ends))
        ends: dict[Hashable, Any] = {}
        weights: dict[Hashable, int] = {}
        for key, weight in found.weights.items():
            end = found.ends[key]
            if type(end) is NextRound:
                end = NextRound(end | {n: t + end[n] * adds for n, t in so_far.items()})
            else:
                end = self._result(end, tally)
            ends.setdefault(key := key_of(end), end)
            weights[key] = weights.get(key, 0) + weight
        return Round(ends, weights, found.total)

    def _round(self, state: dict[str, Any]) -> Round:
        """A next round has what is added to each tally, and a result `Later` where one shows."""
        if (known := self._rounds.get(key := state_key(state))) is None:
            try:
                known = self._rounds[key] = self._walk(self._function, state)
            except Noticed as noticed:
                if noticed.run is not self._run:
                    raise
            except (PastBudget, NoTally):
                raise
            except Exception:  # If it is the rule's own, the usual way will come to it.
                raise NoTally(self._names) from None
            if known is None or self._run.noticed:
                cautions = (variable.sources[0].caution for variable in self._variables)
                used = [n for n, c in zip(self._names, cautions, strict=True) if c > self._caution]
                raise NoTally(used or self._names)
        return known

    def _function(self, dice: SolverDice, /, **state: Any) -> Any:
        tallies = dict(zip(self._names, map(unknown, self._variables), strict=True))
        result = self._rule.function(dice, **state | tallies)
        again = dice.pending
        if again is None or result is not again:
            return replaced(result, Unknown, self._later)
        changes = again.changes
        for name, variable in zip(self._names, self._variables, strict=True):
            added = (
                changes.get(name, tallies[name]) - tallies[name]
                if _is_number(changes.get(name, 0))
                else None
            )
            if added is None or self._has_tally(added):
                self._run.notice(variable.sources)
            changes[name] = added
        holes: list[Unknown] = []
        template(changes, Unknown, holes)
        for hole in filter(self._has_tally, holes):
            self._run.notice(v.sources[0] for v, _ in hole.terms if v in self._places)
        return result

    def _has_tally(self, number: Any) -> bool:
        return type(number) is Unknown and any(v in self._places for v, _ in number.terms)

    def _later(self, number: Unknown) -> Any:
        if not self._has_tally(number):
            return number
        ours = tuple(
            [(self._places[v], f, n) for (v, f), n in number.terms.items() if v in self._places]
        )
        rolls = {key: n for key, n in number.terms.items() if key[0] not in self._places}
        shape = self._shapes.setdefault((number.is_flag, ours), len(self._shapes))
        return Later(Unknown(number.offset, rolls) if rolls else number.offset, shape)

    def _result(self, end: Any, tally: Tally) -> Any:
        shapes = list(self._shapes)

        def value(later: Later) -> int:
            is_flag, terms = shapes[later.shape]
            total = later.offset + sum(value_of((0, ((f, n),)), tally[p]) for p, f, n in terms)
            return bool(total) if is_flag else total

        return replaced(end, Later, value)


def _shows_tally(end: Any, fields: Collection[str]) -> bool:
    read = [value for name, value in fields_of(end).items() if name in fields]
    return template(read if is_record(end) else end, Later, []) is not None


def _is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is Unknown and not value.is_flag)
