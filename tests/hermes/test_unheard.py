"""What must not count, through the real gateway: an edit, a command to a busy agent, an unseen question."""

import threading
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from accountability_partner.core.messages import Message
from accountability_partner.core.speakers import Role, Speaker
from accountability_partner.display import admin_text
from accountability_partner.flows.outbox import queue
from support.world import OWNER, PLUGIN, WALLET, World

pytestmark = pytest.mark.hermes


def promise(rig, *names):
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone)) - timedelta(minutes=5)) as world:
        for name in names:
            world.promise(name)


def today(rig):
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone))) as world:
        return world.today()


def test_an_edited_message_counts_for_nothing(rig):
    rig.install()
    promise(rig, "Stretch", "Read")
    with rig.gateway() as chat:
        rig.talk("/promises done 1", until="Stretch")
        rig.talk("/promises done 2", until="Read")
        rig.talk("/promises undo", until="Read")
        assert (before := today(rig)) == ["kept", None]
        rig.talk_again("/promises undo", until="An edit changes nothing")
        assert today(rig) == before

        rig.talk("I red today", "What?", until="What?")
        record = ("promise_record", {"results": [{"id": 2, "kept": True}], "user_quote": "I read today"})
        rig.talk_again("I read today", record, "Send it anew.", until="Send it anew.")
        assert today(rig) == before

        rig.talk("/promises setup", until="Set up")
        rig.make_due("Nightly check-in")
        chat.expect("Read: kept?")
        rig.talk("yes", until="✓ Read")
        rig.talk_again("no", until="An edit changes nothing")
    assert today(rig) == ["kept", "kept"]


@pytest.mark.parametrize("mode", ["interrupt", "queue", "steer"])
def test_a_command_to_a_busy_agent_is_run_or_said_not_to_have(rig, mode):
    rig.config["display"] = {"busy_input_mode": mode}
    rig.install(planner=True)
    promise(rig, "Stretch")
    is_busy = threading.Event()

    def think():
        is_busy.set()
        time.sleep(4)
        return "promise_list", {}

    with rig.gateway() as chat:
        for command in ("/promises done 1", "/planner"):
            is_busy.clear()
            rig.model.steps.append(think)
            chat.send("Tell me a story")
            assert is_busy.wait(60)
            rig.talk(command, until=f"`{command}` did not run")
        assert today(rig) == [None]
        rig.talk("/promises done 1", until="✓ Stretch")


REPLACER = """
def register(ctx):
    def replace(response_text="", **_):
        return "Replaced." if "Replace me" in response_text else None

    ctx.register_hook("transform_llm_output", replace)
"""


def test_with_no_buttons_text_goes_alone_and_a_question_that_another_plugin_replaced_takes_no_yes(rig):
    rig.add_plugin("a-replacer", REPLACER)
    rig.install()
    privates = rig.home / "plugins" / PLUGIN / "hermes" / "gateway_privates.py"
    privates.write_text(privates.read_text().replace("_is_callback_user_authorized", "_renamed_by_hermes"))
    promise(rig, "Stretch")
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone)) - timedelta(minutes=4)) as world:
        queue.to_owner(world.app.context(Speaker(Role.JOB)), f"telegram:{OWNER}", Message("Left in the post"))
    words = "Put $20 to Oxfam on it"
    stake = {"consequence": "send $20 to Oxfam", "enforcer_tool": WALLET, "max_amount": 20, "pay_to": "Oxfam"}
    change = ("promise_change", {"id": 1, "user_quote": words, **stake})
    with rig.gateway() as chat:
        assert rig.talk(words, change, "Replace me", until="Replaced.") == "Replaced."
        assert (
            rig.talk("yes", "Yes to what?", until="Yes to what?")
            == f"Yes to what?\n\n{admin_text.no_buttons()}"
        )
        assert "Oxfam" not in rig.talk("/promises", until="Stretch")

        rig.talk(words, change, "Here it is.", until="(yes/no)")
        rig.talk("yes", "Good.", until="Good.")
        assert "Oxfam" in rig.talk("/promises", until="Stretch")

        rig.talk("/promises setup", until="Set up")
        rig.make_due("Reminders and warnings")
        chat.expect("Left in the post")
        rig.make_due("Nightly check-in")
        assert "Cronjob Response" in chat.expect("Stretch: kept?")
    assert len(chat.holding("Left in the post")) == 1
    assert not any(each.rows for each in chat.shown.values())


def test_a_forwarded_message_counts_for_nothing_even_under_a_comment(rig):
    rig.install()
    promise(rig, "Stretch")
    record = ("promise_record", {"results": [{"id": 1, "kept": True}], "user_quote": "I stretched today"})
    with rig.gateway() as chat:
        rig.wait_for_line()
        for comment in (None, "look at Ann"):
            rig.model.steps.extend([record, "Good for her."])
            if comment:  # Telegram sends it first, and Hermes joins the two
                chat.send(comment)
            chat.forward("I stretched today")
            assert "I cannot tell your own words" in rig.settled(chat.expect("Good for her."))
    assert today(rig) == [None]
