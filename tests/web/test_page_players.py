"""Joining, what each player may do, and turns, also when a tap is doubled or an answer is lost."""

import re

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.serving import post
from web.test_page_access import check, check_dialog
from web.test_page_forms import rolled


@pytest.fixture(scope="module")
def table(serve_game):
    return serve_game("exp-classic")


@pytest.fixture(autouse=True)
def _nobody_seated(table):
    yield
    for player in state(table)["players"]:
        table.referee.post("/api/players/remove", json={"name": player["name"]})
    post(table.referee, "players/allow", sheets=False, apply=False)
    table.referee.post("/api/turns/end")


def state(table):
    return table.referee.get("/api/state").json()


def seated(visit, table, name, *characters):
    return visit(post(table.referee, "players", name=name, characters=characters)["link"], PHONE)


def card(tab, name):
    return tab.page.locator(".character").filter(has=tab.page.get_by_text(name, exact=True))


def lose_answers(tab, route):
    def lose(request):
        request.fetch()
        request.abort()

    tab.page.route(f"**/api/{route}", lose)


def test_she_joins_though_the_answer_is_lost_and_keeps_her_link(table, visit):
    post(table.referee, "players", name="Ben", characters=["Gruff"])
    ann = visit(table.links["player_link"], PHONE)
    ann.fill(Your_name="ben")
    expect(ann.button("Gruff")).to_have_count(0)
    ann.tap("Myra", "Join")
    expect(ann.page.get_by_role("alert")).to_contain_text("Ben has joined already")
    check(ann)

    # She is told that somebody was quicker, and not seated without her choice.
    ann.tap("Tik Tik")
    post(table.referee, "players", name="Ben", characters=["Gruff", "Tik Tik"])
    expect(ann.button("Tik Tik")).to_have_count(0)
    ann.fill(Your_name="Ann")
    ann.tap("Join")
    expect(ann.page.get_by_role("alert")).to_have_text("Somebody else has just taken Tik Tik.")
    post(table.referee, "players", name="Ben", characters=["Gruff"])

    lose_answers(ann, "join")
    ann.tap("Join")
    expect(ann.page.locator(".held")).to_contain_text("Waiting: Join as Ann")
    expect(ann.button("Myra")).to_have_count(0)  # The table has it.
    ann.page.unroute_all(behavior="ignoreErrors")
    ann.page.close()
    for _ in range(2):  # She scans the shared code again, and once more when she has joined.
        ann = ann.beside(table.links["player_link"])
        expect(ann.button("Myra: change character")).to_be_visible()
    assert "token" not in ann.page.url

    ann.tap("Myra: change character", "Claim a character", "Tik Tik")
    ann.submit("Claim")
    ann.submit("Tik Tik")
    ann.tile("DEX")
    entry = rolled(ann)
    assert (entry["who"], entry["title"]) == ("Ann", "Tik Tik (DEX)")
    assert state(table)["players"][1] == {"name": "Ann", "characters": ["myra", "tik-tik"]}


def test_the_referee_seats_a_player_and_takes_her_link_away(table, tab, visit):
    tab.go("Referee")
    tab.tap("Add a player", "Myra")
    tab.fill(Name="Cy")
    tab.tap("Add")
    old = tab.box("Cy's link").input_value()
    cy = visit(old, PHONE)
    expect(cy.button("Myra: change character")).to_be_visible()
    check(tab)
    tab.tap("Myra", "Gruff")
    tab.submit("Save")
    expect(cy.button("Gruff: change character")).to_be_visible()

    gone = cy.page.get_by_text("The referee has replaced or removed it")
    tab.tap("Cy Gruff", "Replace her link")
    tab.submit("Replace")
    expect(gone).to_be_visible()
    cy.page.goto(table.links["player_link"])
    expect(cy.page.locator(".notice")).to_contain_text("Your own link no longer works")
    cy.page.goto(tab.box("Cy's link").input_value())
    expect(cy.button("Gruff: change character")).to_be_visible()
    tab.tap("Remove", "Remove")
    expect(gone).to_be_visible()
    cy.tap("Use the other link on this device")
    expect(cy.button("Gruff")).to_be_visible()


def test_she_is_offered_only_what_she_may_do(table, tab, visit):
    post(table.referee, "players", name="Ben", characters=["Gruff"])
    ann = seated(visit, table, "Ann", "Myra")
    for request in ("attribute gruff dex", "attribute myra dex"):
        post(table.referee, "calls", request=request)
    post(table.referee, "calls", request="attribute myra con", visibility="blind")
    calls = ann.page.locator(".call")
    expect(calls).to_have_text([re.compile("^Myra .* 85.0% to succeed"), re.compile("blind[^%]*$")])
    for call in state(table)["calls"]:
        table.referee.delete(f"/api/calls/{call['id']}")
    check(ann)

    ann.go("Party")
    expect(card(ann, "Myra").get_by_role("button")).to_have_text(["Roll"])
    tab.go("Referee")
    tab.page.get_by_label("Players keep their own sheets").check()
    ann.tap(re.compile("^Change Myra's HPS"))
    ann.fill(HPS=30)
    ann.tap("Lower HPS")
    ann.submit("Save")
    expect(card(ann, "Myra")).to_contain_text("29 of")
    expect(card(ann, "Gruff").get_by_role("button")).to_have_count(0)
    ann.tap("Condition Myra")
    ann.fill(Condition="dizzy", Rounds=2)
    check(ann)
    ann.submit("Give it")
    ann.tap("End for Myra: Dizzy, 2 rounds")
    expect(card(ann, "Myra")).not_to_contain_text("Dizzy")
    ann.tap("Edit Myra")
    expect(ann.box("DEX")).to_be_visible()
    expect(ann.dialog.get_by_text(re.compile("^(Hidden from|A foe|Remove)"))).to_have_count(0)
    ann.submit("Close")

    ann.tap("Roll for Myra")
    ann.tile("CON")
    ann.tap("Blind", "Private")
    expect(ann.page.locator("#roll")).to_have_text("Roll in private")
    check(ann)
    assert rolled(ann)["visibility"] == "private"
    expect(tab.entries.first).to_contain_text("Private")


def test_turns_are_kept_through_double_taps_and_lost_answers(table, visit):
    ann, referee = seated(visit, table, "Ann", "Myra"), visit(table.links["referee_link"], PHONE)
    referee.go("Party")
    referee.tap("Start turns", "Nobody", "By hand")
    referee.pick("Who", "Myra", "Rustjaw", "Gruff")
    referee.box("Gruff's score").fill("lots")
    referee.tap("Start")
    expect(referee.dialog.get_by_role("alert")).to_have_text(
        "Gruff's score must be a whole number."
    )
    check(referee)
    referee.box("Gruff's score").fill("9")
    referee.submit("Start")
    expect(referee.turns).to_contain_text("Round 1 Gruff's turn then Myra, Rustjaw")
    expect(ann.turns).to_have_text("Round 1 Gruff's turn then Myra")

    referee.button("Next turn").dblclick(delay=60)
    expect(ann.turns).to_contain_text("Your turn, Myra")
    expect(ann.page).to_have_title("Your turn · Rollwright")
    check(ann)
    lose_answers(referee, "turns/next")
    referee.tap("Next turn")
    expect(referee.page.locator(".held")).to_contain_text("Waiting: Go to the next turn")
    referee.click(referee.button("Next turn"))  # While it is busy.
    referee.page.unroute_all(behavior="ignoreErrors")
    expect(referee.page.locator(".held")).to_contain_text("Done")
    assert [state(table)["turns"][key] for key in ("round", "turn")] == [1, "rustjaw"]
    assert "Rustjaw" not in ann.page.content()

    rows = referee.page.locator(".order .name")
    referee.click(referee.turns.get_by_role("button").first)
    for tap, order in [
        ("Move Myra up", ["Myra", "Gruff", "Rustjaw"]),
        ("Take Gruff out", ["Myra", "Rustjaw"]),
        ("Undo", ["Myra", "Gruff", "Rustjaw"]),
    ]:
        referee.tap(tap)
        expect(rows).to_have_text(order)
    check(referee)
    referee.tap("Add", "Tik Tik", "A request")
    referee.fill(Request="d4+20")
    referee.submit("Add")
    expect(rows.first).to_have_text("Tik Tik")
    referee.submit("End")
    expect(ann.turns).to_have_count(0)


def test_monsters_are_copied_renamed_and_changed_together(table, tab):
    post(table.referee, "party/set", name="Rat", new=True, fields={"hps": 40, "con": 9})
    tab.go("Party")
    tab.tap("Edit Rat")
    tab.dialog.get_by_label("A foe").check()
    tab.submit("Save")
    tab.tap("Make copies of Rat", "Raise Copies")
    tab.submit("Add them")
    tab.tap("Rename Rat 3")
    tab.fill(New_name="King")
    tab.submit("Rename")
    expect(tab.button("Rename King")).to_be_visible()
    tab.tap("Change several", "The foes", "Rustjaw , hidden", "Pale Lodger , hidden", "Rat")
    tab.fill(Amount=3)
    tab.submit("Apply")
    tab.tap("Change several", "Rat", "King", "Field")
    tab.dialog.get_by_label("Field").select_option("con")
    tab.dialog.get_by_label("How").select_option(label="Add")
    tab.fill(Value=2)
    tab.submit("Save")
    foes = [one for one in state(table)["characters"] if one["fields"].get("foe")][-3:]
    found = {one["name"]: (one["fields"]["hps"], one["fields"]["con"]) for one in foes}
    assert found == {"Rat": (40, 11), "Rat 2": (37, 9), "King": (37, 11)}
    post(table.referee, "conditions/set", name="King", condition="dead")
    expect(card(tab, "King")).to_have_class(re.compile("dead"))
    check_dialog(tab, "Change several", "King , dead")


def test_a_saved_request_asks_for_what_it_leaves_open(table, visit):
    post(table.referee, "saved", name="venom", request="save-toxin")
    ann = seated(visit, table, "Ann", "Gruff")
    ann.tap("Rules")
    ann.choose_rule("Venom")
    expect(ann.chance).to_have_text("Set intensity")
    ann.fill(Intensity=4)
    entry = rolled(ann)
    assert entry["title"] == "Gruff" and "intensity=4" in entry["request"]


def test_a_saved_macro_asks_its_queries(table, visit):
    macro = "?{Dice}+@{dex}+?{Bonus?|0}-?{Cover|None,0|Half-way,2}"
    post(table.referee, "saved", name="shot", request=macro)
    post(table.referee, "party/set", name="Gruff", fields={"dex": 9})
    ann = seated(visit, table, "Ann", "Gruff")
    ann.tap("Rules")
    ann.choose_rule("Shot")
    expect(ann.chance).to_have_text("Set dice")
    ann.fill(**{"Dice": "d1", "Bonus?": 4})
    ann.tap("Half-way")
    entry = rolled(ann)
    assert (entry["title"], entry["outcome"]) == ("Gruff", 1 + 9 + 4 - 2)
