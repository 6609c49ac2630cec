"""Deadlines at an hour, several times a day, and deeds that are done early."""

from datetime import date

import pytest

from accountability_partner.values.periods import Span
from support.phones import Phones
from support.world import mcp


def record(world, when, words="did it", id=1, **result):
    return world.at(when).agree(words, "promise_record", results=[{"id": id, "kept": True, **result}])


def outcome(world, words, **result):
    """Of a report that the reader's answer has to support."""
    return world.say(words).tool("promise_record", user_quote=words, results=[{"id": 1, **result}])


@pytest.fixture
def deck(make_world):
    world = make_world(warn_at="none")
    world.stake("Send the deck", cadence="once", due="2026-03-06", by="15:00", starts=None)
    return world


@pytest.fixture
def pills(make_world):
    world = make_world(warn_at="none")
    world.promise("Pills", times=["08:00", "20:00"], starts="2026-03-03")
    return world


@pytest.mark.parametrize(("answer", "owed"), [("yes", []), ("done", []), ("no", ["owed"])])
def test_a_deadline_is_asked_once_at_its_hour(deck, answer, owed):
    assert deck.job("reminders", "03-06 14:59") == ""
    assert deck.job("reminders", "03-06 15:01") == "⏰ Send the deck: done by 15:00? (yes/no)"
    assert deck.job("reminders", "03-06 15:06") == ""
    assert "Send the deck, today" in deck.say(answer).reply()
    assert deck.owed() == owed


def test_a_no_that_goes_on_makes_no_debt(deck):
    deck.job("reminders", "03-06 15:01")
    deck.say("no, what's the weather?").reply()
    assert deck.owed() == []


@pytest.mark.parametrize(
    ("when", "at"), [("03-06 18:40", "now"), ("03-06 18:40", "15:01"), ("03-07 10:00", "09:00")]
)
def test_late_is_a_miss_and_closes_a_one_off(deck, when, at):
    assert "which is late" in record(deck, when, at=at)
    assert deck.owed() == ["owed"]
    assert "deck" not in deck.at("03-08 12:00").type("/promises").split("Debt")[0]


@pytest.mark.parametrize("when", ["03-06 18:40", "03-07 10:00"])
def test_a_report_after_the_hour_that_names_no_time_is_asked_about(deck, when):
    deck.at(when)
    assert "Send the deck done by 15:00?" in outcome(deck, "I sent the deck", kept=True)["ask"]
    assert "Send the deck done by 15:00?" in deck.type("/promises done 1")
    assert "kept" in deck.type("/promises answer yes") and deck.owed() == []


def test_the_statement_names_the_command_that_corrects_it(deck):
    command = record(deck, "03-06 18:40", at="now").split("`")[1]
    assert "cancelled" in deck.type(command)


@pytest.mark.parametrize(
    ("read", "passed", "is_saved"),
    [("06:20", "06:20", True), ("06:50", "06:20", False), (None, "06:20", False)],
)
def test_a_time_counts_only_if_the_reader_finds_it_too(world, read, passed, is_saved):
    world.promise("Get up", by="06:30")
    world.at("03-03 07:00").provider.answer = {
        "acts": [{"do": "report", "ids": [1], "result": "kept", "at": read}]
    }
    assert outcome(world, "got up today", kept=True, at=passed)["ok"] == is_saved


def test_a_habit_whose_hour_has_passed_begins_tomorrow_and_a_one_off_is_refused(world):
    world.promise("Get up", by="06:30")
    assert world.checkin("03-02") == ""
    assert "1. Get up: kept by 06:30?" in world.checkin("03-03")
    late = world.say("by 8").tool(
        "promise_add", what="Call", cadence="once", due="2026-03-03", by="08:00", user_quote="by 8"
    )
    assert late["error"] == "08:00 has passed: it is 21:00 now."


def test_minutes_from_now_may_end_on_the_next_day(world):
    world.at("03-02 23:00").promise("Laundry", "once", by="+120")
    assert world.rows()[1]["promise"] == "Laundry (by Tue, Mar 3 01:00)"


def test_the_checkin_leaves_out_what_is_due_after_it(world):
    world.promise("Journal", by="23:00")
    assert world.checkin("03-02") == ""
    assert "Still open from Mon, Mar 2" in world.checkin("03-03")


@pytest.mark.parametrize(("job_at", "owed"), [("15:04", ["owed"]), ("17:00", [])])
def test_no_word_by_the_hour_is_a_miss_only_if_hermes_was_there_to_hear_one(make_world, job_at, owed):
    world = make_world(warn_at="none")
    world.stake("Deck", cadence="once", due="2026-03-06", by="15:00", starts=None, silence_is_miss=True)
    assert ("no word by 15:00" in world.job("reminders", f"03-06 {job_at}")) == bool(owed)
    assert world.owed() == owed


def test_an_earlier_reminder_takes_no_done_once_the_hour_has_passed(world):
    world.promise("Deck", "once", due="2026-03-02", by="15:00", remind_at=["14:00"])
    phones = Phones(world)
    reminder = phones.job("reminders", "03-02 14:00")[-1]
    world.at("03-02 18:40")
    assert "no longer open" in reminder.tap("✓ Deck")
    assert world.say("done").reply() == "OK." and world.today() == [None]


@pytest.mark.parametrize(
    ("at", "is_kept"), [("T14:30:00+01:00", True), ("T18:40:00+01:00", False), ("", False)]
)
def test_a_record_proves_a_deadline_only_by_its_time(world, at, is_kept):
    world.connect("mcp__git__log", lambda _: mcp([{"id": 1, "date": f"2026-03-02{at}"}]))
    world.promise("Commit", by="15:00", proof_tool="mcp__git__log", rule="count >= 1")
    assert ("✓ Commit" in world.checkin("03-02")) == is_kept


def test_a_lock_takes_an_earlier_hour_from_tomorrow_and_no_later_one(world):
    world.stake("Get up", by="06:30")
    turn = world.at("03-05 06:10").say("make it 7")
    assert "locked" in turn.tool("promise_change", id=1, by="07:00", user_quote="make it 7")["error"]
    assert "from Fri, Mar 6" in world.agree("make it 6", "promise_change", id=1, by="06:00")


def test_a_report_sent_twice_does_not_take_the_evening_dose(pills):
    record(pills, "03-03 07:50")
    assert "08:00 kept, 20:00 open" in record(pills, "03-03 08:10")
    assert pills.job("reminders", "03-03 08:11") == ""
    assert pills.job("reminders", "03-03 20:01") == "⏰ Pills (20:00)"
    assert "today: kept" in pills.say("done").reply()


def test_done_answers_the_dose_that_was_reminded_of_however_late(pills):
    pills.job("reminders", "03-03 08:01")
    assert "08:00 kept, 20:00 open" in pills.at("03-03 17:00").say("done").reply()


def test_a_missed_dose_loses_the_day_and_the_next_is_still_reminded_of(pills):
    pills.at("03-03 11:00").type("/promises miss 1")
    assert pills.today() == ["missed"] and "20:00" in pills.job("reminders", "03-03 20:01")
    pills.say("done").reply()
    assert "today: kept" in pills.type("/promises done 1 08:00")


def test_one_message_may_report_both_doses(pills):
    results = [{"id": 1, "kept": True, "at": at} for at in ("08:00", "20:00")]
    assert "today: kept" in pills.at("03-03 20:30").agree("took both", "promise_record", results=results)


def test_the_checkin_shows_each_dose_and_its_yes_is_for_all(pills):
    record(pills, "03-03 20:00")
    assert "Pills: all kept? (08:00 open, 20:00 kept)" in pills.checkin("03-03")
    assert "today: kept" in pills.say("yes").reply()


def test_a_report_in_the_night_is_not_taken_for_the_mornings_dose(pills):
    assert "not due before 08:00" in pills.at("03-04 00:10").type("/promises done 1")


def test_each_dose_has_its_own_buttons(pills):
    phones = Phones(pills)
    morning, evening = (phones.job("reminders", f"03-03 {at}")[-1] for at in ("08:00", "20:00"))
    morning.tap("✓ Pills")
    assert morning.text.endswith("08:00 kept, 20:00 open")
    evening.tap("✓ Pills")
    assert pills.today() == ["kept"]


def test_rent_that_is_paid_early_counts_and_a_late_word_does_not_take_the_next_month(world):
    world.promise("Rent", "monthly", on_day=31)
    assert "Tue, Mar 31: kept" in world.at("03-28 12:00").type("/promises done 1")
    assert world.checkin("03-31") == ""
    assert "not due" in world.at("04-01 12:00").type("/promises done 1")
    assert "1. Rent" in world.checkin("04-30")


def test_a_deed_after_a_missed_due_day_is_not_early_for_the_next(world):
    world.promise("Plants", every=3)
    world.night("03-02", "no")
    assert "not due" in world.at("03-03 12:00").type("/promises done 1")
    assert "Record for Thu, Mar 5" in world.at("03-04 12:00").type("/promises done 1")


@pytest.mark.parametrize(
    ("moved_on", "to", "due"), [("03-09", 20, ["03-20"]), ("03-16", 20, ["03-15"]), ("03-12", 10, ["03-15"])]
)
def test_a_moved_day_of_the_month_is_due_once_in_that_month(world, moved_on, to, due):
    world.promise("Rent", "monthly", on_day=15)
    world.at(f"{moved_on} 12:00").agree("rent has moved", "promise_change", id=1, on_day=to)
    (rent,) = world.app.ledger().promises()
    assert [
        f"{day:%m-%d}" for day in Span(date(2026, 3, 1), date(2026, 3, 31)).days() if rent.is_due(day)
    ] == due


def test_a_deed_just_after_a_kept_due_day_is_asked_about(world):
    world.promise("Plants", every=3)
    world.type("/promises done 1")
    assert "Record for Thu, Mar 5" in world.at("03-03 12:00").type("/promises done 1")


def test_an_amount_on_a_free_day_breaks_no_later_limit(world):
    world.promise("Beer", every=3, limit=2, unit="cans")
    assert "not due" in world.at("03-04 12:00").type("/promises total 1 4")


@pytest.mark.parametrize("done_at", ["03-05 12:00", "03-06 12:00"])
def test_doing_it_again_does_not_make_it_late(deck, done_at):
    deck.at(done_at).type("/promises done 1")
    assert "kept" in deck.at("03-06 18:00").type("/promises done 1 now") and deck.owed() == []


@pytest.mark.parametrize("midnight", ["00:00", "24:00"])
def test_midnight_is_the_end_of_its_day(world, midnight):
    world.promise("Essay", "once", due="2026-03-06", by=midnight)
    assert world.rows()[1]["promise"] == "Essay (by Fri, Mar 6 23:59)"


@pytest.mark.parametrize(
    ("when", "line"),
    [("03-03 00:40", "now"), ("03-03 08:00", "yesterday 00:40"), ("03-03 00:40", "yesterday now")],
)
def test_a_time_after_midnight_is_late_for_the_night_before(world, when, line):
    world.promise("In bed", by="23:00")
    assert "yesterday: done at 00:40, which is late" in world.at(when).type(f"/promises done 1 {line}")


def test_a_late_part_does_not_close_a_one_off(world):
    world.promise("Essay", "once", due="2026-03-02", by="12:00", target=500, unit="words")
    assert "20 of 500" in record(world, "03-02 14:00", kept=None, amount=20, at="now")
    assert "which is late" in record(world, "03-02 16:00", kept=None, amount=480, at="now")


@pytest.mark.parametrize(("hours", "sign"), [(("10", "18"), "✓"), (("17", "18"), "✗")])
def test_only_the_records_until_a_deadline_count(world, hours, sign):
    records = [{"id": hour, "date": f"2026-03-02T{hour}:30:00+01:00"} for hour in hours]
    world.connect("mcp__git__log", lambda _: mcp(records))
    world.promise("Commit", by="15:00", proof_tool="mcp__git__log", rule="count >= 1", data_decides=True)
    assert f"{sign} Commit" in world.checkin("03-02")


def test_a_late_dose_is_not_taken_for_the_next(world):
    world.promise("Pills", times=["08:00", "22:00"], starts="2026-03-03")
    assert "08:00 kept, 22:00 open" in world.at("03-03 17:30").type("/promises done 1 now")
    assert "yesterday: kept" in world.at("03-04 00:15").type("/promises done 1")
    assert "⏰ Pills (08:00)" in world.job("reminders", "03-04 08:00")


def test_a_report_after_the_checkin_is_for_one_dose(pills):
    pills.checkin("03-03")
    assert "08:00 open, 20:00 kept" in record(pills, "03-03 21:30", "swallowed one")


def test_skip_is_for_the_dose_that_was_reminded_of(pills):
    pills.job("reminders", "03-03 08:00")
    assert "08:00 skipped, 20:00 open" in pills.say("skip").reply()
    assert "20:00" in pills.job("reminders", "03-03 20:00")
    assert "day off" in pills.say("done").reply()
