"""A message that is to be sent, and its buttons, within Discord's limits."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord

from rollwright.chatting import MESSAGE, chat_block, chat_length
from rollwright.discord_bot import bounds
from rollwright.words import printable

_BLOCK = MESSAGE - 200  # Room for what keeps a block's text from mentioning.


class Button(NamedTuple):
    """`does` is all that is known when it is pressed, so that it works after a restart."""

    label: str
    does: str
    is_usual: bool = False


class Menu(NamedTuple):
    """Of its options, from one to `most` are picked. They come back as their places."""

    prompt: str
    does: str
    options: Sequence[str]
    most: int = 1


class Post(NamedTuple):
    """`text` is Markdown that has been made safe. `file` is a name and its contents."""

    text: str
    buttons: Sequence[Button] = ()
    menu: Menu | None = None
    file: tuple[str, bytes] | None = None

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        if menu := self.menu:
            options = [
                discord.SelectOption(label=cut(text, bounds.OPTION_CHARACTERS), value=str(place))
                for place, text in enumerate(menu.options)
            ]
            view.add_item(
                discord.ui.Select(
                    custom_id=menu.does,
                    placeholder=menu.prompt,
                    options=options,
                    max_values=menu.most,
                )
            )
        for label, does, is_usual in self.buttons:
            style = discord.ButtonStyle.primary if is_usual else discord.ButtonStyle.secondary
            label = cut(label, bounds.LABEL_CHARACTERS)
            view.add_item(discord.ui.Button(label=label, custom_id=does, style=style))
        view.stop()  # Else discord.py would keep it in memory. `presses` needs only the ids.
        return view

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(self.file[1]), self.file[0])] if self.file else []

    def as_new(self) -> dict[str, Any]:
        """The keywords that send it."""
        files = {"files": self._files()} if self.file else {}
        return {"content": self.text, "view": self.view(), **files}

    def as_edit(self) -> dict[str, Any]:
        return {"content": self.text, "view": self.view(), "attachments": self._files()}


def cut(text: str, length: int) -> str:
    """For a label, which is never empty, and in which nothing formats."""
    text = printable(" ".join(text.split())) or "-"
    if chat_length(text) <= length:
        return text
    return text.encode("utf-16-le")[: 2 * (length - 3)].decode("utf-16-le", "ignore") + "..."


def blocks(text: str, name: str) -> list[Post]:
    """What a terminal would show, in up to three messages, or else as a file of that name."""
    pages = [""]
    for line in text.splitlines(keepends=True):
        if pages[-1] and chat_length(pages[-1] + line) > _BLOCK:
            pages.append("")
        pages[-1] += line
    if len(pages) > 3 or max(map(chat_length, pages)) > _BLOCK:
        return [Post("That is long, so it is a file.", file=(f"{name}.txt", text.encode()))]
    return [Post(chat_block(page.strip("\n"))) for page in pages]
