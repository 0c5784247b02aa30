"""The dice of one action, which may take several rolls, and the choices that they come to."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.errors import InvalidRequest, NeedFaces
from rollwright.probability.budget import Budget
from rollwright.request.plans import Plan
from rollwright.results.choice import NeedChoice, Sitting, listed_choices
from rollwright.results.roll import Roll
from rollwright.rolling.choosers import Chooser, as_usual, ask
from rollwright.rolling.sources import Bits, Continued, Generated, Typed, Watched, seeded_bits

TypedFaces = Iterable[Any] | None
_ORIGINS = ("generated", "seeded", "typed")  # From those that nobody can pick, to those she can.


class Choosing(NamedTuple):
    """As `Roller.roll` takes them. A roll that has waited starts from its `earlier` faces.

    Those have an `origin` of their own.
    """

    choices: Any = None
    aim: Any = None
    earlier: Sequence[Any] = ()
    is_usual_after: bool = False
    origin: str | None = None


AS_USUAL = Choosing()


class Throws:
    """Typed-in faces run on from one roll to the next: the save, the damage, and then the shock."""

    def __init__(
        self,
        faces: TypedFaces,
        seed: int | None,
        seeded: Bits | None,
        most: int,
        choosing: Choosing,
        seconds: float,
        memory: int,
    ) -> None:
        if faces is not None and seed is not None:
            raise InvalidRequest("Real dice need no seed. Give `faces` or `seed`, not both.")
        self._most = self._left = most
        self._typed = None if faces is None else Typed(faces, most)
        if self._typed:
            self._typed.given[:0] = choosing.earlier
        bits = seeded if seed is None else seeded_bits(seed)
        import secrets  # Only now: `storage.ids` says why.

        self._bits = bits or secrets.randbits
        self.origin = "typed" if self._typed else "seeded" if bits else "generated"
        self._choosing, self._seconds, self._memory = choosing, seconds, memory
        self._choices = [] if choosing.choices is None else listed_choices(choosing.choices)
        self.asks = choosing.choices is not None

    def origin_of(self, faces: Sequence[Any]) -> tuple[str, str]:
        """That of the roll that was asked for, and a remark if its dice have more than one."""
        earlier = self._choosing.origin or self.origin
        if earlier == self.origin or len(faces) == len(self._choosing.earlier):
            return earlier, ""
        remark = f"Some of its dice were {self.origin}, after a choice."
        return max(earlier, self.origin, key=_ORIGINS.index), remark

    def roll(self, plan: Plan, who: str, is_asked_for: bool = False) -> Roll:
        """Only a roll that was asked for has its choices made. What follows takes the usual."""
        try:
            if is_asked_for and (self.asks or self._choosing.aim is not None):
                return self._chosen(plan)
            return self._as_usual(plan)
        except NeedFaces as need:
            label = ", ".join(filter(None, (who, need.label)))
            raise NeedFaces(
                need.die, need.count, label, need.takes_total, need.symbols, need.total_of
            ) from None

    def _as_usual(self, plan: Plan) -> Roll:
        if (typed := self._typed) is None:
            source = Generated(self._bits, self._most)
            result = plan.run(source)
            self._count(source.faces)
            return Roll(plan, result, source.faces)
        start = len(typed.faces)
        story = plan.tell(typed)
        return Roll(plan, story.result, typed.faces[start:], (story, typed.names[start:]))

    def _chosen(self, plan: Plan) -> Roll:
        from rollwright.results.advice import guiding  # Most rolls never need the solver.

        typed, aim = self._typed, self._choosing.aim
        source: Watched = Continued(self._choosing.earlier, self._bits, self._most)
        if typed:
            source = Typed(typed.given[len(typed.faces) :], self._most)
        sitting = Sitting(plan, (), True, None, None, self._most, self._seconds, self._memory)
        player = as_usual if self._choosing.is_usual_after else ask
        budget = Budget(self._seconds, memory=self._memory)
        with nullcontext() if aim is None else guiding(plan, aim, budget) as guide:
            if guide and not self._choosing.earlier:
                # First, or only the rolls that come to a choice could be refused, and go unlogged.
                guide.look_over()
                guide.budget.restart(self._seconds)
            chooser = Chooser(self._choices, guide.player(source.faces) if guide else player)
            try:
                roll = sitting.told(source, chooser)
            except NeedChoice:
                self._go_past(source, chooser)
                raise
        self._go_past(source, chooser)
        return roll

    def _go_past(self, source: Watched, chooser: Chooser) -> None:
        del self._choices[: len(chooser.taken)]
        self._count(source.faces)
        if self._typed:
            self._typed.faces += source.faces
            self._typed.names += source.names

    def _count(self, faces: Sequence[Any]) -> None:
        self._left -= len(faces)  # Every face is logged, so the limit is the action's.
        if self._left < 0:
            raise limits.past(self._most, "dice in one action")

    def finish(self) -> None:
        Chooser(self._choices, ask).finish()
        if self._typed:
            self._typed.finish()
