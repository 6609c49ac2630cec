"""The subcommands that only show something."""

from __future__ import annotations

import re
from datetime import date, timedelta

from ..core import periods
from ..display import (
    heatmap,
    list_text,
    log_text,
    look_back_text,
    proof_text,
    report_text,
    upkeep_text,
    wording,
)
from ..flows import histories
from ..flows.messages import mailbox
from ..flows.proof import proof_by_rule, proof_misfits, proof_trials
from ..flows.views import look_back, overview, report
from . import attachments, job_output, named
from .command_line import Handler, Typed


def _list(typed: Typed) -> str:
    call = typed.call
    text = wording.fit(list_text.lines(overview.listing(call), call.scene()), upkeep_text.MORE_IN_TERMINAL)
    return "\n\n".join(filter(None, [text, mailbox.send(call, [])]))


def _week(typed: Typed) -> str:
    call = typed.call
    week = report.last_week(call) if typed.choice("week [last]", "", "last") else histories.this_week(call)
    letter = job_output.report_letter(typed.app, call, week, typed.sender.chat)
    return letter.text if letter else report_text.NOTHING_DUE


def _month(typed: Typed) -> str:
    call, month = typed.call, periods.month_of(typed.call.today)
    if typed.choice("month [last]", "", "last"):
        month = periods.month_of(month.first - periods.DAY)
    return look_back_text.month(look_back.over(call, month), call.scene())


def _log(typed: Typed) -> str:
    name, today = [], typed.call.today
    since = today - timedelta(days=6)
    for word in typed.rest.split():
        if word.lower() == "all":
            since = date.min
        elif re.fullmatch("[0-9]{1,4}[dD]", word):
            since = today - timedelta(days=int(word[:-1]) - 1)
        else:
            name.append(word)
    id = named.find(typed, " ".join(name)) if name else None
    lines = log_text.lines(overview.log(typed.call, id, since), today)
    return wording.fit(lines, upkeep_text.MORE_IN_EXPORT) or log_text.EMPTY


def _chart(typed: Typed) -> str:
    id = named.find(typed, typed.rest) if typed.rest else None
    if not (panels := overview.panels(typed.call, id)):
        return upkeep_text.NOTHING_TO_DRAW
    if typed.sender.chat is None:
        return heatmap.as_text(panels)
    return attachments.chart(typed.app, panels, id, typed.sender.chat, typed.call.speaker)


def _proof(typed: Typed) -> str:
    call = typed.call
    promise = histories.find_open(call, named.only(typed, "proof <id>"))
    read_back = proof_trials.last_days(call, typed.app.host.fetch, promise, periods.WEEK.days)
    page = proof_text.page(promise, read_back, call.scene(), is_broken=bool(proof_misfits.of(call, promise)))
    return "\n".join([page, *typed.app.tell(call, proof_by_rule.advice(call, promise.latest))])


COMMANDS: dict[str, Handler] = {
    "": _list,
    "list": _list,
    "week": _week,
    "month": _month,
    "log": _log,
    "chart": _chart,
    "proof": _proof,
}
