"""One table has the same odds however it is laid out, and no cell of it is lost in silence."""

from random import Random

import pytest
from random_tables.layouts import FILES, FORMS, made_up

from rollwright import Roller, RollwrightError
from rollwright.formats.files import in_memory
from rollwright.random_tables.reading import read_table
from rollwright.spreadsheets.cells import lines_of


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_file_gives_the_same_odds(form, tmp_path):
    for seed in range(8):
        random = Random(f"{form} {seed}")
        made = made_up(random)
        for ending, write in FILES.items():
            rows = FORMS[form](made, random)
            (path := tmp_path / f"t{ending}").write_bytes(write(rows))
            roller = Roller(load=[path])
            assert roller.odds("table.t") == made.odds(made.forest), (ending, rows)
            if "Desert" in rows[0]:
                assert roller.odds("table.t column=desert") == made.odds(made.desert), rows


def test_every_form_survives_export_and_import(campaign):
    random = Random(1)
    for form, lay_out in FORMS.items():
        made = made_up(random)
        campaign.import_table(FILES[".csv"](lay_out(made, random)), name="t")
        kept = campaign.tables()
        for ending in (".csv", ".tsv", ".xlsx", ".md"):
            campaign.import_table(in_memory(campaign.export_table, "t", form=ending), name="t")
            assert campaign.tables() == kept, (form, ending)
            assert campaign.odds("table.t") == made.odds(made.forest), (form, ending)


def read(rows):
    return read_table(lines_of(enumerate(map(list, rows), 1), typed=False), "rollwright")


@pytest.mark.parametrize("form", FORMS)
def test_every_cell_is_read_or_named(form):
    """Even a stray one, put in anywhere. What is read then reads back as itself."""
    for seed in range(60):
        random = Random(f"{form} {seed}")
        made = made_up(random)
        rows = FORMS[form](made, random)
        if seed % 2:
            rows.insert(random.randint(0, len(rows)), [""] * random.randint(0, 3) + ["Stray"])
        elif seed % 3:
            row = random.choice(rows)
            row.append("Stray")
        try:
            table = read(rows)
        except RollwrightError:
            assert any("Stray" in row for row in rows), rows
            continue
        told = " ".join([table.reading, *(cell for row in table.cells for cell in row)])
        words = [word for row in rows for cell in row for word in cell.split()]
        assert not [word for word in words if word.isalpha() and word not in f"{told} to or"], rows
        assert read(table.cells).cells == table.cells, rows
