"""A referee sees each day that the owner has claimed, and may call it untrue."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ... import state
from ...core import buttons
from ...core.notices import Notice
from ...core.people import Disputed, DisputeWithdrawn, Judged, Person, is_a_miss
from ...core.score import History
from ...display import invited_text
from ...records import By, Entry, Kind, Mark
from ...terms import Promise
from .. import disputes, histories, people
from ..context import Context
from ..days import entries
from ..money import debts, permission
from ..outbox import queue
from ..promises import locks


class _Case(NamedTuple):
    referee: Person
    history: History
    day: date

    def entry(self, context: Context, kind: Kind) -> Entry:
        return Entry(
            self.history.promise.id, self.day, kind, By.REFEREE, "", context.now, author=self.referee.name
        )


class ClaimButtons:
    """A subject is the referee's id, the promise's id and a day."""

    def is_open(self, context: Context, subject: str) -> bool:
        case = _case(context, subject)
        return case is not None and _is_claimed(case.history, case.day)

    def press(self, context: Context, subject: str, choice: str) -> list[Notice]:
        case = _case(context, subject)
        assert case is not None
        if choice == buttons.YES:
            return [Judged(case.referee, case.day, is_true=True)]
        promise = case.history.promise
        terms = promise.terms_on(case.day)
        # A bare miss would leave the day's amount in the sum.
        if terms.target is not None and terms.is_judged_whole:
            _write(context, case, case.entry(context, Kind.TOTAL)._replace(amount=Decimal(0)))
        else:
            _write(context, case, case.entry(context, Kind.MISSED))
        after = histories.since(context, promise, case.day)
        return [Judged(case.referee, case.day, is_true=False, is_a_miss=is_a_miss(after, case.day))]


class DisputeButtons:
    """To take a dispute back. A subject is as for a claim."""

    def is_open(self, context: Context, subject: str) -> bool:
        case = _case(context, subject)
        return case is not None and disputes.of_day(case.history, case.day) is not None

    def press(self, context: Context, subject: str, choice: str) -> list[Notice]:
        case = _case(context, subject)
        assert case is not None
        if (dispute := disputes.of_day(case.history, case.day)) is not None:
            _write(context, case, case.entry(context, Kind.UNDO)._replace(undoes=dispute.id))
        return [Judged(case.referee, case.day, is_true=True, is_taken_back=True)]


def send_claims(context: Context, promise: Promise, referee: Person) -> None:
    """Each claim once. A day that the owner has answered anew is a new claim."""
    last_sent = state.LAST_REFEREED.of(promise=promise.id)
    seen = last_sent.get(context.ledger)
    history = histories.since(context, promise, context.calendar.day_of(referee.since))
    # An undo counts too, since it can bring back a claim that a day off had covered.
    written = context.ledger.entries(promise.id, context.calendar.day_of(referee.since))
    changed = {
        each.day for each in written if each.id > seen and each.is_the_owners and each.kind is not Kind.NOTE
    }
    days = [
        day
        for day in sorted(changed)
        if _is_claimed(history, day) and referee.is_called(promise.terms_on(day).referee)
    ]
    for at in range(0, len(days), buttons.MOST_ROWS):
        page = days[at : at + buttons.MOST_ROWS]
        rows = [
            row
            for day in page
            for row in invited_text.claim_rows(referee, f"{referee.id} {promise.id} {day}", day)
        ]
        queue.to_person(context, referee, invited_text.claims(referee, history, page), rows, promise.id)
    if days:
        last_sent.set(context.ledger, max(entry.id for entry in written))


def has_news(context: Context) -> bool:
    return any(disputes.untold(context, promise) for promise in context.ledger.promises())


def take_news(context: Context) -> list[Notice]:
    """For the owner. The wait of a debt from a dispute begins here."""
    told: list[Notice] = []
    for promise in context.ledger.promises():
        if not (notes := disputes.untold(context, promise)):
            continue
        disputes.note_told(context, promise)
        history = histories.since(context, promise, min(note.day for note in notes))
        for note in sorted(notes, key=lambda each: each.day):
            if disputes.of_day(history, note.day):
                told.append(Disputed(history, note.day, note.referee, locks.binds(context, promise)))
            else:
                told.append(DisputeWithdrawn(history, note.day, note.referee))
        periods = {history.period(note.day).name for note in notes}
        for debt in debts.find(context, min(note.day for note in notes)):
            if debt.promise_id == promise.id and debt.period in periods:
                told.append(permission.standing(context, debt))
    return told


def _is_claimed(history: History, day: date) -> bool:
    """Whether the day counts for the owner on their word, or their photo."""
    log = history.log(day)
    if log.last is None or not log.last.is_the_owners or log.said in (Mark.MISSED, Mark.OFF):
        return False
    terms = history.promise.terms_on(day)
    counts_toward_a_sum = terms.target is not None and terms.is_judged_whole and log.amount > 0
    return history.mark(day) is Mark.KEPT or counts_toward_a_sum


def _case(context: Context, subject: str) -> _Case | None:
    referee_id, promise_id, day = subject.split()
    for promise in context.ledger.promises():
        referee = people.acting_as(context, promise, "referee") if promise.id == int(promise_id) else None
        if referee is not None and referee.id == referee_id:
            on = date.fromisoformat(day)
            return _Case(referee, histories.since(context, promise, on), on)
    return None


def _write(context: Context, case: _Case, entry: Entry) -> None:
    disputes.note_change(context, case.history.promise, case.day, case.referee.name)
    entries.append(context, [entry])
