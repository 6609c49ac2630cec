"""Whether the owner's message holds each field of a write. The reader checks only its name and its day."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta

from ...core.planner.items import Commitment, Decision, Goal, Item, Timed
from ...core.planner.notices import Edit
from ...flows.context import Context
from ...language import names
from . import goals, time_words
from .time_words import When

_MOST_WORDS = 120  # of a message, in which a time is looked for
_SAME_TIME = timedelta(minutes=2)
_DAWN = time(7)  # a bare "5:30" before it may well be the afternoon's
_OWED_BY = (
    r"(?i)\b{0}(?:['\u2019]ll|\s+(?:\w+\s+)?(?:owes|will|promised|said|needs\s+to|has\s+to|is\s+\w+))\b"
    r"|\bwaiting\s+(?:on|for)\s+(?:my\s+|the\s+|.{{1,60}}\bfrom\s+)?{0}\b"
)
_OWES = re.compile(
    r"(?i)\b(?:I|we)(?:['\u2019]ll|\s+(?:\w+\s+)?(?:owe|promised?|will|must|(?:need|have)\s+to))\b|\bfrom\s+me\b"
)
_IS_OWED = re.compile(r"(?i)\b(?:owes?|promised)\s+(?:me|us)\b")
_HINTS_AT_AN_HOUR = re.compile(r"(?i)\b(?:at|after|before|around|until)\b|@")
_STATUS = {"paused": r"(?i)\b(paus|on hold)", "open": r"(?i)\b(resum|reopen|unpaus|again\b)"}


def holds(context: Context, edit: Edit, *, is_new: bool = False) -> bool:
    """Of a new item, all fields. Of a change, those that it changes."""
    return all(_checks(context, context.words or "", None if is_new else edit.before, edit))


def holds_what_is_owed(context: Context, what: str, when: When, goal: int | None) -> bool:
    """By the owner. The ledger checks its name and its day."""
    words = context.words or ""
    is_theirs = _OWES.search(words) is not None and not _IS_OWED.search(words)
    said = list(_times(context, words))
    is_timed = _is_timed(context, words, said, when.moment, what) and when.has_clock == _has_an_hour(said)
    return is_theirs and is_timed and _names_goal(context, goal)


def _names_goal(context: Context, id: int | None) -> bool:
    goal = goals.find(context, id)
    return goal is None or names.is_closest(goal.text, (), context.words or "")


def _checks(context: Context, words: str, before: Item | None, edit: Edit) -> Iterator[bool]:
    after = edit.after

    def is_new(field: str) -> bool:
        return before is None or getattr(before, field) != getattr(after, field)

    yield not is_new("text") or _is_said(after.text, words)
    yield not is_new("goal") or _names_goal(context, after.goal)
    yield edit.attached is None or names.is_closest(edit.attached.what, (), words)
    yield edit.follow_up is None or any(_is_near(each, edit.follow_up) for each in _times(context, words))
    if isinstance(after, Goal | Decision) and is_new("reason"):
        yield _is_said(after.reason, words)
    if isinstance(after, Goal) and before is None:
        yield after.status == "open" and re.search(rf"(?i)\b{after.horizon}\b", words) is not None
    elif isinstance(after, Goal) and is_new("status") and after.status in _STATUS:
        yield re.search(_STATUS[after.status], words) is not None
    # A revised decision gets its next review by itself.
    if (
        isinstance(after, Timed)
        and is_new("due")
        and not (before and isinstance(after, Decision) and is_new("text"))
    ):
        said = list(_times(context, words))
        yield _is_timed(context, words, said, after.due, after.text)
        yield not isinstance(after, Commitment) or after.is_whole_day != _has_an_hour(said)
    if isinstance(after, Commitment) and is_new("who"):
        yield re.search(_OWED_BY.format(re.escape(after.who)), words) is not None and not _OWES.search(words)


def _is_said(text: str, words: str) -> bool:
    return names.is_mentioned(text, words) and names.numbers(text) <= names.numbers(words)


def _is_timed(context: Context, words: str, said: list[When], moment: datetime, text: str) -> bool:
    """The reader has checked the day, which may stand apart from the hour."""
    zone = context.calendar.zone
    clock = moment.astimezone(zone).time().replace(second=0, microsecond=0)
    if hours := [each for each in said if each.has_clock]:
        is_same = all(
            _is_near(each, moment) or each.moment.astimezone(zone).time() == clock for each in hours
        )
        return is_same and (clock >= _DAWN or not re.search(r"(?i)\d[:.]\d\d\b(?! ?[ap])", words))
    may_have_an_hour = _HINTS_AT_AN_HOUR.search(words) or names.numbers(words) - names.numbers(text)
    is_relative = re.search(r"(?i)\bin\s+\S+\s+(day|week|month)", words)
    return any(_is_near(each, moment) for each in said) and bool(is_relative or not may_have_an_hour)


def _is_near(said: When, moment: datetime) -> bool:
    return abs(said.moment - moment) < _SAME_TIME


def _has_an_hour(said: list[When]) -> bool:
    return any(each.has_clock for each in said)


def _times(context: Context, message: str) -> Iterator[When]:
    """Each longest run of words that is a time."""
    message = re.sub(r"(?i)\b([ap])\.m\.", r"\1m", message)
    words, at = [word.strip("?;()@") for word in message.split()[:_MOST_WORDS]], 0
    while at < len(words):
        size = 1
        for length in range(time_words.LONGEST, 0, -1):
            if when := time_words.read(context, " ".join(words[at : at + length])):
                size = length
                yield when
                break
        at += size
