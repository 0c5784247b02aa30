"""Where a fuzzer starts: valid inputs for each target, and words to put into them."""

import csv
import io
import json
import re
import tomllib
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from zipfile import ZipFile

from fuzzing.targets import EXAMPLES, GAMES, PARTS, someone
from random_tables.layouts import BLOCKS, FILES, FORMS, MARKDOWN_BLOCKS, made_up

import rollwright
from rollwright.campaign.characters.names import name_key
from rollwright.campaign.storage.files import sheet_bytes
from rollwright.catalog.catalog import example_party
from rollwright.notation.expression import DIALECTS, OURS
from rollwright.request.reader import names_a_rule

_ANYWHERE = (
    "0 1 -1 00 100 1000000000 999999999999999999 .5 1e3 − – ２ ² ٣ ½ é e\u0301 ß İ ǅ ﬁ 名 😀 “ ’ "
    "\u200b \u202e \xa0 \x1b \x85 \ufeff @ ＠ @dex @x d6 2d4 d6! [a] # = : , \" ' \\"
)
_NOTATION = (
    "d d% dF dc d{1,2} + - * / // % ** ( ) { } [ ] [[ ]] k kh kl dh dl p ! !! !p x xo e r ro rr ra "
    "cs cf f df sf ms mt even odd min max mi ma s sd lim h l > < >= <= == != vs ≥ floor( ceil( "
    "round( abs( min( max( matches( straight( /r @half {2d4+1} (1,d4) (d2)d(d3) "
    "(d4+1) (2*d3) (d6/2) (-1) (d2>1) {d4,d6} dd66 d66 6x 6# !r /roll (2d6) fire damage plus "
    "adv dis twice keep drop highest lowest reroll 1s exploding half @{dex} @{a|b|max} ?{a|1} "
    "?{b|x,1|y,@{dex}} ?{a} |"
)
_SHEETS = (
    "\t ; | \r\n \n sep=; ``` --- :-: ** ` <br> &amp; &#10; \\| '= =1+1 TRUE yes none Name Total "
    "HP Current Max Team Hidden 4-Jul 1/2 1,420 1.0E+2 [[ ]] [[d4]] [[table.gems]] modifier=2 "
    "Roll to or less 19+ 96-00 <= .. _x000A_ Weight Frequency d66 d8/d6 [[again]] 1,2 — † Level "
    "Foe Conditions"
)
_DOCUMENTS = "## === > - * • 1. 2) 1-3 (d6) (2d6) Table: [!note] [x] <!-- --> <table> ~~~ \n\n"
_WORKBOOKS = (
    "s n b e d str inlineStr A1 XFD1 A1048576 A4:A6 14 10 49 @ 0% 00 d-mmm hidden 1e308 nan inf "
    "45000.5 #REF! <f>1+1</f> <v>1</v> <row/> <c/>"
)
_CELLS = "; ( ) + - +5 1d8+3 d8 d12+2 7P STR+3 db half yes none 9/12 1.8 rounds @self.level +="
_ENCODINGS = (
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-32",
    "cp1250",
    "utf-7",
    "shift_jis",
    "gb18030",
)
_MERGED = b'<mergeCells><mergeCell ref="B4:B5"/></mergeCells>'
_SPOKEN = (
    "attribute myra dex hard; compound Myra's dex pstr; combine red pstr; gems; big stab +2; "
    'competition myra vs bolt pstr; save-toxin "Gruff Stone" intensity=9; to-hit ogre vs myra d8; '
    "attribute everyone awe bonus=@gruff-stone.level; d20+@myra.max-hps-1; recovery @myra; "
    "/r d20+@{Myra|dex}+?{Bonus|0}; 7 (2d6) fire damage; attribute myra dex bonus=@{ogre|con}",
    "save ann psionic intensity=9; team-competition red hand vs team:blue field:pstr",
    "check lunk, keen brawn superhuman; opposed keen nerve guard savvy",
    "check bru sleight of hand advantage; attack ada might vs bru; contest everyone might",
    "check al dc=12 bonus=@al.str; check everyone except tamsin dex bonus=@self.level-1 # a trap; "
    "warhammer brannoch vs tamsin, al advantage; save heroes con dc=10+2",
)
_TOTALS = ("3d6+2\n=11", "2d6!\n=27", "d20+2d4\n7,=5", "pbta.move 1\n=9", "dd66\n3 5")
_CHOICES = (
    "year-zero.roll base=3 skill=2 gear=1 may-push\npush\n",
    "year-zero.roll base=2 may-push\n\nsuccess",
    "vampire5.test pool=4 hunger=1 difficulty=4 willpower=2\n2 3\nhighest:successes",
    "ironsworn.action 0 momentum=9\nburn\nstrong-hit=2,weak-hit=1/2",
    "savage.trait die=4 bennies=2\nreroll,keep\n",
    "fate.action skill=0 difficulty=3 invokes=2\n+2,keep\nlowest:shifts",
    "2d6\n\n10..=1,..3=-3",
)
_CHAT = (
    "Ann\n4d6kh3 # @everyone *runs* ```",
    "<@&1> 😀\n200d6[@here]",
    "**Bo**\ncheck everyone dex # www.example.com",
    "Cy\ngems",
)
_WORKBENCH = (
    "(@n)d6 >= @t\nn=1..4;t=2..20:6\n\n",
    "2d6+@n\nn=-1,0.5,1/3\n\n7..",
    "3d6\n\n..4,10,17..\n",
    "olde.check stat=9\nchallenge\nsuccess\nsuccess,failure",
    "exp-classic.attribute hard\nscore=3..18:5;level=1,2\n\n",
    'exp-classic.competition\nscores="A:9,B:3","1,2"\n\nA,tie',
    "exp-classic.to-hit armour=500\ndamage=d6,(@n)d4;n=1,2\nhit\n",
)


def seeds(target):
    if target in DIALECTS:
        texts = [c["request"] for c in _cases() if c.get("dialect", OURS) == target]
        return [text.encode() for text in texts if not names_a_rule(text)]
    return [seed if isinstance(seed, bytes) else seed.encode() for seed in _SEEDS[target]()]


def words(target):
    if target in DIALECTS:
        own = _NOTATION
    elif target == "document":
        own = f"{_SHEETS} {_DOCUMENTS}"
    elif target == "encoded":
        own = f"{_SHEETS} {' '.join(_ENCODINGS)} idna punycode unicode_escape rot13 hex +2AA-"
    elif target.startswith(("party", "table")):
        own = f"{_SHEETS} {_WORKBOOKS if target.endswith('xlsx') else ''}"
    else:
        text = b" ".join(seeds(target)).decode() + _catalog()
        found = sorted({*re.findall(r"(?<=')[a-z.-]+(?=')|[\w-]+=", text)})
        own = " ".join([*found, "vs and & .. ; \n except me null true [] {}", _CELLS])
    return [word.encode() for word in f"{_ANYWHERE} {own}".split(" ") if word]


@cache
def _catalog():
    return str(rollwright.Roller().catalog())


@cache
def _cases():
    files = (
        path.read_text("utf-8") for path in sorted(Path(__file__).parents[1].glob("cases/*.toml"))
    )
    cases = (case for file in files for some in tomllib.loads(file).values() for case in some)
    return [case for case in cases if len(case["request"]) < 200]


def _rules():
    return [c["request"] for c in _cases() if "dialect" not in c and names_a_rule(c["request"])]


def _faces():
    plain = [case for case in _cases() if "dialect" not in case]
    return [*_TOTALS, *(f"{c['request']}\n{','.join(map(str, c.get('faces', [])))}" for c in plain)]


def _mark(game):
    return chr(ord("0") + GAMES.index(game))


def _taps():
    """For each game, the first roll of each rule on a character's sheet."""
    for game in GAMES:
        tiles = {tile["rule"]: tile for tile in reversed(someone(game)["tiles"]) if tile["rule"]}
        for rule, tile in tiles.items():
            attributes = [tile["attribute"]] if tile["attribute"] else []
            yield _mark(game), rule, someone(game)["name"], attributes


def _spoken():
    yield from (f"{n}{text}" for n, said in enumerate(_SPOKEN) for text in said.split("; "))
    for mark, rule, name, attributes in _taps():
        words = " ".join([rule.partition(".")[2], name_key(name), *attributes])
        yield from (mark + words, f"{mark}{words} vs everyone except {name}")


def _parts():
    for mark, rule, name, attributes in _taps():
        yield mark + json.dumps({"rule": rule, "sides": [[name]], "attributes": attributes})
    sides = [{"Myra": ["dex"], "Gruff Stone": ["pstr"]}, {"Bolt": ["awe", "con"]}]
    yield "0" + json.dumps({"rule": "competition", "sides": sides, "reason": "a race"})
    arguments = {"score": "@myra.dex", "bonus": 2, "difficulty": "hard"}
    yield "0" + json.dumps({"rule": "attribute", "arguments": arguments})
    yield "0" + json.dumps({"rule": "competition", "arguments": {"scores": {"A": 9, "B": 3}}})


def _keeping():
    for game in GAMES:
        yield f"{_mark(game)}{someone(game)['name']}\n2d6+1\nprone"
        yield f"{_mark(game)}everyone except {someone(game)['name']}\n9\ndead"


def _cells():
    for game in GAMES:
        fields = {**someone(game)["fields"], "conditions": "prone, poisoned (3 rounds)"}
        texts = {key: value for key, value in fields.items() if isinstance(value, str)}
        numbers = [pair for pair in fields.items() if type(pair[1]) is int]
        pairs = [*texts.items(), *numbers[::4]]
        yield from (f"{_mark(game)}{key}={value}" for key, value in pairs)


def _parties():
    yield from (b"2Name,HP,Note\nAl,3,x\n", b"2|Name|Nerve|Note|\n|-|-|-|\n|Al|3|x|\n")
    yield b"2" + (EXAMPLES / "olde-party.md").read_bytes()
    yield b"3" + (EXAMPLES / "aptitude-party.tsv").read_bytes()
    for game in GAMES:
        yield _mark(game) + "".join(example_party(game).read_text("utf-8").splitlines(True)[:3])


def _encoded():
    for encoding in _ENCODINGS:
        sheet = "Name,Nerve,Note\nJiří,3,名\n".encode(encoding, "ignore")
        yield from (b"\n" + sheet, f"{encoding}\n".encode() + sheet)


def _example_tables():
    return [(EXAMPLES / f"{name}.csv").read_bytes() for name in ("gems", "hoard", "weather")]


def _tables():
    random = Random(1)
    yield from _example_tables()
    yield "# Loot\n\n| Item | d4 |\n|---|--:|\n| *Rope* | 1-3 |\n| Map | 4 |\n"
    yield "d4,Loot\n1-3,2d4 rats\n4,[[again]] and [[again]]\n"
    for lay_out, ending in zip(FORMS.values(), cycle([".csv", ".tsv", ".csv", ".txt"])):
        yield FILES[ending](lay_out(made_up(random), random))


def _documents():
    random, notes = Random(1), (EXAMPLES / "notes.md").read_bytes()
    yield from (notes, "Omens (d4)\n1-3  Crows   Black\n4    Smoke   Grey\n\nNames:\nAda\nBo\nCy\n")
    yield from (b"## " + part for part in notes.split(b"\n## ")[2:])
    for lay_out in (BLOCKS | MARKDOWN_BLOCKS).values():
        yield f"## Beasts\n\n{lay_out(made_up(random), random)}"


def _workbooks(books):
    plain = [b"\0".join(map(ZipFile(io.BytesIO(book)).read, PARTS)) for book in books]
    return [*plain, plain[0].replace(b"</sheetData>", b"</sheetData>" + _MERGED)]


def _table_workbooks():
    rows = (csv.reader(io.StringIO(file.decode())) for file in _example_tables())
    return _workbooks([sheet_bytes(list(some), "xlsx", "Loot") for some in rows])


_SEEDS = {
    "rule": _rules,
    "faces": _faces,
    "choices": lambda: _CHOICES,
    "chat": lambda: _CHAT,
    "workbench": lambda: _WORKBENCH,
    "spoken": _spoken,
    "saved": lambda: [
        "d8 # chop\nred +2 # at the rope",
        "d4+@self.dex\nmyra, gruff stone",
        "d20+@{dex}?{Bonus|+0}-?{Cover|None,0|Half,2}\nmyra bonus=@self.level cover=half",
        '?{Dice}+1\ndice="d6 + 4"',
    ],
    "parts": _parts,
    "keeping": _keeping,
    "completion": lambda: ["0", "0attribute my", "4check tamsin advantage=t", "2olde.check c"],
    "cell": _cells,
    "party": _parties,
    "party-xlsx": lambda: _workbooks([(EXAMPLES / "exp-revised-party.xlsx").read_bytes()]),
    "encoded": _encoded,
    "table": _tables,
    "table-xlsx": _table_workbooks,
    "document": _documents,
}
