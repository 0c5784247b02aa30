"""The way into the package: the exact odds of notation or a call, to a set resolution."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from rollwright.errors import IllegalRequest, PastBudget
from rollwright.notation.expression import Expression
from rollwright.probability.budget import Budget
from rollwright.probability.distribution import Distribution, Fork
from rollwright.probability.planner import TAIL, Planner
from rollwright.probability.spread import AS_USUAL, Spread

if TYPE_CHECKING:
    from rollwright.rules.definition import Call
    from rollwright.solver.aims import Aim
    from rollwright.solver.selections import Condition
    from rollwright.solver.solver import RuleSolver

Subject: TypeAlias = "Expression | Call"

# At most one part in this many is left unresolved, over the whole request.
_RESOLUTION = 10**12
_TAILS = (TAIL, TAIL * 1e-4, TAIL * 1e-10)
# Dividing by the chance of a rare condition magnifies what was cut, so less must be.
_TAILS_GIVEN = (*_TAILS, 1e-40, 1e-70, 1e-120)
_ENDLESS = "Too much of the chance lies in throws that go on without end."
_MOST_BYTES_SHARED = 50_000_000


class RequestSolver:
    """Answers requests under one budget. They share whatever has been solved."""

    def __init__(self, budget: Budget, aim: "Aim | None" = None) -> None:
        self.budget, self.aim = budget, aim
        self._last: RuleSolver | None = None
        self._solvers: dict[float, RuleSolver] = {}
        self._earlier_doubts: list[str] = []

    @property
    def doubts(self) -> list[str]:
        """Remarks on what the rules solved so far have thrown."""
        solvers = self._solvers.values()
        is_usual = self.aim is None and any(solver.has_choices for solver in solvers)
        found = [doubt for solver in solvers for doubt in solver.doubts] + [AS_USUAL] * is_usual
        return list(dict.fromkeys([*self._earlier_doubts, *found]))

    def odds(
        self, subject: Subject, field: str = "outcome", given: "Condition | None" = None
    ) -> Spread:
        if given is None and self.aim is None and isinstance(subject, Expression):
            for tail in _TAILS:
                odds = self._totals(subject, tail)
                if (odds.total - odds.known) * _RESOLUTION <= odds.total:
                    return Spread.of_numbers(subject, odds)
            raise PastBudget(_ENDLESS)
        if self.doubts or any(solver.has_choices for solver in self._solvers.values()):
            self.forget()  # Shared work can't say which request its remarks belong to.
            self._earlier_doubts = []
        values, weights, total = self.results(subject, field, given)
        if isinstance(subject, Expression):
            odds = Distribution(dict(zip(values, weights, strict=True)), total)
            spread = Spread.of_numbers(subject, odds)
        else:
            from rollwright.rules.spreads import spread_of  # Notation starts faster without it.

            spread = spread_of(subject, field, zip(values, weights, strict=True), total)
            spread = replace(spread, remarks=(*dict.fromkeys([*spread.remarks, *self.doubts]),))
            if self._last and self._last.has_choices:
                spread = replace(spread, has_choices=True, policy=tuple(self._last.policy()))
        if self.aim:
            spread = replace(spread, aim=self.aim.text)
        return spread if given is None else replace(spread, given=given.labels)

    def results(self, subject: Subject, field: str, given: "Condition | None") -> Fork:
        """Notation's totals, or a rule's results with their outcome and this field rolled."""
        for tail in _TAILS if given is None else _TAILS_GIVEN:
            if isinstance(subject, Expression):
                fork = Fork.of(self._totals(subject, tail))
                if given is not None:
                    fork = fork.given(given.holds(None, fork.values))
            else:
                self._last = self._solver(tail)
                fork = self._last.ends(subject, field, given)
            if given is not None and not fork.total:
                raise IllegalRequest(f"{given.denied} here, so there are no odds given that.")
            if (fork.total - sum(fork.weights)) * _RESOLUTION <= fork.total:
                if not (isinstance(subject, Expression) or subject.rule.is_built_in):
                    # Notation starts faster without it.
                    from rollwright.solver.doubts_on_values import doubts_on

                    self._earlier_doubts += doubts_on(subject.rule, field, fork)
                return fork
        if given is not None:
            raise IllegalRequest(f"That {given} is impossible here, or too rare to give odds for.")
        raise PastBudget(_ENDLESS)

    def begin(self, seconds: float) -> None:
        """Give the next request its own time, and nearly all the memory."""
        if self.budget.kept > _MOST_BYTES_SHARED:
            self.forget()
        self.budget.restart(seconds)

    def forget(self) -> None:
        """Drop the shared work, as when a budget has stopped some of it half done."""
        self._earlier_doubts = self.doubts
        self._solvers.clear()
        self._last = None
        self.budget.kept = 0

    def _totals(self, expression: Expression, tail: float) -> Distribution:
        odds = Planner(self.budget, tail).odds(expression.root)
        # For sorting and summing them, which is far slower for fractions.
        each = 30 if Fraction in map(type, odds.weights) else 0.3
        self.budget.spend(len(odds.weights) * each)
        return odds

    def _solver(self, tail: float) -> "RuleSolver":
        if tail not in self._solvers:
            from rollwright.solver.solver import RuleSolver  # Notation starts faster without it.

            self._solvers[tail] = RuleSolver(self.budget, tail, self.aim)
        return self._solvers[tail]
