"""Second thoughts: applying a roll later, overriding it, revealing it. Each is a new entry."""

from collections.abc import Mapping
from functools import partial
from itertools import chain
from typing import Any

from rollwright.campaign.characters.renaming import check_still_there, key_now
from rollwright.campaign.play import overrides
from rollwright.campaign.play.consequences import Scene, check_applies, winners
from rollwright.campaign.play.undo import reverse
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.remarks import conditions
from rollwright.campaign.sharing.player_log import PlayerLog, is_seen, show_to_all
from rollwright.campaign.storage.action import Action
from rollwright.campaign.storage.entries import (
    APPLY,
    CHANGE,
    OVERRIDE,
    REVEAL,
    ROLL,
    Entry,
    subject,
)
from rollwright.campaign.storage.log import Filter, Log
from rollwright.campaign.storage.store import CHARACTER, TURNS
from rollwright.errors import AmbiguousRequest, Conflict, Forbidden, IllegalRequest, RollwrightError
from rollwright.request.plans import Plan
from rollwright.rules.definition import Call
from rollwright.rules.results import OUTCOME
from rollwright.values import plain, worded
from rollwright.words import kebab, listed, printable, quoted

_GLANCE = 50  # Rolls, among which a player's last is looked for.
_CHANGES_NOTHING = (
    "That changes no sheet. If it should, override the outcome too, or change the sheet by hand."
)


def apply(scene: Scene, number: int | None) -> None:
    """By default, every roll of the last request that has not been applied."""
    log = scene.action.log
    rolls = _last_rolls(log, "apply") if number is None else [_standing_roll(log, number, "apply")]
    waiting = [entry for entry in rolls if not _application(log, entry)]
    if not waiting:
        done = _application(log, rolls[0])
        raise IllegalRequest(f"#{rolls[0].id} has been applied already, in #{done}.")
    for entry in waiting:
        plan, rolled = _replayed(scene.context, entry)
        check_applies(scene.context, plan)
        result = overrides.restored(plan, rolled, _standing_result(log, entry))
        check_still_there(scene.action, chain(*entry.sides), entry.id)
        sides = _sides_now(scene, entry)
        draft = scene.action.begin(APPLY, refers=entry.id, title=subject(entry), sides=sides)
        overrides.check_whole(rolled, result, entry.id)
        party = scene.context.party()
        present = [one for side in sides for key in side for one in party.named(key)]
        scene.action.remark(*conditions(party, present))
        scene.apply(draft, plan, result, draft["sides"], entry.choices)


def apply_her_own(scene: Scene, log: PlayerLog, number: int | None) -> None:
    """`number` is in her own log. No message may have the referee's numbers, or her secrets."""
    scene.rights.check_applies()
    if number is None:
        rolls = log.find(Filter(kind=ROLL), _GLANCE)
        hers = [one.id for one in rolls if one.is_hers and not (one.refers or one.undone_by)]
        if not hers:
            raise IllegalRequest("There is nothing to apply.")
        number = hers[-1]
    if (told := log.entry(number)).kind != ROLL or not told.is_hers:
        raise Forbidden("You may apply only your own rolls.")
    entry, party = log.source(number), scene.context.party()
    sides = _sides_now(scene, entry)
    is_settled = entry.undone_by or entry.set_aside_by or entry.overridden_by or entry.refers
    if is_settled or _application(scene.action.log, entry):
        raise IllegalRequest(f"#{number} has been applied already, or the referee has ruled on it.")
    if difference(scene.context, entry) or not all(party.named(k) for side in sides for k in side):
        raise Conflict(f"Things have changed since #{number} was rolled. Ask the referee.")
    scene.rights.check_rolls(sides[0][:1])
    apply(scene, entry.id)


def _sides_now(scene: Scene, entry: Entry) -> list[list[str]]:
    """Its characters may have been renamed since."""
    return [[key_now(scene.action.store, key, entry.id) for key in side] for side in entry.sides]


def override(
    scene: Scene, number: int | None, values: Mapping[str, Any], why: str, applying: bool
) -> None:
    """If the roll was applied, what it did is taken back, and the new result applied instead."""
    action, log = scene.action, scene.action.log
    entry, plan, rolled = _overridable(scene.context, log, number)
    before = _standing_result(log, entry)
    standing = overrides.restored(plan, rolled, before)
    result = overrides.ruled(plan, rolled, standing, values, _possible(scene.context, entry))
    ruled = plain(result)
    moves = ", ".join(
        f"{kebab(name)} {worded(before[name])} -> {'not given' if value is None else worded(value)}"
        for name, value in ruled.items()
        if value != before[name]
    )
    if not moves:
        raise IllegalRequest(f"That is the result of #{entry.id} already.")
    draft = action.begin(
        OVERRIDE,
        request=entry.request,
        refers=entry.id,
        title=", ".join(filter(None, [entry.title, moves])),
        sides=_sides_now(scene, entry),
        outcome=ruled[OUTCOME],
        success=plan.succeeds(result if isinstance(plan.subject, Call) else result.outcome),
        result=ruled,
        winners=winners(plan, ruled[OUTCOME]),
        explanation=printable(why),
    )
    if any(change["kind"] == TURNS for one in log.action(entry.action) for change in one.changes):
        action.remark("The order of turns stays as it is. To follow this, move her in it.")
    sheets = [action.store.thing(CHARACTER, key) for key in chain(*draft["sides"])]
    reverse(action, [entry, *log.following(entry)])
    if applying or _application(log, entry):
        overrides.check_whole(rolled, result)
        check_still_there(action, chain(*entry.sides), entry.id)
        scene.apply(draft, plan, result, draft["sides"], entry.choices)
        is_same = sheets == [action.store.thing(CHARACTER, key) for key in chain(*draft["sides"])]
        if is_same and ruled[OUTCOME] == before[OUTCOME] and action.drafts[-1] is draft:
            action.remark(_CHANGES_NOTHING)


def override_fields(context: Context, number: int | None, outcome: Any) -> dict[str, Any]:
    log = Log(context.store)
    entry, plan, rolled = _overridable(context, log, number)
    standing = overrides.restored(plan, rolled, _standing_result(log, entry))
    return overrides.open_fields(plan, rolled, standing, outcome, _possible(context, entry))


def _overridable(context: Context, log: Log, number: int | None) -> tuple[Entry, Plan, Any]:
    entry = _one_roll(log, number)
    plan, rolled = _replayed(context, entry)
    call = plan.subject
    if entry.refers and not (
        isinstance(call, Call) and call.rule in context.game.sheet.consequences
    ):
        raise IllegalRequest(
            f"The game has acted on #{entry.id} as a part of #{entry.refers}. Undo that instead."
        )
    return entry, plan, rolled


def _possible(context: Context, entry: Entry) -> overrides.Possible:
    return partial(overrides.possible, context.engine, entry.request, entry.dialect)


def reveal(action: Action, number: int | None) -> None:
    """What followed from the roll is shown too, but for a hidden character's own rolls."""
    log = action.log
    rolls = _last_unseen(log) if number is None else [_standing_roll(log, number, "reveal")]
    for entry in rolls:
        if is_seen(entry):
            raise IllegalRequest(f"The players can see #{entry.id} already.")
        draft = action.begin(REVEAL, refers=entry.id, title=subject(entry), sides=entry.sides)
        show_to_all(action.store, entry, log.following(entry), draft["id"])


def _last_unseen(log: Log) -> list[Entry]:
    """Each roll of the last request that the players haven't seen all of."""

    def is_unseen(entry: Entry) -> bool:
        return entry.kind == ROLL and not (is_seen(entry) or entry.undone_by or entry.refers)

    rolls = filter(is_unseen, log.entries(Filter(kind=ROLL), newest_first=True, page=5))
    if (last := next(rolls, None)) is None:
        raise IllegalRequest("There is nothing to reveal.")
    return list(filter(is_unseen, log.series(last)))


def replay(context: Context, entry: Entry) -> tuple[Plan, Any]:
    """A logged roll, by the rules and tables of today."""
    context.tables.refresh()
    plan = context.engine.reader.plan(entry.request, entry.dialect, None)
    thrown = {"faces": entry.faces, "choices": entry.choices or None}
    return plan, context.engine.roll(entry.request, dialect=entry.dialect, **thrown).result


def difference(context: Context, entry: Entry) -> str | None:
    """How a logged roll would come out now, if that is otherwise."""
    try:
        was, now = entry.result, plain(replay(context, entry)[1])
    except RollwrightError as error:
        return f"It can't be replayed: {error.problem}"
    moves = [
        f"`{key}` was {quoted(worded(was.get(key)))}, and is now {quoted(worded(now.get(key)))}"
        for key in {**was, **now}
        if was.get(key) != now.get(key)
    ]
    return f"{listed(moves, 'and')}." if moves else None


def _replayed(context: Context, entry: Entry) -> tuple[Plan, Any]:
    try:
        plan, result = replay(context, entry)
    except RollwrightError as error:
        raise IllegalRequest(
            f"#{entry.id} can't be replayed now.", error.problem, *error.remedies
        ) from None
    if plain(result) != entry.result:
        raise IllegalRequest(
            f"The rule of #{entry.id} has changed since it was rolled. Roll again."
        )
    return plan, result


def _standing_result(log: Log, entry: Entry) -> Mapping[str, Any]:
    result: Mapping[str, Any] = log.entry(entry.overridden_by or entry.id).result
    return result


def _application(log: Log, entry: Entry) -> int | None:
    return next((one.id for one in (entry, *log.following(entry)) if one.applied), None)


def _last_rolls(log: Log, verb: str) -> list[Entry]:
    """Those of the last request or `hurt`, without the rolls that followed from them."""

    def stands_first(entry: Entry) -> bool:
        is_first = not entry.refers or log.entry(entry.refers).kind == CHANGE
        return entry.kind == ROLL and is_first and not entry.undone_by

    rolls = filter(stands_first, log.entries(Filter(kind=ROLL), newest_first=True, page=5))
    if (last := next(rolls, None)) is None:
        raise IllegalRequest(f"There is nothing to {verb}.")
    return list(filter(stands_first, log.series(last)))


def _one_roll(log: Log, number: int | None) -> Entry:
    if number is not None:
        return _standing_roll(log, number, "override")
    rolls = _last_rolls(log, "override")
    first, *others = rolls = [roll for roll in rolls if roll.action == rolls[-1].action]
    if others:
        choices = listed(printable(f"#{roll.id} ({roll.title})") for roll in rolls[:12])
        raise AmbiguousRequest(f"The last roll could be {choices}. Give its number.")
    return first


def _standing_roll(log: Log, number: int, verb: str) -> Entry:
    entry = log.entry(number)
    if entry.kind != ROLL:
        raise IllegalRequest(f"#{entry.id} is not a roll, so there is nothing to {verb}.")
    if entry.undone_by:
        raise IllegalRequest(f"#{entry.id} was undone, by #{entry.undone_by}.")
    if entry.set_aside_by:
        raise IllegalRequest(f"#{entry.id} was set aside by the override #{entry.set_aside_by}.")
    return entry
