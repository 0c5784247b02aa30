"""Run the tests with the lowest version of each dependency that pyproject.toml allows.

Its arguments go to pytest. It needs Python 3.11, since old wheels don't fit a new Python.
"""

import json
import re
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import ROOT, program


def install(venv: Path) -> dict[str, str]:
    """Gives the version of each package."""
    python, uv = program("python", venv), [program("uv", venv), "pip"]
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "uv"], check=True)
    options = ["--quiet", "--compile-bytecode", "--resolution=lowest-direct", "--python", python]
    subprocess.run([*uv, "install", *options, "--editable", ".[dev]"], cwd=ROOT, check=True)
    listed = subprocess.check_output([*uv, "list", "--format=json", "--python", python])
    return {package["name"]: package["version"] for package in json.loads(listed)}


def untested_bounds(installed: dict[str, str]) -> list[str]:
    """One package may hold another above its bound, which then no test would reach."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = (needs for name, needs in project["optional-dependencies"].items() if name != "dev")
    untested = []
    for need in chain(project["dependencies"], *extras):
        name, _, bound = need.partition(",")[0].partition(">=")
        found = installed[name.replace(".", "-")]
        if not re.fullmatch(rf"{re.escape(bound)}(\.0)*", found):
            untested.append(f"{need} can't be tested below {found}. Raise its bound.")
    return untested


if __name__ == "__main__":
    if sys.version_info[:2] != (3, 11):
        sys.exit("Run this with Python 3.11.")
    with TemporaryDirectory() as folder:
        if untested := untested_bounds(install(Path(folder))):
            sys.exit("\n".join(untested))
        pytest = [program("python", Path(folder)), "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.call(pytest, cwd=ROOT))
