"""The words of a request that names a rule."""

import re
from functools import lru_cache
from typing import Any

from rollwright.errors import AmbiguousRequest, InvalidRequest, UnknownWord
from rollwright.remedies import DidYouMean, Do, did_you_mean
from rollwright.rules.definition import Call, Rule
from rollwright.rules.kinds import QUOTES, Flag, Scope, Text, Unfit
from rollwright.rules.parameters import Parameter
from rollwright.words import kebab, quoted

# A space is forgiven after a comma or a colon, before a comma, and on both sides of `=`.
# A run of spaces is taken whole, and tried only from its start.
_WORD = re.compile(r'(?:"[^"]*"|(?<!\s)\s++(?:=\s+|,)|[,:]\s++(?![^\s=,"]++\s*=)|[^\s"])+')

Meanings = tuple[tuple[Parameter, str], ...]


def split_words(text: str) -> list[str]:
    """Double quotes hold spaces, and stay in the words."""
    text = text.translate(QUOTES)
    if text.count('"') % 2:
        raise InvalidRequest('A double quote is never closed. Type the like of damage="2d6 + 3".')
    return _WORD.findall(text)


def read_call(rule: Rule[..., Any], words: list[str], scope: Scope, reason: str = "") -> Call:
    return Call(rule, read_words(rule, words, scope), reason).read(scope)


def read_words(rule: Rule[..., Any], words: list[str], scope: Scope) -> dict[str, str]:
    """The text given for each parameter."""
    given: dict[str, str] = {}
    for place, word in enumerate(words, 1):
        if place < len(words):
            word = word.removesuffix(",")  # `stat=9, challenge=hard`
        key, equals, value = word.partition("=")
        if equals and '"' not in key and re.fullmatch(r"[^\W\d][\w-]*\s*", key):
            parameter = rule.signature.parameter(key.strip())
            if not value.strip():
                raise InvalidRequest(f"`{parameter.key}=` needs its value straight after it.")
        else:
            parameter, value = _bare(rule, word.replace('"', ""), scope)
        if parameter.name in given:
            raise InvalidRequest(f"`{parameter.key}` is given twice. Keep one.")
        given[parameter.name] = value.strip().replace('"', "")
    return given


def meanings_of(rule: Rule[..., Any], word: str, scope: Scope) -> Meanings:
    """Each parameter that a bare word could give, with its value."""
    if scope.variables:
        return _meanings(rule, word, scope)
    return _usual_meanings(rule, word, scope.dialect)


@lru_cache(256)
def _usual_meanings(rule: Rule[..., Any], word: str, dialect: str) -> Meanings:
    """A campaign asks several times about each word, and a table says the same few all evening."""
    return _meanings(rule, word, Scope(dialect))


def _meanings(rule: Rule[..., Any], word: str, scope: Scope) -> Meanings:
    parameters = rule.signature.parameters.values()
    flags = [(p, "true") for p in parameters if isinstance(p.kind, Flag) and p.key == kebab(word)]
    takers = [p for p in parameters if word and _takes(p, word, scope)]
    if word.startswith(("+", "-", "−")):  # A signed number is a bonus, and not a score.
        bonuses = [p for p in takers if p.is_bonus]
        takers = [p for p in bonuses if not (p.by_name and p.source)] or bonuses or takers
    meanings = flags + [(p, word) for p in takers]
    return tuple([meaning for meaning in meanings if not meaning[0].by_name] or meanings)


def _bare(rule: Rule[..., Any], word: str, scope: Scope) -> tuple[Parameter, str]:
    """The one parameter that a word can be the value of, or the name of if it is a flag."""
    parameters = list(rule.signature.parameters.values())
    key, colon, value = word.partition(":")
    if colon and (kebab(key) in (p.key for p in parameters)):  # Else it might pass as a person.
        raise InvalidRequest(f"Type {quoted(f'{key}={value.strip()}')}, with `=` in place of `:`.")
    meanings = meanings_of(rule, word, scope)
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        choices = tuple(f"{parameter.key}={value}" for parameter, value in meanings)
        raise AmbiguousRequest(
            f"{quoted(word)} could mean several things.", DidYouMean(word, choices)
        )
    for parameter in parameters:
        if parameter.key == kebab(word):
            raise InvalidRequest(
                f"`{parameter.key}` needs a value: `{parameter.key}=` and then "
                f"{parameter.kind.describe()}."
            )
    flags = [p for p in parameters if isinstance(p.kind, Flag)]
    known = [p.kind.write(c) for p in parameters if p not in flags for c in p.kind.choices]
    near = did_you_mean(word, [*known, *(p.key for p in parameters)])
    usage = (
        'Type each parameter as `key=value`, with double quotes around spaces: damage="2d6 + 3".',
        Do("List its parameters", "catalog", {"name": rule.name}),
    )
    error = UnknownWord(
        f"{rule.name} doesn't know the word {quoted(word)}.", *([near] if near else usage)
    )
    error.word = word
    raise error


def _takes(parameter: Parameter, word: str, scope: Scope) -> bool:
    if isinstance(parameter.kind, Flag | Text):  # Any slip of the finger would pass as text.
        return False
    if ":" in word and "," not in word and not parameter.required:
        return False  # `bonus:2` is more likely a parameter misremembered than a person.
    try:
        parameter.kind.read(word, scope._replace(adds=False))  # Bare, `2-8` is too likely a slip.
    except (Unfit, InvalidRequest):
        return False
    return True
