"""Whatever is typed, in whatever dialect, gets a result or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rollwright
from rollwright.notation.expression import DIALECTS

WORDS = (
    "d d6 2d4 3d6 d% dF d0 dc 0 1 2 6 .5 + - * / // % ** ( ) { } [ ] [[ ]] , # \\ @ @dex @half "
    "k kh kl dl p ! !! !p x xo e r ro rr ra cs cf f df sf ms even min max mi s sd lim h l "
    "> < >= = == != vs ≥ − ２ floor( matches( /r é [a] {2d4+1} (1,d4) [[2]] "
    "dd66 d66 !r 7 (2d6) fire plus adv twice drop lowest @{dex} @{ ?{a|1} ?{b|x,1|y,d4} ?{ |"
)
PIECES = st.lists(st.sampled_from([*WORDS.split(), " ", " ", "\n"]), max_size=7).map("".join)
STARTS = st.sampled_from(["", "3d6", "2d4", "4dF", "{2d4+d6}", "{3d6+1}", "(d4,2)", "(d2)d(d3)"])
TEXT = st.one_of(*[st.tuples(STARTS, PIECES).map("".join)] * 4, st.text(max_size=12))


@pytest.mark.parametrize("dialect", DIALECTS)
@settings(max_examples=600)
@given(TEXT)
def test_any_text(dialect, text):
    roller = rollwright.Roller(seed=1, dialect=dialect, max_dice=300)
    try:
        roll = roller.roll(text, variables={"dex": -2, "half": 0.5})
    except rollwright.RollwrightError as error:
        assert str(error)
        return
    assert roll.explain()
    again = roller.roll(roll.request, faces=roll.faces)
    assert (again.outcome, again.request) == (roll.outcome, roll.request)


def answer_or_refuse(text, dialect):
    """Gives the roll, or raises its refusal. All else may be refused, but not fail."""
    with suppress(rollwright.RollwrightError):
        assert rollwright.odds(text, dialect=dialect, budget=0.05)
    roll = rollwright.roll(text, dialect=dialect, seed=1)
    for show in (roll.explain, roll.as_dict):
        with suppress(rollwright.RollwrightError):
            assert show()
    return roll


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("(" * 5000 + "1" + ")" * 5000, "10,000 characters", id="closed brackets"),
        pytest.param("(" * 5000, "100 levels", id="open brackets"),
        pytest.param("(" * 101 + "1" + ")" * 101, "100 levels", id="101 brackets"),
        pytest.param("-" * 5000 + "1", "100 levels", id="signs"),
        pytest.param("(" * 99 + "1" + "*1+1)*1+1" * 99, None, id="operators"),
        pytest.param("9" * 5000, "18 digits", id="number"),
        pytest.param("d" + "0" * 5000 + "6", "18 digits", id="zeros"),
        pytest.param("999999999d999999999", "100,000 dice", id="dice"),
        pytest.param("d1000000001", "1,000,000,000 sides", id="sides"),
        pytest.param("d1000000000", None, id="large die"),
        pytest.param("+".join("1" * 5000), None, id="terms"),
        pytest.param("+".join(["d6"] * 3000), None, id="terms of dice"),
        pytest.param("*".join("9" * 5000), "1,000 digits", id="factors"),
    ],
)
def test_huge_input(dialect, text, limit):
    if limit is None:
        assert answer_or_refuse(text, dialect).outcome > 0
    else:
        with pytest.raises(rollwright.RollwrightError, match=limit):
            answer_or_refuse(text, dialect)


@pytest.mark.parametrize(
    ("dialect", "modifier"),
    [
        *[(None, "kh2"), (None, "!lim0"), (None, "rr1"), ("roll20", "r1")],
        *[("foundry", "xo9"), ("foundry", "kh2"), ("avrae", "mi2"), ("avrae", "k1")],
    ],
)
def test_a_term_takes_100_modifiers(dialect, modifier):
    assert answer_or_refuse("2d3" + modifier * 100, dialect).explain()
    with pytest.raises(rollwright.RollwrightError, match="100 modifiers"):
        rollwright.roll("2d3" + modifier * 101, dialect=dialect)


NESTINGS = [
    *[(None, "(", ")"), (None, "-", ""), (None, "abs(", ")"), (None, "{", "}kh1")],
    *[(None, "(", ")d1"), (None, "d(", ")"), (None, "(1+", ")"), (None, "(1+1*", ")")],
    *[(None, "max(d2,1+", ")"), (None, "(1 vs ", ")"), (None, "(", "*1+1)"), (None, "(", ")[a]")],
    *[("roll20", "[[", "]]"), ("roll20", "1**", ""), ("roll20", "{", "}k1")],
    *[("foundry", "{", ",1}kh"), ("avrae", "(", ",)kh1"), ("avrae", "(", ")kh1")],
]


@pytest.mark.parametrize(("dialect", "opens", "closes"), NESTINGS)
def test_100_levels_are_rolled(dialect, opens, closes):
    text = opens * 100 + "d2" + closes * 100
    assert answer_or_refuse(text, dialect).explain()


@pytest.mark.parametrize("levels", [40, 51, 68, 100])
@pytest.mark.parametrize(
    ("opens", "closes"),
    [("(1 vs 1+1*-", ")[a]"), ("(", "*1+1 vs 1)"), ("{1+", ",d2}kh1"), ("matches({", "})")],
)
def test_crowded_levels_are_rolled_or_refused(opens, closes, levels):
    with suppress(rollwright.RollwrightError):
        answer_or_refuse(opens * levels + "d2" + closes * levels, None)
