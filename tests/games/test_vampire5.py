"""Vampire: criticals, the Beast and Willpower, against counts of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, NeedChoice, RollwrightError

# A face that stands for others, with their chance.
FACES = {1: Fraction(1, 10), 2: Fraction(4, 10), 6: Fraction(4, 10), 10: Fraction(1, 10)}
WINS = ("critical", "messy-critical", "success")


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.db", "vampire5") as campaign:
        campaign.import_example_party()
        yield campaign


def values(campaign, name, *keys):
    gauges = {gauge["key"]: gauge["value"] for gauge in campaign.sheet(name)["gauges"]}
    return tuple(map((campaign.character(name)["fields"] | gauges).get, keys))


def throws(count):
    return [(faces, prod(map(FACES.get, faces))) for faces in product(FACES, repeat=count)]


def successes(faces):
    pairs, odd = divmod(faces.count(10), 2)
    return 4 * pairs + odd + faces.count(6)


def judged(plain, hungry, difficulty):
    if successes(plain + hungry) < difficulty:
        return "bestial-failure" if 1 in hungry else "failure"
    if (plain + hungry).count(10) < 2:
        return "success"
    return "messy-critical" if 10 in hungry else "critical"


@pytest.mark.parametrize(
    ("faces", "difficulty", "result"),
    [
        ([10, 10, 2, 2, 2], 4, ("critical", 4)),
        ([10, 10, 2, 2, 1], 4, ("critical", 4)),
        ([10, 10, 2, 2, 2], 5, ("failure", 4)),
        ([10, 2, 2, 10, 1], 5, ("bestial-failure", 4)),
        ([10, 2, 2, 10, 2], 4, ("messy-critical", 4)),
        ([2, 2, 2, 10, 10], 1, ("messy-critical", 4)),
        ([10, 10, 2, 10, 2], 1, ("messy-critical", 5)),
        ([10, 10, 10, 10, 6], 1, ("messy-critical", 9)),
        ([6, 2, 2, 10, 1], 2, ("success", 2)),
        ([1, 1, 5, 5, 2], 1, ("failure", 0)),
    ],
)
def test_three_plain_dice_and_two_of_hunger(faces, difficulty, result):
    roll = rollwright.roll(f"vampire5.test pool=5 hunger=2 difficulty={difficulty}", faces=faces)
    assert tuple(roll.result) == result


@pytest.mark.parametrize(
    ("pool", "hunger", "difficulty"), [(5, 2, 3), (4, 0, 2), (3, 5, 4), (0, 1, 1), (6, 1, 7)]
)
def test_the_odds_against_a_count(pool, hunger, difficulty):
    right, size = Counter(), max(pool, 1)
    for faces, chance in throws(size):
        right[judged(faces[hunger:], faces[:hunger], difficulty)] += chance
    request = f"vampire5.test pool={pool} hunger={hunger} difficulty={difficulty}"
    assert dict(rollwright.odds(request)) == right


@pytest.mark.parametrize("wanted", [WINS, ("critical", "success")])
def test_the_best_use_of_willpower(wanted):
    def worth(kept, hungry):
        again = throws(4 - len(kept))
        return sum(p for new, p in again if judged(kept + new, hungry, 3) in wanted)

    right, known = 0, {}
    for faces, chance in throws(5):
        key = (plain := tuple(sorted(faces[:4])), hungry := faces[4:])
        if key not in known:
            keeps = {kept for n in range(1, 5) for kept in combinations(plain, n)}
            known[key] = max(worth(kept, hungry) for kept in keeps)
        right += chance * known[key]
    request = "vampire5.test pool=5 hunger=1 difficulty=3 willpower=1"
    odds = rollwright.odds(request, aim=",".join(wanted))
    assert sum(odds[outcome] for outcome in wanted) == right


def test_willpower_throws_three_at_most_and_no_hunger_die():
    request, faces = "vampire5.test pool=5 hunger=1 willpower=2", [2, 3, 4, 5, 1]
    roll = rollwright.roll(request, faces=[*faces, 6, 7, 8], choices=[(2, 3, 4)])
    assert roll.outcome == "success"
    for picked in ((2, 3, 4, 5), (1,)):
        with pytest.raises(RollwrightError, match="not an option"):
            rollwright.roll(request, faces=faces, choices=[picked])


def test_the_odds_of_a_contest_and_an_attack():
    margins, damage = Counter(), Counter()
    for (hers, p), (his, q) in product(throws(3), throws(2)):
        margins[margin := successes(hers) - successes(his)] += p * q
        damage[-(-(margin + 2) // 2) if margin >= 0 and successes(hers) else 0] += p * q
    assert dict(rollwright.odds("vampire5.contest pool=3 opponent=2", of="margin")) == margins
    attack = "vampire5.attack pool=3 hunger=1 defense=2 damage=2"
    assert dict(rollwright.odds(attack, of="damage")) == damage


def test_the_checks():
    assert rollwright.odds("vampire5.rouse").success == Fraction(1, 2)
    assert rollwright.odds("vampire5.rouse twice").success == Fraction(3, 4)
    assert rollwright.odds("vampire5.remorse humanity=6 stains=1").success == Fraction(7, 8)
    assert rollwright.odds("vampire5.remorse humanity=8 stains=4").success == Fraction(1, 2)


@pytest.mark.parametrize(
    "request_",
    [
        "vampire5.test pool=3 hunger=1 difficulty=2 willpower=1",
        "vampire5.attack pool=2 hunger=1 defense=1 damage=1",
        "vampire5.rouse hunger=4 twice",
        "vampire5.frenzy pool=2 difficulty=2",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(request_, seed=1).as_dict()["result"]
    assert assert_roller_matches_odds(request_, of=every) == 0


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("cosima manipulation persuasion", "pool=7 hunger=2 willpower=5"),
        ("cosima persuasion", "pool=6 hunger=2 willpower=5"),
        ("cosima mesmerize", "pool=6 hunger=2 willpower=5"),
        ("cosima willpower", "pool=5 traits"),
        ("watchman wits awareness", "pool=4 willpower=4"),
    ],
)
def test_a_pool_from_the_sheet(campaign, words, start):
    assert campaign.roll(f"test {words}", seed=1)[0].request.startswith(f"vampire5.test {start}")


def test_a_tap_on_a_discipline_is_a_test(campaign):
    (own,) = (part for part in campaign.sheet("cosima")["sections"] if "Own" in part["title"])
    assert [tile["rule"] for tile in own["tiles"]] == ["vampire5.test"]


@pytest.mark.parametrize(("picked", "faces", "left"), [((), None, 5), ((2, 3), [6, 6], 4)])
def test_a_reroll_spends_willpower(campaign, picked, faces, left):
    with pytest.raises(NeedChoice):
        campaign.roll("test rook strength", faces=[2, 3, 6, 4], apply=True, choices=[])
    campaign.choose(None, picked, faces=faces)
    assert values(campaign, "rook", "willpower") == (left,)


def test_a_full_tracker_takes_two_dice_from_its_own_pools(campaign):
    campaign.set_character("Rook", health=0)
    assert "pool=5" in campaign.roll("test rook strength brawl", seed=1)[0].request
    assert "pool=3" in campaign.roll("test rook wits awareness", seed=1)[0].request
    campaign.set_character("Rook", health=1, willpower=0)
    assert "pool=1" in campaign.roll("test rook wits awareness", seed=1, choices=[])[0].request


@pytest.mark.parametrize(("before", "face", "after"), [(1, 6, 1), (1, 5, 2), (5, 1, 5)])
def test_a_failed_rouse_check_raises_hunger(campaign, before, face, after):
    campaign.set_character("Rook", hunger=before)
    (entry,) = campaign.roll("rouse rook", faces=[face], apply=True)
    assert values(campaign, "rook", "hunger") == (after,) == (entry.result["hunger"],)


def test_superficial_damage_turns_aggravated_and_does_not_heal(campaign):
    campaign.hurt("rook", 8)  # Stamina 3 gives six boxes.
    assert values(campaign, "rook", "health", "aggravated-health") == (0, 2)
    campaign.heal("rook", 9)
    assert values(campaign, "rook", "health", "aggravated-health") == (4, 2)
    campaign.hurt("rook", 8)
    assert campaign.sheet("rook")["status"] == "In torpor"


def test_attacks_mark_health(campaign):
    # Rook dodges with five dice and gets one success. The Sexton gets four with eight.
    faces = [6, 2, 2, 2, 2, 6, 6, 6, 6, 2, 2, 2, 2]
    campaign.roll("attack sexton strength brawl vs rook", faces=faces, apply=True)
    assert values(campaign, "rook", "health", "aggravated-health") == (4, None)
    campaign.roll("attack sexton talons vs rook", faces=faces, apply=True)
    assert values(campaign, "rook", "health", "aggravated-health") == (0, 5)


def test_frenzy_and_remorse(campaign):
    # Willpower 5, and a third of Humanity 7.
    campaign.roll("frenzy cosima", faces=[6, 6, 1, 1, 1, 1, 1], apply=True)
    assert values(campaign, "cosima", "conditions") == ("frenzy",)
    campaign.set_character("Cosima", stains=1)
    campaign.roll("remorse cosima", faces=[5, 5], apply=True)
    assert values(campaign, "cosima", "humanity", "stains") == (6, None)


def test_turns_go_by_composure_and_awareness(campaign):
    campaign.start_turns()
    assert [row["score"] for row in campaign.turns()["order"]] == [6, 4, 3]


@pytest.mark.parametrize(
    ("target", "dodge", "left"), [("watchman", 3, (2, 3)), ("rook", 5, (4, None))]
)
def test_a_bullet_is_aggravated_only_to_a_mortal(campaign, target, dodge, left):
    # A margin of 1 and the pistol's 2: all 3 to a mortal, and half, rounded up, to a vampire.
    faces = [2] * dodge + [6, 2, 2, 2]
    campaign.roll(f"attack cosima pocket pistol vs {target}", faces=faces, apply=True)
    assert values(campaign, target, "health", "aggravated-health") == left
