"""The kinds of value that a parameter can take: how each is read, written and described."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from rollwright import limits
from rollwright.notation.expression import OURS, parse_pasted, reads_as_notation
from rollwright.notation.macros import filled_in
from rollwright.notation.parser import Variables, look_up
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.rules.sums import Notation
from rollwright.words import UNPRINTABLE, kebab, listed, normalised, quoted, text_of

_WHOLE = re.compile(r"([-+]?)([0-9]+)(\.0*)?")
_TERM = re.compile(r"([-+]?) ?([0-9]+|@[\w.]+)")
_SUM = re.compile(r"(?:[-+]?[0-9]++|@[\w.]++)(?: ?[-+] ?(?:[0-9]++|@[\w.]++))++|[-+]@[\w.]++")
_SPACES = re.compile(r"(?<![0-9]) | (?![0-9])")  # `1 2` must not pass as 12.
QUOTES = str.maketrans("“”„", '"""')  # As phones type them.
_YES = ("true", "yes", "on", "y", "1")
_NO = ("false", "no", "off", "n", "0")


class Person(NamedTuple):
    """One of a list such as `Myra:14,Gruff:10`. With no name she is "1" or "2", by position."""

    name: str
    score: int

    @property
    def is_named(self) -> bool:
        return not self.name.isdecimal()

    def __str__(self) -> str:
        return self.name if self.is_named else f"#{self.name}"


People: TypeAlias = tuple[Person, ...]


class Scope(NamedTuple):
    """What text is read with."""

    dialect: str = OURS
    variables: Variables = MappingProxyType({})
    adds: bool = False  # A whole number may be a sum, such as `3+1`.


class Unfit(Exception):
    """A value that a kind doesn't take. Its text goes on from the parameter's name."""

    def near(self) -> DidYouMean | None:
        return self.__cause__.near() if isinstance(self.__cause__, Unfit) else None


class _Refused(Unfit):
    """Worded only if it is shown: a bare word is tried on every parameter, and most refuse it."""

    def __str__(self) -> str:
        kind, value = self.args
        return f"must be {kind.describe()}, not {quoted(value)}."

    def near(self) -> DidYouMean | None:
        kind, value = self.args
        choices = map(kind.write, kind.choices)
        return did_you_mean(value, choices) if isinstance(value, str) else None


class Kind(ABC):
    @abstractmethod
    def read(self, value: Any, scope: Scope) -> Any:
        """The rule's own form of text from a request, or of a value from Python."""

    @abstractmethod
    def describe(self) -> str: ...

    @abstractmethod
    def schema(self) -> dict[str, Any]: ...

    def write(self, value: Any) -> str:
        return str(value)

    @property
    def choices(self) -> tuple[Any, ...]:
        """Every value, where they can be listed."""
        return ()

    def refuse(self, value: object) -> NoReturn:
        raise _Refused(self, value)


def whole_number(value: Any, scope: Scope) -> int | None:
    if isinstance(value, str):
        text = normalised(value).strip()
        if text.startswith("@{"):
            text = filled_in(value.strip(), scope.variables)[0]
        if scope.adds and _SUM.fullmatch(text) and not _is_variable(text, scope):
            value = sum(_term(sign, term, scope) for sign, term in _TERM.findall(text))
        elif text.startswith("@"):
            value = look_up(text[1:], scope.variables)
        elif found := _WHOLE.fullmatch(text):
            value = int(found[1] + (found[2].lstrip("0") or "0")[: limits.NUMBER_DIGITS + 1])
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        return None
    if abs(number := int(value)) >= 10**limits.NUMBER_DIGITS:
        raise limits.past(limits.NUMBER_DIGITS, "digits in a number")
    return number


def _is_variable(text: str, scope: Scope) -> bool:
    """Its name may have a hyphen."""
    return any(f"@{name}".casefold() == text.casefold() for name in scope.variables)


def _term(sign: str, text: str, scope: Scope) -> Any:
    number = look_up(text[1:], scope.variables) if text[0] == "@" else whole_number(text, scope)
    assert number is not None
    return -number if sign == "-" else number


@dataclass(frozen=True)
class WholeNumber(Kind):
    low: int | None = None
    high: int | None = None

    def read(self, value: Any, scope: Scope) -> int:
        small = type(value) is int and abs(value) < 10**9
        number = value if small else whole_number(value, scope)
        if (
            number is None
            or (self.low is not None and number < self.low)
            or (self.high is not None and number > self.high)
        ):
            self.refuse(value)
        return number

    def describe(self) -> str:
        if self.low is None:
            return "a whole number" + ("" if self.high is None else f", {self.high} or less")
        if self.high is None:
            return f"a whole number, {self.low} or more"
        return f"a whole number from {self.low} to {self.high}"

    def schema(self) -> dict[str, Any]:
        bounds = {"minimum": self.low, "maximum": self.high}
        return {"type": "integer", **{k: bound for k, bound in bounds.items() if bound is not None}}


class Flag(Kind):
    choices = (False, True)

    def read(self, value: Any, scope: Scope) -> bool:
        word = text_of(value).strip().lower()  # As text, so that NumPy's booleans count too.
        return word in _YES if word in _YES + _NO else self.refuse(value)

    def write(self, value: Any) -> str:
        return "true" if value else "false"

    def describe(self) -> str:
        return "true or false"

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Choice(Kind):
    """An enum's members or a literal's values, by every word that names them."""

    words: Mapping[str, Any]

    def read(self, value: Any, scope: Scope) -> Any:
        word = value.strip() if isinstance(value, str) else self._word(value)
        if word not in self.words:
            word = kebab(word)
        if word not in self.words:
            word = str(whole_number(value, scope._replace(adds=False)))
        return self.words[word] if word in self.words else self.refuse(value)

    def write(self, value: Any) -> str:
        return self._word(value) or str(value)

    def _word(self, value: Any) -> str:
        return next((word for word, choice in self.words.items() if choice is value), "")

    def describe(self) -> str:
        return listed(map(self.write, self.choices))

    def schema(self) -> dict[str, Any]:
        return {"enum": [c if type(c) is int else self.write(c) for c in self.choices]}

    @property
    def choices(self) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(self.words.values()))


@dataclass(frozen=True)
class ChoiceOrWhole(Choice):
    whole: WholeNumber

    def read(self, value: Any, scope: Scope) -> Any:
        try:
            return super().read(value, scope)
        except Unfit:
            is_number = whole_number(value, scope) is not None
            return self.whole.read(value, scope) if is_number else self.refuse(value)

    def describe(self) -> str:
        return listed([*map(self.write, self.choices), self.whole.describe()])

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [super().schema(), self.whole.schema()]}


class Text(Kind):
    def read(self, value: Any, scope: Scope) -> str:
        if not isinstance(value, str) or not _fits_a_request(value):
            self.refuse(value)
        return value

    def describe(self) -> str:
        return "one line of text, with no double quotes"

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


@dataclass(frozen=True)
class Patterned(Kind):
    """A `str` that is marked `Written`."""

    pattern: str
    description: str

    def read(self, value: Any, scope: Scope) -> str:
        text = str(value) if type(value) is int else value
        if not isinstance(text, str) or not _fits_a_request(text):
            self.refuse(value)
        text = _SPACES.sub("", " ".join(normalised(text).lower().split()))
        return text if re.fullmatch(self.pattern, text) else self.refuse(value)

    def describe(self) -> str:
        return self.description

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class DiceNotation(Kind):
    def read(self, value: Any, scope: Scope) -> Notation:
        if isinstance(value, Notation):
            return value
        text = value if isinstance(value, str) else whole_number(value, scope)
        if text is None or '"' in str(text):
            self.refuse(value)
        return Notation(parse_pasted(str(text), scope.dialect, scope.variables))

    def describe(self) -> str:
        return "dice notation"

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "format": "dice"}


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind
    least: int = 0

    def read(self, value: Any, scope: Scope) -> tuple[Any, ...]:
        items = self.entries(value)
        try:
            return tuple(self.item.read(item, scope) for item in items)
        except Unfit as unfit:
            raise Unfit(f"is a list with commas, and each entry {unfit}") from unfit

    def entries(self, value: Any) -> list[Any]:
        if isinstance(value, str):
            items: list[Any] = value.split(",") if value.strip() else []
        elif isinstance(value, Mapping):
            items = list(value.items())
        elif isinstance(value, Set | bytes | bytearray):
            raise Unfit(f"must be a list, in order, not {quoted(value)}.")
        else:
            try:
                entries = iter(value)
            except TypeError:
                entries = iter([value])
            items = list(islice(entries, limits.PEOPLE + 1))
        if len(items) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "people, or entries in a list")
        if len(items) < self.least:
            raise Unfit(f"needs {self.least} or more entries, with commas between them.")
        if any(isinstance(item, str) and not item.strip() for item in items):
            raise Unfit("has an empty entry. Take out the extra comma.")
        return items

    def write(self, value: Any) -> str:
        return ",".join(map(self.item.write, value))

    def describe(self) -> str:
        return f"a list, each {self.item.describe()}"

    def schema(self) -> dict[str, Any]:
        bounds = {"minItems": self.least, "maxItems": limits.PEOPLE}
        return {"type": "array", "items": self.item.schema(), **bounds}


class PeopleList(ListOf):
    def read(self, value: Any, scope: Scope) -> People:
        names, scores = [], []
        for place, entry in enumerate(self.entries(value), 1):
            if isinstance(entry, Person) and not entry.is_named:
                entry = entry.score
            if isinstance(entry, str) and ":" in entry:
                entry = tuple(entry.rsplit(":", 1))
            has_name = isinstance(entry, tuple | list) and len(entry) == 2
            names.append(person_name(entry[0]) if has_name else str(place))
            scores.append(entry[1] if has_name else entry)
        folded = [unicodedata.normalize("NFC", name).casefold() for name in names]
        if len(set(folded)) < len(names):
            twice = next(n for n, f in zip(names, folded, strict=True) if folded.count(f) > 1)
            raise Unfit(f"has two people called {quoted(twice)}. Give each a name of her own.")
        return tuple(map(Person, names, super().read(scores, scope)))

    def write(self, value: Any) -> str:
        return ",".join(f"{p.name}:{p.score}" if p.is_named else str(p.score) for p in value)

    def describe(self) -> str:
        return f"a list such as `14,10` or `Myra:14,Gruff:10`, each {self.item.describe()}"

    def schema(self) -> dict[str, Any]:
        return {**super().schema(), "format": "people"}


def person_name(given: object) -> str:
    if not isinstance(given, str):
        raise Unfit(f"has the name {quoted(given)}. A name is text.")
    name = given.strip()
    if not name or not _fits_a_request(name) or "," in name:
        raise Unfit(f"has the name {quoted(name)}. A name is one line, with no commas or quotes.")
    if name.isdecimal() or reads_as_notation(name):
        raise Unfit(f"has the name {quoted(name)}, which reads as dice or a number. Change it.")
    return name


def _fits_a_request(text: str) -> bool:
    """What Python gives must read back the same from the request's canonical text."""
    limits.check_length(text)
    return '"' not in text.translate(QUOTES) and not UNPRINTABLE.search(text)
