"""The planner's numbers, goals and messages beside the ledger's."""

from support.planner import brief, card, pulse
from support.transfer import exported, load


def owe(world, what="Send Sam the deck", when="Friday"):
    return world.agree("I owe it", "planner_commit", what=what, owed_by="me", when=when)


def test_a_number_that_names_two_things_changes_neither(world):
    assert "is a promise, so it counts in your score" in owe(world)
    said = world.type("/planner done 1")
    assert "`/promises done 1`" in said and "`/planner done [1]`" in said
    assert "[1] Be a writer" in world.type("/planner") and world.today() == [None]
    assert "Goal 1 is done" in world.type("/planner done [1]")


def test_resume_brings_back_the_follow_ups_that_are_still_ahead(world):
    world.type("/planner followup 2 Friday Call the funder")
    world.type("/planner done 2")
    assert "1 follow-up will be sent after all" in world.type("/planner resume 2")
    assert "Call the funder" in pulse(world, "03-06 09:05")


def test_options_take_single_quotes_and_leave_apostrophes_alone(world):
    said = world.type(
        "/planner goal week Don't stall --why 'it's late --parent 1' --follow-up \u2018in 2h\u2019"
    )
    assert "Don't stall (week), because it's late --parent 1" in said and "today 11:00" in said


def test_a_goal_moves_under_a_later_one_and_is_restored_there(world, make_world):
    world.type("/planner goal year Publish a novel")
    assert "cannot sit under" in world.type("/planner move 3 under 2")
    assert "under Publish a novel" in world.type("/planner move 2 under 3")
    listed, file = world.type("/planner"), exported(world, "json").read_bytes()
    assert "[3] Publish a novel (year)\n  [2] Finish" in listed
    other = make_world(planner=True)
    load(other, file)
    assert other.type("/planner") == listed


def test_a_card_names_its_goal_and_when_silence_decides(world):
    card(world)
    asked = pulse(world, "03-02 09:05")
    assert asked.count("Goal: Finish the draft") == 1 and "no answer by today 11:05" in asked
    assert "no answer by today 11:10" in pulse(world, "03-02 10:10")


def test_a_grave_card_gets_one_notice_and_then_silence(world):
    card(world, "Pay the editor?", "money")
    pulse(world, "03-02 09:05")
    assert "Still yours to decide" in pulse(world, "03-02 10:10")
    assert "Pay the editor" not in pulse(world, "03-03 12:00")


def test_a_reminder_names_its_promises_goal_and_why_explains_it(world):
    world.promise("Write", remind_at=["10:00"])
    world.type("/planner attach 2 1")
    assert world.job("reminders", "03-02 10:01").endswith("Goal: Finish the draft · /planner why 1")
    why = world.type("/planner why 1")
    assert "You asked to be reminded" in why and "Be a writer" in why
    assert "Write, today: kept" in world.say("done").reply()


def test_the_model_hears_of_what_is_due_and_once_of_a_typed_goal(world):
    owe(world, when="tomorrow")
    assert "deck" not in world.say("hi").context
    world.type("/planner goal quarter Stay fit")
    assert ["Stay fit" in world.say("hi").context for _ in "12"] == [True, False]
    assert "the user owes promise #1: Send Sam the deck" in world.at("03-03 09:00").say("hi").context


def test_the_brief_has_a_quarter_goal_once_it_has_stalled(world):
    world.type("/planner goal quarter Stay fit")
    assert "Stay fit" not in brief(world, "03-13")
    assert "Stay fit (quarter)\n- No movement since Mon, Mar 2" in brief(world, "03-15")


def test_a_lone_apostrophe_swallows_no_option(world):
    assert "Saved follow-up" in world.type("/planner goal week Fix the '90s list --follow-up 'in 2h'")


def test_among_several_reminders_a_goal_names_its_promise(world):
    for what in ("Write", "Gym"):
        world.promise(what, remind_at=["10:00"])
    world.type("/planner attach 2 1")
    assert "\nWrite · Goal: Finish the draft" in world.job("reminders", "03-02 10:01")
    assert "names two things" in world.type("/planner done 1")
