"""Rolls in a channel that has no campaign.

One that comes to a choice is kept in a file, with the seed that gives its dice again. So it
outlives the bot, and asking for the same rule again gives the same dice.
"""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import Lock
from time import time
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.catalog import authors, endless
from rollwright.discord_bot import prompts
from rollwright.discord_bot.hosting import DiscordUser, Place
from rollwright.discord_bot.posts import Post
from rollwright.errors import Conflict, Forbidden, InvalidFile, RollwrightError, details
from rollwright.results.choice import NeedChoice
from rollwright.results.messages import messages
from rollwright.roller import Engine
from rollwright.rules.definition import Call
from rollwright.values import plain

PREFIX = "loose-"  # Of its id, which a campaign's never has.
_KEPT_SECONDS = 7 * 24 * 3600


class Unfinished(NamedTuple):
    """Its `id` ends in a part that is new at each choice, so a late press can't answer the next."""

    id: str
    user: int
    who: str
    is_public: bool
    request: str
    dialect: str | None
    seed: int
    choices: Sequence[Any] = ()

    def replay(self) -> dict[str, Any]:
        """What `Roller.roll` takes to throw the same dice."""
        return {key: getattr(self, key) for key in ("request", "dialect", "seed", "choices")}


class LooseRolls:
    """Its methods may be called from several threads."""

    def __init__(self, folder: Path, load: Sequence[str]) -> None:
        self._folder, self._lock = folder, Lock()
        self.engine = Engine(load=load, max_dice=limits.PLAYERS_DICE)

    @cached_property
    def catalog(self) -> dict[str, Any]:
        return self.engine.catalog()

    def roll(
        self,
        place: Place,
        user: DiscordUser,
        request: str,
        dialect: str | None,
        times: int,
        is_public: bool,
    ) -> tuple[list[Post], bool]:
        """The posts, and whether they are public: a roll that waits stays as it began."""
        with _guarded():
            subject = self.engine.reader.plan(request, dialect, None).subject
            if isinstance(subject, Call):
                name = sha256(ascii((place, user.id, subject.rule.name)).encode()).hexdigest()[:24]
                with self._lock:
                    if standing := self._standing(name):
                        text = "That roll has been made, and waits.\n"
                        return [self._prompt(*standing, text)], standing[0].is_public
                    if times == 1:
                        seed, key = secrets.randbits(128), f"{PREFIX}{name}-"
                        new = Unfinished(key, user.id, user.name, is_public, request, dialect, seed)
                        return [self._played(new)], is_public
            rolls = self.engine.roll_many(request, times, dialect=dialect)
            return list(map(Post, messages(rolls, who=user.name))), is_public

    def choose(self, key: str, user: DiscordUser, picked: Sequence[str] | str) -> Post:
        with _guarded(), self._lock:
            roll, need = self._hers(key, user)
            option = prompts.chosen(details(need), picked)
            return self._played(roll._replace(choices=[*roll.choices, option]))

    def waiting(self, key: str, user: DiscordUser) -> Unfinished:
        with _guarded(), self._lock:
            return self._hers(key, user)[0]

    def _hers(self, key: str, user: DiscordUser) -> tuple[Unfinished, NeedChoice]:
        standing = self._standing(_name_in(key))
        if standing is None or standing[0].id != key:
            raise Conflict("That choice has been made already.")
        if standing[0].user != user.id:
            raise Forbidden(f"That choice is {standing[0].who}'s to make.")
        return standing

    def _standing(self, name: str) -> tuple[Unfinished, NeedChoice] | None:
        """None too if it is old, or its rule has changed so that it no longer waits."""
        path = self._folder / f"{name}.json"
        with suppress(OSError, ValueError, TypeError, RollwrightError):
            if time() - path.stat().st_mtime < _KEPT_SECONDS:
                roll = Unfinished(**json.loads(path.read_bytes()))
                try:
                    self.engine.roll(**roll.replay())
                except NeedChoice as need:
                    return roll, need
        return None

    def _played(self, roll: Unfinished) -> Post:
        """It is on the disk, or off it, before anyone sees the dice."""
        name = _name_in(roll.id)
        path = self._folder / f"{name}.json"
        try:
            try:
                ended = self.engine.roll(**roll.replay())
            except NeedChoice as need:
                key = f"{PREFIX}{name}-{secrets.token_hex(4)}"
                roll = roll._replace(id=key, choices=plain(need.choices))
                self._keep(roll, path)
                return self._prompt(roll, need)
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InvalidFile(f"Can't keep a roll that waits: {error.strerror}.") from None
        return Post(ended.markdown(who=roll.who))

    def _keep(self, roll: Unfinished, path: Path) -> None:
        self._folder.mkdir(0o700, exist_ok=True)
        for old in self._folder.glob("*.json"):
            if time() - old.stat().st_mtime > _KEPT_SECONDS:
                old.unlink()
        draft = path.with_suffix(".tmp")
        draft.write_text(json.dumps(roll._asdict()), encoding="ascii")
        draft.replace(path)

    def _prompt(self, roll: Unfinished, need: NeedChoice, before: str = "") -> Post:
        return prompts.choice(before + need.markdown(who=roll.who), roll.id, details(need))


def _name_in(key: str) -> str:
    """That of its file."""
    return "".join(filter(str.isalnum, key.removeprefix(PREFIX).partition("-")[0]))


@contextmanager
def _guarded() -> Iterator[None]:
    """An author's code can neither end the bot nor keep it for ever."""
    with authors.blamed(), endless.traced(limits.SHARED_RULE_SECONDS):
        yield
