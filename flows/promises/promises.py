"""Making a promise, and ending one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date

from ... import state
from ...core import claims, notices, questions
from ...core.notices import Notice
from ...core.questions import ReadBack
from ...display import refusals
from ...display.lock_refusals import Barred
from ...errors import Misused
from ...records import Debt, Mark, State
from ...terms import MAX_OPEN, Promise, Terms, Version
from ...tooldata import toolnames
from ...values.periods import DAY
from .. import histories, people
from ..context import Context
from ..money import debts, monthly_cap, payment_log
from ..outbox import queue
from ..proposals import Plan, Precondition, Proposal
from . import drafts, hour_terms, locks, proof_terms, stake_terms


@dataclass(frozen=True)
class Add(Proposal):
    name = "add"
    terms: Terms
    lock_until: date | None = None
    read_back: ReadBack | None = None

    def plan(self, context: Context) -> Plan | None:
        terms = self.checked(context)
        existing = self.existing(context)
        if self.lock_until is not None:
            return (
                locks.LockIn(existing.id, self.lock_until, self.read_back).plan(context)
                if existing
                else self._with_lock(context, terms)
            )
        if existing:
            return None
        twin = _twin(context, terms)
        question = questions.before(questions.SavePromise(terms, twin), self.read_back)
        is_staked = terms.stake is not None
        # A tool whose output the model writes counts as proof only if the owner has seen its name.
        if (
            twin
            or (self.read_back and self.read_back.needs_a_yes)
            or terms.supporter
            or terms.referee
            or toolnames.is_model_written(terms.proof_tool or "", context.own_tools)
        ):
            return Plan(question, is_about_money=is_staked)
        return Plan(question, [claims.Promised(terms)], is_staked)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        terms = self.checked(context)
        if existing := self.existing(context):
            return self._lock(context, existing, quote)
        since = min(context.today, terms.starts or context.today)
        promise = Promise(0, (Version(since, terms, quote, context.now),), stakes_from=context.today)
        promise = replace(promise, id=context.ledger.add(promise))
        return [
            notices.PromiseSaved(promise),
            *self._lock(context, promise, quote),
            *proof_terms.advice(context, terms),
        ]

    def existing(self, context: Context) -> Promise | None:
        """The same promise twice is one promise."""
        terms = self._completed(context)
        for promise in histories.current(context):
            if _is_named(promise, terms.what) and _as_said(promise.latest) == _as_said(terms):
                return promise
        return None

    def checked(self, context: Context) -> Terms:
        terms = self._completed(context)
        stake_terms.check_call(terms)
        drafts.check_tools(terms, context.own_tools)
        drafts.check_dates(terms, vars(terms), context.today)
        hour_terms.check_ahead(context, terms)
        people.check_terms(context, terms)
        if len(histories.current(context)) >= MAX_OPEN and not self.existing(context):
            raise refusals.too_many_promises()
        return terms

    def _completed(self, context: Context) -> Terms:
        terms = drafts.completed(replace(self.terms, week_starts=context.settings.week_starts))
        terms = hour_terms.in_time(context, terms)
        return drafts.anchored(terms, terms.starts or context.today)

    def _with_lock(self, context: Context, terms: Terms) -> Plan:
        assert self.lock_until is not None
        locks.check_terms(context, terms, self.lock_until)
        unsaved = Promise(0, (Version(context.today, terms, "", context.now),), context.today)
        precondition = Precondition(
            claims.LockWanted(unsaved), Misused("The user did not ask for a lock. Leave lock_until out.")
        )
        question = locks.question(context, terms, self.lock_until, is_new=True)
        question = replace(question, saves_too=True, twin=_twin(context, terms))
        return Plan(
            questions.before(question, self.read_back), is_about_money=True, precondition=precondition
        )

    def _lock(self, context: Context, promise: Promise, quote: str) -> list[Notice]:
        return (
            [] if self.lock_until is None else locks.LockIn(promise.id, self.lock_until).apply(context, quote)
        )


@dataclass(frozen=True)
class Drop(Proposal):
    name = "drop"
    id: int

    def plan(self, context: Context) -> Plan:
        promise = self._checked(context)
        return Plan(
            questions.DropPromise(promise), [claims.Dropped(promise)], promise.latest.stake is not None
        )

    def apply(self, context: Context, quote: str) -> list[Notice]:
        promise = self._checked(context)
        fallen_due = debts.update(context, [promise])
        is_answered = histories.recent(context, promise).mark(context.today) in (Mark.KEPT, Mark.MISSED)
        last = context.today if is_answered else context.today - DAY
        for since in promise.version_days(context.today):
            terms = promise.terms_on(since)
            ended = replace(terms, ends=min(last, terms.ends or last))
            context.ledger.add_version(self.id, Version(since, ended, quote, context.now))
        context.ledger.drop(self.id, context.today)
        return [*fallen_due, notices.PromiseDropped(promise, len(_open_debts(context, self.id)))]

    def _checked(self, context: Context) -> Promise:
        promise = histories.find_open(context, self.id)
        locks.forbid(context, promise, Barred.DROP)
        return promise


@dataclass(frozen=True)
class Forget(Proposal):
    name = "forget"
    id: int

    def plan(self, context: Context) -> Plan:
        promise, unsettled = histories.find(context, self.id), _open_debts(context, self.id)
        locks.forbid(context, promise, Barred.FORGET)
        for debt in unsettled:
            if debt.state is State.RUNNING:
                raise refusals.debt_is_running(debt.id)
        # It cannot be taken back, so it stands alone like a question about money.
        return Plan(questions.ErasePromise(promise, len(unsettled)), is_about_money=True)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        self.plan(context)
        monthly_cap.pin_currency(context)
        payment_log.catch_up(context)
        queue.forget_promise(context, self.id)
        own = [debt.id for debt in debts.find(context, date.min) if debt.promise_id == self.id]
        for key in state.keys_of_promise(self.id, own):
            context.ledger.set_value(key, None)
        context.ledger.set_confirmation(None)
        context.ledger.forget(self.id)
        return [notices.PromiseErased(self.id)]


def _twin(context: Context, terms: Terms) -> Promise | None:
    return next((each for each in histories.current(context) if _is_named(each, terms.what)), None)


def _as_said(terms: Terms) -> Terms:
    return replace(
        terms,
        what=terms.what.casefold(),
        consequence=stake_terms.own_words(terms),
        counted_from=None,
        ramp_since=None,
        proof_map=None,
        undated_counts=False,
    )


def _is_named(promise: Promise, what: str) -> bool:
    return promise.what.casefold() == what.casefold()


def _open_debts(context: Context, id: int) -> list[Debt]:
    return [debt for debt in debts.find(context) if debt.promise_id == id]
