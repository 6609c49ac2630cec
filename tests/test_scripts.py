"""The scripts that the docs name, which no other test starts."""

import os
import subprocess
import sys

import pytest

from support.package import ROOT


@pytest.mark.parametrize(
    ("script", "argument", "printed"), [("benchmark.py", "no_such_part", ""), ("read_week.py", "es", "racha")]
)
def test_it_starts_outside_pytest(tmp_path, script, argument, printed):
    done = subprocess.run(
        [sys.executable, ROOT / "scripts" / script, argument],
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert printed in done.stdout
