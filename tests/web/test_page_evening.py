"""Two scenes, played by taps: a referee on a laptop, and two players on phones.

The figures are from the example parties' sheets, and real dice settle what happens.
"""

import re

from playwright.sync_api import expect
from web.browser import PHONE

ANSWER_WITH_DICE = re.compile("^Answer with real dice")


def joined(visit, table, name, character):
    tab = visit(table.links["player_link"], PHONE)
    tab.join(name, character)
    return tab


def gauge(tab, label):
    return tab.page.locator(".vitals .gauge").filter(has_text=re.compile(f"^{label} "))


def option(tab, words):
    return tab.page.locator(".choice .option").filter(has_text=re.compile(f"^{words}"))


def test_a_fight_from_initiative_to_a_death_save(serve_game, visit):
    table = serve_game("dnd5e")
    referee = visit(table.links["referee_link"])
    ann, ben = joined(visit, table, "Ann", "Tamsin"), joined(visit, table, "Ben", "Ysolde")
    referee.go("Referee")
    referee.page.get_by_label("Players apply their own rolls").check()
    referee.go("Party")
    referee.tap("Make copies of Bone Warden")
    referee.submit("Add them")
    expect(referee.button("Make copies of Bone Warden 2")).to_be_visible()

    # DEX adds 3 for Tamsin, and 2 for the others.
    referee.go("Roll")
    referee.tap("Sheet", "Start turns")
    referee.pick("Who", "Brannoch", "Oriel")
    referee.dialog.get_by_label("Real dice").check()
    referee.tap("Start")
    referee.throw(18, 15, 10, 2)
    expect(ann.turns).to_contain_text("Round 1 Your turn, Tamsin then Ysolde, Bone Warden")
    expect(ann.page.locator("#announcer")).to_contain_text("It is your turn, Tamsin.")
    expect(ben.turns).to_contain_text("Round 1 Tamsin's turn")

    # +5 against AC 13 needs an 8.
    ann.tile("Rapier")
    ann.pick("Against", "Bone Warden 2")
    expect(ann.chance).to_contain_text("65.0%")
    ann.tap("Real dice")
    ann.roll()
    ann.throw(12, 6)
    expect(ben.latest).to_contain_text("Hit damage 9 Tamsin (Rapier) against Bone Warden 2")
    expect(ben.button("Apply the latest roll")).to_have_count(0)
    ann.tap("Apply the latest roll")
    expect(referee.entries.first).to_contain_text("Bone Warden 2: HP 26 → 17")

    # One roll of damage, 10, for two targets. The first saves against DC 13, and takes half.
    referee.tap("Next turn")
    expect(ben.turns).to_contain_text("Your turn, Ysolde")
    ben.tile("Burning Hands")
    ben.pick("Against", "Bone Warden 2")
    ben.tap("Bone Warden")
    ben.switch("Real dice", "Apply")
    ben.roll()
    ben.throw(19, 2, "3 3 4")
    expect(referee.entries.first).to_contain_text("Bone Warden 2: HP 17 → 12")
    expect(referee.entries.first).to_contain_text("Bone Warden: HP 26 → 16")

    # The referee's sheet follows the turn. A critical hit does 9 + 8 + 2, and she has 17.
    referee.tap("Next turn")
    referee.tile("Glaive")
    expect(referee.page.locator(".tile-head")).to_contain_text("Bone Warden · Attack")
    referee.pick("Against", "Ysolde")
    referee.switch("Real dice", "Apply")
    referee.roll()
    referee.throw(20, 9, 8)
    expect(gauge(ben, "HP")).to_contain_text("0 of 17")
    expect(ben.page.locator(".vitals")).to_contain_text("dying")

    for turn in ("1 Bone Warden 2's", "2 Tamsin's", "2 Ysolde's"):
        referee.tap("Next turn")
        expect(referee.turns).to_contain_text(f"Round {turn} turn")
    ben.tile("Death save")
    expect(ben.chance).to_contain_text("55.0%")
    ben.roll()
    ben.throw(7)
    expect(gauge(ben, "Death failures")).to_contain_text("1 of 3")
    assert table.referee.get("/api/log?last=1").json()[0]["who"] == "Ben"


def test_a_pushed_roll_and_lost_sanity(serve_game, visit):
    table = serve_game("coc7")
    referee = visit(table.links["referee_link"])
    ann, ben = joined(visit, table, "Ann", "Ada Quill"), joined(visit, table, "Ben", "Silas Thorne")

    # Her Spot Hidden is 60. She throws 85, pushes, and throws 23.
    ann.tile("Spot hidden")
    expect(ann.chance).to_contain_text("60.0%")
    ann.tap("Add a reason", "Real dice")
    ann.fill(Reason="the cellar door")
    ann.roll()
    ann.throw(8, 5)
    expect(referee.page.locator(".choice")).to_contain_text("Waiting for Ada Quill")
    expect(ben.page.locator(".choice")).to_have_count(0)
    expect(option(ann, "Push")).to_contain_text("60.0%")
    ann.click(option(ann, "Push"))
    ann.throw(2, 3)
    expect(ben.latest).to_contain_text(re.compile("Hard.*Ada Quill.*the cellar door"))
    assert table.referee.get("/api/log?last=1").json()[0]["choices"] == ["push"]

    # Only Silas sees what is down there. His Sanity is 50, and he throws 91 and then a 3.
    referee.tap("Sheet")
    referee.pick("Whose sheet", "Silas Thorne")
    referee.tile("Sanity")
    referee.fill(Loss="1/1d6")
    referee.switch("Private", "Apply")
    referee.tap("Call for this roll")
    referee.submit("Call for it")
    expect(ben.page.locator(".call")).to_contain_text(re.compile("private 50.0% to succeed"))
    expect(ann.page.locator(".call")).to_have_count(0)
    ben.tap(ANSWER_WITH_DICE)
    ben.throw(9, 1, 3)
    expect(gauge(ben, "Sanity")).to_contain_text("47 of")
    for screen in (ben.latest, referee.entries.first):
        expect(screen).to_contain_text(re.compile("Silas Thorne · Sanity.*Private"))

    referee.tap("Add a note")
    referee.fill(Note="They bar the door.")
    referee.submit("Write it")
    ann.go("Log")
    expect(ann.entries.first).to_contain_text("They bar the door.")
    expect(ann.entry("· Sanity")).to_have_count(0)
    referee.go("Referee")
    with referee.page.expect_download() as download:
        referee.pick("Export the players' log", "Markdown")
    shared = download.value.path().read_text(encoding="utf-8")
    assert "the cellar door" in shared and "They bar the door" in shared and "1d6" not in shared
