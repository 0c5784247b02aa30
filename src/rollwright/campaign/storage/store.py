"""The campaign's file. docs/campaign-format.md describes it."""

import json
import os
import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

from rollwright.campaign.storage import waits
from rollwright.campaign.storage.database import (
    connect,
    damaged,
    diagnosis,
    execute,
    explained,
    new_file,
)
from rollwright.errors import InvalidFile
from rollwright.remedies import Do
from rollwright.words import printable, quoted

FORMAT = 2
BEGUN_IN = "begun-in-format"  # A setting, which the first release did not write.
# The kinds of things that it keeps.
CHARACTER, SAVED, HOUSE, TABLE, CALLED_ROLL = "character", "saved", "house", "table", "call"
HIDDEN_TABLE, WAITING_ROLL = "hidden-table", "waiting"
SEATED, OWNER, FORMER, TURNS = "player", "owner", "former", "turns"
ACCOUNT, MEMO = "account", "memo"
UPKEEP = (OWNER, FORMER)  # These change with a character, and nobody is told.

_APPLICATION = int.from_bytes(b"Roll")
_PAGE_BYTES = 1 << 17
_STATE = re.compile("SELECT [a-z, ]+ FROM (settings|things) ")
_LANDMARK = "SELECT id, time, who, request, outcome FROM log"  # Enough to know an entry again.
_NEWEST = f"{_LANDMARK} ORDER BY id DESC LIMIT 1"

_FIRST_FORMAT = f"""
PRAGMA application_id = {_APPLICATION};
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE things (
    kind TEXT NOT NULL, key TEXT NOT NULL, revision INTEGER NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (kind, key)
);
CREATE TABLE log (
    id INTEGER PRIMARY KEY, action INTEGER NOT NULL, kind TEXT NOT NULL, refers INTEGER,
    time TEXT NOT NULL, who TEXT NOT NULL, request TEXT NOT NULL, outcome TEXT, body TEXT NOT NULL
);
CREATE INDEX log_by_action ON log (action);
CREATE INDEX log_by_reference ON log (refers) WHERE refers IS NOT NULL;
CREATE TABLE appearances (
    character TEXT NOT NULL, entry INTEGER NOT NULL, PRIMARY KEY (character, entry)
) WITHOUT ROWID;
CREATE TABLE told (
    id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, openly INTEGER NOT NULL, cause INTEGER NOT NULL
);
CREATE INDEX told_by_entry ON told (entry);
CREATE TABLE receipts (
    key TEXT PRIMARY KEY, request TEXT NOT NULL, action INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TRIGGER log_is_never_changed BEFORE UPDATE ON log
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_is_never_cut BEFORE DELETE ON log
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
"""
# Nothing reads what this adds until there are players, so a file is upgraded by its first write.
_UPGRADE = (
    """CREATE TABLE told_apart (
        player INTEGER NOT NULL, id INTEGER NOT NULL,
        entry INTEGER NOT NULL, openly INTEGER NOT NULL, cause INTEGER NOT NULL,
        PRIMARY KEY (player, id)
    ) WITHOUT ROWID""",
    "CREATE INDEX told_apart_by_entry ON told_apart (player, entry)",
    f"PRAGMA user_version = {FORMAT}",
)


class Store:
    """A rollback journal, not WAL, so that between writes the one file is the whole campaign."""

    def __init__(self, path: Path) -> None:
        self.path, self._name = path, printable(str(path))
        self._lock, self._share = RLock(), waits.Share()
        if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` can raise)
            refusal = InvalidFile if os.path.lexists(path) else InvalidFile.missing
            raise refusal(f"There is no campaign at {self._name}.", Do("Start one", "create"))
        # What it was when it was opened, and when it was last used.
        self._place, self._opened = path.absolute(), path.stat()
        self._stamp: tuple[int, ...] = ()
        self._newest: list[Any] = []
        self._read: dict[tuple[Any, ...], list[Any]] = {}  # In this transaction, since a write.
        with explained(path):
            self._connection = connect(path)
        try:
            self.version()  # Any query checks the file.
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, settings: Mapping[str, str]) -> None:
        with new_file(path) as connection:
            connection.executescript(f"BEGIN; {_FIRST_FORMAT} {'; '.join(_UPGRADE)};")
            rows = {**settings, BEGUN_IN: str(FORMAT)}.items()
            connection.executemany("INSERT INTO settings VALUES (?, ?)", rows)
            connection.execute("COMMIT")

    def back_up(self, path: Path) -> None:
        """All in one step, so that a stream of writers can't make it start over for ever."""
        with self.reading(), new_file(path) as copy:
            self._connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # Another tool may have set WAL mode.

    def check_other_than(self, path: str | PathLike[str]) -> None:
        with suppress(OSError, ValueError):
            if self.path.samefile(path):
                raise InvalidFile(f"{quoted(path)} is the campaign itself. Pick another name.")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def writing(self) -> AbstractContextManager[None]:
        """One transaction. When it returns, what was written is on the disk."""
        return self._transaction(writes=True)

    def reading(self) -> AbstractContextManager[None]:
        """Several queries that see the same state."""
        return self._transaction(writes=False)

    def rows(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            with self._lock:
                if not self._connection.in_transaction:
                    self._check_file()
                elif _STATE.match(query):  # A request asks many times for the same few things.
                    if (asked := (query, *values)) not in self._read:
                        self._read[asked] = self._execute(query, values).fetchall()
                    return list(self._read[asked])
                elif not query.startswith("SELECT"):
                    self._read.clear()
                return self._execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._diagnosis(error) from None

    def page(self, query: str, values: Sequence[Any]) -> list[Any]:
        """Only the first rows, if their last column is large, so that a read is always brief."""
        rows, size = [], 0
        with self.reading(), closing(self._execute(query, values)) as cursor:
            while size < _PAGE_BYTES and (row := cursor.fetchone()):
                rows.append(row)
                size += len(str(row[-1]))
        return rows

    def version(self) -> int:
        """It changes whenever another program has written to the file."""
        return int(self._pragma("data_version"))

    def setting(self, key: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE key = ?", [key])
        return str(found[0][0]) if found else None

    def set_setting(self, key: str, value: str) -> None:
        self.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", [key, value])

    def things(self, kind: str) -> dict[str, Any]:
        """By key, in the order that they were added."""
        found = self.rows("SELECT key, value FROM things WHERE kind = ? ORDER BY rowid", [kind])
        return {key: self.decoded(value) for key, value in found}

    def thing(self, kind: str, key: str) -> Any:
        found = self.rows("SELECT value FROM things WHERE kind = ? AND key = ?", [kind, key])
        return self.decoded(found[0][0]) if found else None

    def revisions(self, kind: str) -> list[Any]:
        """It differs whenever the things of this kind do, and is cheap to ask for."""
        return self.rows("SELECT key, revision FROM things WHERE kind = ?", [kind])

    def outline(self) -> list[Any]:
        """It differs whenever a setting does, or a thing that is not a character."""
        things = "SELECT kind, key, revision FROM things WHERE kind"
        query = f"SELECT '', * FROM settings UNION ALL {things} < ? UNION ALL {things} > ?"
        return self.rows(query, [CHARACTER, CHARACTER])

    def put(self, kind: str, key: str, value: Any, revision: int) -> None:
        """None removes it."""
        if value is None:
            self.rows("DELETE FROM things WHERE kind = ? AND key = ?", [kind, key])
        else:
            self.rows(
                "INSERT INTO things VALUES (?, ?, ?, ?) ON CONFLICT (kind, key) "
                "DO UPDATE SET revision = excluded.revision, value = excluded.value",
                [kind, key, revision, json.dumps(value)],
            )

    @contextmanager
    def keeping_place(self, kind: str, old: str, new: str) -> Iterator[None]:
        """Around the removal of one thing and the adding of another, to stand where it stood."""
        found = self.rows("SELECT rowid FROM things WHERE kind = ? AND key = ?", [kind, old])
        yield
        for row in found:
            self.rows("UPDATE things SET rowid = ? WHERE kind = ? AND key = ?", [*row, kind, new])

    def decoded(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (TypeError, ValueError):
            raise damaged(self.path) from None

    def check_whole(self) -> None:
        """Read all of it, to find damage that opening it doesn't meet."""
        with self.reading():
            if self.rows("PRAGMA integrity_check(1)") != [("ok",)]:
                raise damaged(self.path)
            for (text,) in self._execute("SELECT body FROM log UNION ALL SELECT value FROM things"):
                self.decoded(text)

    def _check_place(self) -> tuple[int, ...]:
        """SQLite would go on reading a file that has lost its name, and could spoil the journal of
        one that has taken it. Gives a stamp that changes when the file is written to."""
        try:
            now = self._place.stat()
        except FileNotFoundError:
            raise InvalidFile(
                f"{self._name} was moved or deleted while it was open. Put it back, or open it "
                "again where it is now."
            ) from None
        except OSError as error:
            raise InvalidFile(f"Can't reach {self._name}: {error.strerror}.") from None
        if not os.path.samestat(now, self._opened):
            raise self._replaced()
        return now.st_size, now.st_mtime_ns, now.st_ctime_ns

    def _check_file(self) -> None:
        """Before each use. Another file may have been copied over this one, even with a count of
        changes that makes SQLite trust its cache. Then the log has lost an entry that it had."""
        if (stamp := self._check_place()) == self._stamp:
            return
        self._execute("PRAGMA shrink_memory")
        try:
            self._execute("BEGIN")
            self._check_format()
            for entry in self._newest:
                if self.rows(f"{_LANDMARK} WHERE id = ?", entry[:1]) != [entry]:
                    raise self._replaced()
            self._newest, self._stamp = self.rows(_NEWEST), stamp
        finally:
            self._connection.rollback()

    def _replaced(self) -> InvalidFile:
        return InvalidFile(
            f"{self._name} was restored or replaced while it was open. To go on with the new "
            "file, open it again, or stop the shared table and start it again."
        )

    def _check_format(self) -> None:
        if self._pragma("application_id") != _APPLICATION:
            raise InvalidFile(f"{self._name} is not a Rollwright campaign. It was left as it is.")
        if (found := self._pragma("user_version")) > FORMAT:
            raise InvalidFile(
                f"{self._name} is from a newer Rollwright: it is in format {found}, and this "
                f"version reads up to format {FORMAT}. Upgrade to open it. It was left as it is."
            )
        # SQLite would read the end of a last page that is cut short as zeros, and write on.
        # If another tool has set WAL mode, whole pages may be in the file beside this one.
        pages, part = divmod(self._check_place()[0], self._pragma("page_size"))
        if pages < self._pragma("page_count") and (part or self._pragma("journal_mode") != "wal"):
            raise damaged(self.path, "it is cut short")

    def _pragma(self, name: str) -> Any:
        return self.rows(f"PRAGMA {name}")[0][0]

    def _execute(self, query: str, values: Sequence[Any] = ()) -> sqlite3.Cursor:
        return execute(self._connection, query, values)

    def _diagnosis(self, error: sqlite3.Error) -> InvalidFile:
        self._check_place()  # SQLite would call a file that has moved read-only, or failing.
        return diagnosis(error, self.path)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[None]:
        with self._lock:
            try:
                if self._connection.in_transaction:
                    yield
                    return
                self._check_file()
                try:
                    with self._share.taking() if writes else nullcontext():
                        self._execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                        self._execute("SELECT 1 FROM settings LIMIT 1")  # Takes the lock.
                        self._check_place()  # It may have been restored during the wait.
                        if writes and self._pragma("user_version") < FORMAT:
                            for statement in _UPGRADE:
                                self._execute(statement)
                        yield
                        if writes:
                            self._commit()
                finally:
                    self._read.clear()
                    self._connection.rollback()
            except sqlite3.Error as error:
                raise self._diagnosis(error) from None

    def _commit(self) -> None:
        newest = self.rows(_NEWEST)
        self._check_place()
        self._execute("COMMIT")
        with suppress(InvalidFile):  # It has been done, whatever becomes of the file now.
            self._newest, self._stamp = newest, self._check_place()
