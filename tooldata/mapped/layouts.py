"""Finding the records of a result where its map says that they are."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ...display import reading_text
from .. import prose, results, signs, tables, text_rows
from ..results import Misfit, Unreadable
from . import paths, templates
from .paths import Path, Records, Step, Walker
from .proof_map import ProofMap

_WRAPPERS = ("result", "structuredContent")
_TEMPLATE_HINT = "Its first line has to fit the first line of a record, from the start."


@dataclass(frozen=True)
class Listing:
    records: Records
    has_more: bool = False  # further pages
    has_gaps: bool = False  # a part failed to load, or to fit


def find(result: str, form: ProofMap, walker: Walker) -> Listing:
    """Raises `Misfit` if they are not there, and `Unreadable` for an error, sample data or too much."""
    root = results.payload(result, prefers_text=bool(form.lines))
    if isinstance(root, str) and not form.lines:
        root, form = _opened_toon(root, form)
    top = signs.top(root)
    signs.check(root, top)
    try:
        found = _records(root, form, walker, has_succeeded=any(name == "exitcode" for name, _ in top))
    except Misfit:
        if form.empty and form.empty.casefold() in result.casefold():
            return Listing(Records([], []))
        if isinstance(root, str) and text_rows.is_remark(root):
            raise Unreadable(reading_text.tool_said(root.strip())) from None
        raise
    items, steps = found.records.items, _inside(root, form.records)
    name = "".join(results.key_words(steps[-1].key)) if steps else ""
    is_list = len(items) != 1 or items[0] is not root
    flag = walker.follow(root, _inside(root, form.more)) if form.more else None
    has_more = (flag is not paths.ABSENT and signs.is_set(flag)) or signs.has_more(top, {name: len(items)})
    return Listing(
        found.records, found.has_more or (is_list and has_more), found.has_gaps or signs.has_gaps(top)
    )


def _opened_toon(text: str, form: ProofMap) -> tuple[Any, ProofMap]:
    """Its only table needs no path."""
    if (opened := tables.toon(text_rows.lines_of(text))) is None:
        return text, form
    first, *others = (name for name, value in opened.items() if type(value) is list)
    if form.records.steps or others:
        return opened, form
    return opened, replace(form, records=Path(first, (Step(first),)))


def _inside(root: Any, path: Path) -> tuple[Step, ...]:
    """A model sees the result in Hermes's wrapping, and may begin its path there."""
    steps = path.steps
    while steps and steps[0].key in _WRAPPERS and not (isinstance(root, dict) and steps[0].key in root):
        steps = steps[1:]
    return steps


def _records(root: Any, form: ProofMap, walker: Walker, *, has_succeeded: bool) -> Listing:
    steps = _inside(root, form.records)
    if isinstance(root, str):
        if steps and not root.strip():
            raise Unreadable(reading_text.empty_result())
        return _in_text(root, form, has_succeeded)
    if (found := walker.records(root, steps)) is None:
        raise Misfit(reading_text.lacks_path(form.records.text), f"Its paths are {paths.outline(root)}.")
    if any(each is None for each in found.items):
        raise Unreadable(reading_text.no_records())
    is_text = bool(found.items) and all(type(each) is str for each in found.items)
    if is_text and (form.lines or isinstance(walker.follow(root, steps), str)):
        return _in_text("\n".join(found.items), form, has_succeeded)
    if form.lines and found.items:
        raise Misfit(reading_text.not_text(), "Set records to the path of the text, or leave lines out.")
    return Listing(_under_header(root, found, form.header, walker))


def _under_header(root: Any, found: Records, header: Path | bool, walker: Walker) -> Records:
    if header is False or not found.items:
        return found
    if isinstance(header, Path):
        names, rows = walker.follow(root, _inside(root, header)), found.items
    else:
        names, *rows = found.items
    if all(type(each) is dict for each in found.items):  # a table in text has been given its names
        return found
    try:
        named = tables.named(names, rows)
    except Unreadable as reason:
        raise Misfit(
            str(reason), "header is the path to a list of names, and records to a list of rows."
        ) from None
    return Records(named, found.holders[: len(named)])


def _in_text(text: str, form: ProofMap, has_succeeded: bool) -> Listing:
    lines = text_rows.lines_of(text)
    if not lines:
        return Listing(Records([], []))
    # "Fix error handling" is no failure where it is a dated record, or the output of a command that worked.
    begins_with_record = bool(form.lines and form.date and form.lines[0].match(" ".join(lines[0].split())))
    if not (begins_with_record or has_succeeded):
        text_rows.check_opening(lines[0])
    if text_rows.says_nothing(lines):
        return Listing(Records([], []))
    rows: list[dict[str, Any]] | None
    stray = None
    if form.lines:
        rows, stray = templates.read(form.lines, lines)
        if not rows:
            raise Misfit(reading_text.no_line_fits(), _TEMPLATE_HINT)
        rows = rows[1:] if form.header is True else rows
    elif (rows := tables.in_text(lines)) is None:
        raise Misfit(reading_text.no_table(), "Pass lines, a template of one record.")
    found = Walker().records(rows, ())
    assert found is not None
    return Listing(found, prose.is_partial(text), stray is not None)
