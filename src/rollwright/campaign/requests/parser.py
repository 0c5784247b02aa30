"""The words of a request as people say them, read into a `CampaignRequest`.

This is the only place that decides whether a word is a name, an attribute or an argument.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from rollwright.campaign.characters.names import EXCEPT, LONGEST_NAME, ME, VERSUS, name_key
from rollwright.campaign.characters.party import LIST_THE_PARTY, Party, without
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import check_named_once, from_sheets, one_for_each
from rollwright.campaign.requests.citations import cited
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.errors import AmbiguousRequest, InvalidRequest, UnknownWord
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.request.arguments import meanings_of, read_words, split_words
from rollwright.request.reader import split_reason
from rollwright.rules.definition import Rule
from rollwright.rules.kinds import Scope
from rollwright.words import kebab, quoted

_JOINERS = ("and", "&", "with")
_FILLERS = (*_JOINERS, "for", "using", "the")


class Mention(NamedTuple):
    """A character, a team or everyone. After `and`, she is `joined` to the side before her."""

    members: list[Member]
    joined: bool = False
    is_group_word: bool = False


class Attribute(NamedTuple):
    key: str


class Versus(NamedTuple):
    pass


# What the campaign doesn't know stays a word, for the rule to read.
Phrase = Mention | Attribute | Versus | str


class Said(NamedTuple):
    """The text given for each parameter, and all the phrases in their order."""

    arguments: Mapping[str, str]
    phrases: Sequence[Phrase]
    reason: str = ""

    def then(self, more: "Said") -> "Said":
        """An argument after a saved request takes the place of the saved one."""
        arguments = {**self.arguments, **more.arguments}
        return Said(arguments, [*self.phrases, *more.phrases], more.reason or self.reason)

    def lacks_roller(self, rule: Rule[..., Any]) -> bool:
        """Whether the rule reads the sheet of whoever rolls, and nobody's is named or typed out."""
        ours = takewhile(lambda phrase: not isinstance(phrase, Versus), self.phrases)
        own = from_sheets(rule)[0]
        is_typed_out = any(p.required and p.name in self.arguments for p in own)
        return bool(own) and not is_typed_out and not any(isinstance(p, Mention) for p in ours)

    def joined_by(self, member: Member) -> "Said":
        """With one more among those who roll."""
        phrases = list(self.phrases)
        end = next((p for p, phrase in enumerate(phrases) if isinstance(phrase, Versus)), None)
        phrases.insert(len(phrases) if end is None else end, Mention([member]))
        return self._replace(phrases=phrases)


def hear(rule: Rule[..., Any], text: str, dialect: str, party: Party) -> Said:
    """`text` starts with the rule's name."""
    text, reason = split_reason(text)
    text, variables, _ = cited(text, party, party.fields, is_notation=False)
    scope = Scope(dialect, variables)
    typed = split_words(text)[1:]
    reading = _Phrases(rule, scope, party)
    if reading.is_a_name_in_doubt(typed):
        with suppress(InvalidRequest, AmbiguousRequest):
            said = _said(rule, _Phrases(rule, scope, party, as_before=True), typed, scope)
            if _has_nothing_added(rule, said, party):
                return said._replace(reason=reason)
    try:
        return _said(rule, reading, typed, scope)._replace(reason=reason)
    except UnknownWord as error:
        if name_key(error.word) in ME:
            raise InvalidRequest("No character is `me` here. Pick one, or type her name.") from None
        near = did_you_mean(error.word, [*party.keys(), *party.fields.declared])
        if not near and any(isinstance(remedy, DidYouMean) for remedy in error.remedies):
            raise
        problem = f"{quoted(error.word)} is no character, team, attribute or option here."
        raise InvalidRequest(problem, near or LIST_THE_PARTY) from None


def _said(rule: Rule[..., Any], reading: "_Phrases", typed: list[str], scope: Scope) -> Said:
    phrases, spare = [], len(rule.signature.parameters)
    for phrase in _excepting(reading.read(typed)):
        phrases.append(phrase)
        if (spare := spare - isinstance(phrase, str)) < 0:
            break  # More words than parameters are sure to be refused, whatever follows.
    words = [phrase for phrase in phrases if isinstance(phrase, str)]
    return Said(read_words(rule, words, scope), phrases)


def _has_nothing_added(rule: Rule[..., Any], said: Said, party: Party) -> bool:
    """Whether the request could be rolled before its game gained what the sheet has as `added`."""
    parameters, sheet = rule.signature.parameters, party.fields.sheet
    keys = [one.key for p in said.phrases if isinstance(p, Mention) for one in p.members]
    if any(parameters[name].by_name for name in said.arguments) or len(set(keys)) < len(keys):
        return False
    had_a_sheet = not sheet.added.issuperset(sheet.fields)
    is_typed_out = all(p.name in said.arguments for p in parameters.values() if p.required)
    return had_a_sheet or (is_typed_out and all(type(p) in (str, Mention) for p in said.phrases))


def request_of(rule: Rule[..., Any], said: Said, varied: Collection[str]) -> CampaignRequest:
    settled = {*map(kebab, said.arguments), *map(kebab, varied)}
    sides = list(map(_with_attributes, _two_sides(rule, said.phrases, settled)))
    check_named_once([key for side in sides for key, _ in side])
    taken = {key for side in sides for _, attributes in side for key in attributes}
    loose = [p.key for p in said.phrases if isinstance(p, Attribute) and p.key not in taken]
    return CampaignRequest(rule.name, list(map(dict, sides)), loose, said.arguments, said.reason)


def _excepting(phrases: Iterator[Phrase]) -> Iterator[Phrase]:
    """`everyone except kit and bo` is one mention."""
    group: Mention | None = None
    is_excepting = False
    for phrase in phrases:
        if group and isinstance(phrase, str) and phrase.lower() in EXCEPT and not is_excepting:
            is_excepting = True
        elif group and is_excepting and isinstance(phrase, Mention):
            group = group._replace(members=without(group.members, phrase.members))
        else:
            yield from [group] if group else []
            group, is_excepting = phrase if isinstance(phrase, Mention) else None, False
            yield from [] if group else [phrase]
    yield from [group] if group else []


class _Phrases:
    """`as_before` reads without the words that the game has gained, which may be in a name."""

    def __init__(
        self, rule: Rule[..., Any], scope: Scope, party: Party, as_before: bool = False
    ) -> None:
        self._rule, self._scope, self._party, self._fields = rule, scope, party, party.fields
        self._as_before = as_before
        self._parameters, self._meanings = cache(self._find_parameters), cache(self._find_meanings)

    def is_a_name_in_doubt(self, words: list[str]) -> bool:
        """Whether a word such as `fire` found a character before the game gave it a meaning."""
        added, party = self._fields.sheet.added, self._party
        if not added or self._rule in added:
            return False
        bare = [part.strip() for word in filter(_is_bare, words) for part in word.split(",")]
        phrases = filter(self._is_added, {*bare, *map(" ".join, pairwise(bare))})
        keys = {name_key(word) for phrase in phrases for word in phrase.split()}
        return any(party.called(key) or party.team(key) for key in keys)

    def _is_added(self, word: str) -> bool:
        """A parameter that a rule gains is keyword-only."""
        meanings = meanings_of(self._rule, word, self._scope)
        return self._fields.key(word) in self._fields.added or any(p.by_name for p, _ in meanings)

    def read(self, words: list[str]) -> Iterator[Phrase]:
        words = [part for word in words for part in self._listed(word)]
        place, joined = 0, False
        while place < len(words):
            length, phrase = self._longest(words[place : place + LONGEST_NAME])
            place += length
            if isinstance(phrase, str) and self._is_filler(phrase):
                joined |= phrase.lower() in _JOINERS
            else:
                yield phrase._replace(joined=joined) if isinstance(phrase, Mention) else phrase
                joined = False

    def _is_filler(self, word: str) -> bool:
        return word.lower() in _FILLERS and not self._parameters(word)

    def _listed(self, word: str) -> list[str]:
        """`myra,gruff` is `myra & gruff`, and `Myra:14,Gruff:12` is one word."""
        parts = [part.strip() for part in word.split(",") if part.strip()]
        is_list = len(parts) > 1 and _is_bare(word) and not parts[0].isdigit()
        if is_list and self._meanings(parts[0].split()[0], True):
            return [each for part in parts for each in ("&", part)][1:]
        return [word]

    def _longest(self, words: list[str]) -> tuple[int, Phrase]:
        """Take as many words as make a name: `myra bee`, `mental strength`."""
        run = next((place for place, word in enumerate(words) if _stands_alone(word)), None)
        for length in range(max(len(words[:run]), 1), 0, -1):
            text = " ".join(words[:length]).replace('"', "")
            if not _is_bare(words[0]):
                return 1, words[0]
            as_parameter = self._parameters(text) if length == 1 else []
            # Only a whole name takes in a word of the rule's: `ann hard` is not Ann Hard Luck.
            loosely = not any(map(self._parameters, words[:length] if length > 1 else [text]))
            meanings = self._meanings(text, loosely)
            if as_parameter:  # To a rule that takes no attribute, `dex` can only be `save=dex`.
                meanings = {how: one for how, one in meanings.items() if self._could_use(one)}
            if meanings and len(meanings) + len(as_parameter) > 1:
                each = DidYouMean(text, (*list(meanings)[:12], *as_parameter))
                raise AmbiguousRequest(f"{quoted(text)} could mean several things.", each)
            if meanings:
                return length, next(iter(meanings.values()))
        return 1, words[0]

    def _could_use(self, phrase: Phrase) -> bool:
        if not isinstance(phrase, Attribute) or self._party.rule_named(phrase.key):
            return True
        return self._rule.signature.takes_attribute

    def _find_parameters(self, word: str) -> list[str]:
        """The `key=value`s that a bare word could be to the rule."""
        meanings = meanings_of(self._rule, word, self._scope)
        return [f"{p.key}={value}" for p, value in meanings if not (self._as_before and p.by_name)]

    def _find_meanings(self, text: str, loosely: bool) -> dict[str, Phrase]:
        """Each thing that the text could be, by how to say only that."""
        mark, _, rest = text.rpartition(":")
        mark, key, party = mark.lower(), name_key(rest), self._party
        if rest.lower().endswith(("'s", "’s")) and not (party.called(key) or party.team(key)):
            key = name_key(rest[:-2])
        if text.startswith("@"):
            return {text: Mention([party.one(text[1:])])}
        if text.lstrip("+-−–").isdigit() or mark not in ("", "team", "field"):
            return {}
        if not mark and key in VERSUS:
            return {key: Versus()}
        if not mark and party.is_group_word(key) and not self._is_attribute(key):
            return {key: Mention(party.group(key), is_group_word=True)}
        meanings: dict[str, Phrase] = {}
        if mark != "field" and (team := party.team(key)):
            meanings[f"team:{key}"] = Mention(team)
        if mark != "team" and self._is_attribute(field := self._field(rest)):
            # Somebody may have been called so before the game had such a field.
            is_name = not mark and field in self._fields.added and (meanings or party.called(key))
            if not is_name or party.has_numbers(key) or party.counts(field):
                meanings[f"field:{field}"] = Attribute(field)
        if not mark:
            find = party.called if loosely and not meanings and key not in _FILLERS else party.named
            meanings |= {f"@{m.key}": Mention([m]) for m in find(key)}
        return meanings

    def _field(self, text: str) -> str:
        key = self._fields.key(text)
        return name_key(text) if self._as_before and key in self._fields.added else key

    def _is_attribute(self, key: str) -> bool:
        """Any column of numbers can be rolled against, declared or not."""
        party, fields = self._party, self._fields
        if self._as_before:
            return (fields.is_attribute(key) and key not in fields.added) or party.has_numbers(key)
        return fields.is_attribute(key) or party.has_numbers(key) or bool(party.rule_named(key))


def _stands_alone(word: str) -> bool:
    """It is no part of a longer name, so that `@myra hard` is never somebody else."""
    return '"' in word or word.startswith("@") or word == "&" or not _is_bare(word)


def _is_bare(word: str) -> bool:
    """Not `key=value`, and not a value such as `@myra.dex`."""
    return word.startswith('"') or ("=" not in word and not ("@" in word and "." in word))


def _two_sides(
    rule: Rule[..., Any], phrases: Sequence[Phrase], settled: Collection[str]
) -> tuple[Sequence[Phrase], Sequence[Phrase]]:
    """`settled` has the keys of the parameters that need no sheet."""
    ours, theirs = from_sheets(rule)
    splits = [place for place, phrase in enumerate(phrases) if isinstance(phrase, Versus)]
    if not theirs:
        if splits:
            _check_rivals(rule, phrases, len(splits))
        return phrases, ()
    if len(splits) > 1:
        raise InvalidRequest(f"{rule.name} has two sides, so it takes one `vs`.")
    if splits:
        return phrases[: splits[0]], phrases[splits[0] + 1 :]
    mentions = [(place, p) for place, p in enumerate(phrases) if isinstance(p, Mention)]
    starts = [place for place, mention in mentions[1:] if not mention.joined]
    takes_many = any(map(one_for_each, ours))
    needs_nobody = all(p.key in settled or p.by_name for p in theirs)
    is_typed_out = all(p.key in settled or p.by_name or not p.required for p in ours)
    if not starts or (needs_nobody and (takes_many or is_typed_out)):
        return phrases, ()
    if needs_nobody or (len(starts) > 1 and (takes_many or not one_for_each(theirs[0]))):
        raise AmbiguousRequest(
            "Who is on which side? Put `vs` between the two sides, and `and` within one."
        )
    split = starts[0]
    if _attributes_lead(phrases):  # `nerve keen savvy guard`
        split = max(place for place, _ in mentions if place < split) + 1
    return phrases[:split], phrases[split:]


def _check_rivals(rule: Rule[..., Any], phrases: Sequence[Phrase], splits: int) -> None:
    """Where each is for herself, `vs` may stand between single characters."""
    if not any(getattr(p.kind, "least", 0) > 1 for p in from_sheets(rule)[0]):
        raise InvalidRequest(f"{rule.name} is not against anyone. Take out `vs`.")
    if sum(len(p.members) for p in phrases if isinstance(p, Mention)) > splits + 1:
        raise InvalidRequest(
            f"In {rule.name} each is for herself, and there are no teams. Take out `vs`, "
            "or use a rule for teams."
        )


def _attributes_lead(phrases: Sequence[Phrase]) -> bool:
    told = (phrase for phrase in phrases if isinstance(phrase, Mention | Attribute))
    return isinstance(next(told, None), Attribute)


def _with_attributes(phrases: Sequence[Phrase]) -> list[tuple[str, tuple[str, ...]]]:
    """Attributes go with the names before them: `keen nerve guard savvy`, `myra gruff pstr`.

    If an attribute comes first, they go with the names after them instead.
    """
    told = [phrase for phrase in phrases if isinstance(phrase, Mention | Attribute)]
    backward = not _attributes_lead(told)
    groups: list[list[tuple[str, tuple[str, ...]]]] = []
    attributes: tuple[str, ...] = ()
    in_run = False
    for phrase in reversed(told) if backward else told:
        if isinstance(phrase, Attribute):
            before = attributes if in_run else ()
            attributes = (phrase.key, *before) if backward else (*before, phrase.key)
        else:
            groups.append([(member.key, attributes) for member in phrase.members])
        in_run = isinstance(phrase, Attribute)
    return [one for group in (reversed(groups) if backward else groups) for one in group]
