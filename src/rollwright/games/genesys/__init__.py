"""Genesys.

By Fantasy Flight Games. Six kinds of dice have symbols for faces.

| When | Roll |
|---|---|
| She uses a skill | `check`; `opposed` if somebody resists her |
| A fight starts | `initiative` |
| She attacks | `attack` |
| An encounter is over | `recovery` |
"""

# The rules are listed in this order, and a column of her own is rolled by the first.
from rollwright.games.genesys.checks import check, opposed, attack, initiative, recovery, Difficulty  # noqa: I001
from rollwright.games.genesys.sheet import SHEET

__all__ = ["SHEET", "Difficulty", "attack", "check", "initiative", "opposed", "recovery"]
