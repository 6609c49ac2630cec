"""Taking back and correcting what was said."""

import pytest


def test_the_best_streak_stays_after_a_miss(world):
    world.promise()
    for day, answer in [("03-02", "yes"), ("03-03", "skip"), ("03-04", "yes")]:
        world.night(day, answer)
    assert world.night("03-05", "no").endswith(
        "✗ Stretch, today: missed (you have kept 2 of the last 3 days)"
    )
    assert "best streak 2 days" in world.type("/promises")


def test_undo_goes_back_answer_by_answer_and_the_log_shows_it(world):
    world.promise()
    world.night("03-02", "no")
    world.type("/promises done 1")
    assert 'corrected to kept, "/promises done 1"' in world.type("/promises log 1")
    world.type("/promises undo")
    assert world.today() == ["missed"]
    world.type("/promises undo")
    assert "nothing to undo" in world.type("/promises undo")
    assert "kept" in world.say("yes").reply()
    assert world.type("/promises log").count("undone") == 2


@pytest.mark.parametrize(
    ("command", "named"),
    [("done 1 2026-02-30", "2026-02-30"), ("done 1 3/2", "3/2"), ("done 9", "#9"), ("done one", "'one'"),
     ("miss 1 tomorrow", "not come yet"), ("pause 1 soon", "'soon'"),
     ("set checkin_at 25:00", "25:00"), ("set colour red", "colour"), ("log 1 week", "'week'")],
)  # fmt: skip
def test_a_bad_argument_is_named_and_nothing_falls_back_to_today(world, command, named):
    world.promise()
    assert named in world.at("03-12 09:00").type(f"/promises {command}")
    assert world.today() == [None]


def test_an_answer_that_was_asked_about_can_be_sent_again(world):
    world.promise("Steps", target=8000, unit="steps")
    assert "Send it as 8200" in world.night("03-02", "8.200")
    assert "kept, 8,200 steps, goal 8,000" in world.say("8200").reply()


def test_an_amount_can_be_corrected(world):
    world.promise("Eating out", "weekly", limit=120, unit="USD")
    world.night("03-02", "850")
    assert "$85 of $120" in world.at("03-04 09:00").type("/promises total 1 $85 mon")
    fixed = [{"id": 1, "amount": 58, "total": True}]
    assert "$58 of $120" in world.agree("it was 58", "promise_record", results=fixed, day="2026-03-02")
    world.night("03-08", "0")
    assert "The week before ended at 1 of 1." in world.report("03-15 18:00")
