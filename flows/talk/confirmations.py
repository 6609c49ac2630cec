"""Writes that wait for a yes. A turn puts one question, and one about money stands alone."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from ... import quotes
from ...core import codec, notices
from ...core.claims import Claim
from ...core.errors import Refused, Unavailable
from ...core.notices import Notice
from ...core.records import Action, Confirmation, Kind
from ...core.speakers import Role
from ...display import question_text, refusals
from ...language import consents, vocabulary
from ...language.consents import Consent
from .. import preferences, proposals
from ..call import Call
from ..days import absence, recording
from ..money import own_payments, settling
from ..promising import changes, locks, promises
from ..proof import proof_remaps
from ..proposals import Proposal
from . import floor
from .replies import Reply

LASTS = timedelta(hours=24)

# A yes may come after a restart, when a stored question is known only by its name.
WRITES: tuple[type[Proposal], ...] = (
    promises.Add,
    promises.Drop,
    promises.Forget,
    changes.Change,
    locks.LockIn,
    recording.Record,
    absence.TakeDaysOff,
    proof_remaps.Remap,
    preferences.ChangeZone,
    settling.Approve,
    own_payments.LetThrough,
)


def put(call: Call, actions: Sequence[Action]) -> str:
    """Stores them in place of any others, and returns the question. It takes no yes until `show`."""
    unique = [action for at, action in enumerate(actions) if action not in actions[:at]]
    asked = [action for action in unique if action.is_about_money][:1] or unique
    later = tuple(action for action in unique if action not in asked)
    waiting = Confirmation(asked[0], call.now, call.session, others=tuple(asked[1:]), later=later)
    call.ledger.set_confirmation(waiting)
    return text(waiting)


def text(waiting: Confirmation) -> str:
    return question_text.put([action.question for action in waiting.actions])


def show(call: Call, question: str) -> None:
    """Only a question that the owner was really shown can be settled."""
    with call.ledger.transaction():
        waiting = call.ledger.confirmation()
        if waiting and text(waiting) == question:
            # A job's session ends with the job, and the answer comes in the owner's chat.
            session = "" if call.speaker.role is Role.JOB else call.session
            call.ledger.set_confirmation(replace(waiting, armed=True, session=session))
            floor.take(call, floor.CONFIRMATION)


def is_addressed(call: Call, waiting: Confirmation, reply: Reply, holder: floor.Floor) -> bool:
    """Whether a yes in this reply would be for this question."""
    is_live = waiting.armed and abs(call.now - waiting.put_at) < LASTS
    if not is_live or not (reply.is_explicit or waiting.session in ("", call.session)):
        return False
    if reply.quoted is not None:
        opening = " ".join(text(waiting).split()[:12])  # a chat may cut a long quote short
        return quotes.contains(reply.quoted, opening)
    is_doubtful = holder.is_reminded and is_about_money(waiting) and not reply.is_explicit
    return holder.holder == floor.CONFIRMATION and not is_doubtful


def consent(waiting: Confirmation, reply: Reply) -> Consent | None:
    size = len(waiting.actions)
    return consents.parse(reply.text, size, vocabulary.load(), strictly=is_about_money(waiting))


def is_about_money(waiting: Confirmation) -> bool:
    # Format 1 stored no such flag.
    return waiting.action.is_about_money or waiting.action.name in ("pay", "pass", "lock", "forget")


def settle(call: Call, agreed: Sequence[Action], note: str | None = None) -> list[Notice]:
    if not agreed:
        return [notices.Declined()]
    told: list[Notice] = []
    for action in agreed:
        try:
            told += _replay(call, action, note)
        except Unavailable:
            raise
        except Refused as error:  # the others do not depend on it
            told.append(notices.NotSaved(str(error)))
    return told


def as_of_now(call: Call, action: Action) -> Action | None:
    """With its question worded anew. None if a yes to it would change nothing, or be refused."""
    try:
        plan = _proposal(call, action).plan(call)
    except Unavailable:
        return action
    except Refused:
        return None
    return replace(action, question=question_text.word(plan.question, call.scene())) if plan else None


def claims_of(call: Call, action: Action) -> Sequence[Claim]:
    """What a yes to it would have said. Nothing, if it can no longer be done."""
    try:
        plan = _proposal(call, action).plan(call)
    except Refused:
        return ()
    if plan is None:
        return ()
    return [plan.request.claim] if plan.request else plan.claims


def _proposal(call: Call, action: Action) -> Proposal:
    kinds: Sequence[type[Proposal]] = WRITES
    # A companion's is named "<companion>.<write>", and after a restart is not imported yet.
    if annex := call.annexes.get(action.name.partition(".")[0]):
        annex.open()
        kinds = Proposal.__subclasses__()
    kind = next((each for each in kinds if each.name == action.name), None)
    if kind is None:
        raise refusals.question_of_another_version()
    return codec.load(kind, json.dumps(_from_format_1(action.args)))


def _replay(call: Call, action: Action, note: str | None) -> list[Notice]:
    proposal = _proposal(call, action)
    with call.ledger.transaction():
        plan = proposal.plan(call)
        # A yes about money holds only for the very text that was shown.
        is_binding = plan is not None and plan.is_about_money and not plan.claims
        if plan and is_binding and question_text.word(plan.question, call.scene()) != action.question:
            raise refusals.terms_changed()
        return proposals.carry_out(call, proposal.noted(note) if note else proposal, action.quote)


def _from_format_1(args: dict[str, Any]) -> dict[str, Any]:
    """It kept terms and changes as JSON inside JSON, and a marking as a row."""
    if isinstance(args.get("change"), str):
        return dict(json.loads(args["change"]))
    if isinstance(args.get("terms"), str):
        return {"terms": json.loads(args["terms"])}
    if not any(isinstance(row, list) for row in args.get("markings", ())):
        return args
    markings = []
    for id, day, kind, amount in args["markings"]:
        said = {"mark": kind} if amount is None else {"amount": amount, "is_total": kind == Kind.TOTAL}
        markings.append({"promise_id": id, "day": day, **said})
    return {"markings": markings}
