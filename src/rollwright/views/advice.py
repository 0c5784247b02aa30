"""Advice on a choice, in words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rollwright.probability.spread import Spread
from rollwright.rules.choices import option_text
from rollwright.values import percent, shown
from rollwright.views.odds import mean_text
from rollwright.views.policy import worth_text

_MOST_OUTCOMES, _MOST_OPTIONS = 4, 8


def option_summary(aim: str | None, worth: Fraction | float | None, odds: Spread | None) -> str:
    """What follows from one option: `40.0% to succeed: success 40%, disaster 60%`."""
    parts = []
    if worth is not None:
        figure = worth_text(aim, worth, 1)
        parts.append(f"{figure} to succeed" if aim == "success" else f"worth {figure}")
    if odds is not None and odds.is_numeric and len(odds.values) > 1 and odds.success is None:
        mean = "" if aim in ("highest", "lowest") else f"mean {mean_text(odds)}"
        # Where dice can go on without end, the last value is only where the solver stopped.
        span = (
            "" if odds.unresolved else f"from {shown(odds.values[0])} to {shown(odds.values[-1])}"
        )
        parts.append(", ".join(filter(None, [mean, span])))
    elif odds is not None and not (aim == "success" and {*map(type, odds.values)} == {bool}):
        likeliest = sorted(zip(odds.values, odds.weights, strict=True), key=lambda pair: -pair[1])
        told = [f"{shown(v)} {percent(w, odds.total, 0)}" for v, w in likeliest[:_MOST_OUTCOMES]]
        is_sure = len(likeliest) == 1
        parts.append(f"surely {shown(likeliest[0][0])}" if is_sure else ", ".join(told))
    return "; ".join(filter(None, parts))


def advice_lines(
    aim: str | None,
    best: Any,
    worths: Mapping[Any, Fraction | float],
    odds: Mapping[Any, Spread],
) -> list[str]:
    """Of many options, only the best few."""
    options = list(worths or odds)
    if len(options) > max(_MOST_OPTIONS, len(odds)):
        sign = 1 if str(aim).startswith("lowest") else -1
        options = sorted(options, key=lambda o: (o != best, sign * worths[o]))[:_MOST_OPTIONS]
    width = max(len(option_text(option)) for option in options)
    lines = []
    for option in options:
        summary = option_summary(aim, worths.get(option), odds.get(option))
        mark = " (best)" if aim and option == best else ""
        lines.append(f"{option_text(option):<{width}}  {summary}{mark}")
    more = len(worths) - len(options)
    return lines + [f"and {more:,} more, none better"] * (more > 0)
