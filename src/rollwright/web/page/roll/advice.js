// What the server makes of each option of a roll that waits.

import { post, RETRY, willPass } from "../core/api.js";
import { redraw } from "../core/dom.js";

const asked = new Map(); // By the roll's id, which is new at each choice.

/** It has `options`, `best` and `aim` once they have come. A choice can be made without them. */
export function adviceFor(id, aim) {
  if (asked.get(id)?.aim !== aim || !asked.has(id)) {
    asked.set(id, { aim });
    ask(id, asked.get(id));
  }
  return asked.get(id).advice ?? {};
}

async function ask(id, question) {
  try {
    question.advice = await post(`waiting/${id}/advice`, question.aim ? { aim: question.aim } : {});
  } catch (error) {
    if (willPass(error) && asked.get(id) === question) setTimeout(ask, RETRY, id, question);
    else question.advice = { error };
  }
  redraw();
}

export function forgetAdvice(but) {
  for (const id of asked.keys()) if (!but.includes(id)) asked.delete(id);
}

const keyOf = (option) => JSON.stringify(option);

export const saidOf = ({ options = [] }, option) =>
  options.find((one) => keyOf(one.option) === keyOf(option))?.text ?? "";

/** Of options that tie, none is. */
export function isBest({ aim, best, options }, option) {
  if (!aim || keyOf(best) !== keyOf(option)) return false;
  const { value } = options.find((one) => keyOf(one.option) === keyOf(best));
  return options.filter((one) => one.value === value).length === 1;
}
