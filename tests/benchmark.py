"""The plugin's cost, beside bare SQLite on the same history. It makes all of its own files."""

import json
import os
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
import tracemalloc
from datetime import date, timedelta
from pathlib import Path

from support import files, package
from support.rig import Rig
from support.world import OWNER, WALLET, World, mcp

LOAD = "import run_agent; from hermes_cli import plugins; plugins.discover_plugins()"
STAKE = {"consequence": "send $5 to Oxfam", "enforcer": WALLET, "max_amount": 5, "pay_to": "Oxfam"}


def median_ms(work, times):
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        samples.append(1000 * (time.perf_counter() - start))
    return statistics.median(samples)


def ledger_costs(folder, promises, days):
    bare = files.predecessor(folder / "bare.db", promises, days, **STAKE)
    db = sqlite3.connect(bare)
    db.execute("CREATE UNIQUE INDEX by_day ON reports (promise_id, day)")
    with World(folder) as world:
        world.data.mkdir(parents=True)
        shutil.copy(bare, world.ledger_file)
        assert world.rows()[1]["streak"] == days
        ids, nights = world.say("hello").ids, (date(2026, 3, 2) + timedelta(n) for n in range(99))
        one_row = "SELECT kept FROM reports WHERE promise_id = 1 AND day = '2026-03-01'"
        message = {"user_message": "what is the weather like", "platform": "telegram", "sender_id": OWNER}
        return {
            "read": median_ms(lambda: db.execute(one_row).fetchone(), 2000),
            "scan": median_ms(lambda: db.execute("SELECT * FROM reports").fetchall(), 9),
            "tool": median_ms(lambda: world.hook("pre_tool_call", tool_name="search", args={}, **ids), 2000),
            "message": median_ms(lambda: world.hook("pre_llm_call", **message, **ids), 2000),
            "list": median_ms(lambda: world.type("/promises"), 9),
            "night": median_ms(lambda: world.night(str(next(nights)), "all done"), 15),
        }


def ledgers(folder):
    sizes = [(10, 365), (10, 3650), (100, 365)]
    year, decade, many = (ledger_costs(folder / f"{size[0]}-{size[1]}", *size) for size in sizes)
    for name, costs, part, base in [
        ("List, 10 promises, 10 years", decade, "list", "scan"),
        ("Night, 10 promises, 10 years", decade, "night", "scan"),
        ("Unrelated tool call, 100 promises", many, "tool", "read"),
        ("Ordinary message, 100 promises", many, "message", "read"),
    ]:
        print(f"{name}: {costs[part]:.3f} ms, {costs[part] / costs[base]:.2f} bare {base}s")
    print(f"Night at 10 years, against 1 year: {decade['night'] / year['night']:.2f}")


def growth(folder):
    from accountability_partner import quotes, rules, tools, verdicts
    from accountability_partner.periods import Calendar, Span

    schemas = json.dumps([each.schema() for each in tools.TOOLS], separators=(",", ":"))
    print(f"Tool schemas: {len(schemas) / 1000:.1f} kB")
    for scale in (1, 10):
        with World(folder / f"growth-{scale}") as world:
            text, day = "went to the gym, " * 5900 * scale, date(2026, 3, 2)
            result = mcp(
                [{"id": n, "start": "2026-03-02T10:00:00Z", "minutes": 1} for n in range(7000 * scale)]
            )
            window = verdicts.Window(Span(day, day), Calendar(world.zone), True)
            rule, path = (
                rules.parse("sum(minutes) >= 30"),
                files.plain_csv(world.home / "in.csv", 10 * scale, 1000),
            )
            for name, work, args in [
                (f"Quote in a {len(text) / 1e6:.1f} MB message", quotes.contains, (text, "the pool")),
                (
                    f"Rule on a {len(result) / 1e6:.1f} MB result",
                    verdicts.judge,
                    (rule, result, window, world.app.vocabulary),
                ),
                (f"Import of {10_000 * scale:,} rows", world.type, (f"/promises import {path}",)),
            ]:
                print(f"{name}: {median_ms(lambda work=work, args=args: work(*args), 1):.0f} ms")


def memory_and_mood(folder):
    with World(folder / "memory") as world:
        world.promise()
        tracemalloc.start()
        for number in range(10_000):
            world.say("hello " * 50, session=str(number)).outside("search", {}, mcp(f"{number} " * 10_000))
        print(f"Memory after 10,000 conversations: {tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB")
        tracemalloc.stop()
    with World(folder / "mood", mood=True) as world:
        ids, mood = world.say("hello").ids, world.manager._hooks["pre_llm_call"][-1]
        print(f"Mood, when nothing changes: {median_ms(lambda: mood(**ids), 2000):.3f} ms")


def start(folder):
    """From starting `hermes chat` to its first model request; then its loading alone."""
    rig = Rig(folder / "start")
    rig.install()
    with_plugin = (rig.home / "config.yaml").read_text()
    asked, answer, samples = [], rig.model.answer, {with_plugin: [], json.dumps(rig.config): []}
    rig.model.answer = lambda request: asked.append(time.perf_counter()) or answer(request)
    for _ in range(8):
        for config, times in samples.items():
            (rig.home / "config.yaml").write_text(config)
            asked.clear()
            began = time.perf_counter()
            rig.ask("hello")
            times.append(asked[0] - began)
    on, off = (statistics.median(times[1:]) for times in samples.values())
    print(f"Hermes's start: {off:.2f} s without the plugin, {on:.2f} s with it ({on / off - 1:+.1%})")
    loads = {config: [] for config in samples}
    for _ in range(9):
        for config, times in loads.items():
            (rig.home / "config.yaml").write_text(config)
            times.append(median_ms(lambda: rig.run(sys.executable, "-c", LOAD), 1))
    on, off = map(statistics.median, loads.values())
    print(f"Loading Hermes's agent and plugins: {off:.0f} ms without, {on:.0f} ms with ({on / off - 1:+.1%})")
    (rig.home / "config.yaml").write_text(with_plugin)
    rig.hermes("promises", "setup")
    print(f"Gate script, with nothing to do: {median_ms(lambda: rig.script('errands'), 5):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, HERMES_HOME=scratch)
        package.load()
        for measure in (ledgers, growth, memory_and_mood, start):
            measure(Path(scratch))
