// On a phone, the last roll stays in sight above every view.

import { draw, h } from "../core/dom.js";
import { actionsOf, log, showNewest } from "../core/log.js";
import { isReferee, linkTo } from "../core/seat.js";
import { isMine } from "../party/me.js";
import { prose } from "../ui/controls.js";
import { notify } from "../ui/notices.js";
import { icon } from "../ui/icons.js";
import { diceRow, facesIn } from "./dice.js";
import { markTags, opened, outcome, seal } from "./entry.js";
import { applyButton } from "./revisions.js";
import { ended, hasOutcome, remarks, subject } from "./telling.js";

const MOST_DICE = 2; // More would leave no room to say whose roll it is.
const isFigure = (face) => typeof face === "number"; // So would a symbol's words.
let blindAfter = null; // An older roll must not pass for the blind one.

export function noteReceipt(answer) {
  if (!answer.receipt || isReferee()) return;
  blindAfter = log.last;
  notify("You rolled blind. Only the referee sees how it went.");
}

export function forgetReceipt() {
  blindAfter = null;
}

function explain(entry) {
  showNewest();
  opened.add(entry.id);
  location.hash = linkTo("log");
  draw();
  document.querySelector(`#entry-${entry.id} .summary`)?.focus();
}

function plain(drawing, heading, text) {
  const gist = h("span.gist", h("span.outcome", h("b", heading)), " ", h("span.subject", text));
  return h(".last.level.idle", h("span.seal", icon(drawing)), gist);
}

function last() {
  const rolls = actionsOf(log.recent.filter(hasOutcome)).at(-1);
  if (blindAfter !== null && !(rolls?.[0].id > blindAfter))
    return plain("hidden", "Rolled blind", "Only the referee knows");
  if (!rolls) return plain("die", "No rolls yet", "The latest shows here");
  // When the whole party rolls, each player looks for her own.
  const entry = rolls.find(({ sides }) => sides[0].some(isMine)) ?? rolls[0];
  const faces = facesIn(entry.steps);
  const more = rolls.length > 1 && `, and ${rolls.length - 1} more`;
  const said = entry.kind === "roll" && !ended(entry) ? remarks(entry).join(" ") : "";
  const apply = applyButton(entry, { "aria-label": "Apply the latest roll" });
  const hasRoom = !apply && faces.length <= MOST_DICE && faces.every(({ face }) => isFigure(face));
  const strip = h(
    "button.last.level",
    { type: "button", key: entry.id, onclick: () => explain(entry) },
    seal(entry),
    h("span.gist", outcome(entry), " ", h("span.subject", subject(entry), more)),
    h(
      "span.aside",
      hasRoom && diceRow(faces, MOST_DICE),
      h("span.marks", markTags(entry)),
    ),
  );
  return [h(".level.latest-row", strip, apply), said && h("p.remark", prose(said))];
}

export const latest = () =>
  h("section.latest.felt", { "aria-label": "Latest roll", tabindex: -1 }, last());
