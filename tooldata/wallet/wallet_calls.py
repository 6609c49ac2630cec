"""Reads who would get how much from a wallet's arguments. Whatever it cannot read, it stops."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, replace
from decimal import Decimal

from ...core import saved_calls
from ...terms import Terms
from ...values import amounts, currencies
from .. import results, toolnames
from . import call_faults, figures, recipients

# Keys are compared as their words run together, so `payeeId` and `payee_id` are both "payeeid".
_AMOUNT = re.compile(
    r"(?:source|send|payment|transfer)?(?:amount|value|sum)(?:decimal|value)?(?:in)?([a-z]{3,5})?"
)
_CURRENCY = re.compile(r"(?:amount|source|target)?(?:currency(?:code)?|asset(?:id)?|token|symbol)")
_HARMLESS = re.compile(
    r"memo|note|notes|description|reference|comment|message|reason|label|purpose|timestamp"
    r"|idempotencykey|requestid|recipienttype|profiletype|sourceoffunds|walletid"
    r"|(?:from|source)(?:account|wallet)(?:id)?|from|sender(?:batch|item)id"
    r"|senderbatchheader(?:senderbatchid|emailsubject|emailmessage|recipienttype)|paymentreference"
)
# Arguments that are harmless with these values only.
_NEUTRAL: dict[str, tuple[str, ...]] = {
    "quantity": ("1",), "fee": ("0",), "tip": ("0",), "confirm": ("true",),
    "recurring": ("false",), "repeat": ("false",), "dryrun": ("false",),
}  # fmt: skip
_WRAPPERS = {"items", "payment", "payments", "transfer", "transfers", "params", "body", "request"}
_MONEY_TEXT = re.compile(
    rf"([{currencies.SIGNS}]?)([0-9]{{1,24}}(?:\.[0-9]{{1,18}})?)(?: ([A-Za-z]{{3,5}}))?"
)
_RETRY_KEY = re.compile(r"(?:x|client)?(?:idempotency(?:key|token|id)?|requestid)")


@dataclass(frozen=True)
class Payment:
    amount: Decimal
    currency: str | None
    recipient: str


class Unclear(Exception):
    """The call could move an amount, or reach someone, that cannot be told from it."""


def same_call(one: object, other: object) -> bool:
    return fingerprint(one) == fingerprint(other)


def fingerprint(args: object) -> str:
    """Equal for equal arguments, and for 20, 20.0 and "20", which Hermes turns into one another."""
    return json.dumps(_canonical(args), sort_keys=True)


def same_payment(one: object, other: object) -> bool:
    return payment_fingerprint(one) == payment_fingerprint(other)


def payment_fingerprint(args: object) -> str:
    """Like `fingerprint`, but blind to the idempotency key or request id that each try makes afresh."""
    return fingerprint(_without_retry_keys(args))


def mismatch(terms: Terms, args: object) -> str | None:
    """Why this call is not the stake, or None if it is."""
    if terms.enforcer_args is not None:
        return None if _is_saved_call(terms.enforcer_args, args) else "it is not the saved call"
    if terms.max_amount is None or terms.pay_to is None:
        return "the stake names no exact call, nor an amount and a recipient"
    try:
        payment = read(args)
    except Unclear as reason:
        return str(reason)
    if not recipients.is_same(payment.recipient, terms.pay_to):
        return "the recipient differs"
    if payment.amount != terms.max_amount:
        return "the amount differs"
    if payment.currency is None:
        return "it names no currency" if _sends_chains_coin(payment, terms) else None
    return None if payment.currency == terms.currency else "the currency differs"


def _sends_chains_coin(payment: Payment, terms: Terms) -> bool:
    """With no currency named, a chain's own coin would be sent, not dollars."""
    staked = terms.currency or currencies.DEFAULT
    is_fiat = currencies.is_fiat(staked) or staked.startswith("USD")
    return is_fiat and payment.currency is None and recipients.is_on_a_chain(payment.recipient)


def _is_saved_call(saved: object, args: object) -> bool:
    # An id that the owner saved may say which request is to be paid, so it has to match.
    has_own_key = _without_retry_keys(saved) != saved
    return same_call(saved, args) if has_own_key else same_payment(saved, args)


def resembles(terms: Terms, args: object) -> bool:
    """Whether it is the stake at any of its amounts, or would do the same in other words."""
    steps = terms.stake.steps() if terms.stake else []
    return any(_resembles(each, args) for each in [_at(terms, amount) for amount in steps] or [terms])


def _at(terms: Terms, amount: Decimal | None) -> Terms:
    saved = terms.enforcer_args
    if saved is not None:
        saved = saved_calls.filled(saved, saved_calls.sums(saved, amount, terms.currency))
    return replace(terms, max_amount=amount, enforcer_args=saved)


def _resembles(terms: Terms, args: object) -> bool:
    if mismatch(terms, args) is None or mismatch(replace(terms, enforcer_args=None), args) is None:
        return True
    values = {_folded(leaf) for _, leaf in results.leaves(args)}
    if (marks := _marks(terms.enforcer_args)) and marks <= values:
        return True
    if terms.max_amount is None or terms.pay_to is None or _readable(args):
        return False
    return amounts.plain(terms.max_amount) in values and _folded(terms.pay_to) in values


def _marks(saved: object) -> set[str]:
    """The values that make a saved call what it is: its sum and payee, or else all but its remarks."""
    if payees := _payees(saved):
        sums = (each.number for each in figures.of(saved, currencies.DEFAULT) if each.number)
        return {_folded(each) for each in (*payees, *sums)}
    return {
        _folded(value)
        for path, value in results.leaves(_without_retry_keys(saved))
        if path and not _HARMLESS.fullmatch(_run_together(path[-1])) and saved_calls.DEBT not in str(value)
    }


def may_reach(terms: Terms, args: object) -> bool:
    """Whether the call could repeat this stake, or pay its recipient anything."""
    if resembles(terms, args):
        return True
    names = [*filter(None, [terms.pay_to]), *_payees(terms.enforcer_args)]
    if not names:
        return terms.enforcer_args is None
    if payment := _readable(args):
        payees = [payment.recipient]
    else:  # with a saved call to compare it to, one in the same shape can be told apart
        payees = _payees(args) if _payees(terms.enforcer_args) else []
    return not payees or any(recipients.may_be_same(name, payee) for name in names for payee in payees)


def is_money(terms: Terms) -> bool:
    return bool(
        amount_of(terms)
        or (terms.stake and terms.stake.is_money)
        or toolnames.may_pay(terms.enforcer_tool or "")
    )


def amount_of(terms: Terms) -> Decimal:
    """What a stake counts for against the monthly cap."""
    if terms.max_amount:
        return terms.max_amount
    if saved := _readable(terms.enforcer_args):
        return saved.amount
    for path, value in results.leaves(terms.enforcer_args or {}):
        is_amount = path and _AMOUNT.fullmatch(_run_together(path[-1]))
        if is_amount and (amount := amounts.parse(str(_canonical(value)))):
            return amount
    return Decimal(0)


def currency_of(terms: Terms) -> str:
    if terms.currency:
        return terms.currency
    saved = _readable(terms.enforcer_args)
    if saved and saved.currency:
        return saved.currency
    return currencies.named_in(terms.consequence or "") or currencies.DEFAULT


def _readable(args: object) -> Payment | None:
    try:
        return read(args)
    except Unclear:
        return None


def read(args: object) -> Payment:
    if not isinstance(args, dict):
        raise Unclear("its arguments are not an object")
    if _has_batch(args):
        raise Unclear("it holds a list of several things")
    sums, codes, payees = [], set(), []
    in_cents = False
    for path, value in results.leaves(args):
        names = [_run_together(key) for key in path]
        while len(names) > 1 and names[0] in _WRAPPERS:
            names.pop(0)
        name = "".join(names)
        if names[0] == "metadata" or _HARMLESS.fullmatch(name) or value is None or value == "":
            continue
        if _CURRENCY.fullmatch(name):
            codes.add(currencies.code(str(value)))
        elif recipients.KEY.fullmatch(name) and type(value) in (str, int):
            payees.append(str(value))
        elif (found := _AMOUNT.fullmatch(name)) and (
            found[1] in (None, "cents") or currencies.code(found[1]) in currencies.KNOWN
        ):
            amount, named = _money(value)
            in_cents = found[1] == "cents"
            sums.append(amount / 100 if in_cents else amount)
            codes |= named
            if found[1] and not in_cents:
                codes.add(currencies.code(found[1]))
        elif _canonical(value) not in _NEUTRAL.get(name, ()):
            raise Unclear(f"I cannot tell what '{'.'.join(path)[:60]}' does")
    if len(sums) != 1 or len(payees) != 1 or len(codes) > 1:
        raise Unclear("it does not name exactly one amount, currency and recipient")
    if in_cents and not all(map(currencies.has_cents, codes)):
        raise Unclear("that currency has no cents")
    return Payment(sums[0], next(iter(codes), None), payees[0])


def _money(value: object) -> tuple[Decimal, set[str]]:
    text = f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value).strip()
    if not (found := _MONEY_TEXT.fullmatch(text)):
        raise Unclear("its amount is not a plain number")
    return Decimal(found[2]), {currencies.code(name) for name in (found[1], found[3]) if name}


def _has_batch(value: object) -> bool:
    if isinstance(value, list):
        return len(value) > 1 or any(map(_has_batch, value))
    return isinstance(value, dict) and any(
        _has_batch(each) for key, each in value.items() if key != "metadata"
    )


def _run_together(key: str) -> str:
    return "".join(results.key_words(key))


def _without_retry_keys(value: object) -> object:
    if isinstance(value, list):
        return [_without_retry_keys(each) for each in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, each in value.items():
        if _RETRY_KEY.fullmatch(_run_together(str(key))) and not isinstance(each, dict | list):
            continue
        rest = _without_retry_keys(each)
        held_only_the_key = rest == {} and each != {}  # {"options": {"idempotency_key": …}}
        if not held_only_the_key:
            kept[key] = rest
    return kept


def _canonical(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _canonical(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_canonical(each) for each in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and abs(value) < 1e15:
        return amounts.plain(Decimal(repr(value)))
    if isinstance(value, str) and re.fullmatch(r"(0|[1-9][0-9]{0,11})\.[0-9]{1,12}", value):
        return amounts.plain(Decimal(value))
    return value if value is None else str(value)


def fixed_idempotency_key(saved: object) -> str | None:
    """The name of one that would be the same for every debt."""
    for path, value in results.leaves(saved):
        if "idempotency" in "".join(path).lower() and saved_calls.DEBT not in str(value):
            return ".".join(path)
    return None


def differs_from_stake(terms: Terms) -> bool:
    """Of a debt's own call. It may have been saved by a version that checked less."""
    saved, amount, currency = terms.enforcer_args, terms.max_amount, currency_of(terms)
    if saved is None or amount is None:
        return False
    return bool(
        figures.other_sum(saved, amount, currency)
        or any(call_faults.of_currency(saved, terms.enforcer_tool or "", currency))
        or (terms.pay_to and figures.other_recipient(saved, [terms.pay_to]))
    )


def names_another(terms: Terms, value: object) -> str | None:
    """The sum or the recipient that a receipt, or a confirming call, names in place of the debt's."""
    if (amount := amount_of(terms)) and (other := figures.other_sum(value, amount, currency_of(terms))):
        return other
    if any(path[-1:] == ("gasUsed",) for path, _ in results.leaves(value)):
        return None  # in a chain's own receipt, `to` is the token's contract
    saved = terms.enforcer_args
    other = figures.other_recipient(value, _payees(saved) or [*filter(None, [terms.pay_to])])
    # A token's transfer goes to the token's own address, and a wallet may answer an id with its name.
    known = [str(leaf) for _, leaf in results.leaves([saved, terms.pay_to]) if leaf]
    if other is None or any(recipients.is_same(other, each) for each in known):
        return None
    return f"{other} as its recipient"


def _payees(args: object) -> list[str]:
    return list(figures.payees(args))


def _folded(value: object) -> str:
    return amounts.plain(value) if isinstance(value, Decimal) else str(_canonical(value)).strip().lower()
