"""The plan for a request that names a rule. Notation starts faster without these imports."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from time import monotonic
from typing import Any

from rollwright import limits
from rollwright.errors import InvalidChoice, NeedFaces
from rollwright.probability.budget import Budget, Impatient
from rollwright.probability.spread import AS_USUAL, Spread
from rollwright.request.chances import Chances
from rollwright.request.plans import Plan, Players, Progress
from rollwright.rolling.bulk import has_arrays
from rollwright.rolling.choosers import Chooser, Unchosen, as_usual
from rollwright.rolling.rolling_dice import RollingDice
from rollwright.rolling.sources import Bits, FaceSource, Generated, Watched
from rollwright.rolling.steps import Story
from rollwright.rolling.tracing_dice import TracingDice
from rollwright.rules import requirements
from rollwright.rules.definition import Call
from rollwright.rules.results import fields_named, identity, is_record, outcome_of
from rollwright.rules.spreads import field_of, spread_of

_FEW_ROLLS = 2_000  # These are over before NumPy could be imported.
_REPLAYS = 24  # At the start.
_REPLAY_EVERY = 500
_REPORT_SECONDS = 0.02


class RulePlan(Plan):
    subject: Call

    def __init__(self, call: Call) -> None:
        self.subject = call
        self.run = lambda source: RollingDice(source).follow(call)

    def play(self, source: FaceSource, chooser: Chooser) -> Any:
        return RollingDice(source, chooser).follow(self.subject)

    def tell(self, source: Watched, chooser: Chooser | None = None) -> Story:
        dice = TracingDice(source, chooser)
        try:
            return dice.story(self.subject)
        except Unchosen as stop:
            stop.story = dice.story_so_far()
            raise

    def succeeds(self, result: Any) -> bool | None:
        return self.subject.rule.succeeds(result)

    @property
    def gist(self) -> Hashable:
        """With the arguments' text, which tells apart some that are equal."""
        call = self.subject
        return call, *call.rule.signature.write(call.given)

    @cached_property
    def chances(self) -> Chances:
        return Chances(self.subject, Budget if self.subject.rule.is_built_in else Impatient)

    def changed(self, result: Any = None) -> Exception:
        return requirements.not_repeatable(self.subject.rule, result)

    def field(self, word: str) -> str:
        return fields_named(word, tuple(self.subject.rule.signature.fields))

    def sample(
        self,
        field: str,
        n: int,
        bits: Bits,
        most: int,
        progress: Progress,
        players: "Players | None" = None,
    ) -> Spread:
        # One result stands for all that agree in the outcome and the field.
        results: dict[Hashable, Any] = {}
        counts: dict[Hashable, int] = {}
        call, done, report = self.subject, 0, monotonic() + _REPORT_SECONDS

        def tick() -> None:
            """By the clock, since nothing else tells how long an author's code takes."""
            nonlocal report
            if monotonic() > report or done == n:
                limits.check_sample(len(counts))
                progress(done)
                report = monotonic() + _REPORT_SECONDS

        chosen: list[bool] = []
        is_shared = n > _FEW_ROLLS and players is None and has_arrays()
        ways = self._alone(_REPLAYS if is_shared else n, bits, most, players, chosen)
        if is_shared:
            ways = chain(ways, self._shared(n - _REPLAYS, bits, most, tick, chosen))
        for result, rolls in ways:
            key = result
            if type(result) is not int:
                value = field_of(call.rule, result, field) if is_record(result) else None
                key = identity((outcome_of(result), value))
            results.setdefault(key, result)
            counts[key] = counts.get(key, 0) + rolls
            done += rolls
            tick()
        spread = spread_of(call, field, zip(results.values(), counts.values(), strict=True), n)
        remarks = (*spread.remarks, *[AS_USUAL] * (any(chosen) and not players))
        return replace(spread, has_choices=any(chosen), remarks=remarks)

    def _alone(
        self, n: int, bits: Bits, most: int, players: "Players | None", chosen: list[bool]
    ) -> Iterator[tuple[Any, int]]:
        for turn in range(n):
            source = Generated(bits, most)
            chooser = Chooser((), players(source.faces) if players else as_usual)
            result = RollingDice(source, chooser).follow(self.subject)
            if chooser.taken and not chosen:
                chosen.append(True)
            if turn < _REPLAYS or not turn % _REPLAY_EVERY:
                self._replay(source, chooser.taken, result)
            yield result, 1

    def _shared(
        self, n: int, bits: Bits, most: int, tick: Callable[[], None], chosen: list[bool]
    ) -> Iterator[tuple[Any, int]]:
        from rollwright.rolling.shared_runs.simulation import Simulation

        simulation = Simulation(bits, most, tick)
        yield from simulation.sample(self.subject, n)
        chosen.append(simulation.has_choices)

    def _replay(self, rolled: Generated, taken: list[Any], result: Any) -> None:
        """Refuse a rule that does something else with the same faces."""
        source = Watched(rolled.faces, rolled.most)
        try:
            same = self.play(source, Chooser(taken, as_usual)) == result
            same = same and source.faces == rolled.faces
        except (NeedFaces, InvalidChoice):
            same = False
        if not same:
            raise self.changed(result)
