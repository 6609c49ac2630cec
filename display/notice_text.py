"""A sentence for each notice. A module with notices of its own registers theirs with `say`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import singledispatch

from ..core import notices, summaries
from ..core.notices import Notice
from ..records import By, Mark, Verdict
from ..values.periods import Span
from ..values.proofs import PHOTO
from . import debt_text, score_text, stake_text, terms_text, wording
from .wording import RenderContext

_TODAY_STAYS = "Today's deadlines and reminders still go by the zone in which it began."
_SUMMED_UP_FROM = 4  # kept days in one reply


@singledispatch
def say(notice: Notice, render: RenderContext) -> str:
    raise NotImplementedError(f"{type(notice).__name__} has no words")


def lines(told: Iterable[Notice], render: RenderContext) -> list[str]:
    return list(by_subject(told, render).values())


def by_subject(told: Iterable[Notice], render: RenderContext) -> dict[Hashable, str]:
    """Of several notices about one thing, only the last is said. Many kept days share one line."""
    latest = {each.subject: each for each in told}
    kept = [
        each for each in latest.values() if isinstance(each, notices.DayMarked) and _is_plainly_kept(each)
    ]
    kept = [each for each in kept if each.day == kept[0].day]
    if len(kept) < _SUMMED_UP_FROM:
        return {subject: say(notice, render) for subject, notice in latest.items()}
    names = wording.joined([render.name(each.history.promise) for each in kept])
    summed_up = tuple(each.subject for each in kept)
    rest = {subject: say(notice, render) for subject, notice in latest.items() if subject not in summed_up}
    return {summed_up: f"✓ Kept {render.day(kept[0].day)}: {names}", **rest}


def _is_plainly_kept(notice: notices.DayMarked) -> bool:
    """An amount is read back, so that a slip of the finger shows. So is a comeback, or a lost week."""
    history, day = notice.history, notice.day
    is_kept = history.mark(day) is Mark.KEPT and history.period(day).outcome is not Mark.MISSED
    return is_kept and history.log(day).said is Mark.KEPT and notice.lately is None


@say.register
def _saved(notice: notices.PromiseSaved, render: RenderContext) -> str:
    return f"Saved #{notice.promise.id}: {terms_text.read_back(notice.promise.latest, render.today)}."


@say.register
def _changed(notice: notices.PromiseChanged, render: RenderContext) -> str:
    promise = notice.revision.promise
    return (
        f"Changed #{promise.id} {wording.safe(promise.what)}: {terms_text.revision(notice.revision, render)}."
    )


@say.register
def _dropped(notice: notices.PromiseDropped, render: RenderContext) -> str:
    promise = notice.promise
    label = terms_text.label(promise.latest_on(render.today), render.today)
    text = f"Dropped #{promise.id} {label}. Its history stays."
    return f"{text} Still open: {wording.count(notice.open_debts, 'debt')}." if notice.open_debts else text


@say.register
def _erased(notice: notices.PromiseErased, _: RenderContext) -> str:
    return f"Promise #{notice.id} is erased, from the backups too."


@say.register
def _locked(notice: notices.Locked, render: RenderContext) -> str:
    text = f"🔒 {render.name(notice.promise)} is locked in until {wording.date_of(notice.until)}."
    if not notice.is_new:
        return text
    return f"{text} Until this time tomorrow, /promises unlock {notice.promise.id} undoes it."


@say.register
def _unlocked(notice: notices.Unlocked, render: RenderContext) -> str:
    return f"{render.name(notice.promise)} is no longer locked in."


@say.register
def _miss_outlasts_pause(notice: notices.MissOutlastsPause, _: RenderContext) -> str:
    return f"A missed day stays missed. To make it a day off: `/promises skip {notice.promise.id} <day>`"


@say.register
def _marked(notice: notices.DayMarked, render: RenderContext) -> str:
    return score_text.day_line(notice.history, notice.day, notice.streak, notice.lately, render)


@say.register
def _marked_days(notice: notices.DaysMarked, render: RenderContext) -> str:
    history, days = notice.history, notice.days
    results = Counter(score_text.day_result(history, day) for day in days)
    told = "; ".join(f"{result} on {wording.count(count, 'day')}" for result, count in results.items())
    span = f"{wording.date_of(days[0])} to {wording.date_of(days[-1])}"
    streak = score_text.streak(notice.streak, history.promise.latest)
    return f"• {render.name(history.promise)}, {span}: {told} ({streak})"


@say.register
def _proven(notice: notices.DayProven, render: RenderContext) -> str:
    history, day = notice.history, notice.day
    entry, period = history.log(day).last, history.period(day)
    assert entry is not None
    seen = wording.safe(entry.quote, 160)
    if period.terms.adds_up:
        seen = score_text.pool_so_far(period, render.today)
    elif entry.amount is not None and period.terms.amount is not None:
        seen = score_text.against(entry.amount, period.terms.amount, period.terms)
    name = render.name(history.promise)
    if day != render.today:
        name = f"{name}, {render.day(day)}"
    if entry.tool == PHOTO:
        return f"{score_text.sign(history, day)} {name}: your photo shows {seen}"
    text = f"{score_text.sign(history, day)} {name}: {seen} in {wording.tool(entry.tool or '')}"
    return f"{text}. I will read it again at the next check-in." if entry.by is By.FIRST_READING else text


@say.register
def _undone(notice: notices.Undone, _: RenderContext) -> str:
    if notice.was_a_repeat:
        return "You last repeated or cleared an answer, so nothing changed. Undo again for the one before."
    return "Undone."


@say.register
def _not_allowed(notice: notices.ToolNotAllowed, _: RenderContext) -> str:
    call = f" as {wording.exact_call(notice.tool, notice.args)}" if notice.args else ""
    command = wording.code(f"/promises allow {notice.tool}")
    return f"To let me check it myself{call}, with no model call: {command}"


@say.register
def _photo_failed(notice: notices.PhotoFailed, _: RenderContext) -> str:
    return f"That picture is no proof: {wording.safe(notice.reason, 300)}."


@say.register
def _photo_unseen(notice: notices.PhotoUnseen, _: RenderContext) -> str:
    return f"I could not look at your picture: {wording.safe(notice.reason, 200)}."


@say.register
def _model_cannot_see(notice: notices.ModelCannotSee, _: RenderContext) -> str:
    return f"⚠ I cannot check photos: {wording.safe(notice.reason, 200)}. I will ask you about each."


@say.register
def _second_reading(notice: notices.SecondReadingDiffers, render: RenderContext) -> str:
    name, seen = f"{render.name(notice.promise)}, {render.day(notice.day)}", wording.safe(notice.seen, 120)
    if notice.verdict is Verdict.NO_DATA:
        return f"{name}: no second reading ({seen}), so the miss makes no debt."
    return (
        f"{name}: late data shows {seen}. If that is a miss: /promises miss {notice.promise.id} {notice.day}"
    )


@say.register
def _debt(notice: notices.DebtStands, render: RenderContext) -> str:
    return debt_text.line(notice, render)


@say.register
def _approved(notice: notices.DebtApproved, _: RenderContext) -> str:
    debt = notice.debt
    if debt.consent_until is None:
        return (
            f"{debt_text.headline(debt)}. Ask me in the chat to carry it out, and I will show you the call."
        )
    return f"Debt {debt.id} may be carried out once in the next 24 hours: {debt_text.deed(debt)}."


@say.register
def _let_through(notice: notices.CallLetThrough, _: RenderContext) -> str:
    return f"That call may run once in the next hour: {wording.exact_call(notice.tool, notice.args)}."


@say.register
def _stopped(notice: notices.CallStopped, _: RenderContext) -> str:
    return (
        f"⚠ A job tried this, and I stopped it because a stake is using that tool: "
        f"{wording.exact_call(notice.tool, notice.args)[:400]}. "
        "To make the payment, tell me its amount and recipient."
    )


@say.register
def _declined(_: notices.Declined, render: RenderContext) -> str:
    return "OK, nothing was changed."


@say.register
def _not_saved(notice: notices.NotSaved, _: RenderContext) -> str:
    return f"⚠ Not saved: {wording.defused(notice.reason)}"


@say.register
def _outdated(_: notices.AnswerOutdated, render: RenderContext) -> str:
    return "Nothing was saved: that item has since been answered, dropped or paused."


@say.register
def _too_early(_: notices.AnsweredTooEarly, render: RenderContext) -> str:
    return "You sent that before my question had arrived, so it is no answer. If it is one, send it again."


@say.register
def _unclear(_: notices.AnswerUnclear, render: RenderContext) -> str:
    return "If that was for the check-in, it is not saved. Answer each item, like `1 yes`, or say `all done`."


@say.register
def _asked_again(notice: notices.AskedAgain, render: RenderContext) -> str:
    history, day = notice.history, notice.day
    name, terms = render.name(history.promise), history.promise.terms_on(day)
    name += "" if day == render.today else f", {render.day(day)}"
    item = "" if notice.number is None else f"{notice.number}: "
    if not notice.wants_number:
        return f"{name}: did you stay clean? Reply `{item}clean` or `{item}slipped`."
    counted = score_text.counted(history, day)
    stands = f" It stands at {counted}." if counted else ""
    wanted = "a number" if terms.reach is not None else "the day's total"
    example = f", like `{item}{score_text.example(history, day)}`" if item else ""
    return f"{name}: {score_text.how_much(terms)}{stands} Reply with {wanted}{example}."


@say.register
def _still_open(notice: notices.StillOpen, render: RenderContext) -> str:
    names = []
    for item in notice.items[:10]:
        when = "" if item.day == render.today else f" ({render.day(item.day)})"
        names.append(f"{item.number}. {render.name(item.promise)}{when}")
    if len(notice.items) > len(names):
        names.append(f"and {len(notice.items) - len(names)} more")
    first = notice.items[0]
    example = score_text.numbered_answer(first.number, first.history, first.day)
    return f"Still open: {', '.join(names)}. Reply like `{example}`."


@say.register
def _setup_needed(_: notices.SetupNeeded, render: RenderContext) -> str:
    return "To be asked each night, type /promises setup in this chat."


@say.register
def _jobs_restored(notice: notices.JobsRestored, _: RenderContext) -> str:
    return f"🔒 A lock needs its jobs, so I put back what was removed or paused: {', '.join(notice.titles)}."


@say.register
def _backup_failed(notice: notices.BackupFailed, _: RenderContext) -> str:
    return f"⚠ The weekly backup failed. {notice.reason}"


@say.register
def _zone_chosen(notice: notices.ZoneChosen, _: RenderContext) -> str:
    text = f"Your days and check-ins now follow the time in {notice.zone}."
    return f"{text} {_TODAY_STAYS}" if notice.today_stays else text


@say.register
def _trip_planned(notice: notices.TripPlanned, render: RenderContext) -> str:
    first, last = map(render.full_day, notice.days)
    text = f"From {first} to {last}, your days and check-ins follow the time in {notice.zone}."
    return f"{text} {_TODAY_STAYS}" if notice.days.first <= render.today else text


@say.register
def _jobs_set_up(notice: notices.JobsSetUp, _: RenderContext) -> str:
    text = f"I will check in here each day at {notice.checkin_at:%H:%M}"
    if notice.zone is None:
        return f"{text}, by this machine's clock. If you want another time or time zone, tell me."
    return f"{text} ({notice.zone}). If another time suits you better, tell me."


@say.register
def _agreed(_: notices.Agreed, render: RenderContext) -> str:
    return ""  # what comes of it follows


@say.register
def _command_ran(notice: notices.CommandRan, _: RenderContext) -> str:
    return notice.reply


@say.register
def _challenge_over(notice: notices.ChallengeOver, render: RenderContext) -> str:
    history = notice.history
    summary = summaries.of(history, Span(history.promise.first_day, history.today))
    rate, noun = (
        summary.periods or summary.single_days,
        terms_text.period_noun(history.promise.latest.schedule),
    )
    return (
        f"🏁 {render.name(history.promise)} is over: you kept {rate.kept} of {wording.count(rate.due, noun)}."
    )


@say.register
def _what_is_in_the_way(notice: notices.WhatIsInTheWay, render: RenderContext) -> str:
    name = render.name(notice.promise)
    return f"{name} has been hard lately. What is in the way? I will keep your answer as a note."


@say.register
def _note_kept(notice: notices.NoteKept, render: RenderContext) -> str:
    if notice.is_removed:
        return f"The note on {render.name(notice.promise)} is removed."
    return f"I kept that as a note on {render.name(notice.promise)}."


def reminder_heading(notice: notices.Reminder, render: RenderContext) -> str:
    return f"⏰ {render.name(notice.history.promise)}" + (f" ({notice.dose:%H:%M})" if notice.dose else "")


@say.register
def _reminder(notice: notices.Reminder, render: RenderContext) -> str:
    history, day = notice.history, notice.day
    period, text = history.period(day), reminder_heading(notice, render)
    terms = period.terms
    if day != render.today:
        text += f", for {render.day(day)}"
    if (
        counted := score_text.pool_so_far(period, render.today)
        if terms.is_pooled
        else score_text.counted(history, day)
    ):
        text += f" ({counted})"
    if notice.is_deadline and terms.goal:
        return f"{text}: {score_text.how_much(terms).removesuffix('?')} by {terms.by:%H:%M}?"
    if notice.is_deadline:
        return f"{text}: done by {terms.by:%H:%M}? (yes/no)"
    if notice.time_left:
        text += f": due at {terms.by:%H:%M}, in {wording.hours_and_minutes(notice.time_left)}"
    if terms.stake and (terms.by or terms.nag_every):
        text += f". At stake: {stake_text.brief(terms.stake, notice.next_amount, 120)}."
    return text


@say.register
def _snoozed(notice: notices.Snoozed, render: RenderContext) -> str:
    text = (
        f"I will remind you of {render.name(notice.promise)} at {notice.until.astimezone(render.zone):%H:%M}."
    )
    if notice.deadline is None:
        return text
    return f"{text} It is still due at {notice.deadline.astimezone(render.zone):%H:%M}."


@say.register
def _hour_passed(notice: notices.HourPassed, render: RenderContext) -> str:
    promise = notice.history.promise
    by = promise.terms_on(notice.day).by
    text = f"✗ {render.name(promise)}: no word by {by:%H:%M}, so it is a miss."
    return f"{text} If it was done in time, tell me when."


@say.register
def _at_risk(notice: notices.AtRisk, render: RenderContext) -> str:
    lines = [f"⚠ {render.name(each.promise)}: {score_text.risk(each, render.today)}" for each in notice.risks]
    return wording.fit(lines, "/promises shows the rest.")


@say.register
def _still_here(notice: notices.StillHere, _: RenderContext) -> str:
    text = "I have not heard from you in a while, so I check in only once a week. Send me anything to go on."
    return f"{text} Your stakes still count." if notice.has_stakes else text


@say.register
def _welcome_back(notice: notices.WelcomeBack, _: RenderContext) -> str:
    gap = f"{wording.date_of(notice.gap.first)} to {wording.date_of(notice.gap.last)}"
    return f"Welcome back. I had no answers from {gap}. To fill in any that are missing, tell me how it went."
