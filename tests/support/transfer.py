"""Imports and exports as the owner types them."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from accountability_partner.core.score import History
from accountability_partner.values.periods import DAY, Span

_LETTERS = {"kept": "K", "missed": "M", "off": "O"}


def load(world, content, options=""):
    """Says yes if it is asked, and gives both replies."""
    said = send(world, content, options)
    return f"{said}\n{world.type('/promises answer yes')}" if said.endswith("(yes/no)") else said


def send(world, content, options=""):
    path = content if isinstance(content, Path) else world.home / "in.dat"
    if path is not content:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return world.type(f"/promises import {path} {options}")


def exported(world, kind):
    assert "Written to" in world.type(f"/promises export {kind}")
    return world.app.host.outbox() / f"promises.{kind}"


def stored(world):
    """Each promise with its entries, but for what a restore is meant to change."""
    ledger = world.app.ledger()
    return [
        (replace(promise, lock=None, stakes_from=None), ledger.entries(promise.id))
        for promise in ledger.promises()
    ]


def marks(world):
    """By name in lower case, the days from first entry to last: Kept, Missed, Off, or a dot."""
    ledger, found = world.app.ledger(), {}
    for promise in ledger.promises():
        history = History(promise, ledger.entries(promise.id), date.max - 9 * DAY)
        days = Span(min(history.logs), max(history.logs)).days() if history.logs else ()
        found[promise.what.lower()] = "".join(_LETTERS.get(history.mark(day), ".") for day in days)
    return found


def _dates(spell):
    return lambda text: re.sub(r"\d{4}-\d\d-\d\d", lambda found: spell(date.fromisoformat(found[0])), text)


_WAYS = {
    "clean": str,
    "semicolons": lambda text: "\ufeff" + text.replace(",", ";").replace("\n", "\r\n"),
    "tabs and capitals": lambda text: text.replace(",", "\t").upper(),
    "title and empty rows": lambda text: "My habits,,\n\n" + text.replace("\n", "\n,,\n"),
    "pasted from a chat": lambda text: f"```csv\n{text.strip()}\n```\n",
    "day first": _dates(lambda day: f"{day:%d.%m.%y}"),
    "in words": _dates(lambda day: f"{day:%a %d %b %Y}"),
    "serial numbers": _dates(lambda day: str((day - date(1899, 12, 30)).days)),
}


def saved_in_other_ways(*texts):
    """Runs a test on each CSV as people save it. Its dates are ISO, and past the 12th of their month."""
    cases = [
        pytest.param(save(text), id=f"{n} {way}")
        for n, text in enumerate(texts)
        for way, save in _WAYS.items()
    ]
    return pytest.mark.parametrize("content", cases)
