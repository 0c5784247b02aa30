"""A view as a picture. Only the modules inside import Matplotlib, which may not be installed."""

from importlib.util import find_spec

from rollwright.errors import InvalidFile
from rollwright.extras import how_to_install
from rollwright.formats.charts.drawing import USUAL, Drawing
from rollwright.views.view import Room, Viewable

# A chart draws the numbers, and takes only its words from the view.
_ROOM = Room(rows=6, cells=1, heading=10_000, lister="a CSV")


def check_installed() -> None:
    if find_spec("matplotlib") is None:
        raise _no_charts("isn't installed")


def chart_file(result: Viewable, kind: str, drawing: Drawing = USUAL) -> bytes:
    try:
        from rollwright.formats.charts.printing import printed
    except ImportError as error:
        raise _no_charts(f"can't be imported ({error})") from None
    return printed(result.view(_ROOM), kind, drawing)


def _no_charts(why: str) -> InvalidFile:
    return InvalidFile(
        f"Charts need Matplotlib, which {why}. {how_to_install('plot')} "
        "Or save as `.csv`, `.md` or `.json`."
    )
