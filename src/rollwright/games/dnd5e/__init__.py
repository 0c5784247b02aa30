"""Dungeons & Dragons, fifth edition: checks, saves and fights.

The rules are those of the System Reference Document 5.1, by Wizards of the Coast, with the
inspiration of 5.2. None of its text is here.

| When | Roll |
|---|---|
| She tries something, or resists it | `check` or `save`; `total` if she doesn't know the DC |
| A fight begins | `initiative` |
| She attacks | `attack` |
| Several save against one spell | `save-for-half` |
| Damage needs no attack or save | `damage` |
| She is at 0 hit points | `death-save`; for another, `first-aid` or `healing` |
"""

from typing import Annotated, Any

from rollwright.games._d20 import AC, DEAD, HP, TEMP_HP
from rollwright.games.dnd5e import abilities, combat, dying, harm
from rollwright.games.dnd5e.abilities import Ability
from rollwright.games.dnd5e.checks import check, initiative, save, total
from rollwright.games.dnd5e.combat import Attack as Attack
from rollwright.games.dnd5e.combat import Blow as Blow
from rollwright.games.dnd5e.combat import Footing, attack, damage, save_for_half
from rollwright.games.dnd5e.defenses import DamageType, Defense
from rollwright.games.dnd5e.dying import Fate as Fate
from rollwright.games.dnd5e.dying import death_save, death_saves, first_aid, healing
from rollwright.games.dnd5e.throws import spend_inspiration
from rollwright.rules import Field, Gauge, NamedRolls, Section, Sheet, Stats, Within

__all__ = [
    "SHEET",
    "Ability",
    "DamageType",
    "Defense",
    "Footing",
    "attack",
    "check",
    "damage",
    "death_save",
    "death_saves",
    "first_aid",
    "healing",
    "initiative",
    "save",
    "save_for_half",
    "total",
]


def _offers(she: Stats) -> list[Any]:
    if harm.is_dying(she):
        return [death_save]
    if harm.condition(she):
        return []
    return [initiative] if she.is_foe else [initiative, first_aid]


_FIGURES = [
    AC,
    TEMP_HP,
    Field("inspiration", bool, "heroic inspiration", "inspired"),
    abilities.INITIATIVE,
    Field("spell-dc", int, "spell save dc", "save dc"),
    Field("level", Annotated[int, Within(1, 30)], "lvl", "character level"),
    Field(
        "proficiency",
        int,
        *("proficiency bonus", "prof", "prof bonus", "pb"),
        otherwise=abilities.proficiency_by_level,
    ),
    Field("resistances", str, "resistance", "resists", "damage resistances"),
    Field("immunities", str, "immunity", "damage immunities"),
    Field("vulnerabilities", str, "vulnerability", "damage vulnerabilities"),
]

SHEET = Sheet(
    added=[
        HP,
        Gauge("death-successes", "death save successes", high=3),
        Gauge("death-failures", "death save failures", high=3),
        NamedRolls("attacks", attack, "weapons"),
        NamedRolls("save-spells", save_for_half, "save attacks"),
        NamedRolls("heals", healing, "healing"),
        Section("Combat", _FIGURES),
        Section("Abilities", abilities.ABILITIES, rolls=total),
        Section("Modifiers", abilities.MODIFIERS, rolls=total),
        Section("Saving throws", abilities.SAVES, rolls=total),
        Section("Skills", abilities.SKILLS, rolls=total),
        Field("proficiencies", str, "proficient"),
        Field("skills", str, "skill proficiencies"),
        Field("saves", str, "saving throws", "save proficiencies", "saving throw proficiencies"),
        Field("expertise", str),
        *(total, save, initiative, damage, save_for_half, death_save, first_aid, healing),
    ],
    consequences={
        check: spend_inspiration,
        total: spend_inspiration,
        save: spend_inspiration,
        attack: combat.after_attack,
        damage: combat.after_damage,
        save_for_half: combat.after_save_for_half,
        death_save: dying.after_death_save,
        first_aid: dying.after_first_aid,
        healing: dying.after_healing,
    },
    hurt=harm.hurt,
    heal=harm.heal,
    condition=harm.condition,
    usual_conditions=[*harm.CONDITIONS, "concentrating", harm.STABLE, DEAD],
    is_dead=harm.is_dead,
    offers=_offers,
    initiative=initiative,
)
