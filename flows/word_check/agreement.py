"""Whether what the reader found equals what the agent proposes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace
from decimal import Decimal
from typing import Any

from ...core import claims, conditions
from ...core.claims import Claim
from ...core.reader_output import Act, SaidTerms
from ...errors import Refused
from ...language import names
from ...records import Mark
from ...terms import Terms
from ...values import units
from ..context import Context
from ..days import recording
from ..promises import drafts, hour_terms

_SAID = frozenset(each.name for each in fields(SaidTerms))
# How a new promise is checked is for the agent to choose. Nobody spells these out.
_AGENTS_OWN = {
    "proof",
    "proof_photo",
    "proof_tool",
    "proof_args",
    "proof_map",
    "ask_next_day",
    "abstain",
    "week_starts",
    "counted_from",
    "ramp_since",
}
_ALIKE = (
    "due", "by", "times", "ends", "start_value", "reach", "clean_since", "remind_at", "nag_every",
    "data_decides", "silence_is_miss",
)  # fmt: skip

Measure = tuple[Decimal, str]  # a size, and its dimension if it has one
_AT_LEAST_ONE = (False, (Decimal(1), ""))  # goes without saying: "a run on Strava counts"


def holds(context: Context, claim: Claim, acts: Sequence[Act]) -> bool:
    if isinstance(claim, claims.Wanted):
        return any(_is_wanted(claim, act) for act in acts)
    if isinstance(claim, claims.Promised):
        return any(_is_promised(context, claim.terms, act) for act in acts if act.do == "add")
    about = [act for act in acts if claim.promise.id in (act.ids or ())]
    match claim:
        case claims.Reported():
            return _is_reported(context, claim, [act for act in about if act.do == "report"])
        case claims.NewTerms():
            return any(_is_changed(context, claim, act) for act in about if act.do == "change")
        case claims.Paused():
            spans = [(act.day or context.today, act.until) for act in about if act.do == "pause"]
            return (claim.first, claim.last) in spans
        case claims.Resumed():
            return any(act.do == "resume" and (act.day or context.today) <= context.today for act in about)
        case claims.Dropped():
            return any(act.do == "drop" for act in about)
        case claims.LockWanted():  # a confirmation follows, so a lock of no listed promise will do
            return any(act.do == "lock" and (act in about or not act.ids) for act in acts)


def _is_reported(context: Context, report: claims.Reported, acts: Sequence[Act]) -> bool:
    unnamed = recording.unnamed_day(context, report.promise, is_amount=report.mark is None)
    terms = report.promise.terms_on(report.day)
    acts = [act for act in acts if (act.day or unnamed) <= report.day <= (act.until or act.day or unnamed)]
    acts = [act for act in acts if recording.timing_with(context, report, act.at) == report.timing]
    results = {act.result for act in acts if act.result}
    total = _day_total(report.logged, acts) if terms.goal else None
    is_met = total is not None and terms.target is not None and total >= terms.target and not terms.adds_up
    if report.amount is None:
        if total is not None:  # the amount decides, and "kept" must not stand in for a part
            return is_met and report.mark is Mark.KEPT and results <= {"kept"}
        return results == {report.mark}
    if total is None:  # "did my 20 pages"
        return results == {"kept"} and not (terms.adds_up or report.logged) and report.amount == terms.target
    if terms.reach is not None:
        return [act.amount for act in acts] == [report.amount]
    if report.is_total:  # a total may close the day, which one more lunch does not
        return report.amount == total and (is_met or any(act.total for act in acts))
    return report.logged + report.amount == total


def _day_total(logged: Decimal, acts: Sequence[Act]) -> Decimal | None:
    """The day's amount once these are counted. None if they name no amount."""
    totals = [act.amount for act in acts if act.amount is not None and act.total]
    added = [act.amount for act in acts if act.amount is not None]
    if totals:
        return totals[-1]
    return logged + sum(added) if added else None


def _is_promised(context: Context, terms: Terms, act: Act) -> bool:
    said = _given(act.terms)
    read_names = (said.get("what", ""), *(act.aka or ()))
    if act.stake or not any(names.is_same(terms.what, name, context.words or "") for name in read_names):
        return False
    if any(getattr(terms, name) for name in vars(terms).keys() - _SAID - _AGENTS_OWN):
        return False
    # "Read 20 pages" holds its amount in its name, and a rule may hold it too.
    if terms.amount is None and _is_held_otherwise(said, terms):
        said = {name: value for name, value in said.items() if name not in ("target", "limit", "unit")}
    if "due" in said or (terms.is_once and "by" in said):
        said.setdefault("cadence", "once")
    if said.keys().isdisjoint(drafts.SCHEDULE) and not terms.is_once:
        return False
    blank = Terms(terms.what, said.get("cadence", "once" if terms.is_once else "daily"))
    read = _patched(context, blank, said)
    return _is_same(context, terms, read and hour_terms.in_time(context, read))


def _is_held_otherwise(said: dict[str, Any], terms: Terms) -> bool:
    goal = said.get("target", said.get("limit"))
    if goal is None or goal in names.numbers(terms.what) or (goal == 0 and terms.abstains):
        return True
    return any(size == _measure(goal, said.get("unit")) for _, size in _bounds(terms.rule))


def _is_changed(context: Context, claim: claims.NewTerms, act: Act) -> bool:
    patch = dict.fromkeys(act.remove or ()) | _given(act.terms)
    if act.stake or not claim.changed <= _SAID or not patch.keys() <= _SAID:
        return False
    if "what" in claim.changed and not names.is_same(
        claim.terms.what, patch.get("what") or "", context.words or ""
    ):
        return False
    return _is_same(context, claim.terms, _patched(context, claim.promise.latest_on(context.today), patch))


def _is_wanted(claim: claims.Wanted, act: Act) -> bool:
    if act.do == "add" and act.terms:  # what is new could as well be taken for a promise
        act = replace(act, do="other", verb="add", what=act.terms.what, day=act.terms.due)
    if act.do != "other" or act.verb != claim.verb or claim.day not in (None, act.day):
        return False
    return names.is_closest(claim.text, claim.others, act.what or "")


def _given(said: SaidTerms | None) -> dict[str, Any]:
    return {name: value for name, value in vars(said or SaidTerms()).items() if value not in (None, ())}


def _patched(context: Context, old: Terms, patch: dict[str, Any]) -> Terms | None:
    """None for terms that do not fit together. The reader knows no tool, so its proof is not checked."""
    proof = {name: patch.get(name, getattr(old, name)) for name in ("rule", "data_decides")}
    rest = {name: value for name, value in patch.items() if name not in ("what", *proof)}
    try:
        rest = hour_terms.with_clock(context, rest, is_once=old.is_once and old.due is None)
        return replace(drafts.patched(old, rest), **proof)
    except (ValueError, Refused):
        return None


def _is_same(context: Context, ours: Terms, read: Terms | None) -> bool:
    return (
        read is not None
        and all(getattr(ours, name) == getattr(read, name) for name in _ALIKE)
        and (ours.starts or context.today) == (read.starts or context.today)
        and _schedule(ours) == _schedule(read)
        and _goal(ours) == _goal(read)
        and _is_same_rule(context, ours, read)
    )


def _schedule(terms: Terms) -> tuple[object, ...]:
    cadence = "daily" if terms.cadence == "weekdays" else terms.cadence
    return cadence, terms.weekdays, terms.per_week, terms.per_month, terms.on_day, terms.every


def _goal(terms: Terms) -> tuple[object, ...]:
    amount = terms.amount if terms.reach is None else terms.reach
    if amount is None:
        return ()
    is_known = units.named(terms.unit or "") is not None
    return (
        terms.limit is None,
        [_measure(each, terms.unit) for each in (amount, terms.ramp_by, terms.ramp_to) if each is not None],
        None if is_known else names.unit(terms.unit or ""),
    )


def _is_same_rule(context: Context, ours: Terms, read: Terms) -> bool:
    """A field's name is the tool's, which the reader cannot know. The numbers and their sense must agree."""
    if ours.rule == read.rule:
        return True
    said = _bounds(read.rule)
    if read.amount is not None:
        said.add((read.limit is not None, _measure(read.amount, read.unit)))
    if ours.rule is None:
        return read.amount is not None and len(said) == 1
    rule = conditions.of(ours)
    texts = [each for each in rule.conditions if isinstance(each.value, str)]
    return (
        len(rule.alternatives) == 1
        and _bounds_of(rule) - {_AT_LEAST_ONE} == said - {_AT_LEAST_ONE}
        and all(
            each.op != "!=" and names.is_mentioned(str(each.value), context.words or "") for each in texts
        )
    )


def _bounds(rule: str | None) -> set[tuple[bool, Measure]]:
    try:
        return _bounds_of(conditions.parse(rule)) if rule else set()
    except Refused:  # the reader wrote a rule of its own kind, which then equals none
        return {(False, (Decimal(-1), "unreadable"))}


def _bounds_of(rule: conditions.Rule) -> set[tuple[bool, Measure]]:
    """Whether each number is a cap, and its size."""
    return {
        (each.is_cap, _measure(each.value, each.field))
        for each in rule.conditions
        if isinstance(each.value, Decimal)
    }


def _measure(amount: Decimal, unit: str | None) -> Measure:
    known = units.named(unit or "")
    return (amount * known.size, known.dimension) if known else (amount, "")
