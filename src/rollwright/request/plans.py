"""A request that has been read: notation or a rule, ready to roll, solve or simulate."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

from rollwright.errors import InvalidRequest, PastBudget
from rollwright.notation.expression import Expression
from rollwright.notation.tree import Constant
from rollwright.probability.spread import Spread
from rollwright.remedies import Give
from rollwright.request.chances import Chance, Chances
from rollwright.rolling.sources import Bits, FaceSource, Watched
from rollwright.rolling.steps import Story
from rollwright.rolling.totals import totaller
from rollwright.rolling.tracing import NotationTracer
from rollwright.words import kebab, quoted, text_of

if TYPE_CHECKING:
    from rollwright.rolling.choosers import Chooser, Player
    from rollwright.rules.definition import Call

Progress = Callable[[int], object]
Players: TypeAlias = "Callable[[list[Any]], Player]"  # One for the roll that has these faces.

_OUTCOME = "outcome"


class Plan(ABC):
    subject: "Expression | Call"
    run: Callable[[FaceSource], Any]  # Roll it, keeping no story.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.subject,)

    def play(self, source: FaceSource, chooser: "Chooser") -> Any:
        """The same, with someone to make its choices."""
        return self.run(source)

    @abstractmethod
    def tell(self, source: Watched, chooser: "Chooser | None" = None) -> Story: ...

    @abstractmethod
    def succeeds(self, result: Any) -> bool | None: ...

    @abstractmethod
    def field(self, word: str) -> str:
        """The field of the result that `of=word` asks for."""

    @abstractmethod
    def sample(
        self,
        field: str,
        n: int,
        bits: Bits,
        most: int,
        progress: Progress,
        players: "Players | None" = None,
    ) -> Spread: ...

    def changed(self, result: Any = None) -> Exception:
        """What to raise if the same faces gave another result."""
        return AssertionError(f"replaying {self.subject.text} gave another result")

    @property
    @abstractmethod
    def gist(self) -> Hashable:
        """The same for plans that differ only in their reason."""

    @cached_property
    def chances(self) -> Chances:
        """A reader may set it to those of an earlier plan with the same `gist`."""
        return Chances(self.subject)

    def chance(self, outcome: Any, success: bool | None) -> Chance | None:
        return self.chances.of(outcome, success)


class NotationPlan(Plan):
    subject: Expression

    def __init__(self, expression: Expression) -> None:
        self.subject = expression

    def run(self, source: FaceSource) -> Any:
        """Compiled on first use, which odds never make."""
        self.run = run = totaller(self.subject.root)  # type: ignore[method-assign,assignment]
        return run(source)

    @property
    def gist(self) -> Hashable:
        return self.subject.root

    @cached_property
    def _tracer(self) -> NotationTracer:
        return NotationTracer(self.subject)

    def tell(self, source: Watched, chooser: "Chooser | None" = None) -> Story:
        return self._tracer(source)

    def succeeds(self, result: Any) -> bool | None:
        return bool(result) if self.subject.is_test else None

    def field(self, word: str) -> str:
        return notation_field(word)

    def sample(
        self,
        field: str,
        n: int,
        bits: Bits,
        most: int,
        progress: Progress,
        players: "Players | None" = None,
    ) -> Spread:
        from rollwright.rolling.bulk import simulate_notation

        return simulate_notation(self.subject, n, bits, most, progress)


class ToldPlan(NotationPlan):
    """What is left of a plan for a roll that has been told, and need never be run again."""

    def __init__(self, text: str, chance: Chance | None) -> None:
        super().__init__(Expression(Constant(0), typed=text))
        self._chance = chance

    def __reduce__(self) -> tuple[Any, ...]:
        return ToldPlan, (self.subject.text, self._chance)

    def chance(self, outcome: Any, success: bool | None) -> Chance | None:
        return self._chance


def within(seconds: float, n: int, progress: Progress) -> Progress:
    """`progress` for a simulation of `n` rolls, which also stops it when its time is up."""
    deadline, in_time = monotonic() + seconds, 0

    def watch(done: int) -> None:
        nonlocal in_time
        if done < n and monotonic() > deadline:
            most, unit = in_time or done, "second" if seconds == 1 else "seconds"
            raise PastBudget(
                f"The budget of {seconds:g} {unit} ran out after {most:,} of the {n:,} rolls.",
                Give("Ask for that many", {"n": most}),
            )
        in_time = done
        progress(done)

    return watch


def notation_field(word: str) -> str:
    if word is not _OUTCOME and kebab(text_of(word)) != _OUTCOME:
        raise InvalidRequest(f"Notation has no field {quoted(word)}: its `outcome` is its total.")
    return _OUTCOME
