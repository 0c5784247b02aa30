"""The d20 itself, with advantage, disadvantage and inspiration."""

from collections.abc import Callable
from typing import Annotated

from rollwright.games._common import D20, Edge
from rollwright.games._d20 import pay_for_reroll, rerolls
from rollwright.rules import Aftermath, Check, Dice, FromSheet, named

Bonus = Annotated[int, "added to the d20, beside any modifier from her sheet"]
Inspiration = Annotated[
    bool,
    FromSheet(value=lambda she: she.get("inspiration") or None),
    "she may spend it to throw the d20 again",
]

ONE_DIE = (
    "Inspiration is that of the 2024 rules: she sees the d20, and must keep the new one. With "
    "advantage or disadvantage only one die is thrown again, which is taken to be the lower. She "
    "isn't asked once she has the best outcome."
)
_SPEND = "Spend inspiration to throw the d20 again?"


def d20_against(
    dice: Dice,
    target: int,
    label: str,
    edge: Edge,
    inspiration: bool,
    is_best: Callable[[Check], bool] = bool,
    **added: int,
) -> Check:
    """The throw that stands, after any use of inspiration."""
    if inspiration and edge is not Edge.NONE:
        return _inspired_pair(dice, target, label, edge, is_best, sum(added.values()))
    throw = dice.check(D20[edge] + named(**added), ">=", target, label)
    if inspiration and not is_best(throw) and rerolls(dice, _SPEND):
        return dice.check("d20" + named(**added), ">=", target, "Inspiration")
    return throw


def d20_total(dice: Dice, label: str, edge: Edge, inspiration: bool, **added: int) -> int:
    """The same where there is no number to reach."""
    flat = sum(added.values())
    if inspiration and edge is not Edge.NONE:
        return _inspired_pair(dice, 20 + flat, label, edge, bool, flat).total
    total = dice.roll(D20[edge] + named(**added), label)
    if inspiration and total < 20 + flat and rerolls(dice, _SPEND):
        return dice.roll("d20" + named(**added), "Inspiration")
    return total


def _inspired_pair(
    dice: Dice, target: int, label: str, edge: Edge, is_best: Callable[[Check], bool], flat: int
) -> Check:
    def standing(natural: int) -> Check:
        total = natural + flat
        dice.say("With {} the {} counts, for a total of {}.", edge, natural, total)
        return Check(natural, total, total - target, total >= target)

    pair = dice.pool("2d20", label)
    throw = standing(pair.highest() if edge is Edge.ADVANTAGE else pair.lowest())
    if is_best(throw) or not rerolls(dice, "Spend inspiration to throw the lower d20 again?"):
        return throw
    keep = max if edge is Edge.ADVANTAGE else min
    return standing(keep(pair.highest(), dice.roll("d20", "Inspiration")))


def spend_inspiration(roll: Aftermath) -> None:
    pay_for_reroll(roll, "inspiration", "inspiration")
