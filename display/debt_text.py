"""Debts in words. A stake that is not money is never said to be paid."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date

from ..core import meanings
from ..core.messages import DebtLine, Message
from ..core.notices import DebtStands, Notice
from ..core.score import History, Period
from ..records import By, Debt, Entry, Kind, Mark, State, Wait
from ..values.schedules import Monthly, Weekly
from . import score_text, stake_text, terms_text, wording
from .catalogue import _, pgettext
from .wording import RenderContext

_MOST_DAYS = 7


def title(debt: Debt) -> str:
    return wording.noted(str(debt.id), wording.listed([wording.safe(debt.terms.what, 80), period(debt)]))


def period(debt: Debt) -> str:
    when = debt.terms.schedule
    first, last = when.span_of(debt.day)
    match when:
        case Weekly(every=1):
            return _("week of {date}", date=wording.date_of(first))
        case Weekly():
            return wording.dates(first, last)
        case Monthly():
            return wording.month(first)
    return wording.date_of(debt.day)


def headline(debt: Debt) -> str:
    # Translators: {debt} is such as "2 (Run, Jun 1)".
    return _("Debt {debt}: {stake}", debt=title(debt), stake=wording.safe(debt.terms.consequence or ""))


def deed(debt: Debt) -> str:
    return stake_text.describe(debt.terms.stake) if debt.terms.stake else ""


def state(debt: Debt) -> str:
    tool = wording.tool(debt.tool or "")
    match debt.state:
        case State.DONE if debt.is_only_sent:
            return pgettext("a debt's state", "sent ({tool} does not say whether it arrived)", tool=tool)
        case State.DONE:
            return pgettext("a debt's state", "done ✓ ({tool})", tool=tool)
        case State.UNKNOWN if debt.misnamed:
            return pgettext("a debt's state", "not as it should be")
        case State.UNKNOWN:
            return pgettext("a debt's state", "not enforced yet (outcome unknown)")
        case State.SAID_PAID if _is_money(debt):
            return pgettext("a debt's state", "you said paid")
        case State.SAID_PAID:
            return pgettext("a debt's state", "you said done")
        case State.OWED if debt.terms.enforcer_tool:
            return pgettext("a debt's state", "not enforced yet")
        case State.OWED if _is_money(debt):
            return pgettext("a debt's state", "still to pay")
        case State.OWED:
            return pgettext("a debt's state", "still to do")
        case State.RUNNING:
            return pgettext("a debt's state", "not enforced yet (running)")
        case State.WAIVED:
            return pgettext("a debt's state", "waived")
        case State.VOID:
            return pgettext("a debt's state", "cancelled by a correction")


def close_command(debt: Debt) -> str:
    return f"/promises {'paid' if _is_money(debt) else 'settled'} {debt.id}"


def approve_command(debt: Debt) -> str:
    return f"/promises {'pay' if _is_money(debt) else 'approve'} {debt.id}"


def line(notice: DebtStands, render: RenderContext) -> str:
    """The debt, its state, and what happens next. A statement adds a line on how it came about."""
    stands = wording.sentence(wording.listed([headline(notice.debt), state(notice.debt)]))
    text = wording.sentences(stands, next_step(notice, render))
    if notice.history is None:
        return text
    return "\n".join([text, _("Why: {cause}", cause=grounds(notice, notice.history, render))])


def message(text: str, told: Iterable[Notice], render: RenderContext) -> Message:
    """`text` was worded from these notices. A line that was cut to fit does not count as told."""
    debts = (each for each in told if isinstance(each, DebtStands))
    lines = (DebtLine(each.debt.id, line(each, render), each.history is not None) for each in debts)
    return Message(text, debts=tuple(each for each in lines if each.text in text))


def next_step(notice: DebtStands, render: RenderContext) -> str:
    debt = notice.debt
    if debt.is_corrected:
        return _too_late(debt)
    if debt.state is State.UNKNOWN:
        return _what_to_check(debt)
    if debt.state is not State.OWED:
        return ""
    if not debt.terms.enforcer_tool:
        return _("Once it is done: {command}", command=close_command(debt))
    if notice.wait is not None:
        return wording.labelled(_why_it_waits(notice, notice.wait), approve_command(debt))
    if notice.pays_at is None:
        return _("It will be carried out without asking.")
    at = notice.pays_at.astimezone(render.zone)
    when, time = render.day(at.date()), wording.clock(at)
    if notice.is_disputed:
        text = _(
            "It will be carried out {when} at {time}, unless your referee takes the dispute back.",
            when=when,
            time=time,
        )
    else:
        text = _("It will be carried out {when} at {time}.", when=when, time=time)
    return wording.sentences(text, _("To go ahead now: {command}", command=approve_command(debt)))


def _too_late(debt: Debt) -> str:
    if not _is_money(debt):
        return _("The miss is corrected, but that cannot be undone.")
    if debt.state in (State.DONE, State.SAID_PAID):
        return _("The miss is corrected, but the money has gone, and I cannot get it back.")
    return _("The miss is corrected, but the money may have gone, and I cannot get it back.")


def _why_it_waits(notice: DebtStands, wait: Wait) -> str:
    if wait is Wait.OVER_CAP and notice.cap is not None:
        cap = wording.amount(notice.cap, notice.currency)
        return _("It waits for your yes, as it would pass your monthly cap of {money}", money=cap)
    return {
        Wait.NOT_LOCKED: _("It waits for your yes, as it is not locked in"),
        Wait.BEFORE_LOCK: _("It waits for your yes, as it is from before the lock took hold"),
        Wait.TRIED: _("It waits for your yes, as it was tried before"),
        Wait.RESTORED: _("It waits for your yes, as it is from before the ledger was restored"),
        Wait.LAPSED_WHILE_AWAY: _("It waits for your yes, as it lapsed while you were away"),
        Wait.DOUBLED_WHILE_AWAY: _("It waits for your yes, as a debt from while you were away has raised it"),
        Wait.OWNER_AWAY: _("It waits for your yes, as I had not heard from you for 7 days"),
        Wait.SHORT_DAY: _("It waits for your yes, as a change of time zone shortened that day"),
        Wait.WRONG_CALL: _("It waits for your yes, as its saved call seems to pay something else"),
        Wait.WRONG_RECEIPT: _(
            "It waits for your yes, as the last receipt of this stake was for something else"
        ),
        Wait.CAP_LACKS_CURRENCY: _(
            "It waits for your yes, as your monthly cap names no {currency}",
            currency=wording.safe(notice.currency or ""),
        ),
        Wait.OVER_CAP: _("It waits for your yes, as it would pass your monthly cap"),
    }[wait]


def _what_to_check(debt: Debt) -> str:
    close = close_command(debt)
    if debt.misnamed:
        return _(
            "⚠ The receipt names {other}, which is not this stake. Check your wallet, then {command}. "
            "This stake pays nothing more without your yes.",
            other=wording.safe(debt.misnamed, 120),
            command=close,
        )
    said = debt.result and _("The tool said: {result}.", result=wording.safe(debt.result, 200))
    if not debt.terms.enforcer_tool:
        return wording.sentences(said, _("Check whether it happened, then {command}.", command=close))
    check = _(
        "Check whether it happened, then {command}, or {retry} to try again.",
        command=close,
        retry=approve_command(debt),
    )
    return wording.sentences(said, check)


def _is_money(debt: Debt) -> bool:
    return debt.terms.stake is not None and debt.terms.stake.is_money


def grounds(stands: DebtStands, history: History, render: RenderContext) -> str:
    debt = stands.debt
    period = history.period(debt.day)
    counted = [each for each in history.entries if period.terms.is_once or period.span.holds(each.day)]
    count = _count(history, period, debt.day)
    sources = wording.clauses(dict.fromkeys(_sources(history, period, counted, render)))
    text = wording.sentence(wording.noted(count, sources) if count else sources)
    return wording.sentences(text, _way_out(stands, history, period, counted))


def _way_out(stands: DebtStands, history: History, period: Period, counted: list[Entry]) -> str | None:
    debt, terms, lock = stands.debt, period.terms, history.promise.lock
    is_locked = debt.locked or (lock is not None and lock.binds_at <= debt.at and history.today <= lock.until)
    # Under a lock, the owner's word is no correction of these.
    if is_locked and any(each.by is By.REFEREE for each in counted):
        return None
    if is_locked and terms.data_decides and any(each.tool for each in counted):
        return _("If it has not synced, sync it: I read it again first.") if stands.is_read_again else None
    if terms.needs_a_photo and not terms.is_pooled and not meanings.takes_a_word(history, debt.day):
        is_over = history.is_past(debt.day) or terms.by
        return _("No photo came in time.") if is_over else _("A photo today still corrects it.")
    return _("If that is wrong: `{command}`", command=_correction(history, period, debt.day))


def _count(history: History, period: Period, day: date) -> str:
    terms = period.terms
    if terms.is_once:
        schedule = terms_text.schedule(terms)
        if values := [value for on, value in history.readings().items() if on <= day]:
            last = wording.amount(values[-1], terms.unit)
            return _("{schedule}, and last at {amount}", schedule=schedule, amount=last)
        return _("{schedule}, and not done by then", schedule=schedule)
    if terms.adds_up:
        return score_text.pool(period)
    if terms.is_pooled:
        return wording.share_of_days(int(period.done), int(period.goal))
    log = history.log(day)
    if log.doses and not log.said:
        return score_text.doses(history, day)
    if terms.amount is not None and log.last is not None and not log.said:
        return score_text.against(log.amount, terms.amount, terms)
    return ""


def _sources(history: History, period: Period, counted: list[Entry], render: RenderContext) -> list[str]:
    logs = [history.log(day) for day in sorted({each.day for each in counted})]
    last = [log.last for log in logs if log.last is not None]
    sources = [_source(each, render, is_alone=len(last) == 1) for each in last]
    if not (silent := [day for day in period.deciding_days if history.log(day).lapsed]):
        return sources
    days = wording.days(len(silent))
    if len(silent) <= _MOST_DAYS:
        days = wording.joined([wording.date_of(day) for day in silent])
    if period.terms.by and period.terms.silence_is_miss:
        return [*sources, _("no answer by {time} for {days}", time=wording.clock(period.terms.by), days=days)]
    # Translators: {days} is such as "Jun 1 and Jun 2", or "9 days".
    return [*sources, _("no answer for {days}", days=days)]


def _source(entry: Entry, render: RenderContext, *, is_alone: bool) -> str:
    if entry.by is By.REFEREE:
        referee = wording.safe(entry.author or "", 40)
        return _("{person} disputed {date}", person=referee, date=wording.date_of(entry.day))
    if entry.by is By.IMPORT:
        return _("imported")
    if entry.tool:
        read = _("read in {tool}", tool=wording.tool(entry.tool))
        is_shown = is_alone and entry.kind is Kind.MISSED
        return wording.labelled(read, wording.safe(entry.quote, 80)) if is_shown else read
    if entry.kind is Kind.LATE and entry.clock:
        return _("you said it was done at {time}, which is late", time=wording.clock(entry.clock))
    if not is_alone:
        return _("your answers")
    if entry.kind is Kind.MISSED:
        return _("you said it was missed, {when}", when=render.moment(entry.at))
    return _("you said so {when}", when=render.moment(entry.at))


def _correction(history: History, period: Period, day: date) -> str:
    terms, id = period.terms, history.promise.id
    if terms.is_pooled:
        unkept = [each for each in period.days if each <= day and history.mark(each) is not Mark.KEPT]
        on = str(unkept[0]) if len(unkept) == 1 else "<day>"
    else:
        on = str(terms.due or day)
    if terms.adds_up or meanings.wants_number(history, terms.due or day, Mark.KEPT):
        return f"/promises total {id} <amount> {on}"
    doses = {} if history.log(day).said else history.doses(day)
    missed = [clock for clock, mark in doses.items() if mark is Mark.MISSED]
    hour = terms.by or next(iter(missed), None)
    return f"/promises done {id} {on}" + (f" {hour:%H:%M}" if hour else "")
