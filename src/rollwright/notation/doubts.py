"""Remarks on what our notation reads in one way and other tools in another, with the other text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollwright.notation import tree
from rollwright.notation.die import Die
from rollwright.notation.modifiers import Keep
from rollwright.notation.printer import written
from rollwright.notation.tree import Chain, DiceGroup, Node, Term, brings_dice, has_dice, summands

_REPEATS = re.compile(r"[0-9]{1,6}#[0-9]*d[0-9f%].*", re.IGNORECASE)


def is_a_repeat(root: Node, comment: str) -> bool:
    """Whether it is like `6#4d6kh3`, which to some bots is six rolls.

    It is judged as it would be printed, so that what is accepted always reads back.
    """
    return isinstance(root, tree.Constant) and bool(_REPEATS.fullmatch(f"{root.value}#{comment}"))


def doubts_on(root: Node) -> Iterator[str]:
    for node in tree.walk(root):
        match node:
            case Term(_, sides) if not isinstance(sides, Die) and has_dice(sides):
                yield _rolled_sides(node, sides)
                continue
            case tree.Pattern(name, DiceGroup() as group) if not group.modifiers:
                other = _one_by_one(group)
                other = tree.Pattern(name, other) if isinstance(other, Term | DiceGroup) else None
            case DiceGroup() if node.modifiers or node.counting:
                other = _one_by_one(node)
            case _:
                continue
        if other:
            yield (
                f"Here {written(node)} takes each member's total as one value. "
                f"To take the dice one by one, type {written(other)}."
            )


def _rolled_sides(term: Term, sides: Node) -> str:
    """In AnyDice, `2d(2d6)` throws `2d6` twice."""
    dice = written(sides)
    read = f"Here {written(term)} rolls {dice} once, for the number of sides."
    if term.count == 1:
        return f"{read} For its total, type {dice} alone."
    if not (isinstance(term.count, int) and term.count):
        return f"{read} To throw it N times, type {{{dice}:N}}."
    keeps = tuple(modifier for modifier in term.modifiers if isinstance(modifier, Keep))
    group = DiceGroup((sides,), keeps, term.counting, repeats=(term.count,))
    return f"{read} To throw it {term.count} times, type {written(group)}."


def _one_by_one(group: DiceGroup) -> Node | None:
    """What Roll20 means by `{4d6}kh3`, and a Cortex player by `{d10,2d8,d6}kh2`."""
    members = group.members
    # Nobody who meant four dice would write `{2d6,2d6}`.
    if group.pooled or group.repeats or (len(members) > 1 and len(set(members)) == 1):
        return None
    numbers: tuple[tuple[str, Node], ...] = ()
    if len(members) == 1:
        parts = [("+" if sign > 0 else "-", part) for sign, part in summands(members[0])]
        members = tuple(part for sign, part in parts if sign == "+" and has_dice(part))
        numbers = tuple((sign, part) for sign, part in parts if not has_dice(part))
        if len(members) + len(numbers) < len(parts) or (numbers and group.counting):
            return None
        is_several = tree.has_several_dice(group.members[0])
    else:
        terms = [term for term in map(tree.unlabelled, members) if isinstance(term, Term)]
        is_several = any(term.count != 1 and not tree.is_one_value(term) for term in terms)
    if not (is_several and all(map(brings_dice, members))):
        return None
    pool: Node = replace(group, members=members, pooled=True)
    if len(members) == 1 and isinstance(term := members[0], Term):
        pool = replace(term, modifiers=term.modifiers + group.modifiers, counting=group.counting)
    return Chain(pool, numbers) if numbers else pool
