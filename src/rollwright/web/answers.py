"""JSON Schemas of the answers that only HTTP has. The others are in `schemas/`."""

from typing import Any

from rollwright.campaign.storage.audience import BLIND, PRIVATE, PUBLIC, ROLES

Schema = dict[str, Any]

# It marks a route or a key that only the page needs, and that any release may change.
PAGES_OWN: Schema = {"x-internal": True}


def _object(optional: Schema | None = None, /, **required: Schema) -> Schema:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _by_name(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


_TEXT, _ENTRY = {"type": "string"}, {"$ref": "viewed_entry.json"}
_FIELDS = _by_name({})
_LINKS = ("url", "referee_token", "player_token", "referee_link", "player_link", "qr")
_FLAG, _NUMBER = {"type": "boolean"}, {"type": "integer"}
_MAYBE_TEXT, _MAYBE_NUMBER = {"type": ["string", "null"]}, {"type": ["integer", "null"]}
_PLAYER = {"name": _TEXT, "characters": _list(_TEXT)}
_INVITATION = {"token": _TEXT, "link": _TEXT, "qr": _TEXT}
_GLANCE = {
    "key": _TEXT,
    "name": _TEXT,
    "gauges": _list(
        _object(key=_TEXT, label=_TEXT, value=_NUMBER, low=_MAYBE_NUMBER, high=_MAYBE_NUMBER)
    )
    | PAGES_OWN,
    "conditions": _list(_object(name=_TEXT, rounds=_MAYBE_NUMBER)),
    "status": _TEXT | PAGES_OWN,
    "is_foe": _FLAG,
    "is_dead": _FLAG,
}
_TILE = _object(label=_TEXT, text=_TEXT, rule=_MAYBE_TEXT, attribute=_MAYBE_TEXT)
_ROW = _object(key=_TEXT, name=_TEXT, score=_MAYBE_NUMBER, label=_TEXT)
ANSWERS = {
    "messages": _object(
        messages=_list(_TEXT), last_id=_NUMBER | {"description": "The `after` that goes on."}
    ),
    "player": _object(**_PLAYER),
    "players": _list(_object(_INVITATION, **_PLAYER)),
    "seated": _object(**_PLAYER, **_INVITATION),
    "allowed": _object(sheets=_FLAG, apply=_FLAG),
    "turns": _object(round=_NUMBER, turn=_TEXT, order=_list(_ROW)) | {"type": ["object", "null"]},
    "sheet": _object(**_GLANCE, sections=_list(_object(title=_TEXT, tiles=_list(_TILE))))
    | {"description": "A tile's `rule`, with her name and its `attribute`, is a roll to ask for."},
    "viewed_entry": {
        "description": "`view` is its words, for a page to draw. Its parts may change.",
        "allOf": [{"$ref": "entry.json"}, _object(view={"type": "object"}, markdown=_TEXT)],
    },
    "log": _list(_ENTRY),
    "action": {
        "description": "An action's first entry. `more` has its others.",
        "allOf": [_ENTRY, _object(more=_list(_ENTRY))],
    },
    "receipt": _object(receipt={"const": True}, visibility={"const": BLIND}, time=_TEXT),
    "cancellation": _object(cancelled=_FLAG),
    "party": _list(_object(name=_TEXT, fields=_FIELDS)),
    "requests": _object(text=_TEXT, requests=_list(_TEXT)),
    "forecast": _object(figure=_TEXT, caption=_TEXT, share={"type": ["number", "null"]})
    | {"description": "Any `remarks` say how the request was understood."},
    "advice": _object(
        aim=_MAYBE_TEXT,
        best={},
        options=_list(_object(option={}, value={"type": ["number", "null"]}, text=_TEXT)),
    ),
    "open_fields": {
        "description": "A JSON Schema. The result can't be applied without those `required`.",
        **_object(properties=_by_name({"type": "object"}), required=_list(_TEXT)),
    },
    "tables": _by_name(_list(_list(_TEXT))),
    "tables_read": _object(
        tables=_list(
            _object(
                name=_TEXT,
                title=_TEXT,
                rows=_list(_list(_TEXT)),
                reading=_TEXT,
                replaces=_FLAG,
            )
        ),
        skipped=_list(_object(title=_TEXT, why=_TEXT)),
    ),
    "links": _object(_INVITATION, **dict.fromkeys(_LINKS, _TEXT), lan=_FLAG),
    "calls": _list(
        _object(
            {"may_answer": _FLAG, "apply": _FLAG, "what": _TEXT | PAGES_OWN},
            id=_TEXT,
            characters=_list(_TEXT),
            visibility={"enum": [PUBLIC, BLIND, PRIVATE]},
            title=_TEXT,
            request=_TEXT,
        )
    ),
    "state": _object(
        role={"enum": list(ROLES)},
        game=_MAYBE_TEXT,
        fields=_by_name({"type": "object", "description": "A JSON Schema of the field."}),
        added_fields=_by_name({"type": "object", "description": "One that takes any value."})
        | PAGES_OWN,
        characters=_list(
            _object(**_GLANCE, fields=_FIELDS, player=_MAYBE_TEXT, may_roll=_FLAG, may_change=_FLAG)
        ),
        player=_MAYBE_TEXT,
        usual_conditions=_list(_TEXT) | PAGES_OWN,
        has_initiative=_FLAG | PAGES_OWN,
        players={"$ref": "players.json"},
        allowed={"$ref": "allowed.json"},
        may_apply=_FLAG,
        turns={"$ref": "turns.json"},
        saved=_by_name(_TEXT),
        left_open=_by_name({"type": "object"}) | PAGES_OWN,
        house=_by_name(_TEXT),
        house_defaults=_by_name(_by_name(_TEXT)) | PAGES_OWN,
        tables=_list(_TEXT),
        withheld=_object(tables=_list(_TEXT), saved=_list(_TEXT)) | PAGES_OWN,
        calls={"$ref": "calls.json"},
        waiting=_list(_object(id=_TEXT, who=_TEXT, title=_TEXT, request=_TEXT, question=_TEXT)),
    ),
}
