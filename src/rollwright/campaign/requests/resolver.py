"""A request, resolved against the sheets into the calls that the engine runs."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

from rollwright import limits
from rollwright.campaign.characters.names import LONGEST_NAME, name_key
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import (
    Binding,
    BoundSide,
    Known,
    Participant,
    check_named_once,
    from_sheets,
    one_for_each,
)
from rollwright.campaign.requests.citations import as_hers, cited, cites_self
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.house import house_defaults, without_rivals
from rollwright.campaign.requests.named_rolls import armed, joined, supplied
from rollwright.campaign.requests.parser import Mention, Said, hear, request_of
from rollwright.campaign.requests.personal import Personal
from rollwright.campaign.requests.remarks import conditions, passed_over
from rollwright.campaign.requests.request import Asked, CampaignRequest
from rollwright.campaign.requests.rewording import reworded
from rollwright.campaign.storage.store import HOUSE
from rollwright.errors import AmbiguousRequest, IllegalRequest, InvalidRequest
from rollwright.notation.expression import reads_as_notation
from rollwright.notation.macros import stand_ins
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.request.plans import Plan
from rollwright.request.reader import names_a_rule
from rollwright.rules.definition import Call, Rule
from rollwright.rules.game import TABLES
from rollwright.rules.kinds import Scope
from rollwright.words import kebab, listed, printable, quoted

_SELF = re.compile(r"@self\.\w+(?:-[^\W\d]\w*)*", re.IGNORECASE)  # Known only when it is rolled.
_NOTATION_WORDS = ("df", "min", "max", "abs", "floor", "ceil", "round")


class Resolved(NamedTuple):
    """One roll to make: a call, or notation.

    `sides` has the keys of those who roll, and of those it is against. `cites` has the keys of
    those whose values it takes as `@name.field`.
    """

    request: Call | str
    dialect: str
    variables: Mapping[str, Any] = {}
    sides: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    title: str = ""
    cites: tuple[str, ...] = ()
    stated: Collection[str] = ()  # The parameters that the request itself gives.
    remarks: Sequence[str] = ()

    def plan(self, context: Context) -> Plan:
        return context.engine.reader.plan_for_log(self.request, self.dialect, self.variables)


class _Turnout(NamedTuple):
    """Who takes part in a rule, and what the request says of it."""

    rollers: list[Participant]
    opponents: list[Participant]
    attributes: list[str]
    given: dict[str, Any]
    variables: dict[str, Any]
    armed_with: Collection[str] = ()  # The parameters that only a roll of her own has given.
    cites: tuple[str, ...] = ()  # The others whose values that roll takes.


class Resolver:
    """Keep it for one transaction. What is `varied` is left out, for a sweep to fill in."""

    def __init__(
        self, context: Context, varied: Collection[str] = (), speaker: str | None = None
    ) -> None:
        context.tables.refresh()
        self._context, self._varied = context, varied
        self._party, self._fields = context.party(speaker), context.fields
        self._saved = context.saved()

    def resolve(
        self, request: Asked, dialect: str, assigned: Member | None = None
    ) -> list[Resolved]:
        """A character who is `assigned` a rule takes part in it. Plain dice only bear her name."""
        if isinstance(request, CampaignRequest):
            return self._of_value(request, dialect, assigned)
        limits.check_length(request)
        if spelled := self._by_heading(request):
            with suppress(InvalidRequest, AmbiguousRequest):  # `loot 2` has a meaning already.
                rolls = self._of_text(request, dialect, assigned)
                if self._saved_at_start(request) or not isinstance(rolls[0].request, str):
                    return rolls
        return self._of_text(spelled or request, dialect, assigned)

    def _by_heading(self, text: str) -> str | None:
        """A table's short name is left as it is, since it may be a rule's name too."""
        spelled = self._context.engine.reader.catalog.by_heading(text)
        is_short = spelled and spelled.split()[0] in (
            text.split()[0],
            f"{TABLES}.{text.split()[0]}",
        )
        return None if is_short else spelled

    def _of_text(self, request: str, dialect: str, assigned: Member | None) -> list[Resolved]:
        text, more = request, ""
        if found := self._saved_at_start(request):
            saved, more = found
            text, dialect = saved["request"], saved["dialect"]
        elif meant := reworded(text, self._context, self._party, partial(self._reads, dialect)):
            return self.resolve(meant, dialect, assigned)
        if (rule := self._rule_at_start(text)) is None:
            dice, mark, comment = text.partition("#")  # More words must not end up in a comment.
            text = f"{dice.rstrip()} {more} {mark}{comment}".rstrip() if more else text
            return [self._notation(text, dialect, assigned)]
        said = self._hear(rule, text, dialect)
        said = said.then(self._hear(rule, f"{rule.name} {more}", dialect)) if more else said
        if roller := assigned or (self._party.speaker if said.lacks_roller(rule) else None):
            said = said.joined_by(roller)
        return self.bind(rule, dialect, request_of(rule, said, self._varied))

    def bind(
        self, rule: Rule[..., Any], dialect: str, *requests: CampaignRequest
    ) -> list[Resolved]:
        """Later requests add to the first. Arguments come before sheets, then house rules."""
        personal = Personal(rule, self._party)
        given, variables, cites = self._arguments(rule, requests, personal)
        reason = next((request.reason for request in reversed(requests) if request.reason), "")
        reason = printable(" ".join(reason.split()))
        rollers, opponents = (
            [self._participant(*one) for request in requests for one in request.side(place)]
            for place in (0, 1)
        )
        attributes = [self._fields.key(key) for request in requests for key in request.attributes]
        start = _Turnout(rollers, opponents, attributes, given, variables)
        rolls = [
            roll._replace(cites=(*cites, *turnout.cites))
            for turnout in self._each_her_own(rule, dialect, start)
            for roll in self._bound(rule, dialect, turnout, personal, reason)
        ]
        personal.check_placed()
        return rolls

    def _with_weapon_passed_back(self, rule: Rule[..., Any], start: _Turnout) -> _Turnout:
        """In `to-hit myra vs gruff with sword`, the sword is Myra's."""
        party, keys = self._party, [key for one in start.opponents for key in one.attributes]
        keys = [
            key for key in keys if not (self._fields.is_attribute(key) or party.has_numbers(key))
        ]
        if not (named := [key for key in dict.fromkeys(keys) if party.rule_named(key) is rule]):
            return start
        return start._replace(
            rollers=[one._replace(attributes=(*one.attributes, *named)) for one in start.rollers],
            opponents=[
                one._replace(attributes=tuple(k for k in one.attributes if k not in named))
                for one in start.opponents
            ],
            attributes=[*start.attributes, *named],
        )

    def _each_her_own(
        self, rule: Rule[..., Any], dialect: str, start: _Turnout
    ) -> Iterator[_Turnout]:
        """A roll of her own, or `@self`, gives each who rolls other arguments."""
        start = self._with_weapon_passed_back(rule, start)
        party, rollers = self._party, start.rollers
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
        varied = set(map(kebab, self._varied))
        for first, *others in [rollers] if together else ([one] for one in rollers):
            attributes = dict.fromkeys(first.attributes or start.attributes or said)
            first = first._replace(attributes=tuple(attributes))
            first, hers, variables, cites = armed(rule, first, party, dialect)
            hers = {name: text for name, text in hers.items() if kebab(name) not in varied}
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
                variables,
                hers.keys() - start.given.keys(),
                cites,
            )

    def _bound(
        self,
        rule: Rule[..., Any],
        dialect: str,
        turnout: _Turnout,
        personal: Personal,
        reason: str,
    ) -> Iterator[Resolved]:
        rollers, opponents, attributes, given, variables, armed_with, _ = turnout
        varied = set(map(kebab, self._varied))
        left_out = [p.name for p in rule.signature.parameters.values() if p.key in varied]
        house = house_defaults(self._context.game, rule, self._context.store.things(HOUSE))
        house = without_rivals(rule, house, [*given, *left_out])
        settled = {name: value for name, value in house.items() if name not in left_out} | given
        known = Known(rule, settled, left_out, Scope(dialect, variables, adds=True))
        binding = Binding(rule, self._fields, given, left_out, known)
        for ours, theirs in binding.rolls([rollers, opponents], attributes):
            own = personal.arguments(ours, theirs)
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

    def mentions(self, text: str, dialect: str) -> list[list[str]]:
        """The keys of each character or team that a request names, for saving it.

        A saved rule may lack words that are added when it is rolled, but notation must read.
        """
        limits.check_length(text)
        if name_key("".join(text.split()[:1])) in self._saved:
            raise InvalidRequest("A saved request can't start with another. Spell it out.")
        rule = self._rule_at_start(text)
        cites = cited(_SELF.sub("1", text), self._party, self._fields, rule is None).keys
        if rule is None:
            dice = self.resolve(_SELF.sub("1", text), dialect)[0]
            dice._replace(variables={**stand_ins(text), **dice.variables}).plan(self._context)
            return [[key] for key in cites]
        said, personal = self._hear(rule, text, dialect), Personal(rule, self._party)
        for name, value in said.arguments.items():
            personal.take(rule.signature.parameters[name], value)
        groups = (p.members for p in said.phrases if isinstance(p, Mention) and not p.is_everyone)
        singles = ([key] for key in (*cites, *personal.keys()))
        return [*([member.key for member in group] for group in groups), *singles]

    def left_open(self) -> dict[str, dict[str, Any]]:
        """For each saved request of a rule: that `rule`, and the `parameters` still to be given.

        Those that the sheets of its own characters fill are not among them.
        """
        found = {}
        for key, saved in self._saved.items():
            with suppress(InvalidRequest, AmbiguousRequest):  # Rolling it says what is wrong.
                if (rule := self._rule_at_start(saved["request"])) is None:
                    continue
                said = request_of(rule, self._hear(rule, saved["request"], saved["dialect"]), ())
                named = (side for place, side in enumerate(from_sheets(rule)) if said.side(place))
                settled = {*map(kebab, said.arguments), *(p.key for side in named for p in side)}
                theirs = (own for place in (0, 1) for _, own in said.side(place))
                for name, own in said.side(0)[:1]:
                    hers = supplied(self._party.exactly(name), self._party, saved["dialect"])
                    settled.update(*(hers.get(one, ()) for one in (*own, *said.attributes)))
                found[key] = {
                    "rule": rule.name,
                    "parameters": [p.key for p in rule.signature.listed if p.key not in settled],
                    "attributes": [*said.attributes, *(one for own in theirs for one in own)],
                }
        return found

    def _reads(self, dialect: str, text: str) -> bool:
        """Whether its rule can take these words and people. It may still lack a value."""
        with suppress(InvalidRequest, AmbiguousRequest, IllegalRequest):
            return bool(self.resolve(text, dialect))
        return False

    def _of_value(
        self, request: CampaignRequest, dialect: str, assigned: Member | None
    ) -> list[Resolved]:
        limits.check_length(str(request))
        parts = [request, CampaignRequest(request.rule, [[assigned.key] if assigned else []])]
        if (saved := self._saved_as(request.rule)) is None:
            return self.bind(
                self._rule(request.rule) or self._no_rule(request.rule), dialect, *parts
            )
        text, dialect = saved["request"], saved["dialect"]
        if (rule := self._rule_at_start(text)) is not None:
            start = request_of(rule, self._hear(rule, text, dialect), self._varied)
            return self.bind(rule, dialect, start, *parts)
        if request.reason:
            text = f"{text.partition('#')[0].rstrip()} # {' '.join(request.reason.split())}"
        people = [self._participant(*one) for part in parts for one in part.side(0)]
        if (
            request.side(1)
            or request.attributes
            or request.arguments
            or any(one.attributes for one in people)
        ):
            raise InvalidRequest(f"{quoted(request.rule)} is plain dice. Name only who rolls them.")
        if len(people) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "people in one roll")
        rolls = [self._notation(text, dialect, one.member) for one in people]
        return rolls or [self._notation(text, dialect, None)]

    def _notation(self, text: str, dialect: str, roller: Member | None) -> Resolved:
        text, variables, keys = cited(text, self._party, self._fields, True, roller)
        members = [roller] if roller else [one for key in keys for one in self._party.named(key)]
        sides = (tuple(member.key for member in members), ())
        title = listed((member.name for member in members), "and")
        remarks = conditions(self._party, members)
        return Resolved(text, dialect, self._unvaried(variables), sides, title, keys, (), remarks)

    def _arguments(
        self, rule: Rule[..., Any], requests: Collection[CampaignRequest], personal: Personal
    ) -> tuple[dict[str, Any], dict[str, Any], tuple[str, ...]]:
        """By their parameters' names, with the values that they cite and whose those are."""
        given, variables, cites = {}, dict[str, Any](), list[str]()
        ours = {name_key(name) for request in requests for name, _ in request.side(0)}
        together = len(ours) > 1 and any(map(one_for_each, from_sheets(rule)[0]))
        stated = (item for request in requests for item in request.arguments.items())
        latest = {rule.signature.parameter(key).name: v for key, v in stated if v is not None}
        values = {rule.signature.taker(name, v).name: v for name, v in latest.items()}
        for name, value in values.items():
            parameter = rule.signature.parameters[name]
            if together and cites_self(value, self._party):  # Each has her own, whoever leads.
                each = {k: cited(as_hers(value, k), self._party, self._fields, False) for k in ours}
                variables |= {n: v for one in each.values() for n, v in one.variables.items()}
                cites += sorted({key for one in each.values() for key in one.keys} - ours)
                value = {key: one.text for key, one in each.items()}
                parameter = rule.signature.taker(name, value)
                if not personal.take(parameter, value):
                    raise InvalidRequest(f"Whose `@self` is in `{parameter.key}`? Type her name.")
                continue
            if type(value) is str:
                value, cited_values, keys = cited(value, self._party, self._fields, False)
                variables |= cited_values
                cites += keys
                # `adjustment=@keen.lockpicking` is Keen's own, even if another turns out to lead.
                is_hers = value.startswith("@") and len(ours) > 1 and keys and keys[0] in ours
                value = {keys[0]: value} if is_hers and personal.is_shared(parameter) else value
            if not personal.take(parameter, value):
                given[name] = value
        return given, self._unvaried(variables), tuple(cites)

    def _participant(self, name: str, attributes: Collection[str]) -> Participant:
        return Participant(self._party.exactly(name), tuple(map(self._fields.key, attributes)))

    def _unvaried(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        names = {name.removeprefix("@").casefold() for name in self._varied}
        return {name: value for name, value in variables.items() if name not in names}

    def _hear(self, rule: Rule[..., Any], text: str, dialect: str) -> Said:
        return hear(rule, text, dialect, self._party, self._fields)

    def _saved_at_start(self, text: str) -> tuple[Any, str] | None:
        """The saved request with the longest name that the text starts with, and the rest."""
        words = text.split()
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            # The key drops marks, but the `-2` of `stab -2` is no part of a name.
            is_name = all(word[0] not in "+-−–*/@(" and "=" not in word for word in words[:length])
            if is_name and (saved := self._saved_as(" ".join(words[:length]))):
                return saved, " ".join(words[length:])
        return None

    def _saved_as(self, name: str) -> Any:
        if name_key(name) not in self._saved or reads_as_notation(name):
            return None
        if rival := self._context.rivals_of(name):
            raise AmbiguousRequest(
                f"{quoted(name)} is both a saved request and {quoted(rival[0].name)}. "
                "Type the rule's whole name, or save the request under another."
            )
        return self._saved[name_key(name)]

    def _rule_at_start(self, text: str) -> Rule[..., Any] | None:
        """None for what may be notation, which has its own messages."""
        word = "".join(text.split()[:1])
        if (rule := self._rule(word)) or reads_as_notation(word):
            return rule
        is_word = len(word) > 2 and word.replace("-", "").replace("_", "").isalpha()
        if is_word and not word.lower().startswith(_NOTATION_WORDS):
            self._context.engine.reader.catalog.refuse_heading(text)
            self._no_rule(word)
        return None

    def _rule(self, word: str) -> Rule[..., Any] | None:
        if names_a_rule(word):
            return self._context.engine.reader.catalog.rule(word)
        found = self._context.rules_called(word)
        if len(found) > 1:
            whole = DidYouMean(word, tuple(rule.name for rule in found))
            raise AmbiguousRequest(f"{quoted(word)} is the name of several rules.", whole)
        return found[0] if found and not reads_as_notation(word) else None

    def _no_rule(self, word: str) -> NoReturn:
        rules = [name.partition(".")[2] for game in self._context.games() for name in game.rules]
        is_name = self._party.called(name_key(word))
        near = None if is_name else did_you_mean(word, [*rules, *self._saved])
        others = f"one of {listed(rules[:20])}" if rules else "a rule such as `olde.check`"
        problem = f"{quoted(word)} is not a rule of this campaign"
        raise InvalidRequest(
            f"{problem}, and nothing after it is hers to roll." if is_name else f"{problem}.",
            near or f"A request starts with dice, a saved request, or {others}.",
        )


def _keys(side: BoundSide) -> tuple[str, ...]:
    return tuple(one.member.key for one in side.people)


def _title(ours: BoundSide, theirs: BoundSide) -> str:
    title = " against ".join(filter(None, map(_described, (ours, theirs))))
    return f"Against {title}" if theirs.people and not ours.people else title


def _described(side: BoundSide) -> str:
    """`Myra and Gruff (PSTR)`."""
    names = [one.member.name for one in side.people]
    shown = [one.using or " and ".join(map(str.upper, one.attributes)) for one in side.people]
    if len(set(shown)) > 1:
        return listed((f"{n} ({s})" if s else n for n, s in zip(names, shown, strict=True)), "and")
    return f"{listed(names, 'and')} ({shown[0]})" if any(shown) else listed(names, "and")
