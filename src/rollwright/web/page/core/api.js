// Requests to the server. Whatever goes wrong is a Refusal, with a message fit to show.

import { seat } from "./seat.js";

class Refusal extends Error {
  constructor(details, status = 0) {
    super(details.message);
    Object.assign(this, details, { status });
  }
}

/** A whole number too large for JavaScript is kept as its digits, where the browser gives them. */
export const parse = (text) =>
  JSON.parse(text, (_, value, context) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source)
      ? context.source
      : value,
  );

/** A question that failed so is worth asking again, after `RETRY` milliseconds. */
export const willPass = ({ status }) => [0, 429, 503].includes(status);
export const RETRY = 1_500;

const unreachable = () =>
  new Refusal({ code: "unreachable", message: "The table didn't answer. Check your connection." });

export async function send(path, { method, body, key, signal, token = seat.token } = {}) {
  const isFile = body instanceof Blob;
  const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
  if (body) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  if (key) headers["Idempotency-Key"] = key;
  const response = await fetch(`/api/${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    body: isFile ? body : JSON.stringify(body),
    cache: "no-store",
    headers,
    signal,
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const message = `The table couldn't do that (status ${response.status}).`;
  throw new Refusal(error ?? { code: "error", message }, response.status);
}

export async function get(path, options) {
  const response = await send(path, options);
  const text = await response.text().catch(() => Promise.reject(unreachable()));
  return text ? parse(text) : null;
}

export const post = (path, body = {}, options = {}) => get(path, { body, ...options });

/** A plain link can't carry the token, so the file is fetched first. */
export async function download(path, name, body) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send(path, { body })).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
