"""What of a pool can matter to the player: its answers to all that the rule ever asks of it.

The questions are learnt as they come up, and each new one starts the search over.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Any

from rollwright.notation.die import Die
from rollwright.probability.distribution import Distribution, certain, combine, faces_of
from rollwright.probability.kernels.answers import answers
from rollwright.probability.kernels.cards import hand_answers
from rollwright.probability.pool_questions import ALL, Ends, HowMany, PoolQuestion, Total
from rollwright.probability.pools import PoolOdds
from rollwright.rules.rerolls import Faces, MayReroll, RerollOffer, by_die
from rollwright.solver.best_play.moves import Lay, Node
from rollwright.solver.signals import Restart
from rollwright.solver.throws import ThrowSolver
from rollwright.values import shown
from rollwright.words import listed

Seen = tuple[Any, ...]  # An answer for each question or, of dice that may be thrown again, `Faces`.


class Sight:
    """For the pools of one rule that have the same dice, however many."""

    def __init__(self, solver: ThrowSolver) -> None:
        self._solver = solver
        self._questions: list[PoolQuestion] = []
        self._by_face = False
        self._odds: dict[Hashable, Distribution] = {}
        self._stand_ins: dict[Die, dict[Any, Any]] = {}

    def answer(self, seen: Seen, question: PoolQuestion) -> Any:
        self._need([question])
        if self._by_face:
            return question.of([face for faces in seen for face in faces])
        if question in self._questions:
            return seen[self._questions.index(question)]
        return question.of(seen[0])

    def thrown(self, lay: Lay) -> Distribution:
        if self._by_face:
            return self.refilled(lay, ((),) * len(dice_of(lay)))
        if (known := self._odds.get(key := (lay.kinds, lay.deck))) is None:
            if lay.deck is None:
                known = self._solver.joint(lay.kinds, self._questions)
            else:
                asked, size = [(0, question) for question in self._questions], lay.kinds[0].number
                known = hand_answers(Counter(lay.deck.cards), (size,), asked, self._solver.budget)
            self._odds[key] = known
        return known

    def offer(self, lay: Lay, seen: Seen, reroll: MayReroll) -> RerollOffer:
        self._need([reroll.usual, *filter(None, [reroll.only])], by_face=True)
        return RerollOffer(reroll, dict(zip(dice_of(lay), seen, strict=True)))

    def refilled(self, lay: Lay, kept: Faces) -> Distribution:
        odds = certain(())
        for (die, count), faces in zip(dice_of(lay).items(), kept, strict=True):

            def joined(before: Faces, new: Seen, faces: Seen = faces) -> Faces:
                return (*before, tuple(sorted(faces + new[0])))

            odds = combine(
                odds, self._fresh(die, count - len(faces)), joined, self._solver.budget, 1
            )
        return odds

    def of_real(self, fallen: Sequence[tuple[Any, Sequence[Any]]]) -> Seen:
        if self._by_face:
            each = by_die(fallen).items()
            return tuple([tuple(map(self._stand_in(die).get, faces)) for die, faces in each])
        faces = [face for _, some in fallen for face in some]
        return tuple([question.of(faces) for question in self._questions])

    def in_words(self, lay: Lay, seen: Seen) -> str:
        if self._by_face:
            each = zip(dice_of(lay), seen, strict=True)
            runs = ((die, face, len([*run])) for die, faces in each for face, run in groupby(faces))
            return " ".join(self._run_of(*run) for run in runs)
        return ", ".join(map(_in_words, self._questions, seen))

    def _need(self, questions: Sequence[PoolQuestion], by_face: bool = False) -> None:
        has_faces = bool(self._questions) and _is_all(self._questions[0])
        new = [question for question in questions if not (has_faces or question in self._questions)]
        if new or by_face > self._by_face:
            self._questions = [*filter(_is_all, new)] or [*dict.fromkeys(self._questions + new)]
            self._by_face |= by_face
            self._odds.clear()
            self._stand_ins.clear()
            raise Restart

    def _fresh(self, die: Die, count: int) -> Distribution:
        if (known := self._odds.get((die, count))) is None:
            budget = self._solver.budget
            pool = PoolOdds.of(faces_of(die, budget).map(self._stand_in(die).get), count)
            known = self._odds[die, count] = answers(pool, [Ends(ALL, False)], budget)
        return known

    def _stand_in(self, die: Die) -> dict[Any, Any]:
        """Neighbouring faces that no question tells apart all count as the lowest of them."""
        if (known := self._stand_ins.get(die)) is None:
            self._solver.budget.spend(die.sides * (1 + len(self._questions)))
            runs = groupby(sorted({*die.faces}), lambda f: [q.of([f]) for q in self._questions])
            classes = [list(run) for _, run in runs]
            known = self._stand_ins[die] = {face: run[0] for run in classes for face in run}
        return known

    def _run_of(self, die: Die, face: Any, count: int) -> str:
        alike = [other for other, first in self._stand_in(die).items() if first == face]
        if len(alike) == 1:
            return " ".join([str(face)] * count)
        faces = f"{face}..{alike[-1]}" if type(face) is int else "/".join(map(str, alike))
        return f"({count} of {faces})"


class Sights(defaultdict[Hashable, Sight]):
    def of(self, node: Node, lay: Lay) -> Sight:
        return self[node.round.rule, lay.deck is None, *[(k.die, k.modifiers) for k in lay.kinds]]


def dice_of(lay: Lay) -> dict[Any, int]:
    counts: dict[Any, int] = {}
    for die, number, _ in lay.kinds:
        counts[die] = counts.get(die, 0) + number
    return counts


def _is_all(question: PoolQuestion) -> bool:
    return type(question) is Ends and question.n == ALL


def _in_words(question: PoolQuestion, answer: Any) -> str:
    if isinstance(question, HowMany):
        counted = listed(sorted(map(str, question.wanted)))
        less = f" less {listed(sorted(map(str, question.unwanted)))}" if question.unwanted else ""
        return f"{answer} showing {counted}{less}"
    if isinstance(question, Ends):
        faces = " ".join(map(shown, answer))
        return (
            faces if _is_all(question) else f"{'highest' if question.highest else 'lowest'} {faces}"
        )
    return f"total {answer}" if isinstance(question, Total) else f"{answer} dice"
