"""A yes or a no counts only for a question that had arrived, and not for one of the agent's."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from accountability_partner.flows.outbox import queue
from support import chats
from support.phones import Phones
from support.world import WALLET

ASKED = [{"role": "assistant", "content": "Shall I also delete the old branches?"}]
TOLD = [{"role": "assistant", "content": "All tidy."}]


def arrives(world, text, **about):
    """The gateway sees it. Its turn may come later."""
    return world.hook(
        "pre_gateway_dispatch", event=SimpleNamespace(text=text, source=chats.source(), **about)
    )


@pytest.mark.parametrize(("message_id", "counts"), [("0", False), ("2", True)])
def test_a_yes_that_was_typed_before_the_question_arrived_approves_nothing(world, message_id, counts):
    world.stake(until=None)
    world.night("03-04", "no")
    phones = Phones(world)
    with chats.session(chats.source(kind="group")):
        turn = world.say("pay it")
        turn.outside(WALLET, {"to": "Oxfam", "amount": 20})
        assert "(yes/no)" not in turn.reply("Shall I also draft a note?")
    phones.deliver()  # as message 1
    assert "Carry out debt 1" in phones.last().text
    arrives(world, "yes", message_id=message_id)
    assert ("may be carried out" in world.say("yes").reply()) == counts
    assert ("may be carried out" in world.say("yes").reply()) != counts


def test_a_no_while_the_checkin_is_still_in_the_post_is_no_miss(world):
    world.stake()
    phones = Phones(world)
    phones.script("nightly-checkin", "03-04 21:00")
    assert queue.waiting(world.app.context_in(None)) and world.say("no").reply() == "OK."
    phones.deliver()
    assert "missed" in world.say("no").reply()


def test_a_no_that_waited_for_a_busy_agent_is_no_answer_to_what_came_meanwhile(world):
    world.stake()
    world.checkin("03-04")
    assert arrives(world, "no", timestamp=datetime.now(UTC) - timedelta(seconds=30)) == []
    assert "send it again" in world.say("no").reply() and world.owed() == []


@pytest.mark.parametrize(
    ("where", "history", "counts"),
    [
        ({"platform": "cli", "sender": ""}, ASKED, False),
        ({"platform": "cli", "sender": ""}, TOLD, True),
        ({}, ASKED, True),
    ],
)
def test_in_another_chat_a_no_counts_only_if_the_agent_has_asked_nothing(world, where, history, counts):
    world.stake()
    world.chat("/promises setup")
    world.checkin("03-04")
    world.say("no", conversation_history=history, **where).reply()
    assert bool(world.owed()) == counts
    assert counts or "kept" in world.say("yes").reply()
