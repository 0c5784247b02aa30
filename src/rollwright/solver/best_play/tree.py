"""Grows the tree of a rule's moves, by replaying it up to the first answer that it lacks."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from operator import methodcaller
from typing import Any

from rollwright import limits
from rollwright.probability.distribution import Distribution, Fork, mixture
from rollwright.probability.pool_questions import PoolQuestion
from rollwright.rules import requirements
from rollwright.rules.choices import FIRST, offer
from rollwright.rules.decks import Deck, Hand, check_draw, whole, without
from rollwright.rules.deferred import with_sums
from rollwright.rules.definition import Call
from rollwright.rules.dice import (
    Check,
    Dice,
    Interpreter,
    KnownLead,
    Lead,
    Option,
    State,
    Test,
    Who,
    labelled,
)
from rollwright.rules.naturals import ELSEWHERE, CheckOfTerms, doubts_on_natural, judge, terms_of
from rollwright.rules.pools import Alike, Pool, PoolDice, kinds_in, kinds_of
from rollwright.rules.reading.slips import refuse_slips
from rollwright.rules.rerolls import MayReroll
from rollwright.rules.results import fields_of, identity, outcome_of, with_field
from rollwright.rules.scans import scanned
from rollwright.rules.steps import code_of
from rollwright.rules.sums import Rollable, Sum, Summand, as_sum
from rollwright.solver.best_play.moves import (
    Begin,
    Enter,
    Finish,
    Lay,
    Move,
    Node,
    Peek,
    Pick,
    PickDice,
    Refill,
    Toss,
)
from rollwright.solver.signals import Chooses, Restart
from rollwright.solver.solver_dice import MOST_THROWS, NEW, OTHER_ROUND
from rollwright.solver.throws import ThrowSolver
from rollwright.solver.walk import state_key

_REPLAY_COST = 12  # Microseconds.
_CHECKED, _CHECK_EVERY = 40, 50  # These replays are made twice, to catch a rule that changes.
_IN_TURN = object()  # The answer where sub-rules with choices must be taken one by one.


class Tree:
    def __init__(self, solver: ThrowSolver) -> None:
        self._solver, self._replays = solver, 0
        self._rounds: dict[Hashable, Node] = {}

    def begin(self, move: Begin) -> Node:
        rule, arguments, is_inner = move
        try:
            known = self._rounds.get(key := (rule, is_inner, state_key(arguments)))
        except TypeError:
            raise requirements.unhashable_round(rule, arguments) from None
        if known is None:
            refuse_slips(rule)
            known = self._rounds[key] = Node(move)
        return known

    def after(self, node: Node, answer: Any = None) -> Node:
        if (known := node.children.get(key := identity(answer))) is None:
            move = self._next_move(node.round, (*node.answers, answer)[1:])
            known = self.begin(move) if type(move) is Begin else Node(move, node, answer)
            node.children[key] = known
        return known

    def _next_move(self, begin: Begin, answers: Sequence[Any]) -> Move:
        self._solver.budget.spend(_REPLAY_COST + len(answers))
        self._solver.budget.keep(2 + len(answers) / 50)
        if len(answers) > MOST_THROWS:
            raise requirements.too_many_throws(begin.rule, MOST_THROWS)
        self._replays += 1
        move = _ReplayDice(self._solver, begin, answers).next_move()
        if self._replays < _CHECKED or not self._replays % _CHECK_EVERY:
            again = _ReplayDice(self._solver, begin, answers).next_move()
            if _gist(again) != _gist(move):
                raise requirements.not_repeatable(begin.rule, getattr(move, "result", None))
        return move


def _gist(move: Move) -> object:
    if type(move) is Pick:
        return move.offered.options, move.offered.usual
    return move.fork if type(move) is Toss else (type(move), move)


class _Stop(BaseException):
    """The rule needs an answer that it hasn't been given."""


class _ReplayDice(Interpreter):
    def __init__(self, solver: ThrowSolver, begin: Begin, answers: Sequence[Any]) -> None:
        self._solver, self._begin, self._replay = solver, begin, iter(answers)
        self.pending = None
        self._stopped: Move | None = None
        self._failure: BaseException | None = None
        self._pools = 0

    def next_move(self) -> Move:
        rule, arguments, _ = self._begin
        self._solver.running = self
        try:
            move = self._ending(rule.function(self, **arguments))
        except _Stop:
            pass
        except Exception as error:
            rule.blame(error)
        finally:
            self._solver.running = None
        if self._failure:
            raise requirements.caught(rule, self._failure)
        if next(self._replay, NEW) is not NEW:
            raise requirements.not_repeatable(rule)
        return self._stopped or move

    def _ending(self, result: Any) -> Move:
        rule, arguments, is_inner = self._begin
        if self._stopped:  # The rule has caught even that.
            raise _Stop
        if self.pending is not None:
            return Begin(rule, arguments | self.take_changes(result), is_inner)
        result = with_sums(rule, result)
        sums = {name: v for name, v in fields_of(result).items() if isinstance(v, Sum)}
        if is_inner or any(isinstance(p.what, Call) for one in sums.values() for p in one.parts):
            for name, one in sums.items():
                value = outcome_of(self.follow(one)) if isinstance(one, Call) else self.roll(one)
                result = with_field(result, name, value)
        return Finish(requirements.returned(rule, result))

    def _answer(self, make: Callable[..., Move], *args: Any) -> Any:
        """The next of those given. Past the last, the run stops with this move."""
        if self._stopped or self._failure:
            raise _Stop
        if self._solver.step and make is Peek:  # So the step must be run in its turn.
            self._failure = Restart(self._solver.step)
            raise self._failure
        if self._solver.running is not self:
            raise TypeError(OTHER_ROUND)
        if (answer := next(self._replay, NEW)) is not NEW:
            return answer
        self._solver.running = None
        try:
            self._stopped = make(*args)
        except (Exception, Restart) as error:
            self._failure = error
            raise
        raise _Stop

    def _tossed(self, label: str, find: Callable[[], Fork], throw: Callable[[Dice], Any]) -> Any:
        def toss() -> Toss:
            requirements.labels(label)
            try:
                return Toss(find(), throw, label)
            except Chooses:
                return Toss(Fork([_IN_TURN], [1], 1), lambda _: _IN_TURN, "")

        return self._answer(toss)

    def roll(self, dice: Rollable, label: str = "") -> int:
        find = partial(self._solver.totals, dice)
        label = label or (dice if type(dice) is str else "")
        total: int = self._tossed(label, find, methodcaller("roll", dice))
        if total is not _IN_TURN:
            return total
        return sum(
            sign * requirements.number(what, self.follow(what))
            if isinstance(what, Call)
            else self.roll(Sum(Summand(what, sign)), label)
            for what, sign, _ in as_sum(dice).parts
        )

    def check(self, dice: Rollable, test: Test, target: int | Sum, label: str = "") -> Check:
        """The player has seen each term, whether or not the rule goes on to read it."""
        dice = as_sum(dice)
        meaning, terms = judge(dice, test, target), terms_of(dice)
        doubts = doubts_on_natural(self._begin.rule.function, dice)
        self._solver.doubts |= dict.fromkeys(doubts)
        if len(terms) == 1:
            return meaning(self.roll(dice, label))
        naturals = tuple([self.roll(Sum(Summand(one), -(flat or 0)), label) for one, flat in terms])
        check = meaning(sum(naturals) - meaning(0).natural)
        assert isinstance(check, CheckOfTerms)
        check.find = partial(self._in_this_round, naturals)
        return check

    def _in_this_round(self, naturals: tuple[int, ...]) -> tuple[int, ...]:
        if self._solver.running is not self:
            raise TypeError(ELSEWHERE)
        return naturals

    def meets(self, dice: Rollable, target: Rollable, label: str = "", against: str = "") -> bool:
        find = partial(self._solver.meetings, dice, target)
        met: bool = self._tossed(label, find, methodcaller("meets", dice, target))
        return self.roll(dice, label) >= self.roll(target, against) if met is _IN_TURN else met

    def reaches(self, dice: Rollable, targets: Iterable[int], label: str = "") -> int:
        rising = requirements.rising(targets)
        find = partial(self._solver.reachings, dice, rising)
        met: int = self._tossed(label, find, methodcaller("reaches", dice, rising))
        return bisect_right(rising, self.roll(dice, label)) if met is _IN_TURN else met

    def count(self, rolls: Mapping[Any, Call] | Iterable[Call]) -> int:
        named = labelled(rolls)
        calls = [call for _, call in named]
        find = partial(self._solver.successes, calls)
        count: int = self._tossed("successes", find, methodcaller("count", calls))
        if count is not _IN_TURN:
            return count
        return sum(requirements.success(call, self.follow(call, str(who))) for who, call in named)

    def highest(self, rolls: Mapping[Who, Rollable]) -> Lead[Who]:
        if not rolls:
            raise ValueError("dice.highest() needs at least one roll")
        people, each = list(rolls), tuple(rolls.values())
        lead = self._tossed("lead", partial(self._leads, each), partial(_lead_of, each))
        if lead is not _IN_TURN:
            return KnownLead({people[place]: lead[1] for place in lead[0]})
        return self.lead_in_turn(rolls)

    def _leads(self, rolls: tuple[Rollable, ...]) -> Fork:
        """The places that lead, with what they have: the player has seen both."""
        odds, budget = self._solver.leaders(rolls), self._solver.budget

        def of_places(places: tuple[int, ...]) -> Distribution:
            return odds.best(places).map(lambda best: (places, best))

        def of_winner(place: int | None) -> Distribution:
            return mixture(odds.tied(), of_places, budget) if place is None else of_places((place,))

        return Fork.of(mixture(odds.winner(), of_winner, budget))

    def scan(
        self, step: Callable[..., State], start: State, *pools: PoolDice | Pool, label: str = ""
    ) -> State:
        state: State
        faces = self._solver.visited(pools)
        if code_of(step) in self._solver.slow or any(isinstance(one, Pool) for one in pools):
            shown = [(p if isinstance(p, Pool) else self.pool(p, label)).faces for p in pools]
            state = scanned(step, start, faces, shown)
        else:
            find = partial(self._solver.scanned, step, start, tuple(map(kinds_in, pools)))
            state = self._tossed(label, find, methodcaller("scan", step, start, *pools))
        return state

    def follow(self, call: Call, label: str = "") -> Any:
        name = label or call.rule.name.partition(".")[2]

        def move() -> Move:
            requirements.labels(label)
            try:
                return Toss(self._solver.results(call), methodcaller("follow", call), name)
            except Chooses:
                return Enter(call, name)

        return self._answer(move)

    def choose(self, options: Iterable[Option], label: str = "", usual: Option = FIRST) -> Option:
        """Even one option is a move here, so that a replay needn't look at them."""
        if isinstance(options, Iterator):  # It may throw dice of its own, and they come first.
            options = tuple(islice(options, limits.OPTIONS + 1))
        chosen: Option = self._answer(lambda: Pick(offer(options, label, usual)))
        return chosen

    def pool(self, dice: PoolDice, label: str = "") -> Pool:
        lay = Lay(kinds_of(dice), label)
        return self._pool_at(self._laid(lay), lay)

    def _pool_at(self, place: int, lay: Lay) -> Pool:
        def rerolled(reroll: MayReroll) -> Pool:
            self._answer(PickDice, place, lay, reroll)
            self._answer(Refill, place, lay)
            return self._pool_at(place, lay)

        return Pool(lay.kinds, self._looker(place, lay), rerolled)

    def draw(self, deck: Deck, n: int = 1, label: str = "") -> Hand:
        check_draw(deck, n)
        lay = Lay((Alike(whole(deck), n),), label, deck)
        look = self._looker(self._laid(lay), lay)
        hand: Hand = Hand(deck, n, look, lambda: without(deck, hand.faces))
        return hand

    def _laid(self, lay: Lay) -> int:
        requirements.labels(lay.label)
        self._answer(lambda: lay)
        self._pools += 1
        return self._pools - 1

    def _looker(self, place: int, lay: Lay) -> Callable[[PoolQuestion], Any]:
        known: dict[PoolQuestion, Any] = {}

        def answer(question: PoolQuestion) -> Any:
            if question not in known:
                known[question] = self._answer(Peek, place, lay, question)
            return known[question]

        return answer


def _lead_of(rolls: tuple[Rollable, ...], dice: Dice) -> tuple[tuple[int, ...], Any]:
    lead = dice.highest(dict(enumerate(rolls)))
    return lead.leaders, lead.best


def is_shown(answer: Any) -> bool:
    return answer is not _IN_TURN
