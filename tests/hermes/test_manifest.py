"""plugin.yaml against what is really registered."""

import tomllib

import yaml

from support.package import ROOT
from support.rig import IS_022


def test_the_manifest_declares_what_is_registered(make_world):
    from tools.registry import registry

    world = make_world(planner=True, follow_through=True, edit_log=True, mood=True)
    only_on_022 = set() if IS_022 else {"gateway_platform_event"}
    manifest = yaml.safe_load((ROOT / "plugin.yaml").read_text())
    assert set(manifest["provides_tools"]) == set(registry.get_tool_names_for_toolset("accountability"))
    assert set(manifest["provides_hooks"]) == set(world.manager._hooks) | only_on_022
    assert set(manifest["provides_middleware"]) == set(world.manager._middleware)
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert "manifest_version" not in manifest


def test_the_settings_page_has_every_setting_with_its_default(world):
    schema = yaml.safe_load((ROOT / "plugin.yaml").read_text())["config_schema"]
    known = world.app.host.known_settings
    shown = {name: known[name].read(about["default"]) for name, about in schema.items()}
    assert shown == {name: each.default for name, each in known.items()}
