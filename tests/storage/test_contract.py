"""The store's contract, against the file and against a supplied object, and its formats."""

import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

import accountability_partner
from accountability_partner.ledger import Ledger
from accountability_partner.records import (
    By,
    CheckIn,
    Debt,
    Entry,
    Item,
    Kind,
    Reading,
    State,
    Streak,
    Tally,
    Verdict,
)
from accountability_partner.storage import migrations
from accountability_partner.terms import Lock, Pause, Promise, Terms, Version
from support.released_store import MemoryStore
from support.world import WALLET

DAY, AT = date(2026, 3, 2), datetime(2026, 3, 2, tzinfo=UTC)
TERMS = Terms("Run", target=Decimal("0.10"), enforcer_tool="pay", enforcer_args={"amount": 1.5})
PROMISE = Promise(0, (Version(DAY, TERMS, "I will", AT),), DAY)


@pytest.fixture(params=["file", "supplied"])
def store(request, tmp_path):
    return Ledger(tmp_path / "ledger.db") if request.param == "file" else MemoryStore()


def test_a_promise_comes_back_whole(store):
    later, between = (Version(date(2026, 3, day), TERMS, "", AT) for day in (9, 4))
    pause, lock, id = Pause(DAY, None, True, "", AT), Lock(DAY, AT, "lock it", Decimal(5)), store.add(PROMISE)
    store.add_version(id, later)
    store.add_version(id, between)
    store.add_pause(id, pause)
    store.set_lock(id, lock)
    store.drop(id, DAY)
    assert store.promises() == [Promise(id, (*PROMISE.versions, between, later), DAY, (pause,), lock, DAY)]
    assert store.enforcer_tools() == {"pay"}


def test_entries_are_appended_in_batches_and_outdate_the_tally(store):
    entry = Entry(store.add(PROMISE), DAY, Kind.ADD, By.OWNER, "a", AT, Decimal("0.10"))
    store.set_tally(1, Tally(DAY, Streak(1)))
    store.append([entry._replace(day=date(2026, 3, 3))])
    assert store.tally(1) == (DAY, Streak(1))
    store.append([entry, entry])
    assert store.tally(1) is None
    assert store.entries(1)[:2] == [entry._replace(id=2, batch=2), entry._replace(id=3, batch=2)]
    assert len(store.entries(1, date(2026, 3, 3))) == 1


def test_transactions_are_all_or_nothing_and_nest(store):
    with store.transaction():
        store.set_value("outer", "kept")
        with suppress(KeyError), store.transaction():
            store.add(PROMISE)
            raise KeyError
    assert (store.value("outer"), store.promises()) == ("kept", [])


def test_a_period_has_one_debt_and_one_reservation(store):
    debt = Debt(store.add(PROMISE), str(DAY), DAY, TERMS, State.OWED, AT)
    assert [store.add_debt(debt), store.add_debt(debt)] == [1, None]
    done = replace(debt, id=1, state=State.DONE)
    assert [store.swap_debt(done, State.OWED), store.swap_debt(done, State.OWED)] == [True, False]
    assert (store.debts(), store.debts(DAY)) == ([], [done])


def test_presence_tells_of_accounts_and_open_questions(store):
    assert store.presence() == (frozenset(), None, False)
    store.bind("a:1")
    store.set_last_seen(AT)
    store.save_checkin(CheckIn(DAY, (Item(1, DAY),), AT, by_job=True))
    assert store.presence() == ({"a:1"}, AT, True)
    store.save_checkin(replace(store.checkins(date.max)[0], open=False))
    assert not store.presence().question_waits


def test_a_forgotten_id_is_never_given_out_again(store):
    store.set_reading(Reading(store.add(PROMISE), DAY, Verdict.SHORT, "1 km", AT))
    store.forget(1)
    assert (store.readings(1, DAY), store.add(PROMISE)) == ([], 2)


@pytest.fixture
def supplied():
    store = MemoryStore()
    accountability_partner.use_ledger(lambda: store)
    yield store
    accountability_partner.use_ledger(None)


def test_the_plugin_runs_on_a_supplied_store_and_writes_no_file(world, supplied):
    world.stake()
    world.checkin("03-04")
    turn = world.say("no")
    assert [turn.pay(), turn.pay()] == [True, False]
    assert "done ✓" in world.report("03-08 18:00")
    assert not world.data.exists()
    accountability_partner.use_ledger(None)
    assert world.rows() == {}


def ask_for_approval(world, monkeypatch):
    """Returns the function that ends the wallet's call."""
    monkeypatch.setattr(world.app.host.chats, "will_ask", lambda *_: True)
    world.stake(until=None)
    world.promise("See the therapist")
    world.at("03-04 20:58").type("/promises miss 1")
    return world.say("go on").start(WALLET, {"to": "Oxfam", "amount": 20})[1]


def test_forget_leaves_the_name_nowhere_in_a_supplied_store(world, supplied, monkeypatch):
    ask_for_approval(world, monkeypatch)
    assert world.checkin("03-04") == "" and "therapist" in repr(supplied._values)
    world.type("/promises forget 2")
    world.type("/promises answer yes")
    assert "therapist" not in repr(supplied._data) + world.job("reminders", "03-04 21:15")


def test_a_denied_payment_is_raised_again_on_a_supplied_store(world, supplied, monkeypatch):
    ask_for_approval(world, monkeypatch)('{"error": "denied"}', "blocked")
    assert "Debt 1 (Stretch, Mar 4)" in world.at("03-04 20:59").say("good evening").reply()


def test_the_file_is_private_and_durable(world):
    world.promise()
    settings = [
        world.app.ledger()._db.rows(f"PRAGMA {name}")[0][0]
        for name in ("journal_mode", "synchronous", "user_version")
    ]
    assert settings == ["delete", 3, len(migrations.MIGRATIONS)]
    assert world.ledger_file.stat().st_mode & 0o777 == 0o600


def test_a_file_in_wal_mode_leaves_it_once_no_other_program_has_it_open(world):
    world.promise("Stretch")
    world.app.ledger()._db.close()
    with closing(sqlite3.connect(world.ledger_file)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT * FROM promises").fetchall()
        world.promise("Read")
        assert world.ledger_file.with_name("ledger.db-wal").stat().st_size == 0
    world.promise("Floss")
    assert world.app.ledger()._db.rows("PRAGMA journal_mode") == [("delete",)]
    assert len(world.rows()) == 3 and not list(world.data.glob("ledger.db-*"))


@pytest.mark.parametrize("version", range(len(migrations.MIGRATIONS) + 1))
def test_a_file_of_each_format_opens_whole(make_world, version):
    """Format 0 is the predecessor's. Beside each file is what it has to read as."""
    fixture = Path(__file__).parents[1] / "fixtures" / f"format-{version}.db"
    world = make_world(start="03-12 21:30")
    world.data.mkdir(parents=True)
    shutil.copy(fixture, world.ledger_file)
    commands = ("", "week last", "log all", "answer")
    assert (
        "\n\n".join(world.type(f"/promises {each}") for each in commands)
        == fixture.with_suffix(".txt").read_text()
    )


def test_the_companions_files_of_format_1_open_whole(make_world):
    world = make_world(start="03-12 21:30", planner=True, edit_log=True, mood=True)
    folder = Path(__file__).parents[1] / "fixtures" / "companions-1"
    shutil.copytree(folder, world.data)
    commands = ("/planner", "/planner why", "/edit-log all", "/mood")
    assert "\n\n".join(map(world.type, commands)) == folder.with_suffix(".txt").read_text()


def test_a_damaged_question_does_not_stop_a_migration(world):
    world.promise()
    with closing(sqlite3.connect(world.ledger_file)) as db, db:
        db.execute("REPLACE INTO state VALUES ('confirmation', '{broken')")
        db.execute("ALTER TABLE entries DROP COLUMN clock")
        db.execute("PRAGMA user_version = 2")
    world.restart()
    assert "Stretch: kept?" in world.checkin("03-02")
