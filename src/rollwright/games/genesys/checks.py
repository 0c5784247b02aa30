"""Skill checks, and those that a fight is made of."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollwright.games._common import SUCCESS, Blow, Outcome
from rollwright.games.genesys import skills, symbols
from rollwright.games.genesys.symbols import InWords, Net, upgraded
from rollwright.rules import Dice, FromSheet, Stats, Within, rule

GAME = "genesys"


class Difficulty(StrEnum):
    SIMPLE = "simple"
    EASY = "easy"
    AVERAGE = "average"
    HARD = "hard"
    DAUNTING = "daunting"
    FORMIDABLE = "formidable"


Count = Annotated[int, Within(0)]
Ability = Annotated[Count, FromSheet(value=skills.plain_dice, attributes=2), "green d8s"]
Proficiency = Annotated[Count, FromSheet(value=skills.upgraded_dice, attributes=2), "yellow d12s"]
Purple = Annotated[Difficulty | int, Within(0), "purple d8s, from none for simple to five"]
Challenge = Annotated[Count, "red d12s"]
Boost = Annotated[Count, "blue d6s"]
Setback = Annotated[Count, "black d6s"]
Upgrades = Annotated[int, Within(-20, 20), "of her own dice, as for a story point"]
HardUpgrades = Annotated[int, Within(-20, 20), "of the difficulty; below 0 they are downgrades"]


class Checked(NamedTuple):
    outcome: Outcome
    successes: int
    advantage: int
    triumphs: int
    despairs: int


def _throw(
    dice: Dice, hers: tuple[int, int], against: tuple[int, int], boost: int, setback: int
) -> Net:
    return symbols.throw(
        dice,
        {
            symbols.ABILITY: hers[0],
            symbols.PROFICIENCY: hers[1],
            symbols.BOOST: boost,
            symbols.DIFFICULTY: against[0],
            symbols.CHALLENGE: against[1],
            symbols.SETBACK: setback,
        },
    )


def _purple(difficulty: Difficulty | int) -> int:
    return list(Difficulty).index(difficulty) if isinstance(difficulty, Difficulty) else difficulty


def _checked(dice: Dice, net: Net) -> Checked:
    dice.conclude("{outcome}, with {}", InWords(net))
    return Checked(Outcome.of(net.successes > 0), *net)


@rule(successes=SUCCESS, example="ability=1 proficiency=2 difficulty=2")
def check(
    dice: Dice,
    ability: Ability = 0,
    proficiency: Proficiency = 0,
    boost: Boost = 0,
    difficulty: Purple = Difficulty.SIMPLE,
    challenge: Challenge = 0,
    setback: Setback = 0,
    upgrades: Upgrades = 0,
    difficulty_upgrades: HardUpgrades = 0,
) -> Checked:
    """A skill check. The dice are thrown in the order of their parameters.

    Failures cancel successes, and she needs one left. Threat cancels advantage. A triumph is also
    a success and a despair a failure, but neither is itself cancelled. In the result, failures are
    negative `successes`, and threat is negative `advantage`.

    An upgrade turns a d8 into a d12 or, if none is left, adds a d8.
    """
    dice.title("Check")
    hers = upgraded(ability, proficiency, upgrades)
    against = upgraded(_purple(difficulty), challenge, difficulty_upgrades)
    return _checked(dice, _throw(dice, hers, against, boost, setback))


@rule(successes=SUCCESS, example="ability=1 proficiency=2 difficulty=1 challenge=1")
def opposed(
    dice: Dice,
    ability: Ability,
    difficulty: Annotated[
        Count,
        FromSheet(value=skills.plain_dice, attributes=2, opponent=True),
        "what would be her opponent's ability dice",
    ],
    proficiency: Proficiency = 0,
    challenge: Annotated[
        Count,
        FromSheet(value=skills.upgraded_dice, attributes=2, opponent=True),
        "what would be her opponent's proficiency dice",
    ] = 0,
    boost: Boost = 0,
    setback: Setback = 0,
    upgrades: Upgrades = 0,
    difficulty_upgrades: HardUpgrades = 0,
) -> Checked:
    """A check whose difficulty is made from an opponent's characteristic and skill."""
    dice.title("Opposed check")
    hers = upgraded(ability, proficiency, upgrades)
    against = upgraded(difficulty, challenge, difficulty_upgrades)
    return _checked(dice, _throw(dice, hers, against, boost, setback))


class Attacked(NamedTuple):
    outcome: Blow
    damage: int
    advantage: int
    triumphs: int
    despairs: int


@rule(successes=[Blow.HIT], example="ability=1 proficiency=2 damage=6 soak=3")
def attack(
    dice: Dice,
    ability: Ability,
    damage: Annotated[Count, "the weapon's, with her Brawn if it adds that"],
    proficiency: Proficiency = 0,
    difficulty: Annotated[
        Purple, "easy at short range, average in melee or at medium, and hard at long"
    ] = Difficulty.AVERAGE,
    boost: Boost = 0,
    setback: Setback = 0,
    upgrades: Upgrades = 0,
    difficulty_upgrades: HardUpgrades = 0,
    pierce: Annotated[Count, "the soak that the weapon ignores"] = 0,
    stun: Annotated[bool, "the damage is strain, and not wounds"] = False,
    soak: Annotated[Count, FromSheet("soak", opponent=True), "the target's"] = 0,
    defense: Annotated[
        Count,
        FromSheet(value=skills.defense, attributes=2, opponent=True),
        "the target's: a setback die for each",
    ] = 0,
    adversary: Annotated[
        Count, FromSheet("adversary", opponent=True), "the target's ranks: an upgrade for each"
    ] = 0,
) -> Attacked:
    """A combat check.

    A hit does the weapon's damage + each success that is left, less the target's soak.
    """
    dice.title("Combat check")
    hers = upgraded(ability, proficiency, upgrades)
    # All upgrades come before any downgrade.
    against = upgraded(*upgraded(_purple(difficulty), 0, adversary), difficulty_upgrades)
    net = _throw(dice, hers, against, boost, setback + defense)
    if net.successes <= 0:
        dice.conclude("Miss, with {}", InWords(net))
        return Attacked(Blow.MISS, 0, *net[1:])
    soaked = max(soak - pierce, 0)
    dice.say("Damage {} + {} for successes - {} for soak.", damage, net.successes, soaked)
    dice.conclude("Hit, with {}. {}: {damage}", InWords(net), "Strain" if stun else "Wounds")
    return Attacked(Blow.HIT, max(damage + net.successes - soaked, 0), *net[1:])


def _calmest(she: Stats) -> tuple[int, int]:
    """Discipline or Cool, whichever gives more dice, and then more that are upgraded."""
    pools = (skills.dice_for(she, (skill,)) for skill in ("discipline", "cool"))
    return max(pools, key=lambda pool: (sum(pool), pool[1]))


@rule(
    example="ability=2 proficiency=1",
    rulings=["From a sheet, recovery uses whichever of Discipline and Cool gives more dice."],
)
def recovery(
    dice: Dice,
    ability: Annotated[Ability, FromSheet(value=lambda she: _calmest(she)[0])],
    proficiency: Annotated[Proficiency, FromSheet(value=lambda she: _calmest(she)[1])] = 0,
    boost: Boost = 0,
) -> int:
    """The strain that she recovers after an encounter.

    One for each success on a simple check of Discipline or Cool.
    """
    dice.title("Recovery of strain")
    dice.conclude("She recovers {outcome} strain")
    return _throw(dice, (ability, proficiency), (0, 0), boost, 0).successes


def _alert(she: Stats) -> tuple[int, int]:
    return skills.dice_for(she, she.attributes or ("vigilance",))


class Place(NamedTuple):
    outcome: int
    advantage: int
    wins_ties: bool

    @property
    def scores(self) -> list[int]:
        return [self.outcome * 1000 + self.advantage * 10 + self.wins_ties]

    @property
    def labels(self) -> list[str]:
        return [str(InWords(Net(self.outcome, self.advantage, 0, 0)))]


@rule(example="ability=2 proficiency=1")
def initiative(
    dice: Dice,
    ability: Annotated[Ability, FromSheet(value=lambda she: _alert(she)[0], attributes=2)],
    proficiency: Annotated[
        Proficiency, FromSheet(value=lambda she: _alert(she)[1], attributes=2)
    ] = 0,
    boost: Boost = 0,
    hero: Annotated[
        bool, FromSheet(value=lambda she: not she.is_foe), "she is a player's, and so wins ties"
    ] = False,
) -> Place:
    """A simple check of Vigilance or, for one who is ready, of Cool.

    The order is by successes, and then by advantage.
    """
    dice.title("Initiative")
    net = _throw(dice, (ability, proficiency), (0, 0), boost, 0)
    dice.conclude("Initiative: {}", InWords(net))
    return Place(net.successes, net.advantage, hero)
