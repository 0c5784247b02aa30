// Under the thumb: how to roll, the chance, and the button.

import { h } from "../core/dom.js";
import { isSending } from "../core/outbox.js";
import { isReferee, seat, seatName } from "../core/seat.js";
import { inTab } from "../core/storage.js";
import { character, ownRules, ruleOf, campaign } from "../core/campaign.js";
import { noteReceipt } from "../feed/latest.js";
import { showNewest } from "../core/log.js";
import { oddsLink } from "../odds/question.js";
import { signed } from "../party/me.js";
import { button, chip } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { complain, notify } from "../ui/notices.js";
import { hasWord, retyped, told } from "../ui/problem.js";
import { openCall } from "./calls.js";
import { chanceView, previewOf } from "./chance.js";
import { boxWith, currentRequest, draft, forgetReason } from "./draft.js";
import { inForce } from "./in-force.js";
import { act } from "./keypad.js";
import { rememberLine } from "./line.js";
import { closeTile } from "./sheet.js";

let refused = {}; // Told beside the button, where it hides nothing that has to be corrected.

const boxFor = (word) => boxWith((text) => hasWord(text, word));

const REMEDIES = {
  canRetype: boxFor,
  retype(word, choice) {
    const [text, change] = boxFor(word);
    change(retyped(text, word, choice));
  },
  canGive: ({ dialect }) => dialect && draft.mode === "line",
  give: ({ dialect }) => (draft.dialect = dialect),
};

/** A line or a saved request may name its rule by its short name. */
function canApply({ rule, request }) {
  const first = rule ?? request.split(" ")[0];
  const [name] = (Object.hasOwn(campaign.saved, first) ? campaign.saved[first] : first).split(" ");
  const meant = ruleOf(name) ?? ownRules().find((own) => own.name === `${campaign.game}.${name}`);
  return campaign.may_apply && Boolean(meant?.applies);
}

/** Whether there is one player for a private roll to be seen by. A line may name anybody. */
const canBePrivate = (keys) =>
  isReferee()
    ? (keys?.some((key) => character(key).player) ?? campaign.players.length > 0)
    : Boolean(seat.player);

/** Only a refusal tells that the game wants an attribute which she hasn't named. */
const stillWanted = ({ request, lacking, unnamed }) =>
  lacking || (unnamed && previewOf(request).error && unnamed);

/** Runs `then` if the request is whole, and else goes to what it lacks. */
function whenReady(then) {
  const current = currentRequest();
  const wanted = stillWanted(current);
  if (!wanted) return then(current);
  const place = document.getElementById(wanted.id);
  (place?.querySelector("button, select") ?? place)?.focus();
}

export const roll = () =>
  whenReady(async ({ request }) => {
    const body = { ...request, choices: [] };
    if (draft.unseen) body.visibility = isReferee() ? "secret" : "blind";
    else if (draft.private) body.visibility = "private";
    if (draft.apply && canApply(request)) body.apply = true;
    const [{ tile, reason }, line] = [draft, draft.line.trim()];
    refused = {};
    const answer = await act("roll", signed(body)).catch((error) => refuse(request, error));
    if (!answer) return;
    if (request.request) rememberLine(line);
    if (draft.reason === reason) forgetReason();
    if (draft.tile === tile) closeTile();
    noteReceipt(answer);
    if (answer.waits?.is_new === false) notify("That roll has been made. It waits for a choice.");
    showNewest();
    document.querySelector(".feed")?.scrollTo(0, 0);
  });

function refuse(request, error) {
  const text = JSON.stringify(request);
  if (text === JSON.stringify(currentRequest().request)) refused = { request: text, error };
  else complain(error, "roll");
}

export const recallSwitches = () => Object.assign(draft, inTab.get(`switches.${seatName()}`));

/** A player who throws real dice sees them, and one who applies a roll sees what it did. */
const clashes = () =>
  (isReferee() ? ["private"] : ["private", "real", "apply"]).map((key) => ["unseen", key]);

function toggle(key, label, drawing) {
  const flip = () => {
    draft[key] = !draft[key];
    for (const pair of draft[key] ? clashes() : []) {
      if (pair.includes(key)) draft[pair.find((other) => other !== key)] = false;
    }
    const { real, unseen, apply } = draft;
    inTab.set(`switches.${seatName()}`, { real, unseen, apply, private: draft.private });
  };
  return chip([icon(draft[key] ? "check" : drawing), label], draft[key], flip);
}

export function dock() {
  const current = currentRequest();
  const { request, lacking, keys, hasHidden } = current;
  const preview = lacking ? {} : previewOf(request);
  if (refused.request !== JSON.stringify(request)) refused = {};
  const wanted = stillWanted(current)?.text;
  const error = refused.error ?? (!wanted && preview.error);
  const unseen = (draft.unseen || hasHidden) && (isReferee() ? "in secret" : "blind");
  const manner = unseen || (draft.private && "in private");
  const call = () =>
    whenReady(async () => {
      if (!(await openCall(request, keys ?? [], canApply(request)))) return;
      forgetReason();
      closeTile();
    });
  return h(
    ".dock.felt",
    h(".refusal", { role: "status" }, error && told(error, REMEDIES)),
    inForce(),
    h(
      ".manner",
      { role: "group", "aria-label": "How to roll" },
      toggle("real", "Real dice", "real"),
      toggle("unseen", isReferee() ? "Secret" : "Blind", "hidden"),
      (draft.private || canBePrivate(keys)) && toggle("private", "Private", "lock"),
      canApply(request) && toggle("apply", "Apply", "bolt"),
    ),
    h(
      ".go.level",
      h(
        ".forecast",
        { "aria-live": "polite" },
        wanted
          ? h("p.lacking", wanted)
          : !preview.error && chanceView(preview.forecast, oddsLink(preview.text, request.dialect)),
      ),
      isReferee() &&
        button("Call", call, {
          look: "call-for",
          drawing: "bell",
          "aria-label": "Call for this roll",
        }),
      button(h("span", "Roll", manner && [" ", h("small", manner)]), null, {
        id: "roll",
        type: "submit",
        form: "draft",
        look: "roll",
        "aria-busy": isSending("roll"),
      }),
    ),
  );
}
