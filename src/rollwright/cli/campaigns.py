"""The campaign or roller that a command's settings name, and the words and entries of a log."""

import re
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from rollwright.cli.options import chosen
from rollwright.cli.terminal import print_json
from rollwright.errors import InvalidRequest
from rollwright.notation.arithmetic import settled
from rollwright.roller import Engine
from rollwright.words import quoted

if TYPE_CHECKING:
    from rollwright.campaign.campaign import Campaign
    from rollwright.campaign.requests.context import Context
    from rollwright.campaign.storage.entries import Entry
    from rollwright.catalog.catalog import Catalog
    from rollwright.rules.definition import Rule

_NUMBER = re.compile(r" *[-+]?[0-9]{1,40}(\.[0-9]{1,40}|/[1-9][0-9]{0,40})? *")


def _roller_settings() -> dict[str, Any]:
    return {"seed": chosen("seed"), "dialect": chosen("dialect"), "load": chosen("load") or ()}


def opened(**limits: Any) -> "Campaign":
    """The campaign that was named. It is closed when the command ends."""
    from rollwright.campaign.campaign import Campaign

    if not chosen("campaign"):
        raise InvalidRequest(
            "That needs a campaign. Add `--campaign FILE`, or set ROLLWRIGHT_CAMPAIGN. "
            "`rollwright campaign new FILE --game GAME` starts one."
        )
    campaign = Campaign(chosen("campaign"), who=chosen("who"), **_roller_settings(), **limits)
    return click.get_current_context().with_resource(campaign)


def engine(**limits: Any) -> "Engine | Campaign":
    """Either answers the same questions."""
    return opened(**limits) if chosen("campaign") else Engine(**_roller_settings(), **limits)


def catalog() -> "tuple[Catalog, Callable[[str], list[Rule[..., Any]]]]":
    """The games, with the campaign's tables if there is one, and the rules of a short name."""
    if not chosen("campaign"):
        return Engine(**_roller_settings()).reader.catalog, lambda name: []
    context = _context()
    context.tables.refresh()
    return context.engine.reader.catalog, context.rules_called


def party_size() -> int:
    """Unlike the party itself, it needs no game to be loaded."""
    from rollwright.campaign.storage.store import CHARACTER

    return len(_context().store.revisions(CHARACTER))


def _context() -> "Context":
    from pathlib import Path  # A plain roll starts faster without it.

    from rollwright.campaign.requests.context import Context

    context = Context.open(Path(chosen("campaign")), **_roller_settings())
    click.get_current_context().call_on_close(context.store.close)
    return context


def show(entries: "Sequence[Entry]") -> None:
    if chosen("json"):
        for entry in entries:
            print_json(entry.as_dict())
    else:
        print("\n\n".join(map(str, entries)))
    sys.stdout.flush()


def assignments(words: Sequence[str]) -> dict[str, str]:
    """`key=value` arguments. An empty value takes the key away."""
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals or not key.strip():
            raise InvalidRequest(f"Type {quoted(word)} as `key=value`, with no spaces around `=`.")
        if key.strip() in found:
            raise InvalidRequest(f"{quoted(key)} is given twice. Keep one.")
        found[key.strip()] = value
    return found


def names(words: Sequence[str]) -> str:
    """One or several characters. A name that the shell held together stays whole."""
    is_plain = len(words) < 2 or not any(" " in word for word in words)
    has_joiner = any(word.lower() in ("and", "except", "but") for word in words)
    return (" " if is_plain or has_joiner else ", ").join(words)


def variables() -> dict[str, Any]:
    """Those of `--variable`. What is no number stays text, which a query may take."""
    given = assignments([word.removeprefix("@") for word in chosen("variable") or ()])
    return {
        name: settled(Fraction(value)) if _NUMBER.fullmatch(value) else value
        for name, value in given.items()
    }


def entry_number(word: str | None) -> int | None:
    """`12` or `#12`."""
    if word is None or word.lower() == "last":
        return None
    if not (digits := word.removeprefix("#")).isdecimal() or len(digits) > 18:
        raise InvalidRequest(
            f"{quoted(word)} is not an entry's number. `rollwright log` lists them."
        )
    return int(digits)
