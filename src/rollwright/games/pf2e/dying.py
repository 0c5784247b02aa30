"""The recovery check, and the other ways back from 0 hit points."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from rollwright.games._common import ANY_SUCCESS, Degree, spend
from rollwright.games._d20 import Lost, restored
from rollwright.games.pf2e import harm, skills
from rollwright.games.pf2e.checks import Bonus, HeroPoints, attempt, spend_hero_point
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    FromSheet,
    IllegalRequest,
    Notation,
    Stats,
    Sum,
    Within,
    named,
    rule,
)

GAME = "pf2e"

_AVOID_DEATH = "avoid-death"
_STEPS = dict(zip(Degree, (-2, -1, 1, 2), strict=True))
_WOUNDED = (
    "Wounded is added only when she starts dying, and not when her dying value rises. The Player "
    "Core's first printing said otherwise, and its errata took that back."
)


def _dying(she: Stats | Character) -> int:
    if not harm.is_dying(she):
        raise IllegalRequest(f"{she.name} is {'dead' if harm.is_dead(she) else 'not dying'}.")
    return harm.value(she, "dying")


class Course(StrEnum):
    STABLE = auto()
    BETTER = auto()
    WORSE = auto()
    DEAD = auto()


class Recovery(NamedTuple):
    outcome: Course
    dying: int


@rule(successes=[Course.STABLE, Course.BETTER], example="dying=2", rulings=[_WOUNDED])
def recovery(
    dice: Dice,
    dying: Annotated[int, Within(1), FromSheet(value=_dying), "her dying value"] = 1,
    *,
    dies_at: Annotated[
        int, FromSheet(value=harm.dies_at), "the value that kills her: less if she is doomed"
    ] = 4,
    toughness: Annotated[
        bool, FromSheet(value=lambda she: she.get("toughness") or None), "the DC is 1 lower"
    ] = False,
    hero_points: HeroPoints = 0,
) -> Recovery:
    """A recovery check, at the start of her turn.

    A plain d20 against 10 + her dying value. A success takes 1 from that value and a failure adds
    1, or 2 if it is critical. At 0 she is stable, and more wounded. If it would kill her, she may
    spend all her hero points to be stable. The result has her new value.
    """
    if dying >= dies_at:
        raise IllegalRequest(f"At dying {dying} she is dead already.")
    dc = 10 + dying - toughness
    dice.title("Recovery check at dying {}, against DC {}", dying, dc)
    degree, points = attempt(dice, Sum(), dc, "Flat check", hero_points)
    now = dying + _STEPS[degree]
    if now >= dies_at:
        question = "That kills her. Spend all her hero points to avoid death?"
        if points and dice.choose(["die", _AVOID_DEATH], question) == _AVOID_DEATH:
            dice.conclude("She is stable, and no more wounded than she was")
            return Recovery(Course.STABLE, 0)
        dice.conclude("She reaches dying {dying}, and is dead")
        return Recovery(Course.DEAD, dies_at)
    if now <= 0:
        dice.conclude("She is stable, and one step more wounded")
        return Recovery(Course.STABLE, 0)
    dice.conclude("She is now dying {dying}")
    return Recovery(Course.BETTER if now < dying else Course.WORSE, now)


def after_recovery(roll: Aftermath) -> None:
    she, result = roll.actor, roll.result
    dying = _dying(she)
    spend_hero_point(roll)
    if has_avoided := _AVOID_DEATH in roll.choices:
        _spend_all(she)
    if result.outcome is Course.DEAD:
        harm.die(she)
    elif result.outcome is Course.STABLE and has_avoided:
        harm.stabilize(she)
    else:  # Only what this check changed, for she may have been hurt since it was rolled.
        left = 0 if result.outcome is Course.STABLE else result.dying
        harm.set_dying(she, dying + left - roll.arguments["dying"])


def _spend_all(she: Character) -> None:
    if (points := she.get("hero-points")) is not None:
        spend(she, "hero-points", max(points, 1), "hero points")


def _points_of_the_dying(she: Stats) -> int:
    _dying(she)
    return int(she.get("hero-points", 0))


@rule(example="hero-points=1")
def heroic_recovery(
    dice: Dice,
    hero_points: Annotated[
        int, Within(0), FromSheet(value=_points_of_the_dying), "all that she has"
    ] = 1,
) -> Literal["stable"]:
    """She spends all her hero points to stop dying.

    No dice are thrown. She stays at 0 hit points, and is no more wounded than she was.
    """
    if not hero_points:
        raise IllegalRequest("That takes a hero point, and she has none.")
    dice.title("Heroic recovery, for all her hero points")
    return "stable"


def after_heroic_recovery(roll: Aftermath) -> None:
    _dying(roll.actor)
    _spend_all(roll.actor)
    harm.stabilize(roll.actor)


@rule(successes=ANY_SUCCESS, example="dying=2 bonus=7")
def first_aid(
    dice: Dice,
    bonus: Bonus = 0,
    *,
    dying: Annotated[
        int, Within(1), FromSheet(value=_dying, opponent=True), "the patient's dying value"
    ] = 1,
    toughness: Annotated[
        bool,
        FromSheet(value=lambda she: she.get("toughness") or None, opponent=True),
        "the patient has it, so the DC is 1 lower",
    ] = False,
    medicine: Annotated[
        int, FromSheet(value=lambda she: skills.modifier(she, "medicine")), "her skill"
    ] = 0,
    hero_points: HeroPoints = 0,
) -> Degree:
    """She tries to make someone who is dying stable.

    A Medicine check, at 5 above the DC of the patient's recovery check. A critical failure adds 1
    to the dying value.
    """
    dc = 15 + dying - toughness
    dice.title("First aid, against DC {}", dc)
    return attempt(dice, named(medicine=medicine, bonus=bonus), dc, "Check", hero_points).degree


def after_first_aid(roll: Aftermath) -> None:
    spend_hero_point(roll)
    dying = _dying(roll.opponent)
    if roll.result.outcome in ANY_SUCCESS:
        harm.set_dying(roll.opponent, 0)
    elif roll.result.outcome is Degree.CRITICAL_FAILURE:
        harm.set_dying(roll.opponent, dying + 1)


@rule(example="amount=1d8+8")
def healing(
    dice: Dice,
    amount: Annotated[Notation, "the hit points that it restores"],
    *,
    treat_wounds: Annotated[bool, "it is from Treat Wounds, and so ends wounded"] = False,
    lost: Lost = None,
) -> int:
    """A spell, a potion or a treatment that restores hit points.

    It is for whoever follows `vs`, or else for her who rolls. Any healing wakes the dying, who are
    then one step more wounded.
    """
    dice.title("Treat Wounds" if treat_wounds else "Healing")
    return restored(dice, amount, lost)


def after_healing(roll: Aftermath) -> None:
    she = roll.opponent if roll.opponents else roll.actor
    harm.heal(she, roll.result.outcome)
    if roll.arguments["treat_wounds"]:
        harm.set_value(she, "wounded", 0)
