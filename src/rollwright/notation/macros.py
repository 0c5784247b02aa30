"""Roll20's `@{attribute}` and `?{query}`. As there, they are filled in before a roll is read."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rollwright import limits
from rollwright.errors import InvalidNotation, InvalidRequest
from rollwright.notation.parser import Variables, look_up
from rollwright.words import listed, printable, quoted, text_of

_ATTRIBUTE = re.compile(r"@\{[^{}]*\}")
_MACRO = rf"(?P<macro>{_ATTRIBUTE.pattern}|\?\{{(?:{_ATTRIBUTE.pattern}|[^{{}}])*+\}})"
_BESIDE_LABELS = re.compile(rf"(?<!\[)\[[^\[\]]*\]|{_MACRO}")
_BEFORE_COMMENT = re.compile(rf"[#\\].*|{_BESIDE_LABELS.pattern}", re.DOTALL)
_PART = re.compile(rf"(?:^|\|)((?:{_ATTRIBUTE.pattern}|[^|])*)")


class SheetValue(NamedTuple):
    """What `@{who|field}` asks for. `who` is empty for whoever is rolling."""

    who: str
    field: str
    is_maximum: bool

    @classmethod
    def of(cls, macro: str) -> "SheetValue":
        parts = [part.strip() for part in macro[2:-1].split("|")]
        is_maximum = len(parts) > 1 and parts[-1].lower() == "max"
        *who, field = parts[:-1] if is_maximum else parts
        owner = ".".join(who)
        return cls("" if owner.lower() == "selected" else owner, field, is_maximum)

    @property
    def variable(self) -> str:
        return ".".join(filter(None, [self.who, self.field, "max" * self.is_maximum]))

    def __str__(self) -> str:
        return "@{" + "|".join(filter(None, [self.who, self.field, "max" * self.is_maximum])) + "}"


class Query(NamedTuple):
    """`choices` has its default, or those of its list: each a `label,value`, or only a value."""

    prompt: str
    choices: list[str]

    @classmethod
    def of(cls, macro: str) -> "Query":
        prompt, _, rest = macro[2:-1].partition("|")
        return cls(prompt.strip(), [part.strip() for part in _PART.findall(rest) if part.strip()])

    @property
    def labels(self) -> list[str]:
        return [choice.partition(",")[0].strip() for choice in self.choices]

    def chosen(self, given: str | None) -> tuple[str, str]:
        """The words for a choice, and its value. It is picked by either, and else is the first."""
        values = [choice.split(",", 1)[-1].strip() for choice in self.choices]
        wanted = given or self.labels[0]
        pairs = list(zip(self.labels, values, strict=True))
        for side in (0, 1):
            if alike := [pair for pair in pairs if pair[side].casefold() == wanted.casefold()]:
                label, value = next((pair for pair in alike if pair[side] == wanted), alike[0])
                return label if value in (label, "") else f"{label} ({value})", value
        labels = listed(map(quoted, self.labels[:12]))
        raise InvalidRequest(
            f"The query {quoted(self.prompt)} takes {labels}, not {quoted(given)}."
        )


def has_macros(text: str) -> bool:
    return "@{" in text or "?{" in text


def with_attributes(text: str, spelled: Callable[[str], str], has_comment: bool) -> str:
    """The text with each attribute respelled, even one in a choice that may not be taken."""

    def respelled(found: re.Match[str]) -> str:
        return _ATTRIBUTE.sub(lambda one: spelled(one[0]), found[0]) if found["macro"] else found[0]

    return (_BEFORE_COMMENT if has_comment else _BESIDE_LABELS).sub(respelled, text)


def split_comment(text: str) -> tuple[str, str]:
    """The roll, and its comment with the mark. A mark within a label or a macro starts none."""
    for found in _BEFORE_COMMENT.finditer(text):
        if found[0][0] in "#\\":
            return text[: found.start()].rstrip(), found[0]
    return text.rstrip(), ""


def queries(text: str) -> list[Query]:
    return [Query.of(macro) for macro in _macros(text) if macro[0] == "?"]


def _macros(text: str) -> list[str]:
    return [found["macro"] for found in _BEFORE_COMMENT.finditer(text) if found["macro"]]


def stand_ins(text: str) -> dict[str, int]:
    """Values for all that is known only when it is rolled, so that a macro can be tried out."""
    values = (SheetValue.of(one) for macro in _macros(text) for one in _ATTRIBUTE.findall(macro))
    names = [
        value.variable for value in values if value.who.lower().split(".")[0] in ("", "target")
    ]
    asked = queries(text)
    answered = {prompt.casefold() for prompt, choices in asked if choices}
    names += [prompt for prompt, _ in asked if prompt.casefold() not in answered]
    return {name.casefold(): 1 for name in names}


def filled_in(text: str, variables: Variables) -> tuple[str, tuple[str, ...]]:
    """The text with no macro left, and a remark on where each value came from."""
    if not has_macros(text):
        return text, ()
    filler = _Filler(variables)

    def value(found: re.Match[str]) -> str:
        try:
            return filler.value(found[0]) if found["macro"] else found[0]
        except InvalidRequest as error:
            raise InvalidNotation(error.problem, text, found.start(), *error.remedies) from None

    filled = _BEFORE_COMMENT.sub(value, text)
    limits.check_length(filled)
    return filled, tuple(map(printable, dict.fromkeys(filler.remarks)))


class _Filler:
    def __init__(self, variables: Variables) -> None:
        self.remarks: list[str] = []
        self._variables = variables
        self._names = {text_of(name).casefold(): name for name in variables}
        self._answers: dict[str, str] = {}  # A query is asked once, however often it stands.

    def value(self, macro: str) -> str:
        text = self._attribute(macro) if macro[0] == "@" else self._answer(macro)
        limits.check_length(text)
        if "#" in text or "\\" in text or has_macros(text):
            raise InvalidRequest(f"{quoted(text)} can't be filled in: it holds a comment or macro.")
        return text

    def _given(self, name: str) -> str | None:
        if (key := self._names.get(name.casefold())) is None:
            return None
        if isinstance(text := self._variables[key], str):
            return text.strip() or None
        number = look_up(name, self._variables)
        return str(number) if isinstance(number, int) else f"({number})"

    def _attribute(self, macro: str) -> str:
        name = SheetValue.of(macro).variable
        value = self._given(macro[2:-1].replace("|", ".")) or self._given(name)
        if value is None:
            raise InvalidRequest(
                f"{quoted(macro)} has no value: no sheet or variable gives {quoted(name)}."
            )
        self.remarks.append(f"{macro} is {value}.")
        return value

    def _answer(self, macro: str) -> str:
        prompt, choices = query = Query.of(macro)
        if prompt.casefold() in self._answers:
            return self._answers[prompt.casefold()]
        given = self._given(prompt)
        if len(choices) > 1:
            shown, answer = query.chosen(given)
        elif given is not None or choices:
            shown = answer = choices[0] if given is None else given
            if choices and choices[0][0] in "+-" and answer[0] not in "+-−*/":
                answer = f"+{answer}"  # Or `d20?{Bonus|+0}` with 1 would be `d201`.
        else:
            raise InvalidRequest(
                f"The query {quoted(prompt)} has no default. Answer it in a variable of that name."
            )
        answer = _ATTRIBUTE.sub(lambda found: self._attribute(found[0]), answer)
        source = "its default" if given is None else "as given"
        self.remarks.append(f"The query “{prompt}” is answered with {shown}, {source}.")
        self._answers[prompt.casefold()] = answer
        return answer
