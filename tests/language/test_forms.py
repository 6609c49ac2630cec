"""Each plain form takes its own example."""

import pytest

from accountability_partner.language import clauses, forms, topics
from support.language import VOCABULARY, request

FORMS = {name: form for name, form in vars(forms).items() if isinstance(form, forms.Form)}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_form_fits_its_example_and_not_one_more_word(form):
    (clause,) = clauses.split(form.example, VOCABULARY)
    assert request(form.promise, form.example).find(form) == clause
    (longer,) = clauses.split(f"reportedly {form.example}", VOCABULARY)
    assert not form.fits(longer, topics.of(form.promise, VOCABULARY))
