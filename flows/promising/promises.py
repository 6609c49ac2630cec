"""Making a promise, and ending one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date

from ...core import claims, notices, questions, read_backs
from ...core.errors import Misused
from ...core.notices import Notice
from ...core.periods import DAY
from ...core.read_backs import ReadBack
from ...core.records import Debt, Mark, State
from ...core.terms import MAX_OPEN, Promise, Terms, Version
from ...display import refusals
from ...display.refusals import Barred
from ...tooldata import toolnames
from .. import histories
from ..call import Call
from ..friends import people
from ..messages import post
from ..money import debts, monthly_cap, paid
from ..proof import proof_by_rule
from ..proposals import Plan, Proposal, Request
from . import drafts, locks, stake_terms


@dataclass(frozen=True)
class Add(Proposal):
    name = "add"
    terms: Terms
    lock_until: date | None = None
    read_back: ReadBack | None = None

    def plan(self, call: Call) -> Plan | None:
        terms = self.checked(call)
        existing = self.existing(call)
        if self.lock_until is not None:
            return (
                locks.LockIn(existing.id, self.lock_until, self.read_back).plan(call)
                if existing
                else self._with_lock(call, terms)
            )
        if existing:
            return None
        twin = _twin(call, terms)
        question = read_backs.before(questions.SavePromise(terms, twin), self.read_back)
        is_staked = terms.stake is not None
        # A tool whose output the model writes counts as proof only if the owner has seen its name.
        if (
            twin
            or terms.supporter
            or terms.referee
            or toolnames.is_model_written(terms.proof_tool or "", call.own_tools)
        ):
            return Plan(question, is_about_money=is_staked)
        return Plan(question, [claims.Promised(terms)], is_staked)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        terms = self.checked(call)
        if existing := self.existing(call):
            return self._lock(call, existing, quote)
        since = min(call.today, terms.starts or call.today)
        promise = Promise(0, (Version(since, terms, quote, call.now),), stakes_from=call.today)
        promise = replace(promise, id=call.ledger.add(promise))
        return [
            notices.PromiseSaved(promise),
            *self._lock(call, promise, quote),
            *proof_by_rule.advice(call, terms),
        ]

    def existing(self, call: Call) -> Promise | None:
        """The same promise twice is one promise."""
        terms = self._completed(call)
        for promise in histories.current(call):
            if _is_named(promise, terms.what) and _as_said(promise.latest) == _as_said(terms):
                return promise
        return None

    def checked(self, call: Call) -> Terms:
        terms = self._completed(call)
        stake_terms.check_call(terms)
        drafts.check_tools(terms, call.own_tools)
        drafts.check_dates(terms, vars(terms), call.today)
        people.check_terms(call, terms)
        if len(histories.current(call)) >= MAX_OPEN and not self.existing(call):
            raise refusals.too_many_promises()
        return terms

    def _completed(self, call: Call) -> Terms:
        terms = drafts.completed(replace(self.terms, week_starts=call.settings.week_starts))
        return drafts.counted_from(terms, terms.starts or call.today)

    def _with_lock(self, call: Call, terms: Terms) -> Plan:
        assert self.lock_until is not None
        locks.check_terms(call, terms, self.lock_until)
        unsaved = Promise(0, (Version(call.today, terms, "", call.now),), call.today)
        request = Request(
            claims.LockWanted(unsaved), Misused("The user did not ask for a lock. Leave lock_until out.")
        )
        question = locks.question(call, terms, self.lock_until, is_new=True)
        question = replace(question, saves_too=True, twin=_twin(call, terms))
        return Plan(read_backs.before(question, self.read_back), is_about_money=True, request=request)

    def _lock(self, call: Call, promise: Promise, quote: str) -> list[Notice]:
        return [] if self.lock_until is None else locks.LockIn(promise.id, self.lock_until).apply(call, quote)


@dataclass(frozen=True)
class Drop(Proposal):
    name = "drop"
    id: int

    def plan(self, call: Call) -> Plan:
        promise = self._checked(call)
        return Plan(
            questions.DropPromise(promise), [claims.Dropped(promise)], promise.latest.stake is not None
        )

    def apply(self, call: Call, quote: str) -> list[Notice]:
        promise = self._checked(call)
        fallen_due = debts.update(call, [promise])
        is_answered = histories.recent(call, promise).mark(call.today) in (Mark.KEPT, Mark.MISSED)
        last = call.today if is_answered else call.today - DAY
        for since in promise.version_days(call.today):
            terms = promise.terms_on(since)
            ended = replace(terms, ends=min(last, terms.ends or last))
            call.ledger.add_version(self.id, Version(since, ended, quote, call.now))
        call.ledger.drop(self.id, call.today)
        return [*fallen_due, notices.PromiseDropped(promise, len(_open_debts(call, self.id)))]

    def _checked(self, call: Call) -> Promise:
        promise = histories.find_open(call, self.id)
        locks.forbid(call, promise, Barred.DROP)
        return promise


@dataclass(frozen=True)
class Forget(Proposal):
    name = "forget"
    id: int

    def plan(self, call: Call) -> Plan:
        promise, unsettled = histories.find(call, self.id), _open_debts(call, self.id)
        locks.forbid(call, promise, Barred.FORGET)
        for debt in unsettled:
            if debt.state is State.RUNNING:
                raise refusals.debt_is_running(debt.id)
        # It cannot be taken back, so it stands alone like a question about money.
        return Plan(questions.ErasePromise(promise, len(unsettled)), is_about_money=True)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        self.plan(call)
        monthly_cap.pin_currency(call)
        paid.catch_up(call)
        post.forget_promise(call, self.id)
        call.ledger.forget(self.id)
        return [notices.PromiseErased(self.id)]


def _twin(call: Call, terms: Terms) -> Promise | None:
    return next((each for each in histories.current(call) if _is_named(each, terms.what)), None)


def _as_said(terms: Terms) -> Terms:
    return replace(terms, what=terms.what.casefold(), counted_from=None, proof_map=None)


def _is_named(promise: Promise, what: str) -> bool:
    return promise.what.casefold() == what.casefold()


def _open_debts(call: Call, id: int) -> list[Debt]:
    return [debt for debt in debts.find(call) if debt.promise_id == id]
