"""The plugin's cost, beside bare SQLite on the same history. It makes all of its own files."""

import json
import multiprocessing
import resource
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
import tracemalloc
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from support import files, long_files, package
from support.rig import Rig
from support.tab import Tab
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
        tab = Tab(world)
        return {
            "overview": median_ms(lambda: tab.get("/overview"), 25),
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
    ratio = decade["overview"] / year["overview"]
    print(f"Dashboard overview at 10 years: {decade['overview']:.1f} ms, against 1 year: {ratio:.2f}")


def growth(folder):
    from accountability_partner import quotes, rules, tools
    from accountability_partner.core import conditions
    from accountability_partner.language import vocabulary
    from accountability_partner.values.periods import Calendar, Span

    schemas = json.dumps([each.schema() for each in tools.TOOLS], separators=(",", ":"))
    print(f"Tool schemas: {len(schemas) / 1000:.1f} kB")
    for scale in (1, 10):
        with World(folder / f"growth-{scale}") as world:
            text, day = "went to the gym, " * 5900 * scale, date(2026, 3, 2)
            result = mcp(
                [{"id": n, "start": "2026-03-02T10:00:00Z", "minutes": 1} for n in range(7000 * scale)]
            )
            window = rules.Window(Span(day, day), Calendar(world.zone), True)
            rule, path = (
                conditions.parse("sum(minutes) >= 30"),
                files.plain_csv(world.home / "in.csv", 10 * scale, 1000),
            )
            for name, work, args in [
                (f"Quote in a {len(text) / 1e6:.1f} MB message", quotes.contains, (text, "the pool")),
                (
                    f"Rule on a {len(result) / 1e6:.1f} MB result",
                    rules.judge,
                    (rule, result, window, vocabulary.load()),
                ),
                (f"Import of {10_000 * scale:,} rows", world.type, (f"/promises import {path}",)),
            ]:
                print(f"{name}: {median_ms(lambda work=work, args=args: work(*args), 1):.0f} ms")


def mapped_rule(_):
    """Beside `json.loads` of the same result, and of the JSON that Hermes wraps in it."""
    from support import maps

    first = datetime(2026, 3, 20, 6, tzinfo=UTC)
    rows = [
        {"id": n, "start": f"{first + timedelta(seconds=6 * n):%Y-%m-%dT%H:%M:%SZ}", "minutes": n % 977 / 10}
        for n in range(8400)
    ]
    result, rule = mcp(rows), maps.conditions.parse("sum(minutes) >= 30")
    proof_map, words = {"date": "start", "fields": {"minutes": "minutes"}}, maps.vocabulary.load()

    def judge(proof_map):
        assert maps.rules.judge(rule, result, maps.WINDOW, words, proof_map).verdict == "met"

    parsing = median_ms(lambda: json.loads(json.loads(result)["result"]), 15)
    mapped, guessed = median_ms(lambda: judge(proof_map), 15), median_ms(lambda: judge(None), 5)
    print(
        f"Rule on a {len(result) / 1e6:.1f} MB result: {mapped:.0f} ms with a map, {mapped / parsing:.1f} "
        f"times json.loads; guessed, {guessed / parsing:.0f} times"
    )


def imports(folder):
    """Each size goes five times into an empty ledger, in the plugin's real command."""
    for shape, write in long_files.WRITERS.items():
        paths = {rows: write(folder / f"{shape}-{rows}", rows) for rows in (3_000, 30_000)}
        samples = {rows: [] for rows in paths}
        # The sizes take turns, so that a slow spell of the machine falls on both.
        for run in range(5):
            for rows, path in paths.items():
                with World(folder / f"import-{shape}-{rows}-{run}") as world:
                    world.type("/promises")
                    began = time.perf_counter()
                    said = world.type(f"/promises import {path}")
                    samples[rows].append(time.perf_counter() - began)
                    assert said.startswith(("Imported", "Restored", "From")) and "Not used" not in said, said
        few, many = (statistics.median(times) for times in samples.values())
        print(f"Import, {shape}: 3,000 rows {few:.2f} s, 30,000 rows {many:.2f} s, {many / few:.1f} times")


def import_limits(folder):
    """Each in a process of its own, whose memory is all counted. An import that asks gets its yes."""

    def measure(name, path):
        with World(folder / f"limit-{name}") as world:
            began = time.perf_counter()
            if (said := world.type(f"/promises import {path}")).endswith("(yes/no)"):
                began, said = time.perf_counter(), world.type("/promises answer yes")
            seconds, listing = time.perf_counter() - began, median_ms(lambda: world.type("/promises"), 1)
            memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            result = f"next list {listing:.0f} ms" if world.rows() else "refused"
            print(f"Import, {name}: {seconds:.1f} s, {memory:.0f} MB, {result}: {said[:40]!r}", flush=True)

    def write_and_measure(shape, rows):
        path = folder / f"{shape}-{rows}"
        in_a_process(long_files.WRITERS[shape], path, rows)
        in_a_process(measure, f"{shape} of {rows:,} entries", path)

    for shape in long_files.WRITERS:
        for rows in (360_000, 450_000):
            write_and_measure(shape, rows)


def in_a_process(work, *args):
    child = multiprocessing.get_context("fork").Process(target=work, args=args)
    child.start()
    child.join()
    assert child.exitcode == 0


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
    idle_jobs(rig)


def idle_jobs(rig):
    """Whole processes, on a ledger with a promise and a reminder that is not yet due."""
    with World(rig.home, zone=rig.zone, start=datetime.now(UTC)) as world:
        world.provider.answer = {"acts": []}
        world.promise(remind_at=[f"{datetime.now(world.zone) + timedelta(hours=2):%H:%M}"])
    empty = median_ms(lambda: rig.run(sys.executable, "-c", ""), 15)
    for key in ("errands", "reminders"):
        rig.script(key)
        idle = median_ms(lambda key=key: rig.script(key), 15)
        print(f"The {key} script, with nothing to do: {idle:.0f} ms, {idle / empty:.1f} empty Pythons")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        package.use_environment(HOME=scratch, HERMES_HOME=scratch)
        package.load()
        # The first, while this process is still small.
        for measure in (import_limits, ledgers, growth, mapped_rule, imports, memory_and_mood, start):
            if measure.__name__ in sys.argv or len(sys.argv) == 1:
                measure(Path(scratch))
