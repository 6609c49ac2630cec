"""`promise_history` and /promises month."""

from datetime import date

from accountability_partner.core import summaries
from accountability_partner.core.score import History
from accountability_partner.values.periods import Span


def history(world, **args):
    return world.cron().tool("promise_history", **{"since": "2026-03-01", "until": "2026-03-31", **args})


def test_a_month_is_counted_by_day_and_holds_dropped_promises(world):
    world.promise()
    for day, answer in [("03-02", "yes"), ("03-03", "no"), ("03-04", "skip"), ("03-06", "1 yes")]:
        world.night(day, answer)
    world.type("/promises drop 1")
    (row,) = history(world.at("03-09 09:00"))["promises"]
    assert [row[key] for key in ("kept", "missed", "off", "unanswered")] == [2, 1, 1, 1]
    assert world.at("04-06 09:00").type("/promises month last") == (
        "March 2026\n- Stretch (dropped): 2 of 4 days, 1 day with no answer, 1 off"
    )


def test_a_week_counts_in_the_month_of_its_last_day(world):
    world.at("03-30 09:00").promise("Gym", "weekly", per_week=1)
    world.night("03-30", "yes")
    world.at("04-06 09:00")
    assert history(world)["promises"][0]["periods_won"] == 0
    assert history(world, since="2026-04-01", until="2026-04-05")["promises"][0]["periods_won"] == 1


def test_a_span_that_ends_before_it_begins_is_refused(world):
    assert not history(world, since="2026-04-01")["ok"]


def test_the_first_month_of_a_sum_is_drawn_day_by_day(world):
    world.promise("Eating out", "monthly", limit=100, unit="USD")
    world.night("03-02", "20")
    world.night("03-04", "1: 15")
    ledger, today = world.app.ledger(), date(2026, 3, 4)
    graph = summaries.graph(
        History(ledger.promises()[0], ledger.entries(1), today), Span(date(2026, 1, 1), today)
    )
    assert (list(graph.points.values()), set(graph.aim.values())) == ([20, 20, 35], {100})


def test_a_running_limit_needs_no_answer_each_day(world):
    world.promise("Eating out", cadence="weekly", limit=120, unit="USD")
    world.at("03-03 20:00").type("/promises total 1 30")
    month = world.at("03-06 12:00").type("/promises month")
    assert "$30 in all" in month and "no answer" not in month
