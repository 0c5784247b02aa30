// Each character's sheet as the server lays it out, with what a tap on each part rolls.

import { get, RETRY } from "./api.js";
import { campaign, character } from "./campaign.js";
import { redraw } from "./dom.js";

/** By key: the `layout`, its `game`, and the fields that it was last asked for with. */
export const layouts = new Map();

/** Undefined until it has come. After a change, the old one stands in for a moment. */
export function layoutOf(key) {
  if (!character(key)) return undefined;
  // Another game's must never stand in: its tiles would roll that game's rules.
  if (layouts.get(key)?.game !== campaign.game) layouts.set(key, { game: campaign.game });
  const [kept, { fields }] = [layouts.get(key), character(key)];
  if (kept.fields !== fields && JSON.stringify(kept.fields) !== JSON.stringify(fields)) {
    ask(key, kept, fields);
  }
  return kept.layout;
}

export const fetchLayout = (key) => get(`party/sheet?${new URLSearchParams({ name: key })}`);

async function ask(key, kept, fields) {
  kept.fields = fields;
  try {
    const layout = await fetchLayout(key);
    if (kept.fields === fields) kept.layout = layout;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
    if (kept.fields === fields) kept.fields = null;
  }
  redraw();
}

/** By the game's own keys, with those that are worked out. */
export const valuesOf = (key) => ({ ...character(key).fields, ...layoutOf(key)?.values });

/** The tiles that a request can name as attributes. One that `isOwnRoll` is a weapon or the like. */
export function attributeTiles(key) {
  const { sections = [], own_rolls: own = {} } = layoutOf(key) ?? {};
  return sections
    .flatMap(({ tiles }) => tiles)
    .filter(({ rule, attribute }) => rule && attribute)
    .map((tile) => ({ ...tile, isOwnRoll: Object.hasOwn(own, tile.attribute) }));
}

/** The values that a roll of her own settles, if one is among these attributes. */
export function suppliedBy(key, attributes) {
  const own = new Map(Object.entries(layoutOf(key)?.own_rolls ?? {}));
  return attributes.map((attribute) => own.get(attribute)).find(Boolean) ?? {};
}
