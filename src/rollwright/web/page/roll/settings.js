// What has been set for a rule's parameters. The form, the request and the row beside the Roll
// button are all made from one list of settings, so nothing is sent that isn't shown.

import { campaign, character } from "../core/campaign.js";
import { valuesOf } from "../core/layouts.js";
import { capital, parameterWords, shown, worded } from "../core/words.js";

const kept = new Map();
const byHand = new Map(); // In place of the sheet of whoever is chosen, so they go when she does.

export const forgetByHand = () => byHand.clear();

export const parametersOf = (rule) =>
  Object.entries(rule?.parameters.properties ?? {}).map(([key, schema]) => ({
    key,
    schema,
    sheet: schema["x-sheet"],
    required: rule.parameters.required.includes(key),
  }));

const sideOf = ({ sheet }, sides) => sides[Number(sheet.opponent)];

export function isFromSheet(parameter, sides) {
  if (!parameter.sheet) return false;
  const [{ field }, { keys }] = [parameter.sheet, sideOf(parameter, sides)];
  return keys.length > 0 && keys.every((key) => !field || field in valuesOf(key));
}

/** A sheet gives it, or a roll of her own does. */
export const isSettled = (parameter, sides) =>
  isFromSheet(parameter, sides) || Object.hasOwn(sides[0].supplied, parameter.key);

/** The house rule that reaches it, or the game's own default. */
export function defaultOf(rule, { key, schema }) {
  const house = new Map(Object.entries(campaign.house_defaults[rule.name] ?? {}));
  return String(house.get(key) ?? schema.default ?? "");
}

/** What the sheets all say, or "" if they differ or only the server can tell. */
function onSheets(keys, field, otherwise) {
  if (!field) return "";
  const values = new Set(keys.map((key) => String(valuesOf(key)[field] ?? otherwise)));
  return values.size === 1 ? [...values][0] : "";
}

/** The list that says of each helper what this parameter says of their leader. */
const helpersList = ({ key }, all) => all.find(({ schema }) => schema["x-like"] === key);

/** Whether the characters who were tapped are this list's entries. */
function isCast(list, sides) {
  if (!list.sheet || list.sheet.each_attribute || list.schema.type !== "array") return false;
  const { keys, helpedBy } = sideOf(list, sides);
  return keys.length > (helpedBy ? 1 : 0);
}

/** A saved request that has been edited starts afresh, since it may ask other things. */
function stored(store, { saved, name: rule }, ...names) {
  const name = JSON.stringify([saved ? [saved, campaign.saved[saved]] : rule, ...names]);
  return { value: store.get(name) ?? "", change: (text) => store.set(name, text) };
}

function shared(rule, parameter, sides, store) {
  const { key, sheet } = parameter;
  const [keys, usual] = [sheet ? sideOf(parameter, sides).keys : [], defaultOf(rule, parameter)];
  const isSupplied = Object.hasOwn(sides[0].supplied, key);
  const onHers = keys.length ? onSheets(keys, sheet.field, usual) : usual;
  return {
    ...parameter,
    ...stored(isSupplied ? byHand : store, rule, key),
    id: `parameter-${key}`,
    label: parameter.schema.title ?? capital(parameterWords(key)),
    usual: isSupplied ? sides[0].supplied[key] : onHers,
  };
}

function personal(rule, parameter, owner) {
  const { key, schema, sheet } = parameter;
  const one = schema.items ?? schema;
  const noun = schema.items ? key.replace(`${schema["x-each"]}-`, "").replace(/s$/, "") : key;
  const blank = String(!one.enum || one.enum.includes(0) ? 0 : one.enum[0]);
  const usual = schema.items ? blank : defaultOf(rule, parameter);
  return {
    ...parameter,
    ...stored(kept, rule, key, owner),
    owner,
    schema: { ...one, description: "" },
    id: `parameter-${key}-${owner}`,
    label: `${character(owner).name}'s ${parameterWords(noun)}`,
    usual: sheet ? onSheets([owner], sheet.field, usual) : usual,
  };
}

/**
 * Each is a parameter with its `id`, `label`, `value`, a way to `change` that, and what is `usual`
 * without one. What belongs to a character is a setting for each, with her key as its `owner`.
 */
export function settingsOf(rule, sides) {
  const all = parametersOf(rule);
  const peopleOf = (list) => all.find(({ key }) => key === list.schema["x-each"]);
  const forEach = (parameter, people) =>
    sideOf(people, sides).keys.map((owner) => personal(rule, parameter, owner));
  return all.flatMap((parameter) => {
    const { required, sheet, schema } = parameter;
    const [people, list] = [peopleOf(parameter), helpersList(parameter, all)];
    // The server picks the leader, so the leader's parameter carries everybody's value.
    if (list && peopleOf(list).sheet && sideOf(peopleOf(list), sides).keys.length)
      return forEach(parameter, peopleOf(list));
    if (people && isCast(people, sides)) return schema["x-like"] ? [] : forEach(parameter, people);
    const isAttribute = sheet?.attribute && sheet.most_attributes === undefined;
    const isTapped = required && isAttribute && isFromSheet(parameter, sides);
    if (isTapped || (schema.format === "people" && isCast(parameter, sides))) return [];
    return shared(rule, parameter, sides, sheet || people?.sheet ? byHand : kept);
  });
}

/** As the API takes them. Values that belong to characters go by their keys, never by place. */
export function argumentsOf(settings) {
  const given = {};
  for (const { key, owner, value } of settings.filter(({ value }) => value.trim()))
    given[key] = owner ? { ...given[key], [owner]: value.trim() } : value.trim();
  return given;
}

export const isUnusual = ({ value, usual }) => ![usual, ""].includes(value.trim());

/** A number that is added to something has its sign. */
export function valueInWords({ schema, usual, sheet }, value) {
  const canBeNegative = schema.enum ? schema.enum.some((one) => one < 0) : !(schema.minimum >= 0);
  const isAdded = !sheet && usual === "0" && canBeNegative;
  if (isAdded && /^[1-9]\d*$/.test(value)) return `+${value}`;
  const isNamed = !schema.title && (schema.enum || schema.anyOf || schema.items?.enum);
  return shown(isNamed ? value.split(",").map((word) => worded(word).toLowerCase()) : value);
}

/** "Bonus +2", "Keen's edge: advantage", "Strict: off". */
export function settingInWords(setting) {
  const [{ label, schema }, value] = [setting, setting.value.trim()];
  if (schema.type === "boolean") return value === "true" ? label : `${label}: off`;
  const words = valueInWords(setting, value);
  return `${label}${/^[-+−\d]/.test(words) ? "" : ":"} ${words}`;
}
