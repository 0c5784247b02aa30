// Find the token, draw the page, and follow the table.

import { mount, redraw } from "./core/dom.js";
import { addEntry, openLog } from "./core/log.js";
import { followOtherTabs, recallOutbox } from "./core/outbox.js";
import { findToken, isAnotherSeat, seat } from "./core/seat.js";
import { connection, listen } from "./core/stream.js";
import { watchTaps } from "./core/taps.js";
import { loadRules, campaign, updateCampaign } from "./core/campaign.js";
import { opened } from "./feed/entry.js";
import { forgetReceipt } from "./feed/latest.js";
import { spoken } from "./feed/telling.js";
import { restoreOdds } from "./odds/question.js";
import { returnToOwnLink } from "./party/joining.js";
import { followMe, recallMe } from "./party/me.js";
import { REMEDIES } from "./remedies.js";
import { announceCalls } from "./roll/calls.js";
import { recallSwitches } from "./roll/dock.js";
import { recallKeypad } from "./roll/keypad.js";
import { recallMode } from "./roll/sheet.js";
import { onKey, shell } from "./shell.js";
import { followTurns } from "./turns/order.js";
import { closeDialogs } from "./ui/dialog.js";
import { announce, warn } from "./ui/notices.js";
import { everywhere } from "./ui/problem.js";

async function receive(event, data, signal) {
  if (event === "state") {
    const [isFirst, { calls, turns }] = [!campaign.role, campaign];
    // The page is about to load again, and must not sit down here first.
    if (isFirst && (await returnToOwnLink(data, signal))) await new Promise(() => {});
    await updateCampaign(data, signal);
    if (isFirst) recallMe();
    followMe();
    announceCalls(calls ?? []);
    followTurns(turns);
    if (isFirst) {
      recallMode();
      restoreOdds();
      recallSwitches();
      recallOutbox();
      recallKeypad();
    }
  } else if (event === "entry") {
    if (data.changes.some(({ kind }) => kind === "table")) await loadRules(signal);
    if (addEntry(data)) announce(spoken(data), "entry");
  }
}

/** A backup has been restored. Whatever is open may be about an entry that is gone. */
function startAfresh(signal) {
  closeDialogs();
  opened.clear();
  forgetReceipt();
  warn("The table has another log now, perhaps from a backup. This page shows the new one.");
  return loadRules(signal);
}

addEventListener("hashchange", () => {
  if (isAnotherSeat()) return location.reload();
  closeDialogs();
  restoreOdds();
  redraw();
});
addEventListener("keydown", onKey);
addEventListener("storage", followOtherTabs);
watchTaps();

Object.assign(everywhere, REMEDIES);
findToken();
if (seat.token) listen((signal) => openLog(signal, startAfresh), receive);
else connection.state = "refused";
mount(document.getElementById("app"), shell);
