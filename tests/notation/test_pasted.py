"""Rolls as people paste them: read if they mean one thing, and else answered with what to type."""

import json
from fractions import Fraction
from itertools import product

import pytest
from campaigns import refusal
from command import command
from expressions import pasted
from hypothesis import given, settings

import rollwright
from rollwright.notation.expression import parse, parse_pasted
from rollwright.remedies import DidYouMean, Give


def offered(text, **options):
    remedies = refusal(rollwright.roll, text, **options).remedies
    return [choice for r in remedies if isinstance(r, DidYouMean) for choice in r.choices]


def test_a_die_for_each_digit():
    faces = product(range(1, 5), range(1, 9))
    assert dict(rollwright.odds("dd48")) == {10 * a + b: Fraction(1, 32) for a, b in faces}
    assert rollwright.roll("2*dd666", faces=[3, 5, 1]).outcome == 702


@pytest.mark.parametrize(
    ("text", "dialect", "faces", "outcome", "words"),
    [
        ("d66", None, [40], 40, "type dd66."),
        ("1d666+1", None, [7], 8, "type dd666."),
        ("d66", "avrae", [40], 40, "(d6*10+d6)"),
        ("6x4d6kh3", None, [1, 2, 3, 4], 54, "roll 4d6kh3 6 times"),
        ("7 (2d6)", None, [1, 2], 3, "average"),
        ("3d6+1>3", "roll20", [1, 2, 6], 2, "{3d6+1}>3"),
        ("4d6!-1>3f0", "roll20", [1, 3, 4, 6, 5], 2, "{4d6!-1}>3f0"),
        ("4d6 drop lowest", "roll20", [1, 2, 3, 4], 10, "only a comment"),
        ("2d6dl2", "foundry", [3, 4], 0, "drops none"),
        ("3d6cs", "foundry", [6, 6, 1], 2, "counts nothing"),
        ("d4+?{Bonus|2}", "roll20", [1], 3, "its default"),
    ],
)
def test_a_remark_reaches_every_view(text, dialect, faces, outcome, words):
    roller = rollwright.Roller(dialect=dialect)
    roll, odds = roller.roll(text, faces=faces), roller.odds(text)
    assert roll.outcome == roller.roll(roll.request, faces=faces).outcome == outcome
    sample, comparison = roller.simulate(text, 5), roller.compare(text, "d4")
    shown = [roll, roll.explain(chance=True), roll.markdown(), odds, odds.markdown()]
    for view in [*shown, sample, comparison, roll.steps, odds.as_dict()["remarks"]]:
        assert words in " ".join(str(view).replace("\\", "").split())


def test_a_remark_reaches_a_rule_and_a_sweep():
    request = "dnd5e.attack ac=10 damage=d66"
    assert "dd66" in str(rollwright.roll(request))
    assert "dd66" in str(rollwright.odds(request, of="damage"))
    sweep = rollwright.sweep("d66 vs ?{DC|9}", {"DC": [1, 34]})
    assert [cell["value"] for cell in sweep.as_dict()["cells"]] == [1, 0.5]
    assert len(sweep.as_dict()["remarks"]) == 1
    assert "dd66" in str(sweep)


@pytest.mark.parametrize("text", ["d6", "3d6x10", "6*4d6kh3", "d67", "dd66", "d6 # 6x4d6, d66"])
def test_plain_notation_has_no_remark(text):
    assert parse(text).remarks == ()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        *[(f"{command} 1d20+5", "1d20+5") for command in ("/r", "/roll", "!r", "!ROLL")],
        ("/r 4d6k3 # stats", "4d6kh3 # stats"),
        ("1d8+3 slashing", "1d8+3[slashing]"),
        ("2d6 fire + 1d4 Cold", "2d6[fire]+1d4[Cold]"),
        ("/r 1d20+5 to hit", "1d20+5[to hit]"),
        ("12 (2d8 + 3) piercing damage", "(2d8+3)[piercing damage]"),
        ("1 (1d4 − 1) acid plus 3 (1d6) fire damage.", "(1d4-1)[acid]+1d6[fire damage]"),
    ],
)
def test_what_can_mean_one_thing_is_read(text, plain):
    assert rollwright.roll(text).request == plain
    roll = rollwright.roll(f'dnd5e.attack ac=10 damage="{text}"', seed=1)
    same = rollwright.roll(f'dnd5e.attack ac=10 damage="{plain}"', seed=1)
    assert (roll.request, roll.result) == (same.request, same.result)


@settings(max_examples=60)
@given(pasted())
def test_words_are_the_labels_that_brackets_would_give(texts):
    assert parse_pasted(texts[0]) == parse(texts[1])


@pytest.mark.parametrize(
    "text",
    [
        *[f"2d6 {word}" for word in ("crit", "each", "per level", "or 1d8", "kj", "advantge")],
        *["2d6 fire per level", "2d6 fire or cold", "2d6 fire 3", "2d6 firefly", "2d6fire"],
        *["2d6 adv", "1d20 adv dis", "1d20 adv vorteil", "2d6 halved + 3", "d6+d8+2 exploding"],
        *["2d6 + highest + 1", "2d6 vs 7 halved"],
        *["3 fire", "/gmroll 1d20", "/r", "7 (3)", "4d6 keep 2 highest 3", "d6 twice twice"],
    ],
)
def test_other_words_are_refused_with_no_offer(text):
    error = refusal(rollwright.roll, text)
    assert offered(text) == []
    assert "#" not in str(error)


@pytest.mark.parametrize(
    ("text", "home"),
    [("/r 3d6!>4", "roll20"), ("/r 2d6x10", "foundry"), ("!r 4d6k3", "avrae")],
)
def test_a_command_is_not_read_against_its_tool(text, home):
    assert (
        Give(f"Read it as `{home}`", {"dialect": home}) in refusal(rollwright.roll, text).remedies
    )
    assert refusal(rollwright.roll, f"{text} fire + 1").code == "ambiguous-notation"


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("1d20 adv", "2d20kh1"),
        ("adv d20+5", "2d20kh1+5"),
        ("/r 1d20+1d4+5 with Disadvantage", "2d20kl1+1d4+5"),
        ("d20+5 (advantage) DC 15", "2d20kh1+5 vs 15"),
        ("d20 dis + 2 # sneak", "2d20kl1+2 # sneak"),
        ("1d20 twice, take the lower", "2d20kl1"),
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6, drop the lowest die", "4d6dl1"),
        ("5d6 drop two highest", "5d6dh2"),
        ("4d6-lowest + 1", "4d6dl1+1"),
        ("4d6 drop 1", "4d6dl1"),
        ("4d6 keep highest 3", "4d6kh3"),
        ("4d6 keep the 2 lowest + 1", "4d6kl2+1"),
        ("4d6 best three", "4d6kh3"),
        ("4d6 kh3", "4d6kh3"),
        ("2d6 reroll 1s", "2d6ro1;2d6rr1"),
        ("2d6+3 fire reroll ones and twos once", "2d6ro1ro2+3[fire]"),
        ("4d6kh3 reroll 1s once", "4d6ro1kh3"),
        ("4d6 drop lowest, reroll 1s", "4d6ro1dl1;4d6rr1dl1"),
        ("3d6 exploding", "3d6!"),
        ("d8 + 3d10 exploding on 9+", "d8+3d10!>=9"),
        ("2d6+1 twice", "(2d6+1)+(2d6+1)"),
        ("8d6 half", "8d6//2"),
        ("8 (2d6)", "(2d6);8*(2d6)"),
        ("1d20 stealth check", "1d20 # stealth check"),
    ],
)
def test_words_get_the_text_to_type(text, choices):
    assert offered(text) == choices.split(";")
    assert all(map(parse, offered(text)))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        *[
            ("6#4d6kh3", "4d6kh3"),
            ("6#1d20 + 5", "1d20+5"),
            ("4d6 drop lowest six times", "4d6dl1"),
        ],
        *[("!rr 6 4d6kh3", "4d6kh3"), ("1d20+5 -rr 6", "1d20+5")],
    ],
)
def test_repeats_get_the_roll_and_its_count(text, dice):
    remedies = refusal(rollwright.roll, text).remedies
    assert remedies == (Give(f"Roll `{dice}` 6 times", {"times": "6"}),)


def test_a_dialect_gets_only_offers_that_it_reads_alike():
    assert offered("1d20+2 adv", dialect="avrae") == ["2d20kh1+2"]
    assert offered("2d6 reroll 1s + 2", dialect="roll20") == ["2d6ro1+2"]


@pytest.mark.parametrize("dialect", [None, "roll20"])
@pytest.mark.parametrize(
    ("text", "variables", "outcome", "words"),
    [
        ("d20+@{strength_mod}", {"Strength_Mod": -2}, 2, "@{strength_mod} is -2"),
        ("d20-@{selected|dex}", {"dex": -2}, 6, "is -2"),
        ("d20+@{Myra|hp|max}", {"myra.hp.max": 9}, 13, "is 9"),
        ("@{n}d@{size}*@{rate}", {"n": 1, "size": 6, "rate": 0.5}, 2, "is (1/2)"),
        ("@{weapon}+1", {"weapon": "1d8"}, 5, "is 1d8"),
        ("d20+?{Bonus|1}", {}, 5, "1, its default"),
        ("d20+?{# of foes|1}+?{# of foes}", {"# of Foes": 3}, 10, "3, as given"),
        ("d20+?{Cover|None,0|Half, 2}", {}, 4, "None (0), its default"),
        ("d20+?{Cover|None,0|Half, 2}", {"cover": "half"}, 6, "Half (2), as given"),
        ("d20+?{Use|Str,@{a|str}|Dex,@{a|dex}}", {"use": "Dex", "a.dex": 7}, 11, "is 7"),
        ("d20+?{Rank|1|3|5}", {"rank": 5}, 9, "5, as given"),
    ],
)
def test_attributes_and_queries(dialect, text, variables, outcome, words):
    roll = rollwright.roll(text, faces=[4], dialect=dialect, variables=variables)
    assert roll.outcome == rollwright.roll(roll.request, faces=[4], dialect=dialect).outcome
    assert roll.outcome == outcome
    assert words in str(roll)


@pytest.mark.parametrize(
    ("text", "variables", "words"),
    [
        ("d20+@{dex}", {}, "`dex`"),
        ("d20+?{Bonus}", {}, "no default"),
        ("d20+?{Rank|1|3}", {"rank": 2}, "`1` or `3`"),
        ("d20+@{a}+5", {"a": "1 # x"}, "comment"),
        ("d20+@{a}", {"a": "@{a}"}, "macro"),
        ("d20 hit ?{a|?{b|1}}+{", {}, "query"),
    ],
)
def test_a_macro_that_cannot_be_filled_in(text, variables, words):
    assert words in str(refusal(rollwright.roll, text, dialect="roll20", variables=variables))


@pytest.mark.parametrize("text", ["?{n|1}d1", "dnd5e.attack ac=1 damage=?{n|1}d1"])
def test_an_answer_is_not_remembered(text):
    roller = rollwright.Roller(dialect="roll20")
    requests = [roller.roll(text, variables=given).request for given in ({}, {"n": 2}, None)]
    assert [request[-3:] for request in requests] == ["1d1", "2d1", "1d1"]
    assert "?" not in json.dumps(requests)


@pytest.mark.parametrize(
    "words", ["roll", "odds", "simulate -n 5", "compare d4", "sweep --vary n=1,2 --mean outcome"]
)
def test_a_command_takes_variables(words):
    name, *more = words.split()
    given = ["--variable", "dex=-2", "--variable", "To Hit=1d4"]
    ran = command(name, "?{n|1}d6+@dex+?{To Hit}", *more, *given)
    assert (ran.status, ran.err) == (0, "")
    assert "1d4, as given" in ran.out
