"""Write a tabletop dice rule once: roll it, explain it, and get its exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rollwright.errors import IllegalRequest, NeedFaces, RollwrightError
from rollwright.results.choice import NeedChoice
from rollwright.results.odds import Odds, Sample
from rollwright.results.roll import Roll
from rollwright.roller import Roller

if TYPE_CHECKING:
    from rollwright.campaign.campaign import Campaign
    from rollwright.campaign.requests.request import CampaignRequest
    from rollwright.campaign.storage.entries import Entry
    from rollwright.random_tables.for_rules import load_table
    from rollwright.results.advice import Advice
    from rollwright.results.messages import messages
    from rollwright.results.workbench import Comparison, Search, Sweep
    from rollwright.rules import *  # noqa: F403 (the author's API)

__all__ = [
    "Advice",
    "Aftermath",
    "Campaign",
    "CampaignRequest",
    "Character",
    "Check",
    "Comparison",
    "Deck",
    "Deferred",
    "Dice",
    "Each",
    "Entry",
    "Field",
    "FromSheet",
    "Gauge",
    "Hand",
    "IllegalRequest",
    "Lead",
    "NamedRolls",
    "NeedChoice",
    "NeedFaces",
    "Notation",
    "Odds",
    "People",
    "Person",
    "Pool",
    "Roll",
    "Roller",
    "RollwrightError",
    "Sample",
    "Search",
    "Section",
    "Several",
    "Sheet",
    "Stats",
    "Sum",
    "Sweep",
    "SymbolDie",
    "Table",
    "Widens",
    "Within",
    "Written",
    "compare",
    "find",
    "load_table",
    "messages",
    "named",
    "odds",
    "roll",
    "roll_many",
    "rule",
    "simulate",
    "sweep",
]

_roller = Roller()
roll = _roller.roll
roll_many = _roller.roll_many
odds = _roller.odds
simulate = _roller.simulate
sweep = _roller.sweep
find = _roller.find
compare = _roller.compare

if not TYPE_CHECKING:
    _HOMES = {
        **dict.fromkeys(("Comparison", "Search", "Sweep"), "results.workbench"),
        "Advice": "results.advice",
        "Campaign": "campaign.campaign",
        "CampaignRequest": "campaign.requests.request",
        "Entry": "campaign.storage.entries",
        "load_table": "random_tables.for_rules",
        "messages": "results.messages",
    }

    def __getattr__(name: str) -> Any:
        """Import the rest on first use, so that a roll starts fast."""
        if name not in __all__:
            raise AttributeError(f"module 'rollwright' has no attribute {name!r}")
        return getattr(import_module(f"rollwright.{_HOMES.get(name, 'rules')}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "games"]
