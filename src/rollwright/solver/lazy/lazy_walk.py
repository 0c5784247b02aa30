"""One round of a rule along every path, where a path divides only when a number is looked at."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import prod
from typing import Any

from rollwright.errors import PastBudget
from rollwright.probability.distribution import Fork
from rollwright.rules import requirements
from rollwright.rules.definition import Rule
from rollwright.solver.lazy.algebra import Algebra
from rollwright.solver.lazy.endings import Ending
from rollwright.solver.lazy.lazy_dice import LazyDice
from rollwright.solver.lazy.lazy_run import Closed, Counted, Learnt, Narrowed, Opened
from rollwright.solver.lazy.telling import caution_for
from rollwright.solver.lazy.variables import Caution, Noticed, Variable
from rollwright.solver.solver_dice import NEW, Unresolved
from rollwright.solver.throws import ThrowSolver
from rollwright.solver.walk import (
    Round,
    Strayed,
    end_of,
    key_of,
    over_one_denominator,
    retraced,
)

# What a lazy path costs, in plain paths, and in microseconds for each of its forks.
_WORTH, _FORK_COST = 20, 12
_ROW_WORTH = 0.1  # And a row of its tables.
_STARTS = 40
_CHECK_EVERY = 16
_CLOSE_CHECKS = 12  # The paths of each rule that are checked against real numbers throw by throw.

Function = Callable[..., Any]


class _NoUse(Exception):
    """The rule can't be solved this way, or no faster."""


class LazyWalker:
    """For one rule. `pays` tells whether its last round took far fewer paths this way."""

    def __init__(self, solver: ThrowSolver, rule: Rule[..., Any]) -> None:
        self._solver, self._rule = solver, rule
        self._learnt = Learnt(Algebra(solver.budget), caution_for(rule.function))
        self._starts, self._checks = 0, 0
        self._cost = self._saved = 0.0
        self._taken: Counter[Hashable] = Counter()
        self.pays = False

    def walk(self, function: Function, arguments: dict[str, Any], stake: float) -> Round | None:
        """None if it can't be done, or once it has cost `stake` plain paths more than it saved."""
        self.pays, self._cost, self._saved = False, 0, 0
        while self._learnt.caution < Caution.NOTHING and self._starts < _STARTS:
            dice = LazyDice(self._solver, self._rule, self._learnt)
            try:
                found = self._paths(dice, function, arguments, stake)
            except Noticed as noticed:
                if noticed.run is not dice.run:
                    raise
                self._starts += 1
            except _NoUse:
                break
            else:
                self.pays = self._saved > 2 * self._cost
                return found
            finally:
                dice.run.is_over = True
        return None

    def _paths(
        self, dice: LazyDice, function: Function, arguments: dict[str, Any], stake: float
    ) -> Round:
        budget, forks, taken = self._solver.budget, dice.forks, dice.taken
        ends: dict[Hashable, Any] = {}
        tallies: dict[int, dict[Hashable, int]] = {1: {}}
        places: list[int] = []
        algebra = self._learnt.algebra
        while True:
            rows = algebra.rows
            try:
                budget.spend(_FORK_COST * (3 + len(forks)))
                self._path(dice, function, arguments, places, ends, tallies)
            except PastBudget as error:
                from rollwright.solver.branching import on_path

                raise on_path(error, dice, function, arguments) from None
            self._cost += _WORTH + (algebra.rows - rows) * _ROW_WORTH
            self._saved += min(dice.run.plain_paths, 1e100) * dice.run.share
            while places and places[-1] + 1 == len(forks[-1].values):
                del places[-1], forks[-1], taken[-1]
            if not places:
                budget.keep(len(ends))
                return Round(ends, *over_one_denominator(tallies, ends))
            if self._cost > self._saved + stake:
                raise _NoUse
            places[-1] += 1
            taken[-1] = forks[-1].values[places[-1]]

    def _path(
        self,
        dice: LazyDice,
        function: Function,
        arguments: dict[str, Any],
        places: list[int],
        ends: dict[Hashable, Any],
        tallies: dict[int, dict[Hashable, int]],
    ) -> None:
        """Run one, and add each way that it can end."""
        try:
            ending = self._run(dice, function, arguments)
            places += [0] * (len(dice.forks) - len(places))
            if ending is None:
                return
            weight, total = dice.run.chance_apart_from(ending.shown)
            weight *= prod([fork.weights[p] for fork, p in zip(dice.forks, places, strict=True)])
            total *= prod([fork.total for fork in dice.forks]) * ending.odds.total
            tally, budget = tallies.setdefault(total, {}), self._solver.budget
            size = len(ending.odds.weights)
            budget.hold(len(ends) + len(tally) + size, total.bit_length())
            budget.spend(4 * size)
            self._cost += size
            for end, share in ending.every_way():
                key = key_of(end)
                if key not in ends:
                    ends[key] = end
                tally[key] = tally.get(key, 0) + weight * share
            # Another round's path that turns and ends alike has most likely run the same lines.
            self._taken[turns := (ending.shape, *places)] += 1
            if self._taken[turns] % _CHECK_EVERY == 1:
                self._check(dice, function, arguments, ending)
        except (PastBudget, _NoUse):
            raise
        except Exception:
            # If it is the rule's own error, real numbers raise it too.
            self._with_real_numbers(dice, function, arguments, dice.run.example(min), False)
            self._starts = _STARTS
            raise _NoUse from None
        finally:
            if dice.run.noticed:
                raise dice.run.noticed

    def _run(self, dice: LazyDice, function: Function, arguments: dict[str, Any]) -> Ending | None:
        """None if nothing is known of how the path goes on."""
        dice.begin()
        try:
            end = end_of(dice, function(dice, **arguments), arguments)
        except Unresolved:
            dice.pending, end = None, NEW
        if dice.failure:
            raise requirements.caught(self._rule, dice.failure)
        if next(dice.replay, NEW) is not NEW:
            raise requirements.not_repeatable(self._rule)
        ending = None if end is NEW else Ending(end, dice.run)
        dice.run.is_in_engine = True
        return ending

    def _check(
        self, dice: LazyDice, function: Function, arguments: dict[str, Any], ending: Ending
    ) -> None:
        """Real numbers that fit the path must end it alike, or the rule has told them apart."""
        self._checks += 1
        is_close = self._checks <= _CLOSE_CHECKS
        for pick in (min, max) if is_close else [(min, max)[self._checks % 2]]:
            values = dice.run.example(pick)
            end = self._with_real_numbers(dice, function, arguments, values, is_close)
            if end is NEW or type(end) is Strayed or key_of(end) != key_of(ending.at(values)):
                self._starts = _STARTS
                raise _NoUse

    def _with_real_numbers(
        self,
        dice: LazyDice,
        function: Function,
        arguments: dict[str, Any],
        values: dict[Variable, Any],
        is_close: bool,
    ) -> Any:
        """How the path ends, as `retraced` gives it."""
        opened, counted = iter(dice.run.opened), iter(dice.run.counted)
        trail: list[tuple[Fork | None, Any]] = []
        for fork, answer in zip(dice.forks, dice.taken, strict=True):
            if type(answer) is Opened:
                if (variable := next(opened, None)) is None:  # The run was cut short.
                    break
                trail.append((answer.group.fork, answer.group.way(values[variable])))
            elif type(answer) is Counted:
                faces = [face for kind in next(counted, ()) for face in values[kind]]
                trail.append((None, answer.question.of(faces)))
            elif type(answer) is Closed:
                trail.append((answer.fork, answer.value))
            elif type(answer) is not Narrowed:
                trail.append((fork, answer))
        return retraced(self._solver, self._rule, function, arguments, trail, is_close)
