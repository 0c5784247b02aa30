"""A real `rollwright serve` on loopback, its players, and its memory."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rollwright import Campaign

ROLLWRIGHT = [sys.executable, "-m", "rollwright"]
PLAYERS = 8


def seated(campaign: Campaign) -> list[str]:
    """The tokens of players of their own. The nth rolls n times in private, so no logs agree."""
    names = [f"Player {n}" for n in range(1, PLAYERS + 1)]
    tokens = [campaign.set_player(name)["token"] for name in names]
    for times, name in enumerate(names, 1):
        for _ in range(times):
            campaign.seat(player=name).roll("d6", visibility="private")
    return tokens


@contextmanager
def served(path: Path, *arguments: str) -> Iterator[tuple[dict[str, Any], int]]:
    """Its links, and its process's id."""
    command = [*ROLLWRIGHT, "serve", "--campaign", str(path), "--port=0", "--no-browser", "--json"]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline()), server.pid
        finally:
            server.terminate()


def workers(server: int) -> list[int]:
    tasks = Path(f"/proc/{server}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    """Now, or with `VmHWM` at its peak."""
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{measure}:")[1].split()[0]) / 1024
