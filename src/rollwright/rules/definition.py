"""`@rule` makes a `Rule` of a function that takes `Dice`. With its arguments, that is a `Call`."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Concatenate, Generic, NoReturn, ParamSpec, Protocol, TypeVar, overload

from rollwright.errors import RollwrightError
from rollwright.rules.kinds import Person, Scope
from rollwright.rules.mistakes import blame, mistake
from rollwright.rules.parameters import Signature
from rollwright.rules.results import OUTCOME, identity, outcome_of
from rollwright.rules.sums import Notation, Sum, Summand
from rollwright.values import builtin
from rollwright.words import kebab, listed

P = ParamSpec("P")
R = TypeVar("R")
_USUAL_SCOPE = Scope()


class Caller(Protocol):
    """All that a rule must know of `Dice`, which are defined in terms of rules."""

    def follow(self, call: "Call", label: str = "") -> Any: ...


D = TypeVar("D", bound=Caller)


class Rule(Generic[P, R]):
    """A rule whose name starts with `_` is private: a sub-rule that no request can name."""

    def __init__(
        self,
        function: Callable[Concatenate[D, P], R],
        successes: Iterable[Any] | None = None,
        example: str = "",
        rulings: Iterable[str] = (),
        name: str = "",
        rows: Iterable[Any] = (),
    ) -> None:
        self.function: Callable[..., Any] = function
        if isinstance(successes, str):
            successes = [successes]
        self.successes = None if successes is None else tuple(successes)
        self.example, self.rulings = example, tuple(rulings)
        self.rows = tuple(rows)  # A table's outcomes, in order: no type hint lists them.
        self.is_public = bool(name) or not function.__name__.startswith("_")
        game = game_name(Path(function.__code__.co_filename), function.__globals__.get("GAME"))
        self.name = name or f"{game}.{kebab(function.__name__.strip('_'))}"
        self.__module__ = function.__module__
        self.__doc__ = inspect.getdoc(function) or ""

    @cached_property
    def signature(self) -> Signature:
        return Signature(self.function, self.name, self.example, self.is_public, self.successes)

    @cached_property
    def positional(self) -> tuple[str, ...]:
        """The parameters after `dice` that the function takes by position."""
        code = self.function.__code__
        return code.co_varnames[1 : code.co_argcount]

    @property
    def is_built_in(self) -> bool:
        """Whoever asks about it can't change it."""
        return str(self.function.__module__).startswith("rollwright.")

    def given(self, /, *args: P.args, **kwargs: P.kwargs) -> "Call":
        """This rule with its arguments, not rolled yet: a request, or a part of a sum."""
        return Call(self, self.signature.by_name(args, kwargs) if args else kwargs)

    def __call__(self, dice: Caller, /, *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            follow = dice.follow_rule  # type: ignore[attr-defined]  # An `Interpreter` has it.
        except AttributeError:
            if hasattr(dice, "follow"):  # An author's own `Dice`, in a test.
                return dice.follow(self.given(*args, **kwargs))  # type: ignore[no-any-return]
            raise TypeError(
                f"{self.name} takes `dice` first. Outside a rule, roll `.given(...)` instead"
            ) from None
        return follow(self, args, kwargs)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return f"<rule {self.name}>"

    def __reduce__(self) -> str:
        """By its name in its module, as a function is."""
        return self.function.__qualname__

    def succeeds(self, result: Any) -> bool | None:
        """None where success means nothing."""
        outcome = outcome_of(result)
        if self.successes is not None:
            return outcome in self.successes
        if type(outcome) is not bool and self.signature.hinted[OUTCOME] is bool:
            outcome = builtin(outcome)
        return outcome if isinstance(outcome, bool) else None

    def blame(self, error: Exception) -> NoReturn:
        code = self.function.__code__
        blame(error, code.co_filename, code.co_firstlineno)

    def mistake(self, problem: str) -> RollwrightError:
        return mistake(self.function, problem)


class Call(Sum):
    """A rule and its arguments. In a sum it stands for its outcome, which must be a number."""

    __slots__ = ("_complete", "_key", "given", "reason", "rule")
    term: str | None = None  # The field that it stands for in a sum, if its author has said.

    def __init__(self, rule: Rule[..., Any], given: Mapping[str, Any], reason: str = "") -> None:
        self.rule, self.given, self.reason = rule, given, reason
        self._key: Hashable = None
        self._complete: dict[str, Any] | None = None

    @property
    def parts(self) -> tuple[Summand, ...]:
        return (Summand(self),)

    def field(self, name: str) -> Sum:
        """A field of its result, as a term of a sum: `blow.given().field("damage")`."""
        return Sum(Summand(FieldCall(self.rule, self.given, name)))

    def read(self, scope: Scope) -> "Call":
        """The same call with each argument checked, and in the rule's own form."""
        call = Call.of_read(self.rule, self.rule.signature.read(self.given, scope))
        call.reason = self.reason
        return call

    @staticmethod
    def of_read(rule: Rule[..., Any], given: Mapping[str, Any]) -> "Call":
        """A call whose arguments have each been read already."""
        call = Call(rule, given)
        call._complete = rule.signature.complete(given)
        return call

    @property
    def arguments(self) -> dict[str, Any]:
        """Every argument, checked, with the defaults filled in."""
        if self._complete is None:
            signature = self.rule.signature
            self._complete = signature.complete(signature.read(self.given, _USUAL_SCOPE))
        return self._complete

    @property
    def text(self) -> str:
        """The request, in its canonical form."""
        reason = ["#", self.reason] if self.reason else []
        return " ".join([self.rule.name, *self.rule.signature.write(self.given), *reason])

    @property
    def teams(self) -> dict[str, str]:
        """For each list of people, those who have names. An outcome such as `a` stands for them."""
        return {
            name: listed((one for one in people if one.is_named), "and")
            for name, people in self.arguments.items()
            if isinstance(people, tuple) and people and isinstance(people[0], Person)
        }

    @property
    def remarks(self) -> tuple[str, ...]:
        """Those of the notation that it was given."""
        typed = (value for value in self.given.values() if isinstance(value, Notation))
        return tuple(dict.fromkeys(remark for dice in typed for remark in dice.expression.remarks))

    def __reduce__(self) -> tuple[Any, ...]:
        given = (self.rule, dict(self.given))
        return (FieldCall, (*given, self.term)) if self.term else (Call, (*given, self.reason))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Call):
            return self.key == other.key and self.term == other.term
        return super().__eq__(other)

    @property
    def key(self) -> Hashable:
        if self._key is None:
            # A private rule's arguments are taken as they come; a public rule's may be lists.
            given = self.arguments if self.rule.is_public else self.given
            self._key = self.rule, *given, identity(tuple(given.values()))
        return self._key

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.given.items())
        return f"{self.rule.name}.given({arguments})"


class FieldCall(Call):
    """It is found only among the parts of a sum."""

    def __init__(self, rule: Rule[..., Any], given: Mapping[str, Any], term: str) -> None:
        super().__init__(rule, given)
        self.term = term


@overload
def rule(function: Callable[Concatenate[D, P], R], /) -> Rule[P, R]: ...
@overload
def rule(
    *, successes: Iterable[Any] | None = None, example: str = "", rulings: Iterable[str] = ()
) -> Callable[[Callable[Concatenate[D, P], R]], Rule[P, R]]: ...
def rule(
    function: Any = None,
    /,
    *,
    successes: Iterable[Any] | None = None,
    example: str = "",
    rulings: Iterable[str] = (),
) -> Any:
    """Make a function a rule.

    `successes` are the outcomes that count as one, `example` is parameters to paste, and each
    ruling settles a passage of the rulebook.
    """
    if function is None:
        return lambda function: Rule(function, successes, example, rulings)
    return Rule(function)


def game_name(path: Path, chosen: object = None) -> str:
    """A game is named by `GAME` in its module, or else for its file."""
    name = chosen or (path.parent if path.stem == "__init__" else path).stem
    return "-".join(kebab(str(name)).replace(".", " ").split())
