// Real dice. The server names each throw in turn, and logs nothing until it has them all. The
// throws belong to their action in the outbox, so they outlive this dialog and this page.

import { h, redraw } from "../core/dom.js";
import { once } from "../core/once.js";
import { answerOf, change, forget, isUnderWay, outbox, start } from "../core/outbox.js";
import { inTab } from "../core/storage.js";
import { steadied } from "../core/taps.js";
import { counted, shown } from "../core/words.js";
import { button, input } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { problem } from "../ui/problem.js";
import { draft } from "./draft.js";

const MOST_KEYS = 20;
const FATE = { "-1": "−", 0: "blank", 1: "+" };
const TENS = "0 and 00 count as 10. On a tens die, tap the first digit: 1 for 10, 2 for 20.";
let open = null;

/** Makes an action that may throw dice. Gives its answer, or false if she gives it up. */
export const act = (path, body, real = draft.real, words) =>
  once(path, real ? { ...body, faces: [] } : body, { words });

export const isOnKeypad = (action) => action === open;

export function recallKeypad() {
  const action = outbox.actions.find(({ id }) => id === inTab.get("keypad"));
  if (action && (action.state === "throwing" || isUnderWay(action))) openKeypad(action);
}

outbox.askForFaces = openKeypad;

/** Closing it loses no dice: a phone's Back button closes it too. */
async function openKeypad(action) {
  if (open) return;
  open = action;
  inTab.set("keypad", action.id);
  let close;
  const view = (given) => {
    close = given;
    return keypad(action);
  };
  const isListed = (one) => one === action && one.state !== "throwing";
  const closed = openDialog("Real dice", view, isListed);
  answerOf(action).then(close, close);
  await closed;
  open = null;
  inTab.remove("keypad");
  if (action.state === "throwing" && isBlank(action)) forget(action);
  else redraw();
}

const isBlank = ({ throws }) => throws.length === 1 && !throws[0].text.trim();
const typed = ({ text }) => text.split(/[\s,]+/).filter(Boolean);
const wanted = ({ asTotal, need }) => (asTotal ? 1 : need.count);
/** The total of exploding dice is that of all their throws, with what is added to them. */
const thrown = ({ asTotal, need }) => (asTotal && need.total_of) || need.throw;
const entered = (one) => (one.asTotal ? [`=${typed(one)[0].replace(/^=/, "")}`] : typed(one));

/** Every face of a die that has few enough for a key each. */
function facesOf({ asTotal, need: { die, symbols } }) {
  if (asTotal) return null;
  if (symbols) return symbols;
  if (die === "dF") return Object.keys(FATE).sort();
  if (die.startsWith("d{")) return [...new Set(die.slice(2, -1).split(","))];
  const sides = Number(die.slice(1));
  if (!(sides <= MOST_KEYS)) return null;
  const faces = Array.from({ length: sides }, (_, place) => String(place + 1));
  return sides === 10 ? [...faces, "0", "00"] : faces; // Percentile dice are marked so.
}

function keys(now, write) {
  const faces = facesOf(now);
  const key = (label, text, more) => button(label, () => write(text), { key: label, ...more });
  if (faces) {
    // With every face in, another tap corrects the last.
    const adding = (face) => `${[...typed(now).slice(0, wanted(now) - 1), face].join(" ")} `;
    const name = (face) => (now.need.die === "dF" ? FATE[face] : shown(face));
    const columns = now.need.symbols
      ? 2
      : ([5, 4, 3].find((count) => faces.length % count === 0) ?? 4);
    return h(
      ".keys.packed",
      { key: "faces", "--columns": columns },
      faces.map((face) => key(name(face), adding(face))),
    );
  }
  const digit = (text) => key(text, now.text + text);
  return h(
    ".keys.packed",
    { key: "digits", "--columns": 3 },
    [..."123456789"].map(digit),
    now.asTotal ? key("−", `${now.text}-`) : digit("00"),
    digit("0"),
    key("Next die", `${now.text.trim()} `, { look: "small", disabled: wanted(now) === 1 }),
  );
}

function keypad(action) {
  const { throws, body, error } = action;
  const [done, now, isBusy] = [throws.slice(0, -1), throws.at(-1), action.state !== "throwing"];
  const edit = (changes) => isBusy || change(action, { throws: [...done, { ...now, ...changes }] });
  const write = (text) => edit({ text });

  function send(faces) {
    if (isBusy) return;
    start(action, { body: { ...body, faces } });
    steadied(answerOf(action)).catch(() => {}); // Whoever began it tells of a refusal.
  }

  function enter() {
    if (typed(now).length === wanted(now)) return send(throws.flatMap(entered));
    const message = now.asTotal ? "Enter the total." : `Enter ${counted(wanted(now), "face")}.`;
    change(action, { error: { message } });
  }

  function back() {
    if (now.text.trim()) write(now.text.replace(facesOf(now) ? /\S+\s*$/ : /\S\s*$/, ""));
    else change(action, { throws: done });
  }

  const switchTotal = () => edit({ asTotal: !now.asTotal, text: "" });
  return h(
    "form.dialog-form",
    { onsubmit: enter },
    h(
      ".dialog-body.stack",
      done.length > 0 &&
        h(
          "ol.tags",
          { "aria-label": "Thrown so far" },
          done.map((one) => h("li.tag", `${thrown(one)}: ${entered(one).join(", ")}`)),
        ),
      h(
        ".level",
        h(
          ".asking",
          { "aria-live": "polite" },
          h("p.throw", `Throw ${thrown(now)}`),
          h("p.hint", now.need.label),
        ),
        // Far from Back, so that one tap too many on that can never roll.
        isBlank(action) && button("Roll for me", () => send(undefined), { look: "link" }),
      ),
      h(
        ".readout",
        input(now.text, write, {
          inputmode: "none",
          autofocus: true,
          "aria-label": now.asTotal ? "Total" : "Faces",
        }),
        h(
          "span.hint",
          { "aria-live": "polite" },
          now.asTotal ? "total" : `${typed(now).length} of ${wanted(now)}`,
        ),
      ),
      keys(now, write),
      now.need.die === "d10" && !now.asTotal && h("p.hint", TENS),
      h(
        ".row",
        (now.need.takes_total || now.need.total_of) &&
          button(now.asTotal ? "Enter each die instead" : "Enter the total instead", switchTotal, {
            look: "link",
          }),
      ),
    ),
    h(
      ".dialog-foot",
      problem(error),
      h(
        ".row",
        button("Back", back, { drawing: "back", disabled: isBusy || isBlank(action) }),
        button("Enter", null, { type: "submit", look: "primary", "aria-busy": isBusy }),
      ),
    ),
  );
}
