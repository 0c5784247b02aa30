"""`rollwright log`."""

from datetime import date, datetime
from typing import Any

import click

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.storage.entries import KINDS
from rollwright.campaign.storage.files import LOG_ENDINGS, log_text
from rollwright.cli import campaigns, options
from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_file, print_json, remark
from rollwright.formats.entries import summary
from rollwright.words import counted, printable, quoted

_A_PAGE = 20
_DIFFERS = 1


@click.command(cls=options.RequestCommand)
@click.argument("what", metavar="[ENTRY | verify]", required=False)
@click.option(
    "--last", type=options.CountType(1), help="Only the newest so many (20, unless exporting)."
)
@click.option("--all", "every", is_flag=True, help="List every entry.")
@click.option("--before", metavar="ENTRY", type=options.CountType(1), help="Only earlier entries.")
@click.option("--character", metavar="NAME", help="Only entries about this character.")
@click.option("--who", metavar="NAME", help="Only entries made by this person.")
@click.option("--search", "text", metavar="TEXT", help="Only requests that have this text.")
@click.option("--outcome", metavar="OUTCOME", help="Only this outcome.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="Only this kind.")
@click.option(
    "--since", metavar="TIME", help="Only from `today`, 2031-05-17 or 2031-05-17T19:00 on."
)
@click.option("--players", "shared", is_flag=True, help="Only what all the players have seen.")
@click.option("--player", metavar="NAME", help="Only what this player has seen.")
@click.option("--full", is_flag=True, help="Show each explanation.")
@click.option("--format", "form", type=click.Choice(LOG_ENDINGS), help="Print it as a file.")
@click.option("--output", metavar="FILE", help="Save it as .md, .csv or .json.")
@options.setting("--json", is_flag=True, help="Print a JSON list of entries.")
@options.campaign
@options.load
def log(
    what: str | None,
    last: int | None,
    every: bool,
    since: str | None,
    shared: bool,
    player: str | None,
    full: bool,
    form: str | None,
    output: str | None,
    **filters: Any,
) -> None:
    """List, search and export a campaign's log.

    `log verify` replays every roll from its faces, and reports any that now differ.

    \b
      rollwright log --character myra --since today
      rollwright log 12
      rollwright log --output evening.md
      rollwright log --players --output for-the-group.md
    """
    if shared and player is not None:
        raise click.UsageError("Give --players for what all have seen, or --player, not both.")
    if chosen("json") and form not in (None, "json"):
        remark(f"--format {form} is set aside, since --json is given too.")
    campaign, form = campaigns.opened(), "json" if chosen("json") else form
    is_players = shared or player is not None
    if what is not None and what.lower() == "verify":
        if last or since or output or is_players or any(filters.values()):
            raise click.UsageError("`log verify` replays every roll. It takes no filter or file.")
        raise click.exceptions.Exit(_verify(campaign))
    if is_players:
        campaign = campaign.seat(player=player)
    if what is not None:
        number, full, last = campaigns.entry_number(what), True, 1
        if number is not None:
            filters |= {"after": campaign.entry(number).id - 1, "before": number + 1}
    paged = last is None and not (every or form or output)
    filters |= {"last": _A_PAGE if paged else last, "since": _moment(since)}
    if output is not None:
        if form and not output.lower().endswith(f".{form}"):
            raise click.UsageError(f"A file's ending gives its format. End its name in .{form}.")
        campaign.export_log(output, **filters)
        print(printable(f"Saved {output}."))
        return
    entries = campaign.log(**filters)
    if form:
        print_file(log_text(entries, form))
    else:
        shown = 0
        for shown, entry in enumerate(entries, 1):
            print("\n" * (shown > 1) + str(entry) if full else summary(entry.view()))
        if not shown or (paged and shown == _A_PAGE):
            print(f"These are the last {shown}; --all lists every one." if shown else "No entries.")


def _moment(text: str | None) -> datetime | date | None:
    if text is None:
        return None
    try:
        return date.today() if text.lower() == "today" else datetime.fromisoformat(text)
    except ValueError:
        raise click.UsageError(f"{quoted(text)} is no time. Type `today` or 2031-05-17.") from None


def _verify(campaign: Campaign) -> int:
    rolls, differing = 0, []
    for entry, difference in campaign.verify():
        rolls += 1
        if difference:
            differing.append({"id": entry.id, "request": entry.request, "difference": difference})
    if chosen("json"):
        print_json({"rolls": rolls, "differing": differing})
    else:
        for found in differing:
            print(printable("#{id} {request}: {difference}".format(**found)))
        print(f"Replayed {counted(rolls, 'roll')}: {len(differing) or 'none'} now different.")
    return _DIFFERS if differing else 0
