"""What a hint tells the owner to type. The vocabulary of each language has to read all of it."""

from __future__ import annotations

from .catalogue import pgettext


def yes() -> str:
    return pgettext("typed", "yes")


def no() -> str:
    return pgettext("typed", "no")


def skip() -> str:
    return pgettext("typed", "skip")


def clean() -> str:
    return pgettext("typed", "clean")


def slipped() -> str:
    return pgettext("typed", "slipped")


def all_done() -> str:
    return pgettext("typed", "all done")


def all_but(number: int) -> str:
    return pgettext("typed", "all but {number}", number=number)
