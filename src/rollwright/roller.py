"""`Roller`: the calls, with their settings."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any

from rollwright import limits
from rollwright.errors import InvalidRequest, PastBudget
from rollwright.notation.expression import OURS
from rollwright.notation.parser import Variables
from rollwright.probability.budget import Budget
from rollwright.remedies import Do
from rollwright.request.plans import Plan, within
from rollwright.request.reader import Files, Reader, Request
from rollwright.results.choice import Sitting, listed_choices, seconds_in
from rollwright.results.odds import Odds, Sample
from rollwright.results.roll import Roll
from rollwright.rolling.sources import PRIVATE_BITS, Bits, Generated, Typed, seeded_bits
from rollwright.solver.odds import RequestSolver
from rollwright.words import quoted

if TYPE_CHECKING:  # A plain roll starts faster without the workbench.
    from rollwright.results.workbench import Comparison, Search, Sweep
    from rollwright.workbench.sweeps import Allowance
    from rollwright.workbench.variations import Vary


class Roller:
    """Rolls, odds and simulations that share a seed, a dialect, loaded files and limits.

    `load` names tables, and Python files of rules, which are trusted code. A bot can lower
    `max_dice` (in one roll), `max_simulations` (in one call), `budget` (seconds, for odds and
    simulations) and `max_memory` (bytes for odds, as estimated).
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        dialect: str | None = None,
        load: Files = (),
        max_dice: int = limits.DICE,
        max_simulations: int = limits.SIMULATIONS,
        max_memory: int = limits.BUDGET_BYTES,
        budget: float | None = None,
    ) -> None:
        self._bits = PRIVATE_BITS if seed is None else seeded_bits(seed)
        self._max_dice = _counted("max_dice", max_dice, limits.DICE)
        self._max_simulations = _counted("max_simulations", max_simulations, limits.SIMULATIONS)
        self._max_memory = _counted("max_memory", max_memory, limits.BUDGET_BYTES)
        self._budget = None if budget is None else seconds_in(budget)
        self._reader = Reader(dialect, load)
        self._plans = self._reader.plans

    def roll(
        self,
        request: Request,
        *,
        faces: Iterable[Any] | None = None,
        seed: int | None = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        choices: Iterable[Any] | None = None,
        aim: Any = None,
    ) -> Roll:
        """Roll a request, or resolve it from the `faces` of real dice.

        A rule's choices are the usual ones, unless `choices` are given. Past the last of those
        it raises `NeedChoice` or, with an `aim`, plays best.
        """
        plan = self._plans.get(request) if dialect is None and type(request) is str else None
        if plan is None:
            plan = self._reader.plan(request, dialect, variables)
        if faces is None and choices is None and aim is None:
            source = Generated(self._bits if seed is None else seeded_bits(seed), self._max_dice)
            return Roll(plan, plan.run(source), source.faces)
        if seed is not None and faces is not None:
            raise InvalidRequest("Real dice need no seed. Give `faces` or `seed`, not both.")
        if faces is None or choices is not None or aim is not None:
            return self._played(self._sitting(plan, faces, seed, self._bits), choices, aim)
        typed = Typed(faces, self._max_dice)
        story = plan.tell(typed)
        typed.finish()
        return Roll(plan, story.result, typed.faces, (story, typed.names))

    def roll_many(
        self,
        request: Request,
        times: int,
        *,
        seed: int | None = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        aim: Any = None,
    ) -> list[Roll]:
        """The same request, so many times. `max_dice` is for all of them together."""
        times = _counted("times", times, limits.TIMES)
        plan = self._reader.plan(request, dialect, variables)
        bits = self._bits if seed is None else seeded_bits(seed)  # One stream for them all.
        left, rolls = self._max_dice, []
        for _ in range(times):
            if aim is None:
                source = Generated(bits, self._max_dice)
                rolls.append(Roll(plan, plan.run(source), source.faces))
            else:
                rolls.append(self._played(self._sitting(plan, None, None, bits), None, aim))
            if (left := left - max(len(rolls[-1].faces), 1)) < 0:
                raise limits.past(self._max_dice, "dice in all of those rolls")
        return rolls

    def _sitting(self, plan: Plan, faces: Any, seed: int | None, bits: Bits) -> Sitting:
        shared = None if bits is PRIVATE_BITS or seed is not None else bits
        allowed = self._max_dice, self._allowed(None), self._max_memory
        return Sitting(
            plan, () if faces is None else faces, faces is not None, seed, shared, *allowed
        )

    def _played(self, sitting: Sitting, choices: Any, aim: Any) -> Roll:
        given = [] if choices is None else listed_choices(choices)
        if aim is None:
            return sitting.played(given)
        from rollwright.results.advice import guiding

        with guiding(sitting.plan, aim, Budget(sitting.seconds, memory=sitting.memory)) as guide:
            return sitting.played(given, guide and guide.player)

    def odds(
        self,
        request: Request,
        *,
        of: str = "outcome",
        given: Any = None,
        aim: Any = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        budget: float | None = None,
    ) -> Odds:
        """The exact odds of a result's field, or a refusal if they would take over `budget`.

        `given` makes them conditional on some outcomes: "hit,critical-hit", "10..", or a list.
        `of` may name several fields, and `given` any: "damage=5..". With an `aim`, the rule's
        choices are the best for it.
        """
        allowed = Budget(self._allowed(budget), memory=self._max_memory)
        plan = self._reader.plan(request, dialect, variables)
        field = plan.field(of)
        if given is not None or aim is not None:
            from rollwright.workbench.aims import aiming
            from rollwright.workbench.conditions import conditioning, people_in, source_of

            about = [source_of(plan.subject)], people_in(plan.subject)
            with conditioning(given, *about) as condition, aiming(aim, *about) as aimed:
                return Odds(RequestSolver(allowed, aimed).odds(plan.subject, field, condition))
        try:
            return Odds(RequestSolver(allowed).odds(plan.subject, field))
        except PastBudget as error:
            options = {"request": plan.subject.text}
            options |= {} if field == "outcome" else {"of": field}
            dialect = dialect or self._reader.dialect
            options |= {} if dialect == OURS else {"dialect": dialect}
            raise PastBudget(error.problem, Do("Estimate them", "simulate", options)) from None

    def simulate(
        self,
        request: Request,
        n: int = 100_000,
        *,
        of: str = "outcome",
        aim: Any = None,
        seed: int | None = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        budget: float | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Sample:
        """Roll `n` times and count. `progress` is called now and then with how many are done.

        It is refused once it has taken `budget`, or the roller's. With neither, it runs to its end.
        """
        n = _counted("n", n, self._max_simulations, "simulated rolls")
        plan = self._reader.plan(request, dialect, variables)
        bits = self._bits if seed is None else seeded_bits(seed)
        watch = within(self._allowed(budget, math.inf), n, progress or int)
        sample = partial(plan.sample, plan.field(of), n, bits, self._max_dice, watch)
        if aim is None:
            return Sample(sample())
        from rollwright.results.advice import guiding

        with guiding(plan, aim, Budget(self._allowed(budget), memory=self._max_memory)) as guide:
            if guide is None or guide.aim is None:
                return Sample(sample())
            guide.look_over()
            guide.budget.restart(math.inf)  # From here on it only looks the play up.
            return Sample(replace(sample(guide.player), aim=guide.aim.text))

    def sweep(
        self,
        request: Request,
        vary: "Vary",
        *,
        outcome: Any = None,
        mean: str | None = None,
        of: str | None = None,
        measure: Sequence[str] | None = None,
        given: Any = None,
        aim: Any = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        budget: float | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> "Sweep":
        """The chance of success, or of an `outcome`, or a field's `mean`, for every setting.

        `vary` maps each name to its values: any iterable, text such as "3..18", or None for all.
        `measure` takes several at once: `["success", "median=damage", "outcome=hit,kill"]`.
        `budget` is for each cell. `progress` is told how many cells are done, and of how many.
        """
        from rollwright.results.workbench import Sweep
        from rollwright.workbench.answers import swept, wanted
        from rollwright.workbench.variations import Variations

        allowance = self._allowance(budget)
        variations = Variations(self._reader, request, vary, dialect, variables)
        cells = len(variations)
        told = (lambda done: progress(done, cells)) if progress else int
        return Sweep(
            swept(variations, wanted(of, outcome, mean, measure), given, aim, allowance, told)
        )

    def find(
        self,
        request: Request,
        vary: "Vary",
        *,
        chance: "float | Fraction | str | None" = None,
        mean: "float | Fraction | str | None" = None,
        outcome: Any = None,
        of: str | None = None,
        given: Any = None,
        aim: Any = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        budget: float | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> "Search":
        """The settings nearest to a `chance` (0.6 or "60%"), or to a `mean` of the field `of`."""
        from rollwright.workbench.answers import target_of

        target = target_of(chance, mean, of, outcome)
        tried = self.sweep(
            request,
            vary,
            outcome=outcome,
            mean=None if mean is None else of or "outcome",
            of=of,
            given=given,
            aim=aim,
            dialect=dialect,
            variables=variables,
            budget=budget,
            progress=progress,
        )
        return tried.nearest(target)

    def compare(
        self,
        *requests: Request,
        vary: "Vary | None" = None,
        of: str = "outcome",
        given: Any = None,
        aim: Any = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        budget: float | None = None,
    ) -> "Comparison":
        """The odds of several requests, side by side. `vary` makes several of each."""
        from rollwright.results.workbench import Comparison
        from rollwright.workbench.answers import check_compared, compared
        from rollwright.workbench.variations import Variations

        allowance = self._allowance(budget)
        if vary is None:
            check_compared(len(requests))
            subjects = [self._reader.plan(r, dialect, variables).subject for r in requests]
            return Comparison(compared(subjects, of, given, aim, allowance))
        each = [Variations(self._reader, r, vary, dialect, variables) for r in requests]
        check_compared(sum(map(len, each)))
        return Comparison(
            compared([cell for some in each for cell in some], of, given, aim, allowance)
        )

    def catalog(self) -> dict[str, Any]:
        """Every game and rule that a request can name, as JSON."""
        from rollwright.views.help import catalog_json

        return catalog_json(self._reader.catalog)

    def _allowed(self, budget: float | None, usual: float = limits.BUDGET_SECONDS) -> float:
        """A call can't raise the budget that this roller was given."""
        if budget is None:
            return self._budget or usual
        return min(seconds_in(budget), self._budget or math.inf)

    def _allowance(self, budget: float | None) -> "Allowance":
        """This roller's own budget also bounds the whole call, however many requests it has."""
        from rollwright.workbench.sweeps import Allowance

        return Allowance(self._allowed(budget), self._budget or math.inf, self._max_memory)


class Engine(Roller):
    """The roller of a campaign, a check or a command. Unlike a user's, it shows its parts."""

    @property
    def reader(self) -> Reader:
        return self._reader

    @property
    def max_dice(self) -> int:
        return self._max_dice

    @property
    def max_memory(self) -> int:
        return self._max_memory

    @property
    def budget(self) -> float | None:
        return self._budget

    @property
    def seeded_bits(self) -> Bits | None:
        return None if self._bits is PRIVATE_BITS else self._bits

    def without_tables(self) -> "Engine":
        """One with the same settings and loaded files, which can be given other stored tables."""
        other = copy(self)
        other.read_with(self._reader.without_tables())
        return other

    def read_with(self, reader: Reader) -> None:
        self._reader, self._plans = reader, reader.plans

    def check_replays(self, roll: Roll, dialect: str | None = None) -> None:
        """Typed-in dice are run only once, so nothing else shows up an author's hidden state."""
        told = roll.as_dict()
        again = self.roll(roll.request, faces=told["faces"], choices=roll.choices, dialect=dialect)
        if again.result != roll.result:
            raise self._reader.plan(roll.request, dialect, None).changed(roll.result)


def _counted(name: str, count: Any, most: int, what: str = "") -> int:
    if type(count) is int and 1 <= count <= most:
        return count
    if isinstance(count, float) and count.is_integer():
        count = int(count)
    if isinstance(count, bool) or not isinstance(count, Integral) or int(count) < 1:
        raise InvalidRequest(f"`{name}` must be a whole number, 1 or more, not {quoted(count)}.")
    if int(count) > most:
        raise limits.past(most, what or f"for `{name}`")
    return int(count)
