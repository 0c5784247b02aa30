"""The games that a request can name."""

import pkgutil
import unicodedata
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import rollwright.games
from rollwright.catalog.authors import REPORT
from rollwright.errors import BrokenRule, InvalidFile, InvalidRequest
from rollwright.remedies import DidYouMean, Do, Give, Remedy, did_you_mean
from rollwright.rules.definition import Rule
from rollwright.rules.game import TABLES, Game, games_in
from rollwright.rules.sheet import Sheet
from rollwright.words import kebab, listed, printable, quoted, some_of

if TYPE_CHECKING:
    from rollwright.catalog.installed import Installed
    from rollwright.random_tables.reading import Fetch


class Catalog:
    """A built-in game is imported only when it is named, and installed ones only when needed."""

    def __init__(self, load: Sequence[str | PathLike[str]], dialect: str) -> None:
        self.loaded: dict[str, Game] = {}
        self._installed: Installed | None = None
        self._skipped: list[tuple[str, str]] = []
        for file in load:
            if not isinstance(file, str | PathLike):
                raise InvalidRequest(f"`load` takes the names of files, not {quoted(file)}.")
        paths = {Path(file).absolute(): Path(file) for file in load}.values()
        if tables := [path for path in paths if path.suffix.lower() != ".py"]:
            from rollwright.random_tables.files import load_files

            rules, self._skipped = load_files(tables, dialect)
            self.loaded[TABLES] = self._tables(rules)
        for path in (path for path in paths if path.suffix.lower() == ".py"):
            from rollwright.catalog.loading import load_games

            for game in load_games(path):
                self._add(game, path)
        self.table_files = self.loaded[TABLES].rules if TABLES in self.loaded else {}

    def set_tables(self, names: Sequence[str], fetch: "Fetch") -> None:
        """A campaign's, in place of those set before. A loaded file hides one of its name."""
        from rollwright.random_tables.reading import rules_of_stored

        stored: Any = rules_of_stored(names, fetch)  # A ChainMap is typed as if it were written to.
        rules = ChainMap(dict(self.table_files), stored)
        others = {name: game for name, game in self.loaded.items() if name != TABLES}
        # In one step, since other threads may be reading it.
        self.loaded = others | ({TABLES: self._tables(rules)} if rules else {})

    def _tables(self, rules: Mapping[str, Rule[..., Any]]) -> Game:
        return Game(TABLES, "Your own tables.", "\n\n".join(why for _, why in self._skipped), rules)

    def _add(self, game: Game, path: Path) -> None:
        before = self.loaded.get(game.name)
        taken = [game.name] if is_built_in(game.name) else []
        taken += [name for name in game.rules if before and name in before.rules]
        if taken:
            raise InvalidFile(
                f"{printable(path.name)} would make a second {quoted(taken[0])}. Rename the file."
            )
        self.loaded[game.name] = _joined(before, game) if before else game

    def installed(self, wanted: str = "") -> "Installed":
        """Broken games are reported once, but for the `wanted` one, whose error is raised."""
        if self._installed is None:
            from rollwright.catalog.installed import installed_games

            taken = dict.fromkeys(_built_in_modules(), "a built-in game")
            self._installed = installed_games(taken | dict.fromkeys(self.loaded, "a loaded file"))
            for name, error in self._installed.broken:
                if name != wanted or name in self._installed.games:
                    REPORT.get()(error)
        return self._installed

    def names(self) -> list[str]:
        return [*_built_in_modules(), *self.installed().games, *self.loaded]

    def games(self) -> list[Game]:
        return list(map(self.game, self.names()))

    def game(self, name: str) -> Game:
        name = kebab(name)
        if game := self._find(name):
            return game
        raise InvalidRequest(f"There is no game {quoted(name)}.", self.suggestion(name))

    def _find(self, name: str) -> Game | None:
        if name in self.loaded:
            return self.loaded[name]
        if is_built_in(name):
            return _built_in(name)
        games, broken = self.installed(name)
        if name not in games and (error := dict(broken).get(name)):
            raise BrokenRule(str(error))
        return games.get(name)

    def rule(self, name: str) -> Rule[..., Any]:
        name = unicodedata.normalize("NFC", kebab(name))
        game, _, short = name.partition(".")
        rules = found.rules if (found := self._find(game)) else {}
        if name in rules:
            return rules[name]
        if rules and game != TABLES and not is_built_in(game):
            from rollwright.catalog.loading import refuse_unmarked

            for rule in rules.values():
                refuse_unmarked(rule.function.__globals__, short)
        hint: Remedy | str
        if game == TABLES and (why := dict(self._skipped).get(short)):
            hint = why
        elif rules:
            shorts = [other.partition(".")[2] for other in rules]
            near = did_you_mean(short, shorts, prefix=f"{game}.")
            hint = near or f"{game} has {some_of(map(quoted, shorts), 30)}."
        elif game == TABLES:
            hint = Give("Load its file first", {"load": [f"{printable(short[:60])}.csv"]})
        else:
            hint = self.suggestion(name) or Give("Load a game of your own", {"load": ["FILE"]})
        raise InvalidRequest(f"There is no rule {quoted(name)}.", hint)

    def by_heading(self, text: str) -> str | None:
        """The request with a table's name in the place of its heading, if it starts with one."""
        if TABLES not in self.loaded:
            return None
        from rollwright.random_tables.names import by_heading

        return by_heading(text, self.loaded[TABLES].rules)

    def refuse_heading(self, text: str) -> None:
        """If it is the heading of several tables, or of something that was skipped."""
        if TABLES not in self.loaded:
            return
        from rollwright.random_tables.names import name_typed, refuse_shared_heading

        if why := dict(self._skipped).get(name_typed(text)):
            raise InvalidRequest(f"There is no table {quoted(text.strip())}.", why)
        refuse_shared_heading(text.strip(), self.loaded[TABLES].rules)

    def suggestion(self, word: str) -> Remedy | None:
        """The games and rules that a word may have been meant for."""
        word = kebab(word)
        if word in self.names():
            return Do("List that game's rules", "catalog", {"name": word})
        rules = [name for game in self.games() for name in game.rules]
        game, dot, short = word.rpartition(".")
        same = [name for name in rules if name.partition(".")[2] == short and game in name]
        if same:
            return DidYouMean(word, tuple(same))
        return did_you_mean(word, rules if dot else self.names())


def _joined(earlier: Game, later: Game) -> Game:
    """One game from two files. A later docstring or sheet takes the place of an earlier one."""
    told = later if later.title else earlier
    sheet = earlier.sheet if vars(later.sheet) == vars(Sheet()) else later.sheet
    return told._replace(rules={**earlier.rules, **later.rules}, sheet=sheet)


def is_built_in(name: str) -> bool:
    return name in _built_in_modules()


def example_party(game: str) -> Path:
    """The sheet of invented characters that comes with a built-in game."""
    folder = Path(rollwright.games.__path__[0], "_parties")
    sheets = {path.stem: path for path in sorted(folder.glob("*.csv"))}
    if game not in sheets:
        raise InvalidRequest(
            f"There is no example party for {quoted(game)}, only for {listed(sheets, 'and')}. "
            "Import a sheet of your own."
        )
    return sheets[game]


@cache
def _built_in_modules() -> dict[str, str]:
    names = (module.name for module in pkgutil.iter_modules(rollwright.games.__path__))
    return {kebab(name): name for name in names if not name.startswith("_")}


@cache
def _built_in(name: str) -> Game:
    (game,) = games_in(import_module(f"rollwright.games.{_built_in_modules()[name]}"))
    return game
