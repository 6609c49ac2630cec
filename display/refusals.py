"""Why something was not done, and what to do instead. What only the model reads is not here."""

from __future__ import annotations

from datetime import date, time

from ..core.score import History
from ..errors import Refused
from ..records import Debt
from ..terms import MAX_OPEN, Promise
from . import debt_text, score_text, terms_text, wording
from .catalogue import _, ngettext


def _name(promise: Promise) -> str:
    return wording.safe(promise.what, 80)


def _dated(day: date) -> str:
    """With its year, which is often what was wrong."""
    return wording.date_of(day, with_year=True)


# Who may


def not_a_reader() -> Refused:
    return Refused(_("Promises are open only to their owner's own conversations and scheduled jobs."))


def not_the_owner() -> Refused:
    return Refused(
        _(
            "These promises belong to someone else. If they are yours, type /promises link where you made "
            "them, and enter its code here."
        )
    )


def unknown_sender() -> Refused:
    return Refused(_("I cannot tell who sent this command, so I did nothing."))


def link_needs_a_chat() -> Refused:
    return Refused(_("Type the code in the chat account that you want to add."))


def wrong_link() -> Refused:
    return Refused(_("That code is wrong, used or too old. Get a new one with /promises link."))


# Promises


def no_such_promise(id: int) -> Refused:
    return Refused(_("There is no promise #{id}. /promises shows the ids.", id=id))


def was_dropped(id: int, day: date) -> Refused:
    return Refused(_("Promise #{id} was dropped on {day}.", id=id, day=wording.day(day)))


def too_many_promises() -> Refused:
    return Refused(
        ngettext(
            "There is already {count} open promise. Drop one first.",
            "There are already {count} open promises. Drop one first.",
            MAX_OPEN,
        )
    )


def in_the_past(day: date, today: date) -> Refused:
    return Refused(
        _("{date} is in the past. Today is {todays_date}.", date=_dated(day), todays_date=_dated(today))
    )


def other_kind_of_promise() -> Refused:
    return Refused(_("A one-off cannot become a habit, nor a habit a one-off. Add a new promise."))


def already_settled(promise: Promise) -> Refused:
    return Refused(
        _(
            "{name} is already done. Take that back with /promises undo, or add a new one.",
            name=_name(promise),
        )
    )


def already_started(promise: Promise) -> Refused:
    return Refused(_("{name} has already started. Pause it instead.", name=_name(promise)))


def not_paused(promise: Promise) -> Refused:
    return Refused(_("{name} is not paused.", name=_name(promise)))


def one_off_cannot_pause(promise: Promise) -> Refused:
    return Refused(
        _("{name} is a one-off, so it cannot be paused. Move its due day instead.", name=_name(promise)),
        about=promise.id,
    )


def pause_too_old(first: date) -> Refused:
    return Refused(_("A pause cannot start on {date}: it can reach back 7 days at most.", date=_dated(first)))


def ends_before_it_starts(first: date, last: date) -> Refused:
    return Refused(
        _(
            "That would end on {last_date}, before it starts on {first_date}.",
            last_date=_dated(last),
            first_date=_dated(first),
        )
    )


# Days


def not_a_day(text: str, today: date) -> Refused:
    # Translators: {today} and {yesterday} stay English words. Say that a weekday is typed in English.
    refusal = _(
        "'{word}' is not a day I can read. Use {today}, {yesterday}, a weekday, or a date such as {example}.",
        word=text[:40],
        today="today",
        yesterday="yesterday",
        example=today.isoformat(),
    )
    return Refused(refusal)


def not_come_yet(day: date) -> Refused:
    return Refused(
        _("{date} has not come yet. For days off further ahead, pause the promise.", date=_dated(day))
    )


def not_due(promise: Promise, day: date) -> Refused:
    label = terms_text.label(promise.terms_on(day), day)
    return Refused(_("{name} is not due on {day}.", name=label, day=wording.day(day)), about=promise.id)


def paused_on(promise: Promise, day: date) -> Refused:
    return Refused(
        _("{name} is paused on {day}. Resume it first.", name=_name(promise), day=wording.day(day)),
        about=promise.id,
    )


def takes_no_amount(promise: Promise) -> Refused:
    return Refused(
        _("{name} has no target or limit, so it takes kept or missed, not an amount.", name=_name(promise))
    )


def goes_by_its_number(history: History, day: date) -> Refused:
    promise = history.promise
    on = "" if day == history.today else f" {day}"
    slots = {"name": _name(promise), "command": f"`/promises total {promise.id} <amount>{on}`"}
    if counted := score_text.counted(history, day):
        # Translators: whether it is kept follows from an amount. {progress} is such as "3 of 5 km".
        text = _(
            "{name} stands at {progress}, and goes by its number. To give that: {command}",
            progress=counted,
            **slots,
        )
    else:
        text = _("{name} goes by its number. To give that: {command}", **slots)
    return Refused(text, about=promise.id)


def one_off_cannot_skip(promise: Promise) -> Refused:
    return Refused(
        _("{name} is a one-off, so it cannot be skipped. Move it or drop it.", name=_name(promise)),
        about=promise.id,
    )


def not_due_yet(promise: Promise, due: date) -> Refused:
    return Refused(
        _(
            "{name} is not due until {day}, so it cannot be missed yet.",
            name=_name(promise),
            day=wording.day(due),
        ),
        about=promise.id,
    )


def already_recorded(promise: Promise, day: date) -> Refused:
    return Refused(
        _("This message has already recorded {name} for {day}.", name=_name(promise), day=wording.day(day))
    )


def nothing_to_undo() -> Refused:
    return Refused(_("There is nothing to undo: undo takes back an answer from the last 7 days."))


def hour_has_passed(by: time, now: time) -> Refused:
    return Refused(
        _("{time} has passed: it is {time_now} now.", time=wording.clock(by), time_now=wording.clock(now))
    )


def no_dose_yet(promise: Promise, first: time) -> Refused:
    return Refused(
        _(
            "{name} is not due before {time} today. Name the day or the time that you mean.",
            name=_name(promise),
            time=wording.clock(first),
        ),
        about=promise.id,
    )


def nothing_to_snooze() -> Refused:
    return Refused(_("No reminder is open, so there is nothing to snooze."))


def snooze_too_long(hours: int) -> Refused:
    return Refused(
        ngettext(
            "A snooze lasts from a minute to {count} hour.",
            "A snooze lasts from a minute to {count} hours.",
            hours,
        )
    )


# Proof


def map_does_not_fit() -> Refused:
    return Refused(
        _("I made the call, but cannot read its result. Ask me to look at that tool and try again.")
    )


def takes_a_photo(promise: Promise) -> Refused:
    shows = wording.safe(promise.latest.proof_photo or "", 120)
    return Refused(
        _(
            "{name} is kept only with a photo, on its day, that shows {description}.",
            name=_name(promise),
            description=shows,
        ),
        about=promise.id,
    )


# Questions


def terms_changed() -> Refused:
    return Refused(_("The terms changed after I asked, so I did nothing. Please ask again."))


def question_of_another_version() -> Refused:
    return Refused(_("That question came from another version of the plugin. Please ask again."))


# Debts


def no_such_debt(id: int) -> Refused:
    return Refused(_("There is no open debt {id}. /promises lists them.", id=id))


def debt_is_running(id: int) -> Refused:
    return Refused(_("Debt {id} is being carried out right now. Try again in a few minutes.", id=id))


def debt_just_changed(id: int) -> Refused:
    return Refused(_("Debt {id} has just changed. Look at /promises and try again.", id=id))


def debt_has_no_tool(debt: Debt) -> Refused:
    return Refused(
        _(
            "Debt {id} has no tool to carry it out. Once it is done: {command}",
            id=debt.id,
            command=debt_text.close_command(debt),
        )
    )


def debt_is_locked(id: int, free_on: date) -> Refused:
    return Refused(
        _("Debt {id} is locked in, and cannot be waived before {date}.", id=id, date=wording.date_of(free_on))
    )
