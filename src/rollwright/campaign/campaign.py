"""`Campaign`: the public face of a campaign's file. Collaborators do each method's work."""

import getpass
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from datetime import date, datetime
from pathlib import Path
from typing import Any, Literal, Self, cast

from rollwright.campaign.characters import changes
from rollwright.campaign.characters.layout import laid_out
from rollwright.campaign.characters.names import name_key
from rollwright.campaign.characters.renaming import under_each_name
from rollwright.campaign.play import choices as going_on
from rollwright.campaign.play import corrections, notes, undo
from rollwright.campaign.play.actor import Actor, Entries
from rollwright.campaign.play.called_rolls import CalledRolls
from rollwright.campaign.play.given import check_among, typed
from rollwright.campaign.play.keeping import Keeper, Whom
from rollwright.campaign.play.preparing import Preparation
from rollwright.campaign.play.seating import Seating
from rollwright.campaign.play.state import state
from rollwright.campaign.play.throws import Choosing, TypedFaces
from rollwright.campaign.play.turn_order import ORDER, as_seen
from rollwright.campaign.play.turns import Turns
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.named_rolls import supplied
from rollwright.campaign.requests.questions import AnyRequest, Questions
from rollwright.campaign.requests.tables import table_called
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.sharing.seat import Seat, checked_who
from rollwright.campaign.storage.audience import (
    BLIND,
    PLAYER,
    PRIVATE,
    PUBLIC,
    REFEREE,
    ROLES,
    SECRET,
    VISIBILITIES,
    Identity,
)
from rollwright.campaign.storage.entries import ROLL, Entry
from rollwright.campaign.storage.files import File, save_log, sheet_bytes, sheet_given
from rollwright.campaign.storage.log import Filter, stored_time
from rollwright.campaign.storage.restoring import restore
from rollwright.campaign.storage.store import HOUSE, TABLE, TURNS, Store
from rollwright.catalog.catalog import example_party
from rollwright.errors import InvalidRequest
from rollwright.formats.files import Destination, ending_of, is_buffer, path_of, write_to
from rollwright.limits import CELL_CHARACTERS, REASON_CHARACTERS, check_text
from rollwright.notation.expression import dialect_named
from rollwright.notation.parser import Variables
from rollwright.request.reader import Files, Reader
from rollwright.results.advice import Advice
from rollwright.results.odds import Odds, Sample
from rollwright.results.workbench import Comparison, Search, Sweep
from rollwright.values import plain
from rollwright.words import text_of


class Campaign:
    """An open campaign. Each method that changes it is one transaction, and returns its entries.

    When a method returns, those are on the disk. `who` is written in the log, and the other
    settings are a `Roller`'s. Several threads and several programs may share the file.
    """

    def __init__(
        self,
        path: File,
        *,
        who: str | None = None,
        seed: int | None = None,
        dialect: str | None = None,
        load: Files = (),
        **limits: Any,
    ) -> None:
        context = Context.open(Path(path), dialect, seed=seed, load=load, **limits)
        self._store, self._called_rolls = context.store, CalledRolls(context)
        self._referees = context  # A player's choice may end a roll that changes any character.
        self._use(context, Identity(REFEREE), who or _user())

    def _use(self, context: Context, identity: Identity, who: str) -> None:
        self._context = context
        self._actor = actor = Actor(context, identity, who, self.choose)
        self._seating, self._keeper = Seating(actor, context), Keeper(actor, context)
        self._questions = Questions(context, self._seating.usual_character)
        self._preparation = Preparation(actor, context)

    @property
    def who(self) -> str:
        return self._actor.who

    @who.setter
    def who(self, name: str) -> None:
        self._actor.who = name

    @classmethod
    def create(
        cls,
        path: File,
        game: str | None,
        *,
        dialect: str | None = None,
        load: Files = (),
        **settings: Any,
    ) -> Self:
        """Start a campaign. It never writes over a file. With no game, choose one later."""
        reader = Reader(None, load)
        chosen = {} if game is None else {"game": reader.catalog.game(text_of(game)).name}
        Store.create(Path(path), {**chosen, "dialect": dialect_named(dialect)})
        return cls(path, load=reader.files, **settings)

    def backup(self, path: File) -> None:
        """A consistent copy, even while others write. It never writes over a file."""
        self._store.back_up(Path(path))

    @staticmethod
    def restore(path: File, backup: File) -> Path | None:
        """Put a copy of a sound backup at `path`, even if the campaign is damaged or missing.

        Gives the name under which the old file is kept. Whoever has that open must open it again.
        """
        return restore(Path(path), Path(backup))

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def game(self) -> str | None:
        return self._store.setting("game")

    def choose_game(self, game: str) -> None:
        """Only while it has no characters and no house rules, since those are a game's own."""
        self._context.choose_game(game)

    # Sharing it

    def seat(
        self, role: str = PLAYER, *, who: str | None = None, player: str | None = None
    ) -> "Campaign":
        """The campaign as the "referee" or a "player" has it. It is open while this one is.

        A player sees no hidden character and no secret. What she may not do raises `forbidden`.
        With the name of a `player` it is her own seat, and else that of the shared link.
        The log names `who` for whatever is done from it, unless it is a player's own.
        """
        check_among(ROLES if player is None else [PLAYER], role, "role")
        identity = Identity(role, None if player is None else Players(self._store).one(player))
        self._context.engine.reader.catalog.installed()  # A seat must know whose code to watch.
        behind: Campaign = copy(self)
        context = self._context.for_players if role == PLAYER else self._context
        signed = identity.player.name if identity.player else checked_who(role, who)
        behind._use(context, identity, signed)
        return cast("Campaign", Seat(behind, identity, Players(self._store)))

    def token(self, role: str = PLAYER, *, player: str | None = None) -> str:
        """A secret that stands for a seat. It is in the file, so a link outlives its server."""
        check_among(ROLES, role, "role")
        return self._seating.token(role, player)

    def replace_token(self, role: str = PLAYER, *, player: str | None = None) -> str:
        check_among(ROLES, role, "role")
        return self._seating.token(role, player, is_replaced=True)

    def players(self) -> list[dict[str, Any]]:
        """Each who has a link of her own, as `{"name": ..., "characters": [...]}`."""
        return self._seating.listed()

    def set_player(self, name: str, characters: Iterable[str] | None = None) -> dict[str, Any]:
        """Add her if she is new, and give her just these characters, whoever had them.

        Gives her `name`, `characters` and `token`.
        """
        return self._seating.set(name, characters)

    def remove_player(self, name: str) -> None:
        """Her link stops working, and her characters are free."""
        self._seating.remove(name)

    def join(
        self,
        name: str,
        characters: Iterable[str] = (),
        *,
        key: str | None = None,
        account: str | None = None,
    ) -> dict[str, Any]:
        """As `set_player`, for a newcomer herself: the name and the characters must be free.

        A retry with the same `key` gives the same token. An `account` becomes hers.
        """
        return self._seating.join(name, characters, key, account)

    def claim(self, characters: Iterable[str]) -> dict[str, Any]:
        """At a player's own seat, take more characters that nobody has."""
        return self._seating.claim(characters)

    def allow_players(
        self, *, sheets: bool | None = None, apply: bool | None = None
    ) -> dict[str, bool]:
        """Let those with their own links keep their own `sheets`, or `apply` their own rolls."""
        return self._seating.allow(sheets=sheets, apply=apply)

    def accounts(self) -> dict[str, dict[str, Any]]:
        """By each account on another service, the `role` and `player` of the seat that it has."""
        return self._seating.accounts()

    def set_account(
        self, account: str, role: str | None = PLAYER, *, player: str | None = None
    ) -> None:
        """Give an account such as "discord:123" a seat. With the role None it has none."""
        if role is not None:
            check_among(ROLES, role, "role")
        self._seating.set_account(account, role, player)

    def memo(self, key: str) -> Any:
        """What a front end has kept for itself under this key, or None."""
        return self._seating.memo(key)

    def set_memo(self, key: str, value: Any) -> None:
        """Keep any JSON, such as how far a bot has read. It isn't logged. None forgets it."""
        self._seating.set_memo(key, value)

    def once(self, key: str, action: Callable[[], Entries], *, about: str = "") -> Entries:
        """Do one action, unless this key has been used: then give what that did.

        The same key with another `about`, which says what is asked for, is a `conflict`.
        """
        return self._actor.once(key, about, action)

    def cancel(self, key: str) -> bool:
        """See that nothing is ever done under this key. False if something already was."""
        return self._actor.cancel(key)

    def state(self) -> dict[str, Any]:
        """All that a screen shows of the campaign now, but for the log."""
        with self._store.reading():
            return state(self._actor, self._context, self._called_rolls)

    # Play

    def roll(
        self,
        request: AnyRequest,
        *,
        apply: bool = False,
        visibility: Literal["public", "secret", "blind", "private"] = "public",
        faces: TypedFaces = None,
        seed: int | None = None,
        dialect: str | None = None,
        variables: Variables | None = None,
        who: str | None = None,
        character: str | None = None,
        repeats: Entry | None = None,
        choices: Iterable[Any] | None = None,
        aim: Any = None,
        times: int = 1,
    ) -> Entries:
        """An entry for each character who rolls and, with `apply`, for each roll that follows.

        At a shared table, players see only "public" rolls, and none with a hidden character.
        A "private" one is for the referee and the player who makes it, or whose character does.
        `character` is `me` in the request, and makes a roll that names nobody. With no entry
        named, `undo`, `apply` and `reveal` take a roll together with one that it `repeats`.
        With `choices`, a roll that comes to one more is stored, and then raises `NeedChoice`.
        """
        check_among(VISIBILITIES, visibility, "visibility")
        taken = self._questions.taken(request)
        asked, signed = (str(taken), faces, seed, visibility), self._actor.signature(who)
        with self._actor.playing(*asked, who=signed, choosing=Choosing(choices, aim)) as scene:
            for roll in self._questions.repeated(taken, dialect, character, times):
                scene.ask(roll._replace(variables={**(variables or {}), **roll.variables}), apply)
            if repeats is not None:
                for draft in scene.action.drafts:
                    draft["series"] = repeats.series or repeats.action
            entries = self._actor.end_scene(scene)
        return self._actor.outcome(entries, scene.stopped, scene.standing)

    def waiting(self) -> list[dict[str, Any]]:
        """The rolls that wait for a choice. For an `id` below, None is the only one."""
        with self._store.reading():
            return self._actor.waiting.listed()

    def choose(self, roll: str | None, option: Any, *, faces: TypedFaces = None) -> Entries:
        """Go on with a roll that waits. It is logged if it ends, and else raises `NeedChoice`."""
        return going_on.go_on(self._actor, self._referees, roll, option, None, faces)

    def advice(self, roll: str | None, aim: Any = None, *, budget: float | None = None) -> Advice:
        with self._store.reading():
            stored = self._actor.waiting.one(roll)
        return self._actor.need(stored).advice(aim, budget=budget)

    def settle(self, roll: str | None, *, aim: Any = None, faces: TypedFaces = None) -> Entries:
        """End a roll that waits, with the usual options or the best for an `aim`."""
        return going_on.go_on(self._actor, self._referees, roll, going_on.TO_ITS_END, aim, faces)

    def withdraw_roll(self, roll: str | None) -> None:
        """Forget a roll that waits, and its dice."""
        going_on.withdraw(self._actor, self._referees, roll)

    def hurt(
        self, name: Whom, amount: int | str, *, faces: TypedFaces = None, seed: int | None = None
    ) -> Entries:
        """Damage by hand, a number or dice, with all that the game makes follow from it.

        As wherever several can be named, `name` may be a list, a team or `everyone except kit`.
        """
        return self._keeper.by_hand("hurt", name, amount, faces, seed)

    def heal(
        self, name: Whom, amount: int | str, *, faces: TypedFaces = None, seed: int | None = None
    ) -> Entries:
        return self._keeper.by_hand("heal", name, amount, faces, seed)

    def note(
        self, text: str, *, visibility: Literal["public", "secret", "private"] = "public"
    ) -> Entries:
        """Write in the log. A "private" note is from a player's own seat to the referee."""
        return notes.note(self._actor, text, visibility)

    def apply(
        self, entry: int | None = None, *, faces: TypedFaces = None, seed: int | None = None
    ) -> Entries:
        """Apply a roll that was made without: by default each roll of the last request."""
        with self._actor.playing("apply", faces, seed) as scene:
            if self._actor.is_referee:
                corrections.apply(scene, entry)
            else:
                corrections.apply_her_own(scene, self._actor.player_log, entry)
            return self._actor.end_scene(scene)

    def override(
        self,
        entry: int | None,
        outcome: Any = None,
        *,
        fields: Mapping[str, Any] | None = None,
        why: str = "",
        apply: bool = False,
        faces: TypedFaces = None,
        seed: int | None = None,
    ) -> Entries:
        """Rule that a roll came out otherwise. The roll stays in the log."""
        values = {**({} if outcome is None else {"outcome": outcome}), **(fields or {})}
        check_text(text_of(why), REASON_CHARACTERS, "a reason")
        check_text(typed("", values), CELL_CHARACTERS, "a result")
        with self._actor.playing(typed("override", values), faces, seed) as scene:
            corrections.override(scene, entry, values, text_of(why), apply)
            return self._actor.end_scene(scene)

    def override_fields(self, entry: int | None, outcome: Any = None) -> dict[str, Any]:
        """A JSON Schema of the `fields` that `override` leaves open with this outcome."""
        return corrections.override_fields(self._context, entry, outcome)

    def undo(self, entry: int | None = None) -> Entries:
        """Take back the action that an entry belongs to: by default the last, and its repeats."""
        return undo.undo(self._actor, entry)

    def reveal(self, entry: int | None = None) -> Entries:
        """Show the players a secret or blind roll, and what came of it: by default the last."""
        with self._actor.acting("reveal", SECRET) as action:
            corrections.reveal(action, entry)
            return self._actor.end(action)

    def call(
        self,
        request: AnyRequest,
        *,
        characters: Iterable[str] = (),
        visibility: Literal["public", "blind", "private"] = "public",
        dialect: str | None = None,
        key: str | None = None,
        apply: bool = False,
    ) -> list[dict[str, Any]]:
        """Call for a roll, of each of `characters`. A retry with the same `key` adds no more.

        With `apply`, the roll is applied when it is answered.
        """
        check_among((PUBLIC, BLIND, PRIVATE), visibility, "visibility")
        asked = self._questions.taken(request), self._questions.dialect(dialect), list(characters)
        return self._called_rolls.add(*asked, visibility, apply, key)

    def withdraw_call(self, call: str) -> None:
        self._called_rolls.remove(call)

    def answer_call(
        self, call: str, *, faces: TypedFaces = None, choices: Iterable[Any] | None = None
    ) -> Entries:
        """Make the roll that has this id among the `calls` of `state()`."""
        return self._called_rolls.answer(call, self._actor, faces, Choosing(choices))

    def odds_of_call(self, call: str, *, budget: float | None = None) -> Odds:
        """Those of a called roll, as the sheets are now. A player gets no blind one's."""
        with self._store.reading():
            roll = self._called_rolls.as_shown(call, self._actor.rights())
        read_with: dict[str, Any] = {"dialect": roll.dialect, "variables": roll.variables}
        return self._context.engine.odds(roll.request, budget=budget, **read_with)

    # Turns

    def turns(self) -> dict[str, Any] | None:
        """The `round`, the `order`, and the key of the character whose `turn` it is."""
        with self._store.reading():
            return as_seen(self._store.thing(TURNS, ORDER), self._context.party())

    def start_turns(
        self,
        characters: Whom | None = None,
        *,
        by: str | None = None,
        scores: Mapping[str, int] | None = None,
        faces: TypedFaces = None,
        seed: int | None = None,
    ) -> Entries:
        """By the game's initiative, or by a request that each rolls. The highest goes first.

        `by="hand"` keeps them as they are named. Nobody rolls who is among the `scores`.
        """
        return self._turns("start", lambda turns: turns.start(characters, by, scores), faces, seed)

    def next_turn(self, *, faces: TypedFaces = None, seed: int | None = None) -> Entries:
        """End a turn, which counts down her conditions. The dead are passed over."""
        return self._turns("next", Turns.next, faces, seed)

    def add_to_turns(
        self,
        characters: Whom | None = None,
        *,
        by: str | None = None,
        scores: Mapping[str, int] | None = None,
        faces: TypedFaces = None,
        seed: int | None = None,
    ) -> Entries:
        return self._turns("add", lambda turns: turns.add(characters, by, scores), faces, seed)

    def remove_from_turns(self, characters: Whom) -> Entries:
        return self._turns("remove", lambda turns: turns.remove(characters))

    def move_in_turns(self, name: str, place: int) -> Entries:
        """The first place is 1."""
        return self._turns("move", lambda turns: turns.move(name, place))

    def end_turns(self) -> Entries:
        return self._turns("end", Turns.end)

    def _turns(
        self,
        verb: str,
        act: Callable[[Turns], None],
        faces: TypedFaces = None,
        seed: int | None = None,
    ) -> Entries:
        with self._actor.playing(f"turns {verb}", faces, seed) as scene:
            act(Turns(scene))
            return self._actor.end_scene(scene)

    # Questions. Each takes the options of the `Roller`'s method of the same name.

    def requests(
        self, request: AnyRequest, *, dialect: str | None = None, character: str | None = None
    ) -> list[str]:
        """The plain requests that this one stands for just now: one for each roll."""
        rolls = self._questions.resolve(request, dialect, speaker=character)
        return [roll.plan(self._context).subject.text for roll in rolls]

    def catalog(self) -> dict[str, Any]:
        """With the campaign's tables among the games."""
        with self._store.reading():
            self._context.tables.refresh()
            return self._context.engine.catalog()

    def odds(self, request: AnyRequest, **options: Any) -> Odds:
        return self._questions.one(self._context.engine.odds, request, **options)

    def odds_of_each(self, request: AnyRequest, **options: Any) -> Iterator[tuple[str, Odds]]:
        """The title and the odds of each roll that a request stands for."""
        return self._questions.each(request, **options)

    def simulate(self, request: AnyRequest, n: int = 100_000, **options: Any) -> Sample:
        return self._questions.one(self._context.engine.simulate, request, n=n, **options)

    def sweep(self, request: AnyRequest, vary: Mapping[str, Any], **options: Any) -> Sweep:
        """What is varied takes the place of the sheet's value."""
        return self._questions.one(self._context.engine.sweep, request, vary=vary, **options)

    def find(self, request: AnyRequest, vary: Mapping[str, Any], **options: Any) -> Search:
        return self._questions.one(self._context.engine.find, request, vary=vary, **options)

    def compare(self, *requests: AnyRequest, **options: Any) -> Comparison:
        """`everyone` sets the party side by side."""
        return self._questions.compare(*requests, **options)

    # Characters

    def party(self) -> list[dict[str, Any]]:
        """Each character as `{"name": ..., "fields": {...}}`."""
        with self._store.reading():
            return [member.as_dict() for member in self._context.party().members.values()]

    def character(self, name: str) -> dict[str, Any]:
        with self._store.reading():
            return self._context.party().one(name).as_dict()

    def sheet(self, name: str | None = None) -> dict[str, Any]:
        """Hers as a screen lays it out, with what is worked out and what each part rolls."""
        with self._store.reading():
            party = self._context.party()
            if name is None and (name := self._seating.usual_character()) is None:
                raise InvalidRequest("Whose sheet? Name a character.")
            member = party.one(name)
            own_rolls = {"own_rolls": supplied(member, party, self._questions.dialect(None))}
            return laid_out(member, self._context.game, party.fields) | own_rolls

    def set_character(
        self,
        name: Whom,
        fields: Mapping[str, Any] | None = None,
        /,
        *,
        new: bool = False,
        **more: Any,
    ) -> Entries:
        """Change her fields, or add her if nobody goes by that name. None takes a field away.

        `new` adds her even if her name is a part of another's. A field's name may end in `+` or
        `-`, to add or subtract: `{"hps-": 3}`. Several are a list, `team:NAME` or `everyone`.
        """
        return self._keeper.set_fields(name, {**(fields or {}), **more}, new)

    def set_condition(self, name: Whom, condition: str, rounds: int | None = None) -> Entries:
        """With `rounds`, it lasts through so many of her own turns."""
        return self._keeper.set_condition(name, condition, rounds)

    def end_condition(self, name: Whom, condition: str) -> Entries:
        return self._keeper.end_condition(name, condition)

    def copy_character(self, name: str, copies: int = 1) -> Entries:
        """Add so many more like her: Goblin 2, Goblin 3 and so on."""
        return self._keeper.copy(name, copies)

    def rename_character(self, name: str, to: str) -> Entries:
        """She keeps her log, her player and her turn."""
        return self._keeper.rename(name, to)

    def remove_character(self, name: Whom) -> Entries:
        return self._keeper.remove(name)

    def import_party(
        self, sheet: File | bytes, *, file: str = "", encoding: str | None = None
    ) -> Entries:
        """Add its characters, and update those who are here. For bytes, `file` is only a name.

        An empty cell changes nothing, and `-` takes a field away. Nobody is removed.
        """
        return self._keeper.import_party(sheet, file, encoding)

    def import_example_party(self) -> Entries:
        """Invented characters to try the game with."""
        self._context.game_fields()
        return self.import_party(example_party(self._context.game.name))

    def export_party(self, path: Destination, *, format: str | None = None) -> None:
        """As the file's ending says: .csv, .tsv, .xlsx or .md. A buffer needs its `format`."""
        ending = ending_of(path, format)
        with self._store.reading():
            members, fields = self._context.party().members.values(), self._context.fields
        write_to(path, changes.party_file(members, fields, ending))

    # Random tables

    def tables(self) -> dict[str, list[list[str]]]:
        """By name, the rows of text cells. The first row is the header."""
        return {name: kept["rows"] for name, kept in self._store.things(TABLE).items()}

    def set_table(
        self,
        name: str,
        rows: Iterable[Sequence[Any]],
        *,
        replace: bool = True,
        hidden: bool = False,
    ) -> Entries:
        """Add a table, or replace the one of that name. Its rows are read as a file's are."""
        return self._preparation.set_table(name, rows, replace, hidden)

    def import_table(
        self,
        sheet: File | bytes,
        *,
        name: str | None = None,
        file: str = "",
        encoding: str | None = None,
        replace: bool = True,
        hidden: bool = False,
    ) -> Entries:
        """Every table in a file, named for its heading, or if it is alone for the file.

        `name` picks one of several, or names a lone one. For bytes, `file` is only a name.
        `hidden` keeps them from the players. Without it, one that is hidden stays so.
        """
        return self._preparation.import_table(sheet, name, file, encoding, replace, hidden)

    def read_tables(
        self,
        sheet: File | bytes,
        *,
        name: str | None = None,
        file: str = "",
        encoding: str | None = None,
    ) -> dict[str, Any]:
        """The `tables` that `import_table` would keep, and what is `skipped`. Nothing changes."""
        data, file = sheet_given(sheet, file)
        tables = self._context.tables
        return tables.preview(tables.read_file(name, data, file, encoding))

    def remove_table(self, name: str) -> Entries:
        return self._preparation.remove_table(name)

    def hide_table(self, name: str, hidden: bool = True) -> Entries:
        """Keep it from the players, with any table that rolls it. Your rolls on it are secret."""
        return self._preparation.hide_table(name, hidden)

    def export_table(self, name: str, path: Destination, *, format: str | None = None) -> None:
        """As `export_party`."""
        ending = ending_of(path, format)
        with self._store.reading():
            name = table_called(name, self._context.tables.names())
            rows = self._store.thing(TABLE, name)["rows"]
        write_to(path, sheet_bytes(rows, ending, name))

    # Saved requests and house rules

    def saved_requests(self) -> dict[str, str]:
        return {key: kept["request"] for key, kept in self._context.saved().items()}

    def save_request(
        self,
        name: str,
        request: AnyRequest | None,
        *,
        dialect: str | None = None,
        replace: bool = True,
    ) -> Entries:
        """Roll it by this name from now on, with any more words after it. None forgets it."""
        return self._preparation.save_request(name, request, dialect, replace)

    def house_rules(self) -> dict[str, str]:
        return self._store.things(HOUSE)

    def set_house_rules(self, rules: Mapping[str, Any] | None = None, /, **more: Any) -> Entries:
        """Such as `strict=True`, or for one rule `{"shock.strict": True}`. None ends one."""
        return self._preparation.set_house_rules({**(rules or {}), **more})

    # The log

    def log(
        self,
        *,
        last: int | None = None,
        character: str | None = None,
        who: str | None = None,
        text: str | None = None,
        outcome: Any = None,
        kind: str | None = None,
        since: datetime | date | None = None,
        after: int = 0,
        before: int | None = None,
    ) -> Iterator[Entry]:
        """The entries that pass every filter, oldest first. `last` keeps the newest so many."""
        log = self._actor.log
        if character is not None:  # One who has left the party is still in the log.
            key = name_key(character)
            with self._store.reading():
                character = key if log.knows(key) else self._context.party().one(character).key
        start = None if since is None else stored_time(since)
        outcome = None if outcome is None else text_of(plain(outcome))
        which = Filter(character, who, text, outcome, kind, start, after, before)
        which.check(last)
        if character is None:
            return log.find(which, last)
        return under_each_name(self._store, which, last, log.find, log.number_of)

    def entry(self, number: int) -> Entry:
        return self._actor.log.entry(number)

    def export_log(self, path: Destination, *, format: str | None = None, **filters: Any) -> None:
        """Save the entries that `log` gives as .md, .csv or .json. A buffer needs its `format`."""
        if not is_buffer(path):
            self._store.check_other_than(path_of(path))
        save_log(self.log(**filters), path, format)

    def verify(self) -> Iterator[tuple[Entry, str | None]]:
        """Replay each roll from its faces. Gives each with how it now differs, or None."""
        rolls = self.log(kind=ROLL)
        return ((entry, corrections.difference(self._context, entry)) for entry in rolls)


def _user() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return REFEREE
