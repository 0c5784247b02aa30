// The referee's first visit: a game, and then characters.

import { once } from "../core/once.js";
import { h } from "../core/dom.js";
import { log } from "../core/log.js";
import { isReferee } from "../core/seat.js";
import { inTab } from "../core/storage.js";
import { gameNamed, campaign } from "../core/campaign.js";
import { counted, gameName, ruleName } from "../core/words.js";
import { addButton, exampleButton, uploadButton } from "../party/editing.js";
import { button, linkRow, menuButton, prose } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

const NAMED_RULES = 4;
let [isSkipped, isChoosing] = [inTab.get("skipped"), false];

export const isNewCampaign = () =>
  isReferee() && !campaign.characters.length && (isChoosing || (!log.last && !isSkipped));

export function changeGame() {
  isChoosing = true;
}

function skip() {
  [isSkipped, isChoosing] = [true, false];
  inTab.set("skipped", true);
}

const heading = (step, title, text) =>
  h(".welcome", h("p.label", `Step ${step} of 2`), h("h2", title), h("p", prose(text)));

function gameCard({ name, title, rules }) {
  const choose = () =>
    attempt("game", async () => {
      if (await once("game", { game: name }, { method: "PUT" })) isChoosing = false;
    });
  const names = rules.slice(0, NAMED_RULES).map((rule) => ruleName(rule.name));
  const more =
    rules.length > NAMED_RULES ? ` and ${counted(rules.length - NAMED_RULES, "other roll")}` : "";
  return menuButton(gameName({ name, title }), [names.join(", "), more], choose);
}

function games() {
  const richestFirst = campaign.games
    .filter(({ name }) => name !== "table")
    .sort((a, b) => b.rules.length - a.rules.length);
  return h(
    ".stack.broad",
    { key: "games" },
    heading(
      1,
      "What are you playing?",
      "The game decides the sheets, and which rolls are a tap away. Plain dice work in all of them.",
    ),
    h(".packed.menu.games", richestFirst.map(gameCard)),
    linkRow(campaign.game ? "Keep the game as it is" : "Just roll dice for now", skip),
  );
}

const characters = () =>
  h(
    ".stack.narrow",
    { key: "characters" },
    heading(
      2,
      "Who is in the party?",
      `${gameName(gameNamed(campaign.game))}. A sheet is a CSV or Excel file with a row for each character and a \`name\` column.`,
    ),
    h(".stack.starts", exampleButton("primary"), uploadButton(), addButton()),
    h(
      ".row.apart",
      button("Pick another game", changeGame, { look: "link" }),
      button("Skip for now", skip, { look: "link" }),
    ),
  );

export const welcomeView = () => (campaign.game && !isChoosing ? characters() : games());
