"""The choice of which dice of a pool to throw again, for `Pool.reroll_any`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from rollwright import limits
from rollwright.probability.pool_questions import HowMany
from rollwright.rules.choices import Offer, words_of

Faces: TypeAlias = tuple[tuple[Any, ...], ...]  # For each kind of die in a pool, some faces.


class MayReroll(NamedTuple):
    """What the rule allows. None is no limit."""

    label: str
    most: int | None
    only: HowMany | None
    usual: HowMany

    def allows(self, face: Any) -> bool:
        return self.most != 0 and (self.only is None or self.only.of([face]) > 0)


class RerollOffer(Offer):
    """An option is the faces to throw again, rising. In a mixed pool each is like `d8:3`."""

    def __init__(self, reroll: MayReroll, fallen: Mapping[Any, tuple[Any, ...]]) -> None:
        self.reroll, self.dice, self.faces = reroll, list(fallen), tuple(fallen.values())
        self.names = [die.name for die in fallen]
        self._free = [
            (kind, face)
            for kind, shown in enumerate(self.faces)
            for face in sorted(shown)
            if reroll.allows(face)
        ]
        usual = [die for die in self._free if reroll.usual.of([die[1]]) > 0]
        self._usual = tuple(usual[: reroll.most])
        super().__init__((), reroll.label, self._option(self._usual))

    @property
    def options(self) -> tuple[Any, ...]:
        return tuple(self._picks)

    @property
    def free(self) -> list[tuple[str, Any, Any]]:
        """Each die that may be picked: its name, its face, and how an option names it."""
        return [(self.names[kind], face, self.part(kind, face)) for kind, face in self._free]

    @property
    def is_choice(self) -> bool:
        return bool(self._free)

    def part(self, kind: int, face: Any) -> Any:
        """One die, as an option names it."""
        return face if len(set(self.names)) == 1 else f"{self.names[kind]}:{face}"

    def picked(self, option: Any) -> Faces:
        """The faces that are thrown again."""
        picks = self._picks_of(option)
        return tuple(
            [tuple([face for k, face in picks if k == kind]) for kind in range(len(self.faces))]
        )

    def kept(self, option: Any) -> Faces:
        kept = list(map(list, self.faces))
        for kind, face in self._picks_of(option):
            kept[kind].remove(face)
        return tuple(map(tuple, kept))

    def _picks_of(self, option: Any) -> tuple[tuple[int, Any], ...]:
        return self._usual if option == self.usual else self._picks[option]

    @cached_property
    def _picks(self) -> dict[Any, tuple[tuple[int, Any], ...]]:
        """From the fewest dice to the most. Dice that show alike are not told apart."""
        most = len(self._free) if self.reroll.most is None else self.reroll.most
        picks: list[tuple[tuple[int, Any], ...]] = [()]
        for die, alike in groupby(self._free):
            count = len(list(alike))
            picks = [p + (die,) * n for p in picks for n in range(min(count, most - len(p)) + 1)]
            if len(picks) > limits.OPTIONS:
                raise limits.too_many_options()
        return {self._option(some): some for some in sorted(picks, key=lambda p: (len(p), p))}

    def _option(self, picks: Sequence[tuple[int, Any]]) -> tuple[Any, ...]:
        return tuple([self.part(kind, face) for kind, face in picks])

    def _spelling(self, option: Any) -> Sequence[str]:
        return sorted(words_of(option))


def by_die(fallen: Iterable[tuple[Any, Sequence[Any]]]) -> dict[Any, tuple[Any, ...]]:
    """The faces of each die of a pool, rising, though it was listed twice as in `2d6+d8+d6`."""
    found: dict[Any, tuple[Any, ...]] = {}
    for die, faces in fallen:
        found[die] = tuple(sorted([*found.get(die, ()), *faces]))
    return found
