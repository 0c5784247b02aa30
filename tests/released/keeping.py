"""What is kept of an answer, and how a later answer is held against it."""

import json
import math
from collections.abc import Iterator, Mapping
from enum import Enum
from fractions import Fraction

import rollwright

MASK = "*"
WORDING = {"message", "explanation", "title", "label", "working", "text", "measure"}
WORDING |= {"summary", "description", "guide", "example", "place"}  # A number is never masked.
WORDING |= {"markdown", "problem", "advice", "question", "what", "reading", "why", "situation"}
# What these hold may change altogether.
UNPROMISED = {"view", "policy_view", "remarks", "remedies", "texts", "messages", "outline"}
UNPROMISED |= {"added_fields", "house_defaults", "left_open", "withheld", "places"}  # For the page.
UNPROMISED |= {"usual_conditions", "has_initiative"}
CHANCE = {"time", "url", "qr", "campaign", "token", "link"}
CHANCE |= {f"{role}_{what}" for role in ("referee", "player") for what in ("link", "token")}
# These map a user's own names, so one key more is a stale field or a leak, and no addition.
CLOSED = {"fields", "saved", "house", "tables"}
ABILITIES = (".hurts", ".applies")  # A game may gain these, and never lose them.
ERRORS = ("RollwrightError", "IllegalRequest", "NeedFaces")
_ERRORS = rollwright.RollwrightError.__module__  # Elsewhere there are only private subclasses.
ERROR_MEMBERS = ("code", "place", "die", "count", "throw", "takes_total")

# A recording leaves out the usual values of its commonest objects, and names the kind under `+`.
USUAL = {
    "face": {"kept": True, "dropped": False, "rerolled": False, "exploded": False},
    "throw": {
        "kind": "throw",
        "label": MASK,
        "working": MASK,
        "modifiers": [],
        "target_from": [],
        **dict.fromkeys(("test", "target", "margin", "passed")),
    },
    "entry": {
        "time": MASK,
        "title": MASK,
        "explanation": MASK,
        "who": "Kit",
        "role": "referee",
        "kind": "roll",
        "visibility": "public",
        "applied": False,
        "sides": [[], []],
        "cites": [],
        "faces": [],
        "steps": [],
        "changes": [],
        **dict.fromkeys(("refers", "outcome", "success", "result", "dialect", "dice")),
        **dict.fromkeys(("undone_by", "overridden_by", "revealed_by", "set_aside_by")),
    },
}


def kept(value):
    """An answer as JSON data, without its wording, times, tokens, paths and random ids."""
    if isinstance(value, rollwright.RollwrightError):
        return {
            "raises": next(k.__name__ for k in type(value).__mro__ if k.__module__ == _ERRORS),
            "is": [name for name in ERRORS if isinstance(value, getattr(rollwright, name))],
            **{name: getattr(value, name) for name in ERROR_MEMBERS if hasattr(value, name)},
            **kept(value.as_dict()),
        }
    if hasattr(value, "as_dict"):
        return kept(value.as_dict())
    if isinstance(value, Mapping):
        return _kept_object(value)
    if isinstance(value, list | tuple | Iterator):
        return [kept(part) for part in value]
    if isinstance(value, Fraction):
        return f"Fraction({value})"
    if isinstance(value, Enum):
        return f"Enum({value.value})"
    if value is None or isinstance(value, str | int | float):
        return value
    return "an object"


def _kept_object(whole):
    parts = {str(key): kept(part) for key, part in whole.items()}
    parts |= dict.fromkeys(UNPROMISED & parts.keys(), MASK)
    masked = WORDING | CHANCE
    if parts.get("kind") == "override":  # Its explanation is the referee's own words.
        masked -= {"explanation"}
    if parts.keys() == {"name", "value"}:  # What a modifier is called.
        masked |= {"name"}
    if "id" in parts and parts.keys() & {"characters", "usual"}:  # A call, or a roll that waits.
        masked |= {"id"}
    parts |= {key: MASK for key in masked & parts.keys() if isinstance(parts[key], str)}
    for key in ("games", "rules"):  # A catalog may grow, so its lists go by name.
        if isinstance(parts.get(key), list) and all(isinstance(one, dict) for one in parts[key]):
            parts[key] = {one["name"]: one for one in parts[key]}
    if parts.get("kind") == "owner":  # A change of whose she is, by a player's random id.
        parts |= {when: parts[when] and MASK for when in ("before", "after")}
    if "faults" in parts:  # A case that `check` ran.
        parts["faults"] = bool(parts["faults"])
    if "rulings" in parts:  # A rule, whose result may gain fields.
        parts |= {"rulings": MASK, "result fields": parts.pop("fields")}
    return parts


def differences(then, now, place="answer"):
    """Each place where something recorded is gone or has another value."""
    if isinstance(then, dict) and isinstance(now, dict):
        if gone := [key for key in then if key not in now]:
            yield f"{place}: has lost {gone}, and is {_shown(now)}"
        if place.rpartition(".")[2] in CLOSED and (more := now.keys() - then.keys()):
            yield f"{place}: has gained {sorted(more)}"
        for key in then:
            if key in now:
                yield from differences(then[key], now[key], f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            yield f"{place}: had {len(then)} items, and has {len(now)}: {_shown(now)}"
        for index, pair in enumerate(zip(then, now, strict=False)):
            yield from differences(*pair, f"{place}[{index}]")
    elif not _same(then, now) and not (now is True and place.endswith(ABILITIES)):
        yield f"{place}: was {_shown(then)}, and is {_shown(now)}"


def _same(then, now):
    if type(then) is float and type(now) is float:
        return math.isclose(then, now, rel_tol=1e-12)
    return type(then) is type(now) and then == now


def _shown(value):
    return json.dumps(value, ensure_ascii=False)[:200]


def to_line(request, answer):
    return json.dumps([request, _packed(answer)], ensure_ascii=False, separators=(",", ":"))


def from_line(line):
    return json.loads(line, object_hook=lambda one: USUAL.get(one.pop("+", None), {}) | one)


def _packed(value):
    if isinstance(value, list):
        return list(map(_packed, value))
    if not isinstance(value, dict):
        return value
    for kind, usual in USUAL.items():
        if usual.keys() <= value.keys():
            rest = {k: v for k, v in value.items() if k not in usual or not _same(v, usual[k])}
            return {"+": kind, **{key: _packed(part) for key, part in rest.items()}}
    return {key: _packed(part) for key, part in value.items()}
