"""D&D: the SRD's examples, odds against plain counts, and a fight in a campaign."""

from fractions import Fraction
from itertools import product

import pytest
from d20_parties import D20, added, example, has, mean, shares, tiles
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Campaign, CampaignRequest, NeedChoice, RollwrightError

SIX = ("str", "dex", "con", "int", "wis", "cha")
HIT = "attack ac=15 bonus=5"
BLAST = "save-for-half dc=13"


@pytest.fixture
def table(tmp_path):
    with example(tmp_path, "dnd5e") as campaign:
        yield campaign


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For tests that add a character of their own, and change no other."""
    with example(tmp_path_factory.mktemp("shared"), "dnd5e") as campaign:
        yield campaign


@pytest.fixture
def al(shared):
    def al(*six, **fields):
        shared.set_character("Al", dict(zip(SIX, six, strict=False)) | fields)
        return shared

    yield al
    shared.remove_character("Al")


def result(request, faces, **options):
    return rollwright.roll(f"dnd5e.{request}", faces=faces, **options).result


@pytest.mark.parametrize(
    ("request_", "faces", "expected"),
    [
        ("total bonus=2 modifier=3", [7], (12, None)),
        ("total bonus=5 dc=12 disadvantage", [6, 19], (11, False)),
        ("total bonus=5 dc=12", [7], (12, True)),
        ("save dc=5 helpless", [], ("failure",)),
        ("initiative modifier=-1 advantage", [4, 9], (8,)),
        (f"{HIT} 1d8+3 defense=resistant", [10, 4], ("hit", 3)),
        (f"{HIT} 1d8+3 defense=vulnerable", [10, 4], ("hit", 14)),
        (f"{HIT} 1d8+3 defense=immune", [10, 4], ("hit", 0)),
        (f"{HIT} 1d8+3 defense=resistant-and-vulnerable", [10, 4], ("hit", 6)),
        (f"{HIT} 1d4+3 extra=1d6", [20, 1, 2, 3, 4], ("critical-hit", 13)),
        (f"{HIT} 1d4+3 helpless", [2, 10, 1, 2], ("critical-hit", 6)),
        (f"{HIT} 1d4+3 helpless", [2, 9], ("miss", 0)),
        ("damage damage=25-5 defense=resistant", [], (10,)),  # The SRD's example.
        (f"{BLAST} damage=2d6 targets=0,3", [12, 10, 3, 4], (1, (False, True), (7, 3))),
        (f"{BLAST} damage=2d6 targets=0,3 negates", [12, 10, 3, 4], (1, (False, True), (7, 0))),
        (f"{BLAST} damage=2d6 targets=0 defenses=resistant", [13, 3, 4], (0, (True,), (1,))),
        (
            f"{BLAST} damage=d6 targets=9,0 footing=helpless,advantage",
            [1, 13, 5],
            (1, (False, True), (5, 2)),
        ),
        ("death-save", [10], ("success", 1, 0)),
        ("death-save", [9], ("failure", 0, 1)),
        ("death-save bonus=9", [1], ("failure", 0, 2)),
        ("death-save failures=1", [1], ("dead", 0, 3)),
        ("death-save successes=2 failures=2", [10], ("stable", 0, 0)),
        ("death-save failures=2", [20], ("revived", 0, 0)),
        ("first-aid medicine=3", [7], ("success",)),
        ("healing amount=1d8+3 lost=6", [5], (6,)),  # The SRD's ranger.
    ],
)
def test_outcomes(request_, faces, expected):
    assert tuple(result(request_, faces)) == expected


@pytest.mark.parametrize(
    "request_",
    [
        "check dc=15 bonus=2 disadvantage inspiration",
        "total dc=12 advantage inspiration",
        "total bonus=1 inspiration",
        "save dc=12 modifier=3",
        "initiative bonus=1",
        f"{HIT} d2-1 extra=d2 defense=resistant inspiration",
        "damage damage=2d4-3 defense=vulnerable",
        f"{BLAST} damage=d3 targets=1,4 defenses=resistant,none",
        "death-save successes=2 failures=1",
        "first-aid bonus=2",
        "healing amount=2d4 lost=5",
    ],
)
def test_the_roller_matches_the_odds(request_):
    every = rollwright.roll(f"dnd5e.{request_}", seed=1).result._fields
    assert assert_roller_matches_odds(f"dnd5e.{request_}", of=every) == 0


def test_one_roll_of_damage_is_shared():
    def taken(first, second, *dice):
        return tuple(sum(dice) // (2 if save >= 13 else 1) for save in (first + 1, second + 4))

    counted = shares(taken(*faces) for faces in product(D20, D20, range(1, 5), range(1, 5)))
    assert dict(rollwright.odds(f"dnd5e.{BLAST} damage=2d4 targets=1,4", of="damage")) == counted


def test_death_saves_one_at_a_time_give_the_known_chance():
    def lives(successes, failures):
        request = f"dnd5e.death-save successes={successes} failures={failures}"
        odds = rollwright.odds(request, of="outcome,successes,failures")
        ends = {"revived": 1, "stable": 1, "dead": 0}
        return sum(p * (ends[o] if o in ends else lives(s, f)) for (o, s, f), p in odds.items())

    assert lives(0, 0) == Fraction("0.595125")


@pytest.mark.parametrize(("edge", "keep"), [("advantage", max), ("disadvantage", min)])
def test_inspiration_throws_one_of_two_dice_again(edge, keep):
    def best(one, other):
        again = (mean(keep(kept, new) >= 14 for new in D20) for kept in (one, other))
        return max(keep(one, other) >= 14, *again)

    odds = rollwright.odds(f"dnd5e.check dc=16 bonus=2 {edge} inspiration", aim="success")
    assert odds.success == mean(best(*pair) for pair in product(D20, D20))


def test_best_play_with_inspiration():
    odds = rollwright.odds("dnd5e.check dc=16 inspiration", aim="success")
    assert odds.success == 1 - Fraction(15, 20) ** 2
    # With so easy a target and so wide a range, even a hit is worth throwing again.
    damage = [0, *[Fraction(7, 2)] * 16, 7, 7, 7]
    request = "dnd5e.attack ac=2 damage=d6 crit=18 inspiration"
    odds = rollwright.odds(request, of="damage", aim="highest:damage")
    assert odds.mean == mean(max(now, mean(damage)) for now in damage)


def test_the_new_die_stands_and_only_inspiration_asks():
    assert result(f"{HIT} d8 inspiration", [12, 1], choices=["reroll"]).outcome == "miss"
    assert result("check dc=15", [3], choices=[]).outcome == "failure"
    assert result("check dc=15 inspiration", [15], choices=[]).outcome == "success"
    with pytest.raises(NeedChoice):
        result("check dc=15 inspiration", [3], choices=[])


@pytest.mark.parametrize(
    ("six", "modifiers"),
    [
        ((1, 9, 10, 11, 18, 30), (-5, -1, 0, 0, 4, 10)),  # From the SRD's table.
        ((10,) * 6, (0,) * 6),
        ((3, 2, 1, 0, -1, 5), (3, 2, 1, 0, -1, 5)),
        ((3, 2, 1, 1, 2, 4), (3, 2, 1, 1, 2, 4)),
        ((16,), (3,)),
        ((-1,), (-1,)),
    ],
)
def test_scores_or_modifiers(al, six, modifiers):
    campaign = al(*six)
    assert tuple(added(campaign, f"al {key}") for key in SIX[: len(six)]) == modifiers


@pytest.mark.parametrize(
    ("six", "cause"),
    [
        ((3,), "scores or modifiers"),
        ((1, 1, 10, 1, 3, 1), "scores or modifiers"),
        ((16, -1), "mixes scores with modifiers"),
    ],
)
def test_abilities_in_doubt_are_refused_until_a_modifier_is_given(al, six, cause):
    campaign = al(*six)
    for request in ("check al str dc=9", "total al athletics", "save al str dc=9"):
        with pytest.raises(RollwrightError, match=f"{cause}.*`str-mod`"):
            campaign.roll(request)
    assert "Athletics" not in tiles(campaign, "al")
    assert added(al(str_mod=-4), "al athletics") == -4


@pytest.mark.parametrize(
    ("fields", "key", "bonus"),
    [
        ({"level": 4, "skills": "Stealth"}, "stealth", 5),
        ({"level": 5, "proficiencies": "light armor and stealth (Dex)"}, "stealth", 6),
        ({"level": 17, "skills": "Stealth", "expertise": "Stealth"}, "stealth", 15),
        ({"Prof Bonus": 4, "skills": "sleight-of-hand"}, "sleight of hand", 7),
        ({"level": 1, "skills": "Deception"}, "perception", 1),
        ({"level": 1, "skills": "Stealth", "Stealth": 9}, "stealth", 9),
        ({"Skills": "Perception +4, Stealth +6"}, "stealth", 6),
        ({"level": 9, "Saving Throws": "Dexterity, INT"}, "dex save", 7),
        ({"level": 9, "saves": "DEX"}, "dex", 3),
        ({"saves": "Str −1, Con +5"}, "str-save", -1),
        ({"Thieves Tools": 7}, "thieves tools", 7),
    ],
)
def test_skills_and_saves(al, fields, key, bonus):
    assert added(al(10, 16, 10, 10, 12, 10, **fields), f"al {key}") == bonus


@pytest.mark.parametrize(
    ("fields", "key", "cause"),
    [
        ({"skills": "Stealth"}, "stealth", "`level`"),
        ({"level": 1, "skills": "Stelth"}, "stealth", "has `stelth`"),
        ({"level": 1, "skills": "Stealth x2"}, "stealth", "has `stealth x2`"),
        ({"stealth": "yes"}, "stealth", "whole number"),
        ({"ac": 12}, "ac", "not added to a d20"),
    ],
)
def test_a_skill_in_doubt_is_refused(al, fields, key, cause):
    with pytest.raises(RollwrightError, match=cause):
        added(al(10, 16, **fields), f"al {key}")


WRAITH = "acid, cold; bludgeoning, piercing, and slashing from nonmagical attacks"


@pytest.mark.parametrize(
    ("fields", "words", "taken"),
    [
        ({"resistances": WRAITH}, "cold magical", 12),
        ({"resistances": WRAITH}, "slashing", 12),
        ({"resistances": WRAITH}, "slashing magical", 25),
        ({"resistances": WRAITH}, "fire", 25),
        ({"resistances": "fire, nonmagical slashing"}, "fire magical", 12),
        ({"resistances": "all"}, "", 12),
        ({"resistances": "fire", "vulnerabilities": "Fire"}, "fire", 24),
        ({"immunities": "Poison, Charmed, Poisoned"}, "poison", 0),
        ({"conditions": "petrified"}, "fire", 12),
        ({"conditions": "petrified"}, "poison", 0),
        ({"resistances": "fire while raging"}, "fire defense=none", 25),
    ],
)
def test_defenses(al, fields, words, taken):
    assert al(**fields).roll(f"damage 25 {words} vs al")[0].outcome == taken


def test_a_defense_with_a_proviso_is_refused(al):
    with pytest.raises(RollwrightError, match=r"`all except psychic`.*referee"):
        al(resistances="all except psychic").roll("damage 9 psychic vs al")


@pytest.mark.parametrize(
    ("fields", "damage", "after"),
    [
        ({"hp": 6, "max_hp": 12}, 18, (0, None, None, "dead")),  # The SRD's cleric.
        ({"hp": 6, "max_hp": 12}, 17, (0, None, 0, None)),
        ({"hp": 9, "temp_hp": 5}, 7, (7, 0, None, None)),  # And its temporary hit points.
        ({"hp": 0, "max_hp": 12}, 11, (0, None, 1, None)),
        ({"hp": 0, "max_hp": 12}, 12, (0, None, None, "dead")),
        ({"hp": 0, "max_hp": 12, "temp_hp": 5}, 5, (0, 0, None, None)),
        ({"hp": 0, "max_hp": 12, "death_failures": 2}, 1, (0, None, None, "dead")),
        ({"hp": 0, "max_hp": 12, "conditions": "stable"}, 1, (0, None, 1, None)),
    ],
)
def test_damage(al, fields, damage, after):
    al(**fields).hurt("al", damage)
    assert has(al(), "al", "hp", "temp-hp", "death-failures", "conditions") == after


def test_a_fight_by_taps_from_initiative_to_a_death_save(table):
    def tap(name, label, faces, *targets):
        tile = tiles(table, name)[label]
        sides = [{name: [tile["attribute"]] if tile["attribute"] else []}, list(targets)]
        return table.roll(CampaignRequest(tile["rule"], sides), faces=faces, apply=True)[0]

    table.start_turns(["ysolde", "brannoch", "bone warden"], faces=[10, 10, 15])
    order = [(row["name"], row["score"]) for row in table.turns()["order"]]
    assert order == [("Bone Warden", 17), ("Ysolde", 12), ("Brannoch", 11)]
    assert "Death save" not in tiles(table, "ysolde")
    tap("bone-warden", "Glaive", [20, 9, 8], "ysolde")
    assert table.sheet("ysolde")["status"] == "Unconscious and dying"
    tap("ysolde", "Death save", [12])
    tap("ysolde", "Death save", [9])
    assert has(table, "ysolde", "hp", "death-successes", "death-failures") == (0, 1, 1)
    tap("brannoch", "Warhammer", [8, 8], "bone-warden")
    assert has(table, "bone warden", "hp") == 26 - 2 * (8 + 3)
    tap("oriel", "Sacred Flame", [2, 4], "bone-warden")
    assert table.sheet("bone warden")["is_dead"]
    tap("oriel", "Healing Word", [2], "ysolde")
    assert has(table, "ysolde", "hp", "death-successes", "death-failures") == (5, None, None)
    assert tap("tamsin", "Stealth", [10]).outcome == 17
    assert not any(fault for _, fault in table.verify())


@pytest.mark.parametrize(
    ("faces", "hp", "conditions"),
    [([10, 2, 11, 19], 0, "stable"), ([1, 9], 0, "dead"), ([1, 20], 1, None)],
)
def test_how_death_saves_end(al, faces, hp, conditions):
    campaign = al(hp=0, max_hp=9)
    for face in faces:
        campaign.roll("death-save al", faces=[face], apply=True)
    assert has(campaign, "al", "hp", "conditions", "death-failures") == (hp, conditions, None)
    with pytest.raises(RollwrightError, match=r"Al is (not dying|dead)"):
        campaign.roll("death-save al")


def test_a_save_that_is_applied_late_adds_to_the_count(al):
    campaign = al(hp=0, max_hp=9)
    (save,) = campaign.roll("death-save al", faces=[5])
    campaign.hurt("al", 1)
    campaign.apply(save.id)
    assert has(campaign, "al", "death-failures") == 2


def test_at_0_hit_points(table):
    table.hurt("ysolde", 17)
    table.roll("attack hound bite vs ysolde helpless", faces=[9, 3, 1, 1], apply=True)
    assert has(table, "ysolde", "death-failures") == 2
    assert table.roll("save ysolde dex dc=2", faces=[])[0].outcome == "failure"
    with pytest.raises(RollwrightError, match="without a roll"):
        table.roll("total ysolde dex-save")
    table.roll("first-aid oriel vs ysolde", faces=[5], apply=True)
    assert has(table, "ysolde", "conditions", "death-failures") == ("stable", None)
    table.heal("ysolde", 99)
    assert has(table, "ysolde", "hp", "conditions") == (17, None)
    table.hurt("ysolde", 34)
    with pytest.raises(RollwrightError, match="is dead"):
        table.heal("ysolde", 1)


def test_a_foe_may_be_knocked_out(table):
    table.roll("attack brannoch str damage=30 vs hound knock-out", faces=[9], apply=True)
    assert table.sheet("hound")["status"] == "Unconscious, but stable"
    table.hurt("hound", 1)
    assert table.sheet("hound")["is_dead"]


def test_healing_several_raises_nobody(table):
    table.set_character("team:crypt", hp=5)
    table.hurt("hound", 5)
    (entry,) = table.heal("crypt", 4)
    assert entry.explanation == "The dead are left out: Cinder Hound."
    told = [one.as_dict() for one in table.seat("player").log()]
    assert "Hound" not in str(told)  # It is hidden.
    assert [has(table, name, "hp") for name in ("hound", "warden")] == [0, 9]
    table.hurt("warden", 9)
    with pytest.raises(RollwrightError, match="all dead"):
        table.heal("crypt", 4)
    table.heal("hound", 4)
    assert has(table, "hound", "hp") == 4


def test_a_save_for_half_hurts_each_by_her_own_sheet(table):
    table.hurt("ysolde", 17)
    request = "save-for-half hound ember breath vs tamsin, oriel, ysolde"
    table.roll(request, faces=[7, 11, 2, 3, 4], apply=True)
    assert [has(table, name, "hp") for name in ("tamsin", "oriel")] == [21 - 4, 21 - 9]
    assert has(table, "ysolde", "death-failures") == 1
    # `con` is a field too, but this rule takes no attribute.
    (entry,) = table.roll("save-for-half vs brannoch con 2d6 poison dc=12", faces=[8, 6, 5])
    assert entry.result["damage"] == [11 // 2 // 2]


@pytest.mark.parametrize(
    "request_", ["check brannoch str dc=15", "attack brannoch javelin vs warden"]
)
def test_inspiration_is_spent_only_if_it_is_used(table, request_):
    table.roll(request_, faces=[2], choices=["keep"], apply=True)
    with pytest.raises(NeedChoice):
        table.roll(request_, faces=[2], choices=[], apply=True)
    table.choose(None, "reroll", faces=[3])
    assert not table.roll(request_, faces=[2], choices=[])[0].success


def test_healing_with_no_patient_is_her_own(table):
    table.hurt("brannoch", 10)
    table.roll("healing brannoch second wind", faces=[4], apply=True)
    assert has(table, "brannoch", "hp") == 25


def test_a_campaign_from_before_the_sheet(tmp_path):
    fields = {"str": 3, "ac": "chain", "hps": 9, "inspiration": "yes", "skills": "many"}
    with Campaign.create(tmp_path / "old.rollwright", "dnd5e") as old:
        old.set_character("Al", fields)
        assert old.character("al")["fields"] == fields
        for said, plain in [
            ("check al dc=12 bonus=@al.str", "check dc=12 bonus=3"),
            ("attack al 1d8+3 +5 ac=14 advantage", "attack 1d8+3 +5 ac=14 advantage"),
        ]:
            for seed in range(4):
                now = old.roll(said, seed=seed)[0]
                then = rollwright.roll(f"dnd5e.{plain}", seed=seed).as_dict()
                assert (now.result, now.faces) == (then["result"], then["faces"])
