"""Fill each `<!-- game: NAME -->` ... `<!-- end game -->` in the docs from the catalog."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from rollwright.catalog.catalog import Catalog
from rollwright.notation.expression import OURS
from rollwright.rules.definition import Rule
from rollwright.rules.game import Game
from rollwright.rules.kinds import Flag, ListOf, Text, WholeNumber
from rollwright.rules.parameters import Parameter
from rollwright.values import shown
from rollwright.views.help import described, usage
from rollwright.words import capital, kebab

DOCS = Path(__file__).parents[1] / "docs"
MARKED = re.compile(r"(<!-- game: (\S+) -->\n).*?(<!-- end game -->)", re.DOTALL)
NOTICE = "<!-- Written by scripts/docs. To change it, edit the game's source. -->"
_LEGEND = "Above, `[this]` is optional, and an outcome in bold counts as a success."


def pages() -> list[Path]:
    return [page for page in sorted(DOCS.rglob("*.md")) if MARKED.search(page.read_text("utf-8"))]


def refreshed(page: str) -> str:
    """A game's headings go one level below the last handwritten heading above its marker."""

    def fill(marked: re.Match[str]) -> str:
        above = re.findall(r"^(#+) ", MARKED.sub("", page[: marked.start()]), re.MULTILINE)
        game = Catalog((), OURS).game(marked[2])
        blocks = [NOTICE, *_game(game, f"{above[-1] if above else ''}#"), marked[3]]
        return marked[1] + "\n\n".join(filter(None, blocks))

    return MARKED.sub(fill, page)


def _game(game: Game, heading: str) -> list[str]:
    rules = list(game.rules.values())
    rulings = list(dict.fromkeys(text for rule in rules for text in rule.rulings))
    blocks = [game.guide.strip()]
    for rule in rules:
        blocks += [f"{heading} `{rule.name}`", *_rule(rule, rulings)]
    if rows := _glossary(rules):
        more = f"`rollwright rules {rules[0].name}` gives their limits too, and an example."
        table = "\n".join(["| Parameter | Meaning |", "|---|---|", *rows])
        blocks += [f"{heading} Parameters", f"{_LEGEND} {more}", table]
    if rulings:
        numbered = [f"{number}. {text}" for number, text in enumerate(rulings, 1)]
        blocks += [
            f"{heading} Rulings",
            "These are ours, where the book is unclear.",
            "\n".join(numbered),
        ]
    return blocks


def _rule(rule: Rule[..., Any], rulings: list[str]) -> list[str]:
    """What it does, and then what it takes and gives."""
    parameters = " ".join(map(_usage, rule.signature.parameters.values()))
    fields = (f"`{kebab(name)}`{_values(rule, name)}" for name in rule.signature.fields)
    facts = [f"- Takes `{parameters}`"] * bool(parameters) + [f"- Gives {', '.join(fields)}"]
    if numbers := sorted(rulings.index(text) + 1 for text in rule.rulings):
        facts[-1] += f". Ruling{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    return [" ".join(" ".join(described(rule)).split()), "\n".join(facts)]


def _usage(parameter: Parameter) -> str:
    return f"[{parameter.key}]" if parameter.default is False else usage(parameter)


def _values(rule: Rule[..., Any], field: str) -> str:
    wins = (rule.successes or ()) if field == "outcome" else ()
    values = rule.signature.fields[field]
    words = [f"**{shown(value)}**" if value in wins else shown(value) for value in values]
    if set(values) <= {False, True}:
        return ""
    return f" ({', '.join([*rule.signature.open_fields[field], *words])})"


def _glossary(rules: list[Rule[..., Any]]) -> list[str]:
    """Each parameter once. Where its meaning differs, the rarer ones name their rules."""
    meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for rule in rules:
        for parameter in rule.signature.parameters.values():
            meanings[parameter.key][_meaning(parameter)].append(rule.name.partition(".")[2])
    rows = []
    for key, uses in sorted(meanings.items()):
        usual, *others = sorted(uses, key=lambda meaning: -len(uses[meaning]))
        rarer = [f"In `{'`, `'.join(uses[meaning])}`: {meaning}" for meaning in others]
        text = ". ".join([capital(usual), *rarer]).replace("|", "\\|")
        rows.append(f"| `{key}` | {text} |")
    return rows


def _meaning(parameter: Parameter) -> str:
    """Its kind goes unsaid where it is a number, a flag or any text."""
    kind = parameter.kind.item if isinstance(parameter.kind, ListOf) else parameter.kind
    notes = ["a list"] * (kind is not parameter.kind)
    notes += [] if isinstance(kind, WholeNumber | Flag | Text) else [kind.describe()]
    return f"{parameter.help} ({': '.join(notes)})" if notes else parameter.help


if __name__ == "__main__":
    for page in pages():
        old = page.read_text("utf-8")
        if (new := refreshed(old)) != old:
            page.write_text(new, "utf-8", newline="\n")
            print(f"Rewrote {page.relative_to(DOCS.parent)}")
