"""What an import added, or would add, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import date

from pydantic import ValidationError

from ..core.imports import Added, Import, Restore
from ..core.score import History, Period
from ..errors import Refused
from ..records import Mark
from ..terms import Promise
from . import terms_text, wording
from .catalogue import _

_MOST_NAMED = 12
_SHOWN = 10  # unusable rows
_MOST_REMARKS = 2000  # characters


def only_a_preview() -> str:
    return _('Nothing was saved. To import it, send the command again without "preview".')


def supported() -> str:
    return _(
        "I can import a CSV with a date column and a column for each habit; a CSV with the columns date, "
        "habit, and result or amount; the exports of Loop Habit Tracker (under their own file names), "
        "HabitBull and HabitKit; and this "
        "plugin's own."
    )


def done(made: Import, today: date) -> str:
    if not made.has_news:
        return _message([f"Nothing new in {made.source}, so I added nothing."], _unusable(made))
    lines = [wording.numbered(each.promise.id, _line(each, today)) for each in made.added]
    remarks = [*_schedule(made), "`/promises undo` takes it back."]
    return _message([f"Imported from {made.source}:", *lines], remarks)


def question(made: Import, today: date) -> str:
    return _preview(made, today, "Import it like this?")


def preview(made: Import, today: date) -> str:
    if not made.has_news:
        return _message([f"Nothing new in {made.source}, so I would add nothing."], _unusable(made))
    return _preview(made, today, only_a_preview())


def restored(made: Restore, *, is_preview: bool) -> str:
    entries = f"{made.entries:,} {'entry' if made.entries == 1 else 'entries'}"
    counts = f"{wording.count(len(made.promises), 'promise')} and {entries}"
    lines = [f"I would add {what}." if is_preview else f"Added {what}." for what in made.arrivals]
    if made.promises and is_preview:
        lines = [
            f"I would restore {counts}:",
            *(f"- {wording.safe(p.what, 60)}" for p in made.promises),
            *lines,
        ]
    elif made.promises:
        lines = [f"Restored {counts}.", *lines, *_things_to_do(made)]
    end = f"\n\n{only_a_preview()}" if lines and is_preview else ""
    lines = lines or ["That export holds nothing that is not already here, so I added nothing."]
    if names := [wording.safe(name, 40) for name in made.unclaimed]:
        lines.append(f"Left out, as nothing here can take it: the data of {wording.joined(names)}.")
    return wording.fit(lines) + end


def _things_to_do(made: Restore) -> list[str]:
    lines = ["Settings are not part of an export: /promises set shows them."]
    if made.open_debts:
        lines.append(f"Open debts are now marked unknown ({made.open_debts}). /promises lists them.")
    return lines + [
        f"{wording.safe(each.what)} is not locked until you confirm it again: /promises lock {each.id} "
        f"{each.lock.until}"
        for each in made.locked
        if each.lock
    ]


def nothing_usable(unusable: Sequence[str], piece: str) -> Refused:
    if not unusable:
        return Refused("That file has no habits in it.")
    return Refused(f"No {piece} of that file could be used. {wording.safe('; '.join(unusable[:3]))}.")


def undo_question(promises: Sequence[Promise]) -> str:
    return f"Take back the import into {names([each.what for each in promises])}?"


def first_period_grows(before: Period, after: Period) -> str:
    old, new = (wording.amount(each.goal, each.unit) for each in (before, after))
    name, noun = wording.safe(before.terms.what), terms_text.period_noun(before.terms.schedule)
    return f"{name} then begins earlier, so its first {noun} asks for {new} in place of {old}."


def held_by_a_lock(promise: Promise) -> Refused:
    return Refused(f"{wording.safe(promise.what)} was locked in with that history, so the import stays.")


def undone(promises: Sequence[Promise]) -> str:
    return f"I took back the import into {names([each.what for each in promises])}."


def no_result_column(names: str) -> Refused:
    title = wording.quoted(names, 30)
    return Refused(
        f"The column {title} seems to name the habits, but I cannot tell which column says how they went. "
        f'Title that one "result" or "amount". If each column is a habit instead, remove {title}.'
    )


def ones_are_unclear(promise: Promise) -> Refused:
    """Under a limit a zero is the best of days, and as an answer it is a miss."""
    return Refused(
        f"{wording.safe(promise.what)} has a limit, so its ones and zeros could be amounts, or yes and no. "
        f'Write yes and no, or give one of them its unit: "0 {wording.safe(promise.latest.unit or "times")}".'
    )


def fault(error: ValidationError, *within: str) -> tuple[str, str]:
    """Where the first one is, and its cause."""
    first = error.errors()[0]
    return ".".join(map(str, (*within, *first["loc"]))) or "the file", first["msg"].removeprefix(
        "Value error, "
    )


def damaged(error: ValidationError, *within: str) -> Refused:
    place, cause = fault(error, *within)
    return Refused(f"That export is damaged at {place}: {cause}.")


def names(all_names: Sequence[str]) -> str:
    shown = [wording.safe(name, 30) for name in all_names[:_MOST_NAMED]]
    if len(all_names) > len(shown):
        shown.append(f"{len(all_names) - len(shown):,} more")
    return wording.joined(shown)


def _preview(made: Import, today: date, end: str) -> str:
    lines = [f"- {_line(each, today)}" for each in made.added]
    remarks = wording.fit([*made.assumptions, *_schedule(made), *_unusable(made)], most=_MOST_REMARKS)
    return _message([f"From {made.source}, I would add:", *lines], [remarks, end])


def _message(lines: list[str], remarks: list[str]) -> str:
    """If it is too long, habits are cut before what was assumed or left out."""
    end = "\n".join(filter(None, remarks))
    return f"{wording.fit(lines, most=wording.CHAT_LENGTH - len(end) - 100)}\n\n{end}".strip()


def _schedule(made: Import) -> list[str]:
    is_daily = any(each.is_new and not each.has_schedule for each in made.added)
    if not is_daily:
        return []
    return ["A habit with no schedule in the file is daily. Tell me if one should be different."]


def _unusable(made: Import) -> list[str]:
    if not (reasons := made.unusable):
        return []
    lines = [f"Not used: {wording.count(len(reasons), made.piece)}."]
    lines += [f"- {wording.safe(reason, 160)}" for reason in reasons[:_SHOWN]]
    if len(reasons) > _SHOWN:
        lines.append(f"- and {len(reasons) - _SHOWN:,} more")
    return lines


def _line(added: Added, today: date) -> str:
    promise, entries, is_new = added.promise, added.entries, added.is_new
    no_days = "no days yet" if is_new else "no new days"
    facts = [_days(History(promise, entries, today)) if entries else no_days]
    if added.assumed:
        facts.append(added.assumed)
    if is_new and promise.dropped_on:
        facts.append("archived, so not asked")
    if entries and not is_new:
        facts.append("added to the promise of that name")
    return f"{wording.safe(promise.what)} ({terms_text.schedule(promise.latest)}): {'; '.join(facts)}"


def _days(history: History) -> str:
    days = sorted({*history.logs, *history.notes})
    marks = Counter("rest" if history.is_rest(day) else history.mark(day) for day in days)
    counts = [f"{marks[mark]:,} {mark}" for mark in (Mark.KEPT, Mark.MISSED, "rest", Mark.OFF) if marks[mark]]
    span = f"{days[0]} to {days[-1]}" if len(days) > 1 else str(days[0])
    return f"{', '.join(counts) or wording.count(len(days), 'day')}, {span}"
