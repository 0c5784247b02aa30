"""Standard input and output: plain when piped, and friendlier on a terminal."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from rollwright import limits
from rollwright.cli.options import chosen, joined
from rollwright.cli.terms import command_terms
from rollwright.errors import PastBudget, RollwrightError, error_json, message
from rollwright.words import printable

if TYPE_CHECKING:
    from rollwright.formats.charts.drawing import Drawing
    from rollwright.formats.text import Screen
    from rollwright.views.view import Viewable

_BAD_INPUT, _PAST_BUDGET = 2, 3
_DRAWING = ("chart", "title", "x_label", "y_label")


def print_json(value: Any, to_errors: bool = False) -> None:
    import json

    print(json.dumps(value), file=sys.stderr if to_errors else sys.stdout)


def remark(text: str) -> None:
    """Beside the answer, and never in a pipe with it."""
    print(printable(text), file=sys.stderr)


def file_named(file: str | None, output: str | None) -> str | None:
    """For an export, whose file may be an argument or follow `--output`."""
    if file and output and file != output:
        remark(f"--output {output} is set aside, since {file} is given too.")
    return file or output


def check_output() -> None:
    """Refuse a file that couldn't be saved, before any long work."""
    if (path := chosen("output")) is not None:
        from rollwright.formats.export import check

        check(path, _drawing())
    elif any(chosen(name) is not None for name in _DRAWING):
        raise click.UsageError("That is for a chart. Name its file: --output odds.svg")


def _drawing() -> "Drawing":
    from rollwright.formats.charts.drawing import Drawing

    return Drawing.asked(*map(chosen, _DRAWING))


def deliver(answer: "Viewable", lister: str = "--all") -> None:
    """The file comes first, so that it is written even if the reader closes the pipe."""
    save(answer)
    show(answer, lister)


def save(answer: "Viewable") -> None:
    if (path := chosen("output")) is not None:
        from rollwright.formats import export

        export.save(answer, path, _drawing())


def show(answer: "Viewable", lister: str = "--all") -> None:
    if chosen("json"):
        print_json(answer.as_dict())
        return
    from rollwright.formats.text import view_text
    from rollwright.views.view import Room

    terminal = screen()
    rows = None if chosen("all") else terminal.rows
    room = Room(rows, rows, fractions=bool(chosen("fractions")), lister=lister)
    print(view_text(answer.view(room), terminal))


def print_file(pieces: Iterable[str]) -> None:
    """A file's text: in UTF-8 and with its own line ends, whatever the console's habits."""
    sys.stdout.flush()
    for piece in pieces:
        if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
            sys.stdout.write(piece.removeprefix("\ufeff"))
        else:
            sys.stdout.buffer.write(piece.encode("utf-8", "backslashreplace"))


def complain(error: RollwrightError, as_json: bool = False) -> int:
    """Show an error, and give the exit status for it."""
    sys.stdout.flush()
    if as_json:
        print_json(error_json(error, command_terms), to_errors=True)
    else:
        print(message(error, command_terms), file=sys.stderr)
    return _PAST_BUDGET if isinstance(error, PastBudget) else _BAD_INPUT


def screen() -> "Screen":
    from shutil import get_terminal_size

    from rollwright.formats.text import Screen

    room = Screen(unicode=(sys.stdout.encoding or "").lower().startswith("utf"))
    if sys.stdout.isatty():
        columns, lines = get_terminal_size()
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        # Of Windows' consoles, only those that set one of these are sure to take colour codes.
        colour &= os.name != "nt" or bool({"WT_SESSION", "TERM", "TERM_PROGRAM"} & {*os.environ})
        room = room._replace(rows=max(lines - 6, 16), columns=min(columns, 110), colour=colour)
    return room


def read_line(prompt: str) -> str | None:
    """None at the end of the input. The prompt never goes into a pipe with the answers."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 (it gives `input` editing and history)
        try:
            return input(prompt)
        except EOFError:
            print()
            return None
        except KeyboardInterrupt:
            print()  # So that the shell's prompt starts a line.
            raise
    sys.stdout.flush()
    print(prompt, end="", file=sys.stderr, flush=True)
    line = _input_line(limits.REQUEST_CHARACTERS + 3)
    rest = line
    while rest and not rest.endswith("\n"):  # Too long to keep: the limit will refuse it.
        rest = _input_line(1 << 16)
    if prompt and not sys.stdin.isatty():
        print(file=sys.stderr)
    return line.rstrip("\r\n").lstrip("\ufeff") if line else None


def _input_line(characters: int) -> str:
    """Windows takes a pipe to be in its code page, though most programs write UTF-8."""
    encoding = sys.stdin.encoding or "utf-8"
    if sys.stdin.isatty() or encoding.lower().startswith("utf"):
        return sys.stdin.readline(characters)
    line = sys.stdin.buffer.readline(4 * characters)
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(encoding, "replace")


def answer_each(verb: str, words: tuple[str, ...], answer: Callable[[str], None]) -> None:
    """Answer a request or, with none, each line of standard input."""
    if words:
        answer(joined(words))
        return
    status = 0
    for line in _requests(verb):
        try:
            answer(line)
        except RollwrightError as error:
            status = max(status, complain(error, chosen("json")))
    raise click.exceptions.Exit(0 if sys.stdin.isatty() else status)


def _requests(verb: str) -> Iterator[str]:
    if sys.stdin.isatty():
        print("Type a request, such as 2d6+3. Ctrl-D or `quit` ends.", file=sys.stderr)
    while (line := read_line(f"{verb}> " if sys.stdin.isatty() else "")) is not None:
        if sys.stdin.isatty() and line.strip().lower() in ("quit", "exit"):
            return
        if line.strip() and not line.lstrip().startswith("#"):
            yield line
