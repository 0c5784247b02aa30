"""Changes to what a referee prepares: her random tables, saved requests and house rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rollwright.campaign.characters.names import checked_name, name_key
from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.given import typed
from rollwright.campaign.requests import saved
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.house import house_rule
from rollwright.campaign.requests.questions import AnyRequest, Questions
from rollwright.campaign.requests.tables import table_called
from rollwright.campaign.storage.files import File, sheet_given
from rollwright.campaign.storage.store import HIDDEN_TABLE, HOUSE, SAVED
from rollwright.errors import InvalidRequest
from rollwright.words import some_of


class Preparation:
    def __init__(self, actor: Actor, context: Context) -> None:
        self._actor, self._context, self._tables = actor, context, context.tables

    def set_table(
        self, name: str, rows: Iterable[Sequence[Any]], replace: bool, hidden: bool
    ) -> Entries:
        read = self._tables.read_rows(name, rows)
        with self._actor.changing(f"table set {read.tables[0].name}") as action:
            self._tables.keep(action, read, replace, hidden)
            return self._actor.end(action)

    def import_table(
        self,
        sheet: File | bytes,
        name: str | None,
        file: str,
        encoding: str | None,
        replace: bool,
        hidden: bool,
    ) -> Entries:
        data, file = sheet_given(sheet, file)
        read = self._tables.read_file(name, data, file, encoding)
        said = f"table import {file or some_of((found.name for found in read.tables), 3)}"
        with self._actor.changing(said) as action:
            self._tables.keep(action, read, replace, hidden)
            return self._actor.end(action)

    def remove_table(self, name: str) -> Entries:
        name = table_called(name, self._tables.names())
        with self._actor.changing(f"table remove {name}") as action:
            self._tables.remove(action, name)
            return self._actor.end(action)

    def hide_table(self, name: str, hidden: bool) -> Entries:
        name = table_called(name, self._tables.names())
        with self._actor.changing(f"table {'hide' if hidden else 'share'} {name}") as action:
            action.put(HIDDEN_TABLE, name, True if hidden else None)
            return self._actor.end(action)

    def save_request(
        self, name: str, request: AnyRequest | None, dialect: str | None, replace: bool
    ) -> Entries:
        key, questions = name_key(checked_name(name)), Questions(self._context)
        text = None if request is None else str(questions.taken(request))
        with self._actor.changing(f"campaign save {key} {text or ''}".strip()) as action:
            if text is None:
                saved.forget(action, name)
            else:
                action.check_free(SAVED, key, replace)
                saved.save(action, self._context, key, text, questions.dialect(dialect))
            return self._actor.end(action)

    def set_house_rules(self, given: Mapping[str, Any]) -> Entries:
        read = dict(house_rule(self._context.game, key, value) for key, value in given.items())
        if not read:
            raise InvalidRequest("Give a house rule, such as `strict=true`.")
        with self._actor.changing(typed("campaign house", read)) as action:
            for key, value in read.items():
                action.put(HOUSE, key, value)
            return self._actor.end(action)
