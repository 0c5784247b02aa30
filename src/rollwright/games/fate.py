"""Fate.

By Evil Hat Productions (fate-srd.com). The dice are those of every edition. The sheet's skills and
one-point stress boxes are those of Fate Condensed.

| When | Roll |
|---|---|
| The opposition is a fixed number | `action` |
| Somebody rolls against her | `opposed`; `attack` if she means to do harm |
"""

from enum import StrEnum
from functools import partial
from itertools import combinations
from typing import Annotated, NamedTuple

from rollwright.games._common import check_amount, named_score, spend
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    Field,
    FromSheet,
    Gauge,
    NamedRolls,
    Section,
    Sheet,
    Stats,
    Sum,
    Within,
    named,
    rule,
)

__all__ = ["action", "attack", "opposed"]

SKILLS = (
    *("academics", "athletics", "burglary", "contacts", "crafts", "deceive", "drive", "empathy"),
    *("fight", "investigate", "lore", "notice", "physique", "provoke", "rapport", "resources"),
    *("shoot", "stealth", "will"),
)
DEFENDED_WITH = {"shoot": "athletics", "provoke": "will"}
CONSEQUENCES = {"mild consequence": 2, "moderate consequence": 4, "severe consequence": 6}
TAKEN_OUT = "taken out"
KEEP, ADD, REROLL = "keep", "+2", "reroll"
STYLE_SHIFTS = 3


class Action(StrEnum):
    STYLE = "style"
    SUCCESS = "success"
    TIE = "tie"
    FAIL = "fail"

    @classmethod
    def of(cls, shifts: int) -> "Action":
        if shifts >= STYLE_SHIFTS:
            return cls.STYLE
        return cls.SUCCESS if shifts > 0 else cls.TIE if shifts == 0 else cls.FAIL


def _fate_points(she: Stats) -> int | None:
    """A name with no skill only labels the roll."""
    return she.get("fate-points") if she.attributes else None


def _defense(she: Stats) -> int | None:
    """A defender who is given no skill has the attacker's, and some of those can't defend."""
    return she[DEFENDED_WITH.get(she.attributes[0], she.attributes[0])] if she.attributes else None


Skill = Annotated[int, FromSheet(value=named_score, attributes=1), "her skill"]
Bonus = Annotated[int, "what she adds, as for a stunt or for help"]
Invokes = Annotated[
    int,
    Within(0),
    FromSheet(value=_fate_points, attributes=1),
    "how many aspects she may invoke, for a fate point each",
]
FreeInvokes = Annotated[int, Within(0), "how many more she may invoke for nothing"]

_SUCCESSES = (Action.STYLE, Action.SUCCESS)
_TIE = "A tie doesn't count toward the chance of success: what it gives depends on the action."
_INVOKING = (
    "Free invokes are used before fate points. Whether she has an aspect that fits is for the "
    "table to say."
)
_ONE_SIDE = (
    "Only the one who acts is offered invokes, once she has seen both rolls. What her opponent "
    "invokes goes in `opponent-bonus`."
)


@rule(successes=_SUCCESSES, example="skill=2 difficulty=1", rulings=[_TIE, _INVOKING])
def action(
    dice: Dice,
    skill: Annotated[int, "her skill, or what she adds to a `rating`"] = 0,
    difficulty: Annotated[int, "the opposition"] = 0,
    *,
    rating: Annotated[Skill, "a skill from her sheet"] = 0,
    invokes: Invokes = 0,
    free_invokes: FreeInvokes = 0,
) -> Action:
    """An action.

    4dF + skill - difficulty: 3 or more is a success with style, and 0 a tie. Until she has style,
    each invoke lets her add `+2` or `reroll` all four dice, unless she would `keep` what she has.
    """
    dice.title("Action: skill {:+} against {:+}", rating + skill, difficulty)
    thrown = dice.check("4dF" + named(rating=rating, skill=skill), ">=", difficulty, "Action")
    shifts = thrown.margin
    if (left := invokes + free_invokes) and shifts < STYLE_SHIFTS:
        shifts = _invoke(dice, left, rating + skill - difficulty, shifts, STYLE_SHIFTS)
        dice.conclude("{outcome}, by {}" if shifts else "{outcome}", abs(shifts))
    if shifts >= STYLE_SHIFTS:
        dice.conclude("Success with style, by {}", shifts)
    return Action.of(shifts)


@rule
def _invoke(
    dice: Dice,
    left: int,
    lead: int,
    shifts: int = 0,
    enough: int | None = None,
    sides: tuple[Sum, Sum] | None = None,
) -> int:
    """The shifts that she ends with. `lead` is what they would be without her dice.

    Two `sides` are thrown first, and in here, so that throws which stand alike are solved once.
    """
    if sides:
        hers, theirs = dice.roll(sides[0], "Action"), dice.roll(sides[1], "Opposition")
        return dice.again(lead=lead - theirs, shifts=hers - theirs, sides=None)
    if not left or (enough is not None and shifts >= enough):
        return shifts
    standing = f"{abs(shifts)} {'ahead' if shifts > 0 else 'behind'}" if shifts else "level"
    taken = dice.choose([KEEP, ADD, REROLL], f"She is {standing}, with {left} to invoke. Invoke?")
    if taken == ADD:
        return dice.again(left=left - 1, lead=lead + 2, shifts=shifts + 2)
    if taken == REROLL:
        return dice.again(left=left - 1, shifts=dice.roll("4dF", "Reroll") + lead)
    return shifts


class Opposed(NamedTuple):
    outcome: Action
    shifts: int


@rule(successes=_SUCCESSES, example="skill=3 opponent=2", rulings=[_TIE, _INVOKING, _ONE_SIDE])
def opposed(
    dice: Dice,
    skill: Skill,
    opponent: Annotated[int, FromSheet(opponent=True), "her opponent's skill"],
    bonus: Bonus = 0,
    *,
    opponent_bonus: Annotated[int, "what her opponent adds"] = 0,
    invokes: Invokes = 0,
    free_invokes: FreeInvokes = 0,
) -> Opposed:
    """An action that somebody opposes.

    Each throws 4dF + skill, and she goes first. Her shifts are the difference, which is negative
    if she fails.
    """
    dice.title("Opposed action: skill {:+} against {:+}", skill, opponent)
    shifts = _contest(dice, skill, bonus, opponent, opponent_bonus, invokes + free_invokes)
    dice.conclude("{}, by {}" if shifts else "Tie", _in_words(shifts), abs(shifts))
    return Opposed(Action.of(shifts), shifts)


def _contest(dice: Dice, skill: int, bonus: int, other: int, other_bonus: int, left: int) -> int:
    sides = "4dF" + named(skill=skill, bonus=bonus), "4dF" + named(skill=other, bonus=other_bonus)
    return _invoke(dice, left, skill + bonus, sides=sides)


def _in_words(shifts: int) -> str:
    return "Success with style" if shifts >= STYLE_SHIFTS else Action.of(shifts).title()


class Attack(NamedTuple):
    outcome: Action
    shifts: int
    damage: int


def _provokes(she: Stats) -> bool | None:
    return "provoke" in she.attributes or None


@rule(
    successes=_SUCCESSES,
    example="skill=3 opponent=2",
    rulings=[
        _TIE,
        _INVOKING,
        _ONE_SIDE,
        "Harm that is applied takes the mildest consequences that keep her in the conflict, and "
        "then stress. To take it another way, change her sheet by hand.",
    ],
)
def attack(
    dice: Dice,
    skill: Skill,
    opponent: Annotated[
        int, FromSheet(value=_defense, attributes=1, opponent=True), "the defender's skill"
    ],
    bonus: Bonus = 0,
    *,
    opponent_bonus: Annotated[int, "what the defender adds"] = 0,
    mental: Annotated[
        bool, FromSheet(value=_provokes, attributes=1), "it does mental harm, as Provoke does"
    ] = False,
    invokes: Invokes = 0,
    free_invokes: FreeInvokes = 0,
) -> Attack:
    """An attack, against a roll to defend.

    An opposed action whose shifts are its `damage`. A tie gives her a boost.
    """
    dice.title("Attack: skill {:+} against {:+}", skill, opponent)
    shifts = _contest(dice, skill, bonus, opponent, opponent_bonus, invokes + free_invokes)
    if shifts > 0:
        kind = "mental" if mental else "physical"
        dice.conclude("{}, for {damage} {} harm", _in_words(shifts), kind)
    else:
        dice.conclude("Fail, by {}" if shifts else "Tie, for a boost", -shifts)
    return Attack(Action.of(shifts), shifts, max(shifts, 0))


def _pay(roll: Aftermath) -> None:
    cost = sum(taken != KEEP for taken in roll.choices) - roll.arguments["free_invokes"]
    if cost > 0:
        spend(roll.actor, "fate-points", cost, "fate points")


def _after_attack(roll: Aftermath) -> None:
    _pay(roll)
    if roll.result.damage:
        hurt(
            roll.opponent, roll.result.damage, "mental" if roll.arguments["mental"] else "physical"
        )


def hurt(she: Character, shifts: int, kind: str = "physical") -> None:
    check_amount(shifts)
    marked = she[f"{kind}-stress"]
    room = max(she[f"{kind}-boxes"] - marked, 0)
    slots = [name for name in list(CONSEQUENCES)[: she["slots"]] if name not in she.conditions]
    # The mildest first: by the worst one that is taken, and then by the next.
    ways = (some for n in range(len(slots) + 1) for some in combinations(slots, n))
    for taken in sorted(ways, key=lambda some: [CONSEQUENCES[name] for name in reversed(some)]):
        rest = max(shifts - sum(CONSEQUENCES[name] for name in taken), 0)
        if rest <= room:
            for name in taken:
                she.set_condition(name)
            if rest:
                she.set(**{f"{kind}-stress": marked + rest})
            return
    she.set_condition(TAKEN_OUT)


def heal(she: Character, amount: int) -> None:
    """Physical stress, and then mental."""
    for track in ("physical-stress", "mental-stress"):
        if cleared := min(she[track], amount):
            she.set(**{track: she[track] - cleared})
            amount -= cleared


def _boxes(skill: str, she: Stats) -> int:
    rating = she.get(skill, 0)
    return 6 if rating >= 3 else 4 if rating >= 1 else 3


Count = Annotated[int, Within(0)]

SHEET = Sheet(
    added=[
        Gauge("fate-points", "fp", high="refresh", otherwise=lambda she: she.get("refresh")),
        Gauge("physical-stress", high="physical-boxes", otherwise=0),
        Gauge("mental-stress", high="mental-boxes", otherwise=0),
        Section("Skills", [Field(skill, int, otherwise=0) for skill in SKILLS], rolls=action),
        NamedRolls("attacks", attack),
        Field("refresh", Count, otherwise=lambda she: 0 if she.is_foe else 3),
        Field("physical-boxes", Count, otherwise=partial(_boxes, "physique")),
        Field("mental-boxes", Count, otherwise=partial(_boxes, "will")),
        Field(
            "slots",
            Annotated[int, Within(0, len(CONSEQUENCES))],
            "consequence slots",
            otherwise=lambda she: 0 if she.is_foe else len(CONSEQUENCES),
        ),
        *(opposed, attack),
    ],
    consequences={action: _pay, opposed: _pay, attack: _after_attack},
    hurt=hurt,
    heal=heal,
    usual_conditions=(*CONSEQUENCES, TAKEN_OUT),
    is_dead=lambda she: TAKEN_OUT in she.conditions,
    initiative="notice",
)
