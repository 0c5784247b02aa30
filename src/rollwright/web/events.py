"""The log and the state as server-sent events."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from rollwright.campaign.sharing.news import Place, news
from rollwright.campaign.storage.entries import Entry, in_words, sent
from rollwright.campaign.storage.store import Store

PAGE = 50
STILL_HERE = b": still here\n\n"
# These differ from log to log. An entry's words depend only on whether it has each.
_NUMBERS = (
    *("id", "action", "refers", "public_id", "undone_by", "overridden_by", "set_aside_by"),
    *("replaced_by", "revealed_by"),
)

Data = dict[str, Any]


class EventPage(NamedTuple):
    events: dict[int, bytes]  # By the entry's id.
    has_changes: bool
    has_more: bool


def pages_after(store: Store, places: Sequence[Place]) -> list[EventPage]:
    wording = _Wording()
    return [
        EventPage(
            {one.id: b"id: %d\n" % one.id + event("entry", wording.with_view(one)) for one in page},
            any(one.changes for one in page),
            has_more,
        )
        for page, has_more in news(store, places, PAGE)
    ]


def event(name: str, data: Data) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()


class _Wording:
    """Words cost more than all the rest, so seats that are told the same share them."""

    def __init__(self) -> None:
        self._known: dict[str, list[tuple[Data, Data]]] = {}  # By the explanation.

    def with_view(self, entry: Entry) -> Data:
        data = sent(entry)
        told = data | {key: bool(data[key]) for key in _NUMBERS} | {"is_hers": None}
        alike = self._known.setdefault(entry.explanation, [])
        for other, words in alike:
            if other == told:
                return data | words
        alike.append((told, words := in_words(entry)))
        return data | words
