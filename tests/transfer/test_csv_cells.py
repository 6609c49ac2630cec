"""Numbers in the cells of a CSV."""

from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accountability_partner.transfer import csv_cells
from accountability_partner.values import amounts


@settings(derandomize=True)
@given(st.builds(Decimal.scaleb, st.integers(0, 10**12 - 1).map(Decimal), st.integers(-14, 0)))
@example(Decimal("1.75"))
@example(Decimal("5.25"))
@example(Decimal("8.125"))
def test_each_amount_that_we_write_is_read_back(value):
    assert csv_cells.point_amount(amounts.plain(value)) == value


def test_our_amounts_through_a_spreadsheet_with_decimal_commas():
    assert csv_cells.point_amount("1,75") == Decimal("1.75")
    with pytest.raises(ValueError, match=r"write 1125 or 1\.125"):
        csv_cells.point_amount("1,125")
