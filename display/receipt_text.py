"""What a debt keeps in place of its tool's own words. Neither is ever compared with a result."""

from __future__ import annotations

from .catalogue import pgettext


def nothing() -> str:
    return pgettext("what the tool said", "nothing")


def unconfirmed() -> str:
    return pgettext("what the tool said", "a preview, and the call to confirm it was stopped")
