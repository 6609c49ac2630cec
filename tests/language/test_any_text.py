"""What holds for every check of the owner's words, whatever the text."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accountability_partner import quotes
from accountability_partner.errors import Refused
from accountability_partner.language import answers, intents
from accountability_partner.language.slots import Slot
from support.language import VOCABULARY, adds, request, supports

KNOWN = sorted(
    {word for each in VOCABULARY.sets.values() for word in each}
    | {"gym", ",", ".", "?", "\n", ":", "2", "5,5"}
)


TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(KNOWN), max_size=12).map(" ".join))


@given(TEXTS, TEXTS)
def test_a_quote_that_is_absent_never_writes(before, after):
    message = f"{before} went to the gym, I'll go daily, drop the gym promise {after}"
    quote = "went to the gymnasium"
    assert not supports("Gym", message, quote=quote)
    assert not adds("Gym", message, quote)
    assert not intents.drops(request("Gym", message, quote))


@given(TEXTS, TEXTS)
def test_no_text_raises(message, what):
    assert {supports(what, message), supports(what, message, kept=False), adds(what, message)} <= {
        True,
        False,
    }
    assert {intents.drops(request(what, message)), intents.locks(request(what, message))} <= {True, False}
    try:
        answer = answers.parse(message, [Slot(what), Slot("Run", "km")], VOCABULARY)
    except Refused:
        answer = None
    assert answer is None or set(answer.values) <= {0, 1}


@pytest.mark.parametrize("unit", ["went to the gym, ", "a", "1,"])
def test_work_grows_linearly_up_to_a_megabyte(unit):
    """Counted in calls, which a busy machine cannot change. The benchmark has the seconds."""

    def calls(size):
        count, message = 0, unit * (size // len(unit))

        def profile(*_):
            nonlocal count
            count += 1

        sys.setprofile(profile)
        try:
            quotes.contains(message, "the gym")
            supports("Gym", message, quote="the gym")
            adds("Gym", message, "the gym")
            answers.parse(message, [Slot("Gym")], VOCABULARY)
        finally:
            sys.setprofile(None)
        return count

    assert calls(1_000_000) <= 10.5 * calls(100_000)
