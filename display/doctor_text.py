"""What works on this Hermes, and why a model gave no answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..values import languages
from . import admin_text, catalogue, job_text, wording
from .catalogue import _, ngettext, pgettext

# The name of a model that Hermes does not name. Its trial is stored under it, so it is worded only here.
MAIN_MODEL = "the main model"


class Check(NamedTuple):
    works: bool | None  # None for a fact that is neither good nor bad
    subject: str
    text: str


_SIGNS = {True: "✓", False: "✗", None: "·"}


def page(checks: Sequence[Check], problems: Sequence[str]) -> str:
    lines = [f"{_SIGNS[each.works]} {wording.labelled(each.subject, each.text)}" for each in checks]
    return wording.fit([*lines, *(f"⚠ {problem}" for problem in problems)])


def hermes(version: str | None) -> Check:
    return Check(None, "Hermes", wording.safe(version, 40) if version else _("of an unknown version"))


def language() -> Check:
    _in_english, in_itself = languages.NAMES[catalogue.language()]
    return Check(None, pgettext("doctor", "Language"), in_itself)


def ledger(promises: int) -> Check:
    return _ledger(True, ngettext("{count} promise", "{count} promises", promises))


def no_ledger(reason: object) -> Check:
    return _ledger(False, str(reason))


def _ledger(works: bool, text: str) -> Check:
    # Translators: the file that holds the promises.
    return Check(works, pgettext("doctor", "Ledger"), text)


def not_ticking() -> Check:
    # Translators: follows "Jobs: ".
    return _jobs(False, _("they run only while `hermes gateway` does, and it does not seem to"))


def no_jobs(*, from_gallery: int) -> Check:
    if not from_gallery:
        # Translators: follows "Jobs: ".
        return _jobs(False, _("none. Type /promises setup where you want your check-ins"))
    # Translators: follows "Jobs: ".
    text = ngettext(
        "{count} that the agent runs, and none from /promises setup",
        "{count} that the agent runs, and none from /promises setup",
        from_gallery,
    )
    return _jobs(None, text)


def _jobs(works: bool | None, text: str) -> Check:
    # Translators: scheduled jobs, such as the nightly check-in.
    return Check(works, pgettext("doctor", "Jobs"), text)


def job(title: str, when: str, faults: Sequence[str], error: str | None) -> Check:
    if fault := next(filter(None, map(job_text.mendable, faults)), None):
        # Translators: {fault} is a message of the context "fault of a job".
        return Check(False, title, _("{fault}. /promises setup puts that right", fault=fault))
    if error:
        # Translators: follows a job's title and a colon.
        return Check(False, title, _("its last run failed: {error}", error=wording.safe(error, 200)))
    return Check(True, title, when)


def messages(deliver: str | None) -> Check:
    where = _("Hermes's home channel") if deliver is None else wording.code(deliver)
    return Check(None, pgettext("doctor", "Messages go to"), where)


def buttons(is_telegram: bool, is_served: bool) -> Check:
    subject = pgettext("doctor", "Buttons")
    if is_served:
        return Check(True, subject, pgettext("the buttons are", "on"))
    if is_telegram:
        # Translators: follows "Buttons: ".
        return Check(False, subject, _("the gateway is not sending them, so type your answers"))
    return Check(None, subject, _("only on Telegram, so type your answers"))


def guard(tools: Sequence[str]) -> Check:
    if not tools:
        return _guard(True, _("no stake has a tool yet"))
    # Translators: follows "Guard: ".
    return _guard(True, _("watches {tools}", tools=wording.listed(map(wording.code, tools))))


def no_guard() -> Check:
    return _guard(False, admin_text.no_hooks())


def _guard(works: bool, text: str) -> Check:
    # Translators: the part that stops the agent from paying what is not owed.
    return Check(works, pgettext("doctor", "Guard"), text)


# The reader


def reader_off() -> Check:
    return _reader(None, pgettext("the reader is", "off"))


def reader_is_down(cause: object) -> Check:
    text = _("{cause}. Meanwhile I ask you about anything that is not put plainly", cause=_cause(cause))
    return _reader(False, text)


def reader_is_on_trial(model: str, cause: object) -> Check:
    # Translators: the trial is a few test sentences that each model has to read right.
    text = _(
        "{model} answers, but its trial is not over: {cause}. Run this again to go on",
        model=_model(model),
        cause=_cause(cause),
    )
    return _reader(False, text)


def reader_answers(model: str, *, is_trusted: bool) -> Check:
    if is_trusted:
        return _reader(True, _("{model} answers", model=_model(model)))
    text = _(
        "{model} answers, but failed its trial, so I ask you about anything that is not put plainly",
        model=_model(model),
    )
    return _reader(False, text)


def _reader(works: bool | None, text: str) -> Check:
    # Translators: the model that reads the owner's messages.
    return Check(works, pgettext("doctor", "Reader"), text)


def reader_keeps_failing(cause: object) -> str:
    return _(
        "⚠ The model that reads your messages keeps failing: {cause}. Until it answers, "
        "I ask you about anything that is not put plainly. /promises doctor tries it again.",
        cause=_cause(cause),
    )


def reader_failed_trial(model: str, message: str) -> str:
    return _(
        "⚠ I tried {model} on a few test sentences, and it misread {quote}. So it does not read your "
        "messages, and I ask you about anything that is not put plainly. /promises doctor tries it again.",
        model=_model(model),
        quote=wording.quoted(message),
    )


def _model(name: str) -> str:
    return wording.code(_("the main model") if name == MAIN_MODEL else name)


def _cause(error: object) -> str:
    """A provider's own error may end in a full stop."""
    return wording.safe(str(error), 200).rstrip(".")


# Why a model gave no answer


def out_of_shape() -> str:
    return pgettext("why a model failed", "its answer was not in the form that was asked for")


def too_slow(seconds: int) -> str:
    return ngettext("no answer in {count} second", "no answer in {count} seconds", seconds)


def model_not_allowed(model: str, config_key: str) -> str:
    return pgettext(
        "why a model failed", "Hermes's {setting} does not allow {model}", setting=config_key, model=model
    )


def provider_unknown() -> str:
    return pgettext("why a model failed", "this Hermes does not say which provider you chose")


def address_ignored() -> str:
    return pgettext("why a model failed", "Hermes's client for it ignores the address that you have set")
