from contextlib import ExitStack

import pytest
from campaigns import started


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Start a campaign of a game, which the command uses too."""
    with ExitStack() as stack:

        def start(game, **settings):
            path = tmp_path / f"{game}.rollwright"
            monkeypatch.setenv("ROLLWRIGHT_CAMPAIGN", str(path))
            return stack.enter_context(started(path, game, **settings))

        yield start


@pytest.fixture
def example(start_empty):
    """Start a campaign of a game, with its example party."""

    def example(game):
        campaign = start_empty(game)
        campaign.import_example_party()
        return campaign

    return example


@pytest.fixture
def classic(start):
    return start("exp-classic")
