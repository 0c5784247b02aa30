"""The words of a request, once it is known what each stands for."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from rollwright.campaign.characters.stats import Member
from rollwright.campaign.requests.binding import from_sheets
from rollwright.rules.definition import Rule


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
    remarks: Sequence[str] = ()

    def then(self, more: "Said") -> "Said":
        """An argument after a saved request takes the place of the saved one."""
        arguments = {**self.arguments, **more.arguments}
        phrases, remarks = [*self.phrases, *more.phrases], [*self.remarks, *more.remarks]
        return Said(arguments, phrases, more.reason or self.reason, remarks)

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
