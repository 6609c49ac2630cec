"""The one way in which entries are written: together with the debts that they make or void."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ...core.notices import ChallengeOver, Notice
from ...records import Entry, Item, Kind, Mark
from ...terms import Promise
from ...values.periods import DAY, Span
from .. import disputes, histories
from ..context import Context
from ..money import debts


def append(context: Context, entries: Sequence[Entry]) -> list[Notice]:
    if not entries:
        return []
    with context.ledger.transaction():
        disputes.forbid_proofs(context, entries)
        context.ledger.append(entries)
        _end_follow_ups(context, {Item(each.promise_id, each.day) for each in entries})
        promises = {promise.id: promise for promise in context.ledger.promises()}
        told: list[Notice] = []
        # A paid debt counts too. A limit's may have fallen due earlier in the month.
        in_debt = {
            debt.promise_id for debt in debts.find(context, min(each.day for each in entries) - 31 * DAY)
        }
        for entry in entries:
            if entry.promise_id in in_debt:
                told += debts.review(context, promises[entry.promise_id], Span(entry.day, entry.day))
        # A kept day can lose nothing.
        at_risk = {entry.promise_id for entry in entries if entry.kind is not Kind.KEPT}
        told += debts.update(context, [promises[id] for id in sorted(at_risk)])
        for id, day in {
            entry.promise_id: entry.day for entry in sorted(entries, key=lambda each: each.day)
        }.items():
            told += _closing_result(context, promises[id], day)
        return told


def _closing_result(context: Context, promise: Promise, day: date) -> list[Notice]:
    """Of a habit with an end, once its last day or week is settled."""
    ends = promise.latest.ends
    if ends is None or promise.dropped_on:
        return []
    after = Span(promise.terms_on(day).schedule.span_of(day).last + DAY, ends)
    if any(map(promise.is_due, after.days())):
        return []
    history = histories.whole(context, promise)
    is_settled = history.log(day).lapsed or history.period(day).outcome is not Mark.OPEN
    return [ChallengeOver(history)] if is_settled else []


def _end_follow_ups(context: Context, written: set[Item]) -> None:
    """However the day was settled, a later "no" must not be taken for the answer to its follow-up."""
    for checkin in context.ledger.checkins(context.today):
        if not written.isdisjoint(checkin.asked_again):
            rest = tuple(item for item in checkin.asked_again if item not in written)
            context.ledger.save_checkin(replace(checkin, asked_again=rest))
