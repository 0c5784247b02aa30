"""The odds of each thing that a rule can ask of its dice, as a `Fork`. Each is worked out once."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import compress, pairwise, repeat
from math import lcm
from random import Random
from typing import Any

from rollwright.notation.expression import Expression
from rollwright.probability.addends import Addends
from rollwright.probability.budget import Budget
from rollwright.probability.distribution import Distribution, Fork, either
from rollwright.probability.kernels.answers import answers
from rollwright.probability.kernels.cards import Counts, hand_answers, scan_hand
from rollwright.probability.kernels.leaders import Leaders
from rollwright.probability.kernels.scan import Steps, scan
from rollwright.probability.margins import Margins
from rollwright.probability.planner import Planner
from rollwright.probability.pool_questions import PoolQuestion, rank
from rollwright.probability.pools import PoolOdds, mixed_pool, term_pool
from rollwright.rules import requirements
from rollwright.rules.definition import Call
from rollwright.rules.dice import Test
from rollwright.rules.naturals import DiceTerm, judge
from rollwright.rules.pools import Kinds, Pool, PoolDice, kinds_in
from rollwright.rules.requirements import doubts_on_term
from rollwright.rules.results import OUTCOME, PLAIN, fields_of, identity, outcome_of, with_field
from rollwright.rules.scans import doubts_on_gaps, visited
from rollwright.rules.steps import Watch, code_of, likeness_of, minds_face
from rollwright.rules.sums import Rollable, Sum, Summand, as_sum
from rollwright.solver.signals import Restart

Asked = tuple[int, PoolQuestion]  # Of the hand in this place.


class ThrowSolver(ABC):
    def __init__(self, budget: Budget, tail: float) -> None:
        self.budget, self.tail = budget, tail
        self.doubts: dict[str, None] = {}  # On the notation that rules have thrown.
        self.running: object = None  # The dice of the rule that is running.
        self.step: object = None  # The code of a scan's step, while it is run out of its turn.
        self._settled: dict[Hashable, Fork] = {}
        self._addends: dict[Hashable, Addends] = {}
        self._totals: dict[Hashable, Fork] = {}
        self._last_checks: tuple[Hashable, Fork] | None = None  # Most replays ask for it again.
        self._margins: dict[Hashable, tuple[Margins, dict[int, Fork]]] = {}
        self._leaders: dict[Hashable, Leaders] = {}
        self.slow: set[object] = set()  # What a `Restart` has named.
        self.sees_choices = False  # Else the usual options are taken, as any other line is.
        self.has_choices = False
        self._tried: set[object] = set()
        self._pools: dict[Kinds, PoolOdds] = {}
        self._scans: dict[Hashable, Fork] = {}
        self._answers: dict[Hashable, dict[tuple[Any, ...], Fork]] = {}

    @abstractmethod
    def solve(self, call: Call) -> Fork:
        """The results of a rule, with their deferred fields not yet rolled."""

    def results(self, call: Call) -> Fork:
        """The results of a rule as its caller sees them, with every field rolled."""
        if (known := self._settled.get(call.key)) is None:
            fork = self.solve(call)
            names = {name: None for result in fork.values for name in fields_of(result)}
            known = self._settled[call.key] = self.rolled(fork, names)
        return known

    def rolled(self, fork: Fork, names: Iterable[str]) -> Fork:
        """The same results, with these fields rolled wherever they were deferred."""
        if all(map(isinstance, fork.values, repeat(PLAIN))):
            return fork
        for name in dict.fromkeys(names):
            deferred = [fields_of(result).get(name) for result in fork.values]
            if not any(isinstance(dice, Sum) for dice in deferred):
                continue
            cases = [self._deferred(dice) if isinstance(dice, Sum) else None for dice in deferred]
            scale = lcm(*(case.total for case in cases if case))
            results: dict[Hashable, Any] = {}
            weights: dict[Hashable, int] = {}
            for result, weight, case in zip(fork.values, fork.weights, cases, strict=True):
                values, shares, total = case or Fork([None], [1], 1)
                self.budget.spend(len(values) * 4)
                self.budget.keep(len(values), scale.bit_length())
                factor = weight * (scale // total)
                for value, share in zip(values, shares, strict=True):
                    filled = with_field(result, name, value) if case else result
                    results.setdefault(key := identity(filled), filled)
                    weights[key] = weights.get(key, 0) + factor * share
            fork = Fork(list(results.values()), list(weights.values()), fork.total * scale)
        return fork

    def _deferred(self, dice: Sum) -> Fork:
        if not isinstance(dice, Call):
            return self.totals(dice)
        fork = self._with_outcomes(dice)
        return fork._replace(values=list(map(outcome_of, fork.values)))

    def _with_outcomes(self, call: Call) -> Fork:
        return self.rolled(self.solve(call), [OUTCOME])

    def totals(self, dice: Rollable) -> Fork:
        key = dice if type(dice) is str else as_sum(dice).parts
        if (known := self._totals.get(key)) is None:
            flat, parts = as_sum(dice).split()
            if flat:
                values, weights, total = self.totals(Sum(*parts))
                self.budget.spend(len(values) / 10)
                return Fork([value + flat for value in values], weights, total)
            odds = self._sum(parts).total(self.budget, self.tail)
            self.budget.keep(len(odds.weights), odds.bits)
            known = self._totals[key] = Fork.of(odds)
        return known

    def checks(self, dice: Rollable, test: Test, target: int | Sum) -> Fork:
        key = as_sum(dice).parts, test, as_sum(target).parts
        if self._last_checks is None or self._last_checks[0] != key:
            (values, weights, total), meaning = self.totals(dice), judge(as_sum(dice), test, target)
            self.budget.spend(len(values))
            self._last_checks = key, Fork(list(map(meaning, values)), weights, total)
        return self._last_checks[1]

    def shares(self, terms: Sequence[DiceTerm], natural: int) -> Fork:
        """The natural roll of the first term, given that of them all."""
        first, *others = (Sum(Summand(dice), -(flat or 0)) for dice, flat in terms)
        ours, theirs = self.totals(first), self.totals(Sum(*others))
        self.budget.spend((len(ours.values) + len(theirs.values)) / 5)
        rest = dict(zip(theirs.values, theirs.weights, strict=True))
        weights = {
            value: weight * rest[natural - value]
            for value, weight in zip(ours.values, ours.weights, strict=True)
            if natural - value in rest
        }
        return Fork(list(weights), list(weights.values()), sum(weights.values()))

    def meetings(self, dice: Rollable, target: Rollable) -> Fork:
        ours, left = as_sum(dice).split()
        theirs, right = (target, ()) if type(target) is int else as_sum(target).split()
        if (known := self._margins.get((left, right))) is None:
            margins = Margins(self._sum(left), self._sum(right), self.budget, self.tail)
            known = self._margins[left, right] = margins, {}
        margins, by_lead = known
        if (fork := by_lead.get(lead := ours - theirs)) is None:
            weights, total = margins.chance(">=", lead)
            self.budget.keep(1, total.bit_length())
            fork = by_lead[lead] = Fork(list(map(bool, weights)), list(weights.values()), total)
        return fork

    def reachings(self, dice: Rollable, rising: Sequence[int]) -> Fork:
        """Exactly k targets are met when the k-th is, and the next is not."""
        forks = [self.meetings(dice, target) for target in rising]
        if not forks:
            return Fork([0], [1], 1)
        total = lcm(*(fork.total for fork in forks))
        met = [sum(compress(fork.weights, fork.values)) * (total // fork.total) for fork in forks]
        known = min(sum(fork.weights) * (total // fork.total) for fork in forks)
        weights = {k: a - b for k, (a, b) in enumerate(pairwise([known, *met, 0])) if a > b}
        return Fork.of(Distribution(weights, total))

    def successes(self, calls: Sequence[Call]) -> Fork:
        """Those that are sure to succeed or to fail are only counted."""
        sure, others = 0, list[Addends]()
        for call in calls:
            results, weights, total = self._with_outcomes(call)
            if len(results) == 1 and weights[0] == total:
                sure += requirements.success(call, results[0])
                continue
            yes = sum(compress(weights, [requirements.success(call, one) for one in results]))
            self.budget.spend(5 + len(results))
            others.append(Addends.of(either(yes, sum(weights) - yes, total).reduced()))
        return Fork.of(Addends.joined([Addends(sure), *others]).total(self.budget, self.tail))

    def leaders(self, rolls: tuple[Rollable, ...]) -> Leaders:
        key = tuple([(isinstance(dice, Call), as_sum(dice).parts) for dice in rolls])
        if (known := self._leaders.get(key)) is None:
            self.budget.spend(100 + 30 * len(rolls))
            known = self._leaders[key] = Leaders(list(map(self._ranks, rolls)), self.budget)
        return known

    def _ranks(self, dice: Rollable) -> Distribution:
        if isinstance(dice, Call):
            return _merged(self.results(dice), lambda result: requirements.rank(dice, result))
        return _merged(self.totals(dice), int)

    def answered(self, kinds: Kinds, known: dict[PoolQuestion, Any], asked: PoolQuestion) -> Fork:
        """A pool is seen one question at a time: the odds of an answer, given those before it."""
        if (forks := self._answers.get(key := (kinds, *known, asked))) is None:
            forks = self._answers[key] = self._given(self.joint(kinds, [*known, asked]))
        return forks[tuple(known.values())]

    def joint(self, kinds: Kinds, questions: Sequence[PoolQuestion]) -> Distribution:
        return answers(self.pool_odds(kinds), questions, self.budget)

    def dealt(
        self, cards: tuple[Any, ...], sizes: Counts, known: dict[Asked, Any], asked: Asked
    ) -> Fork:
        """The same for the hands of a deck."""
        if (forks := self._answers.get(key := (cards, sizes, *known, asked))) is None:
            joint = hand_answers(Counter(cards), sizes, [*known, asked], self.budget)
            forks = self._answers[key] = self._given(joint)
        return forks[tuple(known.values())]

    def _given(self, joint: Distribution) -> dict[tuple[Any, ...], Fork]:
        """The odds of the last answer, by those before it. The first has all that is unresolved."""
        self.budget.keep(len(joint.weights), joint.bits)
        given: dict[tuple[Any, ...], dict[Any, int]] = defaultdict(dict)
        for answer, weight in joint.weights.items():
            given[answer[:-1]][answer[-1]] = weight
        return {
            before: Fork.of(Distribution(weights, sum(weights.values()) if before else joint.total))
            for before, weights in given.items()
        }

    def pool_odds(self, kinds: Kinds) -> PoolOdds:
        if (known := self._pools.get(kinds)) is None:
            parts = (
                PoolOdds.of(_merged(self.totals(die), int), number)
                if isinstance(die, Sum)
                else term_pool(die, number, modifiers, self.budget, self.tail)
                for die, number, modifiers in kinds
            )
            known = self._pools[kinds] = mixed_pool(parts, self.budget)
        return known

    def visited(self, pools: Iterable[PoolDice | Pool]) -> tuple[Any, ...]:
        faces = visited(tuple(map(kinds_in, pools)))
        self.doubts |= dict.fromkeys(doubts_on_gaps(faces))
        return faces

    def scanned(self, step: Callable[..., Any], start: Any, pools: tuple[Kinds, ...]) -> Fork:
        usual, odds = visited(pools), list(map(self.pool_odds, pools))

        def solve(steps: Steps) -> Distribution:
            rare = {face for pool in odds for die in pool.dice for face in die.weights} - {*usual}
            faces = sorted([*usual, *rare], key=rank, reverse=True)
            return scan(steps, odds, faces, self.budget, rare)

        def throw(generator: Random) -> Any:
            return [pool.example(generator) for pool in odds]

        return self._scan(step, start, usual, pools, solve, throw)

    def scanned_hand(
        self,
        step: Callable[..., Any],
        start: Any,
        faces: tuple[Any, ...],
        cards: tuple[Any, ...],
        size: int,
    ) -> Fork:
        def solve(steps: Steps) -> Distribution:
            counts = Counter(cards)
            return scan_hand(steps, [(face, counts[face]) for face in faces], size, self.budget)

        def throw(generator: Random) -> Any:
            return [generator.sample(cards, size)]

        return self._scan(step, start, faces, (faces, cards, size), solve, throw)

    def _scan(
        self,
        step: Callable[..., Any],
        start: Any,
        faces: tuple[Any, ...],
        thrown: Hashable,
        solve: Callable[[Steps], Distribution],
        throw: Callable[[Random], Any],
    ) -> Fork:
        key = (likeness := likeness_of(step)) and (likeness, identity(start), thrown)
        if (known := self._scans.get(key)) is not None:
            return known
        watch, steps = Watch(step), Steps(step, start, identity, minds_face(step))
        self.step = code = code_of(step)
        try:
            if code not in self._tried and watch.is_changed_by_trials(start, faces, throw):
                raise Restart(code)
            self._tried.add(code)
            weights, total = solve(steps)
        finally:
            self.step = None
            if watch.is_changed():  # It must be taken through each throw in turn.
                raise Restart(code)
        fork = Fork([steps.states[number] for number in weights], list(weights.values()), total)
        if key:
            self.budget.keep(len(weights), total.bit_length())
            self._scans[key] = fork
        return fork

    def _sum(self, parts: Sequence[Summand]) -> Addends:
        sums = []
        for what, sign, _ in parts:
            if (addends := self._addends.get(what)) is None:
                if isinstance(what, Expression):
                    self.doubts |= dict.fromkeys(what.doubts)
                    addends = Planner(self.budget, self.tail).addends(what.root)
                else:
                    assert isinstance(what, Call)
                    addends = Addends.of(self._as_number(what))
                self._addends[what] = addends
            sums.append(addends if sign > 0 else addends.times(-1))
        return sums[0] if len(sums) == 1 else Addends.joined(sums)

    def _as_number(self, call: Call) -> Distribution:
        fork = self.rolled(self._with_outcomes(call), [call.term or OUTCOME])
        self.doubts |= {d: None for one in fork.values[:9] for d in doubts_on_term(call, one)}
        return _merged(fork, partial(requirements.number, call)).reduced()


def _merged(fork: Fork, change: Callable[[Any], Any]) -> Distribution:
    weights: dict[Any, int] = {}
    for value, weight in zip(map(change, fork.values), fork.weights, strict=True):
        weights[value] = weights.get(value, 0) + weight
    return Distribution(weights, fork.total)
