"""What a rule found in a tool's result, or why it found no data. Each stands after a colon or in brackets.

A stored reading keeps the language in which it was made. So code decides by its verdict, never by its text.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from ..values import amounts
from ..values.languages import ENGLISH
from . import catalogue, wording
from .catalogue import _, ngettext

# What was found


def records(count: int) -> str:
    # Translators: a record is one item of a tool's result, such as a workout or a commit.
    return ngettext("{count} record", "{count} records", count)


def measure(name: str, value: Decimal, *, is_unit: bool) -> str:
    """As in "3 commits" and "5 km", but "distance 5200". The name is the rule's own."""
    is_plural = name.isalpha() and len(name) > 3 and name[-1] == "s" and name[-2] not in "su"
    if value == 1 and catalogue.language() == ENGLISH:
        name = wording.singular(name)
    return f"{_number(value)} {name}" if is_plural or is_unit else f"{name} {_number(value)}"


def unknown(field: str) -> str:
    # Translators: a record has no value for this field, as in "distance unknown".
    return _("{field} unknown", field=field)


def nothing_recorded() -> str:
    return _("nothing is recorded for that time")


# The call


def not_looked_up(tool: str) -> str:
    # Translators: here and below, "it" is a tool's result. These are reasons that follow "no data from git:".
    return _("it was not looked up; {command} lets me do that", command=f"/promises allow {tool}")


def tool_said(text: str) -> str:
    return _("the tool said: {text}", text=text)


def tool_failed() -> str:
    return _("the tool reported an error")


def sample_data() -> str:
    return _("the tool returned sample data")


def empty_result() -> str:
    return _("the tool returned nothing")


def no_records() -> str:
    return _("the tool returned no records")


# The result's size and shape


def too_large(megabytes: int) -> str:
    return _("the result is larger than {number} MB", number=megabytes)


def too_large_to_keep() -> str:
    return _("the result is too large to read")


def too_deep(most: int) -> str:
    return ngettext(
        "the result is nested more than {count} level deep",
        "the result is nested more than {count} levels deep",
        most,
    )


def too_many_lines(most: int) -> str:
    return ngettext("the result has more than {count} line", "the result has more than {count} lines", most)


def too_many_records(most: int) -> str:
    return ngettext(
        "the result has more than {count} record", "the result has more than {count} records", most
    )


def too_many_values(most: int) -> str:
    # Translators: a map says where a tool's result keeps its records, dates and amounts.
    return ngettext("its map reads more than {count} value", "its map reads more than {count} values", most)


def too_many_comparisons(most: int) -> str:
    return ngettext(
        "the rule needs more than {count} comparison on this result",
        "the rule needs more than {count} comparisons on this result",
        most,
    )


def garbled() -> str:
    return _("the result is cut off or garbled")


def garbled_table() -> str:
    return _("its table is cut off or garbled")


def rows_unlike_header() -> str:
    return _("its rows do not fit their header")


def no_records_in_text() -> str:
    return _("I found no records in its text")


def not_records() -> str:
    return _("its list holds something other than records")


def cancelled() -> str:
    return _("its record is cancelled")


# The rule


def unreadable_rule() -> str:
    return _("I cannot read the rule")


def compares_nothing() -> str:
    return _("the rule compares its measure with nothing")


def counts_two_lists() -> str:
    return _("the rule counts two different lists at once")


def several_lists(names: Sequence[str]) -> str:
    return _("the rule could mean several lists: {lists}", lists=wording.joined(names))


def lacks_fields(wanted: Sequence[str], known: Sequence[str] = ()) -> str:
    fields = wording.joined(wanted)
    if not known:
        return _("no record has {fields}", fields=fields)
    return _("no record has {fields}; the fields are {known}", fields=fields, known=wording.listed(known))


# Doubts about days


def undated() -> str:
    return _("it does not say of which day it is, so it needs a map that you have agreed to")


def only_the_present() -> str:
    return _("it shows only how things stand now")


def misleading_dates() -> str:
    return _("it lists something from before the day that was asked for, so its dates may mislead")


def may_be_a_backlog() -> str:
    return _("it lists earlier days, and I cannot tell whether those still count")


def no_times() -> str:
    return _("its records do not show whether they were in time")


def no_last_reading() -> str:
    return _("it has several readings for one day, and does not say which is the last")


# Doubts about amounts


def incomplete() -> str:
    return _("the data is incomplete or unclear")


def overlapping() -> str:
    return _("some records overlap in time, and may be one and the same")


def may_be_a_running_total(field: str) -> str:
    return _("{field} may be a running total, whose readings do not add up", field=field)


def partly_within_cap() -> str:
    return _("some records are within the cap and some are not; use {function}", function="sum(…)")


def counted_as_negative(field: str, total: Decimal) -> str:
    return _(
        "{field} adds up to {number}, so this tool counts it as negative", field=field, number=_number(total)
    )


def within_cap_by_credits(field: str) -> str:
    return _("{field} is within its cap only because of positive amounts", field=field)


# A result that is not laid out as its map says


def no_longer_fits(reason: object) -> str:
    return _("its result no longer fits: {reason}", reason=reason)


def faulty_map(fault: object) -> str:
    """The fault is in English, for the model that is asked for a new map."""
    return _("its map is faulty: {fault}", fault=fault)


def not_mapped(field: str) -> str:
    return _("the map does not say where {field} is", field=field)


def lacks_path(path: str) -> str:
    return _("it has no {field}", field=path)


def not_text() -> str:
    return _("its records are not text")


def no_table() -> str:
    return _("it is text with no table")


def no_line_fits() -> str:
    return _("no line of it fits the template")


def may_be_a_heading(path: str, value: object) -> str:
    return _("its first {field} is {value}", field=path, value=_quoted(value))


def not_a_date(path: str, value: object) -> str:
    if type(value) in (list, dict):
        return _("{field} holds several values, which I cannot read as a date", field=path)
    return _("{field} holds {value}, which I cannot read as a date", field=path, value=_quoted(value))


def not_a_measure(path: str, value: object, name: str) -> str:
    if type(value) in (list, dict):
        return _("{field} holds several values, which I cannot read as {measure}", field=path, measure=name)
    # Translators: {measure} is a name in the rule, such as "km".
    return _(
        "{field} holds {value}, which I cannot read as {measure}",
        field=path,
        value=_quoted(value),
        measure=name,
    )


def no_unit(path: str) -> str:
    return _("{field} states no unit", field=path)


def part_of_the_time(path: str) -> str:
    # Translators: the field holds the minutes of "3 h 10 min".
    return _("{field} is only a part of the time", field=path)


def too_long(path: str, most: int) -> str:
    return ngettext(
        "{field} is longer than {count} character",
        "{field} is longer than {count} characters",
        most,
        field=path,
    )


def _quoted(value: object) -> str:
    return f"'{str(value)[:40]}'"


def _number(value: Decimal) -> str:
    return catalogue.with_separators(amounts.plain(round(value, 2) if abs(value) < 10**20 else value))
