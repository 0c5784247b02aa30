"""Every built-in rule can be built on its form and rolled, and real dice of every kind entered."""

import re

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.serving import post

import rollwright
from rollwright.request.arguments import split_words

GAMES = {game["name"]: game for game in rollwright.Roller().catalog()["games"]}
# The same taps as for one game below, in one step, for the rules of all the others.
CHOOSE = """async ([menu, name]) => {
  const named = (text, all) => [...all].find((one) => one.textContent === text);
  dispatchEvent(new Event("input")); // As `Tab.click` does.
  named("All rolls", document.querySelectorAll("button")).click();
  const dialog = document.querySelector("dialog");
  const heading = named(menu, dialog.querySelectorAll("summary, .label"));
  heading.click();
  named(name, heading.closest("details, .group").querySelectorAll("b")).click();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
}"""


def worded(name):
    return re.sub(r"(?<=.)-", " ", name).capitalize()


def example_values(rule):
    words = (word.partition("=") for word in split_words(rule["example"])[1:])
    return {key: value.strip('"') or "true" for key, _, value in words}


def enter(tab, rule, key, value):
    schema, label = rule["parameters"]["properties"][key], worded(key)
    label = label.upper() if len(key) <= 2 else label
    if schema.get("type") == "boolean":
        tab.page.get_by_role("checkbox", name=label).first.check()
    elif "anyOf" in schema and value.isdecimal():
        tab.box(f"{label} as a number").fill(value)
    elif "enum" in schema or "anyOf" in schema:
        tab.pick(label, worded(value))
    elif "enum" in schema.get("items", {}):
        tab.tap(f"Add {value}", within=tab.page.get_by_role("group", name=label))
    else:
        tab.box(label).fill(value)


def rolled(tab):
    with tab.page.expect_response("**/api/roll") as answer:
        tab.roll()
    assert answer.value.ok, answer.value.text()
    return answer.value.json()


def test_every_rule_rolls_its_example_with_no_characters(serve_game, visit):
    tab = visit(serve_game("fate", party=False).links["referee_link"], PHONE)
    tab.tap("Skip for now")
    tab.skip_chances()
    for game in GAMES.values():
        tab.is_hurried = game["name"] != "olde"
        for rule in game["rules"]:
            name = worded(rule["name"].partition(".")[2])
            if tab.is_hurried:
                menu = "This game" if game["name"] == "fate" else game["title"]
                tab.page.evaluate(CHOOSE, [menu, name])
            else:
                tab.tap("All rolls")
                menu = tab.dialog.locator("details", has_text=game["title"])
                tab.touch(menu.locator("summary"))
                tab.touch(menu.get_by_text(name, exact=True))
                expect(tab.page.locator("dialog")).to_have_count(0)
            for key, value in example_values(rule).items():
                enter(tab, rule, key, value)
            assert rolled(tab)["request"] == rollwright.roll(rule["example"]).request


OMENS = """
from rollwright import Dice, SymbolDie, rule

OMEN = SymbolDie("omen", ["blank", "blank", "sun", "sun+moon"])


@rule
def read(dice: Dice, count: int = 2) -> int:
    "Count the suns."
    return dice.pool({OMEN: count}, "Omens").count("sun")
"""


@pytest.fixture(scope="module")
def table(serve_game, tmp_path_factory):
    file = tmp_path_factory.mktemp("game") / "omens.py"
    file.write_text(OMENS)
    return serve_game("exp-revised", "--load", file)


def test_several_characters_a_table_and_a_saved_request(table, visit):
    first, second = table.referee.get("/api/state").json()["characters"][:2]
    post(table.referee, "saved", name="spot", request="attribute field:awe")
    post(table.referee, "tables/set", name="loot", rows=[["d1", "Loot"], ["1", "A bent nail"]])
    tab = visit(table.links["referee_link"])

    # A number typed for nobody must not outlast the choice of a character.
    tab.fill(Score=99)
    tab.tap("Several")
    tab.pick("Who", first["name"], second["name"])
    tab.pick("Attribute", "DEX")
    expect(tab.chance).to_contain_text("to succeed, for 2 rolls")
    entry = rolled(tab)
    for one, roll in zip((first, second), (entry, *entry["more"]), strict=True):
        assert f"score={one['fields']['dex']} " in roll["request"]
    tab.chance.get_by_role("link").click()
    expect(tab.page.get_by_role("columnheader").nth(2)).to_have_text(f"{second['name']} (DEX)")
    with tab.page.expect_download() as download:
        tab.tap("Download CSV")
    assert second["name"] in download.value.path().read_text(encoding="utf-8-sig")
    tab.go("Roll")

    tab.pick("Roll", "Spot")
    tab.pick("Who", second["name"])
    assert rolled(tab)["title"] == f"{second['name']} (AWE)"
    tab.pick("Roll", "Loot")
    assert rolled(tab)["outcome"] == "A bent nail"


@pytest.mark.parametrize(
    ("line", "keys", "outcome"),
    [
        ("4dF", ["+", "+", "blank", "−"], 1),
        ("2d100", ["4", "2", "Next die", "00"], 142),
        ("d{2,3,5}", ["2", "5"], 5),
        ("omens.read", ["moon+sun", "sun"], 2),
    ],
)
def test_the_keypad_takes_any_die(line, keys, outcome, table, tab):
    tab.type_line(line)
    tab.switch_on("Real dice")
    tab.roll()
    tab.dialog.wait_for()
    tab.tap(*keys)
    tab.submit("Enter")
    entry = table.referee.get("/api/log?last=1").json()[0]
    assert (entry["outcome"], entry["dice"]) == (outcome, "typed")
