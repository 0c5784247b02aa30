"""What goes back over HTTP: JSON, files and errors."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from starlette.responses import Response, StreamingResponse

from rollwright.errors import RollwrightError
from rollwright.web.terms import refusal_json, status_of

JSON = "application/json"
MEDIA = {
    "json": JSON,
    "csv": "text/csv; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_PIECE = 1 << 16


class Refusal(Exception):
    """An error that only HTTP has."""

    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


class Json(Response):
    """In ASCII, like `--json`: a request can hold a lone surrogate, and UTF-8 can't."""

    media_type = JSON

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


def refused(error: RollwrightError | Refusal, headers: Mapping[str, str] | None = None) -> Response:
    if isinstance(error, RollwrightError):
        return Json(refusal_json(error), status_of(error))
    advice = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(error.status)
    body = {"error": {"code": error.code, "message": error.message}}
    return Json(body, error.status, headers or advice)


def file(name: str, ending: str, content: bytes | Iterable[str], status: int = 200) -> Response:
    """`name` is always ours, never a user's. JSON is an answer, and not a download."""
    saved = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    headers = None if ending == "json" else saved
    if isinstance(content, bytes):
        return Response(content, status, headers, MEDIA[ending])
    return StreamingResponse(_gathered(content), status, headers, MEDIA[ending])


def _gathered(pieces: Iterable[str]) -> Iterable[bytes]:
    """Each piece costs a trip to another thread, so make them large."""
    held = bytearray()
    for piece in pieces:
        held += piece.encode("utf-8", "backslashreplace")
        if len(held) > _PIECE:
            yield bytes(held)
            held.clear()
    yield bytes(held)
