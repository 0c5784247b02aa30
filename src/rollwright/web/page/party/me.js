// The character that this player plays.

import { character, campaign } from "../core/campaign.js";
import { isReferee, seat } from "../core/seat.js";
import { inBrowser, inTab } from "../core/storage.js";
import { draft, setCharacters } from "../roll/draft.js";

export const NOBODY = "";
let key = null;

/** Those that are hers by a link of her own. */
export const myCharacters = () =>
  campaign.characters.filter(({ player }) => seat.player && player === seat.player);

export const freeCharacters = () => campaign.characters.filter((one) => one.may_roll && !one.player);

export function me() {
  if (isReferee()) return undefined;
  const hers = seat.player ? myCharacters() : freeCharacters();
  return hers.find((one) => one.key === key) ?? (seat.player ? hers[0] : undefined);
}

export const isMine = (other) =>
  seat.player ? character(other)?.player === seat.player : other === me()?.key;

export const mustPickMe = () =>
  !isReferee() && !seat.player && campaign.characters.length > 0 && key !== NOBODY && !me();

/** A body with the name for the log. A link of her own names her by itself. */
export const signed = (body) => (me() && !seat.player ? { ...body, who: me().name } : body);

export function recallMe() {
  key = inTab.get("me") ?? inBrowser.get("me");
}

export function become(chosen) {
  key = chosen;
  inTab.set("me", key);
  inBrowser.set("me", key);
  followMe();
}

/** Her character may be given to another, renamed or removed. The form then starts afresh. */
export function followMe() {
  const now = me()?.key ?? null;
  if (now === draft.player) return;
  if (!draft.player && !inTab.get("mode")) draft.mode = "sheet";
  Object.assign(draft, { player: now, whose: now, tile: null });
  setCharacters({ chosen: draft.sides[0] }, now ? [now] : []);
  if (draft.savedFor[0].keys.length) draft.savedFor[0].keys = now ? [now] : [];
}
