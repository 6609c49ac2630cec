"""A partner that speaks first: goals, follow-ups, commitments, decisions and cards."""

from .wiring import register

__all__ = ["register"]
