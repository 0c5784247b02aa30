"""Rolling in a campaign: rolls, choices, and rolls that the referee calls for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, Literal

from rollwright.campaign.play.actor import Entries
from rollwright.campaign.play.waiting_rolls import RollWaits
from rollwright.formats.explanation import explanation
from rollwright.mcp_server import answers
from rollwright.mcp_server.definition import Effect, tool
from rollwright.mcp_server.fitting import Answer, fitted
from rollwright.mcp_server.station import Station
from rollwright.mcp_server.tools import arguments as a
from rollwright.mcp_server.tools.dice import advice, choices_for
from rollwright.views.roll import RollView
from rollwright.words import listed, printable

_CallId = Annotated[str, a.says("The called roll's id, which `waiting` gives.")]


@tool(Effect.CHANGES)
def roll(
    station: Station,
    request: Annotated[str, a.says("A rule with characters and `key=value` words, or notation.")],
    apply: Annotated[
        bool,
        a.says(
            "Let the result change the sheets: damage dealt, points spent. It is for rules that "
            "`rules` says can be applied. A player needs the referee's leave."
        ),
    ] = False,
    visibility: Annotated[
        Literal["public", "secret", "private", "blind"],
        a.says(
            "`secret` is the referee's, and hidden from the players. `private` is for the referee "
            "and the character's player. `blind` is a player's that only the referee sees."
        ),
    ] = "public",
    character: Annotated[
        str | None, a.says("Who `@self` is, and who rolls a rule that names nobody.")
    ] = None,
    times: a.Times = 1,
    faces: a.Faces = None,
    usual: a.Usual = False,
    aim: a.Aim = None,
    choices: a.Choices = None,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
    seed: a.Seed = None,
) -> Answer:
    """Roll fair dice or a rule of the game, explain the result, and write it in the campaign's
    log. Use it for every roll: never invent dice, and never roll again because you dislike a
    result.

    The request is one of:
    - A rule's short name, characters, an attribute or skill, and `key=value` words. The sheets
    give the numbers. In D&D that would be `check Myra stealth dc=15`, or `save everyone dex dc=13`.
    - A weapon or spell on her sheet, in an attribute's place: `attack Myra longsword vs Goblin`.
    - Notation: `2d6+3`, `d20+@myra.level vs 15` (at least 15 succeeds), `2d20kh1`, `3d6!`.
    - A random table, as `table.NAME`, or a saved request's name.

    `sheet` shows what a character can roll. `rules` teaches each rule, and with the name
    `campaign` more ways to word a request. End one with `# a reason` to label it. If the player
    has a choice after seeing the dice, the roll stops with `need-choice`: go on with `choose`.
    """
    options: dict[str, Any] = {"character": character}
    options |= {"apply": apply, "visibility": visibility, "times": times, "faces": faces}
    options |= {"aim": aim, "choices": choices_for(choices, aim, usual, times)}
    options |= {"variables": variables, "dialect": dialect, "seed": seed}
    return _played(station, partial(station.seat.roll, request, **options))


@tool(Effect.CHANGES)
def choose(
    station: Station, option: a.Option, id: a.WaitingId = None, faces: a.Faces = None
) -> Answer:
    """Go on with a roll that stopped with `need-choice`, keeping its dice. It ends and is logged,
    or stops at the next choice with a new id. If it is of real dice, `faces` are only those thrown
    after this choice. Points that an option spends leave her sheet only if the roll is applied.
    """
    return _played(station, partial(station.seat.choose, id, option, faces=faces))


@tool(Effect.CHANGES)
def settle(
    station: Station, id: a.WaitingId = None, aim: a.Aim = None, faces: a.Faces = None
) -> Answer:
    """End a roll that waits for a choice, with the usual options or the best for an `aim`."""
    return answers.logged(station.seat.settle(id, aim=aim, faces=faces))


@tool(Effect.CHANGES)
def withdraw_roll(station: Station, id: a.WaitingId = None) -> Answer:
    """Forget a roll that waits for a choice, and its dice. It is for one made by mistake."""
    station.seat.withdraw_roll(id)
    return answers.done("The roll is withdrawn.")


@tool(Effect.READS, is_idempotent=True)
def waiting(station: Station) -> Answer:
    """List what is still to be done, with ids: the rolls that the referee has called for
    (`answer_call`), and those that wait for a choice (`choose`).
    """
    state = station.seat.state()
    told = [*map(_call_text, state["calls"]), *map(_waiting_text, state["waiting"])]
    rolls = [{key: part for key, part in one.items() if key != "view"} for one in state["waiting"]]
    return fitted("\n".join(told) or "Nothing waits.", {"calls": state["calls"], "waiting": rolls})


@tool(Effect.ADDS, method="call")
def call_for_roll(
    station: Station,
    request: Annotated[str, a.says("As `roll` takes it, naming those who are to roll.")],
    characters: Annotated[
        list[str] | None, a.says("Or name them here: each gets a call of her own.")
    ] = None,
    visibility: Annotated[
        Literal["public", "blind", "private"],
        a.says("`blind` hides the result from the players, and `private` from all but hers."),
    ] = "public",
    apply: Annotated[bool, a.says("Apply the roll to the sheets when it is made.")] = False,
) -> Answer:
    """Ask players to make a roll themselves, on their own screens or through their own tools.
    Nothing is rolled yet: `waiting` shows who hasn't answered, and `log` the results. If the
    players speak only through you, use `roll`.
    """
    named = characters or ()
    calls = station.seat.call(request, characters=named, visibility=visibility, apply=apply)
    return fitted("\n".join(map(_call_text, calls)), {"calls": calls})


@tool(Effect.CHANGES, is_idempotent=True)
def answer_call(
    station: Station, id: _CallId, faces: a.Faces = None, usual: a.Usual = False
) -> Answer:
    """Make a roll that the referee has called for. Use this, and not `roll`, to close the call."""
    choices = choices_for(None, None, usual)
    return _played(station, partial(station.seat.answer_call, id, faces=faces, choices=choices))


@tool(Effect.CHANGES, is_idempotent=True)
def withdraw_call(station: Station, id: _CallId) -> Answer:
    """Take back a call for a roll that nobody has answered."""
    station.seat.withdraw_call(id)
    return answers.done("The call is withdrawn.")


def _played(station: Station, play: Callable[[], Entries]) -> Answer:
    try:
        return answers.logged(play())
    except RollWaits as need:
        titles = {one["id"]: one["title"] for one in station.seat.waiting()}
        title, advise = titles.pop(need.id, ""), partial(station.seat.advice, need.id)
        return answers.awaited(need, need.id, advise, title, len(titles))


def _call_text(call: Mapping[str, Any]) -> str:
    whose = call["title"] or listed(call["characters"], "and") or "anyone"
    marks = [call["visibility"]] * (call["visibility"] != "public")
    marks += ["to be applied"] * bool(call.get("apply")) + ["not yours"] * (not call["may_answer"])
    what = call.get("what", "a roll") + (f" [{', '.join(marks)}]" if marks else "")
    return printable(f"Called roll {call['id']}, for {whose}: {what}")


def _waiting_text(roll: Mapping[str, Any]) -> str:
    view = RollView.from_json(roll["view"])
    heading = printable(f"Waiting roll {roll['id']}, of {roll['title'] or roll['who']}:")
    return f"{heading}\n{explanation(view)}"


TOOLS = (
    *(roll, choose, advice, waiting, answer_call),
    *(call_for_roll, withdraw_call, settle, withdraw_roll),
)
