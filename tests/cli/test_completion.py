"""What Tab offers, and the script that Bash runs to ask for it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from command import command

from rollwright import Campaign


@pytest.fixture(autouse=True)
def campaigns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Campaign.create("ours", "exp-classic") as campaign:
        campaign.set_character("Myra Bee", dex=14)
    with Campaign.create("crypt", "dnd5e") as campaign:
        campaign.set_character("Al", dex=14, attacks="Sling: +4 1d4")


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("party exp", ["export"]),
        ("odds d6 --fr", ["--fractions"]),
        ("roll olde.ch", ["olde.check"]),
        ("roll olde.check stat", ["stat="]),
        ("roll olde.check stat = 9 sup", ["superhuman"]),
        ("roll olde.check challenge = h", ["hard", "heroic"]),
        ("roll --campaign ours attribute m", ["myra-bee"]),
        ("roll --campaign ours attribute myra-bee de", ["dex"]),
        ("roll --campaign crypt al sl", ["sleight-of-hand", "sling"]),
        ("hurt --campaign ours m", ["myra-bee"]),
        ("turns start --campaign ours m", ["myra-bee"]),
        ("hurt --campaign missing m", []),
        ("roll --campaign missing a", []),
        ("roll nothing x", []),
    ],
)
def test_offers(monkeypatch, words, offered):
    monkeypatch.setenv("_ROLLWRIGHT_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"rollwright {words}")
    monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
    ran = command()
    assert (sorted(line.removeprefix("plain,") for line in ran.out.split()), ran.err) == (
        offered,
        "",
    )


@pytest.mark.skipif(not shutil.which("bash") or os.name == "nt", reason="It needs Bash.")
@pytest.mark.parametrize(
    ("words", "offered"), [("sim", ["simulate"]), ("roll olde.check effect =", ["false", "true"])]
)
def test_bash(words, offered):
    script = command("completion", "bash").out + (
        f"COMP_WORDS=(rollwright {words}); COMP_CWORD={len(words.split())}\n"
        'compopt() { :; }; _rollwright rollwright; echo "${COMPREPLY[@]}"'
    )
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(["bash", "-c", script], env=env, capture_output=True)
    assert (sorted(ran.stdout.decode().split()), ran.stderr) == (offered, b"")
