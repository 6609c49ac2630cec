"""All that an invited person is sent, in their language. None of it holds the owner's quotes or notes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ..core import buttons, reports
from ..core.buttons import Button, Row
from ..core.people import CLAIM_LASTS, INVITATION_LASTS, STOP, Answered, Judged, Person
from ..core.score import History
from ..errors import Refused
from ..records import Debt, State
from ..terms import Terms
from ..values.periods import Span
from ..values.proofs import PHOTO
from . import catalogue, debt_text, report_text, score_text, terms_text, wording
from .catalogue import _, ngettext, pgettext
from .notice_text import say
from .wording import RenderContext

P = ParamSpec("P")
T = TypeVar("T")


def speaking(language: str | None) -> AbstractContextManager[None]:
    """Someone with no language of their own reads the owner's."""
    return catalogue.speaking(language) if language else nullcontext()


def _in_their_language(word: Callable[Concatenate[Person, P], T]) -> Callable[Concatenate[Person, P], T]:
    @wraps(word)
    def worded(person: Person, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with speaking(person.language):
            return word(person, *args, **kwargs)

    return worded


def failed() -> str:
    return _("Something went wrong here, and nothing changed. Try again later.")


@_in_their_language
def invitation(person: Person) -> str:
    lines = [
        _("{owner} would like your help with keeping promises.", owner=_owner(person)),
        _(
            "For each promise that they choose, you would see its name, its days and its stake. As a "
            "supporter you hear how the week went. As a referee you say whether each day is true."
        ),
        _how_to_leave(),
    ]
    return "\n".join(lines)


@_in_their_language
def invitation_rows(person: Person) -> list[Row]:
    yes, no = pgettext("button", "I agree"), pgettext("button", "No, thanks")
    return [Row(buttons.INVITATION, person.id, (Button(yes, buttons.YES), Button(no, buttons.NO)))]


@_in_their_language
def one_way_invitation(person: Person, code: str) -> str:
    lines = [
        _(
            "{owner} would like you to hear how their promises go: each week's result, and each stake that "
            "falls due.",
            owner=_owner(person),
        ),
        ngettext(
            "If you agree, give them this code within {count} day: {code}",
            "If you agree, give them this code within {count} days: {code}",
            INVITATION_LASTS.days,
            code=code,
        ),
        _("If not, do nothing, and you will hear no more. Replies are not read. To leave later, tell them."),
    ]
    return "\n".join(lines)


@_in_their_language
def claims(referee: Person, history: History, days: Sequence[date]) -> str:
    terms = history.promise.latest_on(history.today)
    if terms.is_once or terms.has_rest_days:
        # Translators: "Not true" is the button "{date}: not true".
        effect = _("Not true means that the day does not count.")
    else:
        # Translators: "Not true" is the button "{date}: not true".
        effect = _("Not true makes the day a miss.")
    lines = [
        wording.sentences(_promised(referee, terms), _("Is this true?")),
        *(f"- {wording.labelled(wording.day(day), _claim(history, day))}" for day in days),
        wording.sentences(effect, _("If you do not answer within 48 hours, each day counts as reported.")),
        *_stake(terms),
    ]
    return "\n".join(lines)


@_in_their_language
def claim_rows(_referee: Person, subject: str, day: date) -> list[Row]:
    """The second shows only once the day is disputed."""
    on = wording.date_of(day)
    true = Button(pgettext("button", "{date}: true", date=on), buttons.YES)
    not_true = Button(pgettext("button", "{date}: not true", date=on), buttons.NO)
    take_back = Button(pgettext("button", "{date}: take my dispute back", date=on), buttons.YES)
    return [
        Row(buttons.CLAIM, subject, (true, not_true), CLAIM_LASTS),
        Row(buttons.DISPUTE, subject, (take_back,)),
    ]


@_in_their_language
def week(supporter: Person, rows: Sequence[reports.Row], span: Span) -> str:
    terms = rows[0].history.promise.latest_on(rows[0].history.today)
    results = wording.clauses(report_text.result(row, span) for row in rows)
    # Translators: a week and how it went, as in "Mar 2 to Mar 8: 2 of 4 days."
    went = _("{dates}: {results}.", dates=wording.dates(span.first, span.last), results=results)
    return "\n".join([_promised(supporter, terms), went, *_stake(terms)])


@_in_their_language
def debt(supporter: Person, debt: Debt) -> str:
    name, period = wording.safe(debt.terms.what, 80), debt_text.period(debt)
    if debt.state is not State.VOID:
        return _(
            "{owner} missed {name} ({period}). The stake is due: {stake}.",
            owner=_owner(supporter),
            name=name,
            period=period,
            stake=wording.safe(debt.terms.consequence or ""),
        )
    if owner := _owners_name(supporter):
        return _(
            "{owner}'s miss of {name} ({period}) was corrected, so its stake is no longer due.",
            owner=owner,
            name=name,
            period=period,
        )
    return _(
        "Your friend's miss of {name} ({period}) was corrected, so its stake is no longer due.",
        name=name,
        period=period,
    )


@_in_their_language
def not_read(person: Person) -> str:
    if owner := _owners_name(person):
        text = _("Nobody reads this chat, so write to {owner} directly.", owner=owner)
    else:
        text = _("Nobody reads this chat, so write to your friend directly.")
    return wording.sentences(text, _how_to_leave())


@_in_their_language
def goodbye(person: Person) -> str:
    if owner := _owners_name(person):
        return _("You have left, and will hear no more. I will tell {owner}.", owner=owner)
    return _("You have left, and will hear no more. I will tell your friend.")


@_in_their_language
def removed(person: Person) -> str:
    return _(
        "{owner} has taken you off their promises, so you will hear no more. Thank you.", owner=_owner(person)
    )


def dead_link() -> Refused:
    return Refused(_("That invitation was used already, or has ended. Ask for a new one."))


def own_link() -> Refused:
    return Refused(_("That link is for someone else: you cannot be your own referee or supporter."))


def is_let_in() -> Refused:
    return Refused(
        _(
            "This account can talk to the agent, so it cannot be invited. The link still works for one "
            "that is not on Hermes's allowlist."
        )
    )


def already_here() -> Refused:
    return Refused(_("You have been invited already, so there is no need for a second link."))


@say.register
def _answered(notice: Answered, _render: RenderContext) -> str:
    with speaking(notice.person.language):
        if notice.has_agreed:
            return _("✓ You agreed. Once you are named on a promise, I will write each week.")
        return _("You said no, and will hear no more.")


@say.register
def _judged(notice: Judged, _render: RenderContext) -> str:
    with speaking(notice.referee.language):
        day = wording.day(notice.day)
        if notice.is_taken_back:
            return _("✓ {day}: you took your dispute back.", day=day)
        if notice.is_true:
            return _("✓ {day}: true.", day=day)
        if notice.is_a_miss:
            return _("✗ {day}: not true, so it is a miss.", day=day)
        return _("✗ {day}: not true, so it does not count.", day=day)


def _how_to_leave() -> str:
    # Translators: {word} is "stop" in every language.
    return _("To leave at any time, send: {word}", word=STOP)


def _owners_name(person: Person) -> str:
    """Empty if the invitation came from a terminal."""
    return wording.safe(person.owners_name, 40)


def _owner(person: Person) -> str:
    # Translators: stands for an unknown name, where {owner} begins a sentence and is its subject.
    return _owners_name(person) or _("Your friend")


def _promised(person: Person, terms: Terms) -> str:
    name, schedule = wording.safe(terms.what, 80), terms_text.schedule(terms)
    return _("{owner} promised: {name} ({schedule}).", owner=_owner(person), name=name, schedule=schedule)


def _claim(history: History, day: date) -> str:
    terms, log = history.promise.terms_on(day), history.log(day)
    if terms.is_once and terms.target is not None and log.amount:
        return wording.amount(log.amount, terms.unit)
    result = score_text.day_result(history, day)
    if log.last and log.last.tool == PHOTO:
        shows = wording.safe(log.last.quote, 150)
        # Translators: {result} is how the day went, such as "kept".
        return _("{result}, with a photo in which a model saw {shows}", result=result, shows=shows)
    return result


def _stake(terms: Terms) -> list[str]:
    if not terms.consequence:
        return []
    return [_("The stake of a miss: {stake}.", stake=wording.safe(terms.consequence))]
