"""Reading a rule's bytecode, which each version of Python writes in its own way."""

from enum import Enum

import pytest

from rollwright.solver.lazy.telling import caution_for
from rollwright.solver.lazy.variables import Caution

Way = Enum("Way", "HIT MISS")


@pytest.mark.parametrize(
    ("function", "caution"),
    [
        (lambda x: x is None, Caution.ALL),
        (lambda x: x is Way.HIT, Caution.ALL),
        (lambda x: x is True, Caution.NUMBERS),
        (lambda x: x is not False, Caution.NUMBERS),
        (lambda x, y: x is y, Caution.NOTHING),
        (lambda x, y: x is (y if y else None), Caution.NOTHING),
        (lambda x: [type(one) for one in x], Caution.NOTHING),
    ],
)
def test_what_may_stay_unknown(function, caution):
    assert caution_for(function) is caution
