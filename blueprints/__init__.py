"""The two recurring jobs, defined once for both Hermes's gallery and `/promises setup`."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import NamedTuple


class Blueprint(NamedTuple):
    key: str
    title: str
    description: str
    time_setting: str
    weekly: bool
    prompt: str


def load() -> list[Blueprint]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return [Blueprint(file.stem, **tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]
