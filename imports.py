"""History in. An import is all or nothing, adds nothing twice, and never makes a debt."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from . import habits, histories, locks, loop, owner, sheets, snapshots, stakes, tables, wording
from .call import Call
from .errors import Refused
from .habits import Check, Found, Habit
from .periods import YEARS
from .records import By, Entry, Kind, State
from .score import History, Mark
from .snapshots import Snapshot
from .terms import MAX_OPEN, Promise, Terms, Version

QUOTE = "imported"
_SHOWN = 10  # unusable rows


def run(call: Call, path: Path, date_order: str | None, progress: Callable[[str], None]) -> str:
    content = _read(path)
    if content.startswith(b"PK\x03\x04"):
        found = loop.read_zip(path.expanduser(), date_order)
    elif content.startswith(b"SQLite format 3"):
        found = loop.read_backup(path.expanduser())
    elif b"\0" in content[:64] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Refused(f"That is not a file that I know. {habits.SUPPORTED}")
    elif (text := tables.decode(content)).lstrip().startswith(("{", "[")):
        return _restore(call, snapshots.load(text))
    else:
        found = sheets.read(text, date_order, progress)
    if len(found.habits) > 10 * MAX_OPEN:
        raise Refused(f"That file names {len(found.habits):,} promises, and at most {MAX_OPEN} can be open.")
    progress(f"Saving {wording.count(sum(len(each.checks) for each in found.habits), 'day')}")
    return _merge(call, found)


def _read(path: Path) -> bytes:
    try:
        path = path.expanduser()
        if path.is_dir():
            raise Refused(f"That is a folder. Name a file in it, or the zip. {habits.SUPPORTED}")
        if not path.is_file():
            raise Refused(f"There is no file {wording.code(str(path))} on the machine where Hermes runs.")
        if path.stat().st_size > habits.LARGEST:
            raise Refused(habits.TOO_LARGE)
        if not (content := path.read_bytes()).strip():
            raise Refused("That file is empty.")
    except (OSError, RuntimeError, ValueError) as error:
        raise Refused(f"That file cannot be read: {error}.") from None
    return content


def _restore(call: Call, snapshot: Snapshot) -> str:
    with call.ledger.transaction():
        owner.bind(call)
        if existing := call.ledger.promises():
            known = {entry for promise in existing for entry in call.ledger.entries(promise.id)}
            firsts = [promise.versions[0] for promise in existing]
            if known.issuperset(snapshot.entries) and all(
                each.versions[0] in firsts for each in snapshot.promises
            ):
                return "All of that export is already here, so I added nothing."
            raise Refused(
                "A JSON export only restores into an empty ledger. To add to this one, import the CSV export."
            )
        was_locked = [promise for promise in snapshot.promises if locks.is_locked(call, promise)]
        for promise in snapshot.promises:
            call.ledger.add(replace(promise, lock=None, stakes_from=call.today))
        call.ledger.append(snapshot.entries)
        # The old ledger may have paid them since the export was made.
        unsettled = list(filter(stakes.is_unsettled, snapshot.debts))
        for debt in snapshot.debts:
            state = State.UNKNOWN if stakes.is_unsettled(debt) else debt.state
            call.ledger.add_debt(replace(debt, state=state, locked=False, consent_until=None))
        _check_room(call)
    counts = f"{wording.count(len(snapshot.promises), 'promise')} and {len(snapshot.entries):,} entries"
    lines = [f"Restored {counts}. Settings are not part of an export: /promises set shows them."]
    lines += [f"Open debts are now marked unknown ({len(unsettled)}). /promises lists them."] * bool(
        unsettled
    )
    lines += [
        f"{wording.safe(each.what)} is not locked until you confirm it again: /promises lock {each.id} "
        f"{each.lock.until}"
        for each in was_locked
        if each.lock
    ]
    return wording.fit(lines)


def _merge(call: Call, found: Found) -> str:
    lines, added = [], 0
    with call.ledger.transaction():
        owner.bind(call)
        unmatched = sorted(call.ledger.promises(), key=lambda each: each.dropped_on is not None)
        for habit in found.habits:
            _drop_unreal_days(call, habit, found)
            promise = _match(call, habit, unmatched)
            is_new = promise is None
            promise = _create(call, habit) if promise is None else _extend(call, promise, habit)
            entries = list(_entries(call, histories.whole(call, promise), habit, found))
            if entries:
                locks.forbid(call, promise, "nothing can be imported into it. Nothing was imported")
            call.ledger.append(entries)
            added += len(entries) + is_new
            lines.append(_line(call, promise, habit, entries, is_new))
        _check_room(call)
    head = (
        f"Imported from {found.source}:" if added else f"Nothing new in {found.source}, so I added nothing."
    )
    problems = [f"- {wording.safe(text, 160)}" for text in found.unusable[:_SHOWN]]
    if problems:
        more = [f"- and {len(found.unusable) - _SHOWN:,} more"] * (len(found.unusable) > _SHOWN)
        problems = [f"Not used: {wording.count(len(found.unusable), 'row')}.", *problems, *more]
    return "\n".join([wording.fit([head, *(lines if added else ())]), *found.notes, *problems])


def _check_room(call: Call) -> None:
    if len(histories.current(call)) > MAX_OPEN:
        raise Refused(f"That would make more than {MAX_OPEN} open promises, so nothing was imported.")


def _drop_unreal_days(call: Call, habit: Habit, found: Found) -> None:
    for day in [day for day in habit.checks if day > call.today or day.year not in YEARS]:
        del habit.checks[day]
        found.unusable.append(
            f"{habit.terms.what}, {day}: that day is "
            f"{'in the future' if day > call.today else 'too long ago'}"
        )


def _match(call: Call, habit: Habit, unmatched: list[Promise]) -> Promise | None:
    """By name. Habits that share a name take the promises of that name in order."""
    name, first = habit.terms.what.casefold(), min(habit.checks, default=None)
    for promise in unmatched:
        if name not in (version.terms.what.casefold() for version in promise.versions):
            continue
        is_once = promise.latest.cadence == "once"
        is_over = promise.dropped_on is not None or is_once
        # One that is over is this habit only if it already has the habit's history.
        is_same = promise.versions[0].quote == QUOTE or (first or date.max) >= promise.first_day
        if is_once == (habit.terms.cadence == "once") and (is_same or not is_over):
            unmatched.remove(promise)
            return promise
    return None


def _versions(call: Call, habit: Habit, before: date = date.max) -> list[Version]:
    versions: list[Version] = []
    days = sorted(habit.checks) or [call.today]
    for day in (each for each in days if each < before):
        terms: Terms = habit.checks.get(day, Check()).terms or habit.terms
        ends = max(days) if habit.archived else terms.ends
        is_ours = day in habit.checks and habit.checks[day].terms is not None
        terms = replace(
            terms, ends=ends, week_starts=terms.week_starts if is_ours else call.settings.week_starts
        )
        if not versions or versions[-1].terms != terms:
            versions.append(Version(day, terms, QUOTE, call.now))
    return versions


def _create(call: Call, habit: Habit) -> Promise:
    promise = Promise(
        0, tuple(_versions(call, habit)), call.today, dropped_on=call.today if habit.archived else None
    )
    return replace(promise, id=call.ledger.add(promise))


def _extend(call: Call, promise: Promise, habit: Habit) -> Promise:
    """Days from before the promise was made are scored on the file's terms, or else on its first."""
    if not habit.has_terms:
        first = promise.versions[0].terms
        names = ("cadence", "per_week", "days", "target", "limit", "unit")
        habit.terms = replace(habit.terms, **{name: getattr(first, name) for name in names})
    earlier = _versions(call, habit, before=promise.first_day) if habit.checks else []
    for version in earlier:
        call.ledger.add_version(promise.id, version)
    return histories.find(call, promise.id) if earlier else promise


def _entries(call: Call, history: History, habit: Habit, found: Found) -> Iterator[Entry]:
    promise = history.promise
    for day, check in sorted(habit.checks.items()):
        if history.log(day).last or promise.is_paused(day) or check == Check(is_partial=True):
            if _contradicts(history, day, check):
                found.unusable.append(f"{promise.what}, {day}: the ledger already says something else")
            continue
        if not promise.is_due(day):
            found.unusable.append(f"{promise.what}, {day}: the promise was not due that day")
            continue
        entry = Entry(promise.id, day, check.verdict or Kind.KEPT, By.IMPORT, check.note, call.now)
        if check.amount is None or promise.terms_on(day).goal is None:
            yield entry._replace(kind=check.verdict or (Kind.KEPT if check.amount else Kind.MISSED))
            continue
        amount = entry._replace(kind=Kind.ADD if check.is_partial else Kind.TOTAL, amount=check.amount)
        yield amount
        if check.verdict and History(promise, [amount], day).mark(day) != check.verdict.value:
            yield entry


def _contradicts(history: History, day: date, check: Check) -> bool:
    log, mark = history.log(day), history.mark(day)
    is_other_amount = check.amount not in (None, log.amount) and not (log.said or log.is_week_total)
    return is_other_amount or (check.verdict is not None and check.verdict.value != mark)


def _line(call: Call, promise: Promise, habit: Habit, entries: list[Entry], is_new: bool) -> str:
    history = History(promise, entries, call.today)
    days = sorted(history.logs)
    marks = Counter(history.mark(day) for day in days)
    counts = [f"{marks[mark]:,} {mark}" for mark in (Mark.KEPT, Mark.MISSED, Mark.OFF) if marks[mark]]
    facts = [
        f"{', '.join(counts) or wording.count(len(days), 'day')}, {days[0]} to {days[-1]}"
        if days
        else "no new days"
    ]
    facts += [habit.how] * bool(habit.how and is_new) + ["archived, so not asked"] * habit.archived
    facts += ["added to the promise of that name"] * (not is_new and bool(days))
    return (
        f"#{promise.id} {wording.safe(promise.what)} ({wording.schedule(promise.latest)}): {'; '.join(facts)}"
    )
