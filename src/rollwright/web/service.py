"""A running shared table: its seats, its address, and all that works for it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.storage.audience import PLAYER, REFEREE
from rollwright.web.address import Address
from rollwright.web.feed import Feed
from rollwright.workers.pool import WorkerPool

if TYPE_CHECKING:
    from segno import QRCode


class Service:
    def __init__(
        self, campaign: Campaign, path: Path, load: Sequence[str], address: Address
    ) -> None:
        self.address, self.shared_seat = address, campaign.seat(PLAYER)
        self.seat = campaign.seat
        self.feed = Feed(campaign, path)
        self.workers = WorkerPool("rollwright.web.worker", load, str(path.absolute()))

    def link(self, token: str) -> str:
        """A token is in the fragment, which a browser never sends."""
        return f"{self.address.shared_url}/#token={token}"

    def links(self) -> dict[str, Any]:
        referee, player = self.feed.tokens[REFEREE, None], self.feed.tokens[PLAYER, None]
        return {
            "url": self.address.url,
            "referee_token": referee,
            "player_token": player,
            "referee_link": f"{self.address.url}/#token={referee}",
            "player_link": self.link(player),
            "lan": self.address.is_shared,
        }

    def invitation(self, token: str) -> dict[str, str]:
        link = self.link(token)
        return {"token": token, "link": link, "qr": qr_picture(link)}

    def join_code(self) -> "QRCode":
        return _qr_code(self.links()["player_link"])


def qr_picture(link: str) -> str:
    return _qr_code(link).svg_data_uri(scale=8, light="#fff")


def _qr_code(link: str) -> "QRCode":
    import segno

    return segno.make_qr(link, error="l")
