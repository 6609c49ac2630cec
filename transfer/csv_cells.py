"""Dates, numbers and text, as spreadsheets write them in a cell."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from ..display import import_faults, import_refusals
from ..values import amounts, currencies
from ..values.periods import YEARS

_TIME = r"(?:(?:[T ,]+| at )\d\d?:\d\d[^;|\t]*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})(?:[-/.年] ?)?(\d\d?)(?:[-/.月] ?)?(\d\d?)[.日]?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_DAY_NAME = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?"
_WEEKDAY = re.compile(rf"(?i)^{_DAY_NAME},? |,? \(?{_DAY_NAME}\)?$")
_WRITTEN = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %d %y")
_UTC = re.compile(r"(?i)(\d\d?):(\d\d)[:\d.]* ?([ap]m)? ?(?:z|utc|gmt|(?:utc|gmt)?\+00:?(?:00)?)$")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")  # days, and the time as a fraction
_SERIAL_ZERO = date(1899, 12, 30)
_POINT_NUMBER = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,30})?")
_SCIENTIFIC = re.compile(r"(?i)[0-9]{1,3}(?:[.,][0-9]{1,20})?e[-+]?[0-9]{1,2}")
_LONGEST = 80  # of a date or a number


def date_order(texts: Iterable[str], chosen: str | None) -> str | None:
    """Either "day-first" or "month-first", or None if no date depends on it."""
    found = [(text, match) for text in dict.fromkeys(texts) if (match := _YEAR_LAST.fullmatch(_plain(text)))]
    if chosen or not found:
        return chosen if found else None
    short = [m for _, m in found if len(m[4]) == 2]
    if len({m[4] for m in short}) > max(2, len({m[1] for m in short})):  # as in 26/02/01, 26/02/02, …
        raise import_refusals.unclear_year(short[0][0])
    day_first = next((text for text, m in found if int(m[1]) > 12), None)
    month_first = next((text for text, m in found if int(m[3]) > 12), None)
    if day_first and month_first:
        raise import_refusals.mixed_date_orders(day_first, month_first)
    if month_first:
        return "month-first"
    unclear = next((text for text, m in found if int(m[1]) != int(m[3])), None)
    if day_first or unclear is None:
        return "day-first"
    raise import_refusals.unclear_date_order(unclear)


def day(text: str, order: str | None) -> date:
    if (found := _day(text[:_LONGEST], order)) is None:
        raise ValueError(import_faults.not_a_date(text))
    return found


def in_utc(text: str, on: date) -> datetime | None:
    """Any other offset is that of where it was written. Midnight is how a plain date is often stored."""
    if not (found := _UTC.search(text[:_LONGEST])):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    since_midnight = timedelta(hours=hour, minutes=int(found[2]))
    return datetime.combine(on, time(), UTC) + since_midnight if since_midnight else None


def is_day(text: str, *, serials: bool = True) -> bool:
    if not serials and _SERIAL.fullmatch(text):
        return False
    return any(_day(text[:_LONGEST], order) for order in ("day-first", "month-first"))


@lru_cache(maxsize=16384)  # a file repeats each date for each habit
def _day(text: str, order: str | None) -> date | None:
    try:
        found = _spelled_day(_plain(text), order)
    except ValueError:
        return None
    return found if found and found.year in YEARS else None


def _spelled_day(text: str, order: str | None) -> date | None:
    if last := _YEAR_LAST.fullmatch(text):
        first, second, year = int(last[1]), int(last[3]), int(last[4])
        month, number = (first, second) if order == "month-first" else (second, first)
        return date(year + 2000 if year < 100 else year, month, number)
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(int(serial[1]))
    if len(text) >= 8 and (match := _YEAR_FIRST.fullmatch(text)):
        return date(*map(int, match.groups()))
    words = re.sub(rf"(?i){_TIME}$|(?<=\d)(?:st|nd|rd|th)\b|[,.]|(?<=sep)t\b", "", text)
    for spelling in _WRITTEN:
        try:
            return datetime.strptime(re.sub("[-/]", " ", words), spelling).date()
        except ValueError:
            continue
    return None


def _plain(text: str) -> str:
    """A date without what may stand beside it: Notion's @, a spreadsheet's apostrophe, its weekday."""
    return _WEEKDAY.sub("", in_ascii_digits(text[:_LONGEST]).lstrip("@'"))


def in_ascii_digits(text: str) -> str:
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)  # full-width marks, and the spaces that group thousands
    return "".join(str(unicodedata.decimal(char, char)) for char in text)


def amount(text: str) -> Decimal:
    number = in_ascii_digits(text[:_LONGEST]).lstrip("'+").strip(currencies.SIGNS).strip()
    if _SCIENTIFIC.fullmatch(number):
        number = amounts.plain(Decimal(number.replace(",", ".")))
    else:
        number = re.sub(r"(?<=\d)[\s'\u2019](?=\d{3})", "", number)
        if (value := amounts.parse(number)) is not None:
            return value
        if re.fullmatch(r"\d+\.\d{3}", number):
            raise ValueError(import_faults.unclear_number(text, *amounts.unambiguous(number)))
    if not _POINT_NUMBER.fullmatch(number):
        raise ValueError(import_faults.not_an_amount(text))
    return Decimal(number)


def point_amount(text: str) -> Decimal:
    """For a file that always writes a decimal point, so that 8.200 is no thousands."""
    if _POINT_NUMBER.fullmatch(text):
        return Decimal(text)
    refuse_unclear_comma(text)  # a spreadsheet has put in its own marks
    return amount(text)


def refuse_unclear_comma(text: str) -> None:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        thousands, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(import_faults.unclear_number(text, thousands, decimal))


def whole(text: str) -> int:
    """With no decimals to mistake them for, 8.200 and 8,200 are both thousands."""
    number = in_ascii_digits(text[:_LONGEST]).replace("\u2212", "-")
    sign, digits = (-1, number[1:]) if number.startswith("-") else (1, number)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        digits = digits.replace(".", "")
    try:
        if (value := amount(digits)) % 1 == 0:
            return sign * int(value)
    except ValueError:
        pass
    raise ValueError(import_faults.not_a_whole_number(text))


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(("=", "+", "-", "@")) else cell


def from_text(cell: str) -> str:
    return cell[1:] if as_text(cell[1:]) == cell else cell
