"""The nightly check-in: read the proofs, let old days lapse, and ask about the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time

from ...core import notices
from ...core.notices import Notice
from ...core.score import History
from ...core.speakers import Role
from ...core.views import Asked, CheckInView
from ...display import settings_text
from ...errors import Unavailable
from ...records import CheckIn, Item, State
from ...values.periods import DAY
from .. import calendars, histories, owner
from ..context import Context
from ..days import absence, agenda
from ..money import debts, payment_log, permission
from ..promises import changes
from ..proof import by_rule
from ..proof.by_rule import Fetch, Lookup
from . import checkin_answers

NOON = time(12)
DEBTS_SHOWN = 3


@dataclass(frozen=True)
class Result:
    view: CheckInView | None = None  # None when there is nothing to send
    prove_first: Sequence[Lookup] = ()


def run(context: Context, fetch: Fetch, *, send_now: bool) -> Result:
    owner.require_reader(context)
    by_job = context.speaker.role is Role.JOB
    _cancel_misdated(context)
    loaded = _load(context)
    day = _day_to_ask(context, loaded)
    if by_job and _was_sent(context, day):
        return Result()
    lookups = [each for history in loaded.values() for each in _lookups(context, history, day)]
    wanted = [each for each in lookups if by_rule.needs_agent(context, each)]
    if wanted and not send_now:
        return Result(prove_first=wanted)
    findings = by_rule.read_all(context, fetch, lookups)
    with context.ledger.transaction():
        if by_job and _was_sent(context, day):  # another job may have sent it during the fetch
            return Result()
        scheduled = by_job and not _is_early(context, day, context.now.timestamp())
        told: list[Notice] = []
        for lookup, finding in findings:
            told += by_rule.apply(context, lookup, finding, scheduled=scheduled)
        earlier = context.ledger.checkins(day - histories.RECENT)
        told += agenda.lapse(context, earlier, day)
        loaded = _load(context)
        told += debts.update(context, [history.promise for history in loaded.values()], asking_about=day)
        _keep_house(context)
        view = _view(context, loaded, _put(context, loaded, earlier, day), told)
    if failure := _back_up(context):
        view = view or CheckInView(day, ())
        view = replace(view, notices=(*view.notices, failure))
    return Result(view)


def for_agent(context: Context) -> list[Lookup]:
    """The proofs that only the agent can look up for today's check-in."""
    loaded = _load(context).values()
    lookups = (each for history in loaded for each in _lookups(context, history, context.today))
    return [each for each in lookups if by_rule.needs_agent(context, each)]


def still_open(context: Context) -> CheckInView | None:
    """The open check-in's unanswered items, under their own numbers."""
    checkin = checkin_answers.still_open(context)
    if checkin is None or not (left := checkin_answers.unanswered(context, checkin)):
        return None
    loaded = _load(context)
    asked = tuple(_asked(context, checkin, item.number, loaded[item.promise.id]) for item in left)
    return CheckInView(checkin.day, asked, is_whole=len(left) == len(checkin.items))


def _lookups(context: Context, history: History, day: date) -> list[Lookup]:
    return by_rule.lookups(context, history, agenda.day_to_ask(history, day))


def _put(context: Context, loaded: dict[int, History], earlier: Sequence[CheckIn], day: date) -> CheckIn:
    by_job = context.speaker.role is Role.JOB
    if by_job and absence.is_away(context, earlier):
        items = tuple(absence.digest(loaded, earlier, day))
        checkin = CheckIn(day, items, context.now, by_job, open=False, is_digest=True)
    else:
        tonight = agenda.tonight(context, loaded, day)
        items = (*tonight, *agenda.chased(context, loaded, earlier, day))
        checkin = CheckIn(day, items, context.now, by_job, open=bool(items), first_asked=len(tonight))
    for old in earlier:
        if old.open and (items or old.day < day - histories.CORRECTABLE):
            context.ledger.save_checkin(replace(old, open=False))
    context.ledger.save_checkin(checkin)
    return checkin


def _keep_house(context: Context) -> None:
    payment_log.catch_up(context)
    calendars.hold_for_locks(context.ledger, context.calendar, context.now)
    changes.follow_week_start(context, context.settings.week_starts)


def _back_up(context: Context) -> Notice | None:
    try:
        context.ledger.back_up(context.today)
        for store in context.companion_stores.values():
            store.back_up(context.today)
    except (Unavailable, OSError, ValueError) as error:
        return notices.BackupFailed(str(error))
    return None


def _cancel_misdated(context: Context) -> None:
    """One that ran under a clock far ahead would pass for the newest, and for that day's own."""
    for checkin in context.ledger.checkins(context.today + 2 * DAY):
        if checkin.day > context.today + DAY and (checkin.items or checkin.by_job):
            context.ledger.save_checkin(replace(checkin, items=(), by_job=False, open=False))


def _load(context: Context) -> dict[int, History]:
    since = context.today - histories.CORRECTABLE
    return {each.id: histories.since(context, each, since) for each in histories.undropped(context)}


def _day_to_ask(context: Context, loaded: dict[int, History]) -> date:
    """Before noon, a job is last night's job running late."""
    yesterday = context.today - DAY
    if context.now >= context.calendar.moment(context.today, NOON):
        return context.today
    if context.speaker.role is Role.JOB:
        is_late = any(history.promise.first_day <= yesterday for history in loaded.values())
    else:
        asked = {item for checkin in context.ledger.checkins(yesterday) for item in checkin.items}
        is_late = any(
            each.awaits(yesterday) and Item(id, yesterday) not in asked for id, each in loaded.items()
        )
    return yesterday if is_late else context.today


def _is_early(context: Context, day: date, moment: float) -> bool:
    return moment < context.calendar.moment(day, NOON).timestamp()


def _was_sent(context: Context, day: date) -> bool:
    """One that was sent in the morning does not stand in for the evening's."""
    is_early = _is_early(context, day, context.now.timestamp())
    return any(
        each.by_job and each.day == day and (is_early or not _is_early(context, day, each.put_at.timestamp()))
        for each in context.ledger.checkins(day)
    )


def _view(
    context: Context, loaded: dict[int, History], checkin: CheckIn, told: list[Notice]
) -> CheckInView | None:
    day, news = checkin.day, [each for each in told if not isinstance(each, notices.DayProven)]
    if checkin.is_digest:
        if checkin.items:
            news.insert(0, notices.StillHere(any(loaded[id].promise.latest.stake for id, _ in checkin.items)))
        return CheckInView(day, (), notices=tuple(news)) if news else None
    proven = [each for each in told if isinstance(each, notices.DayProven) and each.day != day]
    proven += [notices.DayProven(history, day) for history in loaded.values() if history.log(day).by_data]
    if not (checkin.items or proven or news):
        return None
    waiting = [
        debt for debt in debts.find(context) if debt.terms.enforcer_tool and debt.state is not State.RUNNING
    ]
    news += [permission.standing(context, debt) for debt in waiting[-DEBTS_SHOWN:]]
    asked = [_asked(context, checkin, number, loaded[id]) for number, (id, _) in enumerate(checkin.items, 1)]
    return CheckInView(
        day, tuple(asked), tuple(proven), tuple(news), settings_text.problems(context.settings)
    )


def _asked(context: Context, checkin: CheckIn, number: int, history: History) -> Asked:
    day = checkin.items[number - 1].day
    readings = context.ledger.readings(history.promise.id, day) if history.promise.terms_on(day).rule else []
    reading = next((each for each in readings if each.day == day), None)
    return Asked(number, history, day, reading, is_repeat=number > checkin.tonight)
