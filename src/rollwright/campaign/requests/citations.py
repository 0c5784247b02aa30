"""Values that a request takes from a sheet by name: `@myra.dex`, or Roll20's `@{Myra|dex}`."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from rollwright.campaign.characters.fields import Fields
from rollwright.campaign.characters.names import name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.errors import InvalidRequest
from rollwright.notation.expression import reads_as_notation
from rollwright.notation.macros import SheetValue, has_macros, with_attributes
from rollwright.notation.parser import VARIABLE

_LETTERS = r"[\w\u0300-\u1fff\u3099\u309a]+"
_LABEL = r"(?<!\[)\[[^\[\]]*\]"
_CITATION = (
    rf"""@(?P<who>"[^"]+"|{_LETTERS}(?:[-'’]{_LETTERS})*)\.(?P<field>{_LETTERS}(?:-{_LETTERS})*)"""
)
_SELF = "self"
_DICE = re.compile(r"[^#@\[\]\"]*d[0-9%F{][^#@\[\]\"]*", re.IGNORECASE)
# What may stand beside a sheet's dice that are no part of a larger sum.
_ALONE = re.compile(r'[\w="#@]*')
_IN_A_RULE = re.compile(f"{_LABEL}|{_CITATION}")
_IN_NOTATION = re.compile(f"#.*|{_LABEL}|{_CITATION}", re.DOTALL)


class Cited(NamedTuple):
    """`text` has each name as notation reads it, and `keys` are those of the characters."""

    text: str
    variables: dict[str, Any]
    keys: tuple[str, ...]


def cited(
    text: str, party: Party, fields: Fields, is_notation: bool, roller: Member | None = None
) -> Cited:
    """`@self`, and an attribute that names nobody, are the `roller`'s, or else the speaker's.

    With no roller, a rule's `@self` is left for later, and stands for 1 meanwhile.
    """
    variables: dict[str, Any] = {}
    keys: dict[str, None] = {}

    def spelled(found: re.Match[str]) -> str:
        who = found["who"]
        if who is None or ("-" in who and not party.called(name_key(who))):  # Or `@bonus-1.5`.
            return found[0]
        member = None if is_self(who, party) else party.one(who.strip('"'))
        if member is None and roller:
            who = roller.key  # So that the rolls of several can be compared.
        member = member or roller or (party.speaker if is_notation else None)
        if member is None and is_notation:
            raise InvalidRequest("`@self` is whoever rolls, and nobody is named. Type her name.")
        field = _field(found["field"], member.fields if member else (), fields)
        name, rest = f"{who}.{field}", found["field"].removeprefix(field)
        if not VARIABLE.fullmatch(f"@{name}"):
            name = f"{_as_variable(name_key(who))}.{_as_variable(field)}"
        if member is None:
            variables[name.casefold()] = 1
            return f"@{name}{rest}"
        keys[member.key], value = None, _value(party, member, field)
        if isinstance(value, str) and _DICE.fullmatch(value) and reads_as_notation(value):
            before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
            is_alone = not rest and _ALONE.fullmatch(before[-1:] + after[:1])
            dice = value.replace(" ", "")
            return f"{dice if is_alone and not is_notation else f'({dice})'}{rest}"
        variables[name.casefold()] = value
        return f"@{name}{rest}"

    def qualified(macro: str) -> str:
        """What no sheet has is left as it is, for the caller's variables."""
        asked, member = SheetValue.of(macro), roller or party.speaker
        if asked.who:
            is_known = asked.who.lower() != "target" and party.called(name_key(asked.who))
            member = party.one(asked.who) if is_known else None
        if member is None:
            return macro
        field = f"max-{fields.key(asked.field)}" if asked.is_maximum else asked.field
        value = member.fields.get(name_key(field), party.stats(member).get(field))
        if asked.who or value is not None:
            keys[member.key] = None
        if value is None:
            return macro
        asked = asked._replace(who=member.key)
        variables[asked.variable.casefold()] = value
        return str(asked)

    text = with_attributes(text, qualified, is_notation) if has_macros(text) else text
    text = (_IN_NOTATION if is_notation else _IN_A_RULE).sub(spelled, text)
    return Cited(text, variables, tuple(keys))


def is_self(who: str, party: Party) -> bool:
    return who.lower() == _SELF and not party.named(_SELF)


def cites_self(value: object, party: Party) -> bool:
    return type(value) is str and f"@{_SELF}." in value.lower() and is_self(_SELF, party)


def _as_variable(key: str) -> str:
    """A name may have a picture in it, which is spelled by its number."""
    letters = key.replace("-", "_")
    return "".join(c if VARIABLE.fullmatch(f"@{c}") else f"u{ord(c):x}" for c in letters)


def _value(party: Party, member: Member, field: str) -> Any:
    """What she has under just that name comes first, since it may be older than the game's."""
    key = name_key(field)
    is_own = key in member.fields and party.fields.key(key) not in party.fields.strict
    return member.fields[key] if is_own else party.stats(member)[field]


def _field(text: str, hers: Collection[str], fields: Fields) -> str:
    """A hyphen is a minus sign, unless it is within a field's name: `max-hps-1`."""
    words = text.split("-")[:8]
    known = {*hers, *fields.declared}
    starts = ("-".join(words[:length]) for length in range(len(words), 1, -1))
    return next((start for start in starts if fields.key(start) in known), words[0])
