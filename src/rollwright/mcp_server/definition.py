"""What makes a function a tool: its description, its arguments' schema, and what it may do."""

import inspect
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from rollwright.campaign.sharing.seat import advising
from rollwright.catalog import authors
from rollwright.errors import InvalidRequest, RollwrightError
from rollwright.mcp_server.answers import refused
from rollwright.mcp_server.fitting import Answer
from rollwright.mcp_server.station import Station
from rollwright.remedies import did_you_mean
from rollwright.words import listed, quoted

_LINE_BREAK = re.compile(r"(?<!\n)\n(?![\n-])")  # One that only wraps a docstring.


class Effect(Enum):
    READS = auto()
    ADDS = auto()  # To the log, or to what waits.
    CHANGES = auto()  # A sheet, or the order of turns.


class Tool:
    """`method` is the seat's, by which it is offered or not. A question is for a worker."""

    def __init__(
        self,
        function: Callable[..., Answer],
        effect: Effect,
        method: str | None,
        is_idempotent: bool,
        is_question: bool,
    ) -> None:
        self._function, self.name = function, function.__name__
        self.effect, self.method = effect, method or self.name
        self.is_idempotent, self.is_question = is_idempotent, is_question
        self.description = _LINE_BREAK.sub(" ", inspect.getdoc(function) or "")

    @cached_property
    def _model(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self._function).parameters.values()
        fields: dict[str, Any] = {
            one.name: (one.annotation, ... if one.default is one.empty else one.default)
            for one in parameters
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)
        return create_model(self.name, __config__=config, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        whole = self._model.model_json_schema()
        del whole["title"]
        return whole | {"properties": {k: _plain(v) for k, v in whole["properties"].items()}}

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Null or empty text stands for an argument that is left out, as many models send it."""
        known = self.schema["properties"]
        for key in (key for key in arguments if key not in known):
            takes = f"It takes {listed(map(quoted, known), 'and') or 'none'}."
            if "request" in known:
                takes += " A rule's parameters go in the request, as `key=value` words."
            problem = f"`{self.name}` has no argument {quoted(key)}."
            raise InvalidRequest(problem, takes, did_you_mean(key, known))
        given = {key: value for key, value in arguments.items() if value not in (None, "")}
        try:
            read = self._model.model_validate(given).model_dump()
        except ValidationError as error:
            fault = error.errors()[0]
            key = str(fault["loc"][0])
            problem = (
                f"`{self.name}` needs `{key}`."
                if fault["type"] == "missing"
                else f"`{key}` can't be {quoted(given[key])}. {fault['msg']}."
            )
            raise InvalidRequest(problem, f"About `{key}`: {known[key]['description']}") from None
        for key in (key for key in given if _takes_flag_for_number(given[key], read[key])):
            problem = f"`{key}` can't be {quoted(given[key])}. True and false are not numbers."
            raise InvalidRequest(problem, f"About `{key}`: {known[key]['description']}")
        return read

    def answer(self, station: Station, arguments: Mapping[str, Any]) -> Answer:
        try:
            with advising(station.setup.role), authors.blamed():
                return self._function(station, **arguments)
        except RollwrightError as error:
            return refused(error)


def tool(
    effect: Effect,
    *,
    method: str | None = None,
    is_idempotent: bool = False,
    is_question: bool = False,
) -> Callable[[Callable[..., Answer]], Tool]:
    return lambda function: Tool(function, effect, method, is_idempotent, is_question)


def _takes_flag_for_number(given: Any, read: Any) -> bool:
    """Pydantic reads true as 1, so `"entry": true` would be the log's first entry."""
    if isinstance(given, dict):
        return any(map(_takes_flag_for_number, given.values(), read.values()))
    return isinstance(given, bool) and not isinstance(read, bool)


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """Without titles and nulls, which cost a model tokens and some clients can't read."""
    kept = {key: value for key, value in schema.items() if key != "title" and value is not None}
    kinds = [kind for kind in kept.pop("anyOf", ()) if kind != {"type": "null"}]
    return ({"anyOf": kinds} if len(kinds) > 1 else kinds[0] if kinds else {}) | kept
