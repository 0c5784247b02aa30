"""The base of other tools' parsers: chat commands, trailing words, and keeping the typed text."""

import re
from dataclasses import replace
from typing import ClassVar, NoReturn

from rollwright import limits
from rollwright.notation.doubts import is_a_repeat
from rollwright.notation.modifiers import HIGHEST, LOWEST, Keep, Selector
from rollwright.notation.offers import names_a_change
from rollwright.notation.parser import Parser
from rollwright.notation.scanner import END
from rollwright.notation.tree import DiceGroup, Node, Spelling, Term, first_dice
from rollwright.words import quoted

_SECOND_LINE = re.compile(r"\S[^\S\r\n]*+[\r\n]\s*+(?=\S)")
_UNKNOWN = re.compile(r"[a-z]+|!(?!=)")
_LIKE_WORDS = re.compile(r"\([^\W\d]|[^\x00-\x7f]")  # In brackets, or after an emoji.
# Words after a roll are a comment, unless they hold dice, arithmetic or a value.
_ROLL_IN_WORDS = re.compile(
    r"(?<![a-z0-9])[0-9]*d[0-9%(]|[0-9]df\b|[-+*/<>=≥≤] *[0-9(@]|\[\[|@\w|^vs *[0-9]"
)


class Dialect(Parser):
    NAME: ClassVar[str]
    COMMAND: ClassVar[re.Pattern[str]]  # What may stand before the roll, such as `/r`.
    MODIFIER: ClassVar[re.Pattern[str]]
    MODIFIERS: ClassVar[str]  # For a message.

    def request(self) -> tuple[Node, str]:
        if second := _SECOND_LINE.search(self.source):
            self.fail("A request is one line. Roll each line by itself.", second.end())
        self.peek()
        self.match(self.COMMAND)
        root, comment = super().request()
        if is_a_repeat(root, comment):
            self.remarks += (f"“{comment}” is only a comment, so no dice are rolled.",)
        return root, comment

    def typed(self, start: int = 0, end: int | None = None) -> str:
        """A stretch of the text, with each `@name` filled in."""
        end = len(self.source) if end is None else end
        pieces = []
        for opens, closes, value in self.filled:
            if start <= opens < end:
                pieces += [self.source[start:opens], value]
                start = closes
        return " ".join("".join([*pieces, self.source[start:end]]).split())

    def comment(self) -> str:
        first = self.peek()
        if first in (END, "#", self.COMMENT):
            return super().comment()
        if first in "<>=≥≤":
            self.stray_test()
        words = self.text[self.at : -1]
        if self.text[self.at - 1] not in " ]":
            self.left_over()
        if not (first.isalpha() or first in "\"'“‘"):
            if _LIKE_WORDS.match(words) and not _ROLL_IN_WORDS.search(words):
                self.fail(f"If this is a comment, put `{self.COMMENT}` before it.")
            self.left_over()
        if re.match(rf"[a-z]{{1,4}}[<>=]*[0-9]|(?:{self.MODIFIER.pattern}|x)[hl]?(?![^ ])", words):
            self.fail(f"{quoted(words.split()[0], 20)} looks like a modifier. Join it to its dice.")
        return self.words(self.at, len(self.source))

    def words(self, start: int, end: int) -> str:
        if found := _ROLL_IN_WORDS.search(self.text[start:end]):
            self.fail(
                "This looks like part of a roll, but it stands among words, so it wouldn't count. "
                f"Put the words in `[ ]`, or after the roll and a `{self.COMMENT}`.",
                start + found.start(),
            )
        words = " ".join(self.source[start:end].split())
        self.unread += f" {words}"
        if names_a_change(words):
            self.remarks += (f"“{words}” is only a comment, and doesn't change the roll.",)
        return words

    def stray_test(self) -> NoReturn:
        self.left_over()

    def next_modifier(self, read: int) -> tuple[str, int] | None:
        """The name and place of the modifier after the first `read` of them, if there is one."""
        place = self.at
        name = self.match(self.MODIFIER)
        if name is None:
            if word := self.match(_UNKNOWN):
                if word[0] == "o" and self.text[place - 1] == "r":  # `ro`, where `r` is one.
                    word, place = f"r{word}", place - 1
                self.fail(
                    f"{quoted(word, 20)} isn't a modifier in {self.NAME}. "
                    f"They are {self.MODIFIERS}.",
                    place,
                )
            return None
        if read >= limits.MODIFIERS:
            raise limits.too_many_modifiers()
        return name, place

    def keep(
        self, name: str, number: int | None, pool: Term | DiceGroup, start: int, at: int
    ) -> Keep:
        """`k`, `kh`, `kl`, `d`, `dh` or `dl`, whose name stands `at` a place."""
        dice = first_dice(pool) if isinstance(pool, Term) else None
        if name == "d" and dice and number and number >= dice:
            self.ambiguous(
                f"`d{number}` here would drop every die. "
                f"To roll the number of dice, type `({self.typed(start, at)})d{number}`.",
                at,
            )
        end = name[1:] or (HIGHEST if name == "k" else LOWEST)
        return Keep(Selector.of(end, 1 if number is None else number), drop=name[0] == "d")

    def spelt(self, pool: Term | DiceGroup, start: int, *remarks: str) -> Term | DiceGroup:
        return replace(pool, spelling=Spelling(self.typed(start, self.at), remarks))
