"""A campaign's own random tables: kept in its file, and rolled as rules of the game `table`."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.store import HIDDEN_TABLE, TABLE, Store
from rollwright.errors import IllegalRequest, InvalidRequest
from rollwright.limits import NAME_CHARACTERS
from rollwright.notation.expression import dialect_named
from rollwright.random_tables.contents import Contents, Found, contents_of
from rollwright.random_tables.forms import numbered
from rollwright.random_tables.names import name_typed
from rollwright.random_tables.reading import (
    check_stored,
    leading_to,
    read_table,
)
from rollwright.remedies import Do, did_you_mean
from rollwright.request.reader import Reader
from rollwright.rules.game import TABLES
from rollwright.spreadsheets.cells import cell_text, lines_of, located, tidy
from rollwright.spreadsheets.decoding import encoding_remark
from rollwright.words import printable, quoted, text_of


class Tables:
    """A table is read before the action that keeps it, so that a long one holds nobody up."""

    def __init__(self, store: Store, reader: Reader, sees_hidden: bool) -> None:
        self._store, self._reader, self._sees_hidden = store, reader, sees_hidden
        self._revisions: list[Any] | None = None
        self._withheld: set[str] = set()

    def names(self) -> list[str]:
        with self._store.reading():
            self.refresh()
            return self._names()

    def withheld(self) -> set[str]:
        """Those that are hidden, and those that roll one: their odds would tell its rows."""
        self.refresh()
        return self._withheld

    def is_withheld(self, request: str) -> bool:
        """Whether a request starts with one, by its whole or its short name."""
        return name_typed("".join(request.split()[:1])) in self.withheld()

    def refresh(self) -> None:
        """Bring the catalog up to date with the file."""
        with self._store.reading():
            revisions = [self._store.revisions(kind) for kind in (TABLE, HIDDEN_TABLE)]
            if revisions != self._revisions:
                hidden = {name for name, _ in revisions[1]}
                self._withheld = leading_to(hidden, self._store.things(TABLE) if hidden else {})
                self._reader.catalog.set_tables(self._names(), partial(self._store.thing, TABLE))
                self._reader.forget()
                self._revisions = revisions

    def _names(self) -> list[str]:
        names = (name for name, _ in self._store.revisions(TABLE))
        return [name for name in names if self._sees_hidden or name not in self._withheld]

    def read_rows(self, name: str, rows: Iterable[Sequence[Any]]) -> Contents:
        name = _checked_name(name)
        table = read_table(lines_of(numbered(_cells(rows)), typed=False), self._dialect)
        return Contents([Found(name, "", table)], [])

    def read_file(self, name: str | None, data: bytes, file: str, encoding: str | None) -> Contents:
        """Pasted text has no file, so even a lone table in it is named for its heading."""
        stem = PurePath(file).stem
        own = _checked_name(name or stem) if name or stem else ""
        shown = file or "The table"
        contents = contents_of(data, shown, own, self._dialect, encoding, only=bool(name))
        for found in contents.tables:
            _checked_name(found.name)
        return contents

    def preview(self, contents: Contents) -> dict[str, Any]:
        """It refuses what `keep` would."""
        stored, new = self._store.things(TABLE), self._stored(contents)
        _check_links(stored | new, contents)
        tables = [
            {
                "name": found.name,
                "title": found.title,
                "rows": new[found.name]["rows"],
                "reading": _reading(found, contents),
                "replaces": found.name in stored,
            }
            for found in contents.tables
        ]
        return {"tables": tables, "skipped": [one._asdict() for one in contents.skipped]}

    def keep(self, action: Action, contents: Contents, replace: bool, hidden: bool) -> None:
        secrets, inherited = [] if hidden else self._hidden_texts(), []
        for name, kept in self._stored(contents).items():
            action.check_free(TABLE, name, replace)
            # A file's one table gets another name when a second is added to the file.
            is_twin = _has_most_of_any(kept, secrets) and self._store.thing(TABLE, name) is None
            action.put(TABLE, name, kept)
            if is_twin:
                inherited.append(f"{quoted(name)} has rows of a hidden table, so it is hidden.")
            if hidden or is_twin:
                action.put(HIDDEN_TABLE, name, True)
        _check_links(self._store.things(TABLE), contents)
        is_alone = len(contents.tables) == 1
        readings = (
            ("" if is_alone else f"{found.name}: ") + _reading(found, contents)
            for found in contents.tables
        )
        action.drafts[-1]["explanation"] = "\n".join(map(printable, readings))
        action.remark(*map(str, contents.skipped), *inherited)

    def _hidden_texts(self) -> list[set[tuple[str, ...]]]:
        tables = (self._store.thing(TABLE, name) for name in self._store.things(HIDDEN_TABLE))
        return [_texts(stored) for stored in tables if stored is not None]

    def _stored(self, contents: Contents) -> dict[str, Any]:
        stored, dialect = {}, self._dialect
        for name, _, table, _ in contents.tables:
            if f"{TABLES}.{name}" in self._reader.catalog.table_files:
                raise IllegalRequest(
                    f"A table {quoted(name)} is loaded from a file, and would hide this one. "
                    "Use another name, or leave that file out."
                )
            rows = []
            for row in table.cells:
                with located(f"In {quoted(name)}, the row {quoted(row[0])}"):
                    rows.append(list(map(cell_text, row)))
            stored[name] = {"rows": rows, "dialect": dialect}
        return stored

    def remove(self, action: Action, name: str) -> None:
        action.put(TABLE, name, None)
        check_stored(self._store.things(TABLE), "so that can't be removed. Change the row first.")

    @property
    def _dialect(self) -> str:
        """The campaign's own, so that a table means the same whoever opens it."""
        return dialect_named(self._store.setting("dialect"))


def _texts(stored: dict[str, Any]) -> set[tuple[str, ...]]:
    return {tuple(row[1:]) for row in stored["rows"][1:]}


def _has_most_of_any(stored: dict[str, Any], others: list[set[tuple[str, ...]]]) -> bool:
    texts = _texts(stored) if others else set()
    return any(2 * len(texts & other) > len(other) for other in others)


def _check_links(stored: dict[str, Any], contents: Contents) -> None:
    new = {found.name: found.table for found in contents.tables}
    check_stored(stored, "which the campaign doesn't have. Add that one first.", new)


def _reading(found: Found, contents: Contents) -> str:
    return f"{found.table.reading} {found.doubts or encoding_remark(contents.encoding)}".strip()


def table_called(word: str, names: Collection[str]) -> str:
    if (name := name_typed(word)) not in names:
        hint = did_you_mean(name, names) or Do("List the tables", "tables")
        raise InvalidRequest(f"The campaign has no table {quoted(word)}.", hint)
    return name


def _checked_name(word: object) -> str:
    name = name_typed(word) if isinstance(word, str) else ""
    if not 0 < len(name) <= NAME_CHARACTERS:
        raise InvalidRequest(
            f"A table needs a name of 1 to {NAME_CHARACTERS} letters or digits"
            + (f", not {quoted(word)}." if word else ".")
        )
    return name


def _cells(rows: object) -> Iterable[list[str]]:
    shape = (
        'A table is a list of rows, each a list of cells: `[["d6", "Weather"], ["1-6", "Rain"]]`.'
    )
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise InvalidRequest(shape)
    for row in rows:
        if not isinstance(row, list | tuple) or not all(
            isinstance(cell, str | int | float | None) for cell in row
        ):
            raise InvalidRequest(shape)
        yield ["" if cell is None else tidy(text_of(cell)) for cell in row]
