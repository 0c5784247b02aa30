"""The HTTP API, as a bot uses it."""

import http.client
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from command import command
from jsonschema import validate
from schemas import check
from web.serving import Served, listening, next_entry, post

from rollwright import Campaign
from rollwright.web.worker import answer

VIEW = json.loads(Path(__file__).with_name("view.json").read_bytes())


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("api") / "game.rollwright"
    with Campaign.create(path, "exp-classic") as campaign:
        campaign.set_character("Myra", dex=14, con=12, hps=40, level=3)
        campaign.set_character("Gruff", dex=9, con=15, hps=50, level=2)
    with Served(path) as served:
        yield served


def last_id(client):
    return client.get("/api/log?last=1").json()[0]["id"]


def test_a_roll_is_the_commands_json_and_its_faces_give_it_again(table):
    request = "olde.check stat=9 challenge=hard"
    roll = post(table.player, "roll", request=request)
    check("entry", roll)
    faces = ",".join(str(face["face"]) for face in roll["faces"])
    assert (
        json.loads(command("roll", request, "--faces", faces, "--json").out).items() <= roll.items()
    )
    again = post(table.player, "roll", request=roll["request"], faces=roll["faces"])
    assert (again["result"], roll["dice"], again["dice"]) == (roll["result"], "generated", "typed")


def test_questions_give_the_commands_json(table):
    for route, body, arguments in [
        ("odds", {"request": "3d6>4", "dialect": "roll20"}, ["3d6>4", "--dialect", "roll20"]),
        ("compare", {"requests": ["2d6", "d12"]}, ["2d6", "d12"]),
        ("sweep", {"request": "d6 vs @n", "vary": {"n": "1..3"}}, ["d6 vs @n", "--vary=n=1..3"]),
        (
            "find",
            {"request": "d6 vs @n", "vary": {"n": [2, 5]}, "chance": 0.5},
            ["d6 vs @n", "--vary=n=2,5", "--chance=0.5"],
        ),
        ("simulate", {"request": "2d6", "n": 99, "seed": 4}, ["2d6", "-n99", "--seed=4"]),
    ]:
        answered = post(table.player, route, **body)
        validate(answered.pop("view"), VIEW)
        assert answered.pop("markdown").startswith("```")
        assert answered == json.loads(command(route, *arguments, "--json").out)
    odds = post(table.player, "odds", request="attribute myra dex hard")
    assert odds["success"] == pytest.approx(17 / 30)
    saved = table.player.post("/api/odds?format=csv", json={"request": "d4"})
    assert saved.headers["content-disposition"] == 'attachment; filename="odds.csv"'
    assert saved.text.count("0.25") >= 4


@pytest.mark.parametrize("route", ["roll", "odds"])
@pytest.mark.parametrize(
    "request_", ["2d6+", "olde.check stat=9 chalenge=hard", "d\ud800", "", "1/0", "attribute myra"]
)
def test_bad_input_has_the_commands_message(table, route, request_):
    expected = json.loads(command(route, request_, "--json", "--campaign", table.campaign).err)
    response = table.referee.post(f"/api/{route}", content=json.dumps({"request": request_}))
    answered = response.json()
    assert answered["error"].pop("markdown").startswith("```")
    assert (response.status_code, answered) == (422, expected)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "not JSON"),
        (b"[]", "JSON object"),
        (b"{}", "`request` is missing"),
        (b'{"request": "d6", "face": [1]}', "takes no `face`"),
        (b"[" * 60_000, "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
    ],
    ids=range(6),
)
def test_a_misshapen_body_is_named(table, body, cause):
    response = table.player.post("/api/roll", content=body)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]


def test_too_few_faces_say_what_to_throw_and_log_nothing(table):
    before = last_id(table.referee)
    error = table.player.post("/api/roll", json={"request": "2d6!", "faces": [6, 2]}).json()[
        "error"
    ]
    assert (error["code"], error["die"], error["count"]) == ("need-faces", "d6", 1)
    assert last_id(table.referee) == before


def test_a_retry_is_logged_once(table):
    def send(request="d1000000", client=table.player):
        return client.post("/api/roll", json={"request": request}, headers={"Idempotency-Key": "k"})

    before = last_id(table.referee)
    with ThreadPoolExecutor(8) as pool:
        assert len({response.text for response in pool.map(lambda _: send(), range(8))}) == 1
    assert last_id(table.referee) == before + 1
    assert send("d4").status_code == 409
    assert send(client=table.referee).json()["id"] == before + 2


def test_a_call_is_answered_once_with_the_values_of_that_moment(table):
    myra, gruff = post(table.referee, "calls", request="attribute everyone dex hard")
    post(table.referee, "party/set", name="Gruff", fields={"dex": 11})
    route = f"/api/calls/{gruff['id']}/answer"
    assert table.player.post(route, json={"faces": [31]}).status_code == 422
    roll = table.player.post(route, json={"faces": [13]}).json()
    assert roll["request"] == "exp-classic.attribute score=11 level=2 difficulty=hard"
    assert roll["outcome"] == "success"
    assert table.player.post(route).status_code == 409
    assert table.player.get("/api/state").json()["calls"] == [myra]
    assert table.referee.delete(f"/api/calls/{myra['id']}").status_code == 204
    assert table.player.get("/api/state").json()["calls"] == []


def test_a_roll_from_the_command_line_appears(table):
    with listening(table.player) as events:
        next(events)
        command("roll", "d4", "--secret", "--campaign", table.campaign)
        command("roll", "d20", "--faces", "17", "--campaign", table.campaign)
        assert next_entry(events)["outcome"] == 17


def test_a_listener_catches_up_across_a_crash_with_nothing_missed_or_doubled(tmp_path):
    path = tmp_path / "game.rollwright"
    Campaign.create(path, "olde").close()
    with Served(path) as table:
        key = {"Idempotency-Key": "first"}
        first = table.player.post("/api/roll", json={"request": "d1000"}, headers=key).json()
        table.stop(getattr(signal, "SIGKILL", signal.SIGTERM))
        with Campaign(path) as campaign:
            for number in range(2, 152):
                campaign.roll("d1000", faces=[number])
        table.start()
        assert (
            table.player.post("/api/roll", json={"request": "d1000"}, headers=key).json() == first
        )
        with listening(table.player, headers={"Last-Event-ID": "1"}) as events:
            post(table.player, "roll", request="d1000", faces=[152])
            assert [next_entry(events)["outcome"] for _ in range(151)] == list(range(2, 153))
            post(table.player, "roll", request="d1000", faces=[153])
            assert next_entry(events)["id"] == 153


def test_endless_work_holds_up_neither_rolls_nor_light_odds(tmp_path):
    started, release = tmp_path / "started", tmp_path / "release"
    (tmp_path / "slow.py").write_text(
        "import os, time\n"
        "from rollwright import Dice, rule\n"
        "@rule\n"
        "def wait(dice: Dice, n: int) -> int:\n"
        "    print('thinking')\n"
        f"    open({str(started)!r}, 'w').close()\n"
        f"    while not os.path.exists({str(release)!r}):\n"
        "        time.sleep(0.01)\n"
        "    return dice.roll('d4') + n\n"
    )
    Campaign.create(tmp_path / "game.rollwright", "olde").close()
    with (
        Served(tmp_path / "game.rollwright", "--load", tmp_path / "slow.py") as table,
        ThreadPoolExecutor() as pool,
    ):
        heavy = pool.submit(post, table.player, "simulate", request="slow.wait n=1", n=5)
        while not started.exists() and not heavy.done():
            post(table.referee, "odds", request="d6")
        assert post(table.player, "roll", request="d6", faces=[5])["outcome"] == 5
        assert post(table.player, "odds", request="2d6")["mean"] == 7
        assert not heavy.done()
        release.touch()
        assert heavy.result()["n"] == 5


def test_odds_that_outgrow_the_quick_worker_are_finished_by_the_other(table):
    assert post(table.player, "odds", request="d40000")["mean"] == 20_000.5
    cells = post(table.player, "sweep", request="d(@n)", vary={"n": [4, 40_000]}, mean="outcome")
    assert [cell["value"] for cell in cells["cells"]] == [2.5, 20_000.5]
    found = post(table.player, "find", request="d(@n)", vary={"n": [4, 40_000]}, mean=20_000)
    assert ([cell["at"] for cell in found["above"]], found["refused"]) == ([{"n": 40_000}], [])
    error = table.player.post("/api/odds", json={"request": "d1000000"}).json()["error"]
    assert (error["code"], "120 MB" in error["message"]) == ("past-budget", True)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the data folder can't be moved.")
def test_with_no_campaign_it_keeps_one_in_the_data_folder(tmp_path):
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "ROLLWRIGHT_CAMPAIGN": ""}
    with Served(None, env=env) as table:
        assert table.links["campaign"] == str(tmp_path / "rollwright" / "campaign.rollwright")
        assert table.referee.get("/api/state").json()["game"] is None
        post(table.player, "roll", request="d6")
        assert table.referee.put("/api/game", json={"game": "olde"}).json()["game"] == "olde"
        post(table.referee, "party/example")
        assert table.referee.put("/api/game", json={"game": "aptitude"}).status_code == 422
        table.stop()
        table.start()
        assert post(table.player, "odds", request="check lunk brawn hard")["success"] > 0


def test_a_port_in_use_is_a_clear_error(table):
    ran = command("serve", "--port", table.port, "--campaign", table.campaign)
    assert (ran.status, "it is in use" in ran.err) == (2, True)


def test_a_call_may_be_given_its_characters_and_is_made_once(table):
    def call(request, key):
        body = {"request": request, "characters": ["myra", "gruff"]}
        return table.referee.post("/api/calls", json=body, headers={"Idempotency-Key": key}).json()

    myra, gruff = calls = call("attribute con hard", "con")
    assert myra["request"] == "exp-classic.attribute score=12 level=3 difficulty=hard"
    assert call("attribute con hard", "con") == calls
    assert table.player.post(f"/api/calls/{myra['id']}/answer").json()["title"] == "Myra (CON)"
    assert call("attribute con hard", "con") == [gruff]
    plain = call("d20+@gruff.con", "dice")[0]
    roll = table.player.post(f"/api/calls/{plain['id']}/answer", json={"faces": [2]}).json()
    assert (roll["title"], roll["outcome"]) == ("Myra", 17)


def test_the_referee_can_find_a_players_entry(table):
    post(table.referee, "roll", request="d6", visibility="secret")
    theirs = post(table.player, "roll", request="d20+@mod", variables={"mod": 2})
    (ours,) = table.referee.get("/api/log?last=1").json()
    assert ours["id"] > ours["public_id"] == theirs["id"]
    assert table.referee.post("/api/undo").status_code == 200
    assert table.player.get(f"/api/log/{theirs['id']}").json()["undone_by"] == theirs["id"] + 1
    assert table.player.get(f"/api/log/{theirs['id'] + 2}").status_code == 404
    assert table.player.get("/api/log?outcome=hit").status_code == 400


def test_a_players_dice_are_limited_in_the_whole_action(table):
    for request in ("1001d6", "exp-classic.save-toxin everyone intensity=900"):
        refusal = table.player.post("/api/roll", json={"request": request}).json()["error"]
        assert (refusal["code"], "1,000" in refusal["message"]) == ("past-limit", True)
    assert len(post(table.referee, "roll", request="1001d6")["faces"]) == 1001


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the workers in /proc.")
def test_work_ends_with_its_client_and_with_the_server(tmp_path):
    def running(pid):
        with suppress(OSError):
            return ") Z" not in Path(f"/proc/{pid}/stat").read_text()

    def soon(condition):
        assert any(condition() or time.sleep(0.05) for _ in range(1200))

    def workers():
        tasks = Path(f"/proc/{table.process.pid}/task").glob("*/children")
        return [pid for task in tasks for pid in task.read_text().split() if running(pid)]

    def ask():
        connection = http.client.HTTPConnection("127.0.0.1", table.port)
        token = {"Authorization": f"Bearer {table.links['player_token']}"}
        connection.request("POST", "/api/simulate", '{"request": "slow.wait"}', token)
        soon(started.exists)
        started.unlink()
        return connection

    started = tmp_path / "started"
    (tmp_path / "slow.py").write_text(
        "from rollwright import Dice, rule\n"
        "@rule\n"
        "def wait(dice: Dice) -> int:\n"
        f"    open({str(started)!r}, 'w').close()\n"
        "    while True: pass\n"
    )
    Campaign.create(tmp_path / "game.rollwright", "olde").close()
    with Served(tmp_path / "game.rollwright", "--load", tmp_path / "slow.py") as table:
        ask().close()
        with closing(ask()):  # It could not start if the first were still there.
            left = workers()
            assert len(left) == 2
            table.stop(signal.SIGKILL)
        soon(lambda: not any(map(running, left)))


def test_a_worker_answers_without_the_heavy_libraries(table):
    """The table has up to three, and each would pay for them."""
    program = f"""
import sys
from rollwright.web.worker import Campaign, answer
opened = lambda _: Campaign({str(table.campaign)!r})
print(answer(opened, "player", "odds", dict(request="attribute myra dex"), "json")[0], *sys.modules)
"""
    status, *modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert status == "200"
    assert {"_hashlib", "_ssl", "numpy", "pydantic", "rich"}.isdisjoint(modules)


def test_a_huge_answer_leaves_its_fractions_out(table):
    with Campaign(table.campaign) as campaign:
        for request, has_fractions in (("3d100", True), ("300d100", False)):
            status, _, body = answer(
                lambda _: campaign, "player", "odds", {"request": request}, "json"
            )
            assert (status, b"probability" in body) == (200, has_fractions)


@pytest.mark.parametrize(
    ("route", "text"), [("party", "Name,DEX\nZoë,9\n"), ("tables", "d1,Who\n1,Zoë\n")]
)
def test_an_import_takes_an_encoding(table, route, text):
    def imported(**query):
        params, content = {"file": "who.csv", **query}, text.encode("utf-16le")
        return table.referee.post(f"/api/{route}/import", params=params, content=content)

    assert "?encoding=" in imported().json()["error"]["message"]
    assert imported(encoding="klingon").json()["error"]["code"] == "invalid-request"
    assert "Read as utf-16" in imported(encoding="utf-16le").text
    assert "Zoë" in str(table.referee.get(f"/api/{route}").json())
    assert table.referee.post("/api/undo", json={}).status_code == 200


def test_a_huge_sweeps_view_is_bounded(table):
    found = post(table.player, "sweep", request="d2 > @a+@b", vary={"a": "1..60", "b": "1..50"})
    (panel,) = found["view"]["panels"]
    assert (len(found["cells"]), sum(len(c["texts"]) for c in panel["columns"][1:])) == (3000, 2000)
    assert found["view"]["left_out"] == ["1,000 more cells left out; the CSV lists each."]


def test_a_request_in_parts(table):
    parts = {"rule": "attribute", "sides": [["Myra"]], "attributes": ["dex"]}
    parts["arguments"] = {"difficulty": "hard", "level": 1}
    read = post(table.player, "requests", **parts)
    assert read["text"] == "attribute @myra field:dex difficulty=hard level=1"
    assert read["requests"] == ["exp-classic.attribute score=14 level=1 difficulty=hard"]
    assert post(table.player, "roll", **parts)["request"] == read["requests"][0]
    assert post(table.player, "odds", **parts)["success"] == 15 / 30
    assert post(table.player, "forecast", **parts)["figure"] == "50.0%"
    for body, status in [
        ({**parts, "request": "d6"}, 400),
        ({"sides": [["Myra"]]}, 400),
        ({"request": "d6", "sides": [["Myra"]]}, 422),
    ]:
        assert table.player.post("/api/roll", json=body).status_code == status


def test_a_question_is_refused_with_the_status_that_an_action_would_have(table):
    assert table.referee.post("/api/waiting/over/advice").status_code == 409
    (call,) = post(table.referee, "calls", request="d20", visibility="blind")
    assert table.player.post(f"/api/calls/{call['id']}/forecast").status_code == 403
    assert table.referee.delete(f"/api/calls/{call['id']}").status_code == 204


def test_a_policy_needs_an_aim(table):
    asked = {"request": "coc7.check skill=30 may-push", "policy": True}
    refused = table.player.post("/api/odds", json=asked)
    assert refused.status_code == 422 and '"aim": "success"' in refused.json()["error"]["message"]
    assert post(table.player, "odds", **asked, aim="success")["policy"]


def test_a_variable_need_not_be_whole(table):
    asked = {"request": "d6*@share", "variables": {"share": 0.5}}
    assert post(table.player, "odds", **asked)["mean"] == 1.75
    assert post(table.player, "roll", **asked, faces=[4])["outcome"] == 2
    for route in ("odds", "roll"):
        endless = json.dumps(asked).replace("0.5", "Infinity")
        assert table.player.post(f"/api/{route}", content=endless).status_code == 422
