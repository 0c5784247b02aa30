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
        ("stab myra & gruff", [("Myra", 15), ("Gruff Stone", 8)]),
        ("axe # myra", [("", 1)]),
        ("shot myra cover=full, extra-bonus=1", [("Myra", 11)]),
        ("shot myra extra-bonus=@gruff.level", [("Myra", 17)]),
        ("shot red extra-bonus=@self.level", [("Myra", 18), ("Gruff Stone", 10)]),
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


def test_a_reason_straight_after_the_name_names_nobody(saved):
    saved.save_request("dodge", "attribute dex")
    (entry,) = saved.roll("dodge # for gruff", character="Myra")
    assert entry.request == "exp-classic.attribute score=14 level=3 # for gruff"


def test_a_number_is_nobody(saved):
    saved.set_character("Goblin #2", dex=3)
    saved.set_character("🐉", dex=5)
    saved.set_character("X", dex=1)
    assert [(e.title, e.outcome) for e in saved.roll("axe x 2", faces=[3])] == [("", 6)]
    assert [(e.title, e.success) for e in saved.roll("axe > 2", faces=[3])] == [("", True)]
    assert [e.outcome for e in saved.roll("stab goblin #2 🐉", faces=[1, 1])] == [4, 6]
    for text in ("axe 2", "axe gruff 2"):
        assert "left over" in str(refusal(saved.roll, text))
    assert "no character" in str(refusal(saved.hurt, "gruff 2", 1))


@pytest.mark.parametrize(
    ("dice", "dialect"),
    [("d8[axe #1]", None), ("d8+?{# of foes|0}", None), ("1d8 \\ chop", "roll20")],
)
def test_more_notation_is_not_lost_in_a_label_or_a_comment(classic, dice, dialect):
    classic.save_request("axe", dice, dialect=dialect)
    for request, total in (("axe +2", 3), (CampaignRequest("axe", reason="the door"), 1)):
        assert classic.roll(request, faces=[1])[0].outcome == total


def test_an_answer_may_cite_a_sheet(saved):
    saved.save_request("try", "d4+?{With|@{dex}|@{pstr}}")
    offered = saved.state()["left_open"]["try"]["queries"]["properties"]["with"]["enum"]
    tapped = [CampaignRequest("try", [["Myra"]], arguments={"with": one}) for one in offered]
    assert [saved.roll(one, faces=[1])[0].outcome for one in tapped] == [15, 10]
    (entry,) = saved.roll("blast myra dice=@ogre.pstr")
    assert (entry.outcome, entry.visibility) == (19, "secret")
    assert "no character" in str(refusal(saved.seat("player").roll, "blast myra dice=@ogre.pstr"))


@pytest.mark.parametrize(
    ("dice", "answers", "outcome"),
    [
        ("d20?{Mod|+0}", "mod=1", 2),
        ("d20?{Mod|-1}", "mod=0", 1),
        ("d20?{Mod|+0}", "mod=-3", -2),
        ("d20+?{Mod|-1}", "mod=4", 5),
        ("d20+?{Bonus +|0}-?{Bonus -|0}", "bonus=5 bonus-2=1", 5),
        ("d20+?{Bonus|0}+?{bonus}", "bonus=5", 11),
        ("d20+?{Gene|A,0|a,2}", "gene=a", 3),
    ],
)
def test_an_answer_is_read_as_its_query_means_it(classic, dice, answers, outcome):
    classic.save_request("shot", dice)
    odds = classic.odds(f"shot {answers}")
    assert list(odds) == list(range(outcome, outcome + 20))


def test_a_call_shows_the_roll_that_it_would_make_now(classic):
    classic.save_request("shot", "d20+?{Bonus|0}")
    classic.call("shot bonus=2")
    player = classic.seat("player")
    classic.save_request("shot", "d4+?{Bonus|0}")
    assert [call["what"] for call in player.state()["calls"]] == ["d4+2"]
    classic.save_request("shot", "d4+?{Bonus|0}+@ogre.con")
    assert "ogre" not in str(player.state()).lower()
