"""The words of a request as people say them, read into what each stands for.

This is the only place that decides whether a word is a name, an attribute or an argument.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from rollwright.campaign.characters.names import EXCEPT, LONGEST_NAME, ME, VERSUS, name_key
from rollwright.campaign.characters.party import LIST_THE_PARTY, Party, without
from rollwright.campaign.requests.citations import cited
from rollwright.campaign.requests.said import Attribute, Mention, Phrase, Said, Versus
from rollwright.errors import AmbiguousRequest, InvalidRequest, UnknownWord
from rollwright.remedies import DidYouMean, did_you_mean
from rollwright.request.arguments import meanings_of, read_words, split_words
from rollwright.request.reader import split_reason
from rollwright.rules.definition import Rule
from rollwright.rules.kinds import Scope
from rollwright.words import quoted

_JOINERS = ("and", "&", "with")
_FILLERS = (*_JOINERS, "for", "using", "the")


def hear(rule: Rule[..., Any], text: str, dialect: str, party: Party) -> Said:
    """`text` starts with the rule's name."""
    text, reason = split_reason(text)
    text, variables, _ = cited(text, party, party.fields, is_notation=False)
    scope = Scope(dialect, variables)
    typed = split_words(text)[1:]
    reading = _Phrases(rule, scope, party)
    if (doubted := reading.names_in_doubt(typed)) and not _rolls_a_skill(reading, typed, party):
        with suppress(InvalidRequest, AmbiguousRequest):
            said = _said(rule, _Phrases(rule, scope, party, as_before=True), typed, scope)
            if _has_nothing_added(rule, said, party):
                return said._replace(reason=reason, remarks=reading.other_meanings(doubted))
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


def _rolls_a_skill(reading: "_Phrases", typed: list[str], party: Party) -> bool:
    """`check al nature` is Al's skill, though a Nature Spirit is here, once anyone has it.

    In a campaign of the first release it named the two of them, and so it still does.
    """
    if party.is_from_first_release:
        return False
    with suppress(InvalidRequest, AmbiguousRequest):
        phrases = list(reading.read(typed))
        keys = {p.key for p in phrases if isinstance(p, Attribute)} & party.fields.added
        return any(isinstance(p, Mention) for p in phrases) and any(map(party.counts, keys))
    return False


def _has_nothing_added(rule: Rule[..., Any], said: Said, party: Party) -> bool:
    """Whether the request could be rolled before its game gained what the sheet has as `added`."""
    parameters, sheet = rule.signature.parameters, party.fields.sheet
    keys = [one.key for p in said.phrases if isinstance(p, Mention) for one in p.members]
    if any(parameters[name].by_name for name in said.arguments) or len(set(keys)) < len(keys):
        return False
    had_a_sheet = not sheet.added.issuperset(sheet.fields)
    is_typed_out = all(p.name in said.arguments for p in parameters.values() if p.required)
    return had_a_sheet or (is_typed_out and all(type(p) in (str, Mention) for p in said.phrases))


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

    def names_in_doubt(self, words: list[str]) -> list[str]:
        """Words such as `fire`, that found a character before the game gave them a meaning."""
        added, party = self._fields.sheet.added, self._party
        if not added or self._rule in added:
            return []
        bare = [part.strip() for word in filter(_is_bare, words) for part in word.split(",")]
        phrases = filter(self._is_added, {*bare, *map(" ".join, pairwise(bare))})
        keys = {name_key(word) for phrase in phrases for word in phrase.split()}
        return sorted(key for key in keys if party.called(key) or party.team(key))

    def other_meanings(self, names: list[str]) -> list[str]:
        return [
            f"{quoted(name)} was read as a name. For its other meaning, type {quoted(meaning)}."
            for name in names
            for meaning in (self._parameters(name) or self._as_field(name))[:1]
        ]

    def _as_field(self, word: str) -> list[str]:
        return [f"field:{word}"] if self._fields.is_attribute(self._fields.key(word)) else []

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
