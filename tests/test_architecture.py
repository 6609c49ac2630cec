"""The rules of docs/architecture.md."""

import ast
import re
import tomllib
from graphlib import TopologicalSorter

import pytest

from support.package import NAME, ROOT, shipped_files

STORED = {"errors", "values", "terms", "records"}
CORE = STORED | {"core"}
PURE = CORE | {"language", "tooldata", "display", "quotes", "rules"}
BELOW_HANDLERS = PURE | {"blueprints", "storage", "state", "ledger", "flows", "transfer", "hermes"}
ENTRY_POINTS = {"tools", "hooks", "commands", "cli"}

# What each folder, and each module at the root, may import.
GRAPH = {
    "errors": set(),
    "values": {"errors"},
    "terms": {"values"},
    "records": {"terms", "values"},
    "core": STORED,
    **dict.fromkeys(("blueprints", "display"), CORE),
    **dict.fromkeys(("language", "tooldata", "storage"), CORE | {"display"}),
    "quotes": CORE | {"language"},
    "rules": CORE | {"display", "language", "tooldata"},
    "state": CORE,
    "ledger": CORE | {"display", "storage", "state"},
    "flows": PURE | {"ledger", "state"},
    "transfer": CORE | {"state", "language", "display", "flows", "storage"},
    "hermes": CORE | {"blueprints", "display", "storage"},
    "handlers": BELOW_HANDLERS,
    **dict.fromkeys(ENTRY_POINTS, BELOW_HANDLERS | {"handlers"}),
    "companions": BELOW_HANDLERS | {"handlers"},
    "dashboard": BELOW_HANDLERS | {"handlers", "companions"},
    "wiring": CORE | {"blueprints", "ledger", "hermes", "handlers"},
    "__init__": {"ledger", "wiring"},
}
# Each part of flows/ imports only those after it.
FLOWS = [
    "agent_tasks", "word_check", "answers", "checkin", "preferences", "proof", "invited", "views", "days",
    "promises", "outbox", "money", "proposals", "owner", "grants", "people", "disputes", "calendars",
    "histories", "context",
]  # fmt: skip
HERMES = {"hermes_cli", "hermes_constants", "hermes_time", "gateway", "tools", "cron", "agent", "run_agent"}
SOURCE = {
    path.relative_to(ROOT).with_suffix("").parts: path.read_text()
    for path in shipped_files()
    if path.suffix == ".py" and path.parent.name != "scripts"
}

each_module = pytest.mark.parametrize("module", sorted(SOURCE), ids="/".join)


def own_imports(module):
    """Each as the path of a module."""
    for node in ast.walk(ast.parse(SOURCE[module])):
        if isinstance(node, ast.ImportFrom) and node.level:
            path = (*module[: -node.level], *(node.module.split(".") if node.module else ()))
            for alias in node.names:
                options = ((*path, alias.name), (*path, alias.name, "__init__"), path, (*path, "__init__"))
                yield next(each for each in options if each in SOURCE)


def outside_imports(module):
    for node in ast.walk(ast.parse(SOURCE[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_the_root_is_small_and_every_folder_is_in_the_graph():
    assert sum(len(module) == 1 for module in SOURCE) <= 14
    assert {module[0] for module in SOURCE} == set(GRAPH)


def test_the_graph_has_no_cycle():
    seen = set()
    for name, below in GRAPH.items():
        assert below <= seen, name
        seen.add(name)


def test_no_module_is_in_a_cycle_not_even_for_its_types():
    TopologicalSorter({module: set(own_imports(module)) - {module} for module in SOURCE}).prepare()


def test_each_part_of_flows_imports_only_those_after_it():
    modules = [module for module in SOURCE if module[0] == "flows" and module[1] != "__init__"]
    assert {module[1] for module in modules} == set(FLOWS)
    upward = [
        (module, each)
        for module in modules
        for each in own_imports(module)
        if each[0] == "flows" and FLOWS.index(each[1]) < FLOWS.index(module[1])
    ]
    assert upward == []


def test_the_wheel_holds_every_package():
    packages = {".".join((NAME, *module[:-1])) for module in SOURCE if module[-1] == "__init__"}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert packages <= set(project["tool"]["setuptools"]["packages"])


@each_module
def test_imports_follow_the_graph(module):
    assert {each[0] for each in own_imports(module)} <= GRAPH[module[0]] | {module[0]}
    # Hermes loads dashboard/api.py outside the package, where it has no other way to the plugin.
    may_import_hermes = module[0] == "hermes" or module == ("dashboard", "api")
    assert may_import_hermes or HERMES.isdisjoint(outside_imports(module))


@each_module
def test_files_the_clock_and_sql_stay_in_their_layers(module):
    source = SOURCE[module]
    if module[0] in PURE and not {"vocabulary", "catalogue"} & set(module):
        assert {"os", "pathlib", "sqlite3", "time"}.isdisjoint(outside_imports(module))
        assert not re.search(r"\.now\(|\.today\(", source)
    assert module[0] in ("ledger", "storage", "companions") or not re.search("SELECT |INSERT ", source)


@each_module
def test_nothing_opens_a_connection_or_a_shell_and_only_the_host_a_thread(module):
    assert {"socket", "subprocess", "http", "urllib", "httpx", "requests"}.isdisjoint(outside_imports(module))
    assert not re.search(r"\beval\(|\bexec\(", SOURCE[module])
    assert module[0] == "hermes" or "Thread" not in SOURCE[module]
    assert module == ("__init__",) or not re.search(r"^\s+global ", SOURCE[module], re.M)
