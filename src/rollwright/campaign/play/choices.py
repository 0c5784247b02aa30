"""Going on with a roll that waits, or taking it back."""

from itertools import chain
from typing import Any

from rollwright.campaign.characters.renaming import check_still_there
from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.receipts import Receipts
from rollwright.campaign.play.throws import Choosing, TypedFaces
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.resolved import Resolved
from rollwright.errors import InvalidRequest
from rollwright.rules.definition import Call

_BY_REFEREE = "The referee made a choice in it."
TO_ITS_END: Any = object()  # In place of an option: the usual ones or, with an aim, the best.


def go_on(
    actor: Actor, context: Context, key: str | None, option: Any, aim: Any, faces: TypedFaces
) -> Entries:
    """`context` is the referee's. The roll keeps the numbers that it was made with."""
    with context.store.writing():
        stored = actor.waiting.take(key)
        need = actor.need(stored)
        if faces is not None and stored["origin"] != "typed":
            raise InvalidRequest("That roll isn't of real dice, so it takes no `faces`.")
        chosen = [] if option is TO_ITS_END else [option]
        choices = [*need.choices, *chosen]
        choosing = Choosing(choices, aim, need.faces, option is TO_ITS_END, stored["origin"])
        sides = tuple(stored["sides"][0]), tuple(stored["sides"][1])
        remarks = [*stored["remarks"], *[_BY_REFEREE] * (stored["role"] != actor.role)]
        call = context.engine.reader.plan(stored["request"], stored["dialect"], None).subject
        assert isinstance(call, Call)
        roll = Resolved(call, stored["dialect"], {}, sides, stored["title"], tuple(stored["cites"]))
        typed, who, visibility = stored["typed"], stored["who"], stored["visibility"]
        with actor.playing(
            typed, faces, visibility=visibility, who=who, context=context, choosing=choosing
        ) as scene:
            scene.action.role, scene.action.player = stored["role"], stored.get("player")
            if stored["apply"] and "after" in stored:
                check_still_there(scene.action, chain(*sides), stored["after"])
            scene.ask(roll._replace(remarks=list(dict.fromkeys(remarks))), stored["apply"], False)
            entries = actor.end_scene(scene)
        stopped = [{**one, "receipts": stored["receipts"]} for one in scene.stopped]
        for one in stopped:
            actor.waiting.put(one)
        if not stopped:
            Receipts(context.store, actor.identity).settle(
                stored["receipts"], scene.action.drafts[0]["id"]
            )
    return actor.outcome(entries, stopped)


def withdraw(actor: Actor, context: Context, key: str | None) -> None:
    with context.store.writing():
        Receipts(context.store, actor.identity).settle(actor.waiting.take(key)["receipts"], None)
