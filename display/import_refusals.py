"""Why a whole file is not imported.

An option to type, or a title to give a column, is English in every language, so it comes by a slot.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from pydantic import ValidationError

from ..core.imports import Piece
from ..errors import Refused
from ..terms import Promise
from . import import_faults, wording
from .catalogue import _, ngettext, pgettext


def no_file(path: str) -> Refused:
    return Refused(_("There is no file {path} on the machine where Hermes runs.", path=wording.code(path)))


def unreadable(error: Exception) -> Refused:
    return Refused(_("That file cannot be read: {error}.", error=error))


def empty_file() -> Refused:
    return Refused(_("That file is empty."))


def unknown_encoding() -> Refused:
    return Refused(_('I cannot read the letters of that file. In a spreadsheet, save it as "CSV UTF-8".'))


def broken_csv(line: int, error: Exception) -> Refused:
    return Refused(_("The CSV is broken at line {number}: {error}.", number=line, error=error))


def broken_json(error: Exception) -> Refused:
    return Refused(_("That JSON is damaged: {error}.", error=error))


def broken_zip(error: Exception) -> Refused:
    return Refused(_("That zip cannot be opened: {error}.", error=error))


def broken_database(error: Exception) -> Refused:
    return Refused(_("That database is damaged: {error}.", error=error))


def damaged(error: ValidationError, *within: str) -> Refused:
    place, cause = import_faults.first_of(error, *within)
    if not place:
        return Refused(_("That export is damaged: {error}.", error=cause))
    # Translators: {place} is a path in a JSON file, such as "entries.3.day".
    return Refused(_("That export is damaged at {place}: {error}.", place=place, error=cause))


def not_a_list(key: str) -> Refused:
    return Refused(_('That export is damaged: "{key}" is not a list.', key=key))


def not_text() -> Refused:
    return _unsupported(_("That file is not text."))


def other_json() -> Refused:
    return _unsupported(_("That JSON is from another app."))


def other_database() -> Refused:
    return _unsupported(_("That database is from another app."))


def other_zip() -> Refused:
    # Translators: Loop is an app, Loop Habit Tracker.
    return _unsupported(_("That is no export of Loop's. Unzip it, or save a spreadsheet as CSV."))


def other_folder() -> Refused:
    return _unsupported(_("That folder is no export of Loop's. Name a file in it."))


def no_dates() -> Refused:
    return _unsupported(_("I found no date with a day, a month and a year."))


def unknown_shape() -> Refused:
    return _unsupported(_("I do not know the shape of that file."))


def _unsupported(why: str) -> Refused:
    supported = _(
        "I can import a CSV with a date column and a column for each habit; a CSV with the columns "
        "{date_title}, {habit_title}, and {result_title} or {amount_title}; the exports of Loop Habit "
        "Tracker (under their own file names), HabitBull and HabitKit; and this plugin's own.",
        date_title="date",
        habit_title="habit",
        result_title="result",
        amount_title="amount",
    )
    return Refused(wording.sentences(why, supported))


def no_rows() -> Refused:
    return Refused(_("That file has a header and no rows."))


def nothing_usable(unusable: Sequence[str], piece: Piece) -> Refused:
    if not unusable:
        return Refused(_("That file has no habits in it."))
    reasons = wording.safe(wording.clauses(unusable[:3]))
    match piece:
        case Piece.ROW:
            return Refused(_("No row of that file could be used. {reasons}.", reasons=reasons))
        case Piece.CELL:
            return Refused(_("No cell of that file could be used. {reasons}.", reasons=reasons))
        case Piece.RECORD:
            return Refused(_("No record of that file could be used. {reasons}.", reasons=reasons))


def tables_side_by_side() -> Refused:
    return _several_tables(_("That file has tables side by side."))


def table_with_other_columns(line: int) -> Refused:
    return _several_tables(_("Line {number} begins a table with other columns.", number=line))


def second_table(line: int) -> Refused:
    return _several_tables(_("Line {number} begins another table.", number=line))


def _several_tables(where: str) -> Refused:
    # Translators: each table.
    return Refused(wording.sentences(where, _("Save each as a file of its own.")))


def no_result_column(title: str) -> Refused:
    return Refused(
        _(
            "The column {title} seems to name the habits, but I cannot tell which column says how they went. "
            'Title that one "{result_title}" or "{amount_title}". If each column is a habit instead, '
            "remove {title}.",
            title=wording.quoted(title, 30),
            result_title="result",
            amount_title="amount",
        )
    )


def no_habit_name() -> Refused:
    return Refused(
        # Translators: {keyword} is the English "as". "Read" is the name of a habit: translate it.
        _(
            "That file does not name its habit. Send the command again with the name at its end, "
            'such as "{keyword} Read".',
            keyword="as",
        )
    )


def one_name_for_several() -> Refused:
    return Refused(
        _('That file holds several habits, so send the command without "{keyword}".', keyword="as")
    )


def unclear_year(example: str) -> Refused:
    return Refused(
        _("I cannot tell the year in dates such as {example}. Write them as YYYY-MM-DD.", example=example)
    )


def mixed_date_orders(day_first: str, month_first: str) -> Refused:
    return Refused(
        # Translators: each slot is a date from the file, such as 25/03/2026 and 03/25/2026.
        _(
            "The dates mix day-first ({example}) and month-first ({other}). Write them as YYYY-MM-DD.",
            example=day_first,
            other=month_first,
        )
    )


def unclear_date_order(example: str) -> Refused:
    return Refused(
        _(
            "I cannot tell day from month in dates such as {example}. Run the command again with "
            "{day_first_option} or {month_first_option} at its end.",
            example=example,
            day_first_option="day-first",
            month_first_option="month-first",
        )
    )


def x_and_o() -> Refused:
    return Refused(
        _(
            "That file has x and o, and either may mean done. Replace them with {yes} and {no}.",
            yes="yes",
            no="no",
        )
    )


def ones_are_unclear(promise: Promise) -> Refused:
    """Under a limit a zero is the best of days, and as an answer it is a miss."""
    return Refused(
        _(
            "{name} has a limit, so its ones and zeros could be amounts, or yes and no. "
            'Write {yes} and {no}, or give one of them its unit: "0 {unit}".',
            name=wording.safe(promise.what),
            yes="yes",
            no="no",
            unit=wording.safe(promise.latest.unit or pgettext("a unit, after 0", "times")),
        )
    )


def loop_list_of_habits() -> Refused:
    return Refused(_("That is Loop's list of habits, with no history. Import its folder, or the whole zip."))


def loop_scores() -> Refused:
    return Refused(_("By its name, those are Loop's scores. Import its Checkmarks.csv, or the whole zip."))


def loop_comma_in_a_name() -> Refused:
    return Refused(
        _("That file has more names than columns, from a comma in a name. Import Loop's whole zip.")
    )


def whole_ledger() -> Refused:
    return Refused(
        _(
            "That is a whole ledger, which is not imported but opened: with Hermes stopped, copy it to "
            "{path}. It replaces any promises that are there.",
            path="plugin-data/accountability-partner/ledger.db",
        )
    )


def newer_export() -> Refused:
    return Refused(_("That export is from a newer version of this plugin. Update the plugin first."))


def ledger_not_empty() -> Refused:
    return Refused(
        _("A JSON export only restores into an empty ledger. To add to this one, import the CSV export.")
    )


def too_large(megabytes: int) -> Refused:
    return Refused(
        _("That file holds more than {most} MB, which is the most that an import takes.", most=megabytes)
    )


def too_long(most: int) -> Refused:
    return Refused(
        _(
            "That file is too long. An import takes {most} entries, one for each habit and day.",
            most=wording.number(most),
        )
    )


def too_old(first: date, years: int) -> Refused:
    return Refused(
        _(
            "That file has the date {iso_date}, and an import goes back {most} years at most.",
            iso_date=first,
            most=years,
        )
    )


def too_many_habits(count: int, most: int) -> Refused:
    return Refused(
        ngettext(
            "That file names {count} promise, and at most {most} can be open.",
            "That file names {count} promises, and at most {most} can be open.",
            count,
            most=wording.number(most),
        )
    )


def too_many_days(count: int, most: int) -> Refused:
    return Refused(
        ngettext(
            "That file's habits cover {count} day together, and an import takes {most}.",
            "That file's habits cover {count} days together, and an import takes {most}.",
            count,
            most=wording.number(most),
        )
    )


def too_many_open(most: int) -> Refused:
    return Refused(
        _(
            "That would make more than {most} open promises, so nothing was imported.",
            most=wording.number(most),
        )
    )


def too_many_changes(most: int) -> Refused:
    return Refused(
        _("That file changes a promise's terms more than {most} times.", most=wording.number(most))
    )
