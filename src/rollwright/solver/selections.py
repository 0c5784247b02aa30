"""Which values of a result's field are meant, in a condition on odds or in what a sweep counts."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from rollwright.errors import InvalidRequest
from rollwright.remedies import did_you_mean
from rollwright.rules.definition import Rule
from rollwright.rules.results import OUTCOME, field_named, word_for
from rollwright.rules.spreads import field_of
from rollwright.words import kebab, listed, printable, quoted

Span = tuple[Fraction | float, Fraction | float]

_MOST_LISTED = 12


class Selection:
    """Named values and spans of numbers. `labels` is the same in the form that JSON gives.

    A misspelt name would silently match nothing, so it notes each name that it is shown, and
    `check` refuses one that was never among them.
    """

    def __init__(
        self,
        labels: Iterable[Any],
        names: Iterable[str],
        spans: Iterable[Span],
        spellings: Mapping[Any, str] = {},
    ) -> None:
        """`spellings` has each label that is a number, as it was typed."""
        self.labels, self.spans, self._spellings = tuple(labels), tuple(spans), spellings
        in_order = sorted(self.spans)
        self._lows = [low for low, _ in in_order]
        self._reach = list(accumulate((high for _, high in in_order), max))  # Spans may overlap.
        self._as_floats = list(map(float, self._lows)), list(map(float, self._reach))
        self._names = dict.fromkeys(map(kebab, names))
        self._words = set(map(word_for, self.labels))  # A table's row may be the text "10".
        self._known: dict[str, None] = {}
        self._twins: set[str] = set()
        self._counted: set[str] = set()  # The texts that have been selected.
        self.was_used = False

    def __contains__(self, value: Any) -> bool:
        self.was_used = True
        if isinstance(value, int | Fraction | float) and not isinstance(value, bool):
            # The float 0.1 is a little over a tenth, so it meets bounds that are rounded alike.
            lows, reach = self._as_floats if isinstance(value, float) else (self._lows, self._reach)
            place = bisect_right(lows, value)
            if place and value <= reach[place - 1]:
                return True
            if not isinstance(value, Enum):
                return False
        self._known[word := word_for(value)] = None
        is_selected = word in self._words and not (type(value) is str and value in self._twins)
        if is_selected and type(value) is str:
            self._counted.add(value)
        return is_selected

    def __str__(self) -> str:
        return printable(listed(word_for(x) if isinstance(x, bool) else x for x in self.labels))

    def picks(self, values: Sequence[Any]) -> list[bool]:
        """Whether each of one request's values is selected."""
        self._twins |= self._twins_among(values)
        return [value in self for value in values]

    def _twins_among(self, values: Iterable[Any]) -> set[str]:
        """Case doesn't count, but where there are both `Aa` and `aa`, to name one isn't both."""
        texts = {value for value in values if type(value) is str}
        spelt = {word_for(label) for label in self.labels if label in texts}
        return {text for text in texts.difference(self.labels) if word_for(text) in spelt}

    def take_verdicts(self) -> None:
        """A roll whose outcome is true or false is told as a success or a failure."""
        for verdict, flag in (("success", "true"), ("failure", "false")):
            self._known[verdict] = None
            self._words |= {flag} if verdict in self._words else set()

    def learn(self, values: Iterable[Any]) -> None:
        """A page shows `critical-hit` as "Critical hit", so that names it too."""
        values = list(values)
        self._known.update(dict.fromkeys(map(word_for, values)))
        for label, typed in self._spellings.items():
            if typed in values:  # A table's row may be the text "010".
                self.labels = tuple(typed if x == label else x for x in self.labels)
                self._words = {*self._words, word_for(typed)} - {word_for(label)}
        self._twins |= self._twins_among(values)
        for name in list(self._names):
            word = "-".join(name.split())
            if name not in self._known and word in self._known:
                del self._names[name]
                self._words.add(word)
                self.labels = tuple(word if word_for(x) == name else x for x in self.labels)

    def check_twins(self, field: str) -> None:
        """Of one rule's text. `Aa` may have been counted for `aa`, before `aa` itself was seen."""
        for twin in sorted(self._counted & (self._twins | self._twins_among(self._counted))):
            raise InvalidRequest(
                f"The {kebab(field)} can be {quoted(twin)}, which differs only in case from what "
                "you named. To tell them apart, list both in a `Literal` in the rule's type hint."
            )

    def check(self, field: str, has_numbers: bool = True) -> None:
        strangers = [name for name in self._names if name not in self._known]
        if self.spans and not has_numbers:
            strangers += [str(x) for x in self.labels if kebab(str(x)) not in self._known]
        if not strangers:
            return
        known = list(self._known)
        some = [*map(quoted, known[:_MOST_LISTED]), *["others"] * (len(known) > _MOST_LISTED)]
        hint = f"Choose from {listed(some, 'and')}."
        if not known:
            hint = "Type totals or ranges of them, such as `7`, `2..5`, `10..` or `..4`."
        near = did_you_mean(strangers[0], known)
        raise InvalidRequest(f"The {kebab(field)} is never {quoted(strangers[0])}.", near or hint)


class Condition(NamedTuple):
    """That each of these fields, as it was typed, is among the values selected."""

    parts: Sequence[tuple[str, Selection]]

    @property
    def labels(self) -> tuple[Any, ...]:
        """A field's name stands before its first value, but for the outcome alone."""
        if [word for word, _ in self.parts] == [OUTCOME]:
            return self.parts[0][1].labels
        return tuple(
            label if place else f"{word}={word_for(label) if type(label) is bool else label}"
            for word, chosen in self.parts
            for place, label in enumerate(chosen.labels)
        )

    def __str__(self) -> str:
        return " and ".join(f"the {word} is {chosen}" for word, chosen in self.parts)

    @property
    def denied(self) -> str:
        (word, chosen), *others = self.parts
        whiles = "".join(f" while the {other} is {values}" for other, values in others)
        return f"The {word} is never {chosen}{whiles}"

    def fields(self, rule: Rule[..., Any]) -> list[str]:
        return [field_named(word, tuple(rule.signature.fields)) for word, _ in self.parts]

    def holds(self, rule: Rule[..., Any] | None, results: Iterable[Any]) -> list[bool]:
        """Every part is shown every value, so that none is taken for a misspelling."""
        fields = self.fields(rule) if rule else [OUTCOME] * len(self.parts)
        results = list(results)
        each = [
            chosen.picks([field_of(rule, one, field) if rule else one for one in results])
            for field, (_, chosen) in zip(fields, self.parts, strict=True)
        ]
        return list(map(all, zip(*each, strict=True)))
