"""The referee's routes: her part in play, and what she keeps. A sheet comes as bytes."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from rollwright.web import bodies
from rollwright.web.answers import PAGES_OWN
from rollwright.web.replies import Json, Refusal
from rollwright.web.routes.common import TheAction, TheSeat, TheService, returns
from rollwright.web.service import Service, qr_picture

router = APIRouter(tags=["The referee"])
_ACTION = returns("action")


@router.post("/calls", responses=returns("calls"))
def call(body: bodies.CallBody, do: TheAction) -> Response:
    """Call for a roll. Each character who must roll gets a call of her own."""
    return Json(do.seat.call(**body.options(), key=do.key))


@router.delete("/calls/{id}", status_code=204)
def withdraw_call(id: str, do: TheAction) -> None:
    """Take a call back."""
    do.unlogged(lambda seat: seat.withdraw_call(id))


@router.post("/waiting/{id}/settle", responses=_ACTION)
def settle(id: str, do: TheAction, body: bodies.SettleBody | None = None) -> Response:
    """End a roll that waits, with the usual options or the best for an `aim`."""
    return do(lambda seat: seat.settle(id, **(body.options() if body else {})))


@router.delete("/waiting/{id}", status_code=204)
def withdraw_roll(id: str, do: TheAction) -> None:
    """Forget a roll that waits."""
    do.unlogged(lambda seat: seat.withdraw_roll(id))


@router.post("/hurt", responses=_ACTION)
def hurt(body: bodies.AmountBody, do: TheAction) -> Response:
    """Do damage, with whatever follows from it in the game."""
    return do(lambda seat: seat.hurt(body.whom, body.amount, faces=body.faces))


@router.post("/heal", responses=_ACTION)
def heal(body: bodies.AmountBody, do: TheAction) -> Response:
    """Give hit points back."""
    return do(lambda seat: seat.heal(body.whom, body.amount, faces=body.faces))


@router.post("/apply", responses=_ACTION)
def apply(do: TheAction, body: bodies.ApplyBody | None = None) -> Response:
    """Let a roll change the characters."""
    return do(lambda seat: seat.apply(**(body.model_dump() if body else {})))


@router.post("/override", responses=_ACTION)
def override(body: bodies.OverrideBody, do: TheAction) -> Response:
    """Rule that a roll came out otherwise."""
    return do(lambda seat: seat.override(**body.model_dump()))


@router.post("/override/fields", responses=returns("open_fields"), openapi_extra=PAGES_OWN)
def override_fields(body: bodies.OutcomeBody, seat: TheSeat) -> Response:
    """The `fields` that an override to this outcome leaves open. It changes nothing."""
    return Json(seat.override_fields(body.entry, body.outcome))


@router.post("/undo", responses=_ACTION)
def undo(do: TheAction, body: bodies.WhichBody | None = None) -> Response:
    """Take back the action that an entry belongs to."""
    return do(lambda seat: seat.undo(body.entry if body else None))


@router.post("/reveal", responses=_ACTION)
def reveal(do: TheAction, body: bodies.WhichBody | None = None) -> Response:
    """Show the players a secret or blind roll."""
    return do(lambda seat: seat.reveal(body.entry if body else None))


@router.get("/links", responses=returns("links"))
async def links(service: TheService) -> Response:
    """Both links, and the players' as a QR code."""
    return Json(_links(service))


@router.post("/tokens", responses=returns("links"))
async def replace_token(body: bodies.RoleBody, do: TheAction, service: TheService) -> Response:
    """Replace a role's token, or one player's. The old link stops working at once."""
    whose = body.options()
    await run_in_threadpool(do.unlogged, lambda seat: seat.replace_token(**whose))
    token = await run_in_threadpool(do.seat.token, **whose)
    await service.feed.look()
    return Json(_links(service) | (service.invitation(token) if body.player else {}))


def _links(service: Service) -> dict[str, Any]:
    links = service.links()
    return {**links, "qr": qr_picture(links["player_link"])}


_BYTES = {
    "application/octet-stream": {"schema": {"type": "string", "format": "binary", "minLength": 1}}
}
_UPLOAD = {"requestBody": {"required": True, "content": _BYTES}}


async def _sheet(request: Request) -> bytes:
    if not (sheet := await request.body()):
        raise Refusal(400, "malformed", "The body is empty. Send the sheet's bytes as the body.")
    return sheet


Upload = Annotated[bytes, Depends(_sheet)]
FileName = Annotated[str, Query(max_length=255, description="The file's name, for messages.")]
Encoding = Annotated[str, Query(max_length=40, description="A text file's, in place of a guess.")]
TableName = Annotated[str, Query(description="For a lone table, in place of the file's name.")]
Who = Annotated[str, Query(max_length=100, description="Whom to name in the log.")]
Hidden = Annotated[bool, Query(description=bodies.HIDDEN)]


@router.put("/game", responses=returns("state"))
def choose_game(body: bodies.GameBody, do: TheAction) -> Response:
    """Choose the game, while there are no characters."""
    do.unlogged(lambda seat: seat.choose_game(body.game))
    return Json(do.seat.state())


@router.post("/party/set", responses=_ACTION)
def set_character(body: bodies.CharacterBody, do: TheAction) -> Response:
    """Change a character's fields, or add her."""
    return do(lambda seat: seat.set_character(body.whom, body.fields, new=body.new))


@router.post("/party/remove", responses=_ACTION)
def remove_character(body: bodies.NamedBody, do: TheAction) -> Response:
    """Remove characters."""
    return do(lambda seat: seat.remove_character(body.whom))


@router.post("/party/copy", responses=_ACTION)
def copy_character(body: bodies.CopyBody, do: TheAction) -> Response:
    """Add more characters like one, each with a number."""
    return do(lambda seat: seat.copy_character(body.whom, body.copies))


@router.post("/party/rename", responses=_ACTION)
def rename_character(body: bodies.RenameBody, do: TheAction) -> Response:
    """Give a character another name. She keeps her log, her player and her turn."""
    return do(lambda seat: seat.rename_character(body.whom, body.to))


@router.post("/party/example", responses=_ACTION)
def import_example_party(do: TheAction, body: bodies.ActionBody | None = None) -> Response:
    """Add the game's example party."""
    return do(lambda seat: seat.import_example_party())


@router.post("/party/import", responses=_ACTION, openapi_extra=_UPLOAD)
def import_party(
    sheet: Upload, do: TheAction, file: FileName = "", encoding: Encoding = "", who: Who = ""
) -> Response:
    """Add or update characters from a sheet."""
    return do(lambda seat: seat.import_party(sheet, file=file, encoding=encoding))


@router.get("/tables", responses=returns("tables"))
def tables(seat: TheSeat) -> Response:
    """Each table's cells."""
    return Json(seat.tables())


@router.post("/tables/set", responses=_ACTION)
def set_table(body: bodies.RowsBody, do: TheAction) -> Response:
    """Add or replace a table."""
    return do(lambda seat: seat.set_table(**body.model_dump()))


@router.post("/tables/hide", responses=_ACTION)
def hide_table(body: bodies.HideTableBody, do: TheAction) -> Response:
    """Keep a table from the players, or share it again."""
    return do(lambda seat: seat.hide_table(body.name, body.hidden))


@router.post("/tables/remove", responses=_ACTION)
def remove_table(body: bodies.TableNameBody, do: TheAction) -> Response:
    """Remove a table."""
    return do(lambda seat: seat.remove_table(body.name))


@router.post("/tables/read", responses=returns("tables_read"), openapi_extra=_UPLOAD | PAGES_OWN)
def read_tables(
    sheet: Upload,
    seat: TheSeat,
    file: FileName = "",
    name: TableName = "",
    encoding: Encoding = "",
    hidden: Annotated[bool, Query(description="As for an import. It changes no reading.")] = False,
) -> Response:
    """How an import would read a file or a text. It keeps nothing."""
    return Json(seat.read_tables(sheet, name=name, file=file, encoding=encoding))


@router.post("/tables/import", responses=_ACTION, openapi_extra=_UPLOAD)
def import_table(
    sheet: Upload,
    do: TheAction,
    file: FileName = "",
    name: TableName = "",
    encoding: Encoding = "",
    replace: bool = True,
    hidden: Hidden = False,
    who: Who = "",
) -> Response:
    """Add or replace every table in a file or a text, in one action."""
    named: dict[str, Any] = {"name": name, "file": file, "encoding": encoding}
    return do(lambda seat: seat.import_table(sheet, **named, replace=replace, hidden=hidden))


@router.post("/saved", responses=_ACTION)
def save_request(body: bodies.SavedBody, do: TheAction) -> Response:
    """Save a request by a name, or forget it."""
    return do(lambda seat: seat.save_request(**body.model_dump()))


@router.post("/house", responses=_ACTION)
def set_house_rules(body: bodies.HouseBody, do: TheAction) -> Response:
    """Set or end house rules."""
    return do(lambda seat: seat.set_house_rules(body.rules))
