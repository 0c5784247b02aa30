"""Tests: a pool's hits, alone, against a threshold or against someone."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from rollwright.games._common import SUCCESS, Contest, Outcome
from rollwright.games.shadowrun5.fields import limit_of, pool_of, wound_penalty
from rollwright.rules import Dice, FromSheet, Stats, Within, rule

GAME = "shadowrun5"
KEEP, REROLL = "keep", "reroll"


class Glitch(StrEnum):
    NONE = "none"
    GLITCH = "glitch"
    CRITICAL = "critical-glitch"


class Hits(NamedTuple):
    outcome: int
    glitch: Glitch


# A request that types its own pool names no attribute, and takes nothing from her sheet.
def _pool(she: Stats) -> int | None:
    return pool_of(she, she.attributes) if she.attributes else None


def _limit(she: Stats) -> Any:
    return limit_of(she, she.attributes)


def _edge(she: Stats) -> Any:
    return she.get("edge") or None if she.attributes else None


def _wounds(she: Stats) -> int | None:
    return wound_penalty(she) or None if she.attributes else None


def _wounded_pool(she: Stats) -> int | None:
    return None if (pool := _pool(she)) is None else max(pool - wound_penalty(she), 0)


Pool = Annotated[int, Within(0), FromSheet(value=_pool, attributes=2), "how many d6s she throws"]
Limit = Annotated[
    int | None, Within(0), FromSheet(value=_limit, attributes=2), "the most hits that count"
]
Bonus = Annotated[int, "dice added to her pool, or taken from it"]
Edge = Annotated[
    int, Within(0), FromSheet(value=_edge, attributes=2), "the Edge points that she has left"
]
Wounds = Annotated[
    int, Within(0), FromSheet(value=_wounds, attributes=2), "the dice that her wounds take away"
]


def sized(dice: Dice, pool: int, bonus: int, wounds: int) -> int:
    size = max(pool + bonus - wounds, 0)
    changes = {"modifier": bonus, "for wounds": -wounds}
    if told := [f"{change:+} {why}" for why, change in changes.items() if change]:
        dice.say("Dice: {}, {} = {}.", pool, ", ".join(told), size)
    return size


def throw(dice: Dice, pool: int, limit: int | None, edge: int) -> Hits:
    # As a sub-rule, so that her best play goes by the hits and not by the 1s too.
    hits, glitch = (
        dice.follow(_before_edge.given(pool), "Pool") if edge else _first_throw(dice, pool)
    )
    may_gain = hits < pool and (limit is None or hits < limit)
    options = [KEEP, REROLL] if edge and may_gain else [KEEP]
    if dice.choose(options, "Spend Edge to throw the misses again?") == REROLL:
        hits += dice.pool(f"{pool - hits}d6", "Second Chance").count(5, 6)
    if limit is not None and hits > limit:
        dice.say("Of her {} hits, only the limit of {} counts.", hits, limit)
        hits = limit
    return Hits(hits, glitch)


def _first_throw(dice: Dice, pool: int) -> Hits:
    thrown = dice.pool(f"{pool}d6", "Pool")
    hits, ones = thrown.count(5, 6), thrown.count(1)
    if 2 * ones <= pool:
        return Hits(hits, Glitch.NONE)
    dice.say("More than half of the dice, {} of {}, are 1s.", ones, pool)
    return Hits(hits, Glitch.GLITCH if hits else Glitch.CRITICAL)


def _conclude(dice: Dice, words: str, glitch: Glitch) -> None:
    dice.conclude(words if glitch is Glitch.NONE else words + ", and a {glitch}")


@rule
def _before_edge(dice: Dice, pool: int) -> Hits:
    result = _first_throw(dice, pool)
    _conclude(dice, "Hits so far: {outcome}", result.glitch)
    return result


@rule
def _hits(dice: Dice, pool: int, limit: int | None, edge: int) -> Hits:
    result = throw(dice, pool, limit, edge)
    _conclude(dice, "Hits: {outcome}", result.glitch)
    return result


def hits_of(dice: Dice, label: str, pool: int, limit: int | None = None, edge: int = 0) -> Hits:
    result: Hits = dice.follow(_hits.given(pool, limit, edge), label)
    return result


@rule(
    example="pool=12 limit=5",
    rulings=["After a Second Chance, the glitch is that of the first throw, even if critical."],
)
def test(
    dice: Dice,
    pool: Pool,
    limit: Limit = None,
    *,
    bonus: Bonus = 0,
    edge: Edge = 0,
    wounds: Wounds = 0,
) -> Hits:
    """A test. The outcome is her hits.

    Each 5 or 6 is a hit, up to the limit. If more than half the dice are 1s it is a glitch, which
    is critical if she has no hits. For a point of Edge she may throw the misses again, once.
    """
    dice.title("Test with a pool of {}", max(pool + bonus - wounds, 0))
    result = throw(dice, sized(dice, pool, bonus, wounds), limit, edge)
    _conclude(dice, "Hits: {outcome}", result.glitch)
    return result


class Attempt(NamedTuple):
    outcome: Outcome
    hits: int
    net_hits: int
    glitch: Glitch


@rule(successes=SUCCESS, example="pool=9 threshold=2")
def success_test(
    dice: Dice,
    pool: Pool,
    threshold: Annotated[int, Within(1), "the hits needed: 1 easy, 2 average, 4 hard"] = 2,
    limit: Limit = None,
    *,
    bonus: Bonus = 0,
    edge: Edge = 0,
    wounds: Wounds = 0,
) -> Attempt:
    """A test whose hits must reach a threshold. Those over it are net hits."""
    dice.title("Test against a threshold of {}", threshold)
    hits, glitch = throw(dice, sized(dice, pool, bonus, wounds), limit, edge)
    _conclude(dice, "{outcome}. Hits: {hits}", glitch)
    return Attempt(Outcome.of(hits >= threshold), hits, max(hits - threshold, 0), glitch)


class Opposed(NamedTuple):
    outcome: Contest
    net_hits: int
    glitch: Glitch
    opponent_glitch: Glitch


@rule(successes=[Contest.WIN], example="pool=9 opponent=7")
def opposed(
    dice: Dice,
    pool: Pool,
    opponent: Annotated[
        int,
        Within(0),
        FromSheet(value=_wounded_pool, attributes=2, opponent=True),
        "the other's pool, after her wounds",
    ],
    limit: Limit = None,
    bonus: Bonus = 0,
    *,
    opponent_bonus: Annotated[int, "dice added to the other's pool"] = 0,
    opponent_limit: Annotated[
        int | None, Within(0), FromSheet(value=_limit, attributes=2, opponent=True), "the other's"
    ] = None,
    edge: Edge = 0,
    wounds: Wounds = 0,
) -> Opposed:
    """An opposed test.

    She throws, and decides about Edge, and then the other throws. She wins with more hits. Her net
    hits are the difference, which is negative if she loses.
    """
    dice.title("Opposed test")
    hers = hits_of(dice, "Her test", sized(dice, pool, bonus, wounds), limit, edge)
    other = hits_of(dice, "The other's", max(opponent + opponent_bonus, 0), opponent_limit)
    net = hers.outcome - other.outcome
    _conclude(dice, "{outcome}. Net hits: {net_hits}", hers.glitch)
    outcome = Contest.WIN if net > 0 else Contest.LOSE if net < 0 else Contest.TIE
    return Opposed(outcome, net, hers.glitch, other.glitch)
