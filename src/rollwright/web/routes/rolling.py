"""Rolling, and seeing what has been rolled. Players may use these too."""

from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Path, Query, Request, Response
from starlette.responses import StreamingResponse

from rollwright import limits
from rollwright.campaign.storage.entries import with_view
from rollwright.campaign.storage.files import log_text
from rollwright.chatting import SHORTEST_MESSAGE
from rollwright.formats.files import in_memory
from rollwright.results.messages import messages
from rollwright.web import bodies
from rollwright.web.answers import PAGES_OWN
from rollwright.web.replies import MEDIA, Json, Refusal, file
from rollwright.web.routes.common import TheAction, TheSeat, TheService, returns

router = APIRouter(tags=["Everyone"])

_LARGEST = 10**15
EntryNumber = Annotated[int | None, Query(ge=0, le=_LARGEST)]
Character = Annotated[str | None, Query(description="Only entries about her.")]
Shared = Annotated[bool, Query(description="Only what all the players have seen.")]
_PACKED = 100  # Entries, for one request.


@router.post("/roll", responses=returns("action", "receipt"))
def roll(body: bodies.RollBody, do: TheAction) -> Response:
    """Roll a request, or resolve it from real dice. A blind roll gives only a receipt."""
    return do(lambda seat: seat.roll(**body.options()))


@router.post("/requests", responses=returns("requests"), openapi_extra=PAGES_OWN)
def requests(body: bodies.TypedBody, seat: TheSeat) -> Response:
    """A request as a line of `text`, and the plain `requests` that it stands for just now."""
    asked = body.options()
    return Json({"text": str(asked["request"]), "requests": seat.requests(**asked)})


@router.post("/calls/{id}/answer", responses=returns("action", "receipt"))
def answer_call(id: str, do: TheAction, body: bodies.AnswerBody | None = None) -> Response:
    """Make a roll that the referee has called for."""
    return do(lambda seat: seat.answer_call(id, **(body.options() if body else {})))


@router.post("/waiting/{id}/choose", responses=returns("action"))
def choose(id: str, body: bodies.ChooseBody, do: TheAction) -> Response:
    """Go on with a roll that waits. If it comes to another choice, that is `need-choice`."""
    return do(lambda seat: seat.choose(id, body.option, faces=body.faces))


@router.post("/note", responses=returns("action"))
def note(body: bodies.NoteBody, do: TheAction) -> Response:
    """Write a note in the log."""
    return do(lambda seat: seat.note(**body.options()))


@router.post("/cancel", responses=returns("cancellation"))
def cancel(body: bodies.CancelBody, seat: TheSeat) -> Response:
    """Give up on an action that got no answer. It is `cancelled` unless it has been done."""
    return Json({"cancelled": seat.cancel(body.key)})


@router.get("/log", responses=returns("log", files=(MEDIA["md"], MEDIA["csv"])))
def log(
    seat: TheSeat,
    service: TheService,
    after: EntryNumber = None,
    before: EntryNumber = None,
    last: EntryNumber = None,
    character: Character = None,
    shared: Shared = False,
    format: Literal["json", "md", "csv"] = "json",
) -> Response:
    """The entries that the caller may see, oldest first. `last` keeps the newest so many."""
    reader = service.shared_seat if shared else seat
    entries = reader.log(after=after or 0, before=before, last=last, character=character)
    return file("log", format, log_text(entries, format, with_view))


@router.get("/messages", responses=returns("messages"))
def log_messages(
    seat: TheSeat,
    service: TheService,
    after: EntryNumber = None,
    before: EntryNumber = None,
    last: EntryNumber = None,
    character: Character = None,
    shared: Shared = False,
    length: Annotated[int, Query(ge=SHORTEST_MESSAGE, le=10**6)] = 2_000,
) -> Response:
    """The first 100 of the same entries, packed into a chat's messages of this length."""
    reader = service.shared_seat if shared else seat
    found = reader.log(after=after or 0, before=before, last=last, character=character)
    entries = list(islice(found, _PACKED))
    last_id = entries[-1].id if entries else after or 0
    return Json({"messages": messages(entries, length), "last_id": last_id})


@router.get("/log/{id}", responses=returns("viewed_entry"))
def entry(id: Annotated[int, Path(ge=0, le=_LARGEST)], seat: TheSeat) -> Response:
    """One entry as it stands now, by its id in the caller's log."""
    for found in seat.log(after=max(id - 1, 0), before=id + 1):
        return Json(with_view(found))
    raise Refusal(404, "not-found", f"The log has no entry {id}.")


@router.get("/events", response_class=Response, responses=returns(files=("text/event-stream",)))
async def events(
    request: Request,
    service: TheService,
    after: EntryNumber = None,
    last_event_id: Annotated[int | None, Header(ge=0, le=_LARGEST)] = None,
) -> Response:
    """Server-sent events: `state` at once and when it changes, and each `entry` after an id."""
    role = request.scope["role"]
    if service.feed.listeners(role) >= limits.LISTENERS:
        raise Refusal(429, "too-fast", str(limits.past(limits.LISTENERS, "listeners")))
    channel = request.scope["channel"]
    start = await channel.place(after if last_event_id is None else last_event_id)
    stream = service.feed.events(channel, request.scope["token"], start)
    return StreamingResponse(stream, media_type="text/event-stream")


@router.get("/state", responses=returns("state"))
def state(seat: TheSeat) -> Response:
    """The game, characters, players, turns, saved requests, tables, and the rolls that wait."""
    return Json(seat.state())


@router.get("/rules", responses=returns("catalog"))
def rules(seat: TheSeat) -> Response:
    """Every game and rule, with a JSON Schema of each rule's parameters."""
    return Json(seat.catalog())


@router.get("/party", responses=returns("party"))
def party(seat: TheSeat) -> Response:
    """The characters that the caller may see."""
    return Json(seat.party())


@router.get("/party/sheet", responses=returns("sheet"), openapi_extra=PAGES_OWN)
def sheet(seat: TheSeat, name: Annotated[str, Query(examples=["Myra"])]) -> Response:
    """One character's sheet, laid out, with what is worked out and what each part rolls."""
    return Json(seat.sheet(name))


@router.get(
    "/party/export",
    response_class=Response,
    responses=returns(files=(MEDIA["csv"], MEDIA["md"], MEDIA["xlsx"])),
)
def export_party(seat: TheSeat, format: Literal["csv", "md", "xlsx"] = "csv") -> Response:
    """The characters that the caller may see, as a spreadsheet."""
    return file("party", format, in_memory(seat.export_party, form=format))
