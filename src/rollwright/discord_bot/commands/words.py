"""What the commands share: options of the same kind, and reading what is typed or attached."""

import re
from typing import Any, Literal

import discord

from rollwright import limits
from rollwright.discord_bot.relay import UNREACHABLE
from rollwright.errors import InvalidFile, InvalidRequest
from rollwright.words import quoted

DialectName = Literal["roll20", "foundry", "avrae"]

REQUEST = "Dice such as 2d6+3, or a rule and its words"
DIALECT = "Read dice as another tool does"
CHARACTERS = "One or several: Myra, Gruff. A team, everyone or foes"
ENCODING = "A text file's, such as windows-1252, in place of a guess"

_ASSIGNMENT = re.compile(r'([^\s=]+)=(?:["“]([^"“”]*)["”]|(.*?))(?:\s++(?=[^\s=]+=)|\Z)', re.DOTALL)


def assignments(text: str) -> dict[str, str]:
    """`key=value` words. An empty value takes its key away.

    A value runs up to the next key, unless it is in double quotes.
    """
    if not _ASSIGNMENT.match(text.strip()):
        raise InvalidRequest(f"Type {quoted(text)} as `key=value`, with no spaces around `=`.")
    found: dict[str, str] = {}
    for key, in_quotes, bare in _ASSIGNMENT.findall(text.strip()):
        if key in found:
            raise InvalidRequest(f"{quoted(key)} is given twice. Keep one.")
        found[key] = in_quotes or bare
    return found


def names(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def stated(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


async def contents(attachment: discord.Attachment) -> bytes:
    if attachment.size > limits.SHEET_BYTES:
        raise limits.past(limits.SHEET_BYTES, "bytes in a file")
    try:
        return await attachment.read()
    except UNREACHABLE:
        raise InvalidFile("Can't fetch that file from Discord. Attach it again.") from None
