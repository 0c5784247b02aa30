"""What the page shows is what is in force, and nothing changes but what was asked."""

import re

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.serving import post
from web.test_page_forms import rolled
from web.test_page_referee import upload


@pytest.fixture(scope="module")
def table(serve_game):
    return serve_game("exp-classic")


def in_force(tab):
    return tab.page.get_by_role("group", name="Set for this roll").get_by_role("button")


def state(table):
    return table.referee.get("/api/state").json()


def test_a_player_sees_her_bonus_types_for_herself_and_reads_remarks(table, visit):
    tab = visit(table.links["player_link"], PHONE)
    tab.play_as("Myra")
    tab.pick("Attribute", "DEX")
    tab.page.get_by_text("More options").click()
    tab.fill(Bonus=2)
    tab.page.get_by_text("More options").click()
    tab.pick("Attribute", "CON")
    expect(in_force(tab)).to_have_text(["Bonus +2"])
    expect(in_force(tab)).to_be_in_viewport(ratio=1)
    in_force(tab).click()
    assert "bonus" not in rolled(tab)["request"]

    post(table.referee, "party/set", name="Myra", fields={"state": "dead"})
    tab.type_line("attribute dex hard")
    assert rolled(tab)["title"] == "Myra (DEX)"
    expect(tab.latest.locator(".remark")).to_contain_text("dead")
    tab.chance.get_by_role("link").click()
    expect(tab.page.locator(".view")).to_contain_text("56.67%")  # 17 faces of a d30.


def test_an_override_asks_for_what_its_outcome_needs(table, tab):
    request = "to-hit gruff vs myra damage=2d6 armour=600"
    roll = post(table.referee, "roll", request=request, faces=[300])
    entry = tab.page.locator(f"#entry-{roll['id']}")
    expect(entry.locator(".when")).to_contain_text(f"#{roll['id']}")
    entry.locator(".summary").click()
    tab.tap("Override", within=entry)
    tab.pick("Make it", "Critical miss")
    expect(tab.dialog.get_by_role("group", name="Mishap")).to_be_visible()
    expect(tab.box("Damage")).to_have_count(0)
    tab.pick("Make it", "Hit")
    tab.tap("Override")
    expect(tab.dialog.get_by_role("alert")).to_have_text("Give its damage.")
    expect(tab.dialog.get_by_role("group", name="Mishap")).to_have_count(0)
    tab.fill(Damage=1)
    tab.submit("Override")
    assert table.referee.get("/api/log?last=1").json()[0]["result"]["damage"] == 1


def test_what_is_set_aside_reads_so_and_an_undo_names_all_that_it_takes(table, tab):
    request = "save-toxin gruff intensity=9"
    roll = post(table.referee, "roll", request=request, apply=True, faces=[20, *[3] * 9, 12])
    shock = tab.page.locator(f"#entry-{roll['more'][0]['id']}")
    shock.locator(".summary").click()
    tab.tap("Undo", within=shock)
    expect(tab.dialog.get_by_role("listitem")).to_contain_text(["Save toxin", "Shock"])
    tab.submit("Close")
    post(table.referee, "override", entry=roll["id"], outcome="success")
    expect(shock).to_contain_text(re.compile(r"Set aside by #\d+, so this no longer counts"))
    expect(shock.locator(".outcome")).to_have_css("text-decoration-line", "line-through")
    expect(shock.locator(".actions button")).to_have_text(["Undo"])
    expect(tab.page.locator(f"#entry-{roll['id']} .glance")).not_to_contain_text("Applied")


def test_a_name_in_use_is_asked_about_and_a_table_can_be_kept_back(table, tab):
    post(table.referee, "saved", name="axe", request="d8")
    post(table.referee, "tables/set", name="loot", rows=[["d1", "Loot"], ["1", "Nail"]])
    tab.go("Referee")
    tab.tap("New request")
    tab.fill(Name="Axe", Request="d12")
    tab.tap("Save")
    expect(tab.button("Replace")).to_be_visible()
    tab.submit("Close")
    assert state(table)["saved"]["axe"] == "d8"
    tab.tap("Save", "Replace")
    expect(tab.page.locator("dialog")).to_have_count(0)
    assert state(table)["saved"]["axe"] == "d12"

    assert ".md" in tab.page.get_by_label("Upload a table").get_attribute("accept").split(",")
    upload(tab, "Upload a table", "Loot.md", "|d2|Loot|\n|-|-|\n|1|Rope|\n|2|Gem|\n")
    tab.submit("Replace and keep it")
    loot = tab.page.locator(".shelf .menu button", has_text="loot")
    loot.click()
    tab.dialog.wait_for()
    tab.fill(Text_of_row_2="")
    tab.tap("Save")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Row 2 has no text")
    tab.fill(Text_of_row_2="Gem")
    tab.dialog.get_by_label("Keep it to myself").check()
    tab.submit("Save")
    expect(loot).to_contain_text("Players don't get this")
    assert table.player.get("/api/state").json()["tables"] == []


def test_a_house_rule_can_be_turned_off_for_one_roll(table, tab):
    post(table.referee, "house", rules={"strict": True})
    tab.go("Referee")
    expect(tab.page.locator(".shelf", has_text="House rules")).to_contain_text("strict")
    tab.tap("New house rule")
    tab.dialog.get_by_role("combobox", name="For").select_option("shock")
    tab.dialog.get_by_role("combobox", name="Option").select_option("strict")
    tab.dialog.get_by_role("checkbox").uncheck()
    tab.submit("Save")
    assert state(table)["house"] == {"strict": "true", "shock.strict": "false"}
    post(table.referee, "house", rules={"strict": None})


def test_an_editor_changes_nobody_else_once_she_is_removed(table, tab):
    for name in ("Poison Toad", "Toad"):
        post(table.referee, "party/set", name=name, fields={"dex": 5, "hps": 5}, new=True)
    tab.go("Party")
    tab.tap("Edit Toad")
    tab.fill(HPS=9)
    tab.submit("Save")
    expect(tab.page.locator(".notice")).to_contain_text("above")
    tab.tap("Edit Toad")
    post(table.referee, "party/remove", name="Toad")
    expect(tab.dialog).to_contain_text("Toad has been removed")
    tab.fill(DEX=9)
    tab.tap("Save")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("Toad")
    toads = [one for one in state(table)["characters"] if "Toad" in one["name"]]
    assert [one["fields"]["dex"] for one in toads] == [5]
