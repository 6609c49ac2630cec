"""A JSON export that was damaged is refused, with the place and the cause."""

from datetime import UTC, date, datetime

import pytest

from accountability_partner.errors import Refused
from accountability_partner.records import By, Entry, Kind
from accountability_partner.terms import Promise, Terms, Version
from accountability_partner.transfer import json_snapshot

DAY, NOW = date(2026, 3, 2), datetime(2026, 3, 2, 21, tzinfo=UTC)
SNAPSHOT = json_snapshot.Snapshot(
    [Promise(1, (Version(DAY, Terms("Gym", "weekly", per_week=3), "I will", NOW),), DAY)],
    [Entry(1, DAY, Kind.KEPT, By.OWNER, "yes", NOW, id=id) for id in (7, 8)],
    [],
)
TEXT = json_snapshot.dump(SNAPSHOT).decode()


def test_a_whole_export_is_read_back():
    assert json_snapshot.load(TEXT) == SNAPSHOT


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"per_week":3', '"per_week":9', "promises.0.versions.0.terms.per_week"),
        ('"per_week":3', '"per_week":null', "needs a number of days or an amount"),
        ('"what":"Gym"', '"what":""', "terms.what"),
        ('"day":"2026', '"day":"9026', "entries.0.day: the year 9026"),
        ('"id":8', '"id":7', "the same id"),
        ('"id":8', '"id":0', "entries.1.id"),
        ('"id":8', '"id":8,"amount":"-1"', "entries.1.amount"),
        ('"promise_id":1', '"promise_id":2', "promise 2, which is not there"),
    ],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(Refused, match=cause):
        json_snapshot.load(TEXT.replace(old, new))
