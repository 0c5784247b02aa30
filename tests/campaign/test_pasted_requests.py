"""Pasted rolls in a campaign, and Roll20's attributes from its sheets."""

import pytest
from campaigns import refusal


@pytest.mark.parametrize("dialect", [None, "roll20"])
@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("/r d20+@{dex}", 15),
        ("/roll d20+@{selected|DEX}+@{Gruff Stone|dex}", 22),
        ("d20+@{gruff|hps|max}", 41),
        ("d20+@{luck}+?{Bonus|0}", 6),
    ],
)
def test_attributes_come_from_the_sheets(classic, dialect, text, outcome):
    options = {"dialect": dialect, "character": "Myra", "variables": {"luck": 2, "bonus": 3}}
    assert classic.roll(text, faces=[1], **options)[0].outcome == outcome
    assert min(classic.odds(text, **options)) == outcome


@pytest.mark.parametrize("text", ["!r 2d6", "2d6 fire", "7 (2d6) fire damage"])
def test_pasted_dice(classic, text):
    assert classic.roll(text, faces=[1, 2])[0].outcome == 3


def test_a_saved_name_comes_before_a_label(classic):
    classic.save_request("d6 fire", "d6+10")
    assert classic.roll("d6 fire", faces=[1])[0].outcome == 11


def test_a_saved_macro_is_for_whoever_rolls_it(classic):
    classic.save_request("dodge", "d20+@{dex}+?{Bonus}")
    player, options = classic.seat("player"), {"faces": [1], "variables": {"bonus": 1}}
    rolls = [player.roll("dodge", character=name, **options) for name in ("Myra", "Gruff Stone")]
    assert [entries[0].outcome for entries in rolls] == [16, 9]


@pytest.mark.parametrize(
    "text",
    [
        "d20+@{Ogre|pstr}",
        "d20+?{Who|Nobody,0|It,@{ogre|pstr}}",
        "attribute myra dex bonus=@{Ogre|con}",
        "to-hit myra vs bolt armour=500 damage=d6+@{Ogre|con}",
    ],
)
def test_a_hidden_sheet_stays_hidden(classic, text):
    player = classic.seat("player")
    assert classic.roll(text)[0].visibility == "secret"
    classic.save_request("smash", text)
    assert not player.saved_requests()
    assert not [entry for entry in player.log() if entry.kind == "roll"]
    hidden = str(refusal(player.roll, text.replace("Nobody,0|", "")))
    classic.remove_character("Ogre")
    assert hidden == str(refusal(player.roll, text.replace("Nobody,0|", "")))


@pytest.mark.parametrize("text", ["d6+?{Is it the Ogre|0}", "d6 lightning"])
def test_a_prompt_or_a_label_may_name_the_hidden(classic, text):
    classic.set_character("Lightning", dex=3, hidden=True)
    classic.save_request("zap", text)
    assert not classic.seat("player").saved_requests()


def test_a_remark_is_only_on_the_roll_that_earned_it(classic):
    request = "to-hit myra vs bolt armour=500 damage={}"
    told = [str(classic.roll(request.format(dice))[0]) for dice in ("2*d6", "2xd6", "2*d6")]
    assert ["multiplies" in text for text in told] == [False, True, False]


@pytest.mark.parametrize(
    ("line", "dialect", "hers"),
    [
        ("/gmroll 1d20+5 stealth", "roll20", "private"),
        ("/w gm [[1d20]]", "roll20", "private"),
        ("/sr 1d20", "foundry", "private"),
        ("[[/gmr 1d20]]", "foundry", "private"),
        ("/blindroll 1d20", "foundry", "blind"),
    ],
)
def test_a_command_that_hides_a_roll_at_home_hides_it_here(start, line, dialect, hers):
    campaign = start("dnd5e")
    for name in ("Ann", "Bo"):
        campaign.set_player(name)
    campaign.save_request("sneak", line, dialect=dialect)
    for seat in (campaign, campaign.seat(player="Ann"), campaign.seat("player")):
        seat.roll(line, dialect=dialect)
    campaign.roll("sneak")
    rolls = [entry.visibility for entry in campaign.log() if entry.kind == "roll"]
    assert rolls == ["secret", hers, "blind", "secret"]
    assert [entry for entry in campaign.seat(player="Bo").log() if entry.faces] == []
    assert campaign.roll("/r 1d20", dialect=dialect)[0].visibility == "public"
