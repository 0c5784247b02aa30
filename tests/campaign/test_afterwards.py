"""Secrets, players and turns, once a character is renamed or removed, or an action undone."""

import json

import pytest
from campaigns import refusal

from rollwright import Campaign
from rollwright.formats.party import party_text


def told(campaign):
    return json.dumps([entry.as_dict() for entry in campaign.seat().log()]).lower()


def having(campaign):
    return {player["name"]: player["characters"] for player in campaign.players()}


@pytest.mark.parametrize("field", ["hid\u200bden", "f\u200boe", "te\u2060am"])
def test_no_spelling_lets_a_player_set_the_referees_fields(classic, field):
    classic.set_player("Ann", ["myra"])
    classic.allow_players(sheets=True)
    ann = classic.seat(player="Ann")
    assert refusal(ann.set_character, "myra", {field: "yes"}).code == "forbidden"


@pytest.mark.parametrize("whom", ["myra", "myra, gruff"])
def test_an_amount_from_a_hidden_sheet(classic, whom):
    classic.hurt(whom, "d4+@ogre.mstr", faces=[1])
    assert classic.seat().character("myra")["fields"]["hps"] == 30 - 4
    assert "ogre" not in told(classic)


@pytest.mark.parametrize("going", ["rename_character", "remove_character"])
def test_her_own_rolls_are_not_revealed_once_she_has_gone(classic, going):
    hit, shock = classic.roll("to-hit bolt vs ogre d30", faces=[900, 30, 99], apply=True)
    assert shock.title == "Ogre"
    getattr(classic, going)("ogre", *["King"] * (going == "rename_character"))
    classic.reveal(hit.id)
    assert [entry.title for entry in classic.seat().log(kind="roll")] == ["Bolt against Ogre"]


def test_a_roll_that_waited_stays_secret_once_she_has_gone(example):
    dnd = example("dnd5e")
    asking = refusal(dnd.roll, "attack brannoch warhammer vs hound", choices=[], faces=[2])
    assert asking.code == "need-choice"
    dnd.remove_character("hound")
    assert dnd.settle(None, faces=[])[0].visibility == "secret"
    assert "hound" not in told(dnd)


def test_overruling_a_revealed_roll_keeps_her_new_name_back(classic):
    (hit,) = classic.roll("to-hit bolt vs ogre d6", faces=[900, 3])
    classic.reveal()
    classic.rename_character("ogre", "Usurper")
    classic.override(hit.id, "miss")
    assert [entry.sides for entry in classic.seat().log(kind="override")] == [[["bolt"], ["ogre"]]]
    assert "usurper" not in told(classic)


def test_a_weapon_that_takes_a_hidden_value_is_rolled_in_secret(example):
    dnd = example("dnd5e")
    dnd.set_character("tamsin", attacks="Hex: bonus=@hound.str 1d6; Jab: bonus=@self.str 1d4")
    assert dnd.roll("attack tamsin hex vs warden")[0].visibility == "secret"
    assert dnd.roll("attack tamsin jab vs warden")[0].visibility == "public"


def test_undoing_a_new_name_keeps_her_player_of_now_and_her_place(classic):
    names = [one["name"] for one in classic.party()]
    classic.set_player("Ann", ["myra"])
    classic.rename_character("myra", "Mira")
    classic.set_player("Ben", ["mira"])
    (undo,) = classic.undo()
    assert having(classic) == {"Ann": [], "Ben": ["Myra"]}
    assert [one["name"] for one in classic.party()] == names
    classic.set_player("Ann", ["myra"])
    classic.undo(undo.id)
    assert having(classic) == {"Ann": ["Mira"], "Ben": []}


def test_nobody_inherits_the_player_of_a_character_who_was_undone(classic):
    classic.set_character("Kit", dex=9)
    classic.set_player("Ann", ["kit"])
    (undo,) = classic.undo()
    classic.undo(undo.id)
    assert having(classic) == {"Ann": ["Kit"]}
    classic.undo()
    classic.set_character("Kit", foe=True)
    assert having(classic) == {"Ann": []}


def test_a_turn_that_is_inherited_counts_down_her_conditions(classic):
    classic.set_condition("gruff", "dazed", 2)
    classic.start_turns("myra, gruff, bolt", by="hand")
    classic.remove_character("myra")
    classic.next_turn()
    (gruff, *_) = classic.state()["characters"]
    assert gruff["conditions"] == [{"name": "dazed", "rounds": 1}]


@pytest.mark.parametrize("leaves_the_party", [False, True])
def test_cards_are_dealt_again_though_the_last_of_a_round_has_left(example, leaves_the_party):
    savage = example("savage")
    savage.start_turns(scores={"juno": 3, "tobias": 2, "pim": 1})
    savage.next_turn()
    savage.next_turn()
    if leaves_the_party:
        savage.remove_character("pim")
    entries = savage.next_turn() if leaves_the_party else savage.remove_from_turns("pim")
    turns = savage.turns()
    assert entries[0].sides == [["juno-marsh", "big-tobias"], []]
    assert (turns["round"], turns["turn"]) == (2, turns["order"][0]["key"])
    assert all(row["label"] for row in turns["order"])


def test_undoing_turns_does_not_call_them_unseen(classic):
    classic.start_turns("myra, gruff", by="d6")
    assert "unseen" not in str(classic.undo()[0])


def test_one_unfit_value_does_not_stop_adding_to_another(start):
    dnd = start("dnd5e")
    dnd.set_character("al", ac="chain", gold=5)
    dnd.set_character("al", {"ac": 16, "gold+": 2})
    assert dnd.character("al")["fields"] == {"str": 3, "ac": 16, "gold": 7}


def test_a_new_name_may_start_with_everyone(classic):
    assert refusal(classic.set_character, "everyone except kti", dex=3).code == "invalid-request"
    classic.set_character("Everyone Else", dex=3)
    assert classic.character("everyone else")["fields"] == {"dex": 3}


@pytest.mark.parametrize(
    "words", ["vs fire elemental fire", "vs al fire", "vs fire elemental fire magical"]
)
def test_a_word_that_is_in_a_name_keeps_its_meaning_in_a_request_from_sheets(start, words):
    dnd = start("dnd5e")
    dnd.set_character("Fire Elemental", ac=13)
    dnd.set_character("Bo")
    (request,) = dnd.requests(f"attack bo {words} bonus=5 damage=1d8")
    assert "damage-type=fire" in request


@pytest.mark.parametrize(
    ("game", "ours", "theirs"),
    [("savage", ["3+clubs", "ace+hearts"], ["king+spades"]), ("year-zero", [7, 2], [4])],
)
def test_a_deal_looks_the_same_to_players_if_someone_hidden_is_in_it(tmp_path, game, ours, theirs):
    seen = []
    for place, lurkers in enumerate([[], ["Lurker"]]):
        with Campaign.create(tmp_path / str(place), game) as campaign:
            for name in ("Al", "Bo", *lurkers):
                campaign.set_character(name, hidden=name in lurkers)
            campaign.start_turns(["Al", "Bo", *lurkers], faces=ours + theirs * len(lurkers))
            player = campaign.seat("player")
            seen.append([[{**e.as_dict(), "time": 0} for e in player.log()], player.turns()])
    assert seen[0] == seen[1]
    assert [row["name"] for row in seen[0][1]["order"]] == ["Bo", "Al"]


@pytest.mark.parametrize(
    ("game", "held", "free"), [("savage", "ace+hearts", "ace+clubs"), ("year-zero", 2, 3)]
)
def test_a_latecomer_draws_no_card_that_is_held(start, game, held, free):
    campaign = start(game)
    for name in ("Al", "Bo"):
        campaign.set_character(name)
    campaign.start_turns("al", faces=[held])
    assert refusal(campaign.add_to_turns, "bo", faces=[held]).code == "invalid-faces"
    campaign.add_to_turns("bo", faces=[free])
    assert [row["name"] for row in campaign.turns()["order"]] == ["Al", "Bo"]
    assert [difference for _, difference in campaign.verify()] == [None, None]


def test_foes_are_those_in_sight_who_are_alive(classic):
    assert "No living foe" in str(refusal(classic.hurt, "foes", 1))
    for name, fields in {"Rat": {}, "Bat": {}, "Husk": {"conditions": "dead"}}.items():
        classic.set_character(name, foe=True, hps=50, con=9, dex=3, **fields)
    assert [entry.sides[0] for entry in classic.hurt("foes", 1)] == [["rat"], ["bat"]]
    assert [e.sides[0] for e in classic.roll("attribute foes except rat dex")] == [["bat"]]
    classic.start_turns("myra foes", by="hand")
    assert [row["key"] for row in classic.turns()["order"]] == ["myra", "rat", "bat"]
    classic.set_character("bolt", team="Foes")
    assert [entry.sides[0] for entry in classic.hurt("foes", 1)] == [["bolt"]]


def test_a_condition_that_is_nearly_the_games_gets_a_remark(start):
    dnd = start("dnd5e")
    assert "Did you mean `poisoned`?" in str(dnd.set_condition("al", "poisond")[0])
    assert not dnd.set_condition("al", "Prone")[0].remarks
    assert not dnd.set_condition("al", "hexed by the witch")[0].remarks


@pytest.mark.parametrize("game", ["coc7", "dnd5e", "exp-classic", "shadowrun5", "vampire5"])
def test_the_party_fits_a_terminal_and_loses_no_number(start, game):
    campaign = start(game)
    campaign.import_example_party()
    party = campaign.party()
    text = party_text(party)
    assert max(map(len, text.splitlines())) <= 120
    numbers = {key for one in party for key, v in one["fields"].items() if type(v) is int}
    assert numbers <= set(text.split())


def test_a_word_that_is_read_as_a_name_says_so(start):
    dnd = start("dnd5e")
    dnd.set_character("Fire Elemental")
    (entry,) = dnd.roll("attack fire bonus=5 ac=15 damage=1d8", faces=[2])
    assert entry.sides[0] == ["fire-elemental"] and "`damage-type=fire`" in entry.explanation


def test_a_title_gives_a_skill_only_to_whoever_uses_it(start):
    fate = start("fate")
    fate.set_character("Al", shoot=3, fight=1)
    fate.set_character("Bo", shoot=1, fight=2, athletics=2)
    assert fate.roll("attack al shoot vs bo")[0].title == "Al (SHOOT) against Bo"
    assert fate.roll("attack al shoot vs bo athletics")[0].title.endswith("Bo (ATHLETICS)")
