"""How firm a habit is. Unlike a streak, it outlives one miss."""

from __future__ import annotations

HALF_LIFE = 13  # days; thirty kept days give 80


def after(strength: float, *, is_kept: bool, days: int) -> float:
    left = float(0.5 ** (days / HALF_LIFE))
    return strength * left + (1 - left if is_kept else 0)


def percent(strength: float | None) -> int:
    return round(100 * (strength or 0))
