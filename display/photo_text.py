"""Why a picture is no proof, or was not looked at. Each reason stands after a colon."""

from __future__ import annotations

from datetime import date

from ..errors import NoAnswer, Refused
from ..terms import Promise
from . import wording
from .catalogue import _

# No proof


def too_large(megabytes: int, megapixels: int) -> Refused:
    # Translators: here and below, "it" is a picture. These follow "That picture is no proof:".
    return Refused(_("it is larger than {size} MB or {pixels} megapixels", size=megabytes, pixels=megapixels))


def unreadable() -> Refused:
    return Refused(_("I cannot open it as a JPEG, PNG, WebP or GIF picture"))


def forwarded() -> Refused:
    return Refused(_("it was forwarded"))


def taken_on(day: date) -> Refused:
    return Refused(_("it was taken on {date}", date=wording.date_of(day, with_year=True)))


def used_before() -> Refused:
    return Refused(_("you have used it before"))


def said_to_be_earlier() -> str:
    return _("you say that it is of an earlier day")


def late(promise: Promise) -> str:
    return _("it came after the deadline of {name}", name=promise.what)


def shows_another_thing(shows: str, wanted: str) -> str:
    if not shows:
        return _("it shows something else, and not {wanted}", wanted=wanted)
    # Translators: each slot describes a picture, such as "a made bed".
    return _("it shows {shows}, and not {wanted}", shows=shows, wanted=wanted)


# Not looked at


def reader_is_off() -> NoAnswer:
    return NoAnswer(_("the reader is off"))


def not_taken(model: str, error: NoAnswer) -> NoAnswer:
    # Translators: an AI model did not accept the picture.
    return NoAnswer(_("{model} did not take it ({error})", model=model, error=str(error)[:100]))


def trial_failed(model: str, error: NoAnswer) -> NoAnswer:
    return NoAnswer(
        _("{model} did not look at a trial picture ({error})", model=model, error=str(error)[:100])
    )


def cannot_see(model: str) -> NoAnswer:
    return NoAnswer(_("{model} cannot see pictures", model=model))
