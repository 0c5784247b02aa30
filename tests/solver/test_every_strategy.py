"""Best play against a search of every strategy, on small generated rules."""

import linecache
import os
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import rollwright
from rollwright import Dice, NeedChoice, RollwrightError, rule
from rollwright.notation.die import Die
from rollwright.rolling.choosers import Chooser, Unchosen, ask
from rollwright.rolling.sources import FaceSource
from rollwright.rules.choices import Offer

RULES = int(os.environ.get("ROLLWRIGHT_RULES", "60"))
MOST_CHOICES = 300
PRELUDE = """
from typing import NamedTuple
from rollwright import Deck, Deferred, Notation, SymbolDie, rule
BAG = Deck("bag", [1, 1, 2, 3])
OMEN = SymbolDie("omen", ["sun", "moon", "sun+moon"])
class Out(NamedTuple):
    outcome: int
    extra: Deferred = 0
@rule
def _second(dice, n=1):
    face = dice.roll("d2")
    return face if not n or dice.choose(["keep", "again"]) == "keep" else dice.again(n=n - 1)
@rule
def _bet(dice):
    return dice.roll("d2") == 2 if dice.choose([True, False], usual=False) else False
@rule
def _blow(dice):
    return Out(dice.choose([0, 1]), Notation("d2"))
"""
# Each sets `x`. What follows a `|` is put off until after the next statement.
STATEMENTS = [
    'x = dice.roll("d3")',
    "x = dice.choose([0, 1, 2], usual=total % 3)",
    "x = dice.choose(range(total % 3 + 1))",
    'x = dice.roll("d2") if dice.choose([False, True]) else 1',
    'p# = dice.pool("2d3") | x = p#.count(3)',
    'p# = dice.pool("2d2"); total += p#.count(1) | x = p#.highest()',
    'p# = dice.pool("2d2kh1+d2") | x = p#.total + len(p#)',
    'x = dice.pool("2d3").reroll_any(most=1).total',
    'p# = dice.pool("d4+d2").reroll_any(only=[1, 2, 3], usual=[1, 2], most=1) | x = p#.count(3, 4)',
    'p# = dice.pool("2d2"); total += p#.total; p# = p#.reroll_any() | x = p#.lowest()',
    'x = dice.pool({OMEN: 2}).reroll_any(most=1, usual="moon").count("sun", minus="moon")',
    'x = dice.pool("2d4").reroll_any(most=1).count(1, 2)',
    'p# = dice.highest({1: "d2", 2: "d2"}) | x = p#.best + len(p#.leaders)',
    'p# = dice.check("d2+d2+1", ">=", 4) | x = p#.naturals[0] + p#.passed',
    "p# = dice.draw(BAG, 2) | x = p#.count(1)",
    "p# = dice.draw(BAG) | x = dice.draw(p#.rest).total",
    'x = dice.scan(lambda best, face, n: max(best, n), 0, "2d2")',
    'p# = dice.pool("2d2") | x = dice.scan(lambda sum, face, n: sum + face * n, 0, p#)',
    "x = _second(dice)",
    'x = dice.roll("d2" + _second.given())',
    "x = dice.count([_bet.given(), _bet.given()])",
    'x = dice.highest({0: "d2", 1: _second.given()}).winner or 0',
    'x = int(dice.meets(_second.given(), "d2"))',
    "x = dice.reaches(_second.given() + 1, [2, 3])",
    "x = _blow(dice).extra",
    'x = dice.roll(_blow.given().field("extra"))',
]
USES = ["total += x", "total = total * 2 - x", "total = (total + x) % 3", "total += x == total"]
ENDS = [
    "return Out(total % 4)",
    'return Out(total, Notation("d2") + total % 2)',
    "return Out(int(dice.choose([0, 1, 2]) == total % 3), total)",
    "return Out(total % 3, _second.given())",
]
AIMS = {
    "highest": lambda out: out.outcome,
    "lowest": lambda out: -out.outcome,
    "highest:extra": lambda out: out.extra,
    "1=2,2=-1": lambda out: {1: 2, 2: -1}.get(out.outcome, 0),
}


def rule_text(random):
    lines, later = ["total = 0"], []
    for place in range(random.randint(2, 3)):
        now, *put_off = random.choice(STATEMENTS).replace("#", str(place)).split(" | ")
        lines += [now] if put_off else [now, random.choice(USES)]
        lines += later
        later = [*put_off, random.choice(USES)] if put_off else []
    guess = ["total += dice.choose([0, 1])"] * bool(later)
    body = "".join(f"    {line}\n" for line in [*lines, *guess, *later, random.choice(ENDS)])
    return f"{PRELUDE}@rule\ndef it(dice) -> Out:\n{body}"


class Unthrown(BaseException):
    pass


class Given(FaceSource):
    def __init__(self, given):
        self.given, self.faces, self.most = given, [], 99

    def throw(self, die, count, why=""):
        start = len(self.faces)
        if start + count > len(self.given):
            raise Unthrown(die)
        self.faces += self.given[start : start + count]
        return self.faces[start:]


def tree_of(plan):
    """The die, the offer or the result that follows each history. None if offers are too many."""
    tree, histories, offers = {}, [((), ())], 0
    for faces, choices in histories:
        try:
            found = plan.play(Given(faces), Chooser(choices, ask))
        except Unthrown as need:
            (found,) = need.args
            histories += [((*faces, face), choices) for face in dict.fromkeys(found.faces)]
        except Unchosen as need:
            found, offers = need.offered, offers + 1
            histories += [(faces, (*choices, one)) for one in found.options]
        if offers > MOST_CHOICES:
            return None
        tree[faces, choices] = found
    return tree


def searched(tree, worth, advice, faces=(), choices=()):
    """The chance of each result, for a player who remembers every face and tries every option."""
    found = tree[faces, choices]
    if isinstance(found, Die):
        odds = Counter()
        for face, ways in Counter(found.faces).items():
            for result, chance in searched(tree, worth, advice, (*faces, face), choices).items():
                odds[result] += chance * Fraction(ways, found.sides)
        return odds
    if not isinstance(found, Offer):
        return Counter({found: Fraction(1)})
    options = dict.fromkeys([found.usual, *found.options] if worth else [found.usual])
    each = {one: searched(tree, worth, advice, faces, (*choices, one)) for one in options}
    values = {one: sum(p * worth(r) for r, p in each[one].items()) if worth else 0 for one in each}
    advice[faces, choices] = values
    return each[max(values, key=values.get)]


def small_rule(random, file):
    while True:
        file.write_text(rule_text(random))
        linecache.clearcache()
        roller, aim, advice = rollwright.Roller(load=[file]), random.choice(list(AIMS)), {}
        if tree := tree_of(roller._reader.plan("made.it", None, None)):
            best = searched(tree, AIMS[aim], advice)
            return roller, aim, advice, searched(tree, None, {}), best


@pytest.mark.parametrize("seed", range(RULES))
def test_best_play_is_that_of_a_search(seed, tmp_path):
    random = Random(seed)
    roller, aim, advice, usual, best = small_rule(random, tmp_path / "made.py")
    for asked, right in ((None, usual), (aim, best)):
        odds = roller.odds("made.it", aim=asked, of="outcome,extra")
        assert odds == {tuple(result): chance for result, chance in right.items()}
    for faces, choices in random.sample(list(advice), min(len(advice), 4)):
        with pytest.raises(NeedChoice) as need:
            roller.roll("made.it", faces=faces, choices=choices)
        found, values = need.value.advice(aim), advice[faces, choices]
        assert found.values == {k: -v if aim == "lowest" else v for k, v in values.items()}
        assert found.best == max(values, key=values.get)
    for turn in range(3):
        roll = roller.roll("made.it", aim=aim, seed=turn)
        for (faces, choices), values in advice.items():
            if (roll.faces[: len(faces)], roll.choices[: len(choices)]) == (faces, choices):
                assert roll.choices[len(choices)] == max(values, key=values.get)


@rule
def _maze(dice: Dice, rooms: tuple, room: int = 0) -> int:
    """Each door leads to one of two places. A number under 0 is a way out, with its worth."""
    place = rooms[room][dice.choose(range(len(rooms[room])))][dice.roll("d3") // 3]
    return dice.again(room=place) if place >= 0 else place + 3


def worth_of(rooms, doors):
    """By Gaussian elimination. None if the first room's way may never end."""
    met = [0]
    for room in met:
        met += [to for to in dict.fromkeys(rooms[room][doors[room]]) if to >= 0 and to not in met]
    rows = [[Fraction(room == other) for other in met] + [Fraction(0)] for room in met]
    for row, room in zip(rows, met, strict=True):
        for to, chance in zip(
            rooms[room][doors[room]], (Fraction(2, 3), Fraction(1, 3)), strict=True
        ):
            row[met.index(to) if to >= 0 else -1] += -chance if to >= 0 else chance * (to + 3)
    for place in reversed(range(len(met))):
        if not (pivot := rows[place])[place]:
            return None
        for row in rows[:place]:
            factor = row[place] / pivot[place]
            row[:] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return rows[0][-1] / rows[0][0]


@pytest.mark.parametrize("seed", range(RULES))
def test_cycles_are_played_as_the_best_strategy_that_ends(seed):
    random = Random(seed)
    places = [0, 1, 2, 3] * 3 + [-1, -2, -3, -4, -5]
    rooms = tuple(tuple(tuple(random.choices(places, k=2)) for _ in range(3)) for _ in range(4))
    worths = {worth_of(rooms, doors) for doors in product(range(3), repeat=4)} - {None}
    for aim, best in (("highest", max), ("lowest", min)):
        if worths:
            odds = rollwright.odds(_maze.given(rooms), aim=aim)
            assert (odds.mean, odds.unresolved) == (best(worths), 0)
        else:
            with pytest.raises(RollwrightError, match="for ever"):
                rollwright.odds(_maze.given(rooms), aim=aim)
