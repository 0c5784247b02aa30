"""Names as people type them: in any case and any script, with any mark between the words."""

import re
import unicodedata
from functools import lru_cache

from rollwright.errors import InvalidRequest
from rollwright.limits import NAME_CHARACTERS
from rollwright.rules.kinds import Unfit, person_name
from rollwright.words import quoted

EVERYONE = ("everyone", "everybody")
PARTY = "party"  # The same, unless a character or a team is called so.
FOES = "foes"  # Those whom the players can see, with the same exception.
EXCEPT = ("except", "but")
VERSUS = ("vs", "versus", "against")
ME = ("me", "myself")
LONGEST_NAME = 8  # In words, unless it is quoted.
_ACCENTS = re.compile("[\u0300-\u036f]")


class WholeName(str):
    """A name that was tapped and not typed. It is never taken for a part of another's."""


@lru_cache(maxsize=512)
def name_key(name: str) -> str:
    """`Myra Bee`, `myra-bee` and `MYRA_BEE` are one name, and so are `O'Dell` and `odell`."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    # Folding can leave a letter beside its accent, and a key must be its own key.
    return "-".join("".join(map(_kept, unicodedata.normalize("NFKC", folded))).split())


@lru_cache(maxsize=4096)
def _kept(letter: str) -> str:
    """A letter, an accent or a digit; or a picture, for those who name a character with one."""
    category = unicodedata.category(letter)
    spells = category[0] in "LMN" or (letter > "\u2bff" and category != "Cs")
    return letter if spells else " "


def unaccented(key: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", key))


def checked_name(given: object) -> str:
    """A name for a character or a saved request, that a request can hold."""
    try:
        name = " ".join(person_name(given).split())
    except Unfit as unfit:
        raise InvalidRequest(f"That {unfit}") from None
    if len(name) > NAME_CHARACTERS:
        raise InvalidRequest(f"The name {quoted(name)} is over {NAME_CHARACTERS} characters long.")
    if not name_key(name) or name_key(name) in (*EVERYONE, *VERSUS):
        raise InvalidRequest(f"{quoted(name)} can't be told from the rest of a request. Change it.")
    return name
