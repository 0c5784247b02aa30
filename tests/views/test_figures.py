"""Figures that could mislead. Each is counted from the dice."""

import io
import re
from fractions import Fraction
from typing import NamedTuple

import pytest

from rollwright import Dice, Roller, compare, find, odds, roll, rule, simulate, sweep
from rollwright.formats.csv import csv_file
from rollwright.results.choice import NeedChoice
from rollwright.views.forecast import forecast
from rollwright.views.view import Room


class Shot(NamedTuple):
    outcome: bool
    face: int
    speed: float


@rule
def shot(dice: Dice) -> Shot:
    face = dice.roll("d40")
    return Shot(face > 10, face, face * 7 % 41 / 2)


@rule
def gamble(dice: Dice) -> int:
    return dice.roll("d6!" if dice.choose(["wild", "tame"], "Which") == "wild" else "d8")


def rows(result):
    return result.view(Room()).panels[0].rows


def chart_words(result, **how):
    result.save(file := io.StringIO(), format="svg", **how)
    return re.findall(r">([^<]+)</text>", file.getvalue().replace("&gt;", ">"))


def test_a_grid_groups_floats_in_order():
    _, *body, _ = rows(odds(shot.given(), of="face,speed"))
    speeds = [face * 7 % 41 / 2 for face in range(1, 41)]
    for label, *_, share in body:
        low, high = map(float, label.split(" to "))
        assert share == f"{sum(low <= speed <= high for speed in speeds) / 40:.2%}"


def test_a_csv_says_that_every_field_of_a_condition_holds():
    given = odds(shot.given(), of="speed", given="true,face=1,20..")
    assert "speed given outcome=true and face=1 or 20..," in csv_file(given)


def test_a_csv_says_what_the_choices_were_made_for():
    request = "dnd5e.check dc=15 inspiration"
    assert "outcome (best play for success)," in csv_file(odds(request, aim="success"))
    assert "best play" not in csv_file(odds(request))


def test_a_tables_row_is_not_a_field(tmp_path):
    (tmp_path / "t.csv").write_text("1,a=1\n2,b=2\n3,c\n", encoding="utf-8")
    given = Roller(load=tmp_path / "t.csv").odds("table.t", given="a=1,b=2")
    assert "given a=1 or b=2" in str(given)
    assert "given a=1 or b=2" in csv_file(given)


def test_an_interval_never_rounds_to_certainty():
    _, failures, successes = rows(simulate("d100000 > 1", 1_000_000, seed=1))
    assert (failures[-1], successes[-1]) == ("<0.01% to <0.01%", ">99.99% to >99.99%")


def test_the_unresolved_is_not_taken_for_a_mean():
    """An exploding d6 has a mean of 21/5."""
    assert "Mean ~0," in str(odds("5d6!-21"))
    assert rows(sweep("(@n)d6!-21", {"n": "5,6"}, mean="outcome"))[1:] == [
        ("5", "~0"),
        ("6", "4.20"),
    ]
    assert ("mean", "~0", "0", "0") in rows(compare("5d6!-21", "0"))
    assert forecast([odds("5d6!-21")])["figure"] == "0"


def test_a_comparison_keeps_a_small_mean():
    one = Fraction(1, 6**15)
    means = [f"{float(ways * one):.3g}" for ways in (1, 15, 14)]
    assert ("mean", *means[:2], f"+{means[2]}") in rows(compare("15d6 == 90", "15d6 == 89"))


def test_successes_are_one_row_however_they_are_told():
    _, *body = rows(compare("d20 >= 11", shot.given(), "dnd5e.check dc=17"))
    assert {row[0]: row[1:4] for row in body} == {
        "success": ("50.00%", "75.00%", "20.00%"),
        "failure": ("50.00%", "25.00%", "80.00%"),
    }
    assert [row[0] for row in rows(compare("d2 > 1", shot.given()))[1:]] == ["success", "failure"]
    assert [row[0] for row in rows(compare("d2 > 1", "d2"))[1:4]] == ["0", "1", "2"]


def test_a_search_tells_its_target_from_the_nearest():
    found = find("d100000 <= @n", {"n": "1,3"}, chance="0.002%")
    assert "nearest to 0.002%" in str(found)
    assert rows(found)[1:] == [("below", "1", "0.001%"), ("above", "3", "0.003%")]


def test_advice_gives_no_end_to_endless_dice():
    with pytest.raises(NeedChoice) as need:
        roll(gamble.given(), faces=[], choices=[])
    assert str(need.value.advice()) == "wild  mean 4.2\ntame  mean 4.5, from 1 to 8"


def test_a_chart_never_rounds_to_certainty():
    nearly = odds("(30d6 > 30)*5")
    assert ">99.9%" in chart_words(nearly)
    assert ">99%" in chart_words(nearly, chart="stacked")


@pytest.mark.parametrize("how", [{}, {"chart": "stacked"}])
@pytest.mark.parametrize("request_", ["2d6", "d6 > 3"])
def test_the_chart_of_a_sample_has_shares(request_, how):
    words = " ".join(chart_words(simulate(request_, 50, seed=1), **how))
    assert "share" in words
    assert "chance" not in words
