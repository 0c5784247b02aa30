// Whatever changes the campaign is held here, and in the browser's storage, until the server has
// answered for it. Each action has one key, so it is done once however often it is sent, and by
// whichever tab. Only the server can say that an action which was sent will never be done.
//
//   waiting   It is sent, in its turn, until it gets an answer.
//   doubtful  It is sent no more. Its key is being cancelled, which tells if it was done.
//   unsent    It wasn't done, for the reason `why`. She may send it after all.
//   throwing  It needs the faces of real dice, which `throws` gathers.
//   refused, done

import { get, post } from "./api.js";
import { redraw } from "./dom.js";
import { isInLog, log, newestMark } from "./log.js";
import { seat, seatName } from "./seat.js";
import { inBrowser } from "./storage.js";
import { connection, hurry, reconnect } from "./stream.js";

/** In milliseconds. After `stale` the game has moved on, and nothing is sent unasked. */
export const TIMES = { slow: 600, late: 3_000, stale: 120_000, pause: 500, told: 6_000 };
const [FIRST_PATIENCE, MOST_PATIENCE] = [6, 96]; // In seconds. It doubles, for a large upload.
const WILL_PASS = [0, 401, 408, 429, 503];
const LOST_FILE = { message: "The browser couldn't keep the file. Upload it again." };

/** `takers` has, by path, what must get an action's answer even if its caller is gone. */
export const outbox = { actions: [], askForFaces() {}, takers: {} };

const callers = new Map(); // For each action, the promise that this tab has given out.
let [isDelivering, sending] = [false, null];

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const keyOf = ({ id, round }) => `${id}.${round}`;
const nameOf = ({ id }) => `outbox.${seatName()}.${id}`;
const pause = () => new Promise((resolve) => setTimeout(resolve, TIMES.pause));

export const isUnderWay = ({ state }) => state === "waiting" || state === "doubtful";

/** Whether an action is under way to this path, or to one below it. */
export const isSending = (start) =>
  outbox.actions.some((one) => `${one.path}/`.startsWith(`${start}/`) && isUnderWay(one));

/** Most actions are answered too soon to be worth a word. */
export const isSlow = (action) =>
  isUnderWay(action) && (action.isLate || Date.now() - action.time >= TIMES.slow);

/**
 * `request` has `path`, `words`, and perhaps `method`, `body`, or a `file` in base 64. Gives the
 * answer, or false if she gives up. Asking for what is in hand already joins that action.
 */
export function hold(request) {
  const what = JSON.stringify([request.method, request.path, request.body]);
  const same = outbox.actions.find((one) => one.what === what && one.file === request.file);
  if (same && (isUnderWay(same) || same.state === "throwing")) {
    if (same.state === "throwing") outbox.askForFaces(same);
    if (same.state === "doubtful") same.isWanted = !same.throws;
    return answerOf(same);
  }
  if (same) forget(same);
  const action = { ...request, what, id: newId(), round: 0, mark: newestMark() };
  outbox.actions.push(action);
  start(action);
  return answerOf(action);
}

export function answerOf(action) {
  if (!callers.has(action)) {
    const caller = {};
    caller.promise = new Promise((resolve, reject) => Object.assign(caller, { resolve, reject }));
    callers.set(action, caller);
  }
  return callers.get(action).promise;
}

function reply(action, how, value) {
  callers.get(action)?.[how](value);
  callers.delete(action);
}

/** Take up what an earlier page left. It may be open yet, so it is told that this one may send. */
export function recallOutbox() {
  const found = inBrowser.under(`outbox.${seatName()}.`).sort((a, b) => a.time - b.time);
  for (const action of found) {
    outbox.actions.push(action);
    change(action, { isLate: true, isOrphan: true, mayBeDone: true });
    if (action.isFileLost && action.state !== "refused") holdBack(action, "file");
  }
  deliver();
}

/** What she has dealt with in another tab is no longer asked about in this one. */
export function followOtherTabs({ key }) {
  const action = outbox.actions.find((one) => key?.endsWith(nameOf(one)));
  if (!action || isUnderWay(action) || inBrowser.get(nameOf(action))?.round === action.round) return;
  release(action);
}

export function change(action, changes) {
  Object.assign(action, changes);
  const [name, kept] = [nameOf(action), { ...action, error: action.error && plain(action.error) }];
  inBrowser.set(name, kept) || inBrowser.set(name, { ...kept, file: null, isFileLost: true });
  redraw();
}

const plain = ({ message, problem, remedies }) => ({ message, problem, remedies });

export function forget(action) {
  inBrowser.remove(nameOf(action));
  release(action);
}

function release(action) {
  outbox.actions = outbox.actions.filter((other) => other !== action);
  reply(action, "resolve", false);
  redraw();
}

/** She has just asked for it, perhaps with more faces in its `body`. */
export function start(action, changes) {
  const fresh = { time: Date.now(), token: seat.token, why: null, error: null, isWanted: false };
  change(action, { ...fresh, ...changes, state: "waiting", patience: FIRST_PATIENCE });
  setTimeout(redraw, TIMES.slow + 10);
  deliver();
}

/** Its key was cancelled. The next follows from it, so two tabs that both do this still agree. */
export function sendAfterAll(action) {
  const mark = action.why === "log" ? newestMark() : action.mark;
  start(action, { round: action.round + 1, mark, mayBeDone: false });
}

/** In another log, the same number is another entry. */
export const canSendAfterAll = ({ why, body }) => !(why === "log" && body?.entry);

export function stopWaiting(action) {
  action.isOrphan = true;
  holdBack(action, "stopped");
  reply(action, "resolve", false);
  if (sending?.action === action) sending.control.abort();
}

function holdBack(action, why) {
  const mayBeDone = action.mayBeDone || inBrowser.get(nameOf(action))?.mayBeDone;
  change(action, { state: mayBeDone ? "doubtful" : "unsent", why, mayBeDone, isLate: true });
}

/** One at a time, in the order in which she acted. */
async function deliver() {
  if (isDelivering) return;
  isDelivering = true;
  while (outbox.actions.some(isUnderWay)) {
    for (const action of outbox.actions.filter(({ state }) => state === "waiting")) {
      if (Date.now() - action.time > TIMES.stale) holdBack(action, "stale");
      else if (action.token !== seat.token) holdBack(action, "link");
    }
    const action = outbox.actions.find(isUnderWay);
    if (action && !(await advance(action))) await pause();
  }
  isDelivering = false;
}

/** False if the server wasn't reached. Only a live page knows that it has the server's own log. */
async function advance(action) {
  if (connection.state !== "live") {
    hurry();
    return false;
  }
  const control = new AbortController();
  const { signal } = control;
  const timer = setTimeout(() => control.abort(), action.patience * 1000);
  sending = { action, control };
  try {
    await (action.state === "waiting" ? send : settle)(action, signal);
    return true;
  } catch (error) {
    if (signal.aborted) action.patience = Math.min(2 * action.patience, MOST_PATIENCE);
    if (error.status === 0 || error.status === 401) reconnect();
    action.isLate = true;
    return false;
  } finally {
    clearTimeout(timer);
    sending = null;
    redraw();
  }
}

async function send(action, signal) {
  if (!(await isInLog(action.mark, signal))) return holdBack(action, "log");
  if (action.state !== "waiting") return;
  const { path, method, file, mayBeDone: wasSentBefore } = action;
  const body = file == null ? action.body : blobOf(file);
  change(action, { mayBeDone: true });
  try {
    finish(action, await get(path, { method, body, key: keyOf(action), signal }));
  } catch (error) {
    if (WILL_PASS.includes(error.status)) throw error;
    const isOurs = error.status < 500 && error.code !== "error";
    if (error.code === "need-faces") askForFaces(action, error);
    else if (error.code === "need-choice") finish(action, { waits: error }); // It is stored.
    else if (error.code === "invalid-faces" && action.throws) keepThrowing(action, { error });
    else if (isOurs && !wasSentBefore) refuse(action, error);
    else change(action, { state: "doubtful", error }); // It says nothing of the earlier tries.
  }
}

const blobOf = (file) => new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))]);

async function settle(action, signal) {
  const { cancelled } = await post("cancel", { key: keyOf(action) }, { signal });
  if (!cancelled && outbox.takers[action.path]) await askAgain(action, signal);
  else if (!cancelled) finish(action, {});
  else if (action.isFileLost || action.error) refuse(action, action.error ?? LOST_FILE);
  else if (action.isWanted) sendAfterAll(action);
  else change(action, { state: "unsent" });
}

/** It was done, so the same key only fetches its answer. */
async function askAgain(action, signal) {
  try {
    finish(action, await get(action.path, { body: action.body, key: keyOf(action), signal }));
  } catch (error) {
    if (WILL_PASS.includes(error.status)) throw error;
    refuse(action, error);
  }
}

function askForFaces(action, need) {
  const throws = [...(action.throws ?? []), { need: { ...need }, text: "", asTotal: false }];
  keepThrowing(action, { throws });
}

function keepThrowing(action, changes) {
  change(action, { ...changes, state: "throwing", mayBeDone: false, isLate: false });
  if (callers.has(action)) outbox.askForFaces(action);
}

/** She may be looking elsewhere, or its caller is gone, so the outbox must say how it ended. */
const mustTell = ({ isLate, isOrphan, time }) =>
  isLate || isOrphan || Date.now() - time > TIMES.late;

function refuse(action, error) {
  error.isTold = mustTell(action);
  reply(action, "reject", error);
  if (error.isTold) change(action, { state: "refused", error });
  else forget(action);
}

function finish(action, answer) {
  reply(action, "resolve", answer ?? {});
  if (outbox.takers[action.path]) {
    outbox.takers[action.path](answer);
    return forget(action);
  }
  // Entries are shown only as the stream brings them, in order. Don't wait on a dead one.
  setTimeout(() => answer?.id > log.last && reconnect(), TIMES.late);
  if (!mustTell(action)) return forget(action);
  change(action, { state: "done", file: null });
  if (action.why === "stopped") return; // She expects the opposite, so it stays until she has seen.
  inBrowser.remove(nameOf(action));
  setTimeout(release, TIMES.told, action);
}
