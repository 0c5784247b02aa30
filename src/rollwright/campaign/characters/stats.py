"""A character's sheet as her game reads it: by the game's keys, with what is worked out."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from typing import Any, NamedTuple

from rollwright.campaign.characters.fields import FOE, HIDDEN, Fields
from rollwright.campaign.characters.names import name_key
from rollwright.errors import InvalidRequest
from rollwright.remedies import Do, did_you_mean
from rollwright.rules.conditions import CONDITIONS, afflictions
from rollwright.rules.definition import Rule
from rollwright.rules.fields import NamedRolls, Stats
from rollwright.rules.mistakes import blame
from rollwright.values import plain
from rollwright.words import quoted


class Member(NamedTuple):
    """A character as she is stored."""

    key: str
    name: str
    fields: Mapping[str, Any]

    def as_dict(self) -> dict[str, Any]:
        return {"name": self.name, "fields": self.fields}


class NamedRoll(NamedTuple):
    name: str
    rule: Rule[..., Any]
    words: str


class NoValue(InvalidRequest, KeyError):
    """She has no such field."""


class UnfitValue(InvalidRequest):
    """She has it from before the game did, and it isn't what the game takes."""


class MemberStats(Stats):
    """`doubts` gathers a remark for each value that `get` has had to pass over.

    `consulted` gathers the fields that have been read.
    """

    def __init__(
        self,
        member: Member,
        fields: Fields,
        attributes: tuple[str, ...] = (),
        arguments: Mapping[str, Any] | None = None,
    ) -> None:
        self.name, self.attributes = member.name, attributes
        self.arguments = {} if arguments is None else arguments
        self._member, self._fields = member, fields
        self._places = fields.places(member.fields)
        self.doubts: list[str] = []
        self.consulted: set[str] = set()

    def __getitem__(self, word: str) -> Any:
        self.consulted.add(key := self._fields.key(word))
        if key in self._places:
            return self._stored(key)
        otherwise = key in self._fields.declared and self._fields.declared[key].otherwise
        value = asked(otherwise, self) if callable(otherwise) else otherwise
        if value is not None and key in self._fields.declared:
            return plain(value)
        whose = {"name": self._member.key, "fields": {key: "..."}}
        hint = did_you_mean(key, self._member.fields) or Do("Give her one", "set_character", whose)
        raise NoValue(f"{self.name} has no {quoted(key)}.", hint)

    def _stored(self, key: str) -> Any:
        stored = self._member.fields[self._places[key]]
        try:
            return self._fields.checked(key, stored) if key in self._fields.added else stored
        except InvalidRequest as error:
            raise UnfitValue(f"On {self.name}'s sheet, {error.problem}") from None

    def get(self, word: str, default: Any = None) -> Any:
        self.consulted.add(key := self._fields.key(word))
        field = self._fields.declared.get(key)
        if key not in self._places and (field is None or field.otherwise is None):
            return default  # Without the cost of an error's hint.
        try:
            value = self[word]
        except NoValue:
            return default
        except UnfitValue as unfit:
            self.doubts.append(f"{unfit.problem} It was not used.")
            return default
        return default if value is None else value

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.get(word) is not None

    def __iter__(self) -> Iterator[str]:
        return (key for key in {**self._fields.declared, **self._places} if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(one.name.casefold() for one in afflictions(self.get(CONDITIONS)))

    @property
    def is_foe(self) -> bool:
        return bool(self.get(HIDDEN) or self.get(FOE))

    @property
    def is_dead(self) -> bool:
        return "dead" in self.conditions or bool(self._known(self._fields.sheet.is_dead))

    @property
    def status(self) -> str:
        """The game's words for how she is, such as "is stunned"."""
        return self._known(self._fields.sheet.condition) or ""

    @property
    def offers(self) -> list[Rule[..., Any]]:
        with suppress(NoValue, UnfitValue):  # A generator reads her sheet only now.
            return list(self._known(self._fields.sheet.offers) or ())
        return []

    def _known(self, function: Callable[[Stats], Any] | None) -> Any:
        """None if her sheet lacks what it reads: one such sheet must not stop the whole table."""
        with suppress(NoValue, UnfitValue):
            return function and asked(function, self)
        return None

    def named_rolls(self) -> dict[str, NamedRoll]:
        """By the keys of their names."""
        found = {}
        for field, part in self._listed_as_rolls():
            name, colon, words = map(str.strip, part.partition(":"))
            if colon and name_key(name):
                found[name_key(name)] = NamedRoll(name, field.rule, words)
        return found

    def unrolled(self) -> list[str]:
        """What stands among them with nothing to roll, such as a plain `rusty knife`."""
        return [part for _, part in self._listed_as_rolls() if part and ":" not in part]

    def _listed_as_rolls(self) -> Iterator[tuple[NamedRolls, str]]:
        for field in self._fields.declared.values():
            if isinstance(field, NamedRolls) and field.key in self._places:
                for part in str(self._member.fields[self._places[field.key]]).split(";"):
                    yield field, part.strip()


def updated(member: Member, fields: Fields, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Her fields after changes that have been read.

    A gauge that falls keeps its height, where her sheet lacks what that is worked out from.
    """
    after = fields.updated(member.fields, changes)
    worked_out = [pair for pair in fields.gauges() if callable(fields.declared[pair[1]].otherwise)]
    if not worked_out:
        return after
    old, new = MemberStats(member, fields), MemberStats(member._replace(fields=after), fields)
    for key, top in worked_out:
        if top not in new and 0 < old.get(key, 0) > new.get(key, math.inf):
            after = fields.updated(after, {top: old[key]})
    return after


def counted_as(change: Mapping[str, Any], fields: Fields) -> dict[str, Any]:
    """For each number that a change puts on her sheet or takes off, what stands in without it."""
    usual: dict[str, Any] = {}
    for has, lacks in permutations((change["before"], change["after"])):
        stats = MemberStats(Member(change["key"], lacks["name"], lacks["fields"]), fields)
        numbers = (key for key, value in has["fields"].items() if type(value) is int)
        usual |= {key: stats.get(key) for key in numbers if key not in lacks["fields"]}
    return {key: value for key, value in usual.items() if value is not None}


def asked(function: Callable[[Any], Any], stats: Stats) -> Any:
    """What the game's own code says of her."""
    try:
        return function(stats)
    except Exception as error:
        code = getattr(function, "__code__", None) or type(function).__call__.__code__
        blame(error, code.co_filename, code.co_firstlineno)
