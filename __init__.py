"""accountability-partner: a Hermes Agent plugin that holds a person to what they said."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .ledger import Ledger

__all__ = ["register", "use_ledger"]

_supplier: Callable[[], Ledger] | None = None


def use_ledger(fn: Callable[[], Ledger] | None) -> None:
    """Has `fn()` supply the store on every access. None restores the file."""
    global _supplier
    _supplier = fn


def register(ctx: Any) -> None:
    from .wiring import Wiring

    Wiring(ctx, lambda: _supplier() if _supplier else None).register()
