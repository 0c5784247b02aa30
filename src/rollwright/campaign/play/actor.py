"""Whoever is acting: it opens her actions, hands her dice, and shows her what came of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from rollwright import limits
from rollwright.campaign.characters.stats import counted_as
from rollwright.campaign.play.consequences import Scene
from rollwright.campaign.play.receipts import Receipts
from rollwright.campaign.play.throws import AS_USUAL, Choosing, Throws, TypedFaces
from rollwright.campaign.play.turn_order import as_seen
from rollwright.campaign.play.waiting_rolls import RollWaits, Stored, WaitingRolls
from rollwright.campaign.requests.context import Context
from rollwright.campaign.sharing.player_log import PlayerLog, admit, blind_receipt
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.sharing.rights import Rights
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.audience import PLAYER, PUBLIC, REFEREE, Identity, Player
from rollwright.campaign.storage.entries import CHANGE, Entry
from rollwright.campaign.storage.log import Log
from rollwright.campaign.storage.store import CHARACTER, TURNS, WAITING_ROLL
from rollwright.errors import Conflict, Forbidden, InvalidChoice, InvalidFaces, NeedFaces
from rollwright.results.choice import NeedChoice
from rollwright.words import text_of

Entries = tuple[Entry, ...]


class Actor:
    """Each action is one transaction. `log` is the one that her role may read."""

    def __init__(
        self, context: Context, identity: Identity, who: str, choose: Callable[..., Entries]
    ) -> None:
        self.who = who
        self._context, self._store, self.identity = context, context.store, identity
        self.role, self.is_referee = identity.role, identity.role == REFEREE
        self.waiting, self._choose = WaitingRolls(self._store, self.rights), choose
        self._whole_log = Log(self._store)
        self.player_log = PlayerLog(self._store, identity.player_id)
        self.log = self._whole_log if self.is_referee else self.player_log

    def rights(self, player: Player | None = None) -> Rights:
        """Hers, or those of a player whom she is seating."""
        identity = Identity(PLAYER, player) if player else self.identity
        return Rights(identity, Players(self._store), self._context.party())

    def check_keeps_sheets(self) -> None:
        if not self.is_referee:
            with self._store.reading():
                self.rights().check_keeps_sheets()

    def signature(self, who: str | None = None) -> str:
        """Her own link names her. With the shared one, nobody passes for a player who has one."""
        if self.identity.player:
            return self.identity.player.name
        name = text_of(who or self.who)
        is_taken = self.role == PLAYER and Players(self._store).called(name)
        return f"{name} (shared link)" if is_taken else name

    @contextmanager
    def acting(
        self, typed: str, visibility: str = PUBLIC, who: str | None = None
    ) -> Iterator[Action]:
        with self._store.writing():
            yield Action(self._store, who or self.signature(), self.identity, typed, visibility)

    @contextmanager
    def changing(self, typed: str) -> Iterator[Action]:
        with self.acting(typed) as action:
            action.begin(CHANGE)
            yield action

    @contextmanager
    def playing(
        self,
        typed: str,
        faces: TypedFaces = None,
        seed: int | None = None,
        visibility: str = PUBLIC,
        *,
        who: str | None = None,
        context: Context | None = None,
        choosing: Choosing = AS_USUAL,
    ) -> Iterator[Scene]:
        """`context` is the referee's, when a player's roll is applied on her behalf."""
        if seed is not None and not self.is_referee:
            raise Forbidden("Only the referee may give a seed.")
        engine = self._context.engine
        most = min(engine.max_dice, limits.PLAYERS_DICE if self.role == PLAYER else limits.DICE)
        seconds = limits.SHARED_RULE_SECONDS if self.role == PLAYER else limits.BUDGET_SECONDS
        allowed = min(seconds, engine.budget or seconds), engine.max_memory
        throws = Throws(faces, seed, engine.seeded_bits, most, choosing, *allowed)
        with self.acting(typed, visibility, who) as action:
            yield Scene(action, context or self._context, throws, self.waiting, self.rights())

    def end(self, action: Action) -> Entries:
        for change in (change for draft in action.drafts for change in draft["changes"]):
            if change["kind"] == TURNS:
                party = self._context.for_players.party()
                change["seen"] = {at: as_seen(change[at], party) for at in ("before", "after")}
            elif change["kind"] == CHARACTER and change["before"] and change["after"]:
                usual = counted_as(change, self._context.fields)
                change |= {"counted_as": usual} if usual else {}
        return self._seen(action.end(partial(admit, self._store)))

    def end_scene(self, scene: Scene) -> Entries:
        scene.throws.finish()
        return self.end(scene.action)

    def outcome(
        self, entries: Entries, stopped: Sequence[Stored], standing: Sequence[Stored] = ()
    ) -> Entries:
        """Once the action is on the disk: its entries, unless a roll of it waits for her."""
        for stored in (*stopped, *standing):
            if self.waiting.is_hers(stored):
                need = self.need(stored)
                raise RollWaits(need, stored, entries, self._choose, stored in stopped)
        unseen = (blind_receipt(one["time"], one["who"], one["role"]) for one in stopped[:1])
        return entries or tuple(unseen)

    def need(self, stored: Stored) -> NeedChoice:
        """The choice that a roll waits for, by the rule as it is today."""
        thrown = {key: stored[key] for key in ("faces", "choices", "dialect")}
        try:
            self._context.engine.roll(stored["request"], **thrown)
        except NeedChoice as need:
            if need.label == stored["label"]:
                return need
        except (NeedFaces, InvalidFaces, InvalidChoice):
            pass
        raise Conflict(
            "The rule has changed since that roll was made. The referee can withdraw it."
        )

    def once(self, key: str, about: str, act: Callable[[], Entries]) -> Entries:
        """A roll that it leaves waiting holds the key, and the receipt follows it to its end."""
        receipts, waits = Receipts(self._store, self.identity), None
        with self._store.writing():
            if (number := receipts.action(key, about)) is not None:
                entries = self._seen(self._whole_log.action(number)) if number else ()
                return self.outcome(entries, self.waiting.under(receipts.name(key)))
            number, waited = self._whole_log.next_id(), self._store.revisions(WAITING_ROLL)
            try:
                entries = act()
            except RollWaits as error:  # What it has stored is to stay.
                entries, waits = error.entries, error
            new = [k for k, r in self._store.revisions(WAITING_ROLL) if (k, r) not in waited]
            for stored in (self._store.thing(WAITING_ROLL, one) for one in new):
                self.waiting.put({**stored, "receipts": [*stored["receipts"], receipts.name(key)]})
            if number < self._whole_log.next_id():
                receipts.keep(key, about, number)
            elif new or not (entries or waits):  # Such as withdrawing a call, which isn't logged.
                receipts.keep(key, about, 0)
        if waits:
            raise waits
        return entries

    def cancel(self, key: str) -> bool:
        with self._store.writing():
            return Receipts(self._store, self.identity).cancel(key)

    def _seen(self, entries: Sequence[Entry]) -> Entries:
        return self.player_log.seen(entries) if self.role == PLAYER else tuple(entries)
