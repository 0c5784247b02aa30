"""The bot in a channel that has a campaign."""

import re
import sqlite3
from contextlib import closing

import pytest
from discord_bot.company import ANN, BEN, ELSEWHERE, KIT, PARTY, STRANGER, game_file, seated
from discord_bot.stand_in import BOT, HALL, MANAGE_CHANNELS, Person, Room, Upload, until

from rollwright import Campaign
from rollwright.discord_bot import exchange, relay

ONLY_THE_REFEREE = "Only the referee"


def rolls(evening):
    with Campaign(evening.file()) as campaign:
        return list(campaign.log(kind="roll"))


async def caught_up(evening, mark="all so far"):
    """The channel is told in order, so nothing that came before this is still to come."""
    await evening.say(KIT, "note", text=mark)
    await evening.posted(mark)


async def test_an_evening(evening):
    await seated(evening)
    rolled = await evening.say(ANN, "roll", request="attribute dex hard")
    assert rolled.is_public and rolled.text.startswith("**Ann:**") and "Myra" in rolled.text
    assert "score=14" in rolls(evening)[0].request
    assert "Gruff is Ben's" in (await evening.say(ANN, "roll", request="attribute gruff dex")).text
    assert "Gruff is Ben's" in (await evening.say(ANN, "join", character="gruff")).text

    hurt = await evening.say(KIT, "hurt", characters="myra, gruff", amount="5")
    assert hurt.is_private
    await evening.posted(r"hps 48 -\> 43")
    assert "25 of 30" in (await evening.say(ANN, "sheet")).text
    await evening.press(KIT, hurt.replies[-1], "Undo")
    await evening.posted(r"hps 43 -\> 48")

    await evening.say(ANN, "roll", request="save-toxin intensity=2")
    (number,) = await evening.offers(KIT, "override", entry="save-toxin")
    await evening.say(KIT, "override", entry=number, outcome="failure", fields="damage=3")
    await evening.say(KIT, "apply", entry=number)
    await evening.posted(r"hps 30 -\> 27")

    started = await evening.say(KIT, "turns start", scores="myra=9 gruff=4")
    await evening.posted("Round 1: Myra's turn")
    await evening.press(KIT, started.replies[-1], "Next turn")
    await evening.posted("Round 1: Gruff's turn")
    assert not started.replies[-1].controls
    assert "> Gruff" in (await evening.say(BEN, "turns show")).text

    # With two characters, she rolls for the one whose turn it is.
    await evening.say(KIT, "players set", user=ANN, characters="Myra, Gruff")
    assert "Gruff" in (await evening.say(ANN, "roll", request="attribute con")).text
    assert (
        "Myra" in (await evening.say(ANN, "roll", request="attribute con", character="myra")).text
    )


async def test_each_of_the_referees_commands_works_for_her_alone(evening):
    await seated(evening)
    loot = Upload("loot.csv", "d2,Loot\n1-2,Žezlo\n".encode("windows-1250"))
    for words, options, said in [
        ("table import", {"file": loot, "encoding": "windows-1250"}, "loot is added"),
        ("campaign save", {"name": "venom", "request": "save-toxin intensity=9"}, "venom is now"),
        ("campaign house", {"rules": "shock.at-half=false"}, "at-half is now"),
        (
            "party set",
            {"characters": "Gruff", "fields": "level+=1 motto=Mind the step"},
            "Mind the step",
        ),
        ("party copy", {"character": "gruff", "copies": 2}, "Gruff 3"),
        ("party rename", {"character": "Gruff 3", "to": "Tik"}, "now called Tik"),
        ("party remove", {"characters": "Gruff 2"}, "Gruff 2 is removed"),
        ("condition", {"characters": "Tik", "name": "prone", "rounds": 2}, "prone"),
        ("condition", {"characters": "Tik", "name": "prone", "end": True}, "prone"),
        ("hurt", {"characters": "Tik", "amount": "3d1"}, r"48 -\> 45"),
        ("heal", {"characters": "Tik", "amount": "1"}, r"45 -\> 46"),
        ("undo", {}, r"46 -\> 45"),
        ("turns start", {"characters": "myra, gruff", "by": "hand"}, "Myra's turn"),
        ("turns add", {"scores": "tik=3"}, "Tik"),
        ("turns move", {"character": "tik", "place": 2}, "Myra, Tik"),
        ("turns next", {}, "Tik's turn"),
        ("turns remove", {"characters": "tik"}, "Gruff's turn"),
        ("turns end", {}, "over"),
        ("party example", {}, "added"),
        ("players allow", {"apply": True}, "may not change their sheets, and may apply"),
        ("players remove", {"player": "Ben"}, "no longer"),
        ("call", {"request": "d6"}, "For anyone"),
    ]:
        refused = await evening.say(ANN, words, **options)
        assert refused.is_private and ONLY_THE_REFEREE in refused.text, words
        done = await evening.say(KIT, words, **options)
        assert done.is_private and said in done.text and "```" not in done.text, words
    assert len(evening.discord.fetched) == 2  # The party's and the table's, for the referee.
    assert "Žezlo" in (await evening.say(ANN, "roll", request="loot")).text
    assert "loot" in (await evening.say(ANN, "table show")).text
    assert "removed" in (await evening.say(KIT, "table remove", name="loot")).text
    huge = Upload("party.csv", b"", 10_000_001)
    assert "past the limit" in (await evening.say(KIT, "party import", file=huge)).text
    assert (
        "key=value" in (await evening.say(KIT, "party set", characters="Myra", fields="dex 3")).text
    )


async def test_the_channel_and_the_players_get_nothing_that_is_hidden(evening):
    await seated(evening)
    ambush = Upload("ambush.csv", b"d2,Who\n1-2,Lurkers\n")
    await evening.say(KIT, "table import", file=ambush, hidden=True)
    secret = await evening.say(KIT, "roll", request="d1+776", visibility="secret")
    for words, options in [
        ("roll", {"request": "to-hit rustjaw vs myra 2d6"}),
        ("roll", {"request": "ambush"}),
        ("hurt", {"characters": "rustjaw, gruff", "amount": "2"}),
        ("turns start", {"scores": "rustjaw=9 myra=3"}),
        ("call", {"request": "competition myra rustjaw dex"}),
        ("note", {"text": "Rustjaw has the key", "visibility": "secret"}),
    ]:
        assert (await evening.say(KIT, words, **options)).is_private
    blind = await evening.press(ANN, await evening.posted("A blind roll"), "Roll for Myra")
    private = await evening.say(ANN, "roll", request="d1+554", visibility="private")
    assert blind.is_private and private.is_private and "555" in private.text
    assert (await evening.say(ANN, "roll", request="d1+887", visibility="blind")).is_private
    await caught_up(evening)

    for words in ("log", "party show", "turns show", "table show", "waiting", "players show"):
        await evening.say(BEN, words)
    files = [
        *(await evening.say(BEN, "party export")).replies[0].files.values(),
        *(await evening.say(BEN, "log", file="json")).replies[0].files.values(),
    ]
    offered = [
        *await evening.offers(BEN, "roll", request="attribute r"),
        *await evening.offers(BEN, "roll", request="am"),
        *await evening.offers(BEN, "hurt", characters="Myra, "),
        *await evening.offers(BEN, "table remove", name=""),
    ]
    his = [one.content for one in evening.discord.messages if one.reader == BEN]
    everything = " ".join([evening.channel(), *his, *offered, *map(bytes.decode, files)])
    assert "Myra, Gruff" in offered and r"hps 48 -\> 46" in everything
    assert not re.search(r"rustjaw|ambush|lurkers|\b(777|555|888)\b", everything, re.IGNORECASE)
    assert "attribute rustjaw" in await evening.offers(KIT, "roll", request="attribute rus")
    assert "888" in (await evening.say(KIT, "log")).text

    await evening.press(KIT, secret.replies[-1], "Reveal")
    await evening.posted("777")


async def test_people_go_by_their_ids(evening):
    await seated(evening)
    other_ann, renamed = Person(105, "Ann"), ANN._replace(name="Kit")
    assert ONLY_THE_REFEREE in (await evening.say(STRANGER, "undo")).text
    assert "Myra is Ann's" in (await evening.say(other_ann, "roll", request="myra dex")).text
    assert "**Ann 2:**" in (await evening.say(other_ann, "roll", request="d6")).text
    assert (
        "**Referee 2:**" in (await evening.say(Person(106, "Referee"), "roll", request="d6")).text
    )
    await evening.restart()
    rolled = await evening.say(renamed, "roll", request="attribute dex")
    assert "**Ann:**" in rolled.text and "Myra" in rolled.text

    with Campaign(evening.file()) as campaign:
        campaign.set_player("Cy", ["Gruff"])
    assert "Cy (not on Discord): Gruff" in (await evening.say(ANN, "players show")).text
    assert ONLY_THE_REFEREE in (await evening.say(BEN, "players link", user=BEN, player="Cy")).text
    await evening.say(KIT, "players link", user=BEN, player="cy")
    assert "**Cy:**" in (await evening.say(BEN, "roll", request="attribute dex")).text
    assert (
        "can't be a player" in (await evening.say(KIT, "players link", user=KIT, player="cy")).text
    )
    assert "A bot" in (await evening.say(KIT, "campaign referee", user=BOT)).text

    assert ONLY_THE_REFEREE in (await evening.say(BEN, "campaign referee", user=BEN)).text
    await evening.say(KIT, "campaign referee", user=BEN)
    assert "Rustjaw" in (await evening.say(BEN, "party show")).text
    assert "Rustjaw" not in (await evening.say(KIT, "party show")).text


async def test_a_campaign_is_reached_only_through_its_channel(evening):
    await seated(evening)
    await evening.say(KIT, "call", request="attribute dex", characters="myra")
    call = await evening.posted("calls for a roll")
    for room in (ELSEWHERE, Room(HALL.guild, 12), Room(None, 13)):
        assert "has no campaign" in (await evening.say(KIT, "party show", room)).text
    await evening.say(STRANGER, "campaign start", ELSEWHERE, game="olde")
    assert "is empty" in (await evening.say(STRANGER, "party show", ELSEWHERE)).text
    pressed = await evening.press(STRANGER, call, "Roll for Myra", room=ELSEWHERE)
    assert "No such call" in pressed.text and not rolls(evening)

    assert "already" in (await evening.say(BEN, "campaign start", game="olde")).text
    assert ONLY_THE_REFEREE in (await evening.say(BEN, "campaign end")).text
    kept = evening.file()
    assert (await evening.say(BEN._replace(permissions=MANAGE_CHANNELS), "campaign end")).is_public
    await evening.restart()
    assert kept.exists() and list(evening.bot.channels.files()) == [ELSEWHERE]
    assert (await evening.say(BEN, "campaign start", game="no-such-game")).is_private
    assert len(list(evening.folder.iterdir())) == 2


async def test_a_named_file_goes_to_whoever_has_its_code(evening, tmp_path):
    with Campaign.create(path := tmp_path / "ours", "exp-classic") as campaign:
        campaign.import_party(PARTY.data, file=PARTY.name)
        campaign.note("long ago")
    await evening.start(campaign=path)
    code = evening.bot.channels.code
    assert "has no campaign" in (await evening.say(STRANGER, "party show", ELSEWHERE)).text
    assert "not the code" in (await evening.say(STRANGER, "campaign link", code="0" * 16)).text
    assert (await evening.say(KIT, "campaign link", code=code)).is_private
    assert (
        "not the code" in (await evening.say(STRANGER, "campaign link", ELSEWHERE, code=code)).text
    )

    await evening.restart(campaign=path)
    assert "Rustjaw" in (await evening.say(KIT, "party show")).text
    await caught_up(evening)
    assert "long ago" not in evening.channel()

    await evening.say(ANN, "campaign link", ELSEWHERE, code=evening.bot.channels.code)
    assert "has no campaign" in (await evening.say(KIT, "party show")).text
    assert "Rustjaw" not in (await evening.say(KIT, "party show", ELSEWHERE)).text

    path.rename(tmp_path / "gone")
    lost = await evening.say(ANN, "roll", ELSEWHERE, request="d6")
    assert "ours was moved" in lost.text and str(tmp_path) not in lost.text


async def test_what_is_rolled_elsewhere_is_posted_once(evening, monkeypatch):
    monkeypatch.setattr(relay, "_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(relay, "_BACKLOG", 60)
    await seated(evening)
    with Campaign(evening.file(), who="Cy") as elsewhere:
        evening.discord.limited = 2
        elsewhere.roll("d1+1000")
        await evening.posted("**1001**")
        evening.discord.lose_replies = 1
        elsewhere.roll("d1+1001")
        await evening.posted("**1002**")
        await evening.say(ANN, "roll", request="d1+1002")
        await caught_up(evening)
        await evening.stop()
        elsewhere.roll("d1+1003", times=50)
        elsewhere.call("attribute con", characters=["Gruff"])
        await evening.start()
        await evening.posted("calls for a roll")
        await evening.stop()
        elsewhere.roll("d1+1004", times=100)
        await evening.start()
        await caught_up(evening, "the end")
    counts = [evening.channel().count(f"**{total}**") for total in range(1001, 1005)]
    assert counts == [1, 1, 1, 50] and evening.channel().count("calls for a roll") == 1
    left_out = int(re.search(r"(\d+) earlier entries", evening.channel())[1])
    assert left_out + evening.channel().count("**1005**") == 100
    assert evening.discord.throttled == 2


async def test_without_the_right_to_post_the_next_roll_brings_the_news(evening):
    await seated(evening)
    evening.discord.mute.add(HALL.channel)
    assert "Send Messages" in (await evening.say(KIT, "note", text="A storm")).text
    await until(lambda: evening.discord.faults)
    await evening.say(ANN, "roll", request="d1+41")
    assert re.search(r"A storm.*\*\*42\*\*", evening.channel(), re.DOTALL)
    assert set(evening.discord.faults) == {"Missing Permissions"}
    evening.discord.faults.clear()


async def test_called_rolls(evening):
    await seated(evening)
    mine = await evening.say(KIT, "call", request="attribute dex hard", characters="everyone")
    call = await evening.posted("For Myra (DEX) and Gruff (DEX)")
    await evening.restart()
    refused = await evening.press(BEN, call, "Roll for Myra")
    assert refused.is_private and "whoever plays Myra" in refused.text

    first, second = [await evening.discord.press(ANN, call, "Roll for Myra") for _ in range(2)]
    await evening.done(first), await evening.done(second)
    assert first.is_public and "No such call" in second.text
    assert [(one.who, one.title) for one in rolls(evening)] == [("Ann", "Myra (DEX)")]
    await until(lambda: list(call.controls) == ["Roll for Gruff"])
    await evening.press(KIT, mine.replies[0], "Withdraw Gruff")
    await until(lambda: not call.controls)

    await evening.say(KIT, "call", request="d1+332", characters="gruff", visibility="private")
    await evening.posted("/waiting", Room(None, BEN.id))
    await evening.restart()
    assert "Nothing waits" in (await evening.say(ANN, "waiting")).text
    (hers,) = (await evening.say(BEN, "waiting")).replies
    answered = await evening.press(BEN, hers, "Roll for Gruff")
    await caught_up(evening)
    assert answered.is_private and "333" in answered.text and "332" not in evening.channel()
    assert [len(evening.discord.seen_in(person.id)) for person in (ANN, BEN)] == [0, 1]

    await evening.say(KIT, "party copy", character="gruff", copies=28)
    await evening.say(KIT, "call", request="attribute con", characters="everyone")
    await until(lambda: evening.channel().count("Roll for") == 30)


async def test_choices(evening, tmp_path):
    load = [game_file(tmp_path)]
    await seated(evening, load=load)
    asked = await evening.say(ANN, "roll", request="dare")
    (prompt,), (again,) = asked.replies, (await evening.say(ANN, "roll", request="dare")).replies
    assert asked.is_private and (again.content, again.controls) == (prompt.content, prompt.controls)
    face = int(re.search(r"`d1000000` ([\d,]+)", prompt.content)[1].replace(",", ""))

    await evening.restart(load=load)
    assert "not yours" in (await evening.press(BEN, prompt, "push")).text
    await evening.press(ANN, prompt, "push")
    assert "made already" in (await evening.press(ANN, again, "push")).text
    assert (await evening.say(ANN, "waiting")).replies[0].controls == prompt.controls
    assert (await evening.press(ANN, prompt, "stop")).is_public and not prompt.controls
    assert [one.outcome for one in rolls(evening)] == [face + 1_000_000]

    await evening.say(KIT, "call", request="hand size=5", characters="gruff")
    call = await evening.posted("For Gruff")
    (prompt,) = (await evening.press(BEN, call, "Roll for Gruff")).replies
    dice = [int(one["label"][-1]) for one in prompt.controls["Throw again"]["options"]]
    await evening.press(BEN, prompt, "Throw again", [4, 1])
    assert rolls(evening)[-1].choices == [[dice[1], dice[4]]]


async def test_an_interaction_that_comes_again_after_a_restart_rolls_once(evening):
    await seated(evening)
    asked = await evening.say(ANN, "roll", request="d1+41")
    await evening.restart()
    await evening.discord.deliver(asked)
    await until(lambda: evening.discord.faults)
    await caught_up(evening)
    assert evening.discord.faults.pop() == "Interaction has already been acknowledged."
    assert len(rolls(evening)) == evening.channel().count("**42**") == 1


@pytest.mark.parametrize("visibility", ["public", "private"])
async def test_a_busy_file_is_waited_for_and_holds_up_no_other(evening, monkeypatch, visibility):
    await seated(evening)
    await evening.say(KIT, "campaign start", ELSEWHERE, game="olde")
    monkeypatch.setattr(exchange, "_DEFER_SECONDS", 0.05)
    with closing(sqlite3.connect(evening.file(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        slow = await evening.discord.command(ANN, "roll", request="d1+41", visibility=visibility)
        await evening.discord.command(BEN, "roll", ELSEWHERE, request="d1+6")
        await evening.posted("**7**", ELSEWHERE)
        assert await until(lambda: slow.callback) == 5 and slow.original.is_loading
    (reply,) = (await evening.done(slow)).replies
    assert "**42**" in reply.content and slow.is_public == (visibility == "public")


async def test_completion_knows_the_sheets(evening):
    await evening.start()
    await evening.say(KIT, "campaign start", game="dnd5e")
    await evening.say(KIT, "party example")
    free = await evening.offers(ANN, "join", character="")
    assert free == ["Brannoch", "Tamsin", "Oriel", "Ysolde"]
    await evening.say(ANN, "join", character="Tamsin")
    assert (await evening.offers(ANN, "roll", request="att"))[:2] == ["att", "attack"]
    assert "attack rapier" in await evening.offers(ANN, "roll", request="attack ")
    assert "check stealth" in await evening.offers(ANN, "odds", request="check st")
    offered = await evening.offers(KIT, "roll", request="attack cinder-hound b")
    assert "attack cinder-hound bite" in offered


async def test_at_a_full_table_a_newcomer_rolls_as_a_guest(evening):
    await seated(evening)
    with Campaign(evening.file()) as campaign:
        for number in range(28):
            campaign.set_player(f"Player {number}")
    assert "**Kit (guest):**" in (await evening.say(STRANGER, "roll", request="d6")).text
    assert "30 players" in (await evening.say(STRANGER, "join", character="myra")).text


async def test_a_damaged_file_keeps_no_other_campaign_closed(evening, caplog):
    await seated(evening)
    (evening.folder / "0.rollwright").write_bytes(b"not a campaign" * 100)
    await evening.restart()
    assert "left closed" in caplog.text and "Myra" in (await evening.say(ANN, "sheet")).text


async def test_a_roll_that_is_acknowledged_too_late_still_reaches_the_channel(evening):
    await seated(evening)
    asked = await evening.discord.command(ANN, "roll", request="d1+41")
    asked.sent -= 3
    await evening.posted("**42**")
    assert not asked.replies and evening.discord.faults.pop() == "Unknown interaction"


async def test_a_value_in_quotes_keeps_its_own_keys(evening):
    await seated(evening)
    for fields in ('motto="Aim for level=9" dex=3', "con=4 motto=“Stop at level=8”"):
        await evening.say(KIT, "party set", characters="Myra", fields=fields)
    log = (await evening.say(KIT, "log", last=2)).text
    assert "Aim for level=9 -> Stop at level=8" in log and "level 3 ->" not in log
    assert "dex 14 -> 3" in log and "con 12 -> 4" in log


async def test_a_condition_is_not_ended_when_rounds_are_given_too(evening):
    await seated(evening)
    prone = {"characters": "Myra", "name": "prone"}
    await evening.say(KIT, "condition", **prone)
    assert "not both" in (await evening.say(KIT, "condition", **prone, rounds=2, end=True)).text
