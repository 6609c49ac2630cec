"""Files that are sent to a chat."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..core.speakers import Role, Speaker
from ..display import admin_text, command_refusals
from ..display.heatmap import Panel
from ..hermes import chats
from ..storage.database import new_file
from .app import App

MOST_PICTURES = 3


def save(app: App, name: str, content: bytes) -> Path:
    path = app.host.outbox() / name
    try:
        with new_file(path) as scratch:
            scratch.write_bytes(content)
    except OSError as error:
        raise command_refusals.file_not_written(error) from error
    return path


def attachment(path: Path) -> str:
    return f'MEDIA:"{path}"' if " " in str(path) else f"MEDIA:{path}"


def chart(app: App, panels: Sequence[Panel], id: int | None, chat: str, speaker: Speaker) -> str:
    """The lines that attach the chart's pages or, where the chat takes no picture, say where they are."""
    from ..display import heatmap_png

    shown = panels[: MOST_PICTURES * heatmap_png.PER_PAGE]
    lines = [admin_text.more_charts(len(panels) - len(shown))] if len(shown) < len(panels) else []
    if titles := heatmap_png.undrawable(shown):
        lines.append(admin_text.undrawn(titles))
    for number, page in enumerate(heatmap_png.draw(shown), 1):
        path = save(app, f"chart-{id or 'all'}-{number}.png", page)
        is_sent = chats.takes_pictures(chat, from_job=speaker.role is Role.JOB)
        lines.append(attachment(path) if is_sent else admin_text.chart_is_at(str(path)))
    return "\n".join(lines)
