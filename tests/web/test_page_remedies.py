"""The page sends what was tapped as parts, and makes a button of each remedy that can be one."""

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.serving import post


@pytest.fixture(scope="module")
def table(serve_game):
    return serve_game("exp-classic")


def last(table):
    return table.referee.get("/api/log?last=1").json()[0]


def test_taps_are_sent_as_parts_and_shown_as_a_line(table, visit):
    tab = visit(table.links["referee_link"], PHONE)
    tab.pick("Who", "Tik Tik")
    tab.pick("Attribute", "DEX")
    tab.pick("Difficulty", "Hard")
    line = "exp-classic.attribute @tik-tik field:dex difficulty=hard"
    expect(tab.page.locator(".request code")).to_have_text(line)
    with tab.page.expect_response("**/api/roll") as answer:
        tab.roll()
    assert answer.value.request.post_data_json == {
        "rule": "exp-classic.attribute",
        "sides": [{"tik-tik": ["dex"]}, {}],
        "arguments": {"difficulty": "hard"},
        "choices": [],
    }
    assert (
        answer.value.json()["request"] == "exp-classic.attribute score=17 level=2 difficulty=hard"
    )
    tab.tap("Edit as a line")
    expect(tab.page.locator("#line")).to_have_value(line)


def test_a_slip_is_mended_by_a_tap(table, visit):
    tab = visit(table.links["player_link"], PHONE)
    tab.play_as()
    tab.type_line("attribute mrya dex")
    tab.tap("Use myra")
    expect(tab.page.locator("#line")).to_have_value("attribute myra dex")
    expect(tab.chance).to_contain_text("to succeed")
    tab.page.locator("#line").fill("attribute zzz dex")
    tab.tap("List the characters")
    expect(tab.page.get_by_role("heading", name="Party")).to_be_visible()


def test_another_tools_dice_are_read_by_a_tap(table, tab):
    tab.type_line("4d6r1")
    tab.tap("Read it as roll20")
    expect(tab.chance).to_contain_text("16")  # Four dice that each show 2 to 6.
    with tab.page.expect_response("**/api/roll"):
        tab.roll()
    assert (last(table)["request"], last(table)["dialect"]) == ("4d6r1", "roll20")


def test_pasted_dice_are_mended_by_a_tap_or_said_to_be_understood(tab):
    tab.type_line("1d20 adv")
    tab.tap("Use 2d20kh1")
    expect(tab.page.locator("#line")).to_have_value("2d20kh1")
    tab.type_line("1d8+3 slashing")
    expect(tab.page.locator(".understood")).to_contain_text("[slashing]")
    tab.type_line("d66")
    expect(tab.page.locator(".understood")).to_contain_text("dd66")


def test_only_the_referee_is_offered_the_sheet(table, tab, visit):
    post(table.referee, "party/set", name="Blank", fields={"hps": 5})
    player = visit(table.links["player_link"], PHONE)
    player.play_as()
    player.type_line("attribute blank dex")
    expect(player.page.locator(".refusal")).to_have_text("Blank has no dex.")
    tab.type_line("attribute blank dex")
    tab.tap("Give her one")
    expect(tab.dialog).to_contain_text("Edit Blank")


def test_what_stands_in_the_way_of_an_undo_is_undone_by_a_tap(table, tab):
    first, second = (post(table.referee, "hurt", name="Gruff", amount=1)["id"] for _ in range(2))
    entry = tab.page.locator(f"#entry-{first}")
    entry.locator(".summary").click()
    tab.tap("Undo", within=entry)
    remedy = tab.button(f"Undo #{second} first")
    remedy.wait_for()  # Else the refusal that brings it could pass for its answer.
    with tab.page.expect_response("**/api/undo"):
        tab.click(remedy)
    assert (last(table)["kind"], last(table)["refers"]) == ("undo", second)
