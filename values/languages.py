"""The languages that the plugin speaks."""

from __future__ import annotations

import re

ENGLISH = "en"
# By its code, each one's name in English and in itself.
NAMES = {
    ENGLISH: ("English", "English"),
    "de": ("German", "Deutsch"),
    "es": ("Spanish", "Español"),
    "fr": ("French", "Français"),
    "it": ("Italian", "Italiano"),
    "pt": ("Portuguese", "Português"),
    "zh": ("Chinese", "中文"),
}
HAN = "[\u3400-\u9fff]"  # a pattern for one Chinese character


def named(text: str) -> str | None:
    """The code of "es", "pt-BR", "zh_CN.UTF-8", "German" or "Deutsch". None for any other language."""
    word = re.split(r"[-_.]", text.strip().casefold())[0]
    for code, names in NAMES.items():
        if word in (code, *(name.casefold() for name in names)):
            return code
    return None
