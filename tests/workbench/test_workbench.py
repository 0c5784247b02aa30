"""Sweeps, searches, comparisons and conditions, against counts of the faces."""

from fractions import Fraction as F
from itertools import count, product
from math import comb

import pandas as pd
import pytest
from schemas import check

from rollwright import (
    Dice,
    IllegalRequest,
    Roller,
    RollwrightError,
    compare,
    find,
    limits,
    odds,
    roll,
    rule,
    simulate,
    sweep,
)

ATTRIBUTE = "exp-revised.attribute"
TO_HIT = "exp-classic.to-hit armour=600"
SIX = range(1, 7)


def d20_reaches(needed):
    return F(sum(face >= needed for face in range(1, 21)), 20)


@rule
def echo(dice: Dice, value: str, sides: int = 2) -> str:
    if sides == 3:
        raise IllegalRequest(f"No {value} on a d3.")
    return value if dice.roll(f"d{sides}") == 1 else "quiet"


def test_cells_come_in_order_with_the_rules_chance():
    found = sweep(f"{ATTRIBUTE} level=1", {"score": "3..18", "target": range(10, 31, 5)})
    settings = list(product(range(3, 19), range(10, 31, 5)))
    assert [tuple(cell.at.values()) for cell in found] == settings
    assert found.values == [d20_reaches(target - score - 1) for score, target in settings]
    assert found.at(target=20, score=8) == F(1, 2)
    assert found.request == f"{ATTRIBUTE} level=1"


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("2..9:3", (2, 5, 8)),
        ("-2..0", (-2, -1, 0)),
        ("3..1", (3, 2, 1)),
        ("4..-4:4", (4, 0, -4)),
        ("4..0:-2", (4, 2, 0)),
        ("1..2, 7, 2, 0.5", (1, 2, 7, "1/2")),
        (iter([0.1, F(3), 3]), ("1/10", 3)),
        (pd.Series([1, 2]).to_numpy(), (1, 2)),
        (5, (5,)),
    ],
)
def test_values(typed, values):
    found = sweep("d6+@n", {"n": typed}, mean="outcome")
    assert found.vary == {"n": values}
    assert found.values == [F(7, 2) + F(value) for value in values]


def test_all_of_a_choice_and_a_flag():
    found = sweep("exp-classic.to-hit armour=600 damage=1", {"weapon": None, "Referee": None})
    assert found.vary == {"weapon": ("a", "b", "c"), "referee": (False, True)}


def test_variables_in_notation():
    found = sweep("(@n)d6cs>=5 >= @k", {"n": "1..8"}, variables={"k": 2})
    tail = [sum(comb(n, k) * 2 ** (n - k) for k in range(2, n + 1)) for n in range(1, 9)]
    assert found.values == [F(ways, 3**n) for n, ways in enumerate(tail, 1)]


def test_variables_inside_given_and_varied_parameters():
    given = sweep(f"{TO_HIT} damage=(@n)d6", {"n": "1..3"}, of="damage", given="hit")
    assert given.values == [F(7, 2), 7, F(21, 2)]
    vary = {"damage": "(@n)d4,max(1,5)", "n": "1,2"}
    assert sweep(TO_HIT, vary, mean="damage", given="hit").values == [F(5, 2), 5, 5, 5]


def test_the_chance_of_a_fields_values():
    found = sweep(TO_HIT, {"damage": "d4,d6"}, of="damage", outcome="3..", given="hit")
    assert (found.measure, found.values) == ("chance of damage 3..", [F(1, 2), F(2, 3)])


def test_a_refused_or_heavy_cell_leaves_the_rest():
    found = sweep("(@n)d100kh50", {"n": [1, -1, 90_000, 2]}, mean="outcome", budget=2)
    assert found.values == [F(101, 2), None, None, 101]
    assert [cell.error.code for cell in found if cell.error] == ["illegal-request", "past-budget"]
    assert "[2] Refused at n=90000: The exact odds would" in str(found)
    check("sweep", found.as_dict())
    with pytest.raises(IllegalRequest):
        found.at(n=-1)


def test_the_memory_of_earlier_cells_is_not_held_against_later_ones(monkeypatch):
    monkeypatch.setattr(limits, "BUDGET_BYTES", 200_000)
    monkeypatch.setattr("rollwright.solver.odds._MOST_BYTES_SHARED", 10_000)
    assert None not in sweep(ATTRIBUTE, {"score": "1..40", "target": "1..40"}).values


def test_a_rollers_budget_bounds_the_whole_sweep():
    with pytest.raises(RollwrightError, match="Vary fewer"):
        Roller(budget=0.01).sweep(ATTRIBUTE, {"score": "1..300", "target": "1..300"})


def test_a_rule_with_hidden_state_stops_the_sweep():
    calls = count()

    @rule
    def fickle(dice: Dice, bonus: int) -> int:
        return dice.roll("d6") + next(calls)

    with pytest.raises(RollwrightError, match="did something different"):
        sweep(fickle, {"bonus": "1..9"}, mean="outcome")


@pytest.mark.parametrize(
    ("request_", "vary", "options", "message"),
    [
        (ATTRIBUTE, {"score": "1..999999999999999"}, {}, "100,000 cells"),
        (ATTRIBUTE, {"score": range(10**30)}, {}, "100,000 cells"),
        (ATTRIBUTE, {"score": count()}, {}, "100,000 cells"),
        (ATTRIBUTE, {"score": "1..317", "level": "1..316"}, {}, "100,000 cells"),
        (ATTRIBUTE, {}, {}, "Say what to vary"),
        (ATTRIBUTE, {"score": []}, {}, "no values"),
        (ATTRIBUTE, {"score": None}, {}, "`score=1..10`"),
        (ATTRIBUTE, {"score": "1..5:0"}, {}, "step of 1 or more"),
        (ATTRIBUTE, {"score": "1...5"}, {}, "is no range"),
        (ATTRIBUTE, {"score": "1,,5"}, {}, "empty entry"),
        (ATTRIBUTE, {"score": "1", "SCORE": "2"}, {}, "varied twice"),
        (ATTRIBUTE, {"scor": "1"}, {}, "Did you mean `score`"),
        (ATTRIBUTE, {"level": "1..2"}, {}, "needs `score`"),
        (f"{ATTRIBUTE} score=1", {"score": "1"}, {}, "both given and varied"),
        (f"{ATTRIBUTE} score=@level", {"level": "1"}, {}, "add `level=@level`"),
        (ATTRIBUTE, {"score": "1"}, {"outcome": "success,failur"}, "Did you mean `failure`"),
        (ATTRIBUTE, {"score": "1"}, {"outcome": "3"}, "Choose from `success`"),
        (ATTRIBUTE, {"score": "1"}, {"mean": "outcome"}, "of it: `outcome="),
        (ATTRIBUTE, {"score": "1"}, {"mean": "outcome", "outcome": "success"}, "one thing"),
        ("exp-revised.competition", {"scores": [(1, 2)]}, {}, "`outcome='NAME'`"),
        (echo, {"value": "a,b"}, {"outcome": "c"}, "never `c`"),
        ("2d6 # @n", {"n": "1"}, {}, "no `@n`"),
        ("(@n)d6", {"n": "1"}, {}, "`mean='outcome'`"),
        ("(@n)d6>3", {"n": "few"}, {}, "must be a number"),
        ("(@n)d6>3", {"n": [float("nan")]}, {}, "must be a number"),
        ("(@n)d6>3", {"n": "1"}, {"variables": {"N": 1}}, "both in `variables` and varied"),
    ],
)
def test_a_senseless_sweep_says_what_to_type(request_, vary, options, message):
    with pytest.raises(RollwrightError) as refusal:
        sweep(request_, vary, **options)
    assert message in str(refusal.value)


def settings(cells):
    return [tuple(cell.at.values()) for cell in cells]


@pytest.mark.parametrize("chance", ["60%", "0.6", 0.6, "3/5", F(3, 5)])
def test_find_gives_a_hit_and_both_sides(chance):
    found = find(f"{ATTRIBUTE} score=10", {"target": "1..40"}, chance=chance)
    assert settings([*found.hits, *found.below, *found.above]) == [(19,), (20,), (18,)]


def test_find_gives_every_crossing():
    # Exactly two of n dice show 5 or 6: 22%, 30%, 33%, 33%, 31%, 27% and 23%, for n from 3 to 9.
    found = find("(@n)d6cs>=5", {"n": "1..15"}, outcome=2, chance="25%")
    assert list(map(settings, found.crossings)) == [[(3,), (4,)], [(8,), (9,)]]
    check("search", found.as_dict())
    too_high = find("(@n)d6cs>=5", {"n": "1..15"}, outcome=2, chance=1)
    assert (settings(too_high.below), too_high.above) == ([(5,), (6,)], ())
    assert "No setting is above" in str(too_high)


def test_find_a_mean_over_two_names():
    found = find("@a*@b", {"a": "1..3", "b": "1..3"}, mean=5)
    assert (settings(found.below), settings(found.above)) == ([(2, 2)], [(2, 3), (3, 2)])
    assert list(map(settings, found.crossings)) == [
        [(1, 3), (2, 3)],
        [(2, 2), (2, 3)],
        [(2, 2), (3, 2)],
        [(3, 1), (3, 2)],
    ]


def test_find_allows_for_what_is_unresolved():
    assert settings(find("d(@s)!", {"s": "4..8"}, mean=4.2).hits) == [(6,)]
    assert settings(find("d(@s)!", {"s": "4..6"}, outcome="7..", chance="1/6").hits) == [(6,)]


@pytest.mark.parametrize(
    "target", [{}, {"chance": 60}, {"chance": "-1%"}, {"mean": "x"}, {"chance": 1, "mean": 1}]
)
def test_find_needs_one_sound_target(target):
    with pytest.raises(RollwrightError, match=r"mean=7|60%"):
        find("d20>=@t", {"t": "1..3"}, **target)


def test_beats_agrees_with_a_count():
    found = compare("2d6", "1d12", "d4/2")
    leads = [a + b - c for a, b, c in product(SIX, SIX, range(1, 13))]
    counts = sum(x > 0 for x in leads), leads.count(0), sum(x < 0 for x in leads)
    assert found.beats()[2:] == tuple(F(ways, len(leads)) for ways in counts)
    assert found.beats(2, 0)[2:] == (0, F(1, 144), F(143, 144))
    assert found.values == (F(1, 2), 1, F(3, 2), *range(2, 13))
    check("comparison", found.as_dict())


def test_beats_of_endless_dice_are_lower_bounds():
    found = compare("d2!", "d2!")
    assert 0 < F(1, 3) - found.beats().ties <= found.beats().unresolved < 1e-12
    assert found.as_dict()["beats"][0]["exact"]["ties"] is None
    assert found.labels == ("d2! (1)", "d2! (2)")


@rule
def doubtful(dice: Dice, faces: str = "1,2,3", asks: bool = False) -> int:
    bonus = dice.choose([0, 1]) if asks else 0
    return bonus + dice.scan(lambda most, face, n: max(most, n), 0, f"2d{{{faces}}}")


@pytest.mark.parametrize("aim", [None, "highest"])
def test_each_of_a_comparison_has_only_its_own_remarks(aim):
    odd, plain = [doubtful.given("1,5"), doubtful.given(asks=True)], doubtful.given()
    calls = [odd[0], plain, odd[1], plain, *odd]
    alone = [odds(call, aim=aim) for call in calls]
    assert "1 and 5" in str(alone[0]) and "1 and 5" not in str(alone[1])
    for one, other in zip(compare(*calls, aim=aim).odds, alone, strict=True):
        assert (str(one), one.as_dict()) == (str(other), other.as_dict())


@pytest.mark.parametrize("target", [0.6, "60%", F(3, 5)])
def test_a_sweep_is_searched_for_a_target_as_find_takes_it(target):
    tried = sweep("d10 <= @n", {"n": "1..10"})
    assert settings(tried.nearest(target).hits) == settings(tried.cells[5:6])
    with pytest.raises(RollwrightError, match="from 0 to 1"):
        tried.nearest(60)


def test_rules_are_labelled_by_what_differs():
    both = compare(f"{ATTRIBUTE} score=9", f"{ATTRIBUTE} score=9 level=2")
    assert both.labels == ("level=0", "level=2")
    assert compare(f"{ATTRIBUTE} score=9", vary={"level": "0,2"}).labels == both.labels
    games = compare(f"{ATTRIBUTE} score=9", "olde.check stat=9 hard")
    assert games.labels == (ATTRIBUTE, "olde.check")
    assert (games.values, games.as_dict()["beats"]) == (("success", "failure"), [])


@pytest.mark.parametrize("given", ["10..", "10,11..99", range(10, 13), [10, 11, 12]])
def test_a_condition_on_totals(given):
    assert dict(odds("2d6", given=given)) == {10: F(1, 2), 11: F(1, 3), 12: F(1, 6)}


def test_a_condition_on_outcomes():
    # Naturals 600 to 989 hit, and 990 to 999 multiply the damage by a d4.
    found = odds(f"{TO_HIT} damage=1", of="damage", given="hit,Critical_Hit")
    assert dict(found) == {1: F(390, 400) + F(1, 160), **dict.fromkeys((2, 3, 4), F(1, 160))}
    check("odds", found.as_dict())


@pytest.mark.parametrize("explosions", [1, 10, 60])
def test_a_rare_condition_keeps_an_honest_bound(explosions):
    found = odds("d6!", given=f"{6 * explosions + 1}..")
    assert 0 < found.unresolved <= F(1, 10**12)
    for total, chance in found.items():  # An exploding die has no memory.
        assert 0 <= F(1, 6 ** (total // 6 - explosions + 1)) - chance <= found.unresolved


@pytest.mark.parametrize(
    ("request_", "given", "message"),
    [
        ("2d6", 13, "never 13"),
        ("d6!", 6, "impossible here, or too rare"),
        ("2d6", "hit", "Type totals"),
        ("2d6", [], "empty"),
        (f"{ATTRIBUTE} score=1 target=99", "success", "never success"),
        ("exp-revised.competition scores=Ann:1,Bo:2", "Ann,Bob", "never `bob`"),
    ],
)
def test_an_impossible_condition_is_refused(request_, given, message):
    with pytest.raises(RollwrightError, match=message):
        odds(request_, given=given)


def results(word):
    call, vary = echo.given(word), {"value": [word, "b"], "sides": "2..4"}
    return [
        roll(call, faces=[1]),
        odds(call),
        simulate(call, 50, seed=1),
        sweep(echo, vary, outcome=[word]),
        find(echo, vary, outcome=[word], chance=0.3),
        compare(call, echo.given("b")),
    ]


@pytest.mark.parametrize("result", results("<script>&"), ids=lambda r: type(r).__name__)
def test_every_result_suits_a_notebook_and_pandas(result):
    html = result._repr_html_()
    assert "<script" not in html
    assert "&lt;script&gt;&amp;" in html
    records = result.records()
    assert {type(x) for row in records for x in row.values()} <= {int, float, str, type(None)}
    assert pd.DataFrame(records).shape == (len(records), len(records[0]))


def test_records_make_numeric_columns():
    frame = pd.DataFrame(sweep("d20>=@value", {"value": "1,11"}).records())
    assert frame[["value", "value_"]].to_numpy().tolist() == [[1, 1], [11, 0.5]]
    assert pd.DataFrame(odds("d2/2").records())["value"].sum() == 1.5


def test_a_notebook_gets_only_part_of_a_huge_sweep():
    html = sweep(ATTRIBUTE, {"score": "1..60", "target": "1..100"})._repr_html_()
    assert html.count("<td") == 5_000
    assert "1,000 more cells" in html
