"""What the commands share: how their arguments are split, and their common options.

A *setting* is an option that no command takes as an argument: whatever acts on it asks `chosen`.
"""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

import click

from rollwright.errors import InvalidRequest
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.request.reader import names_a_rule
from rollwright.words import listed, quoted

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTION = re.compile(r"--[A-Za-z].*|-h|-n(=?\d[\d_,e]*)?", re.DOTALL)
_SHORT_NAME = re.compile(r"(?!d[\d%f(]|(min|max|abs|floor|ceil|round)\b)[^\W\d][\w-]+(\s|$)", re.I)
_REASON = re.compile(r"#(?!\d)")  # It runs to the end, so the last word needs no quotes.
_OTHER_COUNT = {"-n": "--times", "--times": "-n"}


class RequestCommand(click.Command):
    """Only `--word`, `-n` and `-h` are options, so `-1d4` is part of the request."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # Tab was pressed, so the line is unfinished.
            return super().parse_args(ctx, args)
        known = {
            name: option
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in option.opts
        }
        options: list[str] = []
        words: list[str] = []
        seen: set[str] = set()
        rest = iter(args)
        for argument in rest:
            if argument == "--":
                words += rest
            elif not _OPTION.fullmatch(argument):
                words.append(argument)
            else:
                name, value = _split(argument)
                if name not in known:
                    raise self._no_option(name, known)
                if known[name].is_flag:
                    options.append(name if value is None else argument)
                    continue
                if value is None and ((value := next(rest, None)) is None or value in known):
                    raise click.UsageError(f"{name} needs a value after it.")
                if name in seen and not known[name].multiple:
                    raise click.UsageError(f"{name} is given twice. Keep one.")
                seen.add(name)
                options += [name, value]
        return super().parse_args(ctx, [*options, "--", *words])

    def _no_option(self, name: str, known: Collection[str]) -> InvalidRequest:
        words = (option[2:] for option in known if option.startswith("--"))
        near = did_you_mean(name.lstrip("-"), words, prefix="--")
        if (other := _OTHER_COUNT.get(name, "")) in known:
            near = DidYouMean(name, (other,))
        usage = (
            "A rule's parameters are typed as `key=value`, and "
            f"`rollwright {self.name} --help` lists the options."
        )
        return InvalidRequest(f"{self.name} has no option {quoted(name)}.", near or usage)


class Subcommands(click.Group):
    """A command with commands of its own."""

    command_class = RequestCommand

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name.lower())
        if command is None and not ctx.resilient_parsing:
            hint = (
                did_you_mean(cmd_name, self.commands) or f"It has {listed(self.commands, 'and')}."
            )
            raise InvalidRequest(f"{self.name} has no command {quoted(cmd_name)}.", hint)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])


def _split(argument: str) -> tuple[str, str | None]:
    """An option's name, and the value if it is attached: `--seed=7`, `-n500`."""
    if not argument.startswith("--"):
        return argument[:2], argument[2:].removeprefix("=") or None
    name, equals, value = argument.partition("=")
    return name.lower(), value if equals else None


def starts_with_a_name(request: str) -> bool:
    """That of a rule or, in a campaign, a rule's short name or a saved request."""
    return names_a_rule(request) or _SHORT_NAME.match(request) is not None


def joined(words: tuple[str, ...]) -> str:
    """One request of several arguments. What the shell held together stays together."""
    if not words or not starts_with_a_name(words[0]):
        return " ".join(words)
    end = len(words) - bool(_REASON.match(words[-1]))
    return " ".join([words[0], *map(_grouped, words[1:end]), *words[end:]])


def _grouped(word: str) -> str:
    key, equals, value = word.partition("=")
    if '"' in word or len(word.split()) < 2:
        return word
    return f'{key}="{value}"' if equals and len(key.split()) == 1 else f'"{word}"'


class CountType(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A whole number, which may be typed as `1,000,000`, `1_000_000` or `1e6`."""

    name = "N"

    def __init__(self, least: int) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        found = re.fullmatch(r"(\d{1,3}(?:[,_]\d{3}){1,9}|\d{1,100})(?:e(\d\d?))?", str(value))
        number = found and int(re.sub("[,_]", "", found[1])) * 10 ** int(found[2] or 0)
        if number is None or number < self.least:
            self.fail(f"it must be a whole number, {self.least} or more, not {quoted(value)}.")
        return int(number)


def _complete(ctx: click.Context, argument: click.Parameter, start: str) -> list[str]:
    from rollwright.cli.offers import request_words

    return request_words(ctx, ctx.params.get(str(argument.name)) or (), start)


def _complete_name(ctx: click.Context, argument: click.Parameter, start: str) -> list[str]:
    from rollwright.cli.offers import character_names

    return character_names(ctx, start)


def _remember(ctx: click.Context, option: click.Parameter, value: Any) -> None:
    """What is typed wins, so that `--campaign` may stand before the command's name or after."""
    typed = ctx.get_parameter_source(str(option.name)) is click.core.ParameterSource.COMMANDLINE
    if typed or option.name not in ctx.meta:
        ctx.meta[str(option.name)] = value


def chosen(name: str) -> Any:
    """A setting's value, or None if the running command has no such setting."""
    return click.get_current_context().meta.get(name)


COMPLETING = "_ROLLWRIGHT_COMPLETE"
FILE = click.Path(readable=False)  # Only so that Tab offers files: the library checks them.

setting = partial(click.option, expose_value=False, callback=_remember)
_file_setting = partial(setting, type=FILE, metavar="FILE", show_envvar=True)

campaign = _file_setting(
    "--campaign",
    envvar="ROLLWRIGHT_CAMPAIGN",
    help="Use this campaign's characters, tables and log.",
)
load = _file_setting(
    "--load",
    multiple=True,
    envvar="ROLLWRIGHT_LOAD",
    help="Add a table, or a Python file of rules (trusted code).",
)
_output = _file_setting("--output", help="Also save as .csv, .md, .json, .svg or .png.")
_chart = setting("--chart", metavar="STYLE", help="Draw it as lines, stacked or at-most.")
_title = setting("--title", metavar="TEXT", help="The chart's title.")
_x_label = setting("--x-label", metavar="TEXT", help="The name of its level axis.")
_y_label = setting("--y-label", metavar="TEXT", help="The name of its upright axis.")
who = setting(
    "--as",
    "who",
    metavar="NAME",
    envvar="ROLLWRIGHT_WHO",
    help="Who to name in the log, in place of your user name.",
)
as_json = setting("--json", is_flag=True, help="Print JSON, an object a line.")
every_value = setting("--all", is_flag=True, help="List every value, ungrouped.")
dialect = setting("--dialect", metavar="NAME", help="Read notation as roll20, foundry or avrae.")
variable = setting(
    "--variable",
    multiple=True,
    metavar="NAME=VALUE",
    help="The value of @NAME, or the answer to a query.",
)
seed = setting("--seed", type=CountType(0), help="Make the dice repeatable.")
_faces = setting(
    "--faces", metavar="4,5", help="Resolve it from real dice. =27 is a plain sum's total."
)
_ask = setting("--ask", is_flag=True, help="Ask for real dice, a throw at a time.")

request = click.argument("request", nargs=-1, shell_complete=_complete)
characters = partial(click.argument, nargs=-1, shell_complete=_complete_name)
of = click.option(
    "--of", metavar="FIELD", default="outcome", help="Another field, or several: outcome,damage."
)
aim = click.option(
    "--aim", metavar="AIM", help="Choose best for success, highest, lowest:FIELD or hit=1,miss=-2."
)
given = click.option(
    "--given", metavar="OUTCOMES", help="Only when it is one of these: hit,kill or damage=5.."
)
encoding = click.option(
    "--encoding", metavar="NAME", help="A text file's, such as windows-1252, in place of a guess."
)


def answering(command: Command) -> Command:
    """The settings of a command that reads a request, with or without a campaign."""
    return as_json(dialect(load(campaign(command))))


def output(command: Command) -> Command:
    """Those of a command whose answer can be saved."""
    return _output(_chart(_title(_x_label(_y_label(command)))))


def showing(command: Command) -> Command:
    """Those of a command that needs a campaign, and adds nothing to its log."""
    return campaign(as_json(load(command)))


def changing(command: Command) -> Command:
    """Those of a command that adds to the log."""
    return campaign(who(as_json(load(command))))


def throwing(command: Command) -> Command:
    """Those that say where its dice come from."""
    return _faces(_ask(seed(command)))
