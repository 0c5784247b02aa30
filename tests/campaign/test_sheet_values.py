"""What a request takes from a sheet by name: dice, weapons and `@self`; and sums and reasons."""

from fractions import Fraction

import pytest
from campaigns import health, refusal

from rollwright import CampaignRequest, NeedFaces, odds, roll, sweep

# Myra has PSTR 9 and level 3. Gruff has PSTR 16, level 2 and armour 700. The Ogre's armour is 500.
MYRA = "exp-classic.to-hit armour=700 {} pstr=9"


@pytest.fixture
def armed(classic):
    classic.set_character(
        "myra", sword="1d8+1", knack=2, weapons="Sabre: 2d6+1 +120; Laser pistol: c 3d6"
    )
    classic.set_character("gruff", sword="2d6", knack=5, weapons="Sabre: 1d10 bonus=@self.knack")
    return classic


def requests(campaign, request):
    return [entry.request for entry in campaign.roll(request, seed=1)]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("to-hit myra vs gruff damage=@myra.sword", "damage=1d8+1"),
        ("to-hit myra vs gruff @myra.sword", "damage=1d8+1"),
        ("to-hit myra vs gruff damage=@self.sword", "damage=1d8+1"),
        ('to-hit myra vs gruff damage="@myra.sword * 2"', "damage=(1d8+1)*2"),
        ('to-hit myra vs gruff damage="9 - @self.sword"', "damage=9-(1d8+1)"),
        ("to-hit myra vs gruff damage=@gruff.sword", "damage=2d6"),
        ("to-hit myra vs gruff damage=2*@self.sword", "damage=2*(1d8+1)"),
        ("to-hit myra vs gruff damage=@self.sword+@self.level", "damage=(1d8+1)+3[myra.level]"),
        ('to-hit myra vs gruff damage="@myra.sword + 2"', "damage=(1d8+1)+2"),
        ("to-hit myra vs gruff d6 bonus=@self.knack+@gruff.knack-1", "damage=d6 bonus=6"),
        ("to-hit myra vs gruff d6 bonus=-@self.knack", "damage=d6 bonus=-2"),
        ("to-hit myra vs gruff d6 bonus=@self.max-hps-1", "damage=d6 bonus=29"),
        ("to-hit myra vs gruff d6 bonus=1+@self.max-hps", "damage=d6 bonus=31"),
        ("to-hit myra sabre vs gruff", "damage=2d6+1 bonus=120"),
        ("to-hit myra vs gruff with sabre", "damage=2d6+1 bonus=120"),
        ("myra sabre vs gruff", "damage=2d6+1 bonus=120"),
        ("to-hit myra sabre vs gruff +10", "damage=2d6+1 bonus=130"),
        ("to-hit myra sabre vs gruff bonus=@self.knack+1", "damage=2d6+1 bonus=123"),
        ("to-hit myra sabre vs gruff damage=d4", "damage=d4 bonus=120"),
        ("to-hit myra laser pistol vs gruff", "damage=3d6 weapon=c"),
        (
            CampaignRequest("to-hit", [["Myra"], ["Gruff Stone"]], ["sabre"]),
            "damage=2d6+1 bonus=120",
        ),
        (
            CampaignRequest(
                "to-hit", [{"Myra": ["Sabre"]}, ["Gruff Stone"]], [], {"bonus": "-20+5"}
            ),
            "damage=2d6+1 bonus=105",
        ),
        (
            CampaignRequest("to-hit", [["Myra"], ["Gruff Stone"]], [], {"damage": "@self.sword"}),
            "damage=1d8+1",
        ),
        (
            CampaignRequest("to-hit", [["Myra"], ["Gruff Stone"]], [], {"damage": "@myra.sword"}),
            "damage=1d8+1",
        ),
    ],
    ids=str,
)
def test_an_attack_takes_its_values_from_the_sheet(armed, asked, words):
    assert requests(armed, asked) == [MYRA.format(words)]
    assert requests(armed, str(asked)) == [MYRA.format(words)]


@pytest.mark.parametrize(
    ("asked", "hers", "his"),
    [
        ("to-hit red vs ogre damage=@self.sword", "damage=1d8+1", "damage=2d6"),
        ("to-hit red sabre vs ogre", "damage=2d6+1 bonus=120", "damage=1d10 bonus=5"),
        (
            "to-hit myra laser pistol and gruff sabre vs ogre",
            "damage=3d6 weapon=c",
            "damage=1d10 bonus=5",
        ),
        ("to-hit red sabre vs ogre bonus=myra:1", "damage=2d6+1 bonus=121", "damage=1d10 bonus=5"),
    ],
)
def test_each_of_a_group_uses_her_own(armed, asked, hers, his):
    form = "exp-classic.to-hit armour=500 {} pstr={}"
    assert sorted(requests(armed, asked)) == sorted([form.format(hers, 9), form.format(his, 16)])


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("to-hit bolt sabre vs gruff", ("Bolt", "sabre")),
        ("to-hit bolt vs gruff damage=@self.sword", ("Bolt", "sword")),
        ("to-hit armour=500 damage=@self.sword", ("Whose",)),
        ("to-hit myra sabre laser pistol vs gruff", ("Sabre", "Laser pistol")),
        ("attribute myra dex bonus=@myra.sword", ("whole number",)),
        ("attribute myra dex bonus=@self.sword", ("whole number",)),
        ("attribute myra dex bonus=1+@self.species", ("species",)),
        ("attribute myra dex bonus=3+", ("whole number",)),
        ("attribute myra dex level=1-2", ("0 or more",)),
        ("to-hit myra vs gruff @self.sword", ("`damage=@self.sword`",)),
        ("d20+@self.dex", ("nobody is named",)),
    ],
)
def test_what_a_sheet_cannot_give_is_refused(armed, asked, words):
    message = str(refusal(armed.roll, asked))
    assert all(word in message for word in words), message


def test_a_faulty_weapon_is_named_and_spoils_no_other(armed):
    armed.set_character("myra", weapons="Club: heavy; Sabre: 2d6")
    assert "Myra's `Club`" in str(refusal(armed.roll, "to-hit myra club vs gruff"))
    assert requests(armed, "to-hit myra sabre vs gruff") == [MYRA.format("damage=2d6")]


@pytest.mark.parametrize(
    ("asked", "faces", "total"),
    [
        ("@myra.sword", [4], 5),
        ("2*@myra.sword", [4], 10),
        ("d20-@myra.sword", [10, 4], 5),
        ("@myra.sword+@gruff.sword+@myra.level # both", [4, 1, 2], 11),
    ],
)
def test_notation_takes_a_sheets_dice_whole(armed, asked, faces, total):
    assert [entry.outcome for entry in armed.roll(asked, faces=faces)] == [total]


def test_a_saved_request_reads_the_sheet_of_whoever_rolls_it(armed):
    armed.save_request("slash", "to-hit damage=@self.sword bonus=@self.level+1 # a slash")
    armed.save_request("cut", "@self.sword+@self.level")
    armed.save_request("duel", "to-hit myra sabre")
    slash = MYRA.format("damage=1d8+1 bonus=4")
    assert requests(armed, "slash myra vs gruff") == [f"{slash} # a slash"]
    assert requests(armed, "slash myra vs gruff # again") == [f"{slash} # again"]
    assert requests(armed, CampaignRequest("slash", [["Myra"], ["Gruff Stone"]], reason="tap")) == [
        f"{slash} # tap"
    ]
    assert requests(armed, "duel vs gruff +5") == [MYRA.format("damage=2d6+1 bonus=125")]
    cuts = armed.roll(CampaignRequest("cut", [["Myra", "Gruff Stone"]]), faces=[4, 1, 2])
    assert [entry.outcome for entry in cuts] == [4 + 1 + 3, 1 + 2 + 2]
    armed.set_character("myra", sword="d12")
    assert requests(armed, "slash myra vs gruff")[0].startswith(MYRA.format("damage=d12 bonus=4"))


def test_self_is_each_of_a_group_that_rolls_once(start):
    olde = start("olde")
    olde.set_character("lunk", knack=1)
    olde.set_character("keen", knack=3)
    # Keen is named first, but Lunk's Brawn is higher. Nobody's knack may go to the other.
    assert requests(olde, "check keen lunk brawn hard adjustment=@self.knack") == [
        "olde.check stat=14 challenge=hard adjustment=1 assistants=Keen:6 assistant-adjustments=3"
    ]


def test_self_in_a_list_is_each_ones_own(armed):
    (request,) = requests(armed, "combine myra gruff pstr bonuses=@self.knack+1")
    assert request.endswith("levels=3,2 bonuses=3,6")


def test_odds_and_sweeps_take_the_same_words(armed):
    # Against 700 with +120, the naturals from 580 up hit: 421 of them.
    assert armed.odds("to-hit myra sabre vs gruff # why not").success == Fraction(421, 1000)
    swept = armed.sweep("to-hit myra sabre", {"armour": [700, 800]})
    assert [row["value"] for row in swept.records()] == pytest.approx([0.421, 0.321])
    swept = armed.sweep("to-hit myra sabre vs gruff", {"bonus": [0, 50]})
    assert [row["value"] for row in swept.records()] == pytest.approx([0.301, 0.351])
    swept = armed.sweep(
        "attribute myra dex bonus=@self.knack-3", {"difficulty": ["normal", "tough"]}
    )
    assert [row["value"] for row in swept.records()] == pytest.approx([16 / 20, 16 / 50])
    swept = armed.sweep("to-hit myra damage=@self.sword bonus=3+1 # why", {"armour": [700]})
    assert [row["value"] for row in swept.records()] == pytest.approx([0.305])


def test_real_dice_are_asked_for_applied_and_verified(armed):
    asked = "to-hit myra sabre vs gruff bonus=3+1 # for the egg"
    with pytest.raises(NeedFaces) as need:
        armed.roll(asked, faces=[600])
    assert need.value.throw == "2d6"
    (entry,) = armed.roll(asked, faces=[600, "=7"])
    assert "for the egg" in str(entry)
    armed.set_character("myra", weapons="Sabre: 9d6")  # The log has the values of its own time.
    armed.apply(entry.id)
    assert health(armed, "gruff") == (40 - (7 + 1 + 5), None)
    armed.roll('to-hit myra vs gruff damage=2*@self.sword # a #2 "try"', faces=[900, 3])
    armed.roll("@myra.sword+@myra.level # damage", faces=[3])
    assert [fault for _, fault in armed.verify()] == [None] * 3


@pytest.mark.parametrize(
    ("words", "adjustment"),
    [("3+1", 4), ("3-1", 2), ("-2-1+10", 7), ('"3 + 1"', 4), ("3−1", 2), ("+3+1", 4)],
)
def test_a_whole_number_may_be_a_sum(words, adjustment):
    rolled = roll(f"olde.effect stat=8 adjustment={words}", faces=[5])
    assert rolled.outcome == 5 + adjustment


def test_sums_in_lists_and_for_one_character(start):
    olde = start("olde")
    assert requests(olde, "check lunk keen brawn challenge=8+2 adjustment=keen:3+1") == [
        "olde.check stat=14 challenge=10 assistants=Keen:6 assistant-adjustments=4"
    ]
    assert roll("exp-classic.combine scores=10+1,Al:8-2", seed=1).request.endswith("11,Al:6")


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ("attribute myra dex # catch the egg", "catch the egg"),
        ("attribute myra dex #catch   the egg", "catch the egg"),
        ("myra dex # catch the egg", "catch the egg"),
        (
            "attribute myra dex # gruff's hard {throw} bonus=9 @nobody.x",
            "gruff's hard {throw} bonus=9 @nobody.x",
        ),
        ('attribute myra dex # a 6" nail', 'a 6" nail'),
        ("myra dex # no to-hit here", "no to-hit here"),
        ("attribute myra dex # 3 eggs", "3 eggs"),
        (
            CampaignRequest("attribute", [["Myra"]], ["dex"], reason="catch\nthe egg"),
            "catch the egg",
        ),
    ],
    ids=str,
)
def test_a_reason_is_logged_and_changes_nothing(classic, asked, reason):
    (entry,) = classic.roll(asked, faces=[17])
    assert entry.request == f"exp-classic.attribute score=14 level=3 # {reason}"
    assert entry.outcome == "success" and reason in str(entry)
    assert [fault for _, fault in classic.verify()] == [None]


def test_each_roll_keeps_its_own_reason(classic):
    for reason in ("first", "second"):
        assert [
            one.rpartition("# ")[2] for one in requests(classic, f"attribute red dex # {reason}")
        ] == [reason] * 2
    assert "#" not in requests(classic, "attribute myra dex")[0]


def test_a_reason_outside_a_campaign():
    asked = "exp-classic.attribute score=10 # catch the egg"
    assert odds(asked).success == Fraction(1, 2)
    assert "catch the egg" in roll(asked, faces=[3]).explain()
    swept = sweep(asked.replace("10", "10 bonus=3-1 difficulty=d40"), {"level": [0, 8]})
    assert [row["value"] for row in swept.records()] == pytest.approx([12 / 40, 20 / 40])


def test_the_same_roll_for_another_reason_has_its_own_words(classic):
    rolls = [
        classic.roll(f"attribute myra dex {why}", faces=[3])[0] for why in ("# up", "# down", "")
    ]
    assert [roll.request.partition("#")[2] for roll in rolls] == [" up", " down", ""]
    assert all("85.0%" in roll.explanation for roll in rolls)


@pytest.mark.parametrize("vary", [None, {"difficulty": ["hard"]}])
def test_each_is_compared_with_her_own_self(armed, vary):
    """On a d30: Myra needs 14 + 3 + 2, and Gruff 7 + 2 + 5."""
    found = armed.compare(
        f"attribute red dex bonus=@self.knack {'' if vary else 'hard'}", vary=vary
    )
    assert [one.success for one in found.odds] == [Fraction(19, 30), Fraction(14, 30)]


def test_each_is_compared_with_her_own_weapon(armed):
    armed.set_character("myra", weapons="Sabre: 1d10 bonus=@self.knack")
    typed = (f"exp-classic.to-hit armour=500 d10 {own}" for own in ("+2 pstr=9", "+5 pstr=16"))
    found = armed.compare("to-hit red sabre vs ogre").odds
    assert [one.success for one in found] == [odds(text).success for text in typed]


@pytest.mark.parametrize(
    "asked",
    [
        "attribute red dex bonus=myra:@gruff.level,gruff:@self.knack",
        CampaignRequest(
            "attribute",
            [["Myra", "Gruff Stone"]],
            ["dex"],
            {"bonus": {"Myra": "@gruff.level", "Gruff Stone": "@self.knack"}},
        ),
    ],
)
def test_self_in_a_value_for_one_of_several_is_she(armed, asked):
    assert [text.split()[-1] for text in armed.requests(asked)] == ["bonus=2", "bonus=5"]


def test_self_in_a_value_for_one_of_a_group_is_she(armed):
    (text,) = armed.requests("competition myra gruff dex bonus=gruff:@self.knack")
    assert text.endswith("bonus=0,5")


def test_a_value_by_name_that_cites_the_hidden_is_secret(armed):
    for bonus in ({"Myra": "@ogre.pstr"}, "myra:@self.knack+@ogre.pstr"):
        asked = CampaignRequest(
            "attribute", [["Myra", "Ogre"]], ["con"], {"bonus": bonus, "level": 1}
        )
        assert armed.roll(asked)[0].visibility == "secret"


@pytest.mark.parametrize(("game", "gauge"), [("coc7", "hp"), ("vampire5", "health")])
def test_a_gauge_with_nothing_to_work_its_maximum_out_from_keeps_its_height(start, game, gauge):
    campaign = start(game)
    campaign.set_character("Beast", {gauge: 300, "foe": True})
    campaign.set_character("beast", {gauge: 30})  # That was a slip.
    campaign.set_character("beast", {f"{gauge}-": 20})
    campaign.hurt("beast", 2)
    campaign.heal("beast", 99)
    assert campaign.sheet("beast")["values"][gauge] == 30


def test_a_debility_takes_no_momentum(start):
    campaign = start("ironsworn")
    campaign.set_character("Kai", wits=2)
    campaign.set_condition("kai", "wounded")
    assert campaign.sheet("kai")["values"]["momentum"] == 2
