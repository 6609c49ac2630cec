"""Proof without a rule: a piece of what a tool really returned, about today, used once."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date

from ...core.notices import DayProven, Notice
from ...display import refusals
from ...errors import Misused
from ...language import clauses, vocabulary
from ...records import By, Entry, Kind, Mark
from ...terms import Promise
from ...tooldata import prose, results, text_rows, timestamps, toolnames
from ...tooldata.guessed import dataset
from ...tooldata.results import Unreadable
from ...values.periods import Span
from ...values.proofs import ByQuote
from .. import histories, owner
from ..context import Context, Seen
from ..days import entries, hours

SHORTEST = 8

_DENIAL = re.compile(
    r"(?i)^\W*(no|none|nothing|0|zero)\b|\b(not found|no results|found (0|no)\b|did not|didn't)"
)
_EMPTY = re.compile(r"(?i)[:=] ?(0|0\.0|false|null|none|\[\])\W*$")


def prove(context: Context, promise: Promise, proof: ByQuote, tool: str, evidence: str) -> list[Notice]:
    owner.require_reader(context)
    with context.ledger.transaction():
        day = histories.owners_today(context)
        history, terms = histories.recent(context, promise), promise.terms_on(day)
        if terms.amount is not None or terms.abstains:
            raise Misused("An amount, or going without, can only be proven by a rule. Ask the user instead.")
        if history.mark(day) in (None, Mark.OFF):
            raise refusals.not_due(promise, day)
        if (deadline := hours.deadline(context, promise, day)) and deadline < context.now:
            raise Misused("Its hour has passed, and a quote does not show that it was in time. Ask the user.")
        if proof.tool not in (None, tool):
            raise Misused(f"This promise is checked in {proof.tool}, not in {tool}.")
        if proof.tool is None and (
            toolnames.is_model_written(tool, context.own_tools) or tool in context.ledger.enforcer_tools()
        ):
            raise Misused(
                f"The output of {tool} is no proof unless the user has named it. Ask the user instead."
            )
        is_dated = _check(context, _find(context, tool, evidence), evidence, day)
        if history.is_proven(day):
            return []
        _check_unused(context, tool, evidence, day if is_dated else None)
        entry = Entry(promise.id, day, Kind.KEPT, By.DATA, evidence, context.now, tool=tool)
        about_debts = entries.append(context, [entry])
        return [DayProven(histories.recent(context, promise), day), *about_debts]


def _find(context: Context, tool: str, evidence: str) -> Seen:
    if len(evidence) < SHORTEST:
        raise Misused(f"evidence needs at least {SHORTEST} characters of what the tool returned.")
    for seen in reversed(context.seen):
        is_echo = clauses.contains(str(seen.args), evidence) and not toolnames.is_model_written(
            tool, context.own_tools
        )
        if seen.tool == tool and not is_echo and clauses.contains(results.text_of(seen.result), evidence):
            return seen
    raise Misused(
        f"{tool} has not returned that in this conversation. Call it, and quote its result exactly."
    )


def _check(context: Context, seen: Seen, evidence: str, day: date) -> bool:
    """Refuses an error, a denial or another day's record. Returns whether the record is dated."""
    text = results.text_of(seen.result)
    line = next((each for each in text.splitlines() if clauses.contains(each, evidence)), text)
    try:
        spans = _spans(context, seen.result, evidence)
    except text_rows.NoRecords:
        if prose.is_failure(line) or not vocabulary.load()["negation"].isdisjoint(clauses.tokens(line)):
            raise Misused("That result reads as an error or a denial, which proves nothing.") from None
        found = (timestamps.parse(each, context.calendar) for each in timestamps.IN_TEXT.findall(text))
        spans = [
            Span(*[timestamps.day_of(each, context.calendar)] * 2) for options in found for each in options
        ]
    except Unreadable as reason:
        raise Misused(f"That result proves nothing: {reason}.") from None
    if any(_DENIAL.search(each) for each in (line, evidence, line.partition(": ")[2])) or _EMPTY.search(
        evidence
    ):
        raise Misused("That result says that nothing was found.")
    if any(span != Span(day, day) for span in spans) or re.search(r"(?i)\byesterday\b|days? ago", line[:300]):
        raise Misused(f"That evidence is not clearly of {day}. Quote a part of one record of that day.")
    return bool(spans)


def _spans(context: Context, result: str, evidence: str) -> Sequence[Span | None]:
    """The days of the records that hold the evidence; of all records, if no single one does."""
    records = [record for group in dataset.read(result, context.calendar).groups for record in group.records]
    if not any(record.fields for record in records):
        raise Misused("That result proves nothing: it holds no records.")
    dated = [record for record in records if record.span or record.doubts is not None]
    holding = [
        record
        for record in dated
        if clauses.contains(
            " ".join(f"{' '.join(key[-1])} {value}" for key, value in record.fields.items()), evidence
        )
    ]
    today = [record.span for record in holding if record.span == Span(context.today, context.today)]
    return today or [record.span for record in holding or dated]


def _check_unused(context: Context, tool: str, evidence: str, on: date | None) -> None:
    """A dated record may share its title with another day's. Anything else counts once."""
    for promise in context.ledger.promises():
        for entry in context.ledger.entries(promise.id, on or date.min):
            if entry.tool == tool and (
                clauses.contains(entry.quote, evidence) or clauses.contains(evidence, entry.quote)
            ):
                raise Misused(f"That evidence already proved #{promise.id} on {entry.day}.")
