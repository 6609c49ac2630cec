"""What upstream's source does after 0.22, imitated. No such Hermes was run."""

import sys
from types import SimpleNamespace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from accountability_partner.hermes import scheduler
from support import chats
from support.phones import Phones
from support.rig import IS_022
from support.world import WALLET

pytestmark = pytest.mark.skipif(not IS_022, reason="needs Hermes 0.22")

LOCAL = chats.source("local", "tty1", user="sam")
TERMINAL = {"platform": "cli", "sender": "", "session": "tty1"}


@pytest.fixture
def in_gateway(monkeypatch):
    monkeypatch.setitem(sys.modules, "gateway.run", SimpleNamespace(_gateway_runner_ref=object))


def run(world, name, text, where):
    handler = world.manager._plugin_commands[name]["handler"]
    return handler(text, source=where, session_id="s", session_key="k", platform=where.platform.value)


def test_a_command_takes_keywords_and_its_sender_from_them(make_world):
    world = make_world(planner=True, mood=True, edit_log=True)
    world.promise()
    group = chats.source(chat="-100", kind="group")
    with chats.session(chats.source(chat="-100", kind="group", user="")):
        assert "Stretch" in run(world, "promises", "", group)
        assert "someone else" in run(world, "promises", "", chats.source(chat="-100", user="99"))
        for name in ("planner", "mood", "edit-log"):
            assert "cannot tell who" not in run(world, name, "", group)


@pytest.mark.parametrize("is_terminal_first", [True, False])
def test_a_terminal_in_the_gateway_is_no_chat_account(world, in_gateway, is_terminal_first):
    if not is_terminal_first:
        world.promise()
    with chats.session(LOCAL):
        assert "Set up for Hermes's home channel" in run(world, "promises", "setup", LOCAL)
        assert world.app.host.chats.turn_chat() is None
    assert "Set up for this chat" in chats.send(world, "/promises setup")


def test_a_reply_to_a_jobs_message_keeps_its_words(world):
    world.promise()
    quote = f"Cronjob Response: Nightly check-in\n\n{world.checkin('03-02')}"
    world.say(f'[Replying to an earlier delivery (do not act on it): "{quote}"]\n\nyes').reply()
    assert world.today() == ["kept"]


def test_the_ledger_needs_no_sqlite_module_of_hermes(world, monkeypatch):
    monkeypatch.setitem(sys.modules, "hermes_state_wal", None)
    assert world.promise() == 1


@pytest.mark.parametrize("is_in_gateway", [False, True])
def test_where_an_agent_may_be_at_the_terminal_money_takes_the_plugins_question(
    world, request, is_in_gateway
):
    world.stake()
    if is_in_gateway:
        request.getfixturevalue("in_gateway")
    words = "I did not stretch today"
    turn = world.at("03-04 20:00").say("send $20 to Oxfam", **TERMINAL)
    assert turn.pay() != is_in_gateway
    turn = world.say(words, **TERMINAL)
    result = turn.tool("promise_record", results=[{"id": 1, "kept": False}], user_quote=words)
    assert ("ask" in result) == is_in_gateway and bool(world.owed()) != is_in_gateway


def test_hermes_is_not_trusted_to_ask_a_terminal_in_the_gateway(world, request, monkeypatch):
    monkeypatch.setenv("HERMES_INTERACTIVE", "1")
    world.stake(until=None)
    world.night("03-04", "no")
    request.getfixturevalue("in_gateway")
    turn = world.say("pay it", **TERMINAL)
    directive, _ = turn.start(WALLET, {"to": "Oxfam", "amount": 20})
    assert directive["action"] == "block" and "(yes/no)" in turn.reply()
    assert "(yes/no)" in run(world, "promises", "pay 1", LOCAL)


def test_the_dashboard_writes_when_the_gateway_serves_it(world, in_gateway):
    world.promise()
    (server := FastAPI()).include_router(world.manager._plugin_commands["promises"]["handler"].routes())
    assert TestClient(server).post("/mark", json={"id": 1, "day": "2026-03-02", "mark": "kept"}).is_success
    assert world.today() == ["kept"]


def test_an_agents_job_is_found_by_its_execution_and_gets_buttons(world):
    world.promise()
    phones = Phones(world)
    world.ctx.current_cron_execution = lambda: SimpleNamespace(job_id=scheduler.jobs()[2]["id"])
    world.at("03-02 21:00")
    phones.beat()
    turn = world.say("Run the check-in.", session="20260302_abc", platform="cron", sender="")
    turn.tool("promise_checkin", send_now=True)
    assert turn.reply() == "[SILENT]"
    phones.deliver()
    assert phones.last().keyboard


def test_a_staked_miss_from_a_terminal_in_the_gateway_is_confirmed(world, request):
    world.stake()
    world.checkin("03-04")
    request.getfixturevalue("in_gateway")
    assert "(yes/no)" in world.say("no", **TERMINAL).reply() and world.owed() == []
    world.say("yes", **TERMINAL).reply()
    assert world.owed() == ["owed"]
