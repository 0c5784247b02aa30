"""The chat commands of Roll20 and Foundry that keep a roll from the table."""

import re

_START = r"(?:^|\[\[)\s*+/"  # Of the line, or of an inline roll.
_WHISPER = re.compile(rf"{_START}(?:w|whisper|gr|gmr|gmroll|sr|selfroll)(?![a-z])", re.IGNORECASE)
_BLIND = re.compile(rf"{_START}(?:br|broll|blindroll)(?![a-z])", re.IGNORECASE)


def is_whispered(text: str) -> bool:
    """The other players are not to see it."""
    return bool(_WHISPER.search(text)) or is_blind(text)


def is_blind(text: str) -> bool:
    """Nor is whoever rolls it."""
    return bool(_BLIND.search(text))
