"""A job's message on its way through the gateway, which may stop at any step."""

import sqlite3
from contextlib import closing

import pytest

from accountability_partner.display import button_text
from accountability_partner.hermes import scheduler
from support.phones import Phones


@pytest.fixture
def phones(world):
    world.promise()
    phones = Phones(world)
    phones.messages.clear()
    return phones


def test_with_no_gateway_or_on_another_platform_the_text_is_printed(world, phones):
    assert "Stretch: kept?" in world.checkin("03-02")
    scheduler.remove(scheduler.jobs()[0]["id"])
    script = "accountability-partner-nightly-checkin.py"
    scheduler.create(name="N", schedule="0 21 * * *", script=script, prompt="", deliver="discord:5")
    assert "Stretch: kept?" in phones.script("nightly-checkin", "03-03 21:00")
    assert phones.desk.begin() is None


@pytest.mark.parametrize(
    ("steps", "is_sent_again", "says_so"), [(0, True, False), (1, True, True), (2, False, False)]
)
def test_a_restart_goes_on_from_the_last_step(world, phones, steps, is_sent_again, says_so):
    assert phones.script("nightly-checkin", "03-02 21:00") == ""
    if steps > 0:
        queued = phones.desk.begin()
    if steps > 1:
        phones.desk.note_sent(queued, "9")
    world.at("03-02 21:01")
    queued = phones.desk.begin()
    assert (queued.message_id is None) == is_sent_again and len(phones.desk.keyboard(queued)) == 1
    assert (button_text.sent_again() in phones.desk.text_of(queued)) == says_so
    phones.desk.finish(queued)
    assert phones.desk.begin() is None and phones.script("reminders", "03-02 21:10") == ""


def test_what_the_gateway_cannot_send_goes_out_once_as_a_jobs_text(world, phones):
    phones.script("nightly-checkin", "03-02 21:00")
    assert phones.script("reminders") == ""
    phones.desk.note_unsent(phones.desk.begin())
    assert phones.desk.begin() is None  # it pauses between tries
    text = world.job("reminders", "03-02 21:05")
    assert "Stretch: kept?" in text and button_text.sent_again() not in text
    assert world.job("reminders", "03-02 21:10") == "" and phones.desk.begin() is None
    assert "✓ Stretch" in world.chat("yes")


def test_a_job_leaves_alone_what_is_being_sent(world, phones):
    phones.script("nightly-checkin", "03-02 21:00")
    world.at("03-02 21:05")
    assert phones.desk.begin() and world.job("reminders") == ""


def test_a_job_that_is_typed_in_a_terminal_prints(world, phones):
    world.at("03-02 21:00")
    phones.beat()
    assert "Stretch: kept?" in world.job("nightly-checkin")


@pytest.mark.parametrize("deliver", ["telegram:77", "origin"])
def test_an_agent_jobs_check_in_gets_its_buttons_too(world, phones, deliver):
    from cron import jobs

    origin = {"platform": "telegram", "chat_id": "77"}
    job = jobs.create_job("Call promise_checkin", "0 21 * * *", deliver=deliver, origin=origin)
    world.at("03-02 21:00")
    phones.beat()
    turn = world.say("Run the job.", session=f"cron_{job['id']}_1", platform="cron", sender="")
    turn.tool("promise_checkin")
    assert turn.reply() == "[SILENT]"
    phones.deliver()
    assert phones.last().labels == [["✓ Kept", "✗ Missed", "Day off"]]
    assert "✓ Stretch" in world.chat("yes")


def test_a_question_takes_no_yes_until_it_has_left_the_post(world, phones, monkeypatch):
    def ask():
        with monkeypatch.context() as patch:
            patch.setattr(phones, "deliver", lambda: None)
            phones.turn("hmm", ("promise_add", {"what": "Read", "cadence": "daily"}))

    ask()
    assert "Saved" not in world.say("yes").reply()
    phones.deliver()
    assert phones.last().labels == [["Yes", "No"]]

    ask()
    assert "Save this promise" in world.job("reminders", "03-02 09:10")
    assert "Saved #2" in world.say("yes").reply()


def test_a_reminder_below_an_overdue_checkin_takes_the_bare_answer(world, phones):
    world.promise("Swim", "weekdays", days=["tue"], remind_at=["07:00"])
    phones.script("nightly-checkin", "03-02 21:00")
    text = world.job("reminders", "03-03 07:01")
    assert text.index("Stretch: kept?") < text.index("⏰")
    assert "Swim, today: kept" in world.chat("done")


def test_a_stuck_checkin_does_not_keep_a_later_question_from_its_yes(world, phones):
    phones.script("nightly-checkin", "03-02 21:00")
    world.at("03-02 21:30").restart()
    terminal = {"platform": "cli", "sender": "", "session": "terminal"}
    turn = world.say("hmm, swimming", **terminal)
    turn.tool("promise_add", what="Swim", cadence="daily", user_quote="hmm, swimming")
    turn.reply()
    assert "Saved #2" in world.say("yes", **terminal).reply()


def queue_a_confirmation(world, phones, monkeypatch):
    phones.beat()
    monkeypatch.setattr(world.app.host.chats, "turn_chat", lambda: "telegram:77")
    turn = world.say("hmm, swimming")
    turn.tool("promise_add", what="Swim", cadence="daily", user_quote="hmm, swimming")
    turn.reply()
    world.at("03-02 09:01")


def test_a_yes_to_a_late_question_does_not_run_the_one_that_replaced_it(world, phones, monkeypatch):
    queue_a_confirmation(world, phones, monkeypatch)
    world.restart()
    assert "(yes/no)" in world.type("/promises forget 1")
    phones.deliver()
    assert "Swim" in phones.last().text
    world.say("yes").reply()
    assert list(world.rows()) == [1]


def test_a_confirmation_that_format_2_left_in_the_queue_takes_its_yes(world, phones, monkeypatch):
    queue_a_confirmation(world, phones, monkeypatch)
    with closing(sqlite3.connect(world.ledger_file)) as db, db:
        newer = "'$.parcels[0].asks', '$.parcels[0].put_at'"
        db.execute(f"UPDATE state SET value = json_remove(value, {newer}) WHERE key = 'post'")
        db.execute("ALTER TABLE entries DROP COLUMN clock")
        db.execute("PRAGMA user_version = 2")
    world.restart()
    phones.deliver()
    assert "Saved #2" in world.say("yes").reply()
