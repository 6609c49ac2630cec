"""`/promises`. It needs no model, and what is typed is the owner's word."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta

from . import (
    amounts,
    changes,
    checkin,
    grids,
    histories,
    jobs,
    locks,
    marks,
    outbox,
    overview,
    owner,
    periods,
    promises,
    questions,
    report,
    stakes,
    upkeep,
    wording,
)
from .app import BROKEN, App, log
from .errors import Refused, Unavailable, Unsure
from .records import Kind
from .speakers import Role, Speaker
from .typed import Typed

HELP = """\
/promises shows your promises, scores and debts. Make a promise by saying it in the chat.

Every day
`answer [reply]` show or answer the open question
`done|miss|skip <id> [day]` mark one of the last 7 days
`total <id> <amount> [day]` set a day's amount
`undo` take back your last answer

Look back
`week [last]` the weekly report
`log [id] [7d|30d|all]` each entry, with its quote or proof
`chart [id]` a calendar picture

Change
`pause <id> [[from] until]`, `resume <id>`
`drop <id>` end it and keep its history
`forget <id>` erase it for good

Stakes and proofs
`pay|paid|waive <debt>`
`lock <id> <until>`, `unlock <id>`
`allow|disallow <tool>` let me read a tool myself

Keep it running
`setup`, `uninstall` the nightly check-in and weekly report
`set [name value]` settings
`link [code]` add another chat account
`export [csv|json]`, `import <path>`"""


def promises_command(app: App, text: str = "") -> str:
    name, _, rest = " ".join(str(text or "").split(maxsplit=1)).partition(" ")
    if name.lower() == "job" and not app.host.is_gateway:
        return _run_job(app, rest.strip())
    return _respond(app, lambda typed: _dispatch(typed, name.lower()), rest, f"/promises {text}")


def simple(app: App, name: str, run: Callable[[Typed], str | None]) -> Callable[[str], str]:
    """The handler of a companion's command."""

    def handle(text: str = "") -> str:
        return _respond(app, run, str(text or ""), f"{name} {text}")

    return handle


def _respond(app: App, run: Callable[[Typed], str | None], rest: str, whole: str) -> str:
    """Runs a typed command. Hermes would show an exception as an unknown command."""
    try:
        sender = app.host.command_sender()
        if sender.speaker.role is not Role.PERSON:
            raise Refused("I cannot tell who sent this command, so I did nothing.")
        call = app.call(sender.speaker)
        call.typed = True
        try:
            text = run(Typed(app, call, sender, rest.strip(), wording.one_line(whole[:500])))
        except Unsure as unsure:
            return questions.put(call, unsure.action, armed=True)
        app.finish(call)
        return text or wording.fit(call.lines)
    except Unavailable as error:
        return f"⚠ Nothing was saved. {error}"
    except Refused as error:
        return wording.defused(str(error))
    except Exception:
        log.exception("A command failed")
        return BROKEN


def _run_job(app: App, key: str) -> str:
    """The way in for the scripts that `setup` writes."""
    if key not in app.job_runners:  # its companion has been turned off
        return ""
    try:
        call = app.call(Speaker(Role.JOB))
        text = app.job_runners[key](call)
    except Refused as error:
        return f"⚠ The job {key} could not run, and saved nothing. {error}"
    app.finish(call)
    return text


def _dispatch(typed: Typed, name: str) -> str | None:
    if name == "help":
        return HELP
    if name == "link" and typed.rest:
        return upkeep.accept_link(typed)
    if name not in _COMMANDS:
        raise Refused(f"There is no /promises {name[:40]}. /promises help lists the commands.")
    owner.require_reader(typed.call)
    if name != "answer":
        questions.hear_command(typed.call)
    return _COMMANDS[name](typed)


def _list(typed: Typed) -> str:
    return wording.fit(overview.listing(typed.call), "`hermes promises` shows them all.")


def _answer(typed: Typed) -> str | None:
    call = typed.call
    if typed.rest and questions.hear(call, questions.Reply(typed.rest, is_explicit=True)):
        return None
    if (waiting := call.ledger.confirmation()) is not None:
        return questions.put(call, waiting.action, armed=True)
    shown = checkin.show_open(call)
    if shown and typed.rest:
        return f"I could not read that as an answer to each item, so I saved nothing.\n\n{shown}"
    return shown or "No question is open. To mark a day: /promises done <id> [day]"


def _mark(kind: Kind, name: str) -> Callable[[Typed], None]:
    def run(typed: Typed) -> None:
        id, *day = typed.words(f"{name} <id> [day]", 1, 2)
        marking = marks.Marking(typed.id(id), marks.parse_day(typed.call, day[0] if day else "today"), kind)
        marks.write(typed.call, [marking], typed.whole)

    return run


def _total(typed: Typed) -> None:
    id, number, *day = typed.words("total <id> <amount> [day]", 2, 3)
    if (amount := amounts.parse(number.strip("$€£"))) is None:
        raise Refused(f"'{number[:40]}' is not an amount that I can read. Write it like 8200 or 5.5.")
    on = marks.parse_day(typed.call, day[0] if day else "today")
    marks.write(typed.call, [marks.Marking(typed.id(id), on, Kind.TOTAL, amount)], typed.whole)


def _undo(typed: Typed) -> None:
    typed.words("undo", 0, 0)
    with typed.call.ledger.transaction():
        marks.undo(typed.call)
        questions.reopen(typed.call)


def _week(typed: Typed) -> str:
    call, which = typed.call, typed.choice("week [last]", "", "last")
    week = report.last_week(call) if which else histories.this_week(call)
    return (
        jobs.report_text(typed.app, call, week, in_chat=typed.sender.chat is not None)
        or "Nothing was due that week."
    )


def _log(typed: Typed) -> str:
    id, since, span = None, typed.call.today - timedelta(days=6), "in the last 7 days"
    for word in typed.words("log [id] [7d|30d|all]", 0, 2):
        if word.lower() == "all":
            since, span = date.min, "yet"
        elif word[:-1].isdecimal() and len(word) < 6 and word[-1] in "dD":
            since, span = (
                typed.call.today - timedelta(days=int(word[:-1]) - 1),
                f"in the last {word[:-1]} days",
            )
        else:
            id = typed.id(word)
    lines = overview.log(typed.call, id, since)
    return wording.fit(lines, "/promises export has everything.") or f"No entries {span}."


def _chart(typed: Typed) -> str:
    id = next(map(typed.id, typed.words("chart [id]", 0, 1)), None)
    if not (panels := overview.panels(typed.call, id)):
        return "There is nothing to draw yet: the chart shows recurring promises."
    return outbox.chart(typed.app, panels, id) if typed.sender.chat else grids.as_text(panels)


def _pause(typed: Typed) -> None:
    id, *words = typed.words("pause <id> [[from] until]", 1, 3)
    today = typed.call.today
    first = periods.parse_day(words[0], today, ahead=True) if len(words) == 2 else today
    last = periods.parse_day(words[-1], today, ahead=True) if words else None
    changes.apply(typed.call, changes.Change(typed.id(id), pause_from=first, pause_until=last), typed.whole)


def _resume(typed: Typed) -> None:
    changes.apply(typed.call, changes.Change(typed.one_id("resume <id>"), resume=True), typed.whole)


def _drop(typed: Typed) -> None:
    promises.drop(typed.call, typed.one_id("drop <id>"), typed.whole)


def _lock(typed: Typed) -> None:
    id, until = typed.words("lock <id> <until>", 2, 2)
    locks.lock(typed.call, typed.id(id), periods.parse_day(until, typed.call.today, ahead=True), typed.whole)


def _unlock(typed: Typed) -> None:
    changes.apply(typed.call, changes.Change(typed.one_id("unlock <id>"), unlock=True), typed.whole)


_COMMANDS: dict[str, Callable[[Typed], str | None]] = {
    "": _list,
    "list": _list,
    "answer": _answer,
    "done": _mark(Kind.KEPT, "done"),
    "miss": _mark(Kind.MISSED, "miss"),
    "skip": _mark(Kind.OFF, "skip"),
    "total": _total,
    "undo": _undo,
    "week": _week,
    "log": _log,
    "chart": _chart,
    "pause": _pause,
    "resume": _resume,
    "drop": _drop,
    "forget": lambda typed: promises.forget(typed.call, typed.one_id("forget <id>")),
    "lock": _lock,
    "unlock": _unlock,
    "pay": lambda typed: stakes.consent(typed.call, typed.one_id("pay <debt>")),
    "paid": lambda typed: stakes.say_paid(typed.call, typed.one_id("paid <debt>")),
    "waive": lambda typed: stakes.waive(typed.call, typed.one_id("waive <debt>")),
    "allow": upkeep.allow,
    "disallow": upkeep.disallow,
    "setup": upkeep.setup,
    "uninstall": upkeep.uninstall,
    "set": upkeep.set_setting,
    "link": upkeep.offer_link,
    "export": upkeep.export,
    "import": upkeep.import_file,
}
