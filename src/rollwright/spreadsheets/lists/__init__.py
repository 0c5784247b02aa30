"""A document's lists, and the columns that spaces or tabs line up.

Each `..._at` reads what starts at a line, and gives it with the place after it.
"""

from rollwright.spreadsheets.lists.bullets import bullets_at
from rollwright.spreadsheets.lists.columns import columns_at, has_columns
from rollwright.spreadsheets.lists.items import BULLET, Shown, is_numbered
from rollwright.spreadsheets.lists.numbered import numbered_at

__all__ = [
    "BULLET",
    "Shown",
    "bullets_at",
    "columns_at",
    "has_columns",
    "is_numbered",
    "numbered_at",
]
