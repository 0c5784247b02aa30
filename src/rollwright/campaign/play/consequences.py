"""Rolls in an action, and their consequences as the game declares them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from rollwright.campaign.characters.stats import Member, MemberStats, NoValue, updated
from rollwright.campaign.play.throws import Throws
from rollwright.campaign.play.waiting_rolls import Stored, WaitingRolls
from rollwright.campaign.requests.context import Context
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.campaign.requests.resolved import Resolved
from rollwright.campaign.requests.resolver import Resolver
from rollwright.campaign.sharing.rights import Rights
from rollwright.campaign.storage.action import Action, Draft
from rollwright.campaign.storage.audience import BLIND, PLAYER, PRIVATE, PUBLIC, SECRET
from rollwright.campaign.storage.entries import CHANGE, ROLL, explained
from rollwright.campaign.storage.store import CHARACTER
from rollwright.catalog.endless import untraced
from rollwright.errors import Conflict, IllegalRequest, InvalidRequest
from rollwright.notation.expression import OURS
from rollwright.notation.whispers import is_blind, is_whispered
from rollwright.remedies import Do
from rollwright.request.plans import Plan
from rollwright.results.choice import NeedChoice
from rollwright.results.roll import Roll
from rollwright.rules.definition import Call, Rule
from rollwright.rules.kinds import Scope, Unfit, WholeNumber
from rollwright.rules.mistakes import blame
from rollwright.rules.sheet import Aftermath, Character
from rollwright.values import plain
from rollwright.words import listed, quoted

_DICE = re.compile(r"[\d\s(+]*d\d", re.IGNORECASE)
_SET_BY_HAND = Do(
    "Change her sheet by hand", "set_character", {"name": "NAME", "fields": {"FIELD": "..."}}
)
_DEEPEST = 20  # Consequences of consequences.


class Scene:
    """An action that throws dice."""

    def __init__(
        self,
        action: Action,
        context: Context,
        throws: Throws,
        waiting: WaitingRolls,
        rights: Rights,
    ) -> None:
        self.rights = rights
        self.action, self.context, self.throws, self._waiting = action, context, throws, waiting
        self.stopped: list[Stored] = []  # The rolls that it has left waiting.
        self.standing: list[Stored] = []  # Those that it was asked for, and that waited already.
        self._causes: list[Draft] = []
        self._part: Draft | None = None

    def ask(self, resolved: Resolved, apply: bool, is_new: bool = True) -> None:
        """A roll that somebody asks for. To ask again for one that waits throws no new dice."""
        if isinstance(resolved.request, str) and self.action.visibility == PUBLIC:
            self.action.visibility = self._visibility_of(resolved.request)
        about = self.action.about
        if is_new:
            resolved = self._as_hers(resolved, apply)
        if is_new and (self.throws.asks or about["role"] == PLAYER):
            standing = self._waiting.standing_for(resolved, about["who"])
            if standing and not self.throws.asks:
                raise Conflict("That roll has been made, and waits for a choice. Make that first.")
            if standing and standing not in self.stopped:
                self.standing.append(standing)
                return
            if self._waiting.is_anothers(resolved):
                raise Conflict("Another player has made that roll, and it waits for her choice.")
        try:
            self.roll(resolved, apply)
        except NeedChoice as need:
            origin, resolved = self._with_origin(resolved, need.faces)
            self.stopped.append(self._waiting.keep(need, resolved, self.action, origin, apply))

    def _visibility_of(self, dice: str) -> str:
        """A pasted `/gmroll` stays out of sight. Only a player with her own link has privacy."""
        if not is_whispered(dice):
            return PUBLIC
        if self.rights.is_referee:
            return SECRET
        return PRIVATE if self.rights.player and not is_blind(dice) else BLIND

    def _with_origin(self, resolved: Resolved, faces: Sequence[Any]) -> tuple[str, Resolved]:
        origin, remark = self.throws.origin_of(faces)
        if remark and remark not in resolved.remarks:
            resolved = resolved._replace(remarks=[*resolved.remarks, remark])
        return origin, resolved

    def _as_hers(self, resolved: Resolved, apply: bool) -> Resolved:
        """Plain dice may cite another's sheet beside her own, and then bear only her own name."""
        rights, keys = self.rights, resolved.sides[0]
        if apply:
            rights.check_applies()
        if isinstance(resolved.request, str) and len(keys) > 1 and (hers := rights.rollers(keys)):
            keys, title = tuple(one.key for one in hers), listed((one.name for one in hers), "and")
            resolved = resolved._replace(sides=(keys, ()), title=title)
        rights.check_rolls(keys)
        if self.action.visibility == PRIVATE:
            rights.check_private(keys)
        return resolved

    def roll(self, resolved: Resolved, apply: bool) -> Roll:
        plan, cause = resolved.plan(self.context), self._causes[-1] if self._causes else None
        if apply and cause is None:
            check_applies(self.context, plan)  # Before anyone is asked to throw real dice.
        with untraced(plan.subject.rule.function if isinstance(plan.subject, Call) else None):
            roll = self.throws.roll(plan, resolved.title, is_asked_for=cause is None)
            # A consequence that throws no dice is no roll: it only changes things.
            draft = cause if cause and not roll.faces else self._logged(plan, roll, resolved, cause)
        if apply and self.consequence(plan):
            self.apply(draft, plan, roll.result, resolved.sides, plain(tuple(roll.choices)))
        return roll

    def deal(self, resolved: Resolved) -> Roll:
        """One roll that puts several in order, of which the players see only that order.

        It is always the referee's, or its absence would tell them that someone is hidden.
        """
        plan = resolved.plan(self.context)
        roll = self.throws.roll(plan, resolved.title)
        self._logged(plan, roll, resolved, None, chance=False)["visibility"] = SECRET
        return roll

    def _logged(
        self, plan: Plan, roll: Roll, resolved: Resolved, cause: Draft | None, chance: bool = True
    ) -> Draft:
        origin = self.throws.origin
        if cause is None:
            origin, resolved = self._with_origin(resolved, roll.faces)
        draft = self.action.begin(
            ROLL,
            **roll.as_dict(),
            refers=cause and cause["id"],
            title=resolved.title,
            sides=list(map(list, resolved.sides)),
            cites=list(dict.fromkeys(resolved.cites)),
            dice=origin,
            dialect=resolved.dialect,
            winners=winners(plan, roll.outcome),
            **explained(roll.view(chance)),
        )
        if draft["visibility"] in (PUBLIC, PRIVATE) and self.context.tables.is_withheld(
            roll.request
        ):
            draft["visibility"] = SECRET
        if cause is None:
            self.action.remark(*resolved.remarks)
        return draft

    def check_knows(self, verb: str) -> None:
        if getattr(self.context.game.sheet, verb) is None:
            raise IllegalRequest(f"This campaign's game doesn't say how to {verb}.", _SET_BY_HAND)

    def by_hand(self, verb: str, member: Member, amount: int | str, request: str | None) -> int:
        """`hurt` or `heal`, by a number or by dice. Gives the number."""
        consequence = getattr(self.context.game.sheet, verb)
        title, own = (
            f"{verb.capitalize()} {member.name} by",
            {"request": request} if request else {},
        )
        draft = self.action.begin(
            CHANGE, title=f"{title} {amount}", sides=[[member.key], []], **own
        )
        if isinstance(amount, str):
            (dice,) = Resolver(self.context).resolve(amount, self.context.engine.reader.dialect)
            dice = dice._replace(title=draft["title"], sides=((member.key,), ()))
            draft["cites"] = list(dice.cites)  # Its words name them, and one may be hidden.
            roll = self.throws.roll(plan := dice.plan(self.context), dice.title)
            # Only a part, so it can't be overridden.
            self._part = self._logged(plan, roll, dice, draft)
            amount = int(amount_of(max(roll.outcome, 0)))
            draft["title"] = f"{title} {amount}"
        self.follow(draft, consequence, _InScene(self, member.key), amount)
        return amount

    def consequence(self, plan: Plan) -> Callable[[Aftermath], None] | None:
        call = plan.subject
        return (
            self.context.game.sheet.consequences.get(call.rule) if isinstance(call, Call) else None
        )

    def apply(
        self,
        draft: Draft,
        plan: Plan,
        result: Any,
        sides: Sequence[Sequence[str]],
        choices: Sequence[Any],
    ) -> None:
        check_applies(self.context, plan)
        consequence, call = self.consequence(plan), plan.subject
        assert consequence is not None and isinstance(call, Call)
        people = [[_InScene(self, key) for key in side] for side in sides]
        actor, opponent = (side[0] if len(side) == 1 else None for side in people)
        draft["applied"] = True
        aftermath = Aftermath(
            result, call.arguments, actor, opponent, sides=people, choices=choices
        )
        self.follow(draft, consequence, aftermath)

    def follow(self, cause: Draft, consequence: Callable[..., None], *arguments: Any) -> None:
        """Run the game's own code. The rolls that it makes refer to their cause."""
        self._causes.append(cause)
        try:
            if len(self._causes) > _DEEPEST:
                raise RecursionError("its consequences lead to each other without end")
            consequence(*arguments)
        except Exception as error:
            code = getattr(consequence, "__code__", None) or type(consequence).__call__.__code__
            blame(error, code.co_filename, code.co_firstlineno)
        finally:
            self._causes.pop()

    def change(self, key: str, character: dict[str, Any]) -> None:
        """It is logged with its own cause, so that overriding another roll can't take it back."""
        cause, latest = self._causes[-1], self.action.drafts[-1]
        is_theirs = latest is cause or latest is self._part
        is_theirs |= (latest["kind"], latest["refers"]) == (CHANGE, cause["id"])
        if not is_theirs and character != self.action.store.thing(CHARACTER, key):
            self.action.begin(
                CHANGE, refers=cause["id"], title=character["name"], sides=[[key], []]
            )
        self.action.put(CHARACTER, key, character)


def check_applies(context: Context, plan: Plan) -> None:
    sheet, call = context.game.sheet, plan.subject
    if not (isinstance(call, Call) and call.rule in sheet.consequences):
        what = call.rule.name if isinstance(call, Call) else "A plain roll"
        by_hand = Do("Hurt her by hand", "hurt") if sheet.hurt else _SET_BY_HAND
        raise IllegalRequest(f"{what} has no consequences to apply.", by_hand)


def winners(plan: Plan, outcome: Any) -> str:
    """An outcome that names a list of people, as a team's `a` does, stands for them."""
    call, name = plan.subject, plain(outcome)
    return call.teams.get(name, "") if isinstance(call, Call) and type(name) is str else ""


def amount_of(given: object) -> int | str:
    """A number of points, or dice for it."""
    if isinstance(given, str) and _DICE.match(given):
        return given
    try:
        return int(WholeNumber(0).read(given, Scope()))
    except Unfit as unfit:
        raise InvalidRequest(f"The amount {unfit} Dice such as `2d6` will do too.") from None


class _InScene(Character):
    def __init__(self, scene: Scene, key: str) -> None:
        self._scene, self._key, self._fields = scene, key, scene.context.fields
        self.name = self._member().name

    def _member(self) -> Member:
        found = self._scene.action.store.thing(CHARACTER, self._key)
        if found is None:
            raise IllegalRequest(f"{quoted(self._key)} is no longer in the party.")
        return Member(self._key, found["name"], found["fields"])

    def get(self, field: str, default: Any = None) -> Any:
        try:
            value = self[field]
        except NoValue:
            return default
        return default if value is None else value

    def __getitem__(self, field: str) -> Any:
        return MemberStats(self._member(), self._fields)[field]

    def set(self, **fields: Any) -> None:
        known = self._fields
        try:
            for word, value in fields.items():
                if (key := known.key(word)) in known.added and value is not None:
                    kind = known.declared[key].parameter.kind
                    checked = known.checked(key, value)
                    if type(checked) is bool:
                        checked = "yes" if checked else "no"  # As people write it on a sheet.
                    fields[word] = checked if type(checked) is not list else kind.write(value)
            after = updated(self._member(), known, known.read(fields))
        except InvalidRequest as error:
            raise IllegalRequest(
                f"That would take {self.name}'s sheet too far: {error.problem}"
            ) from None
        self._scene.change(self._key, {"name": self.name, "fields": after})

    def roll(self, rule: Rule[..., Any], /, **given: Any) -> Any:
        request = CampaignRequest(rule.name, [[self._member().key]], arguments=given)
        (resolved,) = Resolver(self._scene.context).bind(rule, OURS, request)
        return self._scene.roll(resolved, apply=True).result
