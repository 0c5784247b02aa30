"""One seat's server-sent events, each encoded once for all its listeners."""

import asyncio
from collections.abc import Awaitable, Callable

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.sharing.news import Place
from rollwright.campaign.storage.audience import Identity
from rollwright.web.events import PAGE, EventPage, event

PIECE_BYTES = 1 << 15
_QUIET_SECONDS = 10
_KEPT_BYTES = 1 << 21


class Channel:
    """It keeps a page of events, and gets any others from the `backlog`."""

    def __init__(
        self, seat: Campaign, identity: Identity, backlog: Callable[[Place], Awaitable[EventPage]]
    ) -> None:
        self.seat, self.identity, self.role = seat, identity, identity.role
        self.player = identity.player and identity.player.name
        self.last, self.state = self._read_last(), self.read_state()
        self.listeners, self.is_stale = 0, False  # The state is kept up only for a listener.
        self.changed = asyncio.Event()
        self._backlog, self._kept = backlog, dict[int, bytes]()
        self._reading, self._sending = asyncio.Lock(), asyncio.Lock()
        self._quiet: asyncio.TimerHandle | None = None

    def _read_last(self) -> int:
        return sum(entry.id for entry in self.seat.log(last=1))

    def read_state(self) -> bytes:
        return event("state", self.seat.state())

    async def place(self, after: int | None) -> int:
        """Where a new listener starts: after this id, but never past the end of her log."""
        if after is not None and after <= self.last:
            return after
        newest = await asyncio.to_thread(self._read_last)
        return newest if after is None else min(after, newest)

    async def following(self, after: int) -> tuple[int, bytes]:
        """The id of the last of the next events, and as many as make a piece to send."""
        events = await self._event(after := after + 1)
        while len(events) < PIECE_BYTES and after < self.last and after + 1 in self._kept:
            events += self._kept[after := after + 1]
        return after, events

    async def _event(self, number: int) -> bytes:
        """Those who are far behind take turns, and share what they read of the log."""
        if self.last - number > PAGE:
            async with self._sending:  # One for each round of the loop, so that rolls get by.
                await asyncio.sleep(0)
        if number in self._kept:
            return self._kept[number]
        async with self._reading:
            if number in self._kept:
                return self._kept[number]
            page = await self._backlog((self.identity, number - 1))
            self._keep(page)
            return page.events[number]

    def publish(self, page: EventPage) -> None:
        if page.events:
            self.last = max(page.events)
            self._keep(page)
            self.stir()

    def set_state(self, state: bytes | None) -> None:
        """Listeners stir only for what their seat can see: even a ping would betray a secret."""
        self.is_stale = state is None
        if state is not None and state != self.state:
            self.state = state
            self.stir()

    def stir(self) -> None:
        """And again after a quiet spell."""
        self.changed.set()
        self.changed = asyncio.Event()
        if self._quiet:
            self._quiet.cancel()
        self._quiet = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self.stir)

    def close(self) -> None:
        self.changed.set()
        if self._quiet:
            self._quiet.cancel()

    def _keep(self, page: EventPage) -> None:
        self._kept |= page.events
        size = sum(map(len, self._kept.values()))
        while len(self._kept) > PAGE or (size > _KEPT_BYTES and len(self._kept) > 1):
            size -= len(self._kept.pop(next(iter(self._kept))))
