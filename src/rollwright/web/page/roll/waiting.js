// Rolls that wait for a choice. The campaign holds their dice, so this only draws them.

import { campaign } from "../core/campaign.js";
import { h } from "../core/dom.js";
import { once } from "../core/once.js";
import { isSending } from "../core/outbox.js";
import { isReferee, seat } from "../core/seat.js";
import { settling } from "../core/taps.js";
import { capital, counted, shown } from "../core/words.js";
import { dieShape } from "../feed/dice.js";
import { explanation } from "../feed/steps.js";
import { me } from "../party/me.js";
import { button, fold, segments } from "../ui/controls.js";
import { complain } from "../ui/notices.js";
import { adviceFor, forgetAdvice, isBest, saidOf } from "./advice.js";
import { act } from "./keypad.js";

const AIMS = { highest: "Aim high", lowest: "Aim low" };
const picks = new Map(); // For each roll, the places of the dice that are tapped.
const aims = new Map(); // For each rule, which way is better, where it has no success.

const isMine = ({ characters, who }) =>
  seat.player ||
  !me() ||
  (characters.length ? characters.includes(me().key) : who === me().name);

const whose = ({ title, who, role }) => title || (role === "player" ? who : "Referee");

const isBusy = ({ id }) => isSending(`waiting/${id}`);

function send(roll, verb, body, words) {
  if (isBusy(roll)) return;
  const path = `waiting/${roll.id}/${verb}`;
  return act(path, body, roll.origin === "typed", `${words}: ${roll.what}`).catch(complain);
}

function optionButton(roll, advice, option, words) {
  const [said, best] = [saidOf(advice, option), isBest(advice, option)];
  // Room is kept for the chances, so that nothing moves under a finger when they come.
  return button(
    [h("b", words), " ", h("span.hint", best && h("strong", "Best: "), said)],
    () => send(roll, "choose", { option }, words),
    { look: "option", key: JSON.stringify(roll.dice ? "" : option), "aria-busy": isBusy(roll) },
  );
}

function diceToTap(roll, advice) {
  const picked = picks.get(roll.id) ?? [];
  const isFull = picked.length === roll.most;
  const tap = (place) =>
    picks.set(roll.id, picked.includes(place) ? picked.filter((p) => p !== place) : [...picked, place]);
  const die = ({ die: name, face }, place) =>
    h(
      "button.pick",
      {
        type: "button",
        "aria-label": `${name} showing ${shown(face)}`,
        "aria-pressed": picked.includes(place),
        disabled: isFull && !picked.includes(place),
        onclick: () => tap(place),
      },
      dieShape(name, shown(face)),
    );
  const option = roll.dice.filter((_, place) => picked.includes(place)).map(({ pick }) => pick);
  const pickBest = () => picks.set(roll.id, placesOf(advice.best, roll.dice));
  return [
    h("p.hint", `Tap ${roll.most === null ? "any" : `up to ${roll.most}`} to throw again.`),
    h(".picks", { role: "group", "aria-label": "Dice to throw again" }, roll.dice.map(die)),
    h(
      ".options",
      optionButton(roll, advice, option, picked.length ? `Throw ${picked.length} again` : "Keep them all"),
      button("Pick the best", pickBest, { look: "small", disabled: !advice.aim }),
    ),
  ];
}

function placesOf(option, dice) {
  const places = [];
  for (const wanted of option) {
    places.push(dice.findIndex(({ pick }, place) => pick === wanted && !places.includes(place)));
  }
  return places;
}

function choice(roll) {
  const rule = roll.request.split(" ")[0];
  const advice = adviceFor(roll.id, aims.get(rule));
  const each = (option, place) => optionButton(roll, advice, option, capital(roll.texts[place]));
  const needsAim = aims.has(rule) || (advice.aim === null && advice.is_numeric);
  const withdraw = () =>
    once(`waiting/${roll.id}`, {}, { method: "DELETE", words: `Withdraw: ${roll.what}` });
  return [
    h(
      ".so-far",
      explanation({ view: { roll: { ...roll.view, title: "", closing: "" } }, steps: roll.steps }),
    ),
    h("p.question", roll.label || "What now?"),
    roll.dice ? diceToTap(roll, advice) : h(".options", roll.options.map(each)),
    needsAim && segments("Advice", AIMS, aims.get(rule), (aim) => aims.set(rule, aim)),
    advice.error && h("p.hint", `No advice: ${advice.error.problem ?? advice.error.message}`),
    isReferee() &&
      h(
        ".row",
        button("End it as usual", () => send(roll, "settle", {}, "End"), { look: "link" }),
        button("Withdraw it", () => withdraw().catch(complain), { look: "link" }),
      ),
  ];
}

function card(roll) {
  const marks = [roll.visibility !== "public" && roll.visibility, roll.apply && "to be applied"];
  const about = [`${whose(roll)}: ${roll.what}`, ...marks].filter(Boolean).join(", ");
  // The referee only oversees a choice that is a player's to make.
  const isFolded = isReferee() && roll.role === "player" && roll.visibility !== "blind";
  const inside = h(".inside", choice(roll));
  return h(
    "li.choice",
    { key: roll.id, class: isFolded && "theirs", "aria-label": about },
    isFolded ? fold(`Waiting for ${about}`, inside) : [h("h3", capital(about)), inside],
  );
}

const isSettling = settling();

export function waitingRolls() {
  const mine = campaign.waiting.filter(isMine);
  const ids = mine.map(({ id }) => id);
  forgetAdvice(ids);
  for (const id of picks.keys()) if (!ids.includes(id)) picks.delete(id);
  const looks = isSettling(ids) && "settling";
  const label = `${counted(mine.length, "roll")} waiting for a choice`;
  return (
    mine.length > 0 && h("ul.choices.packed", { "aria-label": label, class: looks }, mine.map(card))
  );
}
