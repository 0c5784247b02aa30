"""`/sheet`, `/party` and `/table`: what a campaign holds, and the files that it comes in."""

import asyncio
from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.play.actor import Entries
from rollwright.discord_bot import completions
from rollwright.discord_bot.commands.words import CHARACTERS, ENCODING, assignments, contents
from rollwright.discord_bot.posts import Post, blocks
from rollwright.discord_bot.visit import Interaction, Visit
from rollwright.formats.files import in_memory
from rollwright.formats.party import glance_text, sheet_text
from rollwright.words import printable

party = app_commands.Group(name="party", description="The campaign's characters")
table = app_commands.Group(name="table", description="The campaign's random tables")

_FILE = "CSV, TSV, .xlsx or Markdown"


@app_commands.command()
@app_commands.describe(character="If not your own")
@app_commands.autocomplete(character=completions.character)
async def sheet(interaction: Interaction, character: str | None = None) -> None:
    """Show a character's sheet, only to you"""
    async with Visit(interaction) as visit:
        found = await visit.with_seat(lambda seat: seat.sheet(character or None))
        await visit.show(blocks(sheet_text(found), "sheet"))


@party.command(name="show")
async def show_party(interaction: Interaction) -> None:
    """Show how everyone is doing, only to you"""
    async with Visit(interaction) as visit:
        characters = await visit.with_seat(lambda seat: seat.state()["characters"])
        lines = (f"{printable(one['name'])}: {glance_text(one)}".strip(": ") for one in characters)
        await visit.show(blocks("\n".join(lines) or "The party is empty.", "party"))


@party.command(name="import")
@app_commands.describe(file=_FILE, encoding=ENCODING)
async def import_party(
    interaction: Interaction, file: discord.Attachment, encoding: str | None = None
) -> None:
    """Add or update characters from a spreadsheet"""
    await _import(
        interaction,
        file,
        lambda seat, data: seat.import_party(data, file=file.filename, encoding=encoding),
    )


@party.command()
async def example(interaction: Interaction) -> None:
    """Add the game's example party"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.import_example_party())


@party.command(name="set")
@app_commands.describe(
    characters=CHARACTERS,
    fields="Such as dex=15 level+=1 hidden=no. An empty value takes a field away",
    new="Add her, though her name is a part of another's",
)
@app_commands.autocomplete(characters=completions.characters)
async def set_(interaction: Interaction, characters: str, fields: str, new: bool = False) -> None:
    """Change a character, or add one"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.set_character(characters, assignments(fields), new=new))


@party.command()
@app_commands.describe(character="Whom to copy", copies="How many to add")
@app_commands.autocomplete(character=completions.character)
async def copy(
    interaction: Interaction, character: str, copies: app_commands.Range[int, 1, limits.PEOPLE] = 1
) -> None:
    """Add more characters like one: Goblin 2, Goblin 3 and so on"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.copy_character(character, copies))


@party.command()
@app_commands.describe(character="Whom to rename", to="Her new name")
@app_commands.autocomplete(character=completions.character)
async def rename(interaction: Interaction, character: str, to: str) -> None:
    """Give a character another name"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.rename_character(character, to))


@party.command(name="remove")
@app_commands.describe(characters=CHARACTERS)
@app_commands.autocomplete(characters=completions.characters)
async def remove_characters(interaction: Interaction, characters: str) -> None:
    """Remove characters"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.remove_character(characters))


@party.command()
@app_commands.describe(format="The kind of file")
async def export(interaction: Interaction, format: Literal["csv", "xlsx", "md"] = "csv") -> None:
    """Get the characters as a file, to edit and import again"""
    async with Visit(interaction) as visit:
        data = await visit.with_seat(lambda seat: in_memory(seat.export_party, form=format))
        if len(data) > interaction.filesize_limit:
            raise limits.past(interaction.filesize_limit, "bytes in a file on Discord")
        await visit.show([Post("The party.", file=(f"party.{format}", data))])


@table.command(name="show")
async def show_tables(interaction: Interaction) -> None:
    """List the tables. Roll one by its name"""
    async with Visit(interaction) as visit:
        names = await visit.with_seat(lambda seat: seat.state()["tables"])
        text = "\n".join(map(printable, names)) or "There are no tables."
        await visit.show(blocks(text, "tables"))


@table.command(name="import")
@app_commands.describe(
    file=_FILE,
    name="Picks one of several tables, or names a lone one",
    hidden="Keep it from the players",
    encoding=ENCODING,
)
async def import_table(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None = None,
    hidden: bool = False,
    encoding: str | None = None,
) -> None:
    """Add the random tables in a file"""
    await _import(
        interaction,
        file,
        lambda seat, data: seat.import_table(
            data, name=name, file=file.filename, hidden=hidden, encoding=encoding
        ),
    )


@table.command(name="remove")
@app_commands.describe(name="The table's")
@app_commands.autocomplete(name=completions.table)
async def remove_table(interaction: Interaction, name: str) -> None:
    """Remove a table"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.remove_table(name))


async def _import(
    interaction: Interaction, file: discord.Attachment, read: Callable[[Campaign, bytes], Entries]
) -> None:
    """In neither the campaign's thread nor `once`, where a large file would hold up the rolls."""
    async with Visit(interaction) as visit:
        seat = (await visit.as_referee()).seat  # Before anything is fetched.
        await visit.show_referee(await asyncio.to_thread(read, seat, await contents(file)))


COMMANDS: list[Any] = [sheet, party, table]
