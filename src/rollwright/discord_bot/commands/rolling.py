"""`/roll`, `/odds` and `/rules`, which work in any channel."""

import asyncio
from typing import Any, Literal

from discord import app_commands

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.play.actor import Entries
from rollwright.campaign.storage.audience import BLIND, PUBLIC
from rollwright.catalog.catalog import Catalog
from rollwright.discord_bot import completions
from rollwright.discord_bot.commands.words import DIALECT, REQUEST, DialectName, stated
from rollwright.discord_bot.hosting import whole_name
from rollwright.discord_bot.posts import blocks
from rollwright.discord_bot.visit import Interaction, Visit
from rollwright.errors import InvalidRequest
from rollwright.formats.help import game_text, rule_text
from rollwright.notation.whispers import is_whispered

_CHARACTER = "In a campaign, who rolls, if not your own character"
_COLUMNS = 72


@app_commands.command()
@app_commands.describe(
    request=REQUEST,
    character=_CHARACTER,
    visibility="Private: you and the referee. Secret: the referee's own. Blind: only the referee",
    times="Roll it so many times, with the usual choices",
    apply="In a campaign, let the result change the characters",
    dialect=DIALECT,
)
@app_commands.autocomplete(request=completions.request, character=completions.character)
async def roll(
    interaction: Interaction,
    request: str,
    character: str | None = None,
    visibility: Literal["public", "private", "secret", "blind"] = "public",
    times: app_commands.Range[int, 1, limits.PEOPLE] = 1,
    apply: bool = False,
    dialect: DialectName | None = None,
) -> None:
    """Roll dice or a rule"""
    async with Visit(interaction) as visit:
        if not visit.has_campaign:
            if character or apply or visibility == BLIND:
                raise InvalidRequest("That needs a campaign. `/campaign start` starts one.")
            is_public = visibility == PUBLIC and not is_whispered(request)
            asked = visit.place, visit.user, request, dialect, times, is_public
            await visit.show(*await asyncio.to_thread(visit.host.loose.roll, *asked))
            return
        seated = await visit.seated(joins=True)

        def action(seat: Campaign) -> Entries:
            return seat.roll(
                request,
                character=whole_name(seat, character),
                choices=[] if times == 1 and visibility != BLIND else None,
                visibility=visibility,
                times=times,
                apply=apply,
                dialect=dialect,
            )

        await visit.act(action, seated)


@app_commands.command()
@app_commands.describe(
    request=REQUEST,
    versus="Another request, to set beside it",
    character=_CHARACTER,
    of="Another field of the result, such as damage",
    given="Only when it is one of these: hit,kill or damage=5..",
    aim="Choose best for this: success, highest or lowest",
    estimate="Roll it many times, if exact odds take too long",
    private="Show it only to you",
    dialect=DIALECT,
)
@app_commands.autocomplete(
    request=completions.request, versus=completions.request, character=completions.character
)
async def odds(
    interaction: Interaction,
    request: str,
    versus: str | None = None,
    character: str | None = None,
    of: str | None = None,
    given: str | None = None,
    aim: str | None = None,
    estimate: bool = False,
    private: bool = False,
    dialect: DialectName | None = None,
) -> None:
    """Give the exact odds of dice or a rule"""
    async with Visit(interaction) as visit:
        options: dict[str, Any] = stated(of=of, given=given, aim=aim, dialect=dialect)
        options["requests"] = [request, versus] if versus else [request]
        seated = await visit.seated() if visit.has_campaign or character else None
        if seated:
            whose = await visit.relay.hosted.run(whole_name, seated.seat, character)
            options |= stated(character=whose)
        # The referee's may be of hidden characters.
        is_public = not (private or (seated and seated.is_referee))
        await visit.ask("estimate" if estimate else "odds", options, seated, is_public)


@app_commands.command()
@app_commands.describe(name="A game or a rule")
@app_commands.autocomplete(name=completions.game_or_rule)
async def rules(interaction: Interaction, name: str = "") -> None:
    """List the games, or teach one game or one rule"""
    async with Visit(interaction) as visit:
        game = await visit.with_seat(lambda seat: seat.game) if visit.has_campaign else None
        catalog = visit.host.loose.engine.reader.catalog
        await visit.show(blocks(await asyncio.to_thread(_taught, catalog, name, game), "rules"))


def _taught(catalog: Catalog, name: str, game: str | None) -> str:
    """A campaign's own game is taught by default, and its rules go by their short names."""
    name = ".".join(name.lower().split()[:2]) or game or ""
    if not name:
        return "\n".join(f"{one.name}: {one.title}" for one in catalog.games())
    if game and f"{game}.{name}" in catalog.game(game).rules:
        name = f"{game}.{name}"
    if "." in name:
        return rule_text(catalog.rule(name), _COLUMNS, "/roll")
    return game_text(catalog.game(name), _COLUMNS)


COMMANDS: list[Any] = [roll, odds, rules]
