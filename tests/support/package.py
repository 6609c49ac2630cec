import importlib.util
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NAME = "accountability_partner"

_UNSHIPPED = re.compile(r"\..*|tests|build|dist|node_modules|.*\.egg-info|__pycache__")


def load():
    # With the root on the path, its tools.py would hide Hermes's `tools`.
    sys.path[:] = [entry for entry in sys.path if Path(entry or ".").resolve() != ROOT]
    if NAME not in sys.modules:
        spec = importlib.util.spec_from_file_location(
            NAME, ROOT / "__init__.py", submodule_search_locations=[str(ROOT)]
        )
        sys.modules[NAME] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[NAME])
    return sys.modules[NAME]


def shipped_files():
    """Every file of the checkout but the tests and what tools leave behind."""
    for folder, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if name == ".ci" or not _UNSHIPPED.fullmatch(name)]
        yield from (Path(folder, name) for name in names if name != ".git")


def use_environment(only=None, **more):
    """For a script that runs Hermes in its own process. `only` replaces the whole environment."""
    if only is not None:
        os.environ.clear()
    os.environ.update(only or {}, **more)
