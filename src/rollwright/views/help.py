"""What is taught of games and rules, from their signatures and docstrings.

The catalog's JSON is made here. `formats.help` lays the same out for a terminal.
"""

from typing import Any

from rollwright.catalog.catalog import Catalog
from rollwright.rules.definition import Rule
from rollwright.rules.game import Game
from rollwright.rules.parameters import Parameter
from rollwright.values import plain, shown
from rollwright.words import capital, kebab, listed


def catalog_json(catalog: Catalog) -> dict[str, Any]:
    broken = [{"name": name, **error.as_dict()} for name, error in catalog.installed().broken]
    return {"games": list(map(game_json, catalog.games())), "broken": broken}


def game_json(game: Game) -> dict[str, Any]:
    rules = [
        {**rule_json(rule), "applies": rule in game.sheet.consequences}
        for rule in game.rules.values()
    ]
    told = {"name": game.name, "title": game.title, "guide": game.guide}
    return {**told, "hurts": game.sheet.hurt is not None, "rules": rules}


def rule_json(rule: Rule[..., Any]) -> dict[str, Any]:
    parameters = rule.signature.listed
    tallies = [p for p in rule.signature.parameters.values() if p not in parameters]
    unlisted = {f"^{tally.key}$": parameter_json(tally) for tally in tallies}
    summary, description = described(rule)
    return {
        "name": rule.name,
        "summary": summary,
        "description": description,
        "parameters": {
            "type": "object",
            "properties": {parameter.key: parameter_json(parameter) for parameter in parameters},
            "required": [parameter.key for parameter in parameters if parameter.required],
            "additionalProperties": False,
            **({"patternProperties": unlisted} if unlisted else {}),
        },
        "fields": {name: plain(values) for name, values in rule.signature.fields.items()},
        "successes": plain(rule.successes),
        "example": example(rule),
        "rulings": list(rule.rulings),
    }


def example(rule: Rule[..., Any]) -> str | None:
    needs_more = any(parameter.required for parameter in rule.signature.parameters.values())
    return f"{rule.name} {rule.example}".strip() if rule.example or not needs_more else None


def usage(parameter: Parameter) -> str:
    if parameter.required:
        return parameter.key
    if parameter.default is None or (
        isinstance(parameter.default, tuple) and not parameter.default
    ):
        return f"[{parameter.key}]"
    return parameter.write(parameter.default)


def meaning(parameter: Parameter) -> str:
    parts = ["Required" if parameter.required else "", parameter.help, parameter.kind.describe()]
    if parameter.beside:
        parts.append(f"one for each of `{kebab(parameter.beside)}`")
    return " ".join(f"{capital(part)}." for part in parts if part)


def values_of(rule: Rule[..., Any], field: str) -> str:
    words = [*rule.signature.open_fields[field], *map(shown, rule.signature.fields[field])]
    text = listed(words) or "see above"
    if field == "outcome" and rule.successes and rule.successes != ("success",):
        text += f". The chance of success counts {listed(map(shown, rule.successes), 'and')}"
    return f"{text}."


def described(rule: Rule[..., Any]) -> tuple[str, str]:
    """Its docstring's first paragraph, and the rest."""
    summary, _, description = (rule.__doc__ or "").partition("\n\n")
    return " ".join(summary.split()), description


def parameter_json(parameter: Parameter) -> dict[str, Any]:
    schema = {**parameter.kind.schema(), "description": parameter.help}
    if not parameter.required and parameter.default is not None:
        schema["default"] = plain(parameter.default)
    if parameter.beside:
        schema["x-each"] = kebab(parameter.beside)
    if parameter.like:
        schema["x-like"] = kebab(parameter.like)
    if source := parameter.source:
        schema["x-sheet"] = {
            "attribute": parameter.takes_attribute,
            "opponent": source.opponent,
            "each_attribute": source.each_attribute,
            "field": source.field if isinstance(source.field, str) else None,
        } | ({"most_attributes": source.attributes} if source.value else {})
    return schema
