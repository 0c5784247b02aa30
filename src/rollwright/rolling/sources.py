"""Where a roll's faces come from: a generator, an earlier roll, or real dice typed in."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Set
from numbers import Integral
from random import Random
from typing import Any

from rollwright import limits
from rollwright.errors import InvalidFaces, InvalidRequest, NeedFaces
from rollwright.notation.die import Die
from rollwright.words import counted, normalised, quoted, text_of

Bits = Callable[[int], int]

_generator = Random()
if hasattr(os, "register_at_fork"):  # A child must not repeat its parent's rolls.
    os.register_at_fork(after_in_child=_generator.seed)
PRIVATE_BITS: Bits = _generator.getrandbits

CARD = "a card"  # Why a face is needed, if it is drawn from a deck.

_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{limits.NUMBER_DIGITS}}}")
_SIGNS = {"+": 1, "-": -1}


def checked_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) < 0:
        raise InvalidRequest(f"A seed is a whole number, 0 or more, not {quoted(seed)}.")
    return int(seed)


def seeded_bits(seed: object) -> Bits:
    return Random(checked_seed(seed)).getrandbits


class FaceSource:
    """The faces of one roll. `faces` records them, and `most` is the limit on dice."""

    __slots__ = ("faces", "most")
    faces: list[Any]
    most: int

    def one(self, die: Die, why: str = "") -> Any:
        return self.throw(die, 1, why)[0]

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        raise NotImplementedError


class Generated(FaceSource):
    """A face is the next k bits, for the least k that covers the die, drawn again if too big."""

    __slots__ = ("bits",)

    def __init__(self, bits: Bits, most: int) -> None:
        self.bits = bits
        self.most = most
        self.faces = []

    def one(self, die: Die, why: str = "") -> Any:
        while (place := self.bits(die.bits)) >= die.sides:
            pass
        self.faces.append(face := die.faces[place])
        if len(self.faces) > self.most:
            raise limits.too_many_dice(self.most)
        return face

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        if len(self.faces) + count > self.most:
            raise limits.too_many_dice(self.most)
        bits, width, sides, faces = self.bits, die.bits, die.sides, die.faces
        thrown = []
        while count:
            if (place := bits(width)) < sides:
                thrown.append(faces[place])
                count -= 1
        self.faces += thrown
        return thrown


class Watched(FaceSource):
    """Faces that are known already, and a note of the die that each one was for."""

    __slots__ = ("given", "label", "names")

    def __init__(self, given: list[Any], most: int = limits.DICE) -> None:
        self.given, self.most = given, most
        self.faces = []
        self.names: list[str] = []
        self.label = ""

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        thrown = self.given[len(self.faces) : len(self.faces) + count]
        if len(thrown) < count:
            label = ", ".join(filter(None, (self.label, why)))
            symbols = tuple(map(str, dict.fromkeys(die.faces))) if _has_words(die) else ()
            missing = count - len(thrown)
            raise NeedFaces(die.name, missing, label, takes_total=False, symbols=symbols)
        self.faces += thrown
        self.names += [die.name] * count
        return thrown

    def total(self, die: Die, count: int) -> int | None:
        """The total of a plain sum, if that was given in place of its faces."""
        place = len(self.faces)
        entry = self.given[place] if count and place < len(self.given) else None
        if type(entry) is not str or not entry.startswith("="):
            return None
        self.faces.append(entry)
        self.names.append(f"{count}{die.name}")
        return int(entry[1:])

    def exploded_total(self, die: Die, count: int, flat: int) -> int | None:
        """The same for dice that explode on their top face. It has `flat` in it."""
        if (total := Watched.total(self, die, count)) is not None:
            self.names[-1] = _exploding_name(die, count, flat)
        return total


class Continued(Watched):
    """The faces of a roll so far, and then new ones."""

    __slots__ = ("_new",)

    def __init__(self, given: Iterable[Any], bits: Bits, most: int) -> None:
        super().__init__(list(given), most)
        self._new = Generated(bits, most)
        self._new.faces = self.given  # It adds to them, and counts them all against the limit.

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        if (missing := len(self.faces) + count - len(self.given)) > 0:
            self._new.throw(die, missing)
        return super().throw(die, count, why)


class Typed(Watched):
    """Faces from outside, each checked against its die."""

    __slots__ = ("dice",)

    def __init__(self, given: str | Iterable[Any], most: int) -> None:
        if isinstance(given, str):
            given = split_faces(given)
        is_list = isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1
        if not is_list or isinstance(given, Mapping | Set | bytes):
            raise InvalidFaces(f"Faces are a list, such as [4, 5], not {quoted(given)}.")
        super().__init__([face for _, face in zip(range(most + 1), given, strict=False)], most)
        if len(self.given) > most:
            raise limits.too_many_dice(most)
        self.dice = 0

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        self._count(count)
        start = len(self.faces)
        for place in range(start, min(start + count, len(self.given))):
            self.given[place] = self._face(self._entry(place, die.name), die, place, why)
        return super().throw(die, count, why)

    def total(self, die: Die, count: int) -> int | None:
        place, name = len(self.faces), f"{count}{die.name}"
        if count and place == len(self.given):
            self._count(count)
            raise NeedFaces(die.name, count, self.label, takes_total=count > 1)
        if not count or not _is_total(self.given[place]):
            return None
        self._count(count)
        entry = self._entry(place, name)
        total = _number(entry[1:])
        if total is None or not _can_total(die, count, total):
            raise InvalidFaces(
                f"{name} can't total {quoted(entry[1:])}: its totals run from "
                f"{count * die.bottom} to {count * die.top}."
            )
        self.faces.append(f"={total}")
        self.names.append(name)
        return total

    def exploded_total(self, die: Die, count: int, flat: int) -> int | None:
        place, name = len(self.faces), _exploding_name(die, count, flat)
        if count and place == len(self.given):
            self._count(count)
            raise NeedFaces(die.name, count, self.label, takes_total=False, total_of=name)
        if not count or not _is_total(self.given[place]):
            return None
        self._count(count)
        entry = self._entry(place, name)
        total, least = _number(entry[1:]), count + flat
        if total is None or total < least:
            raise InvalidFaces(
                f"{name} can't total {quoted(entry[1:])}: its totals run from {least} upward."
            )
        # Each die is some top faces, and then one face that is lower.
        if (total - least) % die.sides > count * (die.sides - 2):
            raise InvalidFaces(
                f"{name} can't total {total}: a {die.top} is always thrown again and added."
            )
        self.faces.append(f"={total}")
        self.names.append(name)
        return total

    def finish(self) -> None:
        if extra := self.given[len(self.faces) :]:
            raise InvalidFaces(
                f"The roll used {counted(len(self.faces), 'face')}, so "
                f"{quoted(', '.join(quoted(face)[1:-1] for face in extra[:9]))} "
                f"{'is' if len(extra) == 1 else 'are'} left over."
            )

    def _count(self, dice: int) -> None:
        self.dice += dice
        if self.dice > self.most:
            raise limits.too_many_dice(self.most)

    def _entry(self, place: int, name: str) -> Any:
        """A face as it was typed, or out of the JSON form `{"die": "d6", "face": 4}`."""
        entry = self.given[place]
        if not isinstance(entry, Mapping):
            return _plain(entry)
        if entry.get("die", name) != name:
            raise InvalidFaces(
                f"Face {place + 1} is from a {quoted(entry['die'])}, but the roll needs a {name}."
            )
        return f"={text_of(entry['total'])}" if "total" in entry else entry.get("face")

    def _face(self, entry: Any, die: Die, place: int, why: str) -> Any:
        if _is_total(entry):
            raise InvalidFaces(
                f"{quoted(entry)} is a total, but here each {die.name} matters. Type its faces."
            )
        face = _number(entry)
        if face == 0 and die.faces in (range(1, 11), range(1, 101), range(1, 1001)):
            return die.top
        if face is None and isinstance(entry, str) and die.name == "dF":
            face = _SIGNS.get(entry)
        if face is not None and face in die.faces:
            return face
        if isinstance(entry, str) and _has_words(die):
            for symbols in map(str, die.faces):  # In any order, and any letter case.
                if sorted(symbols.casefold().split("+")) == sorted(entry.casefold().split("+")):
                    return symbols
        where = f"left in {die.name}, which has" if why == CARD else f"on a {die.name}, which shows"
        raise InvalidFaces(f"{quoted(entry)} (face {place + 1}) is not {where} {_shown(die)}.")


def split_faces(text: str) -> list[str]:
    """`4,5`, `4 5` or `= 27`."""
    return re.sub(r"=\s+", "=", _plain(text).replace(",", " ")).split()


def _exploding_name(die: Die, count: int, flat: int) -> str:
    return f"{count}{die.name}!{f'{flat:+}' if flat else ''}"


def _has_words(die: Die) -> bool:
    return not isinstance(die.faces, range) and str in map(type, die.faces)


def _plain(entry: Any) -> Any:
    return normalised(entry).strip() if isinstance(entry, str) else entry


def _is_total(entry: Any) -> bool:
    if isinstance(entry, Mapping):
        return "total" in entry
    return isinstance(entry, str) and _plain(entry).startswith("=")


def _number(entry: Any) -> int | None:
    if isinstance(entry, str):
        return int(entry) if _NUMBER.fullmatch(entry.strip()) else None
    return int(entry) if isinstance(entry, Integral) and not isinstance(entry, bool) else None


def _shown(die: Die) -> str:
    if isinstance(die.faces, range) and die.faces.step == 1:
        return f"{die.bottom} to {die.top}"
    return quoted(", ".join(map(str, dict.fromkeys(die.faces))))[1:-1]


def _can_total(die: Die, count: int, total: int) -> bool:
    above, widest = total - count * die.bottom, count * (die.top - die.bottom)
    if not 0 <= above <= widest:
        return False
    if isinstance(die.faces, range):
        return above % die.faces.step == 0
    if widest * count * die.sides > 10**9:
        raise InvalidFaces(f"A total of so many {die.name} can't be checked. Type their faces.")
    reachable = 1  # A set of totals, as bits.
    for _ in range(count):
        before, reachable = reachable, 0
        for face in set(die.faces):
            reachable |= before << (face - die.bottom)
    return bool(reachable >> above & 1)
