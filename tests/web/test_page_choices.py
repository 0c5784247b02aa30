"""A choice made on a phone, while the referee looks on."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.serving import post

ROOT = Path(__file__).parents[2]
LOADS = ("--load", ROOT / "tests/solver/choosing.py", "--load", ROOT / "examples/yahtzee.py")


@pytest.fixture(scope="module")
def table(serve_game):
    return serve_game("olde", *LOADS, party=False)


def rolls(table):
    return [entry for entry in table.referee.get("/api/log").json() if entry["kind"] == "roll"]


@pytest.fixture
def phone(table, visit):
    return visit(table.links["player_link"], PHONE)


def test_she_pushes_a_roll_that_she_could_not_escape(table, phone):
    before = len(rolls(table))
    phone.type_line("choosing.dare skill=0")
    phone.roll()
    card = phone.page.locator(".choice")
    expect(card).to_contain_text("She fails. Push her luck?")
    expect(card.get_by_role("button", name="Push")).to_contain_text("surely disaster")
    (waiting,) = table.referee.get("/api/state").json()["waiting"]
    phone.page.reload()
    phone.type_line("choosing.dare skill=0")
    phone.roll()
    expect(phone.page.get_by_text("It waits for a choice")).to_be_visible()
    assert table.referee.get("/api/state").json()["waiting"] == [waiting]
    card.get_by_role("button", name="Push").dblclick()
    expect(card).to_have_count(0)
    (entry,) = rolls(table)[before:]
    assert (entry["choices"], entry["faces"][0]) == (["push"], waiting["faces"][0])


def test_she_taps_real_dice_to_throw_again(table, phone):
    faces = [6, 2, 6, 3, 6]
    table.player.post(
        "/api/roll", json={"request": "yahtzee.five-of-a-kind", "faces": faces, "choices": []}
    )
    card = phone.page.locator(".choice")
    phone.tap("d6 showing 2", "d6 showing 3")
    # Both come up 6 within two throws.
    expect(card.locator(".option")).to_contain_text(f"{(11 / 36) ** 2:.1%} to succeed")
    expect(card.locator(".option")).to_contain_text("Best")
    phone.click(card.locator(".option"))
    phone.tap("6", "1", "Enter")
    expect(card.get_by_role("button", name="d6 showing 1")).to_be_visible()
    phone.tap("Pick the best")
    phone.click(card.get_by_role("button", name="Throw 1 again"))
    phone.tap("6", "Enter")
    expect(card).to_have_count(0)
    assert (rolls(table)[-1]["success"], rolls(table)[-1]["choices"]) == (True, [[2, 3], [1]])


def test_the_referee_sees_it_wait_and_ends_it(table, visit):
    table.player.post("/api/roll", json={"request": "choosing.keep", "who": "Ann", "choices": []})
    post(table.referee, "party/example")
    tab = visit(table.links["referee_link"])
    tab.click(tab.page.get_by_text("Waiting for Ann: Keep"))
    tab.tap("Aim high")
    expect(tab.page.get_by_role("button", name="Again")).to_contain_text("worth 4.25")
    tab.tap("End it as usual")
    expect(tab.page.locator(".choice")).to_have_count(0)
    assert (rolls(table)[-1]["who"], rolls(table)[-1]["choices"]) == ("Ann", ["keep"])
    tab.go("Odds")
    tab.fill(Request="choosing.keep")
    tab.click(tab.page.get_by_text("More options"))
    tab.box("Best play for").fill("highest")
    tab.tap("Work it out")
    tab.click(tab.page.get_by_text("The best play"))
    expect(tab.page.get_by_role("row", name="d6 4 again")).to_contain_text("4.25")
