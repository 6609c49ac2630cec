"""Whatever the schedule, each day belongs to one period, and each moment to one day."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from hypothesis import example, given
from hypothesis import strategies as st

from accountability_partner.core.score import History
from accountability_partner.terms import Promise, Terms, Version
from accountability_partner.values.periods import DAY, WEEKDAYS, Calendar, Span

AT = datetime(2026, 1, 1, tzinfo=UTC)
ZONES = ["Europe/Paris", "America/Santiago", "Australia/Lord_Howe", "America/Havana", "Asia/Kathmandu"]

days = st.dates(date(2027, 1, 1), date(2028, 12, 31))  # with a leap day


def terms(cadence, **fields):
    common = {"week_starts": st.integers(0, 6), "counted_from": days}
    return st.builds(Terms, st.just("Run"), st.just(cadence), **common, **fields)


schedules = st.one_of(
    terms("daily", every=st.integers(1, 40)),
    terms(
        "weekdays", every=st.integers(1, 5), days=st.sets(st.sampled_from(WEEKDAYS), min_size=1).map(tuple)
    ),
    terms("weekly", every=st.integers(1, 5), per_week=st.integers(1, 7)),
    terms("monthly", per_month=st.integers(1, 28)),
)


@given(days, st.lists(st.tuples(st.integers(1, 90), schedules), min_size=1, max_size=3))
@example(date(2028, 1, 31), [(90, Terms("Run", "monthly", per_month=2))])
def test_periods_cover_each_day_once_also_when_the_schedule_changes(first, stretches):
    versions, since = [], first
    for length, each in stretches:
        versions.append(Version(since, each, "", AT))
        since += length * DAY
    span, history = Span(first, since), History(Promise(1, tuple(versions), first), [], since)
    periods = list(history.periods(span))
    covered = [day for period in periods for day in period.span.days() if span.holds(day)]
    assert covered == list(span.days())
    for period in periods:
        assert {history.period(day).span for day in period.span.days() if span.holds(day)} == {period.span}


@given(schedules, days)
def test_two_periods_never_share_a_debts_key(terms, first):
    spans = {terms.schedule.span_of(day) for day in Span(first, first + 400 * DAY).days()}
    assert len({terms.schedule.name_of(span) for span in spans}) == len(spans)


@given(st.sampled_from(ZONES), st.times(max_value=time(11, 59)), days)
@example("Europe/Paris", time(2, 30), date(2027, 3, 26))
@example("Europe/Paris", time(2, 30), date(2027, 10, 29))
@example("America/Havana", time(0), date(2027, 3, 12))
@example("America/Santiago", time(0), date(2027, 4, 1))
@example("Australia/Lord_Howe", time(1, 45), date(2027, 4, 2))
def test_days_follow_each_other_across_clock_changes(zone, day_ends_at, first):
    calendar = Calendar(ZoneInfo(zone), day_ends_at)
    start = datetime.combine(first, time(), UTC)
    seen = [calendar.day_of(start + timedelta(minutes=10 * step)) for step in range(5 * 144)]
    assert {later - earlier for earlier, later in pairwise(seen)} == {timedelta(0), DAY}


def test_every_other_sunday_is_counted_from_the_first_one():
    terms = Terms("Call", "weekdays", days=("sun",), every=2, counted_from=date(2026, 3, 2))
    march = Span(date(2026, 3, 2), date(2026, 4, 10))
    assert [day.day for day in march.days() if terms.covers(day)] == [8, 22, 5]
