"""The reader says what a saved call would pay. It sees the tool's schema and the call, but not the stake."""

from __future__ import annotations

import json
import logging
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ...core import saved_calls
from ...errors import Misused, NoAnswer
from ...terms import Terms
from ...tooldata.wallet import figures
from ...values import amounts, currencies
from ..context import Context
from . import prompts, reader_requests, reader_trial
from .reader_requests import Connect

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Reading:
    amount: Decimal | None = None
    currency: str | None = None
    recipient: str | None = None


def check(context: Context, connect: Connect, terms: Terms, schema: dict[str, Any]) -> None:
    """Raises `Misused` if it reads another payment. Without a reader, the checks in code stand alone."""
    if not (context.settings.reader and terms.enforcer_args and terms.max_amount and schema):
        return
    sums = saved_calls.sums(terms.enforcer_args, terms.max_amount, terms.currency)
    expanded = saved_calls.filled(terms.enforcer_args, sums)
    request, model = prompts.payment_request(schema, expanded), connect(context.settings)
    try:
        if not reader_trial.passes(context, model):
            return
        reading = reader_requests.taken_from(model.answer(prompts.PAYMENT, request), "pays", _Reading)
    except NoAnswer as error:
        log.warning("A saved call got no second reading: %.200s", error)
        return
    if (other := _difference(reading, terms)) is not None:
        raise Misused(
            f"By its tool's own schema, {json.dumps(expanded, ensure_ascii=False)} pays {other}, "
            "which is not the stake. Read the schema again, and correct enforcer_args."
        )


def _difference(reading: _Reading, terms: Terms) -> str | None:
    # A currency that the reader knows only by its address says nothing.
    currency = currencies.code(reading.currency or "")
    if currency in currencies.KNOWN and currency != terms.currency:
        return f"in {currency}"
    if reading.amount is not None and reading.amount != terms.max_amount:
        return f"{amounts.plain(reading.amount)} {terms.currency}"
    if reading.recipient and terms.pay_to:
        return figures.other_recipient({"to": reading.recipient}, [terms.pay_to])
    return None
