"""Every rule's roller against its solver, for every field of its result."""

from collections import Counter
from math import sqrt

import pytest
from enumeration import assert_roller_matches_odds

import rollwright

GAMES = ("exp-classic", "exp-revised", "olde", "aptitude")
RULES = {
    rule["name"]: rule
    for game in rollwright.Roller().catalog()["games"]
    for rule in game["rules"]
    if game["name"] in GAMES
}

# Every sequence of faces is rolled, and the fractions must be equal.
COUNTED = [
    "exp-classic.attribute score=14 level=3 difficulty=hard",
    "exp-classic.attribute score=3 bonus=-8 strict=true",
    "exp-classic.attribute score=25 difficulty=easy",
    "exp-classic.compound scores=4,12,0 level=1 difficulty=easy",
    "exp-classic.compound scores=14,9 bonus=-2 strict=true",
    "exp-classic.combine scores=1,2,5 levels=0,2,9 difficulty=easy",
    "exp-classic.combine scores=10,11 bonus=-2 strict=true",
    "exp-classic.competition scores=Myra:14,Gruff:12,Zed:9 ties=stand",
    "exp-classic.save-toxin con=8 level=1 intensity=3 species=ursidae",
    "exp-classic.save-toxin con=8 intensity=2 toxin=radiation half-on-save=true strict=true",
    "exp-classic.save-toxin con=12 intensity=6 toxin=other species=ursidae difficulty=hard",
    "exp-classic.save-psionic mstr=17 attacker=12 level=1 species=insectoid",
    "exp-classic.save-psionic mstr=9 attacker=4 bonus=-2 strict=true",
    "exp-classic.shock hps=40 damage=22 con=9 strict=true",
    "exp-classic.shock hps=20 damage=10 con=9",
    "exp-classic.shock hps=20 damage=10 con=9 at-half=false",
    "exp-classic.shock hps=10 damage=12 con=9",
    "exp-classic.shock hps=10 damage=12 con=9 species=robot",
    "exp-classic.recovery hps=6 con=9",
    "exp-classic.recovery hps=19 con=5 strict=true",
    "exp-classic.control intelligence=12 level=2",
    "exp-classic.control intelligence=5 difficulty=easy combat=false strict=true",
    "exp-classic.sphincter",
    "exp-classic.performance target=45 bonus=14",
    "exp-classic.to-hit armour=900 damage=d4-3 pstr=3",
    "exp-classic.to-hit armour=950 damage=d3 weapon=b pstr=10 bonus=20 max-roll=960",
    "exp-classic.to-hit armour=40 damage=2 weapon=c pstr=10 referee=true",
    "exp-classic.to-hit armour=900 damage=d3 max-roll=899",
    "exp-classic.to-hit armour=995 damage=d3",
    "exp-classic.equipment-damage",
    "exp-classic.attribute score=5 die=d12 standing=-1",
    "exp-classic.compound scores=4,6 difficulties=easy,d8 standings=1,-1",
    "exp-classic.combine scores=3,4 die=d8 bonuses=1,0 standings=0,-2",
    "exp-classic.competition scores=14,12 bonus=0,3 standings=-1,0 ties=stand",
    "exp-classic.save-toxin con=8 intensity=3 effect=sleep die=d12",
    "exp-classic.control intelligence=3 die=d6",
    "exp-revised.combine scores=1,2 bonus=1 bonuses=0,2 standings=-1,0",
    "exp-revised.save score=5 intensity=18 effect=stun standing=-2",
    "aptitude.contest aptitudes=10,12 bonuses=minor advantage=no,yes standing-penalties=4,0",
    "exp-revised.attribute score=12 level=3 difficulty=hard",
    "exp-revised.attribute score=2 bonus=-1 difficulty=hard random=true",
    "exp-revised.attribute score=10 target=19",
    "exp-revised.combine scores=8,9 levels=1,3 difficulty=hard",
    "exp-revised.combine scores=0,1 difficulty=trivial random=true",
    "exp-revised.combine scores=8,9 target=27",
    "exp-revised.team-competition a=30 b=9,5 uneven=walkover ties=stand",
    "exp-revised.save score=0 intensity=3",
    "exp-revised.save score=1 level=1 bonus=-5 intensity=2 attack=radiation",
    "exp-revised.save score=10 intensity=18 attack=psionic",
    "exp-revised.shock hps=50 damage=30 con=10 level=1",
    "exp-revised.shock hps=20 damage=10 con=10",
    "exp-revised.shock hps=20 damage=20 con=10",
    "exp-revised.recovery hps=6 con=10 level=1",
    "aptitude.check aptitude=14 bonuses=minor,major penalties=minor advantage=true",
    "aptitude.check aptitude=8 penalties=major disadvantage=true",
    "aptitude.check aptitude=10 advantage=true disadvantage=true",
    "aptitude.contest aptitudes=Ada:14,Bru:0",
    "aptitude.contest aptitudes=10,12 modifiers=4,-2 edges=none,advantage",
    "aptitude.attack aptitude=5 defense=18 disadvantage=true",
    "aptitude.attack aptitude=9 defense=14 bonuses=minor missile-in-melee=true",
    "aptitude.spell insight=14 cost=3 dodging=0,2,12",
    "aptitude.spell insight=5 advantage=true",
]

# These can go on for ever. Sequences are rolled up to this many faces, and the odds must agree
# to within the chance of a longer one, which must be below CUT.
CUT = 1e-3
ENDLESS = {
    "exp-classic.competition scores=20,3": 4,
    "exp-classic.recovery-time hps=18 con=8": 3,
    "exp-classic.recovery-time hps=19 con=4 strict=true": 3,
    "exp-revised.competition scores=Ann:28,Bo:10 levels=0,3": 6,
    "exp-revised.team-competition a=3,26 b=10 b-levels=1 uneven=sit-out": 6,
    "olde.check stat=9 challenge=superhuman adjustment=1": 6,
    "olde.check stat=2 challenge=easy assistants=1 assistant-adjustments=-1": 22,
    "olde.check stat=4 challenge=7 effect=true": 10,
    "olde.opposed stat=2 target=1 target-adjustment=2": 22,
    "olde.effect stat=14 adjustment=-2": 8,
}

# Too many sequences to count. Each value's count in ROLLS seeded rolls must be within SIGMAS
# standard deviations of what the odds expect, plus 2 for the rare values.
ROLLS, SIGMAS = 4_000, 4
SAMPLED = [
    "exp-classic.competition scores=14,12,12,9",
    "exp-classic.save-toxin con=12 level=2 intensity=9",
    "exp-classic.recovery-time hps=2 con=14",
    "exp-classic.to-hit armour=600 damage=2d6! bonus=120 pstr=12",
    "exp-revised.combine scores=8,9,10 levels=1,1,2 difficulty=tough random=true",
    "exp-revised.competition scores=14,12,12,9 levels=0,2,1,0",
    "exp-revised.team-competition a=8,15 b=14,9 a-levels=4,0",
    "exp-revised.team-competition a=15,12,10 b=14,11,9,2 uneven=walkover",
    "exp-revised.team-competition a=8,15 b=14,9 ties=stand",
    "olde.check stat=9 challenge=impossible assistants=6,8 assistant-adjustments=2,0 effect=true",
    "olde.opposed stat=9 target=14 adjustment=2 assistants=6,4 effect=true",
    "aptitude.contest aptitudes=12,10,9,3 edges=disadvantage,none,advantage,none",
]


def fields(request):
    return RULES[request.split()[0]]["fields"]


@pytest.mark.parametrize("name", RULES)
def test_a_rule_has_requests_that_reach_every_named_value(name):
    requests = [each for each in [*COUNTED, *ENDLESS, *SAMPLED] if each.split()[0] == name]
    assert requests
    for field, values in RULES[name]["fields"].items():
        if values:
            reached = {value for each in requests for value in rollwright.odds(each, of=field)}
            assert reached >= set(values)


@pytest.mark.parametrize("text", COUNTED)
def test_every_sequence_of_faces(text):
    assert assert_roller_matches_odds(text, of=fields(text)) == 0


@pytest.mark.parametrize(("text", "longest"), ENDLESS.items())
def test_every_short_sequence_of_faces(text, longest):
    assert assert_roller_matches_odds(text, of=fields(text), longest=longest) < CUT


@pytest.mark.parametrize("text", SAMPLED)
def test_seeded_rolls(text):
    roller = rollwright.Roller(seed=1)
    results = [roller.roll(text).result for _ in range(ROLLS)]
    for field in fields(text):
        counts = Counter(getattr(result, field) for result in results)
        odds = rollwright.odds(text, of=field)
        assert odds.unresolved <= 1e-12
        assert set(counts) <= set(odds)
        for value, chance in odds.items():
            spread = sqrt(ROLLS * chance * (1 - chance))
            assert abs(counts[value] - ROLLS * chance) <= SIGMAS * spread + 2, (field, value)
