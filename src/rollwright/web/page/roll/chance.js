// What the server makes of the request as it stands: its line of text, and its forecast. An
// answer is shown only with the request that it is for.

import { post, RETRY, willPass } from "../core/api.js";
import { campaign } from "../core/campaign.js";
import { h, redraw } from "../core/dom.js";
import { connection } from "../core/stream.js";

const PAUSE = 120;
// In seconds. A busy computer can miss the first on any request, so one that stays gets the second.
const [QUICK, PATIENT] = [0.3, 3];
const TOO_LONG = { figure: "?", caption: "too long to work out here" };
let asked = {};

/** It has `text`, `requests` and `forecast` once they have come, or an `error` if it is refused. */
export function previewOf(request) {
  const key = JSON.stringify([campaign.revision, request]);
  if (asked.key !== key) {
    asked.control?.abort();
    asked = { key, preview: {}, control: new AbortController() };
    setTimeout(ask, PAUSE, asked, request);
  }
  return asked.preview;
}

const isSlow = (error) => error.code === "past-budget";

/** The budget to ask again with, or null if the refusal will stay. */
function nextBudget(error, budget) {
  if (isSlow(error)) return budget === QUICK ? PATIENT : null;
  return willPass(error) ? budget : null;
}

async function ask(question, request, budget = QUICK) {
  const { preview, control } = question;
  const { signal } = control;
  if (signal.aborted) return;
  try {
    if (connection.state !== "live") throw { status: 0 };
    if (!preview.requests) Object.assign(preview, await post("requests", request, { signal }));
    redraw();
    preview.forecast = await post("forecast", { ...request, budget }, { signal });
  } catch (error) {
    const next = nextBudget(error, budget);
    if (next) setTimeout(ask, RETRY, question, request, next);
    else if (isSlow(error)) preview.forecast = TOO_LONG;
    else preview.error = error;
  }
  redraw();
}

export const chanceView = ({ figure, caption, share } = {}, link) =>
  figure
    ? h(
        "a.chance",
        { href: link, title: "See the odds", class: figure.length > 7 && "long" },
        h("b", figure),
        " ",
        h("span.caption.hint.name", caption),
        typeof share === "number" && h("span.meter", { "--share": share }),
      )
    : h("span.chance", { "aria-hidden": true }, h("b.pending", "···"));

const ofCalls = new Map();

/** The forecast of a called roll, once it has come. The server knows what the call stands for. */
export function forecastOf({ id }) {
  for (const old of ofCalls.keys()) {
    if (!campaign.calls.some((call) => call.id === old)) ofCalls.delete(old);
  }
  if (ofCalls.get(id)?.revision !== campaign.revision) {
    ofCalls.set(id, { revision: campaign.revision });
    askOfCall(id, ofCalls.get(id));
  }
  return ofCalls.get(id).forecast;
}

async function askOfCall(id, question, budget = QUICK) {
  if (ofCalls.get(id) !== question) return;
  try {
    question.forecast = await post(`calls/${id}/forecast`, { budget });
  } catch (error) {
    const next = nextBudget(error, budget);
    if (next) setTimeout(askOfCall, RETRY, id, question, next);
    else question.forecast = isSlow(error) ? TOO_LONG : { figure: "?", caption: error.message };
  }
  redraw();
}
