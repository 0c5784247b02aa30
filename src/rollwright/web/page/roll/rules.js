// Which roll to make: a rule of the game, a table, a saved request, or another game's rule.

import { h } from "../core/dom.js";
import { inBrowser } from "../core/storage.js";
import { gameNamed, ownRules, ruleNamed, campaign } from "../core/campaign.js";
import { ruleName, worded } from "../core/words.js";
import { button, chip, fold, group, menuButton, prose } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { searchable } from "../ui/search.js";
import { chosenRule, chosenSaved, draft, emptySides } from "./draft.js";
import { parametersOf } from "./settings.js";

const AT_HAND = 3; // Of many rolls, a phone shows only those that were used last.
const FEW_TABLES = 12; // Of more, so does a laptop.
let recent = inBrowser.get("rules") ?? [];

const ofRule = (rule) => ({
  id: rule.name,
  name: ruleName(rule.name),
  text: rule.summary,
  rule: rule.name,
  saved: null,
});

/** Another game's rule is named with its game. */
const ofVisitor = (rule) => ({ ...ofRule(rule), name: worded(rule.name.replace(".", " ")) });

const savedChoices = () =>
  Object.entries(campaign.saved).map(([saved, text]) => ({
    id: `saved ${saved}`,
    name: worded(saved),
    text,
    rule: null,
    saved,
  }));

const tableChoices = () => gameNamed("table")?.rules.map(ofRule) ?? [];

const isChosen = ({ rule, saved }) =>
  saved ? saved === chosenSaved() : !chosenSaved() && rule === chosenRule()?.name;

function choose({ id, rule, saved }) {
  Object.assign(draft, { rule, saved, savedFor: emptySides() });
  const lacksRoller =
    chosenRule()?.needsRoller ||
    parametersOf(chosenRule()).some(({ sheet }) => sheet && !sheet.opponent);
  if (saved && lacksRoller && draft.player) draft.savedFor[0].keys = [draft.player];
  recent = [id, ...recent.filter((other) => other !== id)].slice(0, AT_HAND);
  inBrowser.set("rules", recent);
}

export function whichRoll() {
  const chosen = chosenRule();
  const tables = tableChoices();
  const inSight = tables.filter(
    ({ id }) => tables.length <= FEW_TABLES || recent.includes(id) || id === chosen?.name,
  );
  const own = [...ownRules().map(ofRule), ...inSight, ...savedChoices()];
  const visitors = recent.filter((id) => ruleNamed(id) && !own.some((one) => one.id === id));
  const choices = [...own, ...visitors.sort().map(ruleNamed).map(ofVisitor)];
  const ids = choices.map(({ id }) => id);
  const recentFirst = new Set([...recent.filter((id) => ids.includes(id)), ...ids]);
  const atHand = [...recentFirst].slice(0, AT_HAND);
  const spare = choices.filter(
    (choice) => ids.length > AT_HAND + 2 && !atHand.includes(choice.id) && !isChosen(choice),
  );
  const chips = choices.map((choice) =>
    chip(choice.name, isChosen(choice), () => choose(choice), {
      key: choice.id,
      class: spare.includes(choice) && "spare",
    }),
  );
  const about = chosenSaved()
    ? h("code", campaign.saved[chosenSaved()])
    : chosen && prose(chosen.summary);
  const all = ids.length + tables.length - inSight.length;
  const beside = [
    all > ids.length - spare.length && h("span.hint.at-hand", `${ids.length - spare.length} of ${all}`),
    button("All rolls", openAllRolls, { look: "link" }),
  ];
  return group("Roll", [h(".chips", { id: "rules" }, chips), about && h("p.hint.about", about)], {
    beside,
  });
}

function openAllRolls() {
  const search = searchable("Search the rolls");
  return openDialog("All rolls", (close) => {
    const pick = (choice) => {
      choose(choice);
      close();
    };
    const row = (choice) =>
      menuButton(choice.name, prose(choice.text), () => pick(choice), {
        "aria-current": isChosen(choice),
      });
    const list = (choices) => h(".packed.menu", choices.map(row));
    const folded = (game) => fold(game.title || game.name, list(game.rules.map(ofRule)));
    const searched = (choices) => search.list(choices, ({ id, text }) => `${id} ${text}`, list);
    const section = (heading, choices, drawn = list) =>
      choices.length > 0 && group(heading, drawn(choices));
    const others = campaign.games.filter(({ name }) => ![campaign.game, "table"].includes(name));
    const [own, tables, saved] = [ownRules().map(ofRule), tableChoices(), savedChoices()];
    const visitors = others.flatMap((game) => game.rules.map(ofVisitor));
    const all = [...own, ...tables, ...saved, ...visitors];
    return h(
      ".dialog-body.stack.searched",
      search.box(all.length),
      search.isInUse()
        ? searched(all)
        : h(
            ".stack",
            section("This game", own),
            section("Tables", tables, searched),
            section("Saved requests", saved),
            group("Other games", others.map(folded)),
          ),
    );
  });
}
