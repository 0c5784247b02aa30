"""Rolls and log entries as chat messages. What users typed can't format, link or mention."""

import re
from collections.abc import Sequence

from rollwright.chatting import SHORTEST_MESSAGE, chat_length, chat_name, chat_text
from rollwright.formats.entries import change_sentences
from rollwright.views.entry import EntryView
from rollwright.views.roll import Line, RollView
from rollwright.words import printable

_LONGEST_LINE = 400
_LIST_MARK = re.compile(r"^(\s*\d*)([-+.)])(?=\s|$)")


def message(view: RollView, total: str, who: str | None, length: int) -> str:
    """The closing comes first or, where there is none, the total."""
    length = max(length, SHORTEST_MESSAGE)
    headline = _headline(chat_name(who), view.closing or total, view.title, length)
    return _fitted(headline, list(map(_line, view.lines)), [], length)


def entry_message(view: EntryView, who: str | None, length: int) -> str:
    """Who acted, what came of it, how, and what it changed."""
    data, roll, length = view.data, view.roll, max(length, SHORTEST_MESSAGE)
    name = chat_name(who or data["who"])
    about = view.subject if data["title"] or not view.is_rule else view.subject.partition(" · ")[2]
    if data["kind"] == "roll" and not view.is_rule:
        # The dice and their comment are on the next line, if it has its outline.
        about = " · ".join(filter(None, [data["title"], "" if roll else data["request"]]))
    about = "" if data["kind"] == "note" else about
    marks = ", ".join(mark.name for mark in view.marks)
    result = (roll and roll.closing) or view.headline
    headline = _headline(
        name, printable(result), printable(about) + f" ({marks})" * bool(marks), length
    )
    if roll:
        lines = list(map(_line, roll.lines))
        sentences = [*data["remarks"], roll.chance]
    else:
        lines, sentences = [], data["explanation"].splitlines()
    changes = [one for one in change_sentences(view) if one != f"{view.headline}."]
    ending = [_not_a_list(_short(printable(one))) for one in (*changes, *sentences) if one]
    return _fitted(headline, lines, ending, length)


def _headline(name: str, result: str, about: str, length: int) -> str:
    """Escapes and emoji make a text up to twice as long."""
    room = min((length - chat_length(name) - 40) // 4, _LONGEST_LINE)
    return f"{name} **{_short(result, room)}** {_short(about, room)}".strip()


def _fitted(headline: str, lines: Sequence[str], ending: Sequence[str], length: int) -> str:
    """The working gives way to the ending, if there isn't room for both."""
    room, kept = length - chat_length(headline) - 30, []
    for part in (ending, lines):
        kept.append(fitting := list[str]())
        for line in part:
            if chat_length(line) + 1 > room:
                break
            fitting.append(line)
            room -= chat_length(line) + 1
    left_out = len(lines) + len(ending) - sum(map(len, kept))
    more = [f"- ... and {left_out:,} more lines"] * bool(left_out)
    return "\n".join([headline, *kept[1], *more, *kept[0]])


def _line(line: Line) -> str:
    bullet = "  " * line.depth + "- "
    if line.dice is None:
        return bullet + _not_a_list(_short(line.text))
    label = f"{_not_a_list(_short(line.text, 100))}: " if line.text else ""
    dice = _cut(line.dice, 100).replace("`", "'").replace("@", "@\u200b")
    text = f"{bullet}{label}{f'`{dice}` ' if dice else ''}{_short(line.working)}"
    return f"{text}, {_short(line.verdict, 200)}" if line.verdict else text


def _not_a_list(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", text)


def _short(text: str, width: int = _LONGEST_LINE) -> str:
    return chat_text(_cut(text, width))


def _cut(text: str, width: int) -> str:
    """Keep both ends: a throw's total is at the far one."""
    end = min(40, width // 3)
    return text if len(text) <= width else f"{text[: width - end - 5]} ... {text[-end:]}"
