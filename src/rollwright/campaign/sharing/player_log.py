"""What players may see: the shared log, and that of each who has a link of her own.

Each has its own numbers, so that no gap shows.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rollwright.campaign.characters.fields import HIDDEN, TEAM
from rollwright.campaign.characters.names import name_key, unaccented
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.storage.audience import BLIND, PRIVATE, PUBLIC, REFEREE, SECRET
from rollwright.campaign.storage.entries import (
    APPLY,
    CHANGE,
    OVERRIDE,
    ROLL,
    UNDO,
    Entry,
    blank_entry,
    subject,
)
from rollwright.campaign.storage.log import Filter, Log, newest, no_entry
from rollwright.campaign.storage.store import CHARACTER, HOUSE, TURNS, UPKEEP, Store

# All that players get of an entry that they may see. Any other key stays blank.
_OPEN = (
    *("kind", "time", "who", "role", "visibility", "request", "title", "sides", "cites", "outcome"),
    *("success", "result", "faces", "dice", "dialect", "steps", "explanation", "applied"),
    *("outline", "winners"),
)
_PAGE = 100
_ONCE_HIDDEN = "hidden-word"


def is_hidden(character: Mapping[str, Any] | None) -> bool:
    return bool(character and character["fields"].get(HIDDEN))


def has_hidden(store: Store, sides: Sequence[Sequence[str]]) -> bool:
    return any(is_hidden(_last_known(store, key)) for side in sides for key in side)


def _last_known(store: Store, key: str) -> Any:
    """A hidden character who is removed or renamed is not thereby made known."""
    if character := store.thing(CHARACTER, key):
        return character
    log = Log(store)
    for entry in map(log.entry, log.appearances(key, after=0)):
        for change in entry.changes:
            if (change["kind"], change["key"]) == (CHARACTER, key):
                return change["before"]
    return None


def is_seen(entry: Entry) -> bool:
    return bool(entry.visibility == PUBLIC or entry.revealed_by)


def words_of_the_hidden(store: Store) -> set[str]:
    """The words of names and teams that only hidden characters have, or once had."""
    words: dict[bool, set[str]] = {True: set(store.things(_ONCE_HIDDEN)), False: set()}
    for character in store.things(CHARACTER).values():
        words[is_hidden(character)] |= _words(character)
    return {unaccented(word) for word in words[True] - words[False] if not word.isdecimal()}


def _words(character: Mapping[str, Any]) -> set[str]:
    return set(name_key(f"{character['name']} {character['fields'].get(TEAM, '')}").split("-"))


def admit(store: Store, draft: dict[str, Any]) -> None:
    """Settle a new entry's visibility, and tell each log what its readers may know of it."""
    shared, *own = logs = _every_log(store)
    readers: list[PlayerLog] = []
    if draft["visibility"] == PUBLIC and shared.may_have(draft):
        readers = logs
    elif draft["visibility"] in (PUBLIC, PRIVATE):
        # What follows from a private roll is for those who saw that.
        meant = own if draft["refers"] else _private_to(store, draft, own)
        readers = [log for log in meant if log.may_have(draft)]
        draft["visibility"] = PRIVATE if readers else SECRET
    _tell(store, readers, draft["id"], True, draft["id"])
    if _seen_changes(draft["changes"]):
        _tell(store, [log for log in logs if log not in readers], draft["id"], False, draft["id"])
    for change in draft["changes"]:
        if change["kind"] == CHARACTER and is_hidden(change["before"]):
            kept = _words(change["after"]) if change["after"] else set()
            for word in _words(change["before"]) - kept:
                store.put(_ONCE_HIDDEN, word, True, draft["id"])


def show_to_all(store: Store, roll: Entry, following: Sequence[Entry], cause: int) -> None:
    for log in _every_log(store):
        for entry in (roll, *following):
            is_theirs = entry.kind not in (ROLL, CHANGE) or not has_hidden(store, entry.sides)
            is_due = entry is roll or (is_theirs and log.number_of(entry.refers))
            if is_due and not log.number_of(entry.id):
                _tell(store, [log], entry.id, True, cause)


def _tell(store: Store, logs: "list[PlayerLog]", entry: int, openly: bool, cause: int) -> None:
    """All the players' own logs at once, since other threads may run between any two queries."""
    players = [log.player for log in logs if log.player is not None]
    if len(players) < len(logs):
        store.rows("INSERT INTO told VALUES (NULL, ?, ?, ?)", [entry, openly, cause])
    if players:
        last = "SELECT id FROM told_apart WHERE player = value ORDER BY id DESC LIMIT 1"
        rows = f"SELECT value, coalesce(({last}), 0) + 1, ?, ?, ? FROM json_each(?)"
        store.rows(f"INSERT INTO told_apart {rows}", [entry, openly, cause, json.dumps(players)])


def _every_log(store: Store) -> "list[PlayerLog]":
    return [PlayerLog(store), *(PlayerLog(store, one.id) for one in Players(store).all())]


def _private_to(
    store: Store, draft: Mapping[str, Any], logs: "list[PlayerLog]"
) -> "list[PlayerLog]":
    """Whoever made it, and the players of those who roll."""
    if draft["visibility"] != PRIVATE:
        return []
    owners = Players(store).owners()
    players = {draft.get("player"), *(owners[key].id for key in draft["sides"][0] if key in owners)}
    return [log for log in logs if log.player in players]


class PlayerLog:
    """An entry is told openly, or as only its changes to what they can see, or not at all."""

    def __init__(
        self, store: Store, player: int | None = None, read: Callable[[int], Entry] | None = None
    ) -> None:
        """`read` gives the referee's entry of a number."""
        self._store, self._read, self.player = store, read or Log(store).entry, player
        self._told_rows = "told"
        if player is not None:
            self._told_rows = f"(SELECT * FROM told_apart WHERE player = {int(player)}) AS told"

    def next_id(self) -> int:
        last = self._store.rows(f"SELECT id FROM {self._told_rows} ORDER BY id DESC LIMIT 1")
        return int(last[0][0]) + 1 if last else 1

    def source(self, number: int) -> Entry:
        """The referee's entry, for one that is in this log."""
        query = f"SELECT entry FROM {self._told_rows} WHERE id = ?"
        return self._read(self._store.rows(query, [self.entry(number).id])[0][0])

    def find(self, which: Filter, last: int | None) -> Iterator[Entry]:
        """As `Log.find`. The filters see only what the players do."""
        if last is None:
            return self._entries(which)
        page = last if which.is_plain else _PAGE
        return newest(last, which, self._entries(which, True, page), self._entries)

    def _entries(
        self, which: Filter, newest_first: bool = False, page: int = _PAGE
    ) -> Iterator[Entry]:
        end = self.next_id()
        low, high = min(which.after, end), end if which.before is None else min(which.before, end)
        while low + 1 < high and (found := self._page(low, high, min(page, _PAGE), newest_first)):
            yield from found if which.is_plain else filter(which.passes, found)
            low, high = (low, found[-1].id) if newest_first else (found[-1].id, high)

    def entry(self, number: object) -> Entry:
        if type(number) is int and number > 0:
            for entry in self.find(Filter(after=number - 1, before=number + 1), None):
                return entry
        raise no_entry(number)

    def knows(self, character: str) -> bool:
        """It reads only entries about her, since the whole log would keep every roll waiting."""
        query = (
            f"SELECT entry FROM appearances CROSS JOIN {self._told_rows} USING (entry) "
            "WHERE character = ?"
        )
        told = (one for (n,) in self._store.rows(query, [character]) for one in self.told_of(n))
        return any(map(Filter(character).passes, told))

    def seen(self, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        """An action as its player has it. Of a blind roll, she has only a receipt."""
        if entries and entries[0].visibility == BLIND:
            return (blind_receipt(entries[0].time, entries[0].who, entries[0].role),)
        known = {entry.id: entry for entry in entries}
        log = PlayerLog(self._store, self.player, lambda n: known.get(n) or self._read(n))
        return tuple(told for entry in entries for told in log.told_of(entry.id))

    def may_have(self, draft: Mapping[str, Any]) -> bool:
        """Whether it could be told openly."""
        kind, refers = draft["kind"], draft["refers"]
        changes = [change for change in draft["changes"] if change["kind"] not in UPKEEP]
        if kind == UNDO:
            return self._first_of(refers) is not None
        if refers is not None and self.number_of(refers) is None:
            return False
        # With no sides and no changes to go by, its words might name anyone.
        is_vague = not (changes or draft["sides"][0])
        if kind == CHANGE and (is_vague or _seen_changes(changes) != changes):
            return False
        if not has_hidden(self._store, [*draft["sides"], draft["cites"]]):
            return True
        # A roll that was revealed with her name in it can be overruled in the open.
        return kind not in (ROLL, CHANGE) and self._read(refers).revealed_by is not None

    def number_of(self, entry: int | None) -> int | None:
        """This log's number for an entry that it was told openly."""
        query = f"SELECT id FROM {self._told_rows} WHERE entry = ? AND openly"
        found = entry and self._store.rows(query, [entry])
        return int(found[0][0]) if found else None

    def _first_of(self, action: int) -> int | None:
        query = (
            f"SELECT min(told.id) FROM log CROSS JOIN {self._told_rows} ON entry = log.id "
            "WHERE action = ? AND openly"
        )
        number: int | None = self._store.rows(query, [action])[0][0]
        return number

    def page_after(self, after: int, most: int) -> list[Entry]:
        return self._page(after, 2**63 - 1, most)

    def _page(self, low: int, high: int, most: int, newest_first: bool = False) -> list[Entry]:
        query = (  # The body is there for its size.
            f"SELECT told.id, entry, openly, cause, body FROM {self._told_rows} "
            "CROSS JOIN log ON entry = log.id WHERE told.id > ? AND told.id < ? "
            f"ORDER BY 1 {'DESC' if newest_first else ''} LIMIT ?"
        )
        with self._store.reading():
            return [self._told(*row[:-1]) for row in self._store.page(query, [low, high, most])]

    def told_of(self, entry: int) -> list[Entry]:
        query = f"SELECT id, entry, openly, cause FROM {self._told_rows} WHERE entry = ?"
        with self._store.reading():
            return [self._told(*row) for row in sorted(self._store.rows(query, [entry]))]

    def _told(self, number: int, source: int, openly: bool, cause: int) -> Entry:
        entry, is_revealed = self._read(source), cause != source
        told = _blank(number, CHANGE, entry.time, REFEREE, REFEREE, CHANGE)
        if not is_revealed:  # What a revealed roll changed was told when it was applied.
            told["changes"] = _seen_changes(entry.changes)
        if openly:
            is_first = entry.action == source and not is_revealed
            refers = self._first_of if entry.kind == UNDO else self.number_of
            told |= {key: getattr(entry, key) for key in _OPEN} | {
                "action": number if is_first else self._first_of(entry.action),
                "refers": entry.refers and refers(entry.refers),
                "typed": entry.request,
                "undone_by": self.number_of(entry.undone_by),
                "overridden_by": self.number_of(entry.overridden_by),
                "set_aside_by": self.number_of(entry.set_aside_by),
                "replaced_by": self.number_of(entry.replaced_by),
                "revealed_by": entry.revealed_by and number,
                "is_hers": self.player is not None and entry.player == self.player,
            }
            told |= _words_told(entry, is_revealed)
            if entry.kind == CHANGE and entry.refers:  # The action's words may name others.
                told |= dict.fromkeys(("request", "typed"), CHANGE)
            if entry.kind in (APPLY, OVERRIDE) and has_hidden(self._store, entry.sides):
                told["sides"] = self._read(entry.refers).sides  # She may have a new name.
            if entry.kind == UNDO:  # The action may have had a hidden part.
                told["sides"] = [[], []]
            if entry.kind == UNDO and entry.visibility == PRIVATE:  # Or another player's.
                told["title"] = subject(self.entry(told["refers"]))
        return Entry(told)


def blind_receipt(time: str, who: str, role: str) -> Entry:
    receipt = _blank(0, ROLL, time, who, role, "")
    return Entry(receipt | {"visibility": BLIND, "title": "A blind roll"})


def _words_told(entry: Entry, is_revealed: bool) -> dict[str, Any]:
    """Only a roll's remarks are for everyone. A reason given in secret stays the referee's."""
    if entry.kind == ROLL:
        return {"remarks": entry.remarks} | ({"choices": entry.choices} if entry.choices else {})
    lines = entry.explanation.split("\n") if not is_revealed else []
    return {"explanation": "\n".join(line for line in lines if line not in entry.remarks)}


def _blank(number: int, kind: str, time: str, who: str, role: str, typed: str) -> dict[str, Any]:
    marks = dict.fromkeys(("undone_by", "overridden_by", "set_aside_by", "revealed_by"))
    return blank_entry(number, kind, time, who, role, typed) | marks | {"public_id": number or None}


def _seen_changes(changes: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """To the players, a character who is hidden is not there."""
    seen: list[Mapping[str, Any]] = []
    for change in changes:
        if change["kind"] == CHARACTER:
            states = {
                when: None if is_hidden(change[when]) else change[when]
                for when in ("before", "after")
            }
            kept = change if all(states.values()) else {"kind": CHARACTER, "key": change["key"]}
            seen += [{**kept, **states}] if any(states.values()) else []
        elif change["kind"] == HOUSE:
            seen.append(change)
        elif change["kind"] == TURNS and change["seen"]["before"] != change["seen"]["after"]:
            seen.append({"kind": TURNS, "key": change["key"], **change["seen"]})
    return seen
