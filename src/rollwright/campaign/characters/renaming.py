"""A character under a new name. The log keeps her old key, so this is how to follow her."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from rollwright.campaign.characters.names import name_key
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.entries import Entry
from rollwright.campaign.storage.log import Filter
from rollwright.campaign.storage.store import (
    CALLED_ROLL,
    CHARACTER,
    FORMER,
    OWNER,
    SAVED,
    TURNS,
    WAITING_ROLL,
    Store,
)
from rollwright.errors import Conflict, IllegalRequest
from rollwright.words import quoted, some_of


def rename(action: Action, member: Member, name: str) -> None:
    store, old, new = action.store, member.key, name_key(name)
    if new == old:
        action.put(CHARACTER, old, {"name": name, "fields": member.fields})
        return
    if store.thing(CHARACTER, new):
        raise IllegalRequest(f"There is a character called {quoted(name)} already.")
    _check_nothing_waits(store, old, member.name)
    with store.keeping_place(CHARACTER, old, new):
        action.put(CHARACTER, old, None)
        action.put(CHARACTER, new, {"name": name, "fields": member.fields})
    former = [*(store.thing(FORMER, old) or ()), {"key": old, "until": action.drafts[-1]["id"]}]
    for kind, value in ((FORMER, former), (OWNER, store.thing(OWNER, old))):
        action.put(kind, old, None)
        action.put(kind, new, value)
    stale = [key for key, kept in store.things(SAVED).items() if [old] in kept.get("names", ())]
    if stale:
        action.remark(f"Saved requests have her old name: {some_of(map(quoted, stale))}.")


def _check_nothing_waits(store: Store, key: str, name: str) -> None:
    for roll in (*store.things(CALLED_ROLL).values(), *store.things(WAITING_ROLL).values()):
        if key in chain(*roll["sides"], roll["cites"]):
            raise Conflict(f"A roll with {name} in it waits. Finish or withdraw that first.")


def _check_unused(action: Action, entry: Entry, key: str) -> None:
    """Before she loses a name by an undo, which changes nothing that has been given it since."""
    store = action.store
    name = (store.thing(CHARACTER, key) or {"name": key})["name"]
    _check_nothing_waits(store, key, name)
    own = (change["kind"] for one in action.log.action(entry.action) for change in one.changes)
    rows = (row for order in store.things(TURNS).values() for row in order["order"])
    if TURNS not in own and any(row["key"] == key for row in rows):
        raise IllegalRequest(f"{name} is taking turns under that name. Rename her back instead.")


@contextmanager
def following_owners(action: Action, entry: Entry) -> Iterator[None]:
    """Around taking an entry back. Who has a character isn't logged, so it may have changed since.

    One who gets her old name back keeps her place and her player of now. One who goes has none.
    """
    store, changes = action.store, [one for one in entry.changes if one["kind"] == CHARACTER]
    added = [change["key"] for change in changes if not change["before"]]
    if any(change["kind"] == FORMER for change in entry.changes):
        (new,), (old,) = added, (change["key"] for change in changes if not change["after"])
        _check_unused(action, entry, new)
        owner = store.thing(OWNER, new)
        with store.keeping_place(CHARACTER, new, old):
            yield
        action.put(OWNER, old, owner)
    else:
        yield
    for key in added:
        action.put(OWNER, key, None)


def key_now(store: Store, key: str, entry: int) -> str:
    """The key of the character whom an entry names by this one."""
    since = [
        (one["until"], now)
        for now, former in store.things(FORMER).items()
        for one in former
        if one["key"] == key and one["until"] > entry
    ]
    return min(since)[1] if since else key


def check_still_there(action: Action, keys: Iterable[str], since: int) -> None:
    """What was rolled for these keys must not land on a newcomer who has taken one of them."""
    for key in keys:
        for later in map(action.log.entry, reversed(action.log.appearances(key, since))):
            gone = [c for c in later.changes if _removes(c, key)]
            if later.undone_by or not gone:
                continue
            if renamed := [c["key"] for c in later.changes if c["kind"] == FORMER and c["after"]]:
                check_still_there(action, renamed, later.id)
                break
            raise IllegalRequest(f"{gone[0]['before']['name']} has left the party since that roll.")


def _removes(change: Mapping[str, Any], key: str) -> bool:
    return (change["kind"], change["key"], change["after"]) == (CHARACTER, key, None)


def under_each_name(
    store: Store,
    which: Filter,
    last: int | None,
    find: Callable[[Filter, int | None], Iterator[Entry]],
    number_of: Callable[[int], int | None],
) -> Iterator[Entry]:
    """A log's entries about a character, back through the renamings that it tells of."""
    spans = [which]
    for former in reversed(store.thing(FORMER, str(which.character)) or ()):
        if (until := number_of(former["until"])) is None:
            break
        later = spans[0]
        before = until if which.before is None else min(until, which.before)
        earlier = which._replace(character=former["key"], before=before)
        spans[:1] = earlier, later._replace(after=max(later.after, until - 1))
    if last is None or len(spans) == 1:
        return chain.from_iterable(find(span, last) for span in spans)
    found: list[Entry] = []
    for span in reversed(spans):
        found[:0] = find(span, last - len(found))
    return iter(found)
