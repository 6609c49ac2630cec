"""A command that the model proposes, as a question for someone who knows no commands."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..errors import Misused
from ..records import Debt, Entry
from ..terms import Promise
from . import debt_text, log_text, wording
from .wording import RenderContext

_SETTINGS = {
    "checkin_at": "the time of the nightly check-in",
    "receipt_at": "the time of the weekly report",
    "day_ends_at": "the time at which your day ends",
    "week_starts": "the first day of your week",
    "timezone": "your time zone",
    "warn_at": "the time of the morning's warning",
    "quiet_hours": "your quiet hours",
    "report_chart": "the chart in the weekly report",
    "coach": "the proposal at the end of the weekly report",
    "monthly_cap": "the most that is paid unasked in a month",
    "pay_after": "the wait between telling you of a debt and paying it",
}
# The slot takes what follows the command's name.
_PLAIN = {
    "resume": "Resume all promises",
    "snooze": "Put the last reminder off {}",
    "disallow": "Stop calling the tool {} myself",
    "setup": "Send the nightly check-in, reminders and the weekly report to this chat",
    "uninstall": "Stop all check-ins, reminders and reports",
    "invite": "Invite {} to support or referee your promises",
    "people": "Change who is invited: {}",
    "export": "Put all of your promises and their history into a file here",
    "import": "Add the history from the file {}",
}
_MOST_UNDONE = 10


def change_setting(name: str, old: str | None, new: str) -> str:
    what = _SETTINGS.get(name, f"the setting {wording.code(name)}")
    if old is None:
        return f"Set {what} to {wording.safe(new)}?"
    return f"Change {what} from {wording.safe(old)} to {wording.safe(new)}?"


def skip_all(day: date, render: RenderContext) -> str:
    return f"Take {render.full_day(day)} off from all promises?"


def pause_all(first: date, last: date | None, render: RenderContext) -> str:
    until = f"to {render.full_day(last)}" if last else "until you resume them"
    return f"Pause all promises from {render.full_day(first)} {until}?"


def close_debt(debt: Debt, *, is_waived: bool) -> str:
    deed = "Waive it" if is_waived else "Note that you have done that yourself"
    return f"{debt_text.headline(debt)}. {deed}?"


def undo(entries: Sequence[tuple[Promise, Entry]], render: RenderContext) -> str:
    parts = [
        f"{render.name(promise)}, {render.full_day(entry.day)}, {log_text.result(promise, entry)}"
        for promise, entry in entries[:_MOST_UNDONE]
    ]
    more = f"; and {len(entries) - len(parts)} more" if len(entries) > len(parts) else ""
    return f"Take back your last answer: {'; '.join(parts)}{more}?"


def allow(tool: str, calls: Sequence[object]) -> str:
    shown = f", as {'; '.join(wording.exact_call(tool, args) for args in calls)}" if calls else ""
    name = wording.safe(tool)
    return f"Let me call the tool {name} myself, without Hermes's approvals, to check proof{shown}?"


def plain(name: str, rest: str) -> str:
    if name not in _PLAIN:
        raise Misused(f"{name} does not take that. The command help shows its form.")
    return f"{_PLAIN[name].format(wording.safe(rest)).strip()}?"
