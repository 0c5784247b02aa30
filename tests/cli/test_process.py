"""What only a real process shows: imports, encodings, signals, pipes and terminals."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from subprocess import PIPE

import pytest

ROLLWRIGHT = [sys.executable, "-m", "rollwright"]
HUNG = 60  # Seconds. Only a hang reaches it.
posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or signals")


def test_a_plain_roll_imports_nothing_heavy():
    code = "import sys, rollwright.cli as c; c.run(['roll', '3d6']); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "rollwright.cli.commands.roll" in modules
    assert not modules & {"rollwright.games", "numpy", "rich", "pydantic", "rs_chardet"}


def test_a_console_that_is_not_utf_8():
    ran = subprocess.run(
        [*ROLLWRIGHT, "odds", "exp-classic.competition", "scores=Zoë:14,美咲:12"],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    for part in ("Zoë", r"\u7f8e\u54b2", "####"):
        assert part in ran.stdout.decode("cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_piped_input_where_the_code_page_is_not_utf_8(encoding):
    ran = subprocess.run(
        [*ROLLWRIGHT, "roll"],
        input="d1 # Zoë\r\nd1 # Noël\r\n".encode(encoding),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert "Zoë" in ran.stdout.decode("cp1252") and "Noël" in ran.stdout.decode("cp1252")


def test_a_closed_pipe_ends_quietly():
    arguments = [*ROLLWRIGHT, "roll", "3d6", "--times", "100000"]
    with subprocess.Popen(arguments, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(HUNG)) == (b"", 0)


@posix
def test_streams_closed_from_the_start():
    ran = subprocess.run(["sh", "-c", '"$@" <&- >&-', "sh", *ROLLWRIGHT, "odds"], stderr=PIPE)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_piped_output_is_plain_and_shows_no_progress():
    ran = subprocess.run(
        [*ROLLWRIGHT, "simulate", "olde.check", "stat=9", "hard", "-n", "1e5"], capture_output=True
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"\x1b" not in ran.stdout


class Terminal:
    def __init__(self, process, descriptor):
        self.process, self.descriptor, self.unread = process, descriptor, b""

    def expect(self, text):
        deadline = time.monotonic() + HUNG  # A progress bar would never let `select` time out.
        while text.encode() not in self.unread:
            assert time.monotonic() < deadline, self.unread[:2000]
            assert select.select([self.descriptor], [], [], HUNG)[0], self.unread
            self.unread += os.read(self.descriptor, 4096)
        self.unread = self.unread.partition(text.encode())[2]

    def answer(self, prompt, keys):
        self.expect(prompt)
        os.write(self.descriptor, keys.encode())

    def status(self):
        status = self.process.wait(HUNG)
        while select.select([self.descriptor], [], [], 0)[0]:
            self.unread += os.read(self.descriptor, 4096)
        assert b"Traceback" not in self.unread
        return status


@contextmanager
def terminal(*arguments):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*ROLLWRIGHT, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "INPUTRC": os.devnull},
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@posix
def test_ask_on_a_terminal():
    with terminal("roll", "olde.check", "stat=9", "hard", "--ask") as screen:
        screen.answer("throw 2d10> ", "10 12\n")
        screen.expect("is not on a d10")
        screen.answer("throw 2d10> ", "10 2\n")
        screen.answer("throw d10> ", "3\n")
        screen.expect("Success by 6")
        assert screen.status() == 0


@posix
def test_the_prompt_has_history_and_outlives_a_slip():
    pytest.importorskip("readline")
    with terminal("roll") as screen:
        screen.answer("roll> ", "d0\n")
        screen.answer("roll> ", "600+66\n")
        screen.expect("666")
        screen.answer("roll> ", "\x10+1\n")  # Ctrl-P recalls the last line.
        screen.expect("667")
        screen.answer("roll> ", "\x04")
        assert screen.status() == 0


@posix
def test_long_work_shows_progress_and_ctrl_c_ends_it_quietly():
    with terminal("simulate", "olde.check", "stat=9", "hard", "-n", "1e10") as screen:
        screen.expect("Rolling")
        screen.process.send_signal(signal.SIGINT)
        screen.expect("\x1b[?25h")  # The cursor is shown again.
        assert screen.status() == 130
