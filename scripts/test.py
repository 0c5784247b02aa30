"""Run every check. With arguments, run only pytest, and hand them to it."""

import os
import subprocess
import sys

from environment import ROOT, hand_over, prepare, program

PYTHON = program("python")
CHECKS = (
    [program("ruff"), "check", "."],
    [program("ruff"), "format", "--check", "."],
    [PYTHON, "-m", "mypy"],
    [program("lint-imports")],
)

if __name__ == "__main__":
    prepare("dev")
    os.chdir(ROOT)
    for check in () if sys.argv[1:] else CHECKS:
        if status := subprocess.call(check):
            sys.exit(status)
    hand_over(PYTHON, "-m", "pytest", *(sys.argv[1:] or ["--numprocesses=auto"]))
