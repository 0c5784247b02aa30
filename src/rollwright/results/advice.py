"""What the options of a choice are worth, and the guides that play best."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from rollwright.chatting import MESSAGE, chat_block
from rollwright.guiding.guide import Guide
from rollwright.probability.budget import Budget
from rollwright.probability.spread import Spread
from rollwright.request.plans import Plan
from rollwright.results.odds import Odds
from rollwright.results.portable import Portable
from rollwright.rules.choices import Offer, option_text
from rollwright.rules.definition import Call
from rollwright.rules.rerolls import RerollOffer
from rollwright.values import as_float, plain
from rollwright.views.advice import advice_lines, option_summary
from rollwright.workbench.aims import aiming, natural_aim, suits_every_result
from rollwright.workbench.conditions import people_in, source_of

_MOST_WITH_ODDS = 12
_KEPT, _MOST_BYTES_KEPT = 4, 30_000_000
_guides: dict[object, Guide] = {}  # Those used last. One that is in use is taken out.


@contextmanager
def guiding(plan: Plan, aim: Any, budget: Budget) -> Iterator[Guide | None]:
    """None for notation. A guide is kept for the next roll, so that it is solved only once."""
    call = plan.subject
    key = call, repr(aim), budget.memory
    if guide := _guides.pop(key, None):
        guide.budget.restart(budget.seconds)
    else:
        with aiming(aim, [source_of(call)], people_in(call)) as aimed:
            if isinstance(call, Call):
                guide = Guide(call, aimed, budget)
                if aimed and not suits_every_result(aimed, call.rule):
                    guide.look_over()  # So that it is refused whatever the dice show.
    yield guide
    if guide and guide.budget.kept < _MOST_BYTES_KEPT:
        _guides[key] = guide
        for old in list(_guides)[:-_KEPT]:
            _guides.pop(old, None)


class Advice(Portable):
    """`values` has what the `aim` is worth after each option, and `odds` the outcomes after each.

    With no aim there is no `best` and no value, and the odds are with the usual options after.
    A choice of dice, or of over 12 options, has odds only for the best.
    """

    def __init__(
        self,
        aim: str | None,
        best: Any,
        values: dict[Any, Fraction | float],
        spreads: dict[Any, Spread],
    ) -> None:
        self.aim, self.best, self.values, self._spreads = aim, best, values, spreads

    @property
    def odds(self) -> dict[Any, Odds]:
        return {option: Odds(spread) for option, spread in self._spreads.items()}

    def as_dict(self) -> dict[str, Any]:
        options = [
            {
                "option": plain(option),
                "value": as_float(self.values[option]) if self.values else None,
                "text": option_summary(
                    self.aim, self.values.get(option), self._spreads.get(option)
                ),
            }
            for option in self.values or self._spreads
        ]
        is_numeric = all(spread.is_numeric for spread in self._spreads.values())
        return {
            "aim": self.aim,
            "best": plain(self.best),
            "is_numeric": is_numeric,
            "options": options,
        }

    def __str__(self) -> str:
        return "\n".join(advice_lines(self.aim, self.best, self.values, self._spreads))

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        return chat_block(str(self), who, length)

    def __repr__(self) -> str:
        return f"<Advice for {self.aim}: {option_text(self.best)}>"


def advised(
    plan: Plan, faces: Sequence[Any], taken: Sequence[Any], offered: Offer, aim: Any, budget: Budget
) -> Advice:
    assert isinstance(plan.subject, Call)
    with guiding(plan, natural_aim(plan.subject.rule) if aim is None else aim, budget) as guide:
        assert guide is not None
        best, values = guide.weighed(faces, taken) if guide.aim else (None, {})
        are_many = isinstance(offered, RerollOffer) or len(offered.options) > _MOST_WITH_ODDS
        shown = [offered.usual if best is None else best] if are_many else offered.options
        spreads = {option: guide.odds(faces, taken, option) for option in shown}
        return Advice(guide.aim and guide.aim.text, best, values, spreads)
