// Rolls that the referee has called for.

import { h } from "../core/dom.js";
import { once } from "../core/once.js";
import { isSending } from "../core/outbox.js";
import { isReferee, seat } from "../core/seat.js";
import { settling } from "../core/taps.js";
import { character, isHidden, campaign } from "../core/campaign.js";
import { listed, ruleName } from "../core/words.js";
import { noteReceipt } from "../feed/latest.js";
import { me, signed } from "../party/me.js";
import { button, checkbox, iconButton } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { announce, complain } from "../ui/notices.js";
import { pickSeveral } from "../ui/people.js";
import { forecastOf, previewOf } from "./chance.js";
import { draft } from "./draft.js";
import { act } from "./keypad.js";

/** On the shared link she may answer for any free character, but is asked only for her own. */
const isMine = ({ characters, may_answer }) =>
  may_answer && (seat.player || !me() || !characters.length || characters.includes(me().key));

const whose = ({ title, characters }) =>
  title || listed(characters.map((key) => character(key).name)) || "Anybody";

const what = ({ what: words, visibility }) =>
  visibility === "public" ? words : (words && `${words}, ${visibility}`) || "A blind roll";

/** Its line is there from the start, so that the button doesn't move when the figure comes. */
function chance(call) {
  if (call.visibility === "blind" && !isReferee()) return null;
  const { figure, caption } = forecastOf(call) ?? {};
  return h("span.figure", figure ? [h("b", figure), ` ${caption}`] : "···");
}

export function announceCalls(before) {
  for (const call of isReferee() ? [] : campaign.calls.filter(isMine)) {
    if (before.some(({ id }) => id === call.id)) continue;
    announce(`The referee calls for a roll. ${whose(call)}: ${what(call)}.`);
  }
}

/** The call settles who sees its roll and whether it is applied. A switch that is on can't. */
function idleSwitches({ visibility, apply }) {
  const idle = [
    draft.real && visibility === "blind" && "Real dice",
    draft.unseen && visibility !== "blind" && (isReferee() ? "Secret" : "Blind"),
    draft.private && visibility === "public" && "Private",
    isReferee() && draft.apply && !apply && "Apply",
  ].filter(Boolean);
  return idle.length > 0 && h("span.idle", `Not in play for this call: ${listed(idle)}`);
}

function card(call) {
  const [path, about] = [`calls/${call.id}`, `${whose(call)}: ${what(call)}`];
  const canBeReal = call.visibility !== "blind";
  const isReal = canBeReal && draft.real;
  const [body, words] = [signed({ choices: [] }), `Answer the call to ${about}`];
  const answer = (real) => act(`${path}/answer`, body, real, words).then(noteReceipt, complain);
  const withdraw = () =>
    once(path, {}, { method: "DELETE", words: `Withdraw the call to ${about}` }).catch(complain);
  const withRealDice = `Answer with real dice. ${about}`;
  return h(
    "li.call.level",
    { key: call.id, class: isReferee() && "waiting" },
    icon("bell"),
    h(
      "p",
      h("b", isReferee() && "Waiting for ", whose(call)),
      " ",
      h("span", what(call), call.apply && ", to be applied"),
      " ",
      chance(call),
      " ",
      idleSwitches(call),
    ),
    canBeReal && !isReal && iconButton("real", withRealDice, () => answer(true)),
    button("Roll", () => answer(isReal), {
      look: !isReferee() && "primary",
      drawing: isReal && "real",
      "aria-label": isReal ? withRealDice : `Roll the call. ${about}`,
      "aria-busy": isSending(path),
    }),
    isReferee() && iconButton("cross", `Withdraw the call. ${about}`, withdraw),
  );
}

const isSettling = settling();

export function calls() {
  const mine = campaign.calls.filter(isMine);
  const looks = isSettling(mine.map(({ id }) => id)) && "settling";
  return (
    mine.length > 0 &&
    h("ul.calls.packed", { "aria-label": "Called rolls", class: looks }, mine.map(card))
  );
}

/** `named` has the keys of those whom the request has already. */
export function openCall(request, named, canApply) {
  let visibility = draft.unseen ? "blind" : draft.private ? "private" : "public";
  let apply = canApply && draft.apply;
  const picked = { keys: [] };
  const manner = (label, value, hint) =>
    checkbox(label, visibility === value, (on) => (visibility = on ? value : "public"), hint);
  const players = () => campaign.characters.filter(({ key }) => !isHidden(key));
  const view = () => [
    h("p", h("code", request.request ?? previewOf(request).text ?? ruleName(request.rule))),
    !named.length &&
      players().length > 0 &&
      pickSeveral("Who rolls", players(), picked, {
        hint: "Pick nobody if the request names them, or if anybody may answer.",
      }),
    manner(
      "Blind",
      "blind",
      "Only you see what it is for and how it went. A roll against a hidden character is always blind.",
    ),
    (campaign.players.length > 0 || visibility === "private") &&
      manner("Private", "private", "Only you and the character's own player see it."),
    canApply &&
      checkbox("Apply", apply, (on) => (apply = on), "The answer changes the sheets at once."),
  ];
  const submit = () =>
    once("calls", {
      ...request,
      visibility,
      characters: picked.keys,
      exact: true,
      apply,
    });
  return openForm("Call for a roll", { view, action: "Call for it", submit });
}
