"""What the dialects have in common, and the odds of the trees that only they can build."""

import subprocess
import sys

import pytest
from enumeration import assert_roller_matches_odds

import rollwright

DIALECTS = ["roll20", "foundry", "avrae"]


def refusal(text, dialect=None):
    with pytest.raises(rollwright.RollwrightError) as caught:
        rollwright.roll(text, dialect=dialect)
    return str(caught.value)


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        *(("roll20", text) for text in ("2d3r1!", "2d3ro<2!!k1", "2d3ro3!pd1", "3d3>2f1")),
        *(("roll20", text) for text in ("{2d3+2d2}k2", "{2d3+1}>4f<2", "{2d3+d2+1}d1", "d0+d2")),
        *(("roll20", text) for text in ("(d3/2)d2", "(d4-3)%2", "d3**d2", "{[[2d2]],d3}>3")),
        *(("foundry", text) for text in ("3d3r2<3", "3d3rr2<3", "2d3x2>1", "3d3xo1=3kl2", "2dc")),
        *(("foundry", text) for text in ("3d3cs>1df", "3d3cf1df3", "3d3sf<3", "3d4odddf")),
        *(("foundry", text) for text in ("3d3kh2ms<4", "(d4-3)%-2", "3d3min2kl2", "{2d2,d3}cf<3")),
    ],
)
def test_the_odds_and_a_simulation_are_those_of_the_roll(dialect, text):
    assert_roller_matches_odds(text, dialect=dialect, longest=7)
    odds = rollwright.odds(text, dialect=dialect)
    sample = rollwright.simulate(text, 4000, dialect=dialect, seed=1)
    assert abs(sample.mean - odds.mean) <= 5 * odds.sd / 4000**0.5


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_request_holds_its_values_and_its_comment(dialect):
    values = {"dex": -2, "half.level": 1.5}
    roll = rollwright.roll("/r  1d20+@dex+2*@Half.Level\tto hit", dialect=dialect, variables=values)
    assert roll.request == "/r 1d20+(-2)[dex]+2*(3/2)[half.level] to hit"
    assert roll.outcome == roll.as_dict()["faces"][0]["face"] + 1
    assert roll.explain().startswith("to hit")
    assert rollwright.roll(roll.request, faces=roll.faces, dialect=dialect).outcome == roll.outcome


def test_foundry_takes_values_inside_a_term():
    values = {"n": 3, "size": 8, "target": 5}
    roll = rollwright.roll(
        "(@n)d@size+1d4cs>=@target", faces=[8, 1, 2, 4], dialect="foundry", variables=values
    )
    assert (roll.request, roll.outcome) == ("(3[n])d8+1d4cs>=5", 11)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "rest",
    [
        *(" 5", " kh1", " d6", " x 2", " fire + 3", " and 2d6", " vs 15", "fire", " —5", " ➕ 5"),
        *("\u2003five +5", " then [[1d6]]", " plus @dex", " # one\n/r 1d6", " )", "[a]kh1"),
    ],
)
def test_no_part_of_a_roll_passes_as_a_comment(dialect, rest):
    assert "^" in refusal("2d20" + rest, dialect)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("3d6>4", ["roll20", "avrae"]),
        ("4d6r1", ["roll20", "foundry"]),
        ("3d6xo", ["foundry"]),
        ("4d6ph1", ["avrae"]),
        ("[[1d4]]d6", ["roll20", "foundry"]),
        ("1d20 stealth check", DIALECTS),
        *[("1d20 adv", []), ("6#4d6kh3", []), ("4d6 drop lowest", []), ("2d6 vorteil", [])],
        ("1d20+", []),
    ],
)
def test_a_refusal_names_the_dialects_that_would_read_it(text, named):
    assert [name for name in DIALECTS if f"`{name}`" in refusal(text)] == named


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1d20+3 (stealth)", "put `#` before it"),
        ("1d20 🎲 attack", "put `#` before it"),
        ("1d20 (d4)", "Join it on with an operator"),
        ("1d20+5 vs 15", "type `>=`"),
        ("!rr 6 4d6kh3", "Roll `4d6kh3` 6 times"),
    ],
)
def test_a_slip_in_a_chat_is_told_what_to_type(text, says):
    assert says in refusal(text, "avrae")


@pytest.mark.parametrize(
    ("dialect", "text", "words"),
    [
        ("roll20", "1d20cs>19", "mark 19 or more as a critical, which changes no total"),
        ("roll20", "1d20cf<2cf5", "2 or less or 5 as a fumble"),
        ("roll20", "8d6sd", "descending order"),
        ("roll20", "2d6k1!", "extra die, without end; then keep the highest 1"),
        ("roll20", "{3d20+5}>21", "16 or more; the test allows for the +5 on each die"),
        ("foundry", "3d6ms<10", "the margin by which the total is under 10"),
        ("foundry", "5d10xcs>=8", "Foundry itself may lose the number"),
        *[(name, "6#4d6kh3", "only a comment, so no dice are rolled") for name in DIALECTS],
        ("avrae", "4d6k3", "4d6k3: keep each that shows 3"),
        (None, "{4d6+3d8}kh1", "take the total as one value, not die by die"),
    ],
)
def test_the_explanation_says_how_it_was_understood(dialect, text, words):
    assert words in rollwright.roll(text, dialect=dialect).explain()


def test_roll20_shows_criticals_and_sorted_dice():
    roll = rollwright.roll("4d6k3cs>5cf1sd", faces=[2, 5, 1, 6], dialect="roll20")
    assert "2 + 5 + 6 (dropped 1; critical 5, 6; sorted 6, 5, 2) = 13" in roll.explain()


def test_a_parameter_is_read_in_the_dialect(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from rollwright.rules import Dice, Notation, rule\n\n\n"
        "@rule\ndef hit(dice: Dice, damage: Notation) -> int:\n"
        '    """Deal damage."""\n    return dice.roll(damage)\n'
    )
    roller = rollwright.Roller(load=[file])
    for dialect, total in [("roll20", 14), ("avrae", 3)]:
        roll = roller.roll("mine.hit damage=4d6k3", faces=[6, 5, 3, 1], dialect=dialect)
        assert roll.outcome == total
        assert roller.roll(roll.request, faces=roll.faces, dialect=dialect).outcome == total


def test_a_dialect_is_imported_only_when_used():
    code = "import sys, rollwright; rollwright.roll('4d6kh3').explain(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "rollwright.notation.dialects.ours" in run.stdout.split()
    assert not {f"rollwright.notation.{name}" for name in DIALECTS} & {*run.stdout.split()}
