"""What a seat lets its person do and see, with no server in between."""

import inspect
import json
import re

import pytest

from rollwright import Campaign, CampaignRequest, Dice, RollwrightError, rule
from rollwright.rules.game import Game

PUBLIC = sorted(name for name in vars(Campaign) if not name.startswith("_"))
OGRE = "attribute ogre pstr"
VARY = {"score": "3,9"}

# All that a player may do, each done so as to show her as much as it can.
OPEN = {
    "roll": lambda seat, _: seat.roll("attribute everyone awe", faces=[1, 1, 1]),
    "answer_call": lambda seat, _: seat.answer_call(seat.state()["calls"][0]["id"]),
    "once": lambda seat, _: seat.once("the referee's key", lambda: seat.roll("d6")),
    "cancel": lambda seat, _: seat.cancel("the referee's key"),
    "waiting": lambda seat, _: seat.waiting(),
    "choose": lambda seat, _: waiting(seat, "choose", "again"),
    "advice": lambda seat, _: waiting(seat, "advice", "highest").as_dict(),
    "requests": lambda seat, _: seat.requests("attribute everyone pstr"),
    "odds": lambda seat, _: seat.odds("attribute myra dex"),
    "odds_of_each": lambda seat, _: list(seat.odds_of_each("attribute everyone pstr")),
    "odds_of_call": lambda seat, _: refusal(
        lambda: seat.odds_of_call(seat.state()["calls"][0]["id"])  # It is blind.
    ),
    "simulate": lambda seat, _: seat.simulate("attribute myra dex", 10),
    "sweep": lambda seat, _: seat.sweep("attribute myra dex", VARY),
    "find": lambda seat, _: seat.find("attribute myra dex", VARY, chance=0.5),
    "compare": lambda seat, _: seat.compare("attribute everyone pstr"),
    "game": lambda seat, _: seat.game,
    "who": lambda seat, _: seat.who,
    "catalog": lambda seat, _: seat.catalog(),
    "state": lambda seat, _: seat.state(),
    "saved_requests": lambda seat, _: seat.saved_requests(),
    "house_rules": lambda seat, _: seat.house_rules(),
    "party": lambda seat, _: seat.party(),
    "character": lambda seat, _: seat.character("myra"),
    "export_party": lambda seat, file: (seat.export_party(file), file.read_text("utf-8")),
    "log": lambda seat, _: list(seat.log()),
    "entry": lambda seat, _: [seat.entry(entry.id) for entry in seat.log()],
    "note": lambda seat, _: seat.note("We camp."),
    "sheet": lambda seat, _: seat.sheet("myra"),
    "turns": lambda seat, _: seat.turns(),
    "players": lambda seat, _: seat.players(),
    "join": lambda seat, _: seat.join("Ann", ["myra"])["characters"],
    "export_log": lambda seat, file: (seat.export_log(file), file.read_text("utf-8")),
}


@rule
def keep(dice: Dice) -> int:
    face = dice.roll("d6")
    return face if dice.choose(["keep", "again"]) == "keep" else dice.roll("d6")


def waiting(seat, method, argument):
    catalog = seat._campaign._context.engine.reader.catalog
    catalog.loaded["test-seats"] = Game("test-seats", "", "", {keep.name: keep})
    seat._campaign._referees.engine.reader.catalog.loaded |= catalog.loaded
    return getattr(seat, method)(refusal(lambda: seat.roll(keep.name, choices=[])).id, argument)


@pytest.fixture
def played(classic):
    """Everything that names the ogre, or has 7391 in it, is the referee's own."""
    classic.set_character("Ogre", treasure=7391, dex=3, awe=3)
    classic.once("the referee's key", lambda: classic.roll(OGRE))
    classic.roll("d6+7391", visibility="secret")
    classic.roll("d6+7391", visibility="blind")
    classic.roll("attribute myra dex hard", faces=[17], who="Ann")
    classic.roll("d20", faces=[4], who="Bea")
    classic.save_request("club", "to-hit ogre vs myra 2d6")
    classic.call("to-hit myra vs ogre d6+7391")
    return classic


@pytest.fixture
def player(played):
    return played.seat("player")


def refusal(act):
    with pytest.raises(RollwrightError) as caught:
        act()
    return caught.value


def everything(campaign):
    return campaign.state(), campaign.tables(), [entry.as_dict() for entry in campaign.log()]


@pytest.mark.parametrize("role", ["referee", "player"])
def test_a_seat_has_every_member_of_a_campaign(played, role):
    seat = played.seat(role)
    assert set(PUBLIC) <= set(dir(seat)) and all(hasattr(seat, name) for name in PUBLIC)
    assert not hasattr(seat, "_store") and not hasattr(seat, "fly")


@pytest.mark.parametrize("name", sorted(set(PUBLIC) - set(OPEN)))
def test_all_else_is_closed_to_a_player(played, player, name):
    parameters = inspect.signature(getattr(played, name)).parameters.values()
    needed = ["myra" for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    before = everything(played)
    assert refusal(lambda: getattr(player, name)(*needed)).code == "forbidden"
    assert everything(played) == before


def test_what_is_added_later_is_closed_until_it_is_opened(played, player, monkeypatch):
    monkeypatch.setattr(Campaign, "burn", lambda self: "burnt", raising=False)
    monkeypatch.setattr(Campaign, "plot", property(lambda self: "the butler"), raising=False)
    assert refusal(player.burn).code == refusal(lambda: player.plot).code == "forbidden"
    assert (played.seat("referee").burn(), played.seat("referee").plot) == ("burnt", "the butler")


@pytest.mark.parametrize("name", OPEN)
def test_what_is_open_shows_no_secret(player, name, tmp_path):
    answer = OPEN[name](player, tmp_path / "saved.csv")
    text = json.dumps(answer, default=lambda result: [result.as_dict(), str(result)]).lower()
    assert not re.search(r"(?<!pr)ogre|\b7391\b", text)


@pytest.mark.parametrize("name", ["party", "state", "log", "saved_requests", "export_log"])
def test_the_referees_seat_does_show_them(played, name, tmp_path):
    answer = OPEN[name](played.seat("referee"), tmp_path / "saved.csv")
    assert "ogre" in json.dumps(answer, default=lambda result: result.as_dict()).lower()


@pytest.mark.parametrize(
    "options",
    [{"seed": 0}, {"apply": True}, {"visibility": "secret"}, {"who": " Referee "}],
    ids=str,
)
def test_a_player_rolls_only_as_a_player(played, player, options):
    before = everything(played)
    assert (
        refusal(lambda: player.roll("save-toxin myra intensity=9", **options)).code == "forbidden"
    )
    assert everything(played) == before


def test_nor_can_she_pass_for_the_referee_in_another_way(played, player):
    (call,) = player.state()["calls"]
    assert refusal(lambda: played.seat(who="referee").answer_call(call["id"])).code == "forbidden"
    assert refusal(lambda: played.seat("player", who="REFEREE")).code == "forbidden"
    assert refusal(lambda: played.seat("Player")).code == "invalid-request"
    assert refusal(lambda: player.roll("1001d6")).code == "past-limit"
    (entry,) = played.seat("player", who="Ann").roll("d6")
    assert (entry.who, entry.role, played.who) == ("Ann", "player", "Kit")


@pytest.mark.parametrize(
    "ask",
    [
        lambda seat, name: seat.roll(f"attribute {name} pstr"),
        lambda seat, name: seat.roll(CampaignRequest("attribute", [[name]], ["pstr"])),
        lambda seat, name: seat.odds(f"d6+@{name}.pstr"),
        lambda seat, name: seat.character(name),
        lambda seat, name: list(seat.log(character=name)),
    ],
)
def test_a_hidden_character_is_refused_as_one_who_never_was(player, start_empty, ask):
    never = start_empty()
    for one in player.party():
        never.set_character(one["name"], one["fields"])
    hidden = refusal(lambda: ask(player, "ogre"))
    assert hidden.as_dict() == refusal(lambda: ask(never.seat("player"), "ogre")).as_dict()


def test_a_blind_roll_gives_its_player_only_a_receipt(played, player):
    before = list(player.log())
    (receipt,) = player.once("key", lambda: player.roll("d6+7391", visibility="blind"))
    assert (receipt.id, receipt.visibility, receipt.outcome, receipt.faces) == (
        0,
        "blind",
        None,
        [],
    )
    assert "7391" not in f"{receipt} {receipt.markdown()} {receipt.as_dict()}"
    assert player.once("key", pytest.fail) == (receipt,)
    assert list(player.log()) == before and next(played.log(last=1)).outcome > 7391
    blind = refusal(lambda: player.roll("d6", visibility="blind", faces=[3]))
    assert blind.code == "illegal-request"


def test_her_log_has_its_own_numbers_and_every_filter(player):
    # Three characters were added in the open, and two rolls made.
    assert [entry.id for entry in player.log()] == [1, 2, 3, 4, 5]
    for filters, numbers in [
        ({"last": 2}, [4, 5]),
        ({"after": 1, "before": 4}, [2, 3]),
        ({"last": 1, "before": 3}, [2]),
        ({"kind": "roll"}, [4, 5]),
        ({"kind": "change", "last": 2}, [2, 3]),
        ({"character": "myra"}, [1, 4]),
        ({"who": "bea"}, [5]),
        ({"outcome": "success"}, [4]),
        ({"text": "7391"}, []),
    ]:
        assert [entry.id for entry in player.log(**filters)] == numbers, filters
    assert refusal(lambda: player.entry(6)).code == "invalid-request"


def test_she_is_not_told_to_do_what_she_may_not(played, player):
    (remedy,) = refusal(lambda: played.roll("attribute bolt dex")).remedies
    assert remedy.method == "set_character"
    assert refusal(lambda: player.roll("attribute bolt dex")).remedies == ()


def test_a_key_is_cancelled_only_before_its_action(played, player):
    player.once("early", lambda: player.roll("d6"))
    assert [player.cancel(key) for key in ("early", "late", "late")] == [False, True, True]
    assert refusal(lambda: player.once("late", pytest.fail)).code == "conflict"
    assert len(player.once("early", pytest.fail)) == 1
    assert player.cancel("the referee's key") and not played.cancel("the referee's key")


def test_a_call_is_applied_when_it_is_answered(played, player):
    before = played.character("myra")["fields"]["hps"]
    (call,) = played.call("save-toxin myra intensity=9", apply=True)
    save = player.answer_call(call["id"], faces=[20, "=9"])[0]
    assert call["apply"] and save.applied
    assert player.character("myra")["fields"]["hps"] == before - 9
    assert refusal(lambda: played.call("d20", apply=True)).code == "illegal-request"


def test_an_applied_call_hurts_a_hidden_character_unseen(played, player):
    played.set_character("Ogre", hps=7391, armour=1, con=10)
    before = list(player.log())
    (call,) = played.call("to-hit myra vs ogre damage=100 bonus=5000", apply=True)
    (receipt,) = player.answer_call(call["id"])
    assert played.character("ogre")["fields"]["hps"] < 7391
    assert (receipt.id, receipt.changes, list(player.log())) == (0, [], before)


def test_a_key_does_its_action_once(played):
    first = played.once("tap", lambda: played.roll("d100"), about="d100")
    assert played.once("tap", pytest.fail, about="d100") == first
    assert refusal(lambda: played.once("tap", pytest.fail, about="d6")).code == "conflict"
    calls = played.call("d20", characters=["myra", "bolt"], key="call")
    assert played.call("d20", characters=["myra", "bolt"], key="call") == calls
    assert len(played.state()["calls"]) == 3
