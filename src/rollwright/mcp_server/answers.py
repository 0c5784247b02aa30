"""Each kind of result as an answer: its explanation as the text, and its JSON as the data."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rollwright.campaign.storage.entries import Entry
from rollwright.errors import PastBudget, RollwrightError
from rollwright.formats.entries import summary
from rollwright.formats.text import Screen, view_text
from rollwright.mcp_server.fitting import TEXT_CHARACTERS, Answer, fitted
from rollwright.mcp_server.terms import refusal_json
from rollwright.probability.spread import Spread
from rollwright.results.advice import Advice
from rollwright.results.choice import NeedChoice
from rollwright.results.json import comparison_json, decisions_json, odds_json, sample_json
from rollwright.results.odds import Odds, Viewed
from rollwright.results.roll import Roll
from rollwright.values import shown
from rollwright.views.view import Room, View
from rollwright.words import printable
from rollwright.workbench.comparisons import Lineup
from rollwright.workbench.sweeps import Grid

_ROOM = Room(rows=40, names=60, cells=600, heading=40)
_VALUES = 150
_DIGITS = 8_000  # Of all the exact fractions in an answer.
_ADVICE_SECONDS = 2
_UNSEEN = "The roll is made, and only the referee sees its result. Don't guess it or roll again."
_IN_BRIEF = "The explanations are left out, since there are too many."


def refused(error: RollwrightError) -> Answer:
    data = refusal_json(error)
    answer = fitted(data["error"]["message"], data, is_error=True)
    return answer._replace(ran_short=isinstance(error, PastBudget))


def rolled(rolls: Sequence[Roll]) -> Answer:
    text = "\n\n".join(roll.explain(chance=len(rolls) == 1) for roll in rolls)
    if len(rolls) > 1:
        outcomes = f"The {len(rolls)} outcomes: {', '.join(shown(one.outcome) for one in rolls)}."
        if len(text := f"{text}\n\n{outcomes}") > TEXT_CHARACTERS:
            text = f"{rolls[0].request}\n{_IN_BRIEF}\n{outcomes}"
    return fitted(text, _first_and_more(rolls))


def logged(entries: Sequence[Entry]) -> Answer:
    """What an action has written in the log."""
    if not entries:
        return done("Nothing was logged.")
    if not entries[0].id:  # A player's receipt.
        return fitted(_UNSEEN, {**entries[0].as_dict(), "text": _UNSEEN})
    return fitted(_entries_text(entries), _first_and_more(entries))


def done(text: str) -> Answer:
    return fitted(text, {"done": text})


def awaited(
    need: NeedChoice, key: str, advise: Callable[..., Advice], title: str = "", others: int = 0
) -> Answer:
    """The roll so far, advice if that comes quickly, and how to go on. `others` wait too."""
    entries: Sequence[Entry] = need.entries
    how = (
        "The dice so far stand, so don't roll again. Whoever plays that character decides. "
        f'Then call `choose` with "id": "{key}" and the `option`.'
    )
    if others:
        how += f" Other rolls wait too ({others}), which `waiting` lists."
    data = refusal_json(need)
    data["error"] |= {"id": key, "message": f"{need.problem} {how}"} | (
        {"title": title} if title else {}
    )
    parts = [f"{_entries_text(entries)}\n"] if entries else []
    parts += filter(None, [printable(title), need.explain()])
    with suppress(RollwrightError):  # A choice can be made without advice.
        advice = advise(budget=_ADVICE_SECONDS)
        parts.append(f"Advice, which doesn't count what an option costs her:\n{advice}")
        data["advice"] = advice.as_dict()
    if entries:
        data["entries"] = [entry.as_dict() for entry in entries]
    return fitted("\n".join([*parts, how]), data, is_error=True)


def advised(advice: Advice) -> Answer:
    return fitted(str(advice), advice.as_dict())


def viewed(result: Viewed, with_policy: bool = False) -> Answer:
    """Odds, a sample, a sweep, a search or a comparison."""
    view = result.view(_ROOM)
    source, text, left_out = view.source, _drawn(view), []
    if isinstance(source, Lineup):
        most = max(_VALUES // len(source.spreads), 5)
        data = comparison_json(source, _DIGITS, most)
        left_out = _unlisted(source.spreads, most) + _inexact(data["odds"])
    elif isinstance(source, Spread) and view.is_sample:
        data, left_out = sample_json(source, _VALUES), _unlisted([source], _VALUES)
    elif isinstance(source, Spread):
        (data,) = odds_json([source], _DIGITS, _VALUES)
        left_out = _unlisted([source], _VALUES) + _inexact([data])
        if with_policy and isinstance(result, Odds):
            data["policy"] = decisions_json(source)
            text += f"\n\n{_drawn(result.policy.view(_ROOM))}"
    else:
        data = result.as_dict()
    if view.left_out and isinstance(source, Spread | Lineup):
        text += "\nFor one exact chance, ask for the odds of a test such as `10d10 vs 60`."
    cells = source.cells if isinstance(source, Grid) else ()
    ran_short = any(isinstance(cell, PastBudget) for cell in cells)
    return fitted(text, data, left_out)._replace(ran_short=ran_short)


def _drawn(view: View) -> str:
    """Without bars, which tell a model nothing that the figures don't."""
    panels = [
        panel._replace(columns=[column._replace(shares=()) for column in panel.columns])
        for panel in view.panels
    ]
    return view_text(view._replace(panels=panels), Screen(columns=160))


def _unlisted(spreads: Sequence[Spread], most: int) -> list[str]:
    count = max(len(spread.values) for spread in spreads)
    said = (
        f"Only the {most} likeliest of {count:,} values are listed, so their chances don't add up "
        "to 1. The other figures, and the text, are of them all."
    )
    return [said] if count > most else []


def _inexact(forms: Sequence[dict[str, Any]]) -> list[str]:
    are_exact = all("probability" in row for form in forms for row in form["odds"])
    return [] if are_exact else ["Exact fractions are left out, since they are too long."]


def _entries_text(entries: Sequence[Entry]) -> str:
    text = "\n\n".join(map(str, entries))
    if len(text) <= TEXT_CHARACTERS or len(entries) == 1:
        return text
    return "\n".join([_IN_BRIEF, *(summary(entry.view()) for entry in entries)])


def _first_and_more(results: Sequence[Roll | Entry]) -> dict[str, Any]:
    first, *more = (result.as_dict() for result in results)
    return {**first, "more": more} if more else first
