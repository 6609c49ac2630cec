"""New terms and time off. Both hold from now on, and neither rescores what is settled."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from . import drafts, histories, intents, locks, owner, promises, stakes, toolnames, wording
from .call import Call
from .codec import Codec
from .errors import Misused, Refused
from .periods import DAY, Span
from .records import Action
from .score import History, Mark
from .terms import Pause, Promise, Terms, Version


@dataclass(frozen=True)
class Change:
    id: int
    terms: dict[str, Any] = field(default_factory=dict)  # None removes a term
    pause_from: date | None = None
    pause_until: date | None = None
    resume: bool = False
    unlock: bool = False

    @property
    def pauses(self) -> bool:
        return self.pause_from is not None or self.pause_until is not None

    def to_json(self) -> dict[str, Any]:
        return {"change": Codec().dump(self)}

    @classmethod
    def from_json(cls, args: Mapping[str, Any]) -> Change:
        change = Codec().load(cls, args["change"])
        typed = Codec().load(Terms, json.dumps({"what": "", **change.terms}))
        return replace(change, terms={name: getattr(typed, name) for name in change.terms})


def apply(call: Call, change: Change, quote: str) -> Promise:
    owner.require_quote(call, quote)
    with call.ledger.transaction():
        promise = histories.find_open(call, change.id)
        history = histories.recent(call, promise)
        versions = _new_versions(call, history, change.terms, quote) if change.terms else []
        pause = _new_pause(call, promise, change, quote)
        if change.unlock:
            locks.forbid(call, promise, "it can no longer be unlocked")
        parts = _describe(call, versions, pause) + (["no longer locked in"] if change.unlock else [])
        if not parts:
            raise Misused("That would change nothing. Pass a new term, a pause, resume or unlock.")
        name = f"#{promise.id} {wording.safe(promise.what)}"
        action = Action("change", change.to_json(), quote, f"Change {name}: {'; '.join(parts)}?")
        owner.require_support(call, action, lambda _: _is_said(call, promise, change, pause, quote))
        owner.bind(call)
        stakes.announce(call, [promise])
        for version in versions:
            call.ledger.add_version(promise.id, version)
        if pause is not None:
            call.ledger.add_pause(promise.id, pause)
            stakes.review(call, histories.find(call, promise.id), Span(pause.first, pause.last or date.max))
        if versions or pause:
            call.say(f"Changed {name}: {'; '.join(_describe(call, versions, pause))}.")
        if pause and any(history.mark(day) is Mark.MISSED and day >= pause.first for day in history.logs):
            call.lines.append(
                "A day that was marked missed stays so. To make it a day off: /promises skip "
                f"{promise.id} <day>"
            )
        # The lock was agreed to for the old terms.
        is_other_deal = versions and not drafts.is_no_easier(promise.latest, versions[-1].terms)
        if change.unlock or (is_other_deal and locks.is_locked(call, promise)):
            locks.unlock(call, promise)
        return histories.find(call, promise.id)


def follow_week_start(call: Call, week_starts: int) -> None:
    """Moves each promise to weeks that start on this day, once its running week is over."""
    with call.ledger.transaction():
        for promise in histories.undropped(call):
            if promise.latest.week_starts != week_starts and not locks.is_locked(call, promise):
                history = histories.recent(call, promise)
                since = _first_free_day(call, history, replace(promise.latest, week_starts=week_starts))
                for day in promise.version_days(since):
                    terms = replace(promise.terms_on(day), week_starts=week_starts)
                    call.ledger.add_version(promise.id, Version(day, terms, "", call.now))


def _new_versions(call: Call, history: History, patch: Mapping[str, Any], quote: str) -> list[Version]:
    promise = history.promise
    new = drafts.patched(promise.latest, patch)
    if new == promise.latest:
        return []
    promises.check_dates(call, new, set(patch))
    if not drafts.is_no_easier(promise.latest, new):
        locks.forbid(call, promise, "its terms can only be made harder, and its stake cannot change")
    if new.cadence == "once" and history.period(call.today).outcome is not Mark.OPEN:
        raise Refused(
            f"{wording.safe(promise.what)} is already settled. Take that back with /promises undo, or "
            "add a new promise."
        )
    if "starts" in patch and (promise.latest.starts or promise.first_day) < call.today:
        raise Refused(f"{wording.safe(promise.what)} has already started. Pause it instead.")
    since = call.today if patch.keys() == {"what"} else _first_free_day(call, history, new)
    # A new stake does not wait for the week that a new schedule waits for.
    stake = {name: value for name, value in patch.items() if name in drafts.STAKE}
    sooner = min(since, _first_free_day(call, history, promise.latest)) if stake else since
    # A change that is already waiting gets this one too.
    return [
        Version(day, drafts.patched(promise.terms_on(day), patch if day >= since else stake), quote, call.now)
        for day in sorted({since, *promise.version_days(sooner)})
    ]


def _first_free_day(call: Call, history: History, new: Terms) -> date:
    promise, today = history.promise, history.today
    old, period = promise.terms_on(today), history.period(today)
    has_begun = (old.starts or promise.first_day) < today or today in history.logs
    if old.cadence == "once" or not has_begun:
        return today
    if new.schedule != promise.latest.schedule or new.cadence != promise.latest.cadence:
        return (period.span if period.is_week else histories.this_week(call)).last + DAY
    return period.span.last + DAY if period.outcome in (Mark.KEPT, Mark.MISSED) else today


def _new_pause(call: Call, promise: Promise, change: Change, quote: str) -> Pause | None:
    if change.resume:
        if change.pauses:
            raise Misused("Pass a pause or resume, not both.")
        if (off := promise.time_off(call.today)) is None:
            raise Refused(f"{wording.safe(promise.what)} is not paused.")
        return Pause(*off, False, quote, call.now)
    if not change.pauses:
        return None
    locks.forbid(call, promise, f"it cannot be paused. For a sick day: /promises skip {promise.id}")
    first, last = change.pause_from or call.today, change.pause_until
    if promise.latest.cadence == "once":
        raise Refused("A one-off cannot be paused. Move its due day instead.")
    if first < call.today - histories.CORRECTABLE:
        raise Refused(f"A pause cannot start on {first}: only the last 7 days can be changed.")
    if last is not None and last < first:
        raise Refused(f"The pause would end on {last}, before it starts on {first}.")
    off = promise.time_off(call.today)
    if off and last and change.pause_from is None and off[0] <= last < (off[1] or date.max):
        return Pause(last + DAY, off[1], False, quote, call.now)  # an earlier end to that pause
    return Pause(first, last, True, quote, call.now)


def _describe(call: Call, versions: list[Version], pause: Pause | None) -> list[str]:
    def year(day: date) -> str:
        return f", {day.year}" if day.year != call.today.year else ""

    parts = []
    for version in versions:
        since, starts = version.since, version.terms.starts
        when = f"from {wording.day(since)}, " if since > call.today else "from today, "
        is_later = starts is not None and starts > since  # then its label names its first day
        parts.append(
            when * (not is_later) + drafts.read_back(version.terms, since if is_later else starts or since)
        )
    if pause is not None and pause.paused:
        until = f"to {wording.day(pause.last)}{year(pause.last)}" if pause.last else "until you resume it"
        parts.append(f"paused from {wording.day(pause.first)}{year(pause.first)} {until}")
    elif pause is not None:
        parts.append(f"no longer paused from {wording.day(pause.first)}{year(pause.first)}")
    return parts


def _is_said(call: Call, promise: Promise, change: Change, pause: Pause | None, quote: str) -> bool:
    if change.unlock or locks.is_locked(call, promise) or (pause and change.terms):
        return False
    request = owner.request(call, quote, promise.what, promise.id)
    if pause is not None:
        return (
            intents.pauses(request, pause.first, pause.last)
            if pause.paused
            else change.resume and intents.resumes(request)
        )
    is_plain = not toolnames.is_model_written(change.terms.get("proof_tool") or "")
    return is_plain and intents.changes(request, drafts.patched(promise.latest, change.terms), change.terms)
