"""Files that are sent to a chat."""

from __future__ import annotations

from pathlib import Path

from . import overview
from .app import App
from .call import Call
from .database import new_file


def save(app: App, name: str, content: bytes) -> Path:
    path = app.host.outbox() / name
    with new_file(path) as scratch:
        scratch.write_bytes(content)
    return path


def attachment(path: Path) -> str:
    return f'MEDIA:"{path}"' if " " in str(path) else f"MEDIA:{path}"


def chart(app: App, call: Call, id: int | None) -> str:
    """The lines that attach the chart's pages."""
    from . import chart  # it imports Pillow

    pages = chart.draw(overview.panels(call, id))
    names = (f"chart-{id or 'all'}-{number}.png" for number in range(1, len(pages) + 1))
    return "\n".join(attachment(save(app, name, page)) for name, page in zip(names, pages, strict=True))
