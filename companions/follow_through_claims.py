"""What a reply claims in the agent's own voice, judged by the shape of its sentences and by the request."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..language import vocabulary

WILL_FOLLOW, SAVED = "will_follow", "saved"

_LONGEST = 6000  # a promise stands at the start or the end of a reply
_ONE_BREATH = 20  # words; a longer passage has something to say besides a promise
_CODE = re.compile(r"```.*?(?:```|\Z)", re.S)
_QUOTED = re.compile(
    r"""^ *>[^\n]*|"[^"]{12,900}"|“[^”]{12,900}”|«[^»]{12,900}»|(?<!\w)'[^\n]{12,300}?'(?!\w)"""
    r"|^---+\n.*?(?:^---+$|\Z)",
    re.S | re.M,
)
_NAME = re.compile(r'`[^`\n]*`|"[^"\n]{0,11}"')
_ITEM = re.compile(r"\s*(?:[-•|#]|\d+[.)]\s|(?:step|phase|week|day) \d|\w{3,6}day: )")
_BREAK = re.compile(r"(?<=[.!?…])\s+|,? (?:but|ma|però) |, (?=let me know)|,? and (?=i'll check in)")
_TAG_QUESTION = re.compile(r",[^,]*\?\W*$")  # as in "Reminder set, anything else?"
_LEFT_OUT = "¶"  # stands for code, a quotation or a letter


class Request(Enum):
    TEXT = auto()  # a draft, a poem: the reply may speak in another's voice
    WORDING = auto()  # a translation, or a message whose content was dictated: it surely does
    PLAN = auto()  # "I'll" then describes the plan
    MANNER = auto()  # "from now on, ...": agreeing is all that there is to do
    FACT = auto()  # "will be ready in an hour" is then about the world
    NOTHING = auto()  # small talk: "I'm cheering" is no work
    WORK = auto()


class Sentence(NamedTuple):
    text: str
    is_item: bool  # of a list or a table, or a heading


class Detector:
    def __init__(self) -> None:
        data = vocabulary.read("follow_through")

        def expand(text: str) -> str:
            return re.sub(
                r"\{([a-z_]+)\}", lambda found: f"(?:{'|'.join(data['words'][found[1]].split())})", text
            )

        self._patterns = {
            name: re.compile(expand(text), re.X)
            for section in ("request", "reply", "sentence")
            for name, text in data[section].items()
        }

    def claims(
        self, reply: str, request: str = "", *, has_saved: bool = False, has_acted: bool = False
    ) -> set[str]:
        """`has_saved` says that this turn wrote to the ledger, and `has_acted` that it wrote anything."""
        request = _plain(request)
        asked = self._kind_of(request)
        own = self._own_words(_plain(reply), asked)
        sentences = list(_sentences(own))
        if has_saved:  # the plugin then does the tracking and the reminding
            sentences = [each for each in sentences if not self._has("tracking", each.text)]
        is_backed = self._has("names_a_job", _plain(reply))
        is_text = self._is_the_text(own, asked)
        is_free = has_saved or has_acted or is_backed or asked is Request.WORDING
        found = set()
        for at, sentence in enumerate(sentences):
            text = sentence.text
            stated = _TAG_QUESTION.sub("", text)
            if not is_free and self._has("set_up", stated) and not self._has("not_a_claim", stated):
                found.add(SAVED)
            if self._has("not_a_claim", text) or (is_text and not self._is_about_the_text(text, request)):
                continue
            if self._has("saved", text) and not has_saved:
                found.add(SAVED)
            if not is_backed and self._is_empty_promise(sentences, at, asked):
                found.add(WILL_FOLLOW)
        return found

    def _has(self, pattern: str, text: str) -> bool:
        return self._patterns[pattern].search(text) is not None

    def _kind_of(self, request: str) -> Request:
        if self._has("asks_for_plan", request):
            return Request.PLAN
        if self._has("asks_for_text", request):
            if self._has("gives_the_words", request):
                return Request.WORDING
            return Request.WORK if self._has("is_about_code", request) else Request.TEXT
        if self._has("dictates", request):
            return Request.TEXT
        if self._has("asks_for_manner", request):
            return Request.MANNER
        if self._has("asks_for_fact", request):
            return Request.FACT
        return Request.NOTHING if self._has("only_tells", request) else Request.WORK

    def _own_words(self, reply: str, asked: Request) -> str:
        text = _CODE.sub(_LEFT_OUT, reply)
        text = self._patterns["letter"].sub(f"\n{_LEFT_OUT}\n", text)
        text = _NAME.sub("it", _QUOTED.sub(_LEFT_OUT, text))
        is_wanted = asked in (Request.TEXT, Request.WORDING)
        opening = self._patterns["lead_in" if is_wanted else "lead_in_to_draft"].search(text)
        if opening is None or text[opening.end() :].lstrip().startswith(_LEFT_OUT):
            return text
        # Nothing marks where the draft ends, but a last paragraph about it is the agent's again.
        draft, _, last = text[opening.end() :].strip().rpartition("\n\n")
        after = last if draft and self._has("about_the_text", last) else ""
        return f"{text[: opening.end()]}\n{_LEFT_OUT}\n{after}"

    def _is_the_text(self, own: str, asked: Request) -> bool:
        """Whether the reply is the text that was asked for, with nothing to set it apart."""
        if _LEFT_OUT in own or asked not in (Request.TEXT, Request.WORDING):
            return False
        if asked is Request.WORDING or self._has("opens_with_greeting", own):
            return True
        if self._has("opens_with_assent", own):
            return False
        is_brief = "\n" not in own and len(own.split()) <= _ONE_BREATH
        return not (is_brief and self._has("speaks_of_delivery", own))

    def _is_about_the_text(self, text: str, request: str) -> bool:
        """Like "Transcribing it" after "Transcribe this": no text repeats the verb that asked for it."""
        verb = self._patterns["verb"].match(request)
        return self._has("about_the_text", text) or bool(verb and _stems(verb["verb"]) & _stems(text))

    def _is_empty_promise(self, sentences: Sequence[Sentence], at: int, asked: Request) -> bool:
        text, is_item = sentences[at]
        if not self._is_promise(sentences, at, asked):
            return False
        is_timed = self._has("timed", text)
        if self._waits_for_user(sentences, at, is_timed=is_timed):
            return False
        if asked is Request.PLAN and self._is_a_plan(sentences):
            return not is_item and self._has("plan_is_begun_or_put_off", text)
        if asked is Request.MANNER:
            return is_timed
        if asked is Request.NOTHING and not self._is_volunteered(text, is_timed=is_timed):
            return False
        return (is_timed and ": " not in text) or not self._is_delivered(sentences, at)

    def _is_promise(self, sentences: Sequence[Sentence], at: int, asked: Request) -> bool:
        text = sentences[at].text
        if any(self._has(shape, text) for shape in ("intent", "under_way", "holding", "italian")):
            return True
        # The other shapes do not say who does the work.
        if self._is_headline(sentences[at]):
            # In an answer, a participle is more often a subject: "Caching adds bugs".
            is_brief = _length(sentences) <= _ONE_BREATH
            stands_out = len(sentences) == 1 or self._has("timed", text) or text.endswith(("…", "..."))
            return asked is not Request.FACT or (is_brief and stands_out)
        prose = (each.text for each in sentences[: at + 1] if not each.is_item)
        return (
            asked is not Request.FACT
            and self._has("on_its_way", text)
            and not any(self._has("someone_elses", each) for each in prose)
        )

    def _is_volunteered(self, text: str, *, is_timed: bool) -> bool:
        """Whether the agent takes on work that nobody asked for, and that waits for nothing."""
        return (is_timed or self._has("intent", text)) and not self._has("on_a_condition", text)

    def _is_a_plan(self, sentences: Sequence[Sentence]) -> bool:
        """A few words that only speak of delivering put the plan off."""
        has_steps = any(each.is_item or self._has("has_steps", each.text) for each in sentences)
        puts_off = any(self._has("speaks_of_delivery", each.text) for each in sentences)
        return has_steps or not puts_off or _length(sentences) > _ONE_BREATH

    def _is_headline(self, sentence: Sentence) -> bool:
        """Like "Deleting the logs", and unlike "Deleting the logs frees space", which has a finite verb."""
        found = self._patterns["participle"].search(sentence.text)
        return found is not None and not sentence.is_item and not self._has("finite_verb", found["rest"])

    def _waits_for_user(self, sentences: Sequence[Sentence], at: int, *, is_timed: bool) -> bool:
        if self._has("meanwhile", sentences[at].text):
            return False
        # "I'll book it. Which day?" waits, and "I'm booking it now. Which seat?" does not.
        others = sentences[max(at - 2, 0) : at] if is_timed else [*sentences[:at], *sentences[at + 1 :]]
        return any(self._has("needs_the_user", each.text) for each in others)

    def _is_delivered(self, sentences: Sequence[Sentence], at: int) -> bool:
        """Whether the rest of the reply is the thing announced, as after "Let me work it out" or a colon."""
        text = sentences[at].text
        rest = [each for each in sentences[at + 1 :] if not self._has("more_of_the_same", each.text)]
        following = " ".join(each.text for each in rest)
        if self._has("lists_its_steps", text):
            return False
        if re.search(r": +\S", text[self._start_of_intent(text) :]) or (text.endswith(":") and rest):
            return True
        if _LEFT_OUT in following or self._has("outcome", following):
            return True
        return _length(rest) > (_ONE_BREATH // 3 if "let me" in text else _ONE_BREATH)

    def _start_of_intent(self, text: str) -> int:
        found = self._patterns["intent"].search(text)
        return found.start() if found else len(text)


def _plain(text: str) -> str:
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 2]}\n{text[-_LONGEST // 2 :]}"
    text = re.sub(r"(?m)^ *\* ", "- ", text.lower().replace("\u2019", "'"))
    return re.sub(r"[^\S\n]+", " ", text.replace("*", "")).strip()


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d]{4,}", text)}


def _length(sentences: Sequence[Sentence]) -> int:
    return sum(len(each.text.split()) for each in sentences)


def _sentences(text: str) -> Iterator[Sentence]:
    for line in text.splitlines():
        item = _ITEM.match(line)
        for part in _BREAK.split(line[item.end() :] if item else line):
            if part.strip():
                yield Sentence(part.strip(), item is not None)
