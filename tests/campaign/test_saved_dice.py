"""Dice that are saved by name take who rolls them, and answers to their queries."""

import pytest
from campaigns import refusal

from rollwright import CampaignRequest

SHOT = "d20+@{dex}+?{Extra bonus|0}-?{Cover|None,0|Half-way,2|Full,5}"


@pytest.fixture
def saved(classic):
    classic.save_request("stab", "d4+@self.dex")
    classic.save_request("shot", SHOT)
    classic.save_request("axe", "d8 # chop")
    classic.save_request("blast", "?{Dice}+1")
    return classic


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("stab myra", [("Myra", 15)]),
        ("stab gruff stone +2", [("Gruff Stone", 10)]),
        ("stab red", [("Myra", 15), ("Gruff Stone", 8)]),
        ("stab @myra @gruff-stone # at the rope", [("Myra", 15), ("Gruff Stone", 8)]),
        ("axe bolt", [("Bolt", 1)]),
        ("axe +3", [("", 4)]),
        ("axe fire", [("", 1)]),
        ("shot myra", [("Myra", 15)]),
        ("shot cover=full myra", [("Myra", 10)]),
        ("shot myra Extra_Bonus=-3 cover=2 +1", [("Myra", 11)]),
        ('blast dice="d6 + 4"', [("", 6)]),
    ],
)
def test_the_words_after_the_name(saved, text, rolls):
    entries = saved.roll(text, faces=[1] * len(rolls))
    assert [(entry.title, entry.outcome) for entry in entries] == rolls


def test_taps_and_their_line_and_a_call_agree(saved):
    tapped = CampaignRequest("shot", [["Myra"]], arguments={"extra-bonus": 4, "cover": "Half-way"})
    for request in (tapped, str(tapped)):
        assert saved.roll(request, faces=[1])[0].outcome == 1 + 14 + 4 - 2
        assert min(saved.odds(request)) == 17
        (call,) = saved.call(request)
        assert min(saved.odds_of_call(call["id"])) == 17
        assert saved.seat("player").answer_call(call["id"], faces=[1])[0].outcome == 17


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("shot myra covr=full", "no query `covr`"),
        ("shot myra cover=some", "not `some`"),
        ("shot myra cover=full cover=none", "given twice"),
        ("blast", "has no default"),
        ("stab", "nobody is named"),
        (CampaignRequest("axe", arguments={"bonus": 1}), "plain dice"),
    ],
)
def test_a_slip_is_refused(saved, request_, cause):
    assert cause in str(refusal(saved.roll, request_))


def test_a_name_has_the_rights_and_the_secrecy_of_any_roll(saved):
    assert saved.roll("axe ogre")[0].visibility == "secret"
    saved.set_player("Ann", ["Myra"])
    player = saved.seat("player")
    assert refusal(player.roll, "axe myra").code == "forbidden"
    told = str(refusal(player.roll, "axe ogre"))
    saved.remove_character("Ogre")
    assert told == str(refusal(player.roll, "axe ogre"))


def test_a_comment_in_another_dialect_stays_one(classic):
    classic.save_request("axe", "1d8", dialect="avrae")
    assert [entry.title for entry in classic.roll("axe red")] == [""]


def test_each_one_is_compared_with_her_own_numbers(saved):
    for request in ("stab red", CampaignRequest("stab", [["Myra", "Gruff Stone"]])):
        assert [odds.mean for odds in saved.compare(request).odds] == [16.5, 9.5]
    for other in ("shot myra", "shot myra cover=none"):
        assert "differently" in str(refusal(saved.compare, "shot myra cover=full", other))


def test_the_page_is_told_what_to_ask(saved):
    found = saved.state()["left_open"]
    assert {name: one["needs_roller"] for name, one in found.items()} == {
        "stab": True,
        "shot": True,
        "blast": False,
    }
    cover = found["shot"]["queries"]["properties"]["cover"]
    assert (cover["enum"], cover["default"]) == (["None", "Half-way", "Full"], "None")
    assert found["blast"]["queries"]["required"] == ["dice"]
