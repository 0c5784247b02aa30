"""The odds of a rule that goes round `again`."""

import math
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial
from typing import Any

from rollwright.errors import IllegalRequest, PastBudget, PastLimit
from rollwright.probability.budget import Budget
from rollwright.probability.distribution import Distribution, Fork
from rollwright.probability.kernels import chains
from rollwright.solver.lazy.tallies import NoTally, ShowsTally, Tallied, candidates
from rollwright.solver.walk import NextRound, Round, state_key
from rollwright.solver.walker import Walker

_FIRST_LOOK = 32
# Once the rest is negligible, look this many times as far for an end that would make it exact.
_LOOK_FURTHER = 4
_FEW_STATES = 200  # Past these, it is worth looking for tallies among the arguments.
_CHECKED = 3  # The states in which a tally is held against real numbers.


def solve_rounds(
    walker: Walker,
    first: Round,
    arguments: dict[str, Any],
    budget: Budget,
    tail: float,
    only: frozenset[str] | None = None,
) -> Fork:
    """If `only` some fields will be read, a tally in any other is left as it started."""
    rule = walker.rule
    chain = _Rounds(partial(walker.walk, rule.function), first, arguments, budget)
    try:
        fork = chain.solve(tail, _FEW_STATES)
        if fork is None or (only and not chain.is_closed):
            fork = _with_tallies(walker, chain, budget, tail, only) or fork
        fork = fork or chain.solve(tail)
    except chains.NeverEnds:
        raise IllegalRequest(f"{rule.name} can go round for ever, with no way to end.") from None
    except PastBudget as error:
        from rollwright.solver.branching import in_rounds

        raise in_rounds(error, rule, chain.states) from None
    assert fork is not None
    return fork


def _with_tallies(
    walker: Walker, chain: "_Rounds", budget: Budget, tail: float, only: frozenset[str] | None
) -> Fork | None:
    """None if the rule has no tally."""
    states, plainly = chain.states, chain.walk
    names = candidates(walker.rule, states)
    while names:
        with closing(Tallied(walker.rule, names, walker.walk, budget)) as tallied:
            try:
                for state in states[:: len(states) // _CHECKED]:
                    if _chances(tallied.round(state)) != _chances(plainly(state)):
                        return None
                if only:
                    without = partial(tallied.round_without, fields=only)
                    with suppress(ShowsTally):
                        return _Rounds(without, without(states[0]), states[0], budget).solve(tail)
                if fork := tallied.solve(states[0], tail):
                    return fork
                chain.walk = tallied.round
                return chain.solve(tail)
            except NoTally as error:
                names = [name for name in names if name not in error.names]
            except PastLimit:  # Perhaps in a state so unlikely that it doesn't matter.
                return None
            finally:
                chain.walk = plainly
    return None


def _chances(found: Round) -> dict[Hashable, Fraction]:
    return {key: Fraction(weight, found.total) for key, weight in found.weights.items()}


class _Rounds:
    """A rule that goes round `again`, solved as a Markov chain over its arguments.

    The states are found breadth first. If they never run out, the far ones are unresolved.
    """

    def __init__(
        self,
        walk: Callable[[dict[str, Any]], Round],
        first: Round,
        arguments: dict[str, Any],
        budget: Budget,
    ) -> None:
        self.walk, self._budget = walk, budget
        self._numbers: dict[Hashable, int] = {state_key(arguments): 0}
        self.states = [arguments]
        self._results: list[Any] = [None]  # Numbered down from -1.
        self._rows: list[Distribution] = []
        # For each state, the chance of the first way found to it: a floor on its real chance.
        self._reach = [1.0]
        self._size = _FIRST_LOOK
        self._add(first)

    @property
    def is_closed(self) -> bool:
        """Every state has been explored."""
        return len(self._rows) == len(self.states)

    def solve(self, tail: float, most: float = math.inf) -> Fork | None:
        """None once it has found over `most` states. It can then be asked to go on."""
        while not self._explore(self._size, most):
            if len(self.states) > most:
                return None
            if sum(self._reach[self._size :]) < tail:
                cut, beyond = self._ends()
                if beyond < tail:
                    return self._ends()[0] if self._closes(self._size * _LOOK_FURTHER) else cut
            self._size += self._size // 2
        return self._ends()[0]

    def _explore(self, size: int, most: float = math.inf) -> bool:
        """Go on to this many states. True if there are no more."""
        while len(self._rows) < min(size, len(self.states)) and len(self.states) <= most:
            self._add(self.walk(self.states[len(self._rows)]))
        return self.is_closed

    def _closes(self, size: int) -> bool:
        try:
            return self._explore(size)
        except PastLimit:  # In a state so unlikely that it doesn't matter.
            return False

    def _add(self, round_: Round) -> None:
        reach, row = self._reach[len(self._rows)], {}
        for key, weight in round_.weights.items():
            number = self._numbers.get(key)
            if number is None:
                end = round_.ends[key]
                if isinstance(end, NextRound):
                    number = len(self.states)
                    self.states.append(end)
                    self._reach.append(reach * (weight / round_.total))
                else:
                    number = -len(self._results)
                    self._results.append(end)
                self._numbers[key] = number
            row[number] = weight
        self._budget.keep(2)  # The state's arguments, its key and its row.
        self._rows.append(Distribution(row, round_.total))

    def _ends(self) -> tuple[Fork, float]:
        """The results, and the chance of coming to a state that hasn't been explored."""
        (weights, total), beyond = chains.ends(self._rows, self._budget)
        numbers = sorted(weights, reverse=True)
        results = [self._results[-number] for number in numbers]
        return Fork(results, [weights[number] for number in numbers], total), beyond
