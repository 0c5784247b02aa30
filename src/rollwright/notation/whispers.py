"""The chat commands of Roll20 and Foundry that keep a roll from the table."""

import re

_WHISPER = re.compile(r"\s*/(?:w|whisper|gr|gmr|gmroll|sr|selfroll)(?![a-z])", re.IGNORECASE)
_BLIND = re.compile(r"\s*/(?:br|broll|blindroll)(?![a-z])", re.IGNORECASE)


def is_whispered(text: str) -> bool:
    """The other players are not to see it."""
    return bool(_WHISPER.match(text)) or is_blind(text)


def is_blind(text: str) -> bool:
    """Nor is whoever rolls it."""
    return bool(_BLIND.match(text))
