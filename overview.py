"""The list of promises, and the log behind it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from . import drafts, grids, histories, locks, owner, stakes, wording
from .call import Call
from .grids import Panel
from .periods import WEEK, Span
from .records import By, Entry, Kind, Streak
from .score import History, Mark
from .terms import Promise

NO_PROMISES = 'No promises yet. Make one in the chat, such as "I\'ll stretch every day".'


@dataclass(frozen=True)
class Standing:
    history: History
    streak: Streak
    this_week: str

    @property
    def promise(self) -> Promise:
        return self.history.promise

    def score(self, today: date) -> list[str]:
        terms, facts = self.promise.terms_on(today), [self.this_week]
        if terms.cadence != "once":
            facts.append(wording.streak(self.streak, terms))
            if self.history.log(today).last and not terms.sums_week:
                facts.append(f"today {wording.day_result(self.history, today)}")
        return facts


def standings(call: Call) -> list[Standing]:
    owner.require_reader(call)
    scored = (histories.with_streak(call, promise) for promise in histories.current(call))
    return [Standing(history, streak, _this_week(call, history)) for history, streak in scored]


def listing(call: Call) -> list[str]:
    lines = [_line(call, each) for each in standings(call)] or [NO_PROMISES]
    if debts := stakes.debts(call):
        lines += ["", *(stakes.line(call, debt) for debt in debts)]
    return [*call.settings.problems, *lines]


def panels(call: Call, id: int | None) -> list[Panel]:
    owner.require_reader(call)
    chosen = (
        [histories.find(call, id)]
        if id
        else [each for each in histories.current(call) if each.latest.cadence != "once"]
    )
    first = histories.this_week(call).first - (grids.WEEKS - 1) * WEEK
    return [
        grids.panel(
            histories.since(call, each, first), histories.with_streak(call, each)[1], Span(first, call.today)
        )
        for each in chosen
    ]


def log(call: Call, id: int | None, since: date) -> list[str]:
    """Newest first, so that what is cut to fit is the oldest."""
    owner.require_reader(call)
    promises = call.ledger.promises() if id is None else [histories.find(call, id)]
    events = [event for promise in promises for event in _events(call, promise, since)]
    events.sort(key=lambda event: event[:2], reverse=True)
    return [
        f"{wording.date_of(day)}{'' if day.year == call.today.year else f', {day.year}'}: {text}"
        for day, _, text in events
    ]


def _this_week(call: Call, history: History) -> str:
    period = history.period(call.today)
    if period.terms.cadence == "once":
        return wording.one_off(period, call.today)
    if period.is_week:
        return f"{wording.week_progress(period)} this week"
    days = Span(histories.this_week(call).first, call.today).days()
    marks = [mark for day in days if (mark := history.mark(day)) not in (None, Mark.OFF)]
    due = len(marks) - (history.mark(call.today) is Mark.OPEN)
    return f"{marks.count(Mark.KEPT)} of {due} this week" if due else "no days yet this week"


def _line(call: Call, standing: Standing) -> str:
    promise, facts = standing.promise, standing.score(call.today)
    terms = promise.terms_on(call.today)
    if off := promise.time_off(call.today):
        since = f" from {wording.date_of(off[0])}" * (off[0] > call.today)
        facts.append(f"paused{since}" + (f" until {wording.date_of(off[1])}" if off[1] else ""))
    if wording.schedule(promise.latest) != wording.schedule(terms):
        facts.append(f"{wording.schedule(promise.latest)} from {wording.date_of(promise.versions[-1].since)}")
    if terms.consequence:
        facts.append(f"stake: {wording.safe(terms.consequence)}")
    if promise.lock and locks.is_locked(call, promise):
        facts.append(f"🔒 until {wording.date_of(promise.lock.until)}")
    return f"#{promise.id} {wording.label(terms, call.today)}: {' · '.join(facts)}"


def _events(call: Call, promise: Promise, since: date) -> Iterator[tuple[date, float, str]]:
    name = f"#{promise.id} {wording.safe(promise.what, 60)}"
    written = {version.at: version for version in reversed(promise.versions)}
    first, last = min(written), max(written)
    for at, version in written.items():
        deed = "promised" if at == first else "dropped" if promise.dropped_on and at == last else "changed"
        terms = "" if deed == "dropped" else f" {drafts.read_back(version.terms, version.since)}"
        if (day := call.calendar.day_of(at)) >= since and version.quote:
            yield day, at.timestamp(), f"#{promise.id} {deed}{terms}, {_quoted(version.quote)}"
    for pause in promise.pauses:
        until = f" to {wording.date_of(pause.last)}" if pause.last else ""
        deed = f"paused from {wording.date_of(pause.first)}{until}" if pause.paused else "resumed"
        if (day := call.calendar.day_of(pause.at)) >= since:
            yield day, pause.at.timestamp(), f"{name} {deed}, {_quoted(pause.quote)}"
    answered: set[date] = set()
    for entry in call.ledger.entries(promise.id, since):
        is_correction = entry.day in answered and entry.kind not in (Kind.ADD, Kind.UNDO, Kind.LAPSED)
        is_correction &= entry.by is By.OWNER or entry.kind is Kind.KEPT
        yield (
            entry.day,
            entry.at.timestamp(),
            f"{name} {'corrected to ' * is_correction}{_entry(promise, entry)}",
        )
        if entry.kind not in (Kind.ADD, Kind.LAPSED):
            answered.add(entry.day)


def _entry(promise: Promise, entry: Entry) -> str:
    if entry.kind is Kind.LAPSED:
        return "lapsed: asked twice, with no answer"
    if entry.kind is Kind.UNDO:
        return "correction: an earlier entry was undone"
    said = "day off" if entry.kind is Kind.OFF else entry.kind.value
    if entry.amount is not None:
        amount = wording.amount(entry.amount, promise.terms_on(entry.day).unit)
        said = {Kind.ADD: f"+{amount}", Kind.SO_FAR: f"{amount} so far"}.get(entry.kind, amount)
    if entry.tool:
        return f"{said}, seen in {wording.tool(entry.tool)}: {wording.safe(entry.quote, 120)}"
    if entry.by is By.IMPORT:
        return f"{said}, imported" + (f": {_quoted(entry.quote)}" if entry.quote else "")
    return f"{said}, {_quoted(entry.quote)}"


def _quoted(quote: str) -> str:
    return f'"{wording.safe(quote, 120)}"'
