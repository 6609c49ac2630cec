"""Typed answers in each language, from the chat to the ledger."""

from unittest import mock

import pytest

from accountability_partner.display import catalogue, checkin_text


def speak(world, language):
    world.configure(language=language, report_chart=False, reader_trial=False)


def saved(world):
    ledger = world.app.ledger()
    return [
        (promise.what, entry.day.day, entry.kind if entry.amount is None else entry.amount)
        for promise in ledger.promises()
        for entry in ledger.entries(promise.id)
    ]


@pytest.mark.parametrize(
    ("language", "reply"),
    [("de", "ja, 8.000"), ("es", "sí, 8.000"), ("fr", "oui, 8\u00a0000"), ("zh", "是，８０００。")],
)
def test_a_check_in_needs_no_model(world, language, reply):
    world.promise("Yoga")
    world.promise("Walk", target=8000, unit="steps")
    speak(world, language)
    world.checkin("03-02")
    assert world.at("03-02 21:10").chat(reply)
    assert saved(world) == [("Yoga", 2, "kept"), ("Walk", 2, 8000)]


@pytest.mark.parametrize(
    ("language", "snooze", "done"), [("es", "posponer 1 hora", "hecho"), ("zh", "推迟60分钟", "完成了")]
)
def test_a_reminder_is_put_off_and_then_answered(world, language, snooze, done):
    world.promise("Yoga", remind_at=["18:00"])
    speak(world, language)
    assert "Yoga" in world.job("reminders", "03-02 18:00")
    assert "19:05" in world.at("03-02 18:05").chat(snooze)
    assert world.at("03-02 18:30").chat(done)
    assert saved(world) == [("Yoga", 2, "kept")]


@pytest.mark.parametrize(("language", "reply", "mark"), [("de", "nein", "missed"), ("zh", "是的。", "kept")])
def test_a_deadline_takes_a_yes_or_a_no(world, language, reply, mark):
    world.promise("Yoga", by="18:00")
    speak(world, language)
    assert "Yoga" in world.job("reminders", "03-02 18:00")
    assert world.at("03-02 18:05").chat(reply)
    assert saved(world) == [("Yoga", 2, mark)]


def test_a_number_with_a_space_may_name_the_item_that_was_asked_again(world):
    world.promise("Yoga")
    world.promise("Walk", cadence="weekly", target=20000, unit="pas")
    speak(world, "fr")
    world.night("03-02", "oui oui")
    world.say("2 500").reply()
    assert saved(world) == [("Yoga", 2, "kept")]
    world.say("8 500").reply()
    assert saved(world)[-1] == ("Walk", 2, 8500)


def test_a_total_in_a_command_may_have_a_space(world):
    world.promise("Walk", target=8000, unit="pas")
    speak(world, "fr")
    world.type("/promises total 1 8\u00a0200 pas")
    assert saved(world) == [("Walk", 2, 8200)]


@pytest.mark.parametrize(("before", "after"), [("en", "es"), ("zh", "en"), ("fr", "fr"), ("zh", "zh")])
@pytest.mark.parametrize(("tonight", "expected"), [("03-03", [("Yoga", 2, "missed")]), ("03-20", [])])
def test_a_reply_to_an_older_check_in_goes_to_its_day_or_nowhere(world, before, after, tonight, expected):
    def heading(day):
        return f"{day.month}/{day.day}\u00a0{catalogue.language()}"

    world.promise("Yoga")
    with mock.patch.object(checkin_text, "heading", heading):
        speak(world, before)
        older = world.checkin("03-02").replace("\u00a0", " ")
        speak(world, after)
        assert "1. Yoga" in world.checkin(tonight)
        world.at(f"{tonight} 21:10").say(f'[Replying to: "{older}"]\n\nnein').reply()
    assert saved(world) == expected


def test_a_reply_to_the_reminder_of_a_longer_name_is_not_for_the_shorter(world):
    world.promise("跑步机", remind_at=["17:00"])
    world.promise("跑步", remind_at=["18:00"])
    older = world.job("reminders", "03-02 17:00")
    latest = world.job("reminders", "03-02 18:00")
    speak(world, "zh")
    assert world.at("03-02 18:05").chat("完成", quoted=older) is None
    assert world.chat("完成", quoted=latest)
    assert saved(world) == [("跑步", 2, "kept")]
