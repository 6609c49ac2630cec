"""The score of random histories against a model that walks through them day by day."""

import random
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from accountability_partner.core.score import History
from accountability_partner.flows import histories
from accountability_partner.records import By, Entry, Kind, Streak
from accountability_partner.terms import Pause, Promise, Terms, Version
from accountability_partner.values.periods import WEEKDAYS, Calendar, Span

DAY = timedelta(days=1)
AT = datetime(2026, 1, 1, tzinfo=UTC)
ZONES = ["Pacific/Auckland", "Europe/Paris", "America/Los_Angeles", "Asia/Kolkata"]


def random_terms(rng, week_starts):
    shape = rng.choice(
        [
            {},
            {"target": Decimal(3)},
            {"limit": Decimal(3)},
            {"cadence": "weekdays", "days": tuple(rng.sample(WEEKDAYS, rng.randint(1, 5)))},
            {"cadence": "weekly", "per_week": rng.randint(1, 6)},
            {"cadence": "weekly", "target": Decimal(rng.randint(5, 20))},
            {"cadence": "weekly", "limit": Decimal(rng.randint(15, 30))},
        ]
    )
    return Terms("Habit", week_starts=week_starts, **shape)


def random_history(rng, length=90):
    week_starts, zone, ends_at = rng.choice([0, 6]), ZoneInfo(rng.choice(ZONES)), rng.choice([0, 4])
    first = date(2026, 1, 1) + rng.randint(0, 330) * DAY
    days = [first + n * DAY for n in range(rng.randint(1, length))]
    changes = [day for day in days[1:] if day.weekday() == week_starts and rng.random() < 0.2]
    versions = tuple(Version(day, random_terms(rng, week_starts), "", AT) for day in [first, *changes])
    pauses = tuple(
        Pause(day, day + rng.randint(0, 9) * DAY, rng.random() < 0.8, "", AT)
        for day in days
        if rng.random() < 0.03
    )
    promise, entries = Promise(1, versions, first, pauses), []
    for day in days:
        for _ in range(rng.choices([0, 1, 2], [1, 25, 3])[0]):
            # Said at some time of the owner's day, which the calendar has to place.
            moment = datetime.combine(day, time(ends_at), zone) + timedelta(
                minutes=rng.randint(0, 24 * 60 - 1)
            )
            on = Calendar(zone, time(ends_at)).day_of(moment.astimezone(UTC))
            assert on == day
            has_goal = promise.terms_on(day).amount is not None
            kinds = [Kind.TOTAL, Kind.ADD] if has_goal else [Kind.KEPT, Kind.MISSED]
            kind = rng.choices([*kinds, Kind.OFF], [20, 2, 1])[0]
            amount = Decimal(rng.randint(0, 50)) / 10 if kind in (Kind.TOTAL, Kind.ADD) else None
            entries.append(Entry(1, on, kind, By.OWNER, "", AT, amount))
    return promise, entries, days


def naive_day(promise, entries, day, today):
    """Its terms, state (None if not due), amount, and whether it is settled."""
    terms = [each.terms for each in promise.versions if each.since <= day][-1]
    state, amount, settled = "open", 0, False
    if terms.cadence == "weekdays" and WEEKDAYS[day.weekday()] not in terms.days:
        return terms, None, 0, False
    for entry in (each for each in entries if each.day == day):
        if entry.amount is None:
            state, settled = entry.kind.value, True
            continue
        settled = entry.kind is Kind.TOTAL or (settled and state != "off")
        amount = entry.amount + (amount if entry.kind is Kind.ADD else 0)
        if terms.limit is not None:
            state = "missed" if amount > terms.limit else "kept" if settled else "open"
        else:
            enough = amount >= terms.target or (terms.cadence == "weekly" and settled and amount > 0)
            state = "kept" if enough else "missed" if settled and day < today else "open"
    paused = [pause.paused for pause in promise.pauses if pause.first <= day <= pause.last]
    return terms, "off" if state == "open" and paused[-1:] == [True] else state, amount, settled


def naive_week(terms, week):
    counted = [each for each in week if each[1] != "off"]
    states, total = [each[1] for each in counted], sum(each[2] for each in week)
    if terms.limit is not None:
        return (
            "off"
            if not counted and total <= terms.limit
            else "missed"
            if total > terms.limit
            else "kept"
            if counted[-1][3]
            else "open"
        )
    goal = int(Fraction(terms.per_week or terms.target) * len(counted) / 7 + Fraction(1, 2))
    done = states.count("kept") if terms.per_week else total
    best = done + states.count("open") * (1 if terms.per_week else 10**6)
    if not goal:  # so short a part can be won, but not lost
        return "kept" if counted and done >= 1 else "off"
    return "kept" if done >= goal else "missed" if best < goal else "open"


def naive_streak(promise, entries, days):
    run = weeks = best = 0
    day, today = days[0], days[-1]
    while day <= today:
        terms, state, *_ = naive_day(promise, entries, day, today)
        last, kept, worth = day, 1, Fraction(1, 7)
        if terms.cadence == "weekly":
            span = [day + n * DAY for n in range(7 - (day.weekday() - terms.week_starts) % 7)]
            week = [naive_day(promise, entries, each, today) for each in span]
            state, day, worth = naive_week(terms, week), span[-1], 1
            last = max((each for each, it in zip(span, week, strict=True) if it[1] != "off"), default=day)
            if state == "missed" and terms.target and last >= today:
                state = "open"  # a short amount can be made up until the day ends
            kept = max(1, [each[1] for each in week].count("kept"))
        if state == "kept":
            run, weeks = run + kept, weeks + worth
        elif state == "missed" or (state == "open" and last < today):
            run = weeks = 0
        best, day = max(best, run), day + DAY
    return run, weeks, best


@pytest.mark.parametrize("seed", range(10))
def test_the_score_agrees_with_a_naive_model(seed):
    rng = random.Random(seed)
    for _ in range(50):
        promise, entries, days = random_history(rng)
        history = History(promise, entries, days[-1])
        assert [history.mark(day) for day in days] == [
            naive_day(promise, entries, day, days[-1])[1] for day in days
        ]
        streak = history.streak(Span(days[0], days[-1]), Streak())
        assert (streak.days, Fraction(streak.sevenths, 7), streak.best_days) == naive_streak(
            promise, entries, days
        )


@pytest.mark.parametrize("seed", range(8))
def test_the_cached_streak_is_what_the_entries_give(world, seed):
    from accountability_partner.core.speakers import Role, Speaker

    rng, ledger = random.Random(seed), world.app.ledger()
    promise, entries, days = random_history(rng, 300)
    ledger.add(promise)
    for day in days:
        ledger.append([each for each in entries if each.day == day])
        if rng.random() < 0.05:  # as an import would, far behind the cache
            ledger.append([Entry(1, rng.choice(days[: days.index(day) + 1]), Kind.MISSED, By.IMPORT, "", AT)])
        call = world.at(f"{day} 12:00").app.context(Speaker(Role.JOB))
        expected = histories.whole(call, promise).streak(Span(days[0], day), Streak())
        assert histories.with_streak(call, promise)[1] == expected
    assert len(days) < 60 or ledger.tally(1) is not None
