"""Blades in the Dark.

By John Harper (bladesinthedark.com). Every roll is a pool of d6s, of which the highest counts.

| When | Roll |
|---|---|
| A scoundrel tries something risky | `action`; `group-action` if several try it together |
| She won't take a consequence | `resistance` |
| It is out of the crew's hands | `fortune` |
| She indulges in downtime | `vice` |
"""

from enum import StrEnum
from functools import partial
from typing import Annotated, NamedTuple

from rollwright.games._common import check_amount, named_score
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    Each,
    Field,
    FromSheet,
    Gauge,
    IllegalRequest,
    People,
    Section,
    Sheet,
    Stats,
    Within,
    rule,
)

__all__ = ["action", "fortune", "group_action", "resistance", "vice"]

ACTIONS = {
    "insight": ("hunt", "study", "survey", "tinker"),
    "prowess": ("finesse", "prowl", "skirmish", "wreck"),
    "resolve": ("attune", "command", "consort", "sway"),
}
STRESS_BOXES, TRAUMA_BOXES, PUSH_STRESS = 9, 4, 2
TRAUMAS = ("cold", "haunted", "obsessed", "paranoid", "reckless", "soft", "unstable", "vicious")


class Action(StrEnum):
    CRITICAL = "critical"
    FULL = "full"
    MIXED = "mixed"
    BAD = "bad"


ANY_SUCCESS = (Action.CRITICAL, Action.FULL, Action.MIXED)

Bonus = Annotated[int, "more dice or fewer, as for an assist, a bargain or harm"]
Stress = Annotated[int, Within(0, STRESS_BOXES), FromSheet("stress"), "what she has marked so far"]

_NO_DICE = "Penalties can't take a pool below no dice."


def _best(dice: Dice, pool: int, label: str) -> tuple[int, bool]:
    """The die that counts, and whether the roll is critical."""
    if pool <= 0:
        face = dice.pool("2d6", label).lowest()
        dice.say("with no dice the lower counts: {}", face)
        return face, False
    face, *second = dice.pool(f"{pool}d6", label).highest(2)
    if second == [6]:
        dice.say("two 6s")
        return face, True
    dice.say("the highest is {}", face)
    return face, False


def _read(face: int, is_critical: bool) -> Action:
    if is_critical:
        return Action.CRITICAL
    return Action.FULL if face == 6 else Action.MIXED if face >= 4 else Action.BAD


@rule(successes=ANY_SUCCESS, example="pool=3", rulings=[_NO_DICE])
def action(
    dice: Dice,
    pool: Annotated[int, Within(0), FromSheet(), "how many d6s she has"],
    *,
    bonus: Annotated[Bonus, Within(-9, 9)] = 0,  # With bounds, a bare `+2` is still the pool.
    push: Annotated[bool, "she takes 2 stress for one more die"] = False,
) -> Action:
    """An action roll.

    The highest d6 counts: 6 is a full success, and 4 or 5 a mixed one. Two 6s are critical. With
    no dice she takes the lower of two, which is never critical.
    """
    count = max(pool + bonus + push, 0)
    dice.title("Action roll with {}d", count)
    if push:
        dice.say("She pushes herself: one of the dice costs {} stress.", PUSH_STRESS)
    return _read(*_best(dice, count, "Action"))


class Resisted(NamedTuple):
    outcome: int
    trauma: bool


@rule(example="pool=2 stress=5", rulings=[_NO_DICE])
def resistance(
    dice: Dice,
    pool: Annotated[int, Within(0), FromSheet(), "her Insight, Prowess or Resolve"],
    bonus: Bonus = 0,
    *,
    stress: Stress = 0,
) -> Resisted:
    """The stress that it costs to resist a consequence.

    6 less the highest die. A critical clears 1 instead, which is the outcome -1. If she marks her
    ninth box she takes a trauma, and comes back later with no stress.
    """
    dice.title("Resistance roll with {}d", max(pool + bonus, 0))
    face, is_critical = _best(dice, pool + bonus, "Resistance")
    if is_critical:
        dice.conclude("She clears 1 stress")
        return Resisted(-1, False)
    trauma = face < 6 and stress + 6 - face >= STRESS_BOXES
    dice.conclude("{outcome} stress, and a trauma" if trauma else "{outcome} stress")
    return Resisted(6 - face, trauma)


class Teamwork(NamedTuple):
    outcome: Action
    stress: int


@rule(
    successes=ANY_SUCCESS,
    example="pools=2,1,0",
    rulings=[_NO_DICE, "In a group action, 6s from two different scoundrels are not a critical."],
)
def group_action(
    dice: Dice,
    pools: Annotated[People, Within(0), FromSheet(), "each one's dice, with the leader first"],
    bonuses: Annotated[tuple[int, ...], Each("pools"), "more dice or fewer, for each"] = (),
) -> Teamwork:
    """Several scoundrels roll the same action, and the best result counts for all.

    The leader takes 1 stress for each whose result is bad, herself included.
    """
    dice.title("Group action")
    order, best, bad = list(Action), Action.BAD, 0
    for place, (one, bonus) in enumerate(zip(pools, bonuses, strict=True), 1):
        who = one.name if one.is_named else f"Scoundrel {place}"
        hers = _her_part(dice, who, one.score + bonus)
        best, bad = min(best, hers, key=order.index), bad + (hers is Action.BAD)
    dice.conclude("{outcome}, and the leader takes {stress} stress" if bad else "{outcome}")
    return Teamwork(best, bad)


@rule
def _her_part(dice: Dice, who: str, pool: int) -> Action:
    return _read(*_best(dice, pool, who))


@rule(successes=ANY_SUCCESS, example="pool=2", rulings=[_NO_DICE])
def fortune(
    dice: Dice,
    pool: Annotated[
        int,
        Within(0),
        FromSheet(value=named_score, attributes=1),
        "any rating, or 1 for sheer luck",
    ] = 1,
    bonus: Annotated[Bonus, "a die for each major advantage, and one fewer for each drawback"] = 0,
) -> Action:
    """A fortune roll, which is read as an action roll is."""
    dice.title("Fortune roll with {}d", max(pool + bonus, 0))
    return _read(*_best(dice, pool + bonus, "Fortune"))


class Indulged(NamedTuple):
    outcome: int
    overindulges: bool


def _weakest(she: Stats) -> int:
    return min(int(she[attribute]) for attribute in ACTIONS)


@rule(example="pool=1 stress=4")
def vice(
    dice: Dice,
    pool: Annotated[int, Within(0), FromSheet(value=_weakest), "her lowest attribute"],
    stress: Stress,
    bonus: Annotated[Bonus, "more dice or fewer"] = 0,
) -> Indulged:
    """The stress that she clears by indulging her vice.

    The highest die. If that is more than she has marked, she overindulges.
    """
    dice.title("Vice roll with {}d, at {} stress", max(pool + bonus, 0), stress)
    face, _ = _best(dice, pool + bonus, "Vice")
    dice.conclude("She clears {outcome} stress" + ", and overindulges" * (face > stress))
    return Indulged(min(face, stress), face > stress)


def take_stress(she: Character, amount: int) -> None:
    stress = she["stress"] + amount
    if amount > 0 and stress >= STRESS_BOXES:
        she.set(stress=0, trauma=min(she["trauma"] + 1, TRAUMA_BOXES))
        she.set_condition("out of action")
    elif amount:
        she.set(stress=max(stress, 0))


def clear_stress(she: Character, amount: int) -> None:
    check_amount(amount)
    take_stress(she, -amount)


def _after_action(roll: Aftermath) -> None:
    if roll.arguments["push"]:
        take_stress(roll.actor, PUSH_STRESS)


def _after_group_action(roll: Aftermath) -> None:
    if not roll.actors:
        raise IllegalRequest("To apply this roll, name those who make it, with the leader first.")
    take_stress(roll.actors[0], roll.result.stress)


def _dots(actions: tuple[str, ...], she: Stats) -> int:
    """An attribute is how many of its actions she has any rating in."""
    return sum(she.get(action, 0) > 0 for action in actions)


def _retired(she: Stats) -> str | None:
    return "has four traumas, and must retire" if she.get("trauma") == TRAUMA_BOXES else None


Rating = Annotated[int, Within(0)]

SHEET = Sheet(
    added=[
        Gauge("stress", high=STRESS_BOXES, otherwise=0),
        Gauge("trauma", "traumas", high=TRAUMA_BOXES, otherwise=0),
        *(
            Section(
                f"{attribute.title()} actions",
                [Field(name, Rating, otherwise=0) for name in actions],
                rolls=action,
            )
            for attribute, actions in ACTIONS.items()
        ),
        Section(
            "Resistance",
            [Field(key, Rating, otherwise=partial(_dots, some)) for key, some in ACTIONS.items()],
            rolls=resistance,
        ),
        *(resistance, group_action, fortune, vice),
    ],
    consequences={
        action: _after_action,
        resistance: lambda roll: take_stress(roll.actor, roll.result.outcome),
        group_action: _after_group_action,
        vice: lambda roll: clear_stress(roll.actor, roll.result.outcome),
    },
    hurt=take_stress,
    heal=clear_stress,
    condition=_retired,
    usual_conditions=("lesser harm", "moderate harm", "severe harm", "out of action", *TRAUMAS),
    offers=lambda she: [fortune, vice] if she.get("stress") else [fortune],
)
