"""What a chat's bot needs: safe messages of a given length, repeats, names, buffers."""

import io
import json
import pickle
import re

import pytest
from campaigns import refusal, started
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from web.serving import Served, post

import rollwright

WHO = "@everyone *Ann* <@1> 🎲" + "_" * 60


def units(text):
    return len(text.encode("utf-16-le")) // 2


def is_safe(text):
    outside = re.sub(r"```\n.*?\n```", "", text, flags=re.DOTALL)
    # Nothing formats in a span of code either, and a real parser says where those are.
    for block in MarkdownIt().parse(outside):
        for token in block.children or ():
            if token.type == "code_inline":
                outside = outside.replace(f"`{token.content}`", "")
    return not re.search("@[^\u200b]", text) and not re.search(r"(?<!\\)[<\[]|```", outside)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("bots") / "game.rollwright"
    started(path, "exp-classic").close()
    return path


@pytest.fixture(scope="module")
def results(path):
    loud = "# @here [x](y) " + "🎲*" * 300
    roller = rollwright.Roller(load=["examples/yahtzee.py"])
    need = refusal(roller.roll, "yahtzee.five-of-a-kind", choices=[], seed=1)
    with rollwright.Campaign(path, who=WHO) as campaign:
        entries = [
            *campaign.roll(f"combine everyone awe {loud}"),
            *campaign.hurt("party", "2d4"),
            *campaign.note(loud),
            *campaign.start_turns(by="d6"),
            *campaign.undo(),
        ]
    return [
        *entries,
        *(need, refusal(rollwright.roll, "@everyone ```" * 99)),
        rollwright.roll(f"500d6 {loud}"),
        rollwright.odds(f"d1000 {loud}"),
        rollwright.odds("d6").policy,
        rollwright.simulate("d100", 500),
        rollwright.sweep("d20+@a >= @b", {"a": "1..30", "b": "1..30"}),
        rollwright.find("d20 >= @b", {"b": "1..20"}, chance=0.5),
        rollwright.compare("2d6", "d12", "3d4"),
    ]


@settings(max_examples=15)
@given(length=st.sampled_from([200, 201, 2000]) | st.integers(200, 5000))
def test_every_result_is_safe_and_fits(results, length):
    for result in results:
        text = result.markdown(who=WHO, length=length)
        assert units(text) <= length and is_safe(text) and "Ann" in text, text
    packed = rollwright.messages(results, length, who=WHO)
    assert all(units(text) <= length and is_safe(text) and "Ann" in text for text in packed)


def test_messages_are_packed_in_order():
    rolls = [rollwright.roll("d100", faces=[n]) for n in range(10, 70)]
    packed = rollwright.messages(rolls, 300)
    assert "\n\n".join(packed) == "\n\n".join(roll.markdown() for roll in rolls)
    assert all(300 - len(rolls[0].markdown()) - 2 < len(text) <= 300 for text in packed[:-1])
    assert refusal(rollwright.messages, rolls, 10).code == "invalid-request"


def test_an_entry_names_who_rolled_and_what_changed(campaign):
    campaign.set_character("Myra", con=12, hps=30)
    (save,) = campaign.roll("save-toxin myra intensity=2", faces=[20, 1, 2], apply=True, who="Ann")
    first, *_, change, chance = save.markdown().splitlines()
    assert first.startswith("**Ann:** **Failure") and "Myra · Save toxin (real dice" in first
    assert change == "Myra: hps 30 -\\> 27." and chance.startswith("The chance")


def test_repeated_rolls(campaign):
    rolls = rollwright.roll_many("4d6kh3", 6, seed=1)
    one_stream = rollwright.Roller(seed=1)
    assert [roll.faces for roll in rolls] == [one_stream.roll("4d6kh3").faces for _ in range(6)]
    assert refusal(rollwright.Roller(max_dice=20).roll_many, "4d6", 6).code == "past-limit"
    entries = campaign.roll("d6", times=3, faces=[1, 2, 3])
    assert [(entry.outcome, entry.action) for entry in entries] == [(1, 1), (2, 1), (3, 1)]
    assert refusal(campaign.roll, "d6", times=101).code == "past-limit"
    assert refusal(campaign.roll, "d6", times=0).code == "invalid-request"


def test_exports_to_a_buffer(campaign, tmp_path):
    campaign.set_character("Zoë", dex=3)
    campaign.set_table("loot", [["d2", "Loot"], ["1", "a"], ["2", "b"]])
    exports = [
        rollwright.odds("2d6").save,
        campaign.export_log,
        campaign.export_party,
        lambda *where, **how: campaign.export_table("loot", *where, **how),
    ]
    for export in exports:
        export(tmp_path / "out.csv")
        export(data := io.BytesIO(), format="csv")
        export(text := io.StringIO(newline=""), format=".CSV")
        assert data.getvalue() == (tmp_path / "out.csv").read_bytes()
        assert text.getvalue() == data.getvalue().decode("utf-8-sig")
        assert "`format`" in str(refusal(export, io.BytesIO()))
    exports[0](picture := io.BytesIO(), format="png")
    assert picture.getvalue().startswith(b"\x89PNG")
    assert "bytes" in str(refusal(exports[0], io.StringIO(), format="png"))


def test_a_missing_file_is_told_from_a_bad_one(campaign, tmp_path):
    (tmp_path / "bad.csv").write_bytes(b"\0\1\2")
    for name, is_missing in (("none.csv", True), ("bad.csv", False)):
        for act in (
            rollwright.Campaign,
            campaign.import_party,
            lambda file: rollwright.Roller(load=[file]),
            lambda file: rollwright.Campaign.restore(tmp_path / "new", file),
        ):
            error = pickle.loads(pickle.dumps(refusal(act, tmp_path / name)))
            assert (error.code, error.is_missing) == ("invalid-file", is_missing)
            assert ("is_missing" in error.as_dict()["error"]) == is_missing


def test_the_same_over_http(path, results):
    with Served(path) as table:
        referee = table.referee
        body = {"request": "d6 # @everyone", "times": 20, "who": "Ann"}
        rolled = referee.post("/api/roll", json=body).json()
        packed = referee.get(f"/api/messages?after={rolled['id'] - 1}&length=200").json()
        packed = packed["messages"]
        assert len(rolled["more"]) == 19 and rolled["markdown"].startswith("**Ann:**")
        assert "".join(packed).count("Ann") == 20
        assert all(len(text) <= 200 and is_safe(text) for text in packed)
        assert is_safe(post(referee, "odds", request="d6 # @everyone")["markdown"])
        refused = referee.post("/api/roll", json={"request": "@everyone"}).json()["error"]
        assert is_safe(refused["markdown"])
        assert referee.post("/api/odds?format=png", json={"request": "d6"}).content[1:4] == b"PNG"
        actions = [
            ("party/set", {"name": "myra", "fields": {"who": "x"}}),
            ("hurt", {"name": "myra", "amount": 1}),
            ("undo", {}),
            ("house", {"rules": {"strict": True}}),
            ("turns/start", {"by": "hand"}),
            ("turns/end", {}),
            ("party/example", {}),
        ]
        assert {post(referee, route, **body, who="Bo")["who"] for route, body in actions} == {"Bo"}
        imported = referee.post("/api/party/import?who=Cy", content=b"Name,DEX\nZed,3\n")
        assert json.loads(imported.text)["who"] == "Cy"


def test_an_entry_with_a_hostile_comment(tmp_path):
    comment = "@everyone ````` <@1> 🎲" * 200
    with rollwright.Campaign.create(tmp_path / "ours", "olde") as campaign:
        (entry,) = campaign.roll(f"d6[` <@1>]+@n # {comment}", variables={"n": 10}, who="Kit")
    assert is_safe(entry.markdown()) and units(entry.markdown()) < 2000
    assert (entry.who, entry.outcome > 10) == ("Kit", True)
