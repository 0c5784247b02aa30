"""One action: a transaction that changes things and adds its entries to the log."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from rollwright import limits
from rollwright.campaign.storage.audience import PUBLIC, Identity
from rollwright.campaign.storage.entries import CHANGE, Entry, blank_entry
from rollwright.campaign.storage.log import Log
from rollwright.campaign.storage.store import Store
from rollwright.errors import Conflict
from rollwright.remedies import Give
from rollwright.words import printable, quoted

Draft = dict[str, Any]


class Action:
    """Its entries are drafts until it ends. A change is recorded in the latest of them."""

    def __init__(
        self, store: Store, who: str, identity: Identity, typed: str, visibility: str = PUBLIC
    ) -> None:
        self.store, self.log = store, Log(store)
        self.role, self.player = identity.role, identity.player_id
        self._who = printable(limits.check_text(who, limits.LABEL_CHARACTERS, "who acts"))
        self._typed, self.visibility = _label(typed), visibility
        self._id = self.log.next_id()
        self._time = datetime.now(UTC).isoformat(timespec="seconds")
        self.drafts: list[Draft] = []

    @property
    def about(self) -> dict[str, Any]:
        """What each of its entries has of who acted, and how."""
        return {
            "who": self._who,
            "role": self.role,
            "player": self.player,
            "typed": self._typed,
            "visibility": self.visibility,
            "time": self._time,
        }

    def begin(self, kind: str, **details: Any) -> Draft:
        number = self._id + len(self.drafts)
        draft = blank_entry(number, kind, self._time, self._who, self.role, self._typed)
        draft |= {"action": self._id, "visibility": self.visibility, **details}
        if kind == CHANGE and "request" in details:
            draft["request"] = draft["typed"] = _label(details["request"])
        if self.player:
            draft["player"] = self.player
        self.drafts.append(draft)
        return draft

    def remark(self, *remarks: str) -> None:
        """Say what might else pass unnoticed, under the latest draft's explanation."""
        draft = self.drafts[-1]
        if said := [printable(remark) for remark in remarks if remark]:
            draft["remarks"] = [*draft.get("remarks", ()), *said]
            draft["explanation"] = "\n".join(filter(None, [draft["explanation"], *said]))

    def check_free(self, kind: str, key: str, may_replace: bool) -> None:
        if not may_replace and self.store.thing(kind, key) is not None:
            problem = f"The name {quoted(key)} is in use already."
            raise Conflict(problem, Give("Replace what has it", {"replace": True}))

    def put(self, kind: str, key: str, value: Any) -> None:
        """Change a thing, or with None remove it."""
        draft, before = self.drafts[-1], self.store.thing(kind, key)
        if value == before:
            return
        self.store.put(kind, key, value, draft["id"])
        changes = draft["changes"]
        if changes and (changes[-1]["kind"], changes[-1]["key"]) == (kind, key):
            before = changes.pop()["before"]
        if value != before:
            changes.append({"kind": kind, "key": key, "before": before, "after": value})

    def end(self, admit: Callable[[Draft], None]) -> tuple[Entry, ...]:
        """`admit` settles what the players are told of each entry, just before it is logged."""
        for draft in self.drafts:
            admit(draft)
            self.log.append(draft)
        return tuple(self.log.action(self._id))


def _label(typed: str) -> str:
    """A change's request is only a label for it, and may list any number of long values."""
    cut = "..." * (len(typed) > limits.REQUEST_CHARACTERS)
    return printable(typed[: limits.REQUEST_CHARACTERS]) + cut
