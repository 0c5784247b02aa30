"""Where the table listens, and how phones reach it."""

import errno
import os
import socket
from ipaddress import ip_address
from typing import NamedTuple

from rollwright.errors import InvalidRequest
from rollwright.remedies import Give

# The same port each time, so that the players' links go on working.
USUAL_PORT = 7620
_LOOPBACK = "127.0.0.1"
_TRIES = 20


class Address(NamedTuple):
    port: int
    is_shared: bool = False
    host: str = _LOOPBACK  # As other devices know it.

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}"

    @property
    def shared_url(self) -> str:
        return f"http://{self.host}:{self.port}"

    @property
    def names(self) -> tuple[str, ...]:
        own = socket.gethostname().lower()
        return ("localhost", *((own, f"{own}.local") if self.is_shared else ()))


def listen(port: int | None, lan: bool) -> tuple[socket.socket, Address]:
    """With no port named, the usual one or the next that is free."""
    for number in range(USUAL_PORT, USUAL_PORT + _TRIES) if port is None else [port]:
        try:
            listener = socket.create_server(("" if lan else _LOOPBACK, number), backlog=512)
        except OSError as error:
            why = (
                "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
            )
            continue
        # asyncio sets this only on sockets that it made, and without it replies wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = best_host(_own_hosts()) if lan else _LOOPBACK
        return listener, Address(listener.getsockname()[1], lan, host)
    raise InvalidRequest(
        f"Can't listen on port {number}: {why}.", Give("Pick another", {"port": "N"})
    )


def best_host(hosts: list[str]) -> str:
    """Home routers mostly give out 192.168; VPNs and containers mostly take the other ranges."""

    def rank(host: str) -> tuple[bool, ...]:
        address = ip_address(host)
        unreachable = (address.is_loopback, address.is_link_local, not address.is_private)
        return (*unreachable, not host.startswith("192.168."), not host.startswith("10."))

    return min([*hosts, _LOOPBACK], key=rank)


def _own_hosts() -> list[str]:
    import ifaddr

    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [host for host in found if isinstance(host, str)]  # Those of IPv6 are tuples.
