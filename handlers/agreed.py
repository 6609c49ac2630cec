"""What the owner has said yes to, and only a handler can do: a command, or a first call of a proof tool."""

from __future__ import annotations

from collections.abc import Sequence

from ..core import notices
from ..core.notices import Notice
from ..errors import Refused
from ..flows.context import Context
from ..flows.proof.first_calls import CallAgreed
from .app import App
from .commands import asked_in_words
from .tool_calls import proof_proposals


def carry_out(app: App, context: Context, told: Sequence[Notice]) -> list[Notice]:
    replies: list[Notice] = []
    for agreed in told:
        try:
            if isinstance(agreed, notices.CommandAgreed):
                replies.append(notices.CommandRan(asked_in_words.run_agreed(app, context, agreed)))
            elif isinstance(agreed, CallAgreed):
                proof_proposals.try_agreed(app, context, agreed)
        except Refused as error:
            replies.append(notices.NotSaved(str(error)))
    return replies
