"""Clearing a day, notes, added amounts, repeats, and the order of the list. March 2, 2026 is a Monday."""

import pytest

from accountability_partner.records import By, Entry, Kind
from support import made_up
from support.tab import Tab
from support.world import mcp


@pytest.fixture
def tab(world):
    return Tab(world)


def today(tab, id=1):
    return tab.row(id)["days"][-1]


def test_a_square_toggles_and_a_cleared_day_keeps_its_note(world, tab):
    world.promise()
    assert today(tab)["form"]["tap"] == "kept"
    tab.mark(1, "03-02", "missed", note="tired")
    tab.mark(1, "03-02", "kept")
    assert today(tab)["form"]["tap"] == "clear"
    assert not tab.post("/clear", 1, "03-02")["can_undo"]
    assert (today(tab)["state"], today(tab)["note"]) == ("open", "tired")
    assert 'correction: "missed" was undone' in world.type("/promises log")
    assert [each["what"] for each in tab.get("/promises/1")["log"] if each["is_undone"]] == [
        "corrected to kept",
        "missed",
    ]


def test_clearing_cancels_the_debt_asks_if_silence_costs_and_stops_at_older_days(world, tab):
    world.stake(silence_is_miss=True)
    world.at("03-05 20:00").type("/promises done 1 yesterday")
    world.type("/promises miss 1")
    question = tab.post("/clear", 1, "03-05")["ask"]
    assert "can count as a miss" in question and world.owed() == ["owed"]
    tab.post("/clear", 1, "03-05", agreed=question)
    assert world.owed() == []
    world.at("03-06 09:00")
    assert not tab.row()["days"][-3]["form"]["can_clear"]
    assert "needs an answer" in tab.post("/clear", 1, "03-04", agreed=question)["detail"]


def test_a_proof_is_not_cleared_and_outlasts_a_note_or_a_second_kept(world, tab):
    world.promise("Run", target=5, unit="km")
    now = made_up.Past(world.app).call.now
    world.app.ledger().append([Entry(1, now.date(), Kind.TOTAL, By.DATA, "6 km", now, 6, "strava")])
    tab.mark(1, "03-02", note="windy")
    tab.mark(1, "03-02", "kept", note="very windy")
    tab.post("/clear", 1, "03-02")
    assert (today(tab)["state"], today(tab)["note"]) == ("proven", "very windy")
    tab.mark(1, "03-02", note="")
    assert (today(tab)["state"], today(tab)["note"]) == ("proven", "")


def test_a_note_answers_nothing(world, tab):
    world.promise()
    tab.mark(1, "03-02", note="maybe later")
    assert tab.row()["is_waiting"] and "1. Stretch: kept?" in world.checkin("03-02")


def test_a_repeat_can_be_undone_only_if_the_first_was_a_click(world, tab):
    world.promise()
    world.promise("Read")
    world.type("/promises done 2")
    assert not tab.mark(2, "03-02", "kept")["can_undo"]
    assert [tab.mark(1, "03-02", "kept")["can_undo"] for _ in "12"] == [True, True]
    tab.post("/undo", 1, "03-02")
    assert world.today() == [None, "kept"]


def test_an_amount_is_added_once_for_each_key(world, tab):
    world.promise("Piano", target=120, unit="minutes")
    tab.mark(1, "03-02", amount="1:30")
    replies = [tab.mark(1, "03-02", amount="20 min", adds=True, key=key) for key in "aab"]
    assert replies[0] == replies[1] and today(tab)["form"]["amount"]["value"] == "130"


@pytest.mark.parametrize(("typed", "state"), [("1", "kept"), ("3", "missed")])
def test_beside_a_mark_the_number_decides_and_ends_the_day(world, tab, typed, state):
    world.promise("Coffee", limit=2, unit="cups")
    tab.mark(1, "03-02", "kept", amount=typed)
    assert (today(tab)["state"], today(tab)["form"]["amount"]["value"]) == (state, typed)


def test_the_least_time_left_comes_first_and_then_a_stake(world, tab):
    world.promise("Run", "weekly", target=15, unit="km")
    world.promise("Done")
    world.promise("Read")
    world.promise("Floss", consequence="buy coffee")
    world.promise("Write", by="10:30")
    world.at("03-02 09:59:50").type("/promises done 2")
    rows = sorted(tab.get("/overview")["promises"], key=lambda row: row["urgency"])
    assert [(row["name"], row["time_left"]) for row in rows] == [
        ("Write", "30 min left"),
        ("Floss", "14 h left"),
        ("Read", "14 h left"),
        ("Run", "6 days left"),
        ("Done", None),
    ]


def test_a_lost_week_shows_the_days_that_were_done(world, tab):
    world.promise("Run", "weekly", target=15, unit="km")
    for day in range(2, 9):
        world.at(f"03-0{day} 20:00").type(f"/promises total 1 {4 if day == 3 else 0}")
        world.night(f"03-0{day}", "4" if day == 3 else "0")
    world.at("03-09 09:00")
    assert tab.states(1, 8) == "lost kept lost lost lost lost lost open"


def test_years_end_with_the_first_and_todays_figures_say_so(world, tab):
    world.promise()
    world.at("2027-06-01 09:00")
    year = tab.get("/promises/1?back=9")
    assert (year["back"], year["has_earlier"]) == (1, False)
    assert year["figures"][0]["label"] == "Strength today"


def test_clearing_a_day_of_a_week_with_a_stake_asks(world, tab):
    world.stake("Gym", cadence="weekly", per_week=3)
    world.at("03-08 20:00").type("/promises done 1")
    world.at("03-09 09:00")
    assert "can count as a miss" in tab.post("/clear", 1, "03-08")["ask"]


def test_a_locked_one_off_that_was_missed_is_not_cleared(world, tab):
    world.stake("Tax", cadence="once", due="2026-03-06")
    world.at("03-06 20:00").type("/promises miss 1")
    world.at("03-07 09:00").type("/promises done 1")
    assert "needs an answer" in tab.post("/clear", 1, "03-06")["detail"] and world.owed() == ["owed"]


def test_no_answer_that_is_taken_back_spares_a_day_its_reading(world, tab):
    world.connect("steps", lambda args: mcp([{"date": args["day"], "steps": 100}]))
    proof = {"proof_tool": "steps", "proof_args": {"day": "{date}"}, "rule": "steps >= 8000"}
    world.stake("Walk", data_decides=True, **proof)
    world.at("03-04 20:00").type("/promises skip 1")
    world.checkin("03-04")
    assert "needs an answer" in tab.post("/clear", 1, "03-04")["detail"]
    world.at("03-05 09:00").type("/promises undo")
    world.checkin("03-05")
    assert tab.states(1, 2) == "missed missed"


def test_an_undo_after_a_clear_leaves_earlier_answers_alone(world, tab):
    world.promise()
    world.promise("Read")
    world.type("/promises done 2")
    tab.mark(1, "03-02", "kept")
    tab.post("/clear", 1, "03-02")
    assert "nothing changed" in world.type("/promises undo") and world.today() == [None, "kept"]
    tab.mark(1, "03-02", "kept")
    assert tab.get("/promises/1")["log"][0]["what"] == "kept"
