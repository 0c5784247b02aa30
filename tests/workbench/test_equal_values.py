"""Results that Python calls equal, or that differ only in case or in how a number is written."""

from enum import IntEnum
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np
import pytest

from rollwright import Dice, Roller, RollwrightError, odds, roll, rule, simulate, sweep


class Degree(IntEnum):
    MISS = 0
    HIT = 1
    CRIT = 2


class Blow(NamedTuple):
    outcome: bool
    damage: int


@rule
def halved(dice: Dice, n: int = 0) -> float:
    face = dice.roll("d6")
    return face / 2 if dice.roll("d2") == 1 else face


@rule
def raised(dice: Dice, n: int = 0) -> Degree:
    degree = Degree(dice.roll("d3") - 1)
    return min(degree + 1, Degree.CRIT) if dice.roll("d2") == 2 else degree


@rule
def blow(dice: Dice, n: int = 0) -> Blow:
    hit = dice.roll("d2") == 2
    return Blow(hit, hit and dice.roll("d3") - 1)


@rule
def summed(dice: Dice, n: int = 0) -> int:
    return np.sum(dice.pool("2d2").faces)


@rule
def averaged(dice: Dice, n: int = 0) -> float:
    return np.mean(dice.pool("2d2").faces)


@pytest.mark.parametrize(
    ("asked", "of", "value", "word", "chance", "values"),
    [
        (halved, "outcome", 2, "2", Fraction(2, 12), 9),
        (raised, "outcome", Degree.CRIT, "crit", Fraction(3, 6), 3),
        (blow, "damage", 0, "0", Fraction(1, 2) + Fraction(1, 6), 3),
        (summed, "outcome", 4, "4..", Fraction(1, 4), 3),
        (averaged, "outcome", 1.5, "1.5", Fraction(1, 2), 3),
    ],
)
def test_each_value_is_counted_once(asked, of, value, word, chance, values):
    call = asked.given()
    found = odds(call, of=of)
    assert (found[value], len(found), sum(found.values())) == (chance, values, 1)
    assert sweep(call, {"n": [0]}, of=of, outcome=word).values == [chance]
    assert len(sweep(call, {"n": [0]}, measure=of).measures) == values
    assert sum(simulate(call, 3000, of=of, seed=1).counts.values()) == 3000
    assert "%" in str(found)


def test_two_and_two_point_nought_are_one_in_joint_odds_too():
    @rule
    def both(dice: Dice) -> tuple[float, bool]:
        return (2.0 if dice.roll("d2") == 1 else 2), True

    assert dict(odds(both)) == {(2, True): 1}


def test_a_flag_is_found_by_its_text():
    assert odds(blow).chance("true") == Fraction(1, 2)


def test_an_outcome_of_flags_and_numbers_has_a_warning():
    @rule
    def damage(dice: Dice) -> int:
        return dice.roll("d2") == 2 and dice.roll("d3") - 1

    @rule
    def lucky(dice: Dice) -> bool:
        return dice.pool("2d2").count(1) and dice.roll("d2") == 2

    for mixed in (damage, lucky):
        assert "counted apart" in " ".join(str(odds(mixed)).split())
    assert "counted apart" not in " ".join(str(odds(blow, of="damage")).split())


def test_a_number_of_numpys_is_a_number_in_json():
    assert roll(summed, faces=[1, 2]).as_dict()["outcome"] == 3


def test_a_whole_check_is_no_outcome():
    @rule
    def careless(dice: Dice) -> Blow:
        return Blow(dice.check("d4", ">=", 3), 1)

    for ask in (roll, odds):
        with pytest.raises(RollwrightError, match=r"Return the check's `\.passed`"):
            ask(careless)


def test_a_named_number_is_chosen_by_its_name():
    @rule
    def pick(dice: Dice) -> Degree:
        return dice.choose(list(Degree))

    assert roll(pick, choices=["crit"]).outcome is Degree.CRIT


@rule
def cross(dice: Dice, mother: Literal["AA", "Aa", "aa"] = "AA") -> str:
    return "".join(sorted(mother[dice.roll("d2") - 1] + "Aa"[dice.roll("d2") - 1]))


def test_choices_that_differ_only_in_case_stay_apart():
    assert dict(odds(cross)) == {"AA": 0.5, "Aa": 0.5}
    assert dict(odds(cross.given("aa"))) == {"Aa": 0.5, "aa": 0.5}
    assert odds(cross.given("Aa")).request.endswith("mother=Aa")


def test_text_is_never_counted_for_its_twin():
    @rule
    def breed(dice: Dice) -> str:
        return dice.choose(["Aa", "aa"])

    assert sweep(cross.given(), {"mother": "Aa,AA"}, outcome="aa").values == [0.25, 0]
    with pytest.raises(RollwrightError, match="differs only in case"):
        sweep(cross.given(), {"mother": "AA,Aa"}, outcome="aa")
    with pytest.raises(RollwrightError, match="differs only in case"):
        odds(breed, aim="aa")


def test_parameters_that_differ_only_in_case_are_not_guessed_at(tmp_path):
    (tmp_path / "urn.py").write_text(
        "from rollwright import *\n"
        "@rule\n"
        "def draw(dice: Dice, N: int = 1, n: int = 2) -> int: return N - n\n"
    )
    with pytest.raises(RollwrightError, match="`N` and `n`, which a request can't tell apart"):
        Roller(load=[tmp_path / "urn.py"]).roll("urn.draw n=7")


def test_a_tables_text_is_matched_as_it_is_typed(tmp_path):
    (tmp_path / "gold.csv").write_text("d4,Result\n1,10\n2,10\n3,010\n4,2.50\n")
    roller = Roller(load=[tmp_path / "gold.csv"])
    chances = {
        text: roller.sweep("table.gold", {"modifier": [0]}, outcome=text).values[0]
        for text in ("10", "010", "2.50")
    }
    assert chances == {"10": 0.5, "010": 0.25, "2.50": 0.25}
    assert "010" in str(roller.compare("d20", "table.gold"))


@pytest.mark.parametrize(("grows", "is_warned"), [("doubled", True), ("by-one", False)])
def test_a_mean_that_the_unresolved_would_move_has_a_warning(grows, is_warned):
    @rule
    def stake(dice: Dice, grows: Literal["doubled", "by-one"], pot: int = 1) -> int:
        if dice.roll("d20") <= 11:
            return pot
        return dice.again(pot=pot * 2 if grows == "doubled" else pot + 1)

    for answer in (
        odds(stake.given(grows)),
        sweep(stake.given(grows), {"pot": [1]}, mean="outcome"),
    ):
        assert ("may be far larger" in " ".join(str(answer).split())) == is_warned
