"""The view of a roll: its story put into words, once, for text, chat and the page to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from rollwright.request.chances import Chance
from rollwright.rolling.steps import Chosen, Reason, Story, Throw
from rollwright.values import plain, shown, worded
from rollwright.views.working import verdict, worked
from rollwright.words import capital, leading, printable


@dataclass(slots=True)
class Line:
    """A throw's row if it has `dice`, and else a sentence."""

    depth: int
    text: str
    dice: str | None = None
    working: str = ""
    verdict: str = ""

    def go_on(self, clause: str, glue: str = ", ") -> None:
        self.verdict += glue + clause if self.verdict else clause


class RollView(NamedTuple):
    """The lines that are rows stand for the story's throws, one each and in their order."""

    title: str
    lines: Sequence[Line]
    closing: str
    chance: str

    @classmethod
    def from_json(cls, view: Mapping[str, Any]) -> "RollView":
        """As a roll that waits stores it."""
        return cls(**{**view, "lines": tuple(Line(**line) for line in view["lines"])})


def roll_view(story: Story, chance: Chance | None = None) -> RollView:
    deciding = _deciding_throw(story)
    title = said(story.title) if story.title else story.rule
    lines = _lines(story, 0, deciding)
    return RollView(title, lines, _closing(story, deciding), str(chance or ""))


def waiting_view(story: Story, question: str) -> RollView:
    """Of a roll that has stopped at a choice."""
    return RollView(
        said(story.title) if story.title else story.rule, tuple(_lines(story, 0)), question, ""
    )


def extras(result: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The fields of a result, as JSON has it, that add anything to its outcome."""
    return [
        (name.replace("_", " "), value)
        for name, value in result.items()
        if name != "outcome" and value not in (0, None, "", "none", [])
    ]


def said(reason: Reason) -> str:
    if not reason.values and not reason.fields:
        return printable(reason.template)
    fields = {name: shown(value) for name, value in reason.fields.items()}
    try:
        text = reason.template.format(*reason.values, **fields)
    except (ValueError, TypeError, AttributeError):  # The template formats a field as a number.
        text = reason.template.format(*reason.values, **reason.fields)
    return printable(text)


def _deciding_throw(story: Story) -> Throw | None:
    """The throw whose margin is that of the whole roll."""
    if story.success is None or story.conclusion:
        return None
    tested = [step for step in story.steps if isinstance(step, Throw) and step.target]
    outcome = plain(getattr(story.result, "outcome", story.result))
    if len(tested) != 1 or (story.rule and outcome not in ("success", "failure", True, False)):
        return None
    target = tested[0].target
    return tested[0] if target and target.passed == story.success else None


def _lines(story: Story, depth: int, deciding: Throw | None = None) -> list[Line]:
    lines: list[Line] = []
    for step in story.steps:
        if isinstance(step, Throw):
            judged = verdict(step.target, step is not deciding) if step.target else ""
            lines.append(Line(depth, printable(step.label), step.dice, worked(step), judged))
        elif isinstance(step, Story):
            lines += _nested(step, depth)
        elif isinstance(step, Chosen):
            label = leading(printable(step.label) or "Choice")
            lines.append(Line(depth, f"{label} {_sentence(capital(step.text))}"))
        elif step.template[:1].islower() and lines and lines[-1].dice is not None:
            lines[-1].go_on(said(step))
        else:
            lines.append(Line(depth, said(step)))
    return lines


def _nested(story: Story, depth: int) -> list[Line]:
    """A sub-rule of one throw is one row. One of more throws stands under a heading."""
    heading = printable(story.label) or (said(story.title) if story.title else "")
    lines = _lines(story, depth + bool(heading))
    rows = [line for line in lines if line.dice is not None]
    outcome = getattr(story.result, "outcome", story.result)
    ending = _conclusion(story)
    if len(rows) == 1:
        rows[0].depth, rows[0].text = depth, printable(story.label) or rows[0].text or heading
        if isinstance(outcome, Enum) and not ending:
            rows[0].go_on(_words(outcome), ": ")
    else:
        if isinstance(outcome, Enum) and heading and not ending:
            ending = f"{capital(_words(outcome))}."
        lines[:0] = [Line(depth, heading)] if heading else []
    return [*lines, Line(depth + bool(heading), ending)] if ending else lines


def _conclusion(story: Story) -> str:
    if story.conclusion is None:
        return ""
    fields = story.conclusion.fields
    worded = {name: _words(value) for name, value in fields.items() if isinstance(value, Enum)}
    text = said(story.conclusion._replace(fields={**fields, **worded}))
    names_someone = story.conclusion.template.startswith("{}")
    return _sentence(text if names_someone else capital(text))


def _closing(story: Story, deciding: Throw | None) -> str:
    if story.conclusion or (not story.rule and story.success is None):
        return _conclusion(story)
    outcome = getattr(story.result, "outcome", story.result)
    if not story.rule or isinstance(outcome, bool):
        text = "Success" if story.success else "Failure"
    elif isinstance(outcome, Enum) or outcome in ("success", "failure"):
        text = capital(_words(outcome))
    else:
        text = f"Result: {shown(outcome)}"
    if deciding and deciding.target and deciding.target.margin:
        text += f" by {abs(deciding.target.margin)}"
    others = extras(plain(story.result)) if hasattr(story.result, "outcome") else []
    return _sentence("; ".join([text, *(f"{name} {worded(value)}" for name, value in others)]))


def _words(outcome: Any) -> str:
    return shown(outcome).replace("-", " ")


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
