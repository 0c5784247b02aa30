"""What a character rolls when she is hurt, and what wounds do to her sheet."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from rollwright.games._common import check_amount, spend
from rollwright.games.savage.combat import Bennies
from rollwright.games.savage.fields import (
    BLEEDING_OUT,
    DEAD,
    INCAPACITATED,
    SHAKEN,
    die_of,
    is_wild,
    penalty_of,
    wounds_of,
)
from rollwright.games.savage.traits import CRITICAL, REROLL, SUCCESSES, TRAITS, Trait, successes
from rollwright.rules import (
    Aftermath,
    Character,
    Dice,
    FromSheet,
    IllegalRequest,
    Stats,
    Within,
    rule,
)

GAME = "savage"
STAY, SPEND = "stay shaken", "spend a benny"

Vigor = Annotated[
    int, Within(2), FromSheet(value=lambda she: die_of(she, "vigor")[0]), "her Vigor die's sides"
]
Modifier = Annotated[int, "added to each die"]
Wild = Annotated[bool, FromSheet(value=is_wild), "she is a Wild Card"]
_STANDING = "her die's own modifier, less her wounds and fatigue"
VigorStanding = Annotated[
    int, FromSheet(value=lambda she: die_of(she, "vigor")[1] - penalty_of(she) or None), _STANDING
]


class Soaked(StrEnum):
    ALL = "all"
    SOME = "some"
    NONE = "none"
    CRITICAL_FAILURE = "critical-failure"


class Soak(NamedTuple):
    outcome: Soaked
    soaked: int = 0


def _before_the_blow(she: Stats) -> int | None:
    earlier = max(she.get("wounds", 0) - she.get("fresh-wounds", 0), 0)
    return die_of(she, "vigor")[1] - penalty_of(she, earlier) or None


def _fresh_wounds(she: Stats) -> Any:
    if not she.get("fresh-wounds"):
        raise IllegalRequest(f"{she.name} has no new wounds to soak. Else give them: `wounds=1`.")
    return she["fresh-wounds"]


def _spare_bennies(she: Stats) -> Any:
    if not she.get("bennies"):
        raise IllegalRequest(f"A Soak roll costs a Benny, and {she.name} has none.")
    return she["bennies"] - 1 or None


@rule(
    successes=[Soaked.ALL, Soaked.SOME],
    example="die=8 wounds=2",
    rulings=[
        "Whoever was Incapacitated before a blow is offered no Soak roll for it. If she makes one, "
        "with `wounds` given, she stays Incapacitated."
    ],
)
def soak(
    dice: Dice,
    die: Vigor,
    wounds: Annotated[
        int, Within(1, 99), FromSheet(value=_fresh_wounds), "the wounds that she has just taken"
    ],
    modifier: Modifier = 0,
    *,
    wild: Wild = True,
    bennies: Annotated[
        int, Within(0, 99), FromSheet(value=_spare_bennies), "her Bennies after paying for it"
    ] = 0,
    standing: Annotated[int, FromSheet(value=_before_the_blow), _STANDING] = 0,
) -> Soak:
    """A Soak roll, which costs a Benny.

    A success on Vigor takes away one of the wounds from the last blow, and so does each raise.
    Those wounds are no penalty to it. If all of them go she is no longer Shaken.
    """
    dice.title("Soak roll: each 4 takes away a wound, and she has taken {}", wounds)
    count, _ = successes(dice, die, modifier + standing, wild, bennies, most=wounds)
    if count == CRITICAL:
        return Soak(Soaked.CRITICAL_FAILURE)
    dice.conclude("She soaks {soaked} of {}", wounds)
    return Soak(Soaked.ALL if count == wounds else Soaked.SOME if count else Soaked.NONE, count)


class Nerve(StrEnum):
    RECOVERED = "recovered"
    SHAKEN = "shaken"


@rule(successes=[Nerve.RECOVERED], example="die=6")
def unshake(
    dice: Dice,
    die: Annotated[
        int,
        Within(2),
        FromSheet(value=lambda she: die_of(she, "spirit")[0]),
        "her Spirit die's sides",
    ],
    modifier: Modifier = 0,
    *,
    wild: Wild = True,
    bennies: Bennies = 0,
    standing: Annotated[
        int,
        FromSheet(value=lambda she: die_of(she, "spirit")[1] - penalty_of(she) or None),
        _STANDING,
    ] = 0,
) -> Nerve:
    """The Spirit roll to stop being Shaken, at the start of her turn.

    If it fails, a Benny does it with no roll.
    """
    dice.title("Spirit roll: 4 to stop being Shaken")
    if successes(dice, die, modifier + standing, wild, 0, most=1)[0] > 0:
        return Nerve.RECOVERED
    choice = dice.choose([STAY, SPEND] if bennies else [STAY], "She fails. What now?")
    return Nerve.RECOVERED if choice == SPEND else Nerve.SHAKEN


@rule(successes=SUCCESSES, example="die=8 modifier=-3")
def incapacitation(
    dice: Dice,
    die: Vigor,
    modifier: Modifier = 0,
    *,
    bennies: Bennies = 0,
    standing: VigorStanding = 0,
) -> Trait:
    """The Vigor roll of a Wild Card who has more wounds than she can bear.

    A critical failure kills her. On a failure she is Bleeding Out, with a permanent injury. On a
    success the injury lasts until her wounds heal, and on a raise a day at most.
    """
    dice.title("Incapacitated: 4 on Vigor not to bleed out")
    result = TRAITS[successes(dice, die, modifier + standing, True, bennies)[0]]
    dice.conclude("{outcome}: {}", _INJURIES[result])
    return result


_INJURIES = {
    Trait.RAISE: "she has an injury, for a day at most",
    Trait.SUCCESS: "she has an injury, until her wounds heal",
    Trait.FAILURE: "she is Bleeding Out, and has a permanent injury",
    Trait.CRITICAL_FAILURE: "she dies",
}


@rule(successes=SUCCESSES, example="die=8 modifier=-3")
def bleeding_out(
    dice: Dice,
    die: Vigor,
    modifier: Modifier = 0,
    *,
    bennies: Bennies = 0,
    standing: VigorStanding = 0,
) -> Trait:
    """The Vigor roll at the start of each turn of someone who is Bleeding Out.

    A failure kills her, and a raise stops the bleeding.
    """
    dice.title("Bleeding Out: 4 on Vigor to live, 8 to stop it")
    result = TRAITS[successes(dice, die, modifier + standing, True, bennies)[0]]
    fates = {Trait.RAISE: "the bleeding stops", Trait.SUCCESS: "she lives another round"}
    dice.conclude("{outcome}: {}", fates.get(result, "she dies"))
    return result


def is_overwhelmed(she: Stats | Character) -> bool:
    """She has wounds past her limit, and has yet to roll for them."""
    return bool(she.get("wounds", 0) > she["max-wounds"])


def hurt(she: Character, amount: int) -> None:
    """They count at once, and a Soak roll takes them back."""
    check_amount(amount)
    if not amount or DEAD in she.conditions:
        return
    may_soak = she.get("bennies") and INCAPACITATED not in she.conditions
    she.set(wounds=wounds_of(she) + amount, fresh_wounds=amount if may_soak else None)
    she.set_condition(SHAKEN)
    if is_overwhelmed(she):
        she.set_condition(INCAPACITATED)
        if not she.get("bennies"):  # Else it is hers to soak them, or to spend Bennies on the roll.
            _succumbs(she)


def _succumbs(she: Character) -> None:
    if is_wild(she) and she.get("vigor") is not None:
        she.roll(incapacitation)


def heal(she: Character, amount: int) -> None:
    if amount and DEAD not in she.conditions:
        she.set(wounds=max(wounds_of(she) - amount, 0), fresh_wounds=None)
        for ended in (BLEEDING_OUT, INCAPACITATED):
            she.end_condition(ended)


def pay(roll: Aftermath, cost: int = 0) -> None:
    """The Bennies that she chose to spend. Once she has rolled again, it is too late to soak."""
    spent = cost + sum(choice in (REROLL, SPEND) for choice in roll.choices)
    for she in roll.actors:
        spend(she, "bennies", spent, "Bennies")
        she.set(fresh_wounds=None)


def after_soak(roll: Aftermath) -> None:
    check_amount(roll.result.soaked)
    she = roll.actor
    # Before the blow, that is. A Wild Card who had wounds to spare can't have been down for them.
    earlier = she.get("wounds", 0) - roll.arguments["wounds"]
    could_stand = earlier < she["max-wounds"] or not is_wild(she)
    was_standing = she.get("fresh-wounds") or (is_overwhelmed(she) and could_stand)
    pay(roll, 1)
    she.set(wounds=max(she.get("wounds", 0) - roll.result.soaked, 0))
    if roll.result.outcome is Soaked.ALL:
        she.end_condition(SHAKEN)
    if is_overwhelmed(she):
        if not she["bennies"]:
            _succumbs(she)
    elif was_standing:
        she.end_condition(INCAPACITATED)


def after_unshake(roll: Aftermath) -> None:
    pay(roll)
    if roll.result.outcome is Nerve.RECOVERED:
        roll.actor.end_condition(SHAKEN)


def after_incapacitation(roll: Aftermath) -> None:
    she = roll.actor
    pay(roll)
    she.set(wounds=wounds_of(she))
    she.end_condition(SHAKEN)
    she.set_condition(INCAPACITATED)
    if roll.result.outcome is Trait.CRITICAL_FAILURE:
        _dies(she)
    elif roll.result.outcome is Trait.FAILURE:
        she.set_condition(BLEEDING_OUT)


def after_bleeding_out(roll: Aftermath) -> None:
    pay(roll)
    if roll.result.outcome is Trait.RAISE:
        roll.actor.end_condition(BLEEDING_OUT)
    elif roll.result.outcome is not Trait.SUCCESS:
        _dies(roll.actor)


def _dies(she: Character) -> None:
    for lesser in (BLEEDING_OUT, INCAPACITATED):
        she.end_condition(lesser)
    she.set_condition(DEAD)
