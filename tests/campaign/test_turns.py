"""Turns, conditions, and changes to several characters at once."""

import pytest
from campaigns import health, refusal
from command import command

from rollwright import IllegalRequest

DUEL = """
from typing import Annotated, NamedTuple
from rollwright import Dice, Field, FromSheet, People, Sheet, rule

class Deal(NamedTuple):
    outcome: int
    scores: tuple[int, ...]
    labels: tuple[str, ...]

@rule
def deal(dice: Dice, people: Annotated[People, FromSheet("speed")]) -> Deal:
    scores = tuple(dice.roll("d10") + one.score for one in people)
    return Deal(max(scores), scores, tuple(f"card {score}" for score in scores))

SHEET = Sheet(
    [Field("speed", int)],
    initiative=deal,
    initiative_each_round=True,
    is_dead=lambda she: she["speed"] < 0,
)
"""


def order(seat):
    turns = seat.turns()
    return turns["round"], turns["turn"], [row["key"] for row in turns["order"]]


def conditions(campaign, name):
    return campaign.character(name)["fields"].get("conditions")


def test_by_a_request_with_ties_as_named(classic):
    entries = classic.start_turns("bolt myra gruff", by="d6+@self.level", faces=[5, 3, 6])
    assert [entry.outcome for entry in entries] == [6, 6, 8, None]
    assert order(classic) == (1, "gruff-stone", ["gruff-stone", "bolt", "myra"])
    assert str(entries[-1]).endswith("The order is Gruff Stone (8), Bolt (6), Myra (6).")
    seen = [(classic.next_turn(), order(classic)[:2])[1] for _ in range(3)]
    assert seen == [(1, "bolt"), (1, "myra"), (2, "gruff-stone")]
    classic.add_to_turns("ogre", by="d20", faces=[7])
    assert order(classic)[2] == ["gruff-stone", "ogre", "bolt", "myra"]


def test_by_hand(classic):
    classic.start_turns(["gruff", "myra"], by="hand")
    classic.add_to_turns("bolt")
    classic.move_in_turns("bolt", 1)
    assert order(classic) == (1, "gruff-stone", ["bolt", "gruff-stone", "myra"])
    classic.remove_from_turns("gruff")
    assert order(classic) == (1, "myra", ["bolt", "myra"])
    classic.remove_from_turns("myra")
    assert order(classic) == (2, "bolt", ["bolt"])
    classic.end_turns()
    assert classic.turns() is None
    classic.start_turns(scores={"myra": 3, "bolt": "12"})
    assert order(classic)[2] == ["bolt", "myra"]


def test_each_step_can_be_undone(classic):
    classic.set_condition("myra", "dazed", 1)
    states = [classic.state()]
    for act in (
        lambda: classic.start_turns(by="d20"),
        *[classic.next_turn] * 3,
        lambda: classic.add_to_turns("ogre"),
        lambda: classic.remove_from_turns("bolt"),
        lambda: classic.rename_character("myra", "Mira"),
        classic.end_turns,
    ):
        act()
        states.append(classic.state())
    assert conditions(classic, "mira") is None
    for state in states[-2::-1]:
        classic.undo()
        now = classic.state()
        assert now["turns"] == state["turns"]
        assert sorted(map(str, now["characters"])) == sorted(map(str, state["characters"]))


def test_an_earlier_turn_is_not_undone_from_under_a_later(classic):
    classic.start_turns(by="hand")
    (first,) = classic.next_turn()
    classic.next_turn()
    assert "has changed the turns" in str(refusal(classic.undo, first.id))


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda c: c.start_turns(), "already"),
        (lambda c: c.add_to_turns("myra"), "already"),
        (lambda c: c.add_to_turns(), "at least one"),
        (lambda c: c.add_to_turns("bolt", by="attribute awe"), "no whole number"),
        (lambda c: c.add_to_turns(scores={"bolt": "high"}), "whole number"),
        (lambda c: c.remove_from_turns("bolt"), "not taking turns"),
        (lambda c: c.move_in_turns("myra", 3), "from 1 to 2"),
        (lambda c: c.set_condition("myra", "a, b"), "not one condition"),
        (lambda c: c.set_condition("myra", "prone", 0), "`rounds`"),
        (lambda c: c.end_condition("myra", "prone"), "as they are"),
        (lambda c: c.copy_character("myra", 101), "from 1 to 100"),
        (lambda c: c.hurt("myra, nobody", 1), "no character called `nobody`"),
        (lambda c: c.hurt("red except red", 1), "leaves nobody"),
        (lambda c: c.rename_character("myra", "BOLT"), "already"),
    ],
)
def test_what_is_refused_changes_nothing(classic, act, words):
    classic.start_turns("red", by="hand")
    before = classic.state(), list(classic.log())
    assert words in str(refusal(act, classic))
    assert (classic.state(), list(classic.log())) == before


def test_a_condition_lasts_through_so_many_of_her_own_turns(classic):
    classic.start_turns("myra gruff", by="hand")
    classic.set_condition(["myra", "gruff"], "Dazed", 1)
    classic.set_condition("gruff", "poisoned for 2 rounds")
    classic.set_condition("gruff", "prone")
    had = []
    for _ in range(4):
        classic.next_turn()
        had.append((conditions(classic, "myra"), conditions(classic, "gruff")))
    assert had == [
        ("Dazed (1 round)", "Dazed (1 round), poisoned (2 rounds), prone"),
        ("Dazed (1 round)", "poisoned (1 round), prone"),
        (None, "poisoned (1 round), prone"),
        (None, "prone"),
    ]
    assert "Gruff Stone's conditions: prone." in str(classic.roll("attribute gruff dex")[0])


def test_the_dead_and_the_removed_take_no_turn(classic):
    classic.start_turns("myra gruff bolt ogre", by="hand")
    classic.set_condition("gruff", "dead")
    classic.remove_character("myra")
    assert order(classic) == (1, "bolt", ["gruff-stone", "bolt", "ogre"])
    classic.next_turn()
    assert order(classic)[:2] == (1, "ogre")
    assert [entry.title for entry in classic.roll("attribute everyone awe")] == ["Bolt (AWE)"]


def test_players_see_the_turns_without_the_hidden(classic):
    player = classic.seat("player")
    classic.start_turns("ogre myra", by="hand")
    assert order(player) == (1, "myra", ["myra"])
    told = list(player.log())
    classic.next_turn()
    assert list(player.log()) == told
    classic.next_turn()
    assert order(player) == (2, "myra", ["myra"]) and order(classic)[1] == "ogre"
    classic.set_character("ogre", hidden=None)
    assert order(player) == order(classic)


def test_one_roll_for_all_that_is_made_again_each_round(start, tmp_path):
    (tmp_path / "duel.py").write_text(DUEL)
    duel = start("duel", load=[tmp_path / "duel.py"])
    for name in ("Al", "Bo", "Cy"):
        duel.set_character(name, speed=1)
    duel.start_turns(faces=[2, 9, 5])
    assert [row["label"] for row in duel.turns()["order"]] == ["card 10", "card 6", "card 3"]
    duel.next_turn()
    duel.set_character("al", speed=-1)
    assert refusal(duel.next_turn, faces=[]).code == "need-faces"
    duel.next_turn(faces=[1, 4])
    assert order(duel) == (2, "cy", ["cy", "bo", "al"])
    assert [row["label"] for row in duel.turns()["order"]] == ["card 5", "card 2", ""]


def test_four_from_one(classic):
    (entry,) = classic.copy_character("bolt", 3)
    assert [change["key"] for change in entry.changes] == ["bolt-2", "bolt-3", "bolt-4"]
    assert classic.character("bolt 4")["fields"] == classic.character("bolt")["fields"]
    assert classic.copy_character("bolt 2")[0].changes[0]["key"] == "bolt-5"
    classic.hurt("bolt 2 bolt 3", 1)
    assert [health(classic, f"bolt {n}")[0] for n in (2, 3, 4)] == [24, 24, 25]


@pytest.mark.parametrize(
    ("whom", "hurt"),
    [
        ("party", "myra gruff bolt"),
        ("everyone except bolt", "myra gruff"),
        ("everyone but myra and gruff stone", "bolt"),
        ("red", "myra gruff"),
        ("team:red, ogre", "myra gruff ogre"),
        ("ogre and myra", "myra ogre"),
        ("gruff stone blue", "gruff bolt"),
        (["myra", "Myra", "ogre"], "myra ogre"),
    ],
)
def test_several_are_hurt_by_one_roll_in_one_action(classic, whom, hurt):
    names = ["myra", "gruff", "bolt", "ogre"]
    before = {name: health(classic, name)[0] for name in names}
    classic.hurt(whom, "2d4", faces=[1, 2])
    assert {n: before[n] - health(classic, n)[0] for n in names} == {
        name: 3 * (name in hurt.split()) for name in names
    }
    assert "ogre" not in "".join(str(e.as_dict()) for e in classic.seat("player").log()).lower()
    classic.undo()
    assert {name: health(classic, name)[0] for name in names} == before


def test_a_field_for_several(classic):
    classic.set_character("team:red", {"level+": 1})
    assert [classic.character(name)["fields"]["level"] for name in ("myra", "gruff")] == [4, 3]
    assert [e.title for e in classic.roll("attribute party except myra, bolt awe")] == [
        "Gruff Stone (AWE)"
    ]


def test_she_keeps_her_log_her_player_and_her_place_under_a_new_name(classic):
    classic.set_player("Ann", ["myra"])
    classic.start_turns(by="hand")
    (save,) = classic.roll("save-toxin myra intensity=9", faces=[20, "=11"])
    assert "Myra is now called Mira." in str(classic.rename_character("myra", "Mira")[0])
    classic.set_character("Myra", dex=1, new=True)
    classic.roll("attribute myra dex")
    classic.rename_character("mira", "Red Mira")
    classic.apply(save.id)
    assert health(classic, "red mira") == (19, None)
    assert classic.party()[0]["name"] == "Red Mira" and order(classic)[1] == "red-mira"
    assert classic.players() == [{"name": "Ann", "characters": ["Red Mira"]}]
    for seat in (classic, classic.seat(player="Ann")):
        kinds = ["change", "roll", "change", "change", "apply"]
        assert [entry.kind for entry in seat.log(character="red mira")] == kinds
        assert [entry.kind for entry in seat.log(character="red mira", last=4)] == kinds[1:]


def test_a_name_that_was_changed_in_hiding_leads_players_nowhere(classic):
    classic.roll("attribute bolt awe")
    classic.set_character("bolt", hidden=True)
    classic.rename_character("bolt", "Stranger")
    classic.set_character("stranger", hidden=None)
    told = [entry.as_dict() for entry in classic.seat("player").log(character="stranger")]
    assert len(told) == 1 and "bolt" not in str(told).lower()


def test_the_commands(classic):
    ran = command("turns", "start", "myra=17", "gruff stone", "--by", "d20", "--faces", "4")
    assert ran.out.endswith("Round 1: Myra's turn. The order is Myra (17), Gruff Stone (4).\n")
    assert command("condition", "gruff", "stone", "poisoned", "--rounds", "2").status == 0
    assert "Gruff Stone's turn" in command("turns", "next").out
    assert command("turns", "show").out.splitlines() == [
        "Round 1",
        "  Myra         17  HPS 30 of 30",
        "> Gruff Stone   4  HPS 40 of 40; poisoned (2 rounds)",
    ]
    for words in (
        "turns add bolt=9",
        "turns move bolt 1",
        "turns remove myra",
        "party copy bolt --copies 2",
        "party rename myra Mira",
        "heal party 1",
        "condition gruff poisoned --end",
        "note They rest.",
        "party sheet mira",
        "turns end",
    ):
        assert command(*words.split()).status == 0, words
    assert "rollwright turns start" in command("turns", "next").err


def test_a_move_to_her_own_place_is_not_logged(classic):
    classic.start_turns("myra, gruff", by="hand")
    assert refusal(classic.move_in_turns, "gruff", 2).code == "illegal-request"


def test_a_typed_score_is_not_ranked_beside_a_card(start):
    campaign = start("year-zero")
    campaign.import_example_party()
    campaign.start_turns(scores={"halvard": 9, "nessa": 2})
    with pytest.raises(IllegalRequest, match="can't be ranked beside `card 1`"):
        campaign.add_to_turns("tam", faces=[1])
    campaign.end_turns()
    with pytest.raises(IllegalRequest, match="A plain score, such as 9"):
        campaign.start_turns("nessa", scores={"halvard": 9})


def test_the_games_own_deal_is_from_one_deck_even_by_name(start):
    campaign = start("year-zero")
    campaign.import_example_party()
    for seed in range(10):
        campaign.start_turns("everyone", by="initiative", seed=seed)
        cards = [row["label"] for row in campaign.turns()["order"]]
        assert len(set(cards)) == len(cards) > 2
        campaign.end_turns()


def test_a_saved_request_called_initiative_is_still_her_own(start):
    campaign = start("dnd5e")
    campaign.import_example_party()
    campaign.save_request("initiative", "d6+20")
    campaign.start_turns("tamsin", by="initiative", faces=[3])
    assert campaign.turns()["order"][0]["score"] == 23


def test_a_status_that_is_a_condition_too_is_shown_once(start):
    campaign = start("savage")
    campaign.import_example_party()
    campaign.start_turns("juno, bandit", by="hand")
    campaign.hurt("bandit", 1)
    assert command("turns", "show").out.lower().count("incapacitated") == 1


@pytest.mark.parametrize(
    ("condition", "is_doubted"), [("wounded 1", False), ("frightened 3", False), ("stuned 2", True)]
)
def test_a_conditions_number_is_no_part_of_its_spelling(start, condition, is_doubted):
    campaign = start("pf2e")
    campaign.set_character("Al", hp=5)
    assert ("no condition" in campaign.set_condition("al", condition)[0].explanation) == is_doubted
