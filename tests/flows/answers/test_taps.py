"""Buttons under the owner's questions."""

import pytest

from accountability_partner.display import button_text
from support.phones import TOM, Phones


@pytest.fixture
def phones(world):
    return Phones(world)


def add(what, **terms):
    return "promise_add", {"what": what, "cadence": "daily", **terms}


def test_a_tap_saves_and_shows_the_result(world, phones):
    for what in ("Stretch", "Read", "Floss"):
        world.promise(what)
    checkin = phones.checkin("03-02")
    assert checkin.labels[0] == ["1 ✓ Kept", "1 ✗ Missed", "1 Day off"]
    assert checkin.tap("2 ✗ Missed") == button_text.saved()
    assert "✗ Read, today: missed" in checkin.text and len(checkin.labels) == 3
    checkin.tap("✓ All kept")
    assert world.today() == ["kept", "missed", "kept"] and checkin.labels == []
    assert checkin.text.startswith("Check-in for") and "Floss, today: kept" in checkin.text
    assert "No question is open" in phones.command("answer").text
    assert "✓ Stretch" not in phones.command("undo").text and world.today()[1] == "missed"


def test_each_kind_of_promise_gets_the_buttons_that_can_answer_it(world, phones):
    world.promise("Run", "weekly", target=15, unit="km")
    world.promise("Gym", "weekly", per_week=3)
    world.promise("Taxes", "once", due="2026-03-02")
    world.promise("Weight", "once", due="2026-03-02", start_value=84, reach=79, unit="kg")
    assert phones.checkin("03-02").labels == [
        ["1 None today", "1 Day off"],
        ["2 ✓ Kept", "2 Not today", "2 Day off"],
        ["3 ✓ Done", "3 ✗ Missed"],
    ]


def test_a_strangers_a_second_and_a_made_up_tap_change_nothing(world, phones):
    world.promise()
    checkin = phones.checkin("03-02")
    kept, missed = checkin.data("✓ Kept"), checkin.data("✗ Missed")
    assert [checkin.send(missed, by=user) for user in (TOM, "88")] == [button_text.not_yours()] * 2
    for data in ("ap:", "ap:x:0:0", kept[:-1] + "9", kept[:-3] + "-1:0"):
        assert checkin.send(data) == button_text.closed()
    assert world.today() == [None]
    assert [checkin.send(data) for data in (kept, missed, kept)] == [
        button_text.saved(),
        button_text.closed(),
        button_text.closed(),
    ]
    assert len(world.app.ledger().entries(1)) == 1


@pytest.mark.parametrize("since", ["done 1", "drop 1", "pause 1", "a new check-in", "a week"])
def test_a_tap_on_an_old_question_changes_nothing(world, phones, since):
    world.promise()
    old = phones.checkin("03-02")
    if since == "a new check-in":
        phones.checkin("03-03")
    elif since == "a week":
        world.at("03-09 21:01")
    else:
        phones.command(since)
    before = world.app.ledger().entries(1)
    assert old.tap("✗ Missed") == button_text.closed() and old.labels == []
    assert world.app.ledger().entries(1) == before


def test_a_typed_answer_still_works_and_the_rest_can_be_tapped(world, phones):
    world.promise("Stretch")
    world.promise("Read")
    checkin = phones.checkin("03-02")
    assert "✓ Stretch" in world.chat("1 yes")
    again = phones.command("answer")
    assert again.tap("Day off") == button_text.saved() and checkin.tap("2 ✓ Kept") == button_text.closed()


def test_a_tap_that_makes_a_debt_says_so(world, phones):
    world.stake()
    checkin = phones.checkin("03-04")
    checkin.tap("✗ Missed")
    assert "Debt 1" in checkin.text and "without asking" in checkin.text
    assert "Debts to carry out: [1]" in world.job("errands")


def test_what_a_lock_refuses_is_said_and_the_row_stays(world, phones):
    world.stake()
    for day in ("03-04", "03-05"):
        phones.checkin(day).tap("Day off")
    checkin = phones.checkin("03-06")
    assert "2 sick days" in checkin.tap("Day off")
    assert checkin.tap("✓ Kept") == button_text.saved()


def test_a_turns_question_follows_the_reply(world, phones):
    question = phones.turn("hmm", add("Stretch"))
    assert phones.texts()[-2] == "OK." and question.text.startswith("Save this promise")
    assert question.tap("Yes") == button_text.saved() and "Saved #1" in question.text
    assert "Saved" not in world.say("yes").reply()

    phones.turn("hmm", add("Read"))
    assert "Saved #2" in world.say("yes").reply()


def test_a_replaced_answered_or_stale_confirmation_takes_no_tap(world, phones):
    replaced = phones.turn("hmm", add("Stretch"))
    passed_over = phones.turn("hmm", add("Read"))
    assert replaced.tap("Yes") == button_text.closed()
    world.say("What is the weather?").reply()
    assert passed_over.tap("Yes") == button_text.closed()
    stale = phones.turn("hmm", add("Floss"))
    world.at("03-03 10:00")
    assert stale.tap("Yes") == button_text.closed() and world.rows() == {}


def test_of_several_writes_each_has_its_row_and_the_rest_is_asked_anew(world, phones):
    question = phones.turn("hmm", add("Stretch"), add("Read"), add("Floss"))
    assert question.labels[-1] == ["Yes to all", "No to all"]
    question.tap("2 Yes")
    rest = phones.last()
    assert question.labels == [] and "2. Save this promise: Floss" in rest.text
    rest.tap("1 No")
    phones.last().tap("Yes")
    assert [row["promise"] for row in world.rows().values()] == ["Read (daily)", "Floss (daily)"]


def test_a_commands_question_has_buttons(world, phones):
    world.promise("Secret habit")
    phones.checkin("03-02")
    question = phones.command("forget 1")
    assert question.tap("Yes") == button_text.saved() and "is erased" in question.text
    for file in world.data.rglob("*.db*"):
        assert b"Secret habit" not in file.read_bytes(), file


def test_a_reminder_takes_a_tap_and_then_the_checkin_does_not_ask(world, phones):
    world.promise(remind_at=["12:00"])
    (reminder,) = phones.job("reminders", "03-02 12:00")
    assert reminder.labels == [["✓ Stretch", "Snooze", "Day off"]]
    reminder.tap("✓ Stretch")
    assert world.today() == ["kept"] and phones.job("nightly-checkin", "03-02 21:00") == []


def test_a_tap_on_a_broken_ledger_says_that_it_was_not_saved(world, phones):
    world.promise()
    data = phones.checkin("03-02").data("✓ Kept")
    world.ledger_file.write_bytes(b"not a database" * 400)
    assert (
        phones.desk.tap(world.app.host.chats.command_sender().speaker, "telegram:77", data).toast
        == button_text.failed()
    )
