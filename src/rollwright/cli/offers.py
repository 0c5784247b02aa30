"""What the Tab key offers for a request, and for the names of characters."""

from contextlib import suppress

import click

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.characters.names import name_key
from rollwright.completing import next_words
from rollwright.errors import RollwrightError
from rollwright.roller import Roller


def request_words(ctx: click.Context, before: tuple[str, ...], start: str) -> list[str]:
    """It runs no `--load` file: a Tab should not run code."""
    offers: list[str] = []
    with suppress(RollwrightError), ctx:
        # Bash hands `key=va` over as `key`, `=` and `va`.
        if before[-1:] == ("=",) and len(before) > 2:
            key = f"{before[-2]}="
            return [word.removeprefix(key) for word in request_words(ctx, before[:-2], key + start)]
        file = ctx.meta.get("campaign")
        campaign = ctx.with_resource(Campaign(file)) if file else None
        offers = next_words((campaign or Roller()).catalog(), campaign, before, start)
    return [word for word in offers if word.startswith(start.lower())]


def character_names(ctx: click.Context, start: str) -> list[str]:
    names: list[str] = []
    with suppress(RollwrightError), ctx:
        if file := ctx.meta.get("campaign"):
            names = [name_key(one["name"]) for one in ctx.with_resource(Campaign(file)).party()]
    return [name for name in names if name.startswith(start.lower())]
