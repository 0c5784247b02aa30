"""Several results, packed into a chat's messages."""

from collections.abc import Iterable
from typing import Protocol

from rollwright.chatting import SHORTEST_MESSAGE, chat_length
from rollwright.errors import InvalidRequest


class Postable(Protocol):
    def markdown(self, *, who: str | None = ..., length: int = ...) -> str: ...


def messages(
    results: Iterable[Postable], length: int = 2_000, *, who: str | None = None
) -> list[str]:
    """Their Markdown, in order, in as few messages of this length as that allows.

    No result is split: one that is too long by itself is shortened. `who` starts each message.
    """
    if type(length) is not int or length < SHORTEST_MESSAGE:
        raise InvalidRequest(f"A message's length is a whole number, {SHORTEST_MESSAGE} or more.")
    packed: list[str] = []
    for result in results:
        text = result.markdown(length=length)
        if packed and chat_length(joined := f"{packed[-1]}\n\n{text}") <= length:
            packed[-1] = joined
        else:
            packed.append(result.markdown(who=who, length=length) if who else text)
    return packed
