"""A roll that waits for a choice, and the advice on it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from rollwright import limits
from rollwright.chatting import MESSAGE
from rollwright.errors import InvalidChoice, InvalidRequest, RollwrightError
from rollwright.formats.explanation import explanation
from rollwright.probability.budget import Budget
from rollwright.request.plans import Plan
from rollwright.results.portable import Portable
from rollwright.results.roll import Roll, faces_json
from rollwright.rolling.choosers import Chooser, Unchosen, ask
from rollwright.rolling.sources import (
    PRIVATE_BITS,
    Bits,
    Continued,
    Typed,
    Watched,
    seeded_bits,
    split_faces,
)
from rollwright.rolling.steps import Story
from rollwright.values import plain
from rollwright.views.roll import RollView, waiting_view
from rollwright.words import leading, listed, printable, quoted

if TYPE_CHECKING:
    from rollwright.results.advice import Advice
    from rollwright.rules.choices import Offer
    from rollwright.rules.rerolls import RerollOffer

_MOST_LISTED = 12


class Sitting(NamedTuple):
    """What a roll needs to go on. `faces` are those so far or, of real dice, all those typed."""

    plan: Plan
    faces: Any
    is_real: bool
    seed: int | None
    bits: Bits | None  # None for the private generator, which must not be copied.
    most: int
    seconds: float
    memory: int

    def played(self, choices: Sequence[Any], players: Any = None) -> Roll:
        """Past the `choices`, it asks, unless there are `players` to take over."""
        if self.is_real:
            source: Typed | Continued = Typed(self.faces, self.most)
        elif self.seed is not None:
            source = Continued((), seeded_bits(self.seed), self.most)
        else:
            source = Continued(self.faces, self.bits or PRIVATE_BITS, self.most)
        chooser = Chooser(choices, players(source.faces) if players else ask)
        roll = self.told(source, chooser)
        chooser.finish()
        if isinstance(source, Typed):
            source.finish()
        return roll

    def told(self, source: Watched, chooser: Chooser) -> Roll:
        try:
            story = self.plan.tell(source, chooser)
        except Unchosen as stop:
            so_far = stop.story, tuple(chooser.taken), tuple(source.faces), source.names
            pause = Pause(self._replace(faces=source.given), stop.offered, *so_far)
            raise NeedChoice(pause) from None
        return Roll(self.plan, story.result, source.faces, (story, source.names), chooser.taken)


class Pause(NamedTuple):
    """A roll as it stands at a choice. `dice` names the die of each face."""

    sitting: Sitting
    offered: "Offer"
    story: Story
    choices: tuple[Any, ...]
    faces: tuple[Any, ...]
    dice: Sequence[str]


def listed_choices(choices: Any) -> list[Any]:
    """A list, or text with commas between the options."""
    if type(choices) is str:
        from rollwright.workbench.ranges import entries

        return entries(choices) if choices.strip() else []
    if not isinstance(choices, Iterable) or isinstance(choices, Mapping | bytes | str | set):
        raise InvalidChoice(f'Choices are a list, such as ["push"], not {quoted(choices)}.')
    return list(islice(choices, limits.DICE))


def seconds_in(budget: object) -> float:
    if isinstance(budget, bool) or not isinstance(budget, int | float) or not budget > 0:
        raise InvalidRequest(f"A budget is a number of seconds above 0, not {quoted(budget)}.")
    return min(budget, 1e12)


class NeedChoice(Portable, RollwrightError):
    """The roll has come to a choice, and none is left of those given. `answer` goes on with it."""

    code = "need-choice"
    # In a campaign: that of the stored roll, and the entries of those made with it that have ended.
    id: str | None = None
    entries: tuple[Any, ...] = ()

    request: str
    label: str
    usual: Any
    faces: tuple[Any, ...]
    choices: tuple[Any, ...]

    def __init__(self, pause: Pause) -> None:
        super().__init__(pause)
        self._pause, self.request = pause, pause.sitting.plan.subject.text
        self.label, self.usual = pause.offered.label, pause.offered.usual
        self.faces, self.choices = pause.faces, pause.choices

    @property
    def options(self) -> tuple[Any, ...]:
        return self._pause.offered.options

    @property
    def problem(self) -> str:
        from rollwright.rules.choices import option_text

        asked = leading(printable(self.label) or "There is a choice.")
        if dice := self._of_dice():
            faces = " ".join(str(part) for _, _, part in dice.free)
            some = "any" if dice.reroll.most is None else f"up to {dice.reroll.most}"
            return f"{asked} Pick {some} of `{faces}` to throw again, or `none`."
        texts = [quoted(option_text(option)) for option in self.options[:_MOST_LISTED]]
        others = ["another"] * (len(self.options) > _MOST_LISTED)
        return f"{asked} Choose {listed([*texts, *others])}."

    def answer(self, option: Any, *, faces: Any = ()) -> Roll:
        """Go on with the same dice. With real dice, `faces` are any that are thrown next."""
        sitting = self._pause.sitting
        more = split_faces(faces) if isinstance(faces, str) else list(faces)
        if more and not sitting.is_real:
            raise InvalidRequest("This roll isn't of real dice, so it takes no `faces`.")
        return sitting._replace(faces=[*sitting.faces, *more]).played([*self.choices, option])

    def advice(self, aim: Any = None, *, budget: float | None = None) -> "Advice":
        """What each option is worth with best play after it. The aim is success, unless given."""
        from rollwright.results.advice import advised

        sitting, offered = self._pause.sitting, self._pause.offered
        seconds = sitting.seconds if budget is None else min(seconds_in(budget), sitting.seconds)
        allowed = Budget(seconds, memory=sitting.memory)
        return advised(sitting.plan, self.faces, self.choices, offered, aim, allowed)

    def view(self) -> RollView:
        return waiting_view(self._pause.story, self.problem)

    def explain(self) -> str:
        """The story so far, and the question."""
        return explanation(self.view())

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        from rollwright.formats.chat import message

        return message(self.view(), "", who, length)

    def __repr__(self) -> str:
        return f"<NeedChoice {self.request}: {self.label}>"

    def _details(self) -> dict[str, Any]:
        from rollwright.rules.choices import option_text
        from rollwright.views.steps import steps_json

        if (dice := self._of_dice()) is None:
            offered = {"options": plain(self.options), "texts": [*map(option_text, self.options)]}
        else:
            free = [{"die": die, "face": face, "pick": part} for die, face, part in dice.free]
            offered = {"dice": free, "most": dice.reroll.most}
        return {
            "request": self.request,
            "label": self.label,
            **offered,
            "usual": plain(self.usual),
            "faces": faces_json(self._pause.dice, self.faces),
            "choices": plain(self.choices),
            "steps": steps_json(self._pause.story),
        }

    def _of_dice(self) -> "RerollOffer | None":
        """The offer, if it is of dice to throw again."""
        from rollwright.rules.rerolls import RerollOffer

        return offered if isinstance(offered := self._pause.offered, RerollOffer) else None
