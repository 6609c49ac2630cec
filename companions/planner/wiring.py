"""Joins the planner to the core's doors, jobs and hooks."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from ... import commands, jobs, schedule, settings, toolbox, wording
from ...app import App, log
from ...call import Call
from ...errors import Unavailable
from ...questions import Reply
from ...schedule import Job
from ...settings import Settings
from ...speakers import Role, Speaker
from . import cards, command, plans, pulse, times, tools, views
from .items import Event, Timed
from .plans import Desk
from .store import Store

BRIEF_PROMPT = (
    "Write the user's morning brief from the script output: a few short, friendly lines, the most "
    "pressing first, each naming the goal that it serves if it has one. Use only those facts, keep "
    "every number as it is, and call no tool."
)


class Planner:
    def __init__(self, app: App) -> None:
        self._app = app
        self._stores: dict[Path, Store] = {}

    def desk(self, call: Call) -> Desk:
        path = self._app.host.data_folder() / "planner.db"
        if path not in self._stores:
            self._stores.setdefault(path, Store(path))
        return Desk(call, self._stores[path])

    def claims(self, call: Call, reply: Reply) -> bool:
        try:
            return bool(cards.find_answer(self.desk(call), reply))
        except Unavailable:  # a damaged planner must not cost a check-in its answer
            return False

    def take(self, call: Call, reply: Reply) -> None:
        cards.take(self.desk(call), reply)

    def observe(self, call: Call) -> None:
        if call.changed:
            desk = self.desk(call)
            plans.attach_confirmed(desk)
            has_pulse = any("pulse" in job["script"] for job in schedule.installed(self._app.host))
            if not has_pulse and desk.store.open(Timed):
                call.lines.append("For the planner to send anything, type /promises setup in this chat.")

    def react(self, account: str, emoji: str) -> None:
        cards.react(self.desk(self._app.call(Speaker(Role.PERSON, account))), emoji)

    def pre_llm_call(
        self, session_id: object = "", task_id: object = "", is_first_turn: object = False, **_: object
    ) -> dict[str, str] | None:
        if (turn := self._app.turn(session_id, task_id)) is None or not turn.is_owner:
            return None
        try:
            desk = self.desk(self._app.call(turn.speaker))
            tree, due = views.tree(desk) if is_first_turn else [], views.due_now(desk)
            if not turn.is_answer and (hint := cards.hint(desk, turn.words or "")):
                turn.lines.append(hint)
        except Unavailable:
            return None
        guide = (
            "The planner_* tools (use Tool Search if they are not listed) keep goals, follow-ups, "
            "commitments and decisions."
        )
        lines = [guide] * bool(is_first_turn)
        lines += ["The user's goals:", *tree] * bool(tree) + ["Due in the planner:", *due] * bool(due)
        return {"context": wording.fit(lines)} if lines else None

    def on_session_start(self, **_: object) -> None:
        host = self._app.host
        try:
            if deliver := schedule.target(host):
                schedule.install(host, self._app.jobs(host.settings()), deliver, unpause=False)
        except Exception:
            log.exception("The planner's jobs were not checked")

    def pulse(self, call: Call) -> str:
        try:
            return pulse.beat(self.desk(call))
        except Unavailable:  # not every five minutes: the brief and /planner say so
            return ""

    def brief(self, call: Call) -> str:
        desk = self.desk(call)
        if not (facts := views.brief(desk)):
            return jobs.STAY_ASLEEP
        desk.store.log(
            Event(
                call.now,
                "The morning brief.",
                f"It is sent at brief_at, and had {wording.count(len(facts), 'fact')}.",
                None,
            )
        )
        return "\n".join(facts)


def register(app: App) -> None:
    planner, ctx = Planner(app), app.host.ctx
    for tool in tools.tools(planner.desk):
        app.host.add_tool(tool.schema(), partial(toolbox.handle, app, tool))
    handler = commands.simple(app, "/planner", lambda typed: command.run(planner.desk(typed.call), typed))
    ctx.register_command("planner", handler, "Your goals, follow-ups and decisions", "[help]")
    ctx.register_hook("pre_llm_call", planner.pre_llm_call)
    ctx.register_hook("on_session_start", planner.on_session_start)
    app.host.on_reaction(planner.react)
    app.claimants.append(planner)
    app.observers.append(planner.observe)
    app.job_makers.append(_jobs)
    app.job_runners |= {"pulse": planner.pulse, "morning-brief": planner.brief}


def _jobs(chosen: Settings) -> Iterator[Job]:
    minutes, often = (
        chosen.pulse_every // timedelta(minutes=1),
        settings.spell("pulse_every", chosen.pulse_every),
    )
    yield Job(
        "pulse",
        "Planner pulse",
        f"every {minutes}m",
        f"every {often}, if something is due",
        deliver=chosen.deliver,
    )
    if (clock := chosen.brief_at) is not None:
        if chosen.quiet_hours and times.is_quiet(clock, chosen.quiet_hours):
            clock = chosen.quiet_hours[1]
        yield Job(
            "morning-brief",
            "Morning brief",
            schedule.daily(clock),
            f"every day at {clock:%H:%M}",
            BRIEF_PROMPT,
            chosen.deliver,
        )
