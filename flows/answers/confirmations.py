"""Writes that wait for a yes. A turn puts one question, and one about money stands alone."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from ...core import codec, notices
from ...core.claims import Claim
from ...core.messages import CONFIRMATION, LastQuestion, Message
from ...core.notices import Notice
from ...core.speakers import Role
from ...display import button_text, question_text, refusals
from ...errors import Refused, Unavailable
from ...language import clauses, consents, vocabulary
from ...language.consents import Consent
from ...records import Action, Confirmation
from .. import preferences, proposals
from ..context import Context
from ..days import absence, recording
from ..money import own_payments, settling
from ..outbox.last_question import Reply
from ..promises import changes, locks, promises
from ..proof import first_calls, remaps
from ..proposals import Proposal
from . import agreed_commands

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
    remaps.Remap,
    first_calls.TryCall,
    preferences.ChangeZone,
    settling.Approve,
    own_payments.LetThrough,
    agreed_commands.RunCommand,
)


def put(context: Context, actions: Sequence[Action]) -> Message:
    """Stores them in place of any others, and returns the question. It takes no yes until it has arrived."""
    unique = [action for at, action in enumerate(actions) if action not in actions[:at]]
    asked = [action for action in unique if action.is_about_money][:1] or unique
    later = tuple(action for action in unique if action not in asked)
    # A job's session ends with the job, and the answer comes in the owner's chat.
    session = "" if context.speaker.role is Role.JOB else context.session
    waiting = Confirmation(asked[0], context.now, session, others=tuple(asked[1:]), later=later)
    context.ledger.set_confirmation(waiting)
    return Message(text(waiting), CONFIRMATION, button_text.confirmation(waiting, LASTS), waiting.put_at)


def text(waiting: Confirmation) -> str:
    return question_text.put([action.question for action in waiting.actions])


def is_addressed(context: Context, waiting: Confirmation, reply: Reply, holder: LastQuestion) -> bool:
    """Whether a yes in this reply would be for this question."""
    is_live = waiting.armed and abs(context.now - waiting.put_at) < LASTS
    if not is_live or not (reply.is_explicit or waiting.session in ("", context.session)):
        return False
    if reply.quoted is not None:
        opening = " ".join(text(waiting).split()[:12])  # a chat may cut a long quote short
        return clauses.contains(reply.quoted, opening)
    is_doubtful = holder.is_reminded and waiting.action.is_about_money and not reply.is_explicit
    return holder.holder == CONFIRMATION and not is_doubtful


def consent(waiting: Confirmation, reply: Reply) -> Consent | None:
    size = len(waiting.actions)
    return consents.parse(reply.text, size, vocabulary.load(), strictly=waiting.action.is_about_money)


def settle(context: Context, agreed: Sequence[Action], note: str | None = None) -> list[Notice]:
    if not agreed:
        return [notices.Declined()]
    told: list[Notice] = []
    for action in agreed:
        try:
            told += _replay(context, action, note)
        except Unavailable:
            raise
        except Refused as error:  # one refused write does not stop the others
            told.append(notices.NotSaved(str(error)))
    return told


def as_of_now(context: Context, action: Action) -> Action | None:
    """With its question worded anew. None if a yes to it would change nothing, or be refused."""
    try:
        plan = _proposal(context, action).plan(context)
    except Unavailable:
        return action
    except Refused:
        return None
    return replace(action, question=question_text.word(plan.question, context.render())) if plan else None


def claims_of(context: Context, action: Action) -> Sequence[Claim]:
    """What a yes to it would have said. Nothing, if it can no longer be done."""
    try:
        plan = _proposal(context, action).plan(context)
    except Refused:
        return ()
    if plan is None:
        return ()
    return [plan.precondition.claim] if plan.precondition else plan.claims


def _proposal(context: Context, action: Action) -> Proposal:
    kinds: Sequence[type[Proposal]] = WRITES
    # A companion's is named "<companion>.<write>", and after a restart is not imported yet.
    if store := context.companion_stores.get(action.name.partition(".")[0]):
        store.open()
        kinds = Proposal.__subclasses__()
    kind = next((each for each in kinds if each.name == action.name), None)
    if kind is None:
        raise refusals.question_of_another_version()
    return codec.load(kind, json.dumps(action.args))


def _replay(context: Context, action: Action, note: str | None) -> list[Notice]:
    proposal = _proposal(context, action)
    with context.ledger.transaction():
        plan = proposal.plan(context)
        # A yes about money holds only for the very text that was shown.
        is_binding = plan is not None and plan.is_about_money and not plan.claims
        if plan and is_binding and question_text.word(plan.question, context.render()) != action.question:
            raise refusals.terms_changed()
        return proposals.carry_out(context, proposal.noted(note) if note else proposal, action.quote)
