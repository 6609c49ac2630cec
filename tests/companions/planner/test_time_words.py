import pytest
from hypothesis import given
from hypothesis import strategies as st

from accountability_partner.companions.planner import time_words
from accountability_partner.core.speakers import Role, Speaker

WORDS = (
    "in at the next a few end of day month years 0 3 12 31st 9999 0:00 24:00 12am 1h feb fri night ² ٣ T Z"
)


@pytest.mark.parametrize(
    ("when", "shown"),
    [
        ("in 90 minutes", "today 10:30"),
        ("in half an hour", "today 09:30"),
        ("later today", "today 12:00"),
        ("end of day", "today 17:00"),
        ("tonight", "today 20:00"),
        ("tonight at 9", "today 21:00"),
        ("tonight at 12", "tomorrow 00:00"),
        ("Friday night at 12:30", "Sat, Mar 7 00:30"),
        ("8:30", "tomorrow 08:30"),
        ("tomorrow morning", "tomorrow 09:00"),
        ("in a few days", "Thu, Mar 5 09:00"),
        ("Friday 9:00", "Fri, Mar 6 09:00"),
        ("fri at 3", "Fri, Mar 6 15:00"),
        ("monday at 8am", "Mon, Mar 9 08:00"),
        ("next Friday", "Fri, Mar 13 09:00"),
        ("on the 15th", "Sun, Mar 15 09:00"),
        ("the 1st at 4pm", "Wed, Apr 1 16:00"),
        ("5 April", "Sun, Apr 5 09:00"),
        ("in a month", "Thu, Apr 2 09:00"),
        ("2026-04-01T07:00Z", "Wed, Apr 1 09:00"),
    ],
)
def test_a_time_is_read_as_people_say_it(world, when, shown):
    assert world.type(f"/planner followup 2 {when} Call back") == f"Saved follow-up 3: Call back, {shown}."


@pytest.mark.parametrize(
    "when",
    ["someday", "in a while", "Friday at 7", "Friday 25:00", "in 2h Friday", "the 32nd", "February 30"],
)
def test_a_time_that_is_only_partly_read_is_refused_and_quoted(world, when):
    assert f'I cannot read the time "{when}' in world.type(f"/planner followup 2 {when} call back")


def test_a_time_in_the_past_is_refused(world):
    assert "has passed" in world.type("/planner followup 2 2026-01-01T09:00 Call back")


def test_tonight_is_still_ahead_late_in_the_evening(world):
    assert "today 21:30" in world.at("03-02 20:30").type("/planner followup tonight Call back")


def test_a_month_from_the_31st_ends_with_the_shorter_month(world):
    assert "Thu, Apr 30" in world.at("03-31 09:00").type("/planner followup in a month Call back")


def test_days_keep_the_hour_across_a_change_of_the_clocks(world):
    assert "Mon, Mar 30 10:00" in world.at("03-27 10:00").type("/planner followup in 3 days Call back")


@given(words=st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6))
def test_any_words_are_a_time_with_a_zone_or_no_time(world, words):
    call = world.app.context(Speaker(Role.JOB))
    said, rest = time_words.split(call, words)
    assert [*said.split(), *rest] == words
    when = time_words.read(call, said)
    assert when is None or when.moment.tzinfo
