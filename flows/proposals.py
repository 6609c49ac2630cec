"""The one way in for a write that the model proposes: check it, weigh the words, then save or ask."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from ..core import codec
from ..core.claims import Claim
from ..core.notices import Notice
from ..display import question_text
from ..errors import Misused, Refused
from ..language import clauses
from ..records import Action
from . import owner
from .context import Context


@dataclass(frozen=True)
class Precondition:
    """What the owner must have asked for before they are even asked to confirm."""

    claim: Claim
    otherwise: Refused


@dataclass(frozen=True)
class Plan:
    question: Notice
    claims: Sequence[Claim] = ()  # with none, the question is always put
    is_about_money: bool = False
    precondition: Precondition | None = None


@dataclass(frozen=True)
class Outcome:
    """What was done, and what waits for the owner's yes."""

    notices: Sequence[Notice] = ()
    to_confirm: Sequence[Action] = ()


class Proposal(ABC):
    """A dataclass, so that it can be stored while it waits for a yes."""

    name: ClassVar[str]

    @abstractmethod
    def plan(self, context: Context) -> Plan | None:
        """Raises `Refused` if it cannot be done, and writes nothing. None if nothing would change."""

    @abstractmethod
    def apply(self, context: Context, quote: str) -> list[Notice]:
        """Runs inside a transaction, and checks again: the ledger may have changed since the plan."""

    def noted(self, remark: str) -> Proposal:
        """With the owner's remark on their yes, if it has a place for one."""
        return self


class Judge(Protocol):
    def supports(self, context: Context, quote: str, claims: Sequence[Claim], *, plainly: bool) -> bool:
        """Whether the owner's message says all of this. With `plainly`, no model's reading counts."""


def propose(context: Context, judge: Judge, proposal: Proposal, quote: str) -> Outcome:
    require_quote(context, quote)
    if (plan := proposal.plan(context)) is None:
        return Outcome()
    if plan.precondition and not judge.supports(context, quote, [plan.precondition.claim], plainly=False):
        raise plan.precondition.otherwise
    is_always_asked = not plan.claims or (plan.is_about_money and context.speaker.is_doubtful)
    if is_always_asked or not judge.supports(context, quote, plan.claims, plainly=plan.is_about_money):
        return Outcome(to_confirm=[_action(context, proposal, plan, quote)])
    return Outcome(carry_out(context, proposal, quote))


def ask(context: Context, proposal: Proposal, quote: str = "") -> Outcome:
    """For what needs a yes, however it was asked for."""
    plan = proposal.plan(context)
    return Outcome(to_confirm=[_action(context, proposal, plan, quote)] if plan else [])


def carry_out(context: Context, proposal: Proposal, quote: str = "") -> list[Notice]:
    """For what is known to be the owner's word: a typed command, a tap or a yes."""
    with context.ledger.transaction():
        owner.bind(context)
        told = proposal.apply(context, quote)
        owner.bind_terminal(context)
        return told


def require_quote(context: Context, quote: str) -> None:
    owner.require_reader(context)
    if context.words is None and context.pictures:
        raise Misused(
            "The user has sent only a picture. To offer it as proof, call promise_prove with the id."
        )
    if context.words is None:
        raise Misused(
            "Only a message that the user has just sent can change this, and there is none in "
            "this turn. Ask them to say it."
        )
    if not clauses.contains(context.words, quote):
        raise Misused(
            "user_quote is not in the user's current message. Copy their words exactly; "
            "earlier and quoted messages do not count."
        )


def _action(context: Context, proposal: Proposal, plan: Plan, quote: str) -> Action:
    question = question_text.word(plan.question, context.render())
    return Action(proposal.name, json.loads(codec.dump(proposal)), quote, question, plan.is_about_money)
