"""Plain dice that are saved by name: who rolls them, and the answers to their queries."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count, takewhile
from typing import Any

from rollwright.campaign.characters.names import VERSUS, name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.errors import InvalidRequest
from rollwright.notation.macros import Query, queries, split_comment
from rollwright.request.arguments import split_words
from rollwright.request.reader import split_reason
from rollwright.words import listed, quoted

_OF_THE_ROLLER = re.compile(r"@self\.|@\{(?:selected\|)?[^{}|]*(?:\|max)?\}", re.IGNORECASE)
_ANSWER = re.compile(r"(?P<key>\w[\w-]*)\s*=(?!=)(?P<value>.*)", re.DOTALL)
_NAME = re.compile(r'[\w@"&\u2c00-\U0010ffff]|#\d')  # A name may be a picture, or `Goblin #2`.
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


def needs_roller(dice: str) -> bool:
    return bool(_OF_THE_ROLLER.search(dice))


def with_more(dice: str, more: str) -> str:
    """More words must not end up in a comment."""
    start, comment = split_comment(dice)
    return f"{start} {more} {comment}".rstrip() if more else dice


def hear_more(name: str, dice: str, more: str, party: Party) -> tuple[CampaignRequest, str]:
    """The names and answers after a saved name, and the rest, which is more notation."""
    said, reason = split_reason(more)
    keys, answers, words = _by_key(dice), dict[str, str](), list[str]()
    for word in split_words(said) if keys else said.split():
        if not (found := _ANSWER.fullmatch(word)) or name_key(found["key"]) not in keys:
            words.append(word)
        elif (key := name_key(found["key"])) in answers:
            raise InvalidRequest(f"{quoted(key)} is given twice. Keep one.")
        else:
            answers[key] = found["value"].removesuffix(",").replace('"', "").strip()
    names = list(takewhile(lambda word: _NAME.match(word) and word.lower() not in VERSUS, words))
    rollers = []
    with suppress(InvalidRequest):  # It may be a label.
        if any(not word.lstrip("#").isdecimal() for word in names):
            rollers = [member.key for member in party.several(" ".join(names))]
            words = words[len(names) :]
    for word in words if keys else ():
        if found := _ANSWER.fullmatch(word):
            raise _no_query(found["key"], keys)
    return CampaignRequest(name, [rollers], (), answers, reason), " ".join(words)


def answers_to(dice: str, request: CampaignRequest) -> dict[str, str]:
    """The variables that a request's arguments stand for."""
    keys, answers = _by_key(dice), dict[str, str]()
    for word, value in request.as_dict()["arguments"].items():
        if name_key(word) not in keys:
            raise _no_query(word, keys)
        answers[keys[name_key(word)].prompt.casefold()] = value
    return answers


def form_of(dice: str) -> dict[str, Any]:
    """Its queries, as the JSON Schema of a rule's parameters."""
    asked = _by_key(dice)
    return {
        "properties": {key: _schema(query) for key, query in asked.items()},
        "required": [key for key, query in asked.items() if not query.choices],
    }


def _schema(query: Query) -> dict[str, Any]:
    if len(query.choices) > 1:
        return {"title": query.prompt, "enum": query.labels, "default": query.labels[0]}
    usual = "".join(query.choices)
    if _NUMBER.fullmatch(usual):
        return {"title": query.prompt, "type": "integer", "default": int(usual)}
    return {"title": query.prompt, "type": "string", "format": "dice", "default": usual}


def _by_key(dice: str) -> dict[str, Query]:
    """A prompt is asked once. `Bonus +` and `Bonus -` are two, so the second is `bonus-2`."""
    first: dict[str, Query] = {}
    for query in queries(dice):
        first.setdefault(query.prompt.casefold(), query)
    found: dict[str, Query] = {}
    for query in first.values():
        start = name_key(query.prompt) or "query"
        keys = chain([start], (f"{start}-{number}" for number in count(2)))
        found[next(key for key in keys if key not in found)] = query
    return found


def _no_query(word: str, keys: Mapping[str, object]) -> InvalidRequest:
    if not keys:
        return InvalidRequest(f"These are plain dice, with no place for {quoted(word)}.")
    known = listed(map(quoted, list(keys)[:12]), "and")
    return InvalidRequest(f"These dice have no query {quoted(word)}. They ask for {known}.")
