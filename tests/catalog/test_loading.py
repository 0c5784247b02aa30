"""`new`, and `--load` on files as authors write them."""

import json
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from command import command

from rollwright import Roller
from rollwright.catalog.catalog import Catalog

pytestmark = pytest.mark.usefixtures("empty_folder")

HEAD = "from rollwright import Dice, rule\n"
ROLL = "@rule\ndef go(dice: Dice) -> int:\n    return dice.roll({})\n"


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(
    "name", ["mygame.py", "mygame", "My Game.py", "sky_war.v2.PY", "random.py", "würfel.py", "d6"]
)
def test_all_that_new_suggests_works(name):
    status, out, _ = command("new", name)
    suggestions = out.splitlines()[1:]
    assert (status, len(suggestions)) == (0, 4)
    for line in suggestions:
        status, out, err = command(*shlex.split(line)[1:])
        assert (status, err) == (0, ""), line
    assert "Cases: 5 passed, 0 failed." in out


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("2d20.py", "Start with a letter"),
        ("d&d.py", "only letters"),
        ("olde.py", "`my-olde.py`"),
        ("table.py", "taken"),
        ("mygame.toml", "a Python file"),
        (".", "a Python file"),
        ("nowhere/mygame.py", "Can't write"),
    ],
)
def test_new_explains_a_name_that_cannot_work(name, why):
    status, _, err = command("new", name)
    assert status == 2 and why in err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["mygame.py", "mygame.toml"])
def test_new_never_overwrites(name):
    write(name, "mine")
    assert command("new", "mygame.py").status == 2
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "mine"}


@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_file_in_everyday_python(start, end):
    text = """from __future__ import annotations
from dataclasses import dataclass
from enum import Enum, auto
from rollwright import Dice, rule
from rollwright.games.olde import check

class Door(Enum):
    WIDE_OPEN = auto()
    SHUT = auto()

@dataclass(frozen=True)
class Push:
    outcome: Door
    noise: int

@rule(successes=[Door.WIDE_OPEN])
def push(dice: Dice, stat: int = 9) -> Push:
    opened = check(dice, stat=stat, challenge=8).outcome == "success"
    return Push(Door.WIDE_OPEN if opened else Door.SHUT, dice.roll("d2"))

if __name__ == "__main__":
    raise SystemExit("not when it is loaded")
"""
    Path("doors.py").write_bytes((start + text.replace("\n", end)).encode())
    roller = Roller(load=["doors.py"])
    assert roller.odds("doors.push")["wide-open"] == Fraction(18, 25)
    assert [rule["name"] for rule in roller.catalog()["games"][-1]["rules"]] == ["doors.push"]
    assert command("check", "--load", "doors.py").status == 0


def test_two_files_each_get_their_own_sibling():
    path = list(sys.path)
    for folder, sides in (("a", 4), ("b", 8)):
        write(f"{folder}/common.py", f"DIE = 'd{sides}'\n")
        write(f"{folder}/{folder}.py", f"from common import DIE\n{HEAD}{ROLL.format('DIE')}")
    roller = Roller(load=["a/a.py", "b/b.py"])
    assert (roller.odds("a.go").mean, roller.odds("b.go").mean) == (2.5, 4.5)
    assert sys.path == path and "common" not in sys.modules


def test_a_siblings_rule_is_a_sub_rule():
    write(
        "base.py",
        f"from __future__ import annotations\nfrom dataclasses import dataclass\n{HEAD}"
        "Pips = int\n@dataclass(frozen=True)\nclass Hit:\n    outcome: Pips\n"
        "@rule\ndef hit(dice: Dice) -> Hit:\n    return Hit(dice.roll('d4'))\n",
    )
    write("top.py", f"import base\n{HEAD}{ROLL.format('base.hit.given() + 1')}")
    assert Roller(load=["top.py", "base.py"]).odds("top.go").mean == 3.5


def test_a_file_named_like_a_standard_module_hides_nothing():
    write("colorsys.py", f"import colorsys\n{HEAD}{ROLL.format('int(colorsys.ONE_THIRD * 3)')}")
    ran = subprocess.run(
        [sys.executable, "-P", "-m", "rollwright", "odds", "colorsys.go", "--load", "colorsys.py"],
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize("words", ["roll g.go", "odds g.go", "simulate g.go -n 5", "check"])
def test_prints_leave_json_whole(words):
    write("noisy.py", "import sys\ndef die():\n    sys.stdout.write('sibling')\n    return 'd2'\n")
    write("g.py", f"from noisy import die\nprint('loading')\n{HEAD}{ROLL.format('die()')}")
    status, out, err = command(*words.split(), "--load", "g.py", "--json")
    assert status == 0 and json.loads(out)
    assert "loading" in err and "sibling" in err


def test_a_name_that_no_request_could_use():
    write("2d20.py", HEAD + ROLL.format(1))
    assert 'GAME = "name"' in command("rules", "--load", "2d20.py").err
    write("2d20.py", f"{HEAD}GAME = 'momentum'\n{ROLL.format(1)}")
    assert Roller(load=["2d20.py"]).roll("momentum.go").outcome == 1


@pytest.mark.parametrize("files", [["a.py", "b.py"], ["b.py", "a.py"]])
def test_a_second_file_of_a_game_keeps_its_title_and_sheet(files):
    head = f"{HEAD}from rollwright import Sheet\nGAME = 'mine'\n"
    write("a.py", f'"""Mine."""\n{head}SHEET = Sheet(initiative="speed")\n{ROLL.format("4")}')
    write("b.py", head + ROLL.format("6").replace("go", "stop"))
    game = Catalog(files, "rollwright").game("mine")
    assert (game.title, game.sheet.initiative) == ("Mine.", "speed")
    assert game.rules.keys() == {"mine.go", "mine.stop"}
