"""Genesys: the six dice face by face, and pools against icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, IllegalRequest
from rollwright.games.genesys import symbols

# Each face is its successes, advantage, triumphs and despairs, with how often it is on the die.
DICE = {
    "boost": {(0, 0, 0, 0): 2, (1, 0, 0, 0): 1, (1, 1, 0, 0): 1, (0, 2, 0, 0): 1, (0, 1, 0, 0): 1},
    "setback": {(0, 0, 0, 0): 2, (-1, 0, 0, 0): 2, (0, -1, 0, 0): 2},
    "ability": {
        (0, 0, 0, 0): 1,
        (1, 0, 0, 0): 2,
        (2, 0, 0, 0): 1,
        (0, 1, 0, 0): 2,
        (1, 1, 0, 0): 1,
        (0, 2, 0, 0): 1,
    },
    "difficulty": {
        (0, 0, 0, 0): 1,
        (-1, 0, 0, 0): 1,
        (-2, 0, 0, 0): 1,
        (0, -1, 0, 0): 3,
        (0, -2, 0, 0): 1,
        (-1, -1, 0, 0): 1,
    },
    "proficiency": {
        (0, 0, 0, 0): 1,
        (1, 0, 0, 0): 2,
        (2, 0, 0, 0): 2,
        (0, 1, 0, 0): 1,
        (1, 1, 0, 0): 3,
        (0, 2, 0, 0): 2,
        (1, 0, 1, 0): 1,
    },
    "challenge": {
        (0, 0, 0, 0): 1,
        (-1, 0, 0, 0): 2,
        (-2, 0, 0, 0): 2,
        (0, -1, 0, 0): 2,
        (-1, -1, 0, 0): 2,
        (0, -2, 0, 0): 2,
        (-1, 0, 0, 1): 1,
    },
}
FIELDS = ("successes", "advantage", "triumphs", "despairs")


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "genesys") as campaign:
        campaign.import_example_party()
        yield campaign


def gauges(campaign, name):
    return {gauge["key"]: gauge["value"] for gauge in campaign.sheet(name)["gauges"]}


def thrown(request):
    return Counter(face["die"] for face in rollwright.roll(request, seed=1).as_dict()["faces"])


@pytest.mark.parametrize("die", DICE)
def test_each_face(die):
    found, request = Counter(), f"genesys.check {die}=1"
    for face in getattr(symbols, die.upper()).faces:
        found[tuple(rollwright.roll(request, faces=[face]).result)[1:]] += 1
    assert found == DICE[die]


def test_a_whole_pool_against_icepool():
    counts = dict(zip(DICE, (1, 1, 2, 2, 2, 1), strict=True))
    request = "genesys.check " + " ".join(f"{die}={n}" for die, n in counts.items())
    for place, field in enumerate(FIELDS):
        each = {die: Counter() for die in DICE}
        for die, faces in DICE.items():
            for face, n in faces.items():
                each[die][face[place]] += n
        total = sum(n @ icepool.Die(each[die]) for die, n in counts.items())
        right = {value: Fraction(n, total.denominator()) for value, n in total.items()}
        assert dict(rollwright.odds(request, of=field)) == right
        if field == "successes":
            assert rollwright.odds(request).success == sum(p for v, p in right.items() if v > 0)


def test_a_triumph_outlives_its_success():
    request = "genesys.check proficiency=2 challenge=1"
    roll = rollwright.roll(request, faces=["triumph", "advantage+advantage", "despair"])
    assert tuple(roll.result) == ("failure", 0, 2, 1, 1)
    assert "Failure, with 2 advantage, 1 triumph and 1 despair" in roll.explain()


def test_no_dice_fail():
    assert rollwright.odds("genesys.check").success == 0


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("ability=2 upgrades=1", {"ability": 1, "proficiency": 1}),
        ("ability=1 upgrades=2", {"ability": 1, "proficiency": 1}),
        ("ability=1 upgrades=3", {"proficiency": 2}),
        ("proficiency=1 upgrades=-2", {"ability": 1}),
        ("hard difficulty-upgrades=1", {"difficulty": 2, "challenge": 1}),
        ("formidable", {"difficulty": 5}),
    ],
)
def test_upgrades(words, dice):
    assert thrown(f"genesys.check {words}") == dice


@pytest.mark.parametrize(
    "request_",
    [
        "genesys.check proficiency=1 boost=1 challenge=1",
        "genesys.attack ability=2 easy damage=3 soak=5 pierce=1",
        "genesys.recovery ability=1 proficiency=1",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(request_, seed=1).as_dict()["result"]
    assert assert_roller_matches_odds(request_, of=every) == 0


@pytest.mark.parametrize(
    ("request_", "dice"),
    [
        ("check kestrel stealth", {"ability": 2, "proficiency": 2}),
        ("check kestrel brawn", {"ability": 2}),
        ("check kestrel coercion", {"ability": 2}),
        ("check pim brawn medicine", {"ability": 1, "proficiency": 1}),
        (
            "opposed pim charm vs collector cool",
            dict.fromkeys(("ability", "difficulty"), 1)
            | dict.fromkeys(("proficiency", "challenge"), 2),
        ),
        (
            "attack kestrel carbine vs guard",
            {"ability": 2, "proficiency": 2, "difficulty": 2, "setback": 1},
        ),
        ("attack oduya boarding axe vs guard", {"ability": 2, "proficiency": 2, "difficulty": 2}),
        (
            "attack oduya fists vs collector",
            {"ability": 3, "proficiency": 1, "challenge": 2, "setback": 1},
        ),
    ],
)
def test_a_pool_from_the_sheets(campaign, request_, dice):
    assert thrown(campaign.roll(request_, seed=1)[0].request) == dice


def test_a_skill_of_her_own_needs_its_characteristic(campaign):
    campaign.set_character("Pim Sallow", xenology=1)
    assert "ability=3 proficiency=1" in campaign.roll("check pim intellect xenology")[0].request
    with pytest.raises(IllegalRequest, match="Which characteristic"):
        campaign.roll("check pim xenology")


def test_wounds_must_pass_the_threshold(campaign):
    # Brawn 4 + 3, and a success, less soak 4, is half of the guard's 8.
    faces = ["success", *["blank"] * 5]
    for _ in range(2):
        campaign.roll("attack oduya boarding axe vs guard", faces=faces, apply=True)
    sheet = campaign.sheet("guard")
    assert [(gauge["value"], gauge["high"]) for gauge in sheet["gauges"]] == [(8, 8)]
    assert not sheet["is_dead"]
    campaign.hurt("guard", 1)
    assert campaign.sheet("guard")["is_dead"]
    campaign.heal("guard", 20)
    assert gauges(campaign, "guard") == {"wounds": 0}


def test_stun_is_strain_for_those_who_have_any(campaign):
    faces = ["success", *["blank"] * 4]
    campaign.roll("attack kestrel stunner vs pim", faces=faces, apply=True)
    assert gauges(campaign, "pim") == {"wounds": 0, "strain": 4}
    campaign.roll("attack kestrel stunner vs guard", faces=[*faces, "blank"], apply=True)
    assert gauges(campaign, "guard") == {"wounds": 2}
    campaign.roll("recovery pim", faces=["success+success", "blank", "triumph"], apply=True)
    assert gauges(campaign, "pim")["strain"] == 1


def test_importing_again_takes_wounds_as_they_are_written(campaign):
    for wounds in (3, 5):
        campaign.import_party(f"Name,Wounds\nOduya,{wounds}\n".encode(), file="party.csv")
    assert campaign.sheet("oduya")["gauges"][0].items() >= {"value": 5, "high": 14}.items()


def test_initiative_goes_by_successes_then_advantage_then_heroes(campaign):
    guard, kestrel, pim = ["success", "blank"], ["blank", "success"], ["success", "advantage"]
    campaign.start_turns("guard kestrel pim", faces=[*guard, *kestrel, *pim])
    order = [row["name"] for row in campaign.turns()["order"]]
    assert order == ["Pim Sallow", "Kestrel", "Yard Guard"]
