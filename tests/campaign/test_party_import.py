from pathlib import Path

import pytest

from rollwright import Campaign, RollwrightError

EXAMPLES = Path(__file__).parents[2] / "examples"
CLEAN = 'Name,DEX,SS,HPS,Notes\nMyra,14,1420,32,"Café owner, retired"\nZoë Müller,9,130,48,\n'
MYRA = {"dex": 14, "ss": 1420, "hps": 32, "max-hps": 32, "notes": "Café owner, retired"}
PARTY = [
    {"name": "Myra", "fields": MYRA},
    {"name": "Zoë Müller", "fields": {"dex": 9, "ss": 130, "hps": 48, "max-hps": 48}},
]
SEMICOLONS = "Name;DEX;SS;HPS;Notes\nMyra;14,0;1420;32;Café owner, retired\nZoë Müller;9;130;48;\n"
TABS = SEMICOLONS.replace(";", "\t")
MARKDOWN = """# Tonight | a note

| Thing | Price |
|---|---|
| Rope | 2 |

## The party

| **Name** | DEX | SS | HPS | Notes |
|:--|--:|--:|:-:|---|
| **Myra** | `14` | 1420 | 32 | Caf&eacute; owner,<br>*retired* |
| [Zoë Müller](zoe.md) | 9 | 130 | 48 | |

More words.
"""


def imported(campaign, content):
    return campaign.import_party(content if isinstance(content, bytes) else content.encode())


def fields(campaign, name="Myra"):
    return campaign.character(name)["fields"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        *(SEMICOLONS.encode(name) for name in ("cp1252", "latin-1")),
        TABS.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\r\n,,,,,,\r\n"),
        CLEAN.replace("é", "e\u0301").replace("Myra", " \u200bMyra\u00a0"),
        CLEAN.replace("48,\n", "48"),
        "sep=;\r\n" + SEMICOLONS,
        "SEP=^\n" + SEMICOLONS.replace(";", "^"),
        SEMICOLONS.replace(";", " | "),
        "Our party, 3 May\nName,Night of the pumps\n\n" + CLEAN,
        "# kept by hand\n" + CLEAN + "# the end\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN + "Name,DEX,SS,HPS,Notes\n",
        CLEAN.replace(
            "Name,DEX,SS,HPS,Notes", "CHARACTER NAME,Dexterity (dex),soc,Hit_Points,NOTES"
        ),
        CLEAN.replace("Name", ""),
        CLEAN.replace("14,1420,32", "14.0,1 420,3.2E+01").replace(",9,", ",9E+00,"),
        CLEAN.replace("14,1420,32", "+14,1’420,３２").replace("48,", "48,–"),
        "," + CLEAN.replace("\nM", "\n0,M").replace("\nZ", "\n1,Z"),
        'HPS,Notes,SS,DEX,Name\n32,"Café owner,\nretired",1420,14,Myra\n48,,130,9,Zoë Müller\n',
        "Name;Myra;Zoë Müller\nDEX;14;9\nSS;1420;130\nHPS;32;48\nNotes;Café owner, retired;\n",
        "Party\n;Myra;Zoë Müller\nDEX;14;9\nSS;1420;130\nHPS;32;48\nNotes;Café owner, retired;\n",
        MARKDOWN,
        MARKDOWN.replace(":-:|---|", ":-:|"),
        f"```\n{MARKDOWN}```\n".replace("\n|", "\n    |"),
        TABS.replace("\t", "|").replace("Notes\n", "Notes\n-|-|-|-|-\n"),
    ],
)
def test_each_form_gives_the_same_party(campaign, content):
    imported(campaign, content)
    assert campaign.party() == PARTY


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Zoë"]),
        ("cp1252", ["Søren", "Åsa", "José"]),
        ("cp1252", ["Ægir", "Þóra", "Niño"]),
        ("cp1251", ["Мирослава", "Добрыня Никитич", "Василиса Премудрая"]),
        ("cp1252", ["à Côté", "Conceição", "ÉOWYN", "Weiß"]),
        ("cp1252", ["MacLéod", "Zoë of 20m²", "¿Qué? 2×4 – 5 €", "Acme™ nº5"]),
        ("cp1252", ["Ann–Lee", "a×b"]),
        ("cp1250", ["Łukasz", "Małgorzata"]),
        ("cp1251", ["Мира", "Иван"]),
        ("cp1253", ["Μύρα", "Νίκος"]),
        ("cp1250", ["Jiří"]),
        ("cp1254", ["Çağrı", "Ayşe"]),
        ("cp874", ["สมชาย", "มาลี"]),
        ("cp1252", ["CONCEIÇÃO"]),
        ("gbk", ["小明", "张伟", "李娜"]),
        ("cp949", ["미라", "김민준"]),
        ("shift_jis", ["さくら ひめ", "山田 たろう", "ミラ"]),
    ],
)
def test_code_pages(campaign, encoding, names):
    imported(campaign, "".join(["Name,DEX\n", *(f"{name},9\n" for name in names)]).encode(encoding))
    assert [one["name"] for one in campaign.party()] == names


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,DEX\nAnn,9\nBo,quick\n", r"Row 3 \(Bo\): `dex` must be a whole number.*`quick`"),
        ("Name,DEX\nAnn,9\nBo,14.5\n", "Row 3 .*`14.5`"),
        ("Name,DEX\nAnn,9\nBo,-1\n", "Row 3 .*0 or more"),
        ("Name,DEX\nAnn,9\nBo,3-Jun\n", "Row 3 .*the date `3-Jun`"),
        ("Name;SS\nAnn;9\nBo;1.000\n", "Row 3 .*thousands or decimals"),
        ("Name;SS\nAnn;9\nBo;1.23E+05\n", "Row 3 .*whole number"),
        ("Name,HPS\nAnn,9\nBo,9/12\n", "Row 3 .*`9/12`"),
        ("Name,Species\nBo,robbot\n", "Row 2 .*Did you mean `robot`"),
        ("Title\n\nName,DEX\nAnn Lee,9\n\nann-lee,8\n", "Rows 4 and 6 both have the name"),
        ("Name,DEX,Dexterity\nAnn,9,9\n", "In row 1, `DEX` and `Dexterity` are two columns"),
        ("Name,Notes,notes\nAnn,a,b\n", "two columns for `notes`"),
        ("Name,Character,DEX\nAnn,Bo,9\n", "two columns for `name`"),
        ("Name,DEX,CON,HPS\nAnn,9,8,7\nBo,9,7\n", "Row 3 has 3 cells, and the header has 4"),
        ("Name,DEX,Gold\nAnn,9,8\nBo,9\n", "Row 3 has 2 cells"),
        ("Name,DEX,Notes\nAnn,9,big, loud\n", "Row 2 has 4 cells.*double quotes"),
        ("Name,Notes,Team\nAl,,\nAnn,big, loud,\nBo,a,\n", "Row 3 has 4 cells"),
        ("Name,,DEX\nAnn,3,9\n", "Row 2 has `3` in a column with no heading"),
        ("Name,DEX\nAnn,9\n,8\n", "Row 3 has no name"),
        ("Name,DEX\nAnn,9\nMonsters,\nBo,8\n", "Row 3 has only `Monsters`"),
        ("Name,DEX\nAnn,9\nBo,8\nTotal,17\n", "Row 4, `Total`, looks like a sum"),
        ("Name,DEX\nAnn,9\nBo,7\nParty average,8\n", "`Party average`, looks like a sum"),
        ("Name,DEX,CON\nAnn,9,8\n\nFoe,CON,DEX\nOrc,7,6\n", "Row 4 looks like another header"),
        ("Name,DEX\nAnn,9\nd6,8\n", "Row 3: .*reads as dice"),
        ("Name,DEX\nAnn,9\nEveryone,8\n", "Row 3: .*can't be told"),
        ("Name,Notes\nAnn,\x1b[2J\n", r"Row 2 \(Ann\): `\\x1b\[2J` has a control character"),
        ('Name,Notes\nAnn,"open\nBo,b\nCy,c\n', "row 2: a double quote"),
        ('Name,Notes\nAnn,"open ""a""\nBo,b\nCy,c\n', "row 2: a double quote"),
        ("Name,Ann,Bo\nDEX,9,x\nCON,8,7\n", r"Column 3 \(Bo\): `dex` must"),
        ("Name,Ann,Bo\nDEX,9\nCON,8,7\n", "Row 2 has 2 cells"),
        ('Name,Notes\nAnn,"open\nBo,"b"\nCy,c\n', "row 2: a double quote"),
        ("Name,Ann,Dex\nDEX,9,9\nCON,8,7\n", "isn't clear whether row 1 holds fields"),
        ("Name,Luck\nCon,9\nAnn,7\n", "isn't clear"),
        ("Ann,9,8\n", "No row is a header with `Name`"),
        ("", "No row is a header"),
        ("Name,DEX\n", "no characters"),
        (f"{MARKDOWN}\n# Foes\nName | DEX\n--|--\nBo | 9\n", "several .* `The party` and `Foes`"),
        ("# Us\n\n|Name|DEX|\n|-|-|\n|Ann|9|\n|Bo|9|8|\n", "Row 6 has 3 cells"),
        ("|Name|DEX|CON|\n|-|-|-|\n|Ann|9|\n", "Row 3 has 2 cells"),
        (CLEAN.replace("Myra", "My\0ra"), "NUL"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
    ],
)
def test_a_refusal_names_the_row_and_cause_and_changes_nothing(campaign, content, message):
    campaign.set_character("Ann", dex=1)
    with pytest.raises(RollwrightError, match=f"^The sheet.*{message}") as caught:
        imported(campaign, content)
    assert caught.value.code == "invalid-file"
    assert campaign.party() == [{"name": "Ann", "fields": {"dex": 1}}]
    assert len(list(campaign.log())) == 1


def test_other_columns_are_kept_and_named(campaign):
    (entry,) = imported(campaign, "#,Name,Dexterety,Code,Pay,NPC\n1,Myra,14,007,1.50,x\n")
    own = {"number-sign": 1, "dexterety": 14, "code": "007", "pay": "1.50"}
    assert fields(campaign) == {"hidden": True, **own}
    assert "`number-sign`, `dexterety`, `code` and `pay`" in str(entry)


def test_a_character_may_have_a_field_for_a_name(campaign):
    imported(campaign, "Name,DEX,CON\nDex,9,8\n")
    assert fields(campaign, "Dex") == {"con": 8, "dex": 9}


@pytest.mark.parametrize(
    ("before", "sheet", "after"),
    [
        ((5, 12), "HPS\nMyra,12", (5, 12)),
        ((5, 12), "HPS\nMyra,16", (5, 16)),
        ((-2, 12), "HPS\nMyra,16", (-2, 16)),
        ((12, 12), "HPS\nMyra,16", (16, 16)),
        ((10, 12), "HPS\nMyra,8", (8, 8)),
        ((20, 12), "HPS\nMyra,16", (20, 16)),
        ((5, 12), "HPS\nMyra,-1", (-1, 12)),
        ((5, 12), "Max HP\nMyra,16", (5, 16)),
        ((12, 12), "Max HP\nMyra,16", (16, 16)),
        ((5, 12), "HP (current)\nMyra,9", (9, 12)),
        ((5, 12), "HP,Max HP\nMyra,9,16", (9, 16)),
        ((5, 12), "HP,Current HP\nMyra,16,9", (9, 16)),
        ((5, 12), "HP,Max HP\nMyra,9,", (9, 12)),
        ((5, 12), "HP,Max HP\nMyra,,16", (5, 16)),
    ],
)
def test_importing_again_heals_only_if_the_sheet_says_so(campaign, before, sheet, after):
    campaign.set_character("Myra", hps=before[0], max_hps=before[1])
    imported(campaign, f"Name,{sheet}")
    assert (fields(campaign)["hps"], fields(campaign)["max-hps"]) == after


@pytest.mark.parametrize(
    ("first", "again", "after"),
    [
        ("HP,Max HP\nMyra,5,12", "HP\nMyra,9", {"hp": 9, "max-hp": 12}),
        ("HP,Max HP\nMyra,12,12", "Max HP\nMyra,16", {"hp": 12, "max-hp": 16}),
        ("HP,Current HP\nMyra,12,5", "HP\nMyra,16", {"hp": 16, "current-hp": 5}),
        ("HP\nMyra,12", "HP\nMyra,9", {"hp": 9}),
    ],
)
def test_a_column_sets_what_it_did_before_the_game_had_a_sheet(tmp_path, first, again, after):
    with Campaign.create(tmp_path / "c", "dnd5e") as campaign:
        imported(campaign, f"Name,{first}")
        imported(campaign, f"Name,{again}")
        assert fields(campaign) == after


def test_a_sum_is_no_character_unless_the_file_is_an_export(tmp_path):
    rows = "\nAnn,9,,\nBo,8,,\nTotal,17,,\n"
    with Campaign.create(tmp_path / "c", "dnd5e") as campaign:
        with pytest.raises(RollwrightError, match="Row 4, `Total`, looks like a sum"):
            imported(campaign, "Name,HP,Team,Hidden" + rows)
        (entry,) = imported(campaign, "name,hp,team,hidden" + rows)
        assert "`Total` is read as a character" in str(entry)


def test_an_empty_cell_changes_nothing_and_a_dash_takes_away(campaign):
    campaign.set_character("Myra", dex=9, con=8, state="stunned", hidden=True, pet="rat")
    campaign.set_character("Gruff", dex=7)
    before = campaign.party()
    imported(campaign, "Name,DEX,State,Hidden,Pet\nMyra,10,,,-\n")
    assert fields(campaign) == {"con": 8, "dex": 10, "state": "stunned", "hidden": True}
    assert fields(campaign, "Gruff") == {"dex": 7}
    campaign.undo()
    assert campaign.party() == before


def test_the_log_has_only_the_name_of_the_file(campaign, tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN, encoding="utf-8")
    entries = [
        *campaign.import_party(tmp_path / "a.csv"),
        *campaign.import_party(CLEAN.encode(), file="C:\\Users\\me\\b.csv"),
        *campaign.import_party(b"Name\nBo", file=str(tmp_path / "a.csv")),
    ]
    assert [entry.request for entry in entries] == [f"party import {n}.csv" for n in "aba"]
    assert "Nothing in it differs" in str(entries[1])
    assert campaign.party()[-1]["name"] == "Bo"


@pytest.mark.parametrize(
    ("game", "ending", "request_"),
    [
        ("exp-classic", "csv", "competition myra gruff pstr"),
        ("exp-revised", "xlsx", "attribute myra dex hard"),
        ("olde", "md", "check lunk keen brawn superhuman"),
        ("aptitude", "tsv", "check bram might"),
    ],
)
def test_an_example_party_is_the_one_in_examples(start_empty, game, ending, request_):
    shipped, saved = start_empty(game), start_empty(game)
    shipped.import_example_party()
    saved.import_party(EXAMPLES / f"{game}-party.{ending}")
    assert shipped.party() == saved.party()
    assert all("team" in one["fields"] for one in shipped.party())
    assert sum(one["fields"].get("hidden", 0) for one in shipped.party()) in (1, 2)
    assert shipped.roll(request_)[0].faces


def test_a_game_with_no_example_party_says_which_have_one(start_empty, tmp_path):
    (file := tmp_path / "coins.py").write_text(
        "from rollwright import Dice, rule\n"
        "@rule\n"
        "def toss(dice: Dice) -> int:\n"
        "    return dice.roll('d2')\n"
    )
    with pytest.raises(RollwrightError, match="no example party for `coins`, only for aptitude"):
        start_empty("coins", load=[file]).import_example_party()
    with pytest.raises(RollwrightError, match="Choose the campaign's game first"):
        start_empty(None).import_example_party()


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: b"a" * 10_000_001, "10,000,000 bytes"),
        (lambda: b"Name,DEX\n" + b"Ann,9\n" * 100_020, "100,000 rows"),
        (lambda: b"Name\n" + b"Ann\n" * 100_001, "100,000 rows"),
        (lambda: b"|Name|\n|-|\n|" + b"*a " * 3_000_000, "32,767 characters in a cell, in row 3"),
        (lambda: b"Name" + b",a" * 2_000_001, "2,000,000 cells"),
        (lambda: b"Name" + b",a" * 20_000 + b"\nAnn,1" * 200, "2,000,000 cells"),
        (lambda: b"|Name|\n|-|\n" + b"|Ann|\n" * 100_020, "100,000 rows"),
        (lambda: b"Name,Notes\nAnn," + b"a" * 40_000, "32,767 characters"),
    ],
)
def test_limits(campaign, content, limit):
    with pytest.raises(RollwrightError, match=limit):
        campaign.import_party(content())
