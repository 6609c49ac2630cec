"""The tab's routes. Hermes checks the dashboard's token before any of them runs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, status
from pydantic import BaseModel, ConfigDict, Field

from ..core.speakers import Role, Speaker
from ..display import admin_text, tab_text, wording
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


class Click(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: int
    day: date = Field(ge=date(YEARS[0], 1, 1), le=date(YEARS[-1], 12, 31))
    agreed: str | None = None  # the question that the owner has said yes to


class Answer(Click):
    mark: Literal["kept", "missed", "off"] | None = None
    amount: str | None = None  # as it was typed
    note: str = Field("", max_length=MAX_TEXT)


def router(app: App) -> APIRouter:
    routes = APIRouter()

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
                raise Refused(tab_text.PLANNER_IS_OFF)
            from . import goals_page

            return goals_page.of(context)

    @routes.post("/mark")
    def mark(answer: Answer) -> Json:
        with _writing(app) as context:
            return _told(app, context, clicks.mark(context, _marking(context, answer), answer.agreed))

    @routes.post("/undo")
    def undo(click: Click) -> Json:
        with _writing(app) as context:
            return _told(app, context, clicks.undo(context, Item(click.id, click.day), click.agreed))

    return routes


@contextmanager
def _reading(app: App) -> Iterator[Context]:
    """As `hermes promises` reads. A tab that was left open is no word from the owner."""
    with _errors_as_statuses():
        yield app.context(Speaker(Role.JOB))


@contextmanager
def _writing(app: App) -> Iterator[Context]:
    with _errors_as_statuses():
        if app.host.chats.is_agents_child:
            raise Refused(tab_text.STARTED_BY_AN_AGENT)
        context = app.context(Speaker(Role.PERSON))
        if not owner.is_seen_lately(context.ledger.presence(), context.now):
            job_repair.restore_under_lock(app, context)
        yield context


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
        raise HTTPException(status.HTTP_500_INTERNAL_SERVER_ERROR, admin_text.BROKEN) from error


def _marking(context: Context, answer: Answer) -> Marking:
    note = wording.one_line(answer.note) or None
    if answer.mark is not None and answer.amount is None:
        return Marking(answer.id, answer.day, Mark(answer.mark), note=note)
    if answer.mark is not None or answer.amount is None:
        raise Refused(tab_text.MARK_OR_AMOUNT)
    history = histories.since(
        context, histories.find_open(context, answer.id), min(answer.day, context.today)
    )
    amount = answering.amount(history.promise, answer.day, answer.amount)
    is_total = clicks.takes_totals(history, answer.day)
    return Marking(answer.id, answer.day, amount=amount, is_total=is_total, note=note)


def _told(app: App, context: Context, outcome: clicks.Clicked) -> Json:
    return {"ask": outcome.question, "saved": app.tell(context, outcome.notices)}
