"""The nightly check-in: read the proofs, let old days lapse, and ask about the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time

from ...core import notices
from ...core.errors import Unavailable
from ...core.notices import Notice
from ...core.periods import DAY
from ...core.records import CheckIn, Item, State
from ...core.score import History
from ...core.speakers import Role
from ...core.views import Asked, CheckInView
from .. import calendars, histories, owner
from ..call import Call
from ..money import debts, paid, permission
from ..promising import changes
from ..proof import proof_by_rule
from ..proof.proof_by_rule import Fetch, Lookup
from . import absence, agenda, checkin_answers

NOON = time(12)
DEBTS_SHOWN = 3


@dataclass(frozen=True)
class Result:
    view: CheckInView | None = None  # None when there is nothing to send
    prove_first: Sequence[Lookup] = ()


def run(call: Call, fetch: Fetch, *, send_now: bool) -> Result:
    """Its questions take a bare yes only once the door has shown them, and has taken the floor."""
    owner.require_reader(call)
    by_job = call.speaker.role is Role.JOB
    _cancel_misdated(call)
    loaded = _load(call)
    day = _day_to_ask(call, loaded)
    if by_job and _was_sent(call, day):
        return Result()
    lookups = [each for history in loaded.values() for each in _lookups(call, history, day)]
    wanted = [each for each in lookups if proof_by_rule.needs_agent(call, each)]
    if wanted and not send_now:
        return Result(prove_first=wanted)
    findings = proof_by_rule.read_all(call, fetch, lookups)
    with call.ledger.transaction():
        if by_job and _was_sent(call, day):  # by another job, during the fetch
            return Result()
        scheduled = by_job and not _is_early(call, day, call.now.timestamp())
        told: list[Notice] = []
        for lookup, finding in findings:
            told += proof_by_rule.apply(call, lookup, finding, scheduled=scheduled)
        earlier = call.ledger.checkins(day - histories.RECENT)
        told += agenda.lapse(call, earlier, day)
        loaded = _load(call)
        told += debts.update(call, [history.promise for history in loaded.values()], asking_about=day)
        _keep_house(call)
        view = _view(call, loaded, _put(call, loaded, earlier, day), told)
    if failure := _back_up(call):
        view = view or CheckInView(day, ())
        view = replace(view, notices=(*view.notices, failure))
    return Result(view)


def for_agent(call: Call) -> list[Lookup]:
    """The proofs that only the agent can look up for today's check-in."""
    loaded = _load(call).values()
    lookups = (each for history in loaded for each in _lookups(call, history, call.today))
    return [each for each in lookups if proof_by_rule.needs_agent(call, each)]


def still_open(call: Call) -> CheckInView | None:
    """The open check-in's unanswered items, under their own numbers."""
    checkin = checkin_answers.still_open(call)
    if checkin is None or not (left := checkin_answers.unanswered(call, checkin)):
        return None
    loaded = _load(call)
    asked = tuple(_asked(call, checkin, item.number, loaded[item.promise.id]) for item in left)
    return CheckInView(checkin.day, asked, is_whole=len(left) == len(checkin.items))


def _lookups(call: Call, history: History, day: date) -> list[Lookup]:
    return proof_by_rule.lookups(call, history, agenda.day_to_ask(history, day))


def _put(call: Call, loaded: dict[int, History], earlier: Sequence[CheckIn], day: date) -> CheckIn:
    by_job = call.speaker.role is Role.JOB
    if by_job and absence.is_away(call, earlier):
        items = tuple(absence.digest(loaded, earlier, day))
        checkin = CheckIn(day, items, call.now, by_job, open=False, is_digest=True)
    else:
        tonight = agenda.tonight(loaded, day)
        items = (*tonight, *agenda.chased(loaded, earlier, day))
        checkin = CheckIn(day, items, call.now, by_job, open=bool(items), first_asked=len(tonight))
    for old in earlier:
        if old.open and (items or old.day < day - histories.CORRECTABLE):
            call.ledger.save_checkin(replace(old, open=False))
    call.ledger.save_checkin(replace(checkin, turn_since=True))
    return checkin


def _keep_house(call: Call) -> None:
    paid.catch_up(call)
    calendars.hold_for_locks(call.ledger, call.calendar, call.now)
    changes.follow_week_start(call, call.settings.week_starts)


def _back_up(call: Call) -> Notice | None:
    try:
        call.ledger.back_up(call.today)
        for annex in call.annexes.values():
            annex.back_up(call.today)
    except (Unavailable, OSError, ValueError) as error:
        return notices.BackupFailed(str(error))
    return None


def _cancel_misdated(call: Call) -> None:
    """One that ran under a clock far ahead would pass for the newest, and for that day's own."""
    for checkin in call.ledger.checkins(call.today + 2 * DAY):
        if checkin.day > call.today + DAY and (checkin.items or checkin.by_job):
            call.ledger.save_checkin(replace(checkin, items=(), by_job=False, open=False))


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


def _view(call: Call, loaded: dict[int, History], checkin: CheckIn, told: list[Notice]) -> CheckInView | None:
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
        debt for debt in debts.find(call) if debt.terms.enforcer_tool and debt.state is not State.RUNNING
    ]
    news += [permission.standing(call, debt) for debt in waiting[-DEBTS_SHOWN:]]
    asked = [_asked(call, checkin, number, loaded[id]) for number, (id, _) in enumerate(checkin.items, 1)]
    return CheckInView(day, tuple(asked), tuple(proven), tuple(news), call.settings.problems)


def _asked(call: Call, checkin: CheckIn, number: int, history: History) -> Asked:
    day = checkin.items[number - 1].day
    readings = call.ledger.readings(history.promise.id, day) if history.promise.terms_on(day).rule else []
    reading = next((each for each in readings if each.day == day), None)
    return Asked(number, history, day, reading, is_repeat=number > checkin.tonight)
