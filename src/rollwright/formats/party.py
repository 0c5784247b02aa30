"""Characters for a terminal: the party, one sheet, and the order of turns."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from textwrap import wrap
from typing import Any

from rollwright.formats.columns import columns
from rollwright.rules.conditions import Affliction
from rollwright.values import worded
from rollwright.words import printable

_WIDEST = 120  # Past this, the notes go under each line.
_NO_BREAK = "\0"  # No printable text has it.


def party_text(characters: Sequence[Mapping[str, Any]]) -> str:
    """Their numbers in columns, and their other fields as notes beside those."""
    # Each character's own order has the game's fields first. The fullest sets the columns.
    fullest = sorted((c["fields"] for c in characters), key=len, reverse=True)
    keys = list(dict.fromkeys(chain.from_iterable(fullest)))
    numbers = [key for key in keys if _is_column(key, fullest)]
    room = _WIDEST - max((len(c["name"]) for c in characters), default=0)
    widths = accumulate(
        2 + max(len(key), *(len(str(f.get(key, 0))) for f in fullest)) for key in numbers
    )
    numbers = [key for key, width in zip(numbers, widths, strict=True) if width <= room]
    words = [key for key in keys if key not in numbers]
    rows = [["name", *map(printable, numbers)]]
    rows += [[c["name"], *(str(c["fields"].get(key, "")) for key in numbers)] for c in characters]
    notes = [
        [_note(key, fields[key]) for key in words if _is_told(fields.get(key))]
        for fields in (c["fields"] for c in characters)
    ]
    lines = list(zip(columns(rows, left=1), [[], *notes], strict=True))
    beside = [f"{line}  {'; '.join(note)}".rstrip() for line, note in lines]
    if max(map(len, beside)) <= _WIDEST:
        return "\n".join(beside)
    below = ([line.rstrip(), *_wrapped("  ", note, _WIDEST)] for line, note in lines)
    return "\n".join(chain.from_iterable(below))


def _wrapped(start: str, parts: Iterable[str], width: int) -> list[str]:
    """Each part stays on one line."""
    text = "; ".join(part.replace(" ", _NO_BREAK) for part in parts)
    lines = wrap(text, width, initial_indent=start, subsequent_indent="  ", break_on_hyphens=False)
    return [line.replace(_NO_BREAK, " ") for line in lines]


def _is_column(key: str, sheets: Sequence[Mapping[str, Any]]) -> bool:
    """A number that most of them have."""
    values = [fields[key] for fields in sheets if key in fields]
    return 2 * len(values) > len(sheets) and all(type(value) is int for value in values)


def _is_told(value: Any) -> bool:
    return bool(value) or type(value) is int


def sheet_text(sheet: Mapping[str, Any]) -> str:
    lines = [printable(sheet["name"]), *filter(None, [glance_text(sheet)])]
    for section in sheet["sections"]:
        tiles = [printable(f"{t['label']} {t['text']}".strip()) for t in section["tiles"]]
        lines += _wrapped(f"{section['title']}: ", tiles, 88)
    return "\n".join(lines)


def turns_text(turns: Mapping[str, Any], characters: Sequence[Mapping[str, Any]]) -> str:
    glances = {one["key"]: glance_text(one) for one in characters}
    rows = [
        [
            printable(f"{'>' if row['key'] == turns['turn'] else ' '} {row['name']}"),
            printable(row["label"]) or ("" if row["score"] is None else str(row["score"])),
        ]
        for row in turns["order"]
    ]
    lines = zip(columns(rows, left=1), turns["order"], strict=True)
    told = (f"{line}  {glances[row['key']]}".rstrip() for line, row in lines)
    return "\n".join([f"Round {turns['round']}", *told])


def glance_text(character: Mapping[str, Any]) -> str:
    gauges = [
        f"{one['label']} {one['value']}" + ("" if one["high"] is None else f" of {one['high']}")
        for one in character["gauges"]
    ]
    conditions = [str(Affliction(**one)) for one in character["conditions"]]
    is_said = any(one["name"] == character["status"].lower() for one in character["conditions"])
    status = "" if is_said else character["status"]
    return printable("; ".join(filter(None, [*gauges, status, *conditions])))


def _note(key: str, value: Any) -> str:
    text = worded(value)
    short = text if len(text) <= 30 else f"{text[:27]}..."
    return key if value is True else f"{printable(key)} {short}"
