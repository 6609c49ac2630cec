"""The subcommands that only show something."""

from __future__ import annotations

import re
from datetime import date, timedelta

from ...core import messages
from ...core.messages import Message
from ...display import admin_text, debt_text, heatmap, list_text, log_text, proof_text, report_text, wording
from ...flows import histories
from ...flows.outbox import held
from ...flows.promises import proof_terms
from ...flows.proof import misfits, trials
from ...flows.views import overview, report
from ...values import periods
from .. import attachments, jobs
from . import parsing
from .parsing import Command, Handler


def _list(command: Command) -> Message | str:
    context = command.context
    listing, render = overview.listing(context), context.render()
    text = wording.fit(list_text.lines(listing, render), admin_text.more_in_terminal())
    return messages.joined([debt_text.message(text, listing.debts, render), held.take(context)])


def _week(command: Command) -> Message | str:
    context = command.context
    week = (
        report.last_week(context)
        if command.choice("week [last]", "", "last")
        else histories.this_week(context)
    )
    return jobs.report_message(command.app, context, week, command.sender.chat) or report_text.nothing_due()


def _month(command: Command) -> str:
    context, month = command.context, periods.month_of(command.context.today)
    if command.choice("month [last]", "", "last"):
        month = periods.month_of(month.first - periods.DAY)
    return report_text.month(report.over(context, month), context.render())


def _log(command: Command) -> str:
    name, today = [], command.context.today
    since = today - timedelta(days=6)
    for word in command.rest.split():
        if word.lower() == "all":
            since = date.min
        elif re.fullmatch("[0-9]{1,4}[dD]", word):
            since = today - timedelta(days=int(word[:-1]) - 1)
        else:
            name.append(word)
    id = parsing.find(command, " ".join(name)) if name else None
    lines = log_text.lines(overview.log(command.context, id, since), today)
    return wording.fit(lines, admin_text.more_in_export()) or log_text.empty()


def _chart(command: Command) -> str:
    id = parsing.find(command, command.rest) if command.rest else None
    if not (panels := overview.panels(command.context, id)):
        return admin_text.nothing_to_draw()
    if command.sender.chat is None:
        return heatmap.as_text(panels)
    return attachments.chart(command.app, panels, id, command.sender.chat, command.context.speaker)


def _proof(command: Command) -> str:
    context = command.context
    promise = histories.find_open(context, parsing.only(command, "proof <id>"))
    read_back = trials.last_days(context, command.app.host.fetch, promise, periods.WEEK.days)
    page = proof_text.page(promise, read_back, context.render(), is_broken=bool(misfits.of(context, promise)))
    return "\n".join([page, *command.app.tell(context, proof_terms.advice(context, promise.latest))])


COMMANDS: dict[str, Handler] = {
    "": _list,
    "list": _list,
    "week": _week,
    "month": _month,
    "log": _log,
    "chart": _chart,
    "proof": _proof,
}
