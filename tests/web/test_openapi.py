"""Schemathesis, against a running table."""

import os
import subprocess
import sys

import pytest
from web.serving import Served

from rollwright import Campaign

# A request can fit the schema and still be refused by the game, which is a 422.
SETTINGS = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx", 401, 403, 404, 409, 422]
[checks.negative_data_rejection]
expected-statuses = [400, 401, 403, 404, 405]
"""
SCHEMATHESIS = """
import gc
gc.set_threshold(200_000)  # Its strategies are millions of objects, and all of them stay.
from schemathesis.cli import schemathesis
schemathesis()
"""


class Unlimited(Served):
    """At a client's usual rate, thousands of requests would take a minute."""

    program = (
        "-c",
        "from rollwright import cli, limits; limits.REQUESTS_A_SECOND = 1e6; cli.main()",
    )


@pytest.mark.parametrize("role", ["referee", "player"])
def test_schemathesis_finds_nothing(tmp_path, pytestconfig, role):
    with Campaign.create(tmp_path / "game.rollwright", "exp-classic") as campaign:
        campaign.import_example_party()
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    # Requests reads the whole environment for each call, and Hypothesis keeps tables of Unicode.
    env = {
        key: os.environ[key]
        for key in ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
        if key in os.environ
    }
    env |= {
        "HYPOTHESIS_STORAGE_DIRECTORY": str(pytestconfig.rootpath / ".hypothesis"),
        "PYTHONUTF8": "1",
    }
    with Unlimited(tmp_path / "game.rollwright") as table:
        command = [sys.executable, "-c", SCHEMATHESIS]
        command += ["run", f"{table.url}/openapi.json", "--checks=all", "--max-examples=15"]
        command += ["--seed=1", "--generation-database=none", "--request-timeout=60"]
        command += ["--header", f"Authorization: Bearer {table.links[f'{role}_token']}"]
        # One never ends, and the other would lock the rest of the run out.
        command += ["--exclude-path=/api/events", "--exclude-path=/api/tokens"]
        if role == "player":  # A body's shape is checked alike for both, and the referee covers it.
            command += ["--include-tag=Everyone", "--phases=examples,fuzzing,stateful"]
        ran = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, ran.stdout + ran.stderr
        assert len(getattr(table, role).get("/api/log").json()) > 3
