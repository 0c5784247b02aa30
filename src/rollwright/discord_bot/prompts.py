"""The messages that ask for something: a choice, a called roll, or the referee's next step."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollwright.campaign.storage.audience import BLIND, PUBLIC, SECRET
from rollwright.campaign.storage.entries import ROLL, Entry
from rollwright.campaign.storage.store import TURNS
from rollwright.chatting import MESSAGE, chat_text, packed
from rollwright.discord_bot import bounds
from rollwright.discord_bot.posts import Button, Menu, Post, cut
from rollwright.errors import InvalidChoice
from rollwright.formats.chat import message
from rollwright.results.messages import messages
from rollwright.views.roll import RollView
from rollwright.words import listed

# A button's id is one of these, then the id of what it is about, and perhaps a number.
OPTION, PICK, TYPE, ADVISE = "option", "pick", "type", "advise"
ANSWER, WITHDRAW = "answer", "withdraw"
APPLY, UNDO, REVEAL, NEXT = "apply", "undo", "reveal", "next"

MOST_BUTTONS = bounds.ROWS * bounds.BUTTONS_IN_A_ROW
_NONE = "none"  # The option that throws no dice again.

Data = Mapping[str, Any]


def choice(text: str, key: str, offered: Data) -> Post:
    """`offered` has the details of a `NeedChoice`."""
    advice = Button("Advice", f"{ADVISE}:{key}")
    typing = Button("Type your choice", f"{TYPE}:{key}", is_usual=True)
    if "dice" in offered:
        dice = [f"{die['die']}: {die['face']}" for die in offered["dice"]]
        keep = Button("Keep them all", f"{OPTION}:{key}:{_NONE}")
        if len(dice) > bounds.MENU_OPTIONS:
            return Post(text, [typing, keep, advice])
        most = min(offered["most"] or len(dice), len(dice))
        return Post(text, [keep, advice], Menu("Throw again", f"{PICK}:{key}", dice, most))
    texts = offered["texts"]
    if len(texts) > bounds.MENU_OPTIONS:
        return Post(text, [typing, advice])
    if len(texts) >= MOST_BUTTONS:
        return Post(text, [advice], Menu("Choose", f"{PICK}:{key}", texts))
    buttons = [
        Button(label, f"{OPTION}:{key}:{place}", option == offered["usual"])
        for place, (label, option) in enumerate(zip(texts, offered["options"], strict=True))
    ]
    return Post(text, [*buttons, advice])


def chosen(offered: Data, picked: Sequence[str] | str) -> Any:
    """The option that was typed, or that these places in a `choice` stand for."""
    if isinstance(picked, str):
        return picked
    try:
        if "dice" not in offered:
            return offered["options"][int(picked[0])]
        return [offered["dice"][int(place)]["pick"] for place in picked if place != _NONE]
    except (IndexError, ValueError):
        raise InvalidChoice("That is not one of the options.") from None


def waiting_roll(waits: Data) -> Post:
    """For one of a seat's rolls that wait."""
    story = RollView.from_json(waits["view"])
    return choice(message(story, "", waits["title"] or waits["who"], MESSAGE), waits["id"], waits)


def called(calls: Sequence[Data], names: Mapping[str, str], may_withdraw: bool = False) -> Post:
    """Calls for the same roll, with a button for each. `names` has the characters' by key."""
    first = calls[0]
    what = first.get("what") or "A blind roll"
    mark = f" ({first['visibility']})" * (first["visibility"] != PUBLIC and "what" in first)
    whose = [listed((names.get(key, key) for key in call["characters"]), "and") for call in calls]
    text = f"**The referee calls for a roll:** {chat_text(cut(what, 300))}{mark}"
    titles = (call["title"] or name for call, name in zip(calls, whose, strict=True))
    text += f"\nFor {chat_text(cut(listed(filter(None, titles), 'and') or 'anyone', 500))}."
    buttons = [
        Button(f"Roll for {name}" if name else "Roll", f"{ANSWER}:{call['id']}", is_usual=True)
        for name, call in zip(whose, calls, strict=True)
    ]
    if may_withdraw:
        buttons += [
            Button(f"Withdraw {name}", f"{WITHDRAW}:{call['id']}")
            for name, call in zip(whose, calls, strict=True)
        ]
    return Post(text, buttons)


def alike(calls: Sequence[Data], most: int = MOST_BUTTONS) -> list[list[Data]]:
    """In groups that one message can ask for."""
    groups: dict[tuple[str, str], list[Data]] = {}
    for call in calls:
        groups.setdefault((call.get("what", ""), call["visibility"]), []).append(call)
    return [some[at : at + most] for some in groups.values() for at in range(0, len(some), most)]


def names_in(state: Data) -> dict[str, str]:
    return {character["key"]: character["name"] for character in state["characters"]}


def told(entries: Sequence[Entry]) -> list[Post]:
    return list(map(Post, messages(entries, bounds.MESSAGE_CHARACTERS)))


def for_referee(entries: Sequence[Entry]) -> list[Post]:
    """With her own numbers. A roll that the channel gets whole is only named."""
    texts = (
        f"`#{entry.id}` {chat_text(cut(f'{entry.view().heading}: {entry.view().headline}', 200))}"
        if entry.kind == ROLL and entry.visibility == PUBLIC and not entry.changes
        else f"`#{entry.id}` {entry.markdown()}"
        for entry in entries
    )
    *posts, last = (Post(text) for text, _ in packed(texts, bounds.MESSAGE_CHARACTERS))
    first, asked = entries[0], [one for one in entries if one.kind == ROLL and not one.refers]
    buttons = []
    if any(
        change["kind"] == TURNS and change["after"] for one in entries for change in one.changes
    ):
        buttons.append(Button("Next turn", f"{NEXT}:{first.id}", is_usual=True))
    elif len(asked) == 1:
        roll = asked[0]
        if roll.view().is_rule and any(roll.sides) and not roll.applied:
            buttons.append(Button("Apply", f"{APPLY}:{roll.id}", is_usual=True))
        if roll.visibility in (SECRET, BLIND):
            buttons.append(Button("Reveal", f"{REVEAL}:{roll.id}"))
    if first.kind != UNDO:
        buttons.append(Button("Undo", f"{UNDO}:{first.id}"))
    return [*posts, last._replace(buttons=buttons)]
