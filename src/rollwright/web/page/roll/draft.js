// The roll that is being put together, and the request that it stands for.

import { campaign, character, gameNamed, isHidden, ownRules, ruleNamed } from "../core/campaign.js";
import { parameterWords } from "../core/words.js";
import { attributesOf } from "./attributes.js";
import { argumentsOf, forgetByHand, isSettled, parametersOf, settingsOf } from "./settings.js";

export const emptySides = () => [0, 1].map(() => ({ keys: [], attributes: [], several: false }));

export const draft = {
  mode: "rules", // or "sheet", or "line"
  whose: null, // The key of the character whose sheet is shown.
  tile: null, // The part of it that has been tapped.
  rule: null,
  saved: null,
  // Those who roll, and those it is against: their keys, and the attributes that they use.
  sides: emptySides(),
  savedFor: emptySides(), // A saved request may name its own characters.
  helpers: [], // Where a rule lets others help the one who rolls.
  player: null, // The key of the character that this player plays.
  line: "",
  dialect: null, // Another tool's, for this line alone.
  reason: "",
  showsReason: false,
  real: false,
  unseen: false,
  private: false,
  apply: false,
};

export const chosenSaved = () =>
  Object.hasOwn(campaign.saved, draft.saved ?? "") ? draft.saved : null;

/** A saved request's rule, with only the parameters that it leaves open. Dice may have queries. */
function leftOpen(saved) {
  const open = Object.hasOwn(campaign.left_open ?? {}, saved) && campaign.left_open[saved];
  if (open.queries) return { saved, parameters: open.queries, needsRoller: open.needs_roller };
  const rule = open && ruleNamed(open.rule);
  if (!rule) return null;
  const all = Object.entries(rule.parameters.properties);
  const properties = Object.fromEntries(all.filter(([key]) => open.parameters.includes(key)));
  const parameters = { ...rule.parameters, properties };
  return { ...rule, saved, attributes: open.attributes, parameters };
}

/** If the saved request or the table that she chose is gone, no other roll takes its place. */
export function chosenRule() {
  if (draft.saved) return leftOpen(draft.saved);
  return draft.rule ? ruleNamed(draft.rule) : (ownRules()[0] ?? gameNamed("table")?.rules[0]);
}

export function setCharacters(side, keys) {
  side.chosen.keys = keys;
  forgetByHand();
}

export const forgetReason = () => Object.assign(draft, { reason: "", showsReason: false });

export function setHelpers(keys) {
  draft.helpers = keys;
  forgetByHand();
}

/** What the chosen rule wants of each side, and the part of what was tapped that fits. */
export function sidesOf(rule) {
  const sides = [];
  for (const [place, chosen] of (chosenSaved() ? draft.savedFor : draft.sides).entries()) {
    const filled = parametersOf(rule).filter(({ sheet }) => sheet?.opponent === Boolean(place));
    const lists = filled.filter(
      ({ schema, sheet }) => schema.type === "array" && !sheet.each_attribute,
    );
    const isGroup = lists.some(({ required }) => required || place);
    const helpedBy = isGroup ? null : lists[0]?.key;
    const many = isGroup || (!helpedBy && Boolean(chosen.several));
    const isOffered = (one) => one && (place || isGroup || one.may_roll);
    const isFree = (key) => isOffered(character(key)) && !sides[0]?.keys.includes(key);
    const free = chosen.keys.filter(isFree);
    const own = place && !filled.length ? [] : free.slice(0, many ? undefined : 1);
    const canHelp = (key) => helpedBy && own.length && character(key) && !own.includes(key);
    const helpers = draft.helpers.filter(canHelp);
    const keys = [...own, ...helpers];
    const least = Math.max(1, ...lists.map(({ schema }) => schema.minItems ?? 0));
    const people = { isGroup, many, least, keys, helpedBy, helpers, list: lists[0]?.key };
    const wanted = place && !chosen.attributes.length ? sides[0].attributes : chosen.attributes;
    const attributes = attributesOf(rule, filled, keys, wanted, place);
    sides.push({ chosen, filled, ...people, ...attributes });
  }
  return sides;
}

/** With whoever is typing, so that the server can read `me`, or a line that names nobody. */
export const asTyped = (body) =>
  character(draft.player) ? { ...body, character: draft.player } : body;

/**
 * `request` has the keys that the API takes: the line, or the parts that were tapped. `lacking`
 * says what is still to be chosen, with the id of the place to choose it. So does `unnamed`, of
 * what the game may or may not need.
 */
export function currentRequest() {
  const reason = draft.reason.trim();
  if (draft.mode === "line") {
    const lacking = !draft.line.trim() && { text: "Tap some dice, or type a request", id: "line" };
    const comment = reason && !draft.line.includes("#") ? ` # ${reason}` : "";
    const request = { request: draft.line.trim() + comment, dialect: draft.dialect };
    return { request: asTyped(request), lacking };
  }
  const rule = chosenRule();
  if (!rule && !chosenSaved())
    return { request: { rule: "" }, lacking: { text: "Pick a roll", id: "rules" } };
  const sides = sidesOf(rule);
  const keys = sides.flatMap((side) => side.keys);
  const settings = settingsOf(rule, sides);
  const unnamed = sides.findIndex((side) => isUnnamed(side, settings));
  return {
    request: {
      rule: chosenSaved() ?? rule.name,
      sides: sides.map(({ keys, attributes }) =>
        Object.fromEntries(keys.map((key) => [key, attributes])),
      ),
      arguments: argumentsOf(settings),
      ...(reason && { reason }),
    },
    lacking: lacking(rule, sides),
    keys,
    unnamed: unnamed >= 0 && pickAttribute(unnamed),
    hasHidden: keys.some(isHidden),
  };
}

/** She has named no attribute, and a required value may be worked out from one. */
const isUnnamed = ({ keys, offered, attributes, filled }, settings) =>
  keys.length > 0 &&
  offered?.length > 0 &&
  !attributes.length &&
  filled.some(
    ({ key, required, sheet }) =>
      required && sheet.attribute && !settings.some((one) => one.key === key && one.value.trim()),
  );

/** The first box of the draft that has this word, as its text and a way to change that. */
export function boxWith(hasWord) {
  const rule = chosenRule();
  const boxes =
    draft.mode === "line"
      ? [[draft.line, (text) => (draft.line = text)]]
      : settingsOf(rule, sidesOf(rule)).map(({ value, change }) => [value, change]);
  return boxes.find(([text]) => hasWord(text));
}

const pickAttribute = (place) => ({
  text: `Pick ${place ? "their" : "an"} attribute`,
  id: `attributes-${place}`,
});

function lacking(rule, sides) {
  for (const [place, { keys, least, offered, attributes, needsAttribute }] of sides.entries()) {
    if (keys.length && keys.length < least)
      return { text: `Pick ${least} or more`, id: `side-${place}` };
    if (keys.length && offered && needsAttribute && !attributes.length)
      return pickAttribute(place);
  }
  const absent = settingsOf(rule, sides).find(
    (one) => one.required && !one.value.trim() && !isSettled(one, sides),
  );
  if (!absent) return null;
  const place = Number(absent.sheet?.opponent);
  const name = parameterWords(absent.key);
  const others = campaign.characters.length - (place ? sides[0].keys.length : 0);
  return absent.sheet && others && !sides[place].keys.length
    ? { text: `Pick ${place ? "an opponent" : "a character"}, or set ${name}`, id: `side-${place}` }
    : { text: `Set ${name}`, id: absent.id };
}
