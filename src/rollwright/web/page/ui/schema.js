// A control for any parameter, from its JSON Schema. Values are text as a request has them, and
// "" is "not given".

import { h } from "../core/dom.js";
import { capital, shown, worded } from "../core/words.js";
import { button, checkbox, chip, group, iconButton, input, labelled, prose } from "./controls.js";

/**
 * It takes `id`, `label`, `schema`, `value` and `change`. `usual` is what holds if nothing is
 * given, and `suggestion` is shown in an empty box. A schema with a `title` is in a user's own words.
 */
export function schemaControl({ usual = "", suggestion = usual, ...given }) {
  const { schema } = given;
  const hint = schema.description && prose(capital(schema.description));
  const field = { ...given, usual, suggestion, hint };
  if (schema.type === "boolean") return flag(field);
  if (schema.enum || schema.anyOf) return choice(field);
  if (schema.items?.enum && !schema["x-each"]) return choices(field);
  return schema.type === "integer" ? number(field) : text(field);
}

export const isWide = (schema) => schema.type !== "integer" && schema.format !== "dice";

const choiceName = (value) => (typeof value === "number" ? shown(value) : worded(value));

function flag({ label, value, change, usual, hint }) {
  const set = (on) => change(on === (usual === "true") ? "" : String(on));
  return checkbox(label, (value || usual) === "true", set, hint);
}

function choice({ id, label, schema, value, change, usual, hint }) {
  const names = (schema.anyOf?.[0] ?? schema).enum;
  const chips = names.map((name) => {
    const word = String(name);
    const pick = () => change(word === value || word === usual ? "" : word);
    return chip(schema.title ? word : choiceName(name), word === (value || usual), pick);
  });
  const typed = names.map(String).includes(value) ? "" : value;
  const own = {
    class: "own",
    inputmode: "numeric",
    placeholder: "Or a number",
    "aria-label": `${label} as a number`,
  };
  const all = h(".chips.even", { id }, chips, schema.anyOf && input(typed, change, own));
  return group(label, [all, hint && h("p.hint", hint)]);
}

/** A list in order, where a choice may come more than once. */
function choices({ id, label, schema, value, change, usual, hint }) {
  const items = (value || usual).split(",").filter(Boolean);
  const taken = items.map((item, place) => {
    const without = items.filter((_, other) => other !== place).join(",");
    const more = { look: "taken", drawing: "cross", "aria-label": `Remove ${item}` };
    return button(worded(item), () => change(without), more);
  });
  const offered = schema.items.enum.map((item) => {
    const more = { drawing: "add", "aria-label": `Add ${item}` };
    return button(choiceName(item), () => change([...items, item].join(",")), more);
  });
  return group(label, [
    h(".chips", { id, tabindex: -1 }, offered, taken),
    hint && h("p.hint", hint),
  ]);
}

function number({ id, label, schema, value, change, usual, suggestion, hint }) {
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const step = (by) => {
    const from = Number((value || usual || suggestion.replace(/^e\.g\. /, "")).replace("−", "-"));
    change(String(Math.min(maximum, Math.max(minimum, (from || 0) + by))));
  };
  const onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  // A phone's number pad may have no minus sign, which a modifier needs.
  const inputmode = minimum < 0 && schema.default === 0 ? "text" : "numeric";
  return h(
    ".field",
    h("label.label", { for: id }, label),
    h(
      ".stepper",
      iconButton("less", `Lower ${label}`, () => step(-1), { tabindex: -1 }),
      input(value, change, { id, inputmode, placeholder: suggestion, onkeydown }),
      iconButton("add", `Raise ${label}`, () => step(1), { tabindex: -1 }),
    ),
    hint && h("p.hint", hint),
  );
}

function text({ id, label, schema, value, change, suggestion, hint }) {
  const each = schema.items?.enum && ` Each is one of ${schema.items.enum.join(", ")}.`;
  const commas = schema.type === "array" && [hint && ". ", "Put commas between them.", each];
  return labelled(
    label,
    input(value, change, { id, placeholder: suggestion }),
    (hint || commas) && [hint, commas],
  );
}

/** A stepper that edits `owner[key]`. */
export const numberField = (label, owner, key, { suggestion = "", ...schema } = {}) =>
  schemaControl({
    id: `number-${key}`,
    label,
    schema: { type: "integer", ...schema },
    value: owner[key] ?? "",
    change: (text) => (owner[key] = text),
    suggestion,
  });

/** What was typed in one, for a route that takes only a number. Null if it is empty. */
export function wholeNumber(text = "", what) {
  const plain = text.trim().replace("−", "-");
  if (plain && !/^[-+]?\d{1,15}$/.test(plain)) throw new Error(`${what} must be a whole number.`);
  return plain ? Number(plain) : null;
}
