"""Proposed terms, made whole and checked before anyone is asked to agree to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from . import amounts, guard, rules, toolnames, wording
from .errors import Misused, Refused
from .terms import WEEKDAYS, Terms

STAKE = ("consequence", "enforcer_tool", "enforcer_args", "max_amount", "currency", "pay_to")
PLACEHOLDERS = ("date", "start", "end", "start_epoch", "end_epoch")


def stake_of(terms: Terms) -> list[object]:
    return [getattr(terms, name) for name in STAKE]


def completed(terms: Terms) -> Terms:
    """With what goes without saying filled in. Raises `Refused` for terms that do not fit."""
    if terms.days:
        cadence = terms.cadence if terms.cadence == "once" else "weekdays"
        days = tuple(day for day in WEEKDAYS if day in terms.days)
        terms = replace(terms, cadence=cadence, days=days, per_week=None)
    if terms.cadence == "weekly" and terms.rule and terms.goal is None and (terms.per_week or 1) == 1:
        terms = _with_weekly_cap(terms, rules.parse(terms.rule))
    if terms.per_week == 1 and (terms.cadence != "weekly" or terms.goal is not None):
        terms = replace(terms, per_week=None)
    if terms.max_amount is not None:
        named = terms.currency or guard.currency_in(terms.consequence or "") or "USD"
        terms = replace(terms, currency=guard.currency(named))
        terms = replace(terms, consequence=terms.consequence or _payment_in_words(terms))
    if faults := [*_schedule_faults(terms), *_proof_faults(terms), *_stake_faults(terms)]:
        raise Misused(" ".join(faults))
    return terms


def patched(terms: Terms, patch: Mapping[str, Any]) -> Terms:
    """A changed term takes with it the terms that it makes meaningless. None removes a term."""
    given = {name for name, value in patch.items() if value is not None}
    implied: dict[str, Any] = {}
    if "cadence" in given and patch["cadence"] != terms.cadence:
        implied |= {"per_week": None, "days": None}
    if "per_week" in given:
        implied |= {"cadence": "weekly", "days": None}
    if given & {"target", "limit"}:
        implied |= {"target": None, "limit": None}
    elif patch.keys() & {"target", "limit"}:
        implied["unit"] = None
    if patch.get("consequence", "") is None:
        implied |= dict.fromkeys(STAKE)
    if patch.get("proof_tool", "") is None:
        implied |= {"proof_args": None, "rule": None, "data_decides": False}
    new = completed(replace(terms, **{**implied, **patch}))
    if (new.cadence == "once") != (terms.cadence == "once"):
        raise Refused("A one-off cannot become a habit, nor a habit a one-off. Add a new promise.")
    if given & {"max_amount", "pay_to", "currency"} and "consequence" not in given and new.max_amount:
        new = replace(new, consequence=_payment_in_words(new))  # the old words would name the old sum
    return new


def is_no_easier(old: Terms, new: Terms) -> bool:
    """Whether the new terms ask at least as much, and differ in nothing else."""
    harder = {
        "per_week": (new.per_week or 0) > (old.per_week or 7),
        "target": new.target is not None and old.target is not None and new.target > old.target,
        "limit": new.limit is not None and old.limit is not None and new.limit < old.limit,
        "ends": (new.ends or date.max) > (old.ends or date.max),
        "silence_is_miss": new.silence_is_miss,
        "data_decides": new.data_decides,
    }
    more_days = old.cadence == "weekdays" and new.cadence in ("weekdays", "daily")
    harder["cadence"] = harder["days"] = more_days and set(new.weekdays) >= set(old.weekdays)
    return all(harder.get(name) for name, value in vars(new).items() if value != getattr(old, name))


def read_back(terms: Terms, today: date) -> str:
    """Every term, on one line."""
    parts = [wording.label(terms, today)]
    if terms.starts and terms.starts < today:
        parts.append(f"counted from {wording.date_of(terms.starts)}")
    if terms.proof and not terms.rule:
        parts.append(f"proof: {wording.safe(terms.proof)}")
    if terms.proof_tool:
        parts.append(counts_when(terms))
    if terms.data_decides:
        parts.append("the data decides")
    if terms.consequence:
        parts.append(f"if missed: {wording.stake(terms)}")
    if terms.silence_is_miss:
        parts.append("no answer counts as a miss")
    return "; ".join(parts)


def counts_when(terms: Terms) -> str:
    tool = terms.proof_tool or ""
    source = wording.exact_call(tool, terms.proof_args) if terms.proof_args else wording.code(tool)
    if terms.rule is None:
        return f"checked in {source}"
    return f"counts when {source} shows that {wording.safe(rules.describe(rule_of(terms)), 1500)}"


def rule_of(terms: Terms) -> rules.Rule:
    rule = rules.parse(terms.rule or "")
    if terms.goal is None:
        return rule
    return rule.compared(">=" if terms.limit is None else "<=", terms.goal, (terms.unit or "").lower())


def _payment_in_words(terms: Terms) -> str:
    recipient = f" to {terms.pay_to}" if terms.pay_to else ""
    return f"send {amounts.plain(terms.max_amount or Decimal(0))} {terms.currency}{recipient}"


def _with_weekly_cap(terms: Terms, rule: rules.Rule) -> Terms:
    """As a rule of one day in seven, a weekly cap would be won on the first quiet day."""
    if not rule.is_cap:
        return terms
    cap, *others = rule.conditions
    if others or cap.op not in ("<", "<=") or not isinstance(cap.value, Decimal):
        raise Misused("For a weekly cap, pass `limit`, and a bare measure such as sum(amount) as the rule.")
    return replace(terms, limit=cap.value, rule=cap.measure)


def _schedule_faults(terms: Terms) -> Iterator[str]:
    is_once, is_weekly = terms.cadence == "once", terms.cadence == "weekly"
    if is_weekly and not terms.per_week and terms.goal is None:
        yield "A weekly promise needs per_week, a target or a limit."
    if terms.per_week and not is_weekly:
        yield "per_week goes with the cadence weekly."
    if terms.due and not is_once:
        yield "due goes with the cadence once. For a habit's last day, pass ends."
    if is_once and (terms.days or terms.ends or terms.limit is not None):
        yield "A one-off takes due, not days, ends or limit."
    if terms.target is not None and terms.limit is not None:
        yield "Pass a target or a limit, not both."
    if terms.limit is not None and terms.per_week:
        yield "A limit holds for each day or week, so it takes no per_week."
    if terms.unit and terms.goal is None:
        yield f"The unit '{terms.unit}' needs a target or a limit."
    if (last := terms.ends or terms.due) and terms.starts and last < terms.starts:
        yield f"It would end on {last}, before it starts on {terms.starts}."


def _proof_faults(terms: Terms) -> Iterator[str]:
    tool = terms.proof_tool
    if not tool and (terms.rule or terms.proof_args):
        yield "A rule or proof_args needs proof_tool, the tool whose result is read."
    if tool and (toolnames.is_ours(tool) or tool == terms.enforcer_tool):
        yield f"{tool} cannot be the proof. Name the tool that has the data."
    if unknown := set(re.findall(r"\{(\w+)\}", str(terms.proof_args))) - set(PLACEHOLDERS):
        yield f"proof_args cannot hold {{{min(unknown)}}}. The placeholders are {', '.join(PLACEHOLDERS)}."
    if not terms.rule:
        if terms.data_decides:
            yield "data_decides needs a rule."
        return
    measures = {sum(not each.op for each in group) for group in rules.parse(terms.rule).alternatives}
    if any(measures) and terms.goal is None:
        yield f"The rule compares nothing. Add a comparison, a target or a limit. Example: {rules.EXAMPLE}"
    elif (any(measures) or terms.sums_week) and measures != {1}:
        yield "With this target or limit the rule must have one bare measure, such as sum(amount)."


def _stake_faults(terms: Terms) -> Iterator[str]:
    tool = terms.enforcer_tool
    if any(stake_of(terms)) and not terms.consequence:
        yield "A stake needs consequence: what happens on a miss, in the user's words."
    if terms.enforcer_args is not None and not tool:
        yield "enforcer_args needs enforcer_tool."
    if tool and toolnames.is_model_written(tool):
        yield f"{tool} cannot carry out a stake, because its calls cannot be checked."
    if terms.currency and terms.max_amount is None:
        yield "currency goes with max_amount."
    if "idempotency" in str(terms.enforcer_args).lower():
        yield "Leave the idempotency key out of enforcer_args: the wallet would pay only the first debt."
    if guard.contradicts(terms):
        yield "enforcer_args pays another amount or currency than the stake names."
