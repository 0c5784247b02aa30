"""`rollwright party`."""

import click

from rollwright.cli import campaigns, options
from rollwright.cli.options import chosen
from rollwright.cli.terminal import file_named, print_file, print_json
from rollwright.formats.files import in_memory
from rollwright.formats.party import party_text, sheet_text
from rollwright.words import printable


@click.group(cls=options.Subcommands)
@options.campaign
def party() -> None:
    """Import, show, change and export a campaign's characters."""


@party.command("import")
@click.argument("sheet")
@options.encoding
@options.changing
def import_(sheet: str, encoding: str | None) -> None:
    """Add or update characters from a SHEET: CSV, TSV, .xlsx or a Markdown table."""
    campaigns.show(campaigns.opened().import_party(sheet, encoding=encoding))


@party.command()
@options.characters("name")
@options.showing
def show(name: tuple[str, ...]) -> None:
    """Show everyone, or one character."""
    campaign = campaigns.opened()
    characters = [campaign.character(" ".join(name))] if name else campaign.party()
    if chosen("json"):
        print_json(characters)
    elif characters:
        print(party_text(characters))
    else:
        print("The party is empty. Add to it with `rollwright party import SHEET`.")


@party.command("set")
@options.characters("words", metavar="WHO FIELD=VALUE...", required=True)
@click.option("--new", is_flag=True, help="Add her, though her name is a part of another's.")
@options.changing
def set_(words: tuple[str, ...], new: bool) -> None:
    """Change a character, or add one. An empty value takes a field away.

    \b
      rollwright party set Myra dex=15 level=4
      rollwright party set Myra level+=1 hps-=3
      rollwright party set Myra state=
      rollwright party set team:raiders hidden=no
    """
    split = next((place for place, word in enumerate(words) if "=" in word), len(words))
    if not split or split == len(words):
        raise click.UsageError(
            "Give a name and then its fields: `rollwright party set Myra dex=15`."
        )
    fields = campaigns.assignments(words[split:])
    campaign, name = campaigns.opened(), " ".join(words[:split])
    campaigns.show(campaign.set_character(name, fields, new=new))


@party.command()
@options.characters("name", required=True)
@options.changing
def remove(name: tuple[str, ...]) -> None:
    """Remove characters. `undo` brings them back."""
    campaigns.show(campaigns.opened().remove_character(campaigns.names(name)))


@party.command()
@options.characters("name", required=True)
@click.option("--copies", type=options.CountType(1), default=1, help="How many to add.")
@options.changing
def copy(name: tuple[str, ...], copies: int) -> None:
    """Add more characters like one: Goblin 2, Goblin 3 and so on."""
    campaigns.show(campaigns.opened().copy_character(" ".join(name), copies))


@party.command()
@click.argument("name")
@click.argument("to", metavar="NEW_NAME")
@options.changing
def rename(name: str, to: str) -> None:
    """Give a character another name. She keeps her log, her player and her turn."""
    campaigns.show(campaigns.opened().rename_character(name, to))


@party.command()
@options.characters("name", required=True)
@options.showing
def sheet(name: tuple[str, ...]) -> None:
    """Show one character's whole sheet, with what the game works out."""
    found = campaigns.opened().sheet(" ".join(name))
    if chosen("json"):
        print_json(found)
    else:
        print(sheet_text(found))


@party.command()
@options.changing
def example() -> None:
    """Add the game's example party."""
    campaigns.show(campaigns.opened().import_example_party())


@party.command()
@click.argument("file", required=False)
@click.option("--output", metavar="FILE", help="The same as giving FILE.")
@options.campaign
@options.load
def export(file: str | None, output: str | None) -> None:
    """Save the party to FILE, as its ending says, or print it as CSV."""
    campaign, file = campaigns.opened(), file_named(file, output)
    if file is None:
        print_file([in_memory(campaign.export_party, form="csv").decode()])
    else:
        campaign.export_party(file)
        print(printable(f"Saved {file}."))
