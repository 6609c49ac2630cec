"""Setup, accounts, files and faults in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from . import job_text, wording
from .catalogue import _, ngettext


@dataclass(frozen=True)
class Setup:
    deliver: str | None  # None for Hermes's home channel
    is_this_chat: bool
    zone: str | None
    times: Mapping[str, str]  # by each job's title
    faults: Sequence[tuple[str, str]]  # a job's title, and the name of its fault
    is_ticking: bool
    runs_hooks: bool
    has_no_chat: bool  # the owner began in a terminal, and has linked no account
    doubles: Sequence[str]  # other jobs that do the same
    problems: Sequence[str]


def broken() -> str:
    return _("Something went wrong inside accountability-partner. The details are in Hermes's log.")


def edit_ignored() -> str:
    return _("An edit changes nothing here. To have it count, send it as a new message.")


def words_mixed() -> str:
    return _(
        "Nothing was saved: I cannot tell your own words from what was quoted, attached or forwarded. "
        "Send them in a message by themselves."
    )


def nothing_was_saved() -> str:
    return _("Nothing was saved.")


def linked() -> str:
    return _("Linked. This account can now see and answer your promises.")


def nothing_to_draw() -> str:
    return _("There is nothing to draw yet: the chart shows recurring promises.")


def more_in_terminal() -> str:
    return _("`hermes promises` shows them all.")


def more_in_list() -> str:
    return _("/promises shows how all of them stand.")


def more_in_export() -> str:
    return _("/promises export has everything.")


def no_hooks() -> str:
    return _(
        "Under the Codex app-server runtime Hermes lets me guard no tool. So I carry out no stake, and "
        "cannot stop a payment that the agent makes. `/codex-runtime auto` changes that."
    )


def no_buttons() -> str:
    return _("⚠ This Hermes gives me no way to put buttons under a message, so type your answers.")


def setup(done: Setup) -> str:
    lines = [_set_up_for(done), *(f"- {wording.labelled(title, when)}" for title, when in done.times.items())]
    for title, fault in done.faults:
        if mended := job_text.mendable(fault):
            lines.append(_("Found and put right: {job}: {fault}.", job=title, fault=mended))
        else:
            lines.append(_("⚠ {job}: its last run failed. /promises doctor says why.", job=title))
    return "\n".join([*lines, *(f"⚠ {warning}" for warning in _warnings(done))])


def _set_up_for(done: Setup) -> str:
    zone = done.zone
    if done.is_this_chat:
        if zone:
            return _("Set up for this chat, in the time zone {zone}:", zone=zone)
        return _("Set up for this chat, in the time zone of this machine:")
    if done.deliver is None:
        if zone:
            return _("Set up for Hermes's home channel, in the time zone {zone}:", zone=zone)
        return _("Set up for Hermes's home channel, in the time zone of this machine:")
    chat = wording.code(done.deliver)
    if zone:
        return _("Set up for {chat}, in the time zone {zone}:", chat=chat, zone=zone)
    return _("Set up for {chat}, in the time zone of this machine:", chat=chat)


def _warnings(done: Setup) -> Iterator[str]:
    if not done.runs_hooks:
        yield no_hooks()
    if done.has_no_chat:
        yield _("To answer from a chat, first add its account: type /promises link in a terminal.")
    if done.zone is None:
        command = "`/promises set timezone Europe/Berlin`"
        yield _("No time zone is set. If this machine's is not yours: {command}", command=command)
    if not done.is_ticking:
        yield _("Jobs only run while `hermes gateway` is running, and it does not seem to be.")
    if done.deliver is None:
        # Translators: "them" is the check-ins and reports.
        yield _("To get them in one chat, type /promises setup there.")
    for name in done.doubles:
        yield _("The job '{job}' does the same with a model. You can remove it.", job=wording.safe(name))
    yield from done.problems


def uninstalled(jobs: int) -> str:
    return ngettext(
        "Removed {count} job. Your history stays; /promises setup starts them again.",
        "Removed {count} jobs. Your history stays; /promises setup starts them again.",
        jobs,
    )


def allowed(tool: str, calls: Sequence[object], *, exists: bool, is_hinted: bool) -> str:
    notes = [_("I may now call `{tool}` myself to check proof, without Hermes's approvals.", tool=tool)]
    if not exists:
        notes.append(_("Hermes has no tool of that name right now, so check its spelling."))
    elif not is_hinted:
        notes.append(
            _("It does not say that it only reads, so I call it only with arguments that you have seen.")
        )
    text = wording.sentences(*notes)
    shown = [f"- {wording.exact_call(tool, args)}" for args in calls]
    return "\n".join([text, _("I will call it as:"), *shown]) if shown else text


def disallowed(tool: str) -> str:
    return _("I will no longer call `{tool}` myself. The agent will look such proof up.", tool=tool)


def link_code(code: str) -> str:
    return _(
        "Within 10 minutes, type this in the other account: {command}", command=f"`/promises link {code}`"
    )


def exported(kind: str, path: str | None, left_out: Sequence[str]) -> str:
    """`path` is None if the file is attached."""
    where = _("Here is your history.") if path is None else _("Written to `{path}`.", path=path)
    if kind != "json":
        # Translators: "it" is the exported file.
        return wording.sentences(where, _("It opens in a spreadsheet."))
    # Translators: "it" is the exported file.
    lines = [wording.sentences(where, _("It restores into an empty ledger with /promises import."))]
    for name in left_out:
        # Translators: "it" is the exported file. {companion} is a name in English, such as "planner".
        lines.append(_("⚠ It lacks the data of the {companion}, which cannot be read.", companion=name))
    return "\n".join(lines)


def chart_is_at(path: str) -> str:
    return _("This chat takes no picture, so the chart is at `{path}`.", path=path)


def more_charts(left_out: int) -> str:
    return ngettext(
        "{count} more chart did not fit. {command} draws one.",
        "{count} more charts did not fit. {command} draws one.",
        left_out,
        command="`/promises chart <id>`",
    )


def undrawn(titles: Sequence[str]) -> str:
    names = wording.listed(title[:60] for title in titles[:5])
    return wording.safe(_("This machine has no font for some letters of: {names}.", names=names))


def nothing_saved(reason: object) -> str:
    return wording.sentences(nothing_was_saved(), str(reason))


def not_saved(reason: object) -> str:
    return _("Not saved: {reason}", reason=wording.defused(str(reason)))


def answer_not_saved(reason: object) -> str:
    return wording.sentences(_("Your answer was not saved."), str(reason))


def did_not_run(command: str) -> str:
    return _(
        "{command} did not run, because the agent was busy. Send it again.",
        command=wording.code(command[:80]),
    )


def job_failed(key: str, reason: object) -> str:
    return wording.sentences(_("⚠ The job {job} could not run, and saved nothing.", job=key), str(reason))


def tool_stopped(tool: str, reason: object) -> str:
    stopped = _(
        "I stopped a call to {tool}, because I cannot check it against your stakes.", tool=wording.tool(tool)
    )
    return wording.sentences(stopped, str(reason))


def outcome_not_saved(tool: str, reason: object) -> str:
    lost = _("The outcome of the call to {tool} was not saved.", tool=wording.tool(tool))
    return wording.sentences(lost, str(reason))
