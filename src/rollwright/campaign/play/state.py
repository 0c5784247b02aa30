"""All that a screen shows of a campaign now, as one seat has it."""

from collections.abc import Iterable
from typing import Any

from rollwright.campaign.characters.layout import at_a_glance
from rollwright.campaign.characters.party import Party
from rollwright.campaign.characters.stats import Member
from rollwright.campaign.play.actor import Actor
from rollwright.campaign.play.called_rolls import CalledRolls
from rollwright.campaign.play.turn_order import ORDER, as_seen
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.house import house_defaults
from rollwright.campaign.requests.resolver import Resolver
from rollwright.campaign.sharing.players import Players
from rollwright.campaign.sharing.rights import Rights
from rollwright.campaign.storage.store import HOUSE, TURNS
from rollwright.rules.fields import Field
from rollwright.views.help import parameter_json


def state(actor: Actor, context: Context, called_rolls: CalledRolls) -> dict[str, Any]:
    store, fields, party, rights = context.store, context.fields, context.party(), actor.rights()
    players, members = Players(store), party.members
    owned = [(key, owner) for key, owner in rights.owners.items() if key in members]
    return {
        "role": actor.role,
        "player": rights.player and rights.player.name,
        "game": store.setting("game"),
        "fields": _schemas(fields.strict.values()),
        "added_fields": _schemas(f for key, f in fields.declared.items() if key in fields.added),
        "usual_conditions": list(fields.sheet.usual_conditions),
        "has_initiative": fields.sheet.initiative is not None,
        "characters": [_character(member, party, rights) for member in members.values()],
        "players": [
            {"name": one.name, "characters": [key for key, owner in owned if owner == one]}
            for one in players.all()
        ],
        "allowed": players.allowed(),
        "may_apply": rights.may_apply,
        "turns": as_seen(store.thing(TURNS, ORDER), party),
        "saved": {key: kept["request"] for key, kept in context.saved().items()},
        "left_open": Resolver(context).left_open(),
        "house": store.things(HOUSE),
        "house_defaults": _house_defaults(context),
        "tables": context.tables.names(),
        "withheld": context.withheld(),
        "calls": called_rolls.listed(rights),
        "waiting": actor.waiting.listed(),
    }


def _house_defaults(context: Context) -> dict[str, dict[str, str]]:
    """For each rule that a house rule reaches, the values that it gives, by their keys."""
    found: dict[str, dict[str, str]] = {}
    house = context.store.things(HOUSE)
    for name, rule in context.game.rules.items() if house else ():
        for parameter, value in house_defaults(context.game, rule, house).items():
            found.setdefault(name, {})[rule.signature.parameters[parameter].key] = value
    return found


def _schemas(fields: Iterable[Field]) -> dict[str, Any]:
    return {f.key: parameter_json(f.parameter) | {"x-starts-as": f.starts_as} for f in fields}


def _character(member: Member, party: Party, rights: Rights) -> dict[str, Any]:
    owner, glance = rights.owners.get(member.key), at_a_glance(party.stats(member), party.fields)
    return {
        **member._asdict(),
        **glance,
        "player": owner and owner.name,
        "may_roll": rights.may_roll(member),
        "may_change": rights.may_keep(member.key),
    }
