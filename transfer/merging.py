"""Adds another tracker's habits to the ledger. No day that the ledger has is overwritten."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from ..core import imports
from ..core.imports import QUOTE, Added, Import
from ..core.score import History
from ..display import import_assumptions, import_faults, import_refusals, lock_refusals, wording
from ..display.lock_refusals import Barred
from ..flows import histories, owner
from ..flows.context import Context
from ..flows.days import import_undo
from ..flows.promises import drafts, locks
from ..records import By, Entry, Kind
from ..terms import MAX_OPEN, Promise, Terms, Version
from ..values import currencies, periods, units
from . import limits, parsed
from .parsed import Check, Found, Habit

_MOST_CHANGES = 1000  # of one promise's terms
_WHAT_COUNTS = (*drafts.SCHEDULE, "target", "limit", "unit")


def plan(context: Context, found: Found) -> Import:
    """Writes nothing. A new promise has no id yet."""
    if not found.habits or (found.unusable and not any(habit.checks for habit in found.habits)):
        raise import_refusals.nothing_usable(found.unusable, found.piece)
    limits.check_years(context.today, (min(habit.checks) for habit in found.habits if habit.checks))
    firsts = [min([*each.checks, *each.changes, context.today]) for each in found.habits]
    limits.check_habits(context.today, firsts)
    unmatched = sorted(context.ledger.promises(), key=lambda each: each.dropped_on is not None)
    added = [_add(context, habit, found, unmatched) for habit in found.habits]
    return Import(found.source, added, found.notes, found.unusable, found.piece)


def save(context: Context, made: Import) -> Import:
    """In the transaction in which it was planned."""
    owner.bind(context)
    saved = []
    for each in made.added:
        id = each.promise.id or context.ledger.add(each.promise)
        for version in each.earlier:
            context.ledger.add_version(id, version)
        context.ledger.append([entry._replace(promise_id=id) for entry in each.entries])
        saved.append(replace(each, promise=replace(each.promise, id=id)))
    check_room(context)
    if written := tuple(each.promise.id for each in saved if each.is_new or each.entries):
        import_undo.note(context, written)
    return replace(made, added=saved)


def check_room(context: Context) -> None:
    if len(histories.current(context)) > MAX_OPEN:
        raise import_refusals.too_many_open(MAX_OPEN)


def _add(context: Context, habit: Habit, found: Found, unmatched: list[Promise]) -> Added:
    for day in [day for day in habit.checks if day > context.today]:
        del habit.checks[day]
        found.reject(import_faults.day_of(habit.terms.what, day), import_faults.in_the_future())
    known = _match(habit, unmatched)
    if known is None:
        dropped_on = context.today if habit.archived else None
        promise = Promise(0, tuple(_versions(context, habit)), context.today, dropped_on=dropped_on)
        entries = list(_entries(context, History(promise, [], context.today), habit, found))
        return Added(promise, entries, is_new=True, assumed=habit.assumed, has_schedule=habit.has_terms)
    if known.latest.limit is not None and habit.had_only_ones:
        raise import_refusals.ones_are_unclear(known)
    earlier = _earlier_terms(context, known, habit)
    promise = replace(known, versions=tuple(sorted([*known.versions, *earlier], key=lambda each: each.since)))
    entries = list(_entries(context, histories.whole(context, promise), habit, found))
    if entries or earlier:
        locks.forbid(context, known, Barred.IMPORT)
        if locks.is_locked(context, known):  # its confirmation showed another score
            raise lock_refusals.import_in_cool_off(known)
    before, after = (History(each, [], context.today).period(known.first_day) for each in (known, promise))
    if before.goal != after.goal:
        found.notes.append(import_assumptions.first_period_grows(before, after))
    return Added(promise, entries, is_new=False, earlier=earlier)


def _match(habit: Habit, unmatched: list[Promise]) -> Promise | None:
    """By name. Habits that share a name take the promises of that name in order."""
    name, first = parsed.key(habit.terms.what), min(habit.checks, default=date.max)
    for promise in unmatched:
        if name not in (parsed.key(version.terms.what) for version in promise.versions):
            continue
        is_over = promise.dropped_on is not None or promise.latest.is_once
        # One that is over is this habit only if it already has the habit's history.
        is_same = promise.versions[0].quote == QUOTE or first >= promise.first_day
        if promise.latest.is_once == habit.terms.is_once and (is_same or not is_over):
            unmatched.remove(promise)
            return promise
    return None


def _earlier_terms(context: Context, promise: Promise, habit: Habit) -> list[Version]:
    """Days from before the promise was made are scored on the file's terms, or else on its first."""
    begins = imports.begins(promise)
    if min(habit.checks, default=date.max) >= begins:
        return []
    if not habit.has_terms:
        first = next(each.terms for each in promise.versions if each.since == begins)
        habit.terms = replace(habit.terms, **{name: getattr(first, name) for name in _WHAT_COUNTS})
    new = replace(promise, versions=tuple(_versions(context, habit)))
    days = sorted({each.since for each in (*promise.versions, *new.versions)})
    return [replace(new.version_on(day), since=day) for day in days if new.first_day <= day < begins]


def _versions(context: Context, habit: Habit) -> list[Version]:
    versions: list[Version] = []
    for since, terms in _terms_by_day(context, habit).items():
        if habit.archived:
            terms = replace(terms, ends=max(habit.checks, default=context.today))
        if not habit.has_week:
            terms = replace(terms, week_starts=context.settings.week_starts)
        terms = drafts.anchored(terms, since)
        if not versions or versions[-1].terms != terms:
            versions.append(Version(since, terms, QUOTE, context.now))
    if len(versions) > _MOST_CHANGES:
        raise import_refusals.too_many_changes(_MOST_CHANGES)
    return versions


def _terms_by_day(context: Context, habit: Habit) -> dict[date, Terms]:
    """Oldest first. Another tracker's habit begins with its history."""
    changes = dict(sorted(habit.changes.items()))
    if habit.has_week:
        return changes
    first = min(habit.checks, default=context.today)
    begun = [terms for day, terms in changes.items() if day <= first]
    terms = begun[-1] if begun else next(iter(changes.values()), habit.terms)
    later = {day: each for day, each in changes.items() if day > first}
    if terms.days_to_keep == 1 and habit.checks:
        # The rest of a period would ask for none, so that its one day would count for nothing.
        first = _period_start(context, terms, first)
    return {first: terms, **later}


def _period_start(context: Context, terms: Terms, day: date) -> date:
    if terms.cadence == "monthly":
        return periods.month_of(day).first
    return periods.week_of(day, context.settings.week_starts).first


def _entries(context: Context, history: History, habit: Habit, found: Found) -> Iterator[Entry]:
    promise = history.promise
    for day, written in sorted(habit.checks.items()):
        if written == Check(is_partial=True):
            if written.note and day not in history.notes:
                yield Entry(promise.id, day, Kind.NOTE, By.IMPORT, "", context.now, note=written.note)
            continue
        try:
            check = _in_unit(written, habit.unit_on(day), promise.terms_on(day).unit or "")
        except ValueError as error:
            found.reject(import_faults.day_of(promise.what, day), error)
            continue
        if history.log(day).last or promise.is_paused(day):
            if _contradicts(history, day, check):
                found.reject(import_faults.day_of(promise.what, day), import_faults.contradicts_the_ledger())
        elif promise.is_due(day):
            yield from _entries_of_day(context, promise, day, check)
        elif check.verdict is Kind.KEPT or check.amount:  # a no to what was not asked is no loss
            found.reject(import_faults.day_of(promise.what, day), import_faults.not_due())


def _in_unit(check: Check, own: str, wanted: str) -> Check:
    if not (check.amount and own and wanted) or _unit_key(own) == _unit_key(wanted):
        return check
    source, target = units.named(own), units.named(wanted)
    if source is None or target is None or source.dimension != target.dimension:
        raise ValueError(import_faults.unit_unlike_the_promise(own, wanted))
    if source == target:
        return check
    return replace(check, amount=round(check.amount * source.size / target.size, 2))


def _unit_key(unit: str) -> str:
    return currencies.named_in(unit) or wording.singular(unit.lower())


def _entries_of_day(context: Context, promise: Promise, day: date, check: Check) -> Iterator[Entry]:
    verdict = check.verdict or (Kind.KEPT if check.amount else Kind.MISSED)
    said = Entry(promise.id, day, verdict, By.IMPORT, check.quote, context.now, note=check.note or None)
    terms = promise.terms_on(day)
    if check.doses and terms.times:
        yield from (said._replace(kind=kind, clock=clock) for clock, kind in check.doses)
        return
    if check.amount is None or terms.goal is None:
        yield said
        return
    kind = Kind.ADD if check.is_partial else Kind.TOTAL
    if terms.reach is not None:
        kind = Kind.VALUE
    yield (amount := said._replace(kind=kind, amount=check.amount))
    if check.verdict and History(promise, [amount], day).mark(day) != check.verdict.value:
        yield said


def _contradicts(history: History, day: date, check: Check) -> bool:
    log, mark = history.log(day), history.mark(day)
    amount = log.amount if log.value is None else log.value
    is_other_amount = check.amount not in (None, amount) and not (log.said or log.is_running_total)
    return is_other_amount or (check.verdict is not None and check.verdict.value != mark)
