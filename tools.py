"""The tools that the model calls. Each makes one flow call and shapes its result."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from typing import Any

from .core import notices
from .core.messages import Message
from .core.speakers import Role
from .display import list_text, notice_text, wording
from .errors import NoAnswer
from .flows import histories, preferences, proposals
from .flows.checkin import checkin
from .flows.context import Context
from .flows.days import hours, recording
from .flows.money import receipts
from .flows.promises import changes, hour_terms, locks, promises, proof_terms
from .flows.proof import proving, trials
from .flows.proof.first_calls import TryCall
from .flows.views import overview, report
from .flows.word_check.photo_reader import PhotoReader
from .handlers import job_repair, jobs
from .handlers.app import App
from .handlers.commands import asked_in_words
from .handlers.tool_calls import arguments, first_language, instructions, proof_proposals, results, runner
from .handlers.tool_calls.instructions import enforcement
from .handlers.tool_calls.runner import ToolCall, tool
from .hermes import chats, llm, pictures
from .language import clauses, vocabulary
from .records import Mark, Verdict
from .terms import Promise, Terms
from .values import stakes
from .values.periods import Span
from .values.proofs import PHOTO

Result = dict[str, Any]

_PHOTO_READER = PhotoReader(llm.Model, pictures.of_two_colours)


@tool(arguments.Add, writes=True)
def promise_add(args: arguments.Add, tool_call: ToolCall) -> Result:
    """Save a promise that the user makes. Pass only terms that they said."""
    context = tool_call.context
    first_language.follow(tool_call, args.user_quote)
    given = hour_terms.with_clock(context, args.terms(), is_once=args.cadence == "once")
    add = promises.Add(Terms(**tool_call.true_to_terms(given)), args.lock_until)
    if add.terms.enforcer_args is not None:
        tool_call.read_saved_call(add.checked(context), args.user_quote)
    proposal = proof_proposals.add(tool_call, add, args.user_quote)
    if isinstance(proposal, promises.Add):
        tool_call.if_asked.update(instructions.before_asking(proposal.terms))
    outcome = tool_call.propose(proposal, args.user_quote)
    if args.proof_photo:
        _try_the_models_eyes(tool_call)
    if outcome.to_confirm or isinstance(proposal, TryCall):
        return tool_call.ask(outcome)
    told = list(outcome.notices)
    promise = add.existing(context)
    assert promise is not None
    if told and proposal.read_back:
        told.insert(1, proposal.read_back)
    to_allow = proof_terms.advice(context, promise.latest)
    return {
        **results.saved(promise, context.today),
        **instructions.about_stake(promise.latest),
        **instructions.about_map(promise.latest),
        "tell_the_user": " ".join(tool_call.tell(told)) or None,
        "tell_the_user_too": " ".join(notice_text.lines(to_allow, context.render())) or None,
    }


@tool(arguments.Record, writes=True)
def promise_record(args: arguments.Record, tool_call: ToolCall) -> Result:
    """Record what the user says they did or missed, on a day or a range of days."""
    context = tool_call.context
    day = recording.parse_day(context, args.day)
    span = Span(day, recording.parse_day(context, args.until) if args.until else day)
    spans = [_days_meant(context, each, span) for each in args.results]
    markings = tuple(
        _marking(context, each, on)
        for each, own in zip(args.results, spans, strict=True)
        for on in recording.due_days(context, each.id, own)
    )
    outcome = tool_call.propose(recording.Record(markings), args.user_quote)
    if outcome.to_confirm:
        return tool_call.ask(outcome)
    tool_call.tell(outcome.notices)
    firsts = {each.promise_id: each for each in reversed(markings)}
    days = [_standing(context, firsts[each.id]) for each in args.results]
    return {
        "day": min((own.first for own in spans), default=day),
        "saved": [results.marked(each) for each in days],
        "score": [notice_text.say(each, context.render()) for each in days],
        **enforcement(context),
    }


@tool(arguments.Change, writes=True)
def promise_change(args: arguments.Change, tool_call: ToolCall) -> Result:
    """Change terms (as in promise_add) from now on, or pause or resume."""
    context, patch = tool_call.context, dict.fromkeys(args.remove) | args.terms()
    if patch:
        old = histories.find_open(context, args.id).latest_on(context.today)
        patch = hour_terms.with_clock(context, patch, is_once=old.is_once and old.due is None)
        patch = tool_call.true_to_terms(patch, old)
    change = changes.Change(args.id, patch, args.pause_from, args.pause_until, args.resume, args.unlock)
    if not patch.keys().isdisjoint(stakes.TERMS):
        tool_call.read_saved_call(change.new_terms(context), args.user_quote)
    proposal = proof_proposals.change(tool_call, change, args.user_quote)
    outcome = tool_call.propose(proposal, args.user_quote)
    if args.proof_photo:
        _try_the_models_eyes(tool_call)
    if outcome.to_confirm or isinstance(proposal, TryCall):
        return tool_call.ask(outcome)
    told = list(outcome.notices)
    promise = histories.find(context, args.id)
    if proposal.read_back:
        told.append(proposal.read_back)
    if "rule" in patch:
        told += proof_terms.advice(context, promise.latest)
    return {
        "changed": results.label(promise, context.today),
        "tell_the_user": " ".join(tool_call.tell(told)),
    }


@tool(arguments.Drop, writes=True)
def promise_drop(args: arguments.Drop, tool_call: ToolCall) -> Result:
    """Drop a promise when the user asks to. Its debts stay."""
    outcome = tool_call.propose(promises.Drop(args.id), args.user_quote)
    return tool_call.finish(outcome, {"dropped": histories.find(tool_call.context, args.id).what})


@tool(arguments.Lock, writes=True)
def promise_lock(args: arguments.Lock, tool_call: ToolCall) -> Result:
    """Lock a staked promise in when the user says so."""
    context = tool_call.context
    read_back = trials.for_lock(context, tool_call.app.host.fetch, histories.find_open(context, args.id))
    return tool_call.ask(tool_call.propose(locks.LockIn(args.id, args.until, read_back), args.user_quote))


@tool(arguments.Prove)
def promise_prove(args: arguments.Prove, tool_call: ToolCall) -> Result:
    """Check today's proof. With a rule or a photo, id is enough; else quote a tool's result."""
    context = tool_call.context
    if args.proof_map is not None:
        remap = proof_proposals.unasked_remap(tool_call, args.id, args.proof_map)
        return tool_call.ask(proposals.ask(context, remap))
    if tool_call.turn:
        tool_call.turn.lines.pop(PHOTO, None)
    means = proving.Means(tool_call.app.host.fetch, _PHOTO_READER, pictures.opened)
    proven = proving.prove(context, means, args.id, args.source_tool, args.evidence)
    told = tool_call.tell(proven.notices)
    promise, day, finding = proven.promise, proven.day, proven.finding
    if proven.to_confirm:
        return tool_call.ask(proposals.Outcome(to_confirm=proven.to_confirm))
    if finding is None and not histories.recent(context, promise).is_proven(day):
        return {"ok": False, "not_proven": promise.what, "error": " ".join(told)}
    if finding is None:
        return {"seen_in": proven.tool, **_kept(context, promise, day)}
    result: Result = {
        "verdict": finding.verdict,
        "rule": proven.rule,
        "seen_in": proven.tool,
        "evidence": finding.text,
    }
    if finding.verdict is not Verdict.MET:
        advice = "Nothing was recorded. The check-in will ask; if the user tells you, call promise_record."
        # A job is asked later: its question would now be lost behind the check-in.
        if finding.misfit and context.speaker.role is not Role.JOB:
            result |= instructions.remaps(context)
        return {"ok": False, **result, "not_proven": promise.what, "error": f"{finding.text}. {advice}"}
    history = histories.recent(context, promise)
    if Mark.KEPT not in (history.mark(day), history.outcome(day)):
        return {**result, "note": "Within its cap so far. A cap is won only at its last check-in."}
    return {**result, **_kept(context, promise, day)}


@tool(arguments.Enforced)
def promise_enforced(args: arguments.Enforced, tool_call: ToolCall) -> Result:
    """Quote the result that shows a consequence carried out."""
    debt = receipts.settle_by_quote(tool_call.context, args.id, args.source_tool, args.evidence)
    tool_call.tell([notices.DebtStands(debt)])
    return {"enforced": debt.terms.consequence, "for": debt.period, "seen_in": debt.tool}


@tool(arguments.Nothing)
def promise_list(_: arguments.Nothing, tool_call: ToolCall) -> Result:
    """The user's promises with their ids and scores, and what is owed."""
    context = tool_call.context
    listing = overview.listing(context)
    return {
        "promises": [results.row(each, context.today) for each in listing.standings],
        "owed": [results.owed(each.debt) for each in listing.debts],
        "date": context.today,
        "note": None if listing.standings else list_text.no_promises(),
        **instructions.remaps(context),
        **enforcement(context),
    }


@tool(arguments.History)
def promise_history(args: arguments.History, tool_call: ToolCall) -> Result:
    """How the promises went between two days."""
    look = report.over(tool_call.context, Span(args.since, args.until), args.id)
    rows = [results.summary(each, look.paid.get(each.promise.id, {})) for each in look.summaries]
    return {"since": args.since, "until": args.until, "promises": rows}


@tool(arguments.Timezone, writes=True)
def promise_timezone(args: arguments.Timezone, tool_call: ToolCall) -> Result:
    """Propose a time zone when the user moves or travels."""
    outcome = tool_call.propose(preferences.ChangeZone(args.zone, args.since, args.until), args.user_quote)
    unchanged = {"zone": str(tool_call.context.calendar.zone), "note": "That is already the zone."}
    return tool_call.finish(outcome, unchanged)


@tool(arguments.Command, writes=True)
def promise_command(args: arguments.Command, tool_call: ToolCall) -> Result:
    """Propose a /promises command for what the user asks, if no other tool does it."""
    proposals.require_quote(tool_call.context, args.user_quote)
    reply = asked_in_words.propose(tool_call.app, tool_call.context, args.command, args.user_quote)
    if isinstance(reply, proposals.Outcome):
        return tool_call.ask(reply)
    assert tool_call.turn is not None  # the owner's words come with a turn
    tool_call.turn.messages[args.command] = reply
    return {"shown_to_the_user": reply.text}


@tool(arguments.CheckIn)
def promise_checkin(args: arguments.CheckIn, tool_call: ToolCall) -> Result:
    """Build the nightly check-in. Send its message unchanged."""
    job_repair.note_lost_sends(tool_call.context)
    result = checkin.run(tool_call.context, tool_call.app.host.fetch, send_now=args.send_now)
    if result.prove_first:
        return {
            "prove_first": [instructions.proof(each) for each in result.prove_first],
            "next": instructions.PROVE,
        }
    message = jobs.checkin_message(tool_call.context, result.view) if result.view else None
    return _deliver(tool_call, "checkin", message, "Nothing is left to ask about today.")


@tool(arguments.Nothing)
def promise_report(_: arguments.Nothing, tool_call: ToolCall) -> Result:
    """Build the weekly report. Send its message unchanged."""
    context, turn = tool_call.context, tool_call.turn
    week = report.week_to_report(context, scheduled=context.speaker.role is Role.JOB)
    chat = turn.platform if turn is not None and chats.is_chat(turn.platform) else None
    message = jobs.report_message(tool_call.app, context, week, chat)
    return _deliver(tool_call, "report", message, "Nothing was due this week.")


TOOLS = (
    promise_add, promise_record, promise_change, promise_drop, promise_lock, promise_prove,
    promise_enforced, promise_list, promise_history, promise_timezone,
    promise_command, promise_checkin, promise_report,
)  # fmt: skip


def handle(app: App, name: str, args: object = None, **ids: object) -> str:
    return runner.handle(app, next(each for each in TOOLS if each.name == name), args, **ids)


def _try_the_models_eyes(tool_call: ToolCall) -> None:
    try:
        _PHOTO_READER.check(tool_call.context)
    except NoAnswer as error:
        tool_call.tell([notices.ModelCannotSee(str(error))])


def _deliver(tool_call: ToolCall, kind: str, message: Message | None, otherwise: str) -> Result:
    turn, is_job = tool_call.turn, tool_call.context.speaker.role is Role.JOB
    if turn is not None and message is not None:
        turn.messages[kind] = message
    elif turn is not None and is_job:
        turn.messages.setdefault(kind, Message(""))
    note = otherwise if message is None and not is_job else None
    return {
        "message": message.text if message else wording.SILENT,
        "note": note,
        **enforcement(tool_call.context),
    }


def _days_meant(context: Context, result: arguments.Result, span: Span) -> Span:
    """A model passes today for a report that names no day."""
    today = histories.owners_today(context)
    if result.skip or span != Span(today, today):
        return span
    day = recording.unnamed_day(
        context, histories.find_open(context, result.id), is_amount=result.kept is None
    )
    return Span(day, day)


def _marking(context: Context, result: arguments.Result, day: date) -> recording.Marking:
    if result.skip:
        return recording.Marking(result.id, day, Mark.OFF, note=result.note)
    promise = histories.find_open(context, result.id)
    marking = recording.Marking(
        result.id, day, note=result.note, at=hours.said(context, promise, day, result.at)
    )
    marking = recording.pinned(context, promise, marking)
    if result.value is not None:
        return replace(marking, amount=result.value, is_total=True)
    if result.amount or result.kept is None:
        is_so_far = clauses.is_so_far(context.words or "", result.amount, vocabulary.load())
        return replace(marking, amount=result.amount, is_total=result.total or is_so_far, is_so_far=is_so_far)
    return replace(marking, mark=Mark.KEPT if result.kept else Mark.MISSED)


def _standing(context: Context, marking: recording.Marking) -> notices.DayMarked:
    promise = histories.find(context, marking.promise_id)
    return recording.standing(context, promise, recording.placed(context, promise, marking).day)


def _kept(context: Context, promise: Promise, day: date) -> Result:
    return {
        "kept": promise.what,
        "score": notice_text.say(recording.standing(context, promise, day), context.render()),
    }
