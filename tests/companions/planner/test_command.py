import pytest

from support.planner import card, pulse


@pytest.mark.parametrize("dashes", ["--", "\u2014"])
def test_a_goal_takes_its_reason_and_first_follow_up_in_one_step(world, dashes):
    line = f"/planner goal quarter Find an agent {dashes}why I need one {dashes}follow-up tomorrow morning"
    assert world.type(line).splitlines()[0] == "Saved goal 3: Find an agent (quarter), because I need one."
    assert "How is it going with: Find an agent?" in pulse(world, "03-03 09:05")


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ('"Use git --force less" --why it bites', "Use git --force less (week), because it bites."),
        ("Use git --force less", "Use git --force less (week)."),
        ('"Document the --why flag"', "Document the --why flag (week)."),
        ("Run --why Because I can.", "Run (week), because I can."),
        ("Run --follow up friday", "Run? · Fri, Mar 6 09:00."),
    ],
)
def test_a_goal_is_read_as_it_is_typed(world, line, saved):
    assert world.type(f"/planner goal week {line}").endswith(saved)


def test_attaching_a_promise_says_just_that(world):
    world.promise()
    assert world.type("/planner attach 2 #1") == "The promise Stretch is now under goal 2: Finish the draft."


def test_a_goal_whose_follow_up_cannot_be_read_is_not_saved(world):
    assert "cannot read the time" in world.type("/planner goal week Pitch --follow-up someday")
    assert "Pitch" not in world.type("/planner")


@pytest.mark.parametrize("words", ["Third person because", "to Third person, Because", "Third person --why"])
def test_a_revised_decision_keeps_its_new_choice_and_comes_up_again(world, words):
    world.agree("first person", "planner_decide", choice="First person", reason="it is close", when="Friday")
    world.type(f"/planner decision 3 revise {words} it has more room")
    assert "[3] Third person (was: First person), because it has more room" in world.type("/planner")
    assert "Time to review: Third person" in pulse(world, "03-09 09:05")
    assert "Decision 3 is kept" in world.type("/planner decision 3 keep")
    assert "Decisions" not in world.type("/planner")


def test_a_decision_revised_with_no_choice_stays_in_the_list_and_the_brief(world):
    world.agree("first person", "planner_decide", choice="First person", reason="it is close", when="Friday")
    assert "What is the new choice?" in world.type("/planner decision 3 revise")
    for command in ("/planner", "/planner brief"):
        assert "First person, which you want to revise" in world.type(command)


def test_a_follow_up_is_moved_and_dropped(world):
    world.type("/planner followup in 1h Call")
    assert "Call, Fri, Mar 6 15:00" in world.type("/planner move 3 to Friday 3pm")
    assert "Follow-up 3 is dropped" in world.type("/planner drop 3")
    assert "Call" not in pulse(world, "03-06 15:05")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("goal year Publish --parent 2", "cannot sit under"),
        ("goal month Publish", "is not a horizon"),
        ("goal week " + "x" * 501, "from 1 to 500"),
        ("done #1", "#1 is a promise"),
        ("attach #1 2", "attach <goal> <promise>"),
        ("done 99", "There is no item 99"),
        ("done " + "9" * 30, "is not an id"),
        ("done 3", "3 is a card"),
        ("decision 2 keep", "2 is a goal. There is no decision 2."),
        ("move 2 Friday", "2 is a goal. There is no follow-up 2."),
        ("why", "has not sent anything"),
        ("frobnicate", "/planner help"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_input_is_explained_and_changes_nothing(world, line, refusal):
    card(world)
    before = world.type("/planner")
    assert refusal in world.type(f"/planner {line}")
    assert world.type("/planner") == before
