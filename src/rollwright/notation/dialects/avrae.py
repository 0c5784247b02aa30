"""The parser of Avrae's notation, as the d20 library reads it."""

import re
from dataclasses import replace

from rollwright import limits
from rollwright.notation.dialects.dialect import Dialect
from rollwright.notation.die import Die
from rollwright.notation.modifiers import Clamp, Explode, Keep, Modifier, Reroll, Selector
from rollwright.notation.tree import Constant, DiceGroup, Function, Node, Term, is_whole, unlabelled

_TENS = Die("d%", tuple(range(0, 100, 10)))
_SELECTOR = re.compile(r"[hl<>]")
_VERSUS = re.compile(r"vs *[0-9]")
_ADVANTAGE = re.compile(r"(?<![^ ])(adv|dis)(?![^ \0])")


class Avrae(Dialect):
    NAME = "Avrae"
    OPERATOR = re.compile(r"//|[-+/%≥≤]|\*(?!\*)|[<>]=?|[=!]=")
    COMMAND = re.compile(r"[!/]r(?:oll)? ")
    MODIFIER = re.compile(r"r[roa]|m[ia]|[kpe]")
    MODIFIERS = "`k` `p` `rr` `ro` `ra` `e` `mi` and `ma`"

    def request(self) -> tuple[Node, str]:
        root, comment = super().request()
        return root if is_whole(root) else Function("trunc", (root,)), comment

    def words(self, start: int, end: int) -> str:
        if found := _ADVANTAGE.search(self.text, start):
            self.ambiguous(
                f"Avrae's bot acts on `{found[0]}`, but its dice notation doesn't. "
                f"For the d20, type `2d20k{'h' if found[0] == 'adv' else 'l'}1`.",
                found.start(),
            )
        if _VERSUS.match(self.text, start):
            self.fail("Avrae has no `vs`. To test the total, type `>=` in its place.", start)
        return super().words(start, end)

    def operand(self) -> Node:
        first = self.peek()
        if first == "{":
            self.fail("Avrae's groups have round brackets: `(d8, d6)kh1`.")
        node = super().operand()
        # A sign makes one value of a pool, so `(+4d6)kh3` keeps it all.
        is_pool = isinstance(unlabelled(node), Term | DiceGroup)
        return DiceGroup((node,)) if first == "+" and is_pool else node

    def die(self) -> Die | Node:
        if self.take("%"):
            return _TENS
        if self.text[self.at] in "f(":
            self.fail("In Avrae the sides of a die are a number, or `%`.")
        return super().die()

    def brackets(self, start: int) -> Node:
        """A set. With no comma it only groups, and its modifiers work on what is inside."""
        self.at += 1
        members: list[Node] = []
        comma = False
        while self.peek() != ")" and (comma or not members):
            members.append(self.nested())
            comma = self.peek() == "," and self.take(",")
        self.close(")", start)
        if self.text[self.at] == "d":
            self.fail("In Avrae the count of dice is a plain number.", start)
        if comma or len(members) != 1:
            return self.modified(DiceGroup(tuple(members)), start) if members else Constant(0)
        inner = members[0]
        if not self.MODIFIER.match(self.text, self.at):
            return inner
        pool = unlabelled(inner)
        return self.modified(
            pool if isinstance(pool, Term | DiceGroup) else DiceGroup((inner,)), start, True
        )

    def modified(self, pool: Term | DiceGroup, start: int, is_set: bool = False) -> Node:
        read: list[tuple[str, Selector, int]] = []
        clauses = 0
        while found := self.next_modifier(clauses):
            name, place = found
            if name not in ("k", "p") and (is_set or isinstance(pool, DiceGroup)):
                self.fail("A set can only keep and drop. Put this on its dice.", place)
            which, clauses = self.selector(name), clauses + 1
            if read and read[-1][0] == name and name[0] != "m":
                _, before, place = read.pop()
                which = before | which
            read.append((name, which, place))
        modifiers = list(pool.modifiers)
        for name, which, place in read:
            modifiers.append(self.modifier(name, which, place))
            self.must_stop(pool, modifiers[-1], place)
        if len(modifiers) > limits.MODIFIERS:
            raise limits.too_many_modifiers()
        return self.spelt(replace(pool, modifiers=tuple(modifiers)), start)

    def selector(self, name: str) -> Selector:
        kind = None if name[0] == "m" else self.match(_SELECTOR)
        if kind and self.text[self.at] == "=":
            self.fail("In Avrae a modifier has only `>` and `<`, and they are strict.")
        example = f"{name}{kind or ''}{2 if kind in ('<', '>') else 1}"
        return Selector.of(
            kind or "==", self.need_whole(f"This needs a number, as in `{example}`.")
        )

    def modifier(self, name: str, which: Selector, place: int) -> Modifier:
        if name in ("k", "p"):
            return Keep(which, drop=name == "p")
        if name in ("mi", "ma"):
            return Clamp(which.clauses[0][1], ceiling=name == "ma")
        if name == "ra":
            return Explode(which, limit=1, cap=1)
        if which.by_rank and name != "ro":
            once = "ra" if name == "e" else "ro"
            self.fail(
                f"`{name}` on the highest or lowest dice isn't supported. `{once}` does it once.",
                place,
            )
        return Explode(which) if name == "e" else Reroll(which, once=name == "ro")
