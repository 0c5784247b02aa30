"""What the tools work with: a roller, or one seat of a campaign."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.sharing.seat import may_now
from rollwright.campaign.storage.audience import PLAYER, REFEREE
from rollwright.mcp_server.held_rolls import HeldRolls
from rollwright.roller import Engine


class Setup(NamedTuple):
    """What the server was started with. No tool can change it."""

    campaign: str | None = None
    player: str | None = None
    who: str | None = None
    dialect: str | None = None
    load: Sequence[str] = ()

    @property
    def role(self) -> str:
        return REFEREE if self.player is None else PLAYER


class Station:
    def __init__(self, setup: Setup, engine: Engine, seat: Campaign | None) -> None:
        self.setup, self.engine, self._seat = setup, engine, seat
        self.held = HeldRolls()

    @property
    def seat(self) -> Campaign:
        assert self._seat is not None, "only a campaign's tools ask for it"
        return self._seat

    @property
    def roller(self) -> Engine | Campaign:
        """Either answers the same questions."""
        return self.engine if self._seat is None else self._seat

    def open_among(self, methods: Sequence[str]) -> set[str]:
        if self._seat is None:
            return set(methods)
        state = self._seat.state()
        role, has_own_link, allowed = state["role"], state["player"] is not None, state["allowed"]
        return {method for method in methods if may_now(role, method, has_own_link, allowed)}


@contextmanager
def opened(setup: Setup, **lower: Any) -> Iterator[Station]:
    """`lower` are a `Roller`'s settings, in place of the usual."""
    settings: dict[str, Any] = {
        "dialect": setup.dialect,
        "load": setup.load,
        "budget": limits.BUDGET_SECONDS,
        "max_dice": limits.SHARED_DICE,
        "max_memory": limits.SHARED_BYTES,
        "max_simulations": limits.SHARED_SIMULATIONS,
        **lower,
    }
    engine = Engine(**settings)
    if setup.campaign is None:
        yield Station(setup, engine, None)
        return
    with Campaign(setup.campaign, **settings) as campaign:
        yield Station(setup, engine, campaign.seat(setup.role, who=setup.who, player=setup.player))
