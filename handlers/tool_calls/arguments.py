"""The tools' arguments. The schemas that the model sees are generated from these."""

from __future__ import annotations

import json
import re
from datetime import date, time
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from ...core import conditions, settings
from ...display import wording
from ...terms import MAX_TEXT, Cadence
from ...tooldata.mapped import proof_map
from ...values import amounts
from ...values.periods import YEARS, Weekday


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


def _small_object(value: dict[str, Any], most: int = 1000) -> dict[str, Any]:
    if len(json.dumps(value, allow_nan=False, ensure_ascii=False).encode()) > most:
        raise ValueError(f"must be at most {most:,} characters as JSON")
    return value


def _clock(value: object) -> time:
    try:
        return settings.clock(str(value))
    except ValueError:
        raise ValueError("must be a time, as HH:MM") from None


def _hour(value: object) -> str:
    """It stays text until the time is known, which "+120" and "now" go by."""
    text = str(value).strip().lower().replace("24:00", "00:00")
    return text if re.fullmatch(r"now|\+[0-9]{1,4}", text) else f"{_clock(text):%H:%M}"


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
Step = Annotated[
    Decimal,
    BeforeValidator(_number),
    Field(lt=amounts.LARGEST, decimal_places=18),
    WithJsonSchema({"type": "number"}),
]
Positive = Annotated[Amount, Field(gt=0)]
Object = Annotated[dict[str, Any], AfterValidator(_small_object)]
Map = Annotated[dict[str, Any], AfterValidator(partial(_small_object, most=proof_map.LONGEST))]
Clock = Annotated[time, BeforeValidator(_clock), WithJsonSchema({"type": "string"})]
Quote = Annotated[Text, Field(description="Exact words from the user's current message")]
Hour = Annotated[str, BeforeValidator(_hour)]
Clocks = Annotated[list[Clock], Field(max_length=6)]


def about(text: str) -> Any:
    return Field(None, description=text)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, hide_input_in_errors=True)
    # Schemas go with every request to the model, so no argument is explained twice.
    is_described_elsewhere: ClassVar[frozenset[str]] = frozenset()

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
    per_month: Annotated[Id, Field(le=31)] | None = about("Days a month, for monthly")
    on_day: Annotated[Id, Field(le=31)] | None = about("Day of the month, for monthly")
    every: Annotated[Id, Field(le=365)] | None = about("Every N days (daily) or N weeks (weekdays, weekly)")
    due: Day | None = about("For once")
    by: Annotated[Hour, Field(pattern="[0-9]")] | None = about("Deadline: HH:MM, or +N minutes from now")
    times: Clocks | None = about("HH:MM of each dose, if several a day")
    starts: Day | None = None
    ends: Day | None = None
    target: Positive | None = about("At least this much a day, week or month, by cadence")
    limit: Amount | None = about("At most this much, likewise")
    unit: Text | None = about("km, calls, USD")
    ramp_by: Annotated[Step, Field(gt=-amounts.LARGEST)] | None = about(
        "Weekly step of target or limit, to ramp_to"
    )
    ramp_to: Amount | None = None
    start_value: Amount | None = None
    reach: Amount | None = about("Such as a weight, from start_value; with once and due")
    ask_next_day: bool | None = about("If it happens after the check-in, as bedtime does")
    abstain: bool | None = about("A promise to go without, such as 'Dry January'")
    clean_since: Day | None = about("The day after the last slip")
    remind_at: Clocks | None = about("HH:MM")
    nag_every: Id | None = about("Minutes, to repeat a reminder")
    proof: Text | None = about("What counts, in words")
    proof_photo: Text | None = about("What a picture must show")
    proof_tool: Name | None = None
    proof_args: Object | None = about("Strings may hold {date} {start} {end} {start_epoch} {end_epoch}")
    rule: Annotated[str, Field(max_length=conditions.LONGEST)] | None = about(
        "On proof_tool's result: 'commits >= 1', 'sport = running and minutes >= 30'; "
        "with target or limit, a bare measure: 'sum(amount)'"
    )
    proof_map: Map | None = about("How to read a rule's result; the tool's answer explains")
    data_decides: bool | None = about("Only data or a photo counts, if the user says so")
    consequence: Text | None = about("What happens on a miss, in the user's words")
    enforcer_tool: Name | None = about("The tool that carries it out")
    enforcer_args: Object | None = about(
        "Always pass the tool's exact arguments. Write the sum as {amount}, {cents} or {units:N} (x10^N); "
        "{debt} is an idempotency key"
    )
    max_amount: Positive | None = about("Paid per miss")
    rise_to: Positive | None = about("The stake doubles with each miss, up to this")
    currency: Annotated[str, Field(pattern=r"^([A-Za-z]{3,7}|[$€£])$")] | None = None
    pay_to: Text | None = None
    silence_is_miss: bool | None = about("Only if the user says so")
    supporter: Text | None = about("An invited person who hears how it goes")
    referee: Text | None = about("An invited person who may dispute days")

    def terms(self) -> dict[str, Any]:
        names = (*TermArguments.model_fields, "what", "cadence")
        given = {name: getattr(self, name) for name in names if name != "user_quote"}
        return {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in given.items()
            if value is not None
        }


class Add(TermArguments):
    what: Text = Field(description="Short name, such as 'Stretch' or 'No alcohol'")
    cadence: Cadence
    lock_until: Day | None = about("Only if the user asks to lock it in")

    def terms(self) -> dict[str, Any]:
        """Some models pass false for every flag, so only a change can overrule what the name says."""
        return {name: value for name, value in super().terms().items() if name != "abstain" or value}


_REMOVABLE = (
    "ends", "due", "by", "times", "target", "limit", "ramp_by", "clean_since", "every", "remind_at",
    "nag_every", "proof", "proof_photo", "proof_tool", "proof_map", "consequence", "enforcer_args",
    "rise_to", "supporter", "referee",
)  # fmt: skip


def _removable(name: str) -> str:
    if name not in _REMOVABLE:
        raise ValueError(f"must be one of {', '.join(_REMOVABLE)}")
    return name


Removable = Annotated[str, AfterValidator(_removable)]


class Change(TermArguments):
    is_described_elsewhere = frozenset(TermArguments.model_fields)

    id: Id
    what: Text | None = None
    cadence: Cadence | None = None
    remove: list[Removable] = Field([], description="Names of terms")
    pause_from: Day | None = None
    pause_until: Day | None = about("Inclusive")
    resume: bool = False
    unlock: bool = Field(False, description="Within 24 hours")


class Result(Arguments):
    id: Id
    kept: bool | None = None
    amount: Amount | None = about("Adds to the day's total")
    total: bool = Field(False, description="amount replaces the day's total")
    value: Amount | None = about("A reading, for a value to reach")
    at: Annotated[Hour, Field(pattern="^[^+]")] | None = about("When, if said: HH:MM or now")
    note: Text | None = about("The user's own remark")
    skip: bool = Field(False, description="A day off")

    @model_validator(mode="after")
    def _says_something(self) -> Result:
        if self.kept is None and self.amount is None and self.value is None and not self.skip:
            raise ValueError("needs kept, amount, value or skip")
        return self


class Record(Arguments):
    results: list[Result] = Field(max_length=500)
    day: Text = Field("today", description="today, yesterday or YYYY-MM-DD")
    until: Text | None = about("Of a range, the last")
    user_quote: Quote


class Drop(Arguments):
    id: Id
    user_quote: Text


class Lock(Drop):
    until: Day = Field(description="Within 90 days")


class Prove(Arguments):
    id: Id
    source_tool: Name | None = None
    evidence: Text | None = about("From that tool's result")
    proof_map: Map | None = about("Only for map_anew")


class Enforced(Arguments):
    id: Id
    source_tool: Name
    evidence: Text


class CheckIn(Nothing):
    send_now: bool = Field(False, description="Do not wait for proofs")


class History(Arguments):
    since: Day
    until: Day
    id: Id | None = None


class Timezone(Arguments):
    zone: Text = Field(description="Such as Europe/Berlin")
    since: Day | None = None
    until: Day | None = about("For a trip")
    user_quote: Text


class Command(Arguments):
    command: Text = Field(description="Such as 'set checkin_at 22:00', 'paid 3', 'chart', 'undo', 'help'")
    user_quote: Text
