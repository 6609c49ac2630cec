"""What the values of a JSON export must satisfy, beyond having the right types."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WrapValidator, model_validator

from ..display import import_faults
from ..terms import MAX_TEXT
from ..values import amounts
from ..values.periods import YEARS


def _in_known_years(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(import_faults.year_out_of_range(day.year))
    return day


Day = Annotated[date, AfterValidator(_in_known_years)]
Moment = Annotated[datetime, AfterValidator(_in_known_years)]
Amount = Annotated[Decimal, Field(ge=0, lt=amounts.LARGEST)]
Count = Annotated[int, Field(ge=0, lt=int(amounts.LARGEST))]
Id = Annotated[Count, Field(gt=0)]
Key = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class _Limits(BaseModel):
    model_config = ConfigDict(from_attributes=True, defer_build=True)


class Terms(_Limits):
    what: str = Field(min_length=1, max_length=10 * MAX_TEXT)
    cadence: str
    per_week: int | None = Field(ge=1, le=7)
    per_month: int | None = Field(ge=1, le=31)
    on_day: int | None = Field(ge=1, le=31)
    every: int | None = Field(ge=1, le=365)
    nag_every: int | None = Field(ge=5, le=240)
    week_starts: int = Field(ge=0, le=6)
    due: Day | None
    starts: Day | None
    ends: Day | None
    counted_from: Day | None
    start_value: Amount | None
    reach: Amount | None
    target: Amount | None
    limit: Amount | None
    ramp_by: Annotated[Amount, Field(gt=0)] | None
    ramp_to: Amount | None
    ramp_since: Day | None
    clean_since: Day | None
    max_amount: Amount | None
    rise_to: Amount | None

    @model_validator(mode="after")
    def _has_something_to_count(self) -> Self:
        times = {"weekly": self.per_week, "monthly": self.per_month or self.on_day}.get(self.cadence, 1)
        if times is None and self.target is None and self.limit is None:
            raise ValueError(import_faults.nothing_to_count(self.cadence))
        if self.reach is not None and (self.start_value is None or self.due is None):
            raise ValueError(import_faults.incomplete_value_to_reach())
        return self


class _Version(_Limits):
    since: Day
    terms: Terms
    at: Moment


class _Pause(_Limits):
    first: Day
    last: Day | None
    at: Moment


class _Promise(_Limits):
    id: Id
    versions: list[_Version] = Field(min_length=1)
    pauses: list[_Pause]


class _OfPromise(_Limits):
    id: Id
    promise_id: Id
    day: Day
    at: Moment


class _Entry(_OfPromise):
    amount: Amount | None
    undoes: Count | None
    batch: Count


class _Debt(_OfPromise):
    terms: Terms
    consent_until: Moment | None
    attempt_at: Moment | None


class _Payment(_Limits):
    day: Day
    amount: Amount
    currency: str = Field(pattern=r"^\S{1,40}$")


def _without_a_copy(row: object, check: Callable[[object], object]) -> object:
    """Kept copies of a long history would keep the garbage collector busy."""
    check(row)
    return row


class Ledger(_Limits):
    ledger_id: Key | None
    payments: dict[Key, list[_Payment]]
    promises: list[_Promise]
    entries: list[Annotated[_Entry, WrapValidator(_without_a_copy)]]
    debts: list[_Debt]

    @model_validator(mode="after")
    def _ids_fit_together(self) -> Self:
        for rows in (self.promises, self.entries, self.debts):
            if len({row.id for row in rows}) < len(rows):
                raise ValueError(import_faults.repeated_id())
        known = {promise.id for promise in self.promises}
        for row in (*self.entries, *self.debts):
            if row.promise_id not in known:
                raise ValueError(import_faults.unknown_promise(row.promise_id))
        return self
