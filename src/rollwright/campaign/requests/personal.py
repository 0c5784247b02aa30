"""Values that belong to a character, such as `modifiers=keen:2`. They go wherever she stands."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import BoundSide
from rollwright.errors import InvalidRequest
from rollwright.rules.definition import Rule
from rollwright.rules.kinds import DiceNotation, PeopleList, Text
from rollwright.rules.parameters import Parameter
from rollwright.words import quoted

_PAIRS = re.compile("[^:,]+:[^:,]+(?:,[^:,]+:[^:,]+)*")


class Personal:
    """Those of one request, by parameter and then by the key of whose they are."""

    def __init__(self, rule: Rule[..., Any], party: Party) -> None:
        self._parameters, self._party = rule.signature.parameters, party
        self._values: dict[str, dict[str, Any]] = {}
        self._placed: set[tuple[str, str]] = set()

    def take(self, parameter: Parameter, value: Any) -> bool:
        """Whether the value is given by name, and so is kept here."""
        if (pairs := self.by_name(parameter, value)) is None:
            return False
        for member, own in pairs:
            self.keep(parameter, member, own)
        return True

    def by_name(self, parameter: Parameter, value: Any) -> list[tuple[Member, Any]] | None:
        """Each who is named in the value, with her own. None if it isn't given so."""
        if isinstance(parameter.kind, PeopleList | Text | DiceNotation):
            return None
        if isinstance(value, str) and _PAIRS.fullmatch(value):
            pairs: Iterable[Any] = [pair.split(":") for pair in value.split(",")]
        elif isinstance(value, Mapping):
            pairs = value.items()
        else:
            return None
        return [(self._party.one(name), own) for name, own in pairs]

    def keep(self, parameter: Parameter, member: Member, own: Any) -> None:
        theirs = self._values.setdefault(parameter.like or parameter.name, {})
        if member.key in theirs:
            raise InvalidRequest(f"`{parameter.key}` is given twice for {member.name}.")
        theirs[member.key] = own

    def keys(self) -> list[str]:
        return [key for values in self._values.values() for key in values]

    def is_shared(self, parameter: Parameter) -> bool:
        """Whether it is a leader's parameter that her helpers have a list of too."""
        return any(other.like == parameter.name for other in self._parameters.values())

    def arguments(self, ours: BoundSide, theirs: BoundSide) -> dict[str, Any]:
        """For one roll. Whoever has no value of her own keeps her sheet's, or the default."""
        found = {}
        for parameter in self._parameters.values():
            values = self._values.get(name := parameter.like or parameter.name, {})
            side, keys = self._people(parameter, ours, theirs)
            if not values.keys().isdisjoint(keys):
                self._placed |= {(name, key) for key in keys}
                if parameter.beside:
                    usual = side.arguments.get(parameter.name) or [parameter.blank()] * len(keys)
                    found[parameter.name] = list(map(values.get, keys, usual))
                else:
                    found[parameter.name] = values[keys[0]]
        return found

    def check_placed(self) -> None:
        for name, values in self._values.items():
            for key in values.keys() - {key for of, key in self._placed if of == name}:
                whose, what = self._party.exactly(key).name, self._parameters[name].key
                raise InvalidRequest(f"This roll has no place for {whose}'s own {quoted(what)}.")

    def _people(
        self, parameter: Parameter, ours: BoundSide, theirs: BoundSide
    ) -> tuple[BoundSide, list[str]]:
        """Whom a parameter speaks of: those in the list that it is beside, or the one who rolls."""
        source = self._parameters[parameter.beside or parameter.name].source
        side = theirs if source and source.opponent else ours
        keys = [one.member.key for one in side.people]
        if parameter.beside:
            return side, keys[len(keys) - len(side.arguments.get(parameter.beside, ())) :]
        return side, keys[:1] if len(keys) == 1 or self.is_shared(parameter) else []
