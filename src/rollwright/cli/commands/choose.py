"""`rollwright choose`."""

from functools import partial
from typing import Any

import click

from rollwright.cli import campaigns, options
from rollwright.cli.asking import check_dice, with_choices, with_dice
from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_json
from rollwright.errors import Conflict
from rollwright.formats.explanation import explanation
from rollwright.remedies import Do
from rollwright.views.roll import Line, RollView
from rollwright.words import printable, quoted


@click.command(cls=options.RequestCommand)
@click.argument("option", nargs=-1)
@click.option("--roll", metavar="ID", help="Which roll, if several wait.")
@click.option("--usual", is_flag=True, help="End it with the usual options.")
@options.aim
@click.option("--withdraw", is_flag=True, help="Forget it, and its dice.")
@options.throwing
@options.changing
def choose(
    option: tuple[str, ...], roll: str | None, usual: bool, aim: str | None, withdraw: bool
) -> None:
    """Go on with a roll that waits for a choice. With nothing else, list those that do.

    \b
      rollwright choose push
      rollwright choose --aim success
    """
    check_dice()
    if sum([bool(option), usual, aim is not None, withdraw]) > 1:
        raise click.UsageError("Give only one of an OPTION, --usual, --aim and --withdraw.")
    has_dice = chosen("faces") is not None or chosen("ask") or chosen("seed") is not None
    if has_dice and not (option or usual or aim is not None):
        raise click.UsageError("Dice are for going on with it. Give an OPTION, --usual or --aim.")
    campaign = campaigns.opened()
    if option:
        campaigns.show(with_choices(partial(campaign.choose, roll, " ".join(option))))
    elif usual or aim is not None:
        campaigns.show(with_dice(partial(campaign.settle, roll, aim=aim)))
    elif withdraw:
        campaign.withdraw_roll(roll)
    else:
        _list(campaign.waiting(), roll)


def _list(waiting: list[dict[str, Any]], roll: str | None) -> None:
    shown = [one for one in waiting if roll in (None, one["id"])]
    if roll is not None and not shown:
        raise Conflict(f"No roll waits as {quoted(roll)}.", Do("List those that do", "waiting"))
    if chosen("json"):
        for one in shown:
            print_json(one)
    else:
        print("\n\n".join(map(_told, shown)) or "No roll is waiting.")


def _told(waiting: dict[str, Any]) -> str:
    view = waiting["view"]
    lines = [Line(**line) for line in view["lines"]]
    heading = printable(f"{waiting['id']}: {waiting['title'] or waiting['who']}")
    return f"{heading}\n{explanation(RollView(**view | {'lines': lines}))}"
