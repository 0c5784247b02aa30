"""Players with links and characters of their own, with no server in between."""

import inspect
import json

import pytest
from campaigns import health, refusal
from command import command

from rollwright import Campaign
from rollwright.campaign.sharing.seat import refuse

PUSH = """
from rollwright import Dice, rule

@rule
def dare(dice: Dice) -> int:
    face = dice.roll("d6")
    return face if dice.choose(["keep", "again"]) == "keep" else dice.roll("d6")
"""


@pytest.fixture
def table(start, tmp_path):
    (tmp_path / "luck.py").write_text(PUSH)
    campaign = start("exp-classic", load=[tmp_path / "luck.py"])
    campaign.set_player("Ann", ["myra"])
    campaign.set_player("Ben", ["gruff"])
    return campaign


@pytest.fixture
def ann(table):
    return table.seat(player="Ann")


@pytest.fixture
def ben(table):
    return table.seat(player="ben")


def test_her_own_seat_knows_her_character(table, ann):
    assert ann.requests("attribute dex hard") == table.requests("attribute myra dex hard")
    assert (
        ann.roll("d20+@self.dex", faces=[1])[0].outcome
        == 1 + table.character("myra")["fields"]["dex"]
    )
    assert ann.sheet() == ann.sheet("myra")
    table.set_player("Ann", ["myra", "gruff"])
    assert code(ann.roll, "attribute dex hard") == code(ann.sheet) == "invalid-request"
    table.start_turns(["gruff", "myra"], by="hand")
    assert ann.sheet() == ann.sheet("gruff")


def code(act, *arguments, **options):
    return refusal(act, *arguments, **options).code


def rolls(seat):
    return [(entry.id, entry.request) for entry in seat.log(kind="roll")]


def test_she_rolls_for_her_own_and_for_those_that_nobody_has(table, ann):
    assert ann.roll("attribute myra dex", who="Ben")[0].who == "Ann"
    assert ann.roll("attribute bolt awe")[0].title == "Bolt (AWE)"
    assert ann.roll("to-hit myra vs gruff d6")[0].sides == [["myra"], ["gruff-stone"]]
    before = rolls(table)
    for request in ("attribute gruff dex", "attribute everyone awe", "d20+@gruff.dex"):
        assert code(ann.roll, request) == "forbidden"
    assert code(ann.roll, "combine myra gruff pstr") == "forbidden"
    assert code(ann.roll, "attribute dex", character="Gruff Stone") == "forbidden"
    assert rolls(table) == before
    assert ann.odds("attribute gruff dex").success > 0


def test_plain_dice_that_cite_another_bear_only_her_name(ann):
    (entry,) = ann.roll("d20+@myra.dex vs @gruff.dex")
    assert (entry.title, entry.sides, entry.cites) == (
        "Myra",
        [["myra"], []],
        ["myra", "gruff-stone"],
    )


def test_a_foe_is_the_referees(table, ann):
    table.set_character("bolt", foe=True)
    assert code(ann.roll, "attribute bolt awe") == code(ann.claim, ["bolt"]) == "forbidden"
    assert [entry.sides[0] for entry in table.roll("attribute everyone awe")] == [
        ["myra"],
        ["gruff-stone"],
    ]


def test_the_shared_link_works_for_those_that_nobody_has(table):
    shared = table.seat("player")
    assert shared.roll("attribute bolt awe", who="Cy")[0].who == "Cy"
    assert code(shared.roll, "attribute myra dex") == "forbidden"
    assert code(shared.roll, "d6", visibility="private") == "forbidden"
    assert shared.roll("d6", who="аnn")[0].who == "аnn (shared link)"


def test_joining(table):
    shared = table.seat("player")
    for name, characters, wanted in [
        ("ANN", [], "conflict"),
        ("The Referee", [], "invalid-request"),
        ("\u3164", [], "invalid-request"),
        ("Cy", ["myra"], "forbidden"),
        ("Cy", ["ogre"], "invalid-request"),
    ]:
        assert code(shared.join, name, characters) == wanted
    assert [player["name"] for player in table.players()] == ["Ann", "Ben"]
    joined = shared.join("Cy", ["bolt"], key="first try")
    assert joined == {"name": "Cy", "characters": ["Bolt"], "token": table.token(player="Cy")}
    assert shared.join("Cy", ["bolt"], key="first try") == joined
    assert code(shared.join, "Cy", key="another") == code(shared.join, "Cy") == "conflict"
    assert code(table.seat(player="Cy").join, "Di") == "forbidden"


def test_the_referee_reassigns_replaces_and_removes(table, ann, ben):
    tokens = {name: table.token(player=name) for name in ("Ann", "Ben")}
    assert table.set_player("Ben", ["myra", "bolt"])["token"] == tokens["Ben"]
    assert table.players() == [
        {"name": "Ann", "characters": []},
        {"name": "Ben", "characters": ["Myra", "Bolt"]},
    ]
    assert code(ann.roll, "attribute myra dex") == "forbidden"
    assert ann.claim(["gruff"])["characters"] == ["Gruff Stone"]
    assert table.replace_token(player="Ann") != tokens["Ann"]
    assert table.token(player="Ben") == tokens["Ben"]
    ben.roll("d6", visibility="private")
    table.remove_player("Ben")
    table.set_player("Ben")
    assert code(ben.state) == code(ben.roll, "d6") == "forbidden"
    assert rolls(table.seat(player="Ben")) == []
    assert ann.roll("attribute myra dex")


def test_a_private_roll_is_for_her_and_the_referee(table, ann, ben):
    start = len(list(ben.log()))
    (hers,) = ann.roll("d100", visibility="private")
    table.roll("d4")
    assert hers.visibility == "private" and hers.outcome == table.entry(hers.id + 1).outcome
    assert rolls(ann) == [(start + 1, "d100"), (start + 2, "d4")]
    assert rolls(ben) == rolls(table.seat("player")) == [(start + 1, "d4")]
    table.reveal()
    assert rolls(ben) == [(start + 1, "d4"), (start + 2, "d100")]
    assert len(rolls(ann)) == 2


def test_what_follows_from_a_private_roll_stays_with_her(table, ann, ben):
    ann.roll("save-toxin myra intensity=9", faces=[20, "=11"], visibility="private")
    start = len(list(ben.log()))
    table.apply()
    table.override(None, "success", why="antidote")
    table.undo()
    assert [e.kind for e in ann.log(last=4)] == ["roll", "apply", "override", "undo"]
    assert "antidote" in str(next(ann.log(kind="override")))
    told = json.dumps([entry.as_dict() for entry in ben.log(after=start)])
    assert '"hps": 19' in told and "toxin" not in told and "antidote" not in told


def test_the_referee_rolls_privately_with_each(table, ann, ben):
    table.roll("attribute myra gruff awe", visibility="private")
    table.undo()
    for seat, name, other in ((ann, "Myra", "Gruff"), (ben, "Gruff", "Myra")):
        roll, undo = seat.log(last=2)
        assert roll.undone_by == undo.id and name in undo.title
        assert other not in json.dumps([roll.as_dict(), undo.as_dict()])
    assert code(table.roll, "attribute bolt awe", visibility="private") == "illegal-request"
    assert table.roll("to-hit myra vs ogre d6", visibility="private")[0].visibility == "secret"


def test_a_call_is_for_whoever_plays_her(table, ann, ben):
    (call,) = table.call("attribute myra dex")
    assert [one["may_answer"] for seat in (ann, ben) for one in seat.state()["calls"]] == [
        True,
        False,
    ]
    assert code(ben.answer_call, call["id"]) == "forbidden"
    assert code(table.seat("player").answer_call, call["id"]) == "forbidden"
    assert ann.answer_call(call["id"])[0].who == "Ann"
    (call,) = table.call("combine myra gruff pstr")
    assert ben.answer_call(call["id"])[0].who == "Ben"
    (call,) = table.call("attribute myra awe", visibility="private")
    assert ben.state()["calls"] == []
    assert str(refusal(ben.answer_call, call["id"])) == str(refusal(ben.answer_call, "none"))
    assert ann.answer_call(call["id"])[0].visibility == "private"


def test_a_roll_that_waits_is_hers_alone(table, ann, ben):
    need = refusal(ann.roll, "dare", choices=[], visibility="private")
    for other in (ben, table.seat("player")):
        assert other.waiting() == []
        assert code(other.choose, need.id, "again") == code(other.advice, need.id) == "conflict"
    (entry,) = table.choose(need.id, "keep")
    assert (entry.who, entry.visibility) == ("Ann", "private")
    assert (len(rolls(ann)), rolls(ben)) == (1, [])


def test_each_has_her_own_idempotency_keys(ann, ben):
    hers = ann.once("1", lambda: ann.roll("d100", visibility="private"))
    assert ben.once("1", lambda: ben.roll("d4"))[0].request == "d4"
    assert ann.once("1", pytest.fail) == hers


def test_keeping_her_own_sheet(table, ann):
    acts = [
        lambda name: ann.set_character(name, level=4),
        lambda name: ann.hurt(name, 2),
        lambda name: ann.heal(name, 1),
        lambda name: ann.set_condition(name, "prone"),
        lambda name: ann.end_condition(name, "prone"),
    ]
    assert {code(act, "myra") for act in acts} == {"forbidden"}
    table.allow_players(sheets=True)
    for act in acts:
        assert act("myra")[0].who == "Ann"
        assert {code(act, name) for name in ("gruff", "bolt", "everyone")} == {"forbidden"}
        assert str(refusal(act, "ogre")) == str(refusal(act, "agre")).replace("agre", "ogre")
    assert health(table, "myra") == (29, None)
    assert ann.heal("myra", 0)[0].who == ann.roll("d6", who="Ben")[0].who == "Ann"
    assert table.seat(player="Ann", who="Ben").note("Hi")[0].who == "Ann"
    assert len(ann.set_character("myra", level=4)) == 1
    for fields in ({"NPC": True}, {"foe": True}, {"side": "lurkers"}):
        assert code(ann.set_character, "myra", fields) == "forbidden"
    assert code(ann.set_character, "myra", new=True) == "forbidden"
    assert code(ann.hurt, "myra", "d6", seed=1) == "forbidden"
    assert code(table.seat("player").hurt, "bolt", 1) == "forbidden"


def test_applying_her_own_rolls(table, ann, ben):
    save = {"request": "save-toxin myra intensity=9", "faces": [20, "=11"]}
    assert code(ann.roll, **save, apply=True) == code(ann.apply) == "forbidden"
    table.allow_players(apply=True)
    table.roll("d6", visibility="secret")
    (roll,) = ann.roll(**save)
    assert code(ben.apply, roll.id) == "forbidden"
    assert ann.apply(roll.id)[0].refers == roll.id
    assert health(table, "myra") == (19, None)
    assert f"#{roll.id} " in str(refusal(ann.apply))
    ann.roll("save-toxin myra intensity=2", faces=[20, "=3"], apply=True)
    assert health(table, "myra") == (16, None)
    assert (
        code(ann.roll, "save-toxin myra intensity=2", apply=True, visibility="blind") == "forbidden"
    )


HERS = {"claim", "apply", "set_character", "hurt", "heal", "set_condition", "end_condition"}


def test_her_own_link_opens_only_what_is_listed(table, ann):
    table.allow_players(sheets=True, apply=True)
    shared = table.seat("player")
    methods = [name for name, one in vars(Campaign).items() if inspect.isfunction(one)]
    differing = {
        name
        for name in methods
        if not name.startswith("_")
        and (getattr(ann, name) is refuse) != (getattr(shared, name) is refuse)
    }
    assert differing == HERS


def test_a_restored_backup_brings_no_removed_link_back(table, tmp_path):
    removed, kept = table.token(player="Ben"), table.token(player="Ann")
    table.backup(tmp_path / "copy")
    table.remove_player("Ben")
    Campaign.restore(path := tmp_path / "exp-classic.rollwright", tmp_path / "copy")
    with Campaign(path) as restored:
        assert restored.token(player="Ann") == kept and restored.token(player="Ben") != removed


def test_notes(table, ann, ben):
    table.note("They camp.")
    table.note("The ogre waits.", visibility="secret")
    ann.note("I pocket\x1b the key.", visibility="private")
    assert [entry.title for entry in ben.log(kind="note")] == ["They camp."]
    assert str(list(ann.log(kind="note"))[-1]).endswith("Note: I pocket\\x1b the key. [private]")
    assert code(ann.note, "x", visibility="secret") == "forbidden"
    assert code(table.note, " ") == "invalid-request"


def test_the_commands(classic):
    ran = command("players", "set", "Ann", "myra", "gruff stone")
    assert "Ann has Myra and Gruff Stone." in ran.out and classic.token(player="Ann") in ran.out
    assert command("players", "new-link", "Ann").status == 0
    assert classic.token(player="Ann") not in ran.out
    assert "may keep" in command("players", "allow", "--sheets", "yes").out
    command("roll", "attribute", "myra", "dex", "--private")
    command("roll", "attribute", "ogre", "pstr")
    shown = {
        flags: command("log", "--kind", "roll", *flags).out
        for flags in [(), ("--player", "Ann"), ("--players",)]
    }
    assert [("Myra" in out, "Ogre" in out) for out in shown.values()] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    assert command("players", "remove", "Ann").status == 0
    assert "players show" in command("players", "remove", "Ann").err
