"""Opens the Promises tab on made-up history, in a throwaway home."""

import logging
import signal
import sys
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

from support import dashboard
from support.rig import Rig


def fill(rig):
    with dashboard.world_of(rig) as world:
        from support import made_up  # it imports the plugin, which the world has now loaded

        made_up.write(world.app)
        made_up.write_goals(world)


def main():
    print("Starting official Hermes 0.19 in a throwaway home, with made-up history.", flush=True)
    logging.disable(logging.CRITICAL)
    # So that the dashboard is stopped however this ends.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        rig = Rig(Path(folder))
        rig.install(monthly_cap="100 USD", planner=True)
        fill(rig)
        with dashboard.serve(rig) as address:
            print(f"The tab is at {address}/promises (Ctrl-C ends it).", flush=True)
            webbrowser.open(f"{address}/promises")
            signal.pause()


if __name__ == "__main__":
    main()
