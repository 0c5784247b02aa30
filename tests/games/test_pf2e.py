"""Pathfinder: the Player Core's rules, odds against plain counts, and dying in a campaign."""

from itertools import product

import pytest
from d20_parties import D20, added, example, has, mean, shares, tiles
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, CampaignRequest, NeedChoice, RollwrightError

DEGREES = ("critical-failure", "failure", "success", "critical-success")
STRIKE = "strike ac=18 bonus=9"


@pytest.fixture
def table(tmp_path):
    with example(tmp_path, "pf2e") as campaign:
        yield campaign


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with example(tmp_path_factory.mktemp("shared"), "pf2e") as campaign:
        yield campaign


@pytest.fixture
def al(shared):
    def al(**fields):
        shared.set_character("Al", fields)
        return shared

    yield al
    shared.remove_character("Al")


def degree(face, bonus, dc):
    """From 0 for a critical failure, to 3."""
    total = face + bonus
    plain = 3 if total >= dc + 10 else 2 if total >= dc else 0 if total <= dc - 10 else 1
    return min(max(plain + (face == 20) - (face == 1), 0), 3)


@pytest.mark.parametrize(
    ("request_", "faces", "expected"),
    [
        ("total modifier=7", [5], (12, None)),
        ("total modifier=7 dc=30", [20], (27, "success")),
        (f"{STRIKE} 1d8+4", [9, 3], ("success", 7)),
        (f"{STRIKE} 1d8+4", [19, 3], ("critical-success", 14)),
        (f"{STRIKE} 1d8+4 second", [13], ("failure", 0)),
        (f"{STRIKE} 1d8+4 second agile", [13, 1], ("success", 5)),
        (f"{STRIKE} 1d8+4 third", [18], ("failure", 0)),
        (f"{STRIKE} 1d8+4 third agile", [17, 1], ("success", 5)),
        (f"{STRIKE} 1d8+4 off-guard", [7, 1], ("success", 5)),
        (f"{STRIKE} 1d8+4 off-guard unconscious", [2], ("failure", 0)),
        (f"{STRIKE} 1d8+4 unconscious", [3, 1], ("success", 5)),
        (f"{STRIKE} 1d4-3", [9, 1], ("success", 1)),
        (f"{STRIKE} 1d6+4 extra=1d6 deadly=d8", [19, 3, 2, 8], ("critical-success", 26)),
        (f"{STRIKE} 2d6+4 fatal=d10", [19, 10, 9, 7], ("critical-success", 53)),
        (f"{STRIKE} 1d6+4 fatal=d10", [9, 6], ("success", 10)),
        (f"{STRIKE} 1d6 deadly=d8 critical-immune", [19, 3, 8], ("critical-success", 11)),
        (f"{STRIKE} 1d6 weakness=5 resistance=2", [19, 3], ("critical-success", 9)),
        (f"{STRIKE} 1d6 resistance=5", [9, 3], ("success", 0)),
        (f"{STRIKE} 1d6 weakness=5 immune", [9, 3], ("success", 0)),
        ("basic-save dc=15 2d6 +7", [18], ("critical-success", 0)),
        ("basic-save dc=15 2d6 +7", [8, 3, 4], ("success", 3)),
        ("basic-save dc=15 2d6 +7", [7, 3, 4], ("failure", 7)),
        ("basic-save dc=15 2d6 +7", [1, 3, 4], ("critical-failure", 14)),
        ("basic-save dc=15 d4 +7", [8, 1], ("success", 1)),
        ("blast dc=15 damage=d6 targets=7,7,7", [18, 8, 1, 5], (1, (0, 50, 200), 5)),
        ("recovery dying=1", [11], ("stable", 0)),
        ("recovery dying=1", [10], ("worse", 2)),
        ("recovery dying=1 toughness", [10], ("stable", 0)),
        ("recovery dying=3", [13], ("better", 2)),
        ("recovery dying=3", [20], ("better", 1)),
        ("recovery dying=2", [2], ("dead", 4)),
        ("recovery dying=2", [3], ("worse", 3)),
        ("recovery dying=2 dies-at=3", [3], ("dead", 3)),
        ("first-aid dying=2 medicine=7", [10], ("success",)),
        ("first-aid dying=2 medicine=7", [9], ("failure",)),
    ],
)
def test_outcomes(request_, faces, expected):
    assert tuple(rollwright.roll(f"pf2e.{request_}", faces=faces).result) == expected


@pytest.mark.parametrize(
    "request_",
    [
        "check dc=18 bonus=7 hero-points=1",
        "total dc=18 bonus=7 hero-points=1",
        "total bonus=7",
        "initiative bonus=3",
        f"{STRIKE} d4-2 deadly=d2 fatal=d8 resistance=2 second",
        "basic-save dc=18 2d3 +6 weakness=1 hero-points=1",
        "blast dc=18 damage=d3 targets=5,9 resistances=1,0",
        "recovery dying=2 hero-points=2",
        "heroic-recovery",
        "first-aid bonus=5",
        "healing amount=2d4 lost=5",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(f"pf2e.{request_}", seed=1).result._fields
    assert assert_roller_matches_odds(f"pf2e.{request_}", of=every) == 0


def test_the_damage_of_a_strike_by_counting():
    def damage(face, d6, d8):
        return (0, 0, d6 + 4, 2 * (d6 + 4) + d8)[degree(face, 12 - 4, 15)]

    request = "pf2e.strike ac=15 damage=1d6+4 bonus=12 second agile deadly=d8"
    counted = shares(damage(*faces) for faces in product(D20, range(1, 7), range(1, 9)))
    assert dict(rollwright.odds(request, of="damage")) == counted


@pytest.mark.parametrize("worths", [(0, 0, 1, 1), (0, 0, 0, 1), (-5, 0, 1, 2), (-1, 0, 1, 9)])
def test_best_play_with_hero_points_throws_again_only_once(worths):
    each = [worths[degree(face, 9, 18)] for face in D20]
    aim = dict(zip(DEGREES, worths, strict=True))
    odds = rollwright.odds("pf2e.check dc=18 bonus=9 hero-points=3", aim=aim)
    worth = sum(aim[outcome] * chance for outcome, chance in odds.items())
    assert worth == mean(max(now, mean(each)) for now in each)


def test_only_a_hero_point_asks():
    assert rollwright.roll("pf2e.check dc=15", faces=[9], choices=[]).outcome == "failure"
    with pytest.raises(NeedChoice) as waiting:
        rollwright.roll("pf2e.check dc=15 hero-points=2", faces=[9], choices=[])
    assert waiting.value.answer("reroll", faces=[2]).outcome == "critical-failure"


@pytest.mark.parametrize(
    ("fields", "key", "bonus"),
    [
        ({"Fort": 8}, "fortitude", 8),
        ({"Stealth": 7, "DEX": 4}, "stealth", 7),
        ({"Skills": "Acrobatics +5, Stealth +7", "DEX": 4}, "stealth", 7),
        ({"Skills": "Acrobatics +5", "DEX": 4}, "stealth", 4),
        ({"Sailing Lore": 6}, "sailing lore", 6),
        ({"Reflex": 7, "hp": 0}, "reflex", 3),
    ],
)
def test_skills_and_saves(al, fields, key, bonus):
    assert added(al(**fields), f"al {key}") == bonus


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"DEX": 18}, "could be a score"),
        ({"DEX": 4, "skills": "Stealth"}, "with its total"),
        ({"DEX": 4, "skills": "Stelth +7"}, "has `stelth`"),
        ({"level": 1}, "has no `stealth`"),
    ],
)
def test_a_skill_in_doubt_is_refused(al, fields, cause):
    with pytest.raises(RollwrightError, match=cause):
        added(al(**fields), "al stealth")


@pytest.mark.parametrize(
    ("fields", "words", "taken"),
    [
        ({"weaknesses": "cold iron 5, Fire 3"}, "fire", 13),
        ({"weaknesses": "cold iron 5, Fire 3"}, "cold", 10),
        ({"weaknesses": "physical 3, slashing 5"}, "slashing", 15),  # Only the highest counts.
        ({"resistances": "physical 3, slashing 5"}, "slashing", 5),
        ({"resistances": "physical 3, slashing 5"}, "piercing", 7),
        ({"resistances": "all damage 4"}, "", 6),
        ({"resistances": "physical 5 (except silver, fire)"}, "fire", 10),
        ({"resistances": "physical 5 (except silver)"}, "slashing resistance=0", 10),
        ({"immunities": "death effects, poison"}, "poison", 0),
        ({"immunities": "nonlethal attacks"}, "nonlethal", 0),
    ],
)
def test_defenses(al, fields, words, taken):
    (entry,) = al(ac=10, **fields).roll(f"strike damage=10 {words} vs al", faces=[10])
    assert entry.result["damage"] == taken


def test_a_defense_with_an_exception_is_refused(al):
    campaign = al(ac=10, resistances="physical 5 (except silver)")
    with pytest.raises(RollwrightError, match="for the referee to say"):
        campaign.roll("strike damage=10 slashing vs al")


@pytest.mark.parametrize(
    ("fields", "words", "face", "after"),
    [
        ({}, "damage=10", 10, (1, None)),
        ({}, "damage=5", 20, (2, None)),
        ({"wounded": 1}, "damage=5", 20, (3, None)),
        ({"conditions": "wounded 2"}, "damage=5", 20, (None, "wounded 2, dead")),
        ({"wounded": 2, "diehard": "yes"}, "damage=5", 20, (4, None)),
        ({"wounded": 1, "doomed": 1}, "damage=5", 20, (None, "dead")),
        ({"hp": 0, "dying": 2, "wounded": 1}, "damage=1", 5, (3, None)),
        ({"hp": 0, "dying": 1}, "damage=1", 15, (3, None)),
        ({"hp": 0, "wounded": 1}, "damage=1", 5, (2, None)),
        ({"temp_hp": 1}, "damage=10", 10, (None, None)),
        ({}, "damage=19", 10, (1, None)),
        ({}, "damage=20", 10, (None, "dead")),
        ({}, "damage=20 nonlethal", 10, (None, "unconscious")),
    ],
)
def test_going_down(al, fields, words, face, after):
    campaign = al(**{"ac": 10, "hp": 10, "max_hp": 10, **fields})
    campaign.roll(f"strike {words} vs al", faces=[face], apply=True)
    assert has(campaign, "al", "dying", "conditions") == after


@pytest.mark.parametrize(
    ("request_", "faces", "choices", "after"),
    [
        ("recovery al", [20], [], (None, 2, 2)),
        ("recovery al", [12], ["keep"], (1, 1, 2)),
        ("recovery al", [2, 11], ["reroll"], (3, 1, 1)),
        ("recovery al", [2], ["keep", "avoid-death"], (None, 1, 0)),
        ("recovery al", [5, 1], ["reroll", "avoid-death"], (None, 1, 0)),
        ("heroic-recovery al", [], [], (None, 1, 0)),
        ("first-aid ilvane vs al", [10], ["keep"], (None, 2, 2)),
        ("first-aid ilvane vs al", [1], ["keep"], (3, 1, 2)),
        ("healing ilvane heal vs al", [1], [], (None, 2, 2)),
        ("healing 2d8 treat-wounds vs al", [1, 1], [], (None, None, 2)),
    ],
)
def test_coming_back(al, request_, faces, choices, after):
    campaign = al(hp=0, max_hp=10, dying=2, wounded=1, hero_points=2)
    campaign.roll(request_, faces=faces, choices=choices, apply=True)
    assert has(campaign, "al", "dying", "wounded", "hero-points") == after
    assert not campaign.sheet("al")["is_dead"]


def test_a_last_hero_point_is_spent_only_once(al):
    campaign = al(hp=0, max_hp=10, dying=3, hero_points=1)
    campaign.roll("recovery al", faces=[5, 6], choices=["reroll"], apply=True)
    assert has(campaign, "al", "hero-points", "conditions") == (0, "dead")


def test_a_fight_by_taps(table):
    def tap(name, label, faces, *targets, **arguments):
        tile = tiles(table, name)[label]
        sides = [{name: [tile["attribute"]] if tile["attribute"] else []}, list(targets)]
        request = CampaignRequest(tile["rule"], sides, arguments=arguments)
        return table.roll(request, faces=faces, apply=True)[0]

    table.start_turns(["corwick", "bramble hulk"], faces=[10, 10])
    assert [row["score"] for row in table.turns()["order"]] == [17, 14]
    tap("corwick", "Breathe Fire", [12, 1, 3, 4], "bramble-hulk", "marsh-lurker")
    assert [has(table, name, "hp") for name in ("hulk", "lurker")] == [36 - (3 + 5), 18 - 14]
    tap("perrin", "Dagger", [13, 1], "marsh-lurker", attack="second")
    assert table.sheet("lurker")["is_dead"]
    assert "Recovery" not in tiles(table, "corwick")
    tap("bramble-hulk", "Branch", [16, 4], "corwick")
    tap("corwick", "Recovery", [12])
    assert has(table, "corwick", "hp", "dying") == (0, 1)
    tap("ilvane", "Heal", [8], "corwick")
    assert has(table, "corwick", "hp", "dying", "wounded") == (15, None, 1)
    tap("corwick", "Basic save", [1, 4, 4], dc=18, damage="2d6", save="will")
    assert has(table, "corwick", "hp", "dying") == (0, 3)
    assert not any(fault for _, fault in table.verify())


def test_applying_a_check_spends_the_hero_point(table):
    request = "check perrin stealth dc=20"
    table.roll(request, faces=[5], choices=["keep"], apply=True)
    assert has(table, "perrin", "hero-points") == 1
    assert table.roll(request, faces=[5, 13], choices=["reroll"], apply=True)[0].success
    assert has(table, "perrin", "hero-points") == 0
    assert not table.roll(request, faces=[5], choices=[])[0].success


def test_a_campaign_from_before_the_sheet(tmp_path):
    fields = {"athletics": 7, "ac": "chain", "hero-points": 2, "dying": "no"}
    with Campaign.create(tmp_path / "old.rollwright", "pf2e") as old:
        old.set_character("Will", fields)
        assert old.character("will")["fields"] == fields
        for seed in range(4):
            now = old.roll("check will dc=18 bonus=@will.athletics", seed=seed)[0]
            then = rollwright.roll("pf2e.check dc=18 bonus=7", seed=seed).as_dict()
            assert (now.result, now.faces) == (then["result"], then["faces"])
