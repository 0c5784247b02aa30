"""Cards under the solver, which are seen only as far as the rule asks."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NoReturn

from rollwright.probability.distribution import Fork
from rollwright.probability.pool_questions import Ends, PoolQuestion, Total
from rollwright.rules.decks import Deck, Hand, whole, without
from rollwright.solver.signals import Restart
from rollwright.solver.throws import Asked, ThrowSolver

_RESTS, _SCANS = "the rest of a deck", "a scan of a hand"
Branch = Callable[[Callable[[], Fork]], Any]


class Deal:
    """A deck, the hands that are drawn from it one after another, and what is known of them."""

    def __init__(
        self, solver: ThrowSolver, branch: Branch, signal: Callable[[Restart], NoReturn], deck: Deck
    ) -> None:
        self._solver, self._branch, self._deck = solver, branch, deck
        self.signal, self._cards = signal, deck.cards
        self.sizes: tuple[int, ...] = ()
        self._known: dict[Asked, Any] = {}
        self._seen: dict[int, tuple[Any, ...]] = {}  # The cards of hands that an answer gave away.
        self._is_scanned = False

    def draw(self, n: int) -> "DealtHand":
        self._check_unscanned()
        place, self.sizes = len(self.sizes), (*self.sizes, n)
        hand = DealtHand(
            self._deck, n, partial(self._answer, place), lambda: self._rest(hand, place)
        )
        hand.deal = self
        return hand

    def can_scan(self) -> bool:
        """A scan tells nothing that a later question could be made to agree with."""
        is_fresh = len(self.sizes) == 1 and not (self._known or self._is_scanned)
        return is_fresh and _SCANS not in self._solver.slow

    def scan(self, step: Callable[..., Any], start: Any, faces: tuple[Any, ...]) -> Any:
        self._is_scanned = True
        scanned = self._solver.scanned_hand
        return self._branch(partial(scanned, step, start, faces, self._cards, *self.sizes))

    def _answer(self, place: int, question: PoolQuestion) -> Any:
        if (asked := (place, question)) in self._known:
            return self._known[asked]
        self._check_unscanned()
        if place in self._seen:
            return question.of(self._seen[place])
        self._known[asked] = answer = self._branch(partial(self._odds, asked))
        if type(question) is Ends and question.n >= self.sizes[place]:
            self._seen[place] = answer
        elif type(question) is Total and self.sizes[place] == 1:
            self._seen[place] = (answer,)
        return answer

    def _odds(self, asked: Asked) -> Fork:
        """Hands that are seen leave the deck, or each would multiply the joint odds of the rest."""
        seen, cards = self._seen, list(self._cards)
        for card in chain(*seen.values()):
            cards.remove(card)
        self._solver.budget.spend(len(seen) * (1 + len(cards) / 50))
        sizes = tuple([0 if place in seen else n for place, n in enumerate(self.sizes)])
        known = {key: answer for key, answer in self._known.items() if key[0] not in seen}
        return self._solver.dealt(tuple(cards), sizes, known, asked)

    def _rest(self, hand: Hand, place: int) -> Deck:
        if _RESTS in self._solver.slow:
            return without(self._deck, hand.faces)
        return UnseenRest(self, place, self._deck)

    def _check_unscanned(self) -> None:
        if self._is_scanned:
            self.signal(Restart(_SCANS))


class DealtHand(Hand):
    deal: Deal


class UnseenRest(Deck):
    """It can be drawn from next, in the same round. Any other use needs the cards to be seen."""

    def __init__(self, deal: Deal, place: int, deck: Deck) -> None:
        self.name, self._whole, self.deal, self._place = deck.name, whole(deck), deal, place
        self._size = len(deck) - sum(deal.sizes[: place + 1])

    @property
    def is_next(self) -> bool:
        return self._place + 1 == len(self.deal.sizes)

    @property
    def cards(self) -> tuple[int | str, ...]:
        self.deal.signal(Restart(_RESTS))

    def __len__(self) -> int:
        return self._size
