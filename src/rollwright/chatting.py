"""Text for a chat: how long it counts as, and how it is kept from formatting or mentioning."""

import re
from collections.abc import Iterable, Iterator

from rollwright.words import printable, text_of

MESSAGE = 1_900  # Discord allows 2,000, and a bot may want to add a few words.
SHORTEST_MESSAGE, _LONGEST_NAME = 200, 40
_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def chat_length(text: str) -> int:
    """As chat services count it: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def chat_text(text: str) -> str:
    """Text that can't format, link or mention."""
    # No escape stops `@everyone`, but a zero-width space does.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def chat_name(who: str | None) -> str:
    """What starts a message that is someone's."""
    name = printable(" ".join(text_of(who or "").split()))
    return f"**{chat_text(name[:_LONGEST_NAME].rstrip())}:**" if name else ""


def packed(texts: Iterable[str], length: int) -> Iterator[tuple[str, int]]:
    """Messages that hold them in order, each with how many have been given so far."""
    held, count = "", 0
    for text in texts:
        if held and chat_length(f"{held}\n\n{text}") > length:
            yield held, count
            held = ""
        held, count = f"{held}\n\n{text}" if held else text, count + 1
    if held:
        yield held, count


def chat_block(text: str, who: str | None = None, length: int = MESSAGE) -> str:
    """A block of code for a chat message. Nothing in it can end the block or mention anyone."""
    start = f"{chat_name(who)}\n".lstrip()
    room = max(length, SHORTEST_MESSAGE) - chat_length(f"{start}```\n\n...\n\n```")
    text = text.replace("``", "`\u200b`").replace("``", "`\u200b`").replace("@", "@\u200b")
    units = text.encode("utf-16-le", "backslashreplace")
    if len(units) > 2 * room:
        ends = (units[: 2 * (room - room // 6)], units[-2 * (room // 6) :])
        text = "\n...\n".join(end.decode("utf-16-le", "ignore") for end in ends)
    return f"{start}```\n{text}\n```"
