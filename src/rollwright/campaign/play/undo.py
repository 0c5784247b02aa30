"""Undo. It never takes a change back from under a later one, so no damage is lost or doubled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from rollwright.campaign.characters.renaming import following_owners
from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.sharing.player_log import is_seen
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.entries import CHANGE, REVEAL, ROLL, UNDO, Entry, subject
from rollwright.campaign.storage.log import Filter, Log
from rollwright.campaign.storage.store import CHARACTER, TABLE, TURNS
from rollwright.errors import IllegalRequest
from rollwright.random_tables.reading import check_stored
from rollwright.remedies import Do
from rollwright.rules.conditions import CONDITIONS
from rollwright.words import listed, quoted

Change = Mapping[str, Any]

_GLANCE = 5


def undo(actor: Actor, number: int | None) -> Entries:
    """Take back the whole action of an entry. By default, the last that stands, and its repeats."""
    with actor.acting("undo") as action:
        undone = _take_back(action, number)
        entries = list(actor.end(action))
    if number is None and undone.series:  # One by one, so that thousands hold nobody up.
        standing = {one.action for one in action.log.series(undone) if not one.undone_by}
        for repeat in sorted(standing, reverse=True):
            entries += undo(actor, repeat)
    return tuple(entries)


def _take_back(action: Action, number: int | None) -> Entry:
    log = action.log
    # Only a glance is spent on whether an entry that is named is the last: it just saves work.
    steps = islice(_backwards(log), None if number is None else _GLANCE)
    place, last = next((step for step in steps if _stands(step[1])), (None, None))
    entry = last if number is None else _brought_back(log, log.entry(number))
    if entry is None:
        raise IllegalRequest("There is nothing to undo.")
    if entry.undone_by:
        raise IllegalRequest(f"#{entry.id} was undone already, by #{entry.undone_by}.")
    if entry.kind == REVEAL:
        raise IllegalRequest(f"The players have seen #{entry.refers}. That can't be undone.")
    entries = log.action(entry.action)
    _check_nothing_builds_on(log, entries)
    sides = [list(dict.fromkeys(k for one in entries for k in one.sides[side])) for side in (0, 1)]
    draft = action.begin(UNDO, refers=entry.action, sides=sides)
    _tell_what(action, entries)
    is_last = last is not None and last.action == entry.action
    if is_last:
        draft["back_to"] = place
    reverse(action, entries, is_last)
    if any(change["kind"] == TABLE for change in action.drafts[-1]["changes"]):
        check_stored(action.store.things(TABLE), "so this can't be undone.")
    return entry


def _tell_what(action: Action, entries: Sequence[Entry]) -> None:
    """The players may have seen only a part of the action, and the title must say no more."""
    numbers = {entry.id for entry in entries}
    firsts = [entry for entry in entries if entry.refers not in numbers]
    titled = list(filter(is_seen, firsts)) or list(filter(is_seen, entries))[:1] or firsts
    action.drafts[-1]["title"] = _subjects(titled)
    rest = (entry for entry in firsts if entry not in titled)
    if unseen := [one for one in rest if all(c["kind"] != TURNS for c in one.changes)]:
        action.remark(f"Also taken back, unseen by the players: {_subjects(unseen)}.")


def _subjects(entries: Sequence[Entry]) -> str:
    if len(entries) == 1:
        return subject(entries[0])
    each = listed((entry.title or entry.request for entry in entries), "and")
    return f"{len(entries)} rolls, for {each}" if {e.kind for e in entries} == {ROLL} else each


def _brought_back(log: Log, entry: Entry) -> Entry:
    """The undo of an undo stands for the action that it did again."""
    undone = log.entry(entry.refers) if entry.kind == UNDO else None
    return log.entry(undone.refers) if undone and undone.kind == UNDO else entry


def _backwards(log: Log) -> Iterator[tuple[int, Entry]]:
    """Each action's number, newest first, with an entry of the action that it stands for.

    An undo of the last action knows that nothing stands `back_to` there, so a long run of undos
    is never walked again. Whatever is brought back later has an entry later too.
    """
    before = None
    while last := next(log.entries(Filter(before=before), newest_first=True, page=1), None):
        yield last.action, _brought_back(log, last)
        before = last.back_to or last.action


def _stands(entry: Entry) -> bool:
    return not entry.undone_by and entry.kind not in (UNDO, REVEAL)


def _check_nothing_builds_on(log: Log, action: Sequence[Entry]) -> None:
    """An action can be undone if its rolls stand as it left them."""
    first = action[0]
    about = log.action(first.refers) if first.kind == UNDO else action
    roots = {root.id: root for root in (_root(log, entry) for entry in about)}
    family = [entry for root in roots.values() for entry in _descendants(log, root)]
    later = [entry for entry in family if entry.kind != REVEAL and _counts(entry, action[-1])]
    if later:
        newest = log.entry(max(entry.action for entry in later))
        raise IllegalRequest(f"#{newest.id} builds on #{first.id}.", _undo_first(newest))


def reverse(action: Action, entries: Sequence[Entry], is_last: bool = False) -> None:
    """Equal values are not enough to go by: she may have been healed, and hurt again."""
    numbers = {entry.id for entry in entries}

    @cache  # An entry may be an import, with a change for each of thousands of characters.
    def read(number: int) -> tuple[Entry, dict[tuple[str, str], list[Change]]]:
        later, changes = action.log.entry(number), defaultdict(list)
        for change in later.changes:
            changes[change["kind"], change["key"]].append(change)
        return later, changes

    for entry in reversed(entries):
        with following_owners(action, entry):
            for change in reversed(entry.changes):
                kind, key = change["kind"], change["key"]
                since = () if is_last else _maybe_changing(action.log, change, entry)
                for later, changes in map(read, since):
                    stands = later.id not in numbers and _counts(later, entry)
                    if stands and any(_overlap(change, other) for other in changes[kind, key]):
                        problem = f"#{later.id} has changed {_what(change)} since #{entry.id}."
                        raise IllegalRequest(problem, _undo_first(later))
                    if stands and _has_met(action.log, later, change, changes[kind, key]):
                        problem = f"#{later.id} has hit {_what(change)} as #{entry.id} left her."
                        raise IllegalRequest(problem, _undo_first(later))
                action.put(kind, key, _put_back(change, action.store.thing(kind, key)))


def _has_met(log: Log, later: Entry, change: Change, its_own: Sequence[Change]) -> bool:
    """Whether it is a hit that may have done less for this change: she was down, or so already."""
    if change["kind"] != CHARACTER or not later.applied or change["key"] not in later.sides[1]:
        return False
    roll = later if later.kind == ROLL else log.entry(later.refers)
    if log.entry(roll.overridden_by or roll.id).success is False:
        return False
    changed = _fields_changed(change) or set()
    is_down = any(change["after"]["fields"].get(key) == 0 for key in changed)
    return CONDITIONS in changed or (is_down and not its_own)


def _what(change: Change) -> str:
    if change["kind"] == CHARACTER:
        return quoted((change["after"] or change["before"])["name"])
    return "the turns" if change["kind"] == TURNS else quoted(change["key"])


def _undo_first(entry: Entry) -> Do:
    return Do(f"Undo #{entry.id} first", "undo", {"entry": entry.id})


def _root(log: Log, entry: Entry) -> Entry:
    while entry.refers:
        entry = log.entry(entry.refers)
    return entry


def _descendants(log: Log, entry: Entry) -> list[Entry]:
    found, waiting = dict[int, Entry](), [entry]
    while waiting:
        new = [later for later in log.referring(waiting.pop()) if later.id not in found]
        found |= {later.id: later for later in new}
        waiting += new
    return list(found.values())


def _counts(entry: Entry, since: Entry) -> bool:
    """Whether it came after, and isn't one of a pair that cancel: an action and its undo."""
    cancels = entry.kind == UNDO and entry.refers > since.id
    return bool(entry.id > since.id and not entry.undone_by and not cancels)


def _maybe_changing(log: Log, change: Change, since: Entry) -> Iterator[int]:
    """The numbers of the later entries that could have changed the same thing."""
    if change["kind"] == CHARACTER:
        yield from log.appearances(change["key"], after=since.id)
    else:
        for kind in (CHANGE, UNDO):
            later = log.entries(Filter(kind=kind, after=since.id), newest_first=True)
            yield from (entry.id for entry in later)


def _overlap(one: Change, other: Change) -> bool:
    ours, theirs = _fields_changed(one), _fields_changed(other)
    return ours is None or theirs is None or not ours.isdisjoint(theirs)


def _fields_changed(change: Change) -> set[str] | None:
    """None where it is the whole thing that changed."""
    before, after = change["before"], change["after"]
    if change["kind"] != CHARACTER or not (before and after) or before["name"] != after["name"]:
        return None
    old, new = before["fields"], after["fields"]
    return {key for key in {*old, *new} if old.get(key) != new.get(key)}


def _put_back(change: Change, now: Any) -> Any:
    if (changed := _fields_changed(change)) is None:
        return change["before"]
    old, fields = change["before"]["fields"], now["fields"]
    values = {key: (old if key in changed else fields).get(key) for key in {**old, **fields}}
    return {**now, "fields": {key: value for key, value in values.items() if value is not None}}
