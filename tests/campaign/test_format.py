"""A campaign that was written in any format must open whole, in this and every later version.

format-N.json is what the version that wrote it showed. Neither file may ever be made again.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from rollwright import Campaign

HERE = Path(__file__).parent


def contents(campaign):
    found = {"tables": campaign.tables()}
    for role in ("referee", "player"):
        seat = campaign.seat(role)
        state = {key: value for key, value in seat.state().items() if key != "fields"}
        log = [entry.as_dict() for entry in seat.log()]
        found[role] = {**state, "token": campaign.token(role), "log": log}
    return found


def within(old, new):
    """The same, but that later versions may add keys to the objects in a list."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(
            within(a, {key: b.get(key, ...) for key in a} if isinstance(a, dict) else b)
            for a, b in zip(old, new, strict=True)
        )
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(within(old[key], new[key]) for key in old)
    return old == new


@pytest.fixture
def campaign(tmp_path):
    with Campaign(shutil.copy(HERE / "format-1.rollwright", tmp_path)) as opened:
        yield opened


def test_all_of_it_is_there(campaign):
    then, now = json.loads((HERE / "format-1.json").read_bytes()), contents(campaign)
    assert now["tables"] == then["tables"]
    for role in ("referee", "player"):
        for key, value in then[role].items():
            assert within(value, now[role][key]), (role, key)
    kinds = {entry["kind"] for entry in then["referee"]["log"]}
    assert kinds == {"roll", "change", "apply", "override", "undo", "reveal"}


def test_every_roll_replays(campaign):
    assert [difference for _, difference in campaign.verify()] == [None] * 11


def test_play_goes_on(campaign):
    assert campaign.character("zoë")["fields"]["hps"] == 25
    campaign.undo()
    assert campaign.character("zoë")["fields"]["hps"] == 30
    (save,) = campaign.roll("venom zoë", faces=[1])
    assert save.request == "exp-classic.save-toxin con=12 intensity=9 level=2 strict=true"
    assert campaign.roll("loot", faces=[2, 1, 4])[0].outcome == "4 rubies"
    player = campaign.seat("player")
    (call,) = player.state()["calls"]
    assert player.answer_call(call["id"], faces=[3])[0].title == "龍 (DEX)"
    assert player.once("retry", pytest.fail, about="digest")[0].request == "2d6!"


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_it_is_upgraded_by_its_first_write(campaign, tmp_path):
    path, before = tmp_path / "format-1.rollwright", contents(campaign)
    assert path.read_bytes() == (HERE / "format-1.rollwright").read_bytes()
    campaign.set_player("Ann")
    assert format_of(path) == 2
    after = contents(campaign)
    assert [after[role].pop("players") for role in ("referee", "player")] == [
        [{"name": "Ann", "characters": []}]
    ] * 2
    assert all(after[role].items() <= before[role].items() for role in ("referee", "player"))
    assert [entry.as_dict() for entry in campaign.seat(player="Ann").log()] == after["player"][
        "log"
    ]


# A cache of one page makes SQLite write to the file before the transaction ends.
DYING = """
import os, sys
from rollwright import Campaign
from rollwright.campaign.storage import store

campaign, left, execute = Campaign(sys.argv[1]), [int(sys.argv[2])], store.execute
campaign._store.rows("PRAGMA cache_size = 1")

def dying(connection, query, values=()):
    cursor = execute(connection, query, values)
    left[0] -= query.startswith(("CREATE", "INSERT", "PRAGMA user_version =", "COMMIT"))
    return cursor if left[0] else os._exit(9)

store.execute = dying
campaign.set_player("Ann")
"""


@pytest.mark.parametrize("statements", range(1, 8))
def test_an_upgrade_that_is_killed_is_whole_or_not_begun(campaign, tmp_path, statements):
    path = shutil.copy(HERE / "format-1.rollwright", tmp_path / "killed")
    assert subprocess.run([sys.executable, "-c", DYING, path, str(statements)]).returncode == 9
    is_done = statements == 7
    with Campaign(path) as reopened:
        assert (format_of(path), len(reopened.players())) == (1 + is_done, is_done)
        assert contents(reopened)["referee"]["log"] == contents(campaign)["referee"]["log"]
        assert len(reopened.set_player("Ann")["token"]) == 32


def shared_contents(campaign):
    """What format 2 adds to `contents`, without what is worked out from the game."""
    found = {"tables": campaign.tables(), "accounts": campaign.accounts()}
    found["memo"] = campaign.memo("bot")
    for role, player in [("referee", None), ("player", None), ("player", "Ann"), ("player", "Ben")]:
        seat = campaign.seat(role, player=player)
        state = seat.state()
        stored = ("game", "players", "allowed", "turns", "saved", "tables", "calls", "waiting")
        found[player or role] = {
            **{key: state[key] for key in stored},
            "party": seat.party(),
            "token": campaign.token(role, player=player),
            "log": [entry.as_dict() for entry in seat.log()],
        }
    return found


@pytest.fixture
def second(tmp_path):
    with Campaign(shutil.copy(HERE / "format-2.rollwright", tmp_path)) as opened:
        yield opened


def test_all_of_format_2_is_there(second):
    then, now = json.loads((HERE / "format-2.json").read_bytes()), shared_contents(second)
    for key in then:
        assert within(then[key], now[key]), key
    with closing(sqlite3.connect(second._store.path)) as connection:
        kinds = {kind for (kind,) in connection.execute("SELECT kind FROM things")}
    assert kinds >= {"player", "owner", "former", "turns", "waiting", "call", "account", "memo"}
    assert [difference for _, difference in second.verify()] == [None] * 5


def test_play_goes_on_in_format_2(second):
    ann, ben = second.seat(player="Ann"), second.seat(player="Ben")
    assert ann.once("retry", pytest.fail, about="digest")[0].visibility == "private"
    assert not ann.cancel("retry") and ann.cancel("late")
    assert ann.choose(None, "push", faces=[3, 1])[0].success  # 31, with a Listen of 45.
    (call,) = ben.state()["calls"]
    assert ben.answer_call(call["id"], faces=[9, 1])[0].success is False  # 91, with a DEX of 70.
    assert second.seat().join("Ben", ["龍"], key="joining")["token"] == second.token(player="Ben")
    assert second.turns()["turn"] == "zoë-odell"
    second.next_turn()
    assert second.sheet("zoë")["conditions"] == [{"name": "prone", "rounds": 1}]
    assert next(second.log(character="acolyte")).request == "party copy cultist 1"
