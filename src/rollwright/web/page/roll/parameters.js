// A rule's parameters: the usual ones in sight, and the rare ones folded away.

import { ownRules } from "../core/campaign.js";
import { h } from "../core/dom.js";
import { capital } from "../core/words.js";
import { fold, selectField, tag } from "../ui/controls.js";
import { isWide, schemaControl } from "../ui/schema.js";
import { draft } from "./draft.js";
import { isFromSheet, isSettled, isUnusual, parametersOf } from "./settings.js";
import { settingsOf, valueInWords } from "./settings.js";

const FEW = 4;

/** The value that the rule's own example gives a parameter. A flag may stand there bare. */
function exampleOf(rule, key) {
  const words = rule.example?.match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
  const word = words.find((one) => one.split("=")[0] === key);
  return word && (word.slice(key.length + 1).replaceAll('"', "") || "true");
}

const shape = ({ schema }) => JSON.stringify({ ...schema, description: "" });

/**
 * A sheet picks one of several like rules, so what the others require or switch on counts too.
 * A weapon has the numbers that its rule's example gives.
 */
function isUsualFromSheet(rule, { key, schema }, [{ supplied }]) {
  if (schema.type === "boolean") return ownRules().some((other) => exampleOf(other, key));
  if (Object.keys(supplied).length) return false;
  return exampleOf(rule, key) || ownRules().some((other) => other.parameters.required.includes(key));
}

/** What is required or in the example, the first real choice, and the twin of any of those. */
function inSight(rule, sides) {
  const all = parametersOf(rule);
  const isDice = !rule.name; // Each of its queries is there to be asked.
  if (isDice || (all.length <= FEW && !all.some(({ sheet }) => sheet))) return all;
  const choice = all.find(({ schema, sheet }) => !sheet && schema.enum?.length > 2);
  const isShownOff = (one) =>
    draft.mode === "sheet" ? isUsualFromSheet(rule, one, sides) : exampleOf(rule, one.key);
  const isUsual = (one) => {
    const isCast = one.sheet && sides[Number(one.sheet.opponent)].keys.length > 0;
    return one.required
      ? !isSettled(one, sides)
      : !isCast && !isSettled(one, sides) && (one === choice || isShownOff(one));
  };
  const isTwin = (one, before) =>
    before && !one.sheet && isUsual(before) && shape(before) === shape(one);
  return all.filter((one, place) => isUsual(one) || isTwin(one, all[place - 1]));
}

export function parameters(rule, sides) {
  const keys = inSight(rule, sides).map(({ key }) => key);
  const isRare = ({ key, owner, sheet }) =>
    owner ? Boolean(sheet) || sides[0].keys.length < 2 : !keys.includes(key);
  const all = settingsOf(rule, sides);
  const [usual, rare] = [all.filter((one) => !isRare(one)), all.filter(isRare)];
  const set = rare.filter(isUnusual).length;
  const owners = sides.flatMap((side) => side.keys);
  const controls = (some) => {
    const of = (owner) => some.filter((one) => one.owner === owner);
    const own = owners.map(of);
    const rows = [of(undefined), ...(own[0]?.length > 1 ? own : [own.flat()])];
    const row = (settings) => h(".fields", settings.map((one) => control(rule, one, sides)));
    return h(".stack", rows.map(row));
  };
  return h(
    ".stack",
    { key: rule.saved ?? rule.name },
    usual.length > 0 && controls(usual),
    rare.length > 0 && fold(["More options", set > 0 && tag(`${set} set`)], controls(rare)),
  );
}

/** The dock grows to show what is typed, and must not cover the box. */
const keepInSight = () =>
  document.querySelector("#draft input:focus")?.scrollIntoView({ block: "nearest" });

function control(rule, setting, sides) {
  const { id, key, owner, schema, usual } = setting;
  if (owner && schema.enum) return h("div", { key: id }, picker(setting));
  const change = (text) => {
    setting.change(text);
    requestAnimationFrame(keepInSight);
  };
  const example = !owner && exampleOf(rule, key);
  const suggestion = usual || (isFromSheet(setting, sides) ? "sheet" : example && `e.g. ${example}`);
  return h(
    "div",
    { key: id, class: isWide(schema) && "wide" },
    schemaControl({ ...setting, change, suggestion: suggestion || "" }),
  );
}

/** A row of chips for each character would fill a phone. */
function picker(setting) {
  const { label, schema, value, usual, change } = setting;
  const choices = schema.enum.map(String).map((one) => [one, capital(valueInWords(setting, one))]);
  return selectField(label, value || usual, choices, (word) => change(word === usual ? "" : word));
}
