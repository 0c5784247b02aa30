"""The sheet, and what rolls do to it."""

from typing import Annotated, Any

from rollwright.games._common import Outcome, check_amount
from rollwright.games.vampire5.rolls import (
    MOST_HUNGER,
    Restraint,
    attack,
    contest,
    frenzy,
    is_aggravated,
    remorse,
    rouse,
    test,
)
from rollwright.games.vampire5.traits import ATTRIBUTES, SKILLS
from rollwright.rules import (
    Aftermath,
    Character,
    Field,
    Gauge,
    NamedRolls,
    Section,
    Sheet,
    Stats,
    Within,
)


def mark(she: Character, tracker: str, amount: int, aggravated: bool = False) -> None:
    """A tracker is her empty boxes. Once it is full, damage turns superficial marks aggravated."""
    check_amount(amount)
    empty, worst = she[tracker], f"aggravated-{tracker}"
    filled = min(empty, amount)
    if filled:
        she.set(**{tracker: empty - filled})
    if worse := amount if aggravated else amount - filled:
        she.set(**{worst: min(she[worst] + worse, she[f"max-{tracker}"])})


def hurt(she: Character, amount: int) -> None:
    mark(she, "health", amount)


def heal(she: Character, amount: int) -> None:
    """Only superficial damage."""
    most = she["max-health"] - she["aggravated-health"]
    she.set(health=max(she["health"], min(she["health"] + amount, most)))


def _spend_willpower(roll: Aftermath) -> None:
    if any(roll.choices):  # The dice that she picked, if any.
        mark(roll.actor, "willpower", 1)


def _after_attack(roll: Aftermath) -> None:
    _spend_willpower(roll)
    if roll.result.damage:
        given = roll.arguments
        aggravated = is_aggravated(given["aggravated"], given["lethal"], given["mortal"])
        mark(roll.opponent, "health", roll.result.damage, aggravated)


def _after_rouse(roll: Aftermath) -> None:
    if roll.result.outcome is Outcome.FAILURE:
        roll.actor.set(hunger=min(roll.actor["hunger"] + 1, MOST_HUNGER))


def _after_frenzy(roll: Aftermath) -> None:
    if roll.result.outcome is Restraint.FAILURE:
        roll.actor.set_condition("frenzy")


def _after_remorse(roll: Aftermath) -> None:
    lost = roll.result.outcome is Outcome.FAILURE
    roll.actor.set(stains=None, humanity=max(roll.actor["humanity"] - lost, 0))


def _is_down(she: Stats) -> bool:
    return bool(0 < she.get("max-health", 0) <= she["aggravated-health"])


def _condition(she: Stats) -> str | None:
    if _is_down(she):
        return "is dead or in a coma" if she.get("mortal") else "is in torpor"
    full = [tracker.title() for tracker in ("health", "willpower") if she.get(tracker) == 0]
    return f"is impaired, with no {' or '.join(full)} left" if full else None


def _offers(she: Stats) -> list[Any]:
    if she.get("mortal"):
        return []
    return [rouse, frenzy, *([remorse] if she.get("stains") else [])]


def _unless_mortal(usual: int) -> Any:
    return lambda she: None if she.get("mortal") else usual


Dots = Annotated[int, Within(0, 10)]

SHEET = Sheet(
    [
        Gauge("hunger", high=MOST_HUNGER, otherwise=_unless_mortal(1)),
        Gauge(
            "health",
            high=lambda she: she["stamina"] + 3,
            otherwise=lambda she: max(she["max-health"] - she["aggravated-health"], 0),
        ),
        Gauge(
            "willpower",
            high=lambda she: she["composure"] + she["resolve"],
            otherwise=lambda she: max(she["max-willpower"] - she["aggravated-willpower"], 0),
        ),
        Gauge("humanity", high=10, otherwise=_unless_mortal(7)),
        Section("Attributes", [Field(key, Dots) for key in ATTRIBUTES], rolls=test),
        *(
            Section(f"{kind} skills", [Field(key, Dots, otherwise=0) for key in some], rolls=test)
            for kind, some in SKILLS.items()
        ),
        NamedRolls("attacks", attack, "weapons"),
        NamedRolls("powers", test),
        Field("aggravated-health", Annotated[int, Within(0)], otherwise=0),
        Field("aggravated-willpower", Annotated[int, Within(0)], otherwise=0),
        Field("stains", Dots, otherwise=0),
        Field("initiative", int, otherwise=lambda she: she["composure"] + she["awareness"]),
        Field("mortal", bool),
    ],
    consequences={
        test: _spend_willpower,
        contest: _spend_willpower,
        attack: _after_attack,
        rouse: _after_rouse,
        frenzy: _after_frenzy,
        remorse: _after_remorse,
    },
    hurt=hurt,
    heal=heal,
    condition=_condition,
    usual_conditions=("frenzy", "compulsion", "staked", "grappled"),
    is_dead=_is_down,
    offers=_offers,
    initiative="initiative",
)
