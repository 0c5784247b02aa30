"""What the routes share: who is calling, and how an action is answered."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, Request, Response
from starlette.concurrency import run_in_threadpool

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.play.actor import Entries
from rollwright.campaign.sharing.seat import advising, may, refuse
from rollwright.campaign.storage.audience import BLIND
from rollwright.campaign.storage.entries import with_view
from rollwright.web.replies import Json, Refusal
from rollwright.web.service import Service
from rollwright.words import quoted

_Given = TypeVar("_Given")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


async def _seat(request: Request) -> Campaign:
    seat: Campaign = request.scope["channel"].seat
    return seat


TheSeat = Annotated[Campaign, Depends(_seat)]
# Every other route has the name of the seat's method that it calls.
_METHODS = {
    "log_messages": "log",
    "events": "log",
    "forecast": "odds",
    "links": "token",
    "rules": "catalog",
}


async def refuse_early(request: Request) -> None:
    """What the seat is sure to refuse is a 403, whatever is wrong with its body."""
    name = request.scope["route"].name
    has_own_link = request.scope["channel"].player is not None
    if not may(request.scope["role"], _METHODS.get(name, name), has_own_link):
        refuse()


async def file_in_place(request: Request, service: TheService) -> None:
    """Else a stream would tell an old state, and a new worker would open another file."""
    with advising(request.scope["role"]):
        await service.feed.check()


async def known_queries_only(request: Request) -> None:
    """A filter that was ignored would look like one that matched."""
    known = {parameter.alias for parameter in request.scope["route"].dependant.query_params}
    for key in request.query_params.keys() - known:
        raise Refusal(400, "malformed", f"This route takes no {quoted(key)} in its query.")


class Doing:
    """An action by the caller. With an idempotency key, a retry gives the first answer again."""

    def __init__(self, seat: Campaign, key: str | None, about: str) -> None:
        self.seat, self.key, self._about = seat, key, about

    def __call__(self, act: Callable[[Campaign], Entries]) -> Response:
        entries = self._once(partial(act, self.seat))
        if entries[0].visibility == BLIND:
            return Json({"receipt": True, "visibility": BLIND, "time": entries[0].time})
        first, *more = map(with_view, entries)
        return Json({**first, "more": more})

    def unlogged(self, change: Callable[[Campaign], _Given]) -> _Given | None:
        """The same, for a change that adds no entry. A retry gives None."""
        given: _Given | None = None

        def action() -> Entries:
            nonlocal given
            given = change(self.seat)
            return ()

        self._once(action)
        return given

    def _once(self, action: Callable[[], Entries]) -> Entries:
        return self.seat.once(self.key, action, about=self._about) if self.key else action()


async def _doing(
    request: Request,
    seat: TheSeat,
    service: TheService,
    idempotency_key: Annotated[
        str, Header(max_length=200, description="Any text that is new for each action.")
    ] = "",
) -> Doing:
    body, who = await request.body(), request.query_params.get("who")
    with suppress(ValueError, RecursionError):  # A retry may lay out the same JSON in another way.
        body = json.dumps(sent := json.loads(body), sort_keys=True).encode()
        is_signed = isinstance(sent, dict) and not request.scope["path"].endswith("/import")
        who = sent.get("who") if is_signed else who
    if isinstance(who, str) and request.scope["channel"].player is None:
        seat = await run_in_threadpool(service.seat, request.scope["role"], who=who)
    if not idempotency_key:
        return Doing(seat, None, "")
    digest = hashlib.sha256(ascii((request.scope["path"], request.scope["query_string"])).encode())
    digest.update(body)
    return Doing(seat, idempotency_key, digest.hexdigest())


TheAction = Annotated[Doing, Depends(_doing)]


def returns(*schemas: str, files: tuple[str, ...] = ()) -> dict[int | str, dict[str, Any]]:
    """For OpenAPI: one of these schemas, or a file of one of these types."""
    choices = [{"$ref": f"{name}.json"} for name in schemas]
    schema = choices[0] if len(choices) == 1 else {"anyOf": choices}
    content = {"application/json": {"schema": schema}} if schemas else {}
    return {200: {"content": content | {media.partition(";")[0]: {} for media in files}}}
