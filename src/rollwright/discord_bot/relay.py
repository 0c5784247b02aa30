"""Keeps a channel up with its campaign. All that it posts is read from the shared players' seat.

So a roll takes one path to the channel, whether it was made here, at the web table or in a
terminal. How far it has got is kept in the campaign's file, after each message.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from typing import Any, NamedTuple

import aiohttp
import discord

from rollwright.campaign.storage.audience import PRIVATE
from rollwright.campaign.storage.store import CALLED_ROLL
from rollwright.chatting import packed
from rollwright.discord_bot import bounds, prompts
from rollwright.discord_bot.hosting import Hosted
from rollwright.discord_bot.posts import Post
from rollwright.errors import RollwrightError

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)

_POLL_SECONDS = 0.25  # For what other programs write to the file.
_RETRY_SECONDS = 5.0
_REFUSED_SECONDS = 60.0  # Discord bans a bot that is refused too often.
_BACKLOG = 200  # Entries. After a long time away, the channel gets only the last of them.

_log = logging.getLogger(__name__)


class _Due(NamedTuple):
    """A message, with the last entry that it tells or the calls that it asks for."""

    post: Post
    told: int = 0
    calls: tuple[str, ...] = ()


class Relay:
    """Whoever holds its `turn` may act and then `tell`, before it can post the same by itself."""

    def __init__(self, client: discord.Client, hosted: Hosted) -> None:
        assert hosted.place
        self._client, self.hosted, self.turn = client, hosted, asyncio.Lock()
        self._channel = client.get_partial_messageable(hosted.place.channel)
        self._due: list[_Due] = []  # One that fails is sent again as it is, with the same nonce.
        self._doubted: _Due | None = None  # It was sent, and no answer came.
        self._woken, self._failure, self._is_stopped = asyncio.Event(), "", False
        self._task = asyncio.create_task(self._run())

    def wake(self) -> None:
        self._woken.set()

    async def stop(self) -> None:
        """Between two messages, so that none is posted and not remembered."""
        self._is_stopped = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_RETRY_SECONDS), self.turn:
                pass
        self._task.cancel()
        await asyncio.wait([self._task])

    async def tell(self, send: Callable[[Post], Awaitable[int]]) -> bool:
        """Post all that is new by this means. False if there was nothing."""
        if self._is_stopped:
            return False
        if self._due and self._due[0] is self._doubted:  # Only its nonce keeps it from doubling.
            with suppress(*UNREACHABLE):
                await self._sent(await self._post(self._due[0]))
        self._due += await self.hosted.run(self._news, self._due)
        had_news = bool(self._due)
        while self._due:
            await self._sent(await send(self._due[0].post))
        return had_news

    async def _run(self) -> None:
        seen = None
        while True:
            pause = _POLL_SECONDS
            self._woken.clear()
            try:
                if (version := await self.hosted.run(self.hosted.file.version)) != seen:
                    await self._catch_up()
                seen, self._failure = version, ""
            except Exception as error:
                is_refused = isinstance(error, discord.Forbidden | discord.NotFound)
                pause = _REFUSED_SECONDS if is_refused else _RETRY_SECONDS
                if str(error) != self._failure:
                    is_ours = not isinstance(error, (RollwrightError, *UNREACHABLE))
                    said = "Can't post in channel %s just now: %s"
                    _log.warning(said, self._channel.id, error, exc_info=is_ours)
                self._failure = str(error)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._woken.wait()

    async def _catch_up(self) -> None:
        while True:
            async with self.turn:  # A message at a time, so that a player's roll can go between.
                self._due = self._due or await self.hosted.run(self._news, [])
                if not self._due:
                    break
                await self._sent(await self._post(self._due[0]))
        async with self.turn:
            await self._take_buttons_away()
            await self._whisper()

    async def _post(self, due: _Due) -> int:
        about = ascii((self._channel.id, self.hosted.path.name, due.told, due.calls, due.post.text))
        nonce = sha256(about.encode()).hexdigest()[: bounds.NONCE_CHARACTERS]
        self._doubted = due
        try:
            return (await self._channel.send(**due.post.as_new(), nonce=nonce)).id
        except discord.HTTPException as error:
            if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                self._doubted = None
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            # Such as by a server's filter of words. It must not keep back all that follows.
            _log.warning("Discord refused a message for channel %s: %s", self._channel.id, error)
            return 0

    async def _sent(self, message: int) -> None:
        due, memo = self._due.pop(0), self.hosted.memo
        calls = memo["calls"] | ({str(message or due.calls[0]): due.calls} if due.calls else {})
        await self.hosted.run(self.hosted.remember, told=max(due.told, memo["told"]), calls=calls)

    def _news(self, due: list[_Due]) -> list[_Due]:
        """What is to be posted after those that are `due` already."""
        shared, memo, news = self.hosted.shared, self.hosted.memo, []
        told = max([memo["told"], *(one.told for one in due)])
        if entries := list(shared.log(after=told, last=_BACKLOG)):
            if missed := entries[0].id - told - 1:
                text = f"{missed:,} earlier entries are left out here. `/log` has them."
                news.append(_Due(Post(text), told + missed))
            for text, count in packed((e.markdown() for e in entries), bounds.MESSAGE_CHARACTERS):
                news.append(_Due(Post(text), entries[count - 1].id))
        calls, names = self._open_calls()
        asked = {key for keys in (*memo["calls"].values(), *(d.calls for d in due)) for key in keys}
        for some in prompts.alike([call for call in calls if call["id"] not in asked]):
            news.append(_Due(prompts.called(some, names), calls=tuple(one["id"] for one in some)))
        return news

    def _open_calls(self, player: str | None = None) -> tuple[list[Any], dict[str, str]]:
        if not self.hosted.file.revisions(CALLED_ROLL):  # The state is as large as the party.
            return [], {}
        seat = self.hosted.campaign.seat(player=player) if player else self.hosted.shared
        return (state := seat.state())["calls"], prompts.names_in(state)

    async def _take_buttons_away(self) -> None:
        """Those of calls that have been answered or withdrawn, wherever that was done."""
        if not self.hosted.memo["calls"]:
            return
        calls, names = await self.hosted.run(self._open_calls)
        for message, keys in self.hosted.memo["calls"].items():
            left = [call for call in calls if call["id"] in keys]
            if len(left) == len(keys):
                continue
            if message not in keys:  # Else it was never posted.
                view = prompts.called(left, names).view() if left else None
                with suppress(discord.NotFound):
                    await self._channel.get_partial_message(int(message)).edit(view=view)
            kept = self.hosted.memo["calls"] | {message: [call["id"] for call in left]}
            kept = {message: keys for message, keys in kept.items() if keys}
            await self.hosted.run(self.hosted.remember, calls=kept)

    async def _whisper(self) -> None:
        """A private call is not for the channel, so its player is told by direct message."""
        private, whispered = (
            await self.hosted.run(self._private_calls),
            self.hosted.memo["whispered"],
        )
        for key, (users, text) in private.items():
            for user in () if key in whispered else users:
                with suppress(discord.HTTPException):  # She may take no direct messages.
                    direct = await self._client.create_dm(discord.Object(user))
                    await direct.send(f"{text}\nType `/waiting` in <#{self._channel.id}>.")
        if list(private) != whispered:
            await self.hosted.run(self.hosted.remember, whispered=list(private))

    def _private_calls(self) -> dict[str, tuple[list[int], str]]:
        found: dict[str, tuple[list[int], str]] = {}
        if len(self.hosted.file.revisions(CALLED_ROLL)) == len(self._open_calls()[0]):
            return found
        for user, (_, player) in self.hosted.users().items():
            calls, names = self._open_calls(player)
            for call in (call for call in calls if call["visibility"] == PRIVATE):
                text = prompts.called([call], names).text
                found.setdefault(call["id"], ([], text))[0].append(user)
        return found
