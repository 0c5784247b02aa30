"""`rollwright campaign`."""

import os
import shlex
from pathlib import Path

import click

from rollwright.campaign.campaign import Campaign
from rollwright.cli import campaigns, options
from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_json
from rollwright.words import counted, printable


@click.group(cls=options.Subcommands)
@options.campaign
def campaign() -> None:
    """Start a campaign, back it up or restore it, and keep its saved requests and house rules."""


@campaign.command()
@click.argument("file")
@click.option("--game", required=True, metavar="GAME", help="`rollwright rules` lists the games.")
@options.dialect
@options.load
def new(file: str, game: str) -> None:
    """Start a campaign in a new FILE."""
    load = chosen("load")
    with Campaign.create(file, game, dialect=chosen("dialect"), load=load) as made:
        print(printable(f"Started {file}, a campaign of {made.game}. Next:"))
    print(_export_line("ROLLWRIGHT_CAMPAIGN", str(Path(file))))
    if load:
        print(_export_line("ROLLWRIGHT_LOAD", os.pathsep.join(load)))
    print("  rollwright party import SHEET")


def _export_line(name: str, value: str) -> str:
    """The command that sets it, in PowerShell on Windows."""
    if os.name == "nt":
        return printable(f"  $env:{name} = '" + value.replace("'", "''") + "'")
    return printable(f"  export {name}={shlex.quote(value)}")


@campaign.command()
@options.campaign
@options.as_json
def show() -> None:
    """Show its game, house rules and saved requests."""
    kept = campaigns.opened()
    house, saved = kept.house_rules(), kept.saved_requests()
    characters, entries = campaigns.party_size(), sum(entry.id for entry in kept.log(last=1))
    if chosen("json"):
        counts = {"characters": characters, "entries": entries}
        print_json({"game": kept.game, **counts, "house": house, "saved": saved})
        return
    logged = counted(entries, "log entry", "log entries")
    game = kept.game or "no game yet"
    print(printable(f"A campaign of {game}: {counted(characters, 'character')}, {logged}."))
    for title, lines in (
        ("House rules", [f"{key}={value}" for key, value in house.items()]),
        ("Saved requests", [f"{name}: {request}" for name, request in saved.items()]),
    ):
        if lines:
            print(title, *(f"  {printable(line)}" for line in lines), sep="\n")


@campaign.command()
@click.argument("files", metavar="[CAMPAIGN] COPY", nargs=-1, required=True)
@options.campaign
def backup(files: tuple[str, ...]) -> None:
    """Make a consistent COPY, even while it is in use."""
    if len(files) > 2:
        raise click.UsageError("Give the name of the copy: `rollwright campaign backup COPY`.")
    if len(files) == 2:
        click.get_current_context().meta["campaign"] = files[0]
    campaigns.opened().backup(files[-1])
    print(printable(f"Copied to {files[-1]}."))


@campaign.command()
@click.argument("backup")
@options.campaign
def restore(backup: str) -> None:
    """Go back to a BACKUP. What it replaces is kept under another name."""
    if not (path := chosen("campaign")):
        raise click.UsageError("Name the campaign to restore: add `--campaign FILE`.")
    kept = Campaign.restore(path, backup)
    print(printable(f"Restored {path} from {backup}."))
    if kept:
        print(printable(f"What it replaced is kept as {kept}."))
        print("If it is being served, or is open in another program, start that again.")


@campaign.command()
@click.argument("name")
@click.argument("request", nargs=-1, required=True)
@options.dialect
@options.changing
def save(name: str, request: tuple[str, ...]) -> None:
    """Save a REQUEST, to roll it by NAME.

    \b
      rollwright campaign save venom save-toxin intensity=9
      rollwright roll venom myra
    """
    campaigns.show(campaigns.opened().save_request(name, options.joined(request)))


@campaign.command()
@click.argument("name")
@options.changing
def forget(name: str) -> None:
    """Forget a saved request."""
    campaigns.show(campaigns.opened().save_request(name, None))


@campaign.command()
@click.argument("rules", metavar="KEY=VALUE...", nargs=-1, required=True)
@options.changing
def house(rules: tuple[str, ...]) -> None:
    """Set house rules: this campaign's own defaults. An empty value ends one.

    \b
      rollwright campaign house strict=true shock.at-half=false
      rollwright campaign house strict=
    """
    campaigns.show(campaigns.opened().set_house_rules(campaigns.assignments(rules)))
