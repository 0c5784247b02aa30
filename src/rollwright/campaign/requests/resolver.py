"""A request, resolved against the sheets into the calls that the engine runs."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from rollwright import limits
from rollwright.campaign.characters.names import LONGEST_NAME, name_key
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import from_sheets
from rollwright.campaign.requests.citations import cited
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.named_rolls import supplied
from rollwright.campaign.requests.parser import hear
from rollwright.campaign.requests.personal import Personal
from rollwright.campaign.requests.remarks import conditions
from rollwright.campaign.requests.request import Asked, CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.requests.rewording import reworded
from rollwright.campaign.requests.rule_rolls import RuleRolls, participant, unvaried
from rollwright.campaign.requests.said import Mention, Said
from rollwright.campaign.requests.saved_dice import (
    answers_to,
    form_of,
    hear_more,
    needs_roller,
    with_more,
)
from rollwright.campaign.requests.sides import request_of
from rollwright.errors import AmbiguousRequest, IllegalRequest, InvalidRequest
from rollwright.notation.expression import OURS, reads_as_notation
from rollwright.notation.macros import has_macros, split_comment, stand_ins
from rollwright.notation.vocabulary import LABEL
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.request.reader import names_a_rule
from rollwright.rules.definition import Rule
from rollwright.rules.game import TABLES
from rollwright.words import kebab, listed, quoted

_SELF = re.compile(r"@self\.\w+(?:-[^\W\d]\w*)*", re.IGNORECASE)  # Known only when it is rolled.
_PAST_A_NAME = re.compile(r" # \D| [#<>≤≥×÷]$")
_NOTATION_WORDS = ("df", "min", "max", "abs", "floor", "ceil", "round")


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
            if not more or self._is_more_dice(text, more, dialect):
                return [self._notation(with_more(text, more), dialect, assigned)]
            asked, more = hear_more(request.split()[0], text, more, self._party)
            return self._saved_dice(with_more(text, more), dialect, asked, assigned)
        said = self._hear(rule, text, dialect)
        said = said.then(self._hear(rule, f"{rule.name} {more}", dialect)) if more else said
        if roller := assigned or (self._party.speaker if said.lacks_roller(rule) else None):
            said = said.joined_by(roller)
        rolls = self.bind(rule, dialect, request_of(rule, said, self._varied))
        return [roll._replace(remarks=[*roll.remarks, *said.remarks]) for roll in rolls]

    def bind(
        self, rule: Rule[..., Any], dialect: str, *requests: CampaignRequest
    ) -> list[Resolved]:
        return RuleRolls(self._context, self._party, rule, dialect, self._varied).of(requests)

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
        groups = (p.members for p in said.phrases if isinstance(p, Mention) and not p.is_group_word)
        singles = ([key] for key in (*cites, *personal.keys()))
        return [*([member.key for member in group] for group in groups), *singles]

    def left_open(self) -> dict[str, dict[str, Any]]:
        """For each saved request of a rule: that `rule`, and the `parameters` still to be given.

        Those that the sheets of its own characters fill are not among them. Dice that leave
        something open have the `queries` to answer, and `needs_roller`.
        """
        found: dict[str, dict[str, Any]] = {}
        for key, saved in self._saved.items():
            with suppress(InvalidRequest, AmbiguousRequest):  # Rolling it says what is wrong.
                if (rule := self._rule_at_start(saved["request"])) is None:
                    form, is_hers = form_of(saved["request"]), needs_roller(saved["request"])
                    if form["properties"] or is_hers:
                        found[key] = {"queries": form, "needs_roller": is_hers}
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
        with suppress(InvalidRequest, AmbiguousRequest, IllegalRequest):
            return all(
                roll.plan(self._context).subject.text for roll in self.resolve(text, dialect)
            )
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
        return self._saved_dice(text, dialect, request, assigned)

    def _is_more_dice(self, dice: str, more: str, dialect: str) -> bool:
        """Such as `x 2`, whoever is called X. Another tool's dice may take any words after them."""
        is_plain = not (has_macros(dice) or needs_roller(dice))
        could_be = dialect != OURS or (more[0].isalpha() and not LABEL.match(more))
        return could_be and is_plain and self._reads(dialect, with_more(dice, more))

    def _saved_dice(
        self, text: str, dialect: str, request: CampaignRequest, assigned: Member | None
    ) -> list[Resolved]:
        answers = unvaried(answers_to(text, request), self._varied)
        if request.reason:
            text = f"{split_comment(text)[0]} # {' '.join(request.reason.split())}"
        named = [*request.side(0), *([(assigned.key, ())] if assigned else [])]
        people = [participant(self._party, *one) for one in named]
        if request.side(1) or request.attributes or any(one.attributes for one in people):
            raise InvalidRequest(f"{quoted(request.rule)} is plain dice. Name only who rolls them.")
        if len(people) > limits.PEOPLE:
            raise limits.past(limits.PEOPLE, "people in one roll")
        rolls = [self._notation(text, dialect, one.member, answers) for one in people]
        return rolls or [self._notation(text, dialect, None, answers)]

    def _notation(
        self, text: str, dialect: str, roller: Member | None, answers: Mapping[str, str] = {}
    ) -> Resolved:
        text, variables, keys = cited(text, self._party, self._fields, True, roller)
        for prompt, answer in answers.items():
            hers = cited(answer, self._party, self._fields, True, roller)
            variables |= {**hers.variables, prompt: hers.text}
            keys = tuple(dict.fromkeys([*keys, *hers.keys]))
        members = [roller] if roller else [one for key in keys for one in self._party.named(key)]
        sides = (tuple(member.key for member in members), ())
        title = listed((member.name for member in members), "and")
        remarks = conditions(self._party, members)
        return Resolved(
            text, dialect, unvaried(variables, self._varied), sides, title, keys, (), remarks
        )

    def _hear(self, rule: Rule[..., Any], text: str, dialect: str) -> Said:
        return hear(rule, text, dialect, self._party)

    def _saved_at_start(self, text: str) -> tuple[Any, str] | None:
        """The saved request with the longest name that the text starts with, and the rest."""
        words = text.split()
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            # The key drops marks, but the `-2` of `stab -2` is no part of a name.
            is_name = all(word[0] not in "+-−–*/@(" and "=" not in word for word in words[:length])
            name = " ".join(words[:length])
            if is_name and not _PAST_A_NAME.search(name) and (saved := self._saved_as(name)):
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
