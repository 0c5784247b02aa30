"""The budget of a roll's chance, on a clock that the test turns."""

from itertools import accumulate

import pytest

from rollwright.errors import PastBudget
from rollwright.probability import budget


def steps_allowed(waits, monkeypatch):
    clock = accumulate(waits, initial=100.0)
    monkeypatch.setattr(budget, "process_time", lambda: next(clock))
    allowed = budget.Impatient(work=10**9)
    allowed.spend(1)
    for step in range(len(waits)):
        try:
            allowed.spend(1)
        except PastBudget:
            return step
    return len(waits)


def test_slow_code_is_stopped_after_45_ms(monkeypatch):
    assert steps_allowed([0.01] * 9, monkeypatch) == 4


def test_one_pause_does_not_stop_it_but_a_second_does(monkeypatch):
    assert steps_allowed([5, 0.001, 0.001, 5, 0.001], monkeypatch) == 3


def test_estimated_work_stops_it_though_no_time_passes(monkeypatch):
    monkeypatch.setattr(budget, "process_time", lambda: 100.0)
    allowed = budget.Impatient(work=1_000)
    allowed.spend(900)
    with pytest.raises(PastBudget, match="too much work"):
        allowed.spend(200)
