"""What a rule puts to the player: an `Offer` of options, and how one is written and typed."""

import re
from collections.abc import Iterable, Sequence, Set
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any

from rollwright import limits
from rollwright.errors import InvalidChoice
from rollwright.remedies import did_you_mean
from rollwright.rules.results import identity, word_for
from rollwright.values import plain
from rollwright.words import kebab, listed, normalised, printable, quoted, text_of

FIRST: Any = object()  # As `usual`, the first option.
_SIMPLE = (str, int, float, Fraction, Enum)
_BETWEEN = re.compile(r"[\s,()\[\]]+")
_SYNONYMS = {"true": "yes", "false": "no"}
_MOST_LISTED = 12


class Offer:
    """Two or more options, or one, which is no choice."""

    def __init__(self, options: tuple[Any, ...], label: str, usual: Any) -> None:
        self._options, self.label, self.usual = options, label, usual

    @property
    def options(self) -> tuple[Any, ...]:
        return self._options

    @property
    def is_choice(self) -> bool:
        return len(self._options) > 1

    def preferred(self) -> list[Any]:
        """The options in the order that breaks ties."""
        return [self.usual, *[option for option in self.options if option != self.usual]]

    def matching(self, given: Any) -> Any:
        """The option that is meant by itself, by its JSON, or by its text."""
        for key in (identity, _as_json, self._spelling, word_for):
            wanted = key(given)
            found = [option for option in self.options if key(option) == wanted]
            if len(found) == 1:
                return found[0]
            if found:
                meant = listed(quoted(repr(option)) for option in found[:_MOST_LISTED])
                raise InvalidChoice(f"{quoted(given)} could be {meant}.")
        texts = list(map(option_text, self.options))
        some = [*map(quoted, texts[:_MOST_LISTED]), *["others"] * (len(texts) > _MOST_LISTED)]
        asked = f" for {quoted(self.label)}" if self.label else " here"
        raise InvalidChoice(
            f"{quoted(given)} is not an option{asked}. Choose from {listed(some, 'and')}.",
            did_you_mean(text_of(given), texts) if isinstance(given, str) else None,
        )

    def _spelling(self, option: Any) -> Sequence[str]:
        return words_of(option)


def offer(options: Iterable[Any], label: str, usual: Any) -> Offer:
    """What `dice.choose` was given, checked."""
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise TypeError(f"dice.choose() takes a list of options, not {quoted(repr(options))}")
    if not isinstance(label, str):
        raise TypeError("dice.choose() takes its options as one list, and then a label")
    found = tuple(islice(options, limits.OPTIONS + 1))
    if len(found) > limits.OPTIONS:
        raise limits.too_many_options()
    if not found:
        raise ValueError("dice.choose() has no options. Give it one or more")
    if not _are_simple(found):
        raise TypeError("an option is text, a number, an enum's member, a bool or a tuple of these")
    if len(set(found)) < len(found):
        twice = next(option for option in found if found.count(option) > 1)
        raise ValueError(f"dice.choose() has the option {quoted(repr(twice))} twice")
    if isinstance(options, Set):  # Its order differs from one run of Python to the next.
        found = _sorted(found)
    if usual is FIRST:
        return Offer(found, label, found[0])
    if usual not in found:
        raise ValueError(f"the usual option, {quoted(repr(usual))}, is not among those offered")
    return Offer(found, label, found[found.index(usual)])


def option_text(option: Any) -> str:
    """As it is shown, and can be typed."""
    if isinstance(option, bool):
        return "yes" if option else "no"
    if isinstance(option, tuple | list):
        parts = (f"({option_text(v)})" if isinstance(v, tuple) else option_text(v) for v in option)
        return " ".join(parts) or "none"
    return printable(text_of(plain(option)))


def words_of(option: Any) -> list[str]:
    words = _BETWEEN.split(kebab(normalised(option_text(option))))
    return [_SYNONYMS.get(word, word) for word in words if word] or ["none"]


def _are_simple(options: tuple[Any, ...]) -> bool:
    for option in options:
        if not (_are_simple(option) if isinstance(option, tuple) else isinstance(option, _SIMPLE)):
            return False
    return True


def _sorted(options: tuple[Any, ...]) -> tuple[Any, ...]:
    try:
        return tuple(sorted(options))
    except TypeError:
        return tuple(sorted(options, key=repr))


def _as_json(option: Any) -> str:
    return repr(option if isinstance(option, list | dict) else plain(option))
