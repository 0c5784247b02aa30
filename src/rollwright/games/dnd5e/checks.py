"""Ability checks, saving throws and initiative."""

from typing import Annotated, NamedTuple

from rollwright.games._common import D20, SUCCESS, Advantage, Disadvantage, Outcome, edge_of
from rollwright.games.dnd5e import abilities
from rollwright.games.dnd5e.harm import fails_save
from rollwright.games.dnd5e.throws import ONE_DIE, Bonus, Inspiration, d20_against, d20_total
from rollwright.rules import Dice, FromSheet, IllegalRequest, Stats, named, rule

GAME = "dnd5e"


def _named_modifier(she: Stats) -> int | None:
    for key in she.attributes:
        if key.endswith("-save") and fails_save(she, abilities.ability_in(key)):
            raise IllegalRequest(
                f"{she.name} can't move, so she fails Strength and Dexterity saves without a roll."
            )
        return abilities.modifier(she, key)
    return None


def _saving_ability(she: Stats) -> str:
    ability = abilities.ability_in(she.attributes[0]) if she.attributes else None
    if ability is None:
        raise IllegalRequest(f"Which save of {she.name}'s? Name an ability, such as `dex`.")
    return ability


def _save_modifier(she: Stats) -> int:
    return abilities.modifier(she, f"{_saving_ability(she)}-save")


def _is_helpless(she: Stats) -> bool | None:
    return any(fails_save(she, abilities.ability_in(key)) for key in she.attributes) or None


def _initiative(she: Stats) -> int | None:
    """A character with no figures at all still takes turns."""
    has_one = "initiative" in she or "dex" in she
    return abilities.modifier(she, "initiative") if has_one else None


DC = Annotated[int, "the Difficulty Class"]
Modifier = Annotated[
    int, FromSheet(value=_named_modifier, attributes=1), "hers in the ability, skill or save"
]


@rule(successes=SUCCESS, example="dc=15 bonus=5 advantage", rulings=[ONE_DIE])
def check(
    dice: Dice,
    dc: Annotated[DC, "the Difficulty Class; with none, roll `total`"],
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    modifier: Modifier = 0,
    inspiration: Inspiration = False,
) -> Outcome:
    """An ability check or a saving throw.

    d20 + modifier + bonus must reach the DC. There are no criticals.
    """
    dice.title("Check against DC {}", dc)
    edge = edge_of(dice, advantage, disadvantage)
    if not inspiration:
        added = named(modifier=modifier, bonus=bonus)
        return Outcome.of(dice.meets(D20[edge] + added, dc, "Check"))
    throw = d20_against(dice, dc, "Check", edge, inspiration, modifier=modifier, bonus=bonus)
    return Outcome.of(throw.passed)


class Total(NamedTuple):
    outcome: int
    passed: bool | None = None


@rule(example="bonus=5", rulings=[ONE_DIE])
def total(
    dice: Dice,
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    dc: Annotated[int | None, "the Difficulty Class, if she knows it"] = None,
    modifier: Modifier = 0,
    inspiration: Inspiration = False,
) -> Total:
    """A check or a save whose DC she needn't know.

    The outcome is d20 + modifier + bonus, for the referee to judge or for a contest. Given a DC,
    it also says whether she passed.
    """
    edge = edge_of(dice, advantage, disadvantage)
    if dc is None:
        dice.title("Check")
        return Total(d20_total(dice, "Check", edge, inspiration, modifier=modifier, bonus=bonus))
    dice.title("Check against DC {}", dc)
    throw = d20_against(dice, dc, "Check", edge, inspiration, modifier=modifier, bonus=bonus)
    dice.conclude("{}, with {outcome}", "Success" if throw.passed else "Failure")
    return Total(throw.total, bool(throw.passed))


@rule(successes=SUCCESS, example="dc=13 bonus=4", rulings=[ONE_DIE])
def save(
    dice: Dice,
    dc: DC,
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    modifier: Annotated[
        int, FromSheet(value=_save_modifier, attributes=1), "her save in the ability"
    ] = 0,
    helpless: Annotated[
        bool,
        FromSheet(value=_is_helpless, attributes=1),
        "it is a Strength or Dexterity save, and she can't move",
    ] = False,
    inspiration: Inspiration = False,
) -> Outcome:
    """A saving throw.

    As a check, but an ability stands for her save in it. Whoever is paralyzed, petrified, stunned
    or unconscious fails Strength and Dexterity saves.
    """
    dice.title("Saving throw against DC {}", dc)
    if helpless:
        dice.say("She can't move, so she fails without a roll.")
        return Outcome.FAILURE
    edge = edge_of(dice, advantage, disadvantage)
    throw = d20_against(dice, dc, "Save", edge, inspiration, modifier=modifier, bonus=bonus)
    return Outcome.of(throw.passed)


@rule(example="bonus=2")
def initiative(
    dice: Dice,
    bonus: Bonus = 0,
    advantage: Advantage = False,
    disadvantage: Disadvantage = False,
    *,
    modifier: Annotated[int, FromSheet(value=_initiative), "her initiative, or else her DEX"] = 0,
) -> int:
    """Her place in a fight.

    A Dexterity check. The highest goes first.
    """
    dice.title("Initiative")
    d20 = D20[edge_of(dice, advantage, disadvantage)]
    return dice.roll(d20 + named(modifier=modifier, bonus=bonus), "Initiative")
