"""Where in a file something cannot be used, and why. The two are shown as "line 7: it names no promise"."""

from __future__ import annotations

from datetime import date

from pydantic import ValidationError

from . import typed, wording
from .catalogue import _, ngettext, pgettext

_QUOTED = 30  # characters of a cell


def at(place: str, reason: object) -> str:
    return pgettext("a place in a file, and its fault", "{place}: {reason}", place=place, reason=reason)


def first_of(error: ValidationError, *within: str) -> tuple[str, str]:
    """The path to its first fault, which is empty for one of the whole, and the cause."""
    first = error.errors()[0]
    return ".".join(map(str, (*within, *first["loc"]))), first["msg"].removeprefix("Value error, ")


def line(number: int) -> str:
    return pgettext("place in a file", "line {number}", number=number)


def line_of(file: str, number: int) -> str:
    return pgettext("place in a file", "{file} line {number}", file=file, number=number)


def column(number: int) -> str:
    return pgettext("place in a file", "column {number}", number=number)


def habit(number: object) -> str:
    return pgettext("place in a file", "habit {number}", number=number)


def repetition(number: object) -> str:
    # Translators: Loop Habit Tracker's record of one day.
    return pgettext("place in a file", "repetition {number}", number=number)


def completion(number: int) -> str:
    # Translators: HabitKit's record of one day.
    return pgettext("place in a file", "completion {number}", number=number)


def interval(number: int) -> str:
    # Translators: HabitKit's record of a goal.
    return pgettext("place in a file", "interval {number}", number=number)


def day_of(name: str, day: date) -> str:
    return wording.listed([name, str(day)])


def not_an_answer(text: str) -> str:
    # Translators: {words} is "yes, no, skip", as a cell may have them.
    words = wording.enumerated([typed.yes(), typed.no(), typed.skip()])
    return _("'{text}' is not {words} or an amount", text=text[:_QUOTED], words=words)


def not_a_result(text: str) -> str:
    return _(
        "'{text}' is not {kept}, {missed} or {off}",
        text=text[:_QUOTED],
        kept="kept",
        missed="missed",
        off="off",
    )


def not_a_date(text: str) -> str:
    return _("'{text}' is not a date that I can read; write it as YYYY-MM-DD", text=text[:_QUOTED])


def not_a_time(text: str) -> str:
    return _("'{text}' is not a time such as 07:00", text=text[:_QUOTED])


def not_an_amount(text: str) -> str:
    return _("'{text}' is not an amount of zero or more", text=text[:_QUOTED])


def not_a_whole_number(text: str) -> str:
    return _("'{text}' is not a whole number", text=text[:_QUOTED])


def unclear_number(text: str, thousands: str, decimal: str) -> str:
    return _(
        "'{text}' could be thousands or a decimal; write {thousands} or {decimal}",
        text=text,
        thousands=thousands,
        decimal=decimal,
    )


def too_many_cells() -> str:
    # Translators: here and in the next messages, "it" is a row or a record of an imported file.
    return _("it has more cells than the header; a comma may need quotes")


def no_answer() -> str:
    return _("it has no result and no amount")


def no_name() -> str:
    return _("it names no promise")


def name_too_long(most: int) -> str:
    return _("its name is longer than {most} characters", most=most)


def bad_schedule() -> str:
    return _("its schedule cannot be read")


def unit_unlike_earlier_rows(unit: str, earlier: str) -> str:
    return _("it is in {unit}, and earlier rows are in {other_unit}", unit=unit, other_unit=earlier)


def unit_unlike_the_promise(unit: str, wanted: str) -> str:
    return _("it is in {unit}, and the promise is in {other_unit}", unit=unit, other_unit=wanted)


def contradicts_a_row(day: date) -> str:
    return _("an earlier row says something else for {iso_date}", iso_date=day)


def contradicts_the_ledger() -> str:
    return _("the ledger already says something else")


def in_the_future() -> str:
    return _("that day is in the future")


def not_due() -> str:
    return _("the promise was not due that day")


def habitkit_habit_to_quit(name: str) -> str:
    # Translators: "one to quit" is a bad habit.
    return _("{name} is one to quit, and I cannot tell what its ticks mean", name=name[:40])


def habitkit_no_habit() -> str:
    return _("it has no habit")


def habitkit_bad_time(text: str) -> str:
    return _("'{text}' is not a time as HabitKit writes it", text=text[:_QUOTED])


def loop_incomplete() -> str:
    return _("it has no habit, date or value")


def loop_too_many_values(count: int, expected: int) -> str:
    return ngettext(
        "it has {count} value, and should have {expected}",
        "it has {count} values, and should have {expected}",
        count,
        expected=expected,
    )


def loop_bad_value(text: str) -> str:
    return _("'{text}' is not one of Loop's values", text=text[:_QUOTED])


def loop_bad_frequency() -> str:
    return _("its frequency cannot be read")


def loop_no_folder() -> str:
    return _("its folder of checkmarks is missing")


def loop_no_dates(file: str) -> str:
    return _("{file} has no dates that I can read", file=file)


def year_out_of_range(year: int) -> str:
    return _("the year {year} is out of range", year=year)


def nothing_to_count(cadence: str) -> str:
    if cadence == "weekly":
        return _("a weekly promise needs a number of days or an amount")
    return _("a monthly promise needs a number of days or an amount")


def incomplete_value_to_reach() -> str:
    return _("a value to reach needs a start value and a due day")


def repeated_id() -> str:
    return _("two rows have the same id")


def unknown_promise(id: int) -> str:
    return _("a row belongs to promise {id}, which is not there", id=id)
