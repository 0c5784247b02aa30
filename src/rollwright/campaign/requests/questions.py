"""Requests and questions as a `Campaign` takes them. They change nothing, and aren't logged."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.requests.resolver import Resolver
from rollwright.campaign.storage.store import CHARACTER
from rollwright.errors import AmbiguousRequest, IllegalRequest, InvalidRequest, PastBudget
from rollwright.limits import PEOPLE, past
from rollwright.notation.expression import dialect_named
from rollwright.notation.macros import queries
from rollwright.remedies import Do
from rollwright.results.odds import Odds, Viewed
from rollwright.results.workbench import Comparison
from rollwright.rules.definition import Call
from rollwright.rules.kinds import Scope
from rollwright.words import kebab, quoted

Found = TypeVar("Found", bound=Viewed)
AnyRequest = str | Call | CampaignRequest


class Questions:
    """`options` are those of the `Roller`'s method."""

    def __init__(
        self, context: Context, usual_speaker: Callable[[], str | None] = lambda: None
    ) -> None:
        self._context, self._usual_speaker = context, usual_speaker

    def taken(self, request: AnyRequest) -> str | CampaignRequest:
        """A rule's `.given(...)` is a request that names nobody."""
        if isinstance(request, str | CampaignRequest):
            return request
        call = self._context.engine.reader.call(request).read(Scope(self.dialect(None)))
        given = ((key, call.given.get(key)) for key in call.rule.signature.parameters)
        return CampaignRequest(call.rule.name, arguments={kebab(key): v for key, v in given})

    def dialect(self, name: str | None) -> str:
        return dialect_named(name or self._context.engine.reader.dialect)

    def resolve(
        self,
        request: AnyRequest,
        dialect: str | None,
        varied: Collection[str] = (),
        speaker: str | None = None,
    ) -> list[Resolved]:
        with self._context.store.reading():
            speaker = self._usual_speaker() if speaker is None else speaker
            resolver = Resolver(self._context, varied, speaker)
            return resolver.resolve(self.taken(request), self.dialect(dialect))

    def repeated(
        self, request: AnyRequest, dialect: str | None, speaker: str | None, times: int
    ) -> Iterator[Resolved]:
        """It is read again each time, since the rolls before may have changed the sheets."""
        if type(times) is not int or times < 1:
            raise InvalidRequest(f"`times` must be a whole number, 1 or more, not {quoted(times)}.")
        read = partial(self.resolve, request, dialect, speaker=speaker)
        for _ in range(times):
            rolls = read()
            if times > 1 and times * len(rolls) > PEOPLE:
                raise past(PEOPLE, "rolls in one action")
            yield from self._in_turn(rolls, read)

    def _in_turn(
        self, rolls: list[Resolved], read: Callable[[], list[Resolved]]
    ) -> Iterator[Resolved]:
        """Of several against one, each finds her as the rolls before have left her."""
        sheet = partial(self._context.store.thing, CHARACTER)
        were = {key: sheet(key) for roll in rolls[1:] for key in roll.sides[1]}
        yield from rolls[:1]
        for roll in rolls[1:]:
            if any(sheet(key) != were[key] for key in roll.sides[1]):
                with suppress(IllegalRequest, InvalidRequest):  # It was asked for in good time.
                    same = (r for r in read() if (r.sides, r.title) == (roll.sides, roll.title))
                    roll = next(same, roll)
            yield roll

    def one(self, ask: Callable[..., Found], request: AnyRequest, **options: Any) -> Found:
        first, *others = self._rolls(request, options)
        if others:
            problem = f"That is {len(others) + 1} rolls. Name one character."
            raise AmbiguousRequest(problem, Do("Set them side by side", "compare"))
        found = ask(first.request, **_read_with([first], options))
        found.whose = first.title
        return found

    def each(self, request: AnyRequest, **options: Any) -> Iterator[tuple[str, Odds]]:
        """None is begun once they have taken the roller's own budget between them."""
        engine, spent = self._context.engine, 0.0
        for one in self._rolls(request, options):
            if engine.budget and spent > engine.budget:
                raise PastBudget(
                    "The odds of them all would take longer than the budget. Name fewer characters."
                )
            start = monotonic()
            odds = engine.odds(one.request, **_read_with([one], options))
            spent += monotonic() - start
            yield one.title, odds

    def compare(self, *requests: AnyRequest, **options: Any) -> Comparison:
        rolls = [one for request in requests for one in self._rolls(request, options)]
        if len({one.dialect for one in rolls}) > 1:
            raise InvalidRequest("Those requests are in different dialects. Compare them in one.")
        _check_answers_agree(rolls)
        compared = (one.request for one in rolls)
        found = self._context.engine.compare(*compared, **_read_with(rolls, options))
        titles = [one.title for one in rolls]
        if all(titles) and len(set(titles)) == len(rolls) == len(found.labels):
            return found.labelled(titles)
        found.whose = "; ".join(dict.fromkeys(filter(None, titles)))
        return found

    def _rolls(self, request: AnyRequest, options: dict[str, Any]) -> list[Resolved]:
        varied = list(options.get("vary") or ())
        return self.resolve(request, options.get("dialect"), varied, options.get("character"))


def _check_answers_agree(rolls: list[Resolved]) -> None:
    """Requests that are compared share their variables, so a query has one answer for all."""
    answers: dict[str, Any] = {}
    for one in rolls:
        for query in queries(one.request) if isinstance(one.request, str) else ():
            answer = one.variables.get(prompt := query.prompt.casefold())
            if answers.setdefault(prompt, answer) != answer:
                problem = f"Those requests answer the query {quoted(query.prompt)} differently."
                raise InvalidRequest(problem, "Ask for the odds of each.")


def _read_with(rolls: list[Resolved], options: dict[str, Any]) -> dict[str, Any]:
    """The options, with the dialect and the cited values of these rolls."""
    cited = {name: value for one in rolls for name, value in one.variables.items()}
    variables = {**cited, **(options.get("variables") or {})}
    options = {key: value for key, value in options.items() if key != "character"}
    return {**options, "dialect": rolls[0].dialect if rolls else None, "variables": variables}
