"""Remedies in the API's terms: keys of a body, and routes."""

import json
from typing import Any

from rollwright.errors import CampaignBusy, Conflict, Forbidden, RollwrightError, error_json
from rollwright.remedies import Do, Give

_ROUTES = {
    "catalog": "GET /api/rules",
    "compare": "POST /api/compare",
    "end_turns": "POST /api/turns/end",
    "hurt": "POST /api/hurt",
    "import_party": "POST /api/party/import",
    "log": "GET /api/log",
    "override": "POST /api/override",
    "party": "GET /api/party",
    "players": "GET /api/players",
    "set_character": "POST /api/party/set",
    "simulate": "POST /api/simulate",
    "start_turns": "POST /api/turns/start",
    "tables": "GET /api/tables",
    "undo": "POST /api/undo",
    "waiting": "GET /api/state",
}
_NO_KEY = {"load"}  # No request loads a file.
_STATUSES = {Forbidden: 403, Conflict: 409, CampaignBusy: 503}


def http_terms(remedy: Give | Do) -> str:
    body = json.dumps(remedy.options, ensure_ascii=False)
    if "encoding" in remedy.options:  # An import's body is the file.
        return "?encoding={encoding}".format_map(remedy.options)
    if "times" in remedy.options:
        return '"times": {times}'.format_map(remedy.options)
    if isinstance(remedy, Give):
        return body[1:-1] if _NO_KEY.isdisjoint(remedy.options) else ""
    route = _ROUTES.get(remedy.method, "")
    return f"{route} {body}" if route.startswith("POST") and remedy.options else route


def status_of(error: RollwrightError) -> int:
    return _STATUSES.get(type(error), 422)


def refusal_json(error: RollwrightError) -> dict[str, Any]:
    return {"error": error_json(error, http_terms)["error"] | {"markdown": error.markdown()}}
