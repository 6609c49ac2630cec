"""The acceptance runner, with each story played on a store that `use_ledger` supplies.

Takes the runner's path, and then its arguments. A story that touches the ledger's file is played on the file.
"""

import runpy
import sys
from pathlib import Path

RUNNER = Path(sys.argv.pop(1)).resolve()
STORE = Path(__file__).resolve().parents[1] / "tests" / "support" / "released_store.py"
PLUGIN = "hermes_plugins.accountability_partner"
sys.path.insert(0, str(RUNNER.parent))
sys.dont_write_bytecode = True

import stage  # noqa: E402


class NeedsTheFile(Exception):
    pass


class StageOnAStore(stage.Stage):
    def __init__(self, *args, **settings):
        super().__init__(*args, **settings)
        store = runpy.run_path(str(STORE))["MemoryStore"]()
        sys.modules[PLUGIN].use_ledger(lambda: store)

    @property
    def ledger(self):
        raise NeedsTheFile

    @ledger.setter
    def ledger(self, _):
        pass

    def restart(self):
        """The store holds objects of the plugin's classes, so those modules stay."""
        from hermes_cli.plugins import discover_plugins

        supplier = sys.modules[PLUGIN]._supplier
        self.histories.clear()
        discover_plugins(force=True)
        sys.modules[PLUGIN].use_ledger(supplier)


def on_a_store(story):
    sys.modules["accountability_partner"] = sys.modules[PLUGIN]
    sys.modules["accountability_partner.records"] = sys.modules[f"{PLUGIN}.records"]
    story.__globals__["Stage"] = StageOnAStore
    return story()


def play(story, isolated=stage.isolated):
    failure = isolated(on_a_store, story)
    return isolated(story) if NeedsTheFile.__name__ in (failure or "") else failure


stage.isolated = play
runpy.run_path(str(RUNNER), run_name="__main__")
