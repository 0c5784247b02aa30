"""`rollwright turns`, `condition` and `note`."""

from functools import partial
from typing import Any

import click

from rollwright.cli import campaigns, options
from rollwright.cli.asking import check_dice, with_dice
from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_json
from rollwright.formats.party import turns_text

_who = options.characters("names", metavar="[WHO[=SCORE]]...")
_by = click.option("--by", metavar="REQUEST", help="What each rolls, or `hand` for as named.")


@click.group(cls=options.Subcommands)
@options.campaign
def turns() -> None:
    """Keep the order of a fight: whose turn it is, and which round."""


def _named(words: tuple[str, ...]) -> dict[str, Any]:
    scores = campaigns.assignments([word for word in words if "=" in word])
    return {
        "characters": campaigns.names([word for word in words if "=" not in word]),
        "scores": scores,
    }


@turns.command()
@_who
@_by
@options.throwing
@options.changing
def start(names: tuple[str, ...], by: str | None) -> None:
    """Roll initiative, and begin the first round.

    With no names it is for `everyone`, which leaves out foes. For all, type `everyone foes`.

    \b
      rollwright turns start everyone goblins
      rollwright turns start myra=17 "goblin 2=4" raiders
      rollwright turns start myra gruff --by 'd10+@self.dex'
    """
    check_dice()
    campaigns.show(with_dice(partial(campaigns.opened().start_turns, **_named(names), by=by)))


@turns.command("next")
@options.throwing
@options.changing
def next_() -> None:
    """End a turn, and count down that character's conditions."""
    check_dice()
    campaigns.show(with_dice(campaigns.opened().next_turn))


@turns.command()
@_who
@_by
@options.throwing
@options.changing
def add(names: tuple[str, ...], by: str | None) -> None:
    """Bring more characters into the order."""
    check_dice()
    campaigns.show(with_dice(partial(campaigns.opened().add_to_turns, **_named(names), by=by)))


@turns.command()
@options.characters("names", metavar="WHO...", required=True)
@options.changing
def remove(names: tuple[str, ...]) -> None:
    """Take characters out of the order."""
    campaigns.show(campaigns.opened().remove_from_turns(campaigns.names(names)))


@turns.command()
@options.characters("name", required=True)
@click.argument("place", type=options.CountType(1))
@options.changing
def move(name: tuple[str, ...], place: int) -> None:
    """Give a character another PLACE in the order. The first is 1."""
    campaigns.show(campaigns.opened().move_in_turns(" ".join(name), place))


@turns.command()
@options.changing
def end() -> None:
    """Stop taking turns."""
    campaigns.show(campaigns.opened().end_turns())


@turns.command()
@options.showing
def show() -> None:
    """Show the order, and whose turn it is."""
    state = campaigns.opened().state()
    if chosen("json"):
        print_json(state["turns"])
    elif state["turns"]:
        print(turns_text(state["turns"], state["characters"]))
    else:
        print("Nobody is taking turns. Begin with `rollwright turns start`.")


@click.command(cls=options.RequestCommand)
@options.characters("words", metavar="WHO CONDITION")
@click.option("--rounds", type=options.CountType(1), help="It lasts through so many of her turns.")
@click.option("--end", "ending", is_flag=True, help="End it.")
@options.changing
def condition(words: tuple[str, ...], rounds: int | None, ending: bool) -> None:
    """Give characters a condition, or end one.

    \b
      rollwright condition myra poisoned --rounds 3
      rollwright condition myra poisoned --end
      rollwright condition myra "major wound"
    """
    if len(words) < 2 or (ending and rounds):
        raise click.UsageError(
            "Give a name, a condition, and `--rounds` or `--end` if you like: "
            "`rollwright condition Myra prone`."
        )
    campaign, who = campaigns.opened(), campaigns.names(words[:-1])
    if ending:
        campaigns.show(campaign.end_condition(who, words[-1]))
    else:
        campaigns.show(campaign.set_condition(who, words[-1], rounds))


@click.command(cls=options.RequestCommand)
@click.argument("text", nargs=-1, required=True)
@click.option("--secret", is_flag=True, help="Keep it from the players' screens.")
@options.changing
def note(text: tuple[str, ...], secret: bool) -> None:
    """Write a note in a campaign's log."""
    campaign = campaigns.opened()
    campaigns.show(campaign.note(" ".join(text), visibility="secret" if secret else "public"))
