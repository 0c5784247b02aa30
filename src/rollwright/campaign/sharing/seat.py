"""The one door to a shared campaign: what the referee and a player may each do.

What a player may see is settled behind it, by a campaign that has no hidden characters and only
the players' log.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, NoReturn
from unicodedata import category

from rollwright import limits
from rollwright.campaign.sharing.players import APPLYING, BLANK_LETTERS, SHEETS, Players, as_seen
from rollwright.campaign.storage.audience import BLIND, PLAYER, REFEREE, SECRET, Identity
from rollwright.campaign.storage.entries import Entry
from rollwright.catalog import authors, endless
from rollwright.errors import Forbidden, IllegalRequest, RollwrightError
from rollwright.remedies import Do
from rollwright.words import text_of

# A method that isn't listed here is the referee's alone.
_OPEN_TO_PLAYERS = frozenset({
    *("roll", "answer_call", "once", "cancel", "waiting", "choose", "advice"),
    *("requests", "odds", "odds_of_each", "simulate", "sweep", "find", "compare"),
    *("who", "game", "catalog", "state", "saved_requests", "house_rules"),
    *("party", "character", "export_party"),
    *("log", "entry", "export_log", "note", "sheet", "turns", "players", "join"),
    "odds_of_call",
})  # fmt: skip
# These are also for one who has her own link. What they do is held to her `Rights`.
_ONCE_ALLOWED = {
    "apply": APPLYING,
    **dict.fromkeys(("set_character", "hurt", "heal", "set_condition", "end_condition"), SHEETS),
}
_OPEN_TO_HER = frozenset({"claim", *_ONCE_ALLOWED})
# Tracing would slow these. The questions hold no lock as they work, and the rest run no rule.
_UNTRACED = frozenset({
    *("odds", "odds_of_each", "simulate", "sweep", "find", "compare"),
    *("once", "state", "catalog", "party", "export_party", "log", "import_party", "import_table"),
    *("read_tables", "waiting", "advice", "odds_of_call", "players", "token"),
})  # fmt: skip


def may(role: str, method: str, has_own_link: bool = False) -> bool:
    is_hers = has_own_link and method in _OPEN_TO_HER
    return role == REFEREE or method in _OPEN_TO_PLAYERS or is_hers


def may_now(role: str, method: str, has_own_link: bool, allowed: Mapping[str, bool]) -> bool:
    """Whether to offer it, given what the referee has `allowed`, as `state()` tells that."""
    is_held_back = role == PLAYER and method in _ONCE_ALLOWED and not allowed[_ONCE_ALLOWED[method]]
    return may(role, method, has_own_link) and not is_held_back


def refuse(*_: object, **__: object) -> NoReturn:
    raise Forbidden("Only the referee may do that.")


@contextmanager
def advising(role: str) -> Iterator[None]:
    """Nobody is told to do what she may not."""
    try:
        yield
    except RollwrightError as error:
        closed = [r for r in error.remedies if isinstance(r, Do) and not may(role, r.method)]
        error.args = tuple(part for part in error.args if part not in closed)
        raise


def checked_who(role: str, who: str | None) -> str:
    """Whom the log names."""
    name = " ".join(
        limits.check_text(text_of(who or ""), limits.LABEL_CHARACTERS, "who acts").split()
    )
    if role == PLAYER and as_seen(name).removeprefix("the") == REFEREE:
        raise Forbidden("A player can't roll as the referee. Use another name.")
    is_blank = all(category(c)[0] in "CZM" or c in BLANK_LETTERS for c in name)
    return role if is_blank else name


def check_blind(visibility: object, faces: object) -> None:
    if visibility == BLIND and faces is not None:
        raise IllegalRequest("A blind roll takes no typed-in faces: its player would see them.")


class Seat:
    """It has each public member of the campaign behind it, and hands on only what its role may."""

    __slots__ = ("_campaign", "_player", "_players", "_role")

    def __init__(self, campaign: Any, identity: Identity, players: Players) -> None:
        self._campaign, self._players = campaign, players
        self._role, self._player = identity

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"a seat has no {name!r}")
        member = getattr(self._campaign, name)
        if not may(self._role, name, self._player is not None):
            return refuse if callable(member) else refuse()
        return self._guarding(name)(member) if callable(member) else member

    def __dir__(self) -> list[str]:
        return [name for name in dir(self._campaign) if not name.startswith("_")]

    def __repr__(self) -> str:
        return f"<Seat of {self._player.name if self._player else f'the {self._role}'}>"

    def roll(self, request: Any, **options: Any) -> tuple[Entry, ...]:
        if self._role == PLAYER:
            if options.get("repeats") is not None:
                raise Forbidden("Only the referee may join rolls to be undone together.")
            if options.get("apply") and (not self._player or options.get("visibility") == BLIND):
                raise Forbidden("Only the referee may apply that roll.")
            if options.get("visibility") == SECRET:
                raise Forbidden("Only the referee rolls in secret. A player can roll `blind`.")
        self._check_choices(options)
        check_blind(options.get("visibility"), options.get("faces"))
        if options.get("who") and not self._player:
            options["who"] = checked_who(self._role, options["who"])
        with self._guarding("roll"):
            return tuple(self._campaign.roll(request, **options))

    def answer_call(self, call: str, **options: Any) -> tuple[Entry, ...]:
        self._check_choices(options)
        with self._guarding("answer_call"):
            return tuple(self._campaign.answer_call(call, **options))

    def catalog(self) -> dict[str, Any]:
        """Without the installed games that are broken, whose messages hold paths."""
        with advising(self._role):
            return {**self._campaign.catalog(), "broken": []}

    def log(self, **filters: Any) -> Iterator[Entry]:
        """The file is read as the entries are taken, so an error may come only then."""

        def advised(entries: Iterator[Entry]) -> Iterator[Entry]:
            with advising(self._role):
                yield from entries

        with self._guarding("log"):
            return advised(self._campaign.log(**filters))

    @contextmanager
    def _guarding(self, method: str) -> Iterator[None]:
        """An author's code can neither end the program nor keep the others from the campaign."""
        if self._player and self._players.called(self._player.name) != self._player:
            raise Forbidden(f"{self._player.name} is no longer a player here.")
        tracing = (
            nullcontext() if method in _UNTRACED else endless.traced(limits.SHARED_RULE_SECONDS)
        )
        with advising(self._role), authors.blamed(), tracing:
            yield

    def _check_choices(self, options: dict[str, Any]) -> None:
        """An option that only good dice allow would have every bad roll refused, and unlogged."""
        is_unseen = self._role == PLAYER and options.get("faces") is None
        if is_unseen and options.get("choices") not in (None, [], (), ""):
            raise Forbidden("A player chooses once she has seen the dice. Give no choices yet.")
