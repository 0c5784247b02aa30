"""Tables as rules, for the catalog: from files that are loaded, or from a campaign's cells."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from rollwright.errors import InvalidRequest
from rollwright.random_tables.forms import layout, numbered, plain_layout
from rollwright.random_tables.links import check_links, tables_named
from rollwright.random_tables.rolls import Rules, table_rule
from rollwright.random_tables.table import RandomTable
from rollwright.rules.definition import Rule
from rollwright.rules.game import TABLES
from rollwright.spreadsheets.cells import FileLine
from rollwright.words import quoted

T = TypeVar("T")
Stored = Mapping[str, Any]  # `{"rows": cells, "dialect": name}`.
Fetch = Callable[[str], Stored | None]


def read_table(lines: list[FileLine], dialect: str, among_others: bool = False) -> RandomTable:
    return RandomTable(layout(lines, dialect, among_others), dialect)


def rules_of_stored(names: Iterable[str], fetch: Fetch) -> Rules:
    """Each is read when it is first named, so that a huge table slows only its own rolls."""
    tables = _OnDemand(names, partial(_stored_table, fetch))

    def rule(whole_name: str) -> Rule[..., Any]:
        name = whole_name.removeprefix(f"{TABLES}.")
        check_links(tables, [name], "which is missing. Import it.")
        return table_rule(name, name, tables[name], rules)

    rules: Rules = _OnDemand((f"{TABLES}.{name}" for name in tables), rule)
    return rules


def check_stored(
    stored: Mapping[str, Stored], why: str, new: Mapping[str, RandomTable] | None = None
) -> None:
    """Reads those that may roll others. A circle is told from the `new` one.

    That is given as it was read, so that its rows have the numbers that its maker sees.
    """
    rolling = [
        name for name, kept in stored.items() if any("[[" in row[1] for row in kept["rows"][1:])
    ]
    given = new or {}
    tables = _OnDemand(stored, lambda name: given.get(name) or _stored_table(stored.get, name))
    check_links(tables, [*given, *rolling], why)


def leading_to(names: Collection[str], stored: Mapping[str, Stored]) -> set[str]:
    """The stored tables that have these names, or that roll one of them, however indirectly."""
    rolled = {
        name: {link for row in kept["rows"] for cell in row for link in tables_named(cell)}
        for name, kept in stored.items()
    }
    found = set(names) & stored.keys()
    while more := {name for name, links in rolled.items() if links & found} - found:
        found |= more
    return found


def _stored_table(fetch: Fetch, name: str) -> RandomTable:
    if (kept := fetch(name)) is None:
        raise InvalidRequest(f"The table {quoted(name)} has just been removed.")
    lines = [FileLine(number, cells) for number, cells in numbered(kept["rows"])]
    try:
        return read_table(lines, kept["dialect"])
    except InvalidRequest as doubt:  # What a campaign has stored must always roll.
        return RandomTable(plain_layout(lines, kept["dialect"], doubt), kept["dialect"])


class _OnDemand(Mapping[str, T]):
    """Its keys are known, and each value is made when it is first asked for."""

    def __init__(self, keys: Iterable[str], make: Callable[[str], T]) -> None:
        self._keys, self._make = dict.fromkeys(keys), make
        self._made: dict[str, T] = {}

    def __getitem__(self, key: str) -> T:
        if key in self._keys and key not in self._made:
            self._made.setdefault(key, self._make(key))  # Another thread may have been first.
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
