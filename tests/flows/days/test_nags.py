"""Reminders that repeat, and putting one off."""

from datetime import UTC, datetime, timedelta

import pytest

from accountability_partner.hermes import idle_notes
from accountability_partner.language import snoozes
from support.phones import Phones


def sent_at(world, first, last):
    """The times at which the job, run every five minutes, sends a reminder."""
    start, end = (datetime.fromisoformat(f"2026-{each}") for each in (first, last))
    runs = (start + timedelta(minutes=5 * n) for n in range((end - start) // timedelta(minutes=5) + 1))
    return [f"{run:%H:%M}" for run in runs if "⏰" in world.job("reminders", run)]


def test_a_nag_comes_six_times_at_most(world):
    world.promise("Floss", remind_at=["18:00"], nag_every=30)
    assert sent_at(world, "03-02 17:55", "03-02 23:55") == [
        "18:00",
        "18:30",
        "19:00",
        "19:30",
        "20:00",
        "20:30",
    ]


def test_a_nag_has_the_time_left_and_the_stake_and_ends_at_the_deadline(world):
    world.stake("Deck", cadence="once", due="2026-03-04", by="15:00", remind_at=["14:00"], nag_every=45)
    world.job("reminders", "03-04 14:00")
    assert (
        world.job("reminders", "03-04 14:45")
        == "⏰ Deck: due at 15:00, in 15 min. At stake: send $20 to Oxfam."
    )
    assert sent_at(world, "03-04 14:50", "03-04 18:00") == ["15:00"]


def test_a_snooze_stops_the_nags_until_it_ends_and_done_still_counts_meanwhile(world):
    world.promise("Floss", remind_at=["18:00"], nag_every=15)
    world.job("reminders", "03-02 18:00")
    assert world.at("03-02 18:04").chat("snooze an hour") == "I will remind you of Floss at 19:04."
    assert sent_at(world, "03-02 18:05", "03-02 19:20") == ["19:05", "19:20"]
    world.chat("snooze")
    assert "kept" in world.chat("done") and sent_at(world, "03-02 19:25", "03-02 21:00") == []


def test_a_snooze_does_not_move_a_deadline(world):
    world.promise("Deck", "once", due="2026-03-02", by="15:00", remind_at=["14:30"])
    world.job("reminders", "03-02 14:30")
    assert "It is still due at 15:00." in world.chat("snooze 2h")
    assert "done by 15:00?" in world.job("reminders", "03-02 15:00")


def test_the_button_and_the_command_snooze_too(world):
    world.promise("Floss", remind_at=["18:00"])
    phones = Phones(world)
    assert "nothing to snooze" in phones.command("snooze").text
    phones.job("reminders", "03-02 18:00")[-1].tap("Snooze")
    assert "⏰ Floss" in phones.job("reminders", "03-02 18:31")[0].text
    assert phones.command("snooze 10").text.endswith("18:41.")


def test_quiet_hours_drop_a_nag_but_hold_no_dose_deadline_or_snooze(make_world):
    world = make_world(quiet_hours="22:00-07:00")
    world.promise("Pills", times=["12:00", "22:30"], nag_every=60)
    world.promise("Get up", by="06:30")
    world.job("reminders", "03-02 21:00")
    assert sent_at(world, "03-02 21:55", "03-03 06:55") == ["22:30", "06:30"]


def test_a_deadline_just_before_midnight_is_asked_just_after_it(world):
    world.promise("Essay", "once", due="2026-03-02", by="23:59")
    world.job("reminders", "03-02 23:55")
    assert "done by 23:59?" in world.job("reminders", "03-03 00:00")
    assert "kept" in world.chat("yes")


@pytest.mark.parametrize(
    "terms", [{"by": "10:00"}, {"times": ["10:00", "20:00"]}, {"remind_at": ["09:30"], "nag_every": 30}]
)
def test_an_idle_note_ends_by_the_next_hour_that_counts(world, terms):
    world.promise("Floss", **terms)
    for when in ("03-02 09:30", "03-02 09:35"):
        world.job("reminders", when)
    until = float((world.home / idle_notes.place("reminders")).read_text().split()[1])
    assert datetime.fromtimestamp(until, UTC) == datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("reply", "minutes"),
    [
        ("Snooze!", 30), ("snooze 10", 10), ("snooze 1h30", 90), ("snooze half an hour", 30),
        ("snooze 1.5 hours", 90), ("remind me in twenty minutes pls", 20), ("recuérdame en una hora", 60),
        ("erinnere mich in einer halben Stunde", 30),
        ("snooze the gym", None), ("remind me to buy milk", None), ("don't snooze", None), ("snooze?", None),
        ("remind me at 7", None), ("in 10 minutes", 10), ("snooze an hour and a half", 90),
    ],
)  # fmt: skip
def test_a_snooze_is_a_whole_reply(reply, minutes):
    assert snoozes.parse(reply, timedelta(minutes=30)) == (minutes and timedelta(minutes=minutes))


def test_a_snooze_outlasts_the_next_dose(world):
    world.promise("Drops", times=["10:00", "12:00"])
    world.job("reminders", "03-02 10:00")
    world.chat("snooze 3 hours")
    world.job("reminders", "03-02 12:00")
    world.chat("done")
    assert world.job("reminders", "03-02 13:01") == "⏰ Drops (10:00)"


def test_quiet_hours_hold_no_reminder_past_its_deadline(make_world):
    world = make_world(quiet_hours="22:00-08:00")
    world.promise("Get up", by="06:30", remind_at=["06:00"], nag_every=15)
    assert sent_at(world, "03-03 05:55", "03-03 08:30") == ["06:00", "06:15", "06:30"]
