"""The nightly check-in: read the proofs, let old days lapse, and ask about the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from typing import Any

from . import changes, histories, marks, owner, proofs, questions, stakes, topics, wording
from .call import Call
from .periods import DAY
from .records import By, CheckIn, Entry, Item, Kind, State
from .score import History, Mark, Period
from .speakers import Role

NOON = time(12)


@dataclass(frozen=True)
class Result:
    message: str | None = None  # None when there is nothing to send
    prove_first: list[dict[str, Any]] = field(default_factory=list)


def run(call: Call, *, send_now: bool) -> Result:
    owner.require_reader(call)
    by_job = call.speaker.role is Role.JOB
    loaded = _load(call)
    day = _day_to_ask(call, loaded)
    if by_job and _was_sent(call, day):
        return Result()
    lookups = [each for history in loaded.values() for each in proofs.lookups(call, history, day)]
    wanted = [each.order() for each in lookups if proofs.needs_agent(call, each)]
    if wanted and not send_now:
        return Result(prove_first=wanted)
    findings = proofs.read_all(call, lookups)
    with call.ledger.transaction():
        if by_job and _was_sent(call, day):  # by another job, during the fetch
            return Result()
        scheduled = by_job and not _is_early(call, day, call.now.timestamp())
        corrected = [
            Item(each.history.promise.id, each.day)
            for each, finding in findings
            if proofs.apply(call, each, finding, scheduled=scheduled) and each.again
        ]
        earlier = call.ledger.checkins(day - histories.RECENT)
        _lapse(call, earlier, day)
        loaded = _load(call)
        stakes.announce(call, [history.promise for history in loaded.values()])
        changes.follow_week_start(call, call.settings.week_starts)
        items = _items(loaded, earlier, day)
        for old in earlier:
            if old.open and (items or old.day < day - histories.CORRECTABLE):
                call.ledger.save_checkin(replace(old, open=False))
        call.ledger.save_checkin(CheckIn(day, items, call.now, by_job, open=bool(items)))
        message = _message(call, loaded, day, items, corrected)
    call.lines.clear()  # they are in the message
    return Result(message)


def for_agent(call: Call) -> list[dict[str, Any]]:
    """The proofs that only the agent can look up for today's check-in."""
    lookups = (each for history in _load(call).values() for each in proofs.lookups(call, history, call.today))
    return [each.order() for each in lookups if proofs.needs_agent(call, each)]


def show_open(call: Call) -> str | None:
    """The open check-in's unanswered items, under their own numbers."""
    for checkin in questions.recent_checkins(call):
        if checkin.open and (left := questions.unanswered(call, checkin)):
            call.ledger.save_checkin(replace(checkin, turn_since=False))
            loaded = _load(call)
            asked = _questions(call, loaded, checkin.day, left)
            hint = (
                _hint(loaded, checkin.items)
                if len(left) == len(checkin.items)
                else f"Reply like `{left[0][0]} yes`."
            )
            return "\n".join([questions.heading(checkin.day), *asked, hint])
    return None


def _load(call: Call) -> dict[int, History]:
    since = call.today - histories.CORRECTABLE
    return {each.id: histories.since(call, each, since) for each in histories.undropped(call)}


def _day_to_ask(call: Call, loaded: dict[int, History]) -> date:
    """Before noon, a job is last night's job running late."""
    yesterday = call.today - DAY
    if call.now >= call.calendar.moment(call.today, NOON):
        return call.today
    if call.speaker.role is Role.JOB:
        is_late = any(history.promise.first_day <= yesterday for history in loaded.values())
    else:
        asked = {item for checkin in call.ledger.checkins(yesterday) for item in checkin.items}
        is_late = any(
            each.awaits(yesterday) and Item(id, yesterday) not in asked for id, each in loaded.items()
        )
    return yesterday if is_late else call.today


def _is_early(call: Call, day: date, moment: float) -> bool:
    return moment < call.calendar.moment(day, NOON).timestamp()


def _was_sent(call: Call, day: date) -> bool:
    """One that was sent in the morning does not stand in for the evening's."""
    is_early = _is_early(call, day, call.now.timestamp())
    return any(
        each.by_job and each.day == day and (is_early or not _is_early(call, day, each.put_at.timestamp()))
        for each in call.ledger.checkins(day)
    )


def _asks(checkins: Sequence[CheckIn], before: date) -> dict[Item, list[CheckIn]]:
    """For each item, the first check-in of each earlier day that asked it."""
    asks: dict[Item, dict[date, CheckIn]] = defaultdict(dict)
    for checkin in checkins:
        for item in checkin.items if checkin.day < before else ():
            asks[item].setdefault(checkin.day, checkin)
    return {item: list(by_day.values()) for item, by_day in asks.items()}


def _lapse(call: Call, earlier: Sequence[CheckIn], day: date) -> None:
    last_seen = call.ledger.presence().last_seen
    passed_over = [
        item
        for item, asks in _asks(earlier, day).items()
        if len(asks) >= 2
        and last_seen
        and last_seen > asks[0].put_at
        and item.day >= call.today - histories.RECENT
    ]
    ids = {item.promise_id for item in passed_over}
    loaded = (
        {each.id: histories.recent(call, each) for each in histories.undropped(call) if each.id in ids}
        if ids
        else {}
    )
    marks.append(
        call,
        [
            Entry(id, on, Kind.LAPSED, By.SILENCE, "", call.now)
            for id, on in passed_over
            if id in loaded and loaded[id].awaits(on) and not loaded[id].log(on).lapsed
        ],
    )


def _items(loaded: dict[int, History], earlier: Sequence[CheckIn], day: date) -> tuple[Item, ...]:
    asks = _asks(earlier, day)
    items = [Item(id, day) for id, history in loaded.items() if history.awaits(day)]
    for id, history in loaded.items():
        due = history.promise.latest.due
        item = Item(id, due if due and day - histories.CORRECTABLE < due < day else day - DAY)
        times = len(asks.get(item, ()))
        # A night that a flight or a dead machine skipped is asked about too.
        was_skipped = due is not None or any(each.day < day for each in earlier)
        if (times == 1 or (times == 0 and was_skipped)) and history.awaits(item.day):
            items.append(item)
    return tuple(items)


def _message(
    call: Call, loaded: dict[int, History], day: date, items: Sequence[Item], corrected: Sequence[Item]
) -> str | None:
    shown = [*corrected, *(Item(id, day) for id in loaded)]
    proven = [line for id, on in shown if (line := proofs.line(call, loaded[id], on))]
    if not (items or proven or call.lines):
        return None
    waiting = [
        stakes.line(call, debt)
        for debt in stakes.debts(call)
        if debt.terms.enforcer_tool and debt.state is not State.RUNNING
    ]
    asked = [*_questions(call, loaded, day, list(enumerate(items, 1))), _hint(loaded, items)] if items else []
    notes = list(dict.fromkeys([*call.lines, *waiting[-3:], *call.settings.problems]))
    return "\n".join([questions.heading(day), *proven, *asked, *([""] if notes else []), *notes])


def _questions(
    call: Call, loaded: dict[int, History], day: date, items: Sequence[tuple[int, Item]]
) -> Iterator[str]:
    for at, item in items:
        if item.day != day:
            day = item.day
            yield f"Still open from {wording.day(day)}:"
        yield f"{at}. {_question(call, loaded[item.promise_id], item.day)}"


def _hint(loaded: dict[int, History], items: Sequence[Item]) -> str:
    terms = [loaded[id].promise.terms_on(day) for id, day in items]
    if len(terms) == 1:
        number = "a number, " * (terms[0].goal is not None)
        return f"Reply {number}{'yes or no' if terms[0].cadence == 'once' else 'yes, no or skip'}."
    if len(terms) > 5:
        return "Reply like `all done`, `all but 2` or `2: no`."
    example = ["5" if each.goal is not None else "no" if at == 1 else "yes" for at, each in enumerate(terms)]
    if "5" in example:
        return f"Reply in order, like `{', '.join(example)}`, or by number, like `2: skip`."
    return f"Reply like `{' '.join(example)}`, `all done` or `2 no`."


def _question(call: Call, history: History, day: date) -> str:
    """Worded so that yes always means kept."""
    period, name = history.period(day), wording.safe(history.promise.what)
    terms = period.terms
    notes: list[str] = []
    if terms.goal is not None:
        unit = wording.safe(terms.unit or "")
        text = f"{name}: how much?" if wording.is_money(unit) or not unit else f"{name}: how many {unit}?"
        notes += _amount_notes(history, period, day)
    elif topics.of(terms.what, call.vocabulary).abstains:
        text = f"{name}: kept it?"
    else:
        text = f"{name}?"
    if terms.per_week:
        notes.append(f"{wording.week_progress(period)} this week")
    notes += filter(None, [_risk(history, period, day), proofs.note(call, history.promise, day)])
    return f"{text} ({'; '.join(notes)})" if notes else text


def _amount_notes(history: History, period: Period, day: date) -> Iterator[str]:
    terms, logged = period.terms, history.log(day).amount
    goal = wording.amount((period.goal if terms.sums_week else terms.goal) or period.goal, terms.unit)
    if terms.sums_week:
        yield f"{wording.week_progress(period)} this week"
    if terms.cadence == "once":
        yield f"{wording.progress(period.done, period.goal, terms.unit)} so far; send only this day's"
    elif logged:
        yield f"send the day's total, {wording.amount(logged, terms.unit)} so far"
    if terms.limit is not None:
        yield f"or yes for within {goal}, no for over"
    elif not terms.sums_week or day == period.last_day:
        yield f"or yes for {goal} reached"


def _risk(history: History, week: Period, day: date) -> str | None:
    if not week.is_week or week.terms.limit is not None:
        return None
    if week.outcome is Mark.MISSED:
        return "the goal is out of reach"
    left, needed = sum(each >= day for each in history.open_days(week)), week.goal - week.done
    if left > (2 if week.terms.sums_week else needed):
        return None
    to_go = wording.amount(needed, week.terms.unit if week.terms.sums_week else None)
    return f"{to_go} to go, {wording.count(left, 'day')} left"
