"""A request that names no rule, such as `tamsin stealth`, is rolled as a tap on her sheet is."""

import pytest
from d20_parties import example

from rollwright import RollwrightError


@pytest.mark.parametrize(
    ("game", "words", "rule"),
    [
        ("dnd5e", "tamsin stealth", "total"),
        ("dnd5e", "everyone perception", "total"),
        ("dnd5e", "tamsin sleight of hand dc=15", "total"),
        ("dnd5e", "brannoch warhammer vs warden", "attack"),
        ("dnd5e", "ysolde burning hands vs warden", "save-for-half"),
        ("pf2e", "perrin stealth", "total"),
        ("pf2e", "perrin dagger vs hulk second", "strike"),
        ("coc7", "ada spot hidden hard", "check"),
        ("coc7", "silas revolver vs cultist", "attack"),
        ("blades", "odile prowl", "action"),
        ("blades", "odile resolve +1", "resistance"),
        ("ironsworn", "sigrun wits +1", "action"),
        ("pbta", "dagny nerve +1", "move"),
        ("fate", "ines drive difficulty=2", "action"),
        ("savage", "juno notice -2", "trait"),
        ("savage", "bandit pistol vs juno", "attack"),
        ("shadowrun5", "velvet sneaking +2", "test"),
        ("year-zero", "nessa survival -1", "roll"),
        ("vampire5", "rook crowbar vs cosima", "attack"),
        ("genesys", "pim stealth hard", "check"),
        ("olde", "lunk brawn hard", "check"),
        ("olde", "lunk brawn vs keen", "opposed"),
    ],
)
def test_the_rule_that_is_meant(tmp_path, game, words, rule):
    with example(tmp_path, game) as campaign:
        assert campaign.roll(words)[0].request.split()[0] == f"{game}.{rule}"


@pytest.mark.parametrize(
    ("game", "words", "cause"),
    [
        ("olde", "lunk brawn", "needs `challenge`"),  # And it isn't rolled as `effect`.
        ("dnd5e", "tamsin stealth vs warden", "total is not against anyone"),
        ("dnd5e", "check tamsin stealth", "with none, roll `total`"),
        ("blades", "odile prowl +1", "doesn't use `prowl`, since the request gives `pool`"),
    ],
)
def test_a_refusal_is_that_of_the_rule_that_is_meant(tmp_path, game, words, cause):
    with example(tmp_path, game) as campaign, pytest.raises(RollwrightError, match=cause):
        campaign.roll(words)
