// As much of a browser as the page's logic touches.

const PAGE = new URL("../../../src/rollwright/web/page/", import.meta.url);
let copies = 0;

// A timer that the page sets for seconds ahead must not keep Node waiting when the tests are over.
const setTimer = setTimeout;
globalThis.setTimeout = (then, delay, ...given) => {
  const timer = setTimer(then, delay, ...given);
  return delay >= 3_000 ? timer.unref() : timer;
};

/** One of the page's modules, such as "core/log.js". */
export const load = (path) => import(new URL(path, PAGE));

/** The same with its own state as new. The modules that it imports are still shared. */
export const loadAfresh = (path) => load(`${path}?${++copies}`);

export function storage() {
  const held = new Map();
  return {
    getItem: (key) => held.get(key) ?? null,
    setItem: (key, text) => held.set(key, text),
    removeItem: (key) => held.delete(key),
    key: (place) => [...held.keys()][place],
    get length() {
      return held.size;
    },
  };
}

/** A new tab at this fragment. Give it the `localStorage` of another to share a browser. */
export function openTab(hash = "", localStorage = storage()) {
  globalThis.window = { localStorage, sessionStorage: storage() };
  globalThis.location = { pathname: "/", hash };
  globalThis.history = { replaceState: (_, __, url) => (location.hash = url.slice(1)) };
  globalThis.document = { activeElement: null };
}

/** `answer(path, options)` gives a Response, or what to send as JSON. Returns the requests made. */
export function serve(answer) {
  const requests = [];
  globalThis.fetch = async (url, options) => {
    const path = url.replace("/api/", "");
    requests.push({ path, ...options });
    const reply = await answer(path, options);
    return reply instanceof Response ? reply : new Response(JSON.stringify(reply));
  };
  return requests;
}

export async function until(isSo) {
  for (const end = Date.now() + 20_000; !isSo(); ) {
    if (Date.now() > end) throw new Error(`It never came about that ${isSo}`);
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}

/** The text of what `h` describes. */
export function textOf(drawn) {
  if (Array.isArray(drawn)) return drawn.map(textOf).join("");
  return drawn?.tag ? textOf(drawn.children) : drawn || drawn === 0 ? String(drawn) : "";
}

/** Whatever has this class in what `h` describes, in order. */
export function withClass(name, drawn) {
  if (Array.isArray(drawn)) return drawn.flatMap((part) => withClass(name, part));
  if (!drawn?.tag) return [];
  const own = drawn.attributes.class?.split(" ").includes(name) ? [drawn] : [];
  return [...own, ...withClass(name, drawn.children)];
}

openTab();
