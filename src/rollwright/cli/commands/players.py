"""`rollwright players`."""

from typing import Any

import click

from rollwright.cli import campaigns, options
from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_json
from rollwright.words import listed, printable

_YES_OR_NO = click.Choice(["yes", "no"], case_sensitive=False)


@click.group(cls=options.Subcommands)
@options.campaign
def players() -> None:
    """Give players links and characters of their own."""


def _tell(player: dict[str, Any]) -> None:
    if chosen("json"):
        print_json(player)
        return
    print(printable(f"{player['name']} has {listed(player['characters'], 'and') or 'nobody'}."))
    if "token" in player:
        print(f"  Her link is the table's address, and then /#token={player['token']}")


@players.command("set")
@click.argument("name")
@options.characters("characters")
@options.showing
def set_(name: str, characters: tuple[str, ...]) -> None:
    """Add a player, or give her just these CHARACTERS, whoever had them.

    \b
      rollwright players set Ann myra "tik tik"
    """
    _tell(campaigns.opened().set_player(name, characters or None))


@players.command()
@options.showing
def show() -> None:
    """Show each player's characters. `serve` shows their links."""
    found = campaigns.opened().players()
    if chosen("json"):
        print_json(found)
    elif not found:
        print("No player has a link of her own. Add one with `rollwright players set NAME`.")
    else:
        for player in found:
            _tell(player)


@players.command("new-link")
@click.argument("name", nargs=-1, required=True)
@options.showing
def new_link(name: tuple[str, ...]) -> None:
    """Replace one player's link. The old one stops working."""
    campaign = campaigns.opened()
    campaign.replace_token(player=" ".join(name))
    _tell(campaign.set_player(" ".join(name)))


@players.command()
@click.argument("name", nargs=-1, required=True)
@options.campaign
def remove(name: tuple[str, ...]) -> None:
    """Remove a player. Her link stops working, and her characters are free."""
    campaigns.opened().remove_player(" ".join(name))
    print(printable(f"Removed {' '.join(name)}."))


@players.command()
@click.option("--sheets", type=_YES_OR_NO, help="They may change their own characters.")
@click.option("--apply", type=_YES_OR_NO, help="They may apply their own rolls.")
@options.campaign
@options.as_json
def allow(**given: str | None) -> None:
    """Say what players may do beyond rolling, or show it."""
    chosen_now = {name: answer == "yes" for name, answer in given.items() if answer}
    allowed = campaigns.opened().allow_players(**chosen_now)
    if chosen("json"):
        print_json(allowed)
        return
    for name, what in (("sheets", "keep their own sheets"), ("apply", "apply their own rolls")):
        print(f"Players may {'' if allowed[name] else 'not '}{what}.")
