"""Making a promise, and ending one."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from . import codec, drafts, histories, intents, locks, owner, stakes, toolnames, wording
from .call import Call
from .errors import Refused
from .periods import DAY
from .records import Action, State
from .score import Mark
from .terms import MAX_OPEN, Promise, Terms, Version


def add(call: Call, terms: Terms, quote: str) -> Promise:
    owner.require_quote(call, quote)
    terms = drafts.completed(replace(terms, week_starts=call.settings.week_starts))
    check_dates(call, terms, {"starts", "ends", "due"})
    with call.ledger.transaction():
        current = histories.current(call)
        for promise in current:
            if replace(promise.latest, what=promise.what.casefold()) == replace(
                terms, what=terms.what.casefold()
            ):
                return promise
        if len(current) >= MAX_OPEN:
            raise Refused(f"There are already {MAX_OPEN} open promises. Drop one first.")
        twins = [each.id for each in current if each.what.casefold() == terms.what.casefold()]
        beside = f", beside #{twins[0]} of the same name" if twins else ""
        text = drafts.read_back(terms, call.today)
        action = Action(
            "add", {"terms": codec.Codec().dump(terms)}, quote, f"Save this promise{beside}: {text}?"
        )
        # A tool whose output the model writes counts as proof only if the owner has seen its name.
        is_plain = not twins and not toolnames.is_model_written(terms.proof_tool or "")
        owner.require_support(
            call, action, lambda _: is_plain and intents.adds(owner.request(call, quote, terms.what), terms)
        )
        owner.bind(call)
        since = min(call.today, terms.starts or call.today)
        promise = Promise(0, (Version(since, terms, quote, call.now),), stakes_from=call.today)
        promise = replace(promise, id=call.ledger.add(promise))
    call.say(f"Saved #{promise.id}: {text}.")
    return promise


def check_dates(call: Call, terms: Terms, names: set[str]) -> None:
    earliest = {"starts": call.today - histories.CORRECTABLE, "ends": call.today, "due": call.today}
    for name in sorted(names & earliest.keys()):
        if (getattr(terms, name) or date.max) < earliest[name]:
            raise Refused(f"{name} {getattr(terms, name)} is in the past. Today is {call.today}.")


def drop(call: Call, id: int, quote: str) -> Promise:
    owner.require_quote(call, quote)
    with call.ledger.transaction():
        promise = histories.find_open(call, id)
        locks.forbid(call, promise, "it cannot be dropped")
        label = wording.label(promise.latest, call.today)
        action = Action("drop", {"id": id}, quote, f"Drop #{id} {label}?")
        owner.require_support(
            call, action, lambda _: intents.drops(owner.request(call, quote, promise.what, id))
        )
        owner.bind(call)
        stakes.announce(call, [promise])
        is_answered = histories.recent(call, promise).mark(call.today) in (Mark.KEPT, Mark.MISSED)
        last = call.today if is_answered else call.today - DAY
        for since in promise.version_days(call.today):
            terms = promise.terms_on(since)
            ended = replace(terms, ends=min(last, terms.ends or last))
            call.ledger.add_version(id, Version(since, ended, quote, call.now))
        call.ledger.drop(id, call.today)
        debts = sum(debt.promise_id == id for debt in stakes.debts(call))
    still = f" Still open: {wording.count(debts, 'debt')}." if debts else ""
    call.say(f"Dropped #{id} {label}. Its history stays.{still}")
    return promise


def forget(call: Call, id: int) -> None:
    with call.ledger.transaction():
        owner.bind(call)
        promise = histories.find(call, id)
        locks.forbid(call, promise, "it cannot be forgotten")
        debts = [debt for debt in stakes.debts(call) if debt.promise_id == id]
        if any(debt.state is State.RUNNING for debt in debts):
            raise Refused("One of its debts is being carried out right now. Try again in a few minutes.")
        also = f", and its {wording.count(len(debts), 'open debt')}" if debts else ""
        question = f"Erase #{id} {wording.safe(promise.what)} for good, with its history and quotes{also}?"
        owner.require_yes(call, Action("forget", {"id": id}, "", question))
        call.ledger.forget(id)
    call.erased.append(id)
    call.say(f"Promise #{id} is erased, from the backups too.")
