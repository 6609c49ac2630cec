"""A sentence for each notice. A module with notices of its own registers theirs with `say`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import date
from functools import singledispatch

from ..core import notices, summaries
from ..core.notices import Notice
from ..records import By, Mark, Verdict
from ..terms import Promise
from ..values.periods import Span
from ..values.proofs import PHOTO
from . import (
    admin_text,
    debt_text,
    example_text,
    score_text,
    settings_text,
    stake_text,
    terms_text,
    typed,
    wording,
)
from .catalogue import _, ngettext
from .wording import RenderContext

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
    return {summed_up: _("✓ Kept {when}: {names}", when=render.day(kept[0].day), names=names), **rest}


def _is_plainly_kept(notice: notices.DayMarked) -> bool:
    """An amount is read back, so that a slip of the finger shows. So is a comeback, or a lost week."""
    history, day = notice.history, notice.day
    is_kept = history.mark(day) is Mark.KEPT and history.period(day).outcome is not Mark.MISSED
    return is_kept and history.log(day).said is Mark.KEPT and notice.lately is None


@say.register
def _saved(notice: notices.PromiseSaved, render: RenderContext) -> str:
    terms = terms_text.read_back(notice.promise.latest, render.today)
    return _("Saved #{id}: {terms}.", id=notice.promise.id, terms=terms)


@say.register
def _changed(notice: notices.PromiseChanged, render: RenderContext) -> str:
    promise, changes = notice.revision.promise, terms_text.revision(notice.revision, render)
    return _(
        "Changed #{id} {name}: {changes}.", id=promise.id, name=wording.safe(promise.what), changes=changes
    )


@say.register
def _dropped(notice: notices.PromiseDropped, render: RenderContext) -> str:
    label = terms_text.label(notice.promise.latest_on(render.today), render.today)
    text = _("Dropped #{id} {name}. Its history stays.", id=notice.promise.id, name=label)
    if not notice.open_debts:
        return text
    debts = ngettext("Still open: {count} debt.", "Still open: {count} debts.", notice.open_debts)
    return wording.sentences(text, debts)


@say.register
def _erased(notice: notices.PromiseErased, _render: RenderContext) -> str:
    return _("Promise #{id} is erased, from the backups too.", id=notice.id)


@say.register
def _locked(notice: notices.Locked, render: RenderContext) -> str:
    name, until = render.name(notice.promise), wording.date_of(notice.until)
    text = _("🔒 {name} is locked in until {date}.", name=name, date=until)
    if not notice.is_new:
        return text
    undo = _("Until this time tomorrow, /promises unlock {id} undoes it.", id=notice.promise.id)
    return wording.sentences(text, undo)


@say.register
def _unlocked(notice: notices.Unlocked, render: RenderContext) -> str:
    return _("{name} is no longer locked in.", name=render.name(notice.promise))


@say.register
def _miss_outlasts_pause(notice: notices.MissOutlastsPause, _render: RenderContext) -> str:
    return _(
        "A missed day stays missed. To make it a day off: `/promises skip {id} <day>`", id=notice.promise.id
    )


@say.register
def _marked(notice: notices.DayMarked, render: RenderContext) -> str:
    return score_text.day_line(notice.history, notice.day, notice.streak, notice.lately, render)


@say.register
def _marked_days(notice: notices.DaysMarked, render: RenderContext) -> str:
    history, days = notice.history, notice.days
    results = Counter(score_text.day_result(history, day) for day in days)
    told = wording.clauses(
        [
            ngettext("{result} on {count} day", "{result} on {count} days", count, result=result)
            for result, count in results.items()
        ]
    )
    label = wording.listed([f"• {render.name(history.promise)}", wording.dates(days[0], days[-1])])
    return wording.noted(
        wording.labelled(label, told), score_text.streak(notice.streak, history.promise.latest)
    )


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
    label = f"{score_text.sign(history, day)} {_name_and_day(history.promise, day, render)}"
    if entry.tool == PHOTO:
        return wording.labelled(label, _("your photo shows {seen}", seen=seen))
    # Translators: such as "3 commits in git".
    text = wording.labelled(label, _("{seen} in {tool}", seen=seen, tool=wording.tool(entry.tool or "")))
    if entry.by is not By.FIRST_READING:
        return text
    return wording.sentences(wording.sentence(text), _("I will read it again at the next check-in."))


def _name_and_day(promise: Promise, day: date, render: RenderContext) -> str:
    name = render.name(promise)
    return name if day == render.today else wording.listed([name, render.day(day)])


@say.register
def _undone(notice: notices.Undone, _render: RenderContext) -> str:
    if notice.was_a_repeat:
        return _("You last repeated or cleared an answer, so nothing changed. Undo again for the one before.")
    return _("Undone.")


@say.register
def _not_allowed(notice: notices.ToolNotAllowed, _render: RenderContext) -> str:
    command = wording.code(f"/promises allow {notice.tool}")
    if not notice.args:
        return _("To let me check it myself, with no model call: {command}", command=command)
    call = wording.exact_call(notice.tool, notice.args)
    return _("To let me check it myself as {call}, with no model call: {command}", call=call, command=command)


@say.register
def _photo_failed(notice: notices.PhotoFailed, _render: RenderContext) -> str:
    return _("That picture is no proof: {reason}.", reason=wording.safe(notice.reason, 300))


@say.register
def _photo_unseen(notice: notices.PhotoUnseen, _render: RenderContext) -> str:
    return _("I could not look at your picture: {reason}.", reason=wording.safe(notice.reason, 200))


@say.register
def _model_cannot_see(notice: notices.ModelCannotSee, _render: RenderContext) -> str:
    return _(
        "⚠ I cannot check photos: {reason}. I will ask you about each.",
        reason=wording.safe(notice.reason, 200),
    )


@say.register
def _second_reading(notice: notices.SecondReadingDiffers, render: RenderContext) -> str:
    label = wording.listed([render.name(notice.promise), render.day(notice.day)])
    seen, command = wording.safe(notice.seen, 120), f"/promises miss {notice.promise.id} {notice.day}"
    if notice.verdict is Verdict.NO_DATA:
        text = _("no second reading ({reason}), so the miss makes no debt.", reason=seen)
    else:
        text = _("late data shows {seen}. If that is a miss: {command}", seen=seen, command=command)
    return wording.labelled(label, text)


@say.register
def _debt(notice: notices.DebtStands, render: RenderContext) -> str:
    return debt_text.line(notice, render)


@say.register
def _approved(notice: notices.DebtApproved, _render: RenderContext) -> str:
    debt = notice.debt
    if debt.consent_until is None:
        how = _("Ask me in the chat to carry it out, and I will show you the call.")
        return wording.sentences(wording.sentence(debt_text.headline(debt)), how)
    return _(
        "Debt {id} may be carried out once in the next 24 hours: {stake}.",
        id=debt.id,
        stake=debt_text.deed(debt),
    )


@say.register
def _let_through(notice: notices.CallLetThrough, _render: RenderContext) -> str:
    return _(
        "That call may run once in the next hour: {call}.", call=wording.exact_call(notice.tool, notice.args)
    )


@say.register
def _stopped(notice: notices.CallStopped, _render: RenderContext) -> str:
    return _(
        "⚠ A job tried this, and I stopped it because a stake is using that tool: {call}. "
        "To make the payment, tell me its amount and recipient.",
        call=wording.exact_call(notice.tool, notice.args)[:400],
    )


@say.register
def _declined(_notice: notices.Declined, _render: RenderContext) -> str:
    return _("OK, nothing was changed.")


@say.register
def _not_saved(notice: notices.NotSaved, _render: RenderContext) -> str:
    return f"⚠ {admin_text.not_saved(notice.reason)}"


@say.register
def _outdated(_notice: notices.AnswerOutdated, _render: RenderContext) -> str:
    return _("Nothing was saved: that item has since been answered, dropped or paused.")


@say.register
def _too_early(_notice: notices.AnsweredTooEarly, _render: RenderContext) -> str:
    return _("You sent that before my question had arrived, so it is no answer. If it is one, send it again.")


@say.register
def _unclear(_notice: notices.AnswerUnclear, _render: RenderContext) -> str:
    return _(
        "If that was for the check-in, it is not saved. "
        "Answer each item, like `1: {yes}`, or say `{all_done}`.",
        yes=typed.yes(),
        all_done=typed.all_done(),
    )


@say.register
def _asked_again(notice: notices.AskedAgain, render: RenderContext) -> str:
    history, day = notice.history, notice.day
    label, terms = _name_and_day(history.promise, day, render), history.promise.terms_on(day)
    item = "" if notice.number is None else f"{notice.number}: "
    if not notice.wants_number:
        words = wording.either([f"`{item}{typed.clean()}`", f"`{item}{typed.slipped()}`"])
        return wording.sentences(
            wording.labelled(label, _("did you stay clean?")), _("Reply {words}.", words=words)
        )
    counted = score_text.counted(history, day)
    example = item and f"{item}{example_text.amount(history, day)}"
    return wording.sentences(
        wording.labelled(label, example_text.how_much(terms)),
        counted and _("It stands at {score}.", score=counted),
        example_text.reply_with_a_number(terms, example),
    )


@say.register
def _still_open(notice: notices.StillOpen, render: RenderContext) -> str:
    names = []
    for item in notice.items[:10]:
        when = None if item.day == render.today else render.day(item.day)
        names.append(wording.noted(f"{item.number}. {render.name(item.promise)}", when))
    if len(notice.items) > len(names):
        names.append(_("and {number} more", number=len(notice.items) - len(names)))
    first = notice.items[0]
    return wording.sentences(
        _("Still open: {names}.", names=wording.listed(names)),
        example_text.reply_like(example_text.numbered_answer(first.number, first.history, first.day)),
    )


@say.register
def _setup_needed(_notice: notices.SetupNeeded, _render: RenderContext) -> str:
    return _("To be asked each night, type /promises setup in this chat.")


@say.register
def _jobs_restored(notice: notices.JobsRestored, _render: RenderContext) -> str:
    return _(
        "🔒 A lock needs its jobs, so I put back what was removed or paused: {jobs}.",
        jobs=wording.listed(notice.titles),
    )


@say.register
def _backup_failed(notice: notices.BackupFailed, _render: RenderContext) -> str:
    return wording.sentences(_("⚠ The weekly backup failed."), notice.reason)


@say.register
def _language_chosen(_notice: notices.LanguageChosen, _render: RenderContext) -> str:
    return wording.sentences(settings_text.language_is_now(), _("For English: `/promises set language en`"))


@say.register
def _zone_chosen(notice: notices.ZoneChosen, _render: RenderContext) -> str:
    text = _("Your days and check-ins now follow the time in {zone}.", zone=notice.zone)
    return wording.sentences(text, _today_stays()) if notice.today_stays else text


@say.register
def _trip_planned(notice: notices.TripPlanned, render: RenderContext) -> str:
    first, last = map(render.full_day, notice.days)
    text = _(
        "From {first} to {last}, your days and check-ins follow the time in {zone}.",
        first=first,
        last=last,
        zone=notice.zone,
    )
    return wording.sentences(text, _today_stays()) if notice.days.first <= render.today else text


def _today_stays() -> str:
    return _("Today's deadlines and reminders still go by the zone in which it began.")


@say.register
def _jobs_set_up(notice: notices.JobsSetUp, _render: RenderContext) -> str:
    time = wording.clock(notice.checkin_at)
    if notice.zone is None:
        return _(
            "I will check in here each day at {time}, by this machine's clock. "
            "If you want another time or time zone, tell me.",
            time=time,
        )
    return _(
        "I will check in here each day at {time} ({zone}). If another time suits you better, tell me.",
        time=time,
        zone=notice.zone,
    )


@say.register
def _agreed(_notice: notices.Agreed, _render: RenderContext) -> str:
    return ""  # what comes of it follows


@say.register
def _command_ran(notice: notices.CommandRan, _render: RenderContext) -> str:
    return notice.reply


@say.register
def _challenge_over(notice: notices.ChallengeOver, render: RenderContext) -> str:
    history = notice.history
    summary = summaries.of(history, Span(history.promise.first_day, history.today))
    rate = summary.periods or summary.single_days
    share = terms_text.share(rate.kept, rate.due, history.promise.latest.schedule)
    # Translators: {share} is such as "28 of 30 days".
    return _("🏁 {name} is over: you kept {share}.", name=render.name(history.promise), share=share)


@say.register
def _what_is_in_the_way(notice: notices.WhatIsInTheWay, render: RenderContext) -> str:
    return _(
        "{name} has been hard lately. What is in the way? I will keep your answer as a note.",
        name=render.name(notice.promise),
    )


@say.register
def _note_kept(notice: notices.NoteKept, render: RenderContext) -> str:
    if notice.is_removed:
        return _("The note on {name} is removed.", name=render.name(notice.promise))
    return _("I kept that as a note on {name}.", name=render.name(notice.promise))


def reminder_heading(notice: notices.Reminder, render: RenderContext) -> str:
    dose = wording.clock(notice.dose) if notice.dose else None
    return wording.noted(f"⏰ {render.name(notice.history.promise)}", dose)


@say.register
def _reminder(notice: notices.Reminder, render: RenderContext) -> str:
    history, day = notice.history, notice.day
    period, text = history.period(day), reminder_heading(notice, render)
    terms = period.terms
    if day != render.today:
        text = wording.listed([text, _("for {when}", when=render.day(day))])
    if terms.is_pooled:
        text = wording.noted(text, score_text.pool_so_far(period, render.today))
    else:
        text = wording.noted(text, score_text.counted(history, day))
    if notice.is_deadline and terms.goal:
        return wording.labelled(text, example_text.how_much(terms, by_its_hour=True))
    if notice.is_deadline:
        return example_text.yes_or_no(
            wording.labelled(text, _("done by {time}?", time=wording.clock(terms.by)))
        )
    if notice.time_left:
        left = wording.hours_and_minutes(notice.time_left)
        text = wording.labelled(
            text, _("due at {time}, in {duration}", time=wording.clock(terms.by), duration=left)
        )
    if terms.stake and (terms.by or terms.nag_every):
        return wording.sentences(wording.sentence(text), stake_text.at_stake(terms.stake, notice.next_amount))
    return text


@say.register
def _snoozed(notice: notices.Snoozed, render: RenderContext) -> str:
    until = wording.clock(notice.until.astimezone(render.zone))
    text = _("I will remind you of {name} at {time}.", name=render.name(notice.promise), time=until)
    if notice.deadline is None:
        return text
    deadline = wording.clock(notice.deadline.astimezone(render.zone))
    return wording.sentences(text, _("It is still due at {time}.", time=deadline))


@say.register
def _hour_passed(notice: notices.HourPassed, render: RenderContext) -> str:
    promise = notice.history.promise
    return _(
        "✗ {name}: no word by {time}, so it is a miss. If it was done in time, tell me when.",
        name=render.name(promise),
        time=wording.clock(promise.terms_on(notice.day).by),
    )


@say.register
def _at_risk(notice: notices.AtRisk, render: RenderContext) -> str:
    lines = [
        wording.labelled(f"⚠ {render.name(each.promise)}", score_text.risk(each, render.today))
        for each in notice.risks
    ]
    return wording.fit(lines, _("/promises shows the rest."))


@say.register
def _still_here(notice: notices.StillHere, _render: RenderContext) -> str:
    text = _(
        "I have not heard from you in a while, so I check in only once a week. Send me anything to go on."
    )
    return wording.sentences(text, _("Your stakes still count.")) if notice.has_stakes else text


@say.register
def _welcome_back(notice: notices.WelcomeBack, _render: RenderContext) -> str:
    first, last = map(wording.date_of, notice.gap)
    return _(
        "Welcome back. I had no answers from {first} to {last}. "
        "To fill in any that are missing, tell me how it went.",
        first=first,
        last=last,
    )
