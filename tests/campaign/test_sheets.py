"""The parts of a `Sheet`, and campaigns that are older than the game's fields."""

import pytest
from campaigns import refusal

from rollwright import Campaign, CampaignRequest
from rollwright.formats.files import in_memory

BEFORE = """
from rollwright import Dice, rule

@rule
def test(dice: Dice, need: int, bonus: int = 0) -> bool:
    return dice.roll("d20") + bonus >= need
"""
AFTER = """
from typing import Annotated
from rollwright import *

def _skill(she):
    return sum(she[key] for key in she.attributes) if she.attributes else None

@rule
def test(
    dice: Dice,
    need: Annotated[int, FromSheet("guard", opponent=True)],
    bonus: int = 0,
    *,
    skill: Annotated[int, FromSheet(value=_skill, attributes=2)] = 0,
    luck: Annotated[int, FromSheet("luck")] = 0,
) -> bool:
    return dice.roll("d20") + bonus + skill + luck >= need

@rule
def rest(dice: Dice) -> int:
    return dice.roll("d4")

def after_test(roll):
    roll.opponent.set(hp=roll.opponent["hp"] - 3)
    roll.opponent.set_condition("sore", 2)

SHEET = Sheet(
    added=[
        Section(
            "Skills",
            [
                Field("str", int, "strength"),
                Field("climb", int, otherwise=lambda she: she["str"] + 1),
            ],
            rolls=test,
        ),
        Gauge("hp", "hit points"),
        Gauge("strain", high=6, otherwise=0),
        Field("guard", int),
        Field("luck", int),
        NamedRolls("weapons", test),
        rest,
    ],
    consequences={test: after_test},
    offers=lambda she: [rest] * (she.get("strain") > 0),
)
"""


@pytest.fixture
def opened(tmp_path):
    """The one campaign, with either version of its game."""

    def opened(source):
        (folder := tmp_path / str(len(source))).mkdir(exist_ok=True)
        (folder / "trial.py").write_text(source)
        path, load = tmp_path / "trial.db", [folder / "trial.py"]
        exists = path.exists()
        return Campaign(path, load=load) if exists else Campaign.create(path, "trial", load=load)

    return opened


@pytest.fixture
def trial(opened):
    with opened(AFTER) as campaign:
        weapons = "Old Axe: +2 climb; Sling: bonus=@self.str"
        campaign.set_character("Al", {"Strength": 3, "Hit Points": 10, "weapons": weapons})
        campaign.set_character("Bo", str=1, climb=9, guard=12, hp=8, weapons="Sling: +7")
        yield campaign


def gauges(campaign, name):
    return {one["key"]: (one["value"], one["high"]) for one in campaign.sheet(name)["gauges"]}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("test al need=9", ["need=9"]),
        ("test al bo need=9", ["need=9"] * 2),
        ("test al bo climb need=9", ["need=9 skill=4", "need=9 skill=9"]),
        ("test al str climb vs bo +1", ["need=12 bonus=1 skill=7"]),
        ("al strength vs bo", ["need=12 skill=3"]),
        ("al old axe vs bo", ["need=12 bonus=2 skill=4"]),
        ("test al old axe vs bo +1", ["need=12 bonus=3 skill=4"]),
        ("test al bo sling need=5", ["need=5 bonus=3", "need=5 bonus=7"]),
        (CampaignRequest("test", [["Al"], ["Bo"]], ["sling"]), ["need=12 bonus=3"]),
    ],
)
def test_what_a_request_takes_from_the_sheet(trial, said, meant):
    assert trial.requests(said) == [f"trial.test {words}" for words in meant]


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("test al str climb hp need=9", "takes 2 attributes"),
        ("test al sling old axe need=9", "Keep one"),
        ("test bo old axe need=9", "Bo has no `old-axe`"),
        ("test bo vs al", "Al has no `guard`"),
    ],
)
def test_what_is_refused(trial, said, words):
    assert words in str(refusal(trial.roll, said))


def test_a_gauge_keeps_its_name_and_its_height(trial):
    assert gauges(trial, "al") == {"hp": (10, 10), "strain": (0, 6)}
    trial.roll("test bo vs al need=1", apply=True)
    assert gauges(trial, "al")["hp"] == (7, 10)
    assert "strain 0 -> 1" in str(trial.set_character("al", {"hp-": 2, "strain+": 1})[0])
    fields = trial.character("al")["fields"]
    assert (fields["hit-points"], fields["conditions"]) == (5, "sore (2 rounds)")
    trial.import_party(b"Name,Max HP\nAl,14\n")
    assert gauges(trial, "al") == {"hp": (5, 14), "strain": (1, 6)}
    trial.import_party(b"Name,HP\nAl,8\n")
    assert gauges(trial, "al")["hp"] == (8, 14)


@pytest.mark.parametrize(
    "sheet", ["HP,Current HP\nCy,9,4", "Current Hit Points,HP\nCy,4,9", "HP,Max HP\nCy,4,9"]
)
def test_a_gauge_in_two_columns(trial, sheet):
    trial.import_party(f"Name,{sheet}\n".encode())
    assert gauges(trial, "cy")["hp"] == (4, 9)


def test_the_sheet_as_a_screen_has_it(trial):
    trial.set_character("al", strain=2, swim=5)
    tiles = {
        section["title"]: [(t["label"], t["text"], t["rule"]) for t in section["tiles"]]
        for section in trial.sheet("al")["sections"]
    }
    assert [label for label, _, _ in tiles["Rolls"]] == ["Rest", "Old Axe", "Sling"]
    assert tiles["Skills"] == [("STR", "3", "trial.test"), ("Climb", "4", "trial.test")]
    assert tiles["Own fields"] == [("Swim", "5", "trial.test")]


def test_a_campaign_from_before_the_sheet_goes_on_as_it_was(opened):
    fields = {"str": 2, "strength": 15, "guard": "chain", "luck": "bad", "hp": "9/12"}
    requests = ["test al need=9 bonus=@al.strength", "test al bo need=9 +2", "rest", "d6+@al.str"]
    with opened(BEFORE) as old:
        old.set_character("Al", fields)
        old.set_character("Bo")
        old.save_request("rest", "2d6")
        then = (
            old.party(),
            in_memory(old.export_party, form="csv"),
            list(map(old.requests, requests)),
        )
    with opened(AFTER) as new:
        assert (
            new.party(),
            in_memory(new.export_party, form="csv"),
            list(map(new.requests, requests)),
        ) == then
        assert "Nothing in it differs" in str(new.import_party(then[1])[0])
        assert "`luck` must be a whole number" in str(new.roll("test al need=9")[0])
        assert "not `chain`" in str(refusal(new.roll, "test bo vs al"))
        assert "not `9/12`" in str(refusal(new.roll, "test bo vs al need=1", apply=True))
        assert "no roll can use it" in str(new.set_character("bo", guard="plate")[0])
        assert new.state()["characters"][0]["fields"] == fields and new.sheet("al")
        new.save_request("rest", "3d6")


def test_a_skill_comes_before_a_part_of_a_name_once_anyone_has_it(opened):
    with opened(AFTER) as trial:
        trial.set_character("Al")
        trial.set_character("Climb Spirit")
        assert [entry.title for entry in trial.roll("test climb need=9")] == ["Climb Spirit"]
        trial.set_character("al", str=3)
        assert trial.requests("test al climb need=9") == ["trial.test need=9 skill=4"]


def test_a_sheet_that_lacks_what_the_game_asks_about_stops_nothing(start, tmp_path):
    asks = 'is_dead=lambda she: she["hp"] == 0, condition=lambda she: she["hp"] and "is well", '
    asks += 'offers=lambda she: (test for _ in [1] if she["hp"])'
    sheet = f'from rollwright import *\nSHEET = Sheet([Gauge("hp")], {asks})'
    (tmp_path / "frail.py").write_text(BEFORE + sheet, encoding="utf-8")
    campaign = start("frail", load=[tmp_path / "frail.py"])
    campaign.set_character("Al", hp=3)
    campaign.set_character("Bo")
    glances = [(one["status"], one["is_dead"]) for one in campaign.state()["characters"]]
    assert glances == [("Well", False), ("", False)]
    assert [len(campaign.sheet(name)["sections"]) for name in ("al", "bo")] == [1, 0]
    assert len(campaign.roll("test everyone need=9")) == 2


def test_a_part_of_a_name_comes_first_in_a_campaign_of_the_first_release(opened):
    with opened(AFTER) as trial:
        trial._store.rows("DELETE FROM settings WHERE key = 'begun-in-format'")
        trial.set_character("Al", str=3)
        trial.set_character("Climb Spirit")
        rolls = trial.roll("test al climb need=9")
        assert [entry.title for entry in rolls] == ["Al", "Climb Spirit"]
        assert "`field:climb`" in rolls[0].explanation
        assert trial.requests("test al field:climb need=9") == ["trial.test need=9 skill=4"]
