// A character's state and fields, to look at. Whoever may change them does so by a tap.

import { campaign, gameNamed } from "../core/campaign.js";
import { h } from "../core/dom.js";
import { counted, fieldName, shown, worded } from "../core/words.js";
import { button, fold, tag } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { endCondition, openChange, openGauge } from "./changing.js";

const FEW_FIELDS = 16; // Where one sheet has more, they are all folded away.

/** Null where it has no top. One that goes below nothing, as momentum does, starts from there. */
export function shareOf({ value, low, high }) {
  const bottom = Math.min(low ?? 0, 0);
  return high > bottom && high !== null
    ? Math.max(0, Math.min(1, (value - bottom) / (high - bottom)))
    : null;
}

function gauge(one, it) {
  const { key, label, value, high } = it;
  const share = shareOf(it);
  const parts = [
    h("span.label", label),
    " ",
    share !== null && h("span.meter", { "--share": share }),
    h("span.amount", h("b", shown(value)), high !== null && ` of ${high}`),
  ];
  if (!one.may_change) return h("p.gauge", { key }, parts);
  const words = `Change ${one.name}'s ${label}: ${value}${high === null ? "" : ` of ${high}`}`;
  const onclick = () => openGauge(one, it);
  return h("button.gauge", { key, type: "button", "aria-label": words, onclick }, parts);
}

export const gauges = (one) =>
  one.gauges.length > 0 &&
  h(
    ".gauges",
    one.gauges.map((it) => gauge(one, it)),
  );

export const conditionInWords = ({ name, rounds }) =>
  rounds ? `${worded(name)}, ${counted(rounds, "round")}` : worded(name);

function condition(one, it) {
  const words = conditionInWords(it);
  if (!one.may_change) return h("span.tag.condition", { key: it.name }, words);
  return button([words, icon("cross")], () => endCondition(one, it.name), {
    key: it.name,
    look: "small condition",
    "aria-label": `End for ${one.name}: ${words}`,
  });
}

/** How her game says that she is, unless one of her conditions says just that. */
export function statusOf(one) {
  const status = one.status || (one.is_dead && "Dead");
  return !one.conditions.some(({ name }) => worded(name) === status) && status;
}

export function state(one) {
  const status = statusOf(one);
  const parts = [
    status && h("span.tag.status", status),
    ...one.conditions.map((it) => condition(one, it)),
  ];
  return parts.some(Boolean) && h(".tags.state", { tabindex: -1 }, parts);
}

/** The buttons that change her in play. */
export function changeButtons(one) {
  const small = (label, drawing, verb) =>
    button(label, () => openChange([one.key], verb), {
      look: "small",
      drawing,
      "aria-label": `${label} ${one.name}`,
    });
  const hurts = gameNamed(campaign.game)?.hurts;
  return (
    one.may_change && [
      hurts && small("Hurt or heal", "heart", "hurt"),
      "conditions" in campaign.added_fields && small("Condition", "tag", "condition"),
    ]
  );
}

/** What is stored of her, but for what is shown in another way. */
export function storedFields(one) {
  const tops = one.gauges.flatMap(({ key }) => [key, `max-${key}`]);
  const told = ["hidden", "foe", "conditions", ...tops];
  const rest = Object.entries(one.fields).filter(([key]) => !told.includes(key));
  const numbers = rest.filter(([, value]) => typeof value === "number");
  const words = rest.filter(([, value]) => typeof value !== "number");
  const all = [
    words.length > 0 &&
      h(
        "p.tags",
        words.map(([key, value]) => tag(`${worded(key)}: ${shown(value)}`)),
      ),
    numbers.length > 0 &&
      h(
        "dl.numbers",
        numbers.map(([key, value]) =>
          h("div", { key }, h("dt", fieldName(key)), h("dd", shown(value))),
        ),
      ),
  ];
  const isLong = campaign.characters.some(({ fields }) => Object.keys(fields).length > FEW_FIELDS);
  return isLong ? fold(counted(rest.length, "field"), h(".packed", all)) : all;
}
