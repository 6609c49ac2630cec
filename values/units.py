"""Numbers, lengths of time and distances in a tool's data. A unit is never guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from . import amounts, currencies


class Unit(NamedTuple):
    dimension: str
    size: Decimal  # in seconds or metres


UNITS = {
    name: Unit(dimension, Decimal(size))
    for dimension, size, names in (
        ("time", "0.001", "ms milli millis milliseconds"),
        ("time", "1", "s sec secs second seconds"),
        ("time", "60", "min mins minute minutes"),
        ("time", "3600", "h hr hrs hour hours"),
        ("distance", "1", "meter meters metre metres"),
        ("distance", "1000", "km kilometer kilometers kilometre kilometres"),
        ("distance", "1609.344", "mi mile miles"),
    )
    for name in names.split()
}
# As owners write them in the other languages, without accents. A tool's field named "ora" is no length.
_IN_ENGLISH = {
    name: english
    for english, names in (
        ("seconds", "seg segundo segundos sek sekunde sekunden seconde secondes secondi 秒 秒钟"),
        ("minutes", "minuto minutos minuten minuti mn 分钟 分鐘"),
        ("hours", "hora horas std stunde stunden heure heures ora ore 小时 个小时 小時"),
        ("meters", "metro metros metern metri 米"),
        ("km", "kilometro kilometros kilometern chilometro chilometri quilometro quilometros 公里 千米"),
        ("miles", "milla millas meile meilen miglio miglia milha milhas 英里"),
    )
    for name in names.split()
}
TRANSLATED = {name: UNITS[english] for name, english in _IN_ENGLISH.items()}

_NUMBER = re.compile(rf"([-\u2212+]?)[{currencies.SIGNS}]?(-?)([\d.,]{{1,24}})(?: ?(?:%|[A-Za-z]{{1,12}}))?")
# Not a speed or a pace, such as 11.2 km/h.
_PART = re.compile(r"(?<![\w.,:/])(\d[\d.,]{0,15}) ?([A-Za-z]{1,12})(?![A-Za-z/])")
_ISO_DURATION = re.compile(r"PT(?=\d)(?:(\d{1,6})H)?(?:(\d{1,6})M)?(?:(\d{1,6}(?:\.\d{1,9})?)S)?")
_CLOCK_DURATION = re.compile(r"(\d{1,3}):([0-5]\d):([0-5]\d)")
_TWO_PART_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)")
_WHOLE_PART = re.compile(r"(\d[\d.,]{0,15}) ?([A-Za-z]{1,12})\.?(?:,? and |, | |(?=\d)|$)")
# Not in `UNITS`, where a name is also a rule's word for a measure.
_DAYS = dict.fromkeys(("d", "day", "days"), Unit("time", Decimal(86400)))


def folded(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.lower()))


def in_english(name: str) -> str:
    """Of a promise's unit, as a tool's data would name it."""
    return _IN_ENGLISH.get(folded(name), name.lower())


def named(name: str) -> Unit | None:
    """A promise's unit, in any of the languages."""
    return UNITS.get(folded(name)) or TRANSLATED.get(folded(name))


def dimension_of(name: str) -> str | None:
    return unit.dimension if (unit := UNITS.get(name.lower())) else None


def converted(value: object, own: Unit | None, wanted: Unit) -> Decimal | None:
    """A number in its `own` unit, or a text that is just one quantity, such as "7 hours, 23 minutes"."""
    if isinstance(value, str) and not value.strip()[-1:].isdecimal():
        size = _spelled_out(value.strip(), wanted.dimension)
    elif isinstance(value, str) and ":" in value:
        size = _on_a_clock(value.strip(), own) if wanted.dimension == "time" else None
    else:
        bare = number(value)
        size = None if bare is None or own is None else bare * own.size
    return None if size is None or size < 0 else size / wanted.size


def _spelled_out(text: str, dimension: str) -> Decimal | None:
    if dimension == "time" and _ISO_DURATION.fullmatch(text):
        return in_text(text, dimension)[0]
    if not 0 < len(text) <= 100:
        return None
    total, at = Decimal(0), 0
    while at < len(text):
        if not (part := _WHOLE_PART.match(text, at)):
            return None
        name = part[2].lower() if part[2] != "m" else "min" if dimension == "time" else "meter"
        unit, value = UNITS.get(name) or _DAYS.get(name), amounts.parse(part[1])
        if unit is None or value is None or unit.dimension != dimension:
            return None
        total, at = total + value * unit.size, part.end()
    return total


def _on_a_clock(text: str, own: Unit | None) -> Decimal | None:
    """In 21:58, the unit is that of the first part."""
    if _CLOCK_DURATION.fullmatch(text):
        return in_text(text, "time")[0]
    if (found := _TWO_PART_CLOCK.fullmatch(text)) and own in (UNITS["h"], UNITS["min"]):
        return (int(found[1]) * 60 + int(found[2])) * own.size / 60
    return None


def number(value: object) -> Decimal | None:
    """Also from text such as "12,480", "-$18.00" or "5.2 km"."""
    if type(value) is int:
        value = Decimal(value)
    if isinstance(value, Decimal):
        return value if value.is_finite() and -30 < value.adjusted() < 20 else None
    if isinstance(value, str) and (found := _NUMBER.fullmatch(value.strip())):
        parsed = amounts.parse(found[3])
        is_negative = found[2] or found[1] not in ("", "+")
        return -parsed if parsed is not None and is_negative else parsed
    return None


def in_text(text: str, dimension: str, bare_m: str = "") -> list[Decimal]:
    """Each quantity of this dimension, in seconds or metres. "1h 5m" is one quantity.

    A lone "m" is minutes or metres, and counts only as the dimension named by `bare_m`.
    """
    if dimension == "time" and (found := _ISO_DURATION.fullmatch(text) or _CLOCK_DURATION.fullmatch(text)):
        hours, minutes, seconds = (Decimal(part or 0) for part in found.groups())
        return [hours * 3600 + minutes * 60 + seconds]
    text = re.sub(r"(?<=\d[hm])(?=\d)", " ", text[:500])
    text = re.sub(r"(?<=[a-z]),? (?:and )?(?=\d)", " ", text) if dimension == "time" else text
    runs: list[list[re.Match[str]]] = []
    for part in _PART.finditer(text):
        if runs and dimension == "time" and part.start() - runs[-1][-1].end() <= 1 and _is_time(runs[-1][-1]):
            runs[-1].append(part)
        else:
            runs.append([part])
    totals = (_total(run, dimension, bare_m) for run in runs)
    return [total for total in totals if total is not None]


def _is_time(part: re.Match[str]) -> bool:
    name = part[2].lower()
    return name == "m" or name in _DAYS or dimension_of(name) == "time"


def _total(run: Sequence[re.Match[str]], dimension: str, bare_m: str) -> Decimal | None:
    run = [part for part in run if len(run) == 1 or _is_time(part)]
    m = "min" if len(run) > 1 or bare_m == "time" else "meter" if bare_m == "distance" else ""
    total = Decimal(0)
    for part in run:
        unit, value = UNITS.get(m if part[2] == "m" else part[2].lower()), amounts.parse(part[1])
        if unit is None or value is None or unit.dimension != dimension:
            return None
        total += value * unit.size
    return total
