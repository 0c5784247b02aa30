"""What Discord offers while an option is typed. It comes from the seat of whoever types."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from discord.app_commands import Choice

from rollwright.campaign.characters.names import name_key
from rollwright.chatting import chat_length
from rollwright.completing import next_words
from rollwright.discord_bot import bounds
from rollwright.discord_bot.hosting import Seated
from rollwright.discord_bot.posts import cut
from rollwright.discord_bot.visit import Interaction, place_of, user_of
from rollwright.errors import InvalidRequest, RollwrightError
from rollwright.formats.entries import summary
from rollwright.words import printable

_SECONDS = bounds.ACKNOWLEDGE_SECONDS * 2 / 3  # A completion can't be deferred.

Offers = list[Choice[str]]


async def request(interaction: Interaction, typed: str) -> Offers:
    """A choice takes the place of the whole line, so each is the line with one more word."""
    *before, start = f"{typed}.".split()
    start, named = start[:-1], interaction.namespace.character

    def words(seated: Seated) -> list[str]:
        found = next_words(seated.seat.catalog(), seated.seat, before, start)
        if before:
            return _likeliest_first(seated, before, named, found)
        ours = f"{seated.seat.game}."  # These go by their short names, which come first.
        found = [word for word in found if not word.startswith(ours) or "." in start]
        return sorted(found, key=lambda word: "." in word)

    def loose_words() -> list[str]:
        return next_words(interaction.client.loose.catalog, None, before, start)

    offered = [word for word in await _from(interaction, words, loose_words) if word not in before]
    lines = [" ".join([*before, word]) for word in _matching(offered, start)]
    # What she has typed is first, so that Enter sends it as it is.
    return _choices([typed.strip(), *lines])


def _likeliest_first(
    seated: Seated, before: list[str], named: str | None, found: list[str]
) -> list[str]:
    """What the roller's sheet has for this rule, characters, parameters, and then the rest."""
    rule, *words = map(str.lower, before)
    party = {name_key(name): name for name in _characters(seated)}
    roller, sections = party.get(name_key(named or "") or "".join(words[:1])), []
    with suppress(InvalidRequest):  # She names nobody, and has no character of her own.
        sections = seated.seat.sheet(roller)["sections"]
    tiles = [tile for part in sections for tile in part["tiles"] if tile["rule"]]
    its = (
        tile["attribute"] for tile in tiles if tile["rule"] in (rule, f"{seated.seat.game}.{rule}")
    )
    found = sorted(found, key=lambda word: (word not in party, not word.endswith("=")))
    return list(filter(None, [*its, *found, *(tile["attribute"] for tile in tiles)]))


async def character(interaction: Interaction, typed: str) -> Offers:
    return _choices(_matching(await _from(interaction, _characters), typed))


async def characters(interaction: Interaction, typed: str) -> Offers:
    """The last of several names, which have commas between them."""
    *before, start = (name.strip() for name in typed.split(","))
    names = [name for name in await _from(interaction, _characters) if name not in before]
    names = names if before or not names else [*names, "everyone"]
    lines = (", ".join([*before, name]) for name in _matching(names, start))
    return _choices([*lines, typed.strip()])


async def free_character(interaction: Interaction, typed: str) -> Offers:
    def free(seated: Seated) -> list[str]:
        everyone = seated.seat.state()["characters"]
        return [one["name"] for one in everyone if one["may_roll"] and not one["player"]]

    return _choices(_matching(await _from(interaction, free), typed))


def _characters(seated: Seated) -> list[str]:
    return [one["name"] for one in seated.seat.party()]


def _of_state(key: str) -> Callable[[Interaction, str], Awaitable[Offers]]:
    async def complete(interaction: Interaction, typed: str) -> Offers:
        found = await _from(interaction, lambda seated: list(seated.seat.state()[key]))
        names = [one if isinstance(one, str) else one["name"] for one in found]
        return _choices(_matching(names, typed))

    return complete


player: Any = _of_state("players")
table: Any = _of_state("tables")
condition: Any = _of_state("usual_conditions")


async def game(interaction: Interaction, typed: str) -> Offers:
    games = await _games(interaction)
    titles = {f"{one['name']}: {one['title']}": one["name"] for one in games}
    return [
        Choice(name=cut(title, bounds.CHOICE_CHARACTERS), value=titles[title])
        for title in _matching(titles, typed)
        if chat_length(titles[title]) <= bounds.CHOICE_CHARACTERS
    ][: bounds.COMPLETIONS]


async def game_or_rule(interaction: Interaction, typed: str) -> Offers:
    games = await _games(interaction)
    rules = (rule["name"] for one in games for rule in one["rules"])
    return _choices(_matching([*(one["name"] for one in games), *rules], typed))


async def _games(interaction: Interaction) -> list[Any]:
    return list(await asyncio.to_thread(lambda: interaction.client.loose.catalog["games"]))


async def entry(interaction: Interaction, typed: str) -> list[Choice[int]]:
    """By the numbers of her own log, since the channel's messages show none."""

    def latest(seated: Seated) -> list[tuple[int, str]]:
        entries = reversed(list(seated.seat.log(last=4 * bounds.COMPLETIONS)))
        # Without its time, which is the bot's local one.
        return [(one.id, f"#{one.id} {summary(one.view()).split('  ', 2)[2]}") for one in entries]

    return [
        Choice(name=cut(text, bounds.CHOICE_CHARACTERS), value=number)
        for number, text in await _from(interaction, latest)
        if str(typed).casefold() in text.casefold()
    ][: bounds.COMPLETIONS]


async def _from(
    interaction: Interaction,
    hers: Callable[[Seated], list[Any]],
    otherwise: Callable[[], list[Any]] = list,
) -> list[Any]:
    """Nothing, if the campaign is busy or refuses."""
    relay, user = interaction.client.channels.of(place_of(interaction)), user_of(interaction.user)
    with suppress(RollwrightError, TimeoutError):
        async with asyncio.timeout(_SECONDS):
            if relay is None:
                return await asyncio.to_thread(otherwise)
            return await relay.hosted.run(lambda: hers(relay.hosted.seated(user)))
    return []


def _matching(words: Iterable[str], start: str) -> list[str]:
    """Those that begin with it, and then those that have it."""
    start = start.strip().casefold()
    found = [word for word in words if start in word.casefold()]
    return sorted(found, key=lambda word: not word.casefold().startswith(start))


def _choices(texts: Iterable[str]) -> Offers:
    """One that is too long is left out: cut short, it would be another request."""
    fitting = (
        text
        for text in dict.fromkeys(texts)
        if 0 < chat_length(text) <= bounds.CHOICE_CHARACTERS and printable(text) == text
    )
    return [Choice(name=text, value=text) for text in islice(fitting, bounds.COMPLETIONS)]
