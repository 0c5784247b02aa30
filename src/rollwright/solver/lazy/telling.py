"""Whether a rule's code could tell an unknown from a number without touching it.

`type`, `id` and `is` do, so nothing can notice them as they happen.
"""

import dis
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import EnumType
from functools import lru_cache, partial
from itertools import pairwise
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from rollwright.solver.lazy.variables import Caution

_TELLING = ("type", "id")
_ENGINE, _GAMES = "rollwright.", "rollwright.games"
_LOADS = ("LOAD_GLOBAL", "LOAD_DEREF")
_CONSTANTS = ("LOAD_CONST", "LOAD_COMMON_CONSTANT")  # Python 3.15 loads None with the second.


@lru_cache(maxsize=256)
def caution_for(rule: Callable[..., Any]) -> Caution:
    """It reads the rule, and the functions and classes that it names, but for sub-rules."""
    waiting: list[Any] = [rule]
    seen, caution = set(), Caution.ALL
    while waiting and caution < Caution.NOTHING:
        thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, FunctionType) and not _is_engine(thing):
            names = {**thing.__globals__, **_closure(thing)}
            for code in _with_nested(thing.__code__):
                caution = max(caution, _caution_in(code, names))
                waiting += _named(code, names)
        elif isinstance(thing, type) and not isinstance(thing, EnumType) and not _is_engine(thing):
            waiting += _own_methods(thing)
        elif isinstance(thing, MethodType | staticmethod | classmethod):
            waiting.append(thing.__func__)
        elif isinstance(thing, partial | property):
            waiting.append(thing.func if isinstance(thing, partial) else thing.fget)
    return caution


def _is_engine(thing: Any) -> bool:
    module = str(thing.__module__)
    return module.startswith(_ENGINE) and not module.startswith(_GAMES)


def _own_methods(kind: type) -> list[Any]:
    """Without those that `dataclass` and `NamedTuple` write, which treat all values alike."""
    return [member for name, member in vars(kind).items() if name[0] != "_" or name[1:2] != "_"]


def _closure(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is still empty.
            found[name] = cell.cell_contents
    return found


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _named(code: CodeType, names: Mapping[str, Any]) -> Iterator[Any]:
    for name in (*code.co_names, *code.co_freevars):
        if isinstance(thing := names.get(name), ModuleType):
            yield from (vars(thing).get(attribute) for attribute in code.co_names)
        else:
            yield thing


def _caution_in(code: CodeType, names: Mapping[str, Any]) -> Caution:
    caution, steps = Caution.ALL, list(dis.get_instructions(code))
    for (before, last), step in zip(pairwise([steps[0], *steps]), steps[1:], strict=False):
        if step.opname == "LOAD_GLOBAL" and step.argval in _TELLING and step.argval not in names:
            return Caution.NOTHING
        if step.opname != "IS_OP":
            continue
        if step.is_jump_target:  # As in `a is (b if c else None)`, where `b` was loaded earlier.
            return Caution.NOTHING
        if last.opname in _CONSTANTS and last.argval is None:
            continue
        if last.opname in _CONSTANTS and type(last.argval) is bool:
            caution = Caution.NUMBERS
        elif not _is_no_number(before, last, names):
            return Caution.NOTHING
    return caution


def _is_no_number(before: dis.Instruction, last: dis.Instruction, names: Mapping[str, Any]) -> bool:
    """Whether these two steps load an enum's member, or the last a global that is no `int`."""
    if last.opname == "LOAD_ATTR" and before.opname in _LOADS:
        return isinstance(names.get(before.argval), EnumType)
    return last.opname in _LOADS and type(names.get(last.argval, 0)) not in (int, bool)
