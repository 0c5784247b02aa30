"""Rolls, odds, the workbench and `rules`, with no campaign."""

import re
from fractions import Fraction

import pytest
import schemas
from jsonschema import Draft202012Validator
from mcp import MCPError

import rollwright
from rollwright.mcp_server import guides

PUSH = "coc7.check skill=30 may-push"


def test_the_tools_say_what_they_are(model):
    tools = model.tools()
    assert set(tools) == {
        *("roll", "choose", "advice", "rules"),
        *("odds", "simulate", "sweep", "find", "compare"),
    }
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    same_again = {name for name, tool in tools.items() if tool.annotations.idempotent_hint}
    assert same_again == {"advice", "rules", "odds", "sweep", "find", "compare"}
    assert tools["roll"].input_schema["required"] == tools["odds"].input_schema["required"]
    assert tools["roll"].input_schema["required"] == ["request"]
    Draft202012Validator.check_schema(tools["roll"].input_schema)
    assert "never invent dice" in tools["roll"].description
    assert "Never invent" in model.client.instructions


def test_every_request_that_a_model_is_shown_can_be_rolled(model):
    shown = re.findall("`([^`]+)`", model.tools()["roll"].description + guides.NOTATION)
    requests = [one for one in shown if re.search(r"d[\d%F{]|\w\.\w", one)]
    assert len(requests) > 40
    for request in requests:
        model.call("roll", request=request, variables={"dex": 3, "n": 2})


def test_a_roll_is_our_json_and_its_explanation(model):
    text, data = model.call("roll", request="olde.check stat=9 hard", faces=[4, 5])
    assert data == rollwright.roll("olde.check stat=9 hard", faces=[4, 5]).as_dict()
    assert data["outcome"] == "success"
    assert "4 + 5 - 1 = 8" in text and text.endswith("The chance was 72.0%.")
    schemas.check("roll", data)


def test_dice_are_fresh_unless_they_are_seeded(model):
    totals = {model.call("roll", request="d1000000000")[1]["outcome"] for _ in range(3)}
    assert len(totals) == 3
    assert model.call("roll", request="4d6kh3", seed=7)[1]["outcome"] == 13


def test_variables_and_dialects(model):
    assert (
        model.call("roll", request="d20+@dex", variables={"dex": 3}, faces="7")[1]["outcome"] == 10
    )
    assert model.call("roll", request="3d6>4", dialect="roll20", faces=[4, 5, 6])[1]["outcome"] == 3


def test_several_rolls(model):
    text, data = model.call("roll", request="4d6kh3", times=6)
    totals = [one["outcome"] for one in (data, *data["more"])]
    assert len(totals) == 6 and text.endswith(f"The 6 outcomes: {str(totals)[1:-1]}.")
    assert "for one roll" in model.refusal("roll", request="d6", times=2, faces=[1, 2])["message"]


def test_real_dice_are_asked_for(model):
    assert model.refusal("roll", request="2d6!", faces=[])["throw"] == "2d6"
    need = model.refusal("roll", request="2d6!", faces=[6, 1])
    assert (need["code"], need["throw"]) == ("need-faces", "d6")
    assert "never make up a face" in need["message"]
    assert model.call("roll", request="2d6!", faces=[6, 1, 2])[1]["outcome"] == 9
    assert model.call("roll", request="10d4+2", faces=["=27"])[1]["outcome"] == 29


def test_a_choice_is_advised_on_and_goes_on_with_the_same_dice(model):
    is_error, text, data = model.result("roll", request=PUSH, faces=[5, 5])
    need = data["error"]
    assert is_error and (need["code"], need["options"]) == ("need-choice", ["stop", "push"])
    assert f'`choose` with "id": "{need["id"]}"' in text and need["id"] in need["message"]
    assert data["advice"]["best"] == "push" and "30.0% to succeed" in text
    assert model.call("advice", id=need["id"], aim="fumble=-100,failure=0")[1]["best"] == "stop"

    assert model.refusal("choose", id=need["id"], option="flee")["code"] == "invalid-choice"
    assert model.refusal("choose", id=need["id"], option="push")["code"] == "need-faces"
    _, roll = model.call("choose", id=need["id"], option="push", faces=[2, 5])
    assert [one["face"] for one in roll["faces"]] == [5, 5, 2, 5]
    assert (roll["outcome"], roll["choices"]) == ("regular", ["push"])
    assert model.refusal("choose", id=need["id"], option="push")["code"] == "conflict"


def test_generated_dice_stand_through_a_choice(connect):
    model, needs = connect(), []
    while len(needs) < 2:  # It fails 99 times in 100.
        is_error, _, data = model.result("roll", request="coc7.check skill=1 may-push")
        needs += [data["error"]] if is_error else []
    assert needs[0]["id"] in model.refusal("choose", option="push")["message"]
    assert (
        "real dice"
        in model.refusal("choose", id=needs[0]["id"], option="push", faces=[1])["message"]
    )
    assert (
        model.call("choose", id=needs[0]["id"], option="push")[1]["faces"][:2] == needs[0]["faces"]
    )
    assert model.call("choose", option="stop")[1]["faces"] == needs[1]["faces"]


@pytest.mark.parametrize(
    ("arguments", "choice"),
    [
        ({"usual": True, "faces": [5, 5]}, "stop"),
        ({"aim": "success", "faces": [5, 5, 2, 5]}, "push"),
        ({"choices": ["push"], "faces": [5, 5, 2, 5]}, "push"),
    ],
)
def test_a_roll_need_not_stop(model, arguments, choice):
    assert model.call("roll", request=PUSH, **arguments)[1]["choices"] == [choice]


def test_odds(model):
    text, data = model.call("odds", request="2d6+3 vs 10")
    assert data == rollwright.odds("2d6+3 vs 10").as_dict()
    assert data["success"] == 21 / 36 and "Success: 58.33%." in text
    _, damage = model.call("odds", request="dnd5e.attack ac=11 damage=d4", of="damage", given="hit")
    assert damage["mean"] == 2.5


def test_best_play(model):
    text, data = model.call("odds", request=PUSH, aim="success", policy=True)
    # 31 to 95 can be pushed, and 96 and over is a fumble.
    assert data["success"] == pytest.approx(0.30 + 0.65 * 0.30)
    assert {one["best"] for one in data["policy"]} == {"push"} and "ahead by" in text
    assert '`"aim": "success"`' in model.refusal("odds", request=PUSH, policy=True)["message"]


def test_the_workbench(model):
    _, sweep = model.call("sweep", request="d20+@b vs 11", vary={"b": [0, 5]})
    assert [cell["exact"] for cell in sweep["cells"]] == ["1/2", "3/4"]
    _, found = model.call("find", request="d20+5 vs @dc", vary={"dc": "5..30"}, chance="60%")
    assert [cell["at"] for cell in found["hits"]] == [{"dc": 14}]
    _, found_mean = model.call("find", request="(@n)d6", vary={"n": "1..5"}, mean=10.5)
    assert [cell["at"] for cell in found_mean["hits"]] == [{"n": 3}]
    _, compared = model.call("compare", requests=["2d6", "1d12"])
    assert compared == rollwright.compare("2d6", "1d12").as_dict()
    assert compared["beats"][0]["exact"]["ties"] == "1/12"
    _, sample = model.call("simulate", request="d2", n=1000)
    assert sum(one["count"] for one in sample["counts"]) == 1000
    for name, data in ("sweep", sweep), ("search", found), ("sample", sample):
        schemas.check(name, data)


def test_many_dice_keep_their_total(model):
    text, data = model.call("roll", request="10000d6", faces=[2] * 10_000)
    assert data["outcome"] == 20_000 and "= 20000" in text and data["text"] == text
    assert "`faces` has only the first 100 of 10,000 items." in data["left_out"]
    schemas.check("roll", data)
    assert model.refusal("roll", request="10001d6")["code"] == "past-limit"


def test_many_rolls_keep_every_outcome(model):
    text, data = model.call("roll", request="50d1", times=100)
    assert text.endswith(", ".join(["50"] * 100) + ".") and data["text"] == text
    assert any(note.startswith("`more` has only") for note in data["left_out"])


def test_long_odds_list_the_likeliest_and_keep_their_figures(model):
    text, data = model.call("odds", request="60d100")
    values = [row["value"] for row in data["odds"]]
    assert len(values) == 150 and values == sorted(values) and values[0] < 3030 < values[-1]
    assert data["mean"] == 3030 and "150 likeliest of 5,941 values" in data["left_out"][0]
    assert "Exact fractions" in data["left_out"][1] and "5,941 values, grouped" in text
    schemas.check("odds", data)
    _, compared = model.call("compare", requests=["d1000", "2d500"])
    assert len(compared["values"]) == 150 and "75 likeliest" in compared["left_out"][0]
    _, sample = model.call("simulate", request="d1000", n=20_000)
    assert len(sample["counts"]) == 150 and sample["n"] == 20_000


def test_a_big_sweep_says_what_it_leaves_out(model):
    text, data = model.call("sweep", request="d20+@a vs @b", vary={"a": "1..25", "b": "1..25"})
    (note,) = data["left_out"]
    assert note == f"`cells` has only the first {len(data['cells'])} of 625 items."
    for cell in data["cells"]:
        ways = sum(face + cell["at"]["a"] >= cell["at"]["b"] for face in range(1, 21))
        assert Fraction(cell["exact"]) == Fraction(ways, 20)
    assert "25" in text.splitlines()[-1]


@pytest.mark.parametrize(
    ("tool", "arguments", "code", "words"),
    [
        ("roll", {"request": "4d6r1"}, "ambiguous-notation", '`"dialect": "roll20"`'),
        ("roll", {"request": "olde.chek stat=9"}, "invalid-request", "Did you mean `olde.check`?"),
        (
            "roll",
            {"request": "olde.check stat=9 zzz"},
            "invalid-request",
            'rules {"name": "olde.check"}',
        ),
        ("roll", {"request": "table.weather"}, "invalid-request", "No tool takes a file"),
        ("roll", {"request": "d6", "load": "a.py"}, "invalid-request", "no argument `load`"),
        ("roll", {"requst": "d6"}, "invalid-request", "Did you mean `request`?"),
        ("roll", {}, "invalid-request", "`roll` needs `request`."),
        ("roll", {"request": "d6", "times": 101}, "invalid-request", "equal to 100"),
        ("roll", {"request": "d6", "faces": [True]}, "invalid-request", "`faces` can't be"),
        ("roll", {"request": "d6", "usual": True, "aim": "x"}, "invalid-request", "can't go with"),
        ("roll", {"request": "d6+" * 9000}, "past-limit", "10,000 characters"),
        ("odds", {"request": "d1000000000"}, "past-budget", 'simulate {"request": "d1000000000"}'),
        ("sweep", {"request": "(@n)d6", "vary": {"n": "1,2"}}, "invalid-request", '"mean": "outco'),
        ("rules", {"name": "attack"}, "invalid-request", "`dnd5e.attack`"),
        ("rules", {"name": "olde.zzz"}, "invalid-request", "`olde.check`"),
        ("rules", {"name": "notaton"}, "invalid-request", "Did you mean `notation`?"),
    ],
)
def test_a_refusal_is_a_tool_error_with_its_remedy(model, tool, arguments, code, words):
    is_error, text, data = model.result(tool, **arguments)
    assert is_error and data["error"]["code"] == code
    assert words in text and text == data["error"]["message"]
    schemas.check("error", data)


def test_arguments_as_models_send_them(model):
    sent = {"request": 7, "times": "2", "aim": "", "faces": None}
    assert model.call("roll", **sent)[1]["more"][0]["outcome"] == 7


def test_an_unknown_tool_is_an_error_of_the_protocol(model):
    with pytest.raises(MCPError, match="no tool `hurt`"):
        model.call("hurt", name="Myra", amount=1)


def test_rules_teaches_a_step_at_a_time(model):
    catalog = rollwright.Roller().catalog()["games"]
    text, data = model.call("rules")
    assert [game["name"] for game in data["games"]] == [game["name"] for game in catalog]
    assert "olde: " in text and "left_out" not in data
    text, data = model.call("rules", name="olde")
    assert "olde.check" in text and "parameters" not in data["rules"][0]
    text, data = model.call("rules", name="Olde check stat=9")
    assert data in next(game["rules"] for game in catalog if game["name"] == "olde")
    assert text.startswith("olde.check: ") and "challenge=" in text
    text, data = model.call("rules", name="notation")
    assert "4d6kh3" in text and data["guide"] == text


@pytest.mark.parametrize("given", [{"seed": False}, {"times": True}, {"variables": {"x": True}}])
def test_a_flag_is_not_read_as_a_number(model, given):
    assert "not numbers" in model.refusal("roll", request="d6", **given)["message"]
