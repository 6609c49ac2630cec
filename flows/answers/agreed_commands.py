"""A command that the model proposes, and that no other proposal stands for."""

from __future__ import annotations

from dataclasses import dataclass

from ...core import notices, questions
from ...core.notices import Notice
from ..context import Context
from ..proposals import Plan, Proposal


@dataclass(frozen=True)
class RunCommand(Proposal):
    name = "command"
    line: str
    words: str  # what the owner is told that it does
    chat: str | None

    def plan(self, context: Context) -> Plan:
        # Some of them waive a debt or allow a tool, so each stands alone and takes only a plain yes.
        return Plan(questions.RunCommand(self.words), is_about_money=True)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        return [notices.CommandAgreed(self.line, self.words, self.chat)]
