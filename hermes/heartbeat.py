"""A file by which the gateway tells other processes that it is delivering the plugin's queue."""

from __future__ import annotations

import re
import time
from pathlib import Path

from ..storage.database import new_file
from .host import Host

EVERY, LASTS = 10, 30  # seconds

_CHAT = re.compile(r"telegram:-?[0-9]+(:[0-9]+)?")


def beat(host: Host, bot: str) -> None:
    with new_file(_file(host)) as scratch:
        scratch.write_text(f"{time.time()} {bot}", encoding="utf-8")


def stop(host: Host) -> None:
    _file(host).unlink(missing_ok=True)


def bot(host: Host) -> str | None:
    """The Telegram bot's name, if it is running."""
    try:
        at, name = _file(host).read_text(encoding="utf-8").split()
        return name if abs(time.time() - float(at)) < LASTS else None
    except (OSError, ValueError):
        return None


def serves(host: Host, chat: str) -> bool:
    return _CHAT.fullmatch(chat) is not None and bot(host) is not None


def _file(host: Host) -> Path:
    return host.data_folder() / "telegram.alive"
