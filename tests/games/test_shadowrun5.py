"""Shadowrun, fifth edition."""

from fractions import Fraction
from math import comb

import icepool
import pytest
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright.catalog.catalog import example_party


def hits(pool):
    return pool @ (icepool.d6 >= 5)


def exactly(die):
    return {value: Fraction(count, die.denominator()) for value, count in die.items()}


def faces(*throws):
    """For each pair of a pool and its hits."""
    return [face for pool, count in throws for face in [5] * count + [2] * (pool - count)]


@pytest.fixture
def table(tmp_path):
    with rollwright.Campaign.create(tmp_path / "scene.db", "shadowrun5") as campaign:
        campaign.import_party(example_party("shadowrun5"))
        yield campaign


def gauge(table, name, key):
    return next(one["value"] for one in table.sheet(name)["gauges"] if one["key"] == key)


def conditions(table, name):
    return {one["name"] for one in table.sheet(name)["conditions"]}


@pytest.mark.parametrize(
    ("words", "thrown", "choices", "result"),
    [
        ("", [5, 2, 3], ["keep"], (1, "none")),
        ("", [5, 2, 3, 6, 1], ["reroll"], (2, "none")),
        ("", [5, 2, 3, 1, 1], ["reroll"], (1, "none")),
        ("", [5, 1, 1, 6, 6], ["reroll"], (3, "glitch")),
        ("", [2, 1, 1, 6, 6, 2], ["reroll"], (2, "critical-glitch")),
        ("limit=2", [5, 2, 3, 6, 6], ["reroll"], (2, "none")),
        ("limit=1", [5, 2, 3], [], (1, "none")),
        ("", [5, 5, 6], [], (3, "none")),
    ],
)
def test_second_chance(words, thrown, choices, result):
    roll = rollwright.roll(f"shadowrun5.test pool=3 edge=2 {words}", faces=thrown, choices=choices)
    assert tuple(roll.result) == result


def test_best_play_gives_each_die_two_tries():
    assert rollwright.odds("shadowrun5.test pool=8 edge=1").mean == Fraction(8, 3)
    best = rollwright.odds("shadowrun5.test pool=8 edge=1", aim="highest")
    assert dict(best) == {k: Fraction(comb(8, k) * 5**k * 4 ** (8 - k), 9**8) for k in range(9)}


def test_a_threshold():
    odds = rollwright.odds("shadowrun5.success-test pool=11 -2 threshold=3 limit=5", of="net-hits")
    assert dict(odds) == exactly(hits(9).map(lambda count: max(min(count, 5) - 3, 0)))
    success = rollwright.odds("shadowrun5.success-test pool=9 threshold=3").success
    assert success == exactly(hits(9) >= 3)[True]


def test_an_opposed_test():
    request = "shadowrun5.opposed pool=9 opponent=7 limit=4 opponent-limit=3"
    net = hits(9).clip(0, 4) - hits(7).clip(0, 3)
    assert dict(rollwright.odds(request, of="net-hits")) == exactly(net)
    odds = rollwright.odds(request)
    assert (odds.success, odds["tie"]) == (exactly(net > 0)[True], exactly(net)[0])


def test_an_attacks_damage():
    def damage(net):
        return (8 + net - hits(4 + 10)).clip(0) if net > 0 else 0

    net = hits(11).clip(0, 5) - hits(7)
    request = "shadowrun5.attack pool=11 defense=7 8P ap=-2 accuracy=5 body=4 armor=12"
    assert dict(rollwright.odds(request, of="damage")) == exactly(net.map(damage))
    odds = rollwright.odds(request)
    assert (odds["stun-hit"], odds["physical-hit"]) == (exactly(net)[1], exactly(net > 1)[True])


@pytest.mark.parametrize(("attack", "defense", "outcome"), [(1, 1, "graze"), (0, 0, "miss")])
def test_a_tie(attack, defense, outcome):
    thrown = faces((2, attack), (2, defense))
    assert rollwright.roll("shadowrun5.attack pool=2 defense=2 5P", faces=thrown).outcome == outcome


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("test pool=3 edge=1 limit=2", "glitch"),
        ("success-test pool=4 -1", "outcome"),
        ("opposed pool=2 opponent=2", "net_hits"),
        ("attack pool=2 defense=1 1P body=1", "damage"),
        ("resist body=2 2P armor=2 ap=-1", "damage"),
        ("initiative initiative=8 initiative-dice=2 wounds=1", "outcome"),
    ],
)
def test_the_roller_agrees(text, field):
    assert assert_roller_matches_odds(f"shadowrun5.{text}", of=field) == 0


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("con", "pool=13 limit=8"),  # (14 + 4 + 5.6) / 3, rounded up
        ("con logic", "pool=9 limit=8"),
        ("sneaking", "pool=7 limit=4"),
        ("perception", "pool=8 limit=5"),
        ("pistols", "pool=8"),
        ("swimming", "pool=1 limit=4"),
        ("BOD WIL", "pool=7"),
        ("composure", "pool=11"),
        ("edge", "pool=5"),
    ],
)
def test_a_pool_from_the_sheet(table, words, wanted):
    assert table.requests(f"test velvet {words}")[0] == f"shadowrun5.test {wanted} edge=5"


def test_some_skills_cannot_be_tried_untrained(table):
    with pytest.raises(rollwright.RollwrightError, match="untrained"):
        table.roll("test velvet medicine")


def test_each_monitor_takes_its_own_dice(table):
    table.set_character("Velvet", physical=5, stun=7)
    assert "wounds=3" in table.requests("test velvet con")[0].split()
    assert "defense=4" in table.requests("attack guard vs velvet")[0].split()
    assert "opponent=8" in table.requests("opposed guard con vs velvet composure")[0].split()
    table.start_turns("velvet, ratchet", faces=[6, 1, 1])
    assert [row["score"] for row in table.turns()["order"]] == [11, 10]


def test_applying_spends_a_point_of_edge(table):
    table.roll("test velvet body", faces=faces((3, 1), (2, 1)), choices=["reroll"], apply=True)
    assert table.requests("test velvet edge")[0] == "shadowrun5.test pool=5 edge=4"


def test_a_weapon_fills_a_monitor(table):
    # The sword does 8P, against armor 10 and Body 4.
    for net, physical, stun in [(1, 0, 5), (2, 6, 5)]:
        thrown = faces((11, net), (7 - (net == 2), 0), (14, 4))
        table.roll("attack ratchet sword vs guard", faces=thrown, apply=True)
        assert [gauge(table, "guard", key) for key in ("physical", "stun")] == [physical, stun]


def test_stun_carries_over_at_two_for_one(table):
    table.roll("resist guard 15S", faces=faces((16, 0)), apply=True)
    assert [gauge(table, "guard", key) for key in ("physical", "stun")] == [2, 10]
    assert conditions(table, "guard") == {"unconscious"}
    table.heal("guard", 3)
    assert [gauge(table, "guard", key) for key in ("physical", "stun")] == [0, 9]
    assert conditions(table, "guard") == set()


@pytest.mark.parametrize(
    ("boxes", "states"),
    [(9, set()), (10, {"unconscious"}), (14, {"unconscious", "dying"}), (15, {"dead"})],
)
def test_overflow(table, boxes, states):
    table.hurt("guard", boxes)
    assert conditions(table, "guard") == states


def test_a_campaign_from_before_the_sheet(table):
    table.set_character("Al", pistols=3, edge=4, stun=6, armor="jacket")
    (entry,) = table.roll("test al pool=@al.pistols", faces=[5, 2, 2], choices=[])
    assert (entry.request, entry.outcome) == ("shadowrun5.test pool=3", 1)
