"""The parser of Rollwright's own notation, the default. `misreadings` has its refusals."""

import re
from typing import NoReturn

from rollwright import limits
from rollwright.notation.arithmetic import PATTERNS
from rollwright.notation.dialects.misreadings import TEST, HintingParser
from rollwright.notation.dialects.shorthands import ShorthandParser
from rollwright.notation.die import Die, plain_die
from rollwright.notation.doubts import is_a_repeat
from rollwright.notation.modifiers import (
    HIGHEST,
    LOWEST,
    Clamp,
    Counting,
    Explode,
    Keep,
    Modifier,
    Reroll,
    Selector,
    Style,
)
from rollwright.notation.parser import NOT_FOR_GROUPS
from rollwright.notation.printer import written
from rollwright.notation.tree import Chain, Constant, DiceGroup, Node, Term, has_dice
from rollwright.words import quoted

_MODIFIER = re.compile(r"k[hl]?|d[hl]?|!!|!p|!|r[or]?|min|max|c[sf]|f")
_DETACHED = re.compile(r"(?:[kd]|r[or]|min|max|cs|f)[<>=0-9]|[kd][hl](?![a-z])|!")
_UNKNOWN = re.compile(r"(?!x|vs)[a-z]+")
# `6#4d6`, which some bots roll six times.
# `6x4d6`, which others do.
_TIMES = re.compile(r" *(?:[/!]r(?:oll)? *)?([2-9]|[1-9][0-9]{1,5}) *x *(?=[({]*[0-9]*d)")
_DIGITS = re.compile(r"[2-9]{2,6}(?![0-9.])")
_NOT_A_MODIFIER = frozenset("\0 +-*/%),}[#")
_STYLES = {style.value: style for style in Style}


class Ours(HintingParser, ShorthandParser):
    OPERATOR = re.compile(r"//|[-+/%x≥≤]|\*(?!\*)|[<>]=?|==|vs")
    FUNCTIONS = ("floor", "ceil", "round", "abs", "min", "max", *PATTERNS)

    def digit_dice(self, start: int) -> Node:
        """`dd66` is short for `d6*10+d6`."""
        digits = self.match(_DIGITS)
        if digits is None:
            self.fail("`dd` takes the sides of a die for each of 2 to 6 digits: `dd66`.", start)
        first, *others = (
            _digit(int(sides), 10 ** (len(digits) - place)) for place, sides in enumerate(digits, 1)
        )
        return Chain(first, tuple(("+", other) for other in others))

    def die(self) -> Die | Node:
        if self.text[self.at] == "(":
            return self.bracketed()
        return self.listed_die() if self.text[self.at] == "{" else super().die()

    def request(self) -> tuple[Node, str]:
        root, comment = super().request()
        if is_a_repeat(root, comment):
            self.ambiguous(
                f"`#` starts a comment here, so this would only be {written(root)}.", self.at
            )
        if "x" in self.text and (times := _TIMES.match(self.text)) and has_dice(root):
            number, dice = times[1], " ".join(self.source[times.end() : self.at].split())
            self.remarks += (
                f"{number}x multiplies one roll by {number}, as {number}* does. "
                f"For separate results, roll {dice} {number} times.",
            )
        return root, comment

    def left_over(self) -> NoReturn:
        if self.text.startswith("!=", self.at):
            self.ambiguous(
                "There is no `!=`. For totals that differ, type `1-(a == b)`. "
                "On dice, `!5` explodes on a 5.",
                self.at,
            )
        if self.peek() == "=":
            self.fail("To compare totals, type `==`, `>=` or `<=`.")
        if self.text.startswith(("**", "^"), self.at):
            self.fail("There are no powers. Multiply with `*`.")
        if self.text[self.at - 1] == " " and _DETACHED.match(self.text, self.at):
            self.fail("Take out this space, or put an operator in its place.", self.at - 1)
        super().left_over()

    def modified(self, pool: Term | DiceGroup, start: int) -> Node:
        text, read = self.text, 0
        while text[self.at] not in _NOT_A_MODIFIER:
            place = self.at
            found = _MODIFIER.match(text, place)
            if found is None:
                self.check_what_follows(pool, start)
                break
            if (read := read + 1) > limits.MODIFIERS:
                raise limits.too_many_modifiers()
            name, self.at = found[0], found.end()
            modifiers, counting = pool.modifiers, pool.counting
            if name[0] in "kd":
                modifiers += (self.keep(name, pool, start, place),)
            elif name[0] in "cf":
                counting = self.counting(name, pool, start, place)
            elif isinstance(pool, DiceGroup):
                self.fail(NOT_FOR_GROUPS, place)
            elif counting:
                self.fail("The count must come last, or these dice would escape it.", place)
            else:
                modifiers = self.changed(name, pool, start, place)
                self.must_stop(pool, modifiers[-1], place)
            if isinstance(pool, Term):  # `replace` would take as long as all the rest of the parse.
                pool = Term(pool.count, pool.die, modifiers, counting, pool.bare)
            else:
                pool = DiceGroup(pool.members, modifiers, counting, pool.pooled, None, pool.repeats)
        return pool

    def keep(self, name: str, pool: Term | DiceGroup, start: int, place: int) -> Keep:
        number = self.whole()
        if number is None:
            if len(name) == 1:
                self.fail(f"`{name}` needs a number, or an end: `{name}h` or `{name}l`.", place)
            number = 1
            self.remark_on_minus(name)
        elif name == "d":
            self.check_drop(number, pool, start, place)
        end = name[1:] or (HIGHEST if name == "k" else LOWEST)
        return Keep(Selector(((end, number),)), name[0] == "d")

    def changed(self, name: str, term: Term, start: int, place: int) -> tuple[Modifier, ...]:
        """The term's modifiers, with an explosion, a reroll or a clamp added."""
        before = term.modifiers
        if name[0] == "!":
            return (*before, self.explode(_STYLES[name], term, start, place))
        if name[0] == "m":
            bound = self.need_whole(f"`{name}` needs a number, as in `{name}2`.")
            return (*before, Clamp(bound, ceiling=name == "max"))
        if name == "r":
            self.refuse_plain_reroll(term, start, place)
        which, once = self.need_test(name, term, start, "1"), name == "ro"
        self.check_reroll(which, term, place)
        if before and isinstance(last := before[-1], Reroll) and last.once == once:
            return (*before[:-1], Reroll(last.which | which, once))
        return (*before, Reroll(which, once))

    def explode(self, style: Style, term: Term, start: int, place: int) -> Explode:
        after = self.at
        if self.text[after] in _NOT_A_MODIFIER:
            return Explode(None, style)
        if style is not Style.PENETRATE and self.text[after] == "=":
            self.refuse_not_equal(start, place)
        which = self.test(term, start)
        self.check_explosion(which, term, start, after)
        limit = self.need_whole("`lim` needs a number: `lim2`.") if self.take("lim") else None
        return Explode(which, style, limit)

    def counting(self, name: str, pool: Term | DiceGroup, start: int, place: int) -> Counting:
        self.check_count(name, pool, start, place)
        so_far = pool.counting
        if name == "cs" and so_far is None:
            return Counting(self.need_test(name, pool, start, ">=8"))
        if name == "f" and so_far and so_far.failures is None:
            return Counting(so_far.hits, self.need_test(name, pool, start, "1"))
        self.fail("A count is one `cs`, and then at most one `f`: `5d10cs>=8f1`.", place)

    def need_test(self, name: str, pool: Term | DiceGroup, start: int, example: str) -> Selector:
        return self.test(pool, start) or self.fail(f"`{name}` needs a test: `{name}{example}`.")

    def test(self, pool: Term | DiceGroup, start: int) -> Selector | None:
        place = self.at
        kind = self.match(TEST)
        number = self.whole(signed=kind is not None)
        if number is None:
            self.at = place
            return None
        if kind in ("<", ">"):
            kind, number = self.check_strict(kind, number, pool, start, place)
        return Selector.of("==" if kind in (None, "=") else str(kind), number)

    def check_what_follows(self, pool: Term | DiceGroup, start: int) -> None:
        if unknown := _UNKNOWN.match(self.text, self.at):
            self.fail(
                f"{quoted(unknown[0])} isn't a modifier. They are `kh` `kl` `dh` `dl` `!` `!!` "
                "`!p` `ro` `rr` `min` `max` and `cs`."
            )
        self.check_times(pool, start)
        self.check_comparison(pool, start)


def _digit(sides: int, worth: int) -> Node:
    die = Term(1, plain_die(sides), bare=True)
    return die if worth == 1 else Chain(die, (("*", Constant(worth)),))
