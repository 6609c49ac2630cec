"""What an import added, or would add, in words."""

from __future__ import annotations

from collections import Counter
from datetime import date

from ..core.score import History
from ..display import terms_text, wording
from ..records import Mark
from .merging import Added
from .parsed import Found

ONLY_A_PREVIEW = 'Nothing was saved. To import it, send the command again without "preview".'
_SHOWN = 10  # unusable rows


def of_import(found: Found, added: list[Added], today: date) -> str:
    if not _has_news(added):
        return _message([f"Nothing new in {found.source}, so I added nothing."], _unusable(found))
    lines = [wording.numbered(each.promise.id, _line(each, today)) for each in added]
    return _message([f"Imported from {found.source}:", *lines], _remarks(found, added))


def of_preview(found: Found, added: list[Added], today: date) -> str:
    if not _has_news(added):
        return _message([f"Nothing new in {found.source}, so I would add nothing."], _unusable(found))
    lines = [f"- {_line(each, today)}" for each in added]
    return _message([f"From {found.source}, I would add:", *lines], [*_remarks(found, added), ONLY_A_PREVIEW])


def nothing_usable(found: Found) -> str:
    if not found.unusable:
        return "That file has no habits in it."
    return f"No {found.piece} of that file could be used. {wording.safe('; '.join(found.unusable[:3]))}."


def _has_news(added: list[Added]) -> bool:
    return any(each.is_new or each.entries for each in added)


def _message(lines: list[str], remarks: list[str]) -> str:
    """If it is too long, habits are cut, and never what was assumed or left out."""
    end = "\n".join(remarks)
    return f"{wording.fit(lines, most=max(wording.CHAT_LENGTH - len(end), 500))}\n\n{end}".strip()


def _remarks(found: Found, added: list[Added]) -> list[str]:
    is_daily = any(each.is_new and not each.habit.has_terms for each in added)
    schedule = ["A habit with no schedule in the file is daily. Tell me if one should be different."]
    return [*found.notes, *(schedule if is_daily else ()), *_unusable(found)]


def _unusable(found: Found) -> list[str]:
    if not (reasons := found.unusable):
        return []
    lines = [f"Not used: {wording.count(len(reasons), found.piece)}."]
    lines += [f"- {wording.safe(reason, 160)}" for reason in reasons[:_SHOWN]]
    if len(reasons) > _SHOWN:
        lines.append(f"- and {len(reasons) - _SHOWN:,} more")
    return lines


def _line(added: Added, today: date) -> str:
    habit, promise, entries, is_new = added
    no_days = "no days yet" if is_new else "no new days"
    facts = [_days(History(promise, entries, today)) if entries else no_days]
    if is_new and habit.how:
        facts.append(habit.how)
    if is_new and habit.archived:
        facts.append("archived, so not asked")
    if entries and not is_new:
        facts.append("added to the promise of that name")
    return f"{wording.safe(promise.what)} ({terms_text.schedule(promise.latest)}): {'; '.join(facts)}"


def _days(history: History) -> str:
    days = sorted(history.logs)
    marks = Counter("rest" if history.is_rest(day) else history.mark(day) for day in days)
    counts = [f"{marks[mark]:,} {mark}" for mark in (Mark.KEPT, Mark.MISSED, "rest", Mark.OFF) if marks[mark]]
    span = f"{days[0]} to {days[-1]}" if len(days) > 1 else str(days[0])
    return f"{', '.join(counts) or wording.count(len(days), 'day')}, {span}"
