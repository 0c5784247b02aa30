"""What a choice costs is taken once, however late its roll is applied."""

import pytest
from d20_parties import example

from rollwright import IllegalRequest

# Who has what, just enough for one roll, and a roll that spends it.
ROLLS = {
    "coc7": ({"luck": 5, "listen": 40}, "check al listen", [4, 5], ["spend 5 luck"]),
    "dnd5e": ({"inspiration": True, "hp": 10}, "check al dc=15", [2, 3], ["reroll"]),
    "fate": ({"fate-points": 1, "fight": 0}, "action al fight", [0, 0, 0, 0], ["+2"]),
    "ironsworn": ({"momentum": 6, "wits": 1}, "action al wits", [1, 5, 4], ["burn"]),
    "pf2e": ({"hero-points": 1, "stealth": 1}, "check al stealth dc=15", [2, 3], ["reroll"]),
    "savage": ({"bennies": 1, "notice": "d4"}, "trait al notice", [2, 2, 3, 3], ["reroll"]),
    "shadowrun5": ({"edge": 1, "body": 2}, "test al body", [2, 2, 3, 3], ["reroll"]),
}


@pytest.mark.parametrize("game", ROLLS)
def test_two_rolls_cannot_spend_the_same_thing(tmp_path, game):
    fields, request, faces, choices = ROLLS[game]
    with example(tmp_path, game) as campaign:
        campaign.set_character("Al", fields, new=True)
        first, second = (campaign.roll(request, faces=faces, choices=choices)[0] for _ in "12")
        campaign.apply(first.id)
        after = campaign.character("al")
        with pytest.raises(IllegalRequest, match=r"That takes \d of Al's .*, and her sheet has"):
            campaign.apply(second.id)
        assert campaign.character("al") == after


@pytest.mark.parametrize(("game", "words"), [("dnd5e", "inspiration"), ("pf2e", "hero-points=1")])
def test_a_table_may_count_them_off_the_sheet(tmp_path, game, words):
    with example(tmp_path, game) as campaign:
        campaign.set_character("Al", {"hp": 5}, new=True)
        before = campaign.character("al")
        campaign.roll(f"check al dc=15 {words}", faces=[2, 3], choices=["reroll"], apply=True)
        assert campaign.character("al") == before
