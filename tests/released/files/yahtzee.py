"""Yahtzee: going for five of a kind. The rule has no policy: `--aim` finds the best.

rollwright odds yahtzee.five-of-a-kind --aim success --fractions --load examples/yahtzee.py
"""

from typing import Annotated

from rollwright import Dice, Within, rule


@rule
def five_of_a_kind(dice: Dice, rolls: Annotated[int, Within(1), "how many she has"] = 3) -> bool:
    """After each roll but the last, she keeps any dice and throws the others again."""
    dice.title("Five of a kind in {} rolls", rolls)
    hand = dice.pool("5d6", "Roll")
    for _ in range(rolls - 1):
        hand = hand.reroll_any("Which dice go again?")
    return len(set(hand.faces)) == 1
