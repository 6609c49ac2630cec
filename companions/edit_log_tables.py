"""The views of /edit-log, as aligned text."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ..display import wording
from ..flows.context import Context
from .edit_log_records import Edit

_UNITS = (("d", 86400), ("h", 3600), ("m", 60), ("s", 1))
_NO_TYPES = {"none": "(none)", "other": "(other)"}


def table(context: Context, edits: Sequence[Edit], view: str) -> str:
    if view == "recent":
        rows = _recent(context, edits)
    elif view == "types":
        rows = _by_type(context, edits)
    else:
        rows = _summary(context, edits, view)
    return wording.fit(_aligned(rows))


def _when(context: Context, edit: Edit) -> str:
    seconds = max(int((context.now - edit.at).total_seconds()), 0)
    unit, size = next((each for each in _UNITS if seconds >= each[1]), _UNITS[-1])
    return f"{seconds // size}{unit} ago"


def _types(edits: Sequence[Edit]) -> Counter[str]:
    return sum((Counter(each.files) for each in edits), Counter())


def _by_type(context: Context, edits: Sequence[Edit]) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = [("type", "files", "turns", "last")]
    for name, files in _types(edits).most_common():
        turns = [each for each in edits if name in each.files]
        rows.append((_NO_TYPES.get(name, name), files, len(turns), _when(context, turns[-1])))
    return rows


def _summary(context: Context, edits: Sequence[Edit], view: str) -> list[Sequence[object]]:
    keys: dict[str, Callable[[Edit], str]] = {
        "models": lambda edit: edit.model,
        "platforms": lambda edit: edit.platform,
        "days": lambda edit: str(context.calendar.day_of(edit.at)),
    }
    groups = defaultdict(list)
    for edit in reversed(edits):
        groups[keys[view](edit)].append(edit)
    rows: list[Sequence[object]] = [(view.removesuffix("s"), "turns", "files", "median", "top type", "last")]
    ordered = list(groups.items())  # newest first
    if view != "days":
        ordered.sort(key=lambda each: -len(each[1]))
    for name, group in ordered:
        sizes, types = [each.count for each in group], _types(group)
        top = max(types, key=types.__getitem__, default="")
        top = _NO_TYPES.get(top, top)
        rows.append(
            (name, len(group), sum(sizes), f"{statistics.median(sizes):g}", top, _when(context, group[0]))
        )
    return rows


def _recent(context: Context, edits: Sequence[Edit]) -> list[Sequence[object]]:
    rows = (
        (
            _when(context, each),
            each.model,
            each.platform,
            each.count,
            ", ".join(f"{n} {_NO_TYPES.get(name, name)}" for name, n in _types([each]).most_common()),
        )
        for each in reversed(edits)
    )
    return [("when", "model", "platform", "files", "types"), *rows]


def _aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[wording.safe(str(cell), 60) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
