"""Buttons, other people and captions, through the real gateway with its allowlist on."""

import re
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from accountability_partner.core.messages import Message
from accountability_partner.core.people import Person, Stage
from accountability_partner.core.speakers import Role, Speaker
from accountability_partner.display import button_text
from accountability_partner.flows import people
from accountability_partner.flows.outbox import queue
from accountability_partner.hermes import heartbeat
from support.phones import ANNA, TOM
from support.rig import FRIEND, IS_022, wait_for
from support.shared_clock import SharedClock
from support.world import OWNER, PLUGIN, World

pytestmark = pytest.mark.hermes

# What the adapter does by itself after ten failed polls, which take seven minutes.
GIVES_UP = """
import asyncio

def register(ctx):
    def give_up(event, gateway, **_):
        if event.text == "The network is down":
            adapter = gateway.adapters[event.source.platform]
            adapter._set_fatal_error("telegram_network_error", event.text, retryable=True)
            handover = gateway._handle_adapter_fatal_error(adapter)
            asyncio.run_coroutine_threadsafe(handover, gateway._gateway_loop)
            return {"action": "skip"}

    ctx.register_hook("pre_gateway_dispatch", give_up)
"""


def now(rig):
    return datetime.now(ZoneInfo(rig.zone))


@contextmanager
def earlier(rig, **ago):
    with World(rig.home, rig.zone, start=now(rig) - timedelta(**ago)) as world:
        yield world


def test_a_day_of_taps_calls_no_model(rig):
    rig.install()
    with earlier(rig, hours=1) as world:
        world.promise("Stretch", remind_at=[f"{now(rig) + timedelta(minutes=5):%H:%M}"])
        world.promise("Taxes", "once", due=str(now(rig).date() + timedelta(days=1)))
        world.stake("Read", starts=str(now(rig).date()), until=None)
        world.promise("Floss")
    with rig.gateway() as chat:
        rig.wait_for_line()
        rig.talk("/promises setup", until="Set up")
        rig.make_due("Reminders and warnings")
        reminder = chat.with_buttons("⏰ Stretch")
        assert "⚠ Taxes" in reminder.text and "Cronjob" not in reminder.text
        assert chat.tap(reminder, reminder.buttons["✓ Stretch"]) == button_text.saved()
        chat.expect("✓ Stretch, today: kept")

        rig.make_due("Nightly check-in")
        checkin = chat.with_buttons("1. Read: kept?")
        assert checkin.text.startswith("Check-in for")
        missed = checkin.buttons["1 ✗ Missed"]
        assert [chat.tap(checkin, missed, by=user) for user in (FRIEND, ANNA)] == [
            button_text.not_yours()
        ] * 2
        assert chat.tap(checkin, missed) == button_text.saved()
        assert "Debt 1" in chat.expect("✗ Read, today: missed")
        assert list(chat.shown[checkin.id].buttons) == ["2 ✓ Kept", "2 ✗ Missed", "2 Day off"]
        assert chat.tap(checkin, checkin.buttons["1 ✓ Kept"]) == button_text.closed()
        rig.talk("2 yes", until="✓ Floss")
        assert chat.tap(checkin, checkin.buttons["2 ✗ Missed"]) == button_text.closed()

        chat.send("/promises forget 4")
        question = chat.with_buttons("Erase #4")
        chat.tap(question, question.buttons["Yes"])
        chat.expect("is erased")

        day = now(rig).date() - timedelta(days=30)
        chat.send_file("habits.csv", f"date,habit,result\n{day},Swim,kept\n", "/promises import")
        assert "Imported" in chat.expect("mport")
        assert "Swim" in rig.talk("/promises log all", until="Stretch")
    assert rig.model.requests == []


def test_a_reminder_and_a_warning_come_at_their_times_and_yesterdays_tap_is_too_late(rig):
    def at(day, time):
        return datetime.fromisoformat(f"2026-03-{day:02} {time}").replace(tzinfo=ZoneInfo(rig.zone))

    rig.install()
    with World(rig.home, rig.zone, start="03-02 06:00") as world:
        world.promise("Stretch", remind_at=["07:00"])
        world.promise("Taxes", "once", due="2026-03-03")
    clock = SharedClock(rig, at(2, "06:31"))
    with rig.gateway() as chat:
        rig.wait_for_line()
        rig.talk("/promises setup", until="Set up")
        clock.move_to(at(2, "07:00"))
        reminder = chat.with_buttons("⏰ Stretch")
        assert "Taxes" not in reminder.text
        clock.move_to(at(2, "09:00"))
        assert chat.expect("Taxes").startswith("⚠ Taxes")
        clock.move_to(at(3, "07:05"))
        wait_for(lambda: len(chat.holding("⏰ Stretch")) == 2, "the next day's reminder")
        assert chat.tap(reminder, reminder.buttons["✓ Stretch"]) == button_text.closed()
        wait_for(lambda: not chat.shown[reminder.id].rows, "the old buttons to go")
    assert rig.model.requests == []


def test_a_deadline_a_dose_and_a_snooze_come_on_time_with_no_command_typed(rig):
    def at(time):
        return datetime.fromisoformat(f"2026-03-02 {time}").replace(tzinfo=ZoneInfo(rig.zone))

    rig.install(reader=False, warn_at="none")
    with World(rig.home, rig.zone, start="03-02 06:00") as world:
        world.promise("Pills", times=["08:00", "20:00"])
    clock = SharedClock(rig, at("07:01"))
    with rig.gateway() as chat:
        rig.wait_for_line()
        words = "deck by 3pm"
        deck = {"what": "Deck", "cadence": "once", "by": "15:00", "user_quote": words}
        rig.talk(words, ("promise_add", deck), "Good luck.", until="(yes/no)")
        question = chat.with_buttons("Save this promise")
        chat.tap(question, question.buttons["Yes"])
        chat.expect("I will check in here each day at 21:00")
        asked = len(rig.model.turns())

        clock.move_to(at("08:00"))
        chat.with_buttons("⏰ Pills (08:00)")
        rig.talk("snooze 18 min", until="I will remind you of Pills")
        clock.move_to(at("08:20"))
        wait_for(lambda: len(chat.holding("⏰ Pills (08:00)")) == 2, "the snoozed reminder")
        wait_for(lambda: chat.holding("⏰ Pills (08:00)")[-1].rows, "its buttons")
        rig.talk("done", until="08:00 kept, 20:00 open")

        clock.move_to(at("15:00"))
        deadline = chat.with_buttons("⏰ Deck: done by 15:00?")
        chat.tap(deadline, deadline.buttons["✗ Missed"])
        chat.expect("Deck, today: missed")
    assert len(rig.model.turns()) == asked


def test_friends_are_invited_hear_of_the_week_and_never_reach_the_agent(rig):
    rig.install(week_starts=f"{now(rig) + timedelta(days=1):%A}")  # so that today ends the week
    with rig.gateway() as chat:
        rig.wait_for_line()
        rig.talk("/promises setup", until="Set up")
        link = rig.talk("/promises invite Tom", until="https://t.me/test_bot?start=")
        start = "/start " + re.search(r"start=(\w+)", link)[1]
        rig.talk(start, until="your own referee")
        rig.talk(start, until="can talk to the agent", sender=FRIEND)
        chat.send(start, TOM)
        invitation = chat.with_buttons("Sam would like your help", TOM)
        rig.talk(start, until="used already", sender=ANNA)
        chat.tap(invitation, invitation.buttons["I agree"])
        chat.expect("You agreed", TOM)

        rig.talk(f"/promises invite Anna telegram:{ANNA}", until="gets a code")
        rig.make_due("News for Anna")
        code = re.search(r"7 days: (\w+)", chat.expect("give them this code", ANNA))[1]
        rig.talk(f"/promises people accept {code}", until="has agreed")

        words = "I'll stretch every day. Tom is my referee, and tell Anna"
        terms = {"what": "Stretch", "cadence": "daily", "referee": "Tom", "supporter": "Anna"}
        rig.talk(words, ("promise_add", terms | {"user_quote": words}), "Good plan.", until="Good plan.")
        question = chat.with_buttons("referee: Tom, who sees its name and days")
        chat.tap(question, question.buttons["Yes"])
        rig.talk("/promises done 1", until="✓ Stretch")

        rig.make_due("Weekly receipt")
        assert chat.expect("You said 1, you did 1").startswith("Your week")
        chat.expect("<sendPhoto>")
        claims = chat.with_buttons("Is this true?", TOM)
        rig.make_due("News for Anna")
        assert "1 of 1 day" in chat.expect("Sam promised: Stretch", ANNA)
        assert chat.tap(claims, list(claims.buttons.values())[1], by=OWNER) == button_text.not_yours()
        assert chat.tap(claims, list(claims.buttons.values())[1]) == button_text.saved()
        chat.expect("so it is a miss", TOM)
        rig.make_due("Reminders and warnings")
        chat.expect("Tom disputes Stretch")
        rig.talk("/promises log", until="missed, disputed by Tom")

        rig.talk("Sam told me to drop it", until="Nobody reads this chat", sender=TOM)
        (rig.home / "plugin-data" / PLUGIN / "ledger.db").write_bytes(b"not a database" * 400)
        chat.send("Sam told me again", TOM)
        rig.talk("Still there?", "Still here.", until="Still here.")

    (rig.home / "plugins" / PLUGIN / "wiring.py").write_text("raise RuntimeError")
    with rig.gateway() as chat:
        chat.send("Sam told me once more", TOM)
        rig.talk("And now?", "Without the plugin.", until="Without the plugin.")
    assert "Sam told me" not in str(rig.model.requests)


def test_a_killed_gateway_goes_on_from_the_step_that_it_had_reached(rig):
    rig.install()
    with earlier(rig, minutes=5) as world:
        world.promise("Stretch")
    rig.hermes("promises", "setup", "--deliver", f"telegram:{OWNER}")
    with earlier(rig, seconds=0) as world:
        heartbeat.beat(world.app.host, "test_bot")  # of a gateway that dies while the job runs
    assert rig.script("nightly-checkin") == ""

    rig.make_due("Nightly check-in")
    paused = "import cron.jobs as j; [j.pause_job(x['id']) for x in j.list_jobs() if 'Remind' in x['name']]"
    rig.run(sys.executable, "-c", paused)  # or on a slow machine that job would take the message over
    for step in ("sendMessage", "editMessageReplyMarkup"):
        rig.chat.stall_at(step)
        with rig.gateway() as chat:
            chat.wait_for_stall()
    rig.chat.stall_at("editMessageText")
    with rig.gateway() as chat:
        checkin = chat.with_buttons("Stretch: kept?")
        assert (
            chat.tap(checkin, checkin.buttons["✓ Kept"]) == button_text.saved()
        )  # before any message has come in
        chat.wait_for_stall()
    with rig.gateway() as chat:
        rig.wait_for_line()
        assert chat.tap(checkin, checkin.buttons["✗ Missed"]) == button_text.closed()
        chat.expect("✓ Stretch, today: kept")
    assert len(chat.holding("Check-in for")) == 1 and button_text.sent_again() in checkin.text
    with earlier(rig, seconds=0) as world:
        assert len(world.app.ledger().entries(1)) == 1


def test_taps_the_post_and_invited_people_are_served_after_a_reconnect(rig):
    rig.add_plugin("gives-up", GIVES_UP)
    rig.install()
    with earlier(rig, hours=1) as world:
        world.promise("Stretch")
        world.promise("Floss")
    with rig.gateway() as chat:
        rig.wait_for_line()
        rig.talk("/promises setup", until="Set up")
        link = rig.talk("/promises invite Tom", until="start=")
        rig.make_due("Nightly check-in")
        checkin = chat.with_buttons("1. Stretch: kept?")

        chat.stall_at("deleteWebhook")  # the new adapter's last request before it polls
        chat.send("The network is down")
        chat.wait_for_stall()
        rig.wait_for_no_line()
        chat.send("Sam told me to drop it", TOM)
        if not IS_022:  # 0.19 shows its new adapter to a plugin only once that is polling
            chat.hang_up()
            rig.wait_for_line()
        tap = chat.press(checkin, checkin.buttons["1 ✓ Kept"])
        chat.send("/start " + re.search(r"start=(\w+)", link)[1], TOM)
        chat.hang_up()

        assert chat.toast(tap) == button_text.saved()
        invitation = chat.with_buttons("Sam would like your help", TOM)
        assert chat.tap(invitation, invitation.buttons["I agree"], by=ANNA) == button_text.not_yours()
        assert chat.tap(invitation, invitation.buttons["I agree"]) == button_text.saved()
        rig.talk("Sam told me again", until="Nobody reads this chat", sender=TOM)
        assert chat.tap(checkin, checkin.buttons["2 ✗ Missed"]) == button_text.saved()
        chat.send("/promises forget 2")
        assert list(chat.with_buttons("Erase #2").buttons) == ["Yes", "No"]
    assert len(chat.holding("Sam would like your help", TOM)) == 1
    assert rig.model.requests == []


def test_a_block_is_told_to_the_owner_and_a_flood_wait_marks_no_second_copy(rig):
    rig.install()
    with earlier(rig) as world:
        world.promise()
        call = world.app.context(Speaker(Role.JOB))
        people.save(call, tom := Person("1", "Tom", "Sam", call.now, Stage.AGREED, f"telegram:{TOM}"))
        queue.to_person(call, tom, "Sam's week")
        queue.to_owner(call, f"telegram:{OWNER}", Message("A reminder"))
    rig.chat.blocked_by, rig.chat.is_flooded = {TOM}, True

    def was_turned_away():
        with earlier(rig) as world:
            parcels = queue.waiting(world.app.context(Speaker(Role.JOB)))
        return all(each.tries and not each.may_have_arrived for each in parcels)

    with rig.gateway() as chat:
        wait_for(was_turned_away, "both refusals")
        chat.is_flooded = False
        assert chat.expect("A reminder") == "A reminder"
        rig.talk("/promises", until="My messages do not reach Tom")
        chat.blocked_by = set()
        assert chat.expect("Sam's week", TOM) == "Sam's week"
