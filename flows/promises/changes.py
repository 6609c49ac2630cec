"""New terms and time off. Both hold from now on, and neither rescores what is settled."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ...core import claims, codec, notices, questions
from ...core.notices import Notice, Revision
from ...core.questions import ReadBack
from ...core.score import History
from ...display import refusals
from ...display.lock_refusals import Barred
from ...errors import Misused, Refused, Unavailable
from ...records import Mark
from ...terms import Pause, Promise, Terms, Version
from ...tooldata import toolnames
from ...values import periods, stakes
from ...values.periods import DAY, Span
from .. import histories, people
from ..context import Context
from ..money import debts
from ..proposals import Plan, Proposal, carry_out
from . import drafts, hour_terms, locks

_SCORE_NOTHING = {"what", "abstain", "clean_since", "remind_at", "nag_every", "supporter", "referee"}


@dataclass(frozen=True)
class Change(Proposal):
    name = "change"
    id: int
    terms: dict[str, Any] = field(default_factory=dict)  # None removes a term
    pause_from: date | None = None
    pause_until: date | None = None
    resume: bool = False
    unlock: bool = False
    read_back: ReadBack | None = None

    def plan(self, context: Context) -> Plan:
        revision = self._revision(context, "")
        promise = revision.promise
        staked = [promise.latest, *(version.terms for version in revision.versions)]
        is_about_money = self.unlock or (bool(revision.versions) and any(each.stake for each in staked))
        question = questions.before(questions.ChangePromise(revision), self.read_back)
        return Plan(question, self._claims(context, revision), is_about_money)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        revision = self._revision(context, quote)
        promise, versions, pause = revision.promise, revision.versions, revision.pause
        told: list[Notice] = [*debts.update(context, [promise])]
        for version in versions:
            context.ledger.add_version(self.id, version)
        if versions or pause:
            told.append(notices.PromiseChanged(replace(revision, unlocks=False)))
        if pause is not None:
            told += _pause(context, self.id, pause)
        # The lock was agreed to for the old terms.
        is_other_deal = not all(
            drafts.is_no_easier(promise.latest_on(each.since), each.terms, context.settings.day_ends_at)
            for each in versions[-1:]
        )
        if self.unlock or (is_other_deal and locks.is_locked(context, promise)):
            told.append(locks.unlock(context, promise))
        return told

    def new_terms(self, context: Context) -> Terms:
        return drafts.patched(histories.find_open(context, self.id).latest_on(context.today), self._patch())

    def _patch(self) -> dict[str, Any]:
        """Stored as JSON, the values have lost their types."""
        typed = codec.load(Terms, json.dumps({"what": "", **self.terms}, default=str))
        return {name: getattr(typed, name) for name in self.terms}

    def _revision(self, context: Context, quote: str) -> Revision:
        promise = histories.find_open(context, self.id)
        versions = (
            _new_versions(context, histories.recent(context, promise), self._patch(), quote)
            if self.terms
            else []
        )
        pause = self._new_pause(context, promise, quote)
        if self.unlock:
            locks.forbid(context, promise, Barred.UNLOCK)
        elif not versions and pause is None:
            raise Misused("That would change nothing. Pass a new term, a pause, resume or unlock.")
        return Revision(promise, tuple(versions), pause, self.unlock)

    def _new_pause(self, context: Context, promise: Promise, quote: str) -> Pause | None:
        pauses, off = self.pause_from or self.pause_until, promise.time_off(context.today)
        if self.resume and pauses:
            raise Misused("Pass a pause or resume, not both.")
        if self.resume:
            if off is None:
                raise refusals.not_paused(promise)
            return Pause(off.first, off.last, False, quote, context.now)
        if not pauses:
            return None
        locks.forbid(context, promise, Barred.PAUSE)
        first, last = self.pause_from or context.today, self.pause_until
        if promise.latest.is_once:
            raise refusals.one_off_cannot_pause(promise)
        if first < context.today - histories.CORRECTABLE:
            raise refusals.pause_too_old(first)
        if last is not None and last < first:
            raise refusals.ends_before_it_starts(first, last)
        if off and last and self.pause_from is None and off.first <= last < (off.last or date.max):
            return Pause(last + DAY, off.last, False, quote, context.now)  # an earlier end to that pause
        return Pause(first, last, True, quote, context.now)

    def _claims(self, context: Context, revision: Revision) -> list[claims.Claim]:
        promise, pause, patch = revision.promise, revision.pause, self._patch()
        if self.unlock or locks.is_locked(context, promise) or (pause and patch) or "proof_map" in patch:
            return []
        if self.read_back and self.read_back.needs_a_yes:
            return []
        if people.shows_more(promise.latest, patch):  # the question says what they will see
            return []
        if self.resume:
            return [claims.Resumed(promise)]
        if pause is not None:
            return [claims.Paused(promise, pause.first, pause.last)] if pause.paused else []
        if toolnames.is_model_written(patch.get("proof_tool") or "", context.own_tools):
            return []
        return [claims.NewTerms(promise, self.new_terms(context), frozenset(patch))]


def pause_all(context: Context, first: date, last: date | None, quote: str) -> list[Notice]:
    habits = [each for each in histories.current(context) if not each.latest.is_once]
    return _each(context, [Change(each.id, pause_from=first, pause_until=last) for each in habits], quote)


def resume_all(context: Context, quote: str) -> list[Notice]:
    paused = [each for each in histories.current(context) if each.time_off(context.today)]
    return _each(context, [Change(each.id, resume=True) for each in paused], quote)


def follow_week_start(context: Context, week_starts: int) -> None:
    """Moves each promise to weeks that start on this day, once its running week is over."""
    with context.ledger.transaction():
        for promise in histories.undropped(context):
            # Weeks that count in turns would be regrouped.
            if (
                promise.latest.week_starts != week_starts
                and not promise.latest.every
                and not locks.is_locked(context, promise)
            ):
                history = histories.recent(context, promise)
                since = _first_free_day(context, history, replace(promise.latest, week_starts=week_starts))
                for day in promise.version_days(since):
                    terms = replace(promise.terms_on(day), week_starts=week_starts)
                    context.ledger.add_version(promise.id, Version(day, terms, "", context.now))


def _each(context: Context, wanted: Sequence[Change], quote: str) -> list[Notice]:
    """One that is refused, as under a lock, does not hold up the others."""
    told: list[Notice] = []
    for change in wanted:
        try:
            told += carry_out(context, change, quote)
        except Unavailable:
            raise
        except Refused as error:
            told.append(notices.NotSaved(str(error)))
    return told


def _pause(context: Context, id: int, pause: Pause) -> list[Notice]:
    context.ledger.add_pause(id, pause)
    promise, days = histories.find(context, id), Span(pause.first, pause.last or date.max)
    told: list[Notice] = [*debts.review(context, promise, days)]
    history = histories.recent(context, promise)
    if pause.paused and any(history.mark(day) is Mark.MISSED for day in history.logs if days.holds(day)):
        told.append(notices.MissOutlastsPause(promise))
    return told


def _new_versions(context: Context, history: History, patch: Mapping[str, Any], quote: str) -> list[Version]:
    promise = history.promise
    latest = promise.latest_on(context.today)
    # A term that is only repeated may belong to a change that is still waiting, and must not hasten it.
    whole = set(stakes.TERMS)
    if drafts.cadence_of(patch) not in (None, latest.cadence):
        whole |= set(drafts.SCHEDULE)
    if any(patch.get(name) not in (None, getattr(latest, name)) for name in ("target", "limit")):
        whole |= set(drafts.RAMP)
    patch = {name: value for name, value in patch.items() if name in whole or value != getattr(latest, name)}
    new = drafts.patched(latest, patch)
    if new == latest:
        return []
    drafts.check_tools(new, context.own_tools)
    drafts.check_dates(new, patch, context.today)
    if patch.keys() & {"by", "due"}:
        hour_terms.check_ahead(context, new)
    people.check_terms(context, new, patch)
    if latest.referee not in (None, new.referee):
        locks.forbid(context, promise, Barred.REFEREE)
    if not drafts.is_no_easier(latest, drafts.anchored(new, context.today), context.settings.day_ends_at):
        locks.forbid(context, promise, Barred.EASE)
    if new.is_once and history.period(context.today).outcome is Mark.KEPT:
        raise refusals.already_settled(promise)
    if "starts" in patch and (latest.starts or promise.first_day) < context.today:
        raise refusals.already_started(promise)
    since = context.today if patch.keys() <= _SCORE_NOTHING else _first_free_day(context, history, new)
    # A new stake does not wait for the period that a new schedule waits for.
    stake = {name: value for name, value in patch.items() if name in stakes.TERMS}
    sooner = min(since, _first_free_day(context, history, latest)) if stake else since
    # A change that is already waiting gets this one too.
    return [
        Version(
            day,
            drafts.anchored(drafts.patched(promise.terms_on(day), patch if day >= since else stake), since),
            quote,
            context.now,
        )
        for day in sorted({since, *promise.version_days(sooner)})
    ]


def _first_free_day(context: Context, history: History, new: Terms) -> date:
    promise, today = history.promise, history.today
    old, period = promise.terms_on(today), history.period(today)
    has_begun = (old.starts or promise.first_day) < today or today in history.logs
    if old.is_once:
        return today
    if (
        new.by != old.by
        and new.pools_like(old)
        and any(hour_terms.has_passed(context, each, today) for each in (old, new))
    ):
        return today + DAY
    if not has_begun:
        return today
    if old.on_day and new.on_day != old.on_day:
        month = periods.month_of(today)
        # Or this month would be due twice, or not at all.
        if any(old.covers(day) and (day <= today or day in history.logs) for day in month.days()):
            return month.last + DAY
        if new.on_day and new.on_day < today.day:
            return month.last + DAY
    if new.times != old.times and new.schedule == old.schedule and today in history.logs:
        return today + DAY  # today's answers are for the old times
    if not new.pools_like(promise.latest_on(today)) or type(new.schedule) is not type(
        promise.latest.schedule
    ):
        return (period.span if period.terms.is_pooled else histories.this_week(context)).last + DAY
    return period.span.last + DAY if period.outcome in (Mark.KEPT, Mark.MISSED) else today
