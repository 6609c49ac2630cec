"""Numbers as people type them."""

from decimal import Decimal

import pytest

from accountability_partner.values import amounts


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5,5", "5.5"),
        ("8,200", "8200"),
        ("1.234,5", "1234.5"),
        ("0.125", "0.125"),
        ("8.200", None),
        ("1e3", None),
        ("1,2,3", None),
    ],
)
def test_numbers(text, value):
    assert amounts.parse(text) == (value and Decimal(value))
