"""Writing a file whole or not at all, or else to a buffer."""

import io
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

from rollwright.errors import InvalidFile, InvalidRequest
from rollwright.words import quoted, text_of

Destination: TypeAlias = str | os.PathLike[str] | IO[Any]


def is_buffer(where: object) -> bool:
    return hasattr(where, "write")


def ending_of(where: Destination, form: str | None) -> str:
    """`.csv`, from the format that is asked for, or else from the file's name."""
    if form is not None:
        return f".{text_of(form).lower().lstrip('.')}"
    if is_buffer(where):
        raise InvalidRequest("A buffer has no name to go by. Give its `format`, such as `csv`.")
    return path_of(where).suffix.lower()


def path_of(where: Destination) -> Path:
    if not isinstance(where, str | os.PathLike):
        raise InvalidRequest(f"Name a file, such as `odds.csv`, not {quoted(where)}.")
    return Path(where)


def write_to(where: Destination, content: bytes | Iterable[bytes]) -> None:
    """Each piece of text is whole, so that a buffer of text can take it."""
    if isinstance(where, str | os.PathLike) or not is_buffer(where):
        write_whole(path_of(where), content)
        return
    for piece in [content] if isinstance(content, bytes) else content:
        try:
            where.write(piece.decode("utf-8-sig") if isinstance(where, io.TextIOBase) else piece)
        except UnicodeDecodeError:
            raise InvalidRequest("That format isn't text. Give it a buffer of bytes.") from None


def in_memory(export: Callable[..., None], *arguments: Any, form: str) -> bytes:
    """What a method such as `export_party` would write to a file."""
    export(*arguments, buffer := io.BytesIO(), format=form)
    return buffer.getvalue()


def check_writable(path: Path) -> None:
    """Refuses what can be known to fail, so that no long work is done in vain."""
    with _explained(path):
        target = _target(path)
        if not target.parent.is_dir():
            folder = quoted(target.parent if path.is_symlink() else path.parent, 300)
            raise OSError(f"there is no folder {folder}. Make it first")
        if target.is_dir():
            raise OSError("it is a folder. Name a file")
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        if not os.access(target.parent, os.W_OK):
            raise OSError("its folder is read-only")


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Writes beside the file and then takes its place: a failure leaves the old one as it was."""
    check_writable(path)
    with _explained(path):
        target = _target(path)
        draft = target.with_name(f".rollwright-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    with suppress(OSError):  # Some file systems have no permissions to keep.
                        shutil.copymode(target, draft)
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _target(path: Path) -> Path:
    """A link is written through, not replaced."""
    return Path(os.path.realpath(path))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = " If another program has it open, close it there."
        hint *= isinstance(error, PermissionError)
        raise InvalidFile(f"Can't write {quoted(path, 300)}: {reason}.{hint}") from None
