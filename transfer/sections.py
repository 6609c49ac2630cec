"""How a companion or another feature travels in the JSON export. Each joins `App.sections` by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from ..flows.context import Context


class Arrival(NamedTuple):
    """What an import would add. Nothing is saved until the whole file has passed, nor in a preview."""

    what: str  # for the owner, as in "3 goals and 2 follow-ups"
    save: Callable[[], None]  # runs in the ledger's transaction, once the promises are in


class Section(Protocol):
    def export_section(self, context: Context) -> object | None:
        """Any value that `codec.dump` takes, or None if there is nothing to export."""

    def import_section(self, context: Context, text: str) -> Arrival | None:
        """Reads that value's JSON and writes nothing. None if all of it is already here.

        Promises keep their ids. It raises `Refused`, or the `ValidationError` of `codec.load`.
        """


Sections = Mapping[str, Section]
