// Whose turn it is: a strip above every view, and the whole order a tap away.

import { campaign, character } from "../core/campaign.js";
import { h } from "../core/dom.js";
import { log } from "../core/log.js";
import { once } from "../core/once.js";
import { isSending } from "../core/outbox.js";
import { isReferee } from "../core/seat.js";
import { shown } from "../core/words.js";
import { undo } from "../feed/revisions.js";
import { isAboutTurns } from "../feed/telling.js";
import { isMine } from "../party/me.js";
import { conditionInWords, statusOf } from "../party/sheet.js";
import { draft } from "../roll/draft.js";
import { act } from "../roll/keypad.js";
import { showSheet } from "../roll/sheet.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { announce, complain, notices } from "../ui/notices.js";
import { nameAndMarks, portrait } from "../ui/people.js";
import { canAdd, openTurnsForm } from "./starting.js";

const SHORT = 5;

export const isMyTurn = () => Boolean(campaign.turns) && isMine(campaign.turns.turn);

const actor = () => character(campaign.turns.turn);

/** The living who come after this turn, in order. */
export function upNext({ order, turn }) {
  const place = order.findIndex(({ key }) => key === turn);
  const after = [...order.slice(place + 1), ...order.slice(0, Math.max(place, 0))];
  return after.filter(({ key }) => !character(key)?.is_dead);
}

/** A player is told that it is her turn, and the sheet in sight becomes that of whoever acts. */
export function followTurns(before) {
  const now = campaign.turns;
  if (!now || (now.round === before?.round && now.turn === before.turn) || !actor()) return;
  if (isMyTurn()) announce(`It is your turn, ${actor().name}.`);
  const isHers = isMyTurn() || (isReferee() && !actor().player);
  if (isHers && draft.mode === "sheet" && !draft.tile) showSheet(now.turn);
}

const send = (verb, body) => once(`turns/${verb}`, body).catch(complain);

const nextButton = (look) =>
  button("Next", () => act("turns/next", {}).catch(complain), {
    look,
    drawing: "next",
    "aria-label": "Next turn",
    "aria-busy": isSending("turns"),
  });

export function turnStrip() {
  const { turns } = campaign;
  if (!turns) return null;
  const name = actor()?.name ?? "Somebody";
  const following = upNext(turns).map((row) => row.name);
  return h(
    "section.turns.level",
    { "aria-label": "Turns", class: isMyTurn() && "mine" },
    h(
      "button.level.now",
      { type: "button", onclick: openOrder, title: "See the order" },
      h("span.round", `Round ${turns.round}`),
      " ",
      h("b.name", isMyTurn() ? `Your turn, ${name}` : `${name}'s turn`),
      " ",
      h("span.following.name", following.length > 0 && `then ${following.join(", ")}`),
      icon("down"),
    ),
    isReferee() && nextButton("small primary"),
  );
}

function row({ key, name, score, label }, place, { length }) {
  const one = character(key);
  const [gauge] = one?.gauges ?? [];
  const isWordy = label?.length > SHORT; // Beside the name, it would take a line for each word.
  const about = [
    isWordy && label,
    gauge && `${gauge.label} ${shown(gauge.value)}`,
    one && statusOf(one),
    ...(one?.conditions.map(conditionInWords) ?? []),
  ];
  const move = (way, to) =>
    iconButton(way, `Move ${name} ${way}`, () => send("move", { name, exact: true, place: to }), {
      disabled: to < 1 || to > length,
    });
  return h(
    "li.level",
    { key, "aria-current": key === campaign.turns.turn },
    h("span.score", !isWordy && (label || (score !== null && shown(score)))),
    " ",
    one && portrait(one),
    h(
      ".titles",
      h("b.level", one ? nameAndMarks(one) : name),
      " ",
      h("span.hint", about.filter(Boolean).join(" · ")),
    ),
    isReferee() && [
      move("up", place),
      move("down", place + 2),
      iconButton("cross", `Take ${name} out`, () => send("remove", { characters: [key] })),
    ],
  );
}

const lastChange = () =>
  log.recent.findLast((entry) => entry.kind === "change" && isAboutTurns(entry) && !entry.undone_by);

function controls(close) {
  const [small, last] = [{ look: "small" }, lastChange()];
  const end = async () => (await send("end")) && close();
  return h(
    ".dialog-foot",
    notices(),
    h(
      ".row.order-controls",
      campaign.turns && button("Add", openTurnsForm, { ...small, disabled: !canAdd() }),
      button("Undo", () => undo(last.id), { ...small, disabled: !last }),
      campaign.turns && [button("End", end, { look: "small danger" }), nextButton("primary")],
    ),
  );
}

const openOrder = () =>
  openDialog("The order of turns", (close) => [
    h(
      ".dialog-body.packed",
      { tabindex: 0 },
      campaign.turns
        ? [
            h("p.label", `Round ${campaign.turns.round}`),
            h("ol.order.packed", campaign.turns.order.map(row)),
          ]
        : h("p", "The turns are over."),
    ),
    isReferee() && controls(close),
  ]);
