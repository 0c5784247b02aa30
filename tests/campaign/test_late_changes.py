"""What is applied, overridden or undone after other things have happened."""

import pytest
from d20_parties import has

from rollwright import NeedChoice, RollwrightError

HAMMER = "brannoch warhammer vs warden"  # With a 15 and a 4 it hits for 14.


@pytest.fixture
def crypt(example):
    return example("dnd5e")


@pytest.fixture
def west(example):
    return example("savage")


def conditions(campaign, name):
    return has(campaign, name, "conditions") or ""


def test_a_hit_on_the_dead_is_not_lost_when_her_death_is_taken_back(crypt):
    crypt.set_character("warden", hp=10)
    (kill,) = crypt.roll(HAMMER, faces=[15, 4], apply=True)
    (miss,) = crypt.roll("tamsin rapier vs warden", faces=[2], apply=True)
    (hit,) = crypt.roll("tamsin rapier vs warden", faces=[15, 4], apply=True)
    for take_back in (lambda: crypt.override(kill.id, "miss"), lambda: crypt.undo(kill.id)):
        with pytest.raises(RollwrightError, match=f"#{hit.id} has hit `Bone Warden`"):
            take_back()
    crypt.undo(hit.id)
    crypt.override(kill.id, "miss")
    assert (miss.success, has(crypt, "warden", "hp")) == (False, 10)


def test_so_is_the_damage_of_a_save_but_a_note_is_free(crypt):
    (note,) = crypt.set_character("warden", notes="typo")
    crypt.set_character("warden", hp=10)
    (kill,) = crypt.roll(HAMMER, faces=[15, 4], apply=True)
    crypt.roll("ysolde burning hands vs warden", faces=[3, 1, 2], apply=True)
    with pytest.raises(RollwrightError, match="has hit `Bone Warden`"):
        crypt.override(kill.id, "miss")
    crypt.undo(note.id)
    assert has(crypt, "warden", "notes") is None


def test_a_wound_for_being_shaken_twice_needs_the_first_time(west):
    (first,) = west.roll("bandit pistol vs juno", faces=[5, 3, 3], apply=True)
    west.roll("horror claws vs juno", faces=[5, 2, 2, 3], apply=True)
    with pytest.raises(RollwrightError, match="has hit `Juno"):
        west.override(first.id, "miss")


def test_an_override_that_reaches_no_sheet_says_so(west):
    west.roll("bandit pistol vs juno", faces=[5, 3, 3], apply=True)
    assert "changes no sheet" in west.override(None, fields={"wounds": 2})[0].explanation
    assert not west.override(None, "wounded", fields={"wounds": 1})[0].explanation
    assert has(west, "juno", "wounds") == 1


@pytest.mark.parametrize("waits", [False, True])
def test_a_roll_never_lands_on_a_newcomer_of_the_same_name(crypt, waits):
    if waits:
        with pytest.raises(NeedChoice):
            crypt.roll(HAMMER, faces=[15], choices=[], apply=True)
    else:
        crypt.roll(HAMMER, faces=[15, 4])
    end = (lambda: crypt.choose(None, "keep", faces=[4])) if waits else crypt.apply
    crypt.remove_character("warden")
    crypt.rename_character("hound", "Bone Warden")
    with pytest.raises(RollwrightError, match="Bone Warden has left the party"):
        end()
    assert has(crypt, "warden", "hp") == 22


def test_nor_on_one_who_has_her_later_name(crypt):
    (roll,) = crypt.roll(HAMMER, faces=[15, 4])
    crypt.rename_character("warden", "Skeleton")
    crypt.remove_character("skeleton")
    crypt.set_character("Skeleton", hp=30, new=True)
    with pytest.raises(RollwrightError, match="Skeleton has left the party"):
        crypt.apply(roll.id)


def test_a_roll_lands_on_her_who_was_removed_by_mistake(crypt):
    (roll,) = crypt.roll(HAMMER, faces=[15, 4])
    crypt.remove_character("warden")
    crypt.undo()
    crypt.apply(roll.id)
    assert has(crypt, "warden", "hp") == 26 - 14


def test_a_renaming_is_not_undone_from_under_her_turn_or_her_roll(crypt):
    renaming = crypt.rename_character("brannoch", "Bran")[0].id
    crypt.start_turns(scores={"bran": 15, "oriel": 5})
    with pytest.raises(RollwrightError, match="Bran is taking turns"):
        crypt.undo(renaming)
    crypt.end_turns()
    with pytest.raises(NeedChoice):
        crypt.roll("bran warhammer vs warden", faces=[15], choices=[])
    with pytest.raises(RollwrightError, match="A roll with Bran in it waits"):
        crypt.undo(renaming)
    crypt.withdraw_roll(None)
    crypt.undo(renaming)
    assert crypt.character("brannoch")["name"] == "Brannoch"


def test_whoever_was_down_at_one_deal_is_dealt_in_at_the_next(west):
    west.start_turns(scores={"juno": 20, "bandit": 10})
    west.hurt("bandit", 1)
    west.next_turn()
    west.heal("bandit", 1)
    while west.turns()["round"] < 3:
        west.next_turn()
    assert {row["key"] for row in west.turns()["order"] if row["label"]} == {"juno-marsh", "bandit"}


def test_a_whole_soak_puts_her_back_on_her_feet_however_late(west):
    west.hurt("juno", 4)
    west.roll("trait juno notice", faces=[5, 2], apply=True)
    assert "incapacitated" in conditions(west, "juno")
    west.roll("soak juno wounds=4 standing=0", faces=[6, 2, 6, 6, 5], apply=True)
    assert (has(west, "juno", "wounds"), conditions(west, "juno")) == (0, "")


def test_a_recovery_check_takes_off_only_what_it_rolled(example):
    campaign = example("pf2e")
    campaign.set_character("perrin", hp=0, dying=1)
    assert campaign.roll("recovery perrin", faces=[12])[0].outcome == "stable"
    campaign.hurt("perrin", 1)
    campaign.apply()
    assert has(campaign, "perrin", "dying") == 1 + 1 - 1


def test_hero_points_that_avoided_death_stay_spent(example):
    campaign = example("pf2e")
    campaign.set_character("perrin", hp=0, dying=3, hero_points=1)
    campaign.roll("recovery perrin", faces=[5], choices=["keep", "avoid-death"], apply=True)
    campaign.override(None, "better", fields={"dying": 2})
    assert has(campaign, "perrin", "dying", "hero-points") == (2, 0)
