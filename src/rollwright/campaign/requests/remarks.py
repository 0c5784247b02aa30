"""What a roll says of its people's sheets, where silence would mislead."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import BoundSide
from rollwright.rules.definition import Rule
from rollwright.values import plain
from rollwright.words import quoted, some_of

_MOST = 10


def conditions(party: Party, members: Iterable[Member]) -> list[str]:
    """Whoever the game says is in no state to take part, and whoever has conditions."""
    said = []
    for stats in map(party.stats, members):
        if words := stats.status:
            said.append(f"{stats.name} {words}.")
        if others := [one for one in stats.conditions if one not in words.casefold()]:
            said.append(f"{stats.name}'s conditions: {some_of(others)}.")
    return said


def passed_over(rule: Rule[..., Any], side: BoundSide, stated: Collection[str]) -> list[str]:
    """Fields that are named like a parameter, which the rule doesn't take from a sheet."""
    return list(_passed_over(rule, side, stated))[:_MOST]


def _passed_over(rule: Rule[..., Any], side: BoundSide, stated: Collection[str]) -> Iterator[str]:
    for parameter in rule.signature.parameters.values():
        if parameter.source or parameter.name in stated:
            continue
        for member, attributes, _ in side.people:
            key, value = parameter.key, member.fields.get(parameter.key)
            if value is not None and value != plain(parameter.default) and key not in attributes:
                yield (
                    f"{member.name}'s sheet has {quoted(f'{key}={value}')}, which was not used. "
                    "To use it, add it to the request."
                )
