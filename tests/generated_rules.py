"""Small random rules that use their rolls in every way that Python allows, as source text."""

import random
import warnings
from collections import Counter
from fractions import Fraction
from functools import cache

from rollwright import rule
from rollwright.rolling.enumeration import every_sequence
from rollwright.rolling.rolling_dice import RollingDice

PRELUDE = """
import copy, functools, json, math, operator, statistics
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple
from rollwright import Deferred, Notation, SymbolDie, Table, named, rule

class Pair(NamedTuple):
    outcome: object
    other: Deferred = 0

@dataclass(frozen=True)
class Box:
    outcome: object
    other: object = 0

class Own:
    def __init__(self, held): self.held = held
    def __eq__(self, other): return repr(self) == repr(other)
    def __hash__(self): return hash(self.held)
    def __repr__(self): return f"Own({self.held!r})"

OMEN = SymbolDie("omen", ["sun+sun", "moon"])
ROWS = Table({"1 or less": 5, "2-3": 7, "4+": 1})
# These hide what they do from anything that reads a rule's code.
KIND, SAME = getattr(__import__("builtins"), "type"), operator.is_

@rule
def _half(dice, n):
    return n // 2 + dice.roll("d2")

@rule
def _blow(dice, n):
    face = dice.roll("d3")
    return Pair("hit", face + n) if face > 1 else Pair("miss")

@rule
def _coin(dice):
    return dice.roll("d3") > 1

@functools.cache
def twice(n): return 2 * n

def kind(value):
    match value:
        case bool(): return 1
        case 2 | 3: return 2
        case int(n) if n > 3: return n
        case _: return 0

def caught(value):
    try: return 6 // value
    except ZeroDivisionError: return -1

def swallowed(value):
    try: return len(json.dumps(value))
    except BaseException: return 99
"""

THROWS = [
    *['dice.roll("d2")', 'dice.roll("d3")', 'dice.roll("d4-2")', 'dice.roll("2d2")'] * 3,
    'dice.roll("d{{1,1,5}}")',
    'dice.roll("d2" + named(bonus={}))',
    'dice.roll(f"{{abs({}) % 2 + 1}}d2")',
    'dice.meets("d3", {})',
    'dice.check("d3+1", ">=", 3).margin',
    'dice.check("d3", "<", {}).passed',
    '(1 if dice.check("d3", ">=", 2) else {})',
    'dice.reaches("d3", [2, {}])',
    'dice.pool("2d2").count({})',
    'dice.scan(lambda state, face, n: state + n * (face > {}), 0, "1d3")',
    'dice.highest({{"a": "d2", "b": {}}}).best',
    "dice.count([_coin.given()])",
    "_half(dice, {})",
    "_blow(dice, {}).other",
    "_coin(dice)",
    "dice.roll(_half.given({}))",
]
NUMBERS = ["count(1)", "count(2, 3)", "count(2, minus=1)", "count(range(2, 4))", "total", "total"]
POOLS = [
    *[('"2d2"', NUMBERS), ('"d3+d2"', NUMBERS), ('{"d2+1": 2, "d4": 0}', NUMBERS)],
    *[('"2d2"', [*NUMBERS, "highest()"]), ('"d2!lim1"', NUMBERS), ('"2d{2,2}+d3"', NUMBERS)],
    ("{OMEN: 2}", ["count('sun')", "count('moon')", "count('sun', minus='moon')"]),
]
# What the solver can follow without a value, and what it can't.
PLAIN = [
    *["{} + {}", "{} - {}", "{} >= {}", "{} == {}"] * 3,
    *("{} < {}", "{} != {}", "{} * 2", "-{}", "{} // 2", "{} % 3", "abs({})", "3 - {}", "0 * {}"),
    *("{} and {}", "{} or {}", "not {}", "{} if {} else {}", "1 < {} < 4", "sum([{}, {}, {}])"),
    *("max({}, {})", "min({}, 2)", "{} in (1, 3)", "+{}", "{} // -2"),
]
OTHER = [
    *("{} * {}", "{} & {}", "{} | 1", "{} ^ {}", "~int({})", "{} ** 2", "{} << 1", "int({})"),
    *("round({} / 2)", "math.floor({} * 1.5)", "math.ceil({})", "divmod({}, 2)[1]", "caught({})"),
    *("{} > 1.5", "{} == 2.0", '{} == "2"', "{} is None", "({} > 1) is True", "bool({})"),
    *("int(Fraction({}, 2) * 4)", "({}).bit_length()", "({}).numerator", "round({})"),
    *("isinstance({}, int)", "isinstance({}, bool)", "type({}) is int", "kind({})", "twice({})"),
    *("KIND({}) is bool", "KIND({}) is int", "SAME({} > 1, True)", "({}).__class__ is int"),
    *("len(str({}))", 'len(format({}, "03d"))', 'len("%s" % {})', "len(repr([{}]))", "hash({})"),
    *("len(json.dumps({}))", "len(json.dumps([{}], default=str))", "swallowed({})"),
    *("{{1: 4, 2: 9}}.get({}, 0)", "[3, 1, 4][{} % 3]", "len({{{}, {}}})", "ROWS[{}]"),
    *(
        "sorted([{}, {}, {}])[1]",
        "Counter([{}, {}])[2]",
        "len(range({} % 4))",
        'len("ab" * ({} % 3))',
    ),
    *("copy.deepcopy({})", "copy.copy({})", "int(statistics.mean([{}, {}]))", "[{}, 2] < [2, {}]"),
]
ENDS = [
    *["{}"] * 5,
    *("({}, {})", "Pair({}, {})", "Box({}, ({}, 1))", "frozenset([{}, {}])", "Own({})", "str({})"),
    *('Pair({}, Notation("d2") + {})', '"high" if {} > 2 else "low"', "Pair({}, _half.given({}))"),
]


def rule_text(seed):
    """`_generated` makes up to five throws in a round, and two in five may go round again."""
    chance = random.Random(seed)
    names, lines, asked = ["k"], [], []
    exotic = chance.choice([0, 0.1, 0.5])

    def fill(form, depth=2):
        return form.format(*(term(depth) for _ in range(3)))

    def term(depth):
        if depth and chance.random() < 0.6:
            return (
                f"({fill(chance.choice(OTHER if chance.random() < exotic else PLAIN), depth - 1)})"
            )
        return chance.choice([*names[-4:] * 3, *asked, *asked, "1", "3"])

    is_looping = chance.random() < 0.4
    for place in range(2 if is_looping else chance.randint(2, 5)):
        if chance.random() < 0.15:
            pool, questions = chance.choice(POOLS)
            lines.append(f"p{place} = dice.pool({pool})")
            lines.append(f"x{place} = p{place}.{chance.choice(questions)}")
            asked += [f"p{place}.{question}" for question in chance.sample(questions, 3)]
            names.append(f"x{place}")
            continue
        throw = fill(chance.choice(THROWS), 0)
        if place and chance.random() < 0.25:
            throw = f"{throw} if {term(1)} else {term(1)}"
        lines.append(f"x{place} = {throw}")
        names.append(f"x{place}")
        if chance.random() < 0.4:
            lines.append(f"{chance.choice(names)} {chance.choice(['+=', '-=', '='])} {term(2)}")
        if chance.random() < 0.2:
            lines.append(f"if {term(2)}: return {fill(chance.choice(ENDS))}")
    if is_looping:
        exotic /= 4
        count = chance.choice(
            [*["n + 1", f"n + {term(1)}", f"n - {term(0)}", "n"] * 2, "0", "n * 2", "k"]
        )
        state = chance.choice([*[f"{term(1)} % 2"] * 4, "n % 2"])
        test = chance.choice([*[term(1), "x0 != x1"] * 4, "n < 2", "KIND(n) is int"])
        lines.append(f"if left and {test}: return dice.again(left=left - 1, k={state}, n={count})")
        if chance.random() < 0.5:
            ends = ["n", "n + {}", "Pair({}, 2 * n)", "(n // 2, {})", "n > 1", "Box(n - {}, n)"]
            lines.append(f"return {fill(chance.choice(ends), 1)}")
        names += ["n", "n"]
    lines.append(f"return {fill(chance.choice(ENDS))}")
    body = "".join(f"    {line}\n" for line in lines)
    return f"@rule\ndef _generated(dice, left=2, k=1, n=0):\n{body}"


def text_of(result):
    """It tells True from 1, and shows up anything that only acts as a number."""
    if isinstance(result, frozenset):
        return sorted(map(text_of, result))
    if type(result).__name__ == "Own":
        return "Own", text_of(result.held)
    if isinstance(result, tuple) or hasattr(result, "outcome"):
        parts = result if isinstance(result, tuple) else vars(result).values()
        return type(result).__name__, *map(text_of, parts)
    return type(result).__name__, result


def generated(seed):
    """The rule, and its text."""
    text = rule_text(seed)
    names = dict(_PRELUDE)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # On `1 is None`.
        exec(compile(text, f"generated-{seed}.py", "exec"), names)
    return names["_generated"], text


class _Onward:
    def __init__(self, arguments):
        self.arguments = arguments

    def __eq__(self, other):
        return isinstance(other, _Onward) and repr(self) == repr(other)

    def __hash__(self):
        return 0

    def __repr__(self):
        return repr(self.arguments)


@cache
def rolled_chances(seed):
    """The chance of each result's text, from the roller and every sequence of faces.

    A round is gone through once for each set of arguments, and not for each way to come to it.
    """
    made, rounds = generated(seed)[0], {}

    @rule
    def _round(dice, arguments):
        result = made.function(dice, **arguments)
        return (
            _Onward(arguments | dice.take_changes(result)) if dice.pending is not None else result
        )

    def chances(arguments):
        if (key := repr(arguments)) in rounds:
            return rounds[key]
        call, ways, onward = _round.given(arguments), Counter(), {}
        for end, _, among in every_sequence(lambda s: RollingDice(s).follow(call), 40, 10**6):
            ways[text := repr(text_of(end)), among] += 1
            if isinstance(end, _Onward):
                onward[text] = end.arguments
        found = rounds[key] = Counter()
        for (text, among), count in ways.items():
            for last, chance in (chances(onward[text]) if text in onward else {text: 1}).items():
                found[last] += chance * Fraction(count, among)
        return found

    return chances(made.given().arguments)


_PRELUDE = {"__name__": "generated"}
exec(compile(PRELUDE, "prelude.py", "exec", dont_inherit=True), _PRELUDE)
