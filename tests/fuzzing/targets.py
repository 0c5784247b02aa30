"""What must hold for any input to a parser. Each target takes bytes, and raises if it doesn't.

`scripts/fuzz` feeds them from a fuzzer, and test_kept.py from the inputs that are worth keeping.
"""

import atexit
import io
import json
import re
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from campaigns import started

from rollwright import (
    Campaign,
    CampaignRequest,
    NeedChoice,
    NeedFaces,
    Roller,
    RollwrightError,
    messages,
)
from rollwright.campaign.storage.files import ENDINGS, LOG_ENDINGS, log_text
from rollwright.chatting import chat_length
from rollwright.completing import next_words
from rollwright.errors import PastLimit
from rollwright.formats.entries import summary
from rollwright.formats.files import in_memory
from rollwright.formats.party import party_text
from rollwright.notation.expression import DIALECTS, OURS, Expression
from rollwright.words import UNPRINTABLE

EXAMPLES = Path(__file__).parents[2] / "examples"
RULEBOOKS = ("exp-classic", "exp-revised", "olde", "aptitude")
GAMES = (
    *(*RULEBOOKS, "dnd5e", "blades", "coc7", "fate", "genesys", "ironsworn", "pbta", "pf2e"),
    *("savage", "shadowrun5", "vampire5", "year-zero"),
)
# The parts of a workbook that an input replaces, with a NUL between them.
PARTS = ("xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml")

_LIMITS = {"max_dice": 500, "budget": 0.02}
_VARIABLES = {"dex": -2, "half": 0.5, "x": 3}
_UNTIL_EXIT = ExitStack()
atexit.register(_UNTIL_EXIT.close)


def notation(data, dialect):
    _check_request(_text(data), dialect=dialect, variables=_VARIABLES)


def rule(data):
    _check_request(_text(data), variables=_VARIABLES)


def faces(data):
    """A request, and on the next line its typed faces."""
    request, typed = _lines(data, 2)
    with _refusable():
        try:
            roll = _roller().roll(request, faces=typed)
        except NeedFaces as need:
            assert need.count > 0
            raise
        _check_roll(roll)


def choices(data):
    """A line each for a request, `--choices` and `--aim`."""
    request, typed, aim = _lines(data, 3)
    roller = _roller()
    with _refusable():
        try:
            roll = roller.roll(request, seed=1, choices=typed, aim=aim or None)
        except NeedChoice as need:
            _check_text(f"{need.explain()}\n{need.markdown()}")
            roll = need.answer(need.options[-1])
        with _unrefusable():
            _check_shown(roll)
            told = roll.as_dict()
            assert roller.roll(roll.request, faces=told["faces"], choices=roll.choices) == roll
    with _refusable():
        odds = roller.odds(request, aim=aim or None)
        assert sum(odds.values()) + odds.unresolved == 1
        _check_shown(odds)


def chat(data):
    """A line for who asks, and then her request. No answer is too long, or mentions anyone."""
    who, request = _lines(data, 2)
    answers = []
    with _campaign("dnd5e", peopled=True) as campaign:
        for ask in (
            lambda: [_roller().roll(request, seed=1)],
            lambda: [_roller().odds(request)],
            lambda: campaign.roll(request, seed=1, who=who),
            lambda: campaign.note(request),
        ):
            try:
                answers += ask()
            except RollwrightError as error:
                answers.append(error)
    for length in (200, 2_000):
        for text in messages(answers, length, who=who):
            _check_text(text)
            assert chat_length(text) <= length
            assert not re.search(r"@(?:everyone|here|[!&]?\d)", text), text


def workbench(data):
    """A line each for a request, `--vary` (with `;` between several), `--given` and `--outcome`."""
    request, varied, given, outcome = _lines(data, 4)
    vary = {name: values or None for name, _, values in map(_halves, varied.split(";"))}
    roller, given, outcome = _roller(), given or None, outcome or None
    with _refusable():
        odds = roller.odds(request, given=given)
        assert sum(odds.values()) + odds.unresolved == 1
        _check_shown(odds)
    with _refusable():
        _check_shown(roller.compare(request, vary=vary, given=given))
    with _refusable():
        search = roller.find(request, vary, chance="50%", outcome=outcome, progress=_stop_if_long)
        assert all(0 <= value <= 1 for value in search.sweep.values if value is not None)
        _check_shown(search)
        _check_shown(search.sweep)


def spoken(data):
    """A game's place in GAMES, and then what is said in its campaign."""
    _check_spoken(_game(data), _text(data[1:]))


def saved(data):
    """A line for dice to save, and one for the words after their name."""
    dice, more = _lines(data, 2)
    with _campaign("exp-classic", peopled=True) as campaign, _refusable():
        campaign.save_request("shot", dice)
        with _unrefusable():
            json.dumps(campaign.state(), allow_nan=False)
        entries = campaign.roll(f"shot {more}", seed=1)
        with _unrefusable():
            _check_entries(entries)
            assert not any(difference for _, difference in campaign.verify())
            assert campaign.requests(f"shot {more}") == [entry.request for entry in entries]


def parts(data):
    """A game's place in GAMES, and then a `CampaignRequest` as JSON."""
    try:
        request = partial(CampaignRequest, **json.loads(_text(data[1:])))
        signature(CampaignRequest).bind(**request.keywords)
    except (ValueError, TypeError, RecursionError):  # It is not the JSON of one.
        return
    with _campaign(_game(data), peopled=True) as campaign, _refusable():
        plain = campaign.requests(value := request())
        with _unrefusable():
            assert campaign.requests(CampaignRequest(**value.as_dict())) == plain
            assert campaign.requests(str(value)) == plain
    with _refusable():
        _check_spoken(_game(data), request())


def keeping(data):
    """A game's place in GAMES, and then a line each for whom, an amount and a condition."""
    whom, amount, condition = _lines(data[1:], 3)
    with _campaign(_game(data), peopled=True) as campaign:
        for act in (
            partial(campaign.start_turns, whom, seed=1),
            partial(campaign.hurt, whom, amount, seed=1),
            partial(campaign.set_condition, whom, condition, 2),
            partial(campaign.next_turn, seed=1),
            partial(campaign.heal, whom, amount, seed=1),
            partial(campaign.end_condition, whom, condition),
        ):
            with _refusable():
                _check_entries(act())
        with _unrefusable():
            json.dumps(campaign.state(), allow_nan=False)


def cell(data):
    """A game's place in GAMES, and then `field=value` for `someone`.

    Whatever is kept, her sheet shows, and each roll on it is made or refused.
    """
    field, _, value = _halves(_text(data[1:]))
    name, before = map(someone(_game(data)).get, ("name", "tiles"))
    with _campaign(_game(data), peopled=True) as campaign, _refusable():
        entries = campaign.set_character(name, {field: value})
        with _unrefusable():
            _check_entries(entries)
            json.dumps(campaign.state(), allow_nan=False)
            after = _tiles(campaign, name)
        rolled = [tile for tile in after if tile["rule"]]
        for tile in [*(tile for tile in rolled if tile not in before), *rolled][:3]:
            attributes = [tile["attribute"]] if tile["attribute"] else []
            with _refusable():
                tap = CampaignRequest(tile["rule"], [[name]], attributes)
                _check_entries(campaign.roll(tap, seed=1))
        with _refusable():
            _check_entries(campaign.hurt(name, 3, seed=1))


def completion(data):
    """A game's place in GAMES, and then a request of which the last word is only begun."""
    *before, start = _text(data[1:]).split(" ")
    with _campaign(_game(data), peopled=True) as campaign:
        for word in next_words(_catalog(), campaign, before, start):
            _check_text(word)


def party(data):
    """A game's place in GAMES, and then a sheet."""
    _check_party(_game(data), data[1:])


def party_xlsx(data):
    _check_party("exp-revised", workbook(data))


def table(data):
    with _campaign("olde") as campaign, _refusable():
        entries = campaign.import_table(data, name="loot")
        with _unrefusable():
            _check_entries(entries)
            kept = campaign.tables()
            for ending in _endings(data):
                campaign.import_table(
                    in_memory(campaign.export_table, "loot", form=ending), name="loot"
                )
                assert campaign.tables() == kept, ending
        entries = campaign.roll("loot", seed=1)
        with _unrefusable():
            _check_entries(entries)
            assert not any(difference for _, difference in campaign.verify())


def document(data):
    """Each table that the preview shows is kept, rolls, and imports again from its export."""
    file = ("notes.md", "notes.txt", "")[len(data) % 3]
    with _campaign("olde") as campaign, _refusable():
        campaign.remove_table("gems")
        found = campaign.read_tables(data, file=file)
        with _unrefusable():
            _check_entries(campaign.import_table(data, file=file))
            kept = campaign.tables()
            assert kept == {one["name"]: one["rows"] for one in found["tables"]}
            assert len(kept) == len(found["tables"])
            for name in kept:
                campaign.import_table(in_memory(campaign.export_table, name, form="md"), name=name)
            assert campaign.tables() == kept
        for name in kept:
            _check_entries(campaign.roll(f"table.{name}", seed=1))


def encoded(data):
    """A line for `--encoding`, which may be empty, and then a sheet."""
    encoding, _, sheet = data.partition(b"\n")
    with _campaign("olde") as campaign, _refusable():
        _check_entries(campaign.import_party(sheet, encoding=_text(encoding) or None))


def table_xlsx(data):
    table(workbook(data))


TARGETS = {
    **{dialect: partial(notation, dialect=dialect) for dialect in DIALECTS},
    **{
        target.__name__.replace("_", "-"): target
        for target in (
            *(rule, faces, choices, chat, workbench, spoken, saved, parts, keeping, completion),
            *(cell, party, party_xlsx, encoded, table, table_xlsx, document),
        )
    },
}


def workbook(data):
    """A whole workbook, with the input's parts in place of its own."""
    parts = _example_parts() | dict(zip(PARTS, data.split(b"\0"), strict=False))
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@cache
def someone(game):
    """A character in its campaign, with the tiles of her sheet."""
    with _campaign(game, peopled=True) as campaign:
        one = campaign.party()[game == "dnd5e"]  # Al has hardly any fields.
        return one | {"tiles": _tiles(campaign, one["name"])}


def _tiles(campaign, name):
    return [tile for section in campaign.sheet(name)["sections"] for tile in section["tiles"]]


def _check_spoken(game, request):
    for apply in (False, True):
        with _campaign(game, peopled=True) as campaign, _refusable():
            entries = campaign.roll(request, seed=1, apply=apply)
            with _unrefusable():
                _check_entries(entries)
                assert not any(difference for _, difference in campaign.verify())
                if not apply:
                    assert campaign.requests(request) == [entry.request for entry in entries]


def _check_request(text, **options):
    with _refusable():
        _check_roll(_roller().roll(text, seed=1, **options), options.get("dialect"))


def _check_roll(roll, dialect=None):
    roller = _roller()
    with _unrefusable():
        _check_shown(roll)
        _check_text(roll.markdown())
        for typed in (roll.faces, roll.as_dict()["faces"]):
            again = roller.roll(roll.request, faces=typed, dialect=dialect)
            assert again == roll
        if isinstance(first := roll._plan.subject, Expression) and dialect == OURS:
            assert again._plan.subject == first  # A dialect's tree keeps its spelling.
    # Another throw than this one may be illegal, so the odds may be refused.
    odds = roller.odds(roll.request, dialect=dialect)
    assert odds.chance(roll.outcome) or odds.unresolved
    assert sum(odds._spread.weights) <= odds._spread.total
    if len(odds) < 200:
        with _unrefusable():
            _check_shown(odds)


def _check_party(game, sheet):
    with _campaign(game) as campaign, _refusable():
        entries = campaign.import_party(sheet)
        with _unrefusable():
            _check_entries(entries)
            kept = campaign.party()
            _check_text(party_text(kept))
            files = {
                ending: in_memory(campaign.export_party, form=ending) for ending in _endings(sheet)
            }
            for ending, file in files.items():
                assert not campaign.import_party(file)[0].changes, ending
                campaign._store.rows("DELETE FROM things WHERE kind = 'character'")
                campaign.import_party(file)
                assert campaign.party() == kept, ending


def _endings(sheet):
    """A workbook is slow to write and read, so only some inputs get one."""
    return [ending for ending in ENDINGS if ending != "xlsx" or len(sheet) % 8 == 0]


def _check_entries(entries):
    for entry in entries:
        _check_text(f"{entry}\n{summary(entry.view())}")
    for form in LOG_ENDINGS:
        "".join(log_text(entries, form)).encode()


def _check_shown(answer):
    _check_text(str(answer))
    json.dumps([answer.as_dict(), answer.records()], allow_nan=False)


def _check_text(text):
    assert text.strip()
    assert not UNPRINTABLE.search(text.replace("\n", "")), ascii(text)


@contextmanager
def _refusable():
    try:
        yield
    except RollwrightError as error:
        _check_text(str(error))
        json.dumps(error.as_dict())


@contextmanager
def _unrefusable():
    """What has been accepted once must be accepted again."""
    try:
        yield
    except RollwrightError as error:
        raise AssertionError(f"refused: {error}") from error


def _stop_if_long(done, cells):
    if cells > 200:
        raise PastLimit("It would be a long sweep.")


@contextmanager
def _campaign(game, peopled=False):
    """Nothing is committed, so each input meets the same campaign and none waits for the disk."""
    campaign = _started(game, peopled)
    campaign._store.rows("BEGIN")
    try:
        yield campaign
    finally:
        campaign._store.rows("ROLLBACK")
        campaign._context.tables.refresh()


@cache
def _started(game, peopled):
    path = Path(_UNTIL_EXIT.enter_context(TemporaryDirectory()), "campaign")
    campaign = _UNTIL_EXIT.enter_context(
        (started if peopled else Campaign.create)(path, game, **_LIMITS)
    )
    campaign._store.rows("PRAGMA journal_mode = MEMORY")
    if peopled and game not in RULEBOOKS:
        campaign.import_example_party()
    campaign.import_table(EXAMPLES / "gems.csv")
    campaign.save_request("big stab", "d20+3 # to hit")
    return campaign


@cache
def _roller():
    return Roller(**_LIMITS)


@cache
def _catalog():
    return _roller().catalog()


@cache
def _example_parts():
    with ZipFile(EXAMPLES / "exp-revised-party.xlsx") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _game(data):
    return GAMES[(sum(data[:1]) - ord("0")) % len(GAMES)]


def _text(data):
    """As a command's arguments are decoded."""
    return data.decode("utf-8", "surrogateescape")


def _lines(data, count):
    return (_text(data).split("\n", count - 1) + [""] * count)[:count]


def _halves(option):
    return option.partition("=")
