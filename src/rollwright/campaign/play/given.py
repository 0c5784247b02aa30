"""What a method is given beside a request, read as a request's values are."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollwright.errors import InvalidRequest
from rollwright.rules.kinds import Scope, Unfit, WholeNumber
from rollwright.words import listed, quoted, text_of


def whole(given: Any, kind: WholeNumber, what: str) -> int:
    try:
        return kind.read(text_of(given), Scope())
    except Unfit as unfit:
        raise InvalidRequest(f"{what} {unfit}") from None


def check_among(choices: Sequence[str], value: object, name: str) -> None:
    if value not in choices:
        raise InvalidRequest(f"The {name} is {listed(map(quoted, choices))}, not {quoted(value)}.")


def typed(start: str, values: Mapping[str, Any]) -> str:
    """What the log gives as the request of a change."""
    words = (f"{key}={'' if value is None else text_of(value)}" for key, value in values.items())
    return " ".join([start, *words])
