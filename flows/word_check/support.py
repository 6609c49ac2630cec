"""Whether the owner's message supports a write."""

from __future__ import annotations

from collections.abc import Sequence

from ... import quotes
from ...core import claims
from ...core.claims import Claim
from ...language import clauses, intents, vocabulary
from ...records import Mark
from ...terms import Terms
from .. import histories
from ..context import Context
from ..days import recording
from . import agreement, reader
from .reader_requests import Connect


class WordCheck:
    """The plain forms first, because they cost nothing. Then the reader."""

    def __init__(self, connect: Connect) -> None:
        self._connect = connect

    def supports(self, context: Context, quote: str, wanted: Sequence[Claim], *, plainly: bool) -> bool:
        # One quote cannot sit in every clause of a message that reports on several promises.
        quote = quote if len(wanted) == 1 else context.words or ""
        unsure = [claim for claim in wanted if not _says(context, quote, claim)]
        if not unsure or plainly:
            return not unsure
        acts = reader.read(context, self._connect)
        return all(agreement.holds(context, claim, acts) for claim in unsure)


def _says(context: Context, quote: str, claim: Claim) -> bool:
    def request(what: str, others: Sequence[str]) -> intents.Request:
        return intents.request(context.words or "", quote, what, others, vocabulary.load())

    if isinstance(claim, claims.Promised):
        return intents.adds(request(claim.terms.what, ()), claim.terms)
    if isinstance(claim, claims.Wanted):
        return _wants(context, quote, claim, request(claim.text, claim.others))
    what = claim.promise.what
    others = [each.what for each in histories.undropped(context) if each.id != claim.promise.id]
    match claim:
        case claims.Reported():
            return _reports(context, quote, claim, others)
        case claims.NewTerms() | claims.Paused() | claims.Resumed():
            return False
        case claims.Dropped():
            return intents.drops(request(what, others))
        case claims.LockWanted():
            return intents.locks(request(what, others))


def _wants(context: Context, quote: str, claim: claims.Wanted, request: intents.Request) -> bool:
    if claim.verb == "done":
        done = quotes.Claim(Terms(claim.text), yesterday=False, kept=True)
        return quotes.supports(context.words or "", quote, done, claim.others, vocabulary.load())
    return claim.verb == "drop" and intents.drops(request)


def _reports(context: Context, quote: str, report: claims.Reported, others: Sequence[str]) -> bool:
    words, ago = context.words or "", (histories.owners_today(context) - report.day).days
    if ago not in (0, 1) or report.mark is Mark.OFF or (report.is_total and not report.is_so_far):
        return False
    if recording.timing_with(context, report, None) != report.timing:  # no plain form has a time
        return False
    names_yesterday = clauses.has(words, "yesterday", vocabulary.load())
    unnamed = recording.unnamed_day(context, report.promise, is_amount=report.mark is None)
    if not names_yesterday and report.day != unnamed:
        return False
    claim = quotes.Claim(
        report.promise.terms_on(report.day),
        yesterday=ago == 1 and names_yesterday,
        kept=None if report.mark is None else report.mark is Mark.KEPT,
        amount=report.amount,
        is_so_far=report.is_so_far,
    )
    return quotes.supports(words, quote, claim, others, vocabulary.load())
