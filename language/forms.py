"""The plain forms: the few ways of saying a thing that need no model to be understood.

A pattern is a regular expression over kinds of word. A kind is a set in `vocabulary/en.toml`, or:

    number   any number              topic   a word of the promise's name
    deed     a word of its name in the past tense        any     any word

A clause fits only if every one of its words does. So an unknown word costs a request to the reader, and
never makes a wrong entry.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from ..values import amounts
from . import clauses
from .clauses import Clause
from .topics import Topic

_MOST_WORDS = 24


@dataclass(frozen=True)
class Form:
    promise: str  # the example is about a promise of this name
    example: str
    pattern: str

    def fits(self, clause: Clause, topic: Topic) -> bool:
        if len(clause.words) > _MOST_WORDS:
            return False
        return bool(_compiled(self.pattern).fullmatch("".join(_kinds(word, topic) for word in clause.words)))


_I = "(speaker | aside | day)*"
_NAME = "(link | praise | number | unit | sign)* topic (topic | link | number | unit | session)*"
_LASTING = "for aside? number praise? unit"
_WHEN = f"(aside | day | done | occasion | {_LASTING} | beside link* (occasion | number))*"
# With a verb and its object both said, what follows can only be the setting. Not so after "ran".
_WHERE = f"{_WHEN} (place any+)?"

VERB = Form("Floss", "I flossed today", f"{_I} deed {_WHEN}")
VERB_AND_AMOUNT = Form("Run", "ran 5k", f"{_I} deed aside? sign? number (unit {_WHERE} | {_WHEN})")
VERB_AND_OBJECT = Form("Walk the dog", "walked the dog in the rain", f"{_I} deed {_NAME} {_WHERE}")
DID_IT = Form("Gym", "went to the gym after work", f"{_I} did {_NAME} {_WHERE}")
IT_IS_DONE = Form("Yoga", "yoga done", f"{_I} mark? {_NAME} is? aside* (done | deed) (to topic)? {_WHEN}")
COUNT = Form("10k steps", "11,482 steps today", f"{_I} number topic day*")
DID_NOT = Form(
    "Gym", "didn't go to the gym", f"{_I} (didnt | skipped) (the | to | do)* topic+ (aside | day)*"
)
NONE_TODAY = Form("No sugar", "no sugar today", f"{_I} none topic+ day+ aside*")
WENT_WITHOUT = Form(
    "No sugar",
    "didn't eat any sugar",
    f"{_I} (didnt | havent | avoided) consume? anyof? topic+ (aside | day)*",
)
GAVE_IN = Form("No pizza", "ordered a pizza", f"{_I} (deed number? | (deed | consumed) {_NAME}) {_WHERE}")

# The schedule and the stake are taken out of a clause before it is matched.
_PLEASE = "(speaker | aside | please | want)*"
_HABIT = f"(abstain consume?)? {_NAME} (day | occasion | aside)*"
I_WILL = Form(
    "Swim", "I'll swim twice a week", f"{_PLEASE} (commit+ | speaker will) (speaker | to | link)* {_HABIT}"
)
NOTE = Form("Gym", "gym 3x a week", f"aside* {_HABIT}")
DROP = Form(
    "Gym", "drop the gym one", f"{_PLEASE} drop the? abstain? topic (topic | link | number)* promise? aside*"
)
LOCK_IT = Form("Gym", "lock it in until July", f"{_PLEASE} lockit any*")
LOCK = Form(
    "Gym",
    "lock in my gym promise",
    f"{_PLEASE} lock in? the? abstain? {_NAME} promise? in? aside* (until any+)?",
)

KEPT = (VERB, VERB_AND_AMOUNT, VERB_AND_OBJECT, DID_IT, IT_IS_DONE, COUNT)
MISSED = (DID_NOT, NONE_TODAY)
ABSTAINED = (WENT_WITHOUT, NONE_TODAY)


def _kinds(word: str, topic: Topic) -> str:
    vocabulary = topic.vocabulary
    kinds = ["any", *vocabulary.kinds.get(word, ())]
    if clauses.stem(word, vocabulary) in topic.words:
        kinds += ["topic", "deed"] if clauses.is_past(word, vocabulary) else ["topic"]
    if amounts.parse(word) is not None:
        kinds.append("number")
    return f"<{' '.join(kinds)}>"


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    words = re.sub("[a-z]+", lambda kind: rf"(?:<(?=[^>]*\b{kind[0]}\b)[^>]*>)", pattern)
    return re.compile(words, re.VERBOSE)
