"""When a rule's odds are refused: the line that is most to blame, and a faster way to write it."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from rollwright.errors import PastBudget
from rollwright.rules.definition import Rule
from rollwright.solver.solver_dice import SolverDice
from rollwright.words import printable

_ENGINE = "rollwright."
_MANY_ROUNDS = 1_000
_SUB_RULE = "Have the sub-rule return only what is needed, so that equal results merge."
_OPEN = (
    "A roll that is only compared or added costs little. One that is sorted, multiplied by another "
    "or used as a key takes a path for each value: for ranks, use `dice.pool` or `dice.highest`."
)
# By the name of the engine's function that the rule called.
_FASTER = {
    "roll": _OPEN,
    "check": _OPEN,
    "faces": "Ask a pool for `count`, `highest` or `total`, or use `dice.scan`.",
    "count": "Ask a pool fewer questions: `count(a, minus=b)` is one.",
    "total": "For cards that are drawn in a loop, carry `.rest` and the total to `dice.again`.",
    "scan": "Keep less in the scan's state, so that equal states merge.",
    "follow": _SUB_RULE,
    "__call__": _SUB_RULE,
}
_TESTS = (
    "Each test doubles the paths. Move what is repeated into a sub-rule and add those up, or go "
    "round with `dice.again`, so that equal states merge."
)


class Located(PastBudget):
    """It names a line of this rule already."""

    rule: Rule[..., Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return PastBudget, self.args


def on_path(
    error: PastBudget, dice: SolverDice, function: Callable[..., Any], arguments: dict[str, Any]
) -> PastBudget:
    """The throw that was refused, or else the line where this path divided most."""
    if isinstance(error, Located) or dice.rule.is_built_in:
        return error
    ways: dict[tuple[str, int, str], float] = defaultdict(float)
    forks = dice.forks[:]

    def watched(answers: Iterator[Any]) -> Iterator[Any]:
        for fork, answer in zip(forks, answers, strict=False):
            ways[_asker(walk_stack(sys._getframe(1)))] += math.log(len(fork.values))
            yield answer

    if dice.failure is error and math.prod(len(fork.values) for fork in forks) < _MANY_ROUNDS:
        ways[_asker(list(walk_tb(error.__traceback__))[::-1])] = math.inf
    else:
        dice.failure = error  # Nothing new is to be worked out.
        dice.begin()
        dice.replay = watched(dice.replay)
        try:
            function(dice, **arguments)
        except KeyboardInterrupt:
            raise
        except BaseException:  # It is run only to see where it asks, however it ends.
            pass
    if not any(ways.values()):
        return error
    file, line, asked = max(ways, key=ways.__getitem__)
    faster = _FASTER.get(asked, _TESTS if asked.startswith("__") or asked == "meets" else "")
    return _located(error, dice.rule, f"{_name(file)}, line {line} branches most.", faster)


def in_rounds(
    error: PastBudget, rule: Rule[..., Any], states: Sequence[dict[str, Any]]
) -> PastBudget:
    """If it is the number of rounds that was too much, the argument that takes most values."""
    is_deeper = isinstance(error, Located) and error.rule is not rule
    if is_deeper or len(states) < _MANY_ROUNDS or rule.is_built_in:
        return error
    counts = {name: len({state[name] for state in states[:100_000]}) for name in states[0]}
    name, code = max(counts, key=counts.__getitem__), rule.function.__code__
    return _located(
        error,
        rule,
        f"{_name(code.co_filename)}, line {code.co_firstlineno}: `{code.co_name}` goes round with "
        f"over {len(states):,} sets of arguments, and `{name}` has {counts[name]:,} values.",
        "Carry less to `again`: a count costs little only if it is just added to and returned.",
    )


def _located(error: PastBudget, rule: Rule[..., Any], where: str, faster: str) -> Located:
    located = Located(error.args[0], where, faster or None)
    located.rule = rule
    return located


def _asker(stack: Iterable[tuple[FrameType, int]]) -> tuple[str, int, str]:
    """The author's innermost line on the way here, and the function of ours that it called."""
    called = ""
    for outer, line in stack:
        if not str(outer.f_globals.get("__name__")).startswith(_ENGINE):
            if called:
                return outer.f_code.co_filename, line, called
        else:
            called = outer.f_code.co_name
    return "", 0, ""


def _name(file: str) -> str:
    return printable(Path(file).name)
