"""What is said where: groups, threads, terminals, and chats that take no file or show Markdown."""

import ast
import re

import pytest

from accountability_partner.flows import owner
from accountability_partner.hermes import scheduler
from support import chats
from support.package import ROOT, shipped_files
from support.world import WALLET

GROUP = chats.source(chat="-100", kind="group")


def stop_a_payment(world):
    world.stake()
    world.night("03-04", "no")
    assert not world.cron().pay(55, "Landlord")


def test_a_stopped_payment_is_not_brought_up_in_a_group(world):
    stop_a_payment(world)
    assert "Landlord" not in chats.send(world, "what's for lunch?", GROUP) + chats.send(
        world, "/promises", GROUP
    )
    assert "Landlord" in chats.send(world, "hello")


def test_a_yes_in_a_group_that_was_not_asked_answers_nothing(world):
    world.promise()
    chats.send(world, "/promises setup")
    world.checkin("03-02")
    assert chats.send(world, "no", GROUP) == "OK." and world.today() == [None]
    assert "kept" in chats.send(world, "yes")


def test_the_group_of_the_checkins_can_answer_them_in_any_thread(world):
    channel = chats.source("discord", "10", "group")
    chats.send(world, "/promises setup", channel)
    words = "I'll stretch every day"
    chats.send(
        world, words, channel, ("promise_add", {"what": "Stretch", "cadence": "daily", "user_quote": words})
    )
    world.checkin("03-02")
    thread = chats.source("discord", "11", "thread", thread_id="11", parent_chat_id="10")
    assert "kept" in chats.send(world, "yes", thread)


def test_a_question_that_was_put_in_a_group_is_answered_there(world):
    world.promise("Gym")
    words = "iron was lifted"
    record = ("promise_record", {"results": [{"id": 1, "kept": True}], "user_quote": words})
    assert "(yes/no)" in chats.send(world, words, GROUP, record)
    assert "kept" in chats.send(world, "yes", GROUP)


@pytest.mark.parametrize(("where", "action"), [(chats.source(), "approve"), (GROUP, "block")])
def test_in_a_group_a_payment_takes_the_plugins_own_question(world, where, action):
    world.stake(until=None)
    world.night("03-04", "no")
    chats.send(world, "hello")
    with chats.session(where):
        turn = world.say("go ahead and pay it")
        directive, _ = turn.start(WALLET, {"to": "Oxfam", "amount": 20})
        assert directive["action"] == action and ("(yes/no)" in turn.reply()) == (action == "block")


@pytest.mark.parametrize(
    ("platform", "target"),
    [(name, f"{name}:C1") for name in ("slack", "mattermost", "google_chat", "matrix")]
    + [("telegram", "telegram:C1:7")],
)
def test_setup_in_a_thread_aims_the_jobs_where_cron_can_deliver(world, platform, target):
    chats.send(world, "/promises setup", chats.source(platform, "C1", "group", thread_id="7"))
    assert {job["deliver"] for job in scheduler.jobs()} == {target}


def test_an_owner_who_began_in_a_terminal_adds_a_chat_with_a_code(world):
    words = "I'll stretch every day"
    turn = world.say(words, platform="cli", sender="")
    assert turn.tool("promise_add", what="Stretch", cadence="daily", user_quote=words)["ok"]
    assert "/promises link" in world.type("/promises setup")
    code = re.search(r"link (\w+)`", world.at("03-02 20:58").type("/promises link"))[1]
    world.checkin("03-02")
    for text in ("/promises", "/promises setup", "yes"):
        reply = chats.send(world, text)
        assert "belong to someone else" in reply and "Stretch" not in reply
    assert "Linked" in chats.send(world, f"/promises link {code}")
    assert "kept" in chats.send(world, "yes")


def test_where_no_file_can_be_sent_its_path_is(make_world):
    world, irc = make_world(report_chart=True), chats.source("irc", "sam")
    world.promise()
    code = re.search(r"link (\w+)`", world.type("/promises link"))[1]
    world.night("03-02", "yes")
    world.at("03-02 09:01")
    chats.send(world, f"/promises link {code}", irc)
    replies = [chats.send(world, f"/promises {line}", irc) for line in ("export", "chart", "setup")][:2]
    for reply in (*replies, world.report("03-08 18:00")):
        assert "MEDIA:" not in reply and f"`{world.home}/cache/" in reply


def test_no_message_has_a_placeholder_that_a_chat_would_take_for_a_tag():
    texts = [
        node.value
        for path in shipped_files()
        if path.suffix == ".py" and (path.parent == ROOT / "display" or path.stem == "refusals")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    commands = [re.sub("`[^`]*`", "", text) for text in texts if "/p" in text]
    assert len(commands) > 30
    assert [text for text in commands if re.search("<[a-z ]+>", text)] == []


def test_a_name_is_no_heading_and_no_tag(world):
    import markdown

    world.promise("#yolo <b>daily")
    for text in (world.type("/promises"), world.checkin("03-02")):
        page = markdown.markdown(text)
        assert "yolo" in page and not re.search("<h1>|<b>", page)


def test_a_yes_in_a_group_confirms_only_what_was_asked_there(world):
    world.promise()
    assert "(yes/no)" in chats.send(world, "/promises forget 1")
    assert chats.send(world, "yes", GROUP) == "OK." and list(world.rows()) == [1]
    chats.send(world, "no")
    world.checkin("03-02")
    assert "1. Stretch" in chats.send(world, "/promises answer", GROUP)
    assert "kept" in chats.send(world, "yes", GROUP)


def test_an_owner_who_talks_only_in_a_group_is_not_away(world):
    world.stake()
    for day in range(4, 14):
        world.checkin(f"03-{day:02}")
        chats.send(world, "hello", GROUP)
    assert not owner.is_away(world.app.context_in(None))


def test_the_planner_aims_no_job_at_a_group(make_world):
    world = make_world(planner=True)
    assert "Saved" in chats.send(world, "/planner followup tomorrow Call Bo", GROUP)
    assert {job["deliver"] for job in scheduler.jobs()} == {"origin"}
