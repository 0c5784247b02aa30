"""A rule's `Signature`, read from its type hints: what a request may give, and what comes back.

`Annotated[int, Within(1, 20), "the stat at stake"]` gives a parameter's kind, bounds and help.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, get_args, get_origin, get_type_hints

from rollwright.errors import InvalidRequest
from rollwright.remedies import did_you_mean
from rollwright.rules import kinds
from rollwright.rules.hints import alternatives, listed_values, named_values
from rollwright.rules.kinds import DiceNotation, Flag, Kind, Scope, Text, Unfit, WholeNumber
from rollwright.rules.mistakes import mistake
from rollwright.rules.reading.tallies import is_tally
from rollwright.rules.results import OUTCOME, field_names
from rollwright.rules.sums import Notation
from rollwright.words import counted, kebab, listed, quoted

REQUIRED: Any = object()
_IN_WORDS = {int: "a number", bool: "true or false", str: "a name or text", tuple: "a list"}


@dataclass(frozen=True)
class Within:
    """The bounds of a number, or of each number in a list."""

    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class Several:
    """The fewest entries that a list may have."""

    least: int = 2


@dataclass(frozen=True)
class Each:
    """A list with one entry for each in another. Left out, it is all 0 or all the first choice.

    For a list of helpers, `like` is the parameter that says the same of their leader. With
    `or_all`, a single entry stands for everyone.
    """

    of: str
    _: KW_ONLY
    like: str | None = None
    or_all: bool = False


@dataclass(frozen=True)
class Written:
    """Text in a form of the game's own, such as `8P`, for `Annotated[str, ...]`.

    The rule gets it in lower case and without spaces, and that must match the whole `pattern`.
    """

    pattern: str
    description: str


@dataclass(frozen=True)
class Widens:
    """This parameter takes a value that is given for `other`, if it fits only this one."""

    other: str


@dataclass(frozen=True)
class FromSheet:
    """In a campaign, this parameter comes from the sheets of the characters that are named.

    `field` is the field's key, or a function that picks it from the other arguments. With none,
    it is whichever attribute the request names. `opponent` takes it from those after `vs`. A list
    has an entry for each character, or with `each_attribute`, for each attribute of one.
    With `scores_only`, the names of `People` are for the explanation, and no part of the request.

    In place of a field, `value` works it out from her `Stats`, or gives None to leave it as it is.
    It may use up to so many `attributes` that the request names.
    """

    field: str | Callable[[Mapping[str, Any]], str] | None = None
    opponent: bool = False
    each_attribute: bool = False
    _: KW_ONLY
    scores_only: bool = False
    value: Callable[[Any], Any] | None = None
    attributes: int = 0


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    default: Any
    help: str
    beside: str | None
    source: FromSheet | None
    like: str | None = None
    by_name: bool = False  # It is keyword-only, so a bare word that fits another is the other's.
    or_all: bool = False
    widens: str | None = None

    @property
    def key(self) -> str:
        return kebab(self.name)

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def is_bonus(self) -> bool:
        """Any whole number, and usually 0."""
        return self.kind == WholeNumber() and self.default == 0

    @property
    def takes_attribute(self) -> bool:
        """It comes from whichever attribute of a sheet the request names."""
        source = self.source
        return bool(source and (source.attributes if source.value else source.field is None))

    def read(self, value: Any, scope: Scope) -> Any:
        if value is None and self.default is None:
            return None
        try:
            return self.kind.read(value, scope)
        except Unfit as unfit:
            raise InvalidRequest(f"`{self.key}` {unfit}", unfit.near()) from None

    def takes(self, value: Any) -> bool:
        try:
            self.read(value, Scope())
        except InvalidRequest:
            return False
        return True

    def write(self, value: Any) -> str:
        if self.source and self.source.scores_only:
            value = self.read([person.score for person in value], Scope())
        text = self.kind.write(value)
        plain = text.split() == [text]
        return f"{self.key}={text}" if plain else f'{self.key}="{text}"'

    def blank(self) -> Any:
        """An entry of a parallel list that was left out."""
        assert isinstance(self.kind, kinds.ListOf)
        choices = self.kind.item.choices
        return choices[0] if choices and "0" not in map(str, choices) else 0


def parameter(name: str, hint: Any, default: Any) -> Parameter:
    """Raises TypeError for a hint that a request can't supply."""
    options, notes = alternatives(hint)

    def note(kind: type[Any], otherwise: Any) -> Any:
        return next((note for note in reversed(notes) if isinstance(note, kind)), otherwise)

    bounds, least = note(Within, Within()), note(Several, Several(int(default is REQUIRED))).least
    kind = _kind(options, WholeNumber(bounds.low, bounds.high), least)
    if written := note(Written, None):
        if options != [str]:
            raise TypeError("`Written` is for a `str`")
        kind = kinds.Patterned(written.pattern, written.description)
    if default is not REQUIRED and default is not None:
        try:
            default = kind.read(default, Scope())
        except Unfit as unfit:
            raise TypeError(f"its default {unfit}") from None
    each, widens = note(Each, Each("")), note(Widens, None)
    return Parameter(
        name,
        kind,
        default,
        help=note(str, ""),
        beside=each.of or None,
        source=note(FromSheet, None),
        like=each.like,
        or_all=each.or_all,
        widens=widens and widens.other,
    )


def _kind(options: list[Any], whole: WholeNumber, least: int) -> Kind:
    words = {word: value for option in options for word, value in named_values(option).items()}
    others = [option for option in options if not named_values(option)]
    if words and others in ([], [int]):
        return kinds.ChoiceOrWhole(words, whole) if others else kinds.Choice(words)
    hint = options[0] if len(options) == 1 else None
    simple: dict[Any, Kind] = {int: whole, bool: Flag(), str: Text(), Notation: DiceNotation()}
    if hint in simple:
        return simple[hint]
    if get_origin(hint) is tuple and get_args(hint)[1:] == (...,):
        items, notes = alternatives(get_args(hint)[0])
        if items == [kinds.Person]:
            return kinds.PeopleList(whole, least)
        own = next((WholeNumber(n.low, n.high) for n in notes if isinstance(n, Within)), None)
        return kinds.ListOf(_kind(items, own or whole, 0), least)
    raise TypeError(
        "a request can give an int, a bool, a str, an enum, a Literal, Notation, People, "
        "or a tuple[..., ...] of one of those"
    )


class Signature:
    """A private rule needs no type hints, and its arguments are not checked."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str,
        example: str,
        public: bool,
        successes: tuple[Any, ...] | None,
    ) -> None:
        self._function, self._name, self._public = function, name, public
        self._example = f" For example: {name} {example}" if example else ""
        declared = list(inspect.signature(function).parameters.values())
        if not declared or any(
            p.kind not in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) for p in declared[1:]
        ):
            raise mistake(function, "must take `dice` first, and then only named parameters.")
        self._defaults = {
            p.name: REQUIRED if p.default is p.empty else p.default for p in declared[1:]
        }
        self._keyword_only = {p.name for p in declared if p.kind is p.KEYWORD_ONLY}
        self.parameters: dict[str, Parameter] = {}
        # Each field of the result, with its named values in order.
        self.fields: dict[str, tuple[Any, ...]] = {OUTCOME: ()}
        # And what else it can hold, in words.
        self.open_fields: dict[str, list[str]] = {OUTCOME: []}
        # And its type, if its hint has only one.
        self.hinted: dict[str, Any] = {OUTCOME: None}
        # Every outcome, if the hint leaves room for no other.
        self.only_outcomes: frozenset[Any] = frozenset()
        if public:
            self._read_hints()
        known = () if self.open_fields[OUTCOME] else self.fields[OUTCOME]
        for success in successes or ():
            if known and isinstance(success, str) and success not in known:
                raise mistake(function, f"has no outcome {quoted(success)} to count as a success.")
        self._required = {name: None for name, value in self._defaults.items() if value is REQUIRED}
        self._wider = [p for p in self.parameters.values() if p.widens]
        self._parallel = [p for p in self.parameters.values() if p.beside]
        self._people = [p for p in self.parameters.values() if isinstance(p.kind, kinds.PeopleList)]

    def _read_hints(self) -> None:
        function = self._function
        try:
            hints = get_type_hints(function, include_extras=True)
            returned = alternatives(hints.get("return"))[0]
            fields = {OUTCOME: hints.get("return")}
            if len(returned) == 1 and OUTCOME in (names := field_names(returned[0])):
                annotated = get_type_hints(returned[0])
                fields = {name: annotated.get(name) for name in names}
        except NameError as error:
            raise mistake(function, f"has a type hint that can't be read: {error}.") from None
        if "return" not in hints:
            raise mistake(function, "needs a type hint for what it returns, such as `-> int`.")
        for name, hint in fields.items():
            options = alternatives(hint)[0]
            self.hinted[name] = options[0] if len(options) == 1 else None
            values = map(listed_values, options)
            self.fields[name] = tuple(dict.fromkeys(value for some in values for value in some))
            types = (get_origin(option) or option for option in options)
            self.open_fields[name] = [_IN_WORDS[kind] for kind in types if kind in _IN_WORDS]
        if self.fields[OUTCOME] and all(map(named_values, alternatives(fields[OUTCOME])[0])):
            self.only_outcomes = frozenset([*self.fields[OUTCOME], None])
        for name, default in self._defaults.items():
            if name not in hints:
                raise mistake(function, f"needs a type hint on `{name}`, such as `{name}: int`.")
            try:
                self.parameters[name] = parameter(name, hints[name], default)
            except TypeError as error:
                raise mistake(
                    function,
                    f"can't take `{name}`: {error}. If only other rules call it, "
                    "start its name with `_`.",
                ) from None
            self._defaults[name] = self.parameters[name].default
            if name in self._keyword_only:
                self.parameters[name] = replace(self.parameters[name], by_name=True)
        for taken in self.parameters.values():
            for other in filter(None, (taken.beside, taken.like, taken.widens)):
                if other not in self.parameters:
                    raise mistake(
                        function, f"has no parameter `{other}`, which `{taken.name}` refers to."
                    )

    @property
    def takes_attribute(self) -> bool:
        return any(taken.takes_attribute for taken in self.parameters.values())

    @cached_property
    def listed(self) -> list[Parameter]:
        """Those to teach and offer. A request may still give a tally of `again`."""
        return [p for p in self.parameters.values() if not self._is_tally(p)]

    def _is_tally(self, taken: Parameter) -> bool:
        """One that has help, or starts anywhere but at 0 or 1, is meant to be given."""
        starts = type(taken.default) is int and taken.default in (0, 1)
        return starts and not (taken.help or taken.source) and is_tally(self._function, taken.name)

    def by_name(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        named = dict(zip(self._defaults, args))  # noqa: B905 (with a keyword it is far slower)
        named.update(kwargs)
        if len(named) < len(args) + len(kwargs):
            raise TypeError(f"{self._name} takes {listed(self._defaults, 'and') or 'nothing'}")
        return named

    def parameter(self, key: str) -> Parameter:
        """The parameter that a request's key names."""
        wanted = kebab(key)
        found = [one for one in self.parameters.values() if one.key == wanted]
        if len(found) > 1:
            names = listed((f"`{one.name}`" for one in found), "and")
            raise mistake(self._function, f"has {names}, which a request can't tell apart.")
        if found:
            return found[0]
        keys = [candidate.key for candidate in self.listed]
        hint = did_you_mean(key, keys) or f"It takes {listed(map(quoted, keys), 'and') or 'none'}."
        raise InvalidRequest(f"{self._name} has no parameter {quoted(key)}.", hint)

    def taker(self, key: str, value: Any) -> Parameter:
        """The same, or one that widens it to this value. A parallel list takes values by name."""
        taken = self.parameters.get(key) or self.parameter(key)
        for wider in self._wider:
            if wider.widens == taken.name and not taken.takes(value):
                is_by_name = isinstance(value, Mapping) or (type(value) is str and ":" in value)
                if wider.takes(value) or (wider.beside and is_by_name):
                    return wider
        return taken

    def read(self, given: Mapping[str, Any], scope: Scope) -> Mapping[str, Any]:
        if not self._public:
            return given
        read = {}
        for key, value in given.items():
            taken = self.taker(key, value)
            if taken.widens and taken.name in read:
                raise InvalidRequest(f"`{taken.key}` is given twice. Keep one.")
            read[taken.name] = taken.read(value, scope)
        return read

    def complete(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Fill in the defaults, and check the arguments against each other."""
        arguments = {**self._defaults, **given}
        if not given.keys() >= self._required.keys():
            missing = [name for name in self._required if name not in given]
            if not self._public:
                raise TypeError(f"{self._name} needs {listed(missing, 'and')}")
            needs = listed((self._needed(name) for name in missing), "and")
            raise InvalidRequest(f"{self._name} needs {needs}.{self._example}")
        for parallel in self._parallel:
            values, people = arguments[parallel.name], arguments[str(parallel.beside)]
            if not values:
                arguments[parallel.name] = (parallel.blank(),) * len(people)
            elif parallel.or_all and len(values) == 1:
                arguments[parallel.name] = values * len(people)
            elif len(values) != len(people):
                raise InvalidRequest(
                    f"`{parallel.key}` has {counted(len(values), 'entry', 'entries')}, but "
                    f"`{kebab(str(parallel.beside))}` has {len(people)}. Give one for each."
                )
        for name in self.names(arguments) if self._people else ():
            if kebab(name) in (o for o in self.fields[OUTCOME] if isinstance(o, str | Enum)):
                raise InvalidRequest(f"The name {quoted(name)} is also an outcome. Change it.")
        return arguments

    def names(self, arguments: Mapping[str, Any]) -> list[str]:
        return [person.name for people in self._people for person in arguments[people.name] or ()]

    def write(self, given: Mapping[str, Any]) -> list[str]:
        return [
            taken.write(given[name])
            for name, taken in self.parameters.items()
            if given.get(name) is not None
        ]

    def _needed(self, name: str) -> str:
        taken = self.parameters[name]
        return f"`{taken.key}` ({taken.help or taken.kind.describe()})"
