"""The forecast: the one figure that stands beside a Roll button, made from a request's odds."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from rollwright.probability.spread import Spread
from rollwright.values import approximate, plain, shown
from rollwright.views.odds import chance_text, is_noise
from rollwright.views.view import Room

if TYPE_CHECKING:
    from rollwright.results.odds import Odds


def forecast(rolls: Sequence["Odds"]) -> dict[str, Any]:
    """`{figure, caption, share}` as JSON, from the odds of each roll that a request stands for.

    The figure is the chance of success, or else the mean, or else the likeliest outcome's chance.
    For several rolls it runs from the least to the greatest. `share`, from 0 to 1, is for a meter,
    and is None unless the figure is one chance. Any `remarks` say how the request was understood.
    """
    first, *others = rolls
    each = f", for {len(rolls)} rolls" if others else ""
    successes = [odds.success for odds in rolls if odds.success is not None]
    means = [
        0 if is_noise(odds.mean, odds.unresolved) else odds.mean
        for odds in rolls
        if odds.mean is not None
    ]
    share, spread = None, cast(Spread, first.view(Room()).source)
    if len(successes) == len(rolls):
        figure, caption = _span(map(_chance, sorted(successes))), f"to succeed{each}"
        share = None if others else float(successes[0])
    elif len(means) == len(rolls):
        figure = _span(map(approximate, sorted(means))).replace("-", "−")
        caption = f"on average{each}"
    elif others:
        figure, caption = str(len(rolls)), "rolls"
    else:
        value, chance = max(first.items(), key=lambda pair: pair[1])
        figure, caption, share = (
            _chance(chance),
            f"likeliest: {_name(spread, value)}",
            float(chance),
        )
    found = {"figure": figure, "caption": caption, "share": share}
    return {**found, "remarks": list(spread.remarks)} if spread.remarks else found


def _name(spread: Spread, value: Any) -> str:
    teams = dict(spread.teams)
    if isinstance(value, str | Enum) and (team := plain(value)) in teams:
        return teams[team] or f"team {team}"
    return shown(value).replace("-", " ") if isinstance(value, Enum) else shown(value)


def _span(rising: Iterable[str]) -> str:
    least, *others = dict.fromkeys(rising)
    return "–".join([least, *others[-1:]])


def _chance(chance: Fraction) -> str:
    return chance_text(chance, 0 if chance in (0, 1) else 1)
