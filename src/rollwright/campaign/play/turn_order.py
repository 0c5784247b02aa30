"""The order of turns as it is stored, and as the referee and the players are each shown it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Self

from rollwright.campaign.characters.party import Party
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.entries import CHANGE
from rollwright.campaign.storage.store import CHARACTER, TURNS
from rollwright.errors import IllegalRequest
from rollwright.rules.conditions import CONDITIONS, afflictions

ORDER = "order"  # The key of the only thing of its kind.
_NOBODY = ""  # No character has this key.


class Entrant(NamedTuple):
    key: str
    name: str
    score: int | None = None
    label: str = ""  # What stands for the score, such as a card.

    def is_above(self, other: "Entrant") -> bool:
        return self.score is not None and (other.score is None or self.score > other.score)

    def can_act(self, party: Party) -> bool:
        return any(not party.stats(member).is_dead for member in party.named(self.key))


class Order(NamedTuple):
    """`by` is the request that it was rolled by, if not the game's own.

    `counting` has the conditions that the character whose turn it is began that turn with.
    """

    rows: Sequence[Entrant]
    round: int = 1
    turn: str = ""
    by: str | None = None
    counting: Sequence[str] = ()

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> Self:
        rows = [Entrant(**row) for row in stored["order"]]
        return cls(rows, stored["round"], stored["turn"], stored["by"], stored["counting"])

    def stored(self) -> dict[str, Any]:
        return {**self.shown(), "by": self.by, "counting": list(self.counting)}

    def shown(self) -> dict[str, Any]:
        return {"round": self.round, "turn": self.turn, "order": [r._asdict() for r in self.rows]}

    def starting(self, party: Party) -> Self:
        return self._replace(round=self.round - 1, turn=self.rows[-1].key).passed_on(party)

    def begun(self, party: Party) -> Self:
        """With the conditions that she has as her turn begins."""
        hers = (afflictions(party.stats(one).get(CONDITIONS)) for one in party.named(self.turn))
        return self._replace(counting=[str(c) for some in hers for c in some if c.rounds])

    def without(self, keys: Collection[str], party: Party) -> Self | None:
        """Without these, and whoever else has left the party. The turn is as it was shown."""
        rows = [row for row in self.rows if row.key not in keys and party.named(row.key)]
        if not rows:
            return None
        if self.turn in (row.key for row in rows):
            return self._replace(rows=rows)
        if (after := self.following(party, keys)) and not self.ends_deal(after, party):
            return after.begun(party)._replace(rows=rows)
        return self._replace(rows=rows, turn=rows[-1].key, counting=())

    def passed_on(self, party: Party, leaving: Collection[str] = ()) -> Self:
        if found := self.following(party, leaving):
            return found
        raise IllegalRequest("Nobody is left to take a turn.")

    def ends_deal(self, after: Self, party: Party) -> bool:
        """Whether that is in a new round, whose order is to be drawn afresh."""
        is_drawn = party.fields.sheet.initiative_each_round and self.by is None
        return is_drawn and after.round > self.round

    def following(self, party: Party, leaving: Collection[str] = ()) -> Self | None:
        place = [row.key for row in self.rows].index(self.turn)
        for later in range(place + 1, place + 1 + len(self.rows)):
            rounds, at = divmod(later, len(self.rows))
            if self.rows[at].key not in leaving and self.rows[at].can_act(party):
                return self._replace(round=self.round + rounds, turn=self.rows[at].key)
        return None


def as_seen(stored: Mapping[str, Any] | None, party: Party) -> dict[str, Any] | None:
    """With only those who are in this party. In another's turn, it is the next of theirs.

    So the players see just what they would if there were no hidden characters.
    """
    if stored is None:
        return None
    order = Order.of(stored)
    rows = [row._replace(name=one.name) for row in order.rows for one in party.named(row.key)]
    if not rows:
        return None
    if not party.named(order.turn):
        last = order._replace(turn=rows[-1].key)
        following = order.following(party) or last
        # The next round's order isn't known yet, if it is to be drawn afresh.
        order = last if order.ends_deal(following, party) else following
    return order._replace(rows=rows).shown()


def follow_renaming(action: Action, party: Party, old: str, new: Entrant) -> None:
    """In an entry of its own, since the players are told of the order only as they see it."""
    if (stored := action.store.thing(TURNS, ORDER)) is None:
        return
    order = Order.of(stored)
    now = {new.key: _NOBODY, old: new.key}  # Whoever had the new name has left the party.
    if now.keys().isdisjoint(row.key for row in order.rows):
        return
    rows = [
        row._replace(key=now.get(row.key, row.key), name=new.name if row.key == old else row.name)
        for row in order.rows
    ]
    order = order._replace(rows=rows, turn=now.get(order.turn, order.turn))
    has_left = _NOBODY in (row.key for row in rows)
    _log(action, order.without([_NOBODY], party) if has_left else order)


def follow_additions(action: Action, party: Party) -> None:
    """One who is removed keeps her place for an undo. A newcomer of her name must not get it."""
    if (stored := action.store.thing(TURNS, ORDER)) is None:
        return
    changes = (change for draft in action.drafts for change in draft["changes"])
    added = {one["key"] for one in changes if one["kind"] == CHARACTER and not one["before"]}
    order = Order.of(stored)
    if not added.isdisjoint(row.key for row in order.rows):
        _log(action, order.without(added, party))


def _log(action: Action, order: Order | None) -> None:
    action.begin(CHANGE)
    action.put(TURNS, ORDER, order and order.stored())
