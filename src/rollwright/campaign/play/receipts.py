"""Idempotency keys, by which a retry is told from a new action."""

from collections.abc import Sequence

from rollwright import limits
from rollwright.campaign.storage.audience import Identity
from rollwright.campaign.storage.store import Store
from rollwright.errors import Conflict
from rollwright.words import text_of

_CANCELLED = -1  # In a receipt, in place of an action.


class Receipts:
    """The idempotency keys that one seat has used. `about` tells one request from another."""

    def __init__(self, store: Store, identity: Identity) -> None:
        role, player = identity
        self._store, self._seat = store, f"{role}-{player.id}" if player else role

    def action(self, key: str, about: str) -> int | None:
        """What was done under this key, if it has been used."""
        limits.check_text(text_of(about), limits.LABEL_CHARACTERS, "what a key is about")
        for request, action in self._kept(key):
            if action == _CANCELLED:
                raise Conflict("That action was cancelled before it arrived, so it wasn't done.")
            if request != about:
                raise Conflict("That idempotency key was used for another request. Make a new one.")
            return int(action)
        return None

    def name(self, key: str) -> str:
        return f"{self._seat} {key}"

    def settle(self, names: Sequence[str], action: int | None) -> None:
        """A roll that waited has ended in this action or, with None, been withdrawn."""
        for name in names:
            query = "UPDATE receipts SET action = ? WHERE key = ? AND action = 0"
            self._store.rows(query, [action or _CANCELLED, name])

    def keep(self, key: str, about: str, action: int) -> None:
        values = [self.name(key), about, action]
        self._store.rows("INSERT INTO receipts VALUES (?, ?, ?)", values)

    def cancel(self, key: str) -> bool:
        """False if it is too late."""
        for _, action in self._kept(key):
            return bool(action == _CANCELLED)
        self.keep(key, "", _CANCELLED)
        return True

    def _kept(self, key: str) -> list[tuple[str, int]]:
        limits.check_text(text_of(key), limits.LABEL_CHARACTERS, "an idempotency key")
        query = "SELECT request, action FROM receipts WHERE key = ?"
        return self._store.rows(query, [self.name(key)])
