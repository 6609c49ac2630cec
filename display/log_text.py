"""The log in words."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..core import imports
from ..core.views import LogEvent, Step
from ..records import By, Entry, Kind, Mark
from ..terms import Pause, Promise, Version
from ..values.proofs import PHOTO
from . import score_text, terms_text, wording
from .catalogue import _, pgettext

# The quotes of entries that nobody said. They are stored, and `words` has their translations.
TAPPED = "tapped"
CLICKED = "marked in the dashboard"
PROPOSED = "yes to the report's proposal"
NO_WORD = "no word by its hour"
SENT_A_PHOTO = "sent a photo"
UNSEEN = "something that no model could look at"
UNHEARD = "the owner was not reached"  # of a lapse that no two check-ins led up to
SHORT_DAY = "a change of time zone shortened the day"


def empty() -> str:
    return _("No entries in that time.")


def lines(events: Sequence[LogEvent], today: date) -> list[str]:
    return [
        wording.labelled(
            wording.date_of(each.day, with_year=each.day.year != today.year),
            f"#{each.promise.id} {event(each)}",
        )
        for each in events
    ]


def event(event: LogEvent) -> str:
    fact, name = event.fact, wording.safe(event.promise.what, 60)
    if isinstance(fact, Version):
        return wording.listed([new_terms(event.step, fact), _said(fact.quote)])
    if isinstance(fact, Pause):
        return wording.listed([f"{name} {pause(fact)}", _said(fact.quote)])
    if event.undone and fact.by is not By.REFEREE:
        return f"{name} {undone(event.promise, event.undone)}"
    said = _entry(event.promise, fact)
    if event.step is Step.CORRECTED:
        said = _("corrected to {result}", result=said)
    return f"{name} {said}"


def words(quote: str) -> str:
    """A stored quote as the owner reads it."""
    return _unsaid().get(quote, quote)


def _said(quote: str) -> str:
    """Only the owner's own words stand in quotation marks."""
    return _unsaid().get(quote) or wording.quoted(quote)


def _unsaid() -> dict[str, str]:
    return {
        NO_WORD: _("no word by its hour"),
        SENT_A_PHOTO: _("sent a photo"),
        UNSEEN: _("something that no model could look at"),
        UNHEARD: _("you were not reached"),
        SHORT_DAY: _("a change of time zone shortened the day"),
        # Translators: the answer was given with a button.
        TAPPED: _("tapped"),
        CLICKED: _("marked in the dashboard"),
        PROPOSED: _("yes to the report's proposal"),
        imports.QUOTE: _("imported"),
        imports.UNDONE: _("the import was undone"),
    }


def new_terms(step: Step | None, version: Version) -> str:
    if step is Step.DROPPED:
        return pgettext("in the log", "dropped")
    terms = terms_text.read_back(version.terms, version.since)
    if step is Step.PROMISED:
        return pgettext("in the log", "promised {terms}", terms=terms)
    return pgettext("in the log", "changed {terms}", terms=terms)


def pause(pause: Pause) -> str:
    if not pause.paused:
        return pgettext("in the log", "resumed")
    if pause.last is None:
        return _("paused from {date}", date=wording.date_of(pause.first))
    return _(
        "paused from {first} to {last}", first=wording.date_of(pause.first), last=wording.date_of(pause.last)
    )


def referee(entry: Entry) -> str:
    return entry.author or _("a referee")


def dispute(entry: Entry, name: str) -> str:
    """`name` is the referee's, made fit for where it is shown."""
    if entry.kind is Kind.UNDO:
        return _("dispute taken back by {person}", person=name)
    return _("disputed by {person}", person=name)


def undone(promise: Promise, entry: Entry) -> str:
    return _('correction: "{result}" was undone', result=result(promise, entry))


def result(promise: Promise, entry: Entry) -> str:
    """What the entry says of its day, without who said so."""
    if entry.kind is Kind.LAPSED and entry.quote == NO_WORD:
        # Translators: a day lapses when it is closed with no answer. Its hour is its deadline.
        return _("lapsed: no word by its hour")
    if entry.kind is Kind.LAPSED:
        return _("lapsed: asked twice, with no answer")
    if entry.kind is Kind.NOTE:
        return _("note") if entry.note or entry.tool else _("note removed")
    if entry.kind is Kind.LATE:
        return _("late, at {time}", time=wording.clock(entry.clock)) if entry.clock else _("late")
    if entry.clock:
        return _(
            "{result} at {time}", result=score_text.mark(Mark(entry.kind)), time=wording.clock(entry.clock)
        )
    if entry.kind is Kind.UNDO:
        return _("correction: an earlier entry was undone")
    if entry.amount is None:
        is_rest = entry.kind is Kind.MISSED and promise.terms_on(entry.day).has_rest_days
        return (
            score_text.rest() if is_rest and entry.by is not By.REFEREE else score_text.mark(Mark(entry.kind))
        )
    amount = wording.amount(entry.amount, promise.terms_on(entry.day).unit)
    if entry.kind is Kind.ADD:
        return f"+{amount}"
    return score_text.so_far(amount) if entry.kind in (Kind.PART, Kind.SO_FAR) else amount


def _entry(promise: Promise, entry: Entry) -> str:
    said, quote = result(promise, entry), words(entry.quote)
    if entry.by is By.REFEREE:
        disputed = dispute(entry, wording.safe(referee(entry), 40))
        return disputed if entry.kind is Kind.UNDO else wording.listed([said, disputed])
    if entry.kind in (Kind.LAPSED, Kind.UNDO):
        return said
    if entry.by is By.SILENCE:
        return wording.labelled(said, quote)
    if entry.tool == PHOTO:
        return wording.listed([said, _("a photo showed {seen}", seen=wording.safe(quote, 150))])
    if entry.tool:
        seen_in = _("seen in {tool}", tool=wording.tool(entry.tool))
        return wording.listed([said, wording.labelled(seen_in, wording.safe(quote, 120))])
    source = _said(entry.quote)
    if entry.by is By.IMPORT:
        source = wording.labelled(_("imported"), source) if quote else _("imported")
    text = wording.listed([said, source])
    if entry.note and entry.note not in entry.quote:
        return wording.clauses([text, wording.labelled(_("note"), wording.safe(entry.note, 120))])
    return text
