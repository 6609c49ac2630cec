"""The ways in which an action does not happen."""

from __future__ import annotations


class Refused(Exception):
    """The action is not allowed or not understood. The text says what to do instead."""

    def __init__(self, text: str, *, about: int | None = None) -> None:
        super().__init__(text)
        self.about = about  # the id of the promise that stands in the way, if one does


class Misused(Refused):
    """The model got a call wrong. The text is for the model, and means little to the owner."""


class Unavailable(Refused):
    """The store cannot be read or written. The owner must be told, not only the model."""


class NoAnswer(Exception):
    """A model gave no answer that can be used. The text says why."""
