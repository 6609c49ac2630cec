"""All that a lock binds the owner to, as one question."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from ..core.questions import LockIn
from ..core.score import Period
from ..records import Mark
from ..terms import Terms
from . import score_text, stake_text, terms_text, wording
from .catalogue import _
from .terms_text import Stretch


def question(lock: LockIn, today: date) -> str:
    terms = lock.terms
    name = wording.noted(wording.safe(terms.what), terms_text.schedule(terms))
    if lock.saves_too:  # then no other term has been read back yet
        name = terms_text.read_back(replace(terms, consequence=None, supporter=None, referee=None), today)
    heading = _("🔒 {name}, until {day}:", name=name, day=wording.day(lock.until))
    end = _("Save it and lock it in?") if lock.saves_too else _("Lock it in?")
    return "\n".join([heading, *(f"- {point}" for point in _points(lock)), end])


def _points(lock: LockIn) -> Iterator[str]:
    terms = lock.terms
    if lock.twin:
        yield _("This is a second promise beside #{id} of the same name. Each counts", id=lock.twin.id)
    yield from stake_text.under_lock(lock)
    if lock.running:
        yield _running(lock.running, terms)
    if terms.ramp and (steps := terms.ramp.steps(lock.until)):
        shown = [
            _(
                "{amount} from {date}",
                amount=wording.short_amount(amount, terms.unit),
                date=wording.date_of(day),
            )
            for day, amount in steps
        ]
        yield _("Its steps: {steps}", steps=wording.listed(shown))
    yield from _what_is_a_miss(terms)
    if terms.supporter:
        yield _("Supporter: {who}", who=terms_text.supporter(terms))
    if terms.referee:
        yield _("Referee: {who}", who=terms_text.referee(terms))
    yield _("No dropping, easing or pausing")
    if lock.is_new:
        yield _("You have 24 hours to undo this")


def _what_is_a_miss(terms: Terms) -> Iterator[str]:
    if terms.by:
        yield _("Done after {time} is a miss", time=wording.clock(terms.by))
    if terms.times:
        # Translators: of a promise with several times a day, such as doses.
        yield _("One time that is missed is a miss for the day")
    if terms.needs_a_photo:
        yield _(
            "A day is kept only with a photo that shows {shows}", shows=wording.safe(terms.proof_photo or "")
        )
    elif terms.data_decides:
        tool = wording.tool(terms.proof_tool or "")
        yield _(
            "The data decides: it counts when {tool} shows {rule}", tool=tool, rule=terms_text.rule(terms)
        )
    if terms.reach is not None:
        yield _("It is a miss unless you report reaching it in time")
    elif (hour := terms_text.silent_hour(terms)) is not None:
        yield _("No word by {time} counts as a miss", time=hour)
    elif terms.silence_is_miss:
        yield _("No answer counts as a miss")
    elif terms.has_rest_days:
        yield _("An unanswered day does not count towards it")
    else:
        yield _("An unanswered day is no miss")


def _running(period: Period, later: Terms) -> str:
    text = {
        Stretch.DAY: _("This day counts too"),
        Stretch.WEEK: _("This week counts too"),
        Stretch.FORTNIGHT: _("This fortnight counts too"),
        Stretch.WEEKS: _("This period counts too"),
        Stretch.MONTH: _("This month counts too"),
    }[terms_text.stretch(period.terms.schedule)]
    if (schedule := terms_text.schedule(period.terms)) != terms_text.schedule(later):
        text = wording.listed([text, _("and the terms are still {schedule}", schedule=schedule)])
    if not period.terms.is_pooled:
        return text
    text = wording.labelled(text, score_text.so_far(score_text.pool(period)))
    if period.outcome is not Mark.MISSED:
        return text
    return wording.sentences(wording.sentence(text), _("It is already lost, and will cost the stake"))
