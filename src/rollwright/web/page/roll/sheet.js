// A character's sheet, as the place to roll from. A tap on a part of it opens that roll's form.

import { campaign, character } from "../core/campaign.js";
import { draw, h } from "../core/dom.js";
import { layoutOf } from "../core/layouts.js";
import { isReferee } from "../core/seat.js";
import { inTab } from "../core/storage.js";
import { ruleName, shown } from "../core/words.js";
import { openEditor } from "../party/editing.js";
import { isMine, me } from "../party/me.js";
import { changeButtons, gauges, state } from "../party/sheet.js";
import { startButton } from "../turns/starting.js";
import { button, group, prose } from "../ui/controls.js";
import { characterChips } from "../ui/people.js";
import { searchable } from "../ui/search.js";
import { draft, setCharacters, setHelpers } from "./draft.js";

const [MANY_TILES, SHORT] = [45, 6];
const search = searchable("Find on the sheet", 1_000);
let scrolled = 0;

export const rollable = () => campaign.characters.filter((one) => one.may_roll);

const shownCharacter = () =>
  rollable().find(({ key }) => key === draft.whose) ?? me() ?? rollable()[0];

const keyOf = ({ rule, attribute, label }) => `${rule} ${attribute} ${label}`;

/** The part that was tapped, as her sheet has it now. Null once she has lost it. */
function stillTapped({ whose, tile }) {
  if (!tile || !character(whose)?.may_roll) return null;
  const tiles = layoutOf(whose)?.sections.flatMap((section) => section.tiles);
  const now = tiles?.find((one) => keyOf(one) === keyOf(tile));
  return now ? Object.assign(tile, now) : null;
}

/** Whether the sheet itself is in sight, and no roll's form. */
export function isBrowsing() {
  if (draft.mode === "sheet" && !rollable().length) draft.mode = "rules";
  draft.tile = stillTapped(draft);
  return draft.mode === "sheet" && !draft.tile;
}

export function setMode(mode) {
  Object.assign(draft, { mode, tile: null });
  inTab.set("mode", mode);
}

export function recallMode() {
  draft.mode = inTab.get("mode") ?? draft.mode;
}

export function showSheet(key) {
  setMode("sheet");
  draft.whose = key;
}

const view = () => document.querySelector(".view");

/** A target is kept from one attack to the next, while she lives. */
function openTile(one, tile) {
  const [ours, theirs] = draft.sides;
  const isAgain = draft.rule === tile.rule && String(ours.keys) === one.key;
  const targets = theirs.keys.filter((key) => isAgain && !character(key)?.is_dead);
  Object.assign(draft, { whose: one.key, tile, rule: tile.rule, saved: null });
  Object.assign(ours, { attributes: tile.attribute ? [tile.attribute] : [], several: false });
  Object.assign(theirs, { keys: targets, attributes: [], several: isAgain && theirs.several });
  setCharacters({ chosen: ours }, [one.key]);
  setHelpers([]);
  scrolled = view().scrollTop;
  draw();
  view().scrollTop = 0;
  document.getElementById("tile")?.focus({ preventScroll: true });
}

export function closeTile() {
  if (!draft.tile) return;
  draft.tile = null;
  draw();
  if (document.querySelector(".tiles")) view().scrollTop = scrolled;
}

export function tileHead() {
  const { label, text, rule, attribute } = draft.tile;
  const about = [character(draft.whose).name, attribute && ruleName(rule), text].filter(Boolean);
  return h(
    ".tile-head.level",
    button("Sheet", closeTile, { look: "small", drawing: "left", "aria-label": "Back to the sheet" }),
    h(".titles", h("h3", { id: "tile", tabindex: -1 }, label), h("p.hint.name", about.join(" · "))),
  );
}

const isOwnRoll = ({ key }, attribute) => Object.hasOwn(layoutOf(key).own_rolls, attribute);

function tileView(one, tile) {
  const { label, text, rule, attribute, problem } = tile;
  const isFigure = text !== "" && text.length <= SHORT && !isOwnRoll(one, attribute);
  const parts = [h("span", label), " ", text && h(isFigure ? "b" : "small", shown(text))];
  const looks = { key: keyOf(tile), class: !isFigure && "wordy" };
  if (!rule) return h(".tile.still", looks, parts, problem && h("small", prose(problem)));
  return h("button.tile", { ...looks, type: "button", onclick: () => openTile(one, tile) }, parts);
}

function sections(one) {
  const layout = layoutOf(one.key);
  if (!layout) return h("p.hint", "Fetching the sheet…");
  const all = layout.sections.flatMap(({ tiles }) => tiles);
  if (!all.length) return h("p.hint", "This sheet has nothing to roll yet.");
  const grid = (tiles) =>
    h(
      ".tiles",
      tiles.map((tile) => tileView(one, tile)),
    );
  const isLong = all.length > MANY_TILES;
  // The first has her attacks, which must stay in sight on a phone.
  const [first, ...rest] = layout.sections.map(({ title, tiles }) =>
    group(title, grid(tiles), { key: title }),
  );
  return [
    first,
    isLong && search.box(all.length),
    isLong && search.isInUse() ? search.list(all, ({ label }) => label, grid) : rest,
  ];
}

export function sheetView() {
  const one = shownCharacter();
  const offered = rollable().filter((other) => !me() || other === one || isMine(other.key));
  const edit = { look: "small", "aria-label": `Edit ${one.name}` };
  return [
    (offered.length > 1 || !me()) &&
      group("Whose sheet", characterChips(offered, [one.key], showSheet), {
        beside: isReferee() && startButton("link"),
      }),
    h(
      ".packed.vitals",
      { key: one.key },
      gauges(one),
      state(one),
      h(".row", changeButtons(one), one.may_change && button("Edit", () => openEditor(one), edit)),
    ),
    sections(one),
  ];
}
