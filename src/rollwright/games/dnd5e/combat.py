"""Attacks, saves against damage, and damage that needs neither."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from rollwright.games._common import D20, Advantage, Disadvantage, Edge, edge_of, never_negative
from rollwright.games.dnd5e import abilities
from rollwright.games.dnd5e.abilities import Ability
from rollwright.games.dnd5e.defenses import DamageType, Defense, defense_of, suffered
from rollwright.games.dnd5e.harm import fails_save, hurt
from rollwright.games.dnd5e.throws import (
    ONE_DIE,
    Bonus,
    Inspiration,
    d20_against,
    spend_inspiration,
)
from rollwright.rules import (
    Aftermath,
    Check,
    Deferred,
    Dice,
    Each,
    FromSheet,
    IllegalRequest,
    Notation,
    People,
    Stats,
    Sum,
    Within,
    named,
    rule,
)

GAME = "dnd5e"

Type = Annotated[DamageType | None, "for the target's defenses"]
Magical = Annotated[bool, "it gets past a defense against nonmagical attacks"]
HerDefense = Annotated[
    Defense, FromSheet(value=defense_of, opponent=True), "the target's, against that type"
]

_ABSORBED = (
    "At 0 hit points, damage that temporary hit points wholly absorb is no failed death save."
)
_DEFENDED = {
    Defense.RESISTANT: "Resistance halves it.",
    Defense.VULNERABLE: "Vulnerability doubles it.",
    Defense.IMMUNE: "The target is immune.",
    Defense.BOTH: "Resistance halves it, and then vulnerability doubles that.",
}


class Blow(StrEnum):
    CRITICAL_HIT = "critical-hit"
    HIT = "hit"
    MISS = "miss"


class Attack(NamedTuple):
    outcome: Blow
    damage: Deferred = 0


@rule(
    successes=[Blow.CRITICAL_HIT, Blow.HIT],
    example="ac=15 damage=1d8+3 bonus=5",
    rulings=[ONE_DIE, _ABSORBED],
)
def attack(
    dice: Dice,
    ac: Annotated[int, FromSheet("ac", opponent=True), "the target's Armor Class"],
    damage: Annotated[Notation, "the damage of a hit"],
    bonus: Bonus = 0,
    crit: Annotated[int, Within(1), "the lowest natural roll that is a critical hit"] = 20,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    modifier: Annotated[
        int, FromSheet(value=abilities.to_hit, attributes=1), "her ability and proficiency"
    ] = 0,
    damage_type: Type = None,
    extra: Annotated[Notation | None, "more damage of that type, such as a sneak attack"] = None,
    magical: Magical = False,
    defense: HerDefense = Defense.NONE,
    helpless: Annotated[bool, "the target is unconscious or paralyzed, and within 5 feet"] = False,
    knock_out: Annotated[bool, "a target that it drops is left stable"] = False,
    inspiration: Inspiration = False,
) -> Attack:
    """An attack, and its damage.

    d20 + modifier + bonus must reach the AC. A natural 1 misses. A critical hits whatever the AC,
    and throws the damage dice once more, without their flat part. Against the helpless she has
    advantage, and any hit is critical. The damage is what is left after the target's defense.
    """

    def is_critical(throw: Check) -> bool:
        return throw.natural != 1 and (throw.natural >= crit or (helpless and throw.passed))

    dice.title("Attack against AC {}", ac)
    edge = edge_of(dice, advantage or helpless, disadvantage)
    throw = d20_against(
        dice, ac, "Attack", edge, inspiration, is_critical, modifier=modifier, bonus=bonus
    )
    if throw.natural == 1:
        dice.say("A natural 1 always misses.")
        return Attack(Blow.MISS)
    if throw.natural >= crit:
        dice.say("A natural {} is a critical hit: the damage dice are thrown twice.", throw.natural)
    elif not throw.passed:
        return Attack(Blow.MISS)
    elif helpless:
        dice.say("A hit on the helpless is critical: the damage dice are thrown twice.")
    else:
        return Attack(Blow.HIT, _damage.given(damage, False, extra, defense))
    return Attack(Blow.CRITICAL_HIT, _damage.given(damage, True, extra, defense))


@rule
def _damage(
    dice: Dice, damage: Notation, critical: bool, extra: Notation | None, defense: Defense
) -> int:
    thrown: Sum = damage + damage.dice if critical else damage
    if extra is not None:
        thrown += extra + extra.dice if critical else extra
    rolled = never_negative(dice, dice.roll(thrown, "Damage"))
    if defense is not Defense.NONE:
        dice.say(_DEFENDED[defense])
    return suffered(rolled, defense)


def after_attack(roll: Aftermath) -> None:
    spend_inspiration(roll)
    if roll.opponents or not roll.choices:
        critical = roll.result.outcome is Blow.CRITICAL_HIT
        hurt(roll.opponent, roll.result.damage, critical, roll.arguments["knock_out"])


@rule(example="damage=3d4+3 damage-type=force", rulings=[_ABSORBED])
def damage(
    dice: Dice,
    damage: Annotated[Notation, "the damage"],
    *,
    damage_type: Type = None,
    magical: Magical = False,
    defense: HerDefense = Defense.NONE,
) -> int:
    """Damage with no attack or save, such as that of a fall.

    The outcome is what is left after the target's defense.
    """
    dice.title("{} damage", (damage_type or "plain").capitalize())
    return _damage(dice, damage, False, None, defense)


def after_damage(roll: Aftermath) -> None:
    hurt(roll.opponent, roll.result.outcome)


class Footing(StrEnum):
    NORMAL = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    HELPLESS = auto()


class Blast(NamedTuple):
    outcome: int
    saved: tuple[bool, ...]
    damage: tuple[int, ...]


def _her_save(she: Stats) -> int:
    return abilities.modifier(she, f"{she.arguments['save']}-save")


def _her_footing(she: Stats) -> Footing | None:
    if fails_save(she, she.arguments["save"]):
        return Footing.HELPLESS
    is_hampered = she.arguments["save"] is Ability.DEX and "restrained" in she.conditions
    return Footing.DISADVANTAGE if is_hampered else None


@rule(example="dc=15 damage=8d6 targets=2,-1,5", rulings=[_ABSORBED])
def save_for_half(
    dice: Dice,
    dc: Annotated[int, FromSheet("spell-dc"), "the Difficulty Class"],
    damage: Annotated[Notation, "the damage of a failed save"],
    targets: Annotated[People, FromSheet(value=_her_save, opponent=True), "each one's save"],
    save: Annotated[Ability, "the ability that they save with"] = Ability.DEX,
    damage_type: Type = None,
    negates: Annotated[bool, "whoever saves takes no damage at all"] = False,
    magical: Magical = True,
    footing: Annotated[
        tuple[Footing, ...],
        Each("targets"),
        FromSheet(value=_her_footing, opponent=True),
        "how each throws; the helpless fail",
    ] = (),
    defenses: Annotated[
        tuple[Defense, ...],
        Each("targets"),
        FromSheet(value=defense_of, opponent=True),
        "each one's, against that type",
    ] = (),
) -> Blast:
    """A spell or a breath that several save against.

    Each target saves, and then the damage is rolled once for all. Whoever saves takes half, rounded
    down, before her own defense. The outcome is how many fail, and `damage` is what each takes.
    """
    dice.title("{} save against DC {}", save.upper(), dc)
    saved = _each_saves(dice, dc, targets, footing)
    rolled = int(never_negative(dice, dice.roll(damage, "Damage")))
    if_saved, taken = 0 if negates else rolled // 2, []
    for target, has_saved, defense in zip(targets, saved, defenses, strict=True):
        taken.append(suffered(if_saved if has_saved else rolled, defense))
        why = "" if defense is Defense.NONE else f", is {defense.replace('-', ' ')},"
        dice.say("{} {}{} and takes {}.", target, "saves" if has_saved else "fails", why, taken[-1])
    dice.conclude("{outcome} of {} failed", len(targets))
    return Blast(saved.count(False), saved, tuple(taken))


@rule
def _each_saves(
    dice: Dice, dc: int, targets: People, footing: tuple[Footing, ...]
) -> tuple[bool, ...]:
    saved = []
    for target, how in zip(targets, footing, strict=True):
        if how is Footing.HELPLESS:
            dice.say("{} can't move, and fails without a roll.", target)
            saved.append(False)
        else:
            d20 = D20[Edge.NONE if how is Footing.NORMAL else Edge(how)]
            saved.append(dice.meets(d20 + named(save=target.score), dc, str(target)))
    return tuple(saved)


def after_save_for_half(roll: Aftermath) -> None:
    targets, damage = roll.opponents or [roll.opponent], roll.result.damage
    if len(damage) != len(targets) or min(damage) < 0:
        raise IllegalRequest("`damage` needs one amount, of 0 or more, for each target.")
    for she, amount in zip(targets, damage, strict=True):
        hurt(she, amount)
