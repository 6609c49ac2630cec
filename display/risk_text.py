"""What is at risk, in words."""

from __future__ import annotations

from datetime import date

from ..core.risks import Risk
from . import score_text, stake_text, terms_text, wording


def sentence(risk: Risk, today: date) -> str:
    period, terms = risk.period, risk.period.terms
    noun = terms_text.period_noun(terms.when)
    if terms.is_once:
        text = f"It is due {wording.day(period.span.last, today)}."
    elif terms.limit is not None:
        when = f"this {noun}" if terms.is_pooled else "today"
        text = f"{wording.progress(risk.done, terms.limit, terms.unit)} used {when}."
    elif terms.adds_up:
        text = f"{score_text.pool(period)}, with one day of the {noun} left."
    else:
        left = wording.count(risk.days_left, "day")
        text = f"{score_text.pool(period)} with {left} left, so one more miss loses the {noun}."
    if terms.stake is None:
        return text
    return f"{text} At stake: {stake_text.brief(terms.stake, risk.next_amount, 120)}."
