"""A read-back in words."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import questions
from ..core.questions import PeriodRead, ReadBack
from ..records import Verdict
from ..terms import Promise
from . import terms_text, wording
from .notice_text import say
from .wording import RenderContext

_GUESSED = "I guess at this tool's layout each night. To settle it, ask me in the chat to map it."
_BROKEN = "To mend this, ask me in the chat to map it anew."


def page(promise: Promise, read_back: ReadBack, render: RenderContext, *, is_broken: bool) -> str:
    lines = [f"{render.name(promise)} {terms_text.counts_when(promise.latest)}.", as_read(read_back, render)]
    if is_broken or read_back.is_guessed:
        lines.append(_BROKEN if is_broken else _GUESSED)
    return "\n".join(lines)


@say.register
def as_read(read_back: ReadBack, render: RenderContext) -> str:
    lines = [_periods(read_back, render)]
    if read_back.is_loosely_dated:
        lines.append(
            "It does not say on which day that was done, so what it shows on a day counts for that day."
        )
    if read_back.unseen_args:
        lines.append(
            f"I will call it by myself, as: {wording.exact_call(read_back.tool, read_back.unseen_args)}"
        )
    return "\n".join(lines)


@say.register
def _try_call(question: questions.TryCall, _: RenderContext) -> str:
    call = wording.exact_call(question.tool, question.args)
    return f"To check your proof I would make this call by myself, now and each night: {call}. Try it?"


def _periods(read_back: ReadBack, render: RenderContext) -> str:
    tool, periods = wording.tool(read_back.tool), read_back.periods
    if not periods:
        return f"I have not yet seen a result of {tool}."
    if all(each.is_empty and each.verdict is not Verdict.MET for each in periods):
        return f"So far I find no records in {tool}, so I cannot show how I read them."
    if all((each.verdict, each.text) == (Verdict.NO_DATA, periods[0].text) for each in periods):
        return f"No data from {tool}: {wording.safe(periods[0].text, 200)}."
    return "\n".join([f"How I read {tool}:", *(f"• {_period(each, render)}" for each in periods)])


@say.register
def _new_map_saved(notice: questions.NewMapSaved, render: RenderContext) -> str:
    tool = wording.tool(notice.promise.latest.proof_tool or "")
    return f"From now on I read {tool} that way for {render.name(notice.promise)}."


def _period(read: PeriodRead, render: RenderContext) -> str:
    first, last = read.span
    when = render.full_day(first) if first == last else f"{wording.date_of(first)} to {wording.date_of(last)}"
    if read.clock is not None:
        when = f"{when} at {read.clock:%H:%M}"
    if read.is_empty and read.verdict is Verdict.NO_DATA:
        return f"{when}: nothing"
    seen = "nothing" if read.is_empty else wording.safe(read.text, 120)
    if read.verdict is Verdict.NO_DATA:
        return f"{when}: no data ({seen})"
    if read.verdict is Verdict.MET:
        return f"{when}: {seen}. {'Counts so far' if read.may_change else 'Counts'}"
    return f"{when}: {seen}. {'Not yet' if read.may_change else 'Does not count'}"


def may_be_proof(promises: Sequence[Promise]) -> str:
    names = " or ".join(wording.safe(each.what, 40) for each in promises[:3])
    return f"If that picture is your proof for {names}, tell me."
