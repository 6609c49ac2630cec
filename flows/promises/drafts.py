"""Proposed terms, made whole and checked before anyone is asked to agree to them."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from datetime import date, time
from typing import Any

from ...display import refusals
from ...errors import Misused
from ...terms import Cadence, Terms
from ...tooldata import toolnames
from ...values import stakes
from ...values.goals import Reach
from ...values.periods import DAY, WEEKDAYS
from .. import histories
from . import hour_terms, proof_terms, stake_terms

SCHEDULE = ("cadence", "per_week", "per_month", "on_day", "days", "every", "counted_from")
RAMP = ("ramp_by", "ramp_to", "ramp_since")
LONGEST_IN_WEEKS = 52
MOST_STEPS = 104


def completed(terms: Terms) -> Terms:
    """With what goes without saying filled in. Raises `Refused` for terms that do not fit."""
    terms = _with_schedule(stake_terms.completed(proof_terms.completed(terms)))
    terms = hour_terms.completed(_with_goal(terms))
    if faults := [
        *_schedule_faults(terms),
        *_goal_faults(terms),
        *_ramp_faults(terms),
        *hour_terms.faults(terms),
        *proof_terms.faults(terms),
        *stake_terms.faults(terms),
    ]:
        raise Misused(" ".join(faults))
    return terms


def anchored(terms: Terms, day: date) -> Terms:
    """`every` and a ramp count from their first day, which later changes of other terms leave alone."""
    first = max(day, terms.starts or day)
    if terms.every is not None and terms.counted_from is None:
        terms = replace(terms, counted_from=first)
    if terms.ramp_by is not None and terms.ramp_since is None:
        period = terms.schedule.span_of(first)  # the first amount gets a whole week or month
        terms = replace(terms, ramp_since=first if period.first == first else period.last + DAY)
    return terms


def patched(terms: Terms, patch: Mapping[str, Any]) -> Terms:
    """A changed term takes with it the terms that it makes meaningless. None removes a term."""
    given = {name for name, value in patch.items() if value is not None}
    implied: dict[str, Any] = {}
    cadence = cadence_of(patch) or terms.cadence
    if cadence != terms.cadence:  # `every` counts days for one cadence, and weeks for another
        implied |= {**dict.fromkeys(SCHEDULE), "cadence": cadence}
    if given & {"every", "days", "starts"}:
        implied["counted_from"] = None
    if given & {"per_month", "on_day"}:
        implied |= {"per_month": None, "on_day": None}
    if given & {"by", "times"}:
        implied |= {"by": None, "times": None}
    if given & {"target", "limit", "starts"}:
        implied["ramp_since"] = None
    if _ends_the_ramp(terms, patch):
        implied |= dict.fromkeys(RAMP)
    if patch.get("remind_at", "") is None and not terms.times:
        implied["nag_every"] = None
    if given & {"target", "limit"}:
        implied |= {"target": None, "limit": None}
    elif patch.keys() & {"target", "limit"}:
        implied["unit"] = None
    if patch.get("consequence", "") is None:
        implied |= dict.fromkeys(stakes.TERMS)
    if patch.get("proof_tool", "") is None:
        implied |= {"proof_args": None, "rule": None, "data_decides": False}
    if patch.get("proof_photo", "") is None and not terms.rule:
        implied["data_decides"] = False
    if proof_terms.outgrows_map(terms, patch):
        implied["proof_map"] = None
    new = completed(replace(terms, **{**implied, **patch}))
    if new.is_once != terms.is_once:
        raise refusals.other_kind_of_promise()
    stake_terms.check_change(terms, new, given)
    new = stake_terms.reworded(new, given)
    if not given.isdisjoint(stakes.TERMS):
        stake_terms.check_call(new)
    return new


def is_no_easier(old: Terms, new: Terms, day_ends_at: time) -> bool:
    """Whether the new terms ask at least as much, and differ in nothing else."""
    is_harder = {
        **dict.fromkeys(SCHEDULE, new.schedule.asks_more_than(old.schedule)),
        **dict.fromkeys(("target", "limit", "reach", *RAMP), _always_asks_as_much(old, new)),
        "ends": (new.ends or date.max) > (old.ends or date.max),
        "silence_is_miss": new.silence_is_miss,
        "data_decides": new.data_decides,
        "by": new.by is not None
        and (old.by is None or (new.by < day_ends_at, new.by) < (old.by < day_ends_at, old.by)),
        "remind_at": True,
        "proof_photo": old.proof_photo is None and not old.is_looked_up,
        "nag_every": True,
        "clean_since": True,
        "abstain": True,
        "supporter": True,
        "referee": old.referee is None,
    }
    return all(is_harder.get(name) for name, value in vars(new).items() if value != getattr(old, name))


def _always_asks_as_much(old: Terms, new: Terms) -> bool:
    """Today, and at each step of either one's ramp."""
    steps = [day for each in (old, new) if each.ramp for day, _ in each.ramp.steps(date.max)]
    goals = ((new.on(day).goal, old.on(day).goal) for day in (date.min, *steps))
    return all(ours is not None and ours.asks_more_than(theirs) for ours, theirs in goals)


def check_tools(terms: Terms, ours: Container[str]) -> None:
    proof, enforcer = terms.proof_tool, terms.enforcer_tool
    if proof and (proof in ours or proof == enforcer):
        raise Misused(f"{proof} cannot be the proof. Name the tool that has the data.")
    if enforcer and toolnames.is_model_written(enforcer, ours):
        raise Misused(f"{enforcer} cannot carry out a stake, because its calls cannot be checked.")


def check_dates(terms: Terms, given: Container[str], today: date) -> None:
    earliest = {"starts": today - histories.CORRECTABLE, "ends": today, "due": today}
    for name, first in earliest.items():
        if name in given and (day := getattr(terms, name)) and day < first:
            raise refusals.in_the_past(day, today)
    if "clean_since" in given and terms.clean_since and terms.clean_since > today + DAY:
        raise refusals.not_come_yet(terms.clean_since)


def cadence_of(patch: Mapping[str, Any]) -> Cadence | None:
    """The one that the patch names, or else the one that its other terms go with."""
    cadences: dict[str, Cadence] = {
        "days": "weekdays",
        "per_month": "monthly",
        "on_day": "monthly",
        "per_week": "weekly",
    }
    return patch.get("cadence") or next((each for name, each in cadences.items() if patch.get(name)), None)


def _with_schedule(terms: Terms) -> Terms:
    if terms.days and terms.cadence not in ("once", "monthly"):
        days = tuple(day for day in WEEKDAYS if day in terms.days)
        terms = replace(terms, cadence="weekdays", days=days, per_week=None)
    # Models pass a 1 for whatever they have no number for.
    if terms.per_week == 1 and (terms.cadence != "weekly" or terms.amount is not None):
        terms = replace(terms, per_week=None)
    if terms.per_month == 1 and (terms.cadence != "monthly" or terms.amount is not None or terms.on_day):
        terms = replace(terms, per_month=None)
    if terms.every in (None, 1):
        terms = replace(terms, every=None, counted_from=None)
    if terms.cadence == "weekly" and terms.every and not terms.per_week and terms.amount is None:
        terms = replace(terms, per_week=1)
    if terms.on_day == 1 and terms.cadence != "monthly":
        terms = replace(terms, on_day=None)
    return terms


def _with_goal(terms: Terms) -> Terms:
    if terms.clean_since is not None and terms.abstain is None and not terms.abstains:
        terms = replace(terms, abstain=True)
    # Models pass a 0 for a ramp that there is not, and a minus for one that goes down.
    if not terms.ramp_by and not terms.ramp_to:
        return replace(terms, ramp_by=None, ramp_to=None, ramp_since=None)
    return replace(terms, ramp_by=abs(terms.ramp_by) if terms.ramp_by else None)


def _ends_the_ramp(terms: Terms, patch: Mapping[str, Any]) -> bool:
    """It goes on from a new amount, unless that is removed, is of the other kind, or has passed its end."""
    if any(patch.get(name, "") is None for name in ("ramp_by", "ramp_to")):
        return True
    if terms.amount is None or terms.ramp_to is None or patch.keys().isdisjoint(("target", "limit")):
        return False
    amount = patch.get("target" if terms.limit is None else "limit")
    return amount is None or (amount - terms.ramp_to) * (terms.amount - terms.ramp_to) <= 0


def _schedule_faults(terms: Terms) -> Iterator[str]:
    if terms.adds_up and terms.amount is None:
        yield "A weekly or monthly promise needs per_week or per_month, a target or a limit."
    if terms.per_week and terms.cadence != "weekly":
        yield "per_week goes with the cadence weekly."
    if terms.per_month and terms.cadence != "monthly":
        yield "per_month goes with the cadence monthly."
    if terms.on_day and (terms.cadence != "monthly" or terms.per_month):
        yield "on_day goes with the cadence monthly, in place of per_month."
    if terms.cadence == "monthly" and terms.days:
        yield "A monthly promise may be kept on any day, so it takes no days."
    if terms.every and terms.cadence in ("monthly", "once"):
        yield "every goes with daily, weekdays or weekly."
    if terms.every and terms.cadence != "daily" and terms.every > LONGEST_IN_WEEKS:
        yield f"every can be {LONGEST_IN_WEEKS} weeks at most."
    if terms.due and not terms.is_once:
        yield "due goes with the cadence once. For a habit's last day, pass ends."
    if terms.is_once and (terms.days or terms.ends or terms.limit is not None):
        yield "A one-off takes due, not days, ends or limit."
    if (last := terms.ends or terms.due) and terms.starts and last < terms.starts:
        yield f"It would end on {last}, before it starts on {terms.starts}."


def _goal_faults(terms: Terms) -> Iterator[str]:
    if sum(each is not None for each in (terms.target, terms.limit, terms.reach)) > 1:
        yield "Pass only one of target, limit and reach."
    if terms.limit is not None and terms.days_to_keep:
        yield "A limit holds for each day, week or month, so it takes no per_week or per_month."
    if terms.reach is not None or terms.start_value is not None:
        if not (isinstance(terms.goal, Reach) and terms.is_once and terms.due):
            yield "A value to reach needs start_value, reach, the cadence once and due."
        elif terms.reach == terms.start_value:
            yield "reach equals start_value, so there is nothing to reach."
    elif terms.unit and terms.amount is None:
        yield f"The unit '{terms.unit}' needs a target or a limit."
    if terms.clean_since and (terms.is_pooled or not terms.abstains):
        yield "clean_since goes with a daily promise to go without."


def _ramp_faults(terms: Terms) -> Iterator[str]:
    if terms.ramp_by is None and terms.ramp_to is None:
        return
    if terms.ramp_by is None or terms.ramp_to is None or terms.amount is None or terms.is_once:
        yield "A ramp needs ramp_by, ramp_to, and a habit's target or limit to start from."
    elif terms.ramp_to == terms.amount:
        yield "ramp_to equals the target or limit. Pass the amount that it starts from as that."
    elif terms.target is not None and not terms.ramp_to:
        yield "A target cannot go down to 0. To cut down, pass a limit."
    elif abs(terms.ramp_to - terms.amount) > MOST_STEPS * terms.ramp_by:
        yield f"A ramp can have {MOST_STEPS} steps at most."
