"""What the server works out so that the page needn't."""

from fractions import Fraction

import pytest
from campaigns import started
from web.serving import Served, post

from rollwright import Campaign, RollwrightError


@pytest.fixture
def classic(tmp_path):
    with Campaign.create(tmp_path / "game.rollwright", "exp-classic") as campaign:
        campaign.set_character("Al", dex=10, level=2, armour=600)
        campaign.set_character("Bo", dex=5, armour=500)
        yield campaign


def test_a_called_rolls_odds_follow_the_sheet_unless_it_is_blind(classic):
    classic.set_house_rules({"difficulty": "hard"})
    (call,) = classic.call("attribute al dex difficulty=normal")
    (blind,) = classic.call("attribute al dex", visibility="blind")
    player = classic.seat("player")
    assert player.odds_of_call(call["id"]).success == Fraction(12, 20)
    classic.set_character("Al", dex=13)
    assert player.odds_of_call(call["id"]).success == Fraction(15, 20)
    assert classic.odds_of_call(blind["id"]).success == Fraction(15, 30)
    with pytest.raises(RollwrightError, match="Only the referee knows"):
        player.odds_of_call(blind["id"])


def test_a_saved_request_says_what_it_leaves_open(classic):
    saved = {"venom": "save-toxin al", "dodge": "attribute field:dex hard", "axe": "d8"}
    for name, request in saved.items():
        classic.save_request(name, request)
    found = classic.state()["left_open"]
    assert found.keys() == {"venom", "dodge"}
    assert "intensity" in found["venom"]["parameters"] and "con" not in found["venom"]["parameters"]
    assert found["dodge"]["attributes"] == ["dex"]
    assert "difficulty" not in found["dodge"]["parameters"]


def test_a_level_and_armour_are_shown_but_not_rolled(classic):
    tiles = [tile for section in classic.sheet("al")["sections"] for tile in section["tiles"]]
    rolled = {tile["attribute"]: bool(tile["rule"]) for tile in tiles}
    assert (rolled["dex"], rolled["level"], rolled["armour"]) == (True, False, False)


def test_a_weapon_with_no_numbers_is_shown_but_not_rolled(classic):
    classic.set_character("Al", weapons="rusty knife; axe: damage=d8")
    tiles = classic.sheet("al")["sections"][0]["tiles"]
    rolled = {tile["label"]: bool(tile["rule"]) for tile in tiles}
    assert (rolled["axe"], rolled["rusty knife"]) == (True, False)


def test_an_aptitude_of_her_own_is_checked_and_attacks_nobody(tmp_path):
    with Campaign.create(tmp_path / "game.rollwright", "aptitude") as campaign:
        campaign.set_character("Al", might=10)
        (tile,) = campaign.sheet("al")["sections"][-1]["tiles"]
        assert (tile["attribute"], tile["rule"]) == ("might", "aptitude.check")


def test_the_state_has_a_house_rule_only_where_it_reaches(tmp_path):
    with Campaign.create(tmp_path / "game.rollwright", "aptitude") as campaign:
        campaign.set_house_rules({"advantage": True})
        shown = campaign.state()["house_defaults"]
        assert shown["aptitude.check"] == {"advantage": "true"}
        assert "aptitude.contest" not in shown


def test_the_key_that_she_joined_with_does_not_give_a_replaced_link(classic):
    classic.seat("player").join("Ann", key="hers")
    classic.replace_token(player="Ann")
    with pytest.raises(RollwrightError, match="has joined already"):
        classic.seat("player").join("Ann", key="hers")


def test_a_key_tells_whether_a_change_of_seats_was_made(tmp_path):
    started(tmp_path / "game.rollwright", "exp-classic").close()
    with Served(tmp_path / "game.rollwright") as table:
        for client, route, body in [
            (table.player, "join", {"name": "Ann", "characters": ["Myra"]}),
            (table.referee, "players", {"name": "Ben"}),
            (table.referee, "players/allow", {"sheets": True}),
            (table.referee, "tokens", {"player": "Ben"}),
        ]:
            sent = {"url": f"/api/{route}", "json": body, "headers": {"Idempotency-Key": route}}
            first, again = client.post(**sent), client.post(**sent)
            assert first.status_code == 200 and first.json() == again.json()
            assert post(client, "cancel", key=route) == {"cancelled": False}
