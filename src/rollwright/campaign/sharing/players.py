"""The players who have links of their own, their characters, and what they are allowed.

None of this is logged, so that no undo ever takes a player's seat away.
"""

from collections.abc import Iterable
from typing import Any
from unicodedata import category

from rollwright import limits
from rollwright.campaign.characters.names import name_key, unaccented
from rollwright.campaign.storage.audience import PLAYER, REFEREE, ROLES, Player
from rollwright.campaign.storage.ids import digest, random_id
from rollwright.campaign.storage.store import OWNER, SEATED, Store
from rollwright.errors import Conflict, InvalidRequest
from rollwright.remedies import Do, did_you_mean
from rollwright.words import UNPRINTABLE, quoted, text_of

ALLOWANCES = SHEETS, APPLYING = "sheets", "apply"
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_LOOK_ALIKES = str.maketrans("еҽεϝгаоοрсіх", "eeefraoopcix")  # Cyrillic and Greek.


def as_seen(name: str) -> str:
    """A name as it looks: without marks, spaces and whatever takes no room."""
    letters = unaccented(name_key(name)).translate(_LOOK_ALIKES)
    return "".join(c for c in letters if category(c)[0] in "LNS" and c not in BLANK_LETTERS)


class Players:
    """Use it inside one transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[Player]:
        return [Player(one["id"], one["name"]) for one in self._store.things(SEATED).values()]

    def called(self, name: object) -> Player | None:
        found = self._store.thing(SEATED, as_seen(text_of(name)))
        return Player(found["id"], found["name"]) if found else None

    def one(self, name: object) -> Player:
        if player := self.called(name):
            return player
        near = did_you_mean(text_of(name), (name_key(one.name) for one in self.all()))
        problem = f"There is no player called {quoted(name)}."
        raise InvalidRequest(problem, near or Do("List the players", "players"))

    def add(self, given: object, key: str | None = None) -> Player:
        """A retry with the same `key` gives the player whom the first try added."""
        name = " ".join(text_of(given).split())
        limits.check_text(name, limits.NAME_CHARACTERS, "a player's name")
        seen = as_seen(name)
        if not isinstance(given, str) or not seen or UNPRINTABLE.search(name):
            raise InvalidRequest(f"{quoted(given)} can't be a player's name. Use some letters.")
        if seen.removeprefix("the") in ROLES:
            raise InvalidRequest(f"A player can't be called {quoted(name)}. Use another name.")
        proof = key and digest(ascii(key))
        if other := self._store.thing(SEATED, seen):
            if proof and proof == other.get("joined"):  # Of digests, so its time tells nothing.
                return Player(other["id"], other["name"])
            raise Conflict(
                f"{other['name']} has joined already. If it is you, ask the referee for the link."
            )
        if len(self._store.revisions(SEATED)) >= limits.PLAYERS:
            raise limits.past(limits.PLAYERS, "players")
        player = Player(1 + int(random_id(6), 16), name)
        self._store.put(SEATED, seen, {**player._asdict(), "joined": proof}, player.id)
        self._store.set_setting(token_key(PLAYER, player), new_token())
        # Her log starts as the shared one, with the same numbers.
        self._store.rows("INSERT INTO told_apart SELECT ?, * FROM told", [player.id])
        return player

    def forget_joining(self, player: Player) -> None:
        """So that the key that she joined with doesn't give the link that replaces hers."""
        self._store.put(SEATED, as_seen(player.name), player._asdict(), player.id)

    def remove(self, player: Player) -> None:
        self.assign(player, [])
        self._store.put(SEATED, as_seen(player.name), None, 0)
        self._store.rows("DELETE FROM settings WHERE key = ?", [token_key(PLAYER, player)])
        self._store.rows("DELETE FROM told_apart WHERE player = ?", [player.id])

    def owners(self) -> dict[str, Player]:
        """By the key of each character that a player has."""
        if not (players := {player.id: player for player in self.all()}):
            return {}
        owned = self._store.things(OWNER).items()
        return {key: players[owner] for key, owner in owned if owner in players}

    def characters(self, player: Player) -> list[str]:
        return [key for key, owner in self.owners().items() if owner == player]

    def assign(self, player: Player, keys: Iterable[str]) -> None:
        """She has just these, whoever had them."""
        for key in self.characters(player):
            self._store.put(OWNER, key, None, 0)
        for key in keys:
            self._store.put(OWNER, key, player.id, player.id)

    def allowed(self) -> dict[str, bool]:
        return {name: self._store.setting(f"players-{name}") == "true" for name in ALLOWANCES}

    def allow(self, name: str, is_allowed: Any) -> None:
        if not isinstance(is_allowed, bool):
            raise InvalidRequest(f"`{name}` is true or false, not {quoted(is_allowed)}.")
        self._store.set_setting(f"players-{name}", str(is_allowed).lower())


def token_key(role: str, player: Player | None = None) -> str:
    """The setting that holds it."""
    assert role != REFEREE or player is None
    return f"{role}-{player.id}-token" if player else f"{role}-token"


def new_token() -> str:
    return random_id(16)
