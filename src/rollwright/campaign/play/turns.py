"""Whose turn it is: the order of a fight, its rounds, and the conditions that run out in it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollwright import limits
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.play.consequences import Scene
from rollwright.campaign.play.given import whole
from rollwright.campaign.play.turn_order import ORDER, Entrant, Order, as_seen
from rollwright.campaign.requests.binding import from_sheets, one_for_each
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.requests.resolver import Resolver
from rollwright.campaign.storage.entries import CHANGE
from rollwright.campaign.storage.store import CHARACTER, SAVED, TURNS
from rollwright.errors import Conflict, IllegalRequest, InvalidRequest
from rollwright.notation.expression import OURS
from rollwright.remedies import Do
from rollwright.rules.conditions import CONDITIONS, Affliction, afflictions, as_field
from rollwright.rules.definition import Call, Rule
from rollwright.rules.kinds import WholeNumber
from rollwright.values import shown
from rollwright.words import kebab, quoted

BY_HAND = "hand"
TAKEN = "taken"  # The parameter of a deal that gets the labels of those in the order already.
Names = str | Sequence[str] | None
Scores = Mapping[str, Any] | None


class Turns:
    """Each public method is one action, whose last entry has the change to the order."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._action, self._context = scene, scene.action, scene.context
        self._party = self._context.party()

    def start(self, who: Names, by: str | None, scores: Scores) -> None:
        if as_seen(self._action.store.thing(TURNS, ORDER), self._party):
            raise Conflict("Turns are being taken already.", Do("End them first", "end_turns"))
        by = self._unless_usual(by)
        rows = _ranked(self._rows("everyone" if not (who or scores) else who, by, scores))
        order = Order(rows, by=by)
        self._keep(order.starting(self._party), True)

    def add(self, who: Names, by: str | None, scores: Scores) -> None:
        order = self._order()
        rows = list(order.rows)
        for row in self._rows(who, self._unless_usual(by or order.by), scores, order):
            lower = (p for p, other in enumerate(rows) if row.is_above(other))
            rows.insert(next(lower, len(rows)), row)
        if len(rows) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "characters who take turns")
        self._keep(order._replace(rows=rows))

    def remove(self, who: Names) -> None:
        order = self._order()
        keys = {self._in(order, member).key for member in self._party.several(who or ())}
        rest = [row for row in order.rows if row.key not in keys]
        if not rest:
            self._keep(None)
        elif order.turn in keys:
            after = order.passed_on(self._party, keys)._replace(rows=rest)
            self._keep(
                self._drawn_afresh(after) if order.ends_deal(after, self._party) else after, True
            )
        else:
            self._keep(order._replace(rows=rest))

    def move(self, name: str, place: Any) -> None:
        order = self._order()
        row = self._in(order, self._party.one(name))
        rows = [other for other in order.rows if other != row]
        rows.insert(whole(place, WholeNumber(1, len(order.rows)), "Her place") - 1, row)
        if rows == list(order.rows):
            raise IllegalRequest(f"{row.name} has that place already.")
        self._keep(order._replace(rows=rows))

    def next(self) -> None:
        order = self._order()
        after = order.passed_on(self._party)
        if order.ends_deal(after, self._party):
            after = self._drawn_afresh(after)
        self._action.begin(CHANGE)
        for member in self._party.named(order.turn):
            self._count_down(member, order.counting)
        self._put(after, True)

    def end(self) -> None:
        self._order()
        self._keep(None)

    def _unless_usual(self, by: str | None) -> str | None:
        """The game's own rule, named, is rolled as it always is: cards come from one deck."""
        initiative = self._context.game.sheet.initiative
        if not (isinstance(by, str) and isinstance(initiative, Rule)):
            return by
        is_named = kebab(by) in (initiative.name, initiative.name.partition(".")[2])
        return None if is_named and not self._action.store.thing(SAVED, kebab(by)) else by

    def _drawn_afresh(self, order: Order) -> Order:
        alive = [row.key for row in order.rows if row.can_act(self._party)]
        rows = self._rolled(list(map(self._party.exactly, alive)), None)
        # The dead get no card, but stay in the order: an override or a healing may bring them back.
        rest = [row for row in order.rows if row.key not in alive and self._party.named(row.key)]
        rows += [Entrant(row.key, row.name) for row in rest]
        return Order(_ranked(rows), order.round).starting(self._party)

    def _order(self) -> Order:
        """Without whoever has left the party. If it was her turn, it is the next one's.

        If the next one is yet to be drawn, the turn stays hers until `next`.
        """
        if (stored := self._action.store.thing(TURNS, ORDER)) is None:
            raise Conflict("Nobody is taking turns.", Do("Start them", "start_turns"))
        order = Order.of(stored)
        after = None if self._party.named(order.turn) else order.following(self._party)
        if after and not order.ends_deal(after, self._party):
            order = after.begun(self._party)
        rows = [row for row in order.rows if self._party.named(row.key) or row.key == order.turn]
        return order._replace(rows=rows)

    def _in(self, order: Order, member: Member) -> Entrant:
        for row in order.rows:
            if row.key == member.key:
                return row
        raise IllegalRequest(f"{member.name} is not taking turns.")

    def _keep(self, order: Order | None, is_new_turn: bool = False) -> None:
        self._action.begin(CHANGE)
        self._put(order, is_new_turn)

    def _put(self, order: Order | None, is_new_turn: bool) -> None:
        if order and is_new_turn:
            order = order.begun(self._party)
        self._action.put(TURNS, ORDER, order and order.stored())

    def _count_down(self, member: Member, counting: Sequence[str]) -> None:
        """Only what she has had for her whole turn."""
        had = _afflictions(self._party, member)
        left = [
            one._replace(rounds=one.rounds - 1) if one.rounds and str(one) in counting else one
            for one in had
        ]
        if left != had:
            lasting = {CONDITIONS: as_field([one for one in left if one.rounds != 0])}
            after = self._party.fields.updated(member.fields, lasting)
            self._action.put(CHARACTER, member.key, {"name": member.name, "fields": after})

    def _rows(
        self, who: Names, by: str | None, scores: Scores, order: Order | None = None
    ) -> list[Entrant]:
        """In the order that they are named. Nobody rolls who has been given a score."""
        given = {
            member.key: whole(score, WholeNumber(), f"{member.name}'s score")
            for name, score in (scores or {}).items()
            for member in self._party.several(name)
        }
        named = self._party.several(who or ()) if who or not given else []
        members = list({m.key: m for m in (*named, *map(self._party.exactly, given))}.values())
        for member in members:
            if order and member.key in (row.key for row in order.rows):
                raise IllegalRequest(f"{member.name} is taking turns already.")
        rolled = self._rolled([member for member in members if member.key not in given], by, order)
        rows = {row.key: row for row in rolled}
        new = [rows.get(m.key) or Entrant(m.key, m.name, given[m.key]) for m in members]
        _check_one_scale([*new, *(order.rows if order else ())])
        return new

    def _rolled(
        self, members: list[Member], by: str | None, order: Order | None = None
    ) -> list[Entrant]:
        initiative, resolver = self._context.game.sheet.initiative, Resolver(self._context)
        if not members or by == BY_HAND or not (by or initiative):
            return [Entrant(member.key, member.name) for member in members]
        if by:
            dialect = self._context.engine.reader.dialect
            rolls = [roll for one in members for roll in resolver.resolve(by, dialect, one)]
        elif isinstance(initiative, str):
            return [Entrant(m.key, m.name, self._party.stats(m)[initiative]) for m in members]
        else:
            assert initiative is not None
            held = [row.label for row in order.rows if row.label] if order else []
            taken = {TAKEN: held} if held and TAKEN in initiative.signature.parameters else {}
            keys = [member.key for member in members]
            request = CampaignRequest(initiative.name, [keys], arguments=taken)
            rolls = resolver.bind(initiative, OURS, request)
        rows = [row for roll in rolls for row in self._scored(roll)]
        if sorted(row.key for row in rows) != sorted(member.key for member in members):
            raise InvalidRequest(f"{quoted(by)} must name nobody: each rolls it for herself.")
        return rows

    def _scored(self, roll: Resolved) -> Iterator[Entrant]:
        """One roll for all of them has their `scores`, and may have `labels` for those."""
        call, keys = roll.request, roll.sides[0]
        is_deal = isinstance(call, Call) and any(map(one_for_each, from_sheets(call.rule)[0]))
        result = (self._scene.deal(roll) if is_deal else self._scene.roll(roll, False)).result
        scores = getattr(result, "scores", [result.outcome])
        labels = getattr(result, "labels", [""] * len(keys))
        if len(scores) != len(keys) or any(type(score) is not int for score in scores):
            text = roll.plan(self._context).subject.text
            raise InvalidRequest(f"{quoted(text)} gives no whole number to put each in order by.")
        for key, score, label in zip(keys, scores, labels, strict=True):
            yield Entrant(key, self._party.exactly(key).name, score, shown(label))


def _check_one_scale(rows: list[Entrant]) -> None:
    """The score behind a label is the game's own: for cards the lowest may go first."""
    scored = {bool(row.label): row for row in rows if row.score is not None}
    if len(scored) > 1:
        raise IllegalRequest(
            f"A plain score, such as {scored[False].score}, can't be ranked beside "
            f"{quoted(scored[True].label)}. Enter what was thrown or drawn as real dice, or add "
            "her by hand with no score, and then move her."
        )


def _ranked(rows: list[Entrant]) -> list[Entrant]:
    """The highest first. Ties stay as they were named, and whoever has no score comes last."""
    return sorted(rows, key=lambda row: (row.score is None, -(row.score or 0)))


def _afflictions(party: Party, member: Member) -> list[Affliction]:
    """As they are now, though this action may have changed them."""
    return afflictions(party.stats(party.exactly(member.key)).get(CONDITIONS))
