// Picking what a side rolls with: chips for a few attributes, and lists for a page of skills.

import { h } from "../core/dom.js";
import { shown } from "../core/words.js";
import { chip, fold, group, selectField, toggled } from "../ui/controls.js";
import { addHelpers } from "./cast.js";
import { draft } from "./draft.js";

const [FEW, SHORT] = [16, 8];

/** A weapon stands alone. Past the most that the rule takes, a tap replaces the last. */
export function afterTapping({ attribute, isOwnRoll }, side) {
  const { attributes, most, offered, needsAttribute } = side;
  if (attributes.includes(attribute))
    return needsAttribute && most === 1 ? attributes : toggled(attributes, attribute);
  const hasOwnRoll = offered.some((tile) => tile.isOwnRoll && attributes.includes(tile.attribute));
  return isOwnRoll || hasOwnRoll ? [attribute] : [...attributes.slice(0, most - 1), attribute];
}

function chips(side, tiles, id) {
  const one = (tile) => {
    const { attribute: key, label, text, isOwnRoll } = tile;
    const tap = () => (side.chosen.attributes = afterTapping(tile, side));
    const figure = side.keys.length === 1 && !isOwnRoll && [" ", h("b", shown(text))];
    const face = [h("span", label), figure];
    return chip(face, side.attributes.includes(key), tap, { key, class: "stat" });
  };
  const isWordy = tiles.some(({ label }) => label.length > SHORT);
  return h(".chips.stats", { id, class: isWordy && "wordy" }, tiles.map(one));
}

/** For the first of her attributes, or the second. */
function list(side, label, slot, none = "None") {
  const { attributes, offered, keys } = side;
  const isSecond = (tile) => !tile.isOwnRoll && tile.attribute !== attributes[0];
  const tiles = slot ? offered.filter(isSecond) : offered;
  const words = ({ label, text, isOwnRoll }) =>
    keys.length === 1 && !isOwnRoll ? `${label} ${shown(text)}` : label;
  const choices = [["", none], ...tiles.map((tile) => [tile.attribute, words(tile)])];
  const change = (key) => {
    const both = slot ? [attributes[0], key] : [key, key && attributes[1]];
    side.chosen.attributes = [...new Set(both.filter(Boolean))];
  };
  return selectField(label, attributes[slot] ?? "", choices, change);
}

/** From a sheet, one has been tapped already. A rule may take another with it. */
export function attributes(side, place) {
  const { offered, most, keys } = side;
  if (!offered || !keys.length) return null;
  const id = `attributes-${place}`;
  const label = `${place ? "Their attribute" : "Attribute"}${most > 2 ? "s" : ""}`;
  const first = offered.find(({ attribute }) => attribute === side.attributes[0]);
  const isTapped = !place && draft.mode === "sheet" && draft.tile.attribute;
  const isListed = most <= 2 && (isTapped || offered.length > FEW);
  const hasSecond = most === 2 && first && !first.isOwnRoll;
  const lists = () =>
    h(
      ".fields",
      { id },
      // With none named, the game says what they meet it with.
      !isTapped && list(side, label, 0, place ? "The usual" : "None"),
      hasSecond && list(side, place ? "And their" : "Together with", 1),
    );
  if (place && !side.filled.some(({ required, sheet }) => required && sheet.attribute))
    return fold(label, isListed ? lists() : chips(side, offered, id));
  if (isListed) return [lists(), h(".row", addHelpers(side))];
  const none =
    !offered.length &&
    side.isKnown &&
    h("p.hint", "There is none to roll. Add one to the sheet, or pick nobody and type the number.");
  return group(label, [chips(side, offered, id), none], { beside: addHelpers(side) });
}
