"""The words that make a name a promise to go without: "No alcohol", "Sin azúcar"."""

from __future__ import annotations

import re

_BY_LANGUAGE = {
    "en": "no not dont never quit stop avoid avoided zero without",
    "es": "sin dejar nada",
    "de": "kein keine keinen nicht ohne",
    "fr": "pas ne sans arreter arrêter",
    "it": "non niente senza smettere",
    "pt": "nao não sem parar",
}
WORDS = frozenset(word for words in _BY_LANGUAGE.values() for word in words.split())
# Chinese has no spaces. 不断 is "without pause", and 不少于 "at least".
_CHINESE = re.compile(r"\W*(?:不(?![断停间少低迟晚])|戒|别|禁止|停止)")


def begins_with_one(name: str) -> bool:
    words = re.findall(r"[\w-]+", re.sub("['\u2019]", "", name.casefold()))
    return bool(words) and (words[0] in WORDS or _CHINESE.match(name) is not None)
