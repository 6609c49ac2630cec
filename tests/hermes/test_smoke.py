"""The shortest way through the plugin, which scripts/smoke takes on each version of Hermes."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support.shared_clock import SharedClock

pytestmark = pytest.mark.hermes


def test_a_promise_is_made_asked_and_answered_and_the_doctor_finds_the_ledger(rig):
    rig.install()
    evening = datetime(2026, 3, 2, 20, 46, tzinfo=ZoneInfo(rig.zone))
    clock = SharedClock(rig, evening)
    with rig.gateway() as chat:
        rig.talk("/promises setup", until="Set up")
        words = "I'll stretch every day"
        promise = {"what": "Stretch", "cadence": "daily", "user_quote": words}
        assert "Saved #1" in rig.talk(words, ("promise_add", promise), "Good plan.", until="Good plan.")
        clock.move_to(evening.replace(hour=21, minute=0))  # 0.20.6 drops a job that is triggered early
        chat.expect("1. Stretch: kept?")
        rig.talk("yes", until="✓ Stretch, today: kept")
        assert "1-day streak" in rig.talk("/promises", until="#1 Stretch")
        report = rig.hermes("promises", "doctor")
    assert any(line.startswith("✓ Ledger") for line in report.splitlines()), report
