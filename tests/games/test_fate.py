"""Fate: invokes against a search of every play, and harm as Fate Condensed takes it."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, IllegalRequest

THROWS = {
    total: Fraction(n, 81) for total, n in Counter(map(sum, product((-1, 0, 1), repeat=4))).items()
}
BLANK = [0, 0, 0, 0]


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "fate") as campaign:
        campaign.import_example_party()
        yield campaign


def state(campaign, name):
    sheet = campaign.sheet(name)
    gauges = {gauge["key"]: gauge["value"] for gauge in sheet["gauges"]}
    return gauges | {"conditions": [one["name"].split()[0] for one in sheet["conditions"]]}


@cache
def best_chance(lead, invokes):
    """Of a success, before the dice are thrown."""
    return sum(chance * best_after(total, lead, invokes) for total, chance in THROWS.items())


def best_after(total, lead, invokes):
    if total + lead > 0 or not invokes:
        return int(total + lead > 0)
    return max(best_after(total, lead + 2, invokes - 1), best_chance(lead, invokes - 1))


@pytest.mark.parametrize(("difficulty", "invokes"), [*product([1, 4, 7], [0, 1, 3])])
def test_best_play(difficulty, invokes):
    request = f"fate.action skill=1 difficulty={difficulty} invokes={invokes}"
    assert rollwright.odds(request, aim="success").success == best_chance(1 - difficulty, invokes)
    assert rollwright.odds(request).success == best_chance(1 - difficulty, 0)


def test_best_play_against_an_opponent():
    right = sum(chance * best_chance(-2 - total, 2) for total, chance in THROWS.items())
    request = "fate.opposed skill=1 bonus=1 opponent=3 opponent-bonus=1 invokes=1 free-invokes=1"
    assert rollwright.odds(request, aim="success").success == right


def test_the_shifts_of_an_opposed_action():
    right = Counter()
    for (hers, p), (his, q) in product(THROWS.items(), repeat=2):
        right[3 + hers - 2 - his] += p * q
    assert dict(rollwright.odds("fate.opposed skill=3 opponent=2", of="shifts")) == right
    odds = rollwright.odds("fate.attack skill=3 opponent=2")
    assert (odds["tie"], odds["success"]) == (right[0], right[1] + right[2])


def test_the_roller_matches_the_odds():
    assert assert_roller_matches_odds("fate.action rating=2 difficulty=1 invokes=2") == 0
    assert assert_roller_matches_odds("fate.attack skill=1 opponent=2 invokes=1", of="damage") == 0


def test_a_reroll_keeps_an_earlier_bonus_and_stands_even_if_worse():
    request, faces = "fate.action invokes=2", [*BLANK, -1, -1, 0, 0]
    assert rollwright.roll(request, faces=faces, choices=["+2", "reroll"]).outcome == "tie"
    assert rollwright.roll(request, faces=faces, choices=["reroll", "keep"]).outcome == "fail"


def test_nothing_is_offered_after_style():
    assert rollwright.roll("fate.action skill=3 invokes=2", faces=BLANK, choices=[]).success


@pytest.mark.parametrize(
    ("words", "choices", "left"),
    [
        ("", ["keep"], 3),
        ("", ["+2", "+2", "keep"], 1),
        ("", ["+2", "+2", "+2"], 0),
        ("free-invokes=1", ["+2", "+2", "keep"], 2),
    ],
)
def test_invokes_cost_fate_points(campaign, words, choices, left):
    request = f"action ines drive difficulty=8 {words}"
    campaign.roll(request, faces=BLANK, choices=choices, apply=True)
    assert state(campaign, "ines")["fate-points"] == left


def test_she_cannot_spend_what_she_lacks(campaign):
    campaign.set_character("Bram", fate_points=0)
    request = "action bram fight difficulty=4"
    assert campaign.roll(request, faces=BLANK, choices=[])[0].outcome == "tie"
    with pytest.raises(IllegalRequest, match="fate points, and her sheet has 0"):
        campaign.roll(f"{request} invokes=1", faces=BLANK, choices=["+2"], apply=True)


@pytest.mark.parametrize(
    ("request_", "shifts", "harmed"),
    [
        ("attack bram coal shovel vs ines", 4 - 2, "physical-stress"),
        ("attack ines flare pistol vs tuppence", 3 - 2, "physical-stress"),
        ("attack ines dressing-down vs tuppence", 2 - 0, "mental-stress"),
    ],
)
def test_an_attack_meets_the_right_defence(campaign, request_, shifts, harmed):
    campaign.roll(request_, faces=BLANK * 2, apply=True)
    after = state(campaign, request_.split()[-1])
    assert after[harmed] == after["physical-stress"] + after["mental-stress"] == shifts


@pytest.mark.parametrize(
    ("shifts", "stress", "conditions"),
    [
        (4, 4, []),
        (5, 3, ["mild"]),
        (7, 3, ["moderate"]),
        (9, 3, ["mild", "moderate"]),
        (11, 3, ["mild", "severe"]),
        (16, 4, ["mild", "moderate", "severe"]),
        (17, 0, ["taken"]),
    ],
)
def test_harm_beyond_four_boxes(campaign, shifts, stress, conditions):
    campaign.hurt("ines", shifts)
    after = state(campaign, "ines")
    assert (after["physical-stress"], after["conditions"]) == (stress, conditions)


def test_a_slot_is_used_once_and_a_minor_foe_has_none(campaign):
    for _ in range(2):
        campaign.hurt("ines", 5)
    assert state(campaign, "ines")["conditions"] == ["mild", "moderate"]
    campaign.heal("ines", 9)
    assert state(campaign, "ines")["physical-stress"] == 0
    campaign.hurt("bruiser", 3)
    assert campaign.sheet("bruiser")["is_dead"]


@pytest.mark.parametrize(("physique", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (5, 6)])
def test_stress_boxes(campaign, physique, boxes):
    campaign.set_character("Bram", physique=physique)
    highs = {gauge["key"]: gauge["high"] for gauge in campaign.sheet("bram")["gauges"]}
    assert highs["physical-stress"] == boxes


def test_a_campaign_from_before_the_sheet(tmp_path):
    with Campaign.create(tmp_path / "c.db", "fate") as campaign:
        campaign.set_character("Will", fight=2, fate_points=3, notice="Good", refresh="three")
        (entry,) = campaign.roll("action will skill=@will.fight", faces=BLANK, choices=[])
        assert (entry.request, entry.outcome) == ("fate.action skill=2", "success")
        assert campaign.sheet("will")["name"] == "Will"
