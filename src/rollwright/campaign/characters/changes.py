"""Changes to the party, one character or a spreadsheet at a time, and the party as a file."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from rollwright import limits
from rollwright.campaign.characters.fields import NAME, NOTHING, Fields, says_current, size_of
from rollwright.campaign.characters.names import WholeName, name_key
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.roster import Roster, fit, read_roster
from rollwright.campaign.characters.stats import Member, MemberStats, updated
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.files import sheet_bytes
from rollwright.campaign.storage.store import CHARACTER
from rollwright.errors import IllegalRequest, InvalidRequest
from rollwright.rules.fields import NamedRolls
from rollwright.rules.kinds import Scope, Unfit, WholeNumber
from rollwright.spreadsheets.cells import blamed
from rollwright.spreadsheets.decoding import encoding_remark
from rollwright.spreadsheets.reading import read_lines
from rollwright.words import listed, nearest, quoted, some_of, text_of

_TITLE = "Party"
_MOST_NAMED = 20
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


def set_character(
    action: Action, party: Party, fields: Fields, name: str, given: Mapping[str, Any], new: bool
) -> None:
    key = name_key(text_of(name))
    if new and party.named(key):
        raise IllegalRequest(f"There is a character called {quoted(name)} already.")
    must_exist = isinstance(name, WholeName) or any(map(_sign_of, given))
    old = party.one(name) if (must_exist or party.called(key)) and not new else None
    name, before = (old.name, old.fields) if old else (fields.name(name), {})
    member = Member(key, name, before)
    values = {word: _worked_out(word, value, member, fields) for word, value in given.items()}
    read = fields.read(values)
    # A value that is typed outright may only mend a slip, and the slip is no maximum.
    is_in_play = any(map(_sign_of, given))
    after = updated(member, fields, read) if is_in_play else fields.updated(before, read)
    if not (old or new):
        action.remark(_mistakable(name, party))
    action.put(CHARACTER, name_key(name), {"name": name, "fields": after})
    action.remark(*_doubts(action.drafts[-1]["changes"], fields))


def _sign_of(word: object) -> int:
    """1 for the `level+` of `level+=1`, -1 for `hps-`, and else 0."""
    return _SIGNS.get(text_of(word).rstrip()[-1:], 0)


def _worked_out(word: str, value: Any, member: Member, fields: Fields) -> Any:
    """A field's name ignores marks, so without this `level+=1` would be `level=1`."""
    key, sign = fields.key(word := text_of(word).rstrip()), _sign_of(word)
    before = MemberStats(member, fields)  # Afresh, so that its doubts are only of this field.
    now = before.get(key, None if key in fields.strict else 0)
    if word.endswith(("*", "×", "/", "%", "^")) and type(before.get(key)) is int:
        raise InvalidRequest(f"{quoted(word + '=')} can't be done. Use `=`, `+=` or `-=`.")
    if not sign:
        return value
    if type(now) is not int or before.doubts:
        raise InvalidRequest(f"{quoted(key)} has no number to change. Give it one, with `=`.")
    try:
        return now + sign * WholeNumber().read(value, Scope())
    except Unfit as unfit:
        raise InvalidRequest(f"What follows {quoted(word + '=')} {unfit}") from None


def _mistakable(name: str, party: Party) -> str:
    """What a new character's name may have been meant for."""
    if party.team(key := name_key(name)):
        return f"{name} is a new character. The team of that name is unchanged."
    near = listed(party.exactly(other).name for other in nearest(key, party.keys()))
    return f"{name} is a new character. If you meant {near}, undo this." if near else ""


def _doubts(changes: list[Any], fields: Fields) -> list[str]:
    """What has just been put on the sheets, and is likely to be a slip."""
    doubts = (doubt for change in changes for doubt in _doubts_of(change, fields))
    return list(islice(doubts, _MOST_NAMED))


def _doubts_of(change: Mapping[str, Any], fields: Fields) -> Iterator[str]:
    old, new = (change["before"] or {"fields": {}})["fields"], change["after"]["fields"]
    stats = MemberStats(Member(change["key"], change["after"]["name"], new), fields)
    moved = [key for key, place in fields.places(new).items() if old.get(place) != new[place]]
    for key in (key for key in moved if key in fields.added):
        try:
            value = stats[key]
        except InvalidRequest as error:
            yield f"{error.problem} It is kept, but no roll can use it."
        else:
            if isinstance(fields.declared[key], NamedRolls) and not _are_named(value or ":"):
                yield f"On {stats.name}'s sheet, each of `{key}` needs a name and then a colon."
    for key, top in fields.gauges():
        if (key in moved or top in moved) and stats.get(key, 0) > stats.get(top, math.inf):
            yield f"{stats.name} has {key} {stats[key]}, above her maximum of {stats[top]}."


def _are_named(text: str) -> bool:
    return all(":" in part for part in text.split(";") if part.strip())


def roster_in(data: bytes, file: str, fields: Fields, encoding: str | None) -> tuple[Roster, str]:
    """With the name of any encoding but UTF-8 that it was read in."""
    lines, others, used = read_lines(data, file, partial(fit, fields=fields), _TITLE, encoding)
    with blamed(file):
        roster = read_roster(lines, fields)
    # A heading, or a workbook's shared text, is stored again for each character.
    if sum(size_of(values) for _, values in roster.characters) > limits.IMPORT_CHARACTERS:
        raise limits.past(limits.IMPORT_CHARACTERS, "characters of text in one import")
    skipped = [f"Also in the file, and not read: {some_of(map(quoted, others))}."] * bool(others)
    return roster._replace(unread=[*roster.unread, *skipped]), used


def import_roster(action: Action, roster: Roster, fields: Fields, encoding: str) -> None:
    for name, values in roster.characters:
        key = name_key(name)
        old = (action.store.thing(CHARACTER, key) or {"fields": {}})["fields"]
        after = fields.imported(old, _keeping_wounds(values, old, roster.headings, fields))
        action.put(CHARACTER, key, {"name": name, "fields": after})
    draft = action.drafts[-1]
    remarks = [_remark(draft["changes"], fields), roster.doubts, encoding_remark(encoding)]
    draft["explanation"] = " ".join(filter(None, remarks))
    action.remark(*roster.unread, *_doubts(draft["changes"], fields))


def party_file(members: Collection[Member], fields: Fields, ending: str) -> bytes:
    """An empty party's is a blank form, with a column for each of the game's fields."""
    own = [field.key for field in fields.sheet.fields]
    is_all_added = fields.strict.keys().isdisjoint(own)
    usual = [*own, *fields.strict] if is_all_added and not members else fields.strict
    keys = list(dict.fromkeys([*usual, *(key for one in members for key in one.fields)]))
    rows = [[one.name, *_cells(one.fields, keys, fields)] for one in members]
    return sheet_bytes([[NAME, *keys], *rows], ending, _TITLE)


def _keeping_wounds(
    values: Mapping[str, Any], old: Mapping[str, Any], headings: Mapping[str, str], fields: Fields
) -> dict[str, Any]:
    """A sheet with one column for a field and its maximum gives the maximum, and heals nobody.

    Not so an `added` field, whose column set only that field before the game had it.
    """
    changes = dict(values)
    for key, top in fields.gauges():
        if key in fields.added or key not in old or top not in old:
            continue
        is_current = top in headings or says_current(headings.get(key, ""))
        if not is_current and (changes.get(key) or 0) > 0:
            changes[top] = changes.pop(key)
        if key not in changes and changes.get(top) not in (None, old[top]):
            follows = old[key] == old[top] or changes[top] < min(old[key], old[top])
            changes[key] = changes[top] if follows else old[key]
    return changes


def _remark(changes: list[Any], fields: Fields) -> str:
    """Naming the new columns that the game doesn't know shows up a misspelt one."""
    if not changes:
        return "Nothing in it differs from the campaign."
    added = {
        key: None
        for change in changes
        for key in change["after"]["fields"]
        if fields.key(key) not in fields.declared
        and key not in (change["before"] or {"fields": ()})["fields"]
    }
    own = listed(map(quoted, list(added)[:_MOST_NAMED]), "and")
    return f"Fields of your own: {own}." if own else ""


def _cells(values: Mapping[str, Any], keys: list[str], fields: Fields) -> list[str | int]:
    def missing(key: str) -> str:
        """Left empty, it would start as another field, or her row would pass for a heading."""
        starts = key in fields.strict and fields.declared[key].starts_as in values
        return NOTHING if starts or (not values and key == keys[0]) else ""

    return [fields.cell(key, values[key]) if key in values else missing(key) for key in keys]
