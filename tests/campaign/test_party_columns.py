"""Sheets with a character in each column, and the cells of a sheet that are no character's."""

from itertools import product

import pytest

from rollwright import Campaign

PARTY = [("Al", 3, 5), ("Bo", 4, 6)]


@pytest.fixture
def olde(tmp_path):
    with Campaign.create(tmp_path / "olde", "olde") as campaign:
        yield campaign


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ("Al,Bo,Name / 3,4,Nerve / 5,6,Brawn", []),
        ("Al,Name,Bo / 3,Nerve,4 / 5,Brawn,6", []),
        ("Group,Name,Al,Bo / Mind,Nerve,3,4 / Body,Brawn,5,6", ["Group", "Mind", "Body"]),
        (",Name,Al,Bo / Stats,Nerve,3,4 / ,Brawn,5,6", ["Stats"]),
        ("Kind,,Al,Bo / Stats,Nerve,3,4 / ,Brawn,5,6", ["Kind", "Stats"]),
        ("#,Name,Al,Bo / 1,Nerve,3,4 / 2,Brawn,5,6", ["#"]),
        ("1,Name,Al,Bo / 2,Nerve,3,4 / 3,Brawn,5,6", ["1"]),
        ("Nerve,3,4 / Name,Al,Bo / Brawn,5,6 / Savvy,1,1", []),
        ("Our heroes / Name,Nerve,Brawn / Al,3,5 / # Away / Bo,4,6", ["Our heroes", "# Away"]),
        (
            "# Party / |Name|Nerve|Brawn| / |-|-|-| / |Al|3|5| / |Bo|4|6| /  / "
            "# Loot / |Item|Cost| / |-|-| / |Rope|1|",
            ["Loot"],
        ),
    ],
)
def test_each_cell_is_read_or_named(olde, sheet, named):
    (entry,) = olde.import_party(sheet.replace(" / ", "\n").encode())
    found = [(one["name"], one["fields"]["nerve"], one["fields"]["brawn"]) for one in olde.party()]
    assert found == PARTY
    assert bool(entry.remarks) == bool(named)
    assert all(f"`{cell}`" in entry.explanation for cell in named)


BOTH_HALVES = [
    *("Current HP,HP", "HP,Max HP", "Hit Points,Max HP"),
    *("Current HP,Hit Points", "Current HP,Max HP"),
]


@pytest.mark.parametrize("game", ["dnd5e", "coc7"])
def test_hit_points_are_imported_again_under_any_headings(start, tmp_path, game):
    campaign, file = start(game), tmp_path / "kit.csv"
    for first, second in product(BOTH_HALVES, repeat=2):
        for headings, cells in ((first, "5,16"), (second, "9,20")):
            file.write_text(f"Name,{headings}\nKit,{cells}\n")
            campaign.import_party(file)
        values = campaign.sheet("kit")["values"]
        assert (values["hp"], values["max-hp"]) == (9, 20), (first, second)
        campaign.remove_character("kit")
