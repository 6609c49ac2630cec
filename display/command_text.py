"""A command that the model proposes, as a question for someone who knows no commands."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..errors import Misused
from ..records import Debt, Entry
from ..terms import Promise
from ..values import languages
from . import debt_text, log_text, wording
from .catalogue import _, ngettext, pgettext
from .wording import RenderContext

_MOST_UNDONE = 10


def change_setting(name: str, old: str | None, new: str) -> str:
    setting, new = _plain_name(name), _plain_value(name, new)
    if old is None:
        # Translators: {setting} is a message of the context "setting to change".
        return _("Set {setting} to {new}?", setting=setting, new=new)
    # Translators: {setting} is a message of the context "setting to change".
    return _("Change {setting} from {old} to {new}?", setting=setting, old=_plain_value(name, old), new=new)


def _plain_name(name: str) -> str:
    known = {
        "checkin_at": pgettext("setting to change", "the time of the nightly check-in"),
        "receipt_at": pgettext("setting to change", "the time of the weekly report"),
        "day_ends_at": pgettext("setting to change", "the time at which your day ends"),
        "week_starts": pgettext("setting to change", "the first day of your week"),
        "timezone": pgettext("setting to change", "your time zone"),
        "language": pgettext("setting to change", "the language of my messages"),
        "warn_at": pgettext("setting to change", "the time of the morning's warning"),
        "quiet_hours": pgettext("setting to change", "your quiet hours"),
        "report_chart": pgettext("setting to change", "the chart in the weekly report"),
        "coach": pgettext("setting to change", "the proposal at the end of the weekly report"),
        "monthly_cap": pgettext("setting to change", "the most that is paid unasked in a month"),
        "pay_after": pgettext("setting to change", "the wait between telling you of a debt and paying it"),
    }
    return known.get(name) or pgettext(
        "setting to change", "the setting {setting}", setting=wording.code(name)
    )


def _plain_value(name: str, value: str) -> str:
    if name == "language" and value in languages.NAMES:
        _in_english, in_itself = languages.NAMES[value]
        return in_itself
    return wording.safe(value)


def skip_all(day: date, render: RenderContext) -> str:
    return _("Take {day} off from all promises?", day=render.full_day(day))


def pause_all(first: date, last: date | None, render: RenderContext) -> str:
    if last is None:
        return _("Pause all promises from {day} until you resume them?", day=render.full_day(first))
    return _(
        "Pause all promises from {first_day} to {last_day}?",
        first_day=render.full_day(first),
        last_day=render.full_day(last),
    )


def close_debt(debt: Debt, *, is_waived: bool) -> str:
    headline = debt_text.headline(debt)
    if is_waived:
        # Translators: {debt} is a line that says what is owed, and for what.
        return _("{debt}. Waive it?", debt=headline)
    return _("{debt}. Note that you have done that yourself?", debt=headline)


def undo(entries: Sequence[tuple[Promise, Entry]], render: RenderContext) -> str:
    shown = wording.clauses(
        wording.listed([render.name(promise), render.full_day(entry.day), log_text.result(promise, entry)])
        for promise, entry in entries[:_MOST_UNDONE]
    )
    if len(entries) <= _MOST_UNDONE:
        return _("Take back your last answer: {entries}?", entries=shown)
    return ngettext(
        "Take back your last answer: {entries}; and {count} more?",
        "Take back your last answer: {entries}; and {count} more?",
        len(entries) - _MOST_UNDONE,
        entries=shown,
    )


def allow(tool: str, calls: Sequence[object]) -> str:
    name = wording.safe(tool)
    if not calls:
        return _("Let me call the tool {tool} myself, without Hermes's approvals, to check proof?", tool=name)
    return _(
        "Let me call the tool {tool} myself, without Hermes's approvals, to check proof, as {calls}?",
        tool=name,
        calls=wording.clauses(wording.exact_call(tool, args) for args in calls),
    )


def plain(name: str, rest: str) -> str:
    """`rest` is what follows the command's name."""
    rest = wording.safe(rest)
    match name:
        case "resume":
            return _("Resume all promises?")
        case "snooze" if rest:
            # Translators: {length} is as it was typed, such as "30" or "2h".
            return _("Put the last reminder off {length}?", length=rest)
        case "snooze":
            return _("Put the last reminder off?")
        case "disallow":
            return _("Stop calling the tool {tool} myself?", tool=rest)
        case "setup":
            return _("Send the nightly check-in, reminders and the weekly report to this chat?")
        case "uninstall":
            return _("Stop all check-ins, reminders and reports?")
        case "invite":
            return _("Invite {person} to support or referee your promises?", person=rest)
        case "people":
            # Translators: {command} is such as "remove Ana".
            return _("Change who is invited: {command}?", command=rest)
        case "export":
            return _("Put all of your promises and their history into a file here?")
        case "import":
            return _("Add the history from the file {path}?", path=rest)
    raise Misused(f"{name} does not take that. The command help shows its form.")
