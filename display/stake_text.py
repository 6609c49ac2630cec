"""A stake in words."""

from __future__ import annotations

import re
from decimal import Decimal

from ..core import saved_calls
from ..core.questions import LockIn
from ..values import amounts, currencies, stakes
from ..values.stakes import Stake
from . import wording


def describe(stake: Stake) -> str:
    """What will really be done, which the owner's own words may only sketch."""
    return _deed(stake) + _rise(stake)


def brief(stake: Stake, next_amount: Decimal | None, most: int = 500) -> str:
    return wording.safe(next_miss(stake, next_amount), most)


def next_miss(stake: Stake, next_amount: Decimal | None) -> str:
    """What it costs, as plain text. `next_amount` is for a stake that rises."""
    return stake.consequence if next_amount is None else at_amount(stake, next_amount)


def at_amount(stake: Stake, amount: Decimal) -> str:
    """One debt of a rising stake. The owner's own words name only the first sum."""
    money = wording.amount(amount, stake.currency)
    return f"send {money} to {stake.pay_to}" if stake.pay_to else f"{money} this time ({stake.consequence})"


def under_lock(lock: LockIn) -> list[str]:
    """What a lock's confirmation says of the stake."""
    stake = lock.terms.stake
    assert stake is not None
    points = [f"Each miss: {describe(stake)}"]
    if lock.most:
        points.append(f"Missing every time would cost {wording.amount(lock.most, stake.currency)} in all")
    if not lock.fits_cap:
        return [*points, "Your monthly cap does not allow that much, so each one will wait for your yes"]
    within = f", up to your monthly cap of {wording.amount(lock.cap, stake.currency)}" if lock.cap else ""
    when = f", {wording.duration(lock.hold)} after I have told you" if lock.hold else ""
    points.append(f"I do that without asking you again{when}{within}")
    return [*points, "For a miss in the first 24 hours, I still ask"] if lock.is_new else points


def _deed(stake: Stake) -> str:
    words = wording.safe(stake.consequence)
    if stake.rise_to and stake.amount and stake.pay_to:  # their words would tell of the rise a second time
        words = wording.safe(at_amount(stake, stake.amount))
    if stake.tool and stake.amount and _is_plain_payment(stake):
        return f"{wording.safe(at_amount(stake, stake.amount))} through {wording.action(stake.tool)}"
    if stake.tool and stake.saved_call is not None:
        return f"{words}, by {wording.exact_call(stake.tool, _call_in_words(stake))}{_unchecked(stake)}"
    if stake.tool and stake.amount is not None:
        to = f" to {wording.safe(stake.pay_to)}" if stake.pay_to else ""
        return f"send {wording.amount(stake.amount, stake.currency)}{to} through {wording.tool(stake.tool)}"
    return f"{words}, through {wording.tool(stake.tool)}" if stake.tool else words


def _is_plain_payment(stake: Stake) -> bool:
    """Whether the saved call holds the sum and the recipient as they are, and nothing that needs a look."""
    if not (stake.saved_call and stake.amount and stake.pay_to and currencies.is_fiat(stake.currency or "")):
        return False
    values = {str(each).casefold() for each in stake.saved_call.values()}
    sums, payee = {saved_calls.AMOUNT, amounts.plain(stake.amount)}, stake.pay_to.casefold()
    harmless = {(stake.currency or "").casefold(), saved_calls.DEBT}
    return payee in values and bool(values & sums) and values <= {payee, *sums, *harmless}


def _call_in_words(stake: Stake) -> object:
    sums = saved_calls.sums(stake.saved_call, stake.amount, stake.currency)
    call = saved_calls.filled(stake.saved_call or {}, {**sums, saved_calls.DEBT: "one for each debt"})
    cents = sums.get(saved_calls.CENTS) if currencies.has_cents(stake.currency or "") else None

    def in_words(value: object) -> object:
        if isinstance(value, float):
            return amounts.plain(Decimal(repr(value)))
        return f"{value} in cents" if type(value) is int and value == cents else value

    return saved_calls.with_values(call, in_words)


def _unchecked(stake: Stake) -> str:
    """What the call says by an id, an address or a number of decimals, which only the owner can check."""
    call = re.sub(r"[\W_]", "", str(stake.saved_call)).casefold()

    def is_named(name: str) -> bool:
        return re.sub(r"[\W_]", "", name).casefold() in call

    facts = []
    if stake.pay_to and not is_named(stake.pay_to):
        facts.append(f"this reaches {wording.safe(stake.pay_to)}")
    coin = wording.safe(stake.currency or "")
    if currencies.is_token(coin) and not is_named(coin):
        facts.append(f"the token is {coin}")
    if not currencies.is_fiat(coin):
        powers = filter(None, map(saved_calls.decimals, sorted(saved_calls.slots(stake.saved_call))))
        facts += [f"{coin} has {each} decimals there" for each in powers]
    return f" (not checked: that {wording.joined(facts)})" if facts else ""


def _rise(stake: Stake) -> str:
    if stake.rise_to is None or stake.amount is None:
        return ""
    least, most = (wording.amount(each, stake.currency) for each in (stake.amount, stake.rise_to))
    days = stakes.FALLS_BACK_AFTER.days
    return f", doubling with each miss up to {most} (back to {least} after {days} days with none)"
