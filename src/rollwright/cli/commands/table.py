"""`rollwright table`."""

import click

from rollwright.campaign.requests.tables import table_called
from rollwright.cli import campaigns, options
from rollwright.cli.options import chosen
from rollwright.cli.terminal import file_named, print_file, print_json
from rollwright.formats.columns import columns
from rollwright.formats.files import in_memory
from rollwright.random_tables.contents import Skipped
from rollwright.words import counted, printable


@click.group(cls=options.Subcommands)
@options.campaign
def table() -> None:
    """Import, show, hide, remove and export a campaign's tables."""


@table.command("import")
@click.argument("file")
@click.option("--name", metavar="NAME", help="The one table to take, or what to call a lone one.")
@click.option("--hidden", is_flag=True, help="Keep them from the players.")
@click.option("--dry-run", is_flag=True, help="Say how it would be read, and keep nothing.")
@options.encoding
@options.changing
def import_(file: str, name: str | None, hidden: bool, dry_run: bool, encoding: str | None) -> None:
    """Add or replace the tables in a FILE: CSV, TSV, .xlsx, Markdown or plain text.

    \b
      rollwright table import notes.md
      rollwright roll road ahead
    """
    campaign = campaigns.opened()
    if not dry_run:
        campaigns.show(campaign.import_table(file, name=name, encoding=encoding, hidden=hidden))
        return
    read = campaign.read_tables(file, name=name, encoding=encoding)
    if chosen("json"):
        print_json(read)
        return
    for found in read["tables"]:
        replaces = " It would replace the one in use." * found["replaces"]
        print(printable(f"{found['name']}: {found['reading']}{replaces}"))
    for skipped in read["skipped"]:
        print(printable(str(Skipped(**skipped))))
    print("Nothing is kept.")


@table.command()
@click.argument("name", nargs=-1)
@options.campaign
@options.as_json
def show(name: tuple[str, ...]) -> None:
    """List the tables, or show the rows of one."""
    tables = campaigns.opened().tables()
    names = [table_called(" ".join(name), tables)] if name else list(tables)
    if chosen("json"):
        print_json([{"name": key, "rows": tables[key]} for key in names])
    elif not tables:
        print("There are no tables. Add one with `rollwright table import FILE`.")
    else:
        listing = [[key, counted(len(tables[key]) - 1, "row")] for key in names]
        rows = tables[names[0]] if name else listing
        print("\n".join(line.rstrip() for line in columns(rows, left=len(rows[0]))))


@table.command()
@click.argument("name", nargs=-1, required=True)
@options.changing
def remove(name: tuple[str, ...]) -> None:
    """Remove a table. `undo` brings it back."""
    campaigns.show(campaigns.opened().remove_table(" ".join(name)))


@table.command()
@click.argument("name", nargs=-1, required=True)
@options.changing
def hide(name: tuple[str, ...]) -> None:
    """Keep a table from the players. Your rolls on it are secret."""
    campaigns.show(campaigns.opened().hide_table(" ".join(name)))


@table.command()
@click.argument("name", nargs=-1, required=True)
@options.changing
def share(name: tuple[str, ...]) -> None:
    """Let the players roll a hidden table again."""
    campaigns.show(campaigns.opened().hide_table(" ".join(name), hidden=False))


@table.command()
@click.argument("name")
@click.argument("file", required=False)
@click.option("--output", metavar="FILE", help="The same as giving FILE.")
@options.campaign
def export(name: str, file: str | None, output: str | None) -> None:
    """Save a table to FILE, as its ending says, or print it as CSV."""
    campaign, file = campaigns.opened(), file_named(file, output)
    if file is None:
        print_file([in_memory(campaign.export_table, name, form="csv").decode()])
    else:
        campaign.export_table(name, file)
        print(printable(f"Saved {file}."))
