import csv
import io
from contextlib import suppress

import pytest
from command import command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from rollwright import RollwrightError
from rollwright.formats.files import in_memory

ENDINGS = ("csv", "tsv", "xlsx", "md")
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", "=cmd|' /C calc'!A0", "#REF!", "a;=1+1"]
AWKWARD = [
    *FORMULAS,
    *("'", "''", '"', ",", ";", "|", "\\", "\t", "\n", " ", "-", "–", "---", "*", "**", "_", "`"),
    *("#", "# ", "```", "&amp;", "<br>", "[a](b)", "$", "_x000D_", "_x005F_", "sep=;", "\u200b"),
    *("007", "14.0", "1,000", "1e5", "4-7", "3 May", "1" * 17, "true", "none", "e\u0301", "\ufeff"),
    *("Name", "Total", "Dex", "con", "pc", "Myra", "ß", "İ", "龍", "🎲", "d6", "Roll", "to"),
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.characters(), min_size=1, max_size=4).map("".join)
NUMBERS = st.none() | st.integers(-3, 30) | st.integers(0, 10**17)
OWN = st.dictionaries(TEXT, TEXT | NUMBERS, max_size=3)
DECLARED = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["dex", "hps", "max-hps"], NUMBERS),
        "team": TEXT,
        "hidden": st.booleans(),
        "state": st.just("lost-control"),
    },
)
SHARING_A_FOLDER = settings(max_examples=40, suppress_health_check=list(HealthCheck))


@SHARING_A_FOLDER
@given(st.lists(st.tuples(TEXT, DECLARED, OWN), max_size=5))
def test_any_party_imports_again_unchanged(start_empty, characters):
    with start_empty() as campaign:
        for name, declared, own in [("Ann", {}, {}), *characters]:
            for fields in [declared, *({key: value} for key, value in own.items())]:
                with suppress(RollwrightError):
                    campaign.set_character(name, fields)
        for ending in ENDINGS:
            file = in_memory(campaign.export_party, form=ending)
            assert not campaign.import_party(file)[0].changes
            with start_empty() as fresh:
                fresh.import_party(file)
                assert fresh.party() == campaign.party()


@SHARING_A_FOLDER
@given(
    st.sampled_from(["d3", "Roll", "Roll (d3)", ""]) | TEXT,
    st.lists(st.tuples(TEXT, TEXT | st.just("")), min_size=3, max_size=3),
    st.booleans(),
)
def test_any_table_imports_again_unchanged(start_empty, heading, texts, has_header):
    rows = [[first, *cells] for first, cells in zip([heading, "1–2", "3.0"], texts, strict=True)]
    with start_empty() as campaign:
        campaign.set_table("t", [["1", "Plain"]])
        with suppress(RollwrightError):
            campaign.set_table("t", rows if has_header else rows[1:])
        assert not campaign.set_table("t", campaign.tables()["t"])[0].changes
        for ending in ENDINGS:
            assert not campaign.import_table(
                in_memory(campaign.export_table, "t", form=ending), name="t"
            )[0].changes


def test_fields_of_any_kind_import_again(start_empty, tmp_path):
    (tmp_path / "mine.py").write_text(
        "from rollwright.rules import Dice, Field, Notation, Sheet, rule\n"
        "SHEET = Sheet([Field('bite', Notation), Field('skills', tuple[int, ...])])\n"
        "@rule\ndef go(dice: Dice) -> int:\n    return dice.roll('d6')\n"
    )
    campaign, fresh = (start_empty("mine", load=[tmp_path / "mine.py"]) for _ in range(2))
    campaign.set_character("Ann", bite="2d6+1", skills="3,4")
    campaign.set_character("Bo", bite="4", skills=[5])
    fresh.import_party(in_memory(campaign.export_party, form="csv"))
    assert fresh.party() == campaign.party()


def test_exported_text_cannot_run(campaign):
    campaign.set_character("=Ann", {f"f{n}": text for n, text in enumerate(FORMULAS)}, hps=-2)
    for ending, separator in (("csv", ","), ("tsv", "\t"), ("csv", ";")):
        text = in_memory(campaign.export_party, form=ending).decode("utf-8-sig")
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} <= {"-2"}
    row = load_workbook(io.BytesIO(in_memory(campaign.export_party, form="xlsx"))).active[2]
    kinds = {cell.value: cell.data_type for cell in row if cell.value is not None}
    assert kinds == {"=Ann": "s", -2: "n", "-": "s", **dict.fromkeys(FORMULAS, "s")}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_players_export_has_no_hidden_character(start_empty, ending):
    campaign, fresh = start_empty(), start_empty()
    campaign.import_party(b"Name,DEX,Hidden,Plot\nAnn,9,,\nBo,8,yes,Traitor\n")
    file = in_memory(campaign.seat("player").export_party, form=ending)
    fresh.import_party(file)
    assert fresh.party() == [{"name": "Ann", "fields": {"dex": 9}}]
    assert b"plot" not in file


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLWRIGHT_CAMPAIGN", "c.db")
    command("campaign", "new", "c.db", "--game", "olde")
    blank = command("party", "export").out
    assert blank == "\ufeffname,brawn,finesse,nerve,savvy,hps,max-hps,team,hidden\r\n"
    assert "must end in .csv, .tsv, .xlsx or .md" in command("party", "export", "c.db").err
    (tmp_path / "a.csv").write_text("d2,Sky\n1,Rain\n2,Sun\n")
    assert command("table", "import", "a.csv", "--name", "The Sky").status == 0
    assert command("table", "export", "the-sky", "b.XLSX").status == 0
    assert command("table", "remove", "the", "sky").status == 0
    assert "no tables" in command("table", "show").out
    assert command("table", "import", "b.XLSX").status == 0
    assert command("table", "export", "b").out == "\ufeffd2,Sky\r\n'1,Rain\r\n'2,Sun\r\n"
    rows = '[["d2", "Sky"], ["1", "Rain"], ["2", "Sun"]]'
    assert command("table", "show", "--json").out == f'[{{"name": "b", "rows": {rows}}}]\n'
    assert "no table `c`" in command("table", "show", "c").err
