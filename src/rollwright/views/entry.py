"""The view of a log entry, which `formats.entries` and the page draw.

It is made from the entry's own data alone, so a player's view can hold only what her entry holds.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rollwright.request.reader import names_a_rule, split_reason
from rollwright.values import plain, worded
from rollwright.views.roll import Line, RollView, extras
from rollwright.words import capital, counted, printable, quoted

Data = Mapping[str, Any]

_DONE = {"apply": "Applied", "undo": "Took back", "reveal": "Revealed"}
_THINGS = {
    "saved": "saved request",
    "house": "house rule",
    "table": "table",
    "hidden-table": "table",
}
_TOLD = {"character", "turns", *_THINGS}
_LATER = {
    "set_aside_by": "set aside",
    "replaced_by": "set aside",
    "overridden_by": "overridden",
    "undone_by": "undone",
}
_NAMED_VALUE = re.compile("[a-z]+(-[a-z]+)*")


class Mark(NamedTuple):
    """How its dice came about, or what has been done to it since, and by which entry."""

    name: str
    by: int | None = None


class ChangeView(NamedTuple):
    """A sentence or, with `moves`, a character's name. A move is a field, its old value and new."""

    text: str
    moves: Sequence[tuple[str, Any, Any]] = ()


@dataclass(frozen=True)
class EntryView:
    """Each part is worked out when it is asked for, since a long export needs few of them."""

    data: Data

    @property
    def heading(self) -> str:
        """What was asked for. A title holds no entry's number: the players' log has its own."""
        kind, title, refers = self.data["kind"], self.data["title"], self.data["refers"]
        if kind in ("roll", "change"):
            return printable(title or " ".join(self.data["typed"].split()) or self.data["request"])
        return printable(f"{capital(kind)}{f' #{refers}' if refers else ''}: {title}")

    @property
    def headline(self) -> str:
        """What came of it."""
        kind, request, outcome = self.data["kind"], self.data["request"], self.data["outcome"]
        if kind not in ("roll", "override"):
            return _DONE.get(kind) or self.data["title"] or _in_brief(self._changes)
        if self.data["result"] is None:
            return "Rolled blind"
        if self.dealt:
            return self.dealt
        if self.data["success"] is not None and (not self.is_rule or isinstance(outcome, bool)):
            return "Success" if self.data["success"] else "Failure"
        if self.data["winners"]:
            return f"Won by {self.data['winners']}"
        # A table's text stays as it was typed, and so does a name, which the request has too.
        text = worded(outcome)
        is_typed = self._is_table or text in re.split("[ =,:]", request)
        return _in_words(text) if _NAMED_VALUE.fullmatch(text) and not is_typed else text

    @property
    def extras(self) -> list[tuple[str, str]]:
        """The rest of the result, as names and values: "damage 12", "hits 1 of 2"."""
        rest = extras(self.data["result"] or {})
        is_told = self._is_table or self.dealt
        return [] if is_told else [(name, _in_short(value)) for name, value in rest]

    @property
    def dealt(self) -> str:
        """What each got from one roll that puts them all in order. Empty for any other entry."""
        result = self.data["result"] or {}
        is_for_turns = self.data["kind"] == "roll" and self.data["typed"].startswith("turns ")
        if not (is_for_turns and "scores" in result):
            return ""
        return worded(result.get("labels") or result["scores"])

    @property
    def row(self) -> list[tuple[str, str]]:
        """A table's whole row, by column. With `column=each`, the headline has it already."""
        if not self._is_table or "column=each" in self.data["request"].split():
            return []
        cells = (self.data["result"] or {}).get("row") or ()
        return [(cell["column"], cell["text"]) for cell in cells if cell["text"]]

    @property
    def _is_table(self) -> bool:
        return bool(self.data["request"].startswith("table."))

    @property
    def subject(self) -> str:
        """Who rolled what."""
        kind, title, request = self.data["kind"], self.data["title"], self.data["request"]
        who = self.data["who"] if self.data["role"] == "player" else "Referee"
        if kind != "roll" or self.is_amount:
            return "" if kind == "change" else f"{who} · Note" if kind == "note" else str(title)
        if not self.is_rule:
            return f"{title or who} · {request}"
        what = _in_words(request.split()[0].partition(".")[2])
        return " · ".join(filter(None, [title or who, what, split_reason(request)[1]]))

    @property
    def is_rule(self) -> bool:
        return names_a_rule(self.data["request"])

    @property
    def is_amount(self) -> bool:
        """Dice that only say how much, such as those of `hurt myra 2d6`."""
        return self.data["kind"] == "roll" and bool(self.data["refers"]) and not self.is_rule

    @property
    def marks(self) -> list[Mark]:
        data, is_roll = self.data, self.data["kind"] == "roll"
        marks = {"typed": [Mark("real dice")], "seeded": [Mark("seeded")]}.get(data["dice"], [])
        stands_alone = is_roll or (data["title"] and not data["refers"])
        if data.get("revealed_by"):
            marks += [Mark("revealed", data["revealed_by"])] if is_roll else []
        elif data["visibility"] != "public" and stands_alone:
            marks.append(Mark(data["visibility"]))
        marks += [Mark("applied")] if is_roll and data["applied"] and not data["refers"] else []
        return marks + [Mark(name, data[key]) for key, name in _LATER.items() if data.get(key)]

    @property
    def changes(self) -> list[ChangeView]:
        if renaming := _renaming(self._changes):
            return [ChangeView(renaming), *map(_change, self._changes[2:])]
        return list(map(_change, self._changes))

    @property
    def _changes(self) -> list[Data]:
        return [change for change in self.data["changes"] if change["kind"] in _TOLD]

    @property
    def roll(self) -> RollView | None:
        """None if no outline was stored. Then its `explanation` is all that there is to show."""
        if not (stored := self.data["outline"]):
            return None
        title, outlined, closing, chance = stored
        throws, lines = _throws(self.data["steps"]), []
        for depth, text, verdict in outlined:
            if verdict is None:
                lines.append(Line(depth, text))
            else:
                throw = next(throws)
                lines.append(Line(depth, text, throw["dice"], throw["working"], verdict))
        return RollView(title, tuple(lines), closing, chance)

    def as_json(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "extras": self.extras,
            "row": self.row,
            "subject": self.subject,
            "is_rule": self.is_rule,
            "is_amount": self.is_amount,
            "remarks": list(self.data["remarks"]) if self.data["kind"] == "roll" else [],
            "marks": [mark.name for mark in self.marks],
            "changes": [change._asdict() for change in self.changes],
            "roll": plain(self.roll),
        }


def outline(view: RollView) -> list[Any]:
    """What the log stores of a roll's view: all but the dice and working, which `steps` has."""
    lines = [[one.depth, one.text, None if one.dice is None else one.verdict] for one in view.lines]
    return [view.title, lines, view.closing, view.chance]


def _throws(steps: Sequence[Data]) -> Iterator[Data]:
    for step in steps:
        yield from [step] if step["kind"] == "throw" else _throws(step.get("steps", ()))


def _in_words(name: str) -> str:
    return capital(name.replace("-", " "))


def _in_short(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, bool) for item in value):
        return f"{sum(value)} of {len(value)}"
    return "" if value is True else worded(value)


def _thing(change: Data) -> str:
    if change["kind"] == "character":
        return printable((change["after"] or change["before"])["name"])
    return printable(f"The {_THINGS[change['kind']]} {change['key']}")


def _verb(change: Data) -> str:
    if change["kind"] == "hidden-table":
        return "kept from the players" if change["after"] else "open to the players"
    if change["before"] is None:
        return "added"
    return "removed" if change["after"] is None else "changed"


def _in_brief(changes: Sequence[Data]) -> str:
    for turns in (change for change in changes if change["kind"] == "turns"):
        return _whose_turn(turns["after"])
    if renaming := _renaming(changes):
        return renaming
    if len(changes) == 1:
        return f"{_thing(changes[0])} is {_verb(changes[0])}"
    if {change["kind"] for change in changes} == {"character"}:
        verb, *others = set(map(_verb, changes))
        if not others:
            return f"{len(changes):,} characters {verb}"
    return counted(len(changes), "change")


def _renaming(changes: Sequence[Data]) -> str:
    """One character is removed, and the next change adds her sheet under another name."""
    if [change["kind"] for change in changes[:2]] != ["character"] * 2:
        return ""
    old, new = changes[0]["before"], changes[1]["after"]
    if changes[0]["after"] or changes[1]["before"] or old["fields"] != new["fields"]:
        return ""
    return printable(f"{old['name']} is now called {new['name']}")


def _whose_turn(order: Data | None) -> str:
    if order is None:
        return "The turns are over"
    name = next(row["name"] for row in order["order"] if row["key"] == order["turn"])
    return printable(f"Round {order['round']}: {name}'s turn")


def _turns(before: Data | None, after: Data | None) -> str:
    if after is None or (before and before["order"] == after["order"]):
        return _whose_turn(after)
    marks = [(row["name"], row["label"] or row["score"]) for row in after["order"]]
    names = ", ".join(name if mark is None else f"{name} ({mark})" for name, mark in marks)
    return f"{_whose_turn(after)}. The order is {printable(names)}"


def _change(change: Data) -> ChangeView:
    kind, before, after = change["kind"], change["before"], change["after"]
    if kind == "turns":
        return ChangeView(_turns(before, after))
    if kind in ("saved", "house") and after is not None:
        value = after["request"] if kind == "saved" else after
        return ChangeView(f"{_thing(change)} is now {quoted(value, 200)}")
    if kind != "character" or not (before and after):
        return ChangeView(f"{_thing(change)} is {_verb(change)}")
    old, new = ({"name": sheet["name"], **sheet["fields"]} for sheet in (before, after))
    for key, usual in change.get("counted_as", {}).items():
        old.setdefault(key, usual)
        new.setdefault(key, usual)
    moves = [(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]
    return ChangeView(_thing(change), moves)
