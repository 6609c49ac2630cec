"""What the edit log keeps of a turn: counts by type, and no path."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

# Any other name, or a long suffix, could give away what a file is about.
_KNOWN_NAMES = (
    "Makefile", "Dockerfile", "Containerfile", "Justfile", "Gemfile", "Rakefile", "Procfile", "Jenkinsfile",
    "Vagrantfile", ".env", ".gitignore", ".gitattributes", ".dockerignore", ".editorconfig",
)  # fmt: skip
_KNOWN_SUFFIXES = (
    ".graphql",
    ".graphqls",
    ".markdown",
    ".properties",
    ".mustache",
    ".storyboard",
    ".geojson",
)


@dataclass(frozen=True)
class Edit:
    at: datetime
    model: str
    platform: str
    conversation: str
    files: dict[str, int]  # by type

    @property
    def count(self) -> int:
        return sum(self.files.values())


def type_of(path: str) -> str:
    name, suffix = PurePath(path).name.lower(), PurePath(path).suffix.lower()
    for known in _KNOWN_NAMES:
        # .env.local is a .env file, but makefile.py is Python.
        if name == known.lower() or (known.startswith(".") and name.startswith(f"{known}.")):
            return known
    if not suffix:
        return "none"
    return suffix if suffix in _KNOWN_SUFFIXES or re.fullmatch(r"\.[a-z0-9]{1,6}", suffix) else "other"
