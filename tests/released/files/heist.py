"""A game of a user's own, with choices, cards, gauges, named rolls, conditions and initiative."""

from typing import Annotated, Literal, NamedTuple

from rollwright import (
    Deck,
    Dice,
    Field,
    FromSheet,
    Gauge,
    NamedRolls,
    People,
    Section,
    Sheet,
    rule,
)

CARDS = Deck("cards", [1, 2, 3, 4, 5, 6])


class Deal(NamedTuple):
    outcome: int
    scores: tuple[int, ...]
    labels: tuple[str, ...]


@rule(successes=["success"])
def dare(
    dice: Dice, skill: Annotated[int, FromSheet()], bonus: int = 0
) -> Literal["success", "failure", "disaster"]:
    if dice.roll("d10") <= skill + bonus:
        return "success"
    if dice.choose(["stop", "push"], "Push?") == "stop":
        return "failure"
    return "success" if dice.roll("d10") <= skill + bonus else "disaster"


@rule
def tumblers(dice: Dice) -> int:
    return dice.pool("3d4").reroll_any("Again?", most=2, usual=[1]).total


@rule
def draw(dice: Dice) -> int:
    hand = dice.draw(CARDS, 2)
    return hand.highest() + dice.draw(hand.rest, 1).total


@rule
def deal(
    dice: Dice,
    people: Annotated[People, FromSheet(value=lambda she: she["speed"])],
    taken: tuple[str, ...] = (),
) -> Deal:
    scores = tuple(dice.roll("d6") + one.score + len(taken) for one in people)
    return Deal(max(scores), scores, tuple(f"at {score}" for score in scores))


def after_dare(roll):
    if "push" in roll.choices:
        roll.actor.set(heat=roll.actor["heat"] + 1)
    if roll.result.outcome == "disaster":
        roll.actor.set_condition("spotted", 2)


SHEET = Sheet(
    [
        Section("Skills", [Field("sneak", int, "stealth"), Field("climb", int)], rolls=dare),
        Field("speed", int, otherwise=lambda she: she["sneak"] // 2),
        Gauge("nerve", low=0),
        Gauge("heat", high=6, otherwise=0),
        NamedRolls("tricks", dare),
    ],
    consequences={dare: after_dare},
    hurt=lambda she, amount: she.set(nerve=max(she["nerve"] - amount, 0)),
    condition=lambda she: "is hunted" if she["heat"] > 0 else None,
    usual_conditions=["spotted"],
    is_dead=lambda she: she["nerve"] == 0,
    offers=lambda she: [tumblers],
    initiative=deal,
    initiative_each_round=True,
)
