"""Files of many tables, and the lists and headings of people's notes."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from random_tables.layouts import document, workbook

from rollwright import Roller, RollwrightError, load_table
from rollwright.formats.files import in_memory

NOTES = Path(__file__).parents[2] / "examples" / "notes.md"
SKY = "|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Sun|\n"
LEVELS = "|Level|Title|\n|-|-|\n|1|Page|\n|2|Squire|\n"


@pytest.mark.parametrize("ending", [".md", ".txt", ".xlsx"])
def test_every_table_of_a_document_has_its_odds(ending, tmp_path):
    for seed in range(2 if ending == ".xlsx" else 6):
        data, tables = document(Random(seed), ending)
        (path := tmp_path / f"notes{ending}").write_bytes(data)
        roller = Roller(load=[path])
        for name, made in tables.items():
            assert roller.odds(f"table.{name}") == made.odds(made.forest), (seed, name)
        with pytest.raises(RollwrightError, match="Skipped `Prices`"):
            roller.roll("table.prices")


def read(campaign, text, file="t.md", **options):
    """Each table as its dice and its outcomes."""
    found = campaign.read_tables(text.encode(), file=file, **options)
    tables = {
        one["name"]: " ".join(
            [one["reading"].split()[2].strip(","), *(r[1] for r in one["rows"][1:])]
        )
        for one in found["tables"]
    }
    return tables, [one["title"] for one in found["skipped"]]


@pytest.mark.parametrize(
    ("text", "tables", "skipped"),
    [
        ("# Names\n\n- Ada\n- Bo", {"t": "d2 Ada Bo"}, []),
        ("- Name\n- 2d4 rats\n- Bo", {"t": "d3 Name 2d4 rats Bo"}, []),
        ("|Beast|\n|-|\n|Owl|\n|Elk|", {"t": "d2 Owl Elk"}, []),
        ("| |\n|-|\n|Owl|\n|Elk|", {"t": "d2 Owl Elk"}, []),
        ("# Mood (2d2)\n- A\n- B\n- C", {"t": "2d2 A B C"}, []),
        ("Roll 2d2:\n\n- A\n- B\n- C", {"t": "2d2 A B C"}, []),
        ("Roll d2 for how many.\n\n1. A\n2. B\n3. C", {"t": "d3 A B C"}, []),
        ("# X\n1. A\n2. B\n\nA note.\n\n3. C\n4. D", {"t": "d4 A B C D"}, []),
        (f"# T\n{SKY}\n# Up\n{SKY}", {"t": "d2 Rain Sun", "up": "d2 Rain Sun"}, []),
        (f"# T\n{SKY}\n# Up\n{SKY}|2|Fog|", {"t": "d2 Rain Sun"}, ["Up"]),
        (f"# Up\n{SKY}\n# Ranks\n{LEVELS}", {"t": "d2 Rain Sun"}, ["Ranks"]),
        (f"# Up\n{SKY}\n- Mind this\n- And this", {"t": "d2 Rain Sun"}, ["Up"]),
        (f"# Up\n{SKY}\n# Prices\n- Rope 1 gp\n- Oil 2 sp", {"t": "d2 Rain Sun"}, ["Prices"]),
        (
            f"# Up\n{SKY}\n# Who\n- A\n- B",
            {"up": "d2 Rain Sun", "who": "d2 A B", "t": "d2 Rain Sun"},
            [],
        ),
        ("# A\n## X\n- C\n- D\n# B\n## X\n- E\n- F", {"a-x": "d2 C D", "b-x": "d2 E F"}, []),
        (
            "{{wide\n# X\n`dice: 1d2`\n\n1. A\n2. B\n}}\n\\page\n# Y\n- C\n\\column\n- D\n^y",
            {"x": "1d2 A B", "y": "d2 C D"},
            [],
        ),
        ("# X\n- C\n- D\n# X\n- E\n- F", {"x-1": "d2 C D", "x-2": "d2 E F"}, []),
        (
            f"# X\n{SKY}\n{SKY.replace('Sky', 'Sea')}",
            {"x-sky": "d2 Rain Sun", "x-sea": "d2 Rain Sun"},
            [],
        ),
    ],
)
def test_readings(campaign, text, tables, skipped):
    assert read(campaign, text) == (tables, skipped)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Omens (d6)\n- A\n- B", "In `Omens \\(d6\\)`: .* 2 entries"),
        ("# Omens (d2)\n1. A\n2. B\n3. C", "has `d2`, but its rows are those of a d3"),
        ("# Omens\n|d4|Omen|\n|-|-|\n|1|A|\n|3-4|B|", "In `Omens`: .*2 has no row"),
        ("# Omens\n|d1|Omen|\n|-|-|\n|1|[[table.gone]]|", "`gone`, which the campaign doesn't"),
    ],
)
def test_a_fault_is_named_and_nothing_changes(campaign, text, message):
    for act in (campaign.read_tables, campaign.import_table):
        with pytest.raises(RollwrightError, match=message):
            act(f"# Up\n{SKY}\n{text}".encode(), file="t.md")
    assert not campaign.tables()


@pytest.mark.parametrize("heading", ["Level", "Cost"])
def test_a_chart_is_rolled_if_it_is_alone_or_asked_for(campaign, heading):
    chart = LEVELS.replace("Level", heading)
    (entry,) = campaign.import_table(f"{heading},Title\n1,Page\n2,Squire".encode(), file="a.csv")
    assert f"under `{heading}` are taken for rolls" in entry.explanation
    campaign.import_table(f"# Up\n{SKY}\n# B\n{chart}".encode(), name="b")
    campaign.set_table("c", campaign.tables()["a"])
    for name in "abc":
        assert campaign.odds(name).chance("Squire") == Fraction(1, 2)


def test_a_chapter_is_rolled_by_its_headings(campaign):
    campaign.import_table(NOTES)
    assert campaign.roll("Road Ahead +1 column=dunes", faces=[4])[0].outcome == "Old bones"
    assert campaign.roll("Who's at the bar?", faces=[5])[0].outcome == "Eli"
    assert campaign.odds("reaction").chance("Hostile") == Fraction(10, 36)
    assert campaign.odds("the marsh night sounds").chance("Frogs") == Fraction(5, 8)
    kept = campaign.tables()
    for name in kept:
        campaign.import_table(in_memory(campaign.export_table, name, form="md"), file=f"{name}.md")
    assert campaign.tables() == kept


def test_a_loaded_chapter_is_rolled_by_its_headings():
    roller = Roller(load=[NOTES])
    assert roller.roll("Road Ahead +1 column=dunes", faces=[4]).outcome == "Old bones"
    assert roller.odds("cargo").chance("wet salt") == Fraction(1, 4)
    with pytest.raises(RollwrightError, match="Skipped `Prices`"):
        roller.roll("prices")


def test_a_shared_heading_offers_its_tables(campaign):
    campaign.import_table(NOTES)
    for door in (campaign, Roller(load=[NOTES])):
        with pytest.raises(RollwrightError, match=r"coast-night-sounds` or .*marsh-night-sounds"):
            door.roll("Night sounds")


def test_words_that_had_a_meaning_keep_it(campaign):
    for name in ("loot", "loot 2", "100 gems"):
        campaign.set_table(name, [["d1", "Is"], ["1", name]])
    outcomes = [campaign.roll(text)[0].outcome for text in ("loot 2", "loot-2", "100 gems")]
    assert outcomes == ["loot", "loot 2", "100 gems"]


def test_a_hidden_chapter_is_secret_by_its_headings_too(campaign):
    campaign.import_table(NOTES, hidden=True)
    assert campaign.roll("road ahead")[0].visibility == "secret"
    player = campaign.seat("player")
    assert not list(player.log())
    with pytest.raises(RollwrightError, match="`road` is not a rule"):
        player.roll("road ahead")
    campaign.undo(1)
    assert not campaign.tables()


def test_a_rule_takes_one_table_by_its_heading():
    assert load_table(NOTES, name="Rumours")[4] == "There is a door under the pier"
    assert load_table(NOTES, name="the coast night sounds")[1] == "Surf"
    with pytest.raises(RollwrightError, match="several tables"):
        load_table(NOTES)


def test_a_heading_in_two_files_takes_each_files_name(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(f"# Up\n- {name}\n- x\n# {name}2\n- y\n- z")
    roller = Roller(load=sorted(tmp_path.glob("*.md")))
    assert roller.roll("table.b-up", faces=[1]).outcome == "b"


def test_a_note_among_a_worksheets_lists_is_named(campaign):
    cells = ["Cats:", "- Tom", "- Tib", "", "Ask the miller first.", "", "Dogs:", "- Rex", "- Fly"]
    found = campaign.read_tables(workbook([[cell] for cell in cells]))
    assert [one["name"] for one in found["tables"]] == ["cats", "dogs"]
    assert [one["title"] for one in found["skipped"]] == ["Ask the miller first."]


@pytest.mark.parametrize(
    ("file", "text", "table"),
    [
        ("t.md", "|Roll|Who|\n|-|-|\n|1|A|\n|2|B|\n\nMind the step.\n\n|3|C|", "d3 A B C"),
        ("t.md", "|Roll|Who|\n|-|-|\n|1|A|\n|2|B|\n<!-- new -->\n|3|C|", "d3 A B C"),
        ("t.md", "- Goblins\n  1. Archers\n  2. Thugs\n- Wolves\n- Bears", "d3 Goblins"),
        ("t.md", "- **Wolves**\n  - They are hungry.\n- Bears\n- Bats", "d3 Wolves"),
        ("t.txt", "Arms (d3)\nSword (d8)\nAxe (d6)\nDirk (d4)", "d3 Sword (d8) Axe"),
        ("t.csv", "No.,Roll,Who\n1,1-5,A\n2,6-8,B\n3,9-10,C", "d10 A B C"),
        ("t.txt", 'd2\tRumour\n1\t"Run!" she says.\n2\t"A ""B"""', 'd2 "Run!" she says. A "B"'),
    ],
)
def test_no_entry_is_lost_or_changed(campaign, file, text, table):
    tables, skipped = read(campaign, text, file)
    assert (list(tables), skipped) == (["t"], [])
    assert tables["t"].startswith(table)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("t.txt", "Sword\nShield\n\nCap\nBoots", "one list or several"),
        ("t.csv", "Sword\nShield\n\nCap\nBoots\n\nRope\nOil", "one list or several"),
        ("t.md", "|d2|d2|What|\n|-|-|-|\n|1|1|A|\n||2|B|\n|2|1|C|\n||2|D|", "a second throw"),
        ("t.json", '{\n  "name": "Loot",\n  "formula": "1d6",\n  "results": []\n}', "is JSON"),
        ("t.txt", "!import-table --Loot --show\n!import-table-item --Loot --Gem --5", "Roll20's"),
    ],
)
def test_what_would_be_misread_is_refused(campaign, file, text, cause):
    with pytest.raises(RollwrightError, match=cause):
        read(campaign, text, file)


def test_a_note_after_a_nested_table_makes_no_list_of_it(campaign):
    text = "- Sky\n  1. Rain\n  2. Sun\n- Loot\n  1. Gold\n  2. Gem\n- See page 4"
    assert read(campaign, text) == ({"sky": "d2 Rain Sun", "loot": "d2 Gold Gem"}, ["line 7"])


def test_an_entry_after_one_that_is_commented_out_is_named(campaign):
    tables, skipped = read(campaign, "1. A\n2. B\n<!-- 3. Old -->\n4. C")
    assert (tables, len(skipped)) == ({"t": "d2 A B"}, 1)


def test_a_character_who_is_cut_off_from_her_table_is_named(campaign):
    party = b"|Name|STR|\n|-|-|\n|Myra|16|\n<!-- away -->\n|Gruff|10|\n"
    (entry,) = campaign.import_party(party, file="party.md")
    assert "not read: `line 5`" in entry.explanation


def test_a_hidden_table_stays_hidden_when_its_file_gains_another(campaign):
    plot = "# Plot\n\n1. The king is dead\n2. The queen did it\n"
    campaign.import_table(plot.encode(), file="notes.md", hidden=True)
    campaign.import_table(
        f"{plot}3. So did the jack\n\n# Sky\n\n1. Rain\n2. Sun\n".encode(), file="notes.md"
    )
    player = campaign.seat("player")
    assert player.odds("sky").chance("Rain") == Fraction(1, 2)
    with pytest.raises(RollwrightError):
        player.odds("plot")
    assert len(campaign.odds("plot")) == 3
