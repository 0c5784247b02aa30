"""Rolls that wait for a choice. Each is stored with its dice before anyone sees them."""

from collections.abc import Callable, Mapping
from typing import Any

from rollwright import limits
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.sharing.player_log import has_hidden
from rollwright.campaign.sharing.rights import Rights
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.audience import PLAYER, PRIVATE, PUBLIC
from rollwright.campaign.storage.entries import Entry
from rollwright.campaign.storage.ids import random_id
from rollwright.campaign.storage.store import WAITING_ROLL, Store
from rollwright.errors import AmbiguousRequest, Conflict, InvalidRequest, details
from rollwright.remedies import Do
from rollwright.results.choice import NeedChoice
from rollwright.values import plain
from rollwright.words import capital, listed, quoted

Stored = Mapping[str, Any]


class RollWaits(NeedChoice):
    """`id` is the stored roll's. `entries` are those of any rolls made with it that have ended."""

    id: str

    def __init__(
        self,
        need: NeedChoice,
        stored: Stored,
        entries: tuple[Entry, ...],
        choose: Callable[..., Any],
        is_new: bool,
    ) -> None:
        super().__init__(*need.args)
        self.id, self.entries = stored["id"], entries
        self._choose: Callable[..., Any] | None = choose
        self._is_real, self._is_new = stored["origin"] == "typed", is_new

    @property
    def problem(self) -> str:
        return ("" if self._is_new else "That roll has been made, and waits. ") + super().problem

    def answer(self, option: Any, *, faces: Any = ()) -> Any:
        """Gives the entries, as the campaign's `choose` does."""
        if self._choose is None:
            raise InvalidRequest(f"Answer it in its campaign, as the roll {quoted(self.id)}.")
        return self._choose(self.id, option, faces=faces if self._is_real or faces else None)

    def _details(self) -> dict[str, Any]:
        return {"id": self.id, "is_new": self._is_new, **super()._details()}

    def __getstate__(self) -> object:
        return {**vars(self), "_choose": None}


class WaitingRolls:
    """As one seat has them. They aren't logged until they end."""

    def __init__(self, store: Store, rights: Callable[[], Rights]) -> None:
        self._store, self._rights = store, rights

    def keep(
        self, need: NeedChoice, roll: Resolved, action: Action, dice: str, apply: bool
    ) -> Stored:
        """Its id is new at each choice, so that a late tap can't answer the next one."""
        if len(self._store.revisions(WAITING_ROLL)) >= limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "rolls that wait for a choice")
        stored = {
            **action.about,
            **details(need),
            "id": random_id(6),
            "question": need.problem,
            "view": plain(need.view()),
            "dialect": roll.dialect,
            "title": roll.title,
            "sides": list(map(list, roll.sides)),
            "cites": list(roll.cites),
            "remarks": list(roll.remarks),
            "origin": dice,
            "apply": apply,
            "after": action.log.next_id() - 1,
            "receipts": [],
        }
        self.put(stored)
        return stored

    def put(self, stored: Stored) -> None:
        self._store.put(WAITING_ROLL, stored["id"], stored, 0)

    def take(self, key: str | None) -> Stored:
        stored = self.one(key)
        self._store.put(WAITING_ROLL, stored["id"], None, 0)
        return stored

    def one(self, key: str | None) -> Stored:
        """With no id, the only one. One that she may not see is as good as gone."""
        found = [stored for stored in self._hers() if key in (None, stored["id"])]
        if not found:
            which = "No roll is waiting." if key is None else "That choice has been made already."
            raise Conflict(which, Do("List those that wait", "waiting") if key else None)
        if len(found) > 1:
            ids = listed(
                f"{quoted(one['id'])} ({one['title'] or one['who']})" for one in found[:12]
            )
            raise AmbiguousRequest(f"Several rolls are waiting. Say which: {ids}.")
        return found[0]

    def standing_for(self, roll: Resolved, who: str) -> Stored | None:
        """The same rule, for the same character or, if there is none, by the same person."""
        if isinstance(roll.request, str):  # Notation has no choices.
            return None
        for stored in self._hers():
            is_same = stored["request"].split()[0] == roll.request.rule.name
            ours, theirs = set(roll.sides[0]), set(stored["sides"][0])
            if is_same and (ours & theirs or (not (ours and theirs) and stored["who"] == who)):
                return stored
        return None

    def is_anothers(self, roll: Resolved) -> bool:
        """Whether another player's public roll of the rule waits, for a character of nobody's."""
        if isinstance(roll.request, str):
            return False
        return any(
            stored["request"].split()[0] == roll.request.rule.name
            and (stored["role"], stored["visibility"]) == (PLAYER, PUBLIC)
            and (set(roll.sides[0]) & set(stored["sides"][0])) - self._rights().owners.keys()
            and not (self.is_hers(stored) or self._has_hidden(stored))
            for stored in self._store.things(WAITING_ROLL).values()
        )

    def under(self, receipt: str) -> list[Stored]:
        every = self._store.things(WAITING_ROLL).values()
        return [stored for stored in every if receipt in stored["receipts"]]

    def listed(self) -> list[dict[str, Any]]:
        may_apply = self._rights().may_apply
        return [
            {key: value for key, value in stored.items() if key not in _OWN}
            | {"characters": stored["sides"][0], "what": _rule_of(stored)}
            | ({"apply": True} if stored["apply"] and may_apply else {})
            for stored in self._hers()
        ]

    def is_hers(self, stored: Stored) -> bool:
        """A player has her own, if she may see their dice. Any other is the referee's.

        One that was made with the shared link is for whoever may roll for its characters.
        """
        with self._store.reading():
            if (rights := self._rights()).is_referee:
                return True
            if stored["visibility"] not in (PUBLIC, PRIVATE) or stored["role"] != PLAYER:
                return False
            if self._has_hidden(stored):
                return False
            if stored.get("player") is None:
                return rights.may_answer(stored["sides"][0])
            return bool(rights.player and stored["player"] == rights.player.id)

    def _has_hidden(self, stored: Stored) -> bool:
        return has_hidden(self._store, [*stored["sides"], stored["cites"]])

    def _hers(self) -> list[Stored]:
        return list(filter(self.is_hers, self._store.things(WAITING_ROLL).values()))


_OWN = ("typed", "dialect", "sides", "cites", "remarks", "apply", "after", "receipts", "player")


def _rule_of(stored: Stored) -> str:
    return capital(stored["request"].split()[0].partition(".")[2].replace("-", " "))
