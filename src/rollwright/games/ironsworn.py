"""Ironsworn.

By Shawn Tomkin (ironswornrpg.com). A score must be above each of two d10s, the challenge dice.

| When | Roll |
|---|---|
| She makes a move | `action` |
| She tries to end a vow, a journey or a fight | `progress` |
| There is a question that is yes or no | `oracle` |
"""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import ANY_HIT, Hit, named_score, spend
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    Field,
    FromSheet,
    Gauge,
    IllegalRequest,
    NamedRolls,
    Section,
    Sheet,
    Stats,
    Within,
    named,
    rule,
)

__all__ = ["Likelihood", "action", "oracle", "progress"]

DEBILITIES = (
    *("wounded", "shaken", "unprepared", "encumbered"),
    *("maimed", "corrupted", "cursed", "tormented"),
)
LEAST_MOMENTUM, FULL_TRACK, BOXES, TICKS_IN_A_BOX = -6, 5, 10, 4
KEEP, BURN = "keep", "burn"
_BY_BEATEN = (Hit.MISS, Hit.WEAK, Hit.STRONG)


class Action(NamedTuple):
    outcome: Hit
    match: bool


def _debilities(conditions: tuple[str, ...]) -> int:
    return len({*conditions} & {*DEBILITIES})


def _reset(conditions: tuple[str, ...]) -> int:
    return max(2 - _debilities(conditions), 0)


def _momentum(she: Stats) -> int | None:
    """A name with no stat only labels the roll."""
    if not she.attributes:
        return None
    return min(int(she.get("momentum", 0)), 10 - _debilities(she.conditions))


@rule(
    successes=ANY_HIT,
    example="modifier=2",
    rulings=[
        "Burning momentum is offered only when it would better the outcome. A match still stands."
    ],
)
def action(
    dice: Dice,
    modifier: Annotated[int, "her adds, beside any `stat`"] = 0,
    *,
    stat: Annotated[int, FromSheet(value=named_score, attributes=1), "the stat that she rolls"] = 0,
    momentum: Annotated[
        int,
        Within(LEAST_MOMENTUM, 10),
        FromSheet(value=_momentum, attributes=1),
        "hers, which she may burn",
    ] = 0,
) -> Action:
    """An action roll.

    d6 + stat + modifier, at most 10, must be above each of two d10s: both is a strong hit, and one
    a weak hit. It is a match when the d10s are equal.

    She may then `burn` her momentum, to cancel each d10 that is below it, or `keep` it. Negative
    momentum cancels a d6 that shows the same number.
    """
    dice.title("Action roll")
    score = dice.roll("d6" + named(stat=stat, modifier=modifier), "Action")
    if momentum < 0 and score == stat + modifier - momentum:
        score = stat + modifier
        dice.say("but momentum of {} cancels the die, which leaves {}", momentum, score)
    if score > 10:
        dice.say("which counts as 10")
    high, low = dice.pool("2d10", "Challenge").faces
    beaten = _beaten(dice, min(score, 10), high, low)
    if (cancelled := (momentum > high) + (momentum > low)) > beaten:
        better = _BY_BEATEN[cancelled].replace("-", " ")
        if dice.choose([KEEP, BURN], f"Burn momentum of {momentum}, for a {better}?") == BURN:
            beaten = cancelled
    return _result(dice, beaten, high == low)


def _beaten(dice: Dice, score: int, high: int, low: int) -> int:
    beaten = (score > high) + (score > low)
    dice.say("she beats {}", ("neither", "one", "both")[beaten])
    return beaten


def _result(dice: Dice, beaten: int, match: bool) -> Action:
    dice.conclude("{outcome}, with a match" if match else "{outcome}")
    return Action(_BY_BEATEN[beaten], match)


def _track(she: Stats) -> int | None:
    return named_score(she) if she.attributes else she.get("progress")


@rule(successes=ANY_HIT, example="score=7")
def progress(
    dice: Dice,
    score: Annotated[
        int, Within(0, BOXES), FromSheet(value=_track, attributes=1), "the track's full boxes"
    ],
) -> Action:
    """A progress roll.

    The full boxes of a track take the place of the action score. Momentum plays no part.
    """
    dice.title("Progress roll with a score of {}", score)
    high, low = dice.pool("2d10", "Challenge").faces
    return _result(dice, _beaten(dice, score, high, low), high == low)


class Likelihood(StrEnum):
    ALMOST_CERTAIN = "almost-certain"
    LIKELY = "likely"
    FIFTY_FIFTY = "fifty-fifty"
    UNLIKELY = "unlikely"
    SMALL_CHANCE = "small-chance"


YES_FROM = dict(zip(Likelihood, (11, 26, 51, 76, 91), strict=True))


class Answer(StrEnum):
    YES = "yes"
    NO = "no"


class Omen(NamedTuple):
    outcome: Answer
    match: bool


@rule(successes=[Answer.YES], example="odds=likely")
def oracle(
    dice: Dice, odds: Annotated[Likelihood, "how likely a yes is"] = Likelihood.FIFTY_FIFTY
) -> Omen:
    """Ask the oracle a question that is yes or no.

    It is yes if d100 reaches 11, 26, 51, 76 or 91, from almost certain to a small chance. Two like
    digits, or 100, are a match: an extreme answer, or a twist.
    """
    dice.title("Ask the oracle: {}", "50/50" if YES_FROM[odds] == 51 else odds.replace("-", " "))
    asked = dice.check("d100", ">=", YES_FROM[odds], "Oracle")
    match = asked.natural % 11 == 0 or asked.natural == 100
    dice.conclude("{outcome}, with a match" if match else "{outcome}")
    return Omen(Answer.YES if asked.passed else Answer.NO, match)


class Rank(StrEnum):
    TROUBLESOME = "troublesome"
    DANGEROUS = "dangerous"
    FORMIDABLE = "formidable"
    EXTREME = "extreme"
    EPIC = "epic"


TICKS = dict(zip(Rank, (12, 8, 4, 2, 1), strict=True))


def _after_action(roll: Aftermath) -> None:
    if BURN in roll.choices:
        spend(roll.actor, "momentum", roll.arguments["momentum"], "momentum")
        roll.actor.set(momentum=_reset(roll.actor.conditions))


def _mark_progress(track: Character, times: int) -> None:
    ticks = track["progress"] * TICKS_IN_A_BOX + track["ticks"] + times * TICKS[track["rank"]]
    boxes, spare = divmod(max(0, min(ticks, BOXES * TICKS_IN_A_BOX)), TICKS_IN_A_BOX)
    track.set(progress=boxes, ticks=spare or None)


def hurt(she: Character, amount: int) -> None:
    """Harm beyond her health comes off her momentum. Harm to a foe is progress against it."""
    if she.get("rank"):
        _mark_progress(she, amount)
        return
    beyond = amount - she["health"]
    she.set(health=max(-beyond, 0))
    if beyond > 0:
        she.set(momentum=max(she["momentum"] - beyond, LEAST_MOMENTUM))


def heal(she: Character, amount: int) -> None:
    if she.get("rank"):
        _mark_progress(she, -amount)
    elif "wounded" in she.conditions:
        raise IllegalRequest(f"{she.name} gains no health while she is wounded. End that first.")
    else:
        she.set(health=min(she["health"] + amount, FULL_TRACK))


def _starts_full(she: Stats) -> int | None:
    """Whatever has a rank is a foe, a vow or a journey, and has only its progress."""
    return None if she.get("rank") else FULL_TRACK


_RUNNING_OUT = ("health", "spirit", "supply")


def _condition(she: Stats) -> str | None:
    empty = [track for track in _RUNNING_OUT if she.get(track) == 0]
    return f"has no {' or '.join(empty)} left" if empty else None


SHEET = Sheet(
    added=[
        Gauge(
            "momentum",
            low=LEAST_MOMENTUM,
            high=10,
            otherwise=lambda she: None if she.get("rank") else 2,
        ),
        Section(
            "Stats",
            [Field(stat, int) for stat in ("edge", "heart", "iron", "shadow", "wits")],
            rolls=action,
        ),
        Section(
            "Tracks",
            [Gauge(track, high=FULL_TRACK, otherwise=_starts_full) for track in _RUNNING_OUT],
            rolls=action,
        ),
        Section("Progress", [Field("bonds", Annotated[int, Within(0, BOXES)])], rolls=progress),
        NamedRolls("vows", progress),
        Field("rank", Rank),
        Gauge("progress", high=BOXES, otherwise=lambda she: 0 if she.get("rank") else None),
        Field("ticks", Annotated[int, Within(0, TICKS_IN_A_BOX - 1)], otherwise=0),
        *(progress, oracle),
    ],
    consequences={action: _after_action},
    hurt=hurt,
    heal=heal,
    condition=_condition,
    usual_conditions=DEBILITIES,
    offers=lambda she: [progress] if "progress" in she else [oracle],
)
