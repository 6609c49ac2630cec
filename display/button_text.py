"""The owner's buttons, and what a tap is answered with. A phone shows about twelve letters of each."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, timedelta

from ..core import buttons, meanings, notices
from ..core.buttons import Button, Row
from ..core.notices import Notice
from ..core.score import History
from ..core.views import CheckInView
from ..records import Confirmation, Mark
from . import wording
from .catalogue import _, pgettext


def saved() -> str:
    return _("Saved")


def closed() -> str:
    return _("That is no longer open, so nothing changed.")


def not_yours() -> str:
    return _("These buttons are for someone else.")


def failed() -> str:
    return _("That was not saved. Try again in a moment.")


def sent_again() -> str:
    return _("(Sent again, in case it did not arrive.)")


def question_follows() -> str:
    return _("One moment.")


def checkin(id: int, view: CheckInView) -> tuple[Row, ...]:
    rows, can_all_be_kept = [], len(view.asked) > 1
    for asked in view.asked:
        labels = _labels(asked.history, asked.day)
        can_all_be_kept &= Mark.KEPT in labels
        number = f"{asked.number} " if len(view.asked) > 1 else ""
        keys = tuple(Button(number + label, mark) for mark, label in labels.items())
        if keys:
            rows.append(Row(buttons.CHECKIN, f"{id} {asked.number}", keys))
    if can_all_be_kept:
        rows.append(
            Row(
                buttons.CHECKIN, f"{id} {buttons.ALL}", (Button(pgettext("button", "✓ All kept"), Mark.KEPT),)
            )
        )
    return tuple(rows)


def reminders(told: Sequence[Notice]) -> tuple[Row, ...]:
    return tuple(_reminder(each) for each in told if isinstance(each, notices.Reminder))


def _reminder(reminder: notices.Reminder) -> Row:
    """Before its hour there is no button for a miss: the day is not over."""
    promise, labels = reminder.history.promise, _labels(reminder.history, reminder.day)
    keys = [Button(f"✓ {wording.safe(promise.what, 24)}", Mark.KEPT)] if Mark.KEPT in labels else []
    if reminder.is_deadline:
        keys.append(Button(labels[Mark.MISSED], Mark.MISSED))
    else:
        keys.append(Button(pgettext("button", "Snooze"), buttons.SNOOZE))
    if Mark.OFF in labels:
        keys.append(Button(pgettext("button", "Skip") if reminder.dose else labels[Mark.OFF], Mark.OFF))
    subject = f"{promise.id} {reminder.day}"
    if hour := promise.terms_on(reminder.day).by if reminder.is_deadline else reminder.dose:
        subject += f" {hour}"
    return Row(buttons.REMINDER, subject, tuple(keys), timedelta(days=1))


def confirmation(waiting: Confirmation, lasts: timedelta) -> tuple[Row, ...]:
    def row(which: object, yes: str, no: str) -> Row:
        keys = (Button(yes, buttons.YES), Button(no, buttons.NO))
        return Row(buttons.CONFIRMATION, f"{waiting.put_at.isoformat()} {which}", keys, lasts)

    yes, no = pgettext("button", "Yes"), pgettext("button", "No")
    if not waiting.others:
        return (row(buttons.ALL, yes, no),)
    each = [row(number, f"{number} {yes}", f"{number} {no}") for number in range(1, len(waiting.actions) + 1)]
    return (*each, row(buttons.ALL, pgettext("button", "Yes to all"), pgettext("button", "No to all")))


def with_results(text: str, results: Sequence[str]) -> str:
    return "\n".join([text, "", *results])


def _labels(history: History, day: date) -> dict[Mark, str]:
    """What only a number can say has to be typed."""
    terms, is_today = history.promise.terms_on(day), day == history.today
    labels = {
        Mark.KEPT: pgettext("button", "✓ Kept"),
        Mark.MISSED: pgettext("button", "✗ Missed"),
        Mark.OFF: pgettext("button", "Day off"),
    }
    if terms.abstains:
        labels |= {Mark.KEPT: pgettext("button", "✓ Clean"), Mark.MISSED: pgettext("button", "✗ Slipped")}
    elif terms.is_once:
        labels[Mark.KEPT] = pgettext("button", "✓ Done")
    elif terms.days_to_keep:
        labels[Mark.MISSED] = pgettext("button", "Not today") if is_today else pgettext("button", "Rest")
    elif terms.sums_to_target and history.log(day).amount:
        labels[Mark.MISSED] = pgettext("button", "No more")
    elif terms.sums_to_target:
        labels[Mark.MISSED] = pgettext("button", "None today") if is_today else pgettext("button", "None")
    return {mark: labels[mark] for mark in meanings.choices(history, day)}
