"""Putting a backup in a campaign's place, whatever state that is in.

A checked copy is made beside the campaign, and takes its name in one step. Whoever still has the
old file open is told so by her `Store`.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from rollwright.campaign.storage.database import code_of, connect, execute, explained
from rollwright.campaign.storage.ids import random_id
from rollwright.campaign.storage.store import Store
from rollwright.errors import InvalidFile
from rollwright.formats.files import check_writable
from rollwright.words import printable

# SQLite would play these into whichever file has the campaign's name.
_JOURNALS = ("-journal", "-wal", "-shm")
_UNUSABLE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def restore(path: Path, backup: Path) -> Path | None:
    """Gives the name under which what it replaced is kept, if there was anything."""
    check_writable(path)
    target = path.resolve() if path.is_symlink() else path
    draft = target.with_name(f".rollwright-{random_id(8)}.tmp")
    try:
        _copy_checked(backup, draft, target)
        with explained(path), _held(target) as old:
            if old:
                _keep_tokens(old, draft)
                if os.name == "nt":  # There, nobody can replace a file that is open.
                    old.close()
            kept = _set_aside(target)
            draft.replace(target)
    except OSError as error:
        hint = " If another program has it open, close it there."
        hint *= isinstance(error, PermissionError)
        raise InvalidFile(printable(f"Can't replace {path}: {error.strerror}.{hint}")) from None
    finally:
        draft.unlink(missing_ok=True)
    _flush(target.parent)
    return kept


def _copy_checked(backup: Path, draft: Path, target: Path) -> None:
    if not os.path.isfile(backup):  # noqa: PTH113 (`Path.is_file` can raise)
        raise InvalidFile.missing(printable(f"There is no backup at {backup}."))
    if target.exists() and target.samefile(backup):
        raise InvalidFile(printable(f"{backup} is the campaign itself. Name a backup of it."))
    try:
        with closing(Store(backup)) as store:
            store.check_whole()
            store.back_up(draft)
    except InvalidFile as error:  # Without its remedies, which are for a campaign.
        raise type(error)(error.problem, "The campaign was not restored.") from None
    with suppress(OSError):  # Some file systems have no permissions to keep.
        shutil.copymode(target if target.exists() else backup, draft)


@contextmanager
def _held(path: Path) -> Iterator[sqlite3.Connection | None]:
    """With no writer at work in it. None if it is missing, or past anyone's writing to it."""
    with ExitStack() as stack:
        connection = None
        try:
            if path.exists() and path.stat().st_size:  # SQLite discards an empty file's journals.
                connection = stack.enter_context(closing(connect(path)))
                with suppress(sqlite3.OperationalError):  # It is open elsewhere.
                    connection.execute("PRAGMA journal_mode = DELETE")  # Takes in any WAL.
                execute(connection, "BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if code_of(error) not in _UNUSABLE:
                raise
            stack.close()
            connection = None
        yield connection


def _keep_tokens(old: sqlite3.Connection, draft: Path) -> None:
    """So that today's links go on working, and one that has been replaced doesn't come back."""
    tokens = []
    with suppress(sqlite3.DatabaseError):
        tokens = old.execute("SELECT key, value FROM settings WHERE key LIKE '%-token'").fetchall()
    with closing(connect(draft)) as new:
        if tokens:
            new.execute("DELETE FROM settings WHERE key LIKE '%-token'")
        new.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", tokens)


def _set_aside(path: Path) -> Path | None:
    """Give the file and its journals another name. The file keeps its own too, if that is safe."""
    endings = _endings_at(path)
    if not endings:
        return None
    names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not _endings_at(name))
    for ending in endings:
        try:
            os.link(f"{path}{ending}", f"{kept}{ending}")
        except OSError:  # As on a memory stick, which has no links.
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    if endings != [""]:
        for ending in endings:  # The file goes first: without its journal it might be misread.
            Path(f"{path}{ending}").unlink(missing_ok=True)
    _flush(path.parent)
    return Path(f"{kept}{endings[0]}")


def _endings_at(path: Path) -> list[str]:
    """Which there are of the file itself and its journals."""
    return [ending for ending in ("", *_JOURNALS) if os.path.lexists(f"{path}{ending}")]


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
