"""Choices, cards and joint odds, against known answers."""

import copy
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from math import comb
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import pytest
import schemas
from command import command
from enumeration import assert_roller_matches_odds

import rollwright
from rollwright import Deck, Deferred, Dice, NeedChoice, NeedFaces, RollwrightError, rule

FILE = Path(__file__).with_name("choosing.py")
WEATHER = Path(__file__).parents[2] / "examples" / "weather.csv"
ROLLER = rollwright.Roller(load=[FILE, WEATHER], budget=120)


def odds(request, aim=None, **options):
    return ROLLER.odds(f"choosing.{request}", aim=aim, **options)


def waits(request, roller=ROLLER, **options):
    with pytest.raises(NeedChoice) as need:
        roller.roll(f"choosing.{request}", **{"choices": [], **options})
    return need.value


def test_known_answers():
    assert odds("keep", "highest").mean == Fraction(14, 3)
    pig = odds("pig", "highest")
    assert (round(float(pig.mean), 4), pig.unresolved) == (8.1418, 0)
    assert {one.situation for one in pig.policy if one.best == "roll"} == {
        f"total={total}" for total in range(2, 20)
    }
    # Bold play is best in an unfair game: f(1) = p f(2), f(2) = p f(4), f(4) = p + q f(3), ...
    p, q = Fraction(2, 5), Fraction(3, 5)
    assert odds("stakes", "success").success == p**3 * (1 + q) / (1 - p**2 * q**2)
    assert odds("exactly", "success").success == Fraction(11, 36)


@pytest.mark.parametrize("request_", ["peek", "guess-the-lead", "guess-the-term"])
def test_she_has_seen_every_die(request_):
    assert odds(request_, "success").success == 1


@rule
def _catches_all(dice: Dice, way: int) -> int:
    try:
        if way == 0:
            return dice.choose([1, 2]) + dice.roll("d2")
        if way == 1:
            return dice.pool("d2").reroll_any().total
        return max(dice.draw(Deck("two", [1, 2])).rest.cards)
    except BaseException:
        return 0


@pytest.mark.parametrize(("way", "mean"), [(0, 3.5), (1, 1.75), (2, 1.5)])
def test_a_rule_that_catches_everything_is_still_played_best(way, mean):
    assert rollwright.odds(_catches_all.given(way), aim="highest").mean == mean


class Struck(NamedTuple):
    outcome: bool
    damage: Deferred


@rule
def _hopeless(dice: Dice) -> int:
    return len(set(dice.pool("60d100").faces))


@rule
def _strikes(dice: Dice) -> Struck:
    return Struck(dice.roll("d2") == 2, _hopeless.given())


@pytest.mark.parametrize("aim", [None, "success"])
def test_a_deferred_sub_rule_is_left_alone_until_it_is_asked_for(aim):
    assert rollwright.odds(_strikes.given(), aim=aim).success == Fraction(1, 2)


@pytest.mark.parametrize("faces", [[1], [10, 1]])
def test_a_senseless_aim_is_refused_though_no_choice_comes_up(faces):
    with pytest.raises(RollwrightError, match="has no highest"):
        ROLLER.roll("choosing.dare skill=4", faces=faces, aim="highest")


def test_a_seed_repeats_many_rolls_with_an_aim():
    rolls = ROLLER.roll_many("choosing.keep", 20, seed=1, aim="highest")
    stream = rollwright.Roller(load=[FILE], seed=1)
    assert rolls == [stream.roll("choosing.keep", aim="highest") for _ in rolls]


def test_an_aim_weighs_outcomes_and_fields():
    assert odds("dare skill=4", "success")["disaster"] == Fraction(9, 25)
    assert odds("dare skill=4", {"success": 1, "disaster": -3})["failure"] == Fraction(3, 5)
    assert odds("dare skill=4", "success=3,disaster=-2")["failure"] == Fraction(3, 5)  # A tie.
    assert odds("swing", "highest:damage", of="damage").mean == Fraction(5, 2)
    assert "usual options" in str(odds("swing")) and "usual" not in str(odds("swing", "success"))
    swept = ROLLER.sweep("choosing.dare", {"skill": [1, 5]}, aim="success")
    assert swept.values == [Fraction(19, 100), Fraction(3, 4)]
    assert ROLLER.compare("choosing.keep", "d6", aim="highest").odds[0].mean == Fraction(14, 3)
    assert ROLLER.simulate("choosing.peek", 50, aim="success").success == 1


@pytest.mark.parametrize(
    ("request_", "aim", "says"),
    [
        ("dare skill=4", "sucess", "Did you mean `success`"),
        ("dare skill=4", "disaster=lots", "no number"),
        ("dare skill=4", "highest", "no number"),
        ("dare skill=4", "highest:harm", "no field `harm`"),
        ("dare skill=4", {}, "An aim is"),
        ("keep", "success", "means nothing"),
        ("stakes", None, "for ever"),
        ("endless", "highest", "for ever"),
        ("doubling", "highest", "no best play"),
        ("empty", None, r"line \d+: .*no options"),
        ("aces n=53", None, "53 cards can't be drawn"),
    ],
)
def test_refusals(request_, aim, says):
    with pytest.raises(RollwrightError, match=says):
        odds(request_, aim)


def test_best_play_keeps_to_the_budget():
    with pytest.raises(RollwrightError) as refusal:
        odds("keep throws=40", "highest", budget=0.05)
    assert refusal.value.code == "past-budget"


def test_a_roll_asks_and_goes_on_with_the_same_dice():
    need = waits("dare skill=4", faces=[9])
    assert (need.options, need.faces, need.code) == (("stop", "push"), (9,), "need-choice")
    assert "9" in need.explain() and need.advice("success").best == "push"
    assert need.advice().odds["push"]["disaster"] == Fraction(3, 5)
    schemas.check("error", need.as_dict())
    with pytest.raises(NeedFaces):
        need.answer("push")
    roll = need.answer("PUSH", faces=[2])
    assert (roll.outcome, roll.choices) == ("success", ("push",))
    schemas.check("roll", told := roll.as_dict())
    assert ROLLER.roll(roll.request, faces=told["faces"], choices=told["choices"]) == roll
    seeded = waits("dare skill=0", seed=3).answer("push")
    assert seeded == ROLLER.roll("choosing.dare skill=0", seed=3, choices=["push"])
    assert ROLLER.roll("choosing.dare skill=0").choices == ("stop",)


@pytest.mark.parametrize(("choices", "says"), [(["flee"], "not an option"), ("stop,stop", "left")])
def test_choices_that_do_not_fit(choices, says):
    with pytest.raises(RollwrightError, match=says):
        ROLLER.roll("choosing.dare skill=0", choices=choices)


def test_dice_are_picked_by_their_faces_in_any_order():
    need = waits("willpower n=4", faces=[2, 9, 5, 2])
    assert need.options == ((), (2,), (5,), (2, 2), (2, 5), (2, 2, 5))
    assert need.answer("5 2", faces=[7, 8]).choices == ((2, 5),)


def test_cards_are_hypergeometric():
    hands = comb(52, 13)
    assert odds("aces") == {k: Fraction(comb(4, k) * comb(48, 13 - k), hands) for k in range(5)}
    both = comb(4, 2) * comb(48, 11) * comb(37, 11)
    assert odds("partners")[2, 2] == Fraction(both, hands * comb(39, 13))
    for how in ("poker", "poker-by-faces", "poker-by-scan"):
        found = odds(how)
        assert [found[sets] * comb(52, 5) for sets in ((4, 1), (3, 2), (2, 2, 1))] == [
            624,
            3744,
            123552,
        ]


BAG = Deck("bag", ["10+red", "red+10", "2+blue", -1, "skull"])


@rule
def _from_the_bag(dice: Dice, way: int) -> tuple:
    hand = dice.draw(BAG, 2)
    if way == 0:
        return hand.count(10), dice.draw(hand.rest, 2).count("red", -1), hand.count("skull")
    if way == 1:  # Twice from the same rest.
        return dice.draw(hand.rest).faces, dice.draw(hand.rest).count("red")
    if way == 2:
        return dice.scan(lambda seen, card, n: (*seen, n), (), hand), hand.count("blue")
    return hand.rest.cards, _second_draw(dice, hand.rest)


@rule
def _second_draw(dice: Dice, deck: Deck) -> int:
    return dice.draw(deck).count("skull")


@pytest.mark.parametrize("way", range(4))
def test_the_odds_of_cards_are_those_of_every_draw(way):
    assert_roller_matches_odds(_from_the_bag.given(way))


PIPS = Deck("pips", [1, 1, 2, 3, 3, 5])


@rule
def _among_seen_hands(dice: Dice, way: int) -> tuple:
    """Some hands are seen whole, before and after others that are only counted."""
    first = dice.draw(PIPS, 2)
    second = dice.draw(first.rest)
    third = dice.draw(second.rest, 2)
    if way == 0:
        return first.count(1), second.total, third.count(3), first.total, second.count(5)
    if way == 1:
        return third.highest(), first.lowest(2), third.total, first.count(3), second.lowest()
    return second.count(3), third.faces, second.highest(), first.faces, third.total


@pytest.mark.parametrize("way", range(3))
def test_a_hand_that_is_seen_leaves_the_deck(way):
    assert_roller_matches_odds(_among_seen_hands.given(way))


def test_cards_are_drawn_one_at_a_time_in_a_plain_loop():
    pips = Deck("pips", [min(rank, 10) for rank in range(1, 14)] * 4)

    @rule
    def _draws(dice):
        deck, total = pips, 0
        while total < 9:
            hand = dice.draw(deck)
            deck, total = hand.rest, total + hand.total
        return total

    def mean(left, total):
        if total >= 9:
            return total
        after = (n * mean(left - Counter([card]), total + card) for card, n in left.items())
        return Fraction(sum(after), left.total())

    assert ROLLER.odds(_draws.given()).mean == mean(Counter(pips.cards), 0)


def test_real_cards_are_typed_in():
    assert ROLLER.roll("choosing.aces n=2", faces="Spades+Ace, two+clubs").outcome == 1
    with pytest.raises(RollwrightError, match="not left in cards"):
        ROLLER.roll("choosing.aces n=2", faces=["ace+spades"] * 2)


def test_fields_together():
    quarter = Fraction(1, 4)
    joint = odds("swing", of="outcome,damage")
    assert joint == {("miss", 0): quarter} | {("hit", n): 3 * quarter**2 for n in (1, 2, 3, 4)}
    assert "damage \\ outcome" in str(joint)
    for given in ("damage=..1", {"damage": [0, 1]}, "hit,miss,damage=0,1"):
        assert odds("swing", given=given) == {"hit": Fraction(3, 7), "miss": Fraction(4, 7)}
    assert set(ROLLER.simulate("choosing.swing", 99, of="outcome,damage")) <= set(joint)


def results(roller):
    attack = "exp-classic.to-hit armour=600 damage=d8"
    found = [roller.roll(text) for text in ("4d6kh3", attack, "choosing.swing", "table.weather")]
    found += [roller.odds("choosing.swing", aim="success"), roller.simulate(attack, 9)]
    found += [
        roller.sweep("choosing.dare", {"skill": [1, "x"]}, outcome="failure", given="failure")
    ]
    found += [roller.find("d6 >= @t", {"t": [1, 2]}, chance=1), roller.compare("d4", attack)]
    need = waits("dare skill=0", roller)
    found += [need, need.advice()]
    for text, faces in (("2d6+", None), ("d6", []), ("choosing.empty", None), ("olde.chek", None)):
        with pytest.raises(RollwrightError) as refusal:
            roller.roll(text, faces=faces)
        found.append(refusal.value)
    return found


def told(things):
    return [(str(thing), thing.as_dict()) for thing in things]


def test_results_and_errors_are_copied_and_cross_to_another_process():
    found = results(ROLLER)
    for again in (map(copy.copy, found), copy.deepcopy(found), pickle.loads(pickle.dumps(found))):
        assert told(again) == told(found)
    assert copy.deepcopy(found[:5]) == found[:5]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(pool.map(str, found)) == list(map(str, found))
        need = next(one for one in found if isinstance(one, NeedChoice))
        assert pool.submit(need.answer, "push").result().outcome == "disaster"


def test_check_takes_choices_and_an_aim(tmp_path):
    (cases := tmp_path / "cases.toml").write_text(
        """
        [[roll]]
        request = "choosing.dare skill=4"
        faces = [9, 9]
        choices = ["push"]
        result = { outcome = "disaster" }
        [[odds]]
        request = "choosing.dare skill=4"
        aim = "success"
        exact = { success = "16/25", disaster = "9/25" }
        """
    )
    (game := tmp_path / "choosing.py").write_text(
        FILE.read_text("utf-8").partition("@rule\ndef keep")[0]
    )
    ran = command("check", cases, "--load", game)
    assert ran.status == 0 and "2 passed" in ran.out and "2 agreed" in ran.out
