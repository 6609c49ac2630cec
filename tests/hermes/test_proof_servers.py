"""The recipes for a calendar and a daily note, through the real gateway, Radicale and their MCP servers."""

from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from http.client import HTTPConnection
from zoneinfo import ZoneInfo

import pytest

from support.package import ROOT
from support.recipes import RECIPES
from support.rig import free_port, serving

SERVERS = ROOT / ".venv-servers" / "node_modules" / ".bin"
RADICALE = ROOT / ".venv-radicale" / "bin" / "radicale"

pytestmark = [
    pytest.mark.hermes,
    pytest.mark.skipif(not SERVERS.exists(), reason="needs scripts/test --servers"),
]


def event(title, start, *more):
    times = [
        f"DT{name}:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}"
        for name, at in [("START", start), ("END", start + timedelta(minutes=45))]
    ]
    lines = ["BEGIN:VEVENT", f"UID:{title}", f"SUMMARY:{title}", *times, *more, "END:VEVENT"]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", *lines, "END:VCALENDAR", ""])


@pytest.fixture
def calendar(rig):
    """With piano this morning, and a choir that has met each day since last week."""
    port, morning = (
        free_port(),
        datetime.combine(datetime.now(ZoneInfo(rig.zone)), time(9), ZoneInfo(rig.zone)),
    )
    options = ["--auth-type", "none", "--storage-filesystem-folder", rig.folder / "radicale"]
    with serving(
        [RADICALE, "--config", "", "--server-hosts", f"127.0.0.1:{port}", *options],
        port,
        rig.folder / "radicale.log",
    ):
        for method, path, body in [
            ("PROPFIND", "/you/", None),
            ("MKCALENDAR", "/you/calendar/", None),
            ("PUT", "/you/calendar/piano.ics", event("Piano", morning)),
            (
                "PUT",
                "/you/calendar/choir.ics",
                event("Choir", morning - timedelta(days=7), "RRULE:FREQ=DAILY"),
            ),
        ]:
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request(method, path, body, {"Authorization": "Basic eW91Ong="})  # you:x
                assert connection.getresponse().status < 300
        env = {
            "CALDAV_BASE_URL": f"http://127.0.0.1:{port}",
            "CALDAV_USERNAME": "you",
            "CALDAV_PASSWORD": "x",
        }
        rig.config["mcp_servers"]["calendar"] = {
            "command": str(SERVERS / "caldav-mcp"),
            "args": [],
            "env": env,
        }
        yield


def test_an_event_and_a_ticked_box_prove_their_days_and_a_repeating_event_is_no_miss(rig, calendar):
    (notes := rig.folder / "notes").mkdir()
    (notes / f"{datetime.now(ZoneInfo(rig.zone)):%F}.md").write_text("# Today\n- [x] Floss\n- [ ] Taxes\n")
    rig.config["mcp_servers"]["files"] = {
        "command": str(SERVERS / "mcp-server-filesystem"),
        "args": [str(notes)],
    }
    rig.install(reader=False)
    piano, note = RECIPES["CalDAV"].terms, RECIPES["Daily note"].terms
    promises = {
        "Piano": piano,
        "Choir": piano | {"rule": piano["rule"].replace("piano", "choir"), "data_decides": True},
        "Floss": note | {"proof_args": {"path": f"{notes}/{{date}}.md"}},
    }
    with rig.gateway() as chat:
        rig.talk("hello", "Hello.", until="Hello.")  # by now the servers are connected
        rig.talk("/promises allow mcp__files__write_file", until="it can run or change things")
        assert "does not say" not in rig.talk(f"/promises allow {note['proof_tool']}", until="I may now call")
        assert "does not say" in rig.talk(f"/promises allow {piano['proof_tool']}", until="I may now call")
        for number, (what, terms) in enumerate(promises.items(), 1):
            add = terms | {"what": what, "cadence": "daily", "user_quote": what}
            rig.talk(f"{what} daily", ("promise_add", add), "One moment.", until="Try it?")
            rig.talk("yes", "Here it is.", until="Save this promise")
            rig.talk("yes", "Done.", until=f"Saved #{number}")
        rig.make_due("Nightly check-in")
        message = chat.expect("Check-in for")
    assert "✓ Piano: title Piano, 45 minutes in calendar" in message and "✓ Floss" in message
    assert "1. Choir: kept? (no data from calendar" in message
