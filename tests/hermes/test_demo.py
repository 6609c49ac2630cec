"""scripts/demo.py, in which Hermes's own scheduler runs each job as the clock reaches it."""

import os
import re
import subprocess
import sys

import pytest

from support.package import ROOT
from support.rig import IS_022

pytestmark = [pytest.mark.hermes, pytest.mark.skipif(IS_022, reason="the demo is for official Hermes")]


def test_the_demo_tells_its_days_and_prints_nothing_else(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "scripts" / "demo.py"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert not re.search(f"(?i)warning:|⚠|cronjob|{re.escape(str(tmp_path))}", done.stdout)
    assert re.findall(r"day (\S+)\n +to Sam  Check-in for", done.stdout) == ["21:00"] * 3
    assert len(done.stdout.splitlines()) < 150
    for shown in ("It will be carried out tomorrow at 09:00", "⏰ Invoice: done by 15:00?", "Sam  sí"):
        assert shown in " ".join(done.stdout.split("\n" + " " * 12))
    assert "Tom disputes Stretch on Sat, Mar 7" in done.stdout
    assert done.stdout.endswith("The wallet's own log: $20 to GiveDirectly\n")
