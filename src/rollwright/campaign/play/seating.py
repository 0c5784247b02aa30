"""Who has a link of her own, and which characters: as the referee settles it, or as she joins."""

import json
from collections.abc import Iterable
from typing import Any

from rollwright import limits
from rollwright.campaign.play.actor import Actor
from rollwright.campaign.play.turn_order import ORDER, as_seen
from rollwright.campaign.requests.context import Context
from rollwright.campaign.sharing.accounts import Accounts, checked_key
from rollwright.campaign.sharing.player_log import is_hidden
from rollwright.campaign.sharing.players import Players, new_token, token_key
from rollwright.campaign.storage.audience import PLAYER, Identity, Player
from rollwright.campaign.storage.store import CHARACTER, MEMO, TURNS
from rollwright.errors import Forbidden, InvalidRequest
from rollwright.words import quoted, text_of


class Seating:
    def __init__(self, actor: Actor, context: Context) -> None:
        self._actor, self._context, self._store = actor, context, context.store
        self._players, self._accounts = Players(context.store), Accounts(context.store)

    def listed(self) -> list[dict[str, Any]]:
        with self._store.reading():
            return list(map(self._told, self._players.all()))

    def set(self, name: str, characters: Iterable[str] | None) -> dict[str, Any]:
        with self._store.writing():
            player = self._players.called(name) or self._players.add(name)
            if characters is not None:
                party = self._context.party()
                keys = [party.one(one).key for one in _names(characters)]
                self._players.assign(player, keys)
            return self._with_token(player)

    def join(
        self, name: str, characters: Iterable[str], key: str | None, account: str | None
    ) -> dict[str, Any]:
        if self._actor.identity.player:
            raise Forbidden("You have a link of your own already.")
        limits.check_text(text_of(key or ""), limits.LABEL_CHARACTERS, "an idempotency key")
        with self._store.writing():
            player = self._players.add(name, key)
            if account is not None:
                theirs = Identity(PLAYER, player)
                if self._accounts.all().get(checked_key(account, "an account"), theirs) != theirs:
                    raise Forbidden("That account has a seat already.")
                self._accounts.put(account, theirs)
            self._claim(player, characters)
            return self._with_token(player)

    def usual_character(self) -> str | None:
        """At a player's own seat: her only one, or the one of hers whose turn it is."""
        if (player := self._actor.identity.player) is None:
            return None
        with self._store.reading():
            party = self._context.party()
            hers = [one for key in self._players.characters(player) for one in party.named(key)]
            if len(hers) > 1 and (turns := as_seen(self._store.thing(TURNS, ORDER), party)):
                hers = [one for one in hers if one.key == turns["turn"]]
        return hers[0].name if len(hers) == 1 else None

    def claim(self, characters: Iterable[str]) -> dict[str, Any]:
        if (player := self._actor.identity.player) is None:
            raise Forbidden("Only a player with a link of her own can claim a character.")
        with self._store.writing():
            self._claim(player, characters)
            return self._told(player)

    def _claim(self, player: Player, characters: Iterable[str]) -> None:
        members = list(map(self._context.for_players.party().one, _names(characters)))
        rights = self._actor.rights(player)
        for member in members:
            rights.check_claims(member)
        keys = [*self._players.characters(player), *(member.key for member in members)]
        self._players.assign(player, keys)

    def remove(self, name: str) -> None:
        with self._store.writing():
            self._players.remove(self._players.one(name))

    def accounts(self) -> dict[str, dict[str, Any]]:
        with self._store.reading():
            return {
                account: {"role": role, "player": player and player.name}
                for account, (role, player) in self._accounts.all().items()
            }

    def set_account(self, account: str, role: str | None, name: str | None) -> None:
        if (role == PLAYER) != (name is not None):
            raise InvalidRequest("An account is a `player`'s, by her name, or the referee's.")
        with self._store.writing():
            player = None if name is None else self._players.one(name)
            self._accounts.put(account, None if role is None else Identity(role, player))

    def memo(self, key: str) -> Any:
        return self._store.thing(MEMO, checked_key(key, "a memo"))

    def set_memo(self, key: str, value: Any) -> None:
        try:
            limits.check_text(json.dumps(value), limits.SHEET_CHARACTERS, "a memo")
        except (TypeError, ValueError, RecursionError):
            raise InvalidRequest("A memo holds only what JSON can.") from None
        with self._store.writing():
            self._store.put(MEMO, checked_key(key, "a memo"), value, 0)

    def allow(self, **allowances: bool | None) -> dict[str, bool]:
        with self._store.writing():
            for name, is_allowed in allowances.items():
                if is_allowed is not None:
                    self._players.allow(name, is_allowed)
            return self._players.allowed()

    def token(self, role: str, name: str | None, is_replaced: bool = False) -> str:
        if name is not None and role != PLAYER:
            raise InvalidRequest("A `player` has the role `player`.")
        with self._store.reading():
            key = token_key(role, None if name is None else self._players.one(name))
            token = None if is_replaced else self._store.setting(key)
        if token is None:
            with self._store.writing():
                self._store.set_setting(key, token := new_token())
                if name is not None:
                    self._players.forget_joining(self._players.one(name))
        return token

    def _told(self, player: Player) -> dict[str, Any]:
        """It asks nothing of the game, whose file may not be loaded."""
        stored = (self._store.thing(CHARACTER, key) for key in self._players.characters(player))
        names = [
            one["name"] for one in stored if one and (self._actor.is_referee or not is_hidden(one))
        ]
        return {"name": player.name, "characters": names}

    def _with_token(self, player: Player) -> dict[str, Any]:
        return {**self._told(player), "token": self.token(PLAYER, player.name)}


def _names(characters: Iterable[str]) -> list[str]:
    if isinstance(characters, str):
        return [characters]
    if not isinstance(characters, Iterable):
        raise InvalidRequest(f"`characters` is a list of names, not {quoted(characters)}.")
    if len(names := list(characters)) > limits.PEOPLE:
        raise limits.past(limits.PEOPLE, "characters for one player")
    return names
