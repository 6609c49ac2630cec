"""The real gateway's mail adapter, over real IMAP and SMTP."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support import mail_server
from support.mail_server import text
from support.rig import IS_022
from support.shared_clock import SharedClock

pytestmark = [
    pytest.mark.hermes,
    pytest.mark.skipif(IS_022, reason="mail is tested on Hermes 0.19"),
    pytest.mark.skipif(not mail_server.is_installed(), reason="needs Dovecot 2.3"),
]

SIGNATURE = "\n\n-- \nSam Rivers\nNo. 5 Mill Lane"


@pytest.fixture
def mail(rig):
    with mail_server.running() as server:
        rig.use_platform("email", server.hermes_env())
        yield server


def test_a_promise_is_made_asked_answered_and_reported_by_mail(rig, mail):
    def at(day, time):
        return datetime.fromisoformat(f"2026-03-{day:02} {time}").replace(tzinfo=ZoneInfo(rig.zone))

    rig.install()
    clock = SharedClock(rig, at(7, "20:31"))  # a Saturday
    with rig.gateway():
        mail.send("Getting started", "/promises setup")
        assert "every day at 21:00" in text(rig.settled(mail.expect("Set up")))

        words = "I'll stretch every day"
        promise = {"what": "Stretch", "cadence": "daily", "user_quote": words}
        rig.model.steps.extend([("promise_add", promise), "Good plan."])
        mail.send("A new habit", words + SIGNATURE)
        assert "Saved #1" in text(rig.settled(mail.expect("Good plan.")))
        requests = len(rig.model.turns())

        clock.move_to(at(7, "21:00"))
        mail.reply(mail.expect("1. Stretch: kept?"), "yes" + SIGNATURE)
        mail.expect("✓ Stretch, today: kept")

        clock.move_to(at(8, "18:00"))
        mail.expect("you did 1")
        clock.wait_for_jobs()  # a picture, or the word that it failed, comes after the report

    assert [each for each in map(text, mail.received) if "deliver" in each or "MEDIA:" in each] == []
    assert len(rig.model.turns()) == requests
