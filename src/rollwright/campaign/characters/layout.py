"""A character's sheet as a screen shows it, with the roll that a tap on each part asks for."""

from collections.abc import Iterator
from typing import Any

from rollwright.campaign.characters.fields import FOE, HIDDEN, Fields
from rollwright.campaign.characters.stats import Member, MemberStats, NoValue, UnfitValue
from rollwright.rules.conditions import CONDITIONS, afflictions
from rollwright.rules.definition import Rule
from rollwright.rules.fields import Field, Gauge, NamedRolls, Section
from rollwright.rules.game import Game
from rollwright.values import worded
from rollwright.words import capital


def at_a_glance(stats: MemberStats, fields: Fields) -> dict[str, Any]:
    """What changes in play."""
    return {
        "gauges": list(_gauges(stats, fields)),
        "conditions": [one._asdict() for one in afflictions(stats.get(CONDITIONS))],
        "status": capital(stats.status.removeprefix("is ")),
        "is_foe": stats.is_foe,
        "is_dead": stats.is_dead,
    }


def laid_out(member: Member, game: Game, fields: Fields) -> dict[str, Any]:
    stats = MemberStats(member, fields)
    places = fields.places(member.fields)
    shown = {FOE, HIDDEN, CONDITIONS, *(key for pair in fields.gauges() for key in pair)}
    shown |= {key for key, one in fields.declared.items() if isinstance(one, Gauge | NamedRolls)}
    rolls = [_tile(_in_words(rule.name.partition(".")[2]), "", rule) for rule in stats.offers]
    named = stats.named_rolls().items()
    rolls += [_tile(one.name, one.words, one.rule, key) for key, one in named]
    rolls += [_tile(text, "", None) for text in stats.unrolled()]
    sections = [{"title": "Rolls", "tiles": rolls}]
    for section in _sections(game, fields, shown):
        tiles = (_field_tile(stats, one, section.rolls, places) for one in section.fields)
        sections.append({"title": section.title, "tiles": list(filter(None, tiles))})
    plainest = _plainest(game)
    own = [
        _tile(_in_words(key), worded(value), plainest if type(value) is int else None, key)
        for key, value in member.fields.items()
        if fields.key(key) not in fields.declared or key not in places.values()
    ]
    sections.append({"title": "Own fields", "tiles": own})
    return {
        "key": member.key,
        "name": member.name,
        **at_a_glance(stats, fields),
        "sections": [section for section in sections if section["tiles"]],
        "places": places,
        "values": dict(stats),
    }


def _sections(game: Game, fields: Fields, shown: set[str]) -> Iterator[Section]:
    """The game's own, and then its other fields. If it has none, its numbers are one."""
    for section in game.sheet.sections:
        kept = [one for one in section.fields if section.rolls or one.key not in shown]
        kept = [one for one in kept if not isinstance(one, NamedRolls)]
        yield Section(section.title, kept, rolls=section.rolls)
        shown = shown | {one.key for one in kept}
    rest = [one for key, one in fields.declared.items() if key not in shown]
    numbers = [one for one in rest if fields.is_number(one.key) and not game.sheet.sections]
    numbers = [one for one in numbers if not _only_supports(game, one.key)]
    yield Section("Attributes", numbers, rolls=_plainest(game))
    yield Section("Other", [one for one in rest if one not in numbers])


def _only_supports(game: Game, key: str) -> bool:
    """The rules add it to an attribute, as a level, or read it only of an opponent, as armour."""
    uses = []
    for rule in game.rules.values():
        sources = [one.source for one in rule.signature.parameters.values() if one.source]
        has_attribute = rule.signature.takes_attribute
        uses += [(source.opponent, has_attribute) for source in sources if source.field == key]
    return (False, True) in uses or (bool(uses) and all(opponent for opponent, _ in uses))


def _plainest(game: Game) -> Rule[..., Any] | None:
    """The game's first rule that is rolled on any attribute, and against nobody if it has one."""
    rules = (rule for rule in game.rules.values() if rule.signature.takes_attribute)
    return min(rules, key=_is_opposed, default=None)


def _is_opposed(rule: Rule[..., Any]) -> bool:
    return any(one.source and one.source.opponent for one in rule.signature.parameters.values())


def _field_tile(
    stats: MemberStats, field: Field, rule: Rule[..., Any] | None, places: dict[str, str]
) -> dict[str, Any] | None:
    try:
        value = stats[field.key]
    except NoValue:
        return None
    except UnfitValue as unfit:
        return _tile(_label(field), "?", None) | {"problem": unfit.problem}
    if value is None or (field.key not in places and rule is None and not value):
        return None
    text = ("yes" if value else "no") if isinstance(value, bool) else worded(value)
    return _tile(_label(field), text, rule, field.key) | {"is_usual": field.key not in places}


def _tile(label: str, text: str, rule: Rule[..., Any] | None, key: str = "") -> dict[str, Any]:
    return {"label": label, "text": text, "rule": rule and rule.name, "attribute": key or None}


def _gauges(stats: MemberStats, fields: Fields) -> Iterator[dict[str, Any]]:
    for key, field in fields.declared.items():
        top = fields.maximum_of(key)
        if (top or isinstance(field, Gauge)) and (value := stats.get(key)) is not None:
            low = field.low if isinstance(field, Gauge) else None
            high = stats.get(top) if top else field.high if isinstance(field, Gauge) else None
            high = stats.get(high) if isinstance(high, str) else high
            if high is None and key in fields.added and value > 0:
                high = value  # It has never fallen, or it would have kept its height.
            yield {"key": key, "label": _label(field), "value": value, "low": low, "high": high}


def _label(field: Field) -> str:
    """A short key that has a longer name is an abbreviation."""
    is_short = any(
        len(alias) > len(field.key) + 2 and field.key not in alias.lower().split()
        for alias in field.aliases
    )
    return field.key.upper() if len(field.key) <= 4 and is_short else _in_words(field.key)


def _in_words(key: str) -> str:
    return capital(key.replace("-", " "))
