"""What a result says about itself: that it failed, that it is made up, or that there is more."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..display import reading_text
from ..values import units
from . import prose, results
from .results import Unreadable

# The values outside its lists, each under its own key in lower case and without separators.
Top = list[tuple[str, Any]]

_FAILED = {"error", "errors", "errorcode", "errormessage", "iserror", "exception"}
_SAMPLE = {"synthetic", "sample", "sandbox", "demo", "mock"}
_MORE = {"next", "nexttoken", "nextcursor", "nextpage", "nextpagetoken", "nextpagecursor", "more", "hasmore",
         "hasnextpage", "truncated", "incompleteresults", "moreavailable"}  # fmt: skip
_GAPS = {"partialfailures", "failures"}
_UNREAL = ("cancelled", "canceled", "deleted")
_NO_DATA = re.compile(r"(?i)\W*no[ _-]?data\b")


def top(value: Any) -> Top:
    return [("".join(results.key_words(key)), each) for key, each in _outside_lists(value)]


def check(value: Any, values: Top) -> None:
    """Raises `Unreadable` for an error or sample data."""
    for key, each in value.items() if isinstance(value, dict) else ():
        if each and "".join(results.key_words(key)) in _FAILED:
            said = " ".join(str(leaf) for _, leaf in results.leaves(each))
            raise Unreadable(reading_text.tool_said(said[:120]))
    for name, each in values:
        if name in _SAMPLE and each:
            raise Unreadable(reading_text.sample_data())
        if _is_error(name, each, is_terse=len(values) < 4):
            raise Unreadable(reading_text.tool_failed())


def has_gaps(values: Top) -> bool:
    """Whether a part failed to load."""
    return any(name in _GAPS and each for name, each in values)


def has_more(values: Top, lists: Mapping[str, int]) -> bool:
    """Whether a flag, a total, a page number or a limit shows that one of these lists is not whole."""
    if any(name in _MORE and is_set(each) for name, each in values):
        return True
    numbers = {name: number for name, each in values if (number := units.number(each)) is not None}
    longest = max(lists.values(), default=0)
    sizes = {f"total{name}": size for name, size in lists.items()}
    sizes |= dict.fromkeys(("totalcount", "totalresults"), longest)
    if numbers.keys() & {"page", "offset", "limit", "perpage", "pagesize"}:
        sizes["total"] = longest
    is_full = any(numbers.get(name) == longest for name in ("limit", "perpage", "pagesize"))
    return bool(longest) and (
        any(numbers.get(name, 0) > size for name, size in sizes.items())
        or numbers.get("totalpages", 0) > numbers.get("page", 1)
        or (is_full and not numbers.keys() & sizes.keys() and all(name not in _MORE for name, _ in values))
    )


def is_set(flag: Any) -> bool:
    return bool(flag) and str(flag).lower() not in ("false", "null", "none")


def is_unreal(record: Mapping[str, Any]) -> bool:
    """Whether it was cancelled or deleted."""
    status = record.get("status")
    return record.get("deleted") is True or (type(status) is str and status.lower() in _UNREAL)


def says_no_data(values: Iterable[Any]) -> bool:
    """Beside such a note, a 0 is no reading."""
    return any(type(each) is str and _NO_DATA.match(each) for each in values)


def _is_error(name: str, value: Any, *, is_terse: bool) -> bool:
    if name in ("success", "ok"):
        return value is False
    if name in ("error", "errorcode", "exitcode"):
        return is_set(value) and value != "0"
    if name in ("status", "statuscode"):
        is_word = str(value).lower() in ("error", "failed", "failure", "unauthorized")
        return is_word or 400 <= (units.number(value) or 0) < 600
    return name in ("message", "detail", "warning") and is_terse and prose.is_failure(str(value))


def _outside_lists(value: Any) -> Iterator[tuple[str, Any]]:
    for key, each in value.items() if isinstance(value, dict) else ():
        if key[:4].isdecimal():  # a mapping of days is a list too
            continue
        if isinstance(each, dict):
            yield from _outside_lists(each)
        elif not isinstance(each, list) or "".join(results.key_words(key)) in _GAPS:
            yield key, each
