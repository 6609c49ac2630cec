"""Asking how a day went, and recording it."""
