"""The Year Zero Engine, against the printed chances of Forbidden Lands and plain counts."""

import re
from fractions import Fraction
from math import comb

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, IllegalRequest, NeedChoice


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "year-zero") as campaign:
        campaign.import_example_party()
        yield campaign


def fields(campaign, name, *keys):
    return tuple(map(campaign.character(name)["fields"].get, keys))


def binomial(count, chance):
    return {k: comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)}


@pytest.mark.parametrize(
    "request_",
    [
        "year-zero.roll base=2 skill=-1 gear=1 may-push",
        "year-zero.attack base=2 damage=2 armor=2",
        "year-zero.initiative hands=1,2",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(request_, seed=1).as_dict()["result"]
    assert assert_roller_matches_odds(request_, of=every) == 0


def test_the_printed_chances():
    printed = [17, 31, 42, 52, 60, 67, 72, 77, 81, 84]
    chances = [rollwright.odds(f"year-zero.roll base={n}").success for n in range(1, 11)]
    assert [round(100 * chance) for chance in chances] == printed


@pytest.mark.parametrize(("base", "skill", "gear"), [(1, 0, 0), (0, 2, 0), (3, 2, 1)])
def test_the_chance_with_a_push(base, skill, gear):
    # A base or gear die fails with a 1, or with 2 to 5 and then no 6. A skill die has two tries.
    locking, free = Fraction(1, 6) + Fraction(4, 6) * Fraction(5, 6), Fraction(5, 6) ** 2
    request = f"year-zero.roll base={base} skill={skill} gear={gear} may-push"
    right = 1 - locking ** (base + gear) * free**skill
    assert rollwright.odds(request, aim="success").success == right


def test_the_most_successes_and_what_they_cost():
    # She pushes whenever she can, so a base die ends on a 6, or on a 1, in 10 cases of 36.
    request = "year-zero.roll base=3 may-push"
    odds = rollwright.odds(request, of="successes", aim="highest:successes")
    assert dict(odds) == binomial(3, Fraction(10, 36))
    # With only 1s and 6s there is nothing to push, and no harm is done.
    harm = rollwright.odds(request, of="attribute_damage", aim="highest:successes").mean
    assert harm == 3 * Fraction(10, 36) - Fraction(1, 27) * Fraction(3, 2)


def test_a_push_locks_sixes_and_the_ones_of_base_and_gear_dice():
    request, first = "year-zero.roll base=3 skill=2 gear=2 may-push", [6, 1, 3, 1, 6, 1, 4]
    pushed = rollwright.roll(request, faces=[*first, 1, 6, 1], choices=["push"]).result
    assert tuple(pushed) == ("success", 3, True, 2, 2)
    assert tuple(rollwright.roll(request, faces=first).result) == ("success", 2, False, 0, 0)


def test_no_push_is_offered_without_leave_or_without_a_die_to_throw():
    assert not rollwright.roll("year-zero.roll base=2", faces=[2, 3], choices=[]).success
    assert not rollwright.roll("year-zero.roll base=2 may-push", faces=[1, 1], choices=[]).success


def test_negative_dice_cancel_and_are_pushed_too():
    request = "year-zero.roll base=2 skill=1 bonus=-3 may-push"
    assert not rollwright.roll(request, faces=[6, 2, 6, 1]).success
    roll = rollwright.roll(request, faces=[6, 2, 6, 1, 6, 6], choices=["push"])
    assert (roll.outcome, roll.result.successes) == ("failure", 0)
    hers, against = binomial(3, Fraction(1, 6)), binomial(2, Fraction(1, 6))
    right = sum(p * q for a, p in hers.items() for b, q in against.items() if a > b)
    assert rollwright.odds("year-zero.roll base=3 skill=-2").success == right


@pytest.mark.parametrize(
    ("words", "faces", "result"),
    [
        ("", [6, 6, 6, 6, 1], ("hit", 3, 1)),
        ("", [6, 2, 2, 6, 6], ("hit", 0, 0)),
        ("parried=2", [6, 6, 6, 1, 1], ("hit", 2, 2)),
        ("parried=1", [6, 2, 2], ("miss", 0, 0)),
    ],
)
def test_an_attack(words, faces, result):
    roll = rollwright.roll(f"year-zero.attack base=3 damage=2 armor=2 {words}", faces=faces)
    assert tuple(roll.result)[:3] == result


def test_armor_that_stops_everything_is_not_worn_down():
    roll = rollwright.roll("year-zero.attack base=1 armor=2", faces=[6, 6, 1])
    assert (roll.result.damage, roll.result.armor_damage) == (0, 0)


def test_a_push_harms_the_attribute_and_the_gear(campaign):
    # Wits 4, Survival 1 and a tool of 1.
    with pytest.raises(NeedChoice):
        campaign.roll("roll nessa survival tool", faces=[1, 2, 3, 4, 1, 1], apply=True, choices=[])
    campaign.choose(None, "push", faces=[1, 6, 2, 1])
    keys = ("wits", "max-wits", "strength", "tool-bonus", "willpower")
    assert fields(campaign, "nessa", *keys) == (2, 4, 3, 0, 2)
    assert "base=2 skill=1 gear=0" in campaign.roll("roll nessa survival tool", seed=1)[0].request
    campaign.heal("nessa", 5)
    assert fields(campaign, "nessa", "wits") == (4,)


def test_a_skill_may_go_with_another_attribute(campaign):
    assert "base=4 skill=3" in campaign.roll("roll tam lore empathy", seed=1)[0].request
    campaign.set_character("Old Tam", sailing=2)
    assert "base=5 skill=2" in campaign.roll("roll tam wits sailing", seed=1)[0].request
    with pytest.raises(IllegalRequest, match="Which attribute goes with `sailing`"):
        campaign.roll("roll tam sailing")


def test_a_weapon_breaks_a_foe_and_dents_his_armor(campaign):
    faces = [6, 6, 2, 2, 2, 2, 2, 2, 2, 2, 1, 3]
    campaign.roll("attack halvard broadsword vs robber", faces=faces, apply=True)
    assert fields(campaign, "robber", "strength", "armor") == (0, 1)
    assert "Broken" in campaign.sheet("robber")["status"]


def test_a_foe_is_offered_no_push(campaign):
    assert not campaign.roll("roll robber wits", faces=[2, 3], choices=[])[0].success


def test_the_lowest_card_acts_first(campaign):
    campaign.set_character("Nessa", initiative_cards=2)
    drawn, _ = campaign.start_turns("halvard nessa tam", faces=[7, 9, 2, 9])
    assert re.search(r"Halvard .* 7\n +Nessa .* 9, 2\n +Old Tam .* 9\nNessa goes first", str(drawn))
    assert [row["name"] for row in campaign.turns()["order"]] == ["Nessa", "Halvard", "Old Tam"]


@pytest.mark.parametrize(
    ("request_", "face", "is_first"),
    [
        ('year-zero.initiative taken="card 3"', 2, True),
        ('year-zero.initiative taken="card 3"', 4, False),
        ('savage.action-cards taken="King of hearts"', "king+spades", True),
        ('savage.action-cards taken="King of spades"', "king+hearts", False),
    ],
)
def test_a_latecomer_goes_first_only_with_the_best_card(request_, face, is_first):
    told = rollwright.roll(f"{request_} hands=Bo:1", faces=[face]).explain()
    assert ("Bo goes first" in told) == is_first


def test_no_two_hold_one_card_until_they_run_out():
    cards = rollwright.roll(f"year-zero.initiative hands={','.join('1' * 100)}", seed=1).outcome
    assert sorted(cards[:10]) == list(range(1, 11))
    assert len(cards) == 100
