"""Why something was not done, and what to do instead. What only the model reads is not here."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, time
from enum import Enum, auto
from typing import assert_never

from ..core.score import History
from ..errors import Refused
from ..records import Debt
from ..terms import MAX_OPEN, Promise
from . import debt_text, score_text, terms_text, wording
from .catalogue import _, ngettext, pgettext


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


# Questions


def terms_changed() -> Refused:
    return Refused(_("The terms changed after I asked, so I did nothing. Please ask again."))


def question_of_another_version() -> Refused:
    return Refused(_("That question came from another version of the plugin. Please ask again."))


# Locks


class Barred(Enum):
    """What a lock does not allow."""

    DROP = auto()
    FORGET = auto()
    UNLOCK = auto()
    EASE = auto()
    PAUSE = auto()
    OVERRULE = auto()
    DISPUTE = auto()
    REFEREE = auto()
    SICK_DAY = auto()
    OLD_DAY = auto()
    LOWER_CAP = auto()
    LONGER_HOLD = auto()
    DISALLOW = auto()
    SETTING = auto()
    UNINSTALL = auto()
    IMPORT = auto()


def locked(promise: Promise, until: date, barred: Barred) -> Refused:
    slots = {"name": _name(promise), "date": wording.date_of(until)}
    match barred:
        case Barred.DROP:
            text = _("{name} is locked in until {date}, so it cannot be dropped.", **slots)
        case Barred.FORGET:
            text = _("{name} is locked in until {date}, so it cannot be forgotten.", **slots)
        case Barred.UNLOCK:
            text = _("{name} is locked in until {date}, so it can no longer be unlocked.", **slots)
        case Barred.EASE:
            text = _(
                "{name} is locked in until {date}, so it can only be made harder, "
                "and its stake cannot change.",
                **slots,
            )
        case Barred.PAUSE:
            text = _(
                "{name} is locked in until {date}, so it cannot be paused. For a sick day: {command}",
                command=f"/promises skip {promise.id}",
                **slots,
            )
        case Barred.OVERRULE:
            text = _(
                "{name} is locked in until {date}, so your word cannot overrule a miss "
                "that the data decided.",
                **slots,
            )
        case Barred.DISPUTE:
            text = _(
                "{name} is locked in until {date}, so only its referee can take a dispute back.", **slots
            )
        case Barred.REFEREE:
            text = _("{name} is locked in until {date}, so its referee cannot be removed.", **slots)
        case Barred.SICK_DAY:
            text = _(
                "{name} is locked in until {date}, so it allows 2 sick days in any 30, and those are taken.",
                **slots,
            )
        case Barred.OLD_DAY:
            text = _(
                "{name} is locked in until {date}, so what is more than 7 days old cannot be changed.",
                **slots,
            )
        case Barred.LOWER_CAP:
            text = _("{name} is locked in until {date}, so monthly_cap cannot be lowered.", **slots)
        case Barred.LONGER_HOLD:
            text = _("{name} is locked in until {date}, so pay_after cannot be raised.", **slots)
        case Barred.DISALLOW:
            text = _("{name} is locked in until {date}, so its proof tool has to stay allowed.", **slots)
        case Barred.SETTING:
            text = _("{name} is locked in until {date}, so that setting cannot change.", **slots)
        case Barred.UNINSTALL:
            text = _("{name} is locked in until {date}, so the check-ins cannot be removed.", **slots)
        case Barred.IMPORT:
            text = _(
                "{name} is locked in until {date}, so nothing can be imported into it. Nothing was imported.",
                **slots,
            )
        case _:
            assert_never(barred)
    return Refused(text, about=promise.id)


def lock_ends_before_it_starts(until: date, starts: date) -> Refused:
    return Refused(
        _(
            "The lock would end on {last_date}, before the promise starts on {first_date}.",
            last_date=_dated(until),
            first_date=_dated(starts),
        )
    )


def import_in_cool_off(promise: Promise) -> Refused:
    return Refused(
        _(
            "{name} has just been locked in, so nothing was imported. "
            "Type {command}, import, and lock it again.",
            name=_name(promise),
            command=f"/promises unlock {promise.id}",
        )
    )


def lock_not_asked_for(id: int, until: date) -> Refused:
    return Refused(
        _(
            "A lock has to be asked for plainly. To ask for this one: {command}",
            command=f"/promises lock {id} {until}",
        )
    )


def lock_only_extends(until: date) -> Refused:
    return Refused(
        _("It is already locked until {day}, and a lock can only be extended.", day=wording.day(until))
    )


def lock_out_of_range(until: date, latest: date) -> Refused:
    return Refused(
        _(
            "A lock cannot end on {date}. Choose a day from tomorrow to {last_date}.",
            date=_dated(until),
            last_date=_dated(latest),
        )
    )


def lock_needs_a_stake() -> Refused:
    return Refused(
        _(
            "A lock needs a consequence, the tool that carries it out, and either the exact call or an "
            "amount and a recipient. Add those to the promise first."
        )
    )


def nothing_to_lock(promise: Promise) -> Refused:
    return Refused(_("{name} is over, so there is nothing to lock.", name=_name(promise)))


def not_locked(promise: Promise) -> Refused:
    return Refused(_("{name} is not locked in.", name=_name(promise)))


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


# Commands


def no_such_command(command: str, name: str) -> Refused:
    return Refused(
        _(
            "There is no {typed}. {command} lists the commands.",
            typed=f"{command} {name[:40]}",
            command=f"{command} help",
        )
    )


def usage(command: str, usage: str) -> Refused:
    return Refused(_("Use it like this: {command}", command=f"`{command} {usage}`"))


def unknown_word(word: str, command: str, usage: str) -> Refused:
    return Refused(
        _(
            "I do not know '{word}'. Use it like this: {command}",
            word=word[:40],
            command=f"`{command} {usage}`",
        )
    )


def not_an_id(word: str, command: str) -> Refused:
    return Refused(_("'{word}' is not an id. {command} shows the numbers.", word=word[:40], command=command))


def not_an_amount(word: str) -> Refused:
    return Refused(
        _("'{word}' is not an amount that I can read. Write it like 8200, 5.5 or 1h30.", word=word[:40])
    )


def no_such_setting(name: str) -> Refused:
    return Refused(_("There is no setting '{word}'. /promises set lists them.", word=name[:40]))


def tools_have_their_own_commands() -> Refused:
    return Refused(
        _(
            "Use {allow} and {disallow} for that.",
            allow="`/promises allow <tool>`",
            disallow="`/promises disallow <tool>`",
        )
    )


def not_a_tool(name: str) -> Refused:
    return Refused(_("'{word}' is not a tool's name.", word=name[:40]))


def tool_carries_out_a_stake(tool: str) -> Refused:
    return Refused(_("I will not call `{tool}` by myself, because it carries out a stake.", tool=tool))


def tool_can_act(tool: str) -> Refused:
    return Refused(_("I will not call `{tool}` by myself, because it can run or change things.", tool=tool))


def tool_not_allowed(tool: str) -> Refused:
    return Refused(_("`{tool}` is not allowed at present.", tool=tool))


def file_exists(path: str) -> Refused:
    return Refused(_("{path} already exists. Name a new file with --output.", path=path))


def file_not_written(error: OSError) -> Refused:
    return Refused(
        _(
            "I could not write the file: {error}. Free some space or fix that, and try again.",
            error=error.strerror,
        )
    )


_MOST_NAMED = 5


def nothing_to_pause() -> str:
    return _("No promise can be paused.")


def nothing_paused() -> str:
    return _("No promise is paused.")


def nothing_to_skip() -> str:
    return _("Nothing is open on that day.")


def none_fits(name: str, command: str) -> Refused:
    return Refused(
        _(
            "No promise is called '{word}'. {command} shows their names and numbers.",
            word=name[:40],
            command=command,
        )
    )


def more_than_an_id(rest: str, command: str) -> Refused:
    return Refused(
        _(
            "I cannot read '{text}' after the number. {command} lists the commands.",
            text=rest[:40],
            command=f"{command} help",
        )
    )


def several_fit(name: str, promises: Sequence[Promise]) -> Refused:
    named = [f"#{each.id} {wording.safe(each.what, 40)}" for each in promises[:_MOST_NAMED]]
    more = [pgettext("last in a list of promises", "others")] if len(promises) > _MOST_NAMED else []
    return Refused(
        _("'{word}' fits {names}. Use the number.", word=name[:40], names=wording.joined([*named, *more]))
    )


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
