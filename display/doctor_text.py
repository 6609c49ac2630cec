"""What works on this Hermes, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from . import upkeep_text, wording


class Check(NamedTuple):
    works: bool | None  # None for a fact that is neither good nor bad
    subject: str
    text: str


NOT_TICKING = Check(False, "Jobs", "they run only while `hermes gateway` does, and it does not seem to")
NO_GUARD = Check(False, "Guard", upkeep_text.NO_HOOKS)
READER_OFF = Check(None, "Reader", "off")

_SIGNS = {True: "✓", False: "✗", None: "·"}


def page(checks: Sequence[Check], problems: Sequence[str]) -> str:
    lines = [f"{_SIGNS[each.works]} {each.subject}: {each.text.rstrip('.')}" for each in checks]
    return wording.fit([*lines, *(f"⚠ {problem}" for problem in problems)])


def hermes(version: str) -> Check:
    return Check(None, "Hermes", wording.safe(version, 40))


def ledger(promises: int) -> Check:
    return Check(True, "Ledger", wording.count(promises, "promise"))


def no_ledger(reason: object) -> Check:
    return Check(False, "Ledger", str(reason))


def no_jobs(*, from_gallery: int) -> Check:
    if from_gallery:
        return Check(None, "Jobs", f"{from_gallery} that the agent runs, and none from /promises setup")
    return Check(False, "Jobs", "none. Type /promises setup where you want your check-ins")


def job(title: str, when: str, faults: Sequence[str], error: str | None) -> Check:
    if mendable := [upkeep_text.JOB_FAULTS[each] for each in faults if each in upkeep_text.JOB_FAULTS]:
        return Check(False, title, f"{mendable[0]}. /promises setup puts that right")
    if error:
        return Check(False, title, f"its last run failed: {wording.safe(error, 200)}")
    return Check(True, title, when)


def messages(deliver: str | None) -> Check:
    return Check(
        None, "Messages go to", "Hermes's home channel" if deliver is None else wording.code(deliver)
    )


def buttons(is_telegram: bool, is_served: bool) -> Check:
    if is_served:
        return Check(True, "Buttons", "on")
    if is_telegram:
        return Check(False, "Buttons", "the gateway is not sending them, so type your answers")
    return Check(None, "Buttons", "only on Telegram, so type your answers")


def guard(tools: Sequence[str]) -> Check:
    names = ", ".join(map(wording.code, tools))
    return Check(True, "Guard", f"watches {names}" if tools else "no stake has a tool yet")
