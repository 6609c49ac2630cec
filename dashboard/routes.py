"""The tab's routes. Hermes checks the dashboard's token before any of them runs."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, status
from pydantic import BaseModel, ConfigDict, Field

from ..core.speakers import Role, Speaker
from ..display import admin_text, catalogue, tab_labels, tab_text, wording
from ..errors import Refused, Unavailable
from ..flows import histories, owner
from ..flows.answers import clicks
from ..flows.context import Context
from ..flows.days import answering
from ..flows.days.recording import Marking
from ..flows.views import overview, spending, years
from ..handlers import job_repair
from ..handlers.app import App, log
from ..records import Item, Mark
from ..terms import MAX_TEXT
from ..values.periods import YEARS
from . import money_page, promise_page, today_page
from .days import Json

_REPLIES_KEPT = 100


class Click(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: int
    day: date = Field(ge=date(YEARS[0], 1, 1), le=date(YEARS[-1], 12, 31))
    agreed: str | None = None  # the question that the owner has said yes to
    key: str | None = Field(None, max_length=64)  # the same when a click is sent again


class Answer(Click):
    mark: Literal["kept", "missed", "off"] | None = None
    amount: str | None = None  # as it was typed
    adds: bool = False  # the amount goes on top of the day's
    note: str | None = Field(None, max_length=MAX_TEXT)


def router(app: App) -> APIRouter:
    routes = APIRouter()
    replies: dict[str, Json] = {}  # by key, for a click whose reply was lost
    writing = threading.Lock()

    def write(click: Click, deed: Callable[[Context], clicks.Clicked]) -> Json:
        with writing, _writing(app) as context:
            if click.key in replies:
                return replies[click.key]
            outcome = deed(context)
            reply = {
                "ask": outcome.question,
                "saved": app.tell(context, outcome.notices),
                "can_undo": outcome.can_undo,
            }
            if click.key and not outcome.question:
                replies[click.key] = reply
                if len(replies) > _REPLIES_KEPT:
                    del replies[next(iter(replies))]
            return reply

    @routes.get("/words")
    def read_words() -> Json:
        with _answering(app):  # with no ledger, so that the tab can say that it is unreadable
            return {"language": catalogue.language(), "words": tab_labels.by_name()}

    @routes.get("/overview")
    def read_overview() -> Json:
        with _reading(app) as context:
            return today_page.of(context, overview.listing(context))

    @routes.get("/promises/{id}")
    def read_promise(id: int, back: Annotated[int, Query(ge=0, le=len(YEARS))] = 0) -> Json:
        with _reading(app) as context:
            return promise_page.of(years.of(context, id, back), context.today)

    @routes.get("/money")
    def read_money() -> Json:
        with _reading(app) as context:
            return money_page.of(spending.of(context), context.render())

    @routes.get("/goals")
    def read_goals() -> Json:
        with _reading(app) as context:
            if not context.settings.value("planner"):
                raise Refused(tab_text.planner_is_off())
            from . import goals_page

            return goals_page.of(context)

    @routes.post("/mark")
    def mark(answer: Answer) -> Json:
        return write(answer, lambda context: _take(context, answer))

    @routes.post("/clear")
    def clear(click: Click) -> Json:
        return write(click, lambda context: clicks.clear(context, Item(click.id, click.day), click.agreed))

    @routes.post("/undo")
    def undo(click: Click) -> Json:
        return write(click, lambda context: clicks.undo(context, Item(click.id, click.day), click.agreed))

    return routes


@contextmanager
def _reading(app: App) -> Iterator[Context]:
    """As `hermes promises` reads. A tab that was left open is no word from the owner."""
    with _answering(app):
        yield app.context(Speaker(Role.JOB))


@contextmanager
def _writing(app: App) -> Iterator[Context]:
    with _answering(app):
        if app.host.chats.is_agents_child:
            raise Refused(tab_text.started_by_an_agent())
        context = app.context(Speaker(Role.PERSON))
        if not owner.is_seen_lately(context.ledger.presence(), context.now):
            job_repair.restore_under_lock(app, context)
        yield context


@contextmanager
def _answering(app: App) -> Iterator[None]:
    """Not a FastAPI dependency, which runs in a context of its own and so cannot set the route's language."""
    with catalogue.speaking(app.host.language()), _errors_as_statuses():
        yield


@contextmanager
def _errors_as_statuses() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise HTTPException(status.HTTP_503_SERVICE_UNAVAILABLE, str(error)) from error
    except Refused as error:
        raise HTTPException(status.HTTP_409_CONFLICT, str(error)) from error
    except Exception as error:
        log.exception("A route of the dashboard failed")
        raise HTTPException(status.HTTP_500_INTERNAL_SERVER_ERROR, admin_text.broken()) from error


def _take(context: Context, answer: Answer) -> clicks.Clicked:
    note = wording.one_line(answer.note or "") or None
    marking = Marking(answer.id, answer.day, note=note)
    if answer.amount is not None and answer.mark != "off":
        return clicks.mark(context, _with_amount(context, marking, answer, answer.amount), answer.agreed)
    if answer.amount is None and answer.mark is not None:
        return clicks.mark(context, replace(marking, mark=Mark(answer.mark)), answer.agreed)
    if answer.amount is None and answer.note is not None:
        return clicks.note(context, Item(answer.id, answer.day), note)
    raise Refused(tab_text.mark_or_amount())


def _with_amount(context: Context, marking: Marking, answer: Answer, typed: str) -> Marking:
    """Beside a mark the number decides, and the mark says that no more will come."""
    promise = histories.find_open(context, answer.id)
    history = histories.since(context, promise, min(answer.day, context.today))
    return replace(
        marking,
        amount=answering.amount(promise, answer.day, typed),
        is_total=not answer.adds and clicks.takes_totals(history, answer.day),
        is_whole_day=answer.mark is not None,
    )
