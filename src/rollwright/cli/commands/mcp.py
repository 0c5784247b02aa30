"""`rollwright mcp`."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from rollwright.cli import options
from rollwright.cli.options import chosen
from rollwright.errors import InvalidRequest
from rollwright.extras import how_to_install


@click.command(cls=options.RequestCommand)
@options.campaign
@click.option("--player", metavar="NAME", help="Take this player's seat, and not the referee's.")
@options.setting(
    "--as", "who", metavar="NAME", help="Who to name in the log, in place of `referee`."
)
@options.dialect
@options.load
def mcp(player: str | None) -> None:
    """Give a language model dice, odds and a campaign, as an MCP server.

    An MCP client starts it, and talks to it over standard input and output.

    \b
      rollwright mcp
      rollwright mcp --campaign ours.rollwright --player Ann
    """
    if player is not None and not chosen("campaign"):
        raise InvalidRequest("A player has her seat in a campaign. Add `--campaign FILE`.")
    if player is not None and chosen("who"):
        raise InvalidRequest("The log names a player by her own name. Leave out --as.")
    # The SDK's first version has no `mcp_types`, and another API.
    if not (find_spec("mcp") and find_spec("mcp_types")):
        raise InvalidRequest(f"The MCP server needs its SDK. {how_to_install('mcp')}")
    from rollwright.mcp_server import stdio
    from rollwright.mcp_server.station import Setup

    if sys.stdin.isatty():
        print("This waits for an MCP client on standard input. Ctrl-C ends it.", file=sys.stderr)
    campaign = str(Path(chosen("campaign")).absolute()) if chosen("campaign") else None
    stdio.run(Setup(campaign, player, chosen("who"), chosen("dialect"), chosen("load") or ()))
