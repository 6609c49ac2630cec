"""What the owner's taps do: on a check-in, a reminder and a confirmation."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, time

from ...core import buttons
from ...core.buttons import Row
from ...core.messages import CONFIRMATION, NOBODY
from ...core.notices import Reminder, StillOpen
from ...core.score import History
from ...core.views import CheckInView
from ...display import button_text, log_text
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
        meant = _meaning(context, [Said(item, Mark(choice)) for item in self._unanswered(context, subject)])
        saved = checkin_answers.save(context, checkin, meant, log_text.TAPPED)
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
    """A subject is a promise's id, a day and, if the promise has hours, the one that the reminder was for."""

    def is_open(self, context: Context, subject: str) -> bool:
        return self._reminder(context, subject) is not None

    def press(self, context: Context, subject: str, choice: str) -> Outcome:
        reminder = self._reminder(context, subject)
        assert reminder is not None
        if choice == buttons.SNOOZE:
            return Outcome(reminders.snooze(context, [reminder.item]))
        meant = _meaning(context, [Said(reminder.item, Mark(choice), dose=reminder.dose)])
        saved = answering.save(context, meant.with_no_follow_up(), log_text.TAPPED)
        checkin_answers.close_if_answered(context)
        return saved

    def _reminder(self, context: Context, subject: str) -> Reminder | None:
        id, on, *hour = subject.split()
        item = Item(int(id), day := date.fromisoformat(on))
        if (history := _history(context, item)) is None:
            return None
        sent_at = (
            context.calendar.moment(day, time.fromisoformat(hour[0]))
            if hour
            else context.calendar.start_of(day)
        )
        reminder = reminders.as_of(context, history, day, sent_at)
        return None if reminder is None or reminders.is_outdated(context, reminder) else reminder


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


def _meaning(context: Context, given: list[Said]) -> Meant:
    meant = answering.read(context, given)
    if len(given) == 1 and meant.refused:  # the row is then not spent, and another button can be tapped
        raise Refused(meant.refused[0].reason)
    return meant
