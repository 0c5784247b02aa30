"""Each game with its example party. One table changes its game, since a server is slow to start."""

import re

import pytest
from playwright.sync_api import expect
from web.browser import PHONE, Tab
from web.serving import post
from web.test_page_forms import GAMES, enter, example_values, rolled, worded
from web.test_page_in_force import in_force

# A part of the first example character's sheet, the rule that it rolls, and what that then needs.
FROM_THE_SHEET = {
    "aptitude": ("Might", "check", {}),
    "blades": ("Skirmish", "action", {}),
    "coc7": ("Spot hidden", "check", {}),
    "dnd5e": ("Warhammer", "attack", {"Against": "Bone Warden"}),
    "exp-classic": ("DEX", "attribute", {}),
    "exp-revised": ("DEX", "attribute", {}),
    "fate": ("Flare pistol", "attack", {"Against": "Dock Bruiser"}),
    "genesys": ("Carbine", "attack", {"Against": "Yard Guard"}),
    "ironsworn": ("Iron", "action", {}),
    "olde": ("Brawn", "check", {"Challenge": "Hard"}),
    "pbta": ("Hold steady", "move", {}),
    "pf2e": ("Longsword", "strike", {"Against": "Bramble Hulk"}),
    "savage": ("Revolver", "attack", {"Against": "Bandit"}),
    "shadowrun5": ("SMG", "attack", {"Against": "Guard"}),
    "vampire5": ("Pocket pistol", "attack", {"Against": "Night Watchman"}),
    "year-zero": ("Broadsword", "attack", {"Against": "Toll Robber"}),
}


@pytest.fixture(scope="module")
def table(serve_game):
    return serve_game("olde")


@pytest.fixture(scope="module")
def kept_phone(chromium, table):
    context = chromium.new_context(**PHONE, reduced_motion="reduce")
    yield Tab(context, post(table.referee, "players", name="Ann")["link"], [])
    context.close()


@pytest.fixture
def ann(kept_phone):
    yield kept_phone
    assert kept_phone.faults == []


def state(table):
    return table.referee.get("/api/state").json()


def change_game(table, game):
    """Gives its example party."""
    for one in state(table)["characters"]:
        post(table.referee, "party/remove", name=one["name"])
    table.referee.put("/api/game", json={"game": game}).raise_for_status()
    post(table.referee, "party/example")
    return state(table)["characters"]


def seat(ann, table, game):
    """She gets the game's first character, and has that sheet in sight."""
    hers = change_game(table, game)[0]
    post(table.referee, "players", name="Ann", characters=[hers["name"]])
    # The last game's character may have had the same name, as in the two editions of EXP.
    title = re.split("[:.]", GAMES[game]["title"])[0]
    expect(ann.page.locator("header .game")).to_have_text(title)
    expect(ann.page.locator("header .me")).to_have_text(hers["name"])
    ann.touch(ann.page.get_by_text("Sheet", exact=True))
    return hers


@pytest.mark.parametrize("game", GAMES)
def test_a_player_rolls_from_her_sheet(game, table, ann):
    tile, rule, picks = FROM_THE_SHEET[game]
    ann.is_hurried = True
    hers = seat(ann, table, game)
    ann.tile(tile)
    for group, choice in picks.items():
        ann.pick(group, choice)
    with ann.page.expect_response("**/api/roll") as answer:
        ann.roll()
    while "error" in answer.value.json():
        assert answer.value.json()["error"]["code"] == "need-choice"
        keep = ann.page.locator(".option").first.element_handle()  # It keeps what was thrown.
        with ann.page.expect_response("**/choose") as answer:
            ann.touch(keep)
        keep.wait_for_element_state("hidden")  # A second choice comes with buttons of its own.
    entry = answer.value.json()
    assert (entry["who"], entry["request"].split()[0]) == ("Ann", f"{game}.{rule}")
    assert entry["sides"][0] == [hers["key"]] and len(entry["sides"][1]) == ("Against" in picks)
    expect(ann.latest).to_contain_text(re.compile(f"{hers['name']} .*· {worded(rule)}"))


def test_a_roll_from_the_sheet_takes_a_second_attribute(table, ann):
    cosima = seat(ann, table, "vampire5")["fields"]
    ann.tile("Charisma")
    ann.page.get_by_label("Together with").select_option("persuasion")
    ann.tap("Edit as a line")
    line = ann.box("Request").input_value()
    (request,) = post(table.referee, "requests", request=line)["requests"]
    assert f"pool={cosima['charisma'] + cosima['persuasion']} " in request


def test_roll_goes_to_the_attribute_that_the_game_asks_for(table, ann):
    seat(ann, table, "shadowrun5")
    ann.tile("Success test")
    expect(ann.chance).to_have_text("Pick an attribute")
    ann.roll()
    expect(ann.page.locator("#attributes-0 :focus")).to_have_count(1)


def test_exploding_dice_are_entered_as_the_books_totals(table, ann):
    seat(ann, table, "olde")
    ann.type_line("olde.opposed stat=8 target=6")
    ann.tap("Real dice")
    ann.roll()
    for dice, total in (("2d8!", 11), ("2d6!", 13)):
        ann.tap("Enter the total instead")
        expect(ann.dialog).to_contain_text(f"Throw {dice}")
        ann.fill(Total=total)
        ann.tap("Enter")
    expect(ann.page.locator("dialog")).to_have_count(0)
    ann.tap("Real dice")
    entry = table.referee.get("/api/log?last=1").json()[0]
    assert entry["faces"] == [{"die": "2d8!", "total": 11}, {"die": "2d6!", "total": 13}]
    assert entry["success"] is False


@pytest.mark.parametrize("game", ["exp-classic", "exp-revised", "olde", "aptitude"])
def test_every_rule_rolls_for_the_example_party(game, table, visit):
    party = change_game(table, game)
    tab = visit(table.links["referee_link"])
    tab.is_hurried = True
    tab.skip_chances()
    tab.pick("Who", party[0]["name"])
    for rule in GAMES[game]["rules"]:
        schemas, required = (rule["parameters"][key] for key in ("properties", "required"))
        sources = {key: schema["x-sheet"] for key, schema in schemas.items() if "x-sheet" in schema}
        sides = [party[:1], []]
        for key, source in sources.items():
            is_group = key in required and "items" in schemas[key] and not source["each_attribute"]
            start = 2 * source["opponent"]
            some = party[start : start + 1 + is_group]
            sides[source["opponent"]] = max(sides[source["opponent"]], some, key=len)
        tab.pick("Roll", worded(rule["name"].partition(".")[2]))
        groups = ("Team A", "Team B") if "team" in rule["name"] else ("Who", "Against")
        for group, side in zip(groups, sides, strict=True):
            chosen = tab.page.get_by_role("group", name=group).locator("[aria-pressed=true] .name")
            pressed = chosen.all_inner_texts()
            tab.pick(group, *(one["name"] for one in side if one["name"] not in pressed))
        if "Pick an attribute" in tab.chance.inner_text():
            tab.page.locator("#attributes-0 button").first.click()
        for key, value in example_values(rule).items():
            if key in required and key not in sources:
                enter(tab, rule, key, value)
        entry = rolled(tab)
        assert entry["request"].split()[0] == rule["name"]
        assert entry["sides"] == [[one["key"] for one in side] for side in sides]


def test_a_contest_keeps_each_modifier_with_its_character(table, visit):
    change_game(table, "aptitude")
    tab = visit(table.links["referee_link"], PHONE)
    tab.pick("Roll", "Contest")
    tab.pick("Who", "Isaura", "Bram", "Tobin")
    tab.pick("Attribute", "Might")
    tab.page.get_by_role("combobox", name="Isaura's modifier").select_option(label="+2")
    tab.page.get_by_role("combobox", name="Tobin's modifier").select_option(label="−4")
    tab.pick("Who", "Isaura", "Isaura")
    expect(in_force(tab)).to_have_text(["Tobin's modifier −4", "Isaura's modifier +2"])
    assert "aptitudes=Bram:13,Tobin:9,Isaura:6 modifiers=0,-4,2" in rolled(tab)["request"]


def test_an_adjustment_stays_with_her_when_her_assistant_leads(table, visit):
    change_game(table, "olde")
    tab = visit(table.links["player_link"], PHONE)
    tab.play_as("Keen")
    tab.pick("Attribute", "Savvy")
    tab.pick("Challenge", "Hard")
    tab.tap("Add assistants")
    tab.pick("Assistants", "Mother Sedge")  # Her 9 is above Keen's 8.
    tab.box("Keen's adjustment").fill("2")
    request = rolled(tab)["request"]
    assert "stat=9" in request and "assistants=Keen:8 assistant-adjustments=2" in request
    assert " adjustment=2" not in request
