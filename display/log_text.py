"""The log in words."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..core.views import LogEvent, Step
from ..records import By, Entry, Kind, Mark
from ..terms import Pause, Promise, Version
from ..values.proofs import PHOTO
from . import score_text, terms_text, wording
from .catalogue import _

# The quotes of entries that nobody said.
NO_WORD = "no word by its hour"
SENT_A_PHOTO = "sent a photo"
UNSEEN = "something that no model could look at"
SHORT_DAY = "a change of time zone shortened the day"


def empty() -> str:
    return _("No entries in that time.")


def lines(events: Sequence[LogEvent], today: date) -> list[str]:
    return [f"{_date(each.day, today)}: #{each.promise.id} {event(each)}" for each in events]


def event(event: LogEvent) -> str:
    fact, name = event.fact, wording.safe(event.promise.what, 60)
    if isinstance(fact, Version):
        if event.step is Step.DROPPED:
            return f"dropped, {wording.quoted(fact.quote)}"
        deed = "promised" if event.step is Step.PROMISED else "changed"
        return f"{deed} {terms_text.read_back(fact.terms, fact.since)}, {wording.quoted(fact.quote)}"
    if isinstance(fact, Pause):
        until = f" to {wording.date_of(fact.last)}" if fact.last else ""
        deed = f"paused from {wording.date_of(fact.first)}{until}" if fact.paused else "resumed"
        return f"{name} {deed}, {wording.quoted(fact.quote)}"
    if event.undone and fact.by is not By.REFEREE:
        return f"{name} {undone(event.promise, event.undone)}"
    said = _entry(event.promise, fact)
    return f"{name} corrected to {said}" if event.step is Step.CORRECTED else f"{name} {said}"


def undone(promise: Promise, entry: Entry) -> str:
    return f'correction: "{result(promise, entry)}" was undone'


def _date(day: date, today: date) -> str:
    return wording.date_of(day) if day.year == today.year else f"{wording.date_of(day)}, {day.year}"


def result(promise: Promise, entry: Entry) -> str:
    """What the entry says of its day, without who said so."""
    if entry.kind is Kind.LAPSED:
        return f"lapsed: {NO_WORD}" if entry.quote == NO_WORD else "lapsed: asked twice, with no answer"
    if entry.kind is Kind.NOTE:
        return "note" if entry.note or entry.tool else "note removed"
    if entry.kind is Kind.LATE:
        return f"late, at {entry.clock:%H:%M}" if entry.clock else "late"
    if entry.clock:
        return f"{score_text.MARKS[Mark(entry.kind)]} at {entry.clock:%H:%M}"
    if entry.kind is Kind.UNDO:
        return "correction: an earlier entry was undone"
    if entry.amount is None:
        terms = promise.terms_on(entry.day)
        is_rest = entry.kind is Kind.MISSED and terms.has_rest_days
        return "rest" if is_rest and entry.by is not By.REFEREE else score_text.MARKS[Mark(entry.kind)]
    amount = wording.amount(entry.amount, promise.terms_on(entry.day).unit)
    if entry.kind is Kind.ADD:
        return f"+{amount}"
    return f"{amount} so far" if entry.kind in (Kind.PART, Kind.SO_FAR) else amount


def _entry(promise: Promise, entry: Entry) -> str:
    said = result(promise, entry)
    if entry.by is By.REFEREE:
        referee = wording.safe(entry.author or "a referee", 40)
        return (
            f"dispute taken back by {referee}"
            if entry.kind is Kind.UNDO
            else f"{said}, disputed by {referee}"
        )
    if entry.kind in (Kind.LAPSED, Kind.UNDO):
        return said
    if entry.by is By.SILENCE:
        return f"{said}: {entry.quote}"
    if entry.tool == PHOTO:
        return f"{said}, a photo showed {wording.safe(entry.quote, 150)}"
    if entry.tool:
        return f"{said}, seen in {wording.tool(entry.tool)}: {wording.safe(entry.quote, 120)}"
    if entry.by is By.IMPORT:
        text = f"{said}, imported: {wording.quoted(entry.quote)}" if entry.quote else f"{said}, imported"
    else:
        text = f"{said}, {wording.quoted(entry.quote)}"
    if entry.note and entry.note not in entry.quote:
        return f"{text}; note: {wording.safe(entry.note, 120)}"
    return text
