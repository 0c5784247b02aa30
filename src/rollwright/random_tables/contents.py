"""All that a file holds: its tables by name, and what is skipped."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms import NO_ROWS, NotATable, fit
from rollwright.random_tables.names import is_titled, name_of, names_for, titles_of
from rollwright.random_tables.sections import is_for_dice, is_list, rejoined, table_of
from rollwright.random_tables.table import RandomTable
from rollwright.spreadsheets.cells import SHEET, FileSection, blamed, doubts_remark, located
from rollwright.spreadsheets.reading import SAMPLE, read_sections
from rollwright.words import quoted, some_of


class Found(NamedTuple):
    name: str
    title: str
    table: RandomTable
    doubts: str = ""  # A remark on any cells that may not be what was typed.


class Skipped(NamedTuple):
    title: str
    why: str

    def __str__(self) -> str:
        return f"Skipped {quoted(self.title, 80)}: {self.why}"


class Contents(NamedTuple):
    tables: list[Found]
    skipped: list[Skipped]
    encoding: str = ""  # The file's, unless that is UTF-8.


def contents_of(
    data: bytes,
    file: str,
    name: str,
    dialect: str,
    encoding: str | None = None,
    *,
    only: bool = False,
) -> Contents:
    """`name` is for a table that is alone or has it as its title. With `only`, no other is read.

    `file` is for messages.
    """
    sections, used = read_sections(data, file, fit, encoding)
    with blamed(file):
        sorter = _Sorter(rejoined(sections), name, dialect)
        tables = sorter.only() if only else sorter.every()
    return Contents(tables, sorter.skipped(), used)


class _Sorter:
    """Sections are known by their places."""

    def __init__(self, sections: list[FileSection], name: str, dialect: str) -> None:
        self._sections, self._name, self._dialect = sections, name, dialect
        self._why = {place: one.aside for place, one in enumerate(sections) if one.aside}
        self._open = [place for place in range(len(sections)) if place not in self._why]
        self._ranged = [place for place in self._open if _has_ranges(sections[place])]
        if not self._open:  # A file's one table may be in a block of code.
            self._open = [place for place, one in enumerate(sections) if _has_ranges(one)][:1]
        self._main = self._the_files_own()

    def _the_files_own(self) -> int | None:
        """The one that has its name or, failing that, its one worksheet or grid with ranges."""
        for places in (self._ranged, self._open):
            titled = [place for place in places if is_titled(self._sections[place], self._name)]
            if len(titled) == 1:
                return titled[0]
        places = self._open if len(self._open) == 1 else self._ranged
        return places[0] if len(places) == 1 and (self._name or places is self._open) else None

    def only(self) -> list[Found]:
        if self._main is None:
            found = self.every()
            if named := [one for one in found if one.name in (self._name, name_of(self._name))]:
                return named
            names = some_of(quoted(one.title or one.name) for one in found)
            raise InvalidRequest(
                f"It has several tables, and none is called {quoted(self._name)}: {names}. "
                "Give the name of one."
            )
        why = f"Only {quoted(self._name)} was asked for."
        self._why = dict.fromkeys(self._open, why) | self._why
        return [self._found(self._main, self._name, self._insisted(self._main))]

    def every(self) -> list[Found]:
        tables, main = self._tables(), self._main
        if not tables:
            whys = " ".join(map(str, self.skipped()[:5]))
            raise InvalidRequest(f"It has no table to roll on. {whys}" if whys else NO_ROWS)
        sections = [self._sections[place] for place in tables]
        columns = [table.cells[0][1] for table in tables.values()]
        untitled = self._name or (columns[0] if len(tables) > 1 else "")
        names = dict(zip(tables, names_for(sections, columns, name_of(untitled)), strict=True))
        if len(tables) == 1 and self._name:
            names = dict.fromkeys(tables, self._name)
        elif main in tables and is_titled(self._sections[main], self._name):
            names = {p: names[main] if name == self._name else name for p, name in names.items()}
            names[main] = self._name
        found = [self._found(place, names[place], table) for place, table in tables.items()]
        if main in tables and self._name and self._name not in names.values():
            # Lists beside a file's one table must not take away the name that it is rolled by.
            again = f"It is {quoted(names[main])} again, under the file's name."
            found.append(self._found(main, self._name, self._insisted(main).saying(again)))
        return found

    def skipped(self) -> list[Skipped]:
        return [Skipped(self._sections[p].label, why) for p, why in sorted(self._why.items())]

    def _tables(self) -> dict[int, RandomTable]:
        tables, main = {}, self._main
        rolled = {place for place in self._open if is_for_dice(self._sections[place])}
        is_titled_so = main is not None and is_titled(self._sections[main], self._name)
        taken = {self._under(p) for p in {*rolled, *self._ranged}}
        for place in self._open:
            section = self._sections[place]
            if place == main and (is_titled_so or len(self._open) == 1):
                tables[place] = self._insisted(place)
            elif place not in rolled and is_list(section) and self._under(place) in taken:
                self._why[place] = (
                    f"The list at line {section.lines[0].number} has no dice, and shares its "
                    "heading with a table. To roll on it, give it a heading of its own."
                )
            else:
                # Where one table has the file's name, a fault in another doesn't stop it.
                with self._skipping(place, place in rolled and not is_titled_so):
                    tables[place] = table_of(section, self._dialect, among_others=True)
        if main is not None and main not in tables and not tables.keys() & rolled:
            with self._skipping(main, False) if tables else nullcontext():
                tables = dict(sorted({**tables, main: self._insisted(main)}.items()))
        return tables

    def _under(self, place: int) -> tuple[str, ...]:
        return tuple(titles_of(self._sections[place]))

    @contextmanager
    def _skipping(self, place: int, must_read: bool) -> Iterator[None]:
        try:
            yield
        except InvalidRequest as error:
            if must_read and not isinstance(error, NotATable):
                with self._located(place):
                    raise
            self._why[place] = error.problem

    def _insisted(self, place: int) -> RandomTable:
        with self._located(place) if len(self._open) > 1 else nullcontext():
            table = table_of(self._sections[place], self._dialect, among_others=False)
        self._why.pop(place, None)
        return table

    @contextmanager
    def _located(self, place: int) -> Iterator[None]:
        with located(f"In {quoted(self._sections[place].label, 80)}"):
            yield

    def _found(self, place: int, name: str, table: RandomTable) -> Found:
        section = self._sections[place]
        if section.form != SHEET and section.title and not is_titled(section, name):
            table.saying(f"Its heading is {quoted(section.title, 80)}.")
        return Found(name, section.title, table, doubts_remark(section.lines))


def _has_ranges(section: FileSection) -> bool:
    is_typed = section.form == SHEET or any(line.width for line in section.lines[:1])
    return is_typed and bool(fit(section.lines[:SAMPLE]))
