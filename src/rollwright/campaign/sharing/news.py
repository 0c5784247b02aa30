"""What is new in several seats' logs. Most of it is the same entries, so each is read once."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from rollwright.campaign.sharing.player_log import PlayerLog
from rollwright.campaign.storage.audience import REFEREE, Identity
from rollwright.campaign.storage.entries import Entry
from rollwright.campaign.storage.log import Log
from rollwright.campaign.storage.store import Store

Place = tuple[Identity, int]  # A seat, and the last id that it has had from its own log.


class News(NamedTuple):
    entries: list[Entry]
    has_more: bool


def news(store: Store, places: Sequence[Place], most: int) -> list[News]:
    """For each seat, a page of the entries after its place. Large entries make a shorter page."""
    read = cache(Log(store).entry)
    with store.reading():
        return [_after(place, store, read, most) for place in places]


def _after(place: Place, store: Store, read: Callable[[int], Entry], most: int) -> News:
    identity, after = place
    log: Log | PlayerLog
    if identity.role == REFEREE:
        log = Log(store)
        entries = list(map(read, log.numbers_after(after, most)))
    else:
        log = PlayerLog(store, identity.player_id, read)
        entries = log.page_after(after, most)
    return News(entries, bool(entries) and entries[-1].id + 1 < log.next_id())
