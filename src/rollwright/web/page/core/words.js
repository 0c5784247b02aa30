// Names, values and chances, for people.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `critical-success` as "Critical success". */
export const worded = (name) => capital(String(name).replace(/(.)[-_]/g, "$1 "));

/** A sheet's short keys are abbreviations. */
export const fieldName = (key) => (key.length <= 4 ? key.toUpperCase() : worded(key));

/** So is a parameter of two letters, such as `dc`. This is for the middle of a sentence. */
export const parameterWords = (key) =>
  key.length <= 2 ? key.toUpperCase() : worded(key).toLowerCase();

export const shortName = (rule) => rule.slice(rule.indexOf(".") + 1);

export const ruleName = (rule) => worded(shortName(rule));

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function shown(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) {
    const items = value.map((item) => (Array.isArray(item) ? `(${shown(item)})` : shown(item)));
    return items.join(", ") || "none";
  }
  if (typeof value !== "object") return String(value).replace(/^-(?=\d)/, "−");
  return Object.entries(value)
    .map(([name, item]) => `${name} ${shown(item)}`)
    .join(", ");
}

/** A game's title, without what follows its colon. */
export const gameName = ({ name, title }) => title.split(":")[0].replace(/\.$/, "") || name;
