"""The subcommands that answer a question or mark a day."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from ..core import currencies
from ..core.errors import Refused
from ..core.records import Mark
from ..display import checkin_text, name_text, question_text, refusals
from ..flows import histories
from ..flows.days import absence, answering, checkin, checkin_answers, recording
from ..flows.days.recording import Marking
from ..flows.messages import keypads, mailbox
from ..flows.talk import floor, hearing
from ..flows.talk.replies import Reply
from . import job_output, named
from .command_line import Handler, Typed
from .named import Usage

_LONGEST_AMOUNT = 5  # words, as in "1 hour and 30 minutes"


def _answer(typed: Typed) -> str:
    call = typed.call
    heard = hearing.hear(call, Reply(typed.rest, is_explicit=True)) if typed.rest else hearing.Heard()
    if heard.is_answer:
        told = typed.tell(heard.notices)
        following = typed.ask(heard.to_ask) if heard.to_ask else mailbox.send(call, [])
        return "\n\n".join(filter(None, [told, following]))
    if heard.unread and (waiting := heard.unread.confirmation):
        return f"{question_text.NOT_READ}\n\n{typed.ask([*waiting.actions, *waiting.later])}"
    if (waiting := call.ledger.confirmation()) is not None:
        return typed.ask([*waiting.actions, *waiting.later])
    if (view := checkin.still_open(call)) is None:
        return checkin_text.NONE_OPEN
    floor.take(call, floor.CHECKIN)
    letter = job_output.checkin_letter(call, view)
    keypads.offer(call, letter.rows)
    return f"{checkin_text.NOT_READ}\n\n{letter.text}" if typed.rest else letter.text


def welcome(typed: Typed) -> str:
    """What follows a command's own reply, if that is the owner's first word after an absence."""
    if typed.call.ledger.confirmation() is not None:  # the command has a question of its own
        return ""
    back = absence.welcome_back(typed.call)
    question = typed.ask(back.to_ask) if back.to_ask else ""
    return "\n\n".join(filter(None, [typed.tell(back.notices), question]))


def _mark(name: str, mark: Mark, typed: Typed) -> str:
    id, day = named.with_rest(typed, Usage(f"{name} <name> [day]", _day, most=1))
    day = day or recording.unnamed_day(typed.call, histories.find_open(typed.call, id), is_amount=False)
    return typed.tell(answering.take_command(typed.call, Marking(id, day, mark), typed.whole))


def _skip(typed: Typed) -> str:
    usage = Usage("skip <name|all> [day]", _day_off, most=1)
    if named.is_all(typed):
        taken = answering.skip_all(typed.call, named.after_all(typed, usage), typed.whole)
        question = typed.ask(taken.to_confirm) if taken.to_confirm else ""
        return "\n\n".join(filter(None, [typed.tell(taken.notices), question])) or name_text.NOTHING_TO_SKIP
    id, day = named.with_rest(typed, usage)
    return typed.tell(answering.take_command(typed.call, Marking(id, day, Mark.OFF), typed.whole))


def _total(typed: Typed) -> str:
    usage = Usage("total <name> <amount> [day]", _amount_and_day, least=1, most=_LONGEST_AMOUNT + 1)
    id, (text, day) = named.with_rest(typed, usage)
    promise = histories.find_open(typed.call, id)
    day = day or recording.unnamed_day(typed.call, promise, is_amount=True)
    marking = Marking(id, day, amount=answering.amount(promise, day, text), is_total=True)
    return typed.tell(answering.take_command(typed.call, marking, typed.whole))


def _day(typed: Typed, words: Sequence[str]) -> date | None:
    return recording.parse_day(typed.call, words[0]) if words else None


def _day_off(typed: Typed, words: Sequence[str]) -> date:
    return recording.parse_day(typed.call, words[0] if words else "today", nearest=True)


def _amount_and_day(typed: Typed, words: Sequence[str]) -> tuple[str, date | None]:
    """The amount stays text, because it is read in its promise's unit."""
    if not any(map(str.isdigit, words[0])) and not currencies.is_symbol(words[0]):
        raise refusals.not_an_amount(words[0])
    with suppress(Refused):
        if len(words) > 1:
            return " ".join(words[:-1]), _day(typed, words[-1:])
    return " ".join(words), None


def _undo(typed: Typed) -> str:
    typed.words("undo", 0, 0)
    return typed.tell(checkin_answers.undo(typed.call))


COMMANDS: dict[str, Handler] = {
    "answer": _answer,
    "done": partial(_mark, "done", Mark.KEPT),
    "miss": partial(_mark, "miss", Mark.MISSED),
    "skip": _skip,
    "total": _total,
    "undo": _undo,
}
