"""The bodies that the API takes. Only their shape is checked here: the library reads the rest."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rollwright.campaign.characters.names import WholeName
from rollwright.campaign.requests.request import CampaignRequest
from rollwright.errors import InvalidRequest
from rollwright.remedies import Give
from rollwright.web.answers import PAGES_OWN
from rollwright.web.replies import Refusal

# JSON has one kind of number, so 3.0 is as whole as 3.
Integer = Annotated[
    int, BeforeValidator(lambda n: int(n) if type(n) is float and n.is_integer() else n)
]
Value = Integer | str | bool
OneOrMore = str | Integer | list[Value]

_EXACT = Field(
    False,
    description="Take only a whole name, of someone who is in the party.",
    json_schema_extra=PAGES_OWN,
)
_REPLACE = Field(True, description="If false, a name that is in use is a `conflict`.")
HIDDEN = "Keep it from the players, in the same action. False leaves a hidden table hidden."
Aim = str | dict[str, float | str]
_AIM = Field(None, description="`success`, `highest`, `lowest:FIELD`, or what outcomes are worth.")
_EITHER = ("request", "rule")
_PARTS = ("sides", "attributes", "arguments", "reason")
_ONE_OF_THEM: dict[str, Any] = {"oneOf": [{"required": [key]} for key in _EITHER]}
_ROLLS: list[Any] = [
    {"request": "4d6kh3", "who": "Ann"},
    {"request": "2d6+3", "faces": [4, 5]},
    {"rule": "attribute", "sides": [["Myra"]], "attributes": ["dex"]},
]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def options(self) -> dict[str, Any]:
        """The keywords of the seat's method."""
        return self.model_dump(exclude_none=True)


class RequestBody(Body):
    """A line of text as `request`, or the same in parts: `rule` and the keys after it."""

    model_config = ConfigDict(json_schema_extra=_ONE_OF_THEM)

    request: str = Field("", examples=["4d6kh3", "olde.check stat=9 challenge=hard"])
    rule: str = Field("", description="A rule or a saved request, in place of `request`.")
    sides: list[list[str] | dict[str, list[str]]] = Field(
        [], description="Who rolls, and against whom. A side may map names to their attributes."
    )
    attributes: list[str] = Field([], description="For those who have none of their own.")
    arguments: dict[str, OneOrMore | dict[str, Value]] = {}
    reason: str = Field("", description="For the log. In a `request`, it follows `#`.")
    dialect: str | None = Field(None, description="roll20, foundry or avrae.")

    def options(self) -> dict[str, Any]:
        options, given = super().options(), self.model_fields_set
        parts = {key: options.pop(key) for key in ("rule", *_PARTS)}
        if len(given.intersection(_EITHER)) != 1:
            raise Refusal(400, "malformed", "`request` is missing, or `rule` is given beside it.")
        if "request" in given and any(parts.values()):
            raise InvalidRequest(
                "`sides`, `attributes`, `arguments` and `reason` go with a `rule`."
            )
        return options if "request" in given else {**options, "request": CampaignRequest(**parts)}


class ActionBody(Body):
    # It picks the seat that acts, so it is no keyword of the seat's method.
    who: str | None = Field(
        None, max_length=100, description="Whom to name in the log.", exclude=True
    )


class ThrowingBody(ActionBody):
    faces: list[Integer | str | dict[str, Any]] | str | None = Field(
        None, description="Real dice, in the order thrown. Too few give the error `need-faces`."
    )


class AnswerBody(ThrowingBody):
    choices: list[Any] | str | None = Field(
        None, description="Options to take. Past the last, it waits: the error `need-choice`."
    )


class ChooseBody(ThrowingBody):
    option: Any = Field(
        description="One of the `options`, or the `pick` of each die.", examples=["push"]
    )


class SettleBody(ThrowingBody):
    aim: Aim | None = _AIM


class BudgetBody(Body):
    budget: float | None = Field(None, description="Seconds, up to 10.")


class AdviceBody(BudgetBody):
    aim: Aim | None = _AIM


class TypedBody(RequestBody):
    character: str | None = Field(None, description="`me`, who makes a roll that names nobody.")


class RollBody(AnswerBody, TypedBody):
    model_config = ConfigDict(json_schema_extra={**_ONE_OF_THEM, "examples": _ROLLS})

    visibility: Literal["public", "secret", "blind", "private"] = "public"
    variables: dict[str, Integer | float | str] | None = None
    apply: bool = Field(False, description="Let it change the characters, if you may.")
    times: Integer = Field(1, description="Roll it so many times, in one action.")
    seed: Integer | None = Field(None, description="The referee's: make the dice repeatable.")
    aim: Aim | None = _AIM


class CallBody(RequestBody):
    characters: list[str] = Field([], description="Each gets a call for this request.")
    visibility: Literal["public", "blind", "private"] = "public"
    apply: bool = Field(False, description="Let it change the characters when it is answered.")
    exact: bool = _EXACT

    def options(self) -> dict[str, Any]:
        options = super().options()
        names = map(WholeName if options.pop("exact") else str, self.characters)
        return {**options, "characters": list(names)}


class CancelBody(Body):
    key: str = Field(min_length=1, max_length=200, description="The action's `Idempotency-Key`.")


class WhichBody(ActionBody):
    entry: Integer | None = Field(None, description="Its `id`. By default, the last.")


class ApplyBody(WhichBody, ThrowingBody):
    pass


class OverrideBody(ApplyBody):
    outcome: Value | None = None
    fields: dict[str, OneOrMore] = {}
    why: str = ""
    apply: bool = False


class OutcomeBody(Body):
    entry: Integer | None = None
    outcome: Value | None = None


class OneBody(ActionBody):
    name: str = Field(examples=["Myra"])
    exact: bool = _EXACT

    @property
    def whom(self) -> str:
        return WholeName(self.name) if self.exact else self.name


class NamedBody(ActionBody):
    name: str | list[str] = Field(examples=["Myra"], description="One character, or several.")
    exact: bool = _EXACT

    @property
    def whom(self) -> str | list[str]:
        as_meant = WholeName if self.exact else str
        return as_meant(self.name) if isinstance(self.name, str) else list(map(as_meant, self.name))


class CopyBody(OneBody):
    copies: Integer = Field(1, description="How many to add.")


class RenameBody(OneBody):
    to: str = Field(examples=["Myra Bee"])


class EndConditionBody(NamedBody):
    condition: str = Field(examples=["prone"])


class ConditionBody(EndConditionBody):
    rounds: Integer | None = Field(None, description="It lasts through so many of her turns.")


class NextTurnBody(ThrowingBody):
    pass


class RemoveFromTurnsBody(ActionBody):
    characters: str | list[str] = Field(
        examples=[["Myra", "Gruff"]], description="Characters or teams."
    )


class TurnsBody(ThrowingBody):
    characters: str | list[str] | None = Field(None, description="Characters or teams.")
    by: str | None = Field(None, description="A request that each rolls, or `hand` for as named.")
    scores: dict[str, Integer] | None = Field(None, description="For those who don't roll.")


class MoveInTurnsBody(OneBody):
    place: Integer = Field(description="The first is 1.", examples=[1])


class NoteBody(ActionBody):
    text: str = Field(examples=["They camp by the ford."])
    visibility: Literal["public", "secret", "private"] = "public"


class PlayerNameBody(Body):
    name: str = Field(examples=["Ann"])


class PlayerBody(PlayerNameBody):
    characters: list[str] | None = Field(None, examples=[["Myra"]])


class ClaimBody(Body):
    characters: list[str] = Field(examples=[["Myra"]])


class AllowBody(Body):
    sheets: bool | None = Field(None, description="Players may change their own characters.")
    apply: bool | None = Field(None, description="Players may apply their own rolls.")


class AmountBody(NamedBody, ThrowingBody):
    amount: Integer | str = Field(description="A number, or dice.", examples=[5, "2d6"])


class CharacterBody(NamedBody):
    fields: dict[str, Value | None] = Field({}, description="A null takes a field away.")
    new: bool = Field(False, description="Add her, even if her name is a part of another's.")


class TableNameBody(ActionBody):
    name: str = Field(examples=["weather"])


class HideTableBody(TableNameBody):
    hidden: bool = True


class RowsBody(TableNameBody):
    replace: bool = _REPLACE
    hidden: bool = Field(False, description=HIDDEN)
    rows: list[list[str]] = Field(
        description="The cells, with the header first.",
        examples=[[["d6", "Weather"], ["1-4", "Fair"], ["5-6", "Rain"]]],
    )


class SavedBody(ActionBody):
    name: str = Field(examples=["fireball"])
    request: str | None = Field(description="A null forgets it.", examples=["8d6"])
    replace: bool = _REPLACE
    dialect: str | None = None


class HouseBody(ActionBody):
    rules: dict[str, Value | None] = Field(description="A null ends a house rule.")


class GameBody(Body):
    game: str = Field(examples=["exp-classic"])


class RoleBody(Body):
    model_config = ConfigDict(
        json_schema_extra={"anyOf": [{"required": ["role"]}, {"required": ["player"]}]}
    )

    role: Literal["referee", "player"] = "player"
    player: str | None = Field(None, description="One who has her own link, to replace only that.")

    def options(self) -> dict[str, Any]:
        if "role" not in self.model_fields_set and self.player is None:
            raise Refusal(400, "malformed", "`role` is missing.")
        return super().options()


class QuestionBody(Body):
    of: str | None = Field(None, description="A field of the result, other than the outcome.")
    aim: Aim | None = _AIM
    variables: dict[str, Integer | float | str] | None = None
    page: bool | None = Field(
        None,
        description="Add `page`, with the CSV of this very answer.",
        json_schema_extra=PAGES_OWN,
    )


class SolvedBody(QuestionBody, BudgetBody):
    given: OneOrMore | dict[str, OneOrMore] | None = Field(
        None, description="Only when the outcome, or each field that is named, is one of these."
    )


class OddsBody(SolvedBody, TypedBody):
    policy: bool | None = Field(None, description="With an `aim`, give the best play too.")

    def options(self) -> dict[str, Any]:
        if self.policy and self.aim is None:  # An empty one would say that there is no choice.
            aimed = Give("Give one", {"aim": "success"})
            raise InvalidRequest("A policy is the best play for an aim.", aimed)
        return super().options()


class ForecastBody(TypedBody, BudgetBody):
    pass


class SweepBody(SolvedBody, TypedBody):
    request: str = Field("", examples=["olde.check"])
    vary: dict[str, OneOrMore | None] = Field(
        examples=[{"stat": "6..12", "challenge": "easy,hard"}]
    )
    outcome: OneOrMore | None = None
    mean: str | None = None
    measure: list[str] | str | None = Field(None, description="Several, such as `median=damage`.")


class FindBody(SolvedBody, TypedBody):
    request: str = Field("", examples=["olde.check stat=9"])
    vary: dict[str, OneOrMore | None] = Field(examples=[{"challenge": "2..20"}])
    outcome: OneOrMore | None = None
    chance: float | str | None = Field(None, examples=["60%"])
    mean: float | str | None = None


class CompareBody(SolvedBody):
    requests: list[str] = Field(examples=[["2d6", "d12"]])
    character: str | None = None
    vary: dict[str, OneOrMore | None] | None = None
    dialect: str | None = None


class SimulateBody(QuestionBody, TypedBody):
    n: Integer | None = None
    seed: Integer | None = None
