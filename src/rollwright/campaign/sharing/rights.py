"""What whoever has a seat may do with each character. The referee may do anything."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rollwright.campaign.characters.fields import FOE, HIDDEN, TEAM
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.sharing.players import APPLYING, SHEETS, Players
from rollwright.campaign.storage.audience import REFEREE, Identity, Player
from rollwright.errors import Forbidden, IllegalRequest
from rollwright.words import quoted, text_of

_REFEREES_FIELDS = (FOE, HIDDEN, TEAM)


class Rights:
    """Use it inside one transaction. `party` is as she sees it."""

    def __init__(self, identity: Identity, players: Players, party: Party) -> None:
        self._players, self._party = players, party
        self.player, self.is_referee = identity.player, identity.role == REFEREE

    @cached_property
    def owners(self) -> dict[str, Player]:
        return self._players.owners()

    def has(self, key: str) -> bool:
        return self.player is not None and self.owners.get(key) == self.player

    def is_free(self, member: Member) -> bool:
        return member.key not in self.owners and not self._party.stats(member).is_foe

    def may_roll(self, member: Member) -> bool:
        return self.is_referee or self.has(member.key) or self.is_free(member)

    def rollers(self, keys: Iterable[str]) -> list[Member]:
        """Those of them for whom she may roll."""
        return [one for key in keys for one in self._party.named(key) if self.may_roll(one)]

    def check_rolls(self, keys: Iterable[str]) -> None:
        for member in () if self.is_referee else map(self._party.exactly, keys):
            if not self.may_roll(member):
                raise Forbidden(f"{self._whose(member)}. Roll for your own characters.")

    def check_private(self, keys: Iterable[str]) -> None:
        """Some player must be there to see it."""
        if not (self.player or self.is_referee):
            raise Forbidden("A private roll needs a link of your own. Join first.")
        if not self.player and self.owners.keys().isdisjoint(keys):
            raise IllegalRequest("A private roll is for a player's character. Name one.")

    def may_answer(self, keys: Sequence[str]) -> bool:
        """A roll that the referee wants of a group is for any of its players to make."""
        return (
            not keys
            or any(map(self.has, keys))
            or self.is_referee
            or (self.owners.keys().isdisjoint(keys) and bool(self.rollers(keys)))
        )

    def check_claims(self, member: Member) -> None:
        if not (self.has(member.key) or self.is_free(member)):
            raise Forbidden(f"{self._whose(member)}. Pick a character that nobody has.")

    @cached_property
    def _allowed(self) -> dict[str, bool]:
        return self._players.allowed()

    def may_keep(self, key: str) -> bool:
        return self.is_referee or (self.has(key) and self._allowed[SHEETS])

    def check_keeps_sheets(self) -> None:
        if not (self.is_referee or (self.player and self._allowed[SHEETS])):
            raise Forbidden("Only the referee may change a sheet.")

    def check_keeps(self, members: Iterable[Member], fields: Mapping[str, Any] = {}) -> None:
        if self.is_referee:
            return
        for member in members:
            if not self.may_keep(member.key):
                raise Forbidden(f"{member.name} is not yours. Change only your own sheets.")
        known = self._party.fields
        for word in fields:  # As it would be stored, which is without what takes no room.
            if known.key(known.kept_key(text_of(word))) in _REFEREES_FIELDS:
                raise Forbidden(f"Only the referee may change {quoted(word)}.")

    @property
    def may_apply(self) -> bool:
        return self.is_referee or (self.player is not None and self._allowed[APPLYING])

    def check_applies(self) -> None:
        if not self.may_apply:
            raise Forbidden("Only the referee may apply a roll.")

    def _whose(self, member: Member) -> str:
        owner = self.owners.get(member.key)
        return f"{member.name} is {owner.name if owner else 'the referee'}'s"
