"""Whatever a bot posts is safe in a chat."""

import pytest

import rollwright
from rollwright import RollwrightError

HOSTILE = "@everyone ````` <@1> 🎲"


def is_safe(message):
    inside = message.removeprefix("```\n").removesuffix("\n```")
    fits = len(message.encode("utf-16-le")) // 2 < 2000
    return fits and inside != message and "``" not in inside and "@e" not in inside


def test_an_error():
    with pytest.raises(RollwrightError) as refusal:
        rollwright.roll(HOSTILE)
    assert is_safe(refusal.value.markdown())


def test_odds():
    message = rollwright.odds(f"100d6 # {HOSTILE}").markdown()
    assert is_safe(message)
    assert "Mean 350" in message


def test_another_bots_repeats_are_not_taken_for_a_comment():
    with pytest.raises(RollwrightError, match="Roll `4d6kh3` 6 times"):
        rollwright.roll("6#4d6kh3")
    assert rollwright.roll("6 # dagger").outcome == 6
