"""Help, setup, settings and faults in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from . import wording
from .catalogue import _

# What setup puts right, by the name of the fault.
JOB_FAULTS = {
    "MISSING": "it was missing",
    "PAUSED": "it was paused",
    "DOUBLED": "it was doubled",
    "BAD_SCRIPT": "its script was missing or outdated",
}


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


def help_page() -> str:
    return _("""\
/promises shows your promises, scores and debts. Make a promise by saying it in the chat.
`<id>` is a number, a name or a part of one. `skip`, `pause` and `resume` also take `all`.

Every day
`answer [reply]` show or answer the open question
`done|miss|skip <id> [day]` mark a day
`snooze [minutes]` put the last reminder off
`total <id> <amount> [day]` set a day's amount
`undo` take back your last answer

Look back
`week [last]`, `month [last]` how it went
`log [id] [7d|30d|all]` each entry, with its quote or proof
`chart [id]` a calendar picture

Change
`pause <id> [[from] until]`, `resume <id>`
`drop <id>` end it and keep its history
`forget <id>` erase it for good

Stakes and proofs
`pay|paid|waive <debt>`; if it is no money, `approve|settled`
`lock <id> <until>`, `unlock <id>`
`proof <id>` the last days, as I read them
`allow|disallow <tool>` let me read a tool myself

Friends
`invite <name>` a supporter or a referee
`people [remove <name>]` who is invited

Keep it running
`setup`, `uninstall` the nightly check-in and weekly report
`set [name value]` settings
`doctor` what works here
`link [code]` add another chat account
`export [csv|json]`, `import <path> [preview]`""")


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
    where = "Hermes's home channel" if done.deliver is None else wording.code(done.deliver)
    zone = done.zone or "of this machine"
    lines = [f"Set up for {'this chat' if done.is_this_chat else where}, in the time zone {zone}:"]
    lines += [f"- {title}: {when}" for title, when in done.times.items()]
    for title, fault in done.faults:
        if fault in JOB_FAULTS:
            lines.append(f"Found and put right: {title}: {JOB_FAULTS[fault]}.")
        else:
            lines.append(f"⚠ {title}: its last run failed. /promises doctor says why.")
    if not done.runs_hooks:
        lines.append(f"⚠ {no_hooks()}")
    if done.has_no_chat:
        lines.append("⚠ To answer from a chat, first add its account: type /promises link in a terminal.")
    if done.zone is None:
        lines.append(
            "⚠ No time zone is set. If this machine's is not yours: `/promises set timezone Europe/Berlin`"
        )
    if not done.is_ticking:
        lines.append("⚠ Jobs only run while `hermes gateway` is running, and it does not seem to be.")
    if done.deliver is None:
        lines.append("⚠ To get them in one chat, type /promises setup there.")
    for name in done.doubles:
        lines.append(f"⚠ The job '{wording.safe(name)}' does the same with a model. You can remove it.")
    return "\n".join([*lines, *(f"⚠ {problem}" for problem in done.problems)])


def uninstalled(jobs: int) -> str:
    return f"Removed {wording.count(jobs, 'job')}. Your history stays; /promises setup starts them again."


def settings(values: Mapping[str, str], problems: Sequence[str]) -> str:
    shown = [f"`{name}` {wording.safe(value)}" for name, value in values.items()]
    return "\n".join([*problems, *shown, "Change one like this: `/promises set checkin_at 21:30`"])


def setting_saved(name: str, value: str, *, moved_jobs: bool, needs_restart: bool) -> str:
    notes = [f"`{name}` is now {wording.safe(value)}."]
    if moved_jobs:
        notes.append("The jobs follow it.")
    if name == "week_starts":
        notes.append("A weekly promise finishes its running week first.")
    if needs_restart:
        notes.append("Restart Hermes for it to take effect.")
    return " ".join(notes)


def allowed(tool: str, calls: Sequence[object], *, exists: bool, is_hinted: bool) -> str:
    text = f"I may now call `{tool}` myself to check proof, without Hermes's approvals."
    if not exists:
        text += " Hermes has no tool of that name right now, so check its spelling."
    elif not is_hinted:
        text += " It does not say that it only reads, so I call it only with arguments that you have seen."
    shown = [f"- {wording.exact_call(tool, args)}" for args in calls]
    return "\n".join([text, "I will call it as:", *shown]) if shown else text


def disallowed(tool: str) -> str:
    return f"I will no longer call `{tool}` myself. The agent will look such proof up."


def link_code(code: str) -> str:
    return f"Within 10 minutes, type this in the other account: `/promises link {code}`"


def exported(kind: str, path: str | None, left_out: Sequence[str]) -> str:
    """`path` is None if the file is attached."""
    where = "Here is your history." if path is None else f"Written to `{path}`."
    if kind == "json":
        lacks = [f"⚠ It lacks the data of the {each}, which cannot be read." for each in left_out]
        return "\n".join([f"{where} It restores into an empty ledger with /promises import.", *lacks])
    return f"{where} It opens in a spreadsheet."


def chart_is_at(path: str) -> str:
    return f"This chat takes no picture, so the chart is at `{path}`."


def more_charts(left_out: int) -> str:
    return f"{wording.count(left_out, 'more chart')} did not fit. `/promises chart <id>` draws one."


def undrawn(titles: Sequence[str]) -> str:
    names = ", ".join(title[:60] for title in titles[:5])
    return wording.safe(f"This machine has no font for some letters of: {names}.")


def nothing_saved(reason: object) -> str:
    return f"{nothing_was_saved()} {reason}"


def not_saved(reason: object) -> str:
    return f"Not saved: {wording.defused(str(reason))}"


def answer_not_saved(reason: object) -> str:
    return f"Your answer was not saved. {reason}"


def did_not_run(command: str) -> str:
    return f"{wording.code(command[:80])} did not run, because the agent was busy. Send it again."


def job_failed(key: str, reason: object) -> str:
    return f"⚠ The job {key} could not run, and saved nothing. {reason}"


def tool_stopped(tool: str, reason: object) -> str:
    return (
        f"I stopped a call to {wording.tool(tool)}, because I cannot check it against your stakes. {reason}"
    )


def outcome_not_saved(tool: str, reason: object) -> str:
    return f"The outcome of the call to {wording.tool(tool)} was not saved. {reason}"
