"""How promises, scores and debts are put into words."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from . import amounts
from .records import Debt, State, Streak
from .score import History, Mark, Period
from .terms import Terms

SILENT = "[SILENT]"
CHAT_LENGTH = 3500

_SIGNS = {"USD": "$", "$": "$", "EUR": "€", "€": "€", "GBP": "£", "£": "£"}
_STAND_INS = str.maketrans({"*": "\u2217", "`": "'"})
# What Hermes or a chat would act on: attachments, silence, links, images and Markdown.
_ACTIVE = (
    (re.compile(r"(?i)(media):"), "\\1\u2236"),
    (re.compile(r"(?i)\[(silent)\]"), r"(\1)"),
    (re.compile(r"(?<![/:\w.])/(?=[\w./-]{1,200}\.\w)"), "\u2215"),
    (re.compile(r"(?<=\b[A-Za-z]):(?=[/\\])"), "\u2236"),
    (re.compile(r"(\](?=\()|\[(?=\[)|~(?=~)|\|(?=\|)|<(?=[@!#]|(?i:img|a )))"), r"\1 "),
)


def one_line(text: str) -> str:
    """Without line breaks, control characters, or marks that reorder or hide text."""
    if not text.isprintable():
        text = "".join(
            " " if char.isspace() else char
            for char in text
            # Joiners hold emoji and some scripts together.
            if char.isspace()
            or char in "\u200c\u200d"
            or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def defused(text: str) -> str:
    """One line in which nothing attaches a file, silences a job or makes a link."""
    text = one_line(text)
    for pattern, replacement in _ACTIVE:
        text = pattern.sub(replacement, text)
    return text


def safe(text: str, most: int = 500) -> str:
    """Someone else's text, made fit to stand inside a message."""
    text = defused(text[: most * 2].translate(_STAND_INS))
    return text if len(text) <= most else text[: most - 1] + "…"


def fit(lines: Sequence[str], hint: str = "") -> str:
    """As many lines as one chat message holds, and a note of what was cut."""
    length = 0
    for count, line in enumerate(lines):
        length += len(line) + 1
        if length > CHAT_LENGTH:
            note = f"… cut to fit: {len(lines) - count} more lines. {hint}"
            return "\n".join([*lines[:count], note.strip()])
    return "\n".join(lines)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def date_of(day: date) -> str:
    return f"{day:%b} {day.day}"


def day(day: date, today: date | None = None) -> str:
    """With `today`, near days go by their everyday names, and other years are named."""
    if today is None:
        return f"{day:%a}, {date_of(day)}"
    near = {0: "today", 1: "yesterday", -1: "tomorrow"}.get((today - day).days)
    return near or f"{day:%a}, {date_of(day)}" + (f", {day.year}" if day.year != today.year else "")


def number(value: Decimal) -> str:
    return f"{value.normalize():,f}"


def amount(value: Decimal, unit: str | None) -> str:
    if symbol := _SIGNS.get((unit or "").upper()):
        return f"{symbol}{value:,.2f}" if 0 < value % 1 == round(value % 1, 2) else symbol + number(value)
    return f"{number(value)} {safe(unit or '')}".strip()


def is_money(unit: str | None) -> bool:
    return (unit or "").upper() in _SIGNS


def progress(done: Decimal, goal: Decimal, unit: str | None) -> str:
    return f"{amount(done, unit if is_money(unit) else None)} of {amount(goal, unit)}"


def tool(name: str) -> str:
    """An MCP tool goes by its server: `mcp__git__git_log` is "git"."""
    parts = name.split("__")
    return safe((parts[1] if len(parts) > 2 else name).replace("_", " "))


def code(text: str) -> str:
    return f"`{safe(text, 2000)}`"


def exact_call(name: str, args: object) -> str:
    return code(f"{name} {json.dumps(args, ensure_ascii=False)}")


def schedule(terms: Terms) -> str:
    often = {
        "daily": "daily",
        "weekdays": "/".join(name.title() for name in terms.days or ()) or "weekdays",
        "weekly": f"{terms.per_week}x a week" if terms.per_week else "a week",
        "once": f"by {day(terms.due)}" if terms.due else "once",
    }[terms.cadence]
    if terms.goal is None:
        return often
    goal = ("at most " if terms.limit is not None else "") + amount(terms.goal, terms.unit)
    if terms.cadence == "daily":
        return f"{goal} a day"
    return f"{goal} {often}" if terms.sums_week else f"{goal}, {often}"


def label(terms: Terms, today: date) -> str:
    parts = [schedule(terms)]
    if terms.starts and terms.starts > today:
        parts.append(f"from {date_of(terms.starts)}")
    if terms.ends:
        parts.append(f"until {date_of(terms.ends)}")
    return f"{safe(terms.what)} ({', '.join(parts)})"


def payment(terms: Terms) -> str:
    """What will really be done, which the owner's own words may only sketch."""
    if terms.enforcer_tool and terms.enforcer_args is not None:
        return exact_call(terms.enforcer_tool, terms.enforcer_args)
    parts = []
    if terms.max_amount is not None:
        parts.append(f"{amounts.plain(terms.max_amount)} {safe(terms.currency or '')}".strip())
    if terms.pay_to:
        parts.append(f"to {safe(terms.pay_to)}")
    if terms.enforcer_tool:
        parts.append(f"through {code(terms.enforcer_tool)}")
    return " ".join(parts)


def stake(terms: Terms) -> str:
    details = payment(terms)
    return safe(terms.consequence or "") + (f" ({details})" if details else "")


def streak_lengths(streak: Streak, terms: Terms) -> tuple[int, int, str]:
    """The current and the best streak, and their unit."""
    if terms.cadence == "weekly":
        return streak.sevenths // 7, streak.best_sevenths // 7, "week"
    return streak.days, streak.best_days, "day"


def streak(streak: Streak, terms: Terms) -> str:
    now, best, unit = streak_lengths(streak, terms)
    if best > now:
        return f"{f'{now}-{unit} streak' if now else 'streak 0'}, best {count(best, unit)}"
    return f"{now}-{unit} streak" if now else "no streak yet"


def week_progress(week: Period) -> str:
    return progress(week.done, week.goal, week.terms.unit if week.terms.sums_week else None)


def one_off(period: Period, today: date) -> str:
    if period.outcome is not Mark.OPEN:
        return period.outcome.value
    state = "overdue" if period.span.last < today else "open"
    if period.terms.target is None:
        return state
    return f"{state}, {progress(period.done, period.goal, period.terms.unit)}"


def sign(history: History, on: date) -> str:
    mark = history.outcome(on)
    return "✓" if mark is Mark.KEPT else "✗" if mark is Mark.MISSED else "•"


def day_result(history: History, on: date) -> str:
    """How a day stands, with the amount if it has one."""
    terms, log, mark = history.promise.terms_on(on), history.log(on), history.mark(on)
    if mark is Mark.OFF:
        return "day off"
    if terms.cadence == "once":
        return one_off(history.period(on), history.today)
    if terms.goal is not None and not log.said and log.last:
        if terms.sums_week:
            return amount(log.amount, terms.unit) + (" so far" if log.is_week_total else "")
        shown = progress(log.amount, terms.goal, terms.unit)
        return shown if mark is Mark.OPEN else f"{mark}, {shown}"
    if mark is Mark.MISSED and terms.cadence == "weekly" and terms.limit is None:
        return "not done"
    if mark is Mark.KEPT and terms.sums_week:
        return "yes, with no amount"
    return "no answer" if mark in (Mark.OPEN, None) else str(mark)


def debt_period(debt: Debt) -> str:
    if debt.period.startswith("week of "):
        return f"week of {date_of(date.fromisoformat(debt.period[-10:]))}"
    return date_of(debt.day)


def debt_state(debt: Debt) -> str:
    match debt.state:
        case State.DONE:
            return f"done ✓ ({tool(debt.tool or '')})"
        case State.SAID_PAID:
            return "you said paid"
        case State.WAIVED:
            return "waived"
        case State.VOID:
            return "cancelled by a correction"
        case State.RUNNING:
            return "not enforced yet (running)"
        case State.UNKNOWN:
            return "not enforced yet (outcome unknown)"
    return "not enforced yet"


def debt(debt: Debt) -> str:
    what, consequence = safe(debt.terms.what), safe(debt.terms.consequence or "")
    return f"Debt {debt.id} ({what}, {debt_period(debt)}): {consequence}"
