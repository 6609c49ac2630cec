"""scripts/demo.py, in which Hermes's own scheduler runs each job as the clock reaches it."""

import os
import re
import subprocess
import sys

import pytest

from support.package import ROOT
from support.rig import IS_022

pytestmark = [pytest.mark.hermes, pytest.mark.skipif(IS_022, reason="the demo is for official Hermes")]


def test_the_demo_tells_its_week_and_prints_nothing_else(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "scripts" / "demo.py"],
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert not re.search(f"(?i)warning:|⚠|cronjob|{re.escape(str(tmp_path))}", done.stdout)
    assert re.findall(r"day (\S+)\n +to Sam  Check-in for", done.stdout) == ["21:00"] * 7
    assert "Tom disputes Stretch on Sat, Mar 7" in done.stdout
    assert done.stdout.endswith("The wallet's own log: $20 to GiveDirectly\n")
