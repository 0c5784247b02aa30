"""Ironsworn, against the rulebook's examples and plain counts."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, IllegalRequest, NeedChoice

HITS = ("miss", "weak-hit", "strong-hit")
D10 = range(1, 11)


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "ironsworn") as campaign:
        campaign.import_example_party()
        yield campaign


def gauges(campaign, name):
    return {gauge["key"]: gauge["value"] for gauge in campaign.sheet(name)["gauges"]}


def shares(values):
    counts = Counter(values)
    return {value: Fraction(n, counts.total()) for value, n in counts.items()}


@pytest.mark.parametrize(
    "request_",
    [
        "ironsworn.action stat=2 momentum=7",
        "ironsworn.action modifier=1 momentum=-4",
        "ironsworn.progress score=6",
        "ironsworn.oracle unlikely",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = ("outcome", "match")
    assert assert_roller_matches_odds(request_, of=every) == 0


def test_the_books_example_of_burning_momentum():
    # A score of 4 against 5 and 8, with momentum of 6.
    request, faces = "ironsworn.action modifier=2 momentum=6", [2, 5, 8]
    assert rollwright.roll(request, faces=faces, choices=["burn"]).outcome == "weak-hit"
    assert rollwright.roll(request, faces=faces).outcome == "miss"


@pytest.mark.parametrize("faces", [[2, 6, 8], [6, 5, 7], [3, 4, 9]])
def test_a_burn_that_gains_nothing_is_not_offered(faces):
    roll = rollwright.roll("ironsworn.action modifier=2 momentum=6", faces=faces, choices=[])
    assert not roll.choices


@pytest.mark.parametrize(("adds", "momentum"), [*product([0, 3, 6], [-6, -1, 0, 2, 7, 10])])
def test_best_play_against_a_count(adds, momentum):
    def best(die, *challenge):
        score = min(adds + (0 if die == -momentum else die), 10)
        return HITS[sum(one < score or one < momentum for one in challenge)]

    request = f"ironsworn.action stat={adds} momentum={momentum}"
    odds = rollwright.odds(request, aim="strong-hit=2,weak-hit=1")
    assert dict(odds) == shares(best(*faces) for faces in product(range(1, 7), D10, D10))


@pytest.mark.parametrize("score", [0, 1, 6, 10])
def test_a_progress_roll(score):
    right = shares(HITS[(a < score) + (b < score)] for a, b in product(D10, D10))
    assert dict(rollwright.odds(f"ironsworn.progress score={score}")) == right


@pytest.mark.parametrize(
    ("odds", "least"),
    [("almost-certain", 11), ("likely", 26), ("", 51), ("unlikely", 76), ("small-chance", 91)],
)
def test_the_oracle(odds, least):
    request = f"ironsworn.oracle {odds}"
    assert rollwright.roll(request, faces=[least]).outcome == "yes"
    assert rollwright.roll(request, faces=[least - 1]).outcome == "no"


def test_the_oracles_matches():
    matches = [
        n for n in range(1, 101) if rollwright.roll("ironsworn.oracle", faces=[n]).result.match
    ]
    assert matches == [11, 22, 33, 44, 55, 66, 77, 88, 99, 100]


@pytest.mark.parametrize(
    ("debilities", "reset"),
    [([], 2), (["prone"], 2), (["Shaken"], 1), (["shaken", "cursed", "maimed"], 0)],
)
def test_burnt_momentum_resets(campaign, debilities, reset):
    for name in debilities:
        campaign.set_condition("sigrun", name)
    with pytest.raises(NeedChoice):
        campaign.roll("action sigrun wits", faces=[1, 5, 4], apply=True, choices=[])
    assert campaign.choose(None, "burn")[0].outcome == "strong-hit"
    assert gauges(campaign, "sigrun")["momentum"] == reset


def test_kept_momentum_stays(campaign):
    campaign.roll("action sigrun wits", faces=[1, 5, 4], apply=True, choices=["keep"])
    assert gauges(campaign, "sigrun")["momentum"] == 6


def test_each_debility_lowers_the_most_that_she_can_burn(campaign):
    campaign.set_character("Sigrun", momentum=10, conditions="cursed")
    assert campaign.roll("action sigrun wits", faces=[1, 9, 9], choices=[])[0].outcome == "miss"


def test_negative_momentum_comes_from_the_sheet(campaign):
    # Edge 3 and momentum -2.
    assert campaign.roll("action ysolt edge", faces=[2, 3, 3])[0].outcome == "miss"
    assert campaign.roll("action ysolt edge", faces=[1, 3, 3])[0].outcome == "strong-hit"


def test_harm_beyond_her_health_comes_off_her_momentum(campaign):
    campaign.hurt("sigrun", 7)
    assert gauges(campaign, "sigrun").items() >= {"health": 0, "momentum": 4}.items()
    campaign.hurt("sigrun", 20)
    campaign.heal("sigrun", 9)
    assert gauges(campaign, "sigrun").items() >= {"health": 5, "momentum": -6}.items()


def test_the_wounded_gain_no_health(campaign):
    campaign.set_condition("ysolt", "wounded")
    with pytest.raises(IllegalRequest, match="wounded"):
        campaign.heal("ysolt", 1)


@pytest.mark.parametrize(
    ("rank", "boxes"),
    [("troublesome", 10), ("dangerous", 10), ("formidable", 5), ("extreme", 2), ("epic", 1)],
)
def test_five_harm_is_progress_by_rank(campaign, rank, boxes):
    campaign.set_character("Marsh Wolf", rank=rank)
    for harm in (1, 1, 3):
        campaign.hurt("wolf", harm)
    assert gauges(campaign, "wolf") == {"progress": boxes}
    assert campaign.roll("progress wolf", seed=1)[0].request.endswith(f"score={boxes}")


def test_her_own_tracks(campaign):
    assert campaign.roll("progress sigrun find the lost ferry", faces=[3, 4])[0].outcome == HITS[1]
    assert campaign.roll("progress tormod bonds", faces=[1, 1])[0].outcome == "strong-hit"


def test_a_campaign_from_before_the_sheet(tmp_path):
    with Campaign.create(tmp_path / "c.db", "ironsworn") as campaign:
        campaign.set_character("Shadow Jo", edge=2, momentum=-3, health="hale", rank="captain")
        (entry,) = campaign.roll("action shadow modifier=@shadow.edge", faces=[3, 4, 4])
        assert (entry.request, entry.outcome) == ("ironsworn.action modifier=2", "strong-hit")
        assert campaign.sheet("shadow")["name"] == "Shadow Jo"
