"""Changes to the sheets by hand: to one character or several, by the referee or by their player."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count, islice
from typing import Any, cast

from rollwright import limits
from rollwright.campaign.characters import changes
from rollwright.campaign.characters.fields import HIDDEN
from rollwright.campaign.characters.names import EVERYONE, EXCEPT, WholeName, name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.renaming import rename
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.consequences import amount_of
from rollwright.campaign.play.given import typed, whole
from rollwright.campaign.play.throws import TypedFaces
from rollwright.campaign.play.turn_order import Entrant, follow_additions, follow_renaming
from rollwright.campaign.requests.context import Context
from rollwright.campaign.storage.entries import CHANGE
from rollwright.campaign.storage.files import File, sheet_given
from rollwright.campaign.storage.store import CHARACTER, OWNER
from rollwright.errors import Conflict, Forbidden, IllegalRequest, InvalidRequest
from rollwright.remedies import did_you_mean
from rollwright.rules.conditions import CONDITIONS, Affliction, afflictions, as_field, without
from rollwright.rules.kinds import WholeNumber
from rollwright.spreadsheets.cells import tidy
from rollwright.words import quoted, some_of, text_of

Whom = str | Sequence[str]
_NUMBERED = re.compile(r"(.*\S) #?[0-9]+")


class Keeper:
    """Each of several characters has an entry that names only her, since another may be hidden."""

    def __init__(self, actor: Actor, context: Context) -> None:
        self._actor, self._context = actor, context

    def by_hand(
        self, verb: str, whom: Whom, given: object, faces: TypedFaces, seed: int | None
    ) -> Entries:
        """`hurt` or `heal`. Dice are thrown once for all."""
        self._actor.check_keeps_sheets()
        amount = amount_of(given)
        with self._actor.playing(f"{verb} {_said(whom)} {amount}", faces, seed) as scene:
            scene.check_knows(verb)
            party = self._context.party()
            members, is_one = self._members(party, whom), _is_one(party, whom)
            # Only by naming her alone is one of the dead brought back.
            dead = _dead(party, members) if verb == "heal" and not is_one else []
            # The dice go with the first, so the players see them if they see anyone.
            for member in sorted(members, key=lambda one: bool(one.fields.get(HIDDEN))):
                if member not in dead:
                    own = None if is_one else f"{verb} {member.name} {amount}"
                    amount = scene.by_hand(verb, member, amount, own)
            if dead:
                scene.action.remark(f"The dead are left out: {some_of(one.name for one in dead)}.")
            return self._actor.end_scene(scene)

    def set_fields(self, whom: Whom, given: Mapping[str, Any], new: bool) -> Entries:
        self._actor.check_keeps_sheets()
        if isinstance(whom, str) and not isinstance(whom, WholeName):
            whom = tidy(whom)
        with self._actor.acting(typed(f"party set {_said(whom)}", given)) as action:
            party = self._context.party()
            if new and not self._actor.is_referee:
                raise Forbidden("Only the referee may add a character.")
            if self._actor.is_referee and not _is_several(party, whom, new):
                action.begin(CHANGE)
                changes.set_character(action, party, party.fields, cast(str, whom), given, new)
                follow_additions(action, party)
                return self._actor.end(action)
            for member in self._members(party, whom, given):
                said = typed(f"party set {member.name}", given)
                action.begin(CHANGE, request=said, sides=[[member.key], []])
                name = WholeName(member.name)
                changes.set_character(action, party, party.fields, name, given, False)
            return self._actor.end(action)

    def set_condition(self, whom: Whom, condition: str, rounds: Any) -> Entries:
        rounds = None if rounds is None else whole(rounds, WholeNumber(1, 10**6), "`rounds`")
        one = _condition(condition)
        one = one._replace(rounds=rounds or one.rounds)
        return self._conditions(
            whom, str(one), lambda had: [*without(had, one.name), one], self._doubt(one.name)
        )

    def end_condition(self, whom: Whom, condition: str) -> Entries:
        name = _condition(condition).name
        return self._conditions(whom, f"end {name}", lambda had: without(had, name))

    def _doubt(self, condition: str) -> str:
        """Any word is a condition, but a misspelt one would lose what the game makes of it."""
        fields = self._context.fields
        usual = [_unnumbered(name) for name in (*fields.sheet.usual_conditions, "dead")]
        name = _unnumbered(condition)
        near = None if name in (*usual, *fields.declared) else did_you_mean(name, usual)
        return f"The game has no condition {quoted(condition)}. {near.advice}" if near else ""

    def _conditions(
        self, whom: Whom, what: str, changed: Callable[[object], list[Affliction]], doubt: str = ""
    ) -> Entries:
        self._actor.check_keeps_sheets()
        with self._actor.acting(f"condition {_said(whom)} {what}") as action:
            party = self._context.party()
            if CONDITIONS not in party.fields.added:
                raise IllegalRequest("This game has its own field for conditions. Set that.")
            members = self._members(party, whom)
            for member in members:
                had = party.stats(member).get(CONDITIONS)
                if (has := changed(had)) != afflictions(had):
                    action.begin(CHANGE, request=f"condition {member.name} {what}")
                    read = party.fields.read({CONDITIONS: as_field(has)})
                    after = party.fields.updated(member.fields, read)
                    action.put(CHARACTER, member.key, {"name": member.name, "fields": after})
            if action.drafts and doubt:
                action.remark(doubt)
            if not action.drafts:
                whose = f"{members[0].name}'s" if len(members) == 1 else "their"
                raise IllegalRequest(f"That would leave {whose} conditions as they are.")
            return self._actor.end(action)

    def copy(self, name: str, copies: Any) -> Entries:
        wanted = whole(copies, WholeNumber(1, limits.PEOPLE), "The number of copies")
        with self._actor.changing(f"party copy {text_of(name)} {wanted}") as action:
            party = self._context.party()
            member = party.one(name)
            stem = found[1] if (found := _NUMBERED.fullmatch(member.name)) else member.name
            names = (f"{stem} {number}" for number in count(2))
            for free in islice((one for one in names if not party.named(name_key(one))), wanted):
                copy = {"name": party.fields.name(free), "fields": member.fields}
                action.put(CHARACTER, name_key(free), copy)
            follow_additions(action, party)
            return self._actor.end(action)

    def rename(self, name: str, to: str) -> Entries:
        with self._actor.changing(f"party rename {text_of(name)} {text_of(to)}") as action:
            party = self._context.party()
            member, new = party.one(name), party.fields.name(tidy(to) if type(to) is str else to)
            if new == member.name:
                raise IllegalRequest(f"She is called {quoted(new)} already.")
            rename(action, member, new)
            follow_renaming(action, party, member.key, Entrant(name_key(new), new))
            return self._actor.end(action)

    def remove(self, whom: Whom) -> Entries:
        with self._actor.acting(f"party remove {_said(whom)}") as action:
            party = self._context.party()
            is_one = _is_one(party, whom)
            for member in party.several(whom):
                action.begin(
                    CHANGE, **({} if is_one else {"request": f"party remove {member.name}"})
                )
                action.put(CHARACTER, member.key, None)
                action.put(OWNER, member.key, None)
            return self._actor.end(action)

    def import_party(self, sheet: File | bytes, file: str, encoding: str | None) -> Entries:
        data, file = sheet_given(sheet, file)
        fields = self._context.game_fields()
        # Before the transaction, so that a big file holds nobody up.
        roster, used = changes.roster_in(data, file or "The sheet", fields, encoding)
        with self._actor.changing(f"party import {file}".strip()) as action:
            if self._context.game_fields() is not fields:
                raise Conflict("The campaign's game has just been changed. Import it again.")
            changes.import_roster(action, roster, fields, used)
            follow_additions(action, self._context.party())
            return self._actor.end(action)

    def _members(self, party: Party, whom: Whom, fields: Mapping[str, Any] = {}) -> list[Member]:
        members = party.several(whom)
        self._actor.rights().check_keeps(members, fields)
        return members


def _dead(party: Party, members: list[Member]) -> list[Member]:
    dead = [member for member in members if party.stats(member).is_dead]
    if dead == members:
        raise IllegalRequest("They are all dead. To heal one of them anyway, name her alone.")
    return dead


def _said(whom: Whom) -> str:
    return ", ".join(map(text_of, whom)) if isinstance(whom, list | tuple) else text_of(whom)


def _is_one(party: Party, whom: Whom) -> bool:
    return isinstance(whom, str) and bool(party.called(name_key(whom)))


def _is_several(party: Party, whom: Whom, is_new: bool) -> bool:
    """Any other words are a name, which may be a new character's."""
    if isinstance(whom, list | tuple):
        return True
    if type(whom) is not str or is_new or _is_one(party, whom):
        return False
    first, second, *_ = *name_key(whom).split("-"), ""
    goes_on = not second or second in (*EXCEPT, "and") or party.called(second) or party.team(second)
    is_team = whom.lower().startswith("team:") and party.team(name_key(whom[5:].split(" ")[0]))
    return bool(is_team or "," in whom or (first in EVERYONE and goes_on))


def _unnumbered(condition: str) -> str:
    """`frightened 3` is as much the game's as `frightened 1`."""
    return condition.casefold().rstrip("0123456789 ")


def _condition(given: object) -> Affliction:
    text = limits.check_text(text_of(given), limits.NAME_CHARACTERS, "a condition")
    if not isinstance(given, str) or len(found := afflictions(text)) != 1:
        raise InvalidRequest(f"{quoted(given)} is not one condition. Give its name, with no comma.")
    return found[0]
