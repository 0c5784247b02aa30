"""Questions, which worker processes answer."""

import asyncio
from math import inf
from typing import Literal

from fastapi import APIRouter, Request, Response

from rollwright.web import bodies
from rollwright.web.answers import PAGES_OWN
from rollwright.web.replies import MEDIA, Refusal, file
from rollwright.web.routes.common import returns
from rollwright.workers.pool import NoWorker

router = APIRouter(tags=["Everyone"])

Format = Literal["json", "csv", "md", "png", "svg"]
_FILES = tuple(MEDIA[ending] for ending in ("csv", "md", "png", "svg"))
_ONE_BUDGET = ("odds", "forecast", "forecast_call")  # The others' `budget` is for each part.


@router.post("/odds", responses=returns("odds", files=_FILES))
async def odds(request: Request, body: bodies.OddsBody, format: Format = "json") -> Response:
    """Exact odds."""
    return await _asked(request, "odds", body, format)


@router.post("/forecast", responses=returns("forecast"), openapi_extra=PAGES_OWN)
async def forecast(request: Request, body: bodies.ForecastBody) -> Response:
    """The one figure to show beside a Roll button, for all the rolls that a request stands for."""
    return await _asked(request, "forecast", body, "json")


@router.post("/calls/{id}/forecast", responses=returns("forecast"), openapi_extra=PAGES_OWN)
async def odds_of_call(
    request: Request, id: str, body: bodies.BudgetBody | None = None
) -> Response:
    """The same for a roll that is called for, unless it is blind to the caller."""
    return await _asked(request, "forecast_call", body or bodies.Body(), "json", about=id)


@router.post("/compare", responses=returns("comparison", files=_FILES))
async def compare(request: Request, body: bodies.CompareBody, format: Format = "json") -> Response:
    """The odds of several requests, side by side."""
    return await _asked(request, "compare", body, format)


@router.post("/sweep", responses=returns("sweep", files=_FILES))
async def sweep(request: Request, body: bodies.SweepBody, format: Format = "json") -> Response:
    """A chance or a mean for every setting of what is varied."""
    return await _asked(request, "sweep", body, format)


@router.post("/find", responses=returns("search"))
async def find(request: Request, body: bodies.FindBody) -> Response:
    """The settings that come nearest to a chance or a mean."""
    return await _asked(request, "find", body, "json")


@router.post("/simulate", responses=returns("sample"))
async def simulate(request: Request, body: bodies.SimulateBody) -> Response:
    """Estimated odds, for when exact ones are past the budget."""
    return await _asked(request, "simulate", body, "json")


@router.post("/waiting/{id}/advice", responses=returns("advice"))
async def advice(request: Request, id: str, body: bodies.AdviceBody | None = None) -> Response:
    """What each option of a roll that waits is worth."""
    return await _asked(request, "advice", body or bodies.Body(), "json", about=id)


async def _asked(
    request: Request, question: str, body: bodies.Body, form: str, about: str | None = None
) -> Response:
    options = body.options() | ({} if about is None else {"request": about})
    workers, channel = request.app.state.service.workers, request.scope["channel"]
    asked = {"question": question, "options": options, "form": form}
    asked |= {"role": channel.role, "player": channel.player}
    budget = options.get("budget", inf) if question in _ONE_BUDGET else inf
    asking = workers.ask(channel.role, asked, simulates=question == "simulate", budget=budget)
    work = asyncio.create_task(asking)
    # The body has been read, so all that can still arrive is word that the client has gone.
    gone = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            return Response(status_code=408)
    finally:
        work.cancel()
        gone.cancel()
    try:
        status, _, content = work.result()
    except NoWorker as error:
        raise Refusal(429 if error.code == "too-fast" else 503, error.code, error.message) from None
    return file(question, form if status == 200 else "json", content, status)
