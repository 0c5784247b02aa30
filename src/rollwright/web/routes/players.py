"""Players who have links of their own."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from rollwright.campaign.sharing.players import as_seen
from rollwright.campaign.sharing.seat import may
from rollwright.errors import Conflict
from rollwright.web import bodies
from rollwright.web.replies import Json
from rollwright.web.routes.common import Doing, TheAction, TheSeat, TheService, returns
from rollwright.web.service import Service

router = APIRouter(tags=["Players"])
_SEATED = returns("seated")


@router.get("/players", responses=returns("players"))
def players(request: Request, seat: TheSeat, service: TheService) -> Response:
    """Each player and her characters. The referee gets their tokens, links and QR codes too."""
    found: list[dict[str, Any]] = seat.players()
    for player in found if may(request.scope["role"], "token") else ():
        player |= service.invitation(seat.token(player=player["name"]))
    return Json(found)


@router.post("/players", responses=_SEATED)
async def set_player(body: bodies.PlayerBody, do: TheAction, service: TheService) -> Response:
    """The referee's: add a player or give her other characters, and get her link."""
    return await _seated(do.seat.set_player, body, do, service)


@router.post("/players/remove", status_code=204)
async def remove_player(body: bodies.PlayerNameBody, do: TheAction, service: TheService) -> None:
    """The referee's: her link stops working at once, and her characters are free."""
    await run_in_threadpool(do.unlogged, lambda seat: seat.remove_player(body.name))
    await service.feed.look()


@router.post("/players/allow", responses=returns("allowed"))
def allow_players(body: bodies.AllowBody, do: TheAction) -> Response:
    """The referee's: let players keep their own sheets, or apply their own rolls."""
    do.unlogged(lambda seat: seat.allow_players(**body.options()))
    return Json(do.seat.allow_players())


@router.post("/join", responses=_SEATED)
async def join(body: bodies.PlayerBody, do: TheAction, service: TheService) -> Response:
    """With the shared token: give a name, claim free characters, and get a link of your own."""
    return await _seated(partial(do.seat.join, key=do.key), body, do, service)


@router.post("/claim", responses=returns("player"))
def claim(body: bodies.ClaimBody, do: TheAction) -> Response:
    """With your own token: take more characters that nobody has."""
    do.unlogged(lambda seat: seat.claim(body.characters))
    return Json(do.seat.claim([]))


async def _seated(
    seating: Callable[..., dict[str, Any]], body: bodies.PlayerBody, do: Doing, service: Service
) -> Response:
    """A player with her link, which works as soon as this returns."""

    def seat_her() -> dict[str, Any]:
        return do.unlogged(lambda _: seating(**body.options())) or look_her_up()

    def look_her_up() -> dict[str, Any]:
        """For a retry, which must undo nothing that has been done since."""
        if as_seen(body.name) not in (as_seen(one["name"]) for one in do.seat.players()):
            raise Conflict("That was done already, and the player has been removed since.")
        return seating(body.name)

    player = await run_in_threadpool(seat_her)
    await service.feed.look()
    return Json(player | service.invitation(player["token"]))
