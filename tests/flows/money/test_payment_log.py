"""Nothing rewinds what was paid, and nothing outside the ledger lifts a lock."""

import shutil

import pytest

from support.backups import restore
from support.world import mcp


def test_a_limit_that_broke_after_the_backup_is_not_paid_again(world):
    world.stake("Coffee", cadence="weekly", limit=4, unit="cups")
    world.checkin("03-08")
    world.at("03-12 09:00").type("/promises total 1 5")
    assert world.cron().pay()
    restore(world.at("03-14 09:00"))
    assert "outcome unknown" in world.type("/promises total 1 5 thu")
    assert not world.cron().pay()


def test_after_a_restore_only_later_periods_are_paid_unasked(world):
    world.stake()
    world.night("03-04", "yes")
    restore(world.at("03-13 09:00"))
    assert "before the ledger was restored" in world.type("/promises miss 1 yesterday")
    assert not world.cron().pay()
    world.at("03-14 09:00").type("/promises miss 1")
    assert [world.cron().pay(), world.cron().pay()] == [True, False]


@pytest.mark.parametrize("is_first_use", [True, False])
@pytest.mark.parametrize("wrong_day", ["2025-02-01", "2031-03-05"])
def test_a_wrong_clock_does_not_move_the_day_of_a_restore(world, wrong_day, is_first_use):
    world.stake()
    world.night("03-04", "yes")
    restore(world.at("03-13 09:00"))
    if not is_first_use:
        world.type("/promises done 1")
    world.checkin(wrong_day)
    assert "before the ledger was restored" in world.at("03-13 10:00").type("/promises miss 1 yesterday")
    world.at("03-14 09:00").type("/promises miss 1")
    assert [world.cron().pay(), world.cron().pay()] == [True, False]


def test_a_plain_copy_of_the_file_pays_nothing_twice(world):
    world.stake()
    world.night("03-04", "no")
    copy = shutil.copy(world.ledger_file, world.home / "copy.db")
    assert world.cron().pay()
    restore(world, copy)
    assert "tried before" in world.type("/promises") and not world.cron().pay()


def test_forgetting_frees_none_of_the_cap_and_the_log_holds_no_names(make_world):
    world = make_world(monthly_cap=30)
    world.stake("Zumba", until=None)
    world.stake("Read", to="Shelter")
    world.at("03-04 12:00").type("/promises miss 1")
    world.type("/promises pay 1")
    assert world.cron().pay()
    world.type("/promises forget 1")
    world.type("/promises answer yes")
    assert "monthly cap" in world.type("/promises miss 2")
    assert not world.cron().pay(to="Shelter")
    log = (world.data / "payments.log").read_text()
    assert "sent 2026-03-04 20 USD" in log and "Zumba" not in log and "Oxfam" not in log


def test_payments_from_before_the_log_count_against_the_cap(make_world):
    world = make_world(monthly_cap=30)
    world.stake()
    world.night("03-04", "no")
    assert world.cron().pay()
    (world.data / "payments.log").unlink()
    world.night("03-06", "1 no")
    assert not world.cron().pay()


def test_pay_then_waive_does_not_waive_a_locked_debt(world):
    world.stake()
    world.night("03-04", "no")
    world.cron().pay(result=mcp("insufficient funds"))
    world.type("/promises pay 1")
    assert "cannot be waived" in world.type("/promises waive 1")
    assert "not locked in" not in world.at("03-06 12:00").type("/promises")


@pytest.mark.parametrize("change", ["zone", "day end"])
def test_a_new_zone_or_day_end_in_the_config_lifts_no_locked_miss(world, change):
    rows = [{"id": 1, "start": "2026-03-04T10:00:00Z", "minutes": 5}]
    world.connect("get_workouts", lambda _: mcp(rows))
    world.stake("Train", proof_tool="get_workouts", rule="minutes >= 30", data_decides=True)
    world.checkin("03-04")
    rows.append({"id": 2, "start": "2026-03-05T00:30:00Z", "minutes": 45})  # 01:30 in Paris
    world.at("03-05 09:00")
    if change == "zone":
        world.fly_to("America/New_York")
    else:
        world.configure(day_ends_at="04:00", proof_tools=["get_workouts"])
    text = world.checkin("03-05")
    assert "Debt 1 (Train, Mar 4)" in text and "45 minutes" in text


def test_one_run_with_the_clock_years_ahead_spoils_nothing(world):
    world.stake(silence_is_miss=True)
    world.stake("Read", until=None)
    world.night("03-04", "yes yes")
    world.checkin("2031-03-05")
    world.say("hello").reply()
    world.at("03-05 09:00").agree("lock it in", "promise_lock", id=2, until="2026-04-01")
    assert world.rows()[2]["locked_until"] == "2026-04-01"
    for day in range(5, 13):
        world.checkin(f"03-{day:02}")
        world.say("hello").reply()
    assert world.cron().pay()
    assert max(world.data.glob("backups/ledger-2*.db")).name == "ledger-2026-03-11.db"


def test_a_lock_does_not_promise_a_payment_that_the_cap_stops(make_world):
    world = make_world(monthly_cap=10)
    world.stake(until=None)
    question = world.type("/promises lock 1 2026-04-01")
    assert "monthly cap" in question and "without asking" not in question


def test_a_forget_that_fails_on_one_backup_changes_no_other(world):
    world.promise()
    for day in ("03-02", "03-09", "03-16"):
        world.checkin(day)
    first, second, third = sorted(world.data.glob("backups/*.db"))
    second.write_bytes(b"junk" * 999)
    before = first.read_bytes(), third.read_bytes()
    world.type("/promises forget 1")
    assert "from the backup" in world.type("/promises answer yes")
    assert (first.read_bytes(), third.read_bytes()) == before


def test_a_copy_brings_back_no_yes_that_was_used(world):
    world.stake(until=None)
    world.night("03-04", "no")
    world.type("/promises pay 1")
    copy = shutil.copy(world.ledger_file, world.home / "copy.db")
    assert world.cron().pay()
    restore(world, copy)
    assert not world.cron().pay()
    world.type("/promises pay 1")
    assert world.cron().pay()


def test_a_cancelled_debt_that_comes_back_after_a_restore_waits_for_a_yes(world):
    world.stake()
    world.at("03-04 09:00").type("/promises miss 1")
    world.type("/promises done 1")
    world.checkin("03-04")
    restore(world.at("03-06 09:00"))
    assert "before the ledger was restored" in world.type("/promises miss 1 wed")


def test_a_restore_repeats_a_debts_key(world):
    world.stake(enforcer_args={"to": "Oxfam", "amount": "{amount}", "key": "{debt}"})
    world.night("03-04", "yes")
    calls = []
    for _ in range(2):
        world.at("03-06 09:00").type("/promises miss 1 thu")
        calls.append(world.say("go on").tool("promise_list")["enforce_now"][0]["enforcer_args"])
        restore(world)
    assert calls[0] == calls[1]
