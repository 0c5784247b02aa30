"""The characters, and finding them by what people call them."""

import json
import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from rollwright.campaign.characters.fields import HIDDEN, TEAM, Fields
from rollwright.campaign.characters.names import (
    EVERYONE,
    EXCEPT,
    FOES,
    LONGEST_NAME,
    ME,
    PARTY,
    WholeName,
    name_key,
    unaccented,
)
from rollwright.campaign.characters.stats import Member, MemberStats
from rollwright.campaign.storage.store import BEGUN_IN, CHARACTER, Store
from rollwright.errors import AmbiguousRequest, InvalidRequest
from rollwright.limits import PEOPLE, past
from rollwright.remedies import DidYouMean, Do, did_you_mean
from rollwright.rules.definition import Rule
from rollwright.rules.fields import NamedRolls
from rollwright.words import quoted, text_of

LIST_THE_PARTY = Do("List the characters", "party")
_AND = re.compile(r",|&|\sand\s", re.IGNORECASE)
_EXCEPT = re.compile(rf"\s(?:{'|'.join(EXCEPT)})\s", re.IGNORECASE)
_TEAM = f"json_extract(value, '$.fields.{TEAM}')"


class Party:
    """It reads only the characters that it is asked about. Use it inside one transaction.

    Outside one it can deadlock: on Python 3.11, all parties share each `cached_property`'s lock.
    """

    def __init__(
        self, store: Store, fields: Fields, sees_hidden: bool, speaker: str | None = None
    ) -> None:
        self._store, self.fields, self._sees_hidden = store, fields, sees_hidden
        self.speaker: Member | None = None  # The character of whoever is typing.
        # Each is a search of the whole party, so all the phrases that start alike share one.
        self._keys_with, self._numbers_from = cache(self._find_keys), cache(self._find_numbers)
        if speaker is not None:
            self.speaker = self.exactly(text_of(speaker))

    @cached_property
    def members(self) -> dict[str, Member]:
        return {member.key: member for member in self._where("1")}

    def keys(self) -> list[str]:
        return [key for (key,) in self._select("key", "1")]

    @property
    def is_from_first_release(self) -> bool:
        return self._store.setting(BEGUN_IN) is None

    def has(self, keys: Iterable[str]) -> bool:
        """Whether any of these is here."""
        return any(map(self.named, keys))

    def everyone(self) -> list[Member]:
        """All but the referee's own characters, and the dead."""
        each = ((member, self.stats(member)) for member in self.members.values())
        return [member for member, stats in each if not (stats.is_foe or stats.is_dead)]

    def is_group_word(self, key: str) -> bool:
        is_free = key in (PARTY, FOES) and not (self.called(key) or self.team(key))
        return key in EVERYONE or is_free

    def foes(self) -> list[Member]:
        """Not the hidden, who may have no part in this fight, nor the dead."""
        each = ((member, self.stats(member)) for member in self.members.values())
        return [one for one, she in each if she.is_foe and not (she.get(HIDDEN) or she.is_dead)]

    def group(self, key: str) -> list[Member]:
        """Everyone, the foes, or a team. It is empty if the key is of none of these."""
        if not self.is_group_word(key):
            return self.team(key)
        if members := self.foes() if key == FOES else self.everyone():
            return members
        if key == FOES:
            raise InvalidRequest("No living foe is in sight. Name whom you mean.")
        if self.keys():
            raise InvalidRequest("Only foes and the dead are here. Name whom you mean.")
        raise InvalidRequest("The party is empty.", Do("Add to it", "import_party"))

    def several(self, names: str | Iterable[str]) -> list[Member]:
        """`Myra`, `myra, gruff and kit`, a team, `everyone except kit`, or a list of those."""
        if not isinstance(names, list | tuple):
            found = self._several(names)
        elif not (found := [member for name in names for member in self._several(name)]):
            raise InvalidRequest("Name at least one character.")
        if len(members := list({member.key: member for member in found}.values())) > PEOPLE:
            raise past(PEOPLE, "characters in one action")
        return members

    def _several(self, text: Any) -> list[Member]:
        """Whoever is called by all of it comes first, so `Salt and Pepper` may be one."""
        if type(text) is not str or self.named(key := name_key(text)):
            return [self.one(text)]
        if text.lower().startswith("team:") and (team := self.team(name_key(text[5:]))):
            return team
        if "," not in text and self.called(key):
            return [self.one(text)]
        if group := self.group(key):
            return group
        if len(parts := _EXCEPT.split(text, maxsplit=1)) > 1:
            return without(self._several(parts[0]), self._several(parts[1]))
        if len(parts := [part.strip() for part in _AND.split(text) if part.strip()]) > 1:
            return [member for part in parts[: PEOPLE + 1] for member in self._several(part)]
        return self._in_a_row(text.split()) or [self.one(text)]

    def _in_a_row(self, words: list[str]) -> list[Member]:
        """`myra tik tik raiders`, taking the longest name each time. Empty unless all are names."""
        found: list[Member] = []
        while 0 < len(words) <= PEOPLE:
            starts = (" ".join(words[:n]) for n in range(min(len(words), LONGEST_NAME), 0, -1))
            for start in starts:
                key = name_key(start.lower().removeprefix("team:"))
                if key.isdecimal():  # `gruff 2` is not Gruff and Goblin 2.
                    continue
                if some := self.named(key) or self.group(key) or self.called(key)[:2]:
                    is_part = not (self.named(key) or self.group(key))
                    found += [self.one(start)] if is_part else some
                    words = words[len(start.split()) :]
                    break
            else:
                return []
        return found

    def stats(self, member: Member) -> MemberStats:
        return MemberStats(member, self.fields)

    def rule_named(self, key: str) -> Rule[..., Any] | None:
        """The rule of anyone's own roll that has this name."""
        return self._named_rolls.get(key)

    @cached_property
    def _named_rolls(self) -> dict[str, Rule[..., Any]]:
        if not any(isinstance(field, NamedRolls) for field in self.fields.declared.values()):
            return {}
        # Each has a colon within a text, and looking for that is far quicker than decoding.
        having = self._where("value GLOB '*[^\"]:*'")
        rolls = (one for member in having for one in self.stats(member).named_rolls().items())
        return {key: named.rule for key, named in rolls}

    def team(self, key: str) -> list[Member]:
        spellings = self._teams.get(key)
        test = f"{_TEAM} IN (SELECT value FROM json_each(?))"
        return self._where(test, json.dumps(spellings)) if key and spellings else []

    @cached_property
    def _teams(self) -> dict[str, list[str]]:
        """Each team's key, and the ways that it has been typed."""
        teams: dict[str, list[str]] = {}
        for (name,) in self._select(f"DISTINCT {_TEAM}", f"{_TEAM} IS NOT NULL"):
            teams.setdefault(name_key(name), []).append(name)
        return teams

    def has_numbers(self, field: str) -> bool:
        """Whether anyone has a whole number for it."""
        first, hyphen, _ = field.partition("-")
        return field in self._numbers_from(first + (hyphen or '"'))

    def counts(self, field: str) -> bool:
        """Whether anyone has it by any name, or has it worked out. This reads every sheet."""
        if not callable(self.fields.declared[field].otherwise):  # Everyone has a plain default.
            return any(field in self.fields.places(one.fields) for one in self.members.values())
        is_worked_out = callable(self.fields.declared[field].otherwise)
        return any(
            field in (self.stats(one) if is_worked_out else self.fields.places(one.fields))
            for one in self.members.values()
        )

    def _find_numbers(self, start: str) -> set[str]:
        """The fields of whole numbers, among the characters who have some text that starts so."""
        # Looking at the text is far quicker than decoding. Only ASCII has one spelling in JSON.
        found = self._select("value", "instr(value, ?)", f'"{start}' * start.isascii())
        fields = (self._store.decoded(value)["fields"] for (value,) in found)
        return {key for some in fields for key, value in some.items() if type(value) is int}

    def named(self, key: str) -> list[Member]:
        """Whoever has just this name."""
        found = self._where("key = ?", key)
        return [self.speaker] if self.speaker and key in ME and not found else found

    def called(self, key: str) -> list[Member]:
        """Whoever has this name or, failing that, has it among the words of hers."""
        if found := self.named(key):
            return found
        within = f"-{key}-"
        keys = [other for other in self._keys_with(key.partition("-")[0]) if within in f"-{other}-"]
        keys = keys or [other for other, bare in self._unaccented.items() if within in bare]
        return [one for other in keys for one in self.named(other)]

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        """So that `zoe` finds Zoë on any keyboard."""
        keys = (key for (key,) in self._select("key", "key GLOB '*[À-ỿ]*' ORDER BY rowid"))
        return {key: f"-{unaccented(key)}-" for key in keys}

    def _find_keys(self, word: str) -> list[str]:
        test = "instr('-' || key || '-', ?) ORDER BY rowid"
        return [key for (key,) in self._select("key", test, f"-{word}-")]

    def one(self, name: object) -> Member:
        if isinstance(name, WholeName):
            return self.exactly(name)
        found = self.called(name_key(name) if isinstance(name, str) else "")
        if len(found) > 1:
            whole = DidYouMean(str(name), tuple(member.key for member in found[:12]))
            raise AmbiguousRequest(f"{quoted(name)} is a part of several names.", whole)
        return found[0] if found else self.exactly(text_of(name))

    def exactly(self, name: str) -> Member:
        """By her whole name, so that a tap on one character never finds another."""
        for member in self.named(key := name_key(name)):
            return member
        hint = did_you_mean(key, self.keys()) or LIST_THE_PARTY
        raise InvalidRequest(f"There is no character called {quoted(name)}.", hint)

    def _where(self, test: str, *values: str) -> list[Member]:
        found = self._select("key, value", f"{test} ORDER BY rowid", *values)
        characters = ((key, self._store.decoded(value)) for key, value in found)
        return [Member(key, c["name"], c["fields"]) for key, c in characters]

    def _select(self, what: str, test: str, *values: str) -> list[Any]:
        seen = "1" if self._sees_hidden else f"json_extract(value, '$.fields.{HIDDEN}') IS NOT 1"
        query = f"SELECT {what} FROM things WHERE kind = ? AND {seen} AND {test}"
        return self._store.rows(query, [CHARACTER, *values])


def without(members: list[Member], others: list[Member]) -> list[Member]:
    keys = {other.key for other in others}
    if not (rest := [member for member in members if member.key not in keys]):
        raise InvalidRequest("That leaves nobody.")
    return rest
