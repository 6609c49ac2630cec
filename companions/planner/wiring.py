"""Joins the planner to the core's handlers, jobs and hooks. planner.toml says which."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from ...core.messages import LastQuestion, Message
from ...core.notices import Notice
from ...core.planner.items import Card, Goal
from ...core.reports import Heading
from ...core.settings import Settings
from ...core.speakers import Role, Speaker
from ...display.planner import view_text, why_text
from ...errors import Refused, Unavailable
from ...flows.context import Context
from ...flows.outbox.last_question import Reply
from ...handlers.app import App, log
from ...handlers.commands import parsing
from ...handlers.tool_calls import runner
from ...hermes.cron_jobs import Job
from . import card_answers, cards, command, goals, jobs, model_notes, pulse, timetable, tools, views
from .store import store_of

_MOST_CONVERSATIONS = 100


class Planner:
    def __init__(self, app: App) -> None:
        self._app = app
        self._tools = {tool.name: tool for tool in tools.TOOLS}
        self._goals_told: dict[str, int] = {}  # by conversation, a hash of the goals that its model knows
        self.command = parsing.simple(app, "/planner", command.run)

    def schemas(self) -> list[dict[str, Any]]:
        return [tool.schema() for tool in tools.TOOLS]

    def tool(self, name: str, args: object, **about: object) -> str:
        return runner.handle(self._app, self._tools[name], args, **about)

    def view(self, name: str, number: int | None) -> None:
        """`hermes planner`. An agent can run it, so it only reads."""
        try:
            context = self._app.context(Speaker(Role.JOB))
            if name == "why":
                print(why_text.why(views.why(context, number), context.render()))
            elif name == "brief":
                print(
                    "\n".join(view_text.brief(views.brief(context), context.render()))
                    or view_text.nothing_today()
                )
            else:
                print("\n".join(view_text.tracked(views.tracked(context), context.render())))
        except (Refused, OverflowError) as error:
            sys.exit(str(error))

    def headings(self, context: Context) -> list[Heading]:
        try:
            return goals.headings(context)
        except Unavailable:  # a damaged planner must not cost the week its report
            return []

    def under_a_reminder(self, context: Context, promise: int) -> str:
        try:
            return pulse.under_a_reminder(context, promise)
        except Unavailable:  # nor a promise its reminder
            return ""

    # Cards

    def claims(self, context: Context, reply: Reply, holder: LastQuestion) -> bool:
        try:
            return bool(card_answers.find(context, reply, holder))
        except Unavailable:  # a damaged planner must not cost a check-in its answer
            return False

    def take(self, context: Context, reply: Reply, holder: LastQuestion) -> list[Notice]:
        return card_answers.take(context, reply, holder)

    def is_open(self, context: Context, subject: str) -> bool:
        return any(str(card.id) == subject for card in store_of(context).open(Card))

    def press(self, context: Context, subject: str, choice: str) -> list[Notice]:
        if choice not in cards.ANSWERS:
            return []
        return [cards.settle(context, int(subject), choice)]

    def react(self, account: str, emoji: str) -> None:
        card_answers.react(self._app.context(Speaker(Role.PERSON, account)), emoji)

    # Jobs

    def jobs(self, chosen: Settings) -> Iterator[Job]:
        return jobs.wanted(chosen)

    def run_job(self, key: str, context: Context) -> Message | str:
        return jobs.run(key, context)

    def next_due(self, _: str, context: Context) -> datetime:
        return timetable.next_due(context)

    def observe(self, context: Context, told: Sequence[Notice]) -> list[Notice]:
        if not jobs.schedules_something(told):
            return []
        return jobs.set_up(self._app, context, self._app.host.chats.turn_chat())

    # Hooks

    def on_session_start(self, **_: object) -> None:
        try:
            self._app.move_jobs(self._app.host.settings())
        except Exception:
            log.exception("The planner's jobs were not checked")

    def pre_llm_call(
        self, session_id: object = "", task_id: object = "", is_first_turn: object = False, **_: object
    ) -> dict[str, str] | None:
        if (turn := self._app.turn(session_id, task_id)) is None or not turn.is_owner:
            return None
        try:
            context = self._app.context_in(turn)
            if not context.is_own_chat:
                return {"context": model_notes.GUIDE} if is_first_turn else None
            if not turn.is_answer:
                self._app.tell(context, card_answers.doubt(context, turn.words or ""), turn)
            has_news = self._has_news_of_goals(context, turn.session)
            is_first = bool(is_first_turn)
            note = model_notes.for_turn(context, with_guide=is_first, with_goals=has_news or is_first)
        except Unavailable:
            return None
        return {"context": note} if note else None

    def _has_news_of_goals(self, context: Context, session: str) -> bool:
        now = hash(
            tuple((each.id, each.text, each.status, each.goal) for each in store_of(context).open(Goal))
        )
        known, self._goals_told[session] = self._goals_told.pop(session, None), now
        if len(self._goals_told) > _MOST_CONVERSATIONS:
            self._goals_told.pop(next(iter(self._goals_told)), None)
        return known != now


def load(app: App) -> Planner:
    return Planner(app)
