"""What a rule is, and the API that its author imports. `rolling` and `solver` interpret rules."""

from rollwright.errors import IllegalRequest
from rollwright.rules.decks import Deck, Hand
from rollwright.rules.definition import rule
from rollwright.rules.dice import Check, Dice, Lead
from rollwright.rules.fields import Field, Gauge, NamedRolls, Section, Stats
from rollwright.rules.kinds import People, Person
from rollwright.rules.parameters import Each, FromSheet, Several, Widens, Within, Written
from rollwright.rules.pools import Pool, SymbolDie
from rollwright.rules.sheet import Aftermath, Character, Sheet
from rollwright.rules.sums import Deferred, Notation, Sum, named
from rollwright.rules.tables import Table

__all__ = [
    "Aftermath",
    "Character",
    "Check",
    "Deck",
    "Deferred",
    "Dice",
    "Each",
    "Field",
    "FromSheet",
    "Gauge",
    "Hand",
    "IllegalRequest",
    "Lead",
    "NamedRolls",
    "Notation",
    "People",
    "Person",
    "Pool",
    "Section",
    "Several",
    "Sheet",
    "Stats",
    "Sum",
    "SymbolDie",
    "Table",
    "Widens",
    "Within",
    "Written",
    "named",
    "rule",
]
