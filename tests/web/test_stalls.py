"""Nothing stalls the table: not a house rule, a listener, or another writer."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from web.serving import Served, listening, next_entry, post

from rollwright import Campaign

HOUSE = """from rollwright import *
import sys
@rule
def loop(dice: Dice) -> int:
    while True:
        try:
            while True: pass
        except: pass
@rule
def leave(dice: Dice) -> int:
    sys.exit()
@rule
def listen(dice: Dice) -> int:
    return len(sys.stdin.read())
"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls")
    (folder / "house.py").write_text(HOUSE)
    Campaign.create(folder / "c.db", "exp-classic").close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLLWRIGHT_PATIENCE", "0.3")
        served = Served(folder / "c.db", "--load", folder / "house.py")
    with served:
        yield served


@pytest.mark.parametrize("route", ["roll", "odds", "simulate"])
@pytest.mark.parametrize(("rule", "line"), [("loop", 7), ("leave", 11)])
def test_a_broken_house_rule_is_named_while_others_roll_on(table, route, rule, line):
    with ThreadPoolExecutor(1) as other:
        broken = other.submit(table.player.post, f"/api/{route}", json={"request": rule})
        assert post(table.referee, "roll", request="7")["outcome"] == 7
    error = broken.result().json()["error"]
    assert error["code"] == "broken-rule"
    assert error["message"].startswith(f"house.py, line {line}: ")
    with Campaign(table.campaign) as campaign:
        assert campaign.roll("8")[0].outcome == 8
    post(table.player, "odds", request="d6")


def test_a_workers_questions_are_not_on_its_standard_input(table):
    """On Windows, NumPy can't be imported while a thread is reading that."""
    assert post(table.player, "odds", request="listen")["mean"] == 0


def test_listeners_catch_up_on_large_entries_and_on_another_writer(table):
    start = post(table.player, "roll", request="d6")["id"]
    with listening(table.player) as live, Campaign(table.campaign) as campaign:
        next(live)
        rolled = [campaign.roll(request)[0].outcome for request in ["1000d6"] * 9 + ["d6"] * 220]
        assert [next_entry(live)["outcome"] for _ in rolled] == rolled
    with listening(table.player, params={"after": start}) as late:
        assert [next_entry(late)["outcome"] for _ in rolled] == rolled


def test_the_state_follows_every_kind_of_change_by_another_writer(table):
    with listening(table.referee) as events, Campaign(table.campaign) as campaign:
        states = (data for event, data in events if event == "state")
        next(states)
        for change in (
            lambda: campaign.set_character("Myra", hps=30, con=10),
            lambda: campaign.hurt("Myra", 1),
            campaign.undo,
            lambda: campaign.save_request("stab", "d4"),
            lambda: campaign.call("d6"),
            lambda: campaign.answer_call(campaign.state()["calls"][0]["id"]),
        ):
            change()
            assert next(states) == table.referee.get("/api/state").json()


def test_the_first_listener_gets_the_state_as_it_is_now(table):
    with listening(table.referee) as events:
        post(table.referee, "saved", name="unheard", request="d4")
        next(data for event, data in events if "unheard" in data.get("saved", ()))
    with listening(table.player) as events:
        assert next(events) == ("state", table.player.get("/api/state").json())


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
def test_ctrl_c_is_quiet_though_clients_have_stalled(tmp_path, capfd):
    with Campaign.create(tmp_path / "c.db", "olde") as campaign:
        for _ in range(20):
            campaign.roll("1000d6")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job has none.
    table = Served(tmp_path / "c.db")
    signal.signal(signal.SIGINT, before)

    def stalled(line, headers=""):
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        client.connect(("127.0.0.1", table.port))
        headers += f"Host: 127.0.0.1\r\nAuthorization: Bearer {table.links['player_token']}\r\n"
        client.sendall(f"{line} HTTP/1.1\r\n{headers}\r\n".encode())
        return closing(client)

    with (
        stalled("GET /api/events?after=0"),
        stalled("GET /api/log"),
        stalled("POST /api/roll", "Content-Length: 99\r\n"),
    ):
        assert len(table.player.get("/api/log").json()) == 20
        assert table.stop(signal.SIGINT) == 130
    assert capfd.readouterr().err.strip() == ""
