"""A referee sees each day that the owner has claimed, and may call it untrue."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ...core import buttons
from ...core.notices import Notice
from ...core.people import Disputed, DisputeWithdrawn, Judged, Person, is_a_miss
from ...core.records import By, Entry, Kind, Mark
from ...core.score import History
from ...core.terms import Promise
from ...display import friend_text
from .. import histories
from ..call import Call
from ..days import entries
from ..messages import post
from ..money import debts, permission
from ..promising import locks
from . import disputes, people


class _Case(NamedTuple):
    referee: Person
    history: History
    day: date

    def entry(self, call: Call, kind: Kind) -> Entry:
        return Entry(
            self.history.promise.id, self.day, kind, By.REFEREE, "", call.now, author=self.referee.name
        )


class ClaimButtons:
    """A subject is the referee's id, the promise's id and a day."""

    def is_open(self, call: Call, subject: str) -> bool:
        case = _case(call, subject)
        return case is not None and _is_claimed(case.history, case.day)

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        case = _case(call, subject)
        assert case is not None
        if choice == buttons.YES:
            return [Judged(case.day, is_true=True)]
        promise = case.history.promise
        terms = promise.terms_on(case.day)
        # A bare miss would leave the day's amount in the sum.
        if terms.target is not None and (terms.adds_up or terms.is_once):
            _write(call, case, case.entry(call, Kind.TOTAL)._replace(amount=Decimal(0)))
        else:
            _write(call, case, case.entry(call, Kind.MISSED))
        after = histories.since(call, promise, case.day)
        return [Judged(case.day, is_true=False, is_a_miss=is_a_miss(after, case.day))]


class DisputeButtons:
    """To take a dispute back. A subject is as for a claim."""

    def is_open(self, call: Call, subject: str) -> bool:
        case = _case(call, subject)
        return case is not None and disputes.of_day(case.history, case.day) is not None

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        case = _case(call, subject)
        assert case is not None
        if (dispute := disputes.of_day(case.history, case.day)) is not None:
            _write(call, case, case.entry(call, Kind.UNDO)._replace(undoes=dispute.id))
        return [Judged(case.day, is_true=True, is_taken_back=True)]


def send_claims(call: Call, promise: Promise, referee: Person) -> None:
    """Each claim once. A day that the owner has answered anew is a new claim."""
    key = f"promise:{promise.id}:last_refereed"
    seen = int(call.ledger.value(key) or 0)
    history = histories.since(call, promise, call.calendar.day_of(referee.since))
    # An undo counts too, since it can bring back a claim that a day off had covered.
    written = call.ledger.entries(promise.id, call.calendar.day_of(referee.since))
    changed = {each.day for each in written if each.id > seen and each.by is By.OWNER}
    days = [
        day
        for day in sorted(changed)
        if _is_claimed(history, day) and referee.is_called(promise.terms_on(day).referee)
    ]
    for at in range(0, len(days), buttons.MOST_ROWS):
        page = days[at : at + buttons.MOST_ROWS]
        rows = [
            row for day in page for row in friend_text.claim_rows(f"{referee.id} {promise.id} {day}", day)
        ]
        post.to_person(call, referee, friend_text.claims(referee, history, page), rows, promise.id)
    if days:
        call.ledger.set_value(key, str(max(entry.id for entry in written)))


def has_news(call: Call) -> bool:
    return any(disputes.untold(call, promise) for promise in call.ledger.promises())


def take_news(call: Call) -> list[Notice]:
    """For the owner. The wait of a debt from a dispute begins here."""
    told: list[Notice] = []
    for promise in call.ledger.promises():
        if not (notes := disputes.untold(call, promise)):
            continue
        disputes.note_told(call, promise)
        history = histories.since(call, promise, min(note.day for note in notes))
        for note in sorted(notes, key=lambda each: each.day):
            if disputes.of_day(history, note.day):
                told.append(Disputed(history, note.day, note.referee, locks.binds(call, promise)))
            else:
                told.append(DisputeWithdrawn(history, note.day, note.referee))
        periods = {history.period(note.day).name for note in notes}
        for debt in debts.find(call, min(note.day for note in notes)):
            if debt.promise_id == promise.id and debt.period in periods:
                told.append(permission.standing(call, debt))
    return told


def _is_claimed(history: History, day: date) -> bool:
    """Whether the day counts for the owner on their word alone."""
    log = history.log(day)
    if log.last is None or log.last.by is not By.OWNER or log.said in (Mark.MISSED, Mark.OFF):
        return False
    terms = history.promise.terms_on(day)
    counts_toward_a_sum = terms.target is not None and (terms.adds_up or terms.is_once) and log.amount > 0
    return history.mark(day) is Mark.KEPT or counts_toward_a_sum


def _case(call: Call, subject: str) -> _Case | None:
    referee_id, promise_id, day = subject.split()
    for promise in call.ledger.promises():
        referee = people.acting_as(call, promise, "referee") if promise.id == int(promise_id) else None
        if referee is not None and referee.id == referee_id:
            on = date.fromisoformat(day)
            return _Case(referee, histories.since(call, promise, on), on)
    return None


def _write(call: Call, case: _Case, entry: Entry) -> None:
    disputes.note_change(call, case.history.promise, case.day, case.referee.name)
    entries.append(call, [entry])
