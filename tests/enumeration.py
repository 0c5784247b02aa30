"""The roller against the odds, through every sequence of faces, as `rollwright check` does it."""

from collections import defaultdict

import rollwright
from rollwright.checking.agreement import counted_faults, every_result
from rollwright.rolling.enumeration import TooLong, TooMany

__all__ = ["TooLong", "TooMany", "assert_roller_matches_odds", "every_roll"]


def every_roll(request, *, of="outcome", dialect=None, roller=None, longest=12, most=300_000):
    """The chance of each value, and that of the sequences cut off past `longest` faces."""
    results, cut = _results(request, dialect, roller, longest, most)
    chances = defaultdict(int)
    for result, chance in results:
        chances[getattr(result, of)] += chance
    return dict(chances), cut


def assert_roller_matches_odds(request, *, of="outcome", dialect=None, roller=None, **sizes):
    """Equal fractions if every sequence ends, and else equal to within what was cut off.

    `of` is a field, or several. Returns the chance that was cut off.
    """
    results, cut = _results(request, dialect, roller, **sizes)
    for field in [of] if isinstance(of, str) else of:
        odds = (roller or rollwright).odds(request, of=field, dialect=dialect)
        assert sum(odds.values()) + odds.unresolved == 1
        assert not list(counted_faults(results, cut, field, odds))
        if not cut:
            assert set(odds) == {getattr(result, field) for result, _ in results}
        assert odds.unresolved <= (1e-12 if cut else 0)
    return cut


def _results(request, dialect, roller, longest=12, most=300_000):
    plan = (roller or rollwright.Roller())._reader.plan(request, dialect, None)
    return every_result(plan, longest, most)
