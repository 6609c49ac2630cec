"""Confirmations in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..core import questions
from ..core.claims import Reported
from ..core.notices import Notice
from ..core.score import Period
from ..records import Mark
from ..terms import Terms
from . import debt_text, proof_text, score_text, stake_text, terms_text, wording
from .catalogue import _
from .notice_text import say
from .wording import RenderContext


def not_read() -> str:
    return _("I could not read that as a plain yes or no, so nothing was changed.")


def word(question: Notice, render: RenderContext) -> str:
    return say(question, render)


def put(asked: Sequence[str]) -> str:
    if len(asked) == 1:
        return f"{asked[0]} (yes/no)"
    numbered = [f"{number}. {text}" for number, text in enumerate(asked, 1)]
    return "\n".join([*numbered, f"Reply yes for all, no for none, or numbers such as `1 {len(asked)}`."])


@say.register
def _save(question: questions.SavePromise, render: RenderContext) -> str:
    terms = terms_text.read_back(question.terms, render.today)
    if question.twin:
        return f"Save this promise, beside #{question.twin.id} of the same name: {terms}?"
    return f"Save this promise: {terms}?"


@say.register
def _after_read_back(asked: questions.AfterReadBack, render: RenderContext) -> str:
    return f"{proof_text.as_read(asked.read_back, render)}\n\n{say(asked.question, render)}"


@say.register
def _use_new_map(question: questions.UseNewMap, render: RenderContext) -> str:
    promise = question.promise
    return f"{render.name(promise)} {terms_text.counts_when(promise.latest)}. Read it this way from now on?"


@say.register
def _record(question: questions.RecordDays, render: RenderContext) -> str:
    reports = "; ".join(dict.fromkeys(_report(each, render) for each in question.reports))
    days = sorted(each.timing.counts_for or each.day for each in question.reports)
    if days[0] == days[-1]:
        hint = (
            "If it was late, say in the chat when you did it. "
            if any(each.timing.is_unknown for each in question.reports)
            else ""
        )
        return f"{hint}Record for {render.full_day(days[0])}: {reports}?"
    return (
        f"Record for each due day from {render.full_day(days[0])} to {render.full_day(days[-1])}: {reports}?"
    )


def _report(report: Reported, render: RenderContext) -> str:
    name, by = render.name(report.promise), report.promise.terms_on(report.day).by
    if report.timing.is_late:
        return f"{name} done after {by:%H:%M}, which is a miss"
    if report.timing.dose:
        name += f" at {report.timing.dose:%H:%M}"
    elif by and report.mark is Mark.KEPT:
        return f"{name} done by {by:%H:%M}"
    elif by and report.mark is None:
        name += f" by {by:%H:%M}"
    if report.mark is not None:
        return f"{name} {score_text.MARKS[report.mark]}"
    assert report.amount is not None
    amount = wording.amount(report.amount, report.promise.terms_on(report.day).unit)
    if report.promise.latest.reach is not None:
        far = "" if report.far_from is None else f", a long way from {wording.number(report.far_from)}"
        return f"{name} is {amount}{far}"
    return f"{name}, the day's total is {amount}" if report.is_total else f"{name}, add {amount}"


@say.register
def _change(question: questions.ChangePromise, render: RenderContext) -> str:
    promise = question.revision.promise
    revision = terms_text.revision(question.revision, render)
    return f"Change #{promise.id} {wording.safe(promise.what)}: {revision}?"


@say.register
def _drop(question: questions.DropPromise, render: RenderContext) -> str:
    promise = question.promise
    return f"Drop #{promise.id} {terms_text.label(promise.latest_on(render.today), render.today)}?"


@say.register
def _erase(question: questions.ErasePromise, _: RenderContext) -> str:
    promise = question.promise
    also = f", and its {wording.count(question.open_debts, 'open debt')}" if question.open_debts else ""
    return f"Erase #{promise.id} {wording.safe(promise.what)} for good, with its history and quotes{also}?"


@say.register
def _lock(question: questions.LockIn, render: RenderContext) -> str:
    terms = question.terms
    points = stake_text.under_lock(question)
    if question.twin:
        points.insert(0, f"This is a second promise beside #{question.twin.id} of the same name. Each counts")
    if question.running:
        points.append(_running(question.running, terms))
    if terms.ramp and (steps := terms.ramp.steps(question.until)):
        shown = (
            f"{wording.short_amount(amount, terms.unit)} from {wording.date_of(day)}" for day, amount in steps
        )
        points.append(f"Its steps: {', '.join(shown)}")
    if terms.by:
        points.append(f"Done after {terms.by:%H:%M} is a miss")
    if terms.times:
        points.append("One time that is missed is a miss for the day")
    if terms.needs_a_photo:
        points.append(f"A day is {terms_text.photo(terms)}")
    elif terms.data_decides:
        points.append(f"The data decides: it {terms_text.counts_when(terms)}")
    if terms.reach is not None:
        points.append("It is a miss unless you report reaching it in time")
    elif terms.silence_is_miss:
        points.append(terms_text.silence(terms).capitalize())
    elif terms.has_rest_days:
        points.append("An unanswered day does not count towards it")
    else:
        points.append("An unanswered day is no miss")
    points += [part[0].upper() + part[1:] for part in terms_text.people_parts(terms)]
    points.append("No dropping, easing or pausing")
    if question.is_new:
        points.append("You have 24 hours to undo this")
    name = f"{wording.safe(terms.what)} ({terms_text.schedule(terms)})"
    if question.saves_too:  # then no other term has been read back yet
        rest = replace(terms, consequence=None, supporter=None, referee=None)
        name = terms_text.read_back(rest, render.today)
    lines = [f"🔒 {name}, until {wording.day(question.until)}:", *(f"- {point}" for point in points)]
    return "\n".join([*lines, "Save it and lock it in?" if question.saves_too else "Lock it in?"])


def _running(period: Period, later: Terms) -> str:
    text = f"This {terms_text.period_noun(period.terms.schedule)} counts too"
    if terms_text.schedule(period.terms) != terms_text.schedule(later):
        text += f", and the terms are still {terms_text.schedule(period.terms)}"
    if not period.terms.is_pooled:
        return text
    lost = ". It is already lost, and will cost the stake" if period.outcome is Mark.MISSED else ""
    return f"{text}: {score_text.pool(period)} so far{lost}"


@say.register
def _carry_out(question: questions.CarryOut, _: RenderContext) -> str:
    debt = question.debt
    if question.unread_call is None:
        return f"Carry out debt {debt_text.title(debt)}: {debt_text.deed(debt)}?"
    call = wording.exact_call(debt.terms.enforcer_tool or "", question.unread_call)
    return f"{debt_text.headline(debt)}. I cannot check this call myself. Carry it out with {call}?"


@say.register
def _let_through(question: questions.LetThrough, _: RenderContext) -> str:
    call = wording.exact_call(question.tool, question.args)
    return f"This is not a stake that is due. Let it run once: {call}?"


@say.register
def _days_off(question: questions.TakeDaysOff, render: RenderContext) -> str:
    names = wording.joined([render.name(each) for each in question.promises])
    first, last = map(wording.date_of, question.gap)
    return f"Take the unanswered days from {first} to {last} as days off for {names[:600]}?"


@say.register
def _zone(question: questions.ChangeZone, render: RenderContext) -> str:
    text = f"Follow the time in {question.zone}, where it is now {question.local_time:%H:%M}"
    if question.ends:
        text = f"This takes the place of your trip to {wording.joined(question.ends)}. {text}"
    if question.days is None:
        return f"{text}?"
    return f"{text}, from {render.full_day(question.days.first)} to {render.full_day(question.days.last)}?"


@say.register
def _run_command(question: questions.RunCommand, _: RenderContext) -> str:
    return question.words
