"""Settings in words: the list, a change, and a value that cannot be used."""

from __future__ import annotations

from collections.abc import Mapping
from typing import assert_never

from ..core.settings import AUTO, Held, Settings, Takes, Unreadable
from ..errors import Refused
from ..values import languages
from . import wording
from .catalogue import _, pgettext


def page(values: Mapping[str, str], chosen: Settings) -> str:
    shown = [f"`{name}` {wording.safe(value)}" for name, value in values.items()]
    hint = _("Change one like this: {command}", command="`/promises set checkin_at 21:30`")
    return "\n".join([*problems(chosen), *shown, hint])


def saved(name: str, value: str, *, moved_jobs: bool, needs_restart: bool) -> str:
    if name == "language" and value != AUTO:
        return language_is_now()
    notes = [_("`{setting}` is now {value}.", setting=name, value=wording.safe(value))]
    if moved_jobs:
        # Translators: the scheduled jobs now go by the setting that was just changed.
        notes.append(_("The jobs follow it."))
    if name == "week_starts":
        notes.append(_("A weekly promise finishes its running week first."))
    if needs_restart:
        notes.append(_("Restart Hermes for it to take effect."))
    return wording.sentences(*notes)


def language_is_now() -> str:
    # Translators: name your own language in place of English.
    return _("From now on I write to you in English.")


def refused(value: Unreadable) -> Refused:
    return Refused(_cannot_be(value))


def problems(chosen: Settings) -> tuple[str, ...]:
    return tuple(map(_problem, chosen.problems))


def _problem(problem: Unreadable | Held) -> str:
    if isinstance(problem, Held):
        stays = _(
            "`{setting}` was changed in Hermes's config, but stays {value}.",
            setting=problem.name,
            value=wording.safe(problem.value),
        )
        return wording.sentences(stays, problem.reason)
    command = f"`/promises set {problem.name} <value>`"
    return wording.sentences(_cannot_be(problem), _("Fix it with {command}.", command=command))


def _cannot_be(value: Unreadable) -> str:
    # Translators: {allowed} is a message of the context "a setting takes". It may follow a colon.
    return _(
        "{setting} cannot be '{value}': it takes {allowed}.",
        setting=value.name,
        value=value.text[:40],
        allowed=_allowed(value.takes),
    )


def _allowed(takes: Takes) -> str:
    """What has to be typed in English goes through a slot."""
    match takes:
        case Takes.TIME:
            return pgettext("a setting takes", "a time such as 21:00")
        case Takes.MORNING_TIME:
            return pgettext("a setting takes", "a time from 00:00 to 11:59")
        case Takes.HOURS:
            return pgettext("a setting takes", "a range such as 22:00-07:00, or {none}", none="none")
        case Takes.DURATION:
            examples = wording.either(["30m", "2h", "3d"])
            return pgettext("a setting takes", "a length of time such as {examples}", examples=examples)
        case Takes.HOLD:
            return pgettext(
                "a setting takes", "a length of time from {least} to {most}", least="0m", most="3d"
            )
        case Takes.ZONE:
            return pgettext(
                "a setting takes", "a zone such as {example}, or {none}", example="Europe/Berlin", none="none"
            )
        case Takes.WEEKDAY:
            examples = wording.either(["monday", "sunday"])
            return pgettext("a setting takes", "a day such as {examples}", examples=examples)
        case Takes.SWITCH:
            return wording.either(["on", "off"])
        case Takes.COUNT:
            return pgettext("a setting takes", "a whole number from 1 to 99")
        case Takes.TARGET:
            examples = wording.either(["telegram", "discord:123456"])
            # Translators: a target is where messages are delivered.
            return pgettext(
                "a setting takes", "a target such as {examples}, or {none}", examples=examples, none="none"
            )
        case Takes.MODEL:
            return pgettext("a setting takes", "a model's name, or {none}", none="none")
        case Takes.LANGUAGE:
            codes = wording.listed(languages.NAMES)
            return pgettext("a setting takes", "{auto}, or one of {codes}", auto="auto", codes=codes)
        case Takes.CAP:
            return pgettext(
                "a setting takes",
                "a sum such as 100, one for each currency such as {example}, or {none}",
                example="50 USD, 5000 JPY",
                none="none",
            )
        case _:
            assert_never(takes)
