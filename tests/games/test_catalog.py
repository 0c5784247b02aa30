"""What holds for every built-in rule: its example, its section, and its limit on people."""

import re

import pytest

import rollwright

RULES = {
    rule["name"]: rule for game in rollwright.Roller().catalog()["games"] for rule in game["rules"]
}

FROM_A_BOOK = ("exp-classic.", "exp-revised.", "olde.", "aptitude.")

CROWDS = [
    "exp-classic.compound scores={people}",
    "exp-classic.combine scores={people}",
    "exp-classic.competition scores={people}",
    "exp-revised.combine scores={people} random=true",
    "exp-revised.competition scores={people}",
    "exp-revised.team-competition a={people} b={people}",
    "olde.check stat=14 challenge=40 assistants={people}",
    "olde.opposed stat=14 target=20 assistants={people}",
    "aptitude.contest aptitudes={people}",
    "dnd5e.save-for-half dc=15 damage=8d6 targets={people}",
    "pf2e.blast dc=19 damage=6d6 targets={people}",
    "blades.group-action pools={people}",
]


def crowd(template, size):
    return template.format(people=",".join(str(3 + place % 11) for place in range(size)))


@pytest.mark.parametrize("name", RULES)
def test_the_example_rolls_an_outcome_that_has_a_chance(name):
    example = RULES[name]["example"]
    roll = rollwright.roll(example, seed=1)
    assert roll.request.split()[0] == name
    assert rollwright.odds(example).chance(roll.outcome) > 0


@pytest.mark.parametrize("name", [name for name in RULES if name.startswith(FROM_A_BOOK)])
def test_a_rule_from_a_rulebook_names_its_section(name):
    last_paragraph = RULES[name]["description"].split("\n\n")[-1]
    assert re.fullmatch(r"In the book: [A-Z].+\.", last_paragraph, re.DOTALL)


def test_every_rule_that_takes_people_has_a_crowd():
    takes_people = {
        name
        for name, rule in RULES.items()
        for schema in rule["parameters"]["properties"].values()
        if schema.get("format") == "people"
    }
    tested_apart = {"aptitude.spell", "savage.action-cards", "year-zero.initiative"}
    assert takes_people == {*tested_apart, *(template.split()[0] for template in CROWDS)}


def test_one_die_settles_a_spell_for_a_hundred():
    roll = rollwright.roll(crowd("aptitude.spell insight=12 dodging={people}", 100), faces=[17])
    assert roll.result.hits == tuple(17 + 12 - (3 + place % 11) >= 21 for place in range(100))


@pytest.mark.parametrize("template", CROWDS)
def test_a_hundred_people_roll(template):
    roll = rollwright.roll(crowd(template, 100), seed=1)
    assert len(roll.faces) >= 100
    assert len(roll.explain(chance=True).splitlines()) > 100
    assert rollwright.roll(roll.request, faces=roll.faces).result == roll.result


@pytest.mark.parametrize("template", CROWDS)
def test_one_more_is_refused(template):
    with pytest.raises(rollwright.RollwrightError, match=r"limit.* 100 |100 .*limit"):
        rollwright.roll(crowd(template, 101))


@pytest.mark.parametrize("template", CROWDS)
def test_odds_for_a_crowd_are_given_or_point_to_simulate(template):
    request = crowd(template, 100)
    try:
        odds = rollwright.odds(request, budget=0.3)
    except rollwright.RollwrightError as refusal:
        assert f"simulate(request='{request.split()[0]} " in str(refusal)
    else:
        assert sum(odds.values()) + odds.unresolved == 1
        assert odds.unresolved <= 1e-12
