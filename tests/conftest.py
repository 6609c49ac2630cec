"""Loads the repository root as `accountability_partner`, whatever its folder is called."""

import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

TESTS = Path(__file__).resolve().parent
sys.path.insert(0, str(TESTS))

from support import package  # noqa: E402

# Hermes reads its home on import, so this comes first.
_scratch = tempfile.TemporaryDirectory()
os.environ.update(HOME=_scratch.name, HERMES_HOME=_scratch.name)
package.load()
pytest.register_assert_rewrite("support.world", "support.rig")

from support.world import World  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class _RootIsNoPackage:
    """Or pytest would import the root's __init__.py a second time, under its folder's name."""

    def pytest_collect_directory(self, path, parent):
        return pytest.Dir.from_parent(parent, path=path) if path == package.ROOT else None


def pytest_configure(config):
    config.pluginmanager.register(_RootIsNoPackage())


@pytest.fixture
def make_world(tmp_path):
    worlds = []

    def make(**options):
        worlds.append(World(tmp_path / f"home-{len(worlds)}", **options))
        return worlds[-1]

    yield make
    for world in reversed(worlds):
        world.close()


@pytest.fixture
def world(make_world):
    return make_world()
