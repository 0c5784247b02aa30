import assert from "node:assert/strict";
import test from "node:test";
import { load, serve, until } from "./browser.js";

const { campaign } = await load("core/campaign.js");
const { layoutOf, layouts } = await load("core/layouts.js");
const { seat } = await load("core/seat.js");
const { mayApply } = await load("feed/telling.js");
const { become, followMe, me, mustPickMe, signed } = await load("party/me.js");
const { shareOf } = await load("party/sheet.js");
const { afterTapping } = await load("roll/attribute-picks.js");
const { chosenRule, currentRequest, draft, sidesOf } = await load("roll/draft.js");
const { upNext } = await load("turns/order.js");
const { turnsBody } = await load("turns/starting.js");

const worked = (most, opponent = false) => ({
  type: "integer",
  "x-sheet": { attribute: most > 0, opponent, field: null, most_attributes: most },
});
const rule = (name, required, properties) => ({
  name: `game.${name}`,
  parameters: { properties, required },
});
const RULES = [
  rule("test", ["pool"], { pool: worked(2), limit: { type: "integer" } }),
  rule("attack", ["pool", "armour", "damage"], {
    pool: worked(2),
    armour: worked(0, true),
    damage: { type: "string" },
  }),
];
const tile = (attribute, name = "test") => ({ label: attribute, attribute, rule: `game.${name}` });
const TILES = [tile("axe", "attack"), tile("wits"), tile("brawn"), tile("stealth")];

function party(...changes) {
  campaign.characters = ["al", "bo", "cy"].map((key, place) => {
    const layout = { sections: [{ tiles: TILES }], own_rolls: { axe: { damage: "d8" } } };
    layouts.set(key, { game: "game", fields: {}, layout });
    return { key, name: key.toUpperCase(), fields: {}, may_roll: true, ...changes[place] };
  });
}

function start(name, attributes, targets = []) {
  party();
  Object.assign(draft, { mode: "rules", rule: `game.${name}`, saved: null });
  draft.sides = [
    { keys: ["al"], attributes },
    { keys: targets, attributes: [], several: true },
  ];
}

function tap(key) {
  const [side] = sidesOf(chosenRule());
  const tapped = side.offered.find(({ attribute }) => attribute === key);
  return (side.chosen.attributes = afterTapping(tapped, side));
}

const games = [{ name: "game", rules: RULES }];
Object.assign(campaign, { game: "game", games, fields: {}, saved: {}, house_defaults: {} });

test("a rule takes two attributes, a third replaces the second, and a weapon stands alone", () => {
  start("attack", ["wits"]);
  assert.deepEqual(tap("stealth"), ["wits", "stealth"]);
  assert.deepEqual(tap("brawn"), ["wits", "brawn"]);
  assert.deepEqual(tap("wits"), ["brawn"]);
  assert.deepEqual(tap("axe"), ["axe"]);
  assert.deepEqual(tap("wits"), ["wits"]);
});

test("a weapon gives what its rule requires, and goes with no other rule", () => {
  start("attack", ["brawn"], ["bo"]);
  assert.equal(currentRequest().lacking.text, "Set damage");
  start("attack", ["axe"], ["bo", "cy"]);
  const { request, lacking } = currentRequest();
  assert.deepEqual([lacking, request.sides], [null, [{ al: ["axe"] }, { bo: [], cy: [] }]]);
  start("test", ["axe"]);
  assert.deepEqual(currentRequest().request.sides[0], { al: [] });
});

test("a saved request asks only for what it leaves open", () => {
  start("test", []);
  campaign.saved = { chop: "attack al brawn armour=3" };
  campaign.left_open = { chop: { rule: "game.attack", parameters: ["damage"], attributes: [] } };
  draft.saved = "chop";
  const { request, lacking } = currentRequest();
  assert.deepEqual([request.rule, request.sides, lacking.text], ["chop", [{}, {}], "Set damage"]);
});

test("a reason goes with a rule, and after a line that has none", () => {
  start("test", ["wits"]);
  draft.reason = " the lock ";
  assert.equal(currentRequest().request.reason, "the lock");
  const sent = (line) => Object.assign(draft, { mode: "line", line }) && currentRequest().request;
  assert.equal(sent("d6").request, "d6 # the lock");
  assert.equal(sent("d6 # mine").request, "d6 # mine");
});

test("on the shared link she must pick again when her character is claimed", () => {
  Object.assign(seat, { role: "player", player: undefined });
  party();
  become("bo");
  assert.deepEqual([mustPickMe(), signed({})], [false, { who: "BO" }]);
  party({}, { player: "Ben", may_roll: false });
  followMe();
  assert.deepEqual([mustPickMe(), draft.player, draft.sides[0].keys], [true, null, []]);
});

test("with her own link she plays one of her own, whatever the browser remembers", () => {
  Object.assign(seat, { role: "player", player: "Ann" });
  party({}, {}, { player: "Ann" });
  become("al");
  assert.deepEqual([me().key, mustPickMe(), signed({})], ["cy", false, {}]);
});

test("a player may apply only her own roll, and only if that is allowed", () => {
  Object.assign(campaign, { role: "player", may_apply: true });
  const rolls = [{ is_hers: true }, { is_hers: false }, { is_hers: true, overridden_by: 4 }];
  assert.deepEqual(rolls.map(mayApply), [true, false, false]);
  campaign.may_apply = false;
  assert.equal(mayApply(rolls[0]), false);
});

test("those who come next go round the order, without the dead", () => {
  party({}, {}, { is_dead: true });
  const order = ["al", "bo", "cy"].map((key) => ({ key }));
  assert.deepEqual(upNext({ order, turn: "bo" }), [{ key: "al" }]);
});

test("only the scores of those who are picked are sent", () => {
  const form = { keys: ["bo", "al"], way: "hand", scores: { al: "−2", bo: " ", cy: "9" } };
  assert.deepEqual(turnsBody(form), { characters: ["bo", "al"], by: "hand", scores: { al: -2 } });
  assert.throws(() => turnsBody({ ...form, scores: { al: "1.5" } }), /AL's score must be a whole/);
});

test("a gauge's bar stays within its ends", () => {
  const cases = [[5, 0, 20], [-3, null, 20], [30, 0, 20], [2, -6, 10], [4, 0, null], [0, 0, 0]];
  const shares = cases.map(([value, low, high]) => shareOf({ value, low, high }));
  assert.deepEqual(shares, [0.25, 0, 1, 0.5, null, null]);
});

test("a sheet is fetched once for each change, and a late answer never replaces a newer", async () => {
  const answers = [];
  const requests = serve(() => new Promise((resolve) => answers.push(resolve)));
  for (const hp of [1, 1, 2]) {
    campaign.characters = [{ key: "di", fields: { hp } }];
    layoutOf("di");
  }
  assert.equal(requests.length, 2);
  answers[1]({ hp: 2 });
  await until(() => layoutOf("di"));
  answers[0]({ hp: 1 });
  await new Promise((resolve) => setTimeout(resolve, 20));
  assert.deepEqual(layoutOf("di"), { hp: 2 });
});

test("a sheet of the last game never stands in for that of her namesake", () => {
  const requests = serve(() => new Promise(() => {}));
  party();
  assert.ok(layoutOf("al"));
  campaign.game = "another";
  assert.deepEqual([layoutOf("al"), requests.length], [undefined, 1]);
  campaign.game = "game";
});
