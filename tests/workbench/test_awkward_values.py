"""Questions about floats, fractions, None, endless dice, and names that differ only in case."""

import json
from enum import Enum, IntEnum
from fractions import Fraction
from math import inf, nan
from typing import Literal, NamedTuple

import pytest

from rollwright import (
    Dice,
    NeedChoice,
    Roller,
    RollwrightError,
    compare,
    odds,
    roll,
    rule,
    simulate,
    sweep,
)


class Rank(IntEnum):
    LOW = 1
    HIGH = 2


class Colour(Enum):
    RED = 1
    BLUE = 2


class Loot(NamedTuple):
    outcome: int
    gems: int | None
    rank: Rank
    colour: Colour
    pair: tuple[int, bool]


@rule
def loot(dice: Dice) -> Loot:
    face = dice.roll("d4")
    gems = face if face > 1 else None
    return Loot(face, gems, Rank(1 + face // 4), Colour(1 + face % 2), (face, face > 2))


@rule
def share(dice: Dice, parts: int = 10) -> float:
    return dice.roll("d10") / parts


@rule
def wager(dice: Dice) -> float:
    return dice.roll("d3") / 10 if dice.choose(["keep", "risk"]) == "risk" else 0.5


@rule
def genes(dice: Dice, sides: int = 4) -> str:
    return ("AA", "Aa", "Aa", "aa", "Bb")[dice.roll(f"d{sides}") - 1]


@rule
def capitals(dice: Dice, name: str = "") -> int:
    return dice.roll("d1") * sum(map(str.isupper, name))


@pytest.mark.parametrize(
    ("parts", "outcome", "faces"),
    [(10, 0.1, 1), (10, "0.3..", 8), (10, "..0.1", 1), (10, "0.1..0.3", 3), (3, "1/3", 1)],
)
def test_a_float_is_selected_as_it_is_written(parts, outcome, faces):
    assert sweep(share.given(), {"parts": [parts]}, outcome=outcome).values == [Fraction(faces, 10)]
    assert len(odds(share.given(parts=parts), given=outcome)) == faces


def test_an_aim_may_name_a_float():
    assert odds(wager.given(), aim="0.1=1").chance(0.1) == Fraction(1, 3)


@pytest.mark.parametrize("tenths", ["d10/10", share.given()])
@pytest.mark.parametrize("face", range(1, 11))
def test_a_tenth_is_found_as_a_float_or_as_a_fraction(tenths, face):
    found = odds(tenths)
    for n in (face / 10, Fraction(face, 10)):
        figures = found.chance(n), found.at_most(n), found.at_least(n)
        assert [10 * figure for figure in figures] == [1, face, 11 - face]
    assert found.chance(face / 10 + 1e-9) == 0


def test_floats_tie_with_fractions():
    beats = compare(share.given(), "d10/10").beats()
    assert [100 * end for end in (beats.wins, beats.ties, beats.loses)] == [45, 10, 45]


@pytest.mark.parametrize(
    ("subject", "of"),
    [("d4/2", "outcome"), (loot.given(), "colour,gems"), (loot.given(), "rank,pair")],
)
def test_a_value_is_found_by_its_json(subject, of):
    found = odds(subject, of=of)
    rows = json.loads(json.dumps(found.as_dict()))["odds"]
    assert [found.chance(row["value"]) for row in rows] == [Fraction(1, 4)] * 4
    assert all(simulate(subject, 200, of=of, seed=1).share(row["value"]) for row in rows)


def test_a_named_number_is_found_by_its_name():
    assert odds(loot.given(), of="rank").chance("high") == Fraction(1, 4)


@pytest.mark.parametrize("given", [{"gems": None}, {"gems": [None]}, "gems=none"])
def test_a_condition_may_be_that_a_field_is_none(given):
    assert dict(odds(loot.given(), given=given)) == {1: 1}


def test_none_is_refused_for_a_field_that_never_is():
    with pytest.raises(RollwrightError, match="rank is never `none`"):
        odds(loot.given(), given="rank=none,low")


@pytest.mark.parametrize("given", ["gems=3..,gems=..3", {"gems": "3..", "GEMS": "..3"}])
def test_two_conditions_on_one_field_must_both_hold(given):
    found = odds(loot.given(), given=given)
    assert dict(found) == dict(odds(loot.given(), given=found.given)) == {3: 1}


def test_outcomes_that_differ_only_in_case_are_told_apart():
    measures = ["outcome=Aa", "outcome=AA,aa", "outcome=bb"]
    found = sweep(genes.given(), {"sides": "5"}, measure=measures).measures.values()
    assert [[5 * value for value in one.values] for one in found] == [[2], [2], [1]]
    assert dict(odds(genes.given(), given="aa")) == {"aa": 1}


def test_a_cell_is_found_by_its_own_spelling_first():
    found = sweep(capitals.given(), {"name": "ab,AB,Cd"}, mean="outcome")
    assert [found.at(name=name) for name in ("ab", "AB", "cd")] == [0, 2, 1]


def test_a_cell_is_found_by_the_number_that_was_varied():
    found = sweep("d3+@x", {"x": [0.5, 2.0]}, mean="outcome")
    assert [found.at(x=x) for x in (0.5, 2.0)] == [2.5, 4]


@pytest.mark.parametrize(
    ("subject", "given", "median"), [("@x-d6!", None, 6), ("@x+d6!", "11..14", 12)]
)
def test_a_median_at_exactly_half_with_some_unresolved(subject, given, median):
    assert sweep(subject, {"x": [10]}, measure="median", given=given).values == [median]


def test_rows_that_differ_only_in_case_are_told_apart(tmp_path):
    (tmp_path / "genes.csv").write_text("d4,Genes\n1,AA\n2-3,Aa\n4,aa\n", "utf-8")
    found = Roller(load=[tmp_path / "genes.csv"]).odds("table.genes", given="Aa,aa")
    assert dict(found) == {"Aa": Fraction(2, 3), "aa": Fraction(1, 3)}


@pytest.mark.parametrize("budget", [-1, "soon", float("nan")])
def test_advice_refuses_a_budget_that_is_no_time(budget):
    with pytest.raises(NeedChoice) as need:
        roll(wager.given(), choices=[])
    with pytest.raises(RollwrightError, match="seconds above 0"):
        need.value.advice("highest", budget=budget)


def test_a_median_at_just_half_with_some_chance_unresolved():
    assert odds("d6!", given="1..4").percentile(50) == 2
    assert odds("10-d6!").percentile(50) == 6  # `d6!` is 4 or more half the time.
    assert odds("d6!").percentile(100 - Fraction(100, 6**9)) == 53


def test_a_hint_may_list_values_that_differ_only_in_case():
    @rule
    def genes(dice: Dice) -> Literal["AA", "Aa", "aa"]:
        return ("AA", "Aa", "Aa", "aa")[dice.roll("d4") - 1]

    assert dict(odds(genes.given())) == {"AA": 0.25, "Aa": 0.5, "aa": 0.25}


@rule
def reach(dice: Dice, beyond: str = "inf") -> float:
    return {"inf": inf, "-inf": -inf, "nan": nan}[beyond] if dice.roll("d4") == 4 else 1.5


@pytest.mark.parametrize("beyond", ["inf", "-inf"])
def test_what_is_not_finite_has_a_chance_and_no_mean(beyond, tmp_path):
    call = reach.given(beyond)
    found = odds(call)
    assert (found.chance(beyond), found.chance(1.5), found.mean) == (0.25, 0.75, None)
    for result in (found, simulate(call, 50, seed=1), compare(call, "d4")):
        assert beyond in str(result)
        for ending in ("csv", "md", "json", "svg"):
            result.save(tmp_path / f"reach.{ending}")
        json.loads((tmp_path / "reach.json").read_text(), parse_constant=pytest.fail)
    with pytest.raises(RollwrightError, match="no mean"):
        sweep(reach.given(), {"beyond": [beyond]}, mean="outcome")


def test_infinity_is_above_every_number_and_nan_is_none():
    assert odds(reach.given()).at_least(10**400) == Fraction(1, 4)
    unordered = odds(reach.given("nan"))
    assert "nan      25.00%" in str(unordered)
    with pytest.raises(RollwrightError, match="not a number"):
        unordered.at_least(1)
