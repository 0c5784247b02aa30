"""Server-sent events. The log is their only source, so a listener can always catch up from it.

A listener holds only its place in the log and the piece that is on its way, so one that has
stopped reading costs next to nothing.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.sharing.news import Place
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.storage.audience import PLAYER, ROLES, Identity
from rollwright.campaign.storage.store import Store
from rollwright.errors import CampaignBusy, Forbidden, RollwrightError
from rollwright.web.channel import PIECE_BYTES, Channel
from rollwright.web.events import STILL_HERE, EventPage, pages_after

_POLL_SECONDS = 0.1  # For what other programs write to the file.
_REST_SECONDS = 0.01  # Between the pages of a backlog, so that rolls get their turn.
_ENTRY_SECONDS = 0.002  # Between one new listener and the next, for the same reason.
_GATHER_SECONDS = 0.025  # After each look, so that a rush of rolls goes out a few at a time.

Tokens = dict[tuple[str, str | None], str]  # By role, and the name of any player of her own.


class _Snapshot(NamedTuple):
    outline: list[Any]
    tokens: Tokens
    channels: dict[str, Channel]  # By token.
    pages: dict[Channel, EventPage]
    states: dict[Channel, bytes | None]  # If they may have changed. None if nobody listens.


class Feed:
    def __init__(self, campaign: Campaign, path: Path) -> None:
        self._campaign, self._channels = campaign, dict[str, Channel]()
        self.tokens = self._read_tokens()
        self._file = Store(path)  # Its own, so that reading the news keeps no roll waiting.
        self._version, self._outline = self._file.version(), list[Any]()
        self._channels = self._seated(self.tokens)
        self._woken, self._is_open = asyncio.Event(), True
        self._looking, self._catching_up, self._door = (asyncio.Lock() for _ in range(3))
        self._is_lost = False  # The file has been moved or replaced, or can't be opened.

    def channel_of(self, token: str) -> Channel | None:
        for ours, channel in self._channels.items():
            if secrets.compare_digest(token.encode(), ours.encode()):
                return channel
        return None

    async def channel_of_new(self, token: str) -> Channel | None:
        """Another program may have made the token since the last look."""
        with suppress(RollwrightError):
            if await self._poll() != self._version or self._looking.locked():
                await self.look()
                self.wake()  # For any further pages.
        return self.channel_of(token)

    def listeners(self, role: str) -> int:
        return sum(one.listeners for one in self._channels.values() if one.role == role)

    def own_tokens(self) -> dict[str, str]:
        return {name: token for (_, name), token in self.tokens.items() if name}

    def wake(self) -> None:
        """This server has written something."""
        self._woken.set()

    def close(self) -> None:
        self._is_open = False
        self.wake()
        for channel in self._channels.values():
            channel.stir()

    async def check(self) -> None:
        """Raise the cause, for as long as the file is lost."""
        if self._is_lost:
            await self._poll()

    async def _poll(self) -> int:
        """The file's version. If it is lost the streams end, so that nothing stale looks live."""
        try:
            version = await asyncio.to_thread(self._file.version)
        except RollwrightError as error:
            if not isinstance(error, CampaignBusy):
                self._is_lost = True
                for channel in self._channels.values():
                    channel.stir()
            raise
        self._is_lost = False
        return version

    async def run(self) -> None:
        for channel in self._channels.values():
            channel.stir()
        while self._is_open:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._woken.wait()
            woken = self._woken.is_set()
            self._woken.clear()
            try:
                if woken or await self._poll() != self._version:
                    while await self.look() and self._is_open:
                        await asyncio.sleep(_REST_SECONDS)
                    await asyncio.sleep(_GATHER_SECONDS)
            except RollwrightError:  # The file is busy or failing. Requests will say so.
                self._version = -1
        self._file.close()

    async def look(self) -> bool:
        """Publish a page of whatever is new in the file, and say whether there is more."""
        async with self._looking:
            found, before = await asyncio.to_thread(self._read), self._channels
            self._outline, self.tokens, self._channels = found.outline, found.tokens, found.channels
            for channel, state in found.states.items():
                channel.set_state(state)
            for channel, page in found.pages.items():
                channel.publish(page)
            for token in before.keys() - self._channels.keys():
                before[token].close()
            for token in self._channels.keys() - before.keys():
                self._channels[token].stir()
        return any(page.has_more for page in found.pages.values())

    async def let_in(self) -> None:
        """A listener. When the network comes back all come at once, and would keep rolls out."""
        async with self._door:
            await asyncio.sleep(_ENTRY_SECONDS)

    async def _backlog(self, place: Place) -> EventPage:
        """One page at a time for all seats, since a roll crawls beside a busy thread."""
        async with self._catching_up:
            await asyncio.sleep(_REST_SECONDS)
            (page,) = await asyncio.to_thread(pages_after, self._file, [place])
        if not page.events:
            raise Forbidden("That player has been removed, with her log.")
        return page

    async def events(self, channel: Channel, token: str, after: int) -> AsyncIterator[bytes]:
        state, is_stirred = b"", False
        channel.listeners += 1
        try:
            async with self._looking:  # After any look that found nobody here.
                if channel.is_stale:
                    channel.set_state(await asyncio.to_thread(channel.read_state))
            while self._is_open and not self._is_lost and token in self._channels:
                if state is not channel.state:
                    event = state = channel.state
                elif after < channel.last:
                    after, event = await channel.following(after)
                elif is_stirred:
                    event = STILL_HERE
                else:
                    is_stirred = await channel.changed.wait()
                    continue
                is_stirred = False
                for start in range(0, len(event), PIECE_BYTES):
                    yield event[start : start + PIECE_BYTES]
                    if len(event) >= PIECE_BYTES:  # Only the loop can learn that she has gone.
                        await asyncio.sleep(0)
        except RollwrightError:  # She will connect again, and be told why.
            return
        finally:
            channel.listeners -= 1

    def _read(self) -> _Snapshot:
        """The state is as large as the party, so it is read only if it may have changed."""
        self._version, outline = self._file.version(), self._file.outline()
        is_same = outline == self._outline
        tokens = self.tokens if is_same else self._read_tokens()
        channels = self._channels if is_same else self._seated(tokens)
        # First, so that the state is no older.
        found = pages_after(self._file, [(one.identity, one.last) for one in channels.values()])
        pages = dict(zip(channels.values(), found, strict=True))
        states = {}
        if not is_same or any(page.has_changes for page in found):
            states = {one: one.read_state() if one.listeners else None for one in pages}
        return _Snapshot(outline, tokens, channels, pages, states)

    def _read_tokens(self) -> Tokens:
        seats = [(role, None) for role in ROLES]
        players = [(PLAYER, player["name"]) for player in self._campaign.players()]
        return {
            (role, name): self._campaign.token(role, player=name)
            for role, name in (*seats, *players)
        }

    def _seated(self, tokens: Tokens) -> dict[str, Channel]:
        """A token that is new has a new channel."""
        return {
            token: self._channels.get(token)
            or Channel(
                self._campaign.seat(role, player=name),
                Identity(role, Players(self._file).one(name) if name else None),
                self._backlog,
            )
            for (role, name), token in tokens.items()
        }
