"""What the owner's taps do: on a check-in, a reminder and a confirmation."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from ...core import buttons
from ...core.buttons import Row
from ...core.messages import CONFIRMATION, NOBODY
from ...core.notices import StillOpen
from ...core.score import History
from ...core.views import CheckInView
from ...display import button_text
from ...errors import Refused
from ...records import Item, Mark
from .. import histories
from ..checkin import checkin_answers
from ..context import Context
from ..days import answering, reminders
from ..days.answering import Meant, Said
from ..outbox import last_question
from ..proposals import Outcome
from . import confirmations


class CheckInButtons:
    """A subject is the check-in's id, and an item's number or all."""

    def is_open(self, context: Context, subject: str) -> bool:
        return len(self._unanswered(context, subject)) >= (2 if subject.endswith(buttons.ALL) else 1)

    def press(self, context: Context, subject: str, choice: str) -> Outcome:
        checkin = checkin_answers.still_open(context)
        assert checkin is not None
        meant = _meaning(context, self._unanswered(context, subject), Mark(choice))
        saved = checkin_answers.save(context, checkin, meant, button_text.QUOTE)
        # The buttons that are left show what is still open.
        return replace(saved, notices=[each for each in saved.notices if not isinstance(each, StillOpen)])

    def _unanswered(self, context: Context, subject: str) -> list[Item]:
        id, which = subject.split()
        checkin = checkin_answers.still_open(context)
        if checkin is None or checkin.id != int(id):
            return []
        items = checkin.items if which == buttons.ALL else [checkin.items[int(which) - 1]]
        return [item for item in items if (history := _history(context, item)) and history.awaits(item.day)]


class ReminderButtons:
    """A subject is a promise's id and a day."""

    def is_open(self, context: Context, subject: str) -> bool:
        item = self._item(subject)
        history = _history(context, item)
        return history is not None and reminders.is_undone(history, item.day)

    def press(self, context: Context, subject: str, choice: str) -> Outcome:
        meant = _meaning(context, [self._item(subject)], Mark(choice))
        saved = answering.save(context, meant.with_no_follow_up(), button_text.QUOTE)
        checkin_answers.close_if_answered(context)
        return saved

    def _item(self, subject: str) -> Item:
        id, day = subject.split()
        return Item(int(id), date.fromisoformat(day))


class ConfirmationButtons:
    """A subject is the moment at which the question was put, and an action's number or all."""

    def is_open(self, context: Context, subject: str) -> bool:
        waiting = context.ledger.confirmation()
        return waiting is not None and waiting.armed and subject.split()[0] == waiting.put_at.isoformat()

    def press(self, context: Context, subject: str, choice: str) -> Outcome:
        waiting, which = context.ledger.confirmation(), subject.split()[1]
        assert waiting is not None
        chosen = waiting.actions if which == buttons.ALL else [waiting.actions[int(which) - 1]]
        context.ledger.set_confirmation(None)
        if last_question.current(context).holder == CONFIRMATION:
            last_question.take(context, NOBODY)
        told = confirmations.settle(context, chosen if choice == buttons.YES else [])
        # The rest is asked anew, because a typed number has to mean what the last message shows.
        return Outcome(told, [each for each in (*waiting.actions, *waiting.later) if each not in chosen])


def checkin_rows(context: Context, view: CheckInView) -> tuple[Row, ...]:
    checkin = checkin_answers.still_open(context) if view.asked else None
    return () if checkin is None else button_text.checkin(checkin.id, view)


def _history(context: Context, item: Item) -> History | None:
    promise = next((each for each in histories.undropped(context) if each.id == item.promise_id), None)
    return None if promise is None else histories.since(context, promise, item.day)


def _meaning(context: Context, items: list[Item], mark: Mark) -> Meant:
    meant = answering.read(context, [Said(item, mark) for item in items])
    if len(items) == 1 and meant.refused:  # the row is then not spent, and another button can be tapped
        raise Refused(meant.refused[0].reason)
    return meant
