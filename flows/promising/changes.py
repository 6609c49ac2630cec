"""New terms and time off. Both hold from now on, and neither rescores what is settled."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from ...core import claims, codec, notices, questions, read_backs, stakes
from ...core.errors import Misused, Refused, Unavailable
from ...core.notices import Notice, Revision
from ...core.periods import DAY, Span
from ...core.read_backs import ReadBack
from ...core.records import Mark
from ...core.score import History
from ...core.terms import Pause, Promise, Terms, Version
from ...display import refusals
from ...display.refusals import Barred
from ...tooldata import toolnames
from .. import histories
from ..call import Call
from ..friends import people
from ..money import debts
from ..proposals import Plan, Proposal, carry_out
from . import drafts, locks

_SCORE_NOTHING = {"what", "abstain", "remind_at", "supporter", "referee"}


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

    def plan(self, call: Call) -> Plan:
        revision = self._revision(call, "")
        promise = revision.promise
        staked = [promise.latest, *(version.terms for version in revision.versions)]
        is_about_money = self.unlock or (bool(revision.versions) and any(each.stake for each in staked))
        question = read_backs.before(questions.ChangePromise(revision), self.read_back)
        return Plan(question, self._claims(call, revision), is_about_money)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        revision = self._revision(call, quote)
        promise, versions, pause = revision.promise, revision.versions, revision.pause
        told: list[Notice] = [*debts.update(call, [promise])]
        for version in versions:
            call.ledger.add_version(self.id, version)
        if versions or pause:
            told.append(notices.PromiseChanged(replace(revision, unlocks=False)))
        if pause is not None:
            told += _pause(call, self.id, pause)
        # The lock was agreed to for the old terms.
        is_other_deal = bool(versions) and not drafts.is_no_easier(promise.latest, versions[-1].terms)
        if self.unlock or (is_other_deal and locks.is_locked(call, promise)):
            told.append(locks.unlock(call, promise))
        return told

    def new_terms(self, call: Call) -> Terms:
        return drafts.patched(histories.find_open(call, self.id).latest, self._patch())

    def _patch(self) -> dict[str, Any]:
        """Stored as JSON, the values have lost their types."""
        typed = codec.load(Terms, json.dumps({"what": "", **self.terms}, default=str))
        return {name: getattr(typed, name) for name in self.terms}

    def _revision(self, call: Call, quote: str) -> Revision:
        promise = histories.find_open(call, self.id)
        versions = (
            _new_versions(call, histories.recent(call, promise), self._patch(), quote) if self.terms else []
        )
        pause = self._new_pause(call, promise, quote)
        if self.unlock:
            locks.forbid(call, promise, Barred.UNLOCK)
        elif not versions and pause is None:
            raise Misused("That would change nothing. Pass a new term, a pause, resume or unlock.")
        return Revision(promise, tuple(versions), pause, self.unlock)

    def _new_pause(self, call: Call, promise: Promise, quote: str) -> Pause | None:
        pauses, off = self.pause_from or self.pause_until, promise.time_off(call.today)
        if self.resume and pauses:
            raise Misused("Pass a pause or resume, not both.")
        if self.resume:
            if off is None:
                raise refusals.not_paused(promise)
            return Pause(off.first, off.last, False, quote, call.now)
        if not pauses:
            return None
        locks.forbid(call, promise, Barred.PAUSE)
        first, last = self.pause_from or call.today, self.pause_until
        if promise.latest.is_once:
            raise refusals.one_off_cannot_pause(promise)
        if first < call.today - histories.CORRECTABLE:
            raise refusals.pause_too_old(first)
        if last is not None and last < first:
            raise refusals.ends_before_it_starts(first, last)
        if off and last and self.pause_from is None and off.first <= last < (off.last or date.max):
            return Pause(last + DAY, off.last, False, quote, call.now)  # an earlier end to that pause
        return Pause(first, last, True, quote, call.now)

    def _claims(self, call: Call, revision: Revision) -> list[claims.Claim]:
        promise, pause, patch = revision.promise, revision.pause, self._patch()
        if self.unlock or locks.is_locked(call, promise) or (pause and patch) or "proof_map" in patch:
            return []
        if people.shows_more(promise.latest, patch):  # the question says what they will see
            return []
        if self.resume:
            return [claims.Resumed(promise)]
        if pause is not None:
            return [claims.Paused(promise, pause.first, pause.last)] if pause.paused else []
        if toolnames.is_model_written(patch.get("proof_tool") or "", call.own_tools):
            return []
        return [claims.NewTerms(promise, drafts.patched(promise.latest, patch), frozenset(patch))]


def pause_all(call: Call, first: date, last: date | None, quote: str) -> list[Notice]:
    habits = [each for each in histories.current(call) if not each.latest.is_once]
    return _each(call, [Change(each.id, pause_from=first, pause_until=last) for each in habits], quote)


def resume_all(call: Call, quote: str) -> list[Notice]:
    paused = [each for each in histories.current(call) if each.time_off(call.today)]
    return _each(call, [Change(each.id, resume=True) for each in paused], quote)


def follow_week_start(call: Call, week_starts: int) -> None:
    """Moves each promise to weeks that start on this day, once its running week is over."""
    with call.ledger.transaction():
        for promise in histories.undropped(call):
            # Weeks that count in turns would be regrouped.
            if (
                promise.latest.week_starts != week_starts
                and not promise.latest.every
                and not locks.is_locked(call, promise)
            ):
                history = histories.recent(call, promise)
                since = _first_free_day(call, history, replace(promise.latest, week_starts=week_starts))
                for day in promise.version_days(since):
                    terms = replace(promise.terms_on(day), week_starts=week_starts)
                    call.ledger.add_version(promise.id, Version(day, terms, "", call.now))


def _each(call: Call, wanted: Sequence[Change], quote: str) -> list[Notice]:
    """One that is refused, as under a lock, does not hold up the others."""
    told: list[Notice] = []
    for change in wanted:
        try:
            told += carry_out(call, change, quote)
        except Unavailable:
            raise
        except Refused as error:
            told.append(notices.NotSaved(str(error)))
    return told


def _pause(call: Call, id: int, pause: Pause) -> list[Notice]:
    call.ledger.add_pause(id, pause)
    promise, days = histories.find(call, id), Span(pause.first, pause.last or date.max)
    told: list[Notice] = [*debts.review(call, promise, days)]
    history = histories.recent(call, promise)
    if pause.paused and any(history.mark(day) is Mark.MISSED for day in history.logs if days.holds(day)):
        told.append(notices.MissOutlastsPause(promise))
    return told


def _new_versions(call: Call, history: History, patch: Mapping[str, Any], quote: str) -> list[Version]:
    promise = history.promise
    # A term that is only repeated may belong to a change that is still waiting, and must not hasten it.
    whole = set(stakes.TERMS)
    if drafts.cadence_of(patch) not in (None, promise.latest.cadence):
        whole |= set(drafts.SCHEDULE)
    patch = {
        name: value
        for name, value in patch.items()
        if name in whole or value != getattr(promise.latest, name)
    }
    new = drafts.patched(promise.latest, patch)
    if new == promise.latest:
        return []
    drafts.check_tools(new, call.own_tools)
    drafts.check_dates(new, patch, call.today)
    people.check_terms(call, new, patch)
    if promise.latest.referee not in (None, new.referee):
        locks.forbid(call, promise, Barred.REFEREE)
    if not drafts.is_no_easier(promise.latest, new):
        locks.forbid(call, promise, Barred.EASE)
    if new.is_once and history.period(call.today).outcome is Mark.KEPT:
        raise refusals.already_settled(promise)
    if "starts" in patch and (promise.latest.starts or promise.first_day) < call.today:
        raise refusals.already_started(promise)
    since = call.today if patch.keys() <= _SCORE_NOTHING else _first_free_day(call, history, new)
    # A new stake does not wait for the period that a new schedule waits for.
    stake = {name: value for name, value in patch.items() if name in stakes.TERMS}
    sooner = min(since, _first_free_day(call, history, promise.latest)) if stake else since
    # A change that is already waiting gets this one too.
    return [
        Version(
            day,
            drafts.counted_from(
                drafts.patched(promise.terms_on(day), patch if day >= since else stake), since
            ),
            quote,
            call.now,
        )
        for day in sorted({since, *promise.version_days(sooner)})
    ]


def _first_free_day(call: Call, history: History, new: Terms) -> date:
    promise, today = history.promise, history.today
    old, period = promise.terms_on(today), history.period(today)
    has_begun = (old.starts or promise.first_day) < today or today in history.logs
    if old.is_once or not has_begun:
        return today
    if new.schedule != promise.latest.schedule or type(new.when) is not type(promise.latest.when):
        return (period.span if period.terms.is_pooled else histories.this_week(call)).last + DAY
    return period.span.last + DAY if period.outcome in (Mark.KEPT, Mark.MISSED) else today
