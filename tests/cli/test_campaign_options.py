"""In a campaign, what is typed takes effect, or else the command says that it doesn't."""

import json

import pytest
from command import command

from rollwright import Campaign, NeedChoice


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLWRIGHT_CAMPAIGN", "ours.rollwright")
    with Campaign.create("ours.rollwright", "coc7") as made:
        made.set_character("Ada", dex=50)
        made.set_player("Ann", ["Ada"])
        made.save_request("fire", "8d6")
        made.save_request("bolt", "4d10")
        made.set_table("sky", [["d2", "Sky"], ["1", "Clear"], ["2", "Grey"]])
        made.set_table("sea", [["d2", "Sea"], ["1", "Calm"], ["2", "Grey"]])
        yield made


@pytest.mark.parametrize("whose", [["--player", ""], ["--players", "--player", "Ann"]])
def test_a_log_for_players_is_never_a_wider_one(campaign, whose):
    campaign.note("The butler did it.", visibility="secret")
    status, out, _ = command("log", *whose)
    assert (status, out) == (2, "")


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("log --json --format md", "--format md is set aside"),
        ("party export a.csv --output b.csv", "--output b.csv is set aside"),
        ("table export sky a.csv --output b.csv", "--output b.csv is set aside"),
    ],
)
def test_an_option_that_another_overrules_gets_a_remark(campaign, line, remark):
    status, _, err = command(*line.split())
    assert status == 0 and remark in err


def test_a_variable_is_given_once(campaign):
    status, _, err = command("roll", "d6+@x", "--variable", "x=1", "--variable", "@x=2")
    assert status == 2 and "twice" in err


@pytest.mark.parametrize("words", [["fire"], ["check", "ada", "dex"]])
@pytest.mark.parametrize("reason", ["big one", "dc=15 or so"])
def test_a_reason_that_the_shell_held_together(campaign, words, reason):
    status, out, _ = command("roll", *words, f"# {reason}")
    assert status == 0 and reason in out and '"' not in out


def test_compare_takes_saved_requests_and_tables_by_name(campaign):
    compared = json.loads(command("compare", "fire", "Bolt", "2d6", "--json").out)
    assert [odds["mean"] for odds in compared["odds"]] == [28, 22, 7]
    compared = json.loads(command("compare", "sky", "sea", "--json").out)
    assert [odds["request"] for odds in compared["odds"]] == ["table.sky", "table.sea"]


def test_choose_ignores_neither_an_id_nor_dice(campaign):
    campaign.set_character("Silas", dex=50)
    for name in ("ada", "silas"):
        with pytest.raises(NeedChoice):
            campaign.roll(f"check {name} dex", faces=[7, 7], choices=[])
    first = campaign.waiting()[0]["id"]
    assert json.loads(command("choose", "--roll", first, "--json").out)["id"] == first
    assert command("choose", "--roll", "none").status == 2
    assert command("choose", "--roll", first, "--faces", "1,1").status == 2
    assert command("choose", "--roll", first, "--withdraw", "--faces", "1,1").status == 2
    assert len(campaign.waiting()) == 2


def test_what_takes_no_load_needs_no_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROLLWRIGHT_CAMPAIGN", "ours.rollwright")
    command("new", "mygame.py")
    with Campaign.create("ours.rollwright", "mygame", load=["mygame.py"]) as made:
        made.set_character("Bo", luck=1)
        made.set_player("Ann", ["Bo"])
        made.set_table("sky", [["d2", "Sky"], ["1-2", "Clear"]])
    assert "mygame: 1 character" in command("campaign", "show").out
    for line in (
        *("campaign backup spare.rollwright", "table show", "table export sky"),
        *("players allow", "players remove Ann", "campaign restore spare.rollwright"),
    ):
        assert command(*line.split()).status == 0, line
