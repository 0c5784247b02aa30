"""A rule's parameters, filled from the sheets of those who take part in a roll."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.campaign.characters.fields import Fields
from rollwright.campaign.characters.stats import Member, MemberStats, asked
from rollwright.errors import AmbiguousRequest, InvalidRequest
from rollwright.rules.definition import Rule
from rollwright.rules.kinds import ListOf, PeopleList, Scope
from rollwright.rules.parameters import Parameter
from rollwright.words import kebab, listed, quoted


class Participant(NamedTuple):
    member: Member
    attributes: tuple[str, ...]
    using: str = ""  # The name of a roll of her own.


class BoundSide(NamedTuple):
    """One side of one roll."""

    people: Sequence[Participant] = ()
    arguments: Mapping[str, Any] = {}


class Known(Mapping[str, Any]):
    """A request's other arguments, for a game that picks a sheet's field by them."""

    def __init__(
        self, rule: Rule[..., Any], given: Mapping[str, str], varied: Collection[str], scope: Scope
    ) -> None:
        self._parameters, self._given = rule.signature.parameters, given
        self._varied, self._scope = varied, scope

    def __getitem__(self, name: str) -> Any:
        parameter = self._parameters[name]
        if name in self._given and name not in self._varied:
            return parameter.read(self._given[name], self._scope)
        if name in self._varied or parameter.required:
            what = "so it can't be varied" if name in self._varied else "so it is needed"
            raise InvalidRequest(
                f"`{parameter.key}` picks a value from the sheet, {what}. Give it one value."
            )
        return parameter.default

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters)

    def __len__(self) -> int:
        return len(self._parameters)


class Binding:
    """The parameters that are `given` or `varied` take the place of the sheets' values."""

    def __init__(
        self,
        rule: Rule[..., Any],
        fields: Fields,
        given: Collection[str],
        varied: Collection[str],
        known: Known,
    ) -> None:
        self._rule, self._sheet_fields, self._varied, self._known = rule, fields, varied, known
        self._doubts: dict[str, dict[str, None]] = {}
        self._settled, self._sides = {*given, *varied}, from_sheets(rule)
        self._used: set[tuple[str, str]] = set()  # Whose field, and which.

    def rolls(
        self, people: Sequence[list[Participant]], attributes: Sequence[str]
    ) -> list[tuple[BoundSide, BoundSide]]:
        """A rule for one character is rolled once for each that is named.

        Whoever has no attributes of her own takes `attributes`, or else those of the others.
        """
        everyone = [one for side in people for one in side]
        said = list(dict.fromkeys([*(k for one in everyone for k in one.attributes), *attributes]))
        if max(len(everyone), len(people[0]) * len(people[1]) * self._one_on_one()) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "people in one roll")
        check_named_once([one.member.key for one in everyone])
        if said and not everyone:
            raise InvalidRequest(f"Whose {quoted(said[0])}? Name a character, or `everyone`.")
        if people[1] and not self._sides[1]:
            raise InvalidRequest(f"{self._rule.name} is not against anyone.")
        people = [
            [
                one._replace(attributes=tuple(dict.fromkeys(one.attributes or attributes or said)))
                for one in side
            ]
            for side in people
        ]
        sides = list(map(self._bound_sides, self._sides, people))
        # An attribute that the roll wouldn't look at must not pass unnoticed.
        if unused := [key for key in said if key not in {field for _, field in self._used}]:
            scores = (p for p in self._sides[0] if p.required and p.name in self._settled)
            typed = next((p.key for p in scores if p.takes_attribute), None)
            why = f", since the request gives `{typed}`" if typed else ""
            problem = f"This roll of {self._rule.name} doesn't use {quoted(unused[0])}{why}."
            raise InvalidRequest(problem)
        actors, opponents = (map(self._as_used, side) for side in sides)
        return list(product(actors, opponents))

    def doubts(self, members: Sequence[Member]) -> list[str]:
        """Remarks on whatever these have on their sheets that the rule couldn't take."""
        return [doubt for member in members for doubt in self._doubts.get(member.key, ())]

    def _one_on_one(self) -> bool:
        return not any(one_for_each(parameter) for side in self._sides for parameter in side)

    def _bound_sides(
        self, parameters: list[Parameter], people: list[Participant]
    ) -> list[BoundSide]:
        if not people:
            return [BoundSide()]
        lists = [p for p in parameters if one_for_each(p)]
        singles = [p for p in parameters if p not in lists]
        if not lists:
            return [BoundSide([one], self._filled(singles, [one])) for one in people]
        if not singles:
            return [BoundSide(people, self._filled(lists, people))]
        # The highest leads, and the others help.
        leader = people[0]
        if len(people) > 1:
            leader = max(people, key=lambda one: self._value(singles[0], [one]) or 0)
        others = [one for one in people if one is not leader]
        helping = self._filled(lists, others) if others else {}
        return [BoundSide([leader, *others], self._filled(singles, [leader]) | helping)]

    def _filled(self, parameters: list[Parameter], people: list[Participant]) -> dict[str, Any]:
        filled = {}
        for parameter in parameters:
            if parameter.name not in self._settled:
                filled[parameter.name] = self._value(parameter, people)
            elif _must_list_them(parameter):
                raise InvalidRequest(
                    f"`{parameter.key}` would leave out {_names(people)}. Name everyone, or put "
                    f"everyone in `{parameter.key}`."
                )
            elif parameter.name in self._varied:  # A sweep of `attribute myra dex` over `score`.
                self._used |= {(one.member.key, key) for one in people for key in one.attributes}
        return {name: value for name, value in filled.items() if value is not None}

    def _value(self, parameter: Parameter, people: list[Participant]) -> Any:
        """None if the parameter has a default, and the sheets have nothing for it."""
        source = parameter.source
        assert source is not None
        is_list = isinstance(parameter.kind, ListOf) and not parameter.beside
        needed = parameter.required or is_list or not (source.field or source.value)
        if source.value:
            cells = [(one.member, parameter.key) for one in people]
            values = [self._worked_out(parameter, one, needed) for one in people]
        else:
            cells = [(one.member, key) for one in people for key in self._fields(parameter, one)]
            self._used |= {(member.key, key) for member, key in cells}
            values = [self._field(member, key, needed) for member, key in cells]
        if all(value is None for value in values):
            return None
        values = [parameter.blank() if value is None else value for value in values]
        try:
            return parameter.read(_shaped(parameter, cells, values), Scope())
        except InvalidRequest as error:
            raise InvalidRequest(
                f"For {_names(people)}: {error.problem}", *error.remedies
            ) from None

    def _field(self, member: Member, key: str, needed: bool) -> Any:
        stats = MemberStats(member, self._sheet_fields)
        value = stats[key] if needed else stats.get(key)
        self._doubts.setdefault(member.key, {}).update(dict.fromkeys(stats.doubts))
        return value

    def _worked_out(self, parameter: Parameter, one: Participant, needed: bool) -> Any:
        assert parameter.source and parameter.source.value
        most, member = parameter.source.attributes, one.member
        attributes = one.attributes if most and not self._is_typed_over(parameter) else ()
        if len(attributes) > most:
            raise self._too_many(one, most)
        stats = MemberStats(member, self._sheet_fields, attributes, self._known)
        value = asked(parameter.source.value, stats)
        # A defence may only be picked by the attacker's skill, which is then not the defender's.
        used = stats.consulted.intersection(attributes) if parameter.source.opponent else attributes
        self._used |= {(member.key, key) for key in used}
        self._doubts.setdefault(member.key, {}).update(dict.fromkeys(stats.doubts))
        if value is None and needed:
            if most and not attributes:
                raise _which_attribute(member, parameter)
            problem = f"{member.name}'s sheet has nothing for `{parameter.key}`."
            raise InvalidRequest(problem, *stats.doubts[:1], f"Add `{parameter.key}=` and a value.")
        return value

    def _is_typed_over(self, parameter: Parameter) -> bool:
        """Whether the score that an attribute would give, on this side, is in the request."""
        assert parameter.source
        side = self._sides[parameter.source.opponent]
        scores = [p.name for p in side if p.source and not (p.source.field or p.source.value)]
        return bool(scores) and scores[0] in self._settled and scores[0] not in self._varied

    def _too_many(self, one: Participant, most: int) -> AmbiguousRequest:
        return AmbiguousRequest(
            f"{self._rule.name} takes {'one attribute' if most == 1 else f'{most} attributes'} of "
            f"{one.member.name}'s, and that could be {listed(map(quoted, one.attributes))}. "
            f"Keep {'one' if most == 1 else most}."
        )

    def _fields(self, parameter: Parameter, one: Participant) -> tuple[str, ...]:
        assert parameter.source is not None
        field, attributes = parameter.source.field, one.attributes
        if field is not None:
            return (kebab(field(self._known) if callable(field) else field),)
        if not attributes:
            raise _which_attribute(one.member, parameter)
        if len(attributes) > 1 and not parameter.source.each_attribute:
            raise self._too_many(one, 1)
        return attributes

    def _as_used(self, side: BoundSide) -> BoundSide:
        """Each participant with only the attributes that were read from her own sheet."""
        people = [
            one._replace(
                attributes=tuple(k for k in one.attributes if (one.member.key, k) in self._used)
            )
            for one in side.people
        ]
        return side._replace(people=people)


def _which_attribute(member: Member, parameter: Parameter) -> InvalidRequest:
    numbers = [key for key, value in member.fields.items() if type(value) is int]
    has = f" She has {listed(map(quoted, numbers[:12]), 'and')}." if numbers else ""
    how = "Add its name" if numbers else f"Add its name, or give `{parameter.key}=`"
    return InvalidRequest(f"Which attribute of {member.name}'s? {how}.{has}")


def _must_list_them(parameter: Parameter) -> bool:
    """A list of people that is typed out would take the place of the characters that are named."""
    has_names = parameter.source is not None and not parameter.source.scores_only
    return has_names and isinstance(parameter.kind, PeopleList) and one_for_each(parameter)


def _names(people: Sequence[Participant]) -> str:
    return listed((one.member.name for one in people[:5]), "and")


def from_sheets(rule: Rule[..., Any]) -> list[list[Parameter]]:
    """The parameters that come from the sheets of those who roll, and from their opponents'."""
    parameters = rule.signature.parameters.values()
    return [
        [p for p in parameters if p.source and p.source.opponent == opponent]
        for opponent in (False, True)
    ]


def check_named_once(keys: Sequence[str]) -> None:
    for key, count in Counter(keys).most_common(1):
        if count > 1:
            raise InvalidRequest(f"{quoted(key)} is named twice, by name or in a team.")


def one_for_each(parameter: Parameter) -> bool:
    each_attribute = parameter.source is not None and parameter.source.each_attribute
    return isinstance(parameter.kind, ListOf) and not each_attribute


def _shaped(parameter: Parameter, cells: list[tuple[Member, str]], values: list[Any]) -> Any:
    if parameter.source and parameter.source.value and not one_for_each(parameter):
        return values[0]
    if isinstance(parameter.kind, PeopleList):
        names = [member.name if one_for_each(parameter) else key.upper() for member, key in cells]
        return list(zip(names, values, strict=True))
    return values if isinstance(parameter.kind, ListOf) else values[0]
