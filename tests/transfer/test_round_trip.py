"""Export, then import, gives back every kind of promise and entry."""

from dataclasses import fields, replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import count
from random import Random

import pytest

from accountability_partner.core.score import History
from accountability_partner.flows.promises import drafts
from accountability_partner.records import By, Entry, Kind
from accountability_partner.terms import Pause, Promise, Terms, Version
from accountability_partner.values.periods import DAY, Span
from support.transfer import exported, load, stored

TODAY, NOW = date(2026, 3, 2), datetime(2026, 3, 2, 8, tzinfo=UTC)
TEXTS = ("=SUM(A1)", "'=quoted", 'Swim, "fast"', "a;b|c", "読書 📚", "-5", "12", "yes")
SCHEDULES = (
    {},
    {"every": 3},
    {"cadence": "weekdays", "days": ("mon", "thu")},
    {"cadence": "weekdays", "days": ("sun",), "every": 2},
    {"cadence": "weekly", "per_week": 3},
    {"cadence": "weekly", "per_week": 1, "every": 2},
    {"cadence": "monthly", "per_month": 2},
)
TARGET, LIMIT = {"target": Decimal("2.125"), "unit": "km"}, {"limit": Decimal(3), "unit": "USD"}
RECURRING = (
    *SCHEDULES,
    *(schedule | TARGET for schedule in SCHEDULES if schedule.get("per_week") != 1),
    LIMIT,
    *({"cadence": cadence} | goal for cadence in ("weekly", "monthly") for goal in (TARGET, LIMIT)),
    {"cadence": "weekly", "every": 3} | TARGET,
    {"cadence": "monthly", "on_day": 31},
    {"by": time(6, 30)},
    {"times": (time(8), time(20)), "nag_every": 30},
    {"clean_since": TODAY - 200 * DAY, "abstain": True},
    TARGET | {"ramp_by": Decimal("0.5"), "ramp_to": Decimal(4)},
    LIMIT | {"cadence": "weekly", "ramp_by": Decimal(1), "ramp_to": Decimal(0)},
)
ONE_OFFS = ({}, TARGET, {"start_value": Decimal(84), "reach": Decimal("1.75"), "unit": "kg"})
# The terms that only the JSON holds.
PRIVATE = {
    "proof": "a photo",
    "proof_tool": "mcp__runs__list",
    "proof_args": {"after": "{start}", "n": 1.5},
    "proof_map": {"records": "runs", "measures": {"km": {"field": "distance"}}},
    "rule": "km >= 5",
    "undated_counts": True,
    "proof_photo": "a gym",
    "data_decides": True,
    "consequence": "send $5 to Oxfam",
    "enforcer_tool": "mcp__wallet__send",
    "enforcer_args": {"amount": "{amount}", "memo": None},
    "max_amount": Decimal(5),
    "rise_to": Decimal(40),
    "currency": "USD",
    "pay_to": "Oxfam",
    "silence_is_miss": True,
    "supporter": "Tom",
    "referee": "Ann",
}


def some_version(rng, name, kind, since):
    extras = {
        **({} if "times" in kind else {"ask_next_day": True}),
        "remind_at": (time(7), time(19, 30)),
        **({} if "by" in kind else {"abstain": True}),
        "starts": since + 3 * DAY,
        "week_starts": 6,
        **({} if "due" in kind else {"ends": TODAY + rng.randint(-3, 9) * DAY}),
    }
    chosen = {key: value for key, value in extras.items() if rng.random() < 0.3}
    terms = drafts.anchored(Terms(name, **(chosen | kind)), since)
    return Version(since, terms, rng.choice(TEXTS), NOW)


def some_promises(rng):
    names = (f"{rng.choice(TEXTS)} {number}" for number in count())
    for kind in RECURRING:
        name, first = next(names), TODAY - rng.randint(40, 70) * DAY
        versions = [some_version(rng, name, kind, first)]
        if rng.random() < 0.5:
            versions.append(some_version(rng, name, rng.choice(RECURRING), TODAY + rng.randint(-30, 6) * DAY))
        away = TODAY - rng.randint(9, 30) * DAY
        pauses = [Pause(away, away + 4 * DAY, True, "away", NOW)] * (rng.random() < 0.3)
        yield Promise(0, tuple(versions), TODAY, tuple(pauses))
    for goal in ONE_OFFS:
        kind = {"cadence": "once", "due": TODAY + rng.randint(-9, 9) * DAY, **goal}
        yield Promise(0, (some_version(rng, next(names), kind, TODAY - 30 * DAY),), TODAY)


def some_entries(rng, promise):
    for day in filter(promise.is_due, Span(promise.first_day, TODAY - DAY).days()):
        terms = promise.terms_on(day)
        kinds = [Kind.KEPT, Kind.MISSED, *([] if terms.is_once else [Kind.OFF])]
        if terms.goal:
            kinds += [Kind.VALUE] * 9 if terms.reach else [Kind.ADD, Kind.PART, Kind.TOTAL] * 2
        if terms.by:
            kinds += [Kind.LATE, Kind.NOTE]
        for kind in rng.choices(kinds, k=rng.choice([0, 0, 0, 0, 1] if terms.is_once else [0, 1, 1, 1, 2])):
            amount = (
                None if kind in kinds[:2] or kind is Kind.OFF or terms.by else rng.randint(0, 24) / Decimal(8)
            )
            clock = time(7) if kind is Kind.LATE else None
            if terms.times and kind is not Kind.OFF:
                clock = rng.choice([None, *terms.times])
            by, note = rng.choice(list(By)), rng.choice([None, *TEXTS])
            author, tool = "Ann" if by is By.REFEREE else None, "mcp__runs__list" if by is By.DATA else None
            at = NOW - timedelta(microseconds=rng.randrange(10**9))
            yield Entry(
                promise.id,
                day,
                kind,
                by,
                rng.choice(TEXTS),
                at,
                amount,
                tool,
                note=note,
                author=author,
                clock=clock,
            )


def fill(world, seed, is_json):
    rng, ledger = Random(seed), world.app.ledger()
    with ledger.transaction():
        for promise in some_promises(rng):
            if is_json:
                private = {key: value for key, value in PRIVATE.items() if rng.random() < 0.5}
                versions = tuple(replace(v, terms=replace(v.terms, **private)) for v in promise.versions)
                promise = replace(promise, versions=versions, dropped_on=rng.choice([None, None, TODAY]))
            promise = replace(promise, id=ledger.add(promise))
            ledger.append(list(some_entries(rng, promise)))
            for entry in [each for each in ledger.entries(promise.id) if rng.random() < 0.1]:
                more = [entry._replace(id=0, batch=0, kind=Kind.UNDO, undoes=entry.id, amount=None)]
                if is_json:
                    more += [entry._replace(id=0, batch=0, kind=kind) for kind in (Kind.LAPSED, Kind.SO_FAR)]
                ledger.append(more)


def scores(world):
    for promise, entries in stored(world):
        history, span = History(promise, entries, TODAY), Span(promise.first_day, TODAY)
        for day in span.days():
            log = history.log(day)
            yield promise.what, day, history.mark(day), log.amount, log.value, history.notes.get(day)
        yield [promise.terms_on(day) for day in Span(promise.first_day, TODAY + 9 * DAY).days()]
        yield promise.what, [(each.span, each.outcome, each.done) for each in history.periods(span)]


@pytest.mark.parametrize("seed", range(3))
def test_json_gives_back_all_that_was_stored(make_world, seed):
    world = make_world()
    fill(world, seed, is_json=True)
    before, path, fresh = stored(world), exported(world, "json"), make_world()
    assert {entry.kind for _, entries in before for entry in entries} == set(Kind)
    by_referee = {entry.kind for _, entries in before for entry in entries if entry.author}
    assert {Kind.MISSED, Kind.TOTAL, Kind.UNDO} <= by_referee  # disputes, and one taken back
    assert "Restored" in load(fresh, path)
    assert stored(fresh) == before
    assert "added nothing" in load(fresh, path)


@pytest.mark.parametrize("seed", range(6))
def test_csv_gives_back_every_day_and_its_terms(make_world, seed):
    world = make_world()
    fill(world, seed, is_json=False)
    before, path, fresh = list(scores(world)), exported(world, "csv"), make_world()
    assert "Not used" not in load(fresh, path)
    for was, came_back in zip(before, scores(fresh), strict=True):
        assert came_back == was
    assert load(fresh, path) == "Nothing new in the file (this plugin's CSV), so I added nothing."


def test_every_term_is_tried():
    rng = Random(0)
    terms = [version.terms for promise in some_promises(rng) for version in promise.versions]
    used = {each.name for each in fields(Terms) if any(getattr(one, each.name) for one in terms)}
    assert used | set(PRIVATE) == {each.name for each in fields(Terms)}
