"""The checkout's own `.venv`, which the other scripts run in. It needs only Python itself."""

import os
import signal
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def prepare(purpose: str) -> None:
    """For `run` or `dev`. It installs again only when pyproject.toml has changed."""
    # The stamp holds the folder too: a virtual environment does not survive a move.
    wanted = os.fsencode(f"{ROOT} {zlib.crc32((ROOT / 'pyproject.toml').read_bytes())}")
    stamp = VENV / f"ready-{purpose}"
    if any(one.exists() and one.read_bytes() == wanted for one in (stamp, VENV / "ready-dev")):
        return
    print("Setting up .venv (only the first time)...", file=sys.stderr)
    python = program("python")
    if not _has_pip(python):
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit(
                f"Rollwright needs Python 3.11 or later, and this is {sys.version.split()[0]}."
            )
        _quietly(sys.executable, "-m", "venv", "--clear", VENV)
    _quietly(python, "-m", "pip", "install", "--editable", ".[dev]" if purpose == "dev" else ".")
    _quietly(python, "-m", "compileall", "-q", "src")
    stamp.write_bytes(wanted)


def _has_pip(python: Path) -> bool:
    asked = [python, "-m", "pip", "--version"]
    return python.exists() and not subprocess.run(asked, capture_output=True).returncode


def _quietly(*command: object) -> None:
    """Standard input and output are for the command that comes after."""
    ran = subprocess.run(
        list(map(str, command)), cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True
    )
    if ran.returncode:
        sys.stderr.buffer.write(ran.stdout + ran.stderr)
        sys.exit(1)


def hand_over(*command: object) -> None:
    """End as this command does, and leave Ctrl-C to it."""
    words = list(map(str, command))
    if os.name != "nt":
        os.execv(words[0], words)
    # There `exec` would give the prompt back at once. Unlike SIG_IGN, a handler isn't inherited.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(words))


if __name__ == "__main__":
    prepare(sys.argv[1])
