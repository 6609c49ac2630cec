"""The plugin's open questions, and what the owner's next message does to them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from . import answers, changes, histories, locks, marks, owner, payments, promises, quotes, stakes, wording
from .answers import Answer
from .call import Call
from .codec import Codec
from .errors import Refused, Unavailable
from .records import Action, CheckIn, Confirmation, Item, Kind
from .terms import Promise, Terms

CONFIRMATION_LASTS = timedelta(hours=24)


@dataclass(frozen=True)
class Reply:
    text: str
    quoted: str | None = None  # the message that it is a reply to
    # Typed after `/promises answer`, so it is surely meant for the open question.
    is_explicit: bool = False


def put(call: Call, action: Action, *, armed: bool = False) -> str:
    """Stores a confirmation in place of any other, and returns the text to show."""
    call.ledger.set_confirmation(Confirmation(action, call.now, call.session, armed))
    return ask(action)


def ask(action: Action) -> str:
    return f"{action.question} (yes/no)"


def arm(call: Call, text: str, *, armed: bool) -> None:
    """Only a confirmation that the owner was really shown can be settled."""
    with call.ledger.transaction():
        waiting = call.ledger.confirmation()
        if waiting and ask(waiting.action) == text:
            call.ledger.set_confirmation(replace(waiting, armed=armed, session=call.session))


def hear_command(call: Call) -> None:
    """A command is a word from the owner, and ends a confirmation like any other message."""
    if call.ledger.confirmation() is not None:
        call.ledger.set_confirmation(None)
    presence = call.ledger.presence()
    if presence.question_waits or not owner.is_seen_lately(presence, call.now):
        with suppress(Unavailable):  # a command that only reads should still work
            owner.note_word(call)


def hear(call: Call, reply: Reply) -> bool:
    """Takes the owner's next message. Returns whether it was an answer."""
    checkins = recent_checkins(call)
    waiting = _spend_turn(call, checkins)
    if waiting is not None and (yes := _confirms(call, waiting, reply)) is not None:
        if yes:
            _replay(replace(call, confirmed=waiting.action), waiting.action)
            call.changed = True
        else:
            call.lines.append("OK, nothing was changed.")
        return True
    try:
        if (found := find_answer(call, checkins, reply)) is not None:
            with call.ledger.transaction():
                save_answer(call, *found, reply.text)
    except Refused:  # the owner is asked to answer again, and a lone answer must then count
        with suppress(Unavailable):
            _set_turn_since(call, {each.id for each in checkins if not each.turn_since}, False)
        raise
    fresh = [each for each in checkins if each.open and not each.turn_since]
    if (
        fresh
        and found is None
        and waiting is None
        and reply.quoted is None
        and answers.yes_or_no(reply.text, call.vocabulary) is not None
        and any(unanswered(call, each) for each in fresh)
    ):
        call.lines.append(
            "If that was for the check-in, it is not saved. Answer each item, or say `all done`."
        )
    return found is not None


def _spend_turn(call: Call, checkins: Sequence[CheckIn]) -> Confirmation | None:
    """First and by itself, so that a later failure cannot leave a question open for another yes."""
    unheard = {each.id for each in checkins if each.open and not each.turn_since}
    if not unheard and call.ledger.confirmation() is None:
        owner.note_word(call)
        return None
    with call.ledger.transaction():
        waiting = call.ledger.confirmation()
        call.ledger.set_confirmation(None)
        _set_turn_since(call, unheard, True)
        owner.note_word(call)
    return waiting


def _set_turn_since(call: Call, ids: set[int], turn_since: bool) -> None:
    for checkin in recent_checkins(call):
        if checkin.id in ids:
            call.ledger.save_checkin(replace(checkin, turn_since=turn_since))


def recent_checkins(call: Call) -> list[CheckIn]:
    return call.ledger.checkins(call.today - histories.CORRECTABLE)


def heading(day: date) -> str:
    return f"Check-in for {wording.day(day)}"


def find_answer(call: Call, checkins: Sequence[CheckIn], reply: Reply) -> tuple[CheckIn, Answer] | None:
    if len(reply.text) > answers.LONGEST or "?" in reply.text:
        return None
    checkins = [each for each in checkins if each.items and each.day >= call.today - histories.CORRECTABLE]
    # A reply to an older check-in goes to the day that it asked about.
    named = [each for each in checkins if f"{heading(each.day)}\n" in (reply.quoted or "")]
    checkin = next(reversed(named or [each for each in checkins if each.open]), None)
    if checkin is None or (not named and "Check-in for " in (reply.quoted or "")):
        return None
    known = {promise.id: promise for promise in call.ledger.promises()}
    slots = [_slot(known.get(item.promise_id), item.day) for item in checkin.items]
    tonight = sum(item.day == checkin.day for item in checkin.items)
    if (answer := answers.parse(reply.text, slots, call.vocabulary, tonight)) is None:
        return None
    if reply.quoted is None:
        is_of_another_day = answer.is_of_today and checkin.day != marks.owners_today(call)
        is_stale = answer.is_lone and checkin.turn_since
        is_for_it = not (is_stale or is_of_another_day) and bool(unanswered(call, checkin))
    else:
        is_for_it = bool(named) or f"1. {wording.safe(slots[0].name)[:100]}" in reply.quoted
    return (checkin, answer) if is_for_it or reply.is_explicit else None


def save_answer(call: Call, checkin: CheckIn, answer: Answer, text: str) -> None:
    live = {promise.id: promise for promise in histories.undropped(call)}
    awaiting = {at - 1 for at, _ in unanswered(call, checkin)}
    values = {
        at: value
        for at, value in answer.values.items()
        if at in awaiting or not (answer.is_sweeping and awaiting)
    }
    markings = [
        marks.Marking(*item, *((Kind.TOTAL, value) if isinstance(value, Decimal) else (value, None)))
        for at, item in enumerate(checkin.items)
        if (value := values.get(at)) is not None and _can_be_marked(call, live, item)
    ]
    one_offs = [
        each for each in markings if each.kind is Kind.OFF and live[each.promise_id].latest.cadence == "once"
    ]
    marks.write(call, [each for each in markings if each not in one_offs], text)
    call.lines += [marks.cannot_skip(live[each.promise_id]) for each in one_offs]
    if not markings:
        call.lines.append("Nothing was saved: that item has since been answered, dropped or paused.")
    left = unanswered(call, checkin)
    is_open = any(each.id == checkin.id and each.open for each in recent_checkins(call))
    if is_open:
        call.ledger.save_checkin(replace(checkin, open=bool(left), turn_since=True))
    if left and is_open:
        names = ", ".join(f"{at}. {_name(call, live, item)}" for at, item in left)
        call.lines.append(f"Still open: {names}. Reply like `{left[0][0]} yes`.")


def unanswered(call: Call, checkin: CheckIn) -> list[tuple[int, Item]]:
    """The items that still await an answer, with their numbers."""
    live = {promise.id: promise for promise in histories.undropped(call)}
    return [
        (at, item)
        for at, item in enumerate(checkin.items, 1)
        if item.promise_id in live and histories.since(call, live[item.promise_id], item.day).awaits(item.day)
    ]


def reopen(call: Call) -> None:
    """After an undo, the last check-in can be answered afresh."""
    asked = [checkin for checkin in recent_checkins(call) if checkin.items]
    if asked and unanswered(call, asked[-1]):
        call.ledger.save_checkin(replace(asked[-1], open=True, turn_since=False))


def _can_be_marked(call: Call, live: dict[int, Promise], item: Item) -> bool:
    promise = live.get(item.promise_id)
    is_recent = item.day >= call.today - histories.CORRECTABLE
    return promise is not None and is_recent and promise.is_due(item.day) and not promise.is_paused(item.day)


def _name(call: Call, live: dict[int, Promise], item: Item) -> str:
    when = "" if item.day == call.today else f" ({wording.day(item.day, call.today)})"
    return wording.safe(live[item.promise_id].what) + when


def _slot(promise: Promise | None, day: date) -> answers.Slot:
    if promise is None:  # forgotten since; it keeps its number
        return answers.Slot("")
    terms = promise.terms_on(day)
    return answers.Slot(promise.what, None if terms.goal is None else terms.unit or "")


def _confirms(call: Call, waiting: Confirmation, reply: Reply) -> bool | None:
    is_here = reply.is_explicit or waiting.session in ("", call.session)
    opening = " ".join(waiting.action.question.split()[:12])  # a chat may cut a long quote short
    is_about_it = reply.quoted is None or quotes.contains(reply.quoted, opening)
    is_newest = not any(each.put_at > waiting.put_at and each.items for each in recent_checkins(call))
    is_live = waiting.armed and call.now - waiting.put_at < CONFIRMATION_LASTS
    if is_live and is_here and is_about_it and (is_newest or reply.quoted is not None):
        return answers.yes_or_no(reply.text, call.vocabulary)
    return None


def _replay(call: Call, action: Action) -> None:
    args, quote = action.args, action.quote
    match action.name:
        case "add":
            promises.add(call, Codec().load(Terms, args["terms"]), quote)
        case "record":
            marks.record(call, marks.from_json(args["markings"]), quote)
        case "change":
            changes.apply(call, changes.Change.from_json(args), quote)
        case "drop":
            promises.drop(call, args["id"], quote)
        case "forget":
            promises.forget(call, args["id"])
        case "lock":
            locks.lock(call, args["id"], date.fromisoformat(args["until"]), quote)
        case "pay":
            stakes.consent(call, args["debt"], args.get("args"))
        case "pass":
            payments.let_through(call, args["tool"], args["args"])
        case _:
            raise Refused("That question came from another version of the plugin. Please ask again.")
