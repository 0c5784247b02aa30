"""The words that may come next in a request: rules, characters, attributes and parameters."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.characters.names import name_key


def next_words(
    catalog: Mapping[str, Any], campaign: Campaign | None, before: Sequence[str], start: str
) -> list[str]:
    """All that may follow `before`, for a front end to match with the `start` of a word.

    `campaign` may be a seat, with its `catalog`, and then nothing hidden from it is offered.
    """
    return list(dict.fromkeys(_offers(catalog, campaign, before, "=" in start)))


def _on_sheets(campaign: Campaign, before: Sequence[str]) -> Iterator[str]:
    """Everyone, with her numbers. Whoever is named also has her weapons, and what is worked out."""
    said = set(map(name_key, before))
    for character in campaign.party():
        yield (key := name_key(character["name"]))
        yield from (field for field, value in character["fields"].items() if type(value) is int)
        if key in said:
            tiles = (tile for part in campaign.sheet(key)["sections"] for tile in part["tiles"])
            yield from (tile["attribute"] for tile in tiles if tile["rule"] and tile["attribute"])


def _offers(
    catalog: Mapping[str, Any], campaign: Campaign | None, before: Sequence[str], has_key: bool
) -> Iterator[str]:
    rules = {rule["name"]: rule for game in catalog["games"] for rule in game["rules"]}
    if campaign:
        own = (name for name in list(rules) if name.startswith(f"{campaign.game}."))
        rules |= {name.partition(".")[2]: rules[name] for name in own}
    if not before:
        yield from [*rules, *(campaign.saved_requests() if campaign else ())]
        return
    if campaign:
        yield from _on_sheets(campaign, before)
    rule = rules.get(before[0].lower())
    for key, schema in rule["parameters"]["properties"].items() if rule else ():
        is_flag = schema.get("type") == "boolean"
        choices = map(str, schema.get("anyOf", [schema])[0].get("enum", ()))
        values = ["false", "true"] if is_flag else list(choices)
        if has_key:
            yield from (f"{key}={value}" for value in values)
        elif is_flag:
            yield key
        else:
            yield from [f"{key}=", *(value for value in values if value[:1].isalpha())]
