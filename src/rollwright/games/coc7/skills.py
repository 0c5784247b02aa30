"""Skill and characteristic rolls, alone and opposed."""

from typing import Annotated, Any, NamedTuple

from rollwright.games._common import Contest
from rollwright.games.coc7.fields import score
from rollwright.games.coc7.percentile import (
    PUSH,
    RANK,
    STOP,
    SUCCESSES,
    Difficulty,
    Level,
    bought,
    level_of,
    luck_options,
    needed,
    percentile,
    rolled,
    thrown,
    with_luck,
)
from rollwright.rules import Dice, FromSheet, Stats, Within, rule

GAME = "coc7"

_FINAL = ("luck", "sanity")  # Neither a push nor Luck can change a roll of these.
_COMBAT = ("fighting-", "firearms-", "dodge")


def _named(she: Stats) -> Any:
    return score(she, she.attributes[0]) if she.attributes else None


def _may_push(she: Stats) -> bool | None:
    pushable = [key for key in she.attributes if key not in _FINAL and not key.startswith(_COMBAT)]
    return True if pushable else None


def _luck(she: Stats) -> Any:
    return she.get("luck") if she.attributes and she.attributes[0] not in _FINAL else None


Skill = Annotated[
    int, Within(0), FromSheet(value=_named, attributes=1), "her skill, as a percentage"
]
BonusDice = Annotated[int, Within(0), "extra tens dice, of which the best counts"]
PenaltyDice = Annotated[int, Within(0), "extra tens dice, of which the worst counts"]
Luck = Annotated[
    int, Within(0), FromSheet(value=_luck, attributes=1), "the Luck points that she may spend"
]


@rule(successes=SUCCESSES, example="skill=65 bonus-dice=1")
def check(
    dice: Dice,
    skill: Skill,
    bonus_dice: BonusDice = 0,
    penalty_dice: PenaltyDice = 0,
    *,
    difficulty: Annotated[Difficulty, "the level that she needs"] = Difficulty.REGULAR,
    may_push: Annotated[
        bool, FromSheet(value=_may_push, attributes=1), "she may push a failure"
    ] = False,
    luck: Luck = 0,
) -> Level:
    """A skill roll.

    Throw every tens d10 and then the units d10; a 10 is the digit 0, and 00 is 100. At most the
    skill is regular, half of it hard, and a fifth extreme. Short of the difficulty is a failure.
    1 is critical. 100 is a fumble, and so is 96 or more if she needs under 50. Bonus and penalty
    dice cancel.

    After a failure she may push, which is one more roll with worse to come if it fails too. Or she
    may spend a point of Luck for each that she missed by. She can do neither after a fumble.
    """
    target, extra = needed(skill, difficulty), bonus_dice - penalty_dice
    if difficulty is Difficulty.REGULAR:
        dice.title("Skill {}: hard {}, extreme {}", skill, skill // 2, skill // 5)
    else:
        dice.title("Skill {}, {} difficulty: {} or less", skill, difficulty.value, target)
    has_choice = may_push or luck
    result = thrown(dice, extra, "Her roll") if extra and has_choice else percentile(dice, extra)
    level = level_of(dice, result, skill, difficulty)
    if level is not Level.FAILURE:
        return level
    options = [STOP, *[PUSH] * may_push, *luck_options(result, target, luck)]
    choice = dice.choose(options, "She fails. What now?")
    if choice == STOP:
        return level
    if choice != PUSH:
        return bought(dice, result, target, skill)
    level = rolled(dice, skill, "Pushed roll", extra, difficulty)
    if level not in SUCCESSES:
        dice.conclude("A pushed {outcome}: the Keeper decides what it costs her")
    return level


class Opposed(NamedTuple):
    outcome: Contest
    level: Level
    opponent_level: Level


@rule(
    successes=[Contest.WIN],
    example="skill=60 opponent=45",
    rulings=[
        "An opposed roll that both sides fail is settled as any other: a failure beats a fumble, "
        "and then the higher skill wins. The result has both levels, for a Keeper who wants "
        "neither to win."
    ],
)
def opposed(
    dice: Dice,
    skill: Skill,
    opponent: Annotated[
        int, Within(0), FromSheet(value=_named, attributes=1, opponent=True), "the other's skill"
    ],
    bonus_dice: BonusDice = 0,
    penalty_dice: PenaltyDice = 0,
    *,
    opponent_bonus_dice: Annotated[int, Within(0), "the other's bonus dice"] = 0,
    opponent_penalty_dice: Annotated[int, Within(0), "the other's penalty dice"] = 0,
    luck: Luck = 0,
) -> Opposed:
    """An opposed roll.

    Both roll, and the better level of success wins. If those are equal the higher skill wins, and
    if those are too it is a tie. It can't be pushed, but she may spend Luck to win.
    """
    dice.title("Skill {} against {}", skill, opponent)
    result = thrown(dice, bonus_dice - penalty_dice, "Her roll")
    level = level_of(dice, result, skill)
    other = rolled(dice, opponent, "The other's roll", opponent_bonus_dice - opponent_penalty_dice)
    theirs = RANK[other], opponent
    enough = [one for one in Level if (RANK[one], skill) > theirs]
    level = with_luck(dice, result, level, skill, luck, enough)
    if level is other and skill != opponent:
        dice.say("The levels are equal, so the higher skill wins.")
    is_tie = (RANK[level], skill) == theirs
    dice.conclude("{outcome}: {level} against {opponent_level}")
    outcome = Contest.WIN if level in enough else Contest.TIE if is_tie else Contest.LOSE
    return Opposed(outcome, level, other)
