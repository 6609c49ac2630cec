"""Follow-through's one notice to the owner."""

from __future__ import annotations

from .catalogue import _


def replies_go_unchecked(mode: str) -> str:
    # Translators: Follow-through is the name of a feature. Keep it.
    return _(
        "⚠ Follow-through cannot check replies in this model's API mode, `{mode}`. They go out unchecked.",
        mode=mode,
    )
