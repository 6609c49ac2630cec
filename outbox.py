"""Files that are sent to a chat."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .app import App
from .database import new_file
from .grids import Panel


def save(app: App, name: str, content: bytes) -> Path:
    path = app.host.outbox() / name
    with new_file(path) as scratch:
        scratch.write_bytes(content)
    return path


def attachment(path: Path) -> str:
    return f'MEDIA:"{path}"' if " " in str(path) else f"MEDIA:{path}"


def chart(app: App, panels: Sequence[Panel], id: int | None) -> str:
    """The lines that attach the chart's pages."""
    from . import chart  # it imports Pillow

    pages = chart.draw(panels)
    names = (f"chart-{id or 'all'}-{number}.png" for number in range(1, len(pages) + 1))
    return "\n".join(attachment(save(app, name, page)) for name, page in zip(names, pages, strict=True))
