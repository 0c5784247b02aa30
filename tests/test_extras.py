"""The advice for a missing extra, against pyproject.toml."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from rollwright.extras import how_to_install

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
EXTRAS = PROJECT["project"]["optional-dependencies"]


@pytest.mark.parametrize("extra", sorted(EXTRAS.keys() - {"dev"}))
def test_the_advice_installs_what_the_extra_does_into_this_python(extra, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/dice/python")
    advised = shlex.split(how_to_install(extra).split("`")[1])
    assert advised == ["/dice/python", "-m", "pip", "install", *EXTRAS[extra]]
