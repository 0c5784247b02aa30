"""What `dice.pool` gives a rule: dice to look at one by one, with numbers or symbols for faces."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, NoReturn, TypeAlias, overload

from rollwright.notation.die import Die, dice_count
from rollwright.notation.expression import Expression
from rollwright.notation.flat import constant
from rollwright.notation.modifiers import Modifier
from rollwright.notation.tree import DiceGroup, Node, Term, summands, unlabelled
from rollwright.probability.pool_questions import (
    ALL,
    JOIN,
    Ends,
    HowMany,
    PoolQuestion,
    Size,
    Total,
    symbols,
)
from rollwright.probability.single_die import keeps_count
from rollwright.remedies import did_you_mean
from rollwright.rules.rerolls import MayReroll
from rollwright.rules.sums import Notation, Sum, as_sum
from rollwright.words import quoted

_SYMBOL = re.compile(r"[^\W\d][\w-]*")


class SymbolDie(Die):
    """`SymbolDie("boost", ["blank", "success", "success+advantage"])`.

    A face is one word, or several with `+` between them. List it twice if it is on the die twice.
    """

    def __init__(self, name: str, faces: Iterable[str]) -> None:
        shown = tuple(faces.split() if isinstance(faces, str) else faces)
        words = [name, *(symbol for face in shown for symbol in symbols(face))]
        if not shown or not all(isinstance(w, str) and _SYMBOL.fullmatch(w) for w in words):
            raise ValueError("a symbol die has a name and faces, and each is a word: 'hit+hit'")
        Die.__init__(self, name, tuple(JOIN.join(sorted(symbols(face))) for face in shown))

    @cached_property
    def words(self) -> frozenset[Any]:
        """All that its faces show."""
        return frozenset([symbol for face in self.faces for symbol in symbols(face)])


class Alike(NamedTuple):
    """Dice of one kind in a pool. A sum stands for a die with its totals as faces."""

    die: Die | Sum
    number: int
    modifiers: tuple[Modifier, ...] = ()


PoolDice: TypeAlias = str | Sum | Mapping[Any, int]
OneOrMoreFaces: TypeAlias = int | str | Iterable[int | str]
Kinds: TypeAlias = tuple[Alike, ...]
# Those of each kind of die in a pool, or None for a die or a pool that has only numbers.
Words: TypeAlias = tuple[frozenset[Any] | None, ...] | None


class Pool:
    """Dice on the table. Ask only what you need: the solver branches on each answer."""

    def __init__(
        self,
        kinds: Kinds,
        answer: Callable[[PoolQuestion], Any],
        reroll: "Callable[[MayReroll], Pool] | None" = None,
    ) -> None:
        self._kinds, self._answer, self._reroll = kinds, answer, reroll
        self._words = words_in(kinds)

    def __len__(self) -> int:
        size = 0
        for _, number, modifiers in self._kinds:
            if modifiers and not all(map(keeps_count, modifiers)):
                return int(self._answer(Size()))
            size += number
        return size

    def count(self, *faces: OneOrMoreFaces, minus: OneOrMoreFaces = ()) -> int:
        """How many dice show any of these faces. A symbol counts each time that it shows.

        `minus` cancels: the net count has far quicker odds than two counts.
        """
        try:
            question = _COUNTS[self._words, faces, minus]
        except (KeyError, TypeError):
            question = _how_many(self._words, _flat(faces), _flat([minus]))
            if len(_COUNTS) < _MOST_COUNTS and _are_faces((faces, minus)):
                _COUNTS[self._words, faces, minus] = question
        count: int = self._answer(question)
        return count

    @property
    def total(self) -> int:
        self._check_numbers()
        total: int = self._answer(_TOTAL)
        return total

    @overload
    def highest(self) -> int: ...
    @overload
    def highest(self, n: int) -> tuple[int, ...]: ...
    def highest(self, n: int | None = None) -> int | tuple[int, ...]:
        """The highest face, or a tuple of the n highest, from the highest down."""
        return self._ends(n, highest=True)

    @overload
    def lowest(self) -> int: ...
    @overload
    def lowest(self, n: int) -> tuple[int, ...]: ...
    def lowest(self, n: int | None = None) -> int | tuple[int, ...]:
        """The lowest face, or a tuple of the n lowest, from the lowest up."""
        return self._ends(n, highest=False)

    @property
    def faces(self) -> tuple[Any, ...]:
        """Every face, from the highest down. In a big pool, `count` has far quicker odds."""
        faces: tuple[Any, ...] = self._answer(_EVERY_WORD if self._words else _EVERY_NUMBER)
        return faces

    def reroll_any(
        self,
        label: str = "",
        *,
        most: int | None = None,
        only: OneOrMoreFaces | None = None,
        usual: OneOrMoreFaces = (),
    ) -> "Pool":
        """The player picks dice to throw again. The pool that results takes this one's place.

        She may pick up to `most`, of those that show `only` these faces. When nobody is asked,
        those that show a `usual` face are thrown.
        """
        if self._reroll is None or any(isinstance(k.die, Sum) or k.modifiers for k in self._kinds):
            raise TypeError("only plain dice and symbol dice can be picked to throw again")
        if not isinstance(label, str) or not (
            most is None or (isinstance(most, int) and most >= 0)
        ):
            raise TypeError("reroll_any() takes a label, and `most=` a count of dice, 0 or more")
        allowed = None if only is None else _how_many(self._words, _flat([only]), ())
        pool = self._reroll(
            MayReroll(label, most, allowed, _how_many(self._words, _flat([usual]), ()))
        )
        self._answer = self._reroll = _gone
        return pool

    def _ends(self, n: int | None, highest: bool) -> int | tuple[int, ...]:
        self._check_numbers()
        if (n is None and not len(self)) or (n or 0) < 0:
            raise ValueError("an empty pool has no highest or lowest, and n is 0 or more")
        if n is None:
            face: int = self._answer(_HIGHEST if highest else _LOWEST)[0]
            return face
        faces: tuple[int, ...] = self._answer(Ends(n, highest))
        return faces

    def _check_numbers(self) -> None:
        if self._words:
            raise TypeError(
                "only numbers have a highest, a lowest and a total, and these have words. "
                "Ask for a `count`, or use dice or cards that are only numbers"
            )


_EVERY_NUMBER, _EVERY_WORD = Ends(ALL, True), Ends(ALL, True, has_words=True)
_HIGHEST, _LOWEST, _TOTAL = Ends(1, True), Ends(1, False), Total()
# By a pool's words and the arguments as they were written: a rule is run again for every path.
_COUNTS: dict[tuple[Any, ...], HowMany] = {}
_MOST_COUNTS = 2_000


def words_in(kinds: Kinds) -> Words:
    for kind in kinds:
        if isinstance(kind[0], SymbolDie):
            return tuple([die.words if isinstance(die, SymbolDie) else None for die, _, _ in kinds])
    return None if kinds else ()


def _are_faces(given: Any) -> bool:
    kind = type(given)
    return all(map(_are_faces, given)) if kind is tuple else kind in (int, str, range)


def _gone(_: object) -> NoReturn:
    raise TypeError("this pool has been thrown again. Go on with `pool = pool.reroll_any()`")


def kinds_in(pool: PoolDice | Pool) -> Kinds:
    """A scan takes dice to throw, or a pool or a hand that is there already."""
    return pool._kinds if isinstance(pool, Pool) else kinds_of(pool)  # noqa: SLF001


def kinds_of(dice: PoolDice) -> Kinds:
    if isinstance(dice, (str, Sum)):
        return _listed(dice)
    if type(dice) is not dict and not isinstance(dice, Mapping):
        given = "a Pool that is thrown already" if isinstance(dice, Pool) else quoted(repr(dice))
        raise TypeError(
            f"a pool is notation, like '8d6', or maps each die to its count, not {given}"
        )
    return tuple([Alike(_as_die(die), dice_count(count)) for die, count in dice.items()])


def _as_die(die: object) -> Die | Sum:
    if isinstance(die, SymbolDie):
        return die
    if not isinstance(die, str | Sum):
        raise TypeError(f"a die of a pool is a SymbolDie or a sum, like 'd6+1', not {die!r}")
    match as_sum(die).parts:
        case [(Expression(root=Term(1, Die() as plain, (), None)), 1, "")]:
            return plain
    return as_sum(die)


@lru_cache(maxsize=1024)
def _listed(dice: str | Sum) -> Kinds:
    kinds: list[Alike | None] = []
    for what, sign, _ in as_sum(dice).parts:
        if not isinstance(what, Expression):
            raise _not_only_dice("a sum with numbers or sub-rules")
        for inner, part in summands(what.root):
            kinds += _alike(part) if inner * sign > 0 else [None]
        if None in kinds:
            raise _not_only_dice(quoted(what.text))
    return tuple(kind for kind in kinds if kind)


def _alike(part: Node) -> list[Alike | None]:
    match unlabelled(part):
        case Term(count, Die() as die, modifiers, None):
            number = count if isinstance(count, int) else constant(count)
            return [None if number is None else Alike(die, dice_count(number), modifiers)]
        case DiceGroup(members, (), None, True):
            return [kind for member in members for kind in _alike(member)]
        case DiceGroup(members, (), None):
            runs = groupby(members)
            return [Alike(_as_die(Notation(Expression(one))), len([*run])) for one, run in runs]
    return [None]


def _not_only_dice(given: str) -> TypeError:
    return TypeError(
        f"a pool is only dice, like '8d6' or '2d6!+1d8', not {given}. To take a sum as each die, "
        "write it as in {'d6+1': 4}"
    )


def _flat(given: Iterable[OneOrMoreFaces]) -> tuple[int | str, ...]:
    lists = ([faces] if isinstance(faces, int | str) else faces for faces in given)
    return tuple([face for faces in lists for face in faces])


def _as_symbol(face: int | str) -> int | str:
    return int(face) if isinstance(face, str) and face.isdecimal() else face


def _how_many(words: Words, faces: tuple[int | str, ...], minus: tuple[int | str, ...]) -> HowMany:
    """A misspelt symbol would count 0, unnoticed."""
    known = {symbol for some in words or () for symbol in some or ()}
    has_numbers = words is None or None in words or int in map(type, known)
    if known:  # The 10 of `10+hearts` may be asked for either way.
        faces, minus = (tuple(map(_as_symbol, some)) for some in (faces, minus))
    for face in (*faces, *minus):
        if face not in known and not (has_numbers and isinstance(face, int)) and words != ():
            near = did_you_mean(str(face), sorted(map(str, known)))
            raise ValueError(
                f"no die of this pool has {quoted(repr(face))}.{f' {near.advice}' if near else ''}"
            )
    return HowMany(frozenset(faces), frozenset(minus))
