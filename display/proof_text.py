"""A read-back in words."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import questions
from ..core.questions import PeriodRead, ReadBack
from ..errors import Refused
from ..records import Verdict
from ..terms import Promise
from . import terms_text, wording
from .catalogue import _, pgettext
from .notice_text import say
from .wording import RenderContext


def page(promise: Promise, read_back: ReadBack, render: RenderContext, *, is_broken: bool) -> str:
    name, tool, rule = render.name(promise), wording.tool(read_back.tool), terms_text.rule(promise.latest)
    # Translators: {rule} is such as "at least 1 commit".
    lines = [_("{name} counts when {tool} shows {rule}.", name=name, tool=tool, rule=rule)]
    lines.append(as_read(read_back, render))
    if is_broken:
        # Translators: to map a tool is to note where its result keeps records, dates and amounts.
        lines.append(_("To mend this, ask me in the chat to map it anew."))
    elif read_back.is_guessed:
        lines.append(
            _("I guess at this tool's layout each night. To settle it, ask me in the chat to map it.")
        )
    return "\n".join(lines)


def has_no_rule(promise: Promise) -> Refused:
    return Refused(_("Promise #{id} has no rule, so I read no tool for it.", id=promise.id))


def unreadable_rule(promise: Promise) -> Refused:
    return Refused(
        _("I cannot read the rule of promise #{id}. Ask me in the chat to change it.", id=promise.id)
    )


@say.register
def as_read(read_back: ReadBack, render: RenderContext) -> str:
    lines = [_periods(read_back, render)]
    if read_back.is_loosely_dated:
        lines.append(
            _("It does not say on which day that was done, so what it shows on a day counts for that day.")
        )
    if read_back.unseen_args:
        call = wording.exact_call(read_back.tool, read_back.unseen_args)
        lines.append(_("I will call it by myself, as: {call}", call=call))
    return "\n".join(lines)


@say.register
def _try_call(question: questions.TryCall, _render: RenderContext) -> str:
    return _(
        "To check your proof I would make this call by myself, now and each night: {call}. Try it?",
        call=wording.exact_call(question.tool, question.args),
    )


def _periods(read_back: ReadBack, render: RenderContext) -> str:
    tool, periods = wording.tool(read_back.tool), read_back.periods
    if not periods:
        return _("I have not yet seen a result of {tool}.", tool=tool)
    if all(each.is_empty and each.verdict is not Verdict.MET for each in periods):
        return _("So far I find no records in {tool}, so I cannot show how I read them.", tool=tool)
    if all((each.verdict, each.text) == (Verdict.NO_DATA, periods[0].text) for each in periods):
        return _("No data from {tool}: {reason}.", tool=tool, reason=wording.safe(periods[0].text, 200))
    rows = (f"• {wording.labelled(_when(each, render), _found(each))}" for each in periods)
    return "\n".join([_("How I read {tool}:", tool=tool), *rows])


@say.register
def _new_map_saved(notice: questions.NewMapSaved, render: RenderContext) -> str:
    tool = wording.tool(notice.promise.latest.proof_tool or "")
    return _("From now on I read {tool} that way for {name}.", tool=tool, name=render.name(notice.promise))


def _when(read: PeriodRead, render: RenderContext) -> str:
    first, last = read.span
    days = render.full_day(first) if first == last else wording.dates(first, last)
    return days if read.clock is None else _("{day} at {time}", day=days, time=wording.clock(read.clock))


def _found(read: PeriodRead) -> str:
    seen = pgettext("what a tool shows", "nothing") if read.is_empty else wording.safe(read.text, 120)
    if read.verdict is Verdict.NO_DATA:
        return seen if read.is_empty else _("no data ({reason})", reason=seen)
    if read.verdict is Verdict.MET and read.may_change:
        # Translators: {seen} is what a tool shows, such as "3 commits". What counts is the day.
        return _("{seen}. Counts so far", seen=seen)
    if read.verdict is Verdict.MET:
        return _("{seen}. Counts", seen=seen)
    return _("{seen}. Not yet", seen=seen) if read.may_change else _("{seen}. Does not count", seen=seen)


def may_be_proof(promises: Sequence[Promise]) -> str:
    names = wording.either([wording.safe(each.what, 40) for each in promises[:3]])
    return _("If that picture is your proof for {names}, tell me.", names=names)
