"""The Year Zero Engine, with base, skill and gear dice.

By Free League Publishing. These are the dice of Mutant: Year Zero and Forbidden Lands. The sheet's
skills, its willpower and the rules for armor are those of Forbidden Lands.
"""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import SUCCESS, Blow, Outcome, check_amount
from rollwright.rules import (
    Aftermath,
    Character,
    Deck,
    Dice,
    Field,
    FromSheet,
    Gauge,
    IllegalRequest,
    NamedRolls,
    People,
    Section,
    Sheet,
    Stats,
    Within,
    rule,
)

__all__ = ["Item", "attack", "initiative", "roll"]

SKILLS = {
    "strength": ("might", "endurance", "melee", "crafting"),
    "agility": ("stealth", "sleight-of-hand", "move", "marksmanship"),
    "wits": ("scouting", "lore", "survival", "insight"),
    "empathy": ("manipulation", "performance", "healing", "animal-handling"),
}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS.items() for skill in skills}
KEEP, PUSH = "keep", "push"
MOST_WILLPOWER, CARDS = 10, 10
BASE, SKILL, GEAR = range(3)
_KINDS = ("Base", "Skill", "Gear")


class Item(StrEnum):
    """Each has its bonus in a field of her sheet, such as `weapon-bonus`."""

    WEAPON = "weapon"
    SIDEARM = "sidearm"
    TOOL = "tool"


def _traits(she: Stats) -> tuple[str, str | None]:
    """The attribute and the skill that a request names. A skill brings its own attribute."""
    attributes = [key for key in she.attributes if key in SKILLS]
    skills = [key for key in she.attributes if key not in SKILLS]
    if len(attributes) > 1 or len(skills) > 1:
        raise IllegalRequest("Name one attribute, one skill, or one of each.")
    skill = skills[0] if skills else None
    if not attributes and skill not in ATTRIBUTE_OF:
        raise IllegalRequest(f"Which attribute goes with `{skill}`? Add its name.")
    return attributes[0] if attributes else ATTRIBUTE_OF[skills[0]], skill


def _attribute(she: Stats) -> str | None:
    return _traits(she)[0] if she.attributes else None


def _base(she: Stats) -> int | None:
    return she[_traits(she)[0]] if she.attributes else None


def _skill(she: Stats) -> int | None:
    skill = _traits(she)[1] if she.attributes else None
    return None if skill is None else she[skill]


def _gear(she: Stats) -> int | None:
    item = she.arguments["item"]
    return None if item is None else she[f"{item}-bonus"]


Base = Annotated[int, Within(0), FromSheet(value=_base, attributes=2), "her attribute"]
Skill = Annotated[int, Within(-20, 100), FromSheet(value=_skill, attributes=2), "her skill"]
Gear = Annotated[int, Within(0), FromSheet(value=_gear), "the bonus of her gear"]
MayPush = Annotated[
    bool, FromSheet(value=lambda she: not she.is_foe), "she may push the roll, once"
]
Bonus = Annotated[int, "more skill dice or fewer, as for help or difficulty"]
Used = Annotated[Item | None, "the gear on her sheet that she uses"]
Strained = Annotated[
    str | None, FromSheet(value=_attribute, attributes=2), "the attribute that a push harms"
]

_PUSHING = "She may push a roll that has succeeded, for more 6s. The 1s of both throws do harm."


class Rolled(NamedTuple):
    outcome: Outcome
    successes: int
    pushed: bool
    attribute_damage: int
    gear_damage: int


@rule(successes=SUCCESS, example="base=3 skill=2 gear=1", rulings=[_PUSHING])
def roll(
    dice: Dice,
    base: Base,
    skill: Skill = 0,
    gear: Gear = 0,
    may_push: MayPush = False,
    bonus: Bonus = 0,
    item: Used = None,
    attribute: Strained = None,
) -> Rolled:
    """A roll of base, skill and gear d6s. One 6 succeeds.

    With fewer than no skill dice she throws that many all the same, and each of their 6s cancels
    another.

    She may `keep` the roll or `push` it: throw again all but the 6s, and the 1s on base and gear
    dice. After a push, each 1 on a base die is a point of damage to her attribute, and each on a
    gear die takes 1 from the gear's bonus.
    """
    dice.title("Roll with {} base, {} skill and {} gear dice", base, skill + bonus, gear)
    sixes, harm, wear, pushed = _throw(dice, (base, skill + bonus, gear), may_push)
    told = "{successes} successes" if sixes > 1 else "{outcome}"
    dice.conclude(told + _costs(harm, wear))
    return Rolled(Outcome.of(sixes > 0), sixes, pushed, harm, wear)


def _costs(harm: int, wear: int) -> str:
    costs = ["{attribute_damage} to her attribute"] * bool(harm)
    costs += ["{gear_damage} to her gear"] * bool(wear)
    return f". The push does {' and '.join(costs)}" if costs else ""


class Tally(NamedTuple):
    """The 6s so far, and the 1s on base dice and on gear dice."""

    sixes: int = 0
    harm: int = 0
    wear: int = 0
    pushed: bool = False


@rule
def _throw(
    dice: Dice,
    loose: tuple[int, int, int],
    may_push: bool,
    kind: int = BASE,
    tally: Tally = Tally(),  # noqa: B008
) -> Tally:
    """`loose` has the dice of each kind that are not locked, with negative skill dice below 0.

    Each kind is a round of its own, so that throws which leave the same tally are solved once.
    """
    sixes, harm, wear, pushed = tally
    if kind <= GEAR:
        count, sign = abs(loose[kind]), -1 if loose[kind] < 0 else 1
        label = ("Negative" if sign < 0 else _KINDS[kind]) + ", pushed" * pushed
        new, ones = _sixes_and_ones(dice, count, label, may_push and kind != SKILL)
        left = sign * (count - new - ones) if may_push and not pushed else 0
        harm, wear = harm + ones * (kind == BASE), wear + ones * (kind == GEAR)
        return dice.again(
            loose=(*loose[:kind], left, *loose[kind + 1 :]),
            kind=kind + 1,
            tally=Tally(sixes + sign * new, harm, wear, pushed),
        )
    if pushed:
        return tally._replace(sixes=max(sixes, 0))
    if any(loose) and dice.choose([KEEP, PUSH], _question(tally)) == PUSH:
        return dice.again(kind=BASE, tally=tally._replace(pushed=True))
    return Tally(max(sixes, 0))


def _sixes_and_ones(dice: Dice, count: int, label: str, ones_matter: bool) -> tuple[int, int]:
    if not count:
        return 0, 0
    if not ones_matter:
        return dice.pool(f"{count}d6", label).count(6), 0
    return dice.scan(_note_ends, (0, 0), f"{count}d6", label=label)


def _note_ends(found: tuple[int, int], face: int, count: int) -> tuple[int, int]:
    return (count, 0) if face == 6 else (found[0], count) if face == 1 else found


def _question(tally: Tally) -> str:
    sixes = {0: "no success", 1: "1 success"}.get(max(tally.sixes, 0), f"{tally.sixes} successes")
    costs = [f"{tally.harm} to her attribute"] * bool(tally.harm)
    costs += [f"{tally.wear} to her gear"] * bool(tally.wear)
    risk = f", for damage of at least {' and '.join(costs)}" if costs else ""
    return f"She has {sixes}. Push{risk}?"


class Attack(NamedTuple):
    outcome: Blow
    damage: int
    armor_damage: int
    pushed: bool
    attribute_damage: int
    gear_damage: int


@rule(successes=[Blow.HIT], example="base=4 skill=2 gear=2 damage=2 armor=3", rulings=[_PUSHING])
def attack(
    dice: Dice,
    base: Base,
    skill: Skill = 0,
    gear: Gear = 0,
    may_push: MayPush = False,
    bonus: Bonus = 0,
    damage: Annotated[int, Within(0), "her weapon's damage"] = 1,
    armor: Annotated[int, Within(0), FromSheet("armor", opponent=True), "the target's"] = 0,
    parried: Annotated[int, Within(0), "the 6s of the target's dodge or parry"] = 0,
    item: Used = None,
    attribute: Strained = None,
) -> Attack:
    """An attack, which is a `roll` that does damage to Strength.

    Each 6 of a dodge or parry cancels one of hers. The first that is left does the weapon's damage,
    and each other 1 more. The target then throws a d6 for each point of armor, and each 6 stops 1.
    If any damage gets through, each 1 takes a point from the armor.
    """
    dice.title("Attack with {} base, {} skill and {} gear dice", base, skill + bonus, gear)
    sixes, harm, wear, pushed = _throw(dice, (base, skill + bonus, gear), may_push)
    if sixes <= parried:
        dice.conclude(("Parried or dodged" if sixes else "Miss") + _costs(harm, wear))
        return Attack(Blow.MISS, 0, 0, pushed, harm, wear)
    dealt = damage + sixes - parried - 1
    dice.say("A hit for {}.", dealt)
    stopped, dents = _sixes_and_ones(dice, armor, "Armor", True)
    dealt = max(dealt - stopped, 0)
    dents = dents if dealt else 0
    armor_told = ", and the armor loses {armor_damage}" * bool(dents)
    dice.conclude("Hit, for {damage} damage" + armor_told + _costs(harm, wear))
    return Attack(Blow.HIT, dealt, dents, pushed, harm, wear)


class Order(NamedTuple):
    outcome: tuple[int, ...]

    @property
    def scores(self) -> list[int]:
        """The lowest card acts first."""
        return [-card for card in self.outcome]

    @property
    def labels(self) -> list[str]:
        return [f"card {card}" for card in self.outcome]


@rule(example="hands=1,1,2", rulings=["When the cards run out, a second set of ten is used."])
def initiative(
    dice: Dice,
    hands: Annotated[
        People,
        Within(1, 3),
        FromSheet("initiative-cards"),
        "how many cards each draws: 1, or 2 with surprise",
    ],
    taken: Annotated[tuple[str, ...], "the cards that others hold, such as `card 3`"] = (),
) -> Order:
    """Each draws from ten cards, numbered 1 to 10, and the lowest acts first.

    Whoever draws several keeps the lowest, and puts the others back. The outcome is each one's
    card.
    """
    dice.title("Initiative")
    cards = {f"card {card}": card for card in range(1, CARDS + 1)}
    if strange := set(taken) - cards.keys():
        raise IllegalRequest(f"There is no `{min(strange)}`. Type the like of `card 3`.")
    used_up = min(map(taken.count, cards))  # Whole sets.
    left = [card for label, card in cards.items() if taken.count(label) == used_up]
    kept = []
    for one in hands:
        left = left or list(range(1, CARDS + 1))
        card = dice.draw(Deck("cards", left), min(one.score, len(left)), str(one)).lowest()
        kept.append(card)
        left = [other for other in left if other != card]
    first = hands[kept.index(min(kept))]
    if any(cards[label] <= min(kept) for label in taken):
        dice.conclude("A card that is held goes before {}", first)
    else:
        dice.conclude("{} goes first", first)
    return Order(tuple(kept))


def hurt(she: Character, amount: int, attribute: str = "strength") -> None:
    check_amount(amount)
    she.set(**{attribute: max(she[attribute] - amount, 0)})


def heal(she: Character, amount: int) -> None:
    """Strength first, and then the other attributes in order."""
    for attribute in SKILLS:
        lost = she.get(f"max-{attribute}", 0) - she.get(attribute, 0)
        if (regained := min(lost, amount)) > 0:
            she.set(**{attribute: she[attribute] + regained})
            amount -= regained


def _after_roll(rolled: Aftermath) -> None:
    attribute, item = rolled.arguments["attribute"], rolled.arguments["item"]
    if harm := rolled.result.attribute_damage:
        she = rolled.actor
        if attribute not in SKILLS:
            raise IllegalRequest("To apply this push, name the skill or attribute that she rolls.")
        hurt(she, harm, attribute)
        if she.get("willpower") is not None:
            she.set(willpower=min(she["willpower"] + harm, MOST_WILLPOWER))
    if (wear := rolled.result.gear_damage) and item:
        hurt(rolled.actor, wear, f"{item}-bonus")


def _after_attack(rolled: Aftermath) -> None:
    _after_roll(rolled)
    if rolled.result.damage:
        hurt(rolled.opponent, rolled.result.damage)
    if rolled.result.armor_damage and rolled.opponent.get("armor"):
        hurt(rolled.opponent, rolled.result.armor_damage, "armor")


def _broken(she: Stats) -> str | None:
    spent = [attribute.title() for attribute in SKILLS if she.get(attribute) == 0]
    return f"is broken, with no {' or '.join(spent)} left" if spent else None


Rating = Annotated[int, Within(0)]

SHEET = Sheet(
    [
        Section("Attributes", [Gauge(attribute) for attribute in SKILLS], rolls=roll),
        Section("Skills", [Field(key, Rating, otherwise=0) for key in ATTRIBUTE_OF], rolls=roll),
        Gauge(
            "willpower",
            "willpower points",
            high=MOST_WILLPOWER,
            otherwise=lambda she: None if she.is_foe else 0,
        ),
        Section(
            "Gear",
            [
                *(Field(f"{item}-bonus", Rating) for item in Item),
                Field("armor", Rating, "armour", "armor rating", "armour rating"),
            ],
        ),
        NamedRolls("attacks", attack, "weapons"),
        Field("initiative-cards", Annotated[int, Within(1, 3)], otherwise=1),
    ],
    consequences={roll: _after_roll, attack: _after_attack},
    hurt=hurt,
    heal=heal,
    condition=_broken,
    usual_conditions=("hungry", "thirsty", "sleepy", "cold", "prone"),
    initiative=initiative,
)
