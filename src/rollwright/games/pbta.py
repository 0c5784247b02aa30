"""Games Powered by the Apocalypse.

Each of these games has stats of its own, so any column of numbers on a sheet can be rolled.
"""

from typing import Annotated

from rollwright.games._common import ANY_HIT, Edge, Hit, edge_of, named_score
from rollwright.rules import Dice, FromSheet, NamedRolls, Sheet, named, rule

__all__ = ["move"]

_DICE = {Edge.NONE: "2d6", Edge.ADVANTAGE: "3d6kh2", Edge.DISADVANTAGE: "3d6kl2"}


@rule(successes=ANY_HIT, example="modifier=2")
def move(
    dice: Dice,
    modifier: Annotated[int, "what she adds, beside any `stat`"] = 0,
    *,
    stat: Annotated[int, FromSheet(value=named_score, attributes=1), "the stat that she rolls"] = 0,
    advantage: Annotated[bool, "throw three dice and keep the two highest"] = False,
    disadvantage: Annotated[bool, "throw three dice and keep the two lowest"] = False,
) -> Hit:
    """A move.

    2d6 + stat + modifier: 10 or more is a strong hit, and 7 to 9 a weak hit. Advantage and
    disadvantage cancel.
    """
    dice.title("Move: 7 for a weak hit, 10 for a strong one")
    thrown = _DICE[edge_of(dice, advantage, disadvantage)]
    met = dice.reaches(thrown + named(stat=stat, modifier=modifier), [7, 10], "Move")
    return (Hit.MISS, Hit.WEAK, Hit.STRONG)[met]


SHEET = Sheet(added=[NamedRolls("moves", move)], offers=lambda she: [move])
