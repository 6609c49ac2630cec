"""A result, read as its map says. Nothing here is guessed."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import islice
from typing import Any

from ...core.conditions import Condition, Rule
from ...display import reading_text
from ...values import units
from ...values.periods import DAY, Calendar, Span
from .. import results, signs, timestamps
from ..results import Misfit, Unreadable
from ..selection import Kind, Overlaps, Selection, Window
from ..timestamps import DateIs
from . import layouts, paths
from .paths import ABSENT, Records
from .proof_map import CountsOn, Field, Place, ProofMap

# A day, Unix seconds, or None for a date that cannot be read.
When = date | float | None

MOST_COMPARISONS = 100_000

_NOTES_READ = 40  # values of a record
_SECOND = units.UNITS["s"]


class Mapped:
    def __init__(self, result: str, form: ProofMap, calendar: Calendar) -> None:
        self._form, self._calendar = form, calendar
        self._walker = paths.Walker()
        self._listing = layouts.find(result, form, self._walker)
        self._records = self._distinct(self._real(self._listing.records))
        self._size = len(self._records.items)
        self._comparisons: Counter[Span] = Counter()
        self._columns: dict[Place, list[Any]] = {}
        self._numbers: dict[tuple[Field, units.Unit | None], list[Decimal | None]] = {}
        self._starts = self._dates(form.date) if form.date else [None] * self._size
        self._ends = self._find_ends()
        self._whens = self._ends if form.counts_on is CountsOn.END else self._starts

    @property
    def is_dated(self) -> bool:
        return self._form.date is not None

    @property
    def is_loosely_dated(self) -> bool:
        place = self._form.date
        return place is None or timestamps.rank(results.key_words(place.text)) is timestamps.Rank.CHANGED

    def newest_day(self, until: date) -> date | None:
        if self._form.date is None:
            return until if self._size else None
        days = (self._day_of(each) for each in self._whens if each is not None)
        return max((day for day in days if day <= until), default=None)

    def select(self, conditions: Sequence[Condition], window: Window) -> Selection:
        form = self._form
        conditions = [replace(each, function="count") if form.is_count(each) else each for each in conditions]
        if lacking := form.lacks(Rule((tuple(conditions),))):
            raise Misfit(reading_text.not_mapped(lacking[0]))
        read = [each for each in conditions if each.function != "count"]
        fields = {each: field for each in read if (field := form.field(each.field))}
        kinds = {each: field.kind for each, field in fields.items()}
        labels = {each: field for each, field in fields.items() if isinstance(each.value, str)}
        self._count_comparisons(window.span, conditions, labels.values())
        days = self._days(window)
        first = date.min if Kind.LIFETIME in kinds.values() else window.span.first
        last = window.span.last
        rows = [at for at, day in enumerate(days) if day is not None and first <= day <= last]
        totals = self._totals_over_other_days(window.span)
        rows = [at for at in rows if at not in totals] if totals else rows

        def of_period(column: Sequence[Any]) -> Sequence[Any]:
            return column if len(rows) == self._size else [column[at] for at in rows]

        return Selection(
            conditions,
            days=of_period(days),
            starts=[each if type(each) is float else None for each in of_period(self._starts)],
            ends=[each if type(each) is float else None for each in of_period(self._ends)],
            numbers={each: of_period(self._measure_of(each, labels)) for each in read if each not in labels},
            texts={
                each: [_texts(cell) for cell in of_period(self._column(field.place))]
                for each, field in labels.items()
            },
            is_whole=not totals and self._is_whole(days, window),
            overlaps=form.overlaps,
            kinds=kinds,
            labels={each: label for each, field in fields.items() if (label := _label(each, field))},
            has_earlier=first != date.min and self._has_earlier(days, first),
        )

    def _has_earlier(self, days: Sequence[date | None], first: date) -> bool:
        start = self._calendar.start_of(first).timestamp()
        return any(
            day is not None and day < first and not (isinstance(end, float) and end > start)
            for day, end in zip(days, self._ends, strict=True)
        )

    def _count_comparisons(
        self, span: Span, conditions: Sequence[Condition], fields: Iterable[Field]
    ) -> None:
        """Over all of a rule's alternatives. A list inside a record counts by its items."""
        self._comparisons[span] += len(conditions) * self._size
        for field in fields if self._comparisons[span] <= MOST_COMPARISONS else ():
            self._comparisons[span] += sum(
                len(each) for each in self._column(field.place) if type(each) is list
            )
        if self._comparisons[span] > MOST_COMPARISONS:
            raise Unreadable(reading_text.too_many_comparisons(MOST_COMPARISONS))

    def _real(self, records: Records) -> Records:
        kept = [not (type(each) is dict and signs.is_unreal(each)) for each in records.items]
        for place, unwanted in self._form.skip:
            cells = self._cells(records, place)
            kept = [
                is_kept and unwanted.isdisjoint(map(paths.spelled, _texts(cell)))
                for is_kept, cell in zip(kept, cells, strict=True)
            ]
        return _only(records, kept)

    def _distinct(self, records: Records) -> Records:
        """Pages that overlap list a record twice."""
        ids = [each if type(each) in (str, int) else None for each in self._cells(records, self._form.id)]
        if len(set(ids)) == len(ids) or not any(ids):
            return records
        places = [self._form.date, *(each.place for each in self._form.fields.values())]
        facts = zip(ids, *(map(str, self._cells(records, each)) for each in places if each), strict=True)
        firsts: dict[object, int] = {}
        return _only(
            records, [each[0] is None or firsts.setdefault(each, at) == at for at, each in enumerate(facts)]
        )

    def _column(self, place: Place) -> list[Any]:
        if place not in self._columns:
            cells = self._cells(self._records, place)
            if cells and all(each is ABSENT for each in cells):
                known = paths.outline(self._records.items[:3])
                raise Misfit(
                    reading_text.lacks_fields([place.text]), f"A record's paths are {known or 'only $value'}."
                )
            self._columns[place] = cells
        return self._columns[place]

    def _cells(self, records: Records, place: Place) -> list[Any]:
        columns = [
            [
                each[0] if type(each) is list and len(each) == 1 else each
                for each in self._walker.column(records, path)
            ]
            for path in place.paths
        ]
        if place.joined:
            return [
                ABSENT if ABSENT in row else None if None in row else place.joined.filled(row)
                for row in zip(*columns, strict=True)
            ]
        if len(columns) == 1:
            return columns[0]
        return [
            next((each for each in row if not _is_blank(each)), row[0]) for row in zip(*columns, strict=True)
        ]

    def _dates(self, place: Place) -> list[When]:
        form, zone, cells = self._form, self._calendar.zone, self._column(place)
        found = [timestamps.read(each, form.date_is, zone, form.day_first) for each in cells]
        unread = [
            cell for cell, when in zip(cells, found, strict=True) if when is None and not _is_blank(cell)
        ]
        if unread and not any(found):
            raise Misfit(reading_text.not_a_date(place.text, unread[0]), _DATE_HINT)
        if unread and form.lines and found[0] is None and not _has_digit(cells[0]):
            raise Misfit(
                reading_text.may_be_a_heading(place.text, cells[0]),
                "If that is a heading, set header to true.",
            )
        return found

    def _find_ends(self) -> list[When]:
        form = self._form
        if form.end:
            return self._dates(form.end)
        is_needed = form.counts_on is CountsOn.END or form.overlaps is not Overlaps.EACH
        if form.date is None or form.length is None or not is_needed:
            return [None] * self._size
        try:
            lengths = self._read(form.length, _SECOND)
        except Misfit:
            if form.counts_on is CountsOn.END:
                raise
            return [None] * self._size  # it matters only to a rule that reads this field
        return [
            start if type(start) is not float else None if length is None else start + float(length)
            for start, length in zip(self._starts, lengths, strict=True)
        ]

    def _day_of(self, when: date | float) -> date:
        return when if isinstance(when, date) else self._calendar.day_of(datetime.fromtimestamp(when, UTC))

    def _days(self, window: Window) -> list[date | None]:
        """A time outside the period is given the day just before or after it, which is quicker to find."""
        span = window.span
        if self._form.date is None:
            if not window.takes_undated:
                raise Unreadable(reading_text.only_the_present())
            return [min(span.last, window.today)] * self._size
        days = list(Span(span.first - DAY, span.last + DAY).days())
        edges = [self._calendar.start_of(day).timestamp() for day in days[1:]]
        return [days[bisect_right(edges, each)] if isinstance(each, float) else each for each in self._whens]

    def _totals_over_other_days(self, period: Span) -> set[int]:
        """The records that cover a range of days, of which only some are the period's."""
        form = self._form
        if form.date_is is not DateIs.DAY or form.end is None or form.counts_on is CountsOn.END:
            return set()
        return {
            at
            for at, (first, last) in enumerate(zip(self._starts, self._ends, strict=True))
            if isinstance(first, date) and isinstance(last, date)
            if first <= period.last
            and period.first <= last
            and not (period.holds(first) and period.holds(last))
        }

    def _is_whole(self, days: Sequence[date | None], window: Window) -> bool:
        known = [day for day in days if day is not None]
        if self._listing.has_gaps or len(known) < len(days):
            return False
        if not self._listing.has_more:
            return not window.may_be_cut(known)
        if not known or known[-1] >= window.span.first:
            return False
        # Newest first, and already past the period: later pages are older still.
        exact = [self._day_of(each) for each in self._whens if each is not None]
        return exact[0] > exact[-1] and exact == sorted(exact, reverse=True)

    def _measure_of(self, condition: Condition, labels: Mapping[Condition, Field]) -> list[Decimal | None]:
        """A day of yoga has no distance, and that is no fault in a map for runs."""
        try:
            return self._measure(condition)
        except Misfit:
            passes = [
                [each.accepts([*map(paths.spelled, _texts(cell))]) for cell in self._column(field.place)]
                for each, field in labels.items()
            ]
            if not labels or any(map(all, zip(*passes, strict=True))):
                raise
            return [None] * self._size

    def _measure(self, condition: Condition) -> list[Decimal | None]:
        field = self._form.field(condition.field)
        own = field.shown_unit if field else units.UNITS.get(condition.field.lower())
        wanted = units.named(condition.unit)
        unit = wanted if wanted and (own is None or own.dimension == wanted.dimension) else own
        if field:
            return self._read(field, unit)
        assert unit is not None  # with no field, it is the time from start to end
        return [
            Decimal(round(end - start)) / unit.size
            if isinstance(start, float)
            and isinstance(end, float)
            and end >= start
            and not timestamps.is_all_day(start, end, self._calendar)
            else None
            for start, end in zip(self._starts, self._ends, strict=True)
        ]

    def _read(self, field: Field, unit: units.Unit | None) -> list[Decimal | None]:
        if (field, unit) in self._numbers:
            return self._numbers[field, unit]
        # Where only the promise names a unit, a bare number is taken to be in it.
        own = field.own_unit or (None if field.shown_unit else unit)
        cells, found = self._column(field.place), list[Decimal | None]()
        self._check_is_no_part(field, cells)
        known: dict[object, Decimal | None] = {}  # values repeat, and converting them is the slow part
        for cell, record in zip(cells, self._records.items, strict=True):
            key = cell if type(cell) in (int, str, Decimal) else None  # nothing else is a number
            if key not in known:
                known[key] = _number(cell, field, own, unit)
            number = known[key]
            is_stand_in = number == 0 and _says_no_data(record)
            found.append(None if is_stand_in else number)
        if all(each is None for each in known.values()):
            _check_readable(cells, field, own, unit)
        self._numbers[field, unit] = found
        return found

    def _check_is_no_part(self, field: Field, minutes: Sequence[Any]) -> None:
        """Beside `hours: 3`, `minutes: 10` is not the whole time."""
        place = field.place
        sibling = place.text.replace("minutes", "hours").replace("Minutes", "Hours")
        if sibling == place.text or len(place.paths) > 1 or place.joined:
            return
        for whole, part in zip(
            self._walker.column(self._records, paths.parse(sibling)), minutes, strict=True
        ):
            if whole is not ABSENT and (units.number(whole) or 0) >= 1 and (units.number(part) or 0) < 60:
                joined = f"{{{sibling}}} h {{{place.text}}} min"
                raise Misfit(reading_text.part_of_the_time(place.text), f'Join the parts: "{joined}".')


_DATE_HINT = (
    'A time with no offset needs date_is "local" or "utc", and a date such as 3/4/2026 needs day_first.'
)


def _only(records: Records, kept: Sequence[bool]) -> Records:
    if all(kept):
        return records
    return Records(*([each for each, is_kept in zip(part, kept, strict=True) if is_kept] for part in records))


def _says_no_data(record: Any) -> bool:
    return signs.says_no_data(leaf for _, leaf in islice(results.leaves(record), _NOTES_READ))


def _is_blank(cell: Any) -> bool:
    return cell is ABSENT or cell in (None, "", [])


def _has_digit(cell: Any) -> bool:
    return any(map(str.isdigit, str(cell)[:100]))


def _texts(cell: Any) -> list[str]:
    values = cell if type(cell) is list else [cell]
    return [
        str(each) for each in values if each is not None and each is not ABSENT and type(each) is not dict
    ]


def _number(cell: Any, field: Field, own: units.Unit | None, unit: units.Unit | None) -> Decimal | None:
    number = units.number(cell) if unit is None else units.converted(cell, own, unit)
    if number is None or field.times is None:
        return number
    return number * field.times


def _check_readable(
    cells: Sequence[Any], field: Field, own: units.Unit | None, unit: units.Unit | None
) -> None:
    """A word such as "unavailable" is a missing reading, and a negative time is a timer that runs."""
    for cell in cells:
        if _is_blank(cell) or (type(cell) is str and not _has_digit(cell)):
            continue
        number = units.number(cell)
        if number is not None and unit and own is None:
            raise Misfit(reading_text.no_unit(field.place.text), f"Give the field {field.name} its unit.")
        if number is None or number >= 0:
            raise Misfit(reading_text.not_a_measure(field.place.text, cell, field.name))


def _label(condition: Condition, field: Field) -> str:
    if units.dimension_of(field.name) or isinstance(condition.value, str):
        return ""
    return condition.unit or field.unit
