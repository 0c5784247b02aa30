"""The optional libraries, and how to install one that is missing."""

import os
import shlex
import sys

# As in pyproject.toml.
LIBRARIES = {"discord": "discord.py>=2.7,<3", "mcp": "mcp>=2.0,<3", "plot": "matplotlib>=3.9"}


def how_to_install(extra: str) -> str:
    """It names this Python, since a bare `pip` is another's in a clone that has its own `.venv`.

    It names the library, since one who installed from a wheel or a URL has no folder of ours.
    """
    python = sys.executable if os.name == "nt" else shlex.quote(sys.executable or "python")
    return (
        f'Add it with `{python} -m pip install "{LIBRARIES[extra]}"`, or install Rollwright with '
        f'its `{extra}` extra: `pip install ".[{extra}]"` in its folder.'
    )
