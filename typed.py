"""A command as it was typed, and the reading of its arguments."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .app import App
from .call import Call
from .errors import Refused
from .host import Sender


@dataclass(frozen=True)
class Typed:
    app: App
    call: Call
    sender: Sender
    rest: str  # what follows the subcommand
    whole: str

    def words(self, usage: str, least: int, most: int) -> list[str]:
        if not least <= len(words := self.rest.split()) <= most:
            raise Refused(f"Use it like this: `{self.whole.split()[0]} {usage}`")
        return words

    def choice(self, usage: str, default: str, *others: str) -> str:
        word = next(iter(self.words(usage, 0, 1)), default).lower()
        if word not in (default, *others):
            raise Refused(f"I do not know '{word[:40]}'. Use it like this: `{self.whole.split()[0]} {usage}`")
        return word

    def id(self, word: str) -> int:
        if not re.fullmatch("#?[0-9]{1,15}", word) or not int(word.lstrip("#")):
            raise Refused(f"'{word[:40]}' is not an id. {self.whole.split()[0]} shows the numbers.")
        return int(word.lstrip("#"))

    def one_id(self, usage: str) -> int:
        return self.id(self.words(usage, 1, 1)[0])
