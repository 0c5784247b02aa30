"""Holds a roller's results against the odds: by every sequence of faces, or else by a sample."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import Any

from rollwright import limits
from rollwright.notation.die import Die
from rollwright.request.plans import Plan, Players
from rollwright.results.odds import Odds
from rollwright.results.roll import Roll
from rollwright.rolling.choosers import Chooser, as_usual
from rollwright.rolling.enumeration import TooMany, every_sequence
from rollwright.rolling.sources import FaceSource, Generated, seeded_bits
from rollwright.rules.definition import Call
from rollwright.rules.results import identity, likeness, with_field
from rollwright.rules.spreads import field_of
from rollwright.values import shown
from rollwright.words import counted, quoted

ROLLS, SIGMAS, SLACK = 10_000, 5, 3
TOLERANCE = f"each count within {SIGMAS} standard deviations, plus {SLACK}"
_SEQUENCES, _LONGEST = 20_000, 16
_NEGLIGIBLE = Fraction(1, 10**6)
_EXPLAIN_EVERY = 7
_GLANCE, _RARE, _MANY_RARE = 200, 50 * _SEQUENCES, 15

# Each result that came up, with its chance.
Results = list[tuple[Any, Fraction]]


def every_result(
    plan: Plan, longest: int, most: int, players: "Players | None" = None
) -> tuple[Results, Fraction]:
    """Also gives the chance of the sequences that were cut off past `longest` faces."""
    results: dict[Any, Any] = {}
    ways: dict[Any, Counter[int]] = defaultdict(Counter)
    rolled = partial(_rolled, plan, players)
    for turn, ((result, roll), _, among) in enumerate(every_sequence(rolled, longest, most)):
        results.setdefault(key := identity(result), _result(roll, turn))
        ways[key][among] += 1
    chances = [sum((Fraction(n, d) for d, n in by.items()), Fraction()) for by in ways.values()]
    return list(zip(results.values(), chances, strict=True)), Fraction(1) - sum(chances)


def _rolled(plan: Plan, players: "Players | None", source: FaceSource) -> tuple[Any, Roll]:
    chooser = Chooser((), players(source.faces) if players else as_usual)
    result = plan.play(source, chooser)
    return result, Roll(plan, result, source.faces, choices=chooser.taken)


def _result(roll: Roll, turn: int) -> Any:
    if not turn % _EXPLAIN_EVERY:
        roll.explain()  # Which replays it, and requires the same result.
    return roll.result


def by_text(chances: Any) -> dict[str, Fraction]:
    """Pairs of a value and a chance, by each value's text, which tells `true` from 1."""
    gathered: dict[str, Fraction] = defaultdict(Fraction)
    for value, chance in chances:
        gathered[shown(value)] += chance
    return dict(gathered)


def counted_faults(results: Results, cut: Fraction, field: str, odds: Odds) -> Iterator[str]:
    """The fractions must be equal, to within what either side has left out."""
    rolled = by_text((getattr(result, field), chance) for result, chance in results)
    solved = by_text(odds.items())
    for value in solved | rolled:
        exact, share = solved.get(value, 0), rolled.get(value, 0)
        if not -odds.unresolved <= exact - share <= cut:
            yield f"{field} {quoted(value)}: the odds say {exact}, but rolling gives {share}"


def sampled_faults(results: Results, field: str, odds: Odds) -> Iterator[str]:
    rolled = by_text((getattr(result, field), share) for result, share in results)
    solved = by_text(odds.items())
    none = Fraction()
    rows = [(quoted(v), solved.get(v, none), rolled.get(v, none)) for v in solved | rolled]
    if odds.sd is not None:  # Running totals show a shift among many values that are each rare.
        below = seen = none
        for value, chance in solved.items():
            below, seen = below + chance, seen + rolled.get(value, 0)
            rows.append((f"{quoted(value)} or less", below, seen))
    for what, exact, share in rows:
        allowed = SIGMAS * sqrt(ROLLS * exact * (1 - exact)) + SLACK if exact else 0
        if abs(share - exact) * ROLLS > allowed:
            yield (
                f"{field} {what}: the odds expect {float(exact * ROLLS):,.1f} in {ROLLS:,} rolls, "
                f"but it came up {counted(int(share * ROLLS), 'time')}"
            )


def disagreements(
    plan: Plan, odds: Mapping[str, Odds], players: "Players | None" = None
) -> tuple[str, str, list[str]]:
    """The method, its size in words, and the faults, given the odds of each field."""
    results, cut = Results(), Fraction(1)
    with suppress(TooMany):
        if not _is_hopeless(plan, players):
            results, cut = every_result(plan, _LONGEST, _SEQUENCES, players)
    if cut <= _NEGLIGIBLE:
        results = _as_listed(plan, results, odds)
        faults = [fault for f in odds for fault in counted_faults(results, cut, f, odds[f])]
        short = f" up to {_LONGEST} long, which leaves out {float(cut):.0e}" if cut else ""
        return "enumerated", f"every sequence of faces{short}", faults
    results = _as_listed(plan, _sample(plan, players), odds)
    faults = [fault for f in odds for fault in sampled_faults(results, f, odds[f])]
    return "simulated", f"{ROLLS:,} seeded rolls, {TOLERANCE}", faults


def _as_listed(plan: Plan, results: Results, odds: Mapping[str, Odds]) -> Results:
    """A roll's 2.0 is the 2 of the odds."""
    call = plan.subject
    assert isinstance(call, Call)
    for field, values in odds.items():
        listed = {likeness(value): value for value in values}
        rolled = (field_of(call.rule, result, field) for result, _ in results)
        results = [
            (with_field(result, field, listed.get(likeness(value), value)), chance)
            for (result, chance), value in zip(results, rolled, strict=True)
        ]
    return results


def _is_hopeless(plan: Plan, players: "Players | None") -> bool:
    """A few rolls tell whether the sequences are far too many, or too long, to go through.

    If they were few enough, at most one roll in 50 would be `_RARE`: 4 in a glance, as a mean.
    """
    bits, rare = seeded_bits(1), 0
    for _ in range(_GLANCE):
        source = _SidesCounted(bits, limits.DICE)
        _rolled(plan, players, source)
        if len(source.faces) > _LONGEST:
            return True
        rare += source.among > _RARE
    return rare >= _MANY_RARE


class _SidesCounted(Generated):
    """Its faces have a chance of one in `among`."""

    among = 1

    def one(self, die: Die, why: str = "") -> Any:
        return self.throw(die, 1, why)[0]

    def throw(self, die: Die, count: int, why: str = "") -> list[Any]:
        self.among *= die.sides ** min(count, _LONGEST)
        return super().throw(die, count, why)


def _sample(plan: Plan, players: "Players | None") -> Results:
    bits, results, counts = seeded_bits(0), dict[Any, Any](), Counter[Any]()
    for turn in range(ROLLS):
        result, roll = _rolled(plan, players, Generated(bits, limits.DICE))
        results.setdefault(key := identity(result), _result(roll, turn))
        counts[key] += 1
    return [(results[key], Fraction(count, ROLLS)) for key, count in counts.items()]
