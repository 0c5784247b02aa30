"""Odds and the workbench. They throw no dice of the game, and log nothing."""

from typing import Annotated, Any

from pydantic import StrictInt

from rollwright import limits
from rollwright.errors import InvalidRequest
from rollwright.mcp_server.answers import viewed
from rollwright.mcp_server.definition import Effect, tool
from rollwright.mcp_server.fitting import Answer
from rollwright.mcp_server.station import Station
from rollwright.mcp_server.tools import arguments as a
from rollwright.remedies import Give

_question = tool(Effect.READS, is_idempotent=True, is_question=True)

_Varied = dict[str, str | list[a.Value]]
_VARY = (
    "The values of each name to vary, which is a rule's parameter that the request leaves out, or "
    'an @name in it: {"bonus": "0..10", "ac": "10..20:2", "difficulty": "easy,hard"}.'
)
_Outcome = Annotated[
    str | None, a.says("Measure the chance of these outcomes: `hit,critical-hit`, `7` or `10..`.")
]
_Field = Annotated[
    str | None, a.says("The field of a rule's result that is measured, such as `damage`.")
]


@_question
def odds(
    station: Station,
    request: a.Request,
    of: a.Of = "outcome",
    given: a.Given = None,
    aim: a.Aim = None,
    policy: Annotated[bool, a.says("With `aim`, list the best option in each situation.")] = False,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
) -> Answer:
    """The exact chance of each result of a request, with its chance of success and its mean.
    Nothing is rolled. Use it for every question of probability, and never estimate one yourself.
    For the chance of reaching a total, add a test: `2d6+3 vs 10`. For a rule's average damage,
    give "of": "damage".
    """
    if policy and aim is None:
        aimed = Give("Give one", {"aim": "success"})
        raise InvalidRequest("A policy is the best play for an aim.", aimed)
    options: dict[str, Any] = {"variables": variables, "dialect": dialect}
    options |= {"of": of, "given": given, "aim": aim}
    return viewed(station.roller.odds(request, **options), policy)


@tool(Effect.READS, is_question=True)
def simulate(
    station: Station,
    request: a.Request,
    n: Annotated[int, a.says("How many rolls.", ge=1, le=limits.SHARED_SIMULATIONS)] = 100_000,
    of: a.Of = "outcome",
    aim: a.Aim = None,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
    seed: a.Seed = None,
) -> Answer:
    """Estimate the odds from many trial rolls, with 95% intervals. Use it when `odds` is refused
    as past the budget: `odds` is exact. It makes no roll for play.
    """
    options: dict[str, Any] = {"variables": variables, "dialect": dialect}
    options |= {"of": of, "aim": aim, "seed": seed}
    return viewed(station.roller.simulate(request, n, **options))


@_question
def sweep(
    station: Station,
    request: a.Request,
    vary: Annotated[_Varied, a.says(_VARY)],
    outcome: _Outcome = None,
    mean: Annotated[
        str | None, a.says("Measure the mean of this field: `damage`, or `outcome` for a total.")
    ] = None,
    of: _Field = None,
    measure: Annotated[
        list[str] | None,
        a.says('Several measures at once: ["success", "mean=damage", "outcome=hit"].'),
    ] = None,
    given: a.Given = None,
    aim: a.Aim = None,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
) -> Answer:
    """A table of one exact figure for every setting of what is varied: the chance of success,
    unless you name another measure. For example the request `dnd5e.check` with
    {"bonus": "0..8", "dc": "10..20:5"}, or `(@n)d6cs>=5 >= 2` with {"n": "2..10"}.
    """
    options: dict[str, Any] = {"variables": variables, "dialect": dialect}
    options |= {"given": given, "aim": aim}
    options |= {"outcome": outcome, "mean": mean, "of": of, "measure": measure}
    return viewed(station.roller.sweep(request, vary, **options))


@_question
def find(
    station: Station,
    request: a.Request,
    vary: Annotated[_Varied, a.says(_VARY)],
    chance: Annotated[float | str | None, a.says("The chance wanted: `60%` or 0.6.")] = None,
    mean: Annotated[StrictInt | float | None, a.says("Or the mean wanted.")] = None,
    outcome: _Outcome = None,
    of: _Field = None,
    given: a.Given = None,
    aim: a.Aim = None,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
) -> Answer:
    """Find the settings that come nearest to a `chance` of success or to a `mean`, such as the
    difficulty that is beaten 60% of the time: the request `d20+5 vs @dc`, with {"dc": "5..30"}
    and the chance `60%`.
    """
    options: dict[str, Any] = {"variables": variables, "dialect": dialect}
    options |= {"given": given, "aim": aim}
    options |= {"chance": chance, "mean": mean, "outcome": outcome, "of": of}
    return viewed(station.roller.find(request, vary, **options))


@_question
def compare(
    station: Station,
    requests: Annotated[
        list[str],
        a.says("Each as `roll` takes it.", min_length=1, max_length=limits.COMPARED),
    ],
    vary: Annotated[
        _Varied | None, a.says('Make several of each request: {"advantage": "false,true"}.')
    ] = None,
    of: a.Of = "outcome",
    given: a.Given = None,
    aim: a.Aim = None,
    variables: a.Variables = None,
    dialect: a.Dialect = None,
) -> Answer:
    """Set the exact odds of several requests side by side, such as ["2d6", "1d12"]. For numbers
    it also gives the chance that each is higher than another.
    """
    options: dict[str, Any] = {"variables": variables, "dialect": dialect}
    options |= {"of": of, "given": given, "aim": aim}
    return viewed(station.roller.compare(*requests, vary=vary, **options))


TOOLS = (odds, simulate, sweep, find, compare)
