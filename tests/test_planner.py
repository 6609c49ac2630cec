from concurrent.futures import ThreadPoolExecutor

import pytest

from accountability_partner.speakers import Role, Speaker


@pytest.fixture
def world(make_world):
    world = make_world(planner=True, quiet_hours="22:00-07:00")
    world.type("/planner goal life Be a writer")
    world.type("/planner goal week Finish the draft --parent 1")
    return world


def pulse(world, when):
    return world.job("pulse", when)


def card(world, question="Is the draft finished?", stakes="low", **more):
    effect = {"on_yes": "set_goal_status", "status": "done"}
    return world.cron().tool(
        "planner_card", question=question, recommended="yes", stakes=stakes, goal=2, **effect | more
    )


def test_a_follow_up_is_sent_once_and_explains_itself(world):
    world.type("/planner followup 2 in 2h Ask for comments")
    assert pulse(world, "03-02 10:59") == ""
    assert pulse(world, "03-02 11:01") == "⏰ Ask for comments\nGoal: Finish the draft · /planner why 1"
    assert pulse(world, "03-02 11:06") == ""
    assert world.type("/planner why").endswith("It serves: Finish the draft (week) → Be a writer (life)")


@pytest.mark.parametrize(
    ("when", "shown"),
    [("Friday 9:00", "Fri, Mar 6 09:00"), ("monday at 8am", "Mon, Mar 9 08:00"), ("8:30", "tomorrow 08:30"),
     ("2026-04-01T07:00Z", "Wed, Apr 1 09:00"), ("in 90 minutes", "today 10:30"), ("someday", "Say it like"),
     ("Friday 25:00", "Say it like"), ("2026-01-01T09:00", "has passed")],
)  # fmt: skip
def test_times(world, when, shown):
    assert shown in world.type(f"/planner followup 2 {when} Call back")


def test_quiet_hours_and_downtime_drop_nothing(world):
    for number in range(7):
        world.type(f"/planner followup 2 23:0{number} Thing {number}")
    assert pulse(world, "03-02 23:30") == pulse(world, "03-03 06:55") == ""
    assert [pulse(world, f"03-04 12:0{minute}").count("⏰") for minute in (0, 5, 9)] == [5, 2, 0]


def test_two_pulses_at_once_send_each_thing_once(world):
    for number in range(8):
        world.type(f"/planner followup 2 in 1h Thing {number}")
    apps = [world.app]
    world.restart()
    apps.append(world.at("03-02 12:00").app)
    with ThreadPoolExecutor() as pool:
        sent = "".join(pool.map(lambda app: app.job_runners["pulse"](app.call(Speaker(Role.JOB))), apps))
    assert [sent.count(f"Thing {number}") for number in range(8)] == [1] * 8


def test_a_low_card_is_asked_again_and_then_applied_with_its_timer_held_overnight(world):
    card(world)
    assert "Card 1: Is the draft finished?" in pulse(world, "03-02 21:30")
    assert pulse(world, "03-03 07:25") == ""
    assert "Still open" in pulse(world, "03-03 07:31")
    assert "went with my recommendation" in pulse(world, "03-03 08:32")
    assert "Finish the draft" not in world.type("/planner")


def test_downtime_never_applies_a_card_unreminded(world):
    card(world)
    pulse(world, "03-02 10:00")
    assert "Still open" in pulse(world, "03-04 10:00")
    assert pulse(world, "03-04 10:05") == ""


@pytest.mark.parametrize(
    ("question", "stakes"),
    [("Go ahead?", "public"), ("Pay the editor?", "low"), ("Delete chapter 2?", "low")],
)
def test_a_grave_card_gets_one_reminder_and_waits(world, question, stakes):
    card(world, question, stakes)
    assert [question in pulse(world, f"03-02 {hour}:00") for hour in (10, 12, 14, 16)] == [
        True,
        True,
        False,
        False,
    ]
    assert "Card 1, yes" in world.type("/planner answer yes")


def test_plain_replies_answer_cards_before_the_model_runs(world):
    card(world)
    card(world, "Ask again next week?", on_yes="add_followup", when="in 7d", text="Ask again")
    pulse(world, "03-02 10:00")
    assert world.at("03-02 10:05").say("yes", sender="99", platform="webhook").reply() == "OK."
    assert "Card 1, skipped" in world.say("1 skip").reply()
    assert "add the follow-up 'Ask again'" in world.say("2 yes").reply()
    assert "Ask again, Mon, Mar 9" in world.type("/planner")


def test_a_card_and_a_checkin_are_never_confused(world):
    world.promise()
    card(world)
    asked, checkin = pulse(world, "03-02 20:58"), world.checkin("03-02")
    assert world.chat("yes") is None
    assert "saved nothing" in world.say("yes").reply()
    assert "Card 1, no" in world.say(f'[Replying to: "{asked}"]\n\nno').reply()
    assert world.today() == [None]
    assert "kept" in world.chat("yes", quoted=checkin)


def test_a_still_goal_gets_one_nudge_until_a_kept_promise_moves_it(world):
    world.promise("Write")
    world.agree("attach it", "planner_goal", id=2, promise=1)
    assert ["No movement" in pulse(world, f"03-0{day} 12:00") for day in (4, 5, 9)] == [False, True, False]
    world.type("/promises done 1")
    assert "Write: 1 of 1 this week" in world.type("/planner")
    assert ["No movement" in pulse(world, f"03-{day} 13:00") for day in (11, 12)] == [False, True]


def test_what_the_owner_owes_is_a_one_off_in_the_ledger(world):
    world.agree(
        "le debo el capítulo a mi editora",
        "planner_commit",
        what="Send the chapter",
        owed_by="me",
        when="Friday",
        goal=2,
    )
    assert world.rows()[1]["promise"] == "Send the chapter (by Fri, Mar 6)"
    assert "Finish the draft (week) · Send the chapter: open" in world.type("/planner")


def test_commitments_and_decisions_come_up_when_due(world):
    world.agree(
        "the editor owes me notes",
        "planner_commit",
        what="notes",
        owed_by="The editor",
        when="tomorrow",
        goal=2,
    )
    world.agree(
        "first person it is",
        "planner_decide",
        choice="First person",
        reason="it is closer",
        when="tomorrow",
        goal=2,
    )
    sent = pulse(world, "03-03 09:05")
    assert (
        "The editor owes you: notes" in sent and "Time to review: First person, because it is closer" in sent
    )
    assert "Decision 4 is kept" in world.type("/planner decision 4 keep")
    assert "Commitment 3 is done" in world.type("/planner done 3")


def test_a_write_needs_the_owners_words_and_a_tree_needs_order(world):
    assert "error" in world.say("hi").tool(
        "planner_goal", title="Get rich", horizon="life", user_quote="get rich"
    )
    assert "cannot sit under" in world.type("/planner goal year Publish --parent 2")


def test_the_tree_reaches_the_model_once_and_due_lines_only_when_due(world):
    assert "  [2] Finish the draft (week)" in world.say("hi", is_first_turn=True).context
    assert world.say("hi").context == ""
    world.type("/planner followup 2 in 1h Call")
    assert "follow-up 3: Call" in world.at("03-02 10:01").say("hi").context


def test_the_brief_wakes_no_model_with_nothing_to_say(world):
    world.type("/planner done 2")
    assert "wakeAgent" in world.job("morning-brief")
    world.promise(consequence="no Netflix")
    world.night("03-02", "no")
    facts = world.job("morning-brief", "03-03 08:00")
    assert "Promised: Stretch" in facts and "Debt 1" in facts


def test_setup_manages_its_jobs_and_a_conversation_restores_them(world):
    world.chat("/promises setup")
    world.chat("/promises set deliver discord:5")
    world.chat("/promises set brief_at none")
    (job,) = [each for each in world.app.host.jobs() if each["deliver"] == "discord:5"]
    world.app.host.remove_job(job["id"])
    (script := world.home / "scripts" / job["script"]).unlink()
    world.hook("on_session_start")
    assert script.exists() and len(world.app.host.jobs()) == 4
    assert "Removed 4 jobs" in world.chat("/promises uninstall")
    world.hook("on_session_start")
    assert world.app.host.jobs() == []


def test_a_bare_no_that_was_not_taken_is_pointed_out(world):
    card(world)
    pulse(world, "03-02 10:00")
    world.at("03-02 10:01").say("what does that mean?").reply()
    assert "Reply `1 no`" in world.say("no").reply()


def test_the_owners_own_change_withdraws_a_card(world):
    card(world, status="paused")
    pulse(world, "03-02 10:00")
    world.type("/planner done 2")
    assert pulse(world, "03-02 12:00") == pulse(world, "03-02 14:00") == ""


@pytest.mark.parametrize("when", ["15:00 Friday", "Friday at 3", "tomorrow evening", "in 1h 30m"])
def test_a_time_that_is_only_partly_read_is_refused(world, when):
    assert "Say it like" in world.type(f"/planner followup 2 {when} call back")


def test_a_follow_up_says_what_it_needs_and_can_be_snoozed(world):
    assert "/promises setup" in world.type("/planner followup 2 in an hour Call")
    pulse(world, "03-02 10:05")
    assert "follow-up 3 was just sent" in world.say("snooze that").context
    world.agree("snooze that", "planner_followup", id=3, when="in 1h", text="Call again")
    assert "⏰ Call again" in pulse(world, "03-02 11:10")
