"""Initiative, attacks, and the damage that they do."""

import re
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from rollwright.games._common import check_amount
from rollwright.games.shadowrun5.fields import limit_of, pool_of, wound_penalty
from rollwright.games.shadowrun5.pools import Bonus, Glitch, hits_of, sized
from rollwright.rules import (
    Character,
    Deferred,
    Dice,
    FromSheet,
    IllegalRequest,
    Stats,
    Within,
    Written,
    named,
    rule,
)

GAME = "shadowrun5"
UNCONSCIOUS, DYING, DEAD = "unconscious", "dying", "dead"

_VALUE = Written(
    r"(?:[0-9]{1,3}|str(?:\+[0-9]{1,2})?|\(str(?:\+[0-9]{1,2})?\))[ps]",
    "a damage value such as `8P`, `9S` or `(STR+2)P`",
)
Piercing = Annotated[int, "armor penetration, such as -2"]
Wounds = Annotated[
    int,
    Within(0),
    FromSheet(value=lambda she: wound_penalty(she) or None),
    "the dice that her wounds take away",
]
Edge = Annotated[int, Within(0), FromSheet("edge"), "the Edge points that she has left"]


@rule(example="initiative=9 initiative-dice=2")
def initiative(
    dice: Dice,
    initiative: Annotated[int, Within(0), FromSheet("initiative"), "her Reaction + Intuition"],
    initiative_dice: Annotated[int, Within(1, 5), FromSheet("initiative-dice"), "her d6s"] = 1,
    *,
    wounds: Wounds = 0,
) -> int:
    """Her Initiative Score for a Combat Turn.

    She acts in one pass for each 10 of it, or part of 10.
    """
    dice.title("Initiative")
    added = named(initiative=initiative, wounds=-wounds)
    return dice.roll(f"{initiative_dice}d6" + added, "Initiative")


class Blow(StrEnum):
    PHYSICAL = "physical-hit"
    STUN = "stun-hit"
    GRAZE = "graze"
    MISS = "miss"


class Attack(NamedTuple):
    outcome: Blow
    glitch: Glitch
    damage: Deferred = 0


def _skill(she: Stats) -> tuple[str, ...]:
    return she.attributes or ("unarmed-combat",)


def _defense(she: Stats) -> int:
    is_helpless = {UNCONSCIOUS, DEAD} & {*she.conditions}
    return 0 if is_helpless else max(int(she["defense"]) - wound_penalty(she), 0)


def _strength(she: Stats) -> Any:
    return she.get("strength") if "str" in she.arguments["damage"] else None


@rule(successes=[Blow.PHYSICAL, Blow.STUN], example="pool=11 defense=7 damage=8P body=4 armor=9")
def attack(
    dice: Dice,
    pool: Annotated[
        int,
        Within(0),
        FromSheet(value=lambda she: pool_of(she, _skill(she)), attributes=2),
        "her skill + attribute",
    ],
    defense: Annotated[
        int,
        Within(0),
        FromSheet(value=_defense, opponent=True),
        "the target's Reaction + Intuition, after her wounds",
    ],
    damage: Annotated[str, _VALUE, "her weapon's damage value"] = "(str)s",
    bonus: Bonus = 0,
    *,
    defense_bonus: Annotated[int, "dice added to the defense, as for cover"] = 0,
    ap: Annotated[int | None, "armor penetration, such as -2"] = None,
    accuracy: Annotated[
        int | None,
        Within(0),
        FromSheet(value=lambda she: limit_of(she, _skill(she)), attributes=2),
        "the most hits that count",
    ] = None,
    edge: Edge = 0,
    wounds: Wounds = 0,
    strength: Annotated[int | None, Within(0), FromSheet(value=_strength), "for `STR`"] = None,
    body: Annotated[int, Within(0), FromSheet("body", opponent=True), "the target's"] = 0,
    armor: Annotated[int, Within(0), FromSheet("armor", opponent=True), "the target's"] = 0,
) -> Attack:
    """An attack, with its damage after the target has resisted it.

    She needs more hits than the defense, and a tie only grazes. Her net hits add to the damage
    value. If that is less than the armor, after AP, the damage is Stun. Each hit on Body + that
    armor takes away a box.
    """
    value, armor = _value(damage, strength), _pierced(armor, ap or 0)
    dice.title("Attack for {}{}", value, damage[-1].upper())
    hits, glitch = hits_of(dice, "Attack", sized(dice, pool, bonus, wounds), accuracy, edge)
    net = hits - hits_of(dice, "Defense", max(defense + defense_bonus, 0)).outcome
    also = "" if glitch is Glitch.NONE else ", and a {glitch}"
    if net <= 0:
        dice.conclude("{outcome}" + also)
        return Attack(Blow.GRAZE if hits and not net else Blow.MISS, glitch)
    value += net
    dice.say("With her net hits the damage value is {}, against armor {}.", value, armor)
    is_physical = damage.endswith("p") and value >= armor
    dice.conclude("A hit for {damage} {}" + also, "Physical" if is_physical else "Stun")
    left = _unresisted.given(value, body + armor)
    return Attack(Blow.PHYSICAL if is_physical else Blow.STUN, glitch, left)


@rule
def _unresisted(dice: Dice, value: int, pool: int) -> int:
    return max(value - dice.pool(f"{pool}d6", "Body + armor").count(5, 6), 0)


class Track(StrEnum):
    NONE = "unharmed"
    STUN = "stun"
    PHYSICAL = "physical"


class Harm(NamedTuple):
    outcome: Track
    damage: int
    glitch: Glitch


@rule(successes=[Track.NONE], example="body=4 damage=10P armor=9")
def resist(
    dice: Dice,
    body: Annotated[int, Within(0), FromSheet("body"), "her Body"],
    damage: Annotated[str, _VALUE, "the damage value, with any net hits"],
    ap: Piercing = 0,
    *,
    armor: Annotated[int, Within(0), FromSheet("armor"), "her armor"] = 0,
    edge: Edge = 0,
) -> Harm:
    """Resist damage that needs no attack, such as a blast or a fall.

    It goes as in `attack`. Wounds take no dice from it.
    """
    value, armor = _value(damage, None), _pierced(armor, ap)
    dice.title("Resist {}{} with Body {} and armor {}", value, damage[-1].upper(), body, armor)
    hits, glitch = hits_of(dice, "Body + armor", body + armor, value, edge)
    if hits == value:
        return Harm(Track.NONE, 0, glitch)
    dice.conclude("She takes {damage} {outcome}")
    is_physical = damage.endswith("p") and value >= armor
    return Harm(Track.PHYSICAL if is_physical else Track.STUN, value - hits, glitch)


def _value(damage: str, strength: int | None) -> int:
    if "str" in damage and strength is None:
        raise IllegalRequest("That damage uses Strength. Give it as a number, such as `damage=5S`.")
    own = sum(map(int, re.findall("[0-9]+", damage)))
    return own + (strength or 0) if "str" in damage else own


def _pierced(armor: int, ap: int) -> int:
    return max(armor + ap, 0) if armor else 0


def hurt(she: Character, amount: int) -> None:
    """Physical boxes. Those past her monitor are overflow."""
    check_amount(amount)
    if not amount or DEAD in she.conditions:
        return
    filled, boxes = she["physical"] + amount, she["max-physical"]
    she.set(physical=filled)
    if filled > boxes + she["body"]:
        for lesser in (UNCONSCIOUS, DYING):
            she.end_condition(lesser)
        she.set_condition(DEAD)
    elif filled >= boxes:
        she.set_condition(UNCONSCIOUS)
        if filled > boxes:
            she.set_condition(DYING)


def stun(she: Character, amount: int) -> None:
    check_amount(amount)
    if not amount or DEAD in she.conditions:
        return
    filled, boxes = she["stun"] + amount, she["max-stun"]
    she.set(stun=min(filled, boxes))
    if filled >= boxes:
        she.set_condition(UNCONSCIOUS)
        hurt(she, (filled - boxes) // 2)


def heal(she: Character, amount: int) -> None:
    """Physical boxes first, and then Stun."""
    if not amount or DEAD in she.conditions:
        return
    physical = min(she["physical"], amount)
    she.set(physical=she["physical"] - physical, stun=max(she["stun"] - amount + physical, 0))
    if she["physical"] <= she["max-physical"]:
        she.end_condition(DYING)
    if she["physical"] < she["max-physical"] and she["stun"] < she["max-stun"]:
        she.end_condition(UNCONSCIOUS)
