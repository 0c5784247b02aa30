"""The exact odds of a rule: walks each of its rounds, and solves each call only once."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from rollwright import limits
from rollwright.probability.budget import Budget
from rollwright.probability.distribution import Fork
from rollwright.probability.planner import TAIL
from rollwright.probability.spread import Decision
from rollwright.rules import requirements
from rollwright.rules.definition import Call, Rule
from rollwright.rules.reading.slips import refuse_slips
from rollwright.rules.results import OUTCOME
from rollwright.solver.aims import Aim
from rollwright.solver.rounds import solve_rounds
from rollwright.solver.selections import Condition
from rollwright.solver.signals import Chooses, Restart
from rollwright.solver.throws import ThrowSolver
from rollwright.solver.walk import NextRound
from rollwright.solver.walker import Walker

if TYPE_CHECKING:
    from rollwright.solver.best_play.game import Games
    from rollwright.solver.best_play.search import Solution

Done = TypeVar("Done")


class RuleSolver(ThrowSolver):
    def __init__(self, budget: Budget, tail: float = TAIL, aim: Aim | None = None) -> None:
        super().__init__(budget, tail)
        self.aim, self.sees_choices = aim, aim is not None
        self._games: Games | None = None
        self._choosing: set[Hashable] = set()
        self._solution: Solution | None = None  # Of the last call, if it was a game.
        self._solved: dict[Hashable, Fork] = {}
        self._running: list[Hashable] = []
        self._walkers: dict[Rule[..., Any], Walker] = {}

    @property
    def games(self) -> "Games":
        if self._games is None:
            from rollwright.solver.best_play.game import Games  # Most rules never need it.

            self._games = Games(self, self.aim)
        return self._games

    def ends(self, call: Call, field: str, given: Condition | None = None) -> Fork:
        """The results that meet the condition, with their outcome and this field rolled."""
        try:
            return self.retried(lambda: self._played(call, field, given))
        except TypeError as error:
            call.rule.blame(error)

    def shown(
        self, rule: Rule[..., Any], fork: Fork, field: str, given: Condition | None = None
    ) -> Fork:
        kept = self.rolled(fork, [OUTCOME, *(given.fields(rule) if given else ())])
        if given is not None:
            kept = kept.given(given.holds(rule, kept.values))
        return kept if field == OUTCOME else self.rolled(kept, field.split(","))

    def retried(self, work: Callable[[], Done]) -> Done:
        while True:
            try:
                return work()
            except Restart as restart:
                self.slow.update(restart.args)
                if restart.args:
                    self._games = None
                elif self._games:
                    self._games.forget()

    def policy(self) -> list[Decision]:
        """That of the last call."""
        if self._solution is None or self.aim is None:
            return []
        from rollwright.solver.best_play.policy import decisions

        return decisions(self._solution, self.games.situations, self.aim.sign)

    def _played(self, call: Call, field: str, given: Condition | None) -> Fork:
        """A deferred field may turn out to have choices, but only if it is looked at."""
        self._solution, rule = None, call.rule
        try:
            fork = self.solve(call, self._only(rule, field, given))
            if self.aim:  # An aim that makes no sense is refused, even where it changes nothing.
                aimed = self.aim.field(rule)
                for result in self.rolled(fork, [OUTCOME, aimed]).values:
                    self.aim.figure(rule, aimed, result)
            return self.shown(rule, fork, field, given)
        except Chooses:
            self.has_choices = True
        self._solution = self.games.solved_from(self.games.situations.first(call), rule)
        return self.shown(rule, self._solution.ends(), field, given)

    def _only(
        self, rule: Rule[..., Any], field: str, given: Condition | None
    ) -> frozenset[str] | None:
        """The fields that will be read, unless that is all of them."""
        read = {OUTCOME, *field.split(","), *(given.fields(rule) if given else ())}
        read |= {self.aim.field(rule)} if self.aim else set()
        return frozenset(read) if rule.signature.fields.keys() - read else None

    def solve(self, call: Call, only: frozenset[str] | None = None) -> Fork:
        """With `only`, the other fields of its results are not to be read."""
        key, rule = call.key, call.rule
        if (known := self._solved.get(key)) is not None:
            return known
        if only and (known := self._solved.get((key, only))) is not None:
            return known
        if self._choosing and key in self._choosing:
            raise Chooses
        if key in self._running:
            raise rule.mistake(
                "calls itself with the same arguments, and that has no odds this way. "
                "`return dice.again(...)` in its place, with the count so far as an argument."
            )
        if len(self._running) >= limits.NESTING:
            raise requirements.too_deep(rule)
        arguments, walker = call.arguments, self._walkers.get(rule) or self._walker(rule)
        self._running.append(key)
        try:
            first = walker.walk(rule.function, arguments)
            results, weights, total = [*first.ends.values()], [*first.weights.values()], first.total
            if has_rounds := NextRound in map(type, results):
                rounds = solve_rounds(walker, first, arguments, self.budget, self.tail, only)
                results, weights, total = [*rounds.values], [*rounds.weights], rounds.total
            for place, result in enumerate(results):
                if (type(result), result) not in walker.sound:
                    results[place] = walker.checked(result)
        except Chooses:
            self._choosing.add(key)
            raise
        except Exception as error:
            rule.blame(error)
        finally:
            self._running.pop()
        fork = Fork(results, weights, total)
        self._solved[(key, only) if only and has_rounds else key] = fork
        return fork

    def _walker(self, rule: Rule[..., Any]) -> Walker:
        refuse_slips(rule)
        return self._walkers.setdefault(rule, Walker(self, rule))
