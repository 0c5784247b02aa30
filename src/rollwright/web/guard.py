"""What every request passes first: its host, origin, token, rate and size."""

import asyncio
import re
from collections.abc import Callable
from ipaddress import ip_address
from time import monotonic

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollwright import limits
from rollwright.campaign.sharing.seat import may
from rollwright.web.replies import JSON, Refusal, refused
from rollwright.web.service import Service

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_UPLOADS = ("/import", "/tables/read")
_UPLOAD_SECONDS = 60
_CLIENTS = 10_000


class Guard:
    """It leaves the caller's `channel`, which has her seat, and her `role` in the scope."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service, self._rate = app, service, Rate()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")

        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if is_api else "no-cache"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
                if scope["method"] != "GET" and message["status"] < 300:
                    self._service.feed.wake()
            await send(message)

        try:
            receive = await self._admitted(scope, receive, is_api)
        except Refusal as refusal:
            await refused(refusal)(scope, receive, sealed)
        else:
            await self._app(scope, receive, sealed)

    async def _admitted(self, scope: Scope, receive: Receive, is_api: bool) -> Receive:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refusal(403, "forbidden", "This table doesn't go by that name. Use its link.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise Refusal(403, "forbidden", "Another site's page may not use this table.")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        scope["token"] = token.strip() if scheme.lower() == "bearer" else ""
        channel = self._service.feed.channel_of(scope["token"])
        if not self._rate.allows(((scope.get("client") or [""])[0], channel and channel.role)):
            raise Refusal(429, "too-fast", "Too many requests. Wait a second, and try again.")
        if scope["token"] and channel is None:
            channel = await self._service.feed.channel_of_new(scope["token"])
        role = channel and channel.role
        scope["channel"], scope["role"] = channel, role
        if is_api and role is None:
            raise Refusal(
                401,
                "unauthorized",
                "That needs this table's token, as `Authorization: Bearer TOKEN`. "
                "If it has been replaced, ask the referee for the new link.",
            )
        if scope["path"] == "/api/events":  # Here, since routing is most of what one costs.
            await self._service.feed.let_in()
        is_upload = scope["path"].endswith(_UPLOADS) and may(role or "", "import_party")
        if not is_upload:  # The token already rules out a forged form, so `curl -d` may do.
            MutableHeaders(scope=scope)["content-type"] = JSON
        return await _whole(
            receive, headers, limits.SHEET_BYTES if is_upload else limits.BODY_BYTES
        )

    def _is_ours(self, host: str) -> bool:
        """A name that somebody else controls could be pointed here by their DNS. A number can't."""
        found = _HOST.fullmatch(host)
        name = (found[1] or found[2]) if found else ""
        try:
            return ip_address(name).is_loopback or self._service.address.is_shared
        except ValueError:
            return name in self._service.address.names


class Rate:
    """A bucket for each client and role, which refills steadily."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._buckets: dict[object, tuple[float, float]] = {}

    def allows(self, client: object) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(client, (limits.REQUESTS_AT_ONCE, now))
        left = min(limits.REQUESTS_AT_ONCE, left + (now - then) * limits.REQUESTS_A_SECOND)
        self._buckets[client] = (left - (left >= 1), now)
        if len(self._buckets) > _CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1


async def _whole(receive: Receive, headers: Headers, most: int) -> Receive:
    """Read the body, whatever length it claims, and give a way to receive it again."""
    too_large = Refusal(413, "past-limit", str(limits.past(most, "bytes in a request's body")))
    if int(headers.get("content-length", 0)) > most:
        raise too_large
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise Refusal(408, "too-slow", "The request's body never arrived whole.") from None
    waiting = [{"type": "http.request", "body": bytes(body)}]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again
