"""What a type hint allows: its alternatives, and the named values among them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from rollwright.words import kebab


def alternatives(hint: Any) -> tuple[list[Any], list[Any]]:
    """The types that a hint allows, apart from None, and all that is annotated on them."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        options, notes = alternatives(arguments[0])
        return options, [*notes, *arguments[1:]]
    if origin in (Union, UnionType):
        parts = [alternatives(argument) for argument in arguments]
        return [o for options, _ in parts for o in options], [n for _, ns in parts for n in ns]
    if type(hint).__name__ == "TypeAliasType":
        return alternatives(hint.__value__)
    return ([] if hint is NoneType else [hint]), []


def named_values(hint: Any) -> dict[str, Any]:
    """An enum's members or a literal's values, by each word for them. The proper word is first."""
    if get_origin(hint) is Literal:
        return _by_word({str(value): value for value in get_args(hint)})
    if isinstance(hint, type) and issubclass(hint, Enum):
        proper = _by_word({m.value if isinstance(m.value, str) else m.name: m for m in hint})
        return proper | _by_word(hint.__members__)
    return {}


def _by_word(named: Mapping[str, Any]) -> dict[str, Any]:
    """Case counts only where it must, as between `AA` and `Aa`."""
    uses = Counter(map(kebab, named))
    return {text if uses[kebab(text)] > 1 else kebab(text): one for text, one in named.items()}


def listed_values(hint: Any) -> Iterable[Any]:
    """`1` and `"1"` are two values, though they have one word."""
    return get_args(hint) if get_origin(hint) is Literal else named_values(hint).values()
