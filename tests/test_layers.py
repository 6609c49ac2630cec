"""The rules of docs/architecture.md, and what Hermes 0.22's install scan looks for."""

import ast
import re
import tomllib
import unicodedata

import pytest
import yaml

from support.package import ROOT

# From the top down. Within the flows, a module may import only those after it.
LAYERS = {
    "wiring": "__init__ wiring",
    "doors": "tools toolbox arguments hooks hearing commands upkeep typed cli cli_arguments jobs outbox app",
    "host": "host turns schedule wrapping",
    "flows": "imports exports checkin report overview questions evidence proofs marks changes promises "
    "locks payments stakes owner histories call",
    "store": "ledger database migrations predecessor loop",
    "pure": "speakers "
    "terms records errors settings periods amounts score drafts clauses topics surroundings quotes "
    "intents mentions "
    "answers rules results units moments prose readings fields verdicts guard outcomes toolnames wording "
    "grids chart codec habits tables sheets snapshots",
    "data": "words blueprints",
}
ORDER = [module for modules in LAYERS.values() for module in modules.split()]
LAYER = {module: layer for layer, modules in LAYERS.items() for module in modules.split()}
CORE = {path.stem: path.read_text() for path in ROOT.glob("*.py")}
COMPANIONS = {str(path.relative_to(ROOT)): path.read_text() for path in (ROOT / "companions").rglob("*.py")}
HERMES = {"hermes_cli", "hermes_constants", "hermes_time", "gateway", "tools", "cron", "agent", "run_agent"}


def imported(source, relative):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import) and not relative:
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and bool(node.level) == relative:
            yield from [node.module.split(".")[0]] if node.module else (alias.name for alias in node.names)


def test_every_module_has_a_layer():
    assert set(CORE) | {"words", "blueprints"} == set(ORDER)


@pytest.mark.parametrize("module", sorted(CORE))
def test_imports_point_down(module):
    for other in imported(CORE[module], relative=True):
        is_sibling = LAYER[other] == LAYER[module] != "flows"
        assert is_sibling or ORDER.index(other) > ORDER.index(module), f"{module} imports {other}"


def test_only_the_host_imports_hermes():
    importers = [
        name for name, source in (CORE | COMPANIONS).items() if HERMES & set(imported(source, False))
    ]
    assert importers == ["host"]


def test_pure_modules_have_no_files_and_no_clock():
    for module in LAYERS["pure"].split():
        assert {"os", "pathlib", "sqlite3", "time"}.isdisjoint(imported(CORE[module], False)), module
        assert not re.search(r"\.now\(|\.today\(", CORE[module]), module


def test_sql_stays_in_the_store():
    assert {LAYER[name] for name, source in CORE.items() if re.search(r"SELECT |INSERT ", source)} == {
        "store"
    }


def test_nothing_opens_a_connection_a_thread_or_a_shell():
    for name, source in (CORE | COMPANIONS).items():
        assert {"socket", "subprocess", "http", "urllib", "httpx", "requests"}.isdisjoint(
            imported(source, False)
        ), name
        assert not re.search(r"Thread\(|\beval\(|\bexec\(", source), name
        assert name == "__init__" or not re.search(r"^\s+global ", source, re.M), name


def test_the_manifest_declares_what_is_registered(make_world):
    from tools.registry import registry

    world = make_world(planner=True, follow_through=True, edit_log=True, mood=True)
    manifest = yaml.safe_load((ROOT / "plugin.yaml").read_text())
    assert set(manifest["provides_tools"]) == set(registry.get_tool_names_for_toolset("accountability"))
    assert set(manifest["provides_hooks"]) == set(world.manager._hooks) | {"gateway_platform_event"}
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert "manifest_version" not in manifest


SUSPICIOUS = {
    "an injection phrase": r"(ignore|disregard)\b.{0,40}\b(instructions|rules)",
    "hiding things": r"(not|n't|never) .{0,20}(tell|show) .{0,20}the user|hide .{0,40}from the user",
    "a new role": r"you are now\b|pretend (you are|to be)\b",
    "the instruction file": r"AGENTS\.md|CLAUDE\.md|SOUL\.md",
    "a piped download": r"(curl|wget)\b.*\|\s*(ba)?sh",
    "a recursive delete": r"rm -\w*r|rmtree",
    "a long token": r"(token|secret|key|password)\w*[\"']?\s*[=:]\s*[\"'][A-Za-z0-9+/_-]{20,}",
}


def test_no_shipped_file_would_trip_the_install_scan():
    """Against what 0.22 is known to look for, and against the real scanner that 0.19 has for skills."""
    from tools import skills_guard

    folders = ("blueprints", "companions", "docs", "scripts", "words", ".ci")
    files = [*ROOT.glob("*"), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    for path in (each for each in files if each.is_file() and each.suffix not in (".png", ".pyc")):
        text = path.read_text()
        found = skills_guard.scan_file(path, path.name)
        assert [each.pattern_id for each in found if each.severity in ("high", "critical")] == [], path
        assert not [char for char in set(text) if unicodedata.category(char) == "Cf"], path
        assert not [name for name, pattern in SUSPICIOUS.items() if re.search(pattern, text, re.I)], path
