import gc
import os
import re
import sys
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from rollwright import Campaign

pytest.register_assert_rewrite("enumeration")

# Else the tests would roll into the log of whatever campaign their user is playing.
for setting in ("ROLLWRIGHT_CAMPAIGN", "ROLLWRIGHT_LOAD", "ROLLWRIGHT_WHO"):
    os.environ.pop(setting, None)

# d20's parser imports these by names that Python 3.15 has dropped.
sys.modules.update(sre_parse=re._parser, sre_constants=re._constants)

# The same examples on every run, and no verdict that depends on the clock.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis would also draw on the constants of whichever of our modules happen to be loaded.
providers._get_local_constants = lambda: providers._local_constants


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Nearly all that is made now is kept, so the garbage collector need never go through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"chromium", "built"} & set(item.fixturenames):
            item.add_marker("browser")
    if hasattr(config, "workerinput"):  # The longest go first, or one worker would end alone.
        items.sort(key=lambda item: item.path.name != "test_openapi.py")


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start_empty(tmp_path):
    """Starts a campaign with nobody in it, which doesn't wait for the disk."""
    numbers = count()

    def start(game="exp-classic", **options):
        campaign = Campaign.create(tmp_path / f"{next(numbers)}.db", game, **options)
        campaign._store.rows("PRAGMA synchronous = OFF")
        return stack.enter_context(campaign)

    with ExitStack() as stack:
        yield start


@pytest.fixture
def campaign(start_empty):
    return start_empty()
