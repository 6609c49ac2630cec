"""Text, days, numbers and tools, made fit for a chat message."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from itertools import groupby

from ..core import secrets
from ..terms import Promise
from ..values import currencies, units
from ..values.languages import ENGLISH
from . import catalogue
from .catalogue import _, ngettext, pgettext

SILENT = "[SILENT]"
CHAT_LENGTH = 3500
NAME_LENGTH = 80

_PLURAL = re.compile(r"[a-z]{2,}[^\Wsui]s")
_ENDS_IN_IE = ("calories", "cookies", "movies", "smoothies", "brownies", "pies", "veggies", "selfies")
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
    # Some chats hide what looks like a tag, and make a heading of a line that begins with #.
    text = re.sub(r"\A#(?=.)", "\uff03", re.sub(r"<(?=/?[A-Za-z])", "< ", text))
    return text if len(text) <= most else text[: most - 1] + "…"


def fit(lines: Sequence[str], hint: str = "", most: int = CHAT_LENGTH) -> str:
    """As many lines as one chat message holds, and a note of what was cut."""
    length = 0
    for count, line in enumerate(lines):
        length += len(line) + 1
        if length > most:
            note = ngettext(
                "… cut to fit: {count} more line.", "… cut to fit: {count} more lines.", len(lines) - count
            )
            return "\n".join([*lines[:count], sentences(note, hint)])
    return "\n".join(lines)


def numbered(id: int, text: str) -> str:
    """A promise's line. Some chats make a heading of a line that begins with #."""
    return f"• #{id} {text}"


def sentences(*parts: str | None) -> str:
    """Whole sentences on one line. Chinese puts no space between them."""
    text = ""
    for part in filter(None, parts):
        text += part if not text or unicodedata.east_asian_width(text[-1]) in "WF" else f" {part}"
    return text


def days(count: int) -> str:
    return ngettext("{count} day", "{count} days", count)


def share_of_days(kept: int, due: int) -> str:
    return ngettext("{kept} of {count} day", "{kept} of {count} days", due, kept=kept)


def duration(length: timedelta) -> str:
    minutes = length // timedelta(minutes=1)
    if minutes % 60:
        return ngettext("{count} minute", "{count} minutes", minutes)
    return ngettext("{count} hour", "{count} hours", minutes // 60)


def hours_and_minutes(length: timedelta) -> str:
    hours, minutes = divmod(max(round(length / timedelta(minutes=1)), 1), 60)
    if hours and minutes:
        return _("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return _("{hours} h", hours=hours) if hours else _("{minutes} min", minutes=minutes)


def clock(moment: time | datetime | None) -> str:
    assert moment is not None
    return f"{moment:%H:%M}"


def weekday(number: int) -> str:
    """Monday is 0."""
    return pgettext("weekdays, short", "Mon|Tue|Wed|Thu|Fri|Sat|Sun").split("|")[number]


def short_month(day: date) -> str:
    names = pgettext("months, short", "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec")
    return names.split("|")[day.month - 1]


def month(day: date) -> str:
    names = pgettext(
        "months", "January|February|March|April|May|June|July|August|September|October|November|December"
    )
    return names.split("|")[day.month - 1]


def date_of(day: date, *, with_year: bool = False) -> str:
    if with_year:
        return pgettext("date", "{month} {day}, {year}", month=short_month(day), day=day.day, year=day.year)
    return pgettext("date", "{month} {day}", month=short_month(day), day=day.day)


def dates(first: date, last: date) -> str:
    return _("{first} to {last}", first=date_of(first), last=date_of(last))


def day(day: date, today: date | None = None) -> str:
    """With `today`, near days go by their everyday names, and other years are named."""
    if today is None:
        return _with_weekday(day, with_year=False)
    near = {0: _("today"), 1: _("yesterday"), -1: _("tomorrow")}.get((today - day).days)
    return near or _with_weekday(day, with_year=day.year != today.year)


def _with_weekday(day: date, *, with_year: bool) -> str:
    return pgettext(
        "date", "{weekday}, {date}", weekday=weekday(day.weekday()), date=date_of(day, with_year=with_year)
    )


def _at(when: str, moment: datetime) -> str:
    # Translators: a day and its time, as in "today 21:00".
    return pgettext("date", "{when} {time}", when=when, time=clock(moment))


def number(value: Decimal | int) -> str:
    return catalogue.with_separators(f"{Decimal(value).normalize():,f}")


def amount(value: Decimal, unit: str | None) -> str:
    if sign := currencies.sign(unit or ""):
        has_cents = 0 < value % 1 == round(value % 1, 2)
        figure = catalogue.with_separators(f"{value:,.2f}") if has_cents else number(value)
        return pgettext("money", "{sign}{number}", sign=sign, number=figure)
    name, value = safe(unit or ""), _rounded(value, unit)
    if value == 1 and catalogue.language() == ENGLISH:
        name = singular(name)
    return f"{number(value)} {name}".strip()


def singular(noun: str) -> str:
    """Of an English plural. Any other word stays as it is."""
    if not _PLURAL.fullmatch(noun):
        return noun
    if noun.endswith(("sses", "ches", "shes", "xes")):
        return noun[:-2]
    return noun[:-3] + "y" if noun.endswith("ies") and not noun.endswith(_ENDS_IN_IE) else noun[:-1]


def is_money(unit: str | None) -> bool:
    return currencies.sign(unit or "") is not None


def short_amount(value: Decimal, unit: str | None) -> str:
    """For where the unit is said nearby. Money keeps its sign."""
    return amount(_rounded(value, unit), unit if is_money(unit) else None)


def _rounded(value: Decimal, unit: str | None) -> Decimal:
    """20 minutes are stored as 0.3334 hours."""
    return (round(value, 2) or value) if units.named(unit or "") else value


def out_of(done: object, goal: object) -> str:
    return _("{done} of {goal}", done=done, goal=goal)


def progress(done: Decimal, goal: Decimal, unit: str | None) -> str:
    return out_of(short_amount(done, unit), amount(goal, unit))


def short_progress(done: Decimal, goal: Decimal, unit: str | None) -> str:
    return out_of(short_amount(done, unit), short_amount(goal, unit))


def listed(parts: Iterable[str]) -> str:
    return pgettext("between facts", ", ").join(parts)


def clauses(parts: Iterable[str]) -> str:
    """For facts that hold commas themselves."""
    return pgettext("between clauses", "; ").join(parts)


def labelled(label: str, text: str) -> str:
    return pgettext("layout", "{label}: {text}", label=label, text=text)


def noted(text: str, note: str | None) -> str:
    return pgettext("layout", "{text} ({note})", text=text, note=note) if note else text


def sentence(text: str) -> str:
    """With its full stop."""
    return pgettext("layout", "{text}.", text=text)


def joined(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("{others} and {last}", others=enumerated(parts[:-1]), last=parts[-1])


def either(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return _("{others} or {last}", others=enumerated(parts[:-1]), last=parts[-1])


def enumerated(parts: Sequence[str]) -> str:
    return pgettext("between names", ", ").join(parts)


def code(text: str) -> str:
    return f"`{safe(text, 2000)}`"


def quoted(text: str, most: int = 120) -> str:
    return pgettext("layout", '"{text}"', text=safe(text, most))


def tool(name: str) -> str:
    """An MCP tool goes by its server: `mcp__git__git_log` is "git"."""
    parts = name.split("__")
    return safe((parts[1] if len(parts) > 2 else name).replace("_", " "))


def action(name: str) -> str:
    """`mcp__wallet__send` is "wallet send"."""
    words = name.removeprefix("mcp__").replace("_", " ").split()
    return safe(" ".join(word for word, _same in groupby(words)))  # a server may repeat its name


def exact_call(name: str, args: object) -> str:
    """With every argument but an idempotency key, as in "wallet send (to: Oxfam, amount: 20)"."""
    args = secrets.masked(args)
    return f"{action(name)} {_value(args)}" if isinstance(args, dict) else f"{action(name)} ({_value(args)})"


def _value(value: object) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{safe(str(key).replace('_', ' '))}: {_value(each)}"
            for key, each in value.items()
            if not (isinstance(each, str) and re.fullmatch(r"(?i)idempotency[-_ ]?key", str(key)))
        )
        return f"({', '.join(pairs)})"
    if isinstance(value, list):
        return f"({'; '.join(map(_value, value))})"
    text = safe(str(value), 2000)
    # Without quotes, a value could pass for further arguments.
    return json.dumps(text, ensure_ascii=False) if re.search(r'[,;()"]|: ', text) else text


@dataclass(frozen=True)
class RenderContext:
    """What the wording of a message depends on, beyond its own facts."""

    today: date
    shared_names: frozenset[str] = frozenset()
    zone: tzinfo = UTC

    @classmethod
    def of(cls, today: date, promises: Sequence[Promise], zone: tzinfo = UTC) -> RenderContext:
        names = Counter(each.what.casefold() for each in promises if not each.dropped_on)
        return cls(today, frozenset(name for name, count in names.items() if count > 1), zone)

    def name(self, promise: Promise) -> str:
        name = safe(promise.what, NAME_LENGTH)
        return f"{name} #{promise.id}" if promise.what.casefold() in self.shared_names else name

    def day(self, on: date) -> str:
        return day(on, self.today)

    def moment(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return _at(self.day(local.date()), local)

    def full_moment(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return _at(self.full_day(local.date()), local)

    def full_day(self, on: date) -> str:
        """For a question, which may be answered tomorrow."""
        return _with_weekday(on, with_year=on.year != self.today.year)
