"""Prints a week of messages in one language, for someone who checks its translation."""

import sys
import tempfile
from pathlib import Path

from support import package

with tempfile.TemporaryDirectory() as home:
    package.use_environment(HERMES_HOME=home)  # Hermes reads it on import
    package.load()
    from support.week import Week
    from support.world import World

    language = sys.argv[1]
    with World(Path(home, "week"), language=language, planner=True, reader=False, pay_after="12h") as world:
        for who, text in Week(world, language).play().lines:
            print(f"{who:>10}  " + text.replace("\n", f"\n{'':12}"))
