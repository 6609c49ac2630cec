"""`promise_command`, and the jobs that set themselves up."""

import pytest

from accountability_partner.handlers.commands.table import SUBCOMMANDS
from accountability_partner.hermes import scheduler
from support.phones import Phones


def ask(world, command):
    turn = world.say("could you do that for me")
    return turn.tool("promise_command", command=command, user_quote="do that"), turn.reply()


def stored(world):
    ledger = world.app.ledger()
    return (
        ledger.promises(),
        ledger.entries(1),
        ledger.debts(),
        (world.home / "config.yaml").read_text(),
        scheduler.jobs(),
    )


@pytest.fixture
def owing(world):
    world.stake(until=None)
    world.night("03-04", "no")
    return world


WRITES = {
    "set checkin_at 11pm": ("nightly check-in from 21:00 to 23:00?", "is now 23:00"),
    "paid 1": ("send $20 to Oxfam. Note that you have done that yourself?", "you said paid"),
    "waive 1": ("Waive it?", "waived"),
    "pay 1": ("Carry out debt 1", "may be carried out"),
    "undo": ("Stretch, Wed, Mar 4, missed?", "Undone"),
    "done stretch": ("Stretch kept?", "today: kept"),
    "/promises drop 1": ("Drop #1 Stretch", "Dropped"),
    "pause all friday": ("Pause all promises from Wed, Mar 4 to Fri, Mar 6?", "paused"),
    "lock 1 2026-04-01": ("Lock it in?", "is locked in"),
    "forget 1": ("Erase #1", "is erased"),
    "allow mcp__git__log": ("without Hermes's approvals", "I may now call"),
    "setup": ("to this chat?", "Set up"),
    "export csv": ("into a file", "promises.csv"),
}


@pytest.mark.parametrize("command", WRITES)
def test_a_write_is_put_into_words_and_runs_on_a_yes_after_a_restart_too(owing, command):
    before, (question, result) = stored(owing), WRITES[command]
    assert question in ask(owing, command)[1]
    assert stored(owing) == before
    owing.restart()
    assert result in owing.say("yes").reply()


@pytest.mark.parametrize("name", sorted(SUBCOMMANDS))
@pytest.mark.parametrize("rest", ["", "1", "all"])
def test_no_command_writes_without_a_yes(owing, name, rest):
    before = stored(owing)
    assert "went wrong" not in ask(owing, f"{name} {rest}".strip() or "list")[1]
    owing.say("no").reply()
    assert stored(owing) == before


def test_one_that_only_reads_runs_at_once(owing):
    result, reply = ask(owing, "week")
    assert result["ok"] and reply.count("Your week") == 1


@pytest.mark.parametrize("command", ["answer yes", "link", "job reminders", "set checkin_at soon", "paid 7"])
def test_these_are_refused_unasked(owing, command):
    result, reply = ask(owing, command)
    assert result["error"] and "(yes/no)" not in reply


def test_a_job_cannot_use_it(owing):
    assert (
        "Only a message"
        in owing.cron("waive it").tool("promise_command", command="waive 1", user_quote="waive it")["error"]
    )


def test_a_lock_bars_it_as_it_bars_the_typed_command(world):
    world.stake()
    world.at("03-05 09:00")
    ask(world, "set pay_after 3d")
    assert "locked" in world.say("yes").reply()


def test_a_tap_runs_it_too(world):
    world.promise()
    phones = Phones(world)
    phones.turn("later please", ("promise_command", {"command": "set checkin_at 23:00"})).tap("Yes")
    assert "is now 23:00" in phones.last().text


def promise_in(world, monkeypatch, chat, what):
    monkeypatch.setattr(world.app.host.chats, "turn_chat", lambda: chat)
    return world.agree(f"I'll {what} every day", "promise_add", what=what, cadence="daily")


def test_the_first_promise_in_a_chat_sets_up_the_jobs_once(world, monkeypatch):
    assert "/promises setup" in promise_in(world, monkeypatch, None, "Read")
    assert "each day at 21:00 (Europe/Paris)" in promise_in(world, monkeypatch, "telegram:77", "Stretch")
    assert {job["deliver"] for job in scheduler.jobs()} == {"telegram:77"}
    assert "21:00" not in promise_in(world, monkeypatch, "telegram:77", "Floss")


def test_it_does_not_after_an_uninstall(world, monkeypatch):
    world.type("/promises uninstall")
    promise_in(world, monkeypatch, "telegram:77", "Stretch")
    assert scheduler.jobs() == []


def test_a_yes_holds_only_for_what_was_put_into_words(world):
    world.promise()
    ask(world.at("03-04 22:00"), "skip all")
    assert "Not saved" in world.at("03-05 07:30").say("yes").reply() and world.today() == [None]
