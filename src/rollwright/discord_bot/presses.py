"""What a button, a menu or a typed choice does. The seat of whoever pressed says if she may."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord

from rollwright.campaign.campaign import Campaign
from rollwright.campaign.play.actor import Entries
from rollwright.campaign.storage.audience import BLIND
from rollwright.discord_bot import loose, prompts
from rollwright.discord_bot.posts import Post
from rollwright.discord_bot.visit import Interaction, Visit
from rollwright.errors import Conflict

_CHOOSING = (prompts.OPTION, prompts.PICK, prompts.TYPE)


async def press(interaction: Interaction) -> None:
    data: Any = interaction.data
    verb, key, number, *_ = f"{data['custom_id']}::".split(":")
    picked: Sequence[str] | str = data.get("values") or [number]
    is_typed = interaction.type is discord.InteractionType.modal_submit
    if is_typed:
        picked = data["components"][0]["component"]["value"]
    async with Visit(interaction) as visit:
        if verb == prompts.TYPE and not is_typed:
            # A box can't be deferred, so it is checked later.
            await visit.exchange.ask_for_text("Your choice", "Type it", data["custom_id"])
        elif key.startswith(loose.PREFIX):
            await _choose_loosely(visit, verb, key, picked)
        elif verb in _CHOOSING:
            await visit.act(lambda seat: _choose(seat, key, picked), instead=Post("Chosen."))
        elif verb == prompts.ADVISE:
            await visit.ask("advice", {"id": key}, await visit.seated())
        elif verb == prompts.ANSWER:
            await visit.act(lambda seat: _answer(seat, key), await visit.seated(joins=True))
        elif verb == prompts.WITHDRAW:
            await visit.with_seat(lambda seat: seat.withdraw_call(key))
            await visit.say("That call is withdrawn.")
        elif verb == prompts.NEXT and interaction.message:
            # Its button goes, so that a stale one skips nobody.
            await visit.act(
                lambda seat: seat.next_turn(), instead=Post(interaction.message.content)
            )
        elif verb in (prompts.APPLY, prompts.UNDO, prompts.REVEAL) and key.isdecimal():
            # The number is of her log. To a player who may apply, it would be another roll's.
            await visit.act(lambda seat: getattr(seat, verb)(int(key)), await visit.as_referee())
        else:
            raise Conflict("That button no longer does anything.")


async def _choose_loosely(visit: Visit, verb: str, key: str, picked: Sequence[str] | str) -> None:
    rolls = visit.host.loose
    if verb == prompts.ADVISE:
        roll = await asyncio.to_thread(rolls.waiting, key, visit.user)
        await visit.ask("advice", roll.replay(), None)
    else:
        await visit.exchange.replace(await asyncio.to_thread(rolls.choose, key, visit.user, picked))


def _choose(seat: Campaign, key: str, picked: Sequence[str] | str) -> Entries:
    for waits in seat.waiting():
        if waits["id"] == key:
            return seat.choose(key, prompts.chosen(waits, picked))
    raise Conflict("That choice has been made already, or is not yours to make.")


def _answer(seat: Campaign, key: str) -> Entries:
    """A blind roll takes the usual options, since she may not see what she would choose on."""
    is_blind = any(one["id"] == key and one["visibility"] == BLIND for one in seat.state()["calls"])
    return seat.answer_call(key, choices=None if is_blind else [])
