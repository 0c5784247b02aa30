"""What the shared table's workers answer, as the bodies of HTTP responses."""

import json
import sys
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from rollwright import limits
from rollwright.campaign.campaign import Campaign
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.sharing.seat import advising
from rollwright.catalog import authors, endless
from rollwright.errors import PastBudget, RollwrightError
from rollwright.formats.export import FORMATS
from rollwright.probability.spread import Spread
from rollwright.results.json import comparison_json, decisions_json, odds_json, view_json
from rollwright.results.odds import Odds, Viewed
from rollwright.results.page import ROOM, page_json, policy_json
from rollwright.views.forecast import forecast
from rollwright.views.view import View
from rollwright.web.terms import refusal_json, status_of
from rollwright.workbench.comparisons import Lineup
from rollwright.workbench.sweeps import Grid
from rollwright.workers.process import serve


def answer(
    opened: Callable[[bool], Campaign],
    role: str,
    question: str,
    options: Mapping[str, Any],
    form: str,
    player: str | None = None,
) -> tuple[int, bool, bytes]:
    """The status, whether more time or memory might do better, and the body."""
    named = dict(options)
    requests = named.pop("requests") if "requests" in named else [named.pop("request")]
    try:
        with advising(role):
            campaign = opened(question == "simulate")
        with endless.watched(endless.patience(limits.RULE_SECONDS)):
            seat = campaign.seat(role, player=player)  # The first imports the installed games.
        requests = [one if isinstance(one, str) else CampaignRequest(**one) for one in requests]
        with authors.blamed(), endless.watched(endless.patience(limits.SHARED_RULE_SECONDS)):
            if question in _BRIEF:
                return 200, False, json.dumps(_BRIEF[question](seat, *requests, **named)).encode()
            return 200, *_worked_out(seat, question, requests, named, form)
    except RollwrightError as error:
        body = json.dumps(refusal_json(error)).encode()
        return status_of(error), isinstance(error, PastBudget), body


def _forecast(seat: Campaign, request: str | CampaignRequest, **options: Any) -> dict[str, Any]:
    """Several rolls are compared, since that gives them one budget between them."""
    if len(seat.requests(request, **{k: v for k, v in options.items() if k != "budget"})) == 1:
        return forecast([seat.odds(request, **options)])
    return forecast(seat.compare(request, **options).odds)


def _forecast_call(seat: Campaign, call: str, **options: Any) -> dict[str, Any]:
    return forecast([seat.odds_of_call(call, **options)])


def _advice(seat: Campaign, roll: str, **options: Any) -> dict[str, Any]:
    advice = seat.advice(roll, **options)
    return {**advice.as_dict(), "markdown": advice.markdown()}


_BRIEF: dict[str, Any] = {
    "forecast": _forecast,
    "forecast_call": _forecast_call,
    "advice": _advice,
}


def _worked_out(
    seat: Campaign, question: str, requests: list[Any], options: dict[str, Any], form: str
) -> tuple[bool, bytes]:
    """Any other question is a method of the seat's. Whether a cell ran short, and the body."""
    with_policy, with_page = options.pop("policy", False), options.pop("page", False)
    result = getattr(seat, question)(*requests, **options)
    lister = "" if question in ("find", "simulate") and not with_page else "the CSV"
    view = result.view(ROOM._replace(lister=lister))
    made: str | bytes
    if form == "json":
        made = _json(result, view, with_policy, with_page)
    else:
        made = FORMATS[f".{form}"](result)
    body = made if isinstance(made, bytes) else made.encode(errors="backslashreplace")
    if len(body) > limits.ANSWER_BYTES:
        raise limits.past(limits.ANSWER_BYTES, "bytes in an answer over HTTP")
    cells = view.source.cells if isinstance(view.source, Grid) else ()
    return any(isinstance(cell, PastBudget) for cell in cells), body


def _json(result: Viewed, view: View, with_policy: bool, with_page: bool) -> str:
    """Exact fractions can be nearly all of a large answer, and a phone can do without them."""
    digits = limits.ANSWER_BYTES // 2
    if isinstance(view.source, Lineup):
        data = comparison_json(view.source, digits)
    elif isinstance(view.source, Spread) and isinstance(result, Odds):
        (data,) = odds_json([view.source], digits)
        if with_policy:
            data |= {"policy": decisions_json(view.source), "policy_view": policy_json(result)}
    else:
        data = result.as_dict()
    shown = {"view": view_json(view), "markdown": result.markdown()}
    if not with_page:
        return json.dumps(data | shown)
    shown["page"] = page_json(result, view)
    whole = json.dumps(data | shown)
    # Its CSV has the values too, so a page can do without the rest.
    return whole if len(whole) <= limits.ANSWER_BYTES else json.dumps(shown)


def main(path: str, settings: dict[str, Any], niceness: int) -> None:
    @cache
    def opened(simulates: bool) -> Campaign:
        """A simulation has longer than odds do, and no call can raise a campaign's budget."""
        longer: dict[str, Any] = {"budget": limits.SHARED_SIMULATION_SECONDS} if simulates else {}
        return Campaign(path, max_simulations=limits.SHARED_SIMULATIONS, **settings | longer)

    serve(partial(answer, opened), partial(opened, False), niceness)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
