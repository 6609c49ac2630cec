"""The tools' arguments. The schemas that the model sees are generated from these."""

from __future__ import annotations

import json
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from . import amounts, rules, wording
from .periods import YEARS
from .terms import MAX_TEXT, Cadence, Weekday


def _not_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _number(value: object) -> object:
    parsed = amounts.parse(value.strip()) if isinstance(value, str) else _not_bool(value)
    if parsed is None:
        raise ValueError("must be a plain number")
    return parsed


def _date(value: object) -> date:
    try:
        if (day := date.fromisoformat(str(value))).year in YEARS:
            return day
    except ValueError:
        pass
    raise ValueError("must be a date, as YYYY-MM-DD")


def _line(text: str) -> str:
    if not (line := wording.one_line(text)):
        raise ValueError("must not be blank")
    return line


def _small_object(value: dict[str, Any]) -> dict[str, Any]:
    if len(json.dumps(value, allow_nan=False, ensure_ascii=False).encode()) > 1000:
        raise ValueError("must be at most 1,000 characters as JSON")
    return value


def _weekday(value: object) -> object:
    return value.strip().lower()[:3] if isinstance(value, str) else value


Id = Annotated[int, BeforeValidator(_not_bool), Field(ge=1, lt=2**53)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_line)]
Name = Annotated[str, Field(pattern=r"^[\w.:-]{1,200}$")]
Day = Annotated[date, BeforeValidator(_date), WithJsonSchema({"type": "string", "format": "date"})]
Amount = Annotated[
    Decimal,
    BeforeValidator(_number),
    Field(ge=0, lt=amounts.LARGEST, decimal_places=18),
    WithJsonSchema({"type": "number"}),
]
Positive = Annotated[Amount, Field(gt=0)]
Object = Annotated[dict[str, Any], AfterValidator(_small_object)]
Quote = Annotated[Text, Field(description="The user's exact words from their current message")]


def about(text: str) -> Any:
    return Field(None, description=text)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        """Some models fill every optional argument with null or an empty value."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in (None, "", [], {})}


class Nothing(Arguments):
    model_config = ConfigDict(extra="ignore")


class TermArguments(Arguments):
    user_quote: Quote
    per_week: Annotated[Id, Field(le=7)] | None = about("Days a week, for weekly")
    days: list[Annotated[Weekday, BeforeValidator(_weekday)]] | None = about("Chosen days, for weekdays")
    due: Day | None = about("For once")
    starts: Day | None = None
    ends: Day | None = None
    target: Positive | None = about("At least this much a day, or a week if weekly")
    limit: Amount | None = about("At most this much a day, or a week if weekly")
    unit: Text | None = about("km, calls, USD")
    proof: Text | None = about("What counts as proof, in words")
    proof_tool: Name | None = None
    proof_args: Object | None = about("Strings may hold {date} {start} {end} {start_epoch} {end_epoch}")
    rule: Annotated[str, Field(max_length=rules.LONGEST)] | None = about(
        "On proof_tool's result: 'commits >= 1', 'sport = running and minutes >= 30'; "
        "with target or limit, a bare measure: 'sum(amount)'"
    )
    data_decides: bool | None = about("Short data is a miss; only if the user says so")
    consequence: Text | None = about("What happens on a miss, in the user's words")
    enforcer_tool: Name | None = about("The tool that carries it out")
    enforcer_args: Object | None = about("Its exact arguments, if not a plain payment")
    max_amount: Positive | None = about("Paid per miss")
    currency: Annotated[str, Field(pattern=r"^([A-Za-z]{3,7}|[$€£])$")] | None = None
    pay_to: Text | None = None
    silence_is_miss: bool | None = about("Only if the user says so")

    def terms(self) -> dict[str, Any]:
        names = (*TermArguments.model_fields, "what", "cadence")
        given = {name: getattr(self, name) for name in names if name != "user_quote"}
        return {
            name: tuple(value) if name == "days" else value
            for name, value in given.items()
            if value is not None
        }


class Add(TermArguments):
    what: Text = Field(description="Short name, such as 'Stretch' or 'No alcohol'")
    cadence: Cadence


class Change(TermArguments):
    id: Id
    what: Text | None = None
    cadence: Cadence | None = None
    remove: list[
        Literal["ends", "due", "target", "limit", "proof", "proof_tool", "consequence", "enforcer_args"]
    ] = []
    pause_from: Day | None = None
    pause_until: Day | None = about("Inclusive")
    resume: bool = False
    unlock: bool = Field(False, description="Within 24 hours of locking")


class Result(Arguments):
    id: Id
    kept: bool | None = None
    amount: Amount | None = about("Adds to the day's total")
    total: bool = Field(False, description="amount replaces the day's total")
    skip: bool = Field(False, description="A day off")

    @model_validator(mode="after")
    def _says_something(self) -> Result:
        if self.kept is None and self.amount is None and not self.skip:
            raise ValueError("needs kept, amount or skip")
        return self


class Record(Arguments):
    results: list[Result] = Field(max_length=500)
    day: Text = Field("today", description="today, yesterday or YYYY-MM-DD")
    user_quote: Quote


class Drop(Arguments):
    id: Id
    user_quote: Quote


class Lock(Drop):
    until: Day = Field(description="Within 90 days")


class Prove(Arguments):
    id: Id
    source_tool: Name | None = None
    evidence: Text | None = about("Copied from that tool's result")


class Enforced(Arguments):
    id: Id
    source_tool: Name
    evidence: Text


class CheckIn(Nothing):
    send_now: bool = Field(False, description="Do not wait for proofs")
