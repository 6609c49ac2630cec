"""Why something was not done, and what to do instead. What only the model reads is not here."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, time
from enum import Enum

from ..core.score import History
from ..errors import Refused
from ..records import Debt
from ..terms import MAX_OPEN, Promise
from . import debt_text, score_text, terms_text, wording
from .catalogue import _


def _name(promise: Promise) -> str:
    return wording.safe(promise.what, 80)


def _dated(day: date) -> str:
    """With its year, which is often what was wrong."""
    return f"{wording.date_of(day)}, {day.year}"


# Who may


def not_a_reader() -> Refused:
    return Refused("Promises are open only to their owner's own conversations and scheduled jobs.")


def not_the_owner() -> Refused:
    return Refused(
        "These promises belong to someone else. If they are yours, type /promises link where you "
        "made them, and enter its code here."
    )


def setting_is_held(name: str, value: str, reason: Refused) -> str:
    return f"`{name}` was changed in Hermes's config, but stays {wording.safe(value)}. {reason}"


def unknown_sender() -> Refused:
    return Refused("I cannot tell who sent this command, so I did nothing.")


def link_needs_a_chat() -> Refused:
    return Refused("Type the code in the chat account that you want to add.")


def wrong_link() -> Refused:
    return Refused("That code is wrong, used or too old. Get a new one with /promises link.")


# Promises


def no_such_promise(id: int) -> Refused:
    return Refused(f"There is no promise #{id}. /promises shows the ids.")


def was_dropped(id: int, day: date) -> Refused:
    return Refused(f"Promise #{id} was dropped on {wording.day(day)}.")


def too_many_promises() -> Refused:
    return Refused(f"There are already {MAX_OPEN} open promises. Drop one first.")


def in_the_past(day: date, today: date) -> Refused:
    return Refused(f"{_dated(day)} is in the past. Today is {_dated(today)}.")


def other_kind_of_promise() -> Refused:
    return Refused("A one-off cannot become a habit, nor a habit a one-off. Add a new promise.")


def already_settled(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} is already done. Take that back with /promises undo, or add a new one.")


def already_started(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} has already started. Pause it instead.")


def not_paused(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} is not paused.")


def one_off_cannot_pause(promise: Promise) -> Refused:
    text = f"{_name(promise)} is a one-off, so it cannot be paused. Move its due day instead."
    return Refused(text, about=promise.id)


def pause_too_old(first: date) -> Refused:
    return Refused(f"A pause cannot start on {_dated(first)}: it can reach back 7 days at most.")


def ends_before_it_starts(first: date, last: date) -> Refused:
    return Refused(f"That would end on {_dated(last)}, before it starts on {_dated(first)}.")


# Days


def not_come_yet(day: date) -> Refused:
    return Refused(f"{_dated(day)} has not come yet. For days off further ahead, pause the promise.")


def not_due(promise: Promise, day: date) -> Refused:
    label = terms_text.label(promise.terms_on(day), day)
    return Refused(f"{label} is not due on {wording.day(day)}.", about=promise.id)


def paused_on(promise: Promise, day: date) -> Refused:
    return Refused(f"{_name(promise)} is paused on {wording.day(day)}. Resume it first.", about=promise.id)


def takes_no_amount(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} has no target or limit, so it takes kept or missed, not an amount.")


def goes_by_its_number(history: History, day: date) -> Refused:
    promise, counted = history.promise, score_text.counted(history, day)
    stands = f"stands at {counted}, and " if counted else ""
    on = "" if day == history.today else f" {day}"
    command = f"`/promises total {promise.id} <amount>{on}`"
    return Refused(f"{_name(promise)} {stands}goes by its number. To give that: {command}", about=promise.id)


def one_off_cannot_skip(promise: Promise) -> Refused:
    return Refused(
        f"{_name(promise)} is a one-off, so it cannot be skipped. Move it or drop it.", about=promise.id
    )


def not_due_yet(promise: Promise, due: date) -> Refused:
    return Refused(
        f"{_name(promise)} is not due until {wording.day(due)}, so it cannot be missed yet.", about=promise.id
    )


def already_recorded(promise: Promise, day: date) -> Refused:
    return Refused(f"This message has already recorded {_name(promise)} for {wording.day(day)}.")


def nothing_to_undo() -> Refused:
    return Refused("There is nothing to undo: undo takes back an answer from the last 7 days.")


# Questions


def terms_changed() -> Refused:
    return Refused("The terms changed after I asked, so I did nothing. Please ask again.")


def question_of_another_version() -> Refused:
    return Refused("That question came from another version of the plugin. Please ask again.")


# Locks


class Barred(Enum):
    """What a lock does not allow."""

    DROP = "{name} is locked in until {until}, so it cannot be dropped."
    FORGET = "{name} is locked in until {until}, so it cannot be forgotten."
    UNLOCK = "{name} is locked in until {until}, so it can no longer be unlocked."
    EASE = "{name} is locked in until {until}, so it can only be made harder, and its stake cannot change."
    PAUSE = "{name} is locked in until {until}, so it cannot be paused. For a sick day: /promises skip {id}"
    OVERRULE = "{name} is locked in until {until}, so your word cannot overrule a miss that the data decided."
    DISPUTE = "{name} is locked in until {until}, so only its referee can take a dispute back."
    REFEREE = "{name} is locked in until {until}, so its referee cannot be removed."
    SICK_DAY = "{name} is locked in until {until}, so it allows 2 sick days in any 30, and those are taken."
    OLD_DAY = "{name} is locked in until {until}, so what is more than 7 days old cannot be changed."
    LOWER_CAP = "{name} is locked in until {until}, so monthly_cap cannot be lowered."
    LONGER_HOLD = "{name} is locked in until {until}, so pay_after cannot be raised."
    DISALLOW = "{name} is locked in until {until}, so its proof tool has to stay allowed."
    SETTING = "{name} is locked in until {until}, so that setting cannot change."
    UNINSTALL = "{name} is locked in until {until}, so the check-ins cannot be removed."
    IMPORT = "{name} is locked in until {until}, so nothing can be imported into it. Nothing was imported."


def locked(promise: Promise, until: date, barred: Barred) -> Refused:
    text = barred.value.format(name=_name(promise), until=wording.date_of(until), id=promise.id)
    return Refused(text, about=promise.id)


def lock_ends_before_it_starts(until: date, starts: date) -> Refused:
    return Refused(f"The lock would end on {until}, before the promise starts on {starts}.")


def import_in_cool_off(promise: Promise) -> Refused:
    return Refused(
        f"{_name(promise)} has just been locked in, so nothing was imported. Type /promises unlock "
        f"{promise.id}, import, and lock it again."
    )


def lock_not_asked_for(id: int, until: date) -> Refused:
    return Refused(
        f'A lock has to be asked for plainly: say "lock it in", or type /promises lock {id} {until}.'
    )


def lock_only_extends(until: date) -> Refused:
    return Refused(f"It is already locked until {wording.day(until)}, and a lock can only be extended.")


def lock_out_of_range(until: date, latest: date) -> Refused:
    return Refused(f"A lock cannot end on {_dated(until)}. Choose a day from tomorrow to {_dated(latest)}.")


def lock_needs_a_stake() -> Refused:
    return Refused(
        "A lock needs a consequence, the tool that carries it out, and either the exact call "
        "or an amount and a recipient. Add those to the promise first."
    )


def nothing_to_lock(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} is over, so there is nothing to lock.")


def not_locked(promise: Promise) -> Refused:
    return Refused(f"{_name(promise)} is not locked in.")


# Debts


def no_such_debt(id: int) -> Refused:
    return Refused(f"There is no open debt {id}. /promises lists them.")


def debt_is_running(id: int) -> Refused:
    return Refused(f"Debt {id} is being carried out right now. Try again in a few minutes.")


def debt_just_changed(id: int) -> Refused:
    return Refused(f"Debt {id} has just changed. Look at /promises and try again.")


def debt_has_no_tool(debt: Debt) -> Refused:
    return Refused(
        f"Debt {debt.id} has no tool to carry it out. Once it is done: {debt_text.close_command(debt)}"
    )


def debt_is_locked(id: int, free_on: date) -> Refused:
    return Refused(f"Debt {id} is locked in, and cannot be waived before {wording.date_of(free_on)}.")


# Commands


def no_such_command(command: str, name: str) -> Refused:
    return Refused(f"There is no {command} {name[:40]}. {command} help lists the commands.")


def usage(command: str, usage: str) -> Refused:
    return Refused(f"Use it like this: `{command} {usage}`")


def unknown_word(word: str, command: str, usage: str) -> Refused:
    return Refused(f"I do not know '{word[:40]}'. Use it like this: `{command} {usage}`")


def not_an_id(word: str, command: str) -> Refused:
    return Refused(f"'{word[:40]}' is not an id. {command} shows the numbers.")


def not_an_amount(word: str) -> Refused:
    return Refused(f"'{word[:40]}' is not an amount that I can read. Write it like 8200, 5.5 or 1h30.")


def no_such_setting(name: str) -> Refused:
    return Refused(f"There is no setting '{name[:40]}'. /promises set lists them.")


def tools_have_their_own_commands() -> Refused:
    return Refused("Use `/promises allow <tool>` and `/promises disallow <tool>` for that.")


def not_a_tool(name: str) -> Refused:
    return Refused(f"'{name[:40]}' is not a tool's name.")


def tool_carries_out_a_stake(tool: str) -> Refused:
    return Refused(f"I will not call `{tool}` by myself, because it carries out a stake.")


def tool_can_act(tool: str) -> Refused:
    return Refused(f"I will not call `{tool}` by myself, because it can run or change things.")


def tool_not_allowed(tool: str) -> Refused:
    return Refused(f"`{tool}` is not allowed at present.")


def file_exists(path: str) -> Refused:
    return Refused(f"{path} already exists. Name a new file with --output.")


def file_not_written(error: OSError) -> Refused:
    return Refused(
        f"I could not write the file: {error.strerror}. Free some space or fix that, and try again."
    )


_MOST_NAMED = 5


def nothing_to_pause() -> str:
    return _("No promise can be paused.")


def nothing_paused() -> str:
    return _("No promise is paused.")


def nothing_to_skip() -> str:
    return _("Nothing is open on that day.")


def none_fits(name: str, command: str) -> Refused:
    return Refused(f"No promise is called '{name[:40]}'. {command} shows their names and numbers.")


def more_than_an_id(rest: str, command: str) -> Refused:
    return Refused(f"I cannot read '{rest[:40]}' after the number. {command} help lists the commands.")


def several_fit(name: str, promises: Sequence[Promise]) -> Refused:
    named = [f"#{each.id} {wording.safe(each.what, 40)}" for each in promises[:_MOST_NAMED]]
    more = ["others"] if len(promises) > _MOST_NAMED else []
    return Refused(f"'{name[:40]}' fits {wording.joined([*named, *more])}. Use the number.")


def hour_has_passed(by: time, now: time) -> Refused:
    return Refused(f"{by:%H:%M} has passed: it is {now:%H:%M} now.")


def no_dose_yet(promise: Promise, first: time) -> Refused:
    return Refused(
        f"{_name(promise)} is not due before {first:%H:%M} today. Name the day or the time that you mean.",
        about=promise.id,
    )


def nothing_to_snooze() -> Refused:
    return Refused("No reminder is open, so there is nothing to snooze.")


def snooze_too_long(hours: int) -> Refused:
    return Refused(f"A snooze lasts from a minute to {hours} hours.")


def map_does_not_fit() -> Refused:
    return Refused("I made the call, but cannot read its result. Ask me to look at that tool and try again.")


def takes_a_photo(promise: Promise) -> Refused:
    shows = wording.safe(promise.latest.proof_photo or "", 120)
    return Refused(
        f"{_name(promise)} is kept only with a photo, on its day, that shows {shows}.", about=promise.id
    )
