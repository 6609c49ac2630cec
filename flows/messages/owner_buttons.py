"""What the owner's taps do: on a check-in, a reminder and a confirmation."""

from __future__ import annotations

from datetime import date

from ...core import buttons
from ...core.buttons import Row
from ...core.errors import Refused
from ...core.notices import Notice, NotSaved, StillOpen
from ...core.records import Confirmation, Item, Mark
from ...core.score import History
from ...core.views import CheckInView
from ...display import button_text
from .. import histories
from ..call import Call
from ..days import answering, checkin_answers, reminders
from ..days.answering import Said, Taken
from ..talk import confirmations, floor


class CheckInButtons:
    """A subject is the check-in's id, and an item's number or all."""

    def is_open(self, call: Call, subject: str) -> bool:
        return len(self._unanswered(call, subject)) >= (2 if subject.endswith(buttons.ALL) else 1)

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        checkin = checkin_answers.still_open(call)
        assert checkin is not None
        taken = _mark(call, self._unanswered(call, subject), Mark(choice))
        # The buttons that are left show what is still open.
        told = checkin_answers.follow_up(call, checkin, taken).notices
        return [each for each in told if not isinstance(each, StillOpen)]

    def _unanswered(self, call: Call, subject: str) -> list[Item]:
        id, which = subject.split()
        checkin = checkin_answers.still_open(call)
        if checkin is None or checkin.id != int(id):
            return []
        items = checkin.items if which == buttons.ALL else [checkin.items[int(which) - 1]]
        return [item for item in items if (history := _history(call, item)) and history.awaits(item.day)]


class ReminderButtons:
    """A subject is a promise's id and a day."""

    def is_open(self, call: Call, subject: str) -> bool:
        item = self._item(subject)
        history = _history(call, item)
        return history is not None and reminders.is_undone(history, item.day)

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        taken = _mark(call, [self._item(subject)], Mark(choice))
        checkin_answers.close_if_answered(call)
        return answering.as_refusals(taken).notices

    def _item(self, subject: str) -> Item:
        id, day = subject.split()
        return Item(int(id), date.fromisoformat(day))


class ConfirmationButtons:
    """A subject is the moment at which the question was put, and an action's number or all."""

    def is_open(self, call: Call, subject: str) -> bool:
        waiting = call.ledger.confirmation()
        return waiting is not None and waiting.armed and subject.split()[0] == waiting.put_at.isoformat()

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        waiting, which = call.ledger.confirmation(), subject.split()[1]
        assert waiting is not None
        chosen = waiting.actions if which == buttons.ALL else [waiting.actions[int(which) - 1]]
        call.ledger.set_confirmation(None)
        if floor.current(call).holder == floor.CONFIRMATION:
            floor.take(call, floor.NOBODY)
        told = confirmations.settle(call, chosen if choice == buttons.YES else [])
        # Asked anew, because a typed number has to mean what the last message shows.
        if rest := [each for each in (*waiting.actions, *waiting.later) if each not in chosen]:
            confirmations.show(call, confirmations.put(call, rest))
        return told


def checkin_rows(call: Call, view: CheckInView) -> tuple[Row, ...]:
    checkin = checkin_answers.still_open(call) if view.asked else None
    return () if checkin is None else button_text.checkin(checkin.id, view)


def confirmation_rows(waiting: Confirmation) -> tuple[Row, ...]:
    return button_text.confirmation(waiting, confirmations.LASTS)


def _history(call: Call, item: Item) -> History | None:
    promise = next((each for each in histories.undropped(call) if each.id == item.promise_id), None)
    return None if promise is None else histories.since(call, promise, item.day)


def _mark(call: Call, items: list[Item], mark: Mark) -> Taken:
    taken = answering.take(call, [Said(item, mark) for item in items], button_text.QUOTE)
    match taken.notices:
        case [NotSaved(reason)]:  # the row is then not spent, and another of its buttons can be tapped
            raise Refused(reason)
    return taken
