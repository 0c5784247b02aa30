"""Where two features meet over an evening: overrides with choices, and turns with the party."""

import pytest
from campaigns import refusal


def values(campaign, name, *keys):
    return [campaign.sheet(name)["values"].get(key) for key in keys]


def order(campaign):
    turns = campaign.turns()
    return turns["round"], turns["turn"], [row["key"] for row in turns["order"]]


def test_a_push_still_does_its_harm_when_the_roll_is_overruled(example):
    campaign = example("year-zero")
    faces = [1, 2, 3, 4, 1, 1, 1, 6, 2, 1]  # Two 1s on base dice, and one on her tool's.
    campaign.roll("nessa survival tool", faces=faces, choices=["push"], apply=True)
    pushed = campaign.override_fields(None, "failure")["properties"]["pushed"]
    assert pushed == {"enum": ["yes", "no"], "default": "yes"}
    (ruling,) = campaign.override(None, "failure")
    assert (ruling.result["successes"], ruling.result["pushed"]) == (0, True)
    assert values(campaign, "nessa", "wits", "tool-bonus", "willpower") == [4 - 2, 1 - 1, 2]


def test_a_hit_that_only_an_invoke_could_give_does_no_harm_once_overruled(example):
    campaign = example("fate")
    asked = "bram coal shovel vs bruiser opponent-bonus=10"  # 4 + 4 against 2 + 10 - 4 is a tie.
    campaign.roll(asked, faces=[1] * 4 + [-1] * 4, choices=["+2", "keep"], apply=True)
    assert values(campaign, "bruiser", "physical-stress") == [2]
    campaign.override(None, "tie")
    assert values(campaign, "bruiser", "physical-stress") == [0]
    assert values(campaign, "bram", "fate-points") == [3 - 1]


def test_a_failure_that_the_dice_could_not_give_needs_its_damage(example):
    campaign = example("exp-revised")
    campaign.roll("save gruff intensity=9", faces=[3], apply=True)  # CON 17 alone reaches 9.
    assert campaign.override_fields(None, "failure")["required"] == ["damage"]
    assert "`damage`" in refusal(campaign.override, None, "failure").problem
    campaign.override(None, "failure", fields={"damage": 20})
    assert values(campaign, "gruff", "hps") == [48 - 20]


def test_a_total_past_the_dice_is_not_left_a_failure(example):
    campaign = example("dnd5e")
    campaign.roll("total oriel str dc=15", faces=[3])
    assert campaign.override(None, 17)[0].result["passed"] is True
    assert campaign.override(None, 30)[0].result["passed"] is None


@pytest.mark.parametrize(
    ("game", "asked", "ruled"),
    [
        ("dnd5e", "warden glaive vs oriel", {"damage": -2}),
        ("dnd5e", "damage vs oriel 2d6", {"outcome": -2}),
        ("pf2e", "hulk branch vs dagny", {"damage": -2}),
        ("pf2e", "ilvane heal vs dagny", {"outcome": -2}),
        ("coc7", "cultist knife vs ada", {"damage": -2}),
        ("coc7", "sanity ada 1/1d3", {"loss": -2}),
        ("savage", "bandit pistol vs juno", {"outcome": "wounded", "wounds": -2}),
        ("savage", "soak juno wounds=1", {"soaked": -2}),
        ("shadowrun5", "resist moth 12S", {"damage": -2}),
        ("fate", "bruiser cosh vs bram", {"damage": -2}),
        ("year-zero", "robber club vs nessa", {"damage": -2}),
        ("vampire5", "rook fists vs cosima", {"damage": -2}),
        ("genesys", "guard baton vs pim", {"damage": -2}),
        ("blades", "vice odile", {"outcome": -2, "overindulges": False}),
    ],
)
def test_no_amount_below_zero_is_applied(example, game, asked, ruled):
    campaign = example(game)
    campaign.roll(asked, seed=1)
    error = refusal(campaign.override, None, fields=ruled, apply=True)
    assert "0 or more, not -2" in error.problem


def test_the_second_of_two_attackers_finds_her_shaken(example):
    campaign = example("savage")
    campaign.copy_character("bandit")
    asked = "attack bandit, bandit 2 vs juno shooting 2d6"
    rolls = campaign.roll(asked, faces=[5, 3, 4] * 2, apply=True)  # Each does 7 to Toughness 6.
    assert [roll.outcome for roll in rolls] == ["shaken", "wounded"]
    assert values(campaign, "juno", "wounds") == [1]


def test_overruling_initiative_says_that_the_order_stays(example):
    campaign = example("dnd5e")
    _, oriels, _ = campaign.start_turns("tamsin, oriel", faces=[15, 10])
    assert "order of turns stays" in campaign.override(oriels.id, 20)[0].explanation


@pytest.mark.parametrize(
    "arrive",
    [
        lambda c: c.copy_character("bone warden"),
        lambda c: c.set_character("Bone Warden 2", ac=10),
        lambda c: c.import_party(b"Name,AC\nBone Warden 2,10\n"),
        lambda c: c.rename_character("ysolde", "Bone Warden 2"),
    ],
)
def test_a_newcomer_does_not_get_the_turn_of_one_who_had_her_name(example, arrive):
    campaign = example("dnd5e")
    campaign.copy_character("warden")
    campaign.set_condition("oriel", "prone", 1)
    campaign.start_turns(scores={"bone warden 2": 20, "oriel": 10, "tamsin": 5})
    campaign.remove_character("bone warden 2")
    arrive(campaign)
    assert order(campaign) == (1, "oriel", ["oriel", "tamsin"])
    campaign.next_turn()
    assert campaign.sheet("oriel")["conditions"] == []
    for _ in range(3):
        campaign.undo()
    assert order(campaign) == (1, "bone-warden-2", ["bone-warden-2", "oriel", "tamsin"])


def test_a_new_name_does_not_bring_the_turn_of_one_who_had_it(example):
    campaign = example("dnd5e")
    campaign.start_turns(scores={"ysolde": 20, "oriel": 10, "tamsin": 5})
    campaign.remove_character("ysolde")
    campaign.rename_character("tamsin", "Ysolde")
    assert order(campaign) == (1, "oriel", ["oriel", "ysolde"])


@pytest.mark.parametrize(
    ("first", "option", "then", "dice", "is_mixed"),
    [
        ({"faces": [7, 7]}, "push", {}, "typed", True),
        ({"faces": [7, 7]}, "push", {"faces": [2, 2]}, "typed", False),
        ({"faces": [7, 7]}, "stop", {}, "typed", False),
        ({"seed": 1}, "push", {}, "seeded", True),
    ],
)
def test_an_entry_says_where_later_dice_came_from(start, first, option, then, dice, is_mixed):
    campaign = start("coc7")
    waits = refusal(campaign.roll, "check skill=2 may-push", choices=[], **first)
    (entry,) = campaign.choose(waits.id, option, **then)
    assert entry.as_dict()["dice"] == dice
    assert ("were generated, after a choice" in str(entry)) == is_mixed


def test_a_number_that_is_taken_off_is_told_as_what_then_counts(start):
    campaign = start("coc7")
    campaign.set_character("Cultist", con=50, siz=60)
    assert "hp 11 -> 8" in str(campaign.hurt("cultist", 3)[-1])
    assert "hp 8 -> 11" in str(campaign.undo()[-1])
