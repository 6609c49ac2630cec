"""Why a typed answer was not saved, and how to send it again."""

from __future__ import annotations

from ..errors import Refused
from . import typed
from .catalogue import _


def thousands_or_decimal(number: str, whole: str, decimal: str) -> Refused:
    """The last two are the whole answer, since one number of a list is no answer by itself."""
    return Refused(
        _(
            "Is {number} thousands or a decimal? Send it as {whole} or as {decimal}.",
            number=number,
            whole=_to_send(whole),
            decimal=_to_send(decimal),
        )
    )


def _to_send(answer: str) -> str:
    lines = [" ".join(line.split()) for line in answer.replace("`", "").splitlines() if line.strip()]
    text = "; ".join(lines)
    return f"`{text}`" if " " in text else text


def one_number_or_two(text: str, whole: str, numbered: str) -> Refused:
    return Refused(
        # Translators: {text} is such as "1 200", which may be 1200, or 200 for item 1.
        _(
            "Is {text} one number? Send it as `{whole}` or as `{numbered}`.",
            text=text,
            whole=whole,
            numbered=numbered,
        )
    )


def which_items(example: str) -> Refused:
    return Refused(
        _(
            "I could not tell which items that is for. Put each item's number first, like `{example}`.",
            example=example,
        )
    )


def time_or_item() -> Refused:
    return Refused(
        _(
            "I could not tell which item that time is for. "
            "Put the item's number first, like `1: 1h30` or `1: 30 min`."
        )
    )


def time_or_amount(text: str) -> Refused:
    # Translators: {text} is what the owner typed, such as 1:30.
    return Refused(_("Is {text} a time? Send the amount as one number.", text=text))


def amount_or_item() -> Refused:
    return Refused(
        _(
            "I could not tell amounts from item numbers. "
            "Put a colon after each item's number, like `1: 5, 2: {no}`.",
            no=typed.no(),
        )
    )


def hours_or_minutes(first: int, second: int) -> Refused:
    return Refused(
        # Translators: {text} is what the owner typed, such as 20:30. The other two are ways to type it.
        _(
            "Is {text} hours or minutes? Send it as `{in_hours}` or as `{in_minutes}`.",
            text=f"{first}:{second:02}",
            in_hours=f"{first}h {second}m",
            in_minutes=f"{first} min {second} sec",
        )
    )


def other_currency(given: str, own: str) -> Refused:
    return Refused(
        # Translators: both are codes of currencies, such as EUR.
        _("That is in {given}, and the promise counts {own}. Send the amount in {own}.", given=given, own=own)
    )
