"""The rolls that a request for a rule stands for: who takes part in each, and with what."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rollwright import limits
from rollwright.campaign.characters.names import name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.requests.binding import (
    Binding,
    BoundSide,
    Known,
    Participant,
    check_named_once,
    from_sheets,
    one_for_each,
)
from rollwright.campaign.requests.citations import cited, cites_self
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.house import house_defaults, without_rivals
from rollwright.campaign.requests.named_rolls import armed, joined
from rollwright.campaign.requests.personal import Personal
from rollwright.campaign.requests.remarks import conditions, passed_over
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.storage.store import HOUSE
from rollwright.errors import InvalidRequest
from rollwright.rules.definition import Call, Rule
from rollwright.rules.kinds import Scope
from rollwright.words import kebab, listed, printable, quoted


class _Turnout(NamedTuple):
    """Who takes part in a rule, and what the request says of it."""

    rollers: list[Participant]
    opponents: list[Participant]
    attributes: list[str]
    given: dict[str, Any]
    variables: dict[str, Any]
    armed_with: Collection[str] = ()  # The parameters that only a roll of her own has given.
    cites: tuple[str, ...] = ()  # The others whose values that roll takes.


class RuleRolls:
    """It serves one request. What is `varied` is left out, for a sweep to fill in."""

    def __init__(
        self,
        context: Context,
        party: Party,
        rule: Rule[..., Any],
        dialect: str,
        varied: Collection[str],
    ) -> None:
        self._context, self._party, self._fields = context, party, party.fields
        self._rule, self._dialect, self._personal = rule, dialect, Personal(rule, party)
        self._varied, self._varied_keys = varied, set(map(kebab, varied))

    def of(self, requests: Sequence[CampaignRequest]) -> list[Resolved]:
        """Later requests add to the first. Arguments come before sheets, then house rules."""
        given, variables, cites = self._arguments(requests)
        reason = next((request.reason for request in reversed(requests) if request.reason), "")
        reason = printable(" ".join(reason.split()))
        rollers, opponents = (
            [participant(self._party, *one) for request in requests for one in request.side(place)]
            for place in (0, 1)
        )
        attributes = [self._fields.key(key) for request in requests for key in request.attributes]
        start = _Turnout(rollers, opponents, attributes, given, variables)
        rolls = [
            roll._replace(cites=(*cites, *turnout.cites))
            for turnout in self._each_her_own(start)
            for roll in self._bound(turnout, reason)
        ]
        self._personal.check_placed()
        return rolls

    def _with_weapon_passed_back(self, start: _Turnout) -> _Turnout:
        """In `to-hit myra vs gruff with sword`, the sword is Myra's."""
        party, keys = self._party, [key for one in start.opponents for key in one.attributes]
        keys = [
            key for key in keys if not (self._fields.is_attribute(key) or party.has_numbers(key))
        ]
        if not (
            named := [key for key in dict.fromkeys(keys) if party.rule_named(key) is self._rule]
        ):
            return start
        return start._replace(
            rollers=[one._replace(attributes=(*one.attributes, *named)) for one in start.rollers],
            opponents=[
                one._replace(attributes=tuple(k for k in one.attributes if k not in named))
                for one in start.opponents
            ],
            attributes=[*start.attributes, *named],
        )

    def _each_her_own(self, start: _Turnout) -> Iterator[_Turnout]:
        """A roll of her own, or `@self`, gives each who rolls other arguments."""
        start = self._with_weapon_passed_back(start)
        rule, dialect, party, rollers = self._rule, self._dialect, self._party, start.rollers
        said = [*start.attributes, *(key for one in rollers for key in one.attributes)]
        own = [name for name, value in start.given.items() if cites_self(value, party)]
        if not own and not any(party.rule_named(key) is rule for key in said):
            yield start
            return
        if not rollers:
            raise InvalidRequest(f"Whose {quoted(said[0] if said else '@self')}? Name a character.")
        if len(rollers) * max(len(start.opponents), 1) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "people in one roll")
        check_named_once([one.member.key for one in (*rollers, *start.opponents)])
        together = any(map(one_for_each, from_sheets(rule)[0]))
        for first, *others in [rollers] if together else ([one] for one in rollers):
            attributes = dict.fromkeys(first.attributes or start.attributes or said)
            first = first._replace(attributes=tuple(attributes))
            first, hers, variables, cites = armed(rule, first, party, dialect)
            hers = {
                name: text for name, text in hers.items() if kebab(name) not in self._varied_keys
            }
            given, variables = dict(start.given), start.variables | variables
            for name in own:
                given[name], more, _ = cited(given[name], party, self._fields, False, first.member)
                variables |= more
            given = joined(rule, hers, given, Scope(dialect, variables, adds=True))
            yield _Turnout(
                [first, *others],
                start.opponents,
                [],
                given,
                unvaried(variables, self._varied),
                hers.keys() - start.given.keys(),
                cites,
            )

    def _bound(self, turnout: _Turnout, reason: str) -> Iterator[Resolved]:
        rule, dialect = self._rule, self._dialect
        rollers, opponents, attributes, given, variables, armed_with, _ = turnout
        left_out = [
            p.name for p in rule.signature.parameters.values() if p.key in self._varied_keys
        ]
        house = house_defaults(self._context.game, rule, self._context.store.things(HOUSE))
        house = without_rivals(rule, house, [*given, *left_out])
        settled = {name: value for name, value in house.items() if name not in left_out} | given
        known = Known(rule, settled, left_out, Scope(dialect, variables, adds=True))
        binding = Binding(rule, self._fields, given, left_out, known)
        for ours, theirs in binding.rolls([rollers, opponents], attributes):
            own = self._personal.arguments(ours, theirs)
            hers = {name: given[name] for name in own if name in armed_with}
            own = joined(rule, hers, own, Scope(dialect, variables, adds=True))
            if twice := (own.keys() & given.keys()) - hers.keys():
                raise InvalidRequest(f"Give {quoted(kebab(min(twice)))} by name for all, or none.")
            call = Call(rule, {**settled, **ours.arguments, **theirs.arguments, **own}, reason)
            members = [one.member for side in (ours, theirs) for one in side.people]
            remarks = [
                *conditions(self._party, members),
                *binding.doubts(members),
                *passed_over(rule, ours, [*given, *own]),
            ]
            if len(ours.people) > 1 and ours.people[0].member != rollers[0].member:
                remarks.append(f"{members[0].name} leads, since her score is the highest.")
            sides, title = (_keys(ours), _keys(theirs)), _title(ours, theirs)
            yield Resolved(call, dialect, variables, sides, title, (), [*given, *own], remarks)

    def _arguments(
        self, requests: Collection[CampaignRequest]
    ) -> tuple[dict[str, Any], dict[str, Any], tuple[str, ...]]:
        """By their parameters' names, with the values that they cite and whose those are."""
        rule, personal = self._rule, self._personal
        given, variables, cites = {}, dict[str, Any](), list[str]()
        ours = {name_key(name) for request in requests for name, _ in request.side(0)}
        together = len(ours) > 1 and any(map(one_for_each, from_sheets(rule)[0]))
        stated = (item for request in requests for item in request.arguments.items())
        latest = {rule.signature.parameter(key).name: v for key, v in stated if v is not None}
        values = {rule.signature.taker(name, v).name: v for name, v in latest.items()}
        for name, value in values.items():
            parameter = rule.signature.parameters[name]
            has_self = cites_self(value, self._party)
            may_be_theirs = has_self or isinstance(value, Mapping)
            pairs = personal.by_name(parameter, value) if may_be_theirs else None
            if pairs is None and together and has_self:  # Each has her own, whoever leads.
                each = dict.fromkeys(sorted(ours), value)
                parameter = rule.signature.taker(name, each)
                if (pairs := personal.by_name(parameter, each)) is None:
                    raise InvalidRequest(f"Whose `@self` is in `{parameter.key}`? Type her name.")
            if pairs is not None:
                for member, own in pairs:
                    if type(own) is str:
                        own, more, keys = cited(own, self._party, self._fields, False, member)
                        variables |= more
                        cites += [key for key in keys if key != member.key]
                    personal.keep(parameter, member, own)
                continue
            if type(value) is str:
                value, cited_values, keys = cited(value, self._party, self._fields, False)
                variables |= {} if has_self else cited_values  # It is cited again for each.
                cites += keys
                # `adjustment=@keen.lockpicking` is Keen's own, even if another turns out to lead.
                is_hers = value.startswith("@") and len(ours) > 1 and keys and keys[0] in ours
                value = {keys[0]: value} if is_hers and personal.is_shared(parameter) else value
            if not personal.take(parameter, value):
                given[name] = value
        return given, unvaried(variables, self._varied), tuple(cites)


def participant(party: Party, name: str, attributes: Collection[str]) -> Participant:
    return Participant(party.exactly(name), tuple(map(party.fields.key, attributes)))


def unvaried(variables: Mapping[str, Any], varied: Collection[str]) -> dict[str, Any]:
    names = {name.removeprefix("@").casefold() for name in varied}
    return {name: value for name, value in variables.items() if name not in names}


def _keys(side: BoundSide) -> tuple[str, ...]:
    return tuple(one.member.key for one in side.people)


def _title(ours: BoundSide, theirs: BoundSide) -> str:
    title = " against ".join(filter(None, map(_described, (ours, theirs))))
    return f"Against {title}" if theirs.people and not ours.people else title


def _described(side: BoundSide) -> str:
    """`Myra and Gruff (PSTR)`."""
    names = [one.member.name for one in side.people]
    shown = [one.using or _attributes(one) for one in side.people]
    if len(set(shown)) > 1:
        return listed((f"{n} ({s})" if s else n for n, s in zip(names, shown, strict=True)), "and")
    return f"{listed(names, 'and')} ({shown[0]})" if any(shown) else listed(names, "and")


def _attributes(one: Participant) -> str:
    return " and ".join(key.upper().replace("-", " ") for key in one.attributes)
