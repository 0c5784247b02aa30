"""Blades in the Dark, against the examples of its reference document and plain counts."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "blades") as campaign:
        campaign.import_example_party()
        yield campaign


def marks(campaign, name):
    fields = campaign.character(name)["fields"]
    return fields["stress"], fields["trauma"]


def shares(values):
    counts = Counter(values)
    return {value: Fraction(n, counts.total()) for value, n in counts.items()}


def dice_that_count(pool):
    """For each throw the die that counts, with 7 for a critical."""
    if not pool:
        return [min(faces) for faces in product(range(1, 7), repeat=2)]
    return [7 if f.count(6) > 1 else max(f) for f in product(range(1, 7), repeat=pool)]


def read(die):
    return {7: "critical", 6: "full", 5: "mixed", 4: "mixed"}.get(die, "bad")


@pytest.mark.parametrize(
    "request_",
    [
        "blades.action pool=1 bonus=1 push",
        "blades.resistance pool=2 stress=6",
        "blades.group-action pools=2,1",
        "blades.fortune pool=0 bonus=-1",
        "blades.vice pool=2 stress=4",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(request_, seed=1).as_dict()["result"]
    assert assert_roller_matches_odds(request_, of=every) == 0


@pytest.mark.parametrize("pool", range(5))
def test_the_odds_of_each_roll(pool):
    dice = dice_that_count(pool)
    assert dict(rollwright.odds(f"blades.resistance pool={pool}")) == shares(6 - d for d in dice)
    assert dict(rollwright.odds(f"blades.fortune pool={pool}")) == shares(map(read, dice))
    pushed = f"blades.action pool={pool + 1} bonus=-2 push"
    assert dict(rollwright.odds(pushed)) == shares(map(read, dice))
    vice = f"blades.vice pool={pool} stress=4"
    assert dict(rollwright.odds(vice)) == shares(min(d, 4) for d in dice)
    assert dict(rollwright.odds(vice, of="overindulges")) == shares(d > 4 for d in dice)


def test_the_odds_of_a_group_action():
    throws = [*product(*map(dice_that_count, (2, 0, 1)))]
    request = "blades.group-action pools=1,0,2 bonuses=1,0,-1"
    assert dict(rollwright.odds(request)) == shares(read(max(each)) for each in throws)
    failures = shares(sum(die < 4 for die in each) for each in throws)
    assert dict(rollwright.odds(request, of="stress")) == failures


@pytest.mark.parametrize("word", ["2", "+2"])
def test_a_bare_number_is_still_the_pool(word):
    assert rollwright.roll(f"blades.action {word}", seed=1).request == "blades.action pool=2"


def test_an_attribute_counts_the_actions_that_have_a_dot(campaign):
    # Marlow has Prowl 1, Skirmish 2 and Wreck 1. The book's three dice with a 5 cost 1 stress.
    campaign.roll("resistance marlow prowess", faces=[5, 2, 1], apply=True)
    assert marks(campaign, "marlow") == (3, 0)


@pytest.mark.parametrize(
    ("faces", "after"),
    [([4, 1, 1], (8, 1)), ([3, 1, 1], (0, 2)), ([1, 1, 1], (0, 2)), ([6, 6, 1], (5, 1))],
)
def test_the_ninth_box_is_a_trauma(campaign, faces, after):
    (entry,) = campaign.roll("resistance odile resolve", faces=faces, apply=True)
    assert marks(campaign, "odile") == after
    assert entry.result["trauma"] == (after[1] == 2)
    assert bool(campaign.sheet("odile")["conditions"]) == (after[1] == 2)


def test_a_critical_clears_nothing_from_an_empty_track(campaign):
    campaign.roll("resistance quill prowess", faces=[6, 6], apply=True)
    assert marks(campaign, "quill") == (0, 0)


def test_only_a_push_costs_stress(campaign):
    campaign.roll("action quill prowl", faces=[1, 2], apply=True)
    assert marks(campaign, "quill") == (0, 0)
    assert (
        campaign.roll("action quill prowl push", faces=[1, 2, 6], apply=True)[0].outcome == "full"
    )
    assert marks(campaign, "quill") == (2, 0)


def test_the_first_named_leads_a_group_action(campaign):
    request = "group-action fenn quill marlow prowl"
    (entry,) = campaign.roll(request, faces=[2, 6, 1, 3], apply=True)
    assert entry.outcome == "full"
    assert [marks(campaign, name)[0] for name in ("fenn", "quill", "marlow")] == [2, 0, 2]


def test_a_vice_rolls_her_lowest_attribute(campaign):
    # Odile has no Prowess, so the lower of two dice counts.
    campaign.roll("vice odile", faces=[6, 4], apply=True)
    assert marks(campaign, "odile") == (2, 1)


def test_a_fourth_trauma_retires_her(campaign):
    campaign.set_character("Fenn", trauma=3)
    campaign.hurt("fenn", 9)
    assert marks(campaign, "fenn") == (0, 4)
    assert "retire" in campaign.sheet("fenn")["status"]


def test_a_campaign_from_before_the_sheet(tmp_path):
    with Campaign.create(tmp_path / "c.db", "blades") as campaign:
        campaign.set_character("Hunt", prowl=2, stress="frayed", trauma="cold")
        (entry,) = campaign.roll("action hunt pool=@hunt.prowl", faces=[6, 6])
        assert (entry.request, entry.outcome) == ("blades.action pool=2", "critical")
        assert entry.sides[0] == ["hunt"]
        assert campaign.sheet("hunt")["name"] == "Hunt"
