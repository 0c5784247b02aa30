"""`rollwright hurt`, `heal`, `apply`, `override`, `undo` and `reveal`."""

from functools import partial

import click

from rollwright.cli import campaigns, options
from rollwright.cli.asking import check_dice, with_dice


def _by_hand(verb: str, help_text: str) -> click.Command:
    @click.command(verb, cls=options.RequestCommand, help=help_text)
    @options.characters("words", metavar="WHO AMOUNT")
    @options.throwing
    @options.changing
    def command(words: tuple[str, ...]) -> None:
        if len(words) < 2:
            raise click.UsageError(f"Give a name and an amount: `rollwright {verb} Myra 5`.")
        check_dice()
        act = getattr(campaigns.opened(), verb)
        campaigns.show(with_dice(partial(act, campaigns.names(words[:-1]), words[-1])))

    return command


hurt = _by_hand("hurt", "Do damage to characters, with whatever follows from it in their game.")
heal = _by_hand("heal", "Give characters hit points back, each up to her maximum.")


@click.command(cls=options.RequestCommand)
@click.argument("entry", required=False)
@options.throwing
@options.changing
def apply(entry: str | None) -> None:
    """Apply the last roll, or an ENTRY, that was rolled without --apply."""
    check_dice()
    campaigns.show(with_dice(partial(campaigns.opened().apply, campaigns.entry_number(entry))))


@click.command(cls=options.RequestCommand)
@click.argument("words", metavar="[ENTRY] [OUTCOME] [FIELD=VALUE]...", nargs=-1)
@click.option("--why", metavar="TEXT", default="", help="The reason, for the log.")
@click.option("--apply", is_flag=True, help="Apply it, though the roll wasn't applied.")
@options.throwing
@options.changing
def override(words: tuple[str, ...], why: str, apply: bool) -> None:
    """Rule that the last roll, or an ENTRY, came out otherwise.

    The roll stays in the log. If it was applied, the new result is applied in its place.

    \b
      rollwright override hit damage=9 --why "too early for that"
      rollwright override 12 success
    """
    check_dice()
    numbered = len(words) > 1 and (words[0].removeprefix("#").isdecimal() or words[0] == "last")
    if len(words) == 1 and words[0].removeprefix("#").isdecimal():
        raise click.UsageError(f"Is {words[0]} the entry or the outcome? Give both: `last 14`.")
    number = campaigns.entry_number(words[0]) if numbered else None
    outcome = " ".join(word for word in words[numbered:] if "=" not in word) or None
    fields = campaigns.assignments([word for word in words[numbered:] if "=" in word])
    act = partial(campaigns.opened().override, number, outcome, fields=fields, why=why, apply=apply)
    campaigns.show(with_dice(act))


@click.command(cls=options.RequestCommand)
@click.argument("entry", required=False)
@options.changing
def undo(entry: str | None) -> None:
    """Take back the last action, or that of an ENTRY. It stays in the log."""
    campaigns.show(campaigns.opened().undo(campaigns.entry_number(entry)))


@click.command(cls=options.RequestCommand)
@click.argument("entry", required=False)
@options.changing
def reveal(entry: str | None) -> None:
    """Show the players at the table the last hidden roll, or an ENTRY."""
    campaigns.show(campaigns.opened().reveal(campaigns.entry_number(entry)))
