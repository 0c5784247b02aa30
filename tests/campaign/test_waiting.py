"""Rolls that wait for a choice: stored before they are seen, and never thrown twice."""

import pickle
from fractions import Fraction

import pytest
from campaigns import refusal
from command import command

from rollwright import Campaign, NeedChoice, NeedFaces

GAME = """
from typing import Annotated, Literal
from rollwright import Dice, Field, FromSheet, Sheet, rule

@rule(successes=["success"])
def dare(dice: Dice, skill: Annotated[int, FromSheet("skill")], against: int = 0) -> Literal[
    "success", "failure", "disaster"
]:
    if dice.roll("d10") <= skill - against:
        return "success"
    if dice.choose(["stop", "push"], "Push?") == "stop":
        return "failure"
    return "success" if dice.roll("d10") <= skill else "disaster"

@rule
def twice(dice: Dice) -> int:
    return sum(dice.roll("d100") * dice.choose([0, 1], "Count it?") for _ in range(2))

def after_dare(aftermath):
    aftermath.actor.set(scars=aftermath.actor["scars"] + (aftermath.result.outcome == "disaster"))

SHEET = Sheet(
    [Field("skill", int), Field("scars", int)], consequences={dare: after_dare}
)
"""


@pytest.fixture
def opened(tmp_path):
    (game := tmp_path / "luck.py").write_text(GAME)
    with Campaign.create(tmp_path / "c", "luck", load=[game]) as campaign:
        for name, skill in (("Myra", 4), ("Bo", 0), ("Cy", 10)):
            campaign.set_character(name, skill=skill, scars=0)
        campaign.set_character("Ogre", skill=7, scars=0, hidden=True)
    return lambda: Campaign(tmp_path / "c", load=[game])


@pytest.fixture
def campaign(opened):
    with opened() as campaign:
        yield campaign


def waits(act, *arguments, **options):
    with pytest.raises(NeedChoice) as need:
        act(*arguments, **options)
    return need.value


def test_it_outlives_its_program_and_is_logged_with_its_choices(opened):
    with opened() as first:
        need = waits(first.roll, "dare myra", faces=[9], choices=[], apply=True)
        assert not list(first.log(kind="roll"))
    with opened() as second:
        second.set_character("Myra", skill=10)  # It keeps the numbers that it was made with.
        assert second.advice(need.id).values == {"stop": 0, "push": Fraction(2, 5)}
        with pytest.raises(NeedFaces):
            second.choose(need.id, "push", faces=[])
        assert refusal(second.choose, need.id, "flee").code == "invalid-choice"
        (entry,) = second.choose(need.id, "push", faces=[5])
        assert (entry.outcome, entry.choices, entry.dice) == ("disaster", ["push"], "typed")
        assert second.character("Myra")["fields"]["scars"] == 1
        assert second.waiting() == [] and [why for _, why in second.verify()] == [None]
        assert second.seat("player").entry(entry.public_id).choices == ["push"]
        assert refusal(second.choose, need.id, "push").code == "conflict"


def test_with_no_choices_it_takes_the_usual_and_with_an_aim_the_best(campaign):
    assert campaign.roll("dare myra", faces=[9])[0].choices == ["stop"]
    assert campaign.roll("dare myra", faces=[9, 1], aim="success")[0].outcome == "success"


def test_a_player_cannot_throw_it_again(campaign):
    player = campaign.seat("player")
    need = waits(player.roll, "dare bo", choices=[])
    again = waits(player.roll, "dare bo against=1", choices=[], who="Somebody else")
    assert (again.id, again.faces) == (need.id, need.faces)
    assert refusal(player.roll, "dare bo").code == "conflict"
    assert refusal(player.roll, "dare myra", choices=["push"]).code == "forbidden"
    assert refusal(player.choose, need.id, "push", faces=[1]).code == "invalid-request"
    assert refusal(player.withdraw_roll, need.id).code == "forbidden"
    (entry,) = need.answer("stop")
    assert [face["face"] for face in entry.faces] == list(need.faces)


@pytest.mark.parametrize("face", [1, 10])
def test_an_aim_that_fails_is_refused_whatever_the_dice(campaign, face):
    """A 10 comes to the choice, and a 1 doesn't. Else only bad rolls would go unlogged."""
    error = refusal(campaign.seat("player").roll, "dare myra", aim="highest", faces=[face])
    assert error.code == "invalid-request" and not list(campaign.log(kind="roll"))


def test_best_play_keeps_to_the_campaigns_memory(campaign, tmp_path):
    with Campaign(tmp_path / "c", load=[tmp_path / "luck.py"], max_memory=1) as small:
        assert refusal(small.roll, "dare bo", aim="success").code == "past-budget"


def test_each_choice_has_its_own_id_and_a_key_follows_the_roll(campaign):
    def roll():
        return campaign.once("roll", lambda: campaign.roll("twice", choices=[]))

    def choose():
        return campaign.once("choose", lambda: campaign.choose(first.id, 1))

    first = waits(roll)
    assert waits(roll).id == first.id
    second = waits(choose)
    assert waits(choose).id == waits(roll).id == second.id != first.id
    assert second.faces[:1] == first.faces
    entries = campaign.settle(None, aim="highest")
    assert entries[0].outcome == sum(second.faces)
    assert roll() == choose() == entries


def test_of_several_who_roll_only_those_with_a_choice_wait(campaign):
    need = waits(campaign.roll, "dare everyone", faces=[9, 2, 3], choices=[])
    assert [entry.title for entry in need.entries] == ["Cy"]
    assert [one["title"] for one in campaign.waiting()] == ["Myra", "Bo"]
    assert refusal(campaign.choose, None, "stop").code == "ambiguous-request"
    assert pickle.loads(pickle.dumps(need)).options == ("stop", "push")


@pytest.mark.parametrize("how", ["call", "blind", "secret", "hidden-later"])
def test_what_a_player_may_not_see_is_the_referees_to_choose(campaign, how):
    player = campaign.seat("player")
    if how == "call":
        (call,) = campaign.call("dare bo against=@ogre.skill")
        assert player.answer_call(call["id"], choices=[])[0].title == "A blind roll"
    elif how == "blind":
        for _ in range(2):
            receipt = player.once(
                "k", lambda: player.roll("dare bo", visibility="blind", choices=[])
            )
            assert receipt[0].title == "A blind roll"
    elif how == "secret":
        waits(campaign.roll, "dare bo", visibility="secret", choices=[])
    else:
        waits(player.roll, "dare bo", choices=[])
        campaign.set_character("Bo", hidden=True)
    (stored,) = campaign.waiting()
    assert player.waiting() == player.state()["waiting"] == []
    for ask in (player.advice, lambda key: player.choose(key, "stop")):
        assert str(refusal(ask, stored["id"])) == str(refusal(ask, "0" * 12))
    assert campaign.choose(stored["id"], "push")[0].outcome == "disaster"
    assert not list(player.log(kind="roll"))


def test_the_commands(campaign, tmp_path):
    here = ("--campaign", tmp_path / "c", "--load", tmp_path / "luck.py")
    assert "Choose `stop` or `push`" in command("roll", "dare", "bo", "--choices", "", *here).err
    assert "Push?" in command("choose", *here).out
    assert "disaster" in command("choose", "push", *here).out
    assert "(chose push)" in command("log", *here).out
    assert "No roll is waiting" in command("choose", *here).out


def test_nor_can_another_seat_throw_it_again_for_a_character_that_nobody_has(campaign):
    for name in ("Ann", "Ben"):
        campaign.set_player(name)
    need = waits(campaign.seat(player="Ann").roll, "dare bo", choices=[])
    for seat in (campaign.seat("player"), campaign.seat(player="Ben")):
        assert refusal(seat.roll, "dare bo").code == "conflict"
        assert refusal(seat.roll, "dare bo", choices=[]).code == "conflict"
        assert seat.roll("dare cy")[0].outcome == "success"
    need.answer("stop")
    assert campaign.seat("player").roll("dare bo")[0].outcome == "failure"
