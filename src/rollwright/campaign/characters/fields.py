"""A game's fields, by every name that they go by, and the values that they take."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from rollwright import limits
from rollwright.campaign.characters.names import checked_name, name_key
from rollwright.errors import InvalidRequest
from rollwright.rules.conditions import CONDITIONS
from rollwright.rules.fields import Field, NamedRolls
from rollwright.rules.game import Game
from rollwright.rules.kinds import Flag, Scope, Text, WholeNumber
from rollwright.spreadsheets.cells import cell_text
from rollwright.values import plain
from rollwright.words import kebab, quoted, text_of

NAME, TEAM, HIDDEN, FOE = "name", "team", "hidden", "foe"
NAME_WORDS = (NAME, "character", "character-name", "persona", "persona-name", "pc-name")
NOTHING = "-"  # In a cell, it takes a field away.
_EMPTY = ("", NOTHING, "–", "—")

# Every game has these. A foe is the referee's own, and so is a hidden character.
_GENERAL = (Field(TEAM, str, "side"), Field(HIDDEN, bool, "npc"))
_GENERAL_ADDED = (Field(FOE, bool), Field(CONDITIONS, str))
_NUMBER = re.compile(rf"([-+−–]?)(0|[1-9][0-9]{{0,{limits.NUMBER_DIGITS - 1}}})(?:[.,]0{{1,2}})?")
_SCIENTIFIC = re.compile(r"(-?[0-9])[.,]?((?<=[.,])[0-9]{1,14}|)E\+([0-9]{1,2})", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([ '’.,])[0-9]{3}(?:\1[0-9]{3})*")
# Ticks, and what a spreadsheet calls true and false in other languages.
_FLAGS = {
    **dict.fromkeys(("x", "✓", "✔", "☑", "wahr", "vrai", "verdadero", "vero", "waar"), True),
    **dict.fromkeys(("☐", "falsch", "faux", "falso", "onwaar"), False),
}


class Fields:
    """An `added` field is stored as any field of a character's own is: under the name that it was
    given by, and whatever its value. Only `places` and `checked` know it for the game's.
    """

    def __init__(self, game: Game) -> None:
        self.sheet = sheet = game.sheet
        self.declared = {field.key: field for field in (*sheet.fields, *_GENERAL)}
        self.strict = {key: one for key, one in self.declared.items() if one not in sheet.added}
        taken = {name_key(word) for one in sheet.fields for word in (*one.aliases, one.key)}
        self.declared |= {field.key: field for field in _GENERAL_ADDED if field.key not in taken}
        self.added = self.declared.keys() - self.strict.keys()
        self._keys = {
            name_key(form.format(word, field.key)): field.key
            for form in ("{} ({})", "{1} ({0})", "{}")  # `Dexterity (DEX)` is a heading too.
            for field in (*self.declared.values(), *self.strict.values())
            for word in (*field.aliases, field.key)
        }
        # The rule that each field is rolled by, if the game says.
        self.rolls = {
            field.key: section.rolls
            for section in sheet.sections
            for field in section.fields
            if section.rolls and not isinstance(field, NamedRolls)
        }
        # What a winner's name could be mistaken for.
        self._outcomes = {
            plain(outcome)
            for rule in game.rules.values()
            if rule.signature.open_fields["outcome"]
            for outcome in rule.signature.fields["outcome"]
        }

    def key(self, word: str) -> str:
        """The field that a word or a column's header names. Any other is a field of its own."""
        return self._keys.get(key := name_key(word), key)

    def kept_key(self, word: str) -> str:
        """The key of a field that is to be stored. It will be a heading in an export."""
        limits.check_text(word, limits.LABEL_CHARACTERS, "a field's name")
        key = self.key(word := cell_text(word))
        return cell_text(name_key(word) if key in self.added else key)

    def places(self, stored: Collection[str]) -> dict[str, str]:
        """For each field among these stored keys, the one that holds it."""
        places: dict[str, str] = {}
        for word in sorted(stored, key=self._precedence):
            key = self._keys[word] if self._keys.get(word) in self.added else word
            if says_current(places.get(key, "")):  # `HP` beside `Current HP`.
                key = self.maximum_of(key) or key
            places.setdefault(key, word)
        return places

    def _precedence(self, word: str) -> tuple[bool, bool]:
        return "current" not in word, word not in self.declared

    def gauges(self) -> list[tuple[str, str]]:
        """Each field that has a maximum of her own, with that."""
        return [(key, top) for key in self.declared if (top := self.maximum_of(key))]

    def maximum_of(self, key: str) -> str | None:
        """`max-x`, if the field `x` starts as that."""
        top = f"max-{key}"
        numbers = self.is_number(key) and self.is_number(top)
        return top if numbers and self.declared[key].starts_as == top else None

    def is_number(self, key: str) -> bool:
        return key in self.declared and isinstance(self.declared[key].parameter.kind, WholeNumber)

    def is_attribute(self, key: str) -> bool:
        """A request can name it."""
        return self.is_number(key) or key in self.rolls

    def name(self, given: object) -> str:
        name = checked_name(given)
        if kebab(name) in self._outcomes:
            raise InvalidRequest(f"The name {quoted(name)} is also an outcome. Change it.")
        return name

    def value(self, key: str, given: Any) -> Any:
        """What is stored for a cell, a typed word or a Python value. None for nothing."""
        if key in self.strict:
            return self.checked(key, given)
        text = cell_text(str(given).lower() if isinstance(given, bool) else text_of(given))
        return None if given is None or text in _EMPTY else _number_or_text(text)

    def checked(self, key: str, given: Any) -> Any:
        """The same for one of the game's fields, which refuses what isn't of its kind."""
        parameter = self.declared[key].parameter
        if key in self.added and type(given) is int and isinstance(parameter.kind, Text):
            given = str(given)
        if isinstance(given, str):
            given = cell_text(given)
        if given is None or (isinstance(given, str) and given in _EMPTY):
            return None
        if text_of(given).lower() == "none" and "none" not in map(plain, parameter.kind.choices):
            return None
        if key in self.added and isinstance(given, str) and isinstance(parameter.kind, Text):
            return given  # It is no part of a request, so it may have quotes.
        if isinstance(given, str) and isinstance(parameter.kind, WholeNumber):
            given = _whole(key, given)
        elif isinstance(given, str) and isinstance(parameter.kind, Flag):
            given = _FLAGS.get(given.lower(), given)
        return plain(parameter.read(given, Scope()))

    def cell(self, key: str, stored: Any) -> str | int:
        """What `value` reads back as the same."""
        if isinstance(stored, bool):
            return "yes" if stored else "no"
        if key not in self.strict or type(stored) is int:
            return stored if type(stored) is int else text_of(stored)
        parameter = self.declared[key].parameter
        return parameter.kind.write(parameter.read(stored, Scope()))

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Values by any names of their fields, as they are stored."""
        read = {}
        for word, value in given.items():
            key = self.kept_key(text_of(word))
            if not key or key in NAME_WORDS or key in read:
                problem = "is given twice" if key in read else "can't be the name of a field"
                raise InvalidRequest(f"{quoted(word)} {problem}.")
            read[key] = self.value(key, value)
        return read

    def updated(self, fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        """The fields after changes that have been read, with the game's own first."""
        return self._merged(fields, self._in_their_places(fields, changes))

    def imported(self, fields: Mapping[str, Any], cells: Mapping[str, Any]) -> dict[str, Any]:
        """The same for a spreadsheet's row. A heading that she has sets only its own value."""
        after = self._merged(fields, self._in_their_places(fields, cells, cells.keys() & fields))
        given, has = self.places(cells), self.places(after)
        for pair in self.gauges():
            # `HP` is the maximum beside `Current HP`, so her old headings can change its meaning.
            if all(key in self.added and key in given for key in pair):
                new = {given[key]: cells[given[key]] for key in pair}
                now = [after.get(has.get(key, "")) for key in pair]
                if now != list(new.values()):
                    old = {word: None for word in after if self._keys.get(word) in pair}
                    after = self._merged(after, old | new)
        return after

    def _merged(self, fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        after = {key: value for key, value in {**fields, **changes}.items() if value is not None}
        for key, field in self.strict.items():
            if field.starts_as in changes and key not in after and key not in changes:
                try:
                    after[key] = self.value(key, changes[field.starts_as])
                except InvalidRequest:  # Nobody has a maximum of -2.
                    continue
        ordered = {**dict.fromkeys(self.strict), **after}
        after = {key: value for key, value in ordered.items() if value is not None}
        if (size := size_of(after)) > limits.SHEET_CHARACTERS and size > size_of(fields):
            raise limits.past(limits.SHEET_CHARACTERS, "characters of text on one sheet")
        return after

    def _in_their_places(
        self, fields: Mapping[str, Any], changes: Mapping[str, Any], settled: Collection[str] = ()
    ) -> dict[str, Any]:
        """An added field keeps the name that she has it by. A gauge that falls keeps its height."""
        had, placed = self.places(fields), dict(changes)
        for key, word in self.places(changes).items():
            place = had.get(key, word)
            is_settled = word in settled or (word in fields and word != key)
            if key in self.added and place not in changes and not is_settled:
                placed[place] = placed.pop(word)
        has = self.places({**fields, **placed})
        for key, top in self.gauges():
            if key in self.added and key in had and top not in has and self.declared[top].starts_as:
                old, new = fields[had[key]], placed.get(had[key])
                has_fallen = type(old) is int and type(new) is int and new < old and old > 0
                if has_fallen and had[key] not in settled:
                    placed[top] = old
        return placed


def says_current(heading: str) -> bool:
    return "current" in name_key(heading).split("-")


def size_of(values: Mapping[str, Any]) -> int:
    return sum(len(key) + len(text_of(value)) for key, value in values.items())


def _whole(key: str, text: str) -> Any:
    """A whole number in a spreadsheet's other formats, where no digit is in doubt."""
    if (short := _SCIENTIFIC.fullmatch(text)) and int(short[3]) <= len(short[2]):
        point = int(short[3])
        return text if short[2][point:].strip("0") else int(short[1] + short[2][:point])
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped[1]
        if mark in ".," and text.count(mark) == 1:
            raise InvalidRequest(
                f"`{key}` has {quoted(text)}, where `{mark}` could mark thousands or decimals. "
                "Write the number without it."
            )
        text = text.replace(mark, "")
    return _number_or_text(text)


def _number_or_text(value: Any) -> Any:
    """`14`, `+14` and `14.0` are a number. `007` and `1.000` stay as they were typed."""
    found = _NUMBER.fullmatch(value.strip()) if isinstance(value, str) else None
    return value if found is None else int(found[2]) * (1 if found[1] in "+" else -1)
