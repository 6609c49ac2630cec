"""What a promise's supporter and referee will see and can do, as the owner is asked to confirm it."""

from __future__ import annotations

from ..core import people
from ..core.terms import Terms
from . import wording


def parts(terms: Terms) -> list[str]:
    sees = "who sees its name, days and stake" if terms.stake else "who sees its name and days"
    found = [f"supporter: {wording.safe(terms.supporter, 40)}, {sees}"] if terms.supporter else []
    if terms.referee:
        paid = ", and is also paid by the stake" if people.is_paid_by_stake(terms.referee, terms) else ""
        found.append(f"referee: {wording.safe(terms.referee, 40)}, {sees}, and can make a day a miss{paid}")
    return found
