"""The page's logic, tested by Node's own runner with no browser and no npm package."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("page").rglob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name.removesuffix(".test.js"))
def test_in_node(file):
    node = shutil.which("node")
    if node is None:
        stop = pytest.fail if os.environ.get("ROLLWRIGHT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("The page's unit tests need Node 18 or later on the path.")
    # With `--test`, it would only start another Node to do the same.
    ran = subprocess.run([node, file], capture_output=True, encoding="utf-8", timeout=120)
    assert ran.returncode == 0, ran.stdout + ran.stderr
