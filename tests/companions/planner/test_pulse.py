from concurrent.futures import ThreadPoolExecutor

from accountability_partner.core.speakers import Role, Speaker
from support.planner import pulse


def test_a_follow_up_is_sent_once_and_explains_itself(world):
    world.type("/planner followup 2 in 2h Ask for comments")
    assert pulse(world, "03-02 10:59") == ""
    assert pulse(world, "03-02 11:01") == "⏰ Ask for comments\nGoal: Finish the draft · /planner why 1"
    assert pulse(world, "03-02 11:06") == ""
    assert world.type("/planner why").endswith("It serves: Finish the draft (week) → Be a writer (life)")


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
        sent = "".join(
            pool.map(lambda app: app.job_runners["pulse"](app.context(Speaker(Role.JOB))).text, apps)
        )
    assert [sent.count(f"Thing {number}") for number in range(8)] == [1] * 8


def test_commitments_and_decisions_come_up_when_due(world):
    world.agree("Bo owes me notes", "planner_commit", what="notes", owed_by="Bo", when="tomorrow")
    world.agree(
        "first person", "planner_decide", choice="First person", reason="it is close", when="tomorrow"
    )
    sent = pulse(world, "03-03 09:05")
    assert "Bo" not in sent and "Time to review: First person, because it is close" in sent
    assert "- Waiting on Bo: notes, by today\n" in world.type("/planner brief")
    assert "Still waiting on Bo: notes" in pulse(world, "03-04 09:05")
    assert "Item 3 is done" in world.type("/planner done 3")
