// From the shared link to one of her own, and which characters she plays.

import { get } from "../core/api.js";
import { namesOf } from "../core/campaign.js";
import { h } from "../core/dom.js";
import { once } from "../core/once.js";
import { isSending, outbox } from "../core/outbox.js";
import { forgetOwnToken, moveTo, ownToken, seat, seatName, tokenOf } from "../core/seat.js";
import { inBrowser, inTab } from "../core/storage.js";
import { button, linkRow, textField } from "../ui/controls.js";
import { confirm, openDialog, openForm } from "../ui/dialog.js";
import { warn } from "../ui/notices.js";
import { pickSeveral, portrait } from "../ui/people.js";
import { problem } from "../ui/problem.js";
import { become, freeCharacters, me, myCharacters, NOBODY } from "./me.js";

const newcomer = { name: "", keys: [], error: null, staysShared: false };

outbox.takers.join = ({ token, name }) => {
  inBrowser.set(`token.${seatName({ player: name })}`, token);
  inBrowser.set("own", seatName({ player: name }));
  inTab.remove("mode");
  moveTo(token);
};

/** Scanning the shared code again must not cost her the link of her own. True if she is off to it. */
export async function returnToOwnLink({ role, player }, signal) {
  const token = role === "player" && !player && ownToken();
  if (!token) return false;
  try {
    await get("players", { token, signal });
  } catch (error) {
    if (error.status !== 401) throw error;
    forgetOwnToken();
    warn("Your own link no longer works. Ask the referee for the new one, or join again.");
    return false;
  }
  moveTo(token);
  return true;
}

/** Somebody may have been quicker. She must be told, and not seated with nobody to play. */
function checkFree(picked) {
  const taken = picked.keys.filter((key) => !freeCharacters().some((one) => one.key === key));
  picked.keys = picked.keys.filter((key) => !taken.includes(key));
  if (taken.length) throw new Error(`Somebody else has just taken ${namesOf(taken)}.`);
}

const joinFields = () => [
  textField("Your name", newcomer, "name", { required: true, autocapitalize: "words" }),
  freeCharacters().length
    ? pickSeveral("Your character", freeCharacters(), newcomer)
    : h("p.hint", "No character is free just now. The referee can give you one."),
];

async function join() {
  if (isSending("join")) return false; // Her own claim may have made her character look taken.
  checkFree(newcomer);
  return once("join", { name: newcomer.name.trim(), characters: newcomer.keys });
}

function choices(characters, then) {
  const pick = (key) => () => {
    become(key);
    then?.();
  };
  const choice = (one) =>
    h(
      "button",
      { key: one.key, type: "button", "aria-current": one === me(), onclick: pick(one.key) },
      portrait(one),
      h("b", one.name),
    );
  return [
    characters.length > 0 && h(".packed.menu.people", characters.map(choice)),
    !seat.player && button("Play without a character", pick(NOBODY)),
  ];
}

const welcome = (title, text) => h(".welcome", h("h2", title), h("p", text));

export function joinView() {
  const turnTo = (staysShared) => () => (newcomer.staysShared = staysShared);
  if (newcomer.staysShared)
    return h(
      ".stack.narrow",
      welcome("Who are you playing?", "On the shared link, anybody can roll for her."),
      choices(freeCharacters()),
      linkRow("Join by name instead", turnTo(false)),
    );
  const onsubmit = async () => {
    newcomer.error = null;
    await join().catch((error) => (newcomer.error = error.isTold ? null : error));
  };
  return h(
    "form.stack.narrow",
    { onsubmit },
    welcome("Join the table", "This device will remember you, and your character will be yours."),
    joinFields(),
    problem(newcomer.error),
    button("Join", null, { type: "submit", look: "primary", "aria-busy": isSending("join") }),
    linkRow("Watch or roll without joining", turnTo(true)),
  );
}

function openJoin() {
  newcomer.keys = me() ? [me().key] : [];
  return openForm("Join the table", { view: joinFields, action: "Join", submit: join });
}

function openClaim() {
  const picked = { keys: [] };
  const view = () => pickSeveral("Free characters", freeCharacters(), picked);
  const submit = () => {
    checkFree(picked);
    if (!picked.keys.length) throw new Error("Pick a character.");
    return once("claim", { characters: picked.keys });
  };
  return openForm("Claim a character", { view, action: "Claim", submit });
}

/** For a borrowed phone. The seat stays hers. */
function leave() {
  forgetOwnToken(seatName());
  for (const store of [inTab, inBrowser]) store.remove("me");
  inTab.remove("seat");
  if (tokenOf("player")) moveTo(tokenOf("player"));
  else location.reload();
}

function openLeave() {
  const text = "To play as yourself again, you will need your link from the referee.";
  return confirm(`Forget ${seat.player} on this device?`, text, "Forget", leave);
}

const hers = (close) => [
  choices(myCharacters(), close),
  !myCharacters().length && h("p", "You have no character yet."),
  freeCharacters().length > 0 && button("Claim a character", openClaim, { drawing: "add" }),
  linkRow("Forget me on this device", openLeave),
];

const shared = (close) => [
  choices(freeCharacters(), close),
  linkRow("Join by name, for a link of your own", openJoin),
];

export function meButton() {
  const title = seat.player ? `You are ${seat.player}` : "Who are you playing?";
  const view = (close) => h(".dialog-body.stack", (seat.player ? hers : shared)(close));
  const name = me()?.name ?? seat.player ?? "Player";
  return button([me() && portrait(me()), h("span.name", name)], () => openDialog(title, view), {
    look: "small me",
    "aria-label": `${name}: change character`,
  });
}
