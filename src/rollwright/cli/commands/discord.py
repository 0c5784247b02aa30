"""`rollwright discord`."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rollwright.cli import options
from rollwright.cli.options import chosen
from rollwright.errors import InvalidFile, InvalidRequest
from rollwright.extras import how_to_install
from rollwright.words import printable

if TYPE_CHECKING:
    from rollwright.discord_bot.bot import Bot
    from rollwright.discord_bot.hosting import Place

_WHERE = (
    "At https://discord.com/developers/applications, open your application, then Bot, then "
    "Reset Token, and put what it shows in DISCORD_TOKEN."
)


@click.command(cls=options.RequestCommand)
@click.option(
    "--data",
    metavar="FOLDER",
    type=options.FILE,
    help="Where to keep the campaigns that are started in Discord, if not in your data folder.",
)
@options.campaign
@options.load
def discord(data: str | None) -> None:
    """Run a Discord bot, with the token in DISCORD_TOKEN.

    It prints the link that invites it to a server. With --campaign, it also prints a code that
    brings that campaign to one channel.
    """
    if find_spec("discord") is None:
        raise InvalidRequest(f"The bot needs discord.py. {how_to_install('discord')}")
    if not (token := os.environ.get("DISCORD_TOKEN", "").strip()):
        raise InvalidRequest("The bot needs a token.", _WHERE)
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise InvalidRequest("What is in DISCORD_TOKEN is not a token.", _WHERE)

    from rollwright.discord_bot.bot import Bot, BotSettings, TokenRejected, run

    campaign = Path(chosen("campaign")).absolute() if chosen("campaign") else None
    settings = BotSettings(_folder(data), campaign, chosen("load") or ())
    try:
        run(lambda: Bot(settings, _welcome, _started), token)
    except TokenRejected as error:
        raise InvalidRequest(error.problem, _WHERE) from None


def _folder(given: str | None) -> Path:
    from platformdirs import user_data_path

    path = Path(given) if given else user_data_path("rollwright", appauthor=False) / "discord"
    try:
        path.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidFile(
            printable(f"Can't make {path}: {error.strerror}. Name a folder with `--data`.")
        ) from None
    return path.absolute()


def _welcome(bot: "Bot") -> None:
    print(printable(f"Connected as {bot.user}. To add it to a server, open:"))
    print(f"  {bot.invitation}")
    for place, path in bot.channels.files().items():
        _started(place, path)
    if named := bot.channels.named:
        verb = "move" if named.place else "bring"
        print(printable(f"To {verb} {named.path.name} to a channel, and referee it, type there:"))
        print(f"  /campaign link code:{bot.channels.code}")
    print("Ctrl-C stops the bot.", flush=True)


def _started(place: "Place", path: Path) -> None:
    print(printable(f"Channel {place.channel} has the campaign {path}."), flush=True)
