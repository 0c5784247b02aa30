"""A campaign that a channel has: its file, its thread, and the seat of each Discord user."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.storage.audience import PLAYER, REFEREE
from rollwright.campaign.storage.store import Store
from rollwright.errors import Conflict, InvalidRequest, PastLimit

Done = TypeVar("Done")

MEMO = "discord"
_ACCOUNT = "discord:"


class Place(NamedTuple):
    """A channel, and its server unless it is a direct message."""

    guild: int | None
    channel: int


class DiscordUser(NamedTuple):
    """Only the `id` says who she is. The `name` is what a new player is called."""

    id: int
    name: str

    @property
    def account(self) -> str:
        return f"{_ACCOUNT}{self.id}"


class Seated(NamedTuple):
    """`player` is None for the referee, and for one who hasn't joined, who has the shared seat."""

    seat: Campaign
    role: str
    player: str | None

    @property
    def is_referee(self) -> bool:
        return self.role == REFEREE


class Hosted:
    """Its methods wait for the file, so call them through `run`."""

    def __init__(self, path: Path, load: Sequence[str]) -> None:
        self.path, self._is_closed = path, False
        with ExitStack() as stack:
            opened = Campaign(path, load=load, max_dice=limits.SHARED_DICE)
            self.campaign = stack.enter_context(opened)
            self.file = Store(path)  # Only to notice writes. All reading is through the seats.
            stack.callback(self.file.close)
            self.shared = self.campaign.seat(PLAYER)
            self.memo: dict[str, Any] = self.campaign.memo(MEMO) or {}
            self._open = stack.pop_all()
        # Its own, so that a file that is busy holds up no other channel.
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[..., Done], /, *arguments: Any, **options: Any) -> Done:
        if self._is_closed:
            raise Conflict("This channel's campaign has just been closed.")
        return await asyncio.wrap_future(self._thread.submit(partial(work, *arguments, **options)))

    def close(self) -> None:
        """After the work that it has been given."""
        self._is_closed = True
        self._thread.shutdown()
        self._open.close()

    @property
    def place(self) -> Place | None:
        return Place(self.memo["guild"], self.memo["channel"]) if self.memo else None

    def bind(self, place: Place, referee: DiscordUser) -> None:
        """The channel is told only what happens from now on."""
        self.appoint(referee)
        told = max((entry.id for entry in self.shared.log(last=1)), default=0)
        memo = {**place._asdict(), "told": told, "calls": {}, "whispered": []}
        self.campaign.set_memo(MEMO, memo)
        self.memo = memo

    def unbind(self) -> None:
        self.campaign.set_memo(MEMO, None)
        self.memo = {}

    def remember(self, **changes: Any) -> None:
        """In memory first: if the file is busy, nothing is posted twice for that."""
        self.memo = self.memo | changes
        self.campaign.set_memo(MEMO, self.memo)

    def appoint(self, referee: DiscordUser) -> None:
        """In the place of any other."""
        self.campaign.set_account(referee.account, REFEREE)
        for user, (role, _) in self.users().items():
            if role == REFEREE and user != referee.id:
                self.campaign.set_account(f"{_ACCOUNT}{user}", None)

    def users(self) -> dict[int, tuple[str, str | None]]:
        """The role and the player of each Discord user who has a seat."""
        return {
            int(user): (seat["role"], seat["player"])
            for account, seat in self.campaign.accounts().items()
            if (user := account.removeprefix(_ACCOUNT)) != account and user.isdecimal()
        }

    def seated(self, user: DiscordUser, joins: bool = False) -> Seated:
        if joins and user.id not in self.users():
            with suppress(PastLimit):  # At a full table, she can still roll from the shared seat.
                self.join(user)
        role, player = self.users().get(user.id, (PLAYER, None))
        if role == REFEREE:
            return Seated(self.campaign.seat(REFEREE), role, None)
        if player is None:
            return Seated(self.campaign.seat(PLAYER, who=f"{user.name} (guest)"), role, None)
        return Seated(self.campaign.seat(player=player), role, player)

    def join(self, user: DiscordUser) -> str:
        """As a new player. Whoever has her name already is someone else."""
        numbers = range(2, limits.PLAYERS + 3)
        for name in (user.name, *(f"{stem} {n}" for stem in (user.name, "Guest") for n in numbers)):
            with suppress(Conflict, InvalidRequest):
                return str(self.shared.join(name, account=user.account)["name"])
        raise limits.past(limits.PLAYERS, "players")


def whole_name(seat: Campaign, named: str | None) -> str | None:
    """A part of a character's name will do in a command."""
    return str(seat.character(named)["name"]) if named else None
