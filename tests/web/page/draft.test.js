import assert from "node:assert/strict";
import test from "node:test";
import { load, serve, textOf, until } from "./browser.js";

const { campaign } = await load("core/campaign.js");
const { layouts } = await load("core/layouts.js");
const { seat } = await load("core/seat.js");
const { followMe } = await load("party/me.js");
const { forecastOf } = await load("roll/chance.js");
const { chosenRule, currentRequest, draft, setCharacters, setHelpers, sidesOf } =
  await load("roll/draft.js");
const { whatIsInForce } = await load("roll/in-force.js");
const { settingsOf } = await load("roll/settings.js");
const { isBrowsing, tileHead } = await load("roll/sheet.js");

const sheet = (field = null, opponent = false) => ({
  "x-sheet": { attribute: !field, opponent, each_attribute: false, field },
});
const number = (more) => ({ type: "integer", default: 0, ...more });
const people = (minItems) => ({ type: "array", format: "people", items: {}, minItems, ...sheet() });
const each = (of, items, more) => ({ type: "array", items, minItems: 0, "x-each": of, ...more });
const rule = (name, required, properties) => ({
  name: `game.${name}`,
  parameters: { properties, required },
});
const RULES = {
  test: rule("test", ["score"], {
    score: { type: "integer", ...sheet() },
    level: number(sheet("level")),
    armour: number(sheet("level", true)),
    bonus: number(),
    strict: { type: "boolean", default: false },
  }),
  contest: rule("contest", ["scores"], {
    scores: people(2),
    modifiers: each("scores", { enum: [-4, 0, 2] }),
    edges: each("scores", { enum: ["none", "advantage"] }),
    levels: each("scores", { type: "integer" }, sheet("level")),
  }),
  lift: rule("lift", ["stat"], {
    stat: { type: "integer", ...sheet() },
    adjustment: number(),
    assistants: people(0),
    "assistant-adjustments": each("assistants", { type: "integer" }, { "x-like": "adjustment" }),
  }),
};
const one = (name, level) => ({
  key: name.toLowerCase(),
  name,
  fields: { dex: 9, level },
  may_roll: true,
});
Object.assign(campaign, {
  game: "game",
  games: [{ name: "game", rules: Object.values(RULES) }],
  characters: [one("Ann", 1), one("Bo", 2), one("Cy", 3)],
  fields: {},
  saved: {},
  house_defaults: {},
});

const tiles = [{ label: "DEX", text: "9", rule: "game.test", attribute: "dex" }];
for (const { key, fields } of campaign.characters) {
  const layout = { sections: [{ tiles }], values: fields, own_rolls: {} };
  layouts.set(key, { game: "game", fields, layout });
}

const cast = (keys, place = 0) => setCharacters({ chosen: draft.sides[place] }, keys);
const settings = () => settingsOf(chosenRule(), sidesOf(chosenRule()));
const set = (label, text) => settings().find((one) => one.label === label).change(text);
const shown = () => whatIsInForce().map(({ words }) => words);
const sent = () => currentRequest().request.arguments;

function start(name, keys) {
  draft.rule = `game.${name}`;
  draft.sides[0].attributes = ["dex"];
  cast(keys);
}

test("what differs from the default, the house rule or the sheet is shown, until it is removed", () => {
  start("test", ["bo"]);
  campaign.house_defaults = { "game.test": { strict: "true" } };
  set("Bonus", "0");
  set("Level", "2");
  assert.deepEqual(shown(), []);
  set("Bonus", "2");
  set("Level", "0");
  set("Strict", "false");
  assert.deepEqual(shown(), ["Level 0", "Bonus +2", "Strict: off"]);
  cast(["ann"]);
  cast(["cy"], 1);
  assert.deepEqual(shown(), ["Against Cy", "Bonus +2", "Strict: off"]);
  for (const { remove } of whatIsInForce()) remove();
  assert.deepEqual([shown(), sent(), currentRequest().keys], [[], {}, ["ann"]]);
});

test("a character's values stay hers, whoever else is chosen and in whatever order", () => {
  start("contest", ["ann", "bo", "cy"]);
  set("Ann's modifier", "2");
  set("Cy's modifier", "-4");
  set("Cy's edge", "advantage");
  set("Bo's level", "7");
  cast(["cy", "bo"]);
  assert.deepEqual(shown(), ["Cy's modifier −4", "Cy's edge: advantage", "Bo's level 7"]);
  cast(["cy", "ann"]);
  assert.deepEqual(sent(), { modifiers: { ann: "2", cy: "-4" }, edges: { cy: "advantage" } });
});

test("a list that was typed for nobody isn't given to characters", () => {
  start("lift", []);
  set("Adjustment", "5");
  set("Assistants", "6,7");
  set("Assistant adjustments", "1,2");
  cast(["ann"]);
  setHelpers(["bo"]);
  assert.deepEqual([shown(), sent()], [["With Bo"], {}]);
});

test("an adjustment goes by name, whoever leads, and helpers join only a rule that has them", () => {
  start("lift", ["ann"]);
  setHelpers(["bo"]);
  set("Ann's adjustment", "1");
  set("Bo's adjustment", "-2");
  assert.deepEqual(sent(), { adjustment: { ann: "1", bo: "-2" } });
  cast(["bo"]);
  assert.deepEqual([currentRequest().keys, shown()], [["bo"], ["Bo's adjustment −2"]]);
  start("test", ["ann"]);
  assert.deepEqual(currentRequest().keys, ["ann"]);
});

test("a line says who is typing, while she is in the party", () => {
  Object.assign(draft, { mode: "line", line: "test dex", player: "bo" });
  assert.equal(currentRequest().request.character, "bo");
  draft.player = "gone";
  assert.equal(currentRequest().request.character, undefined);
});

test("the part of a sheet that was tapped follows the sheet, and closes once she has lost it", () => {
  Object.assign(draft, { mode: "sheet", whose: "cy", tile: { ...tiles[0] } });
  const { layout } = layouts.get("cy");
  layout.sections = [{ tiles: [{ ...tiles[0], text: "5" }] }];
  assert.equal(isBrowsing(), false);
  assert.match(textOf(tileHead()), /Cy · Test · 5$/);
  layout.sections = [];
  assert.equal(isBrowsing(), true);
  layout.sections = [{ tiles }];
});

function save(...labels) {
  const cover = { title: "Cover", enum: labels, default: labels[0] };
  campaign.saved = { shot: `d20+?{Cover|${labels.join("|")}}` };
  campaign.left_open = { shot: { queries: { properties: { cover }, required: [] } } };
}

test("an answer doesn't outlive an edit of its saved request", () => {
  save("0", "2");
  Object.assign(draft, { mode: "rules", rule: null, saved: "shot" });
  set("Cover", "2");
  assert.deepEqual(sent(), { cover: "2" });
  save("None,0", "Light,2");
  assert.deepEqual([shown(), sent()], [[], {}]);
});

test("no other roll takes the place of a saved request or a table that is gone", () => {
  Object.assign(campaign, { saved: {}, left_open: {} });
  for (const gone of [{ rule: null, saved: "shot" }, { rule: "table.loot", saved: null }]) {
    Object.assign(draft, { mode: "rules" }, gone);
    assert.deepEqual([currentRequest().lacking?.text, shown()], ["Pick a roll", []]);
  }
});

test("nothing is rolled for a character who is no longer offered", () => {
  start("test", ["bo"]);
  cast([], 1);
  campaign.characters[1].may_roll = false;
  assert.deepEqual(currentRequest().keys, []);
  start("contest", ["ann", "bo"]);
  assert.deepEqual(currentRequest().keys, ["ann", "bo"]);
  campaign.characters[1].may_roll = true;
});

test("a saved request follows its player to another character", () => {
  save("0", "2");
  Object.assign(draft, { mode: "rules", rule: null, saved: "shot", player: "ann" });
  draft.savedFor[0].keys = ["ann"];
  seat.player = campaign.characters[2].player = "Di";
  followMe();
  assert.deepEqual(currentRequest().keys, ["cy"]);
});

test("a call that has no chance says why", async () => {
  const error = { code: "conflict", message: "Ask again." };
  serve(() => new Response(JSON.stringify({ error }), { status: 409 }));
  campaign.calls = [{ id: "a" }];
  await until(() => forecastOf({ id: "a" }));
  assert.deepEqual(forecastOf({ id: "a" }), { figure: "?", caption: "Ask again." });
});
