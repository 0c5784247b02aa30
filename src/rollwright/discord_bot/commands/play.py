"""The commands of an evening: called rolls, turns, consequences, corrections and the log."""

from io import BytesIO
from typing import Any, Literal

from discord import app_commands

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.play.actor import Entries
from rollwright.campaign.storage.audience import PRIVATE
from rollwright.discord_bot import completions, prompts
from rollwright.discord_bot.commands.words import (
    CHARACTERS,
    DIALECT,
    REQUEST,
    DialectName,
    assignments,
)
from rollwright.discord_bot.posts import Post, blocks
from rollwright.discord_bot.visit import Interaction, Visit, few
from rollwright.errors import InvalidRequest
from rollwright.formats.entries import summary
from rollwright.formats.party import turns_text

turns = app_commands.Group(name="turns", description="The order of a fight")

_ENTRY = "If not the last"
_BY = "What each rolls in place of the game's initiative, or hand for as they are named"
_SCORES = "For those who don't roll: myra=17 gruff=4"
_CALLS_WITH_TWO_BUTTONS = prompts.MOST_BUTTONS // 2


@app_commands.command()
@app_commands.describe(
    request=REQUEST,
    characters="Each gets a button: Myra, Gruff. Or everyone",
    visibility="Blind: only you see the result. Private: only you and her player",
    apply="Apply each roll when it is made",
    dialect=DIALECT,
)
@app_commands.autocomplete(request=completions.request, characters=completions.characters)
async def call(
    interaction: Interaction,
    request: str,
    characters: str = "",
    visibility: Literal["public", "blind", "private"] = "public",
    apply: bool = False,
    dialect: DialectName | None = None,
) -> None:
    """Call for a roll, which a player makes by pressing a button"""
    async with Visit(interaction) as visit:
        options: dict[str, Any] = {"visibility": visibility, "apply": apply, "dialect": dialect}

        def called(seat: Campaign) -> list[Post]:
            whom = [characters] if characters else []
            calls = seat.call(request, characters=whom, key=visit.key, **options)
            return _calls(calls, seat.state(), may_withdraw=True)

        posts = await visit.with_seat(called)
        whispered = [Post("Her player gets a direct message, and finds it under `/waiting`.")]
        await visit.show_referee((), [*few(posts), *whispered * (visibility == PRIVATE)])


@app_commands.command()
async def waiting(interaction: Interaction) -> None:
    """Show the choices and called rolls that wait for you"""
    async with Visit(interaction) as visit:
        seated = await visit.seated()
        state = await visit.relay.hosted.run(seated.seat.state)
        posts = [
            *map(prompts.waiting_roll, state["waiting"]),
            *_calls([one for one in state["calls"] if one["may_answer"]], state, seated.is_referee),
        ]
        await visit.show(few(posts) or [Post("Nothing waits for you.")])


def _calls(calls: list[Any], state: dict[str, Any], may_withdraw: bool) -> list[Post]:
    groups = prompts.alike(calls, _CALLS_WITH_TWO_BUTTONS)
    return [prompts.called(some, prompts.names_in(state), may_withdraw) for some in groups]


@turns.command()
@app_commands.describe(
    characters="If not just the heroes: everyone, goblins", by=_BY, scores=_SCORES
)
@app_commands.autocomplete(characters=completions.characters)
async def start(
    interaction: Interaction, characters: str = "", by: str | None = None, scores: str | None = None
) -> None:
    """Roll initiative, and begin the first round"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.start_turns(characters, by=by, scores=_scores(scores)))


@turns.command(name="next")
async def next_(interaction: Interaction) -> None:
    """End a turn, and count down that character's conditions"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.next_turn())


@turns.command()
@app_commands.describe(characters=CHARACTERS, by=_BY, scores=_SCORES)
@app_commands.autocomplete(characters=completions.characters)
async def add(
    interaction: Interaction, characters: str = "", by: str | None = None, scores: str | None = None
) -> None:
    """Bring more characters into the order"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.add_to_turns(characters, by=by, scores=_scores(scores)))


@turns.command()
@app_commands.describe(characters=CHARACTERS)
@app_commands.autocomplete(characters=completions.characters)
async def remove(interaction: Interaction, characters: str) -> None:
    """Take characters out of the order"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.remove_from_turns(characters))


@turns.command()
@app_commands.describe(character="Whom to move", place="The first is 1")
@app_commands.autocomplete(character=completions.character)
async def move(interaction: Interaction, character: str, place: int) -> None:
    """Give a character another place in the order"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.move_in_turns(character, place))


@turns.command()
async def end(interaction: Interaction) -> None:
    """Stop taking turns"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.end_turns())


@turns.command()
async def show(interaction: Interaction) -> None:
    """Show the order and whose turn it is, only to you"""
    async with Visit(interaction) as visit:
        state = await visit.with_seat(lambda seat: seat.state())
        text = state["turns"] and turns_text(state["turns"], state["characters"])
        await visit.show(blocks(text or "Nobody is taking turns.", "turns"))


def _scores(text: str | None) -> dict[str, Any]:
    return assignments(text) if text else {}


@app_commands.command()
@app_commands.describe(characters=CHARACTERS, amount="A number, or dice")
@app_commands.autocomplete(characters=completions.characters)
async def hurt(interaction: Interaction, characters: str, amount: str) -> None:
    """Do damage, with whatever follows from it in the game"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.hurt(characters, amount))


@app_commands.command()
@app_commands.describe(characters=CHARACTERS, amount="A number, or dice")
@app_commands.autocomplete(characters=completions.characters)
async def heal(interaction: Interaction, characters: str, amount: str) -> None:
    """Give hit points back"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.heal(characters, amount))


@app_commands.command()
@app_commands.describe(
    characters=CHARACTERS,
    name="Such as prone",
    rounds="It lasts through so many of her turns",
    end="End it",
)
@app_commands.autocomplete(characters=completions.characters, name=completions.condition)
async def condition(
    interaction: Interaction,
    characters: str,
    name: str,
    rounds: int | None = None,
    end: bool = False,
) -> None:
    """Give characters a condition, or end one"""

    def action(seat: Campaign) -> Entries:
        if end and rounds is not None:
            raise InvalidRequest("Give `rounds` or `end`, not both. `end` ends it now.")
        return (
            seat.end_condition(characters, name)
            if end
            else seat.set_condition(characters, name, rounds)
        )

    async with Visit(interaction) as visit:
        await visit.act(action)


@app_commands.command()
@app_commands.describe(entry=_ENTRY)
@app_commands.autocomplete(entry=completions.entry)
async def apply(interaction: Interaction, entry: int | None = None) -> None:
    """Let a roll change the characters"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.apply(entry))


@app_commands.command()
@app_commands.describe(entry=_ENTRY)
@app_commands.autocomplete(entry=completions.entry)
async def undo(interaction: Interaction, entry: int | None = None) -> None:
    """Take back an action. It stays in the log"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.undo(entry))


@app_commands.command()
@app_commands.describe(entry=_ENTRY)
@app_commands.autocomplete(entry=completions.entry)
async def reveal(interaction: Interaction, entry: int | None = None) -> None:
    """Show the channel a secret or blind roll"""
    async with Visit(interaction) as visit:
        await visit.act(lambda seat: seat.reveal(entry))


@app_commands.command()
@app_commands.describe(
    outcome="What it is instead",
    fields="Other parts of the result: damage=9",
    entry=_ENTRY,
    why="The reason, for the log",
    apply="Apply it, though the roll wasn't applied",
)
@app_commands.autocomplete(entry=completions.entry)
async def override(
    interaction: Interaction,
    outcome: str | None = None,
    fields: str | None = None,
    entry: int | None = None,
    why: str = "",
    apply: bool = False,
) -> None:
    """Rule that a roll came out otherwise"""
    async with Visit(interaction) as visit:
        more = assignments(fields) if fields else {}
        await visit.act(
            lambda seat: seat.override(entry, outcome, fields=more, why=why, apply=apply)
        )


@app_commands.command()
@app_commands.describe(
    text="What to write",
    visibility="Private: a player's, to the referee. Secret: the referee's own",
)
async def note(
    interaction: Interaction,
    text: str,
    visibility: Literal["public", "private", "secret"] = "public",
) -> None:
    """Write a note in the log"""
    async with Visit(interaction) as visit:
        seated = await visit.seated(joins=True)
        await visit.act(lambda seat: seat.note(text, visibility=visibility), seated)


@app_commands.command()
@app_commands.describe(
    last="How many entries", character="Only those about her", file="Get the whole log as a file"
)
@app_commands.autocomplete(character=completions.character)
async def log(
    interaction: Interaction,
    last: app_commands.Range[int, 1, 500] = 10,
    character: str | None = None,
    file: Literal["md", "csv", "json"] | None = None,
) -> None:
    """Show the log as you may see it, with the rolls that the channel didn't get"""

    def read(seat: Campaign) -> list[Post]:
        if file is None:
            lines = (summary(entry.view()) for entry in seat.log(last=last, character=character))
            return blocks("\n".join(lines) or "The log is empty.", "log")
        seat.export_log(buffer := BytesIO(), format=file, character=character)
        if buffer.tell() > interaction.filesize_limit:
            raise limits.past(interaction.filesize_limit, "bytes in a file on Discord")
        return [Post("The log.", file=(f"log.{file}", buffer.getvalue()))]

    async with Visit(interaction) as visit:
        await visit.show(await visit.with_seat(read))


COMMANDS: list[Any] = [
    *(call, waiting, turns, hurt, heal, condition),
    *(apply, undo, reveal, override, note, log),
]
