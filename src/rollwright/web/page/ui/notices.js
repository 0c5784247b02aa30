// Short messages: on the screen, and for a screen reader.

import { h, redraw } from "../core/dom.js";
import { place } from "../core/seat.js";
import { iconButton } from "./controls.js";
import { told } from "./problem.js";

const [SHOWN_FOR, MOST_SPOKEN] = [5_000, 5];
let notice = null;
const running = new Set();

const viewName = () => place().view ?? "roll";

/** It stays until she dismisses it, in every view. */
export function warn(text) {
  notice = { content: { message: text } };
}

/** A failure is shown only in the view that it came from, unless the outbox is telling it. */
export function complain(error, view = viewName()) {
  if (!error.isTold) notice = { content: error, isFailure: true, view };
}

export function notify(text) {
  const own = (notice = { content: { message: text } });
  setTimeout(() => {
    if (notice === own) notice = null;
    redraw();
  }, SHOWN_FOR);
}

/** Runs an action and shows its failure. A second tap does nothing while the first is at work. */
export async function attempt(name, action) {
  if (running.has(name)) return;
  running.add(name);
  notice = null;
  const view = viewName();
  try {
    await action();
  } catch (error) {
    complain(error, view);
  }
  running.delete(name);
}

export const isRunning = (name) => running.has(name);

/** Each `kind` is trimmed by itself, so that a rush of entries never crowds out her own news. */
export function announce(text, kind = "news") {
  const region = document.getElementById("announcer");
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.dataset.kind = kind;
  region.append(line);
  const alike = [...region.children].filter((one) => one.dataset.kind === kind);
  for (const old of alike.slice(0, -MOST_SPOKEN)) old.remove();
}

export const notices = () =>
  h(
    ".notices",
    { role: "status" },
    notice &&
      (notice.view ?? viewName()) === viewName() &&
      h(
        ".notice.level",
        { class: notice.isFailure && "failed" },
        h("p", told(notice.content)),
        iconButton("cross", "Dismiss", () => (notice = null)),
      ),
  );
