"""One entry of the log: what is stored, and the `Entry` that holds it. `views.entry` tells it."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from rollwright.campaign.storage.audience import PUBLIC
from rollwright.chatting import MESSAGE
from rollwright.formats.chat import entry_message
from rollwright.formats.entries import entry_text
from rollwright.formats.explanation import explanation
from rollwright.views.entry import EntryView, outline
from rollwright.views.roll import RollView

KINDS = ("roll", "change", "apply", "override", "undo", "reveal", "note")
ROLL, CHANGE, APPLY, OVERRIDE, UNDO, REVEAL, NOTE = KINDS
# What an entry may store for our own use. These are in no JSON, and this is each one's default.
_OWN = {
    "outline": None,
    "remarks": (),
    "winners": "",
    "series": None,
    "back_to": None,
    "replaced_by": None,
    "player": None,
    "is_hers": False,
}


class Entry:
    """Each key of `as_dict()` is an attribute too. `str()` tells it as the command does."""

    id: int
    action: int
    kind: str
    who: str
    request: str
    title: str
    outcome: Any
    success: bool | None
    explanation: str

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = {**_OWN, **data}

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._data:
            raise AttributeError(f"a log entry has no {key!r}")
        return self._data[key]

    @property
    def choices(self) -> list[Any]:
        """The options that a roll took. Its JSON has the key only if there were any."""
        return list(self._data.get("choices", ()))

    def as_dict(self) -> dict[str, Any]:
        return deepcopy({key: value for key, value in self._data.items() if key not in _OWN})

    def view(self) -> EntryView:
        """The parts of what it says, for a front end that lays them out for itself."""
        return EntryView(self._data)

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        """For a chat: who acted, or `who` in her place, what came of it, and what it changed."""
        return entry_message(self.view(), who, length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and self._data == other._data

    def __repr__(self) -> str:
        return f"<Entry {self.id}: {self.request}>"

    def __str__(self) -> str:
        return entry_text(self.view())


def with_view(entry: Entry) -> dict[str, Any]:
    """An entry as HTTP sends it. It is only to be encoded: copying it would cost more than that."""
    return sent(entry) | in_words(entry)


def sent(entry: Entry) -> dict[str, Any]:
    data = entry.view().data
    return {key: value for key, value in data.items() if key not in ("outline", "player")}


def in_words(entry: Entry) -> dict[str, Any]:
    return {"view": entry.view().as_json(), "markdown": entry.markdown()}


def explained(view: RollView) -> dict[str, Any]:
    """What a roll's entry stores of its view."""
    return {"explanation": explanation(view), "outline": outline(view)}


def blank_entry(
    number: int, kind: str, time: str, who: str, role: str, typed: str
) -> dict[str, Any]:
    """The keys that every entry stores."""
    return {
        "id": number,
        "action": number,
        "kind": kind,
        "refers": None,
        "time": time,
        "who": who,
        "role": role,
        "visibility": PUBLIC,
        "request": typed,
        "typed": typed,
        "title": "",
        "sides": [[], []],
        "cites": [],
        "outcome": None,
        "success": None,
        "result": None,
        "faces": [],
        "dice": None,
        "dialect": None,
        "steps": [],
        "explanation": "",
        "applied": False,
        "changes": [],
    }


def subject(entry: Entry) -> str:
    """What it was about, for the title of an entry that refers to it."""
    parts = [entry.title, entry.request] if entry.kind == ROLL else [entry.title or entry.request]
    return ", ".join(filter(None, parts))
