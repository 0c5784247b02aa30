"""Secrets go by who is named, and not by words."""

import json
import random
import re
import sqlite3
from contextlib import closing

import pytest
from campaigns import refusal, started

from rollwright import CampaignRequest, RollwrightError


def saved_for_players(campaign):
    return set(campaign.seat("player").saved_requests())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("stab", "to-hit zoe vs myra 2d6"),
        ("stab", "to-hit myra vs ZOË's 2d6"),
        ("stab", "d6+@zoe.dex"),
        ("stab", "attribute myra dex bonus=@zoe.dex"),
        ("stab", "attribute dex bonus=zoe:1"),
        ("stab", "attribute lurkers dex"),
        ("stab", "d6 # for Zoe"),
        ("stab", "d6[Zoë]"),
        ("zoe-stab", "d6"),
    ],
)
def test_a_saved_request_is_withheld_while_whom_it_names_is(classic, name, text):
    classic.set_character("Zoë", dex=3, team="Lurkers", hidden=True)
    assert "don't get it" in classic.save_request(name, text)[0].explanation
    assert (saved_for_players(classic), classic.state()["withheld"]["saved"]) == (set(), [name])
    classic.set_character("zoe", hidden=None)
    assert saved_for_players(classic) == {name}
    classic.set_character("zoe", hidden=True)
    classic.remove_character("zoe")
    assert saved_for_players(classic) == set()


def test_a_word_of_a_hidden_name_hides_nothing(classic):
    classic.set_character("Goblin 2", dex=3, hidden=True)
    assert classic.save_request("longsword", "d8+2")[0].explanation == ""
    assert "a part of Goblin 2" in classic.save_request("goblin-bane", "d8")[0].explanation
    classic.save_request("spot", "attribute everyone awe")
    classic.remove_character("goblin")
    assert saved_for_players(classic) == {"longsword", "goblin-bane", "spot"}


def test_a_request_that_was_saved_without_its_names_goes_by_its_words(classic, tmp_path):
    classic.set_character("Zoë 2", dex=3, hidden=True)
    old = {"stab": "to-hit zoe vs myra 2d6", "longsword": "d8+2", "zoes-bite": "d4"}
    with closing(sqlite3.connect(tmp_path / "exp-classic.rollwright")) as file, file:
        rows = [
            (key, json.dumps({"request": text, "dialect": "rollwright"}))
            for key, text in old.items()
        ]
        file.executemany("INSERT INTO things VALUES ('saved', ?, 1, ?)", rows)
    assert saved_for_players(classic) == {"longsword"}


def test_a_reason_given_in_secret_stays_secret(classic):
    (roll,) = classic.roll("attribute myra dex", faces=[5], visibility="secret")
    classic.override(roll.id, "failure", why="The ogre tripped her")
    classic.reveal()
    classic.override(roll.id, "success", why="Said aloud")
    told = list(classic.seat("player").log(last=3))
    assert [entry.outcome for entry in told] == ["success", "failure", "success"]
    assert [entry.explanation for entry in told[1:]] == ["", "Said aloud"]


def test_a_table_can_be_kept_from_the_players(classic):
    player = classic.seat("player")
    classic.set_table("plot", [["d1", "Plot"], ["1", "The butler"]])
    classic.set_table("rumour", [["d1", "Rumour"], ["1", "[[table.plot]]"]])
    classic.set_table("loot", [["d1", "Loot"], ["1", "A nail"]])
    classic.save_request("gossip", "rumour")
    assert list(player.odds("rumour")) == ["The butler"]
    classic.hide_table("plot")
    classic.set_table("plot", [["d1", "Plot"], ["1", "The butler did it"]])
    assert classic.state()["withheld"] == {"tables": ["plot", "rumour"], "saved": ["gossip"]}
    assert classic.roll("rumour")[0].visibility == "secret"
    (call,) = classic.call("plot")
    seen = [player.state(), player.catalog(), player.answer_call(call["id"])[0].as_dict()]
    seen += [entry.as_dict() for entry in player.log()]
    assert not re.search("butler|plot|rumour|gossip", json.dumps(seen), re.IGNORECASE)
    for text in ("plot", "table.plot", "rumour", "gossip", CampaignRequest("table.plot")):
        for ask in (player.odds, player.roll, player.simulate):
            assert refusal(ask, text).code == "invalid-request"
    assert "plot" not in str(refusal(player.roll, "table.plo"))
    assert player.roll("loot")[0].outcome == "A nail"
    classic.hide_table("plot", hidden=False)
    assert player.roll("gossip")[0].outcome == "The butler did it"
    classic.undo(classic.hide_table("loot")[0].id)
    assert sorted(player.state()["tables"]) == ["loot", "plot", "rumour"]


@pytest.mark.parametrize(
    "who",
    [
        "ref\u200beree",
        "REFEREE\u2060",
        "r e f e r e e",
        "Ｒeferee",
        "rеferee",
        "réferee\ufe0f",
        "The Referee",
    ],
)
def test_a_player_cannot_pass_for_the_referee(classic, who):
    assert refusal(classic.seat("player").roll, "d6", who=who).code == "forbidden"


def test_a_name_that_takes_no_room_is_no_name(classic):
    player = classic.seat("player")
    names = [player.roll("d6", who=who)[0].who for who in ("\u200b\u3164", "🎲", "Referee's cat")]
    assert names == ["player", "🎲", "Referee's cat"]


# Each shares a word, or most of one, with something that the players can see.
SPELLINGS = [
    "Zoë",
    "Goblin 2",
    "Myra's Shadow",
    "Hard Man",
    "Long Sword",
    "Dexter",
    "Red Cap",
    "Bolts",
]
GUESSES = ["zoe", "goblin", "shadow", "man", "cap", "bolts", "dexter", "zugzug", "myr", "sword"]


def evening(path, hidden, seed):
    """All that a player sees. The referee knows her own character by the whole name."""
    choose, seen = random.Random(seed).choice, []
    with started(path, "exp-classic", seed=seed) as referee:
        player = referee.seat("player")
        referee.set_character(
            hidden, dex=9, con=9, pstr=9, hps=900, armour=500, hidden=True, new=True
        )
        hers = f'"{hidden}"'
        referees = [
            lambda: referee.roll(f"attribute {hers} dex"),
            lambda: referee.roll(CampaignRequest("attribute", [[hidden, "Myra"]], ["dex"])),
            lambda: referee.roll(f"to-hit {hers} vs @myra d4", apply=True),
            lambda: referee.call(f"to-hit @myra vs {hers} d4"),
            lambda: referee.save_request("ambush", f"to-hit {hers} vs @myra d4"),
            lambda: referee.save_request("longsword", "d8+2"),
            lambda: referee.save_request("dodge", "attribute field:dex difficulty=hard"),
            lambda: referee.save_request("rally", "attribute team:red field:pstr"),
            lambda: referee.set_character(choose(["Zoey", "Goblins", "Dextr"]), level=1),
            lambda: referee.hurt(hidden, 1),
            lambda: referee.undo(),
        ]
        players = [
            lambda: player.roll(f"attribute {choose(GUESSES)} dex"),
            lambda: player.roll(f"{choose(GUESSES)} dex"),
            lambda: player.roll(f"d6+@{choose(GUESSES)}.dex"),
            lambda: player.roll(choose(["ambush", "longsword", "dodge myra", "rally", "ambus"])),
            lambda: player.roll("attribute dex", character=choose(GUESSES)),
            lambda: player.odds("attribute myra dex hard").success,
            lambda: player.character(choose(GUESSES)),
        ]
        for _ in range(25):
            choose(referees)()
            try:
                seen.append(str(choose(players)()))
            except RollwrightError as error:
                seen.append(error.as_dict())
            state = player.state()
            seen.append({**state, "calls": [{**call, "id": ""} for call in state["calls"]]})
        return seen + [{**entry.as_dict(), "time": ""} for entry in player.log()]


@pytest.mark.parametrize("seed", range(len(SPELLINGS)))
def test_a_players_view_does_not_depend_on_how_a_hidden_name_is_spelt(tmp_path, seed):
    plain = evening(tmp_path / "plain.rollwright", "Zugzug", seed)
    assert evening(tmp_path / "other.rollwright", SPELLINGS[seed], seed) == plain
    assert any(isinstance(one, dict) and one.get("kind") == "roll" for one in plain)


@pytest.mark.parametrize(("whose", "seen_as"), [("myra", "public"), ("ogre", "blind")])
def test_a_call_is_blind_only_if_it_cites_a_hidden_sheet(classic, whose, seen_as):
    (call,) = classic.call(f"attribute myra dex bonus=@{whose}.con")
    classic.seat("player").answer_call(call["id"])
    assert [entry.visibility for entry in classic.log(last=1)] == [seen_as]
