"""A model as a campaign's referee, and as one of its players."""

import json
import re

import pytest
import schemas
from jsonschema import Draft202012Validator

from rollwright import Campaign
from rollwright.campaign.sharing.seat import may
from rollwright.mcp_server.fitting import fitted
from rollwright.mcp_server.station import Setup
from rollwright.mcp_server.toolbox import tools_of

READ_ONLY = {
    *("party", "sheet", "turns", "log", "waiting", "advice", "rules"),
    *("odds", "simulate", "sweep", "find", "compare"),
}
A_PLAYERS = {*READ_ONLY, "roll", "choose", "answer_call", "note"}
SWORD = "Sword: +5 1d8+3 slashing"


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "ours.rollwright")


@pytest.fixture
def ours(path):
    with Campaign.create(path, "dnd5e") as campaign:
        campaign._store.rows("PRAGMA synchronous = OFF")
        campaign.set_character("Myra", dex=14, hp=20, ac=16, attacks=SWORD)
        campaign.set_character("Gruff", dex_mod=-1, hp=30, ac=14, inspiration=True)
        campaign.set_character("Goblin", dex=12, hp=12, ac=13, foe=True)
        campaign.set_character("Lurker", dex=18, hp=9, ac=11, foe=True, hidden=True)
        campaign.set_table("loot", [["d2", "Loot"], ["1", "A nail"], ["2", "A gem"]])
        campaign.set_table("traps", [["d2", "Trap"], ["1", "Pit"], ["2", "Dart"]], hidden=True)
        campaign.set_player("Ann", ["Myra"])
        campaign.set_player("Bo", ["Gruff"])
        yield campaign


@pytest.fixture
def referee(ours, connect, path):
    return connect(campaign=path)


@pytest.fixture
def ann(ours, connect, path):
    return connect(campaign=path, player="Ann")


def hp(campaign, name):
    return campaign.character(name)["fields"]["hp"]


def test_each_tool_is_described_and_marked(referee):
    tools = referee.tools()
    assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == READ_ONLY
    destructive = {name for name, tool in tools.items() if tool.annotations.destructive_hint}
    assert destructive >= {"hurt", "undo", "override", "set_character", "remove_character"}
    assert destructive.isdisjoint({*READ_ONLY, "note"})
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
        assert 20 < len(tool.description) < 2_000  # Some clients cut a longer one.
        arguments = tool.input_schema["properties"]
        assert all(argument["description"] for argument in arguments.values())
        assert not any(re.search("load|file|path", name) for name in arguments)
    assert all(hasattr(Campaign, tool.method) for tool in tools_of(Setup("any")).values())
    assert "referee of a campaign of `dnd5e`" in referee.client.instructions
    assert len(referee.client.instructions) < 2_000


def test_a_player_is_offered_only_what_her_seat_allows(ours, connect, path, ann):
    assert set(ann.tools()) == A_PLAYERS and "You are Ann" in ann.client.instructions
    assert ann.refusal("hurt", name="Myra", amount=1)["code"] == "forbidden"
    ours.allow_players(sheets=True)
    keeping = {"hurt", "heal", "set_character", "set_condition", "end_condition"}
    assert set(connect(campaign=path, player="Ann").tools()) == A_PLAYERS | keeping
    assert ann.call("hurt", name="Myra", amount=1)[1]["who"] == "Ann" and hp(ours, "Myra") == 19
    assert ann.refusal("hurt", name="Gruff", amount=1)["code"] == "forbidden"
    ours.allow_players(sheets=False, apply=True)
    assert set(connect(campaign=path, player="Ann").tools()) == A_PLAYERS | {"apply"}


def test_a_tool_that_is_not_offered_is_refused_by_the_seat(ours, ann):
    sent = {"name": "Myra", "characters": "Myra", "id": "1", "place": 1, "request": "d6"}
    closed = [t for t in tools_of(Setup("any")).values() if not may("player", t.method, True)]
    assert len(closed) > 12
    for tool in closed:
        arguments = {key: sent[key] for key in tool.schema.get("required", ())}
        assert ann.refusal(tool.name, **arguments)["code"] == "forbidden"
    assert len(list(ours.log())) == 6


def test_an_attack_and_its_corrections(ours, referee):
    request = "attack Myra sword vs Goblin"
    text, entry = referee.call("roll", request=request, faces=[8, 4])
    assert entry == ours.entry(7).as_dict() and text == str(ours.entry(7))
    assert (entry["result"], entry["who"]) == ({"outcome": "hit", "damage": 7}, "referee")
    schemas.check("entry", entry)
    assert hp(ours, "Goblin") == 12
    referee.call("apply")
    assert hp(ours, "Goblin") == 5
    referee.call("override", entry=7, fields={"damage": 2}, why="A glancing blow")
    assert hp(ours, "Goblin") == 10
    referee.call("undo")
    assert hp(ours, "Goblin") == 5
    referee.call("heal", name="Goblin", amount="1d4", faces=[3])
    referee.call("hurt", name="Myra, Goblin", amount=2)
    assert (hp(ours, "Goblin"), hp(ours, "Myra")) == (6, 18)
    referee.call("roll", request=request, faces=[8, 1], apply=True)
    assert hp(ours, "Goblin") == 2


def test_characters_and_turns(ours, referee):
    referee.call("set_character", name="Wolf", fields={"hp": 11, "foe": True, "pelt": "grey"})
    referee.call("set_character", name="Wolf", fields={"hp-": 1, "pelt": None})
    assert hp(ours, "Wolf") == 10 and "pelt" not in ours.character("Wolf")["fields"]
    referee.call("copy_character", name="Wolf")
    referee.call("start_turns", characters="Myra, Goblin", scores={"Gruff": 20}, faces=[5, 9])
    referee.call("add_to_turns", characters="Wolf 2", by="d6", faces=[1])
    referee.call("set_condition", name="Goblin", condition="prone", rounds=1)
    assert "Goblin's turn" in referee.call("next_turn")[0]
    text, data = referee.call("turns")
    assert [(one["name"], one["score"]) for one in data["turns"]["order"]] == [
        *(("Gruff", 20), ("Goblin", 10), ("Myra", 7), ("Wolf 2", 1))
    ]
    assert re.search(r"> Goblin .*prone", text)
    assert "the turn of Goblin" in referee.call("party")[0]
    assert "`end_turns`" in referee.refusal("start_turns")["message"]
    referee.call("end_condition", name="Goblin", condition="prone")
    referee.call("move_in_turns", name="Myra", place=1)
    referee.call("remove_from_turns", characters="Gruff")
    referee.call("remove_character", name="Wolf 2")
    assert [one["name"] for one in ours.turns()["order"]] == ["Myra", "Goblin"]
    assert not ours.sheet("Goblin")["conditions"]
    referee.call("end_turns")
    assert referee.call("turns") == ("Nobody is taking turns.", {"turns": None})


def test_what_a_model_reads_before_it_rolls(referee):
    text, data = referee.call("party")
    assert "- Myra (played by Ann): HP 20 of 20" in text and "- Lurker (foe, hidden)" in text
    assert "table.loot" in text and data["characters"][3]["hidden"] is True
    text, data = referee.call("sheet", name="myra")
    assert "She can roll `attack` with one of: sword." in text and SWORD in text
    assert data["values"]["dex-mod"] == 2
    assert "`attack CHARACTER ATTRIBUTE vs OPPONENT`" in referee.call("rules", name="attack")[0]
    assert "max-hp" in referee.call("rules", name="dnd5e")[1]["sheet_fields"]
    assert referee.call("rules", name="traps")[1]["name"] == "table.traps"
    assert "everyone" in referee.call("rules", name="campaign")[0]
    assert "`party`" in referee.refusal("sheet", name="Zed")["message"]


def test_a_player_rolls_as_herself(ours, ann):
    _, entry = ann.call("roll", request="check dex dc=12", faces=[10])
    assert (entry["who"], entry["sides"][0], entry["outcome"]) == ("Ann", ["myra"], "success")
    for arguments in {"character": "Gruff"}, {"seed": 1}, {"visibility": "secret"}:
        assert ann.refusal("roll", request="check dex dc=12", **arguments)["code"] == "forbidden"
    text, entry = ann.call("roll", request="d20", visibility="blind")
    assert entry["outcome"] is None and "only the referee sees" in text
    ours.remove_player("Ann")
    assert ann.refusal("roll", request="d20")["code"] == "forbidden"


def test_a_player_learns_nothing_that_is_hidden(referee, ann):
    _, secret = referee.call("roll", request="d1+4000", visibility="secret")
    referee.call("note", text="The Lurker waits", visibility="secret")
    referee.call("start_turns", characters="Myra, Lurker", by="hand")
    seen = [ann.call(tool) for tool in ("party", "turns", "log", "waiting", "rules")]
    seen.append(ann.call("rules", name="table"))
    assert "loot" in json.dumps(seen) and not re.search("(?i)lurker|traps|4001", json.dumps(seen))
    for tool, arguments in (
        ("sheet", {"name": "Lurker"}),
        ("rules", {"name": "table.traps"}),
        ("odds", {"request": "attack Myra sword vs Lurker"}),
        ("odds", {"request": "table.traps"}),
    ):
        assert ann.refusal(tool, **arguments)["code"] == "invalid-request"
    # With +2 she needs a 10.
    assert ann.call("odds", request="check dex dc=12")[1]["success"] == 0.55
    referee.call("reveal", entry=secret["id"])
    assert "4001" in ann.call("log")[0]


def test_a_called_roll_waits_for_its_player_and_then_for_her_choice(ours, referee, connect, path):
    _, called = referee.call("call_for_roll", request="save everyone dex dc=15", apply=True)
    myras, gruffs = (call["id"] for call in called["calls"])
    bo = connect(campaign=path, player="Bo")
    assert f"Called roll {gruffs}, for Gruff" in bo.call("waiting")[0]
    assert bo.refusal("answer_call", id=myras)["code"] == "forbidden"
    _, text, data = bo.result("answer_call", id=gruffs, faces=[3])
    # With -1 he needs a 16.
    assert data["error"]["code"] == "need-choice" and "25.0% to succeed" in text

    again = connect(campaign=path, player="Bo")
    text, data = again.call("waiting")
    assert f"Waiting roll {data['waiting'][0]['id']}, of Gruff" in text
    assert again.call("advice")[1]["best"] == "reroll"
    _, entry = again.call("choose", option="reroll", faces=[16])
    assert [one["face"] for one in entry["faces"]] == [3, 16] and entry["success"]
    assert ours.character("Gruff")["fields"]["inspiration"] == "no"
    referee.call("withdraw_call", id=myras)
    assert referee.call("waiting")[0] == "Nothing waits."


def test_a_group_roll_tells_those_that_ended_beside_the_one_that_waits(ours, referee):
    _, text, data = referee.result("roll", request="save everyone dex dc=15", faces=[13, 3])
    assert data["entries"][0]["title"] == "Myra (DEX)" and data["error"]["title"] == "Gruff (DEX)"
    assert text.startswith("#7 Myra (DEX)") and "\nGruff (DEX)\n" in text
    asked_again = referee.refusal("roll", request="save Gruff dex dc=15")
    assert asked_again["id"] == data["error"]["id"]
    assert referee.call("settle")[1]["outcome"] == "failure"
    referee.refusal("roll", request="save Gruff dex dc=15", faces=[2])
    referee.call("withdraw_roll")
    assert ours.waiting() == [] and len(list(ours.log())) == 8


def test_a_long_log_comes_in_pages_with_no_gaps(referee):
    text, data = referee.call("roll", request="20d6", times=100)
    assert "#7 " in text and "#106 " in text and data["left_out"]
    numbers, arguments = [], {}
    for _ in range(10):
        text, page = referee.call("log", last=100, **arguments)
        numbers[:0] = [entry["id"] for entry in page["entries"]]
        if "earlier" not in page:
            break
        arguments = {"before": int(re.search(r'"before": (\d+)', text)[1])}
    assert numbers == list(range(1, 107)) and arguments
    assert referee.call("log", entry=50)[1]["steps"]
    assert [one["id"] for one in referee.call("log", after=104)[1]["entries"]] == [105, 106]
    assert [one["id"] for one in referee.call("log", character="Gruff")[1]["entries"]] == [2]


def test_a_huge_sheet_is_cut_and_says_so(ours, referee):
    ours.set_character("Myra", {f"tale{n}": "word " * 300 for n in range(100)})
    for tool, arguments in ("sheet", {"name": "Myra"}), ("log", {}), ("undo", {}):
        assert referee.call(tool, **arguments)[1]["left_out"]


def test_long_text_keeps_both_its_ends():
    text = fitted("\n".join(f"line {n}" for n in range(5000)), {}).text
    lines = text.splitlines()
    (missing,) = re.findall(r"\[([\d,]+) lines are left out here", text)
    assert (lines[0], lines[-1]) == ("line 0", "line 4999")
    assert len(lines) - 1 + int(missing.replace(",", "")) == 5000
    text = fitted("1 + " * 9000 + "1 = 9001", {}).text
    assert text.endswith("= 9001") and "characters are left out" in text
