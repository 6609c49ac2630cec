"""How firm a habit is. Unlike a streak, it outlives one miss."""

from __future__ import annotations

HALF_LIFE = 13  # days; thirty kept days give 80


def after(strength: float, share: float, days: int) -> float:
    """`share` is how much of what was due was done, from 0 to 1. It stands for so many days."""
    left = float(0.5 ** (days / HALF_LIFE))
    return strength * left + share * (1 - left)


def percent(strength: float | None) -> int:
    return round(100 * (strength or 0))
