"""Opening and copying an SQLite file, and what its errors mean to whoever has the campaign."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from rollwright.campaign.storage import waits
from rollwright.errors import CampaignBusy, InvalidFile
from rollwright.remedies import Do
from rollwright.words import printable

_PATIENCE = 30.0  # Seconds to wait for another writer.
_PRAGMAS = (
    "trusted_schema = OFF",
    "fullfsync = ON",  # On macOS, a plain flush stops at the drive's own cache.
    "synchronous = EXTRA",
)


def execute(
    connection: sqlite3.Connection, query: str, values: Sequence[Any] = ()
) -> sqlite3.Cursor:
    return waits.execute(connection, query, values, _PATIENCE)


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{uri(path.absolute())}?mode=rw",  # It must never make a file by itself.
        uri=True,
        timeout=0,  # `execute` does the waiting.
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        for pragma in _PRAGMAS:
            execute(connection, f"PRAGMA {pragma}")
    except BaseException:
        connection.close()
        raise
    return connection


def uri(path: PurePath) -> str:
    """SQLite refuses a host, so that of a Windows share goes in the path.

    Since Python 3.14, `as_uri` loads all of HTTP and TLS, which each worker would pay for.
    """
    rest = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{rest.removeprefix('/')}"


@contextmanager
def new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Never over another file, and nothing is left behind by a failure."""
    name = printable(str(path))
    try:
        path.open("x").close()
    except FileExistsError:
        raise InvalidFile(
            f"{name} exists already, and was left as it is. Pick another name."
        ) from None
    except (OSError, ValueError) as error:
        raise InvalidFile(f"Can't make {name}: {getattr(error, 'strerror', error)}.") from None
    try:
        with explained(path), closing(connect(path)) as connection:
            yield connection
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def damaged(path: Path, how: str = "") -> InvalidFile:
    """A backup that is copied over the file would be spoilt by any journal left beside it."""
    return InvalidFile(
        printable(f"{path} is damaged{how and ': '}{how}."),
        Do(
            "Restore a backup, and don't just copy one over it",
            "restore",
            {"path": str(path), "backup": "BACKUP"},
        ),
    )


def code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def diagnosis(error: sqlite3.Error, path: Path) -> InvalidFile:
    name, code = printable(str(path)), code_of(error)
    if code == sqlite3.SQLITE_CORRUPT:
        return damaged(path)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return CampaignBusy(
            f"Another program has kept {name} busy for {_PATIENCE:g} seconds. Nothing was "
            "changed; try again."
        )
    causes = {
        sqlite3.SQLITE_NOTADB: f"{name} is not a Rollwright campaign.",
        sqlite3.SQLITE_FULL: f"Can't write to {name}: the disk is full.",
        sqlite3.SQLITE_IOERR: f"Can't use {name}: the disk is full or failing.",
        sqlite3.SQLITE_READONLY: f"Can't write to {name}: it, or its folder, is read-only.",
        sqlite3.SQLITE_CANTOPEN: f"Can't open {name}, or make its journal beside it.",
    }
    cause = causes.get(code) or printable(f"Can't use {name}: {str(error).rstrip('.')}.")
    return InvalidFile(f"{cause} Nothing was changed.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise diagnosis(error, path) from None
