"""A partner that speaks first: goals, follow-ups, commitments, decisions and cards."""

from .archive import export_section, import_section
from .store import open_store
from .wiring import load

__all__ = ["export_section", "import_section", "load", "open_store"]
