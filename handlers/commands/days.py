"""The subcommands that answer a question or mark a day."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from ...core import messages
from ...core.messages import Message
from ...display import checkin_text, command_refusals, import_text, question_text, refusals
from ...errors import Refused
from ...flows import histories
from ...flows.answers import reminder_answers, routing
from ...flows.checkin import checkin, checkin_answers
from ...flows.days import absence, answering, hours, import_undo, recording, reminders
from ...flows.days.recording import Marking
from ...flows.outbox import held
from ...flows.outbox.last_question import Reply
from ...language import snoozes
from ...records import Mark
from ...values import currencies
from .. import jobs
from . import parsing
from .parsing import Command, Handler, Usage

_LONGEST_AMOUNT = 5  # words, as in "1 hour and 30 minutes"


def _answer(command: Command) -> Message | str:
    context = command.context
    heard = routing.hear(context, Reply(command.rest, is_explicit=True)) if command.rest else routing.Heard()
    if heard.is_answer:
        return messages.joined(
            [command.tell(heard.notices), command.ask(heard.to_confirm) or held.take(context)]
        )
    if heard.unread and (waiting := heard.unread.confirmation):
        return messages.joined([question_text.not_read(), command.ask([*waiting.actions, *waiting.later])])
    if (waiting := context.ledger.confirmation()) is not None:
        return command.ask([*waiting.actions, *waiting.later])
    if (view := checkin.still_open(context)) is None:
        return checkin_text.none_open()
    return messages.joined(
        [checkin_text.not_read() if command.rest else "", jobs.checkin_message(context, view)]
    )


def welcome(command: Command) -> Message:
    """What follows a command's own reply, if that is the owner's first word after an absence."""
    if command.context.ledger.confirmation() is not None:  # the command has a question of its own
        return Message()
    return command.reply(absence.welcome_back(command.context))


def _mark(name: str, mark: Mark, command: Command) -> Message | str:
    id, (day, at) = parsing.with_rest(command, Usage(f"{name} <name> [day] [time]", _day_and_time, most=2))
    promise = histories.find_open(command.context, id)
    day = day or recording.unnamed_day(command.context, promise, is_amount=False)
    marking = Marking(id, day, mark, at=hours.said(command.context, promise, day, at))
    return _take(command, recording.pinned(command.context, promise, marking))


def _take(command: Command, marking: Marking) -> Message:
    if command.proposed is not None:
        return command.carry_out(recording.Record((marking,)))
    return command.reply(answering.take_command(command.context, marking, command.whole))


def _skip(command: Command) -> Message | str:
    if parsing.is_all(command):
        outcome = answering.skip_all(command.context, parsing.after_all(command, SKIP), command.whole)
        return command.reply(outcome) or command_refusals.nothing_to_skip()
    id, day = parsing.with_rest(command, SKIP)
    return _take(command, Marking(id, day, Mark.OFF))


def _total(command: Command) -> Message | str:
    usage = Usage("total <name> <amount> [day]", _amount_and_day, least=1, most=_LONGEST_AMOUNT + 1)
    id, (text, day) = parsing.with_rest(command, usage)
    promise = histories.find_open(command.context, id)
    day = day or recording.unnamed_day(command.context, promise, is_amount=True)
    marking = Marking(id, day, amount=answering.amount(promise, day, text), is_total=True)
    return _take(command, marking)


def _day(command: Command, words: Sequence[str]) -> date | None:
    return recording.parse_day(command.context, words[0]) if words else None


def _day_and_time(command: Command, words: Sequence[str]) -> tuple[date | None, str | None]:
    at = words[-1].lower() if words and re.fullmatch(r"(?i)now|([01]?\d|2[0-3]):[0-5]\d", words[-1]) else None
    if len(days := words[:-1] if at else words) > 1:
        raise command_refusals.more_than_an_id(" ".join(days), command.name)
    return _day(command, days), at


def _day_off(command: Command, words: Sequence[str]) -> date:
    return recording.parse_day(command.context, words[0] if words else "today", nearest=True)


def _amount_and_day(command: Command, words: Sequence[str]) -> tuple[str, date | None]:
    """The amount stays text, because it is read in its promise's unit."""
    if not any(map(str.isdigit, words[0])) and not currencies.is_symbol(words[0]):
        raise command_refusals.not_an_amount(words[0])
    with suppress(Refused):
        if len(words) > 1:
            return " ".join(words[:-1]), _day(command, words[-1:])
    return " ".join(words), None


def _snooze(command: Command) -> Message | str:
    context = command.context
    if (length := snoozes.parse(f"snooze {command.rest}", reminders.SNOOZE)) is None:
        raise command_refusals.usage(command.name, "snooze [minutes]")
    if not (items := reminders.open_now(context)):
        raise refusals.nothing_to_snooze()
    return command.tell(reminder_answers.snooze(context, items, length))


def _undo(command: Command) -> Message | str:
    command.words("undo", 0, 0)
    if taken_from := import_undo.take_back(command.context):
        return import_text.undone(taken_from)
    return command.tell(checkin_answers.undo(command.context))


SKIP = Usage("skip <name|all> [day]", _day_off, most=1)
COMMANDS: dict[str, Handler] = {
    "answer": _answer,
    "done": partial(_mark, "done", Mark.KEPT),
    "miss": partial(_mark, "miss", Mark.MISSED),
    "skip": _skip,
    "total": _total,
    "snooze": _snooze,
    "undo": _undo,
}
