"""Turns and conditions."""

from fastapi import APIRouter, Response

from rollwright.web import bodies
from rollwright.web.replies import Json
from rollwright.web.routes.common import TheAction, TheSeat, returns

router = APIRouter(tags=["Turns"])
_ACTION = returns("action")


@router.get("/turns", responses=returns("turns"))
def turns(seat: TheSeat) -> Response:
    """The round, the order and whose turn it is, or null."""
    return Json(seat.turns())


@router.post("/turns/start", responses=_ACTION)
def start_turns(do: TheAction, body: bodies.TurnsBody | None = None) -> Response:
    """Put characters in order, and begin the first round."""
    return do(lambda seat: seat.start_turns(**(body.options() if body else {})))


@router.post("/turns/next", responses=_ACTION)
def next_turn(do: TheAction, body: bodies.NextTurnBody | None = None) -> Response:
    """End a turn, and count down that character's conditions."""
    return do(lambda seat: seat.next_turn(**(body.options() if body else {})))


@router.post("/turns/add", responses=_ACTION)
def add_to_turns(body: bodies.TurnsBody, do: TheAction) -> Response:
    """Bring more characters into the order."""
    return do(lambda seat: seat.add_to_turns(**body.options()))


@router.post("/turns/remove", responses=_ACTION)
def remove_from_turns(body: bodies.RemoveFromTurnsBody, do: TheAction) -> Response:
    """Take characters out of the order."""
    return do(lambda seat: seat.remove_from_turns(body.characters))


@router.post("/turns/move", responses=_ACTION)
def move_in_turns(body: bodies.MoveInTurnsBody, do: TheAction) -> Response:
    """Give a character another place in the order."""
    return do(lambda seat: seat.move_in_turns(body.whom, body.place))


@router.post("/turns/end", responses=_ACTION)
def end_turns(do: TheAction, body: bodies.ActionBody | None = None) -> Response:
    """Stop taking turns."""
    return do(lambda seat: seat.end_turns())


@router.post("/conditions/set", responses=_ACTION)
def set_condition(body: bodies.ConditionBody, do: TheAction) -> Response:
    """Give characters a condition, which may last some rounds."""
    return do(lambda seat: seat.set_condition(body.whom, body.condition, body.rounds))


@router.post("/conditions/end", responses=_ACTION)
def end_condition(body: bodies.EndConditionBody, do: TheAction) -> Response:
    """End a condition."""
    return do(lambda seat: seat.end_condition(body.whom, body.condition))
