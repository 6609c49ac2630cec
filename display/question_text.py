"""Confirmations in words."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import questions
from ..core.claims import Reported
from ..core.notices import Notice
from ..records import Mark
from . import (
    debt_text,
    example_text,
    lock_text,
    proof_text,
    score_text,
    terms_text,
    typed,
    wording,
)
from .catalogue import _, ngettext, pgettext
from .notice_text import say
from .wording import RenderContext


def not_read() -> str:
    return _("I could not read that as a plain yes or no, so nothing was changed.")


def word(question: Notice, render: RenderContext) -> str:
    return say(question, render)


def put(asked: Sequence[str]) -> str:
    if len(asked) == 1:
        return example_text.yes_or_no(asked[0])
    numbered = [f"{number}. {text}" for number, text in enumerate(asked, 1)]
    hint = _(
        "Reply {yes} for all, {no} for none, or numbers such as `{numbers}`.",
        yes=typed.yes(),
        no=typed.no(),
        numbers=f"1 {len(asked)}",
    )
    return "\n".join([*numbered, hint])


@say.register
def _save(question: questions.SavePromise, render: RenderContext) -> str:
    terms = terms_text.read_back(question.terms, render.today)
    if question.twin:
        return _(
            "Save this promise, beside #{id} of the same name: {terms}?", id=question.twin.id, terms=terms
        )
    return _("Save this promise: {terms}?", terms=terms)


@say.register
def _after_read_back(asked: questions.AfterReadBack, render: RenderContext) -> str:
    return f"{proof_text.as_read(asked.read_back, render)}\n\n{say(asked.question, render)}"


@say.register
def _use_new_map(question: questions.UseNewMap, render: RenderContext) -> str:
    promise = question.promise
    counts = wording.sentence(f"{render.name(promise)} {terms_text.counts_when(promise.latest)}")
    return wording.sentences(counts, _("Read it this way from now on?"))


@say.register
def _record(question: questions.RecordDays, render: RenderContext) -> str:
    reports = wording.clauses(dict.fromkeys(_report(each, render) for each in question.reports))
    days = sorted(each.timing.counts_for or each.day for each in question.reports)
    first, last = render.full_day(days[0]), render.full_day(days[-1])
    if first != last:
        return _(
            "Record for each due day from {first} to {last}: {reports}?",
            first=first,
            last=last,
            reports=reports,
        )
    text = _("Record for {day}: {reports}?", day=first, reports=reports)
    if any(each.timing.is_unknown for each in question.reports):
        return wording.sentences(_("If it was late, say in the chat when you did it."), text)
    return text


def _report(report: Reported, render: RenderContext) -> str:
    name, by = render.name(report.promise), report.promise.terms_on(report.day).by
    if report.timing.is_late:
        return _("{name} done after {time}, which is a miss", name=name, time=wording.clock(by))
    if report.timing.dose:
        name = _("{name} at {time}", name=name, time=wording.clock(report.timing.dose))
    elif by and report.mark is Mark.KEPT:
        return _("{name} done by {time}", name=name, time=wording.clock(by))
    elif by and report.mark is None:
        name = _("{name} by {time}", name=name, time=wording.clock(by))
    if report.mark is not None:
        # Translators: such as "Run kept". Put a colon or a comma between them if that reads better.
        return pgettext("layout", "{name} {result}", name=name, result=score_text.mark(report.mark))
    assert report.amount is not None
    amount = wording.amount(report.amount, report.promise.terms_on(report.day).unit)
    if report.promise.latest.reach is not None and report.far_from is not None:
        last = wording.number(report.far_from)
        return _("{name} is {amount}, a long way from {last}", name=name, amount=amount, last=last)
    if report.promise.latest.reach is not None:
        return _("{name} is {amount}", name=name, amount=amount)
    if report.is_total:
        return _("{name}, the day's total is {amount}", name=name, amount=amount)
    return _("{name}, add {amount}", name=name, amount=amount)


@say.register
def _change(question: questions.ChangePromise, render: RenderContext) -> str:
    promise, changes = question.revision.promise, terms_text.revision(question.revision, render)
    return _(
        "Change #{id} {name}: {changes}?", id=promise.id, name=wording.safe(promise.what), changes=changes
    )


@say.register
def _drop(question: questions.DropPromise, render: RenderContext) -> str:
    label = terms_text.label(question.promise.latest_on(render.today), render.today)
    return _("Drop #{id} {name}?", id=question.promise.id, name=label)


@say.register
def _erase(question: questions.ErasePromise, _render: RenderContext) -> str:
    id, name = question.promise.id, wording.safe(question.promise.what)
    if not question.open_debts:
        return _("Erase #{id} {name} for good, with its history and quotes?", id=id, name=name)
    return ngettext(
        "Erase #{id} {name} for good, with its history and quotes, and its {count} open debt?",
        "Erase #{id} {name} for good, with its history and quotes, and its {count} open debts?",
        question.open_debts,
        id=id,
        name=name,
    )


@say.register
def _lock(question: questions.LockIn, render: RenderContext) -> str:
    return lock_text.question(question, render.today)


@say.register
def _carry_out(question: questions.CarryOut, _render: RenderContext) -> str:
    debt = question.debt
    if question.unread_call is None:
        return _("Carry out debt {debt}: {stake}?", debt=debt_text.title(debt), stake=debt_text.deed(debt))
    call = wording.exact_call(debt.terms.enforcer_tool or "", question.unread_call)
    return wording.sentences(
        wording.sentence(debt_text.headline(debt)),
        _("I cannot check this call myself. Carry it out with {call}?", call=call),
    )


@say.register
def _let_through(question: questions.LetThrough, _render: RenderContext) -> str:
    call = wording.exact_call(question.tool, question.args)
    return _("This is not a stake that is due. Let it run once: {call}?", call=call)


@say.register
def _days_off(question: questions.TakeDaysOff, render: RenderContext) -> str:
    names = wording.joined([render.name(each) for each in question.promises])[:600]
    first, last = map(wording.date_of, question.gap)
    return _(
        "Take the unanswered days from {first} to {last} as days off for {names}?",
        first=first,
        last=last,
        names=names,
    )


@say.register
def _zone(question: questions.ChangeZone, render: RenderContext) -> str:
    zone, time = question.zone, wording.clock(question.local_time)
    if question.days is None:
        text = _("Follow the time in {zone}, where it is now {time}?", zone=zone, time=time)
    else:
        first, last = map(render.full_day, question.days)
        text = _(
            "Follow the time in {zone}, where it is now {time}, from {first} to {last}?",
            zone=zone,
            time=time,
            first=first,
            last=last,
        )
    if not question.ends:
        return text
    return wording.sentences(
        _("This takes the place of your trip to {zones}.", zones=wording.joined(question.ends)), text
    )


@say.register
def _run_command(question: questions.RunCommand, _render: RenderContext) -> str:
    return question.words
