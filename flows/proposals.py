"""The one way in for a write that the model proposes: check it, weigh the words, then save or ask."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from .. import quotes
from ..core import codec
from ..core.claims import Claim
from ..core.errors import Misused, Refused, Unsure
from ..core.notices import Notice
from ..core.records import Action
from ..display import question_text
from . import owner
from .call import Call


@dataclass(frozen=True)
class Request:
    """What the owner must have asked for before they are even asked to confirm."""

    claim: Claim
    otherwise: Refused


@dataclass(frozen=True)
class Plan:
    question: Notice
    claims: Sequence[Claim] = ()  # with none, the question is always put
    is_about_money: bool = False
    request: Request | None = None


class Proposal(ABC):
    """A dataclass, so that it can be stored while it waits for a yes."""

    name: ClassVar[str]

    @abstractmethod
    def plan(self, call: Call) -> Plan | None:
        """Raises `Refused` if it cannot be done, and writes nothing. None if nothing would change."""

    @abstractmethod
    def apply(self, call: Call, quote: str) -> list[Notice]:
        """Runs inside a transaction, and checks again: the ledger may have changed since the plan."""

    def noted(self, remark: str) -> Proposal:
        """With the owner's remark on their yes, if it has a place for one."""
        return self


class Judge(Protocol):
    def supports(self, call: Call, quote: str, claims: Sequence[Claim], *, plainly: bool) -> bool:
        """Whether the owner's message says all of this. With `plainly`, no model's reading counts."""


def propose(call: Call, judge: Judge, proposal: Proposal, quote: str) -> list[Notice]:
    """Raises `Unsure` if the owner has to confirm it."""
    require_quote(call, quote)
    if (plan := proposal.plan(call)) is None:
        return []
    if plan.request and not judge.supports(call, quote, [plan.request.claim], plainly=False):
        raise plan.request.otherwise
    is_always_asked = not plan.claims or (plan.is_about_money and call.speaker.is_doubtful)
    if is_always_asked or not judge.supports(call, quote, plan.claims, plainly=plan.is_about_money):
        raise Unsure(action(call, proposal, plan, quote))
    return carry_out(call, proposal, quote)


def ask(call: Call, proposal: Proposal, quote: str = "") -> list[Notice]:
    """For what needs a yes, however it was asked for."""
    if (plan := proposal.plan(call)) is None:
        return []
    raise Unsure(action(call, proposal, plan, quote))


def carry_out(call: Call, proposal: Proposal, quote: str = "") -> list[Notice]:
    """For what is known to be the owner's word: a typed command, a tap or a yes."""
    with call.ledger.transaction():
        owner.bind(call)
        told = proposal.apply(call, quote)
        owner.bind_terminal(call)
        return told


def require_quote(call: Call, quote: str) -> None:
    owner.require_reader(call)
    if call.words is None:
        raise Misused(
            "Only a message that the user has just sent can change this, and there is none in "
            "this turn. Ask them to say it."
        )
    if not quotes.contains(call.words, quote):
        raise Misused(
            "user_quote is not in the user's current message. Copy their words exactly; "
            "earlier and quoted messages do not count."
        )


def action(call: Call, proposal: Proposal, plan: Plan, quote: str) -> Action:
    question = question_text.word(plan.question, call.scene())
    return Action(proposal.name, json.loads(codec.dump(proposal)), quote, question, plan.is_about_money)
