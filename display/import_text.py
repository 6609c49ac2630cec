"""What an import added, or would add, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date

from ..core.imports import Added, Import, Piece, Restore, Source
from ..core.score import History
from ..errors import Refused
from ..records import Mark
from ..terms import Promise
from . import terms_text, wording
from .catalogue import _, ngettext

_MOST_NAMED = 12
_SHOWN = 10  # unusable rows
_LONGEST_REASON = 200  # characters
_MOST_REMARKS = 2000  # characters


def done(made: Import, today: date) -> str:
    source = _source(made.source)
    if not made.has_news:
        nothing = _("Nothing new in the file ({source}), so I added nothing.", source=source)
        return _message([nothing], _unusable(made))
    lines = [wording.numbered(each.promise.id, _line(each, today)) for each in made.added]
    # Translators: "it" is an import.
    undo = _("`{command}` takes it back.", command="/promises undo")
    return _message(
        [_("Imported from the file ({source}):", source=source), *lines], [*_schedule(made), undo]
    )


def question(made: Import, today: date) -> str:
    return _preview(made, today, _("Import it like this?"))


def preview(made: Import, today: date) -> str:
    if not made.has_news:
        nothing = _(
            "Nothing new in the file ({source}), so I would add nothing.", source=_source(made.source)
        )
        return _message([nothing], _unusable(made))
    return _preview(made, today, _only_a_preview())


def restored(made: Restore, *, is_preview: bool) -> str:
    lines = _would_restore(made) if is_preview else _did_restore(made)
    end = f"\n\n{_only_a_preview()}" if lines and is_preview else ""
    lines = lines or [_("That export holds nothing that is not already here, so I added nothing.")]
    if unclaimed := wording.joined([wording.safe(name, 40) for name in made.unclaimed]):
        lines.append(_("Left out, as nothing here can take it: the data of {names}.", names=unclaimed))
    return wording.fit(lines) + end


def undo_question(promises: Sequence[Promise]) -> str:
    return _("Take back the import into {names}?", names=names([each.what for each in promises]))


def held_by_a_lock(promise: Promise) -> Refused:
    return Refused(
        _("{name} was locked in with that history, so the import stays.", name=wording.safe(promise.what))
    )


def undone(promises: Sequence[Promise]) -> str:
    return _("I took back the import into {names}.", names=names([each.what for each in promises]))


def names(all_names: Sequence[str]) -> str:
    shown = [wording.safe(name, 30) for name in all_names[:_MOST_NAMED]]
    if more := len(all_names) - len(shown):
        # Translators: the last item of a list, as in "Read, Run and 3 more".
        shown.append(ngettext("{count} more", "{count} more", more))
    return wording.joined(shown)


def _source(source: Source) -> str:
    return {
        # Translators: this and the next messages name a kind of file, and stand alone in brackets.
        Source.SHEET: _("a sheet with a column for each habit"),
        Source.PLAIN_CSV: _("a plain CSV"),
        Source.OWN_CSV: _("this plugin's CSV"),
        Source.HABITBULL: _("HabitBull's CSV"),
        Source.HABITKIT: _("HabitKit's export"),
        Source.LOOP_EXPORT: _("Loop's CSV export"),
        Source.LOOP_BACKUP: _("Loop's backup"),
        Source.LOOP_CHECKMARKS: _("Loop's checkmarks"),
    }[source]


def _only_a_preview() -> str:
    return _(
        'Nothing was saved. To import it, send the command again without "{keyword}".', keyword="preview"
    )


def _would_restore(made: Restore) -> list[str]:
    # Translators: {counts} is such as "3 goals and 2 follow-ups".
    arrivals = [_("I would add {counts}.", counts=each) for each in made.arrivals]
    if not made.promises:
        return arrivals
    promises = [f"- {wording.safe(each.what, 60)}" for each in made.promises]
    # Translators: {counts} is such as "3 promises and 20 entries".
    return [_("I would restore {counts}:", counts=_counts(made)), *promises, *arrivals]


def _did_restore(made: Restore) -> list[str]:
    # Translators: {counts} is such as "3 goals and 2 follow-ups", or "1 goal".
    arrivals = [_("Added {counts}.", counts=each) for each in made.arrivals]
    if not made.promises:
        return arrivals
    # Translators: {counts} is such as "3 promises and 20 entries".
    return [_("Restored {counts}.", counts=_counts(made)), *arrivals, *_things_to_do(made)]


def _counts(made: Restore) -> str:
    promises = ngettext("{count} promise", "{count} promises", len(made.promises))
    return wording.joined([promises, ngettext("{count} entry", "{count} entries", made.entries)])


def _things_to_do(made: Restore) -> list[str]:
    lines = [_("Settings are not part of an export: {command} shows them.", command="/promises set")]
    if made.open_debts:
        lines.append(
            _(
                "Open debts are now marked unknown ({number}). {command} lists them.",
                number=made.open_debts,
                command="/promises",
            )
        )
    return lines + [
        _(
            "{name} is not locked until you confirm it again: {command}",
            name=wording.safe(each.what),
            command=f"/promises lock {each.id} {each.lock.until}",
        )
        for each in made.locked
        if each.lock
    ]


def _preview(made: Import, today: date, end: str) -> str:
    heading = _("From the file ({source}), I would add:", source=_source(made.source))
    lines = [f"- {_line(each, today)}" for each in made.added]
    remarks = wording.fit([*made.assumptions, *_schedule(made), *_unusable(made)], most=_MOST_REMARKS)
    return _message([heading, *lines], [remarks, end])


def _message(lines: list[str], remarks: list[str]) -> str:
    """If it is too long, habits are cut before what was assumed or left out."""
    end = "\n".join(filter(None, remarks))
    return f"{wording.fit(lines, most=wording.CHAT_LENGTH - len(end) - 100)}\n\n{end}".strip()


def _schedule(made: Import) -> list[str]:
    is_daily = any(each.is_new and not each.has_schedule for each in made.added)
    if not is_daily:
        return []
    return [_("A habit with no schedule in the file is daily. Tell me if one should be different.")]


def _unusable(made: Import) -> list[str]:
    if not (count := len(made.unusable)):
        return []
    heading = {
        Piece.ROW: ngettext("Not used: {count} row.", "Not used: {count} rows.", count),
        Piece.CELL: ngettext("Not used: {count} cell.", "Not used: {count} cells.", count),
        Piece.RECORD: ngettext("Not used: {count} record.", "Not used: {count} records.", count),
    }[made.piece]
    reasons = [wording.safe(reason, _LONGEST_REASON) for reason in made.unusable[:_SHOWN]]
    if count > _SHOWN:
        reasons.append(ngettext("and {count} more", "and {count} more", count - _SHOWN))
    return [heading, *(f"- {reason}" for reason in reasons)]


def _line(added: Added, today: date) -> str:
    promise, entries, is_new = added.promise, added.entries, added.is_new
    no_days = _("no days yet") if is_new else _("no new days")
    facts = [_days(History(promise, entries, today)) if entries else no_days, *added.assumed]
    if is_new and promise.dropped_on:
        # Translators: of an imported habit, about which no check-in will ask.
        facts.append(_("archived, so not asked"))
    if entries and not is_new:
        facts.append(_("added to the promise of that name"))
    name, schedule = wording.safe(promise.what), terms_text.schedule(promise.latest)
    return wording.labelled(wording.noted(name, schedule), wording.clauses(facts))


def _days(history: History) -> str:
    days = sorted({*history.logs, *history.notes})
    marks = Counter(history.mark(day) for day in days if not history.is_rest(day))
    rests, counts = len(days) - marks.total(), []
    if kept := marks[Mark.KEPT]:
        # Translators: this and the next three messages count days.
        counts.append(ngettext("{count} kept", "{count} kept", kept))
    if missed := marks[Mark.MISSED]:
        counts.append(ngettext("{count} missed", "{count} missed", missed))
    if rests:
        counts.append(ngettext("{count} rest", "{count} rest", rests))
    if off := marks[Mark.OFF]:
        counts.append(ngettext("{count} off", "{count} off", off))
    first, last = (wording.date_of(day, with_year=True) for day in (days[0], days[-1]))
    span = _("{first} to {last}", first=first, last=last) if len(days) > 1 else first
    return wording.listed([*(counts or [wording.days(len(days))]), span])
