"""A JSON export, taken into another ledger."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from accountability_partner.core import codec
from accountability_partner.core.speakers import Role, Speaker
from accountability_partner.flows.money import payment_log
from accountability_partner.transfer.sections import Arrival
from support.transfer import exported, load, stored

FIXTURES = Path(__file__).parents[1] / "fixtures"


def call_of(world):
    return world.app.context(Speaker(Role.JOB))


def released_ledger(make_world):
    world = make_world(start="03-12 21:30")
    world.data.mkdir(parents=True)
    shutil.copy(FIXTURES / "format-1.db", world.ledger_file)
    return world


def test_an_export_of_version_1_opens_whole(make_world):
    """The released code wrote export-1.json and export-1.csv from format-1.db."""
    old = released_ledger(make_world)
    before, debts = stored(old), old.app.ledger().debts(call_of(old).today.min)
    fresh = make_world(start="03-12 21:30")
    assert "Restored 6 promises" in load(fresh, FIXTURES / "export-1.json")
    assert stored(fresh) == before
    done, owed = fresh.app.ledger().debts(call_of(fresh).today.min)
    assert done == replace(debts[0], locked=False, consent_until=None)
    assert (owed.period, owed.terms, owed.state) == (debts[1].period, debts[1].terms, "unknown")


def test_the_released_csv_gives_the_same_days(make_world):
    def days(world):
        rows = world.cron().tool("promise_history", since="2026-03-01", until="2026-03-12")["promises"]
        return [[row[name] for name in ("promise", "kept", "missed", "off")] for row in rows]

    before, fresh = days(released_ledger(make_world)), make_world(start="03-12 21:30")
    assert "Not used" not in load(fresh, FIXTURES / "export-1.csv")
    assert days(fresh) == before


def test_a_debt_keeps_its_key_and_a_payment_still_counts(make_world):
    world = make_world()
    world.stake()
    world.checkin("03-04")
    assert world.say("no").pay()
    (debt,) = call_of(world).ledger.debts(call_of(world).today.min)
    key, path = payment_log.key(call_of(world), debt), exported(world, "json")
    fresh = make_world(start="03-05 09:00")
    for _ in range(2):
        load(fresh, path)
        assert (
            payment_log.key(call_of(fresh), debt) == key
            and payment_log.this_month(call_of(fresh), "USD") == 20
        )


def test_an_older_export_rewinds_no_payment(world):
    world.stake()
    text = exported(world, "json").read_text()
    world.checkin("03-04")
    assert world.say("no").pay()
    for file in world.data.glob("ledger.db*"):
        file.unlink()
    shutil.rmtree(world.data / "backups")
    world.restart()
    assert "Restored" in load(world, text)
    assert payment_log.this_month(call_of(world), "USD") == 20
    world.agree("lock it in", "promise_lock", id=1, until="2026-04-30")
    assert not world.say("hi").pay()


class Shelf:
    """A feature with data of its own."""

    def __init__(self, *books):
        self.books = list(books)

    def export_section(self, call):
        return self.books or None

    def import_section(self, call, text):
        new = [book for book in codec.load(list[str], text) if book not in self.books]
        return Arrival(f"{len(new)} books", lambda: self.books.extend(new)) if new else None


@pytest.fixture
def with_shelf(world):
    world.promise()
    world.app.sections["shelf"] = Shelf("Emma", "Ulysses")
    return exported(world, "json").read_text()


def test_a_section_waits_for_its_feature_and_is_added_once(make_world, with_shelf):
    fresh = make_world()
    assert "Left out, as nothing here can take it: the data of shelf." in load(fresh, with_shelf)
    shelf = fresh.app.sections["shelf"] = Shelf()
    assert load(fresh, with_shelf) == "Added 2 books."
    assert "already here" in load(fresh, with_shelf)
    assert shelf.books == ["Emma", "Ulysses"]


def test_a_damaged_section_stops_the_whole_import(make_world, with_shelf):
    fresh = make_world()
    fresh.app.sections["shelf"] = Shelf()
    assert "damaged at sections.shelf.1" in load(fresh, with_shelf.replace('"Ulysses"', "7"))
    assert fresh.rows() == {}


def test_a_preview_restores_nothing(make_world, with_shelf):
    fresh = make_world()
    shelf = fresh.app.sections["shelf"] = Shelf()
    text = load(fresh, with_shelf, "preview")
    assert text.startswith("I would restore 1 promise and 0 entries:\n- Stretch\nI would add 2 books.")
    assert (fresh.rows(), shelf.books) == ({}, [])


def test_an_export_of_a_later_version_is_refused(make_world, with_shelf):
    later = json.dumps(json.loads(with_shelf) | {"version": 5})
    assert "Update the plugin" in load(make_world(), later)
