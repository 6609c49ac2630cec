"""CSV text as spreadsheets save it: any separator, a title above the header, local dates."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from itertools import islice

from . import amounts
from .errors import Refused
from .periods import YEARS

Row = dict[str, str]

_SEPARATORS = ",;\t|"
_TIME = r"(?:[T ,]+\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.]?(\d\d?)[-/.]?(\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
_WRITTEN = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused('That file is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None


def cells(text: str, separator: str = ",") -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its line number."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for row in reader:
            if any(stripped := [cell.strip() for cell in row]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise Refused(f"The CSV is broken at line {reader.line_num}: {error}.") from None


def rows(text: str, is_header: Callable[[set[str]], bool]) -> Iterator[tuple[int, Row]] | None:
    """None if no header is found. Columns are named in lower case, by their letters and digits.

    Cells beyond the header are joined under the name "extra".
    """
    for separator in _SEPARATORS:
        lines = cells(text, separator)
        try:
            headers = ([re.sub(r"[\W_]", "", cell.lower()) for cell in row] for _, row in islice(lines, 20))
            header = next((names for names in headers if is_header(set(names))), None)
        except Refused:  # quotes that make no sense with this separator
            continue
        if header is not None:
            return (
                (number, dict(zip(header, row, strict=False)) | {"extra": "".join(row[len(header) :])})
                for number, row in lines
            )
    return None


def date_order(texts: Iterable[str], chosen: str | None) -> str | None:
    """Either "day-first" or "month-first", or None if no date depends on it."""
    found = [(text, match) for text in texts if (match := _YEAR_LAST.fullmatch(text))]
    if chosen or not found:
        return chosen if found else None
    short = [m for _, m in found if len(m[4]) == 2]
    if len({m[4] for m in short}) > max(2, len({m[1] for m in short})):  # as in 26/02/01, 26/02/02, …
        raise Refused(f"I cannot tell the year in dates such as {short[0][0]}. Write them as YYYY-MM-DD.")
    day_first = next((text for text, m in found if int(m[1]) > 12), None)
    month_first = next((text for text, m in found if int(m[3]) > 12), None)
    if day_first and month_first:
        raise Refused(
            f"The dates mix day-first ({day_first}) and month-first ({month_first}). Write them as "
            "YYYY-MM-DD."
        )
    if month_first:
        return "month-first"
    unclear = next((text for text, m in found if int(m[1]) != int(m[3]) and m[2] != "."), None)
    if day_first or unclear is None:
        return "day-first"
    raise Refused(
        f"I cannot tell day from month in dates such as {unclear}. Run the command again with day-first "
        "or month-first at its end."
    )


def day(text: str, order: str | None) -> date:
    try:
        found = _day(text, order)
    except ValueError:
        found = None
    if found is None or found.year not in YEARS:
        raise ValueError(f"'{text[:30]}' is not a date that I can read; write it as YYYY-MM-DD")
    return found


def _day(text: str, order: str | None) -> date | None:
    if last := _YEAR_LAST.fullmatch(text):
        first, second, year = int(last[1]), int(last[3]), int(last[4])
        month, number = (first, second) if order == "month-first" else (second, first)
        return date(year + 2000 if year < 100 else year, month, number)
    if len(text) >= 8 and (match := _YEAR_FIRST.fullmatch(text)):
        return date(*map(int, match.groups()))
    plain = re.sub(r"(?i)^[a-z]+day,? |(?<=\d)(?:st|nd|rd|th)\b|[,.]", "", text[:40]).replace("-", " ")
    for spelling in _WRITTEN:
        try:
            return datetime.strptime(plain, spelling).date()
        except ValueError:
            continue
    return None


def amount(text: str) -> Decimal:
    value = amounts.parse(re.sub(r"(?<=\d)[\s'](?=\d{3})", "", text).strip("$€£").strip())
    if value is None and re.fullmatch(r"\d+\.\d{3}", text):
        raise ValueError(
            f"'{text}' could be thousands or a decimal; write {' or '.join(amounts.unambiguous(text))}"
        )
    if value is None:
        raise ValueError(f"'{text[:30]}' is not an amount of zero or more")
    return value


def point_amount(text: str) -> Decimal:
    """For a file that always writes a decimal point, so that 8.200 is no thousands."""
    return amount(f"{text}0" if "." in text else text)


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(("=", "+", "-", "@")) else cell


def from_text(cell: str) -> str:
    return cell[1:] if as_text(cell[1:]) == cell else cell
