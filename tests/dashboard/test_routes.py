"""What the tab is told, and what its clicks do. March 2, 2026 is a Monday."""

from decimal import Decimal

import pytest

from accountability_partner.records import By, Entry, Kind
from support import files, made_up
from support.tab import Tab


@pytest.fixture
def tab(world):
    return Tab(world)


def labels(day):
    return [each["label"] for each in day["form"]["marks"]]


def test_with_no_promises_the_pages_are_empty(tab):
    overview, money = tab.get("/overview"), tab.get("/money")
    assert (overview["promises"], overview["debts"], overview["past"]) == ([], [], [])
    assert (money["budgets"], money["debts"]) == ([], [])


def test_nothing_but_a_day_can_be_written(tab):
    paths = tab.get("/openapi.json")["paths"]
    assert {path for path, methods in paths.items() if set(methods) != {"get"}} == {
        "/mark",
        "/clear",
        "/undo",
    }


def test_a_click_is_saved_as_a_command_is(world, tab):
    world.promise()
    assert tab.row()["is_waiting"]
    assert tab.mark(1, "03-02", "kept", note="before\nbreakfast")["saved"] == [
        "✓ Stretch, today: kept (1-day streak)"
    ]
    assert world.today() == ["kept"]
    assert not tab.row()["is_waiting"]
    event = tab.get("/promises/1")["log"][0]
    assert (event["what"], event["quote"], event["note"]) == (
        "kept",
        "marked in the dashboard",
        "before breakfast",
    )


def test_each_kind_of_promise_offers_what_can_be_said_of_it(world, tab):
    world.promise("Stretch")
    world.promise("Gym", "weekly", per_week=3)
    world.promise("Run", "monthly", target=60, unit="km")
    world.promise("Weight", "once", due="2026-06-01", start_value=84, reach=79, unit="kg")
    world.promise("Write", "once", due="2026-06-01", target=50, unit="pages")
    days = [row["days"][-1] for row in tab.get("/overview")["promises"]]
    assert list(map(labels, days)) == [
        ["Kept", "Missed", "Off"],
        ["Kept", "Rest", "Off"],
        ["None", "Off"],
        [],
        ["Kept"],
    ]
    for id, typed in [(3, "5"), (3, " 5,5 "), (4, "83.2"), (5, "4"), (5, "6")]:
        assert tab.mark(id, "03-02", amount=typed)["saved"]
    assert [tab.row(id)["days"][-1]["form"]["amount"]["value"] for id in (3, 4, 5)] == ["5.5", "83.2", ""]
    assert tab.row(5)["so_far"] == "open, 10 of 50 pages, 9 ahead of an even pace"


def test_what_is_due_follows_the_schedule(world, tab):
    world.promise("Plants", every=3)
    world.promise("Sleep", ask_next_day=True)
    world.promise("Taxes", "once", due="2026-03-05")
    world.promise("Piano")
    world.type("/promises pause 4")
    world.at("03-03 09:00")
    rows = tab.get("/overview")["promises"]
    assert [row["is_due"] for row in rows] == [False, True, False, False]
    assert [row["yesterday_waits"] for row in rows] == [True, True, False, False]
    world.at("03-05 09:00")
    assert [row["is_due"] for row in tab.get("/overview")["promises"]] == [True, True, True, False]
    assert tab.row(3)["at_risk"] == "It is due today."


def test_a_rest_day_is_rest_until_its_week_is_lost(world, tab):
    world.promise("Gym", "weekly", per_week=5)
    world.at("03-05 20:00")
    for day, mark in [("03-02", "kept"), ("03-03", "missed"), ("03-04", "missed")]:
        tab.mark(1, day, mark)
    assert tab.states(1, 5) == "blank kept rest rest open"
    question = "This loses the week for Gym."
    assert tab.mark(1, "03-05", "missed")["ask"] == question
    tab.mark(1, "03-05", "missed", agreed=question)
    assert tab.states(1, 5) == "blank kept lost lost lost"
    assert tab.row()["days"][-1]["result"] == "missed, in a lost week"


def test_a_click_that_makes_a_debt_asks_first(world, tab):
    world.stake()
    world.at("03-05 20:00")
    asked = tab.mark(1, "03-05", "missed")
    question = (
        "This makes a debt for Stretch, Mar 5: send $20 to Oxfam. It will be carried out without asking."
    )
    assert asked == {"ask": question, "saved": [], "can_undo": False}
    assert tab.mark(1, "03-04", "missed", agreed=question)["ask"]  # a yes to another question
    assert (world.today(), world.owed()) == ([None], [])

    assert "Debt 1" in tab.mark(1, "03-05", "missed", agreed=question)["saved"][-1]
    assert [debt["stake"] for debt in tab.get("/overview")["debts"]] == ["send $20 to Oxfam"]


@pytest.mark.parametrize(
    ("terms", "answer", "lost"),
    [
        ({"target": 20, "unit": "pages"}, {"amount": "5"}, "day"),
        ({"cadence": "weekly", "per_week": 7}, {"mark": "missed"}, "week"),
    ],
)
def test_so_does_one_whose_debt_comes_later(world, tab, terms, answer, lost):
    world.stake(**terms)
    world.checkin("03-09")
    assert tab.mark(1, "03-09", **answer)["ask"].startswith(f"This loses the {lost} for Stretch.")
    assert tab.row()["days"][-1]["state"] == "open"


def test_a_click_that_costs_nothing_does_not_ask(world, tab):
    world.stake("Gym", until=None, cadence="weekly", per_week=3)
    world.stake("Stretch", until=None)
    world.at("04-06 20:00")
    assert tab.mark(1, "04-06", "missed")["saved"]  # a rest day
    assert tab.mark(2, "03-05", "missed")["saved"]  # an old correction
    assert world.owed() == []


def test_an_undo_that_brings_a_debt_back_asks_too(world, tab):
    world.stake(until=None)
    world.at("03-05 20:00").type("/promises miss 1")
    assert "cancelled by a correction" in tab.mark(1, "03-05", "kept")["saved"][-1]
    question = tab.post("/undo", 1, "03-05")["ask"]
    assert question.endswith("It waits for your yes.")
    assert world.owed() == []
    tab.post("/undo", 1, "03-05", agreed=question)
    assert world.owed() == ["owed"]


@pytest.mark.parametrize("since", ["2026-03-06", "2026-03-02"])
def test_an_undo_leaves_a_later_answer_in_the_chat_alone(world, tab, since):
    world.promise("Stretch")
    world.promise("Read")
    world.at("03-06 20:00")
    tab.mark(1, "03-06", "kept")
    results = [{"id": 2, "kept": True}]
    world.agree("I read every day", "promise_record", results=results, day=since, until="2026-03-06")
    assert "saved something else since" in tab.post("/undo", 1, "03-06")["detail"]
    assert world.today() == ["kept", "kept"]


def test_a_lock_refuses_in_the_words_of_the_chat(world, tab):
    world.stake()
    world.at("03-20 09:00")
    assert tab.mark(1, "03-05", "kept")["detail"] == world.type("/promises done 1 2026-03-05")
    for day, left in [("03-18", "1 more"), ("03-19", "no more")]:
        question = tab.mark(1, day, "off")["ask"]
        assert f"spends a sick day. You then have {left}" in question
        assert tab.mark(1, day, "off", agreed=question)["saved"]
    assert "2 sick days" in tab.mark(1, "03-20", "off")["detail"]


def test_a_click_shows_that_the_owner_is_there_and_an_open_tab_does_not(world, tab):
    world.promise()
    world.at("03-20 09:00")
    tab.get("/overview")
    assert world.app.ledger().presence().last_seen.day == 2
    tab.mark(1, "03-20", "kept")
    assert world.app.ledger().presence().last_seen.day == 20


def test_a_dashboard_that_an_agent_started_only_reads(world, tab):
    world.promise()
    world.app.host.chats.is_agents_child = True
    assert "can only read" in tab.mark(1, "03-02", "kept")["detail"]
    assert tab.row()["is_waiting"]


@pytest.mark.parametrize(
    "body",
    [
        {"amount": "8.200"},
        {"amount": "-3"},
        {"amount": "9" * 100_000},
        {"amount": "3", "mark": "off"},
        {},
        {"mark": "open"},
        {"mark": "kept", "note": "x" * 501},
        {"mark": "kept", "day": "2026-03-03"},
        {"mark": "kept", "day": "0001-01-02"},
        {"mark": "kept", "id": 10**30},
    ],
    ids=lambda body: str(body)[:40],
)
def test_bad_input_is_refused_and_saves_nothing(world, tab, body):
    world.promise("Read", target=20, unit="pages")
    response = tab.client.post("/mark", json={"id": 1, "day": "2026-03-02", **body})
    assert response.status_code in (409, 422)
    assert world.app.ledger().entries(1) == []


def test_an_unreadable_ledger_gives_the_advice_of_the_chat(world):
    world.data.mkdir(parents=True)
    world.ledger_file.write_text("not a database " * 100)
    for path in ("/overview", "/money", "/promises/1"):
        response = Tab(world).client.get(path)
        assert response.status_code == 503
        assert world.type("/promises").endswith(response.json()["detail"])


def test_the_month_stands_beside_the_cap_that_a_lock_holds(make_world):
    world = make_world(monthly_cap="50 USD")
    world.stake()
    world.at("03-05 20:00").type("/promises miss 1 2026-03-04")
    assert world.say("pay it").pay()
    world.type("/promises miss 1")
    world.configure(monthly_cap="10 USD")
    money = Tab(world).get("/money")
    assert money["budgets"] == [
        {"currency": "USD", "paid": "$20", "owed": "$20", "cap": "$50", "percent": 40, "owed_percent": 40}
        | {
            "text": "$20 paid and $20 owed, of your $50 cap",
            "rule": "A payment that would pass the cap waits for your yes.",
        }
    ]
    assert [(debt["period"], debt["is_open"]) for debt in money["debts"]] == [
        ("Mar 5", True),
        ("Mar 4", False),
    ]


def test_the_years_join_up_and_strength_ends_on_the_figure_of_the_list(world, tab):
    files.predecessor(world.ledger_file, 1, 400)
    this, last = tab.get("/promises/1"), tab.get("/promises/1?back=1")
    assert (last["days"][-1]["day"], this["days"][0]["day"]) == ("2025-03-02", "2025-03-03")
    assert (this["has_earlier"], last["has_earlier"]) == (True, False)
    assert [round(point["value"]) for point in last["strength_by_day"][0:31:30]] == [0, 80]
    assert round(this["strength_by_day"][-1]["value"]) == world.rows()[1]["strength"]


@pytest.mark.parametrize("today", ["03-01", "03-02", "07-15", "12-31"])
def test_every_page_of_the_made_up_history_agrees_with_the_list(world, tab, today):
    world.at(f"{today} 15:00")
    made_up.write(world.app)
    overview, listed = tab.get("/overview"), world.rows()
    assert {row["id"]: row["strength"] for row in overview["promises"]} == {
        id: row["strength"] for id, row in listed.items()
    }
    for row in overview["promises"]:
        assert tab.get(f"/promises/{row['id']}")["days"][-7:] == row["days"]
    (dropped,) = overview["past"]
    assert not any(day["form"] for day in tab.get(f"/promises/{dropped['id']}")["days"])


def test_the_overview_reads_no_more_at_ten_years_than_at_one(make_world, monkeypatch):
    def entries_read(days):
        world = make_world()
        files.predecessor(world.ledger_file, 1, days)
        tab, ledger, read = Tab(world), world.app.ledger(), []
        tab.get("/overview")  # the first look stores the streak
        entries = ledger.entries
        monkeypatch.setattr(ledger, "entries", lambda *args: read.extend(entries(*args)) or entries(*args))
        tab.get("/overview")
        return len(read)

    assert 0 < entries_read(3650) == entries_read(365)


def test_the_goal_tree_holds_its_promises(make_world):
    world = make_world(planner=True)
    tab = Tab(world)
    world.promise("Run")
    world.type("/planner goal year Run a marathon --why I turn forty")
    world.type("/planner goal week Buy shoes --parent 1")
    world.type("/planner attach 2 1")
    assert tab.get("/overview")["has_goals"]
    (year,) = tab.get("/goals")["goals"]
    (week,) = year["children"]
    assert (year["title"], year["facts"], year["promises"]) == (
        "Run a marathon",
        ["because I turn forty"],
        [],
    )
    assert (week["facts"], [each["name"] for each in week["promises"]]) == (["by Mar 8"], ["Run"])


def test_with_the_planner_off_there_are_no_goals(tab):
    assert not tab.get("/overview")["has_goals"]
    assert "planner is off" in tab.client.get("/goals").json()["detail"]


def test_a_disputed_day_is_no_rest_day(world, tab):
    past = made_up.Past(world.app)
    id = past.promise("Swim", 3, cadence="weekly", per_week=3, referee="Ann")
    past.fill(id, lambda _: made_up.said(Kind.KEPT, "yes"))
    past.ledger.append([Entry(id, past.ago(1), Kind.MISSED, By.REFEREE, "", past.call.now, author="Ann")])
    page = tab.get(f"/promises/{id}")
    assert (page["days"][-2]["state"], page["days"][-2]["result"]) == ("disputed", "disputed by Ann")
    assert (page["log"][0]["what"], page["people"]) == ("disputed by Ann", ["referee: Ann"])

    dispute = past.ledger.entries(id)[-1]
    past.ledger.append([dispute._replace(id=0, batch=0, kind=Kind.UNDO, undoes=dispute.id)])
    page = tab.get(f"/promises/{id}")
    assert page["days"][-2]["state"] == "kept"
    assert "dispute taken back by Ann" in [event["what"] for event in page["log"]]


def test_a_months_bar_covers_that_month(world, tab):
    past = made_up.Past(world.app)
    for days_ago in (29, 1):
        id = past.promise("Takeaway", days_ago, cadence="monthly", limit=Decimal(20), unit="USD")
        past.fill(id, lambda _: made_up.amount(1), until=0)
    old, new = tab.get("/promises/1"), tab.get("/promises/2")
    bars = [(each["day"], each["last"], each["value"]) for each in old["graph"]["points"]]
    assert bars == [("2026-02-01", "2026-02-28", 28), ("2026-03-01", "2026-03-31", 2)]
    assert (old["graph"]["title"], old["weekdays"]) == ("Amount each month", [])
    assert (new["graph"]["title"], new["graph"]["points"][-1]["day"]) == ("Running total", "2026-03-02")


def test_a_rising_stake_is_told_at_the_sum_that_the_miss_then_costs(world, tab):
    world.stake(target=20, unit="pages", rise_to=80)
    for day in ("03-04", "03-05"):
        world.at(f"{day} 20:00").type("/promises miss 1")
    world.checkin("03-06")
    assert tab.row()["stake"] == tab.get("/promises/1")["stake"] == "send $80 to Oxfam"
    question = tab.mark(1, "03-06", amount="5")["ask"]
    assert question.endswith("it will make a debt: send $80 to Oxfam.")
    tab.mark(1, "03-06", amount="5", agreed=question)
    world.checkin("03-07")
    assert tab.get("/money")["debts"][0]["stake"] == "send $80 to Oxfam"


def test_a_correction_that_lowers_a_debt_does_not_ask(world, tab):
    world.stake(rise_to=80)
    for day in ("03-04", "03-05"):
        world.at(f"{day} 20:00").type("/promises miss 1")
    assert tab.mark(1, "03-04", "kept")["saved"]
    assert [debt["stake"] for debt in tab.get("/overview")["debts"]] == ["send $20 to Oxfam"]


@pytest.mark.parametrize("day", ["03-05", "03-10", "03-12", "03-13", "03-19"])
def test_a_late_miss_asks_only_if_it_makes_a_debt(world, tab, day):
    world.stake(until=None)
    world.at("03-20 20:00")
    question = tab.mark(1, day, "missed")["ask"]
    tab.mark(1, day, "missed", agreed=question)
    world.checkin("03-21")
    assert bool(question) == bool(world.owed()) == (day >= "03-13")


def test_an_undo_leaves_a_later_answer_for_the_same_day_alone(world, tab):
    world.promise("Read", target=20, unit="pages")
    tab.mark(1, "03-02", amount="5")
    world.type("/promises total 1 25")
    assert "saved something else since" in tab.post("/undo", 1, "03-02")["detail"]
    assert world.today() == ["kept"]


def test_an_earlier_amount_towards_a_one_off_can_be_corrected(world, tab):
    world.stake(
        "Write", until=None, cadence="once", due="2026-03-20", starts="2026-03-02", target=50, unit="pages"
    )
    for day, typed in [("03-02", "4"), ("03-03", "30"), ("03-04", "1")]:
        world.at(f"{day} 20:00")
        tab.mark(1, day, amount=typed)
    box = tab.row()["days"][-2]["form"]["amount"]
    assert (box["unit"], box["value"], box["adds"]) == ("pages", "30", False)
    assert tab.mark(1, "03-03", amount="3")["saved"]
    world.checkin("03-05")
    assert tab.row()["so_far"] == "open, 8 of 50 pages, on pace"
    assert (tab.row()["days"][-3]["state"], world.owed()) == ("partial", [])


def test_a_one_off_has_its_running_total_against_the_target(world, tab):
    world.promise("Write", "once", due="2026-06-01", target=50, unit="pages")
    assert tab.get("/promises/1")["graph"] is None
    for day, typed in [("03-02", "4"), ("03-05", "6")]:
        world.at(f"{day} 20:00")
        tab.mark(1, day, amount=typed)
    graph = tab.get("/promises/1")["graph"]
    assert (graph["title"], graph["aim"][-1]["value"]) == ("Running total", 50)
    assert [point["value"] for point in graph["points"]] == [4, 10]


def figures(tab):
    return {each["label"]: each["value"] for each in tab.get("/promises/1")["figures"]}


def test_a_weekdays_rate_counts_the_days_of_won_weeks_that_had_no_mark(world, tab):
    world.promise("Gym", "weekly", per_week=2)
    for day in ("03-02", "03-04", "03-07", "03-09", "03-11"):
        world.at(f"{day} 20:00").type("/promises done 1")
    world.at("03-16 09:00")
    rates = {each["name"]: (each["kept"], each["due"]) for each in tab.get("/promises/1")["weekdays"]}
    assert (rates["Mon"], rates["Sat"], rates["Sun"]) == ((2, 2), (1, 2), (0, 2))


def test_weeks_stay_weeks_when_a_promise_becomes_daily(world, tab):
    world.promise("Gym", "weekly", per_week=1)
    world.type("/promises done 1")
    world.at("03-08 09:00").agree("make gym daily", "promise_change", id=1, cadence="daily")
    for day in range(9, 13):
        world.at(f"03-{day:02} 20:00").type("/promises done 1")
    assert (figures(tab)["Weeks won"], figures(tab)["Days kept"]) == ("1 of 1", "4 of 4")
    assert "4 of 4 days, won 1 of 1 week" in world.type("/promises month")


@pytest.mark.parametrize(("days", "label", "total"), [(9, "In all", 10), (730, "In the year shown", 365)])
def test_a_total_says_what_it_covers(world, tab, days, label, total):
    past = made_up.Past(world.app)
    id = past.promise("Run", days, cadence="weekly", target=Decimal(5), unit="km")
    past.fill(id, lambda _: made_up.amount(1), until=0)
    assert figures(tab)[label] == f"{total} km"
