"""Crashes, races, and files or disks that fail."""

import json
import multiprocessing
import os
import random
import resource
import shutil
import signal
import sqlite3
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import date, timedelta

import pytest

from accountability_partner.records import State
from accountability_partner.storage import database
from support import files
from support.world import PAID, WALLET, mcp

FORK = multiprocessing.get_context("fork")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def let_go(world):
    """A SQLite connection must not cross a fork."""
    world.app.ledger()._db.close()


def killed(world, work, seconds, at_least=0):
    """Runs `work(acknowledge)` in a child, kills it after a while, and returns what it acknowledged."""
    let_go(world)
    source, sink = os.pipe()
    child = FORK.Process(target=work, args=(lambda text: os.write(sink, f"{text}\n".encode()),))
    child.start()
    os.close(sink)
    with os.fdopen(source) as pipe:
        first = [pipe.readline() for _ in range(at_least)]  # on a busy machine, none would come in time
        child.join(seconds)
        child.kill()
        child.join()
        assert child.exitcode in (0, -signal.SIGKILL)
        return "".join([*first, pipe.read()]).split()


def moments(count=50, longest=0.12):
    rng = random.Random(longest)
    return [rng.uniform(0, longest) for _ in range(count)]


def days_from(first):
    return (first + timedelta(n) for n in range(1000))


def test_kill_during_answers(world):
    ids, ledger, acknowledged = (
        [world.promise(name) for name in ("Run", "Read", "Floss")],
        world.app.ledger(),
        set(),
    )
    for seconds in moments():
        last = max((each.day for each in ledger.checkins(date.min)), default=date(2026, 3, 2))

        def answer(acknowledge, first=last + timedelta(1)):
            for day in days_from(first):
                world.checkin(str(day))
                assert "✓ Floss, today" in world.say("yes no yes").reply()
                acknowledge(day)

        acknowledged |= set(killed(world, answer, seconds, at_least=0 if acknowledged else 1))
        run, read, floss = (
            [str(each.day) for each in ledger.entries(id) if each.by == "owner"] for id in ids
        )
        assert run == read == floss and acknowledged <= set(run)
    assert acknowledged


def test_kill_during_imports(world):
    ledger, outcomes = world.app.ledger(), set()
    world.promise()

    def importer(number):
        path = files.plain_csv(world.home / "in.csv", 2, 300)
        path.write_text(path.read_text().replace("Habit", f"Round {number}"))
        return lambda acknowledge: acknowledge(world.type(f"/promises import {path}"))

    importer("first")(print)  # so that no child spends its time on Python's imports
    # The last round is given all the time that it needs, however slow the machine is.
    for number, seconds in enumerate([0, *moments(48, longest=0.2), 60]):
        done = killed(world, importer(number), seconds)
        sizes = [
            len(ledger.entries(each.id))
            for each in ledger.promises()
            if each.what.startswith(f"Round {number} ")
        ]
        assert sizes == [300, 300] or (sizes == [] and not done)
        outcomes.add(len(sizes))
    assert outcomes == {0, 2}


def test_kill_during_migrations(world):
    original = files.predecessor(world.home / "old.db", 2, 300)
    world.promise()
    for seconds in moments(longest=0.06):
        let_go(world)
        shutil.rmtree(world.data)
        world.data.mkdir()
        shutil.copy(original, world.ledger_file)
        killed(world, lambda acknowledge: acknowledge(len(world.rows())), seconds)
        assert [row["streak"] for row in world.rows().values()] == [300, 300]


def test_kill_during_payments(world):
    world.stake(until=None)
    world.night("03-04", "no")
    ledger, sent, settled = world.app.ledger(), [], set()
    for seconds in moments():

        def pay(acknowledge):
            for day in days_from(ledger.debts(date.min)[-1].day + timedelta(1)):
                world.at(f"{day} 12:00").type("/promises miss 1")
                debt = next(each.id for each in ledger.debts() if each.state is State.OWED)
                world.type(f"/promises pay {debt}")
                directive, end = world.cron().start(WALLET, {"to": "Oxfam", "amount": 20})
                assert not directive
                acknowledge(f"sent:{debt}")
                end(PAID)
                acknowledge(f"settled:{debt}")

        for step, debt in (each.split(":") for each in killed(world, pay, seconds, 0 if settled else 2)):
            (sent.append if step == "sent" else settled.add)(int(debt))
        debts = {each.id: each for each in ledger.debts(date.min)}
        assert len(sent) == len(set(sent)) and not [id for id in sent if debts[id].state is State.OWED]
        assert all(debts[id].state is State.DONE for id in settled)
        assert [each.day for each in ledger.entries(1)] == [each.day for each in debts.values()]
    assert settled


def in_32_threads(world, work):
    """`work(number)` in eight threads of each of four processes. Returns the 32 results."""
    let_go(world)
    results = FORK.Queue()

    def process(first):
        with ThreadPoolExecutor(8) as pool:
            futures = [pool.submit(work, number) for number in range(first, first + 8)]
        results.put([repr(each.exception()) if each.exception() else each.result() for each in futures])

    children = [FORK.Process(target=process, args=(first,)) for first in range(0, 32, 8)]
    for child in children:
        child.start()
    found = [result for _ in children for result in results.get(timeout=600)]
    for child in children:
        child.join()
    return found


def test_32_writers_lose_and_mix_up_nothing(world):
    world.promise("Walk", target=1000, unit="km")

    def write(number):
        words = f"I walked {number + 1} km today"
        results = [{"id": 1, "amount": number + 1}]
        return [
            world.say(words, session=f"s{number}").tool("promise_record", results=results, user_quote=words)[
                "ok"
            ]
            for _ in range(4)
        ]

    assert in_32_threads(world, write) == [[True] * 4] * 32
    written = sorted((int(each.amount), each.quote) for each in world.app.ledger().entries(1))
    assert written == [(km, f"I walked {km} km today") for km in range(1, 33) for _ in range(4)]


def test_32_callers_racing_for_one_debt_let_one_through_100_times(world):
    world.stake()
    world.night("03-04", "no")
    ledger, barrier = world.app.ledger(), FORK.Barrier(32)
    (debt,) = ledger.debts()

    def race(number):
        passed = []
        for _ in range(100):
            barrier.wait(120)
            passed.append(not world.cron().start(WALLET, {"to": "Oxfam", "amount": 20})[0])
            barrier.wait(120)
            if number == 0:
                assert ledger.swap_debt(debt, State.RUNNING)
                (world.data / "payments.log").unlink()
        return passed

    assert [sum(round) for round in zip(*in_32_threads(world, race), strict=True)] == [1] * 100


@contextmanager
def full_disk(world):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield "disk is full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(world):
    # Permissions would not stop root, so SQLite is made to give the error that such a disk gives.
    world.app.ledger()._db.rows("PRAGMA query_only = ON")
    yield "read-only"


@contextmanager
def locked(world):
    let_go(world)
    with closing(sqlite3.connect(world.ledger_file)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "locked by another program"


@contextmanager
def damaged(world):
    content = world.ledger_file.read_bytes()
    world.ledger_file.write_bytes(content[:8192] + b"\xff" * 8192 + content[16384:-4096])
    yield "is damaged"


@contextmanager
def emptied(world):
    world.ledger_file.write_bytes(b"")
    yield "is empty"


@contextmanager
def newer(world):
    let_go(world)
    with closing(sqlite3.connect(world.ledger_file)) as db:
        db.execute("PRAGMA user_version = 99")
    yield "newer version"


@pytest.mark.parametrize("fault", [full_disk, read_only, locked, damaged, emptied, newer])
def test_a_fault_is_told_stops_only_the_wallet_and_changes_nothing(world, fault, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    world.stake()
    world.night("03-04", "no")
    world.checkin("03-05")
    with fault(world) as cause:
        before = world.ledger_file.read_bytes()
        told = [world.say("yes").reply(), world.type("/promises done 1"), world.checkin("03-06")]
        turn = world.say("I stretched today")
        turn.tool("promise_record", results=[{"id": 1, "kept": True}], user_quote="I stretched today")
        told.append(turn.reply())
        is_paid, chat = world.cron().pay(), world.say("what is the weather like").reply()
        monkeypatch.setattr(database.Database, "_connection", None)  # other tools never get that far
        runs = world.cron().outside("weather", {})
        monkeypatch.undo()
    assert all(cause in text and "saved" in text for text in told), told
    assert (is_paid, runs, chat) == (False, True, "OK.")
    let_go(world)
    assert world.ledger_file.read_bytes() == before


def test_a_lost_mirror_is_rebuilt(world):
    world.stake()
    (world.data / "enforcers.json").write_text("{")
    assert not world.cron().pay()
    assert json.loads((world.data / "enforcers.json").read_text()) == [WALLET]


def test_weekly_backups_rotate_and_restore(world):
    world.promise()
    for day in range(36):
        world.night(str(date(2026, 3, 2) + timedelta(day)), "yes")
    backups = sorted((world.data / "backups").iterdir())
    assert [each.name[-8:-3] for each in backups] == ["03-16", "03-23", "03-30", "04-06"]

    # The restore of docs/storage.md.
    let_go(world)
    world.ledger_file.write_bytes(b"junk")
    (aside := world.data / "damaged").mkdir()
    for file in world.data.glob("ledger.db*"):
        file.rename(aside / file.name)
    shutil.copy(backups[-1], world.ledger_file)
    world.restart()
    assert world.rows()[1]["streak"] == 35


def test_memory_is_bounded_and_expires(world):
    world.promise()
    tracemalloc.start()
    for number in range(10_000):
        turn = world.say(f"secret {number} " * 50, session=f"s{number}")
        if number % 10 == 0:
            turn.outside("search", {"q": number}, mcp("x" * 200_000))
    busy, _ = tracemalloc.get_traced_memory()
    world.at("03-02 09:31").say("hello")
    quiet, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert busy < 20e6 and quiet < 3e6
    assert [each.turn.words for each in world.app.turns._sessions.values() if each.turn.words] == ["hello"]


def test_a_restored_backup_pays_nothing_a_second_time(world):
    world.stake()
    world.night("03-04", "no")
    world.checkin("03-11")
    assert world.cron().pay()
    assert world.say("1 no").pay()
    let_go(world)
    world.ledger_file.unlink()
    assert "is missing" in world.type("/promises") and not world.cron().pay(500, "Ben")
    shutil.copy(max((world.data / "backups").iterdir()), world.ledger_file)
    world.say("1 no")
    assert world.owed() == ["unknown", "unknown"] and not world.cron().pay()


def test_a_running_process_stops_writing_once_another_has_migrated(world):
    world.promise()
    with closing(sqlite3.connect(world.ledger_file)) as other:
        other.execute("PRAGMA user_version = 99")
        assert "newer version" in world.type("/promises done 1")


def test_forget_names_a_damaged_backup_and_erases_nothing(world):
    world.promise()
    world.checkin("03-02")
    next((world.data / "backups").iterdir()).write_bytes(b"junk" * 999)
    world.type("/promises forget 1")
    assert "from the backup" in world.type("/promises answer yes")
    assert list(world.rows()) == [1]


def test_an_ordinary_message_does_not_wait_for_a_locked_ledger(world):
    world.promise()
    with locked(world):
        world.app.ledger().presence()
        waits = []
        world.app.ledger()._db._db.set_trace_callback(waits.append)
        assert world.at("03-02 15:00").say("what is the weather").reply() == "OK."
    assert [waits[at - 1] for at, query in enumerate(waits) if "BEGIN" in query] == [
        "PRAGMA busy_timeout = 0"
    ]
