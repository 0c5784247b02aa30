"""Text in a form of a game's own."""

from typing import Annotated

import pytest

import rollwright
from rollwright import Dice, Each, Widens, Written, rule

Damage = Annotated[str, Written("[0-9]+[ps]?", "damage such as `8P`")]


@rule
def echo(dice: Dice, damage: Damage) -> str:
    return damage


@pytest.mark.parametrize(("given", "read"), [("8P", "8p"), (" 12 s ", "12s"), (7, "7")])
def test_the_rule_gets_one_spelling(given, read):
    assert rollwright.roll(echo.given(damage=given)).outcome == read


@pytest.mark.parametrize("given", ["8x", "1 2p", "", True, 1.5])
def test_anything_else_is_refused_with_the_description(given):
    with pytest.raises(rollwright.RollwrightError, match="must be damage such as `8P`"):
        rollwright.roll(echo.given(damage=given))


def test_it_may_be_a_bare_word():
    roll = rollwright.roll("coc7.sanity sanity=50 1/1D6", faces=[2, 2])
    assert roll.request == "coc7.sanity sanity=50 loss=1/1d6"


@pytest.mark.parametrize(
    ("hint", "problem"),
    [
        (Annotated[int, Written("[0-9]", "a digit")], "`Written` is for a `str`"),
        (Annotated[int, Widens("scores")], "no parameter `scores`"),
        (Annotated[tuple[int, ...], Each("scores")], "no parameter `scores`"),
        (Annotated[tuple[int, ...], Each("score", like="bonus")], "no parameter `bonus`"),
    ],
)
def test_a_mark_that_could_do_nothing_is_refused(hint, problem):
    def marked(dice: Dice, score: tuple[int, ...], other: hint) -> int:
        return 0

    with pytest.raises(rollwright.RollwrightError, match=problem):
        rollwright.roll(rule(marked).given((1,), 1))
