"""The characters in a sheet, whether it has one in each row or one in each column."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from statistics import mode
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.campaign.characters.fields import NAME, NAME_WORDS, NOTHING, Fields, says_current
from rollwright.campaign.characters.names import name_key
from rollwright.errors import InvalidRequest
from rollwright.spreadsheets.cells import (
    FileLine,
    doubts_remark,
    is_date,
    is_range_or_dice,
    located,
    readable,
)
from rollwright.spreadsheets.titles import labels_a_sum
from rollwright.words import counted, listed, quoted, some_of

_TITLES = 50  # Lines that may stand above the header.
_GLANCE = 200  # The lines, cells and characters that are looked at to find it.
_SIDE = 20  # The columns that are looked at for the names of fields.


class Roster(NamedTuple):
    headings: dict[str, str]  # As they were typed, by field.
    characters: list[tuple[str, dict[str, Any]]]  # Each name, with the cells that aren't empty.
    doubts: str  # A remark on any cells that may not be what was typed.
    unread: Sequence[str] = ()  # Remarks on the cells that are no character's.


def fit(lines: list[FileLine], fields: Fields) -> float:
    start = _header_place(lines, fields)
    return 0 if start is None else 1 + max(_fields_named(lines[start:], fields))


def read_roster(lines: list[FileLine], fields: Fields) -> Roster:
    start = _header_place(lines, fields)
    if start is None:
        example = ", ".join(["Name", *list(fields.declared)[:2]])
        raise InvalidRequest(
            f"No row is a header with `Name` in it. Put one above the characters: `{example}`."
        )
    header = lines[start]
    body = [line for line in lines[start + 1 :] if not _is_aside(line, header)]
    if len(body) > limits.SHEET_ROWS:
        raise limits.past(limits.SHEET_ROWS, "rows in a spreadsheet")
    _check_widths(header, body, fields)
    notes = [line for line in lines[start + 1 :] if _is_comment(line)]
    titles, unread = lines[:start], list[str]()
    if _is_in_columns([header, *body], fields):
        side = _field_column([header, *body], fields)
        # `Name` needn't be the first of the fields.
        above = [one for one in titles if _is_field_above(one, header, side)]
        titles = [one for one in titles if one not in above]
        rows = (line.cells for line in (header, *above, *body))
        columns = [
            FileLine(number, list(cells))
            for number, cells in enumerate(zip_longest(*rows, fillvalue=""), 1)
        ]
        header = columns[side]
        labels = [one for one in columns[:side] if _is_labels(one, header, fields)]
        unread = [cell for one in labels for cell in one.cells]
        body = [one for one in columns if one is not header and one not in labels]
        roster = _RosterReader(header, body, fields, "column", "row").roster()
    else:
        roster = _RosterReader(header, body, fields, "row", "column").roster()
    unread += [cell for line in (*titles, *notes) for cell in line.cells]
    named = some_of(map(quoted, dict.fromkeys(filter(None, unread))), 12)
    remarks = [f"Not read, as part of no character: {named}."] if named else []
    return roster._replace(unread=[*remarks, *roster.unread])


def _is_field_above(line: FileLine, header: FileLine, side: int) -> bool:
    cells = line.cells
    return len(cells) == len(header.cells) and bool(cells[side]) and len({*cells} - {""}) > 1


def _is_labels(column: FileLine, header: FileLine, fields: Fields) -> bool:
    """Before the names of the fields, a column may group them or number them."""
    name, *cells = column.cells
    if cells == [str(n + int(name == "1")) for n in range(1, len(cells) + 1)]:
        return name_key(name) in ("", "1", "no", "row")
    scores = (
        c
        for c, field in zip(cells, header.cells[1:], strict=True)
        if fields.is_attribute(fields.key(field))
    )
    return not any(letter.isdigit() for cell in scores for letter in cell)


def _name_places(cells: list[str]) -> list[int]:
    keys = list(map(name_key, cells))
    places = [place for place, key in enumerate(keys) if key in NAME_WORDS]
    return places or [place for place, key in enumerate(keys[:1]) if key in ("", "pc")]


def _fields_named(lines: list[FileLine], fields: Fields) -> tuple[int, int]:
    """How many of the game's fields the first line names, and how many a column of them does."""
    down = _declared_down(lines, _field_column(lines, fields), fields)
    return len(_declared(lines[0].cells, fields)), down


def _field_column(lines: list[FileLine], fields: Fields) -> int:
    """The one that names most fields. It is the first, unless another names two or more."""
    places = range(min(len(lines[0].cells), _SIDE))
    best = max(places, key=lambda place: _declared_down(lines, place, fields))
    is_sure = _declared_down(lines, best, fields) > 1 and not _declared(lines[0].cells, fields)
    return best if is_sure else 0


def _declared_down(lines: list[FileLine], place: int, fields: Fields) -> int:
    cells = {cell for line in lines[1:_GLANCE] for cell in line.cells[place : place + 1]}
    return len(_declared(list(cells), fields))


def _declared(cells: list[str], fields: Fields) -> set[str]:
    return {fields.key(cell) for cell in cells} & fields.declared.keys()


def _header_place(lines: list[FileLine], fields: Fields) -> int | None:
    """A title may have `Name` in it too, so the line that names most fields wins."""
    ranks = {}
    corner = [FileLine(n, [c[:_GLANCE] for c in row[:_GLANCE]]) for n, row, _ in lines[:_GLANCE]]
    for place, (_, cells, _) in enumerate(corner[:_TITLES]):
        across, down = _fields_named(corner[place:], fields)
        named = any(name_key(cell) in NAME_WORDS for cell in cells)
        side = _field_column(corner[place:], fields)
        if named or (_name_places(cells[side:]) and max(across, down) > 1):
            ranks[place] = across, named, sum(map(bool, cells))
    return max(ranks, key=lambda place: ranks[place], default=None)


def _is_aside(line: FileLine, header: FileLine) -> bool:
    """The header again, as on each printed page, or a comment."""
    return line.cells == header.cells or _is_comment(line)


def _is_comment(line: FileLine) -> bool:
    return len(line.cells) == 1 and line.cells[0].startswith("# ")


def _is_in_columns(lines: list[FileLine], fields: Fields) -> bool:
    """A character may be called Dex, so it takes two fields down the side and none on top."""
    across, down = _fields_named(lines, fields)
    if across > down or not down or fields.strict.keys() <= _declared(lines[0].cells, fields):
        return False
    side, top = _field_column(lines, fields), lines[0].cells
    is_corner = _name_places(top) == [side] or (side and _name_places(top[side:]) == [0])
    if across or down < 2 or not is_corner:
        raise InvalidRequest(
            f"It isn't clear whether row {lines[0].number} holds fields or characters, since "
            f"column {side + 1} has a field's name too. Put one character in each row, under a "
            "header with more of the game's fields."
        )
    return True


def _check_widths(header: FileLine, body: list[FileLine], fields: Fields) -> None:
    """A separator too few or too many moves the cells after it into the wrong columns."""
    if not body:
        return
    usual, last = mode(line.width for line in body), len(header.cells) - 1
    numbers = [p for p, cell in enumerate(header.cells) if fields.is_attribute(fields.key(cell))]
    numbers += [p for line in body for p, cell in enumerate(line.cells) if cell.isdecimal()]
    last_number = max(numbers, default=0)
    for number, cells, width in body:
        short = width < header.width and 1 < len(cells) <= min(last_number, last)
        long = width > header.width and (len(cells) > last + 1 or (width > usual and cells[last:]))
        if short or long:
            remedy = (
                "Leave an empty cell for each value that it lacks."
                if short
                else "If a cell has the separator in it, put it in double quotes."
            )
            raise InvalidRequest(
                f"Row {number} has {counted(width, 'cell')}, and the header has {header.width}. "
                + remedy
            )


class _RosterReader:
    """`line` and `cross` are `row` and `column`, or the other way round."""

    def __init__(
        self, header: FileLine, body: list[FileLine], fields: Fields, line: str, cross: str
    ) -> None:
        self._header, self._body, self._fields = header, body, fields
        self._line, self._cross = line, cross
        self._places = self._read_header()
        self._allows_doubt = {key: self._may_hold_dates(key) for key in self._places}
        self._value = cache(self._read_value)  # A long sheet has the same few in each column.
        self._is_number = cache(lambda heading: fields.is_number(fields.key(heading)))
        self._numbers = list(filter(self._is_number, self._places))
        # Its headings are the fields' own keys, and it has whoever is in the campaign.
        self._is_export = {NAME, *fields.strict} <= set(header.cells)

    def roster(self) -> Roster:
        characters: list[tuple[str, dict[str, Any]]] = []
        seen: dict[str, int] = {}
        for line in self._body:
            name, values = self._character(line)
            if (first := seen.setdefault(name_key(name), line.number)) != line.number:
                raise InvalidRequest(
                    f"{self._line.capitalize()}s {first} and {line.number} both have the name "
                    f"{quoted(name)}. Change one, or remove it."
                )
            characters.append((name, values))
        if not characters:
            raise InvalidRequest(f"There are no characters under the header, {self._at(None)}.")
        headings = {key: self._header.cells[place] for key, place in self._places.items()}
        is_numbered = 0 not in self._places.values() and self._is_numbering(0)
        unread = [f"The numbers in {self._cross} 1 have no heading, and are not read."]
        sums = [
            f"{quoted(name)} is read as a character. If that is a sum, undo this and remove it."
            for name, _ in characters
            if labels_a_sum(name)
        ]
        doubts = " ".join(filter(None, [doubts_remark(self._body), *sums]))
        return Roster(headings, characters, doubts, unread * is_numbered)

    def _may_hold_dates(self, key: str) -> bool:
        """A field of one's own may, such as a birthday, unless others have ranges or dice in it."""
        place = self._places[key]
        cells = {cell for line in self._body for cell in line.cells[place : place + 1]}
        is_own = key != NAME and key not in self._fields.strict
        return is_own and not any(map(is_range_or_dice, cells))

    def _at(self, line: FileLine | None) -> str:
        return f"{self._line} {(line or self._header).number}"

    def _read_header(self) -> dict[str, int]:
        cells, where = self._header.cells, self._at(None).capitalize()
        names = _name_places(cells)
        if names == [0] and not cells[0] and self._is_numbering(0):
            raise InvalidRequest(f"The header, {self._at(None)}, needs `Name` over the names.")
        keys = {}
        for place in range(max(len(line.cells) for line in [self._header, *self._body])):
            heading = readable(cells[place], where) if place < len(cells) else ""
            if place in names:
                keys[place] = NAME
            elif heading:
                with located(where):
                    keys[place] = self._fields.kept_key(heading) or _sign_name(heading)
            else:
                self._check_unheaded(place)
        places: dict[str, int] = {}
        current = {key for place, key in keys.items() if says_current(cells[place])}
        for place, key in keys.items():
            if key in current and not says_current(cells[place]):  # `HP` beside `Current HP`.
                key = self._fields.maximum_of(key) or key
            if (first := places.setdefault(key, place)) != place:
                both = listed([quoted(cells[first]), quoted(cells[place])], "and")
                raise InvalidRequest(
                    f"In {self._at(None)}, {both} are two {self._cross}s for {quoted(key)}. "
                    "Remove one, or rename it."
                )
        return places

    def _is_numbering(self, place: int) -> bool:
        return place == 0 and all(line.cells[0].isdecimal() for line in self._body)

    def _check_unheaded(self, place: int) -> None:
        line = next((line for line in self._body if any(line.cells[place : place + 1])), None)
        if line and not self._is_numbering(place):
            raise InvalidRequest(
                f"{self._at(line).capitalize()} has {quoted(line.cells[place])} in a "
                f"{self._cross} with no heading. Give it one, or remove it."
            )

    def _character(self, line: FileLine) -> tuple[str, dict[str, Any]]:
        where = self._at(line).capitalize()
        cells = {key: line.cells[p] for key, p in self._places.items() if p < len(line.cells)}
        cells = {
            k: readable(cell, where, self._allows_doubt[k]) for k, cell in cells.items() if cell
        }
        if not (typed := cells.pop(NAME, "")):
            raise InvalidRequest(f"{where} has no name. Give it one, or remove it.")
        if not cells and len(self._places) > 1:
            raise InvalidRequest(
                f"{where} has only {quoted(typed)}. If that is a heading or a note, remove it. If "
                f"it is a character, put `{NOTHING}` in one of her cells."
            )
        if not self._is_export:
            self._check_is_someone(typed, cells, where)
        with located(where):
            name = self._fields.name(typed)
        with located(f"{where} ({name})"):
            return name, {key: self._value(key, cell) for key, cell in cells.items()}

    def _check_is_someone(self, name: str, cells: dict[str, str], where: str) -> None:
        if labels_a_sum(name):
            raise InvalidRequest(f"{where}, {quoted(name)}, looks like a sum. Remove it.")
        headings = sum(self._is_number(cells.get(key, "")) for key in self._numbers)
        if headings > (name_key(name) not in NAME_WORDS):
            raise InvalidRequest(
                f"{where} looks like another header. Put all the characters under one, or in a "
                "file for each."
            )

    def _read_value(self, key: str, cell: str) -> Any:
        if self._is_number(key) and "/" not in cell and is_date(cell):
            raise InvalidRequest(
                f"{quoted(key)} has the date {quoted(cell)}, which a spreadsheet may have made of "
                "what was typed. It takes one whole number."
            )
        return self._fields.value(key, cell)


def _sign_name(heading: str) -> str:
    """A key for a heading with no letters: `#` is `number-sign`."""
    return name_key(unicodedata.name(heading[0], "sign"))
