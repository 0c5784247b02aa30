"""The chance that a roll had, which its explanation ends with if that takes little work."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from rollwright.errors import RollwrightError
from rollwright.probability.budget import Budget
from rollwright.probability.spread import Spread
from rollwright.solver.odds import RequestSolver
from rollwright.values import percent

if TYPE_CHECKING:
    from rollwright.notation.expression import Expression
    from rollwright.rules.definition import Call

# The work that the chance of a roll may cost: a few hundredths of a second, but not timed, so
# that a seeded roll always prints the same.
CHANCE_WORK = 35_000


class Chance(NamedTuple):
    """The chance that there was, and of what. `what` is empty if it is of what happened."""

    value: Fraction
    what: str = ""
    is_usual: bool = False  # The rule has choices, and this is with the usual options.

    def __str__(self) -> str:
        share = percent(self.value.numerator, self.value.denominator, places=1)
        play = ", with the usual options" if self.is_usual else ""
        return f"The chance{' of ' if self.what else ''}{self.what} was {share}{play}."


class Chances:
    """Those of one subject, worked out on first use. Its reason plays no part in them."""

    def __init__(self, subject: "Expression | Call", budget: type[Budget] = Budget) -> None:
        self._subject, self._budget = subject, budget

    def of(self, outcome: Any, success: bool | None) -> Chance | None:
        """The chance of success or, where there is no such thing, of this outcome."""
        if (odds := self._odds) is None:
            return None
        found = _chance_in(odds, outcome, success)
        return found and found._replace(is_usual=odds.has_choices)

    @cached_property
    def _odds(self) -> Spread | None:
        try:
            return RequestSolver(self._budget(work=CHANCE_WORK)).odds(self._subject)
        except RollwrightError:
            return None


def _chance_in(odds: Spread, outcome: Any, success: bool | None) -> Chance | None:
    if odds.success is not None:
        plainly = success and outcome in ("success", 1)
        return Chance(odds.success, "" if plainly else "success")
    if len(odds.values) < 2:
        return None
    if odds.is_numeric:
        weight = odds.at_least(outcome)
        if weight == odds.known:
            return Chance(Fraction(odds.at_most(outcome), odds.total), f"only {outcome}")
        # Past the values that are known, all that can be said is that it was very unlikely.
        return Chance(Fraction(weight, odds.total) or odds.unresolved, f"{outcome} or more")
    weights = zip(odds.values, odds.weights, strict=True)
    weight = sum(weight for value, weight in weights if value == outcome)
    return Chance(Fraction(weight, odds.total) or odds.unresolved)
