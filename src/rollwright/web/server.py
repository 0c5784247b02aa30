"""The table as an ASGI application, and running that until it is told to stop."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from anyio.to_thread import current_default_thread_limiter
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from rollwright.errors import RollwrightError
from rollwright.web.description import describe
from rollwright.web.guard import Guard
from rollwright.web.replies import Refusal, refused
from rollwright.web.routes import odds, players, refereeing, rolling, turns
from rollwright.web.routes.common import file_in_place, known_queries_only, refuse_early
from rollwright.web.service import Service
from rollwright.words import quoted

_PAGE = Path(__file__).with_name("page")
# Not from `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_SEND_BYTES = 1 << 17  # Else the system would take megabytes for each client that doesn't read.
_SWITCH_SECONDS = 0.001  # A roll waits this long after each query, while another thread is busy.
_PARTING_SECONDS = 0.5
# Nearly all that threads do waits for the one file, so more would only take memory.
_ROUTE_THREADS, _FEED_THREADS = 8, 2


def run(service: Service, listener: socket.socket, ready: Callable[[], None]) -> None:
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BYTES)
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Not Uvicorn's own loop, which on Windows may be one that can't start the workers.
    asyncio.run(_Server(service, ready).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, service: Service, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application(service),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,  # Else a client could name its own address, and dodge the rate.
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._service, self._ready = service, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        current_default_thread_limiter().total_tokens = _ROUTE_THREADS
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_FEED_THREADS))
        gc.freeze()  # Else each full collection goes through all that was imported, as rolls wait.
        await super().startup(sockets)
        await self._service.workers.start()
        self._feeding = asyncio.create_task(self._service.feed.run())
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Streams and odds are ended first, or Uvicorn would wait for them."""
        self._service.feed.close()
        await self._service.workers.close()
        asyncio.get_running_loop().call_later(_PARTING_SECONDS, self._hang_up)
        await super().shutdown(sockets)
        await self._feeding

    def _hang_up(self) -> None:
        """On whoever has stopped reading or sending."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def application(service: Service) -> FastAPI:
    app = FastAPI(
        title="Rollwright",
        version=version("rollwright"),
        docs_url=None,  # FastAPI's own viewers load from the internet.
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(known_queries_only), Depends(refuse_early), Depends(file_in_place)],
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    for routes in (rolling, odds, refereeing, players, turns):
        app.include_router(routes.router, prefix="/api")
    app.add_route("/", _page, include_in_schema=False)
    app.add_route("/page/{name:path}", _page, include_in_schema=False)
    for kind in (RollwrightError, Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    describe(app)
    app.add_middleware(Guard, service=service)
    return app


@cache
def _files() -> dict[str, Path]:
    return {f.relative_to(_PAGE).as_posix(): f for f in _PAGE.rglob("*") if f.suffix in _TYPES}


def _page(request: Request) -> Response:
    """A name is looked up among the page's files, and never joined to a path."""
    found = _files().get(request.path_params.get("name", "index.html"))
    if found is None:
        raise HTTPException(404)
    return Response(found.read_bytes(), media_type=_TYPES[found.suffix])


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RollwrightError | Refusal):
        return refused(error)
    if isinstance(error, RequestValidationError):
        return refused(Refusal(400, "malformed", _misshapen(*error.errors())))
    assert isinstance(error, HTTPException)
    code, message = {
        404: ("not-found", "There is nothing here. /openapi.json lists the routes."),
        405: ("wrong-method", f"This route doesn't take {request.method}."),
    }.get(error.status_code, ("malformed", "The body can't be read as JSON."))
    headers = dict(error.headers or {})
    # Starlette lists the methods of only the first route that has this path.
    if error.status_code == 405 and (path := request.app.openapi()["paths"].get(request.url.path)):
        allowed = {*headers["Allow"].split(", "), *map(str.upper, path)}
        headers["Allow"] = ", ".join(sorted(allowed))
    return refused(Refusal(error.status_code, code, message), headers or None)


def _misshapen(fault: Mapping[str, Any], *others: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: see character {fault['loc'][-1]}."
    if len(fault["loc"]) < 2:
        return "The body must be a JSON object. /openapi.json lists its keys."
    key = quoted(fault["loc"][1])
    if others and others[0]["loc"][:2] == fault["loc"][:2]:  # One for each type that it could be.
        return f"{key} has a value of the wrong type. /openapi.json says what it takes."
    return {
        "missing": f"{key} is missing.",
        "extra_forbidden": f"This route takes no {key}. /openapi.json lists what it does take.",
    }.get(fault["type"], f"{key} is wrong: {fault['msg'][0].lower()}{fault['msg'][1:]}.")
