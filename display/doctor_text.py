"""What works on this Hermes, in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from . import admin_text, wording


class Check(NamedTuple):
    works: bool | None  # None for a fact that is neither good nor bad
    subject: str
    text: str


_SIGNS = {True: "✓", False: "✗", None: "·"}


def not_ticking() -> Check:
    return Check(False, "Jobs", "they run only while `hermes gateway` does, and it does not seem to")


def no_guard() -> Check:
    return Check(False, "Guard", admin_text.no_hooks())


def reader_off() -> Check:
    return Check(None, "Reader", "off")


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
    if mendable := [admin_text.JOB_FAULTS[each] for each in faults if each in admin_text.JOB_FAULTS]:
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


_ASKS_INSTEAD = "I ask you about anything that is not put plainly"


def reader_keeps_failing(cause: object) -> str:
    return (
        f"⚠ The model that reads your messages keeps failing: {_cause(cause)}. Until it answers, "
        f"{_ASKS_INSTEAD}. /promises doctor tries it again."
    )


def reader_failed_trial(model: str, message: str) -> str:
    return (
        f"⚠ I tried {wording.code(model)} on a few test sentences, and it misread {wording.quoted(message)}. "
        f"So it does not read your messages, and {_ASKS_INSTEAD}. /promises doctor tries it again."
    )


def reader_is_down(cause: object) -> str:
    return f"{_cause(cause)}. Meanwhile {_ASKS_INSTEAD}"


def reader_is_on_trial(model: str, cause: object) -> str:
    return (
        f"{wording.code(model)} answers, but its trial is not over: {_cause(cause)}. Run this again to go on"
    )


def reader_answers(model: str, *, is_trusted: bool) -> str:
    return f"{wording.code(model)} answers" + (
        "" if is_trusted else f", but failed its trial, so {_ASKS_INSTEAD}"
    )


def _cause(error: object) -> str:
    return wording.safe(str(error), 200).rstrip(".")
