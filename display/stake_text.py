"""A stake in words."""

from __future__ import annotations

import re
from decimal import Decimal

from ..core import saved_calls
from ..core.questions import LockIn
from ..values import amounts, currencies, stakes
from ..values.stakes import Stake
from . import wording
from .catalogue import _


def describe(stake: Stake) -> str:
    """What will really be done, which the owner's own words may only sketch."""
    if stake.rise_to is None or stake.amount is None:
        return _deed(stake)
    least, most = (wording.amount(each, stake.currency) for each in (stake.amount, stake.rise_to))
    rise = _(
        "doubling with each miss up to {most} (back to {least} after {days} days with none)",
        most=most,
        least=least,
        days=stakes.FALLS_BACK_AFTER.days,
    )
    return wording.listed([_deed(stake), rise])


def brief(stake: Stake, next_amount: Decimal | None, most: int = 500) -> str:
    return wording.safe(next_miss(stake, next_amount), most)


def at_stake(stake: Stake, next_amount: Decimal | None) -> str:
    return _("At stake: {stake}.", stake=brief(stake, next_amount, 120))


def next_miss(stake: Stake, next_amount: Decimal | None) -> str:
    """What it costs, as plain text. `next_amount` is for a stake that rises."""
    return stake.consequence if next_amount is None else at_amount(stake, next_amount)


def at_amount(stake: Stake, amount: Decimal) -> str:
    """One debt of a rising stake. The owner's own words name only the first sum."""
    money = wording.amount(amount, stake.currency)
    if stake.pay_to:
        return payment(money, stake.pay_to)
    return _("{money} this time ({stake})", money=money, stake=stake.consequence)


def payment(money: str, payee: str | None) -> str:
    # Translators: this names a stake, as an infinitive would. It is no order.
    return _("send {money} to {payee}", money=money, payee=payee) if payee else _("send {money}", money=money)


def under_lock(lock: LockIn) -> list[str]:
    """What a lock's confirmation says of the stake."""
    stake = lock.terms.stake
    assert stake is not None
    points = [_("Each miss: {stake}", stake=describe(stake))]
    if lock.most:
        most = wording.amount(lock.most, stake.currency)
        points.append(_("Missing every time would cost {money} in all", money=most))
    if not lock.fits_cap:
        return [*points, _("Your monthly cap does not allow that much, so each one will wait for your yes")]
    points.append(_paid_unasked(lock, stake))
    return [*points, _("For a miss in the first 24 hours, I still ask")] if lock.is_new else points


def _paid_unasked(lock: LockIn, stake: Stake) -> str:
    if lock.hold:
        wait = wording.duration(lock.hold)
        facts = [_("I do that without asking you again, {duration} after I have told you", duration=wait)]
    else:
        facts = [_("I do that without asking you again")]
    if lock.cap:
        facts.append(_("up to your monthly cap of {money}", money=wording.amount(lock.cap, stake.currency)))
    return wording.listed(facts)


def _deed(stake: Stake) -> str:
    words = wording.safe(stake.consequence)
    if stake.rise_to and stake.amount and stake.pay_to:  # their words would tell of the rise a second time
        words = wording.safe(at_amount(stake, stake.amount))
    if not stake.tool:
        return words
    if stake.amount and _is_plain_payment(stake):
        return _payment_through(stake, stake.amount, wording.action(stake.tool))
    if stake.saved_call is not None:
        call = wording.exact_call(stake.tool, _call_in_words(stake))
        # Translators: {call} is a tool with its arguments.
        return wording.noted(_("{stake}, by {call}", stake=words, call=call), _unchecked(stake))
    if stake.amount is not None:
        return _payment_through(stake, stake.amount, wording.tool(stake.tool))
    return _("{stake}, through {tool}", stake=words, tool=wording.tool(stake.tool))


def _payment_through(stake: Stake, amount: Decimal, tool: str) -> str:
    money = wording.amount(amount, stake.currency)
    if not stake.pay_to:
        return _("send {money} through {tool}", money=money, tool=tool)
    return _(
        "send {money} to {payee} through {tool}", money=money, payee=wording.safe(stake.pay_to), tool=tool
    )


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
    call = saved_calls.filled(stake.saved_call or {}, {**sums, saved_calls.DEBT: _("one for each debt")})
    cents = sums.get(saved_calls.CENTS) if currencies.has_cents(stake.currency or "") else None

    def in_words(value: object) -> object:
        if isinstance(value, float):
            return amounts.plain(Decimal(repr(value)))
        return _("{number} in cents", number=value) if type(value) is int and value == cents else value

    return saved_calls.with_values(call, in_words)


def _unchecked(stake: Stake) -> str | None:
    """What the call says by an id, an address or a number of decimals, which only the owner can check."""
    call = re.sub(r"[\W_]", "", str(stake.saved_call)).casefold()

    def is_named(name: str) -> bool:
        return re.sub(r"[\W_]", "", name).casefold() in call

    facts = []
    if stake.pay_to and not is_named(stake.pay_to):
        facts.append(_("that this reaches {payee}", payee=wording.safe(stake.pay_to)))
    coin = wording.safe(stake.currency or "")
    if currencies.is_token(coin) and not is_named(coin):
        facts.append(_("that the token is {coin}", coin=coin))
    if not currencies.is_fiat(coin):
        powers = filter(None, map(saved_calls.decimals, sorted(saved_calls.slots(stake.saved_call))))
        facts += [_("that {coin} has {number} decimals there", coin=coin, number=each) for each in powers]
    return _("not checked: {facts}", facts=wording.joined(facts)) if facts else None
