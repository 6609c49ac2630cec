"""An answer in Chinese, which has no spaces, and whose yes and no are also "is" and "not"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..values.languages import HAN
from .vocabulary import Vocabulary

_VERDICTS = ("yes", "no", "skip", "resting", "did", "didnt", "missed", "failed", "clean", "slipped")


class Part(NamedTuple):
    role: str  # empty for what is not known
    text: str


def is_in(text: str) -> bool:
    return re.search(HAN, text) is not None


def stretches(reply: str) -> list[str]:
    """A space between two characters was typed on purpose: "不 是" is a no and a yes, and "不是" a no."""
    return re.split(rf"(?<={HAN})[^\S\n]+(?={HAN})", reply)


def words(parts: Sequence[Part], vocabulary: Vocabulary) -> Iterator[Part]:
    """Unknown characters side by side are one word. So is a sentence that only holds an answer's words."""
    has_had_a_number = False
    groups = [list(group) for _, group in groupby(parts, lambda part: is_in(part.text))]
    for run, following in pairwise([*groups, [Part("", "")]]):
        if not is_in(run[0].text):
            has_had_a_number |= any(part.text.isdigit() for part in run)
            yield from run
            continue
        # "不是3" is "it is not 3", but "1是2否" is a list.
        states_a_number = following[0].text[:1].isdigit() and not has_had_a_number
        if (states_a_number and run[-1].text in vocabulary["copula"] | vocabulary["alone"]) or any(
            _is_prose(*pair, vocabulary) for pair in pairwise(run)
        ):
            yield _unknown(run)
            continue
        for is_known, group in groupby(run, lambda part: bool(part.role)):
            alike = list(group)
            yield from alike if is_known else [_unknown(alike)]


def names(word: str, name: str) -> bool:
    """One character of a longer name is more likely a part of some other word."""
    return word == name or (len(word) > 1 and word in name)


def _unknown(parts: Sequence[Part]) -> Part:
    return Part("", "".join(part.text for part in parts))


def _is_prose(first: Part, second: Part, vocabulary: Vocabulary) -> bool:
    pair = {first.text, second.text}
    if first.text in ("今天", "今晚") and second.text in ("没", "没有"):  # "not today"
        return False
    if not pair.isdisjoint(vocabulary["alone"]):  # "还没", "不跳过"
        return True
    if first.role in _VERDICTS and second.role in _VERDICTS:  # "是不是", "是否完成"
        return not pair <= vocabulary["in_a_row"]
    # "是我", "我不是"
    return first.text in vocabulary["copula"] or (
        second.text in vocabulary["copula"] and first.role == "filler"
    )
