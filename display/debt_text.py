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
from .wording import RenderContext

_WAITS = {
    Wait.NOT_LOCKED: "It waits for your yes, as it is not locked in",
    Wait.BEFORE_LOCK: "It waits for your yes, as it is from before the lock took hold",
    Wait.TRIED: "It waits for your yes, as it was tried before",
    Wait.RESTORED: "It waits for your yes, as it is from before the ledger was restored",
    Wait.LAPSED_WHILE_AWAY: "It waits for your yes, as it lapsed while you were away",
    Wait.DOUBLED_WHILE_AWAY: "It waits for your yes, as a debt from while you were away has raised it",
    Wait.OWNER_AWAY: "It waits for your yes, as I had not heard from you for 7 days",
    Wait.SHORT_DAY: "It waits for your yes, as a change of time zone shortened that day",
    Wait.WRONG_CALL: "It waits for your yes, as its saved call seems to pay something else",
    Wait.WRONG_RECEIPT: "It waits for your yes, as the last receipt of this stake was for something else",
    Wait.CAP_LACKS_CURRENCY: "It waits for your yes, as your monthly cap names no {currency}",
    Wait.OVER_CAP: "It waits for your yes, as it would pass your monthly cap{cap}",
}
_STATES = {
    State.OWED: "not enforced yet",
    State.RUNNING: "not enforced yet (running)",
    State.UNKNOWN: "not enforced yet (outcome unknown)",
    State.WAIVED: "waived",
    State.VOID: "cancelled by a correction",
}


def title(debt: Debt) -> str:
    return f"{debt.id} ({wording.safe(debt.terms.what, 80)}, {period(debt)})"


def period(debt: Debt) -> str:
    when = debt.terms.schedule
    first, last = when.span_of(debt.day)
    match when:
        case Weekly(every=1):
            return f"week of {wording.date_of(first)}"
        case Weekly():
            return f"{wording.date_of(first)} to {wording.date_of(last)}"
        case Monthly():
            return f"{first:%B}"
    return wording.date_of(debt.day)


def headline(debt: Debt) -> str:
    return f"Debt {title(debt)}: {wording.safe(debt.terms.consequence or '')}"


def deed(debt: Debt) -> str:
    return stake_text.describe(debt.terms.stake) if debt.terms.stake else ""


def state(debt: Debt) -> str:
    if debt.state is State.DONE and debt.is_only_sent:
        return f"sent ({wording.tool(debt.tool or '')} does not say whether it arrived)"
    if debt.state is State.DONE:
        return f"done ✓ ({wording.tool(debt.tool or '')})"
    if debt.state is State.UNKNOWN and debt.misnamed:
        return "not as it should be"
    if debt.state is State.SAID_PAID:
        return "you said paid" if _is_money(debt) else "you said done"
    if debt.state is State.OWED and not debt.terms.enforcer_tool:
        return "still to pay" if _is_money(debt) else "still to do"
    return _STATES[debt.state]


def close_command(debt: Debt) -> str:
    return f"/promises {'paid' if _is_money(debt) else 'settled'} {debt.id}"


def approve_command(debt: Debt) -> str:
    return f"/promises {'pay' if _is_money(debt) else 'approve'} {debt.id}"


def line(notice: DebtStands, render: RenderContext) -> str:
    """The debt, its state, and what happens next. A statement adds a line on how it came about."""
    text = f"{headline(notice.debt)}, {state(notice.debt)}. {next_step(notice, render)}".rstrip()
    return text if notice.history is None else f"{text}\nWhy: {grounds(notice, notice.history, render)}"


def message(text: str, told: Iterable[Notice], render: RenderContext) -> Message:
    """`text` was worded from these notices. A line that was cut to fit does not count as told."""
    debts = (each for each in told if isinstance(each, DebtStands))
    lines = (DebtLine(each.debt.id, line(each, render), each.history is not None) for each in debts)
    return Message(text, debts=tuple(each for each in lines if each.text in text))


def next_step(notice: DebtStands, render: RenderContext) -> str:
    debt = notice.debt
    if debt.is_corrected:
        gone = "has gone" if debt.state in (State.DONE, State.SAID_PAID) else "may have gone"
        deed = f"the money {gone}, and I cannot get it back" if _is_money(debt) else "that cannot be undone"
        return f"The miss is corrected, but {deed}."
    if debt.state is State.UNKNOWN:
        return _what_to_check(debt)
    if debt.state is not State.OWED:
        return ""
    if not debt.terms.enforcer_tool:
        return f"Once it is done: {close_command(debt)}"
    if notice.wait is not None:
        cap = f" of {wording.amount(notice.cap, notice.currency)}" if notice.cap is not None else ""
        reason = _WAITS[notice.wait].format(cap=cap, currency=wording.safe(notice.currency or ""))
        return f"{reason}: {approve_command(debt)}"
    if notice.pays_at is None:
        return "It will be carried out without asking."
    at = notice.pays_at.astimezone(render.zone)
    unless = ", unless your referee takes the dispute back" if notice.is_disputed else ""
    when = f"{render.day(at.date())} at {at:%H:%M}"
    return f"It will be carried out {when}{unless}. To go ahead now: {approve_command(debt)}"


def _what_to_check(debt: Debt) -> str:
    if debt.misnamed:
        return (
            f"⚠ The receipt names {wording.safe(debt.misnamed, 120)}, which is not this stake. Check your "
            f"wallet, then {close_command(debt)}. This stake pays nothing more without your yes."
        )
    said = f"The tool said: {wording.safe(debt.result, 200)}. " if debt.result else ""
    again = f", or {approve_command(debt)} to try again" if debt.terms.enforcer_tool else ""
    return f"{said}Check whether it happened, then {close_command(debt)}{again}."


def _is_money(debt: Debt) -> bool:
    return debt.terms.stake is not None and debt.terms.stake.is_money


_MOST_DAYS = 7


def grounds(stands: DebtStands, history: History, render: RenderContext) -> str:
    debt = stands.debt
    period = history.period(debt.day)
    counted = [each for each in history.entries if period.terms.is_once or period.span.holds(each.day)]
    count = _count(history, period, debt.day)
    sources = "; ".join(dict.fromkeys(_sources(history, period, counted, render)))
    text = f"{count} ({sources})." if count and sources else f"{count or sources}."
    # Under a lock, the owner's word is no correction of these.
    if debt.locked and any(each.by is By.REFEREE for each in counted):
        return text
    if debt.locked and period.terms.data_decides and any(each.tool for each in counted):
        return (
            f"{text} If it has not synced, sync it: I read it again first." if stands.is_read_again else text
        )
    if (
        period.terms.needs_a_photo
        and not period.terms.is_pooled
        and not meanings.takes_a_word(history, debt.day)
    ):
        is_over = history.is_past(debt.day) or period.terms.by
        return f"{text} No photo came in time." if is_over else f"{text} A photo today still corrects it."
    return f"{text} If that is wrong: `{_correction(history, period, debt.day)}`"


def _count(history: History, period: Period, day: date) -> str:
    terms = period.terms
    if terms.is_once:
        values = [value for on, value in history.readings().items() if on <= day]
        result = f"last at {wording.amount(values[-1], terms.unit)}" if values else "not done by then"
        return f"{terms_text.schedule(terms)}, and {result}"
    if terms.is_pooled:
        return score_text.pool(period) + ("" if terms.adds_up else " days")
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
    if silent := [day for day in period.deciding_days if history.log(day).lapsed]:
        days = wording.joined([wording.date_of(day) for day in silent])
        by = f" by {period.terms.by:%H:%M}" if period.terms.by and period.terms.silence_is_miss else ""
        sources.append(
            f"no answer{by} for {days if len(silent) <= _MOST_DAYS else wording.count(len(silent), 'day')}"
        )
    return sources


def _source(entry: Entry, render: RenderContext, *, is_alone: bool) -> str:
    if entry.by is By.REFEREE:
        return f"{wording.safe(entry.author or '', 40)} disputed {wording.date_of(entry.day)}"
    if entry.by is By.IMPORT:
        return "imported"
    if entry.tool:
        shown = f": {wording.safe(entry.quote, 80)}" if is_alone and entry.kind is Kind.MISSED else ""
        return f"read in {wording.tool(entry.tool)}{shown}"
    if entry.kind is Kind.LATE and entry.clock:
        return f"you said it was done at {entry.clock:%H:%M}, which is late"
    said = "you said it was missed," if entry.kind is Kind.MISSED else "you said so"
    return f"{said} {render.moment(entry.at)}" if is_alone else "your answers"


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
