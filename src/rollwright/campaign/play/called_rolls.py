"""Rolls that the referee has called for, and that wait for a player."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum
from typing import Any

from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.consequences import check_applies
from rollwright.campaign.play.receipts import Receipts
from rollwright.campaign.play.throws import Choosing, TypedFaces
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.request import Asked, CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.requests.resolver import Resolver
from rollwright.campaign.sharing.player_log import is_hidden
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.sharing.rights import Rights
from rollwright.campaign.sharing.seat import check_blind
from rollwright.campaign.storage.audience import BLIND, PRIVATE, PUBLIC, REFEREE, Identity
from rollwright.campaign.storage.ids import digest, random_id
from rollwright.campaign.storage.store import CALLED_ROLL, CHARACTER
from rollwright.catalog import authors
from rollwright.errors import Conflict, Forbidden, IllegalRequest, RollwrightError
from rollwright.limits import PEOPLE, past
from rollwright.request.plans import Plan
from rollwright.rules.definition import Call
from rollwright.words import capital, listed

Read = dict[tuple[str, str, str | None], list[Resolved]]


class CalledRolls:
    """They aren't logged, but their answers are. `context` is the referee's, whoever answers."""

    def __init__(self, context: Context) -> None:
        self._store, self._context = context.store, context

    def add(
        self,
        request: Asked,
        dialect: str,
        names: list[str],
        visibility: str,
        apply: bool,
        key: str | None,
    ) -> list[dict[str, Any]]:
        """One for each roll and each name. A retry gives those of them that are still open."""
        batch = digest(key)[:12] if key else random_id(6)
        asked = (
            str(request),
            dialect,
            names,
            PRIVATE if visibility == PRIVATE else visibility == BLIND,
        )
        about = digest(ascii((*asked, apply) if apply else asked))
        receipts = Receipts(self._store, Identity(REFEREE))
        with self._store.writing():
            if not key or receipts.action(key, about) is None:
                self._put(batch, request, dialect, names, visibility, apply)
                if key:
                    receipts.keep(key, about, 0)
            return [one for one in self.listed(self._rights()) if one["id"].startswith(batch)]

    def _rights(self) -> Rights:
        return Rights(Identity(REFEREE), Players(self._store), self._context.party())

    def answer(self, key: str, actor: Actor, faces: TypedFaces, choosing: Choosing) -> Entries:
        """Two taps make one roll, because it stops waiting in the same transaction."""
        with self._store.writing():
            called, rights = self.remove(key), actor.rights()
            if not rights.may_answer(keys := self._seen(called["sides"][0])):
                whose = listed((self._context.party().exactly(key).name for key in keys), "and")
                refusal = Forbidden(f"That roll is for whoever plays {whose}.")
                raise _no_call() if called.get("private") else refusal
            if called.get("private") and not self._is_shown(called, rights):
                raise _no_call()
            roll, visibility = self._as_of_now(called)
            check_blind(visibility, faces)
            is_dice = isinstance(roll.request, str)
            typed = str(roll.request) if is_dice else roll.plan(self._context).subject.text
            apply = called.get("apply", False)
            context = self._context if apply else None  # It may change a hidden character.
            try:
                playing = actor.playing(
                    typed, faces, visibility=visibility, context=context, choosing=choosing
                )
                with authors.blamed(), playing as scene:
                    scene.ask(roll, apply, is_new=False)
                    entries = actor.end_scene(scene)
            except RollwrightError:
                if visibility == BLIND and actor.role != REFEREE:
                    raise Conflict("That roll can't be made. Tell the referee.") from None
                raise
        return actor.outcome(entries, scene.stopped)

    def _put(
        self,
        batch: str,
        request: Asked,
        dialect: str,
        names: list[str],
        visibility: str,
        apply: bool,
    ) -> None:
        party, rights = self._context.party(), self._rights()
        keys = [member.key for member in party.several(names)] if names else [None]
        wanted = [(roll, key) for key in keys for roll in self._rolls(request, dialect, key)]
        if len(wanted) + len(self._store.revisions(CALLED_ROLL)) > PEOPLE:
            raise past(PEOPLE, "calls that wait for an answer")
        for place, (roll, key) in enumerate(wanted):
            if roll.sides[0] and not self._seen(roll.sides[0]):
                whose = listed((party.one(key).name for key in roll.sides[0]), "and")
                raise IllegalRequest(f"No player can answer for {whose}. Roll it yourself.")
            if visibility == PRIVATE:
                rights.check_private(roll.sides[0])
            if apply:
                check_applies(self._context, roll.plan(self._context))
            called = {
                "said": str(request),
                "parts": None if isinstance(request, str) else request.as_dict(),
                "dialect": dialect,
                "assigned": key,
                "sides": roll.sides,
                **self._told(roll),
                "blind": visibility == BLIND,
                "private": visibility == PRIVATE,
                "apply": apply,
            }
            self._store.put(CALLED_ROLL, f"{batch}{place:02x}", called, 0)

    def _rolls(self, request: Asked, dialect: str, key: str | None) -> list[Resolved]:
        assigned = None if key is None else self._context.party().exactly(key)
        return Resolver(self._context).resolve(request, dialect, assigned)

    def remove(self, key: str) -> Mapping[str, Any]:
        with self._store.writing():
            called: Mapping[str, Any] | None = self._store.thing(CALLED_ROLL, key)
            if called is None:
                raise _no_call()
            self._store.put(CALLED_ROLL, key, None, 0)
        return called

    def listed(self, rights: Rights) -> list[dict[str, Any]]:
        """A player isn't told what a blind roll is for."""
        found, for_referee, read = [], rights.is_referee, Read()
        for key, called in self._store.things(CALLED_ROLL).items():
            if not self._is_shown(called, rights):
                continue
            with suppress(Conflict):  # A sheet or a saved request may have changed since.
                called = {**called, **self._told(self._roll_now(called, read))}
            characters, visibility = self._seen(called["sides"][0]), self._visibility(called)
            known = for_referee or visibility != BLIND
            what = {name: called[name] if known else "" for name in ("title", "request")}
            what |= {"apply": True} if for_referee and called.get("apply") else {}
            what |= {"what": called.get("what", called["request"])} if known else {}
            what |= {"may_answer": rights.may_answer(characters)}
            found.append({"id": key, "characters": characters, "visibility": visibility} | what)
        return found

    def _told(self, roll: Resolved) -> dict[str, Any]:
        plan = roll.plan(self._context)
        words = {"title": roll.title, "request": plan.subject.text, "what": _in_words(roll, plan)}
        return {"cites": roll.cites, **words}

    def as_shown(self, key: str, rights: Rights) -> Resolved:
        """The roll that an answer would make now, if she may know what it is for."""
        called = self._store.thing(CALLED_ROLL, key)
        if called is None or not self._is_shown(called, rights):
            raise _no_call()
        if rights.is_referee or self._visibility(called) != BLIND:
            roll, visibility = self._as_of_now(called)
            if rights.is_referee or visibility != BLIND:
                return roll
        raise Forbidden("Only the referee knows the odds of a blind roll.")

    def _is_shown(self, called: Mapping[str, Any], rights: Rights) -> bool:
        characters = self._seen(called["sides"][0])
        if called.get("private") and not rights.is_referee:
            return any(map(rights.has, characters))
        return rights.is_referee or bool(characters) or not called["sides"][0]

    def _as_of_now(self, called: Mapping[str, Any]) -> tuple[Resolved, str]:
        """The roll to make, with the sheets' values of now, and its visibility."""
        roll = self._roll_now(called, {})
        return roll, self._visibility({**called, "cites": roll.cites})

    def _roll_now(self, called: Mapping[str, Any], read: Read) -> Resolved:
        """The calls for a group share one request, so `read` keeps what each has come to."""
        parts, dialect, assigned = called.get("parts"), called["dialect"], called["assigned"]
        request = CampaignRequest(**parts) if parts else called["said"]
        try:
            if (asked := (repr(request), dialect, assigned)) not in read:
                read[asked] = self._rolls(request, dialect, assigned)
            for roll in read[asked]:
                if list(map(set, roll.sides)) == list(map(set, called["sides"])):
                    roll.plan(self._context)
                    return roll
        except RollwrightError:  # Its message might name a hidden character.
            pass
        raise Conflict(
            "The party has changed since that call, or its request has. Ask the referee."
        )

    def _visibility(self, called: Mapping[str, Any]) -> str:
        keys = {key for side in (*called["sides"], called["cites"]) for key in side}
        has_hidden = set(self._seen(keys)) != keys
        if called["blind"] or has_hidden or self._context.tables.is_withheld(called["request"]):
            return BLIND
        return PRIVATE if called.get("private") else PUBLIC

    def _seen(self, keys: Iterable[str]) -> list[str]:
        characters = {key: self._store.thing(CHARACTER, key) for key in keys}
        return [key for key, found in characters.items() if found and not is_hidden(found)]


def _no_call() -> Conflict:
    return Conflict("No such call is open. It may have been answered or withdrawn.")


def _in_words(roll: Resolved, plan: Plan) -> str:
    """The rule, and what the referee asked of it: "Save toxin, intensity 9"."""
    if not isinstance(call := plan.subject, Call):
        return call.text
    words = [capital(call.rule.name.partition(".")[2].replace("-", " "))]
    for parameter in map(call.rule.signature.parameters.__getitem__, roll.stated):
        name, value = parameter.key.replace("-", " "), call.arguments[parameter.name]
        text = parameter.kind.write(value)
        words.append(
            name if value is True else text if isinstance(value, Enum) else f"{name} {text}"
        )
    return ": ".join(filter(None, [", ".join(words), call.reason]))
