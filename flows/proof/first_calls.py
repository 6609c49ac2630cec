"""The owner's yes to a first call of an allowed tool, with arguments that the model wrote."""

from __future__ import annotations

from dataclasses import dataclass

from ...core import notices, questions
from ...core.notices import Notice
from ..context import Context
from ..promises.changes import Change
from ..promises.promises import Add
from ..proposals import Plan, Proposal


@dataclass(frozen=True)
class TryCall(Proposal):
    """The handler makes the call when it is told of the yes, as no tool runs inside a transaction."""

    name = "try_call"
    add: Add | None = None
    change: Change | None = None

    @property
    def wanted(self) -> Add | Change:
        wanted = self.add or self.change
        assert wanted is not None
        return wanted

    def plan(self, context: Context) -> Plan:
        wanted = self.wanted
        terms = wanted.checked(context) if isinstance(wanted, Add) else wanted.new_terms(context)
        assert terms.proof_tool and terms.proof_args
        # The call skips Hermes's approvals, so it stands alone and takes only a plain yes.
        return Plan(questions.TryCall(terms.proof_tool, terms.proof_args), is_about_money=True)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        return [CallAgreed(self, quote)]


@dataclass(frozen=True)
class CallAgreed(notices.Agreed):
    call: TryCall
    quote: str
