"""The API in OpenAPI. Its answers have the same schemas as those of `--json`."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from rollwright.web.answers import ANSWERS, PAGES_OWN, Schema

_FILES = list(Path(__file__).parents[1].glob("schemas/*.json"))
_ABOUT = "What is marked `x-internal` is for the table's own page, and any release may change it."
_ERRORS = {
    "400": "The body, query or a header has the wrong shape.",
    "401": "The token is missing, or has been replaced.",
    "403": "This seat may not do that, or the host or origin is not this table's.",
    "404": "There is no such entry or route.",
    "409": "The call is over, the name is in use, or the idempotency key is another request's.",
    "422": "Rollwright refuses the request, and says why.",
    "429": "Too many requests. Try again after `Retry-After`.",
    "default": "Another error.",
}


def describe(app: FastAPI) -> None:
    generated = app.openapi

    @cache
    def openapi() -> Schema:
        document = generated()
        for path in document["paths"].values():
            for operation in path.values():
                operation["responses"] |= {status: _error(why) for status, why in _ERRORS.items()}
        bodies = document["components"]["schemas"]
        schemas = {n.removesuffix("Body"): body for n, body in bodies.items() if n.endswith("Body")}
        published = {file.stem: json.loads(file.read_bytes()) for file in sorted(_FILES)}
        for name, schema in (published | ANSWERS).items():
            parts = {f"{name}.{part}": inner for part, inner in schema.get("$defs", {}).items()}
            own = {key: value for key, value in schema.items() if key not in ("$defs", "$schema")}
            schemas |= _linked({name: own, **parts}, name)
        paths = _linked(document["paths"], "")
        for name in _pages_own(paths):
            schemas[name] |= PAGES_OWN
        return document | {
            "info": document["info"] | {"description": _ABOUT},
            "paths": paths,
            "security": [{"token": []}],
            "components": {
                "schemas": schemas,
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }

    app.openapi = openapi  # type: ignore[method-assign]


def _pages_own(paths: Schema) -> set[str]:
    """The bodies and answers that only the page's own routes have."""
    used: dict[bool, set[str]] = {True: set(), False: set()}
    for operation in (one for path in paths.values() for one in path.values()):
        names = re.findall(r'#/components/schemas/([^"]+)', json.dumps(operation))
        used[PAGES_OWN.items() <= operation.items()].update(names)
    return used[True] - used[False]


def _linked(value: Any, within: str) -> Any:
    """References to a file, or to a part of one, become references to components."""
    if isinstance(value, list):
        return [_linked(item, within) for item in value]
    if not isinstance(value, dict):
        return value
    linked = {key: _linked(item, within) for key, item in value.items()}
    if value.get("$ref", "").startswith("#/components"):
        linked["$ref"] = value["$ref"].removesuffix("Body")
    elif "$ref" in value:
        file, _, part = value["$ref"].partition("#/$defs/")
        name = ".".join(filter(None, (file.removesuffix(".json") or within, part)))
        linked["$ref"] = f"#/components/schemas/{name}"
    return linked


def _error(why: str) -> Schema:
    return {"description": why, "content": {"application/json": {"schema": {"$ref": "error.json"}}}}
