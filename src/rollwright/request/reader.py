"""A request to its plan."""

import re
from collections.abc import Iterable, Iterator, Mapping, MappingView
from copy import copy
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

from rollwright import limits
from rollwright.errors import InvalidNotation, InvalidRequest
from rollwright.notation.expression import dialect_named, parse_pasted
from rollwright.notation.parser import Variables, has_variables
from rollwright.request.chances import Chances
from rollwright.request.plans import NotationPlan, Plan
from rollwright.words import printable, quoted

if TYPE_CHECKING:
    from rollwright.catalog.catalog import Catalog
    from rollwright.rules.definition import Call

Request: TypeAlias = "str | Call"
Files: TypeAlias = Iterable[str | PathLike[str]]

# `game.rule`. A table may be named for a file that starts with a digit.
_RULE = re.compile(r"\s*(?:[^\W\d][\w-]*\.[^\W\d_]|(?i:table)\.\w)")
_FIRST_WORD = re.compile(r"\s*([^\W\d][\w-]{2,})(?:\s|$)")
_REASON = re.compile(r"""((?:["“„][^"”“]*+["”“]|[^"“„”#]|(?<=\S)#|#(?=\d))*+)#""")
_SEVERAL = (list, tuple, set, frozenset, Iterator, MappingView)
_REMEMBERED, _LONGEST_REMEMBERED = 2_000, 500  # Requests, and characters.


def names_a_rule(request: str) -> bool:
    return "." in request and _RULE.match(request) is not None


def split_reason(request: str) -> tuple[str, str]:
    """A rule's words, and the reason after any `#`. The `#2` of `goblin #2` starts none."""
    if "#" in request and (found := _REASON.match(request)):
        return found[1].rstrip(), printable(" ".join(request[found.end() :].split()))
    return request, ""


def _keep(kept: dict[object, Any], key: object, value: object) -> None:
    if len(kept) >= _REMEMBERED:
        kept.clear()
    kept[key] = value


class Reader:
    def __init__(self, dialect: str | None, load: Files) -> None:
        self.dialect = dialect_named(dialect)
        self.files: list[Any] = list(load) if isinstance(load, _SEVERAL) else [load]
        # By text alone in the usual dialect, and else by text and dialect.
        self.plans: dict[object, Plan] = {}
        self._chances: dict[object, Chances] = {}
        if self.files:
            self.catalog  # noqa: B018 (a faulty file shows at once)

    @cached_property
    def catalog(self) -> "Catalog":
        from rollwright.catalog.catalog import Catalog

        return Catalog(self.files, self.dialect)

    def without_tables(self) -> "Reader":
        other = Reader(self.dialect, ())
        other.files, other.catalog = self.files, copy(self.catalog)
        other.catalog.set_tables([], lambda name: None)
        return other

    def plan(self, request: Request, dialect: str | None, variables: Variables | None) -> Plan:
        """Text is remembered with its plan, so that to roll it again takes no reading."""
        dialect = self.dialect if dialect is None else dialect_named(dialect)
        if variables is not None and not isinstance(variables, Mapping):
            raise InvalidRequest(f"Variables are a mapping of names, not {quoted(variables)}.")
        if not isinstance(request, str):
            return self._read(request, dialect, variables)
        key = request if dialect == self.dialect else (request, dialect)
        if plan := self.plans.get(key):
            return plan
        plan = self._read(request, dialect, variables)
        if not has_variables(request) and len(request) < _LONGEST_REMEMBERED:
            _keep(self.plans, key, plan)
        return plan

    def plan_for_log(self, request: Request, dialect: str, variables: Variables) -> Plan:
        """A logged roll often has a new reason, so only its chances are remembered, by its gist."""
        plan = self._read(request, dialect_named(dialect), variables)
        if not isinstance(request, str):
            limits.check_length(plan.subject.text)  # The log's text must read back later.
        if chances := self._chances.get(gist := plan.gist):
            plan.chances = chances
        elif len(plan.subject.text) < _LONGEST_REMEMBERED:
            _keep(self._chances, gist, plan.chances)
        return plan

    def forget(self) -> None:
        """For when the tables have changed."""
        self.plans.clear()
        self._chances.clear()

    def _read(self, request: Request, dialect: str, variables: Variables | None) -> Plan:
        if not isinstance(request, str):
            return self._rule_plan(request, dialect, variables or {})
        limits.check_length(request)
        if names_a_rule(request):
            return self._rule_plan(request, dialect, variables or {})
        if self.files and (spelled := self.catalog.by_heading(request)):
            return self._rule_plan(spelled, dialect, variables or {})
        return self._notation_plan(request, dialect, variables)

    def _notation_plan(self, text: str, dialect: str, variables: Variables | None) -> Plan:
        try:
            return NotationPlan(parse_pasted(text, dialect, variables))
        except InvalidNotation as error:
            is_respelled = any(getattr(r, "word", "") == text.strip() for r in error.remedies)
            word = None if is_respelled else _FIRST_WORD.match(text)
            if word and error.place == word.start(1):
                self.catalog.refuse_heading(text)
                if hint := self.catalog.suggestion(word[1]):
                    problem = f"{quoted(word[1])} is neither dice nor a rule."
                    raise InvalidRequest(problem, hint) from None
            raise

    def _rule_plan(self, request: object, dialect: str, variables: Variables) -> Plan:
        from rollwright.request.arguments import read_call, split_words
        from rollwright.request.rule_plans import RulePlan
        from rollwright.rules.kinds import Scope

        scope = Scope(dialect, variables, adds=True)
        if isinstance(request, str):
            text, reason = split_reason(request)
            name, *words = split_words(text)
            return RulePlan(read_call(self.catalog.rule(name), words, scope, reason))
        return RulePlan(self.call(request).read(scope))

    @staticmethod
    def call(request: object) -> "Call":
        """A request that isn't text."""
        from rollwright.rules.definition import Call, Rule

        call = request.given() if isinstance(request, Rule) else request
        if not isinstance(call, Call):
            raise InvalidRequest(
                f"A request is text, or a rule's `.given(...)`, not {quoted(repr(type(call)))}."
            )
        return call
