"""`rollwright sweep`, `find` and `compare`. Each `question` goes to the library as it was typed."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import click

from rollwright.cli import campaigns, options
from rollwright.cli.progress import progress
from rollwright.cli.terminal import check_output, deliver
from rollwright.notation.expression import reads_as_notation
from rollwright.roller import Engine
from rollwright.views.view import Viewable
from rollwright.words import kebab, quoted

_PARAMETER = re.compile(r"[^\W\d][\w-]*(=.*)?", re.DOTALL)

_vary = click.option(
    "--vary",
    metavar="NAME=VALUES",
    multiple=True,
    help="A parameter or @name, over 3..18, 2..20:2 or a list. A bare NAME takes every choice.",
)
_outcome = click.option(
    "--outcome", metavar="OUTCOMES", help="Measure the chance of these: hit,kill or 10.."
)
_measured_field = click.option(
    "--of", metavar="FIELD", help="Measure another field: its mean, or its values in --outcome."
)
_budget_each = click.option(
    "--budget", metavar="SECONDS", type=float, help="Give up on any one request after this (10)."
)


@click.command(cls=options.RequestCommand)
@options.request
@_vary
@_outcome
@click.option("--mean", metavar="FIELD", help="Measure the mean of a field, such as damage.")
@click.option(
    "--measure",
    metavar="WHAT",
    multiple=True,
    callback=lambda ctx, option, typed: typed or None,
    help="One of several: success, mean=FIELD, median=FIELD, FIELD=VALUES, or FIELD for each.",
)
@_measured_field
@options.given
@options.aim
@_budget_each
@options.output
@options.variable
@options.answering
def sweep(request: tuple[str, ...], vary: tuple[str, ...], **question: Any) -> None:
    """Show how a chance or a mean changes with the settings.

    It measures the chance of success, unless you pick something else.

    \b
      rollwright sweep exp-revised.attribute level=1 --vary score=3..18 --vary difficulty
      rollwright sweep '(@n)d6cs>=5 >= 2' --vary n=1..12
      rollwright sweep '(@n)d6kh3' --vary n=3..8 --measure mean --measure median
    """
    check_output()
    ask = partial(
        campaigns.engine().sweep,
        options.joined(request),
        _varied(vary),
        variables=campaigns.variables(),
        **question,
    )
    deliver(_cell_by_cell("Sweeping", ask), lister="--json")


@click.command(cls=options.RequestCommand)
@options.request
@_vary
@click.option("--chance", metavar="CHANCE", help="The chance to find: 60%, 0.6 or 3/5.")
@click.option("--mean", metavar="NUMBER", help="The mean to find, of the outcome or of --of.")
@_outcome
@_measured_field
@options.given
@options.aim
@_budget_each
@options.setting("--all", is_flag=True, help="List every tie and crossing.")
@options.output
@options.variable
@options.answering
def find(request: tuple[str, ...], vary: tuple[str, ...], **question: Any) -> None:
    """Find the settings that come nearest to a chance or a mean.

    \b
      rollwright find exp-revised.attribute score=10 --vary target=1..40 --chance 60%
      rollwright find '(@n)d(@sides)' --vary n=1..6 --vary sides=4..12:2 --mean 15
    """
    check_output()
    ask = partial(
        campaigns.engine().find,
        options.joined(request),
        _varied(vary),
        variables=campaigns.variables(),
        **question,
    )
    deliver(_cell_by_cell("Searching", ask))


@click.command(cls=options.RequestCommand)
@click.argument("requests", nargs=-1)
@_vary
@options.of
@options.given
@options.aim
@_budget_each
@options.every_value
@options.output
@options.variable
@options.answering
def compare(requests: tuple[str, ...], vary: tuple[str, ...], **question: Any) -> None:
    """Set the odds of several requests side by side.

    Each argument is one request. --vary makes several of one.

    \b
      rollwright compare 2d6 1d12 3d4-1
      rollwright compare aptitude.attack aptitude=5 defense=14 --vary advantage
    """
    check_output()
    roller = campaigns.engine()
    kept = () if isinstance(roller, Engine) else {*roller.saved_requests(), *roller.tables()}
    with progress("Working out the odds"):
        found = roller.compare(
            *_apart(requests, kept),
            vary=_varied(vary) or None,
            variables=campaigns.variables(),
            **question,
        )
    deliver(found)


def _cell_by_cell(doing: str, ask: Callable[..., Viewable]) -> Viewable:
    with progress(doing, 1000) as advance:
        return ask(progress=lambda done, cells: advance(1000 * done // cells))


def _varied(typed: tuple[str, ...]) -> dict[str, str | None]:
    """Each `--vary NAME=VALUES`. With no values, the name takes all that it can."""
    found: dict[str, str | None] = {}
    for option in typed:
        name, _, values = (part.strip() for part in option.partition("="))
        if name in found:
            raise click.UsageError(f"{quoted(name)} is varied twice. Keep one.")
        found[name] = values or None
    return found


def _apart(arguments: tuple[str, ...], kept: Collection[str]) -> list[str]:
    """A parameter could be no request, so it goes with the rule before it, and needs no quotes.

    `kept` names a campaign's saved requests and tables. Two of those in a row are two requests.
    """
    requests: list[list[str]] = []
    for word in arguments:
        follows_a_rule = bool(requests) and options.starts_with_a_name(requests[-1][0])
        if follows_a_rule and all(kebab(one) in kept for one in (*requests[-1], word)):
            requests.append([word])
        elif follows_a_rule and _PARAMETER.fullmatch(word) and not reads_as_notation(word):
            requests[-1].append(word)
        else:
            requests.append([word])
    return [options.joined(tuple(words)) for words in requests]
