"""An attack, in melee or with a firearm, and its damage."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from rollwright.games.coc7.fields import BONUS, DAMAGE, greatest, score
from rollwright.games.coc7.percentile import (
    RANK,
    SUCCESSES,
    Difficulty,
    Level,
    level_of,
    rolled,
    thrown,
    with_luck,
)
from rollwright.games.coc7.skills import BonusDice, PenaltyDice
from rollwright.games.coc7.wounds import DEAD, UNCONSCIOUS
from rollwright.rules import Deferred, Dice, FromSheet, Stats, Sum, Within, named, rule

GAME = "coc7"


class Blow(StrEnum):
    IMPALE = "impale"
    EXTREME = "extreme-hit"
    HIT = "hit"
    MISS = "miss"
    FUMBLE = "fumble"
    COUNTERED = "countered"


class Attack(NamedTuple):
    outcome: Blow
    damage: Deferred = 0
    damage_taken: Deferred = 0


def _skill(she: Stats) -> Any:
    return score(she, (*she.attributes, "fighting-brawl")[0])


def _is_shot(she: Stats) -> bool | None:
    return any(key.startswith("firearms-") for key in she.attributes) or None


def _dodge(she: Stats) -> Any:
    return None if {UNCONSCIOUS, DEAD} & {*she.conditions} else she.get("dodge")


def _fighting(she: Stats) -> Any:
    can = she.arguments["fights_back"] and not {UNCONSCIOUS, DEAD} & {*she.conditions}
    return she["fighting-brawl"] if can else None


def _if_fighting_back(key: str, opponent: bool = False) -> FromSheet:
    """So that a request has no more of the sheets in it than the roll uses."""
    return FromSheet(
        value=lambda she: she.get(key) if she.arguments["fights_back"] else None, opponent=opponent
    )


@rule(
    successes=[Blow.IMPALE, Blow.EXTREME, Blow.HIT],
    example="skill=55 damage=1d4+db damage-bonus=+1d4 impales dodge=30",
)
def attack(
    dice: Dice,
    skill: Annotated[int, Within(0), FromSheet(value=_skill, attributes=1), "her weapon's skill"],
    damage: Annotated[str, DAMAGE, FromSheet("unarmed-damage"), "her weapon's"] = "1d3+db",
    bonus_dice: BonusDice = 0,
    penalty_dice: PenaltyDice = 0,
    *,
    fights_back: Annotated[bool, "the target fights back, and doesn't dodge"] = False,
    surprised: Annotated[bool, "the target does neither"] = False,
    impales: Annotated[bool, "her weapon is a blade, a point or a bullet"] = False,
    difficulty: Annotated[
        Difficulty, "for a shot: hard at long range, extreme at very long"
    ] = Difficulty.REGULAR,
    shot: Annotated[
        bool, FromSheet(value=_is_shot, attributes=1), "it is a shot, which nobody opposes"
    ] = False,
    damage_bonus: Annotated[str, BONUS, FromSheet("damage-bonus"), "her `db`"] = "0",
    luck: Annotated[int, Within(0), FromSheet("luck"), "the Luck points that she may spend"] = 0,
    dodge: Annotated[
        int | None, Within(0), FromSheet(value=_dodge, opponent=True), "the target's Dodge"
    ] = None,
    armor: Annotated[int, Within(0), FromSheet("armor", opponent=True), "the target's"] = 0,
    counter_skill: Annotated[
        int | None,
        Within(0),
        FromSheet(value=_fighting, opponent=True),
        "the skill that the target fights back with",
    ] = None,
    counter_damage: Annotated[
        str, DAMAGE, _if_fighting_back("unarmed-damage", True), "the damage of that"
    ] = "1d3+db",
    counter_damage_bonus: Annotated[
        str, BONUS, _if_fighting_back("damage-bonus", True), "the target's `db`"
    ] = "0",
    own_armor: Annotated[int, Within(0), _if_fighting_back("armor"), "her own armor"] = 0,
) -> Attack:
    """An attack, with its damage less armor.

    She needs a success. In melee she must also beat the level of a target who dodges, or equal
    that of one who fights back. One who fights back and does better hurts her instead. She may
    spend Luck to hit, but can't push.

    An extreme success does the most that the weapon and her damage bonus can. A weapon that
    impales adds its own damage, thrown, to that. At extreme difficulty only a critical does either.
    """
    dice.title("Attack with skill {}: hard {}, extreme {}", skill, skill // 2, skill // 5)
    result = thrown(dice, bonus_dice - penalty_dice, "Attack")
    level = level_of(dice, result, skill, difficulty)
    other, least = Level.FAILURE, RANK[Level(difficulty.value)]
    is_opposed = not (shot or surprised)
    counters = is_opposed and counter_skill is not None
    if is_opposed and counter_skill is not None:
        other = rolled(dice, counter_skill, f"Fighting back with {counter_skill}")
        least = max(least, RANK[other])
    elif is_opposed and dodge is not None:
        other = rolled(dice, dodge, f"Dodging with {dodge}")
        least = max(least, RANK[other] + 1)
    elif is_opposed and fights_back:
        dice.say("With no `counter-skill`, nobody fights back.")
    enough = [one for one in SUCCESSES if RANK[one] >= least]
    level = with_luck(dice, result, level, skill, luck, enough)
    dice.say("Her level is {}.", level.value)
    if level in enough:
        is_best = level is Level.CRITICAL or (level is Level.EXTREME and difficulty != "extreme")
        blow = Blow.HIT if not is_best else Blow.IMPALE if impales else Blow.EXTREME
        dice.conclude("{outcome} for {damage} damage")
        return Attack(blow, _damage.given(blow, damage, damage_bonus, armor))
    if counters and other in SUCCESSES and RANK[other] > RANK[level]:
        dice.conclude("Countered: she takes {damage_taken} damage")
        taken = _damage.given(Blow.HIT, counter_damage, counter_damage_bonus, own_armor)
        return Attack(Blow.COUNTERED, 0, taken)
    return Attack(Blow.FUMBLE if level is Level.FUMBLE else Blow.MISS)


@rule
def _damage(dice: Dice, blow: Blow, damage: str, bonus: str, armor: int) -> int:
    weapon = damage.removesuffix("+db")
    bonus = bonus.removeprefix("+") if weapon != damage else "0"
    total = Sum() if blow is Blow.EXTREME else Sum(weapon)
    if blow is not Blow.HIT:
        total += named(maximum=greatest(weapon) + greatest(bonus))
    else:
        total += named(bonus=bonus if "d" in bonus else int(bonus))
    return max(dice.roll(total + named(armor=-armor), "Damage"), 0)
