"""`SolverDice`, the `Dice` that replay one path through a rule and note where it divides."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property, partial
from typing import Any, NoReturn

from rollwright.probability.distribution import Fork
from rollwright.probability.kernels.leaders import Leaders
from rollwright.probability.pool_questions import Ends, PoolQuestion
from rollwright.rules import requirements
from rollwright.rules.choices import Offer
from rollwright.rules.decks import Deck, Hand, check_draw
from rollwright.rules.definition import Call, Rule
from rollwright.rules.dice import Check, Interpreter, Lead, State, Test, Who, labelled
from rollwright.rules.naturals import ELSEWHERE, CheckOfTerms, doubts_on_natural, terms_of
from rollwright.rules.pools import Kinds, Pool, PoolDice, kinds_in, kinds_of, words_in
from rollwright.rules.rerolls import MayReroll
from rollwright.rules.scans import scanned
from rollwright.rules.steps import code_of
from rollwright.rules.sums import Rollable, Sum, as_sum
from rollwright.solver.cards import Deal, DealtHand, UnseenRest
from rollwright.solver.signals import Chooses, Restart
from rollwright.solver.throws import ThrowSolver

NEW: Any = object()
MOST_THROWS = 1_000
_ENTRY_COST = 2  # Microseconds for the rule to make one of many rolls, as it does on every path.
OTHER_ROUND = (
    "ask a pool or a hand in the round of the rule that threw it, and hand on its `.faces`"
)


class Unresolved(BaseException):
    """Nothing is known of where this path goes on."""


class SolverDice(Interpreter):
    """`taken` holds the answer at each fork so far. Past its end, a fork takes its first value.

    Replaying is most of the solver's work, so each method tries that before anything else.
    """

    __slots__ = ("could_wait", "failure", "forks", "replay", "rule", "solver", "taken")

    def __init__(self, solver: ThrowSolver, rule: Rule[..., Any]) -> None:
        self.solver, self.rule = solver, rule
        solver.running = self
        self.pending = None
        self.taken: list[Any] = []
        self.forks: list[Fork] = []
        self.replay: Iterator[Any] = iter(())
        self.failure: BaseException | None = None
        self.could_wait = False  # Whether it has given an answer that `LazyDice` would leave open.

    def begin(self) -> None:
        """Start a run, which replays what has been taken."""
        self.replay = iter(self.taken)

    def ask(self, find: Callable[..., Fork], *args: Any) -> Any:
        """Divide by a new fork. An error stands for all its ways, so the rule may not catch it."""
        if self.failure:
            raise Unresolved
        if self.solver.step and not args:  # It asks about a pool, so it must be run in its turn.
            self.signal(Restart(self.solver.step))
        depth = len(self.forks)
        self.could_wait |= bool(args)
        try:
            fork = find(*args)
            self.solver.running = self
            if len(self.forks) != depth:
                raise self.rule.mistake("throws dice in the step of a scan. Throw them before it.")
            return self.divide(fork)
        except (Exception, Chooses, Restart) as error:
            self.failure = error
            raise

    def signal(self, signal: Chooses | Restart) -> NoReturn:
        """It gets through, even if the rule catches everything."""
        self.failure = signal
        raise signal

    def divide(self, fork: Fork) -> Any:
        if len(self.forks) >= MOST_THROWS:
            raise requirements.too_many_throws(self.rule, MOST_THROWS)
        if not fork.values:
            raise Unresolved
        self.forks.append(fork)
        self.taken.append(fork.values[0])
        return fork.values[0]

    def branch(self, find: Callable[[], Fork]) -> Any:
        value = next(self.replay, NEW)
        return self.ask(find) if value is NEW else value

    def branch_of(self, replay: Iterator[Any], find: Callable[[], Fork]) -> Any:
        """For a pool or a hand, which can be asked only in the run that had this `replay`."""
        if self.replay is not replay or self.solver.running is not self:
            raise TypeError(OTHER_ROUND)
        value = next(replay, NEW)
        return self.ask(find) if value is NEW else value

    def roll(self, dice: Rollable, label: str = "") -> int:
        total: int = next(self.replay, NEW)
        if total is NEW:
            requirements.labels(label)
            total = self.ask(self.solver.totals, dice)
        return total

    def check(self, dice: Rollable, test: Test, target: int | Sum, label: str = "") -> Check:
        check: Check = next(self.replay, NEW)
        if check is NEW:
            requirements.labels(label)
            check = self.ask(self.checks, dice, test, target)
        if type(check) is not CheckOfTerms:
            return check
        self.solver.running = self
        own = tuple.__new__(CheckOfTerms, check)  # The one in the fork serves many paths.
        own.find = partial(self._naturals, dice, check[0], self.replay, [])
        return own

    def checks(self, dice: Rollable, test: Test, target: int | Sum) -> Fork:
        fork = self.solver.checks(dice, test, target)
        self.solver.doubts |= dict.fromkeys(doubts_on_natural(self.rule.function, as_sum(dice)))
        return fork

    def _naturals(
        self, dice: Rollable, natural: int, replay: Iterator[Any], known: list[int]
    ) -> tuple[int, ...]:
        """Paths with equal checks are merged once they leave the round, and with them the terms."""
        if self.solver.running is not self or self.replay is not replay:
            raise TypeError(ELSEWHERE)
        terms = terms_of(as_sum(dice))
        while len(known) < len(terms):
            rest, left = terms[len(known) :], int(natural) - sum(known)
            known.append(self.branch(partial(self.solver.shares, rest, left)) if rest[1:] else left)
        return tuple(known)

    def meets(self, dice: Rollable, target: Rollable, label: str = "", against: str = "") -> bool:
        met: bool = next(self.replay, NEW)
        if met is NEW:
            requirements.labels(label, against)
            met = self.ask(self.solver.meetings, dice, target)
        return met

    def reaches(self, dice: Rollable, targets: Iterable[int], label: str = "") -> int:
        rising = requirements.rising(targets)
        met: int = next(self.replay, NEW)
        if met is NEW:
            requirements.labels(label)
            met = self.ask(lambda: self.solver.reachings(dice, rising))
        return met

    def pool(self, dice: PoolDice, label: str = "") -> Pool:
        if type(label) is not str:
            requirements.labels(label)
        self.solver.running = self
        return SolvedPool(self, kinds_of(dice))

    def draw(self, deck: Deck, n: int = 1, label: str = "") -> Hand:
        check_draw(deck, n)
        requirements.labels(label)
        if type(deck) is UnseenRest and deck.is_next:
            return deck.deal.draw(n)
        self.solver.running = self
        return Deal(self.solver, partial(self.branch_of, self.replay), self.signal, deck).draw(n)

    def _decided(self, offered: Offer) -> Any:
        if self.solver.sees_choices:
            self.signal(Chooses())
        self.solver.has_choices = True
        return offered.usual

    def count(self, rolls: Mapping[Any, Call] | Iterable[Call]) -> int:
        # A generator may throw dice of its own, and they come first.
        calls = list(rolls.values() if isinstance(rolls, Mapping) else rolls)
        self.solver.budget.spend(len(calls) * _ENTRY_COST)
        count: int = next(self.replay, NEW)
        if count is NEW:
            count = self.ask(self.solver.successes, [call for _, call in labelled(calls)])
        return count

    def highest(self, rolls: Mapping[Who, Rollable]) -> Lead[Who]:
        if not rolls:
            raise ValueError("dice.highest() needs at least one roll")
        self.solver.budget.spend(len(rolls) * _ENTRY_COST)
        return _SolvedLead(self, list(rolls), tuple(rolls.values()))

    def scan(
        self, step: Callable[..., State], start: State, *pools: PoolDice | Pool, label: str = ""
    ) -> State:
        state: State
        is_slow = bool(self.solver.slow) and code_of(step) in self.solver.slow
        if is_slow or any(isinstance(pool, Pool) for pool in pools):
            faces, hand = self.solver.visited(pools), pools[0]
            if not (is_slow or pools[1:]) and type(hand) is DealtHand and hand.deal.can_scan():
                state = hand.deal.scan(step, start, faces)
            else:
                shown = [(one if isinstance(one, Pool) else self.pool(one)).faces for one in pools]
                state = scanned(step, start, faces, shown)
            return state

        def states() -> Fork:
            self.solver.visited(pools)
            return self.solver.scanned(step, start, tuple(map(kinds_in, pools)))

        state = self.branch(states)
        return state

    def follow(self, call: Call, label: str = "") -> Any:
        result = next(self.replay, NEW)
        if result is NEW:
            requirements.labels(label)
            result = self.ask(self.solver.results, call)
        return result

    def follow_rule(
        self, rule: Rule[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        result = next(self.replay, NEW)
        if result is NEW:
            return self.ask(self.solver.results, rule.given(*args, **kwargs))
        return result


class SolvedPool(Pool):
    """Each answer is a fork, given those before it. It lasts for one run."""

    def __init__(self, path: SolverDice, kinds: Kinds) -> None:
        self._path, self._replay, self._kinds = path, path.replay, kinds
        self._words = words_in(kinds)
        self._known: dict[PoolQuestion, Any] = {}

    def _answer(self, question: PoolQuestion) -> Any:
        known, path = self._known, self._path
        if question in known:
            return known[question]
        if path.replay is not self._replay or path.solver.running is not path:
            raise TypeError(OTHER_ROUND)
        answer = next(self._replay, NEW)
        if answer is NEW:
            path.could_wait |= type(question) is not Ends
            answer = path.ask(partial(path.solver.answered, self._kinds, known, question))
        known[question] = answer
        return answer

    def _reroll(self, reroll: MayReroll) -> Pool:
        solver = self._path.solver
        if solver.sees_choices or reroll.usual.wanted:
            self._path.signal(Chooses())
        solver.has_choices = True
        return copy(self)


class _SolvedLead(Lead[Who]):
    """Each answer is a fork, given those before it. Who tied is the dearest to ask."""

    def __init__(self, path: SolverDice, people: list[Who], rolls: tuple[Rollable, ...]) -> None:
        self._path, self._people, self._rolls = path, people, rolls
        self._place: int | None = path.branch(lambda: Fork.of(self._odds.winner()))
        self._places = () if self._place is None else (self._place,)
        self._best: Any = None

    @cached_property
    def _odds(self) -> Leaders:
        return self._path.solver.leaders(self._rolls)

    @property
    def winner(self) -> Who | None:
        return None if self._place is None else self._people[self._place]

    @property
    def leaders(self) -> tuple[Who, ...]:
        if not self._places:
            self._places = self._path.branch(lambda: Fork.of(self._odds.tied(self._best)))
        return tuple([self._people[place] for place in self._places])

    @property
    def best(self) -> Any:
        if self._best is None:
            self._best = self._path.branch(self._bests)
        return self._best

    def _bests(self) -> Fork:
        odds = self._odds
        return Fork.of(odds.best(self._places) if self._places else odds.best_of_a_tie())
