from fractions import Fraction
from itertools import product

import pytest

from rollwright import Roller, RollwrightError
from rollwright.random_tables.forms import NotATable
from rollwright.random_tables.reading import read_table, rules_of_stored
from rollwright.spreadsheets.cells import lines_of

BEASTS = "d2,Forest,Deep Desert\n1,Wolf,Asp\n2,Bear,[[d2]] jackals\n"


def read(text, among_others=False):
    rows = (line.split("|") for line in text.split(" / "))
    return read_table(lines_of(enumerate(rows, 1), typed=False), "rollwright", among_others)


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "t.csv").write_text(content)
        return Roller(load=[tmp_path / "t.csv"])

    return load


@pytest.mark.parametrize(
    ("text", "dice", "texts", "remark"),
    [
        ("1|A|4|D / 2|B|5|E / 3|C|6|F", "d6", "A B C D E F", "beside itself"),
        ("W|X|Y|Z / 1|A|3|C / 2|B|4|D", "d4", "A B C D", "`Y` and `Z`"),
        ("1 A 4 D / 2 B 5 E / 3 C 6 F", "d6", "A B C D E F", "beside itself"),
        ("1 A 2 B / 3 C 4 D", "d4", "A B C D", "beside itself"),
        ("1-5|A|9|C / 6-8|B|0|D", "d10", "A B C D", "0 is the die's 10"),
        ("d2|Gem|Cost|Cut / 1|A|3|x / 2|B|4|y", "d2", "A B", "`Cost`"),
        ("1|A|10|gp / 2|B|5|gp", "d2", "A B", "`Column 3`"),
        ("d6|Number|Beast / 1-3|1-2|A / 4-6|3-6|B", "d6", "1-2 3-6", "`Beast`"),
        ("111-366|A / 411-666|B", "d6*100+d6*10+d6", "A B", "each digit"),
        ("d66|T / 1-16|A / 17-66|B", "d66", "A B", "66 sides"),
        ("d8/d4|1-2|3-4 / 1-7|A|B / 8|C|D", "d8*10+d4", "A B " * 7 + "C D", "grid"),
        ("1-8|A / 9,0|B", "d10", "A B B", "0 is"),
        ("d10|T / 1-8|A / 9-0|B", "d10", "A B", ""),
        ("d10|T / 0|A / 1-10|B", "d10", "A B", ""),
        ("2d6 - WIS|T / 2-6|A / 7+|B", "2d6", "A B", "`modifier` is minus WIS"),
        ("d2 + max(d2, d2)|T / 2|A / 3-4|B", "d2+max(d2, d2)", "A B", ""),
        ("d2 Mood|T / 1|A / 2|B", "d2", "A B", ""),
        ("2d6 Mood|T / 2-6|A / 7-12|B", "2d6", "A B", ""),
        ("Weight|T / 1|A / 2|B / 0|Z / 3|C", "d6", "A B C", "left out: `Z`"),
        ("T|Weight / A|1 / B|2 / Total:|3", "d3", "A B", "Row 4 is the sum"),
        ("Inn guests / Third draft / d3 / A / B / C", "d3", "A B C", "not rolled: `Inn guests`"),
        ("Low|Deep|T / 1-3|1|A / 4|2-4|B / † By night", "d4", "A A B", "footnote"),
        ("From|To|T / 1|1|A / 2|2|B / † By night", "d2", "A B", "ends under `To`"),
        ("1|A|3|C / 2|B|4|D / † By night", "d4", "A B C D", "footnote"),
        ("A† / B / † By night", "d2", "A† B", "footnote"),
        ("From|To|T / 1|1|A / ||a / 2|2|B", "d2", "A a B", "ends under `To`"),
        ("d2|T|Weight / 1|A|5 / 2|B|1", "d2", "A B", "doesn't change the odds"),
        ("A / B / C", "d3", "A B C", "`A`, is an entry"),
        ("Names (d2) / A / B", "d2", "A B", "`Names (d2)`"),
        ("2d2 / A / B / C", "2d2", "A B C", "list"),
        ("d4 / d6 / d8", "d3", "d4 d6 d8", "list"),
        ("2d4 rats / A / B", "d3", "2d4 rats A B", "is an entry"),
        ("2 wolves / 12 bats", "d2", "2 wolves 12 bats", "list"),
    ],
)
def test_readings(text, dice, texts, remark):
    found = read(text)
    assert str(found.dice) == dice
    assert " ".join(row.value[0] for row in found.rows) == texts
    assert remark in found.reading
    assert read(" / ".join(map("|".join, found.cells))).rows[-1][:3] == found.rows[-1][:3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1|A|4|D / 2|B|5|E / 3|C|7|F", "6 has no row"),
        ("1|A|3|C / 2|B|44|D", "4 has no row"),
        ("1|A|4|D / 2|B|4|E / 3|C|6|F", "4 is in both"),
        ("1|A|4|D / 2|B|5|E / 3|C|6", "no text after `6`"),
        ("1|A|4|D / 2|B|5|E / 3|C||F", "one more row"),
        ("d2|T|d3|U / 1|A|1|C / 2|B|2|D / ||3|E", "another table"),
        ("d66|T / 11-20|A / 21-66|B", "isn't clear what to throw"),
        ("d8|1|2|3|4 / 1-8|A|B|C|D", "could be a second die"),
        ("Low|High|Deep|T / 1-3|1|1|A / 4-6|2-8|2-6|B", "not for the same throw"),
        ("T|Weight / A|1 / B|1.5", "`1.5` for its weight"),
        ("T|Weight / A|1 / B|2 / Total|4", "looks like a sum, but the rows above it come to 3"),
        ("d6 / A / B", "list's 2 entries"),
        ("d2 rats / d4 bats / B", "header or its first entry"),
        ("1|[[again]] / 2|a [[AGAIN]]", "never end"),
        ("d2|T / 1-2|[[again]] / 3|A", "never end"),
    ],
)
def test_a_faulty_or_doubtful_table_is_named(text, message):
    with pytest.raises(RollwrightError, match=message) as caught:
        read(text)
    assert not isinstance(caught.value, NotATable)


@pytest.mark.parametrize(
    "text",
    [
        "Item|Cost / Rope|1 / Oil|2",
        "Item|Cost|Weight / Rope|1|10 / Oil|2|1",
        "Level|XP / 1|0 / 2|300",
        "Rank|Slots / 1st|2 / 2nd|3",
        "Score|Bonus / 3-8|-1 / 9-18|0",
        "Item,Cost / Rope,1 / Oil,2",
    ],
)
def test_a_chart_is_not_for_rolling(text):
    with pytest.raises(NotATable):
        read(text, among_others=True)


@pytest.mark.parametrize(
    "text", ["Sky,Roll\nRain,1-2\nSun,3\n", "d3,\nRain,\nRain,\nSun,\n", "1-2 Rain;\n3 Sun;\n"]
)
def test_the_separator_is_found_where_no_cell_starts_the_rows(load, text):
    assert load(text).odds("table.t") == {"Rain": Fraction(2, 3), "Sun": Fraction(1, 3)}


def test_ragged_columns_are_no_list(load):
    with pytest.raises(RollwrightError, match="A plain list has one column"):
        load("First,Last\nAda,Quill\nBo,Thorne\nDov\n")


def test_columns(load):
    roller = load(BEASTS)
    roll = roller.roll("table.t", faces=[1])
    row = [{"column": "Forest", "text": "Wolf"}, {"column": "Deep Desert", "text": "Asp"}]
    assert roll.as_dict()["result"] == {"outcome": "Wolf", "row": row}
    assert "Deep Desert: Asp" in roll.explain()
    assert roller.roll("table.t column=deep-desert", faces=[2, 2]).outcome == "2 jackals"
    each = roller.odds("table.t column=each")
    assert each["Forest: Bear; Deep Desert: 1 jackals"] == Fraction(1, 8)
    (game,) = (game for game in roller.catalog()["games"] if game["name"] == "table")
    schema = game["rules"][0]["parameters"]["properties"]["column"]
    assert schema["enum"] == ["forest", "deep-desert", "each"]


def test_a_later_column_may_hold_anything(load):
    roller = load("d2,T,2\n1,A,see [[Goblin]]\n2,B,[[table.gone]]\n")
    assert roller.roll("table.t 1", faces=[1]).outcome == "B"
    assert roller.roll("table.t column=column-2", faces=[1]).outcome == "see [[Goblin]]"
    with pytest.raises(RollwrightError, match="`gone`, which is missing"):
        roller.roll("table.t column=column-2", faces=[2])


def test_d66_takes_the_tens_first(load):
    assert load("11-26,A\n31-66,B\n").roll("table.t", faces=[2, 6]).outcome == "A"


@pytest.mark.parametrize(
    ("text", "faces", "outcome"),
    [
        ("2d4 goblins.", [1, 2], "3 goblins."),
        ("1d6 + 1 rats and d4 bats", [2, 3], "3 rats and 3 bats"),
        ("1d6 × 1,000 gp", [2], "2000 gp"),
        ("1d4+1x10gp", [2], "30gp"),
        ("2d6x10gp", [1, 2], "30gp"),
        ("d6 - 2nd try", [4], "4 - 2nd try"),
        ("[[d2]] or d4, not AD20, d0 or 4d6kh3", [1, 3], "1 or 3, not AD20, d0 or 4d6kh3"),
    ],
)
def test_dice_in_the_text(load, text, faces, outcome):
    roller = load(f'd1,T\n1,"{text}"\n')
    assert roller.roll("table.t inline", faces=[1, *faces]).outcome == outcome
    as_typed = roller.roll("table.t", seed=1)
    assert as_typed.outcome.endswith(text.removeprefix("[[d2]]"))
    assert "`inline`" in as_typed.explain()


def test_rolling_twice_more(load):
    roller = load("d4,T\n1,A\n2-3,B\n4,[[again]] and [[again]]\n")
    once = {"A": Fraction(1, 3), "B": Fraction(2, 3)}
    twice = {f"{a} and {b}": once[a] * once[b] / 4 for a, b in product(once, repeat=2)}
    assert roller.odds("table.t") == {"A": Fraction(1, 4), "B": Fraction(1, 2), **twice}
    assert roller.roll("table.t", faces=[4, 4, 1, 4, 4, 3]).outcome == "A and B"
    with pytest.raises(RollwrightError, match="never end"):
        roller.roll("table.t modifier=3")
    with pytest.raises(RollwrightError, match="1,000 rolls"):
        load(f"1,{'[[d2]]' * 40}\n2,{'[[again]]' * 40}\n")


def test_what_was_stored_rolls_even_if_its_file_would_be_refused():
    rows = [["d2", "Feat", "d4", "Flaw"], ["1", "A", "1-3", "C"], ["2", "B", "4", "D"]]
    rule = rules_of_stored(["t"], lambda _: {"rows": rows, "dialect": "rollwright"})["table.t"]
    assert Roller().odds(rule.given()) == {"A": 0.5, "B": 0.5}
    assert "as when it was added" in rule.__doc__


def test_a_rule_takes_a_table_from_beside_its_file(tmp_path):
    (tmp_path / "beasts.csv").write_text(BEASTS)
    (game := tmp_path / "wild.py").write_text(
        "from rollwright import Dice, load_table, rule\n"
        "BEASTS = load_table('beasts.csv', column='Deep Desert')\n"
        "@rule\ndef meet(dice: Dice) -> str:\n    return f'{BEASTS[1]}, {BEASTS.roll(dice)}'\n"
    )
    expected = {"Asp, Asp": 0.5, "Asp, 1 jackals": 0.25, "Asp, 2 jackals": 0.25}
    assert Roller(load=[game]).odds("wild.meet") == expected
    (tmp_path / "beasts.csv").write_text(BEASTS.replace("2,Bear", "3,Bear"))
    with pytest.raises(RollwrightError, match=r"wild\.py, line 2: beasts\.csv: .*row 3"):
        Roller(load=[game])
