"""Sentences in the language of the running call.

One gateway serves several profiles and their friends, so the language is never the process's.
Any fault here falls back to English: the guard words its refusals too, and on Hermes 0.19 a hook that raises
lets a payment run.
"""

from __future__ import annotations

import gettext
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from ..values.languages import ENGLISH

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

FOLDER = Path(__file__).with_name("locales")

# A language's code or, until the call first words something, the function that looks it up.
_language: ContextVar[str | Callable[[], str]] = ContextVar("language", default=ENGLISH)


def _(message: str, /, **slots: object) -> str:
    return _catalogue(language()).gettext(message).format(**slots)


def pgettext(context: str, message: str, /, **slots: object) -> str:
    """For a short message whose English has several meanings."""
    return _catalogue(language()).pgettext(context, message).format(**slots)


def ngettext(one: str, many: str, count: int, /, **slots: object) -> str:
    """The slot `count` takes the number."""
    message = _catalogue(language()).ngettext(one, many, count)
    return message.format(count=with_separators(f"{count:,}"), **slots)


def with_separators(number: str) -> str:
    """An English "1,234.5" as the language writes it."""
    return number.translate(_separators(_catalogue(language())))


def language() -> str:
    found = _language.get()
    if isinstance(found, str):
        return found
    try:
        code = found()
    except Exception:
        log.exception("The language could not be looked up")
        code = ENGLISH
    switch_to(code)
    return code


def switch_to(code: str) -> None:
    """For the rest of this call."""
    _language.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For text that someone other than the owner reads: an invited person, a model or a file."""
    before = _language.set(code)
    try:
        yield
    finally:
        _language.reset(before)


def scoped(look_up: Callable[[], str], handler: Callable[P, T]) -> Callable[P, T]:
    """Each call of `handler` gets a language of its own. Most calls word nothing, and never look it up."""

    @wraps(handler)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        before = _language.set(look_up)
        try:
            return handler(*args, **kwargs)
        finally:
            _language.reset(before)

    return call


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    try:
        with (FOLDER / f"{code}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)
    except Exception:
        log.exception("The catalogue %s cannot be read, so messages are in English", code)
        return gettext.NullTranslations()


@cache
def _separators(catalogue: gettext.NullTranslations) -> dict[int, str]:
    thousands = catalogue.pgettext("between thousands", ",")
    decimals = catalogue.pgettext("before decimals", ".")
    return str.maketrans({",": thousands, ".": decimals})
