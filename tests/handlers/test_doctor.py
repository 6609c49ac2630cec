"""`/promises doctor`, and what is said when a part of Hermes is missing."""

import json
import sys
from types import SimpleNamespace

from accountability_partner.handlers.chat_events import ChatEvents
from accountability_partner.hermes import scheduler, telegram_line
from support.phones import Phones


def test_the_doctor_says_what_works(world):
    from cron import jobs

    assert "✗ Jobs: none" in world.type("/promises doctor")
    world.stake()
    world.provider.answer = {"acts": []}
    phones = Phones(world)
    nightly, weekly, *_ = scheduler.jobs()
    jobs.pause_job(nightly["id"])
    jobs.mark_job_run(weekly["id"], True, delivery_error="chat not found")
    version, *lines = phones.command("doctor").text.splitlines()
    assert version.startswith("· Hermes: 0.")
    assert lines == [
        "· Language: English",
        "✓ Ledger: 1 promise",
        "✗ Nightly check-in: it was paused. /promises setup puts that right",
        "✗ Weekly receipt: its last run failed: chat not found",
        "✓ Proofs and stakes: wakes the agent only when one needs it",
        "✓ Reminders and warnings: at the times that you set",
        "· Messages go to: `telegram:77`",
        "✓ Buttons: on",
        "✓ Guard: watches `mcp__wallet__send`",
        "✓ Reader: `the main model` answers",
    ]
    assert "Stretch" not in json.dumps(world.provider.requests[-1])


def test_the_doctor_names_a_damaged_ledger(world):
    world.promise()
    world.ledger_file.write_bytes(b"no database" * 500)
    assert "is damaged" in world.type("/promises doctor")


def test_under_the_codex_runtime_setup_warns_and_no_agent_is_woken(world):
    world.stake()
    world.checkin("03-04")
    world.chat("/promises answer no")
    file = world.home / "config.yaml"
    before = file.read_text()
    model = {"provider": "openai-codex", "openai_runtime": "codex_app_server"}
    file.write_text(json.dumps(json.loads(before) | {"model": model}))
    assert "guard no tool" in world.chat("/promises setup") and "✗ Guard" in world.chat("/promises doctor")
    assert world.job("errands") == '{"wakeAgent": false}'
    file.write_text(before)
    assert "Debts to carry out: [1]" in world.job("errands")


def test_without_a_scheduler_promises_still_work_and_setup_says_why_not(world, monkeypatch):
    monkeypatch.setitem(sys.modules, "cron.jobs", None)
    world.promise()
    assert "no scheduler" in world.chat("/promises setup") and "Stretch" in world.chat("/promises")


def test_without_buttons_the_owner_is_told_once(world):
    world.promise()
    replies = []
    for _ in range(2):
        telegram_line.connect(world.app.host, ChatEvents(world.app), None, SimpleNamespace())
        replies.append(world.say("hello").reply())
    assert ["type your answers" in each for each in replies] == [True, False]
