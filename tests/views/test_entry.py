"""The view of a log entry, and the view of a roll that it keeps."""

import shutil
from pathlib import Path

import pytest
from campaigns import started

import rollwright
from rollwright import Campaign
from rollwright.formats.entries import summary
from rollwright.formats.explanation import explanation

RULES = [rule for game in rollwright.Roller().catalog()["games"] for rule in game["rules"]]
TOTALS = [
    "7",
    "d20+5",
    "4d6kh3 # strength",
    "2d6[fire]+d4",
    "8d10ro1cs>=8",
    "{d8!, d6!}kh1",
    "d6/4",
]


@pytest.fixture
def campaign(tmp_path):
    with started(tmp_path / "game.rollwright", "exp-classic") as opened:
        yield opened


def words(entry):
    view = entry.view()
    return view.headline, view.extras, view.subject


def test_a_logged_roll_has_the_view_that_the_roll_had(campaign):
    for request in [*TOTALS, "d20>=15", *filter(None, (rule["example"] for rule in RULES))]:
        (entry,) = campaign.roll(request, seed=5)
        then = rollwright.roll(entry.request, faces=entry.faces).view(chance=True)
        now = campaign.entry(entry.id).view().roll
        assert now == then._replace(lines=tuple(then.lines)), request


@pytest.mark.parametrize("total", TOTALS)
def test_the_shortcut_for_a_total_gives_the_text_of_its_view(total):
    rolled = rollwright.roll(total, seed=1)
    assert str(rolled) == explanation(rolled.view())


def test_what_came_of_a_roll_and_whose_it_was(campaign):
    campaign.set_table("kin", [["d2", "Kin"], ["1", "half-elf"], ["2", "orc"]])
    cases = [
        ("d20>=15", [15], ("Success", [], "Referee · d20 >= 15")),
        ("d6-4", [1], ("-3", [], "Referee · d6-4")),
        ("attribute myra dex", [20], ("Critical failure", [], "Myra (DEX) · Attribute")),
        ("pbta.move modifier=0", [4, 4], ("Weak hit", [], "Referee · Move")),
        ("kin", [1], ("half-elf", [], "Referee · Kin")),
        ("aptitude.contest aptitudes=mary-jo:9,al:9", [15, 5], ("mary-jo",)),
    ]
    for request, faces, expected in cases:
        assert words(campaign.roll(request, faces=faces)[0])[: len(expected)] == expected


def test_a_change_is_headed_by_what_it_did(campaign):
    assert campaign.set_character("Newt", {"dex": 3})[0].view().headline == "Newt is added"
    view = campaign.set_character("Newt", {"dex": 4})[0].view()
    assert (view.headline, view.changes) == ("Newt is changed", [("Newt", [("dex", 3, 4)])])
    (entry,) = campaign.import_party(b"name,dex\nAl,3\nBo,4\n")
    assert entry.view().headline == "2 characters added"
    (entry,) = campaign.import_party(b"name,dex\nAl,5\nCy,4\n")
    assert entry.view().headline == "2 changes"


def test_a_players_view_has_a_roll_only_once_it_is_revealed(campaign):
    player = campaign.seat("player")
    before = len(list(player.log()))
    (secret,) = campaign.roll("attribute ogre pstr", faces=[3])
    assert len(list(player.log())) == before
    campaign.reveal(secret.id)
    (seen,) = player.log(kind="roll")
    assert seen.view().roll == secret.view().roll
    assert seen.view().as_json()["marks"] == ["real dice", "revealed"]


def test_the_receipt_of_a_blind_roll_tells_nothing(campaign):
    (receipt,) = campaign.seat("player").roll("attribute myra dex", visibility="blind")
    view = receipt.view().as_json()
    assert (view["headline"], view["extras"], view["roll"]) == ("Rolled blind", [], None)
    assert str(receipt) == "A blind roll [blind]"


def test_an_entry_with_no_outline_has_all_but_the_view_of_its_roll(tmp_path):
    old = Path(__file__).parents[1] / "campaign" / "format-1.rollwright"
    with Campaign(shutil.copy(old, tmp_path)) as campaign:
        views = {entry.id: entry.view().as_json() for entry in campaign.log()}
    assert all(view["headline"] and view["roll"] is None for view in views.values())
    assert "set aside" in views[17]["marks"]


def test_a_deal_is_headed_by_its_cards(tmp_path):
    with started(tmp_path / "savage.rollwright", "savage") as campaign:
        campaign.import_party(b"name\nAl\nBo\n")
        deal = next(entry for entry in campaign.start_turns() if entry.kind == "roll")
    cards = ", ".join(deal.as_dict()["result"]["labels"])
    assert (deal.view().headline, deal.view().extras) == (cards, [])
    assert f"-> {cards} (faces" in summary(deal.view())
