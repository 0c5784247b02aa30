"""Every error that a user can cause. Each `code` is stable; the messages may improve."""

from typing import Any, ClassVar

from rollwright.chatting import MESSAGE, chat_block
from rollwright.remedies import Remedy, Terms, no_terms, python_terms, remedy_json, sentence
from rollwright.words import counted, dice_named, printable

_NEEDED = ("die", "count", "throw", "label", "takes_total")
_WORDS = ("code", "message", "problem", "remedies")


class RollwrightError(Exception):
    """Made of sentences that say what is wrong, and of remedies. A None among them is skipped."""

    code: ClassVar[str] = "error"
    is_missing = False  # True only of a file that is not there.

    @property
    def problem(self) -> str:
        """What is wrong, in words that suit any front end."""
        parts = (part for part in self.args if not isinstance(part, Remedy | None))
        return " ".join(map(str, parts))

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        return tuple(part for part in self.args if isinstance(part, Remedy))

    def __str__(self) -> str:
        return message(self, python_terms) if self.remedies else self.problem

    def as_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"code": self.code, "message": str(self)}
        if self.remedies:
            found |= {"problem": self.problem, "remedies": list(map(remedy_json, self.remedies))}
        return {"error": found | self._details()}

    def markdown(self, *, who: str | None = None, length: int = MESSAGE) -> str:
        """The message, safe to post in a chat."""
        return chat_block(message(self), who, length)

    def _details(self) -> dict[str, Any]:
        return {}


def message(error: RollwrightError, terms: Terms = no_terms) -> str:
    """The remedies go on from the problem's first line: its others point at a place."""
    if not error.remedies:
        return str(error)
    first, *others = error.problem.split("\n")
    advice = (sentence(remedy, terms) for remedy in error.remedies)
    return "\n".join([" ".join([first, *advice]), *others])


def error_json(error: RollwrightError, terms: Terms = no_terms) -> dict[str, Any]:
    """Its JSON, with the message in a front end's terms."""
    return {"error": error.as_dict()["error"] | {"message": message(error, terms)}}


def details(error: RollwrightError) -> dict[str, Any]:
    """What its JSON has beside its code and its words."""
    return {key: part for key, part in error.as_dict()["error"].items() if key not in _WORDS}


class InvalidRequest(RollwrightError):
    """The request can't be read: an unknown rule or parameter, or a value of the wrong kind."""

    code = "invalid-request"


class UnknownWord(InvalidRequest):
    """A bare `word` that is no value of any parameter. In a campaign it may be a name mistyped."""

    word: str


class AmbiguousRequest(RollwrightError):
    """The request could mean several things."""

    code = "ambiguous-request"


class IllegalRequest(RollwrightError):
    """The request can be read, but the game's rules or arithmetic forbid it."""

    code = "illegal-request"


class InvalidNotation(InvalidRequest):
    """Dice notation that can't be read. `place` is the index of the character at fault."""

    code = "invalid-notation"

    def __init__(self, fault: str, text: str, place: int, *remedies: Remedy | None) -> None:
        super().__init__(fault, text, place, *remedies)
        self.fault, self.text, self.place = fault, text, place

    def _details(self) -> dict[str, Any]:
        return {"place": self.place}

    @property
    def problem(self) -> str:
        from unicodedata import east_asian_width

        if not self.text.strip():
            return self.fault
        start = max(0, self.place - 40)
        before = ("..." if start else "") + printable(self.text[start : self.place])
        after = printable(self.text[self.place : self.place + 30])
        more = "..." if len(self.text) > self.place + 30 else ""
        width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in before)
        return f"{self.fault}\n  {before}{after}{more}\n  {' ' * width}^"


class AmbiguousNotation(InvalidNotation):
    """Notation that is likely to be misread, because other tools give it other meanings."""

    code = "ambiguous-notation"


class InvalidFaces(RollwrightError):
    """A typed-in face that the die doesn't have, or faces left over."""

    code = "invalid-faces"


class NeedFaces(RollwrightError):
    """Too few faces were typed in. Says what to throw next: ask for it, and call again."""

    code = "need-faces"

    def __init__(
        self,
        die: str,
        count: int,
        label: str,
        takes_total: bool,
        symbols: tuple[str, ...] = (),
        total_of: str = "",
    ) -> None:
        super().__init__(die, count, label, takes_total, symbols, total_of)
        self.die, self.count, self.label, self.takes_total = die, count, label, takes_total
        self.symbols = symbols  # The faces of a symbol die, which its name doesn't tell.
        self.total_of = total_of  # Exploding dice, such as `2d10!-1`, whose total would do instead.

    def _details(self) -> dict[str, Any]:
        found = {key: getattr(self, key) for key in _NEEDED}
        found |= {"total_of": self.total_of} if self.total_of else {}
        return found | ({"symbols": list(self.symbols)} if self.symbols else {})

    @property
    def throw(self) -> str:
        """The dice to throw, such as `2d10`."""
        return self.die if self.count == 1 else dice_named(self.count, self.die)

    @property
    def problem(self) -> str:
        why = f" ({self.label})" if self.label else ""
        return f"Too few faces. Throw {self.throw}{why}, and add {counted(self.count, 'face')}."


class InvalidChoice(RollwrightError):
    """An option that the rule doesn't offer, or choices left over."""

    code = "invalid-choice"


class PastLimit(RollwrightError):
    """The request is larger than a stated limit."""

    code = "past-limit"


class PastBudget(RollwrightError):
    """Exact odds, or a simulation, would take more time or memory than is allowed."""

    code = "past-budget"


class InvalidFile(RollwrightError):
    """A file that can't be read or written, or whose contents are ambiguous."""

    code = "invalid-file"

    @classmethod
    def missing(cls, *parts: str | Remedy) -> "InvalidFile":
        """There is no such file, which a program may want to put right by making one."""
        error = cls(*parts)
        error.is_missing = True
        return error

    def _details(self) -> dict[str, Any]:
        return {"is_missing": True} if self.is_missing else {}


class CampaignBusy(InvalidFile):
    """Another program has held the campaign's file for too long. Trying again may work."""

    code = "campaign-busy"


class Forbidden(RollwrightError):
    """At a shared table, something that only the referee may do."""

    code = "forbidden"


class Conflict(RollwrightError):
    """At a shared table, a call that is over, or an idempotency key used for another request."""

    code = "conflict"


class BrokenRule(RollwrightError):
    """A mistake by a rule's author. The message names the file and line."""

    code = "broken-rule"
