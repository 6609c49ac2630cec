"""All that an invited person is ever sent. None of it holds the owner's quotes or notes."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..core import buttons, reports
from ..core.buttons import Button, Row
from ..core.people import CLAIM_LASTS, INVITATION_LASTS, Answered, Judged, Person
from ..core.score import History
from ..errors import Refused
from ..records import Debt, State
from ..terms import Terms
from ..values.periods import Span
from ..values.proofs import PHOTO
from . import debt_text, report_text, score_text, terms_text, wording
from .catalogue import _
from .notice_text import say
from .wording import RenderContext

_LEAVE = "To leave at any time, send: stop"


def failed() -> str:
    return _("Something went wrong here, and nothing changed. Try again later.")


def invitation(person: Person) -> str:
    return (
        f"{_owner(person)} would like your help with keeping promises.\n"
        "For each promise that they choose, you would see its name, its days and its stake. As a "
        "supporter you hear how the week went. As a referee you say whether each day is true.\n"
        f"{_LEAVE}"
    )


def invitation_rows(person: Person) -> list[Row]:
    return [
        Row(buttons.INVITATION, person.id, (Button("I agree", buttons.YES), Button("No, thanks", buttons.NO)))
    ]


def one_way_invitation(person: Person, code: str) -> str:
    return (
        f"{_owner(person)} would like you to hear how their promises go: each week's result, and each "
        f"stake that falls due.\n"
        f"If you agree, give them this code within {INVITATION_LASTS.days} days: {code}\n"
        "If not, do nothing, and you will hear no more. Replies are not read. To leave later, tell them."
    )


def claims(referee: Person, history: History, days: Sequence[date]) -> str:
    terms = history.promise.latest_on(history.today)
    can_be_made_up = terms.is_once or terms.has_rest_days
    effect = "means that the day does not count" if can_be_made_up else "makes the day a miss"
    lines = [
        f"{_owner(referee)} promised: {_promise(terms)}. Is this true?",
        *(f"- {wording.day(day)}: {_claim(history, day)}" for day in days),
        f"Not true {effect}. With no answer in 48 hours, it stands.",
        *_stake(terms),
    ]
    return "\n".join(lines)


def claim_rows(subject: str, day: date) -> list[Row]:
    """The second shows only once the day is disputed."""
    name = wording.date_of(day)
    verdicts = (Button(f"{name}: true", buttons.YES), Button(f"{name}: not true", buttons.NO))
    return [
        Row(buttons.CLAIM, subject, verdicts, CLAIM_LASTS),
        Row(buttons.DISPUTE, subject, (Button(f"{name}: take my dispute back", buttons.YES),)),
    ]


def week(supporter: Person, rows: Sequence[reports.Row], span: Span) -> str:
    terms = rows[0].history.promise.latest_on(rows[0].history.today)
    results = "; ".join(report_text.result(row, span) for row in rows)
    days = f"{wording.date_of(span.first)} to {wording.date_of(span.last)}"
    return "\n".join(
        [f"{_owner(supporter)} promised: {_promise(terms)}.", f"{days}: {results}.", *_stake(terms)]
    )


def debt(supporter: Person, debt: Debt) -> str:
    miss = f"{wording.safe(debt.terms.what, 80)} ({debt_text.period(debt)})"
    if debt.state is State.VOID:
        return f"{_owner(supporter)}'s miss of {miss} was corrected, so its stake is no longer due."
    return (
        f"{_owner(supporter)} missed {miss}. The stake is due: {wording.safe(debt.terms.consequence or '')}."
    )


def not_read(person: Person) -> str:
    return f"Nobody reads this chat, so write to {_owner(person, 'your friend')} directly. {_LEAVE}"


def goodbye(person: Person) -> str:
    return f"You have left, and will hear no more. I will tell {_owner(person, 'your friend')}."


def removed(person: Person) -> str:
    return f"{_owner(person)} has taken you off their promises, so you will hear no more. Thank you."


def dead_link() -> Refused:
    return Refused("That invitation was used already, or has ended. Ask for a new one.")


def own_link() -> Refused:
    return Refused("That link is for someone else: you cannot be your own referee or supporter.")


def is_let_in() -> Refused:
    return Refused(
        "This account can talk to the agent, so it cannot be invited. The link still works for one "
        "that is not on Hermes's allowlist."
    )


def already_here() -> Refused:
    return Refused("You have been invited already, so there is no need for a second link.")


@say.register
def _answered(notice: Answered, _: RenderContext) -> str:
    if notice.has_agreed:
        return "✓ You agreed. Once you are named on a promise, I will write each week."
    return "You said no, and will hear no more."


@say.register
def _judged(notice: Judged, _: RenderContext) -> str:
    day = wording.day(notice.day)
    if notice.is_taken_back:
        return f"✓ {day}: you took your dispute back."
    if notice.is_true:
        return f"✓ {day}: true."
    return f"✗ {day}: not true, so {'it is a miss' if notice.is_a_miss else 'it does not count'}."


def _owner(person: Person, unnamed: str = "Your friend") -> str:
    """An invitation from a terminal comes with no name."""
    return wording.safe(person.owners_name, 40) or unnamed


def _promise(terms: Terms) -> str:
    return f"{wording.safe(terms.what, 80)} ({terms_text.schedule(terms)})"


def _claim(history: History, day: date) -> str:
    terms, log = history.promise.terms_on(day), history.log(day)
    if terms.is_once and terms.target is not None and log.amount:
        return wording.amount(log.amount, terms.unit)
    if log.last and log.last.tool == PHOTO:
        shows = wording.safe(log.last.quote, 150)
        return f"{score_text.day_result(history, day)}, with a photo in which a model saw {shows}"
    return score_text.day_result(history, day)


def _stake(terms: Terms) -> list[str]:
    return [f"The stake of a miss: {wording.safe(terms.consequence)}."] if terms.consequence else []
